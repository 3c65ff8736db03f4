"""What a copywriter asks for, and what comes back."""

import re
import tomllib
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import Any

from core.errors import ConflictError, RequiredTooLongError
from core.paths import RESOURCES
from core.text import normalise
from models.copy import Style
from models.limits import Limits

DEFAULT_MEDIUM = "wantedly"
THIN_ADVICE = (
    "This posting gives little to work with. Add what the company makes and for whom, "
    "what this person will do, and a figure or two."
)


class Generator(StrEnum):
    ENCDEC = "encdec"
    HEADLINE = "headline"


class HeadlineMethod(StrEnum):
    """Phrases, or the second paper's own search over words, or one of its two baselines."""

    PHRASES = "phrases"
    WORDS = "words"
    TF_IDF = "tf-idf"
    LEAD = "lead"


@cache
def media() -> dict[str, dict[str, Any]]:
    return tomllib.loads((RESOURCES / "media.toml").read_text(encoding="utf-8"))


@cache
def banned_wording() -> dict[str, list[str]]:
    return tomllib.loads((RESOURCES / "words" / "banned.toml").read_text(encoding="utf-8"))


@dataclass(frozen=True)
class Request:
    count: int = 10
    generators: tuple[Generator, ...] = tuple(Generator)
    medium: str = DEFAULT_MEDIUM
    max_chars: int | None = None
    role: str = ""
    style: Style | None = None
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    headlines: HeadlineMethod = HeadlineMethod.PHRASES

    def limits(self) -> Limits:
        """Raises a UserError if no line could keep them."""
        medium = media()[self.medium]
        excluded = [re.escape(word) for word in _words(self.exclude)]
        patterns = [pattern for kind in banned_wording().values() for pattern in kind]
        limits = Limits(
            longest=min(self.max_chars or medium["longest"], medium["longest"]),
            wide=medium.get("wide", 1),
            banned=re.compile("|".join([*patterns, *medium.get("banned", ()), *excluded]), re.IGNORECASE),
            required=_words(self.include),
        )
        if (length := limits.length("".join(limits.required))) > limits.longest:
            raise RequiredTooLongError(length=length, limit=limits.longest)
        for word in limits.required:
            if not limits.allow_start(word):
                raise ConflictError(word=word)
        return limits


@dataclass(frozen=True)
class Candidate:
    text: str
    score: float
    distinctiveness: int
    generator: Generator
    style: Style
    evidence: str
    """The passage that supports it, exactly as in the posting."""
    span: tuple[int, int]
    """Where the evidence is, in code points."""

    def as_json(self) -> dict[str, object]:
        return {
            "text": self.text,
            "score": self.score,
            "distinctiveness": self.distinctiveness,
            "engine": self.generator,
            "style": self.style,
            "evidence": self.evidence,
        }


@dataclass(frozen=True)
class Suggestion:
    role: str
    candidates: tuple[Candidate, ...]
    thin: bool
    """Whether the posting gave too little for good copy."""

    def as_json(self) -> dict[str, object]:
        return {"role": self.role, "candidates": [one.as_json() for one in self.candidates], "thin": self.thin}


def _words(typed: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(word for text in typed if (word := normalise(text).strip()))
