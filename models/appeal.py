"""How much each sentence of a posting sells the job."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import NDArray

from models.document import Document
from models.headline.categories import Categories
from models.headline.importance import Importance, Statistics, by_sentence
from models.linear import Features, Logistic
from models.sentence import Sentence

STRONGEST_COUNTS = 3.0
CENTRALITY = 1.3
"""Set on real postings. It cannot be learned: the corpus's postings seldom repeat their main point, as real ones do."""


@dataclass(frozen=True)
class AppealScorer:
    model: Logistic
    categories: Categories
    statistics: Statistics

    @classmethod
    def fit(cls, documents: Sequence[Document], importance: Importance) -> Self:
        categories = importance.categories
        rows = [row for one in documents for row in _features(one.sentences, importance(one.sentences), categories)]
        marks = [mark for document in documents for mark in document.appeal]
        counts = [STRONGEST_COUNTS if mark == 2 else 1.0 for mark in marks]
        return cls(Logistic.fit(rows, [mark > 0 for mark in marks], 1.0, counts), categories, importance.statistics)

    def __call__(self, sentences: Sequence[Sentence], importance: NDArray[np.float64]) -> list[float]:
        """Each sentence's log odds of being an appeal point."""
        logits = [self.model.logit(row) for row in _features(sentences, importance, self.categories)]
        central = np.array(self._centrality(sentences))
        return list(logits + CENTRALITY * (central - central.mean()))

    def _centrality(self, sentences: Sequence[Sentence]) -> list[float]:
        """How much each sentence is about what the posting keeps coming back to: the mean of idf × log count."""
        words = [dict.fromkeys(word.text for word in sentence.words if word.is_content) for sentence in sentences]
        counts = Counter(text for own in words for text in own)
        return [
            sum(self.statistics.idf(text) * math.log(counts[text]) for text in own) / (len(own) + 2) for own in words
        ]


def _features(
    sentences: Sequence[Sentence], importance: NDArray[np.float64], categories: Categories
) -> Iterator[Features]:
    heading = ""
    for sentence, weights in zip(sentences, by_sentence(importance, sentences), strict=True):
        words = sentence.words
        texts = ["^", *(word.pos if word.is_fact else word.text for word in words), "$"]
        names = {
            *(f"word {word.base}" for word in words),
            *(f"pair {left} {right}" for left, right in pairwise(texts)),
            *(f"category {categories.of(word.text)}" for word in words if word.is_content),
        }
        row = dict.fromkeys(sorted(names), 2 / len(names) ** 0.5)
        row |= {f"under {heading[index : index + 2]}": 0.3 for index in range(len(heading) - 1)}
        row[f"length {min(len(sentence.text) // 10, 7)}"] = 1.0
        row[f"ends {sentence.text.rstrip('。！')[-3:]}"] = 0.5
        row["importance"] = float(np.sort(weights)[-3:].mean())
        yield row
        if len(sentence.text) <= 14 and sentence.text[-1] not in "。！":
            heading = sentence.text
