import numpy as np
from sklearn.metrics import roc_auc_score

from core import corpus
from core.model import load_model
from models.headline.importance import in_title, words_of


def test_the_svm_finds_the_title_words_of_unseen_postings_and_is_calibrated(tiny_folder):
    importance, unseen = load_model(tiny_folder).importance, corpus.documents("[cmos]*-02")
    content = np.array([word.is_content for one in unseen for word in words_of(one.sentences)])
    truth = np.concatenate([in_title(one) for one in unseen])[content]
    svm, tf_idf = (
        np.concatenate([weigh(one.sentences) for one in unseen])[content]
        for weigh in (importance, importance.statistics.tf_idf)
    )
    assert roc_auc_score(truth, svm) > max(0.75, roc_auc_score(truth, tf_idf))
    assert abs(svm.mean() - truth.mean()) < 0.03
