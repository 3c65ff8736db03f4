from sklearn.metrics import roc_auc_score

from core import corpus
from models.seams import Seams
from models.words import tag


def test_it_tells_usable_lines_from_others_for_passages_that_it_has_not_seen():
    seams, unseen = Seams.fit(corpus.graded_lessons("round-2")), corpus.graded_lessons("round-1")[:200]
    odds = [seams(line.text, one.role, tag(one.passage)) for one in unseen for line in one.graded]
    assert roc_auc_score([line.grade == "A" for one in unseen for line in one.graded], odds) > 0.7
