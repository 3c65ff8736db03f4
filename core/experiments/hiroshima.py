"""Hiroshima et al.'s experiments: keywords against TF-IDF, and headlines against two baselines."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean, quantiles

from core import drafting
from core.appeal_points import AppealPoint
from core.evaluation import keyword_figures
from core.experiments.report import Figures
from core.model import Model
from core.pairs import Pair
from core.request import HeadlineMethod
from models.document import Document
from models.headline.importance import Importance, by_sentence
from models.headline.trigram import Trigram, estimate_with_classes
from models.limits import Limits
from models.rouge import mean_rouge_l, rouge_1, tokens
from models.words import tag

MOST_FOR_SVM = 3000
WORDS_FOR_SVM = 1_000_000
HEADLINES = 50
"""As many as the paper judged. The search over words takes seconds for each."""


def fit(base: Model, pairs: Sequence[Pair], work: Path) -> Model:
    """The base model with an SVM and a trigram that know these pairs alone."""
    documents, words = [], 0
    for pair in pairs[:MOST_FOR_SVM]:
        documents.append(pair.document())
        if (words := words + sum(len(sentence.words) for sentence in documents[-1].sentences)) > WORDS_FOR_SVM:
            break
    (arpa := work / "trigram.arpa").write_bytes(estimate_with_classes([tag(pair.copy) for pair in pairs]).encode())
    return replace(base, importance=Importance.fit(documents, base.importance.categories), trigram=Trigram(arpa))


def keyword_table(model: Model, tests: Sequence[Pair]) -> Figures:
    """Table 1."""
    figures = keyword_figures(model.importance, [pair.document() for pair in tests])
    return {
        title: {measure: figures[f"keyword_{measure.lower()}_{name}"] for measure in ("Precision", "Recall", "F")}
        for name, title in (("svm", "SVM"), ("tf_idf", "TF-IDF"))
    }


def headlines(model: Model, studied: Sequence[Pair], tests: Sequence[Pair]) -> dict[str, list[str]]:
    """Each method's best line, at most as long as three in four of the real titles."""
    limits = Limits(longest=max(20, round(quantiles(len(pair.copy) for pair in studied)[-1])))
    documents = [pair.document() for pair in tests]
    return {method: [_headline(model, one, method, limits) for one in documents] for method in map(str, HeadlineMethod)}


def headline_table(lines: dict[str, list[str]], tests: Sequence[Pair]) -> Figures:
    titles = [pair.copy for pair in tests]
    return {
        method: {
            "ROUGE-1": fmean(map(rouge_1, map(tokens, own), map(tokens, titles), strict=True)),
            "ROUGE-L": mean_rouge_l(own, titles),
        }
        for method, own in lines.items()
    }


def _headline(model: Model, document: Document, method: str, limits: Limits) -> str:
    sentences = document.sentences
    if method == HeadlineMethod.PHRASES:
        importance = by_sentence(model.importance(sentences), sentences)
        weightiest = sorted(range(len(sentences)), key=lambda at: -sum(sorted(importance[at])[-5:]))[:2]
        points = [AppealPoint(range(at, at + 1), (sentences[at],), 1.0) for at in weightiest]
        found = list(drafting.phrase_attempts(model, points, importance, "", limits, 1))
    else:
        found = drafting.paper_attempts(model, sentences, HeadlineMethod(method), limits, 1)
    return found[0].text if found else ""
