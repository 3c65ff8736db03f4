"""What a client likes, learned from the marks on earlier drafts, with no training run."""

import re
from collections import Counter
from collections.abc import Iterable, Set
from dataclasses import dataclass
from functools import lru_cache

from core.text import normalise
from models.copy import Style, style_of
from models.words import FIGURE, tag

DOUBT = 3
"""Each trait starts with this many neutral ratings, so that one rating moves little."""
FAINTEST, MOST_TRAITS = 0.12, 60
SHORT, LONG = 25, 32
_SIGNS = {"exclaims": re.compile("！"), "quotes": re.compile("[「『]"), "pauses": re.compile("[、。].")}

type Trait = tuple[str, str]
"""A kind (style, length, mark or word) and its value."""


@dataclass(frozen=True)
class Taste:
    weights: tuple[tuple[Trait, float], ...] = ()
    """From -2 to 2, strongest first."""

    @classmethod
    def learn(cls, opinions: Iterable[tuple[str, str, float]]) -> Taste:
        """From lines with their roles and opinions from -1 to 1. A trait weighs what its lines have over the mean."""
        rows = [(traits(text, role), opinion) for text, role, opinion in opinions]
        # Pulled towards 0, so that a user who only ever stars lines still teaches something.
        mean = sum(opinion for _, opinion in rows) / (len(rows) + DOUBT)
        counts = Counter(trait for own, _ in rows for trait in own)
        sums = dict.fromkeys(counts, 0.0)
        for own, opinion in rows:
            for trait in own:
                sums[trait] += opinion - mean
        weights = [(trait, sums[trait] / (count + DOUBT)) for trait, count in counts.items() if count > 1]
        ranked = sorted(weights, key=lambda pair: (-abs(pair[1]), pair[0]))[:MOST_TRAITS]
        return cls(tuple(pair for pair in ranked if abs(pair[1]) >= FAINTEST))

    def __call__(self, text: str, role: str) -> float:
        own = traits(text, role) if self.weights else set()
        return sum(weight for trait, weight in self.weights if trait in own)

    def favourite(self, kind: str) -> str:
        return next((value for (own, value), weight in self.weights if own == kind and weight > 0), "")

    @property
    def style(self) -> Style | None:
        return Style(name) if (name := self.favourite("style")) else None


@lru_cache(maxsize=4096)
def traits(text: str, role: str) -> Set[Trait]:
    text = normalise(text)[:200]
    words = tag(text.replace(role, "、") if role else text)
    return {
        ("style", style_of(text).value),
        ("length", "short" if len(text) <= SHORT else "long" if len(text) >= LONG else "middle"),
        *(("mark", name) for name, sign in _SIGNS.items() if sign.search(text)),
        *(("mark", "counts") for word in words if word.pos == FIGURE),
        *(("word", word.base) for word in words if word.is_content and word.text != "募集"),
    }
