from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.headline.channel import channel_score, lead, search, word_lattice
from models.headline.phrases import phrase_lattice
from models.headline.trigram import END, Trigram
from models.limits import Limits
from models.words import join, tag

WORDS = tag("地域の仕事を支える仲間を募集！")


@pytest.fixture(scope="module")
def trigram(tiny_folder):
    return Trigram(tiny_folder / "trigram.arpa")


@given(st.lists(st.floats(0.01, 1), min_size=len(WORDS), max_size=len(WORDS)), st.integers(4, 16), st.integers(1, 6))
def test_the_search_equals_brute_force(trigram, importance, longest, n):
    weighted, best = list(zip(WORDS, importance, strict=True)), {}
    for size in range(1, len(WORDS) + 1):
        for chosen in combinations(weighted, size):
            words = [word for word, _ in chosen]
            if 3 <= len(text := join(words)) <= longest:
                fluency, _ = trigram.follow(trigram.start, [*map(trigram.token, words), END])
                best[text] = max((fluency + channel_score(chosen)) / size, best.get(text, -1e9))
    found = search(word_lattice(weighted), trigram, Limits(longest), 3, n)
    assert [line.score for line in found] == pytest.approx(sorted(best.values(), reverse=True)[:n], abs=1e-4)
    assert all(line.score == pytest.approx(best[line.text], abs=1e-4) for line in found)


def test_phrases_end_on_a_plain_verb_before_the_role(trigram):
    words = [(word, 0.5) for word in tag("当社は、React Nativeで家計簿アプリを開発しています。")]
    texts = [line.text for line in search(phrase_lattice([words], "エンジニア"), trigram, Limits(), 10, 20)]
    assert "React Nativeで家計簿アプリを開発するエンジニア募集" in texts
    assert not any(text.startswith(("当社", "アプリ")) for text in texts)


def test_lead_takes_what_fits():
    assert lead("ABあいう", Limits(longest=7, wide=2)) == "ABあい"
