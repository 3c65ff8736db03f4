"""What a copywriter asks for, and what comes back."""

import re
from dataclasses import dataclass, field
from enum import StrEnum

from core.checks import Checker, clean_words
from core.errors import ConflictError, OpeningError, RequiredTooLongError
from core.media import DEFAULT_MEDIUM, Medium, media
from core.taste import Taste
from core.text import normalise
from models.copy import SIGNS, Style
from models.limits import Limits
from models.words import tag

SHORTEST_LIMIT = 8
LONGEST_COPY = 60
THIN_ADVICE = (
    "This posting gives little to work with. Add what the company makes and for whom, "
    "what this person will do, and a figure or two."
)
_CLUTTER = (
    r'[【】\[\]<>《》≪≫〈〉※*_=|\\"@…‥\u2160-\u2191\u2193-\u2bff\U0001f000-\U0001faff]'
    r"|https?|www|[前後上]述|[上下]記|[！？、。]{2}|^[^\w「『“]|[「『（]\s|\s[」』）]"
)
"""What is left over from a posting's layout."""


class Generator(StrEnum):
    ENCDEC = "encdec"
    HEADLINE = "headline"


class HeadlineMethod(StrEnum):
    """Phrases, or the second paper's own search over words, or one of its two baselines."""

    PHRASES = "phrases"
    WORDS = "words"
    TF_IDF = "tf-idf"
    LEAD = "lead"


@dataclass(frozen=True)
class Request:
    count: int = 10
    generators: tuple[Generator, ...] = tuple(Generator)
    medium: Medium = field(default_factory=lambda: media()[DEFAULT_MEDIUM])
    max_chars: int | None = None
    """Counted as the medium counts."""
    role: str = ""
    style: Style | None = None
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    prefer: tuple[str, ...] = ()
    focus: tuple[int, int] | None = None
    """The part of the posting to write about, in code points."""
    topic: str = ""
    """A line whose subject to write about."""
    opening: str = ""
    """What every line starts with."""
    shown: tuple[str, ...] = ()
    """Lines that the user has already, and does not want again."""
    used: tuple[str, ...] = ()
    """Lines that other clients use."""
    taste: Taste = field(default_factory=Taste)
    headlines: HeadlineMethod = HeadlineMethod.PHRASES

    def checker(self, posting: str) -> Checker:
        return Checker(self.medium, f"{posting}\n{self.role}", self.exclude, self.used)

    def limits(self) -> Limits:
        """Raises a UserError if no line could keep them."""
        medium = self.medium
        rules = [rule for rule in medium.all_rules() if not rule.unless_posted]
        patterns = [pattern.pattern for rule in rules for pattern, _ in rule.patterns]
        words = map(re.escape, clean_words((*medium.banned, *self.exclude)))
        limits = Limits(
            longest=min(self.max_chars or medium.longest, medium.longest, LONGEST_COPY * medium.wide),
            wide=medium.wide,
            banned=re.compile("|".join([_CLUTTER, *patterns, *words]), re.IGNORECASE),
            required=clean_words(self.include),
            preferred=clean_words(self.prefer),
            opening=normalise(self.opening).strip(),
            topic=tuple(word.text for word in tag(normalise(self.topic or self.opening)) if word.is_content),
            sign=SIGNS.get(self.style) if self.style else None,
        )
        missing = [word for word in limits.required if word not in limits.opening]
        if (length := limits.length("".join([limits.opening, *missing]))) > limits.longest - bool(limits.opening):
            raise RequiredTooLongError(length=length, limit=limits.longest)
        for word in limits.required:
            if not limits.allow_start(word):
                raise ConflictError(word=word)
        if limits.banned and (match := limits.banned.search(limits.opening)):
            raise OpeningError(word=match[0])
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


@dataclass(frozen=True)
class Measure:
    """How distinctive a line is, and the known line that is most like it."""

    distinctiveness: int
    nearest: str
