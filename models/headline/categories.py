"""Semantic categories. The paper's thesaurus is not open, so these are clusters of pretrained embeddings."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Self

import numpy as np
from numpy.typing import NDArray

CLUSTERS = 400


class Categories:
    def __init__(self, of_piece: Mapping[str, int]) -> None:
        self.of_piece = dict(of_piece)
        self.count = max(self.of_piece.values(), default=-1) + 1
        self.of = lru_cache(maxsize=65536)(self._of)

    @classmethod
    def cluster(cls, pieces: Sequence[str], embeddings: NDArray[np.float32], clusters: int = CLUSTERS) -> Self:
        from sklearn.cluster import KMeans

        centred = embeddings - embeddings.mean(0)
        directions = centred / np.linalg.norm(centred, axis=1, keepdims=True)
        labels = KMeans(clusters, init="random", max_iter=20, n_init=1, random_state=0).fit_predict(directions)
        return cls(dict(zip((piece.lstrip("▁") for piece in pieces), labels.tolist(), strict=True)))

    def _of(self, word: str) -> int:
        """The category of the word's longest piece (the last of equals, as Japanese heads come last), or -1."""
        word = word[-12:]
        pieces = (word[end - size : end] for size in range(len(word), 0, -1) for end in range(len(word), size - 1, -1))
        return next((self.of_piece[piece] for piece in pieces if piece in self.of_piece), -1)
