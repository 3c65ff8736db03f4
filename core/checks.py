"""What a line should not say: by law, by its medium, by its posting and by its client."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate

from rapidfuzz import fuzz, process

from core.errors import LongLineError
from core.media import Medium
from core.text import normalise, normalise_with_offsets
from models.limits import Limits
from models.words import FIGURE, LATIN, Word, morphemes, tag

LONGEST_LINE = 2000
TOO_CLOSE = 80
"""The share of characters, in order, from which two lines read as one."""
REASONS = {
    "length": "It counts {length}, and this medium allows {limit}.",
    "fact": "The posting does not have this figure or name.",
    "banned": "This word is banned.",
    "used": "Too close to “{line}”, which is in use for another client.",
}
_GROUPING = re.compile(r"(?<=[0-9]),(?=[0-9]{3})")


@dataclass(frozen=True)
class Finding:
    kind: str
    span: tuple[int, int]
    """In the line as it was typed, in code points."""
    template: str
    """The reason in English, and the key of its translations."""
    replacement: str = ""
    details: dict[str, object] = field(default_factory=dict)

    @property
    def reason(self) -> str:
        return self.template.format(**self.details)

    def as_json(self, line: str) -> dict[str, object]:
        start, end = self.span
        where = {"text": line[start:end], "start": start, "end": end}
        return {"kind": self.kind, **where, "reason": self.reason, "replacement": self.replacement or None}


@dataclass(frozen=True)
class Checker:
    medium: Medium
    posting: str = ""
    """Without one, figures and names go unchecked."""
    banned: Sequence[str] = ()
    used: Sequence[str] = ()
    """Lines that other clients use."""

    def __call__(self, line: str) -> list[Finding]:
        text, offsets = normalise_with_offsets(line)
        found = list(self._wording(line, text, offsets))
        claims = {finding.span for finding in found if finding.kind == "claim"}
        found += [finding for finding in self._facts(text, offsets) if finding.span not in claims]
        if (length := self.length(line)) > self.medium.longest:
            details: dict[str, object] = {"length": length, "limit": self.medium.longest}
            found.append(Finding("length", (self.fitting(line), len(line)), REASONS["length"], details=details))
        if near := process.extractOne(text, self._used, scorer=fuzz.ratio, score_cutoff=TOO_CLOSE):
            found.append(Finding("used", (0, len(line)), REASONS["used"], details={"line": self.used[near[2]]}))
        return sorted(found, key=lambda finding: finding.span)

    def length(self, line: str) -> int:
        return Limits(wide=self.medium.wide).length(line)

    def fitting(self, line: str) -> int:
        """How many of the line's characters the medium has room for."""
        return bisect_right(list(accumulate(map(self.length, line))), self.medium.longest)

    def _wording(self, line: str, text: str, offsets: Sequence[int]) -> Iterator[Finding]:
        edges = {edge for word in morphemes(text) for edge in (word.start, word.end)}
        for rule in self.medium.all_rules():
            covered: set[int] = set()
            for pattern, replacement in rule.patterns:
                for match in pattern.finditer(line if rule.raw else text):
                    posted = rule.unless_posted and _bare(match[0]) in self._bare_posting
                    if (
                        (rule.anywhere or edges.issuperset(match.span()))
                        and not posted
                        and match.start() not in covered
                    ):
                        covered.update(range(*match.span()))
                        span = match.span() if rule.raw else (offsets[match.start()], offsets[match.end()])
                        yield Finding(rule.kind, span, rule.reason, match.expand(replacement))
        for word in clean_words((*self.medium.banned, *self.banned)):
            for match in re.finditer(re.escape(word), text, re.IGNORECASE):
                if edges.issuperset(match.span()):
                    yield Finding("banned", (offsets[match.start()], offsets[match.end()]), REASONS["banned"])

    def _facts(self, text: str, offsets: Sequence[int]) -> Iterator[Finding]:
        for word in tag(text) if self._posting else ():
            if word.is_fact and not self._is_posted(word):
                yield Finding("fact", (offsets[word.start], offsets[word.end]), REASONS["fact"])

    def _is_posted(self, word: Word) -> bool:
        text = _GROUPING.sub("", word.text).casefold()
        if word.pos == FIGURE:
            # 5名 is not in 15名, nor 2倍 in 1.2倍, nor 100 in 100万.
            pattern = rf"{re.escape(text)}(?<![0-9].{{{len(text)}}})(?<![0-9]\..{{{len(text)}}})"
            return bool(re.search(pattern + ("(?![0-9万億]|\\.[0-9])" if text[-1].isdigit() else ""), self._posting))
        if word.pos == LATIN:
            return all(part in ("wanted", "ok", "ng") or part in self._posting for part in text.split())
        return text in self._posting

    @cached_property
    def _posting(self) -> str:
        return _GROUPING.sub("", normalise(self.posting)).casefold().strip()

    @cached_property
    def _bare_posting(self) -> str:
        return _bare(self._posting)

    @cached_property
    def _used(self) -> list[str]:
        return [normalise(line) for line in self.used]


def refuse_long_line(line: str) -> str:
    if len(line) > LONGEST_LINE:
        raise LongLineError(length=len(line), limit=LONGEST_LINE)
    return line


def clean_words(typed: Sequence[str]) -> tuple[str, ...]:
    return tuple(word for text in typed if (word := normalise(text).strip()))


def split_words(typed: str) -> tuple[str, ...]:
    """Words as people list them in one field."""
    return tuple(dict.fromkeys(clean_words(re.split(r"[\s、，;；]+|(?<![0-9]),|,(?![0-9])", typed))))


def _bare(claim: str) -> str:
    return re.sub("[. ]|の$", "", claim.casefold())
