"""How much each sentence of a posting sells the job."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import NDArray

from models.document import Document
from models.headline.categories import Categories
from models.headline.importance import Importance, by_sentence
from models.linear import Features, Logistic
from models.sentence import Sentence

STRONGEST_COUNTS = 3.0


@dataclass(frozen=True)
class AppealScorer:
    model: Logistic
    categories: Categories

    @classmethod
    def fit(cls, documents: Sequence[Document], importance: Importance) -> Self:
        categories = importance.categories
        rows = [row for one in documents for row in _features(one.sentences, importance(one.sentences), categories)]
        marks = [mark for document in documents for mark in document.appeal]
        counts = [STRONGEST_COUNTS if mark == 2 else 1.0 for mark in marks]
        return cls(Logistic.fit(rows, [mark > 0 for mark in marks], 1.0, counts), categories)

    def __call__(self, sentences: Sequence[Sentence], importance: NDArray[np.float64]) -> list[float]:
        """Each sentence's log odds of being an appeal point."""
        return [self.model.logit(row) for row in _features(sentences, importance, self.categories)]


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
