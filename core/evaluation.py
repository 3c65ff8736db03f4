"""Measuring a model on pairs whose copy it has not seen."""

from collections.abc import Sequence
from statistics import fmean

import numpy as np

from core.model import Model
from core.pairs import Pair
from models.document import Document
from models.headline.importance import Importance, in_title, words_of
from models.rouge import most_similar, rouge_1, rouge_l, tokens

GENERIC_LINE = "一緒に働く仲間を募集"
KEYWORDS = 10


def copy_figures(pairs: Sequence[Pair], lists: Sequence[Sequence[str]]) -> dict[str, float]:
    """How each list of candidates compares with the real title. An empty list scores 0."""
    titles = [tokens(pair.copy) for pair in pairs]
    written = [[tokens(text) for text in texts or [""]] for texts in lists]
    rows = list(zip(written, titles, strict=True))
    return {
        "rouge_1": fmean(rouge_1(lines[0], title) for lines, title in rows),
        "rouge_l": fmean(rouge_l(lines[0], title) for lines, title in rows),
        "best_rouge_l": fmean(max(rouge_l(line, title) for line in lines) for lines, title in rows),
        "most_similar": fmean(most_similar([lines[0] for lines in written], [pair.group for pair in pairs])),
        "candidates": fmean(map(len, lists)),
    }


def distinctiveness_figures(model: Model, pairs: Sequence[Pair]) -> dict[str, float]:
    """Mean scores, and how often a title beats a generic line and its own score for another company's posting."""
    titles = [pair.copy for pair in pairs]
    table = np.array(
        [model.distinctiveness(model.network, [*titles, GENERIC_LINE], one.document().sentences) for one in pairs]
    )
    own, generic, groups = table.diagonal(), table[:, -1], np.array([pair.group for pair in pairs])
    figures = {
        "title_distinctiveness": float(own.mean()),
        "generic_distinctiveness": float(generic.mean()),
        "title_beats_generic": 100 * float((own > generic).mean()),
    }
    if (strangers := groups[:, None] != groups).any():
        figures["title_distinctiveness_elsewhere"] = float(table[:, :-1][strangers].mean())
        figures["title_prefers_own_posting"] = 100 * float((own > table[:, :-1])[strangers].mean())
    return figures


def keyword_figures(importance: Importance, documents: Sequence[Document]) -> dict[str, float]:
    """Precision, recall and F of each posting's most important words against its title's, for the SVM and TF-IDF."""
    figures = {}
    for name, weigh in (("svm", importance), ("tf_idf", importance.statistics.tf_idf)):
        hits = given = due = 0
        for document in documents:
            words = words_of(document.sentences)
            wanted = {
                word.text for word, used in zip(words, in_title(document), strict=True) if used and word.is_content
            }
            ranked = dict.fromkeys(words[index].text for index in np.argsort(-weigh(document.sentences), stable=True))
            chosen = set(list(ranked)[:KEYWORDS])
            hits, given, due = hits + len(chosen & wanted), given + len(chosen), due + len(wanted)
        figures[f"keyword_precision_{name}"] = 100 * hits / given
        figures[f"keyword_recall_{name}"] = 100 * hits / max(1, due)
        figures[f"keyword_f_{name}"] = 200 * hits / (given + due)
    return figures
