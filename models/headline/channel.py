"""The noisy channel of section 3.2: s* = argmax Π P_T(w_j | w_j-2 w_j-1) P_I(w_j)."""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import kenlm

from models.headline.trigram import END, Trigram
from models.limits import Limits
from models.words import Word, join

FUNCTION_IMPORTANCE = 0.1
"""P_I of every word that is not a content word."""

type Weighted = tuple[Word, float]


@dataclass(frozen=True)
class Unit:
    """A word or a phrase, each word with its importance, and the units that may come next."""

    words: tuple[Weighted, ...]
    successors: Sequence[int]
    opens: bool = True
    closes: bool = True


class Headline(NamedTuple):
    score: float
    """The log of the product, over the number of words: without that the shortest line always wins."""
    text: str


class _Partial(NamedTuple):
    total: float
    words: int
    text: str
    unit: int
    state: kenlm.State


def word_lattice(words: Sequence[Weighted]) -> list[Unit]:
    """The paper's search space: any words of the text, in their order."""
    return [Unit((word,), range(index + 1, len(words))) for index, word in enumerate(words)]


def channel_score(words: Iterable[Weighted]) -> float:
    """Σ log P_I(w)."""
    return sum(
        math.log(max(importance, 1e-6) if word.is_content else FUNCTION_IMPORTANCE) for word, importance in words
    )


def search(
    units: Sequence[Unit], trigram: Trigram, limits: Limits, shortest: int, n: int, beam: int | None = None
) -> list[Headline]:
    """The n best headlines of at least `shortest` characters. Without a beam the search is exact."""
    texts = [join(word for word, _ in unit.words) for unit in units]
    tokens = [[trigram.token(word) for word, _ in unit.words] for unit in units]
    channel = [channel_score(unit.words) for unit in units]
    openers = [index for index, unit in enumerate(units) if unit.opens]
    finished: dict[str, float] = {}
    live = [_Partial(0.0, 0, "", -1, trigram.start)]
    while live:
        # Partial lines that agree in all of these have the same futures, so n of them are enough.
        alike: defaultdict[tuple[int, kenlm.State, int, int], dict[str, _Partial]] = defaultdict(dict)
        for partial in live:
            for index in units[partial.unit].successors if partial.words else openers:
                if not limits.allow_start(text := partial.text + texts[index]):
                    continue
                source, state = trigram.follow(partial.state, tokens[index])
                longer = _Partial(
                    partial.total + source + channel[index], partial.words + len(tokens[index]), text, index, state
                )
                rivals = alike[index, state, longer.words, limits.length(text)]
                if text not in rivals or rivals[text].total < longer.total:
                    rivals[text] = longer
        live = [partial for rivals in alike.values() for partial in heapq.nlargest(n, rivals.values(), key=_mean)]
        for partial in live:
            if units[partial.unit].closes and len(partial.text) >= shortest and limits.allow(partial.text):
                score = (partial.total + trigram.follow(partial.state, [END])[0]) / partial.words
                finished[partial.text] = max(score, finished.get(partial.text, -math.inf))
        if beam:
            live = heapq.nlargest(beam, _earliest(live), key=_mean)
    return heapq.nlargest(n, (Headline(score, text) for text, score in finished.items()))


def lead(text: str, limits: Limits) -> str:
    """The baseline: as much of the opening as fits."""
    return next(text[:end] for end in range(limits.longest, -1, -1) if limits.length(text[:end]) <= limits.longest)


def _mean(partial: _Partial) -> float:
    return partial.total / partial.words


def _earliest(partials: Iterable[_Partial]) -> Iterable[_Partial]:
    """Of partial lines with one text, the one that leaves most of the lattice ahead."""
    return {partial.text: partial for partial in sorted(partials, key=lambda partial: -partial.unit)}.values()
