"""Logistic regression over named features. Only fitting needs scikit-learn."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

type Features = Mapping[str, float]


def sigmoid(value: float) -> float:
    return (1 + math.tanh(value / 2)) / 2


@dataclass(frozen=True)
class Logistic:
    weights: dict[str, float]
    bias: float

    @classmethod
    def fit(
        cls, rows: Sequence[Features], labels: Sequence[bool], penalty: float, counts: Sequence[float] | None = None
    ) -> Self:
        """A feature seen once is left out."""
        from sklearn.feature_extraction import DictVectorizer
        from sklearn.linear_model import LogisticRegression

        seen = Counter(name for row in rows for name in row)
        vectoriser = DictVectorizer()
        matrix = vectoriser.fit_transform(
            {name: value for name, value in row.items() if seen[name] > 1} for row in rows
        )
        fitted = LogisticRegression(alpha=penalty, max_iter=500).fit(matrix, labels, sample_weight=counts)
        weights = zip(vectoriser.feature_names_, fitted.coef_[0].round(4).tolist(), strict=True)
        return cls({name: weight for name, weight in weights if abs(weight) >= 0.005}, float(fitted.intercept_[0]))

    def logit(self, row: Features) -> float:
        return self.bias + sum(self.weights.get(name, 0.0) * value for name, value in row.items())
