"""Which common occupation a posting describes, whether or not it names one."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

from models.document import Document
from models.sentence import Sentence

FEWEST_POSTINGS = 4
FOLDS = 4
SHARPNESS = 5.0
"""Turns least-squares scores, which lie between -1 and 1, into logits."""
LEAST_WEIGHT = 0.4

type Chances = dict[str, float]


@dataclass(frozen=True)
class Occupations:
    """A softmax over occupations. The empty name stands for all the rare ones."""

    biases: dict[str, float] = field(default_factory=dict)
    weights: dict[str, dict[str, float]] = field(default_factory=dict)
    """For each word, what it adds to the logit of each occupation."""

    @classmethod
    def fit(cls, documents: Sequence[Document]) -> Self:
        from sklearn.feature_extraction import DictVectorizer
        from sklearn.linear_model import RidgeClassifier

        common = [
            role for role, count in Counter(one.role for one in documents).most_common() if count >= FEWEST_POSTINGS
        ]
        labels = [max((name for name in common if one.role.endswith(name)), key=len, default="") for one in documents]
        if len(set(labels)) < 3:
            return cls()
        vectoriser = DictVectorizer()
        fitted = RidgeClassifier(alpha=0.5).fit(
            vectoriser.fit_transform(_bag(one.sentences) for one in documents), labels
        )
        names = fitted.classes_.tolist()
        weights = {
            word: kept
            for word, column in zip(
                vectoriser.feature_names_, (SHARPNESS * fitted.coef_.T).round(2).tolist(), strict=True
            )
            if (
                kept := {
                    name: weight for name, weight in zip(names, column, strict=True) if abs(weight) >= LEAST_WEIGHT
                }
            )
        }
        return cls(dict(zip(names, (SHARPNESS * fitted.intercept_).tolist(), strict=True)), weights)

    def __call__(self, sentences: Sequence[Sentence]) -> Chances:
        logits = dict(self.biases)
        for word, value in _bag(sentences).items():
            for name, weight in self.weights.get(word, {}).items():
                logits[name] += value * weight
        total = sum(map(math.exp, logits.values()))
        return {name: math.exp(logit) / total for name, logit in logits.items() if name}


def held_out_chances(documents: Sequence[Document]) -> list[Chances]:
    """Each posting's chances by a model that did not learn from it."""
    folds = [
        Occupations.fit([one for index, one in enumerate(documents) if index % FOLDS != fold]) for fold in range(FOLDS)
    ]
    return [folds[index % FOLDS](one.sentences) for index, one in enumerate(documents)]


def _bag(sentences: Sequence[Sentence]) -> dict[str, float]:
    """Nouns, at unit length. Postings tell of the company first and of the job last, so later ones count more."""
    counts: dict[str, float] = {}
    for number, sentence in enumerate(sentences, 1):
        for word in sentence.words:
            if word.is_noun:
                name = word.text.lower()
                counts[name] = counts.get(name, 0) + 0.2 + (number / len(sentences)) ** 2
    length = math.hypot(*map(math.log1p, counts.values()))
    return {name: math.log1p(count) / length for name, count in counts.items()}
