"""Word importance: the SVM of section 3.1, and TF-IDF as its baseline."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from models.document import Document
from models.headline.categories import Categories
from models.linear import Logistic
from models.sentence import Sentence
from models.words import Word, tag

FREQUENT_WORDS = 1000
WINDOW = range(-2, 3)
MARKUP_FEATURES = 3
"""Being in a heading, stressed or a link, which the paper left as future work."""


@dataclass(frozen=True)
class Statistics:
    """What the features know of the training documents."""

    documents: int
    document_counts: dict[str, int]
    frequent: list[str]
    parts_of_speech: list[str]

    @classmethod
    def count(cls, documents: Sequence[Document]) -> Self:
        words = [words_of(document.sentences) for document in documents]
        counts = Counter(text for own in words for text in dict.fromkeys(word.text for word in own))
        frequent = Counter(word.text for own in words for word in own).most_common(FREQUENT_WORDS)
        parts = {part for own in words for word in own for part in (word.pos, _main(word))}
        shared = {text: count for text, count in counts.items() if count > 1}
        return cls(len(documents), shared, [text for text, _ in frequent], sorted(parts))

    def idf(self, text: str) -> float:
        return math.log((self.documents + 1) / self.document_counts.get(text, 1))

    def tf_idf(self, sentences: Sequence[Sentence]) -> NDArray[np.float64]:
        """Each word's TF-IDF over the document's highest."""
        words = words_of(sentences)
        counts = Counter(word.text for word in words)
        scores = np.array(
            [counts[word.text] * self.idf(word.text) * word.is_content for word in words], dtype=np.float64
        )
        return scores / float(scores.max(initial=1e-9))

    @cached_property
    def columns(self) -> dict[str, int]:
        names = [f"word {text}" for text in self.frequent] + [f"pos {part}" for part in self.parts_of_speech]
        return {name: column for column, name in enumerate(names)}


def features(sentences: Sequence[Sentence], statistics: Statistics, categories: Categories) -> sparse.csr_array:
    """A row for each word: the five words around it, then what its sentence holds, then its markup.

    Each of the five gives its frequency in the document and across documents, its place in the sentence and
    in the document, and whether it is each frequent word, part of speech and category.
    """
    words = words_of(sentences)
    size, named = len(words), statistics.columns
    counts = Counter(word.text for word in words)
    owner = np.repeat(np.arange(len(sentences)), [len(sentence.words) for sentence in sentences])
    numbers = np.column_stack(
        (
            np.log([counts[word.text] for word in words]) / 2,
            np.array([statistics.idf(word.text) for word in words]) / math.log(statistics.documents + 1),
            [index / len(sentence.words) for sentence in sentences for index in range(len(sentence.words))],
            np.arange(size) / size,
        )
    )
    columns = np.array(
        [
            (
                named.get(f"word {word.text}", -1),
                named.get(f"pos {_main(word)}", -1),
                named.get(f"pos {word.pos}", -1) if "-" in word.pos else -1,
                len(named) + categories.of(word.text) + 1,
            )
            for word in words
        ]
    )
    rows, kinds = np.nonzero(columns >= 0)
    width = len(named) + categories.count + 1
    kinds_of = sparse.csr_array((np.ones(len(rows)), (rows, columns[rows, kinds])), shape=(size, width))
    own = sparse.hstack((sparse.csr_array(numbers), kinds_of), format="csr")
    membership = sparse.csr_array((np.ones(size), (owner, np.arange(size))), shape=(len(sentences), size))
    # Scaled down, so that a sentence's dozens of features do not drown the word's own.
    held = (membership @ kinds_of).sign() / 4
    window = [sparse.eye_array(size, k=max(-size, min(size, offset)), format="csr") @ own for offset in WINDOW]
    markup = [
        (one.heading, word.text in one.emphasis, word.text in one.link) for one in sentences for word in one.words
    ]
    return sparse.hstack((*window, held[owner], sparse.csr_array(np.array(markup, float))), format="csr")


def in_title(document: Document) -> NDArray[np.bool_]:
    """For each word, whether the title has it with the same spelling and part of speech."""
    title = {(word.text, _main(word)) for word in tag(document.title)}
    return np.array([(word.text, _main(word)) in title for word in words_of(document.sentences)], dtype=np.bool_)


@dataclass(frozen=True)
class Importance:
    """A linear SVM. The paper's margins clustered at ±1, so a logistic curve turns these into probabilities."""

    statistics: Statistics
    categories: Categories
    weights: NDArray[np.float64]
    calibration: Logistic

    @classmethod
    def fit(cls, documents: Sequence[Document], categories: Categories) -> Self:
        from sklearn.svm import LinearSVC

        statistics = Statistics.count(documents)
        content = [np.flatnonzero([word.is_content for word in words_of(one.sentences)]) for one in documents]
        matrices = [
            features(one.sentences, statistics, categories)[kept] for one, kept in zip(documents, content, strict=True)
        ]
        labels = [in_title(one)[kept] for one, kept in zip(documents, content, strict=True)]

        def stacked(chosen: Sequence[int]) -> tuple[sparse.csr_array, NDArray[np.bool_]]:
            matrix = sparse.vstack([matrices[index] for index in chosen], format="csr")
            matrix.indices, matrix.indptr = sparse.safely_cast_index_arrays(matrix, np.int32)
            return matrix, np.concatenate([labels[index] for index in chosen])

        held_out = range(0, len(documents), 6)
        svm = LinearSVC(C=0.002, class_weight="balanced", random_state=0)
        svm.fit(*stacked([index for index in range(len(documents)) if index not in held_out]))
        matrix, truth = stacked(held_out)
        calibration = Logistic.fit([{"margin": margin} for margin in matrix @ svm.coef_[0]], truth.tolist(), 0.01)
        return cls(statistics, categories, svm.coef_[0], calibration)

    def __call__(self, sentences: Sequence[Sentence]) -> NDArray[np.float64]:
        """Each word's probability of being in the title; 0 for all but content words."""
        margins = features(sentences, self.statistics, self.categories) @ self.weights
        logits = self.calibration.bias + self.calibration.weights.get("margin", 0.0) * margins
        probabilities: NDArray[np.float64] = 1 / (1 + np.exp(-logits))
        return probabilities * np.array([word.is_content for word in words_of(sentences)])


def words_of(sentences: Sequence[Sentence]) -> list[Word]:
    return [word for sentence in sentences for word in sentence.words]


def by_sentence(values: NDArray[np.float64], sentences: Sequence[Sentence]) -> list[NDArray[np.float64]]:
    return np.split(values, np.cumsum([len(sentence.words) for sentence in sentences])[:-1])


def _main(word: Word) -> str:
    return word.pos.partition("-")[0]
