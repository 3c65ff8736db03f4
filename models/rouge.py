"""ROUGE F scores from 0 to 100, over UniDic's words without symbols."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from statistics import fmean

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import Indel

from models.words import morphemes

type Tokens = Sequence[str]


def tokens(text: str) -> list[str]:
    return [word.text for word in morphemes(unicodedata.normalize("NFKC", text).lower()) if not word.is_symbol]


def rouge_1(one: Tokens, other: Tokens) -> float:
    shared = Counter(one) & Counter(other)
    return 200 * shared.total() / (len(one) + len(other)) if shared else 0.0


def rouge_l(one: Tokens, other: Tokens) -> float:
    """2 LCS / (m + n), which is the normalised indel similarity."""
    return 100 * Indel.normalized_similarity(one, other) if one else 0.0


def mean_rouge_l(lines: Sequence[str], references: Sequence[str]) -> float:
    return fmean(rouge_l(tokens(line), tokens(reference)) for line, reference in zip(lines, references, strict=True))


def rouge_l_table(rows: Sequence[Tokens], columns: Sequence[Tokens]) -> NDArray[np.float32]:
    table: NDArray[np.float32] = process.cdist(rows, columns, scorer=Indel.normalized_similarity, score_multiplier=100)
    return table


def most_similar(lines: Sequence[Tokens], groups: Sequence[str]) -> list[float]:
    """Equation 6 of Misawa et al.: each line's highest ROUGE-L against a line of another group."""
    labels = np.array(groups)
    best: list[float] = (rouge_l_table(lines, lines) * (labels[:, None] != labels)).max(1).tolist()
    return best
