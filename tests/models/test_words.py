import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from models.inflection import inflections
from models.meaning import keeps_meaning
from models.rouge import most_similar, rouge_1, rouge_l
from models.words import join, tag


@given(st.text(st.characters() | st.sampled_from("あのを営業1,0万人 aC+.\0\ud800")))
@example("x " * 3000)
def test_words_tile_any_text(text):
    words = tag(text)
    assert join(words) == text
    assert all(word.text and text[word.start : word.end] == word.text for word in words)


@pytest.mark.parametrize("fact", ["React Native", "Node.js", "C++", "1,000万人", "3.5倍", "10年間", "20〜30名"])
def test_a_name_or_figure_is_one_word(fact):
    assert [word.text for word in tag(f"これは{fact}の話") if word.is_fact] == [fact]


@pytest.mark.parametrize(("verb", "forms"), [("働き", "働く 働こう 働ける 働い"), ("支え", "支える 支えよう")])
def test_verbs_inflect(verb, forms):
    assert set(forms.split()) <= inflections(tag(f"{verb}ます")[0]).keys()


@pytest.mark.parametrize(
    ("passage", "kept", "reversed_"),
    [
        ("個人を縛ること無く働けます。", "個人を縛らない働き方", "個人を縛ること"),
        ("残業はほぼありません。", "残業ほぼなし", "残業なし"),
        ("3年後の上場を目指しています。", "上場を目指す会社", "上場企業で働く"),
        ("夜勤があります。", "夜勤で働きませんか？", "夜勤なし"),
    ],
)
def test_a_cut_may_not_reverse_the_meaning(passage, kept, reversed_):
    assert keeps_meaning(tag(kept), tag(passage))
    assert not keeps_meaning(tag(reversed_), tag(passage))


def test_rouge_and_the_nearest_line_of_another_group():
    assert (rouge_1("abcd", "dcba"), rouge_l("abcd", "dcba")) == (100, 25)
    assert most_similar(["abcd", "abcd", "abxy"], ["one", "one", "two"]) == [50, 50, 50]
