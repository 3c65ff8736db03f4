import math

import kenlm
import pytest

from models.headline.trigram import END, UNKNOWN, Trigram, estimate, estimate_with_classes
from models.words import tag


def written(tmp_path, arpa):
    (path := tmp_path / "言語 model.arpa").write_bytes(arpa.encode())
    return path


@pytest.mark.parametrize("count", [1, 50, 400])
def test_probabilities_sum_to_one_after_any_history(tmp_path, lessons, count):
    sentences = [[word.text for word in tag(one.copies[0].text) if " " not in word.text] for one in lessons[:count]]
    trigram = Trigram(written(tmp_path, estimate(sentences)))
    words = {END, UNKNOWN}.union(*sentences)
    for history in ([], sentences[0][:1], sentences[0][:3], ["未知語"], sentences[0][::-1]):
        _, state = trigram.follow(trigram.start, history)
        assert sum(math.exp(trigram.follow(state, [word])[0]) for word in words) == pytest.approx(1, abs=1e-3)


def test_a_word_seen_after_many_others_beats_one_seen_often_after_one(tmp_path):
    sentences = [["サン", "フランシスコ"]] * 9 + [[before, "仕事"] for before in "甲乙丙"]
    model = kenlm.Model(str(written(tmp_path, estimate(sentences))))
    assert model.score("仕事", bos=False, eos=False) > model.score("フランシスコ", bos=False, eos=False)


def test_an_unseen_name_costs_nothing_and_word_order_counts(tmp_path, lessons):
    lines = [tag(copy.text) for lesson in lessons for copy in lesson.copies]
    trigram = Trigram(written(tmp_path, estimate_with_classes(lines)))

    def score(text):
        return trigram.follow(trigram.start, [*map(trigram.token, tag(text)), END])[0]

    assert (
        score("Zyxwvを支えるエンジニア募集") == score("AWSを支えるエンジニア募集") > score("をAWS募集支えるエンジニア")
    )
