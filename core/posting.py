"""Reading a posting: its sentences, their words, and where each stands in the user's text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from core.errors import EmptyPostingError, LongPostingError, NotJapaneseError
from core.layout import BULLET, EMPHASIS, FRAMED, LINE, LINK, PICTURE, Flowed, reflow
from core.text import normalise, normalise_with_offsets
from models.sentence import Sentence
from models.words import tag

LONGEST_POSTING = 100_000
LONGEST_SENTENCE = 200
FEWEST_KANA = 30
"""Enough for any length: Japanese boards carry postings that are mostly English."""

_KANA = re.compile("[ぁ-ゖァ-ヺ]")
_TAIL = re.compile(rf"(?:[\s*#=_\-‐―─—\\/{PICTURE}]|（[^\w（）]+）)+$")
_END = re.compile(rf"[。！？]+|(?<=[ぁ-ゖ])[{PICTURE}]+|[「『（]|[」』）]")
_HEADING = re.compile("[#■□◆◇▼▽【]")
_QUOTED = re.compile("[「『【“]([^「『【“」』】”]*)")


@dataclass(frozen=True)
class Posting:
    original: str
    text: str
    """Normalised and reflowed."""
    starts: Sequence[int]
    ends: Sequence[int]
    """Where each character of `text` starts and ends in the original."""
    sentences: tuple[Sentence, ...]

    def span(self, run: Sequence[Sentence]) -> tuple[int, int]:
        """Where a run of sentences is in the text that the user gave."""
        return self.starts[run[0].start], self.ends[run[-1].end - 1]

    def touched_by(self, span: tuple[int, int]) -> list[int]:
        """The positions of the sentences that a span of the user's text reaches into."""
        spans = (self.span([sentence]) for sentence in self.sentences)
        return [index for index, (start, end) in enumerate(spans) if start < span[1] and span[0] < end]


def refuse_long(text: str) -> str:
    if len(text) > LONGEST_POSTING:
        raise LongPostingError(length=len(text), limit=LONGEST_POSTING)
    return text


def refuse_unreadable(original: str) -> None:
    """Raises a UserError unless this is Japanese text of a usable length."""
    if len(_KANA.findall(refuse_long(original), 0, 1000)) >= FEWEST_KANA:
        return
    if not (text := normalise(original)).strip():
        raise EmptyPostingError
    if len(_KANA.findall(text)) < min(FEWEST_KANA, max(1, sum(map(str.isalpha, text)) / 50)):
        raise NotJapaneseError


def read_posting(original: str) -> Posting:
    refuse_unreadable(original)
    text, offsets = normalise_with_offsets(original)
    flowed = reflow(text)
    if not (found := tuple(_sentences(flowed))):
        raise NotJapaneseError
    starts, ends = ([offsets[place + step] for place in flowed.places] for step in (0, 1))
    return Posting(original, flowed.text, starts, ends, found)


def sentences(text: str) -> Iterator[Sentence]:
    """The sentences of normalised text."""
    return _sentences(reflow(text))


def _sentences(flowed: Flowed) -> Iterator[Sentence]:
    """Without the bullets and decoration around them."""
    text = flowed.text
    for line, match in enumerate(LINE.finditer(text)):
        heading = bool(_HEADING.match(match[0]))
        for left, right in _cut(text, *match.span()):
            left = bullet.end() if (bullet := BULLET.match(text, left, right)) else left
            right = tail.start() if (tail := _TAIL.search(text, left, right)) else right
            left, right = framed.span(1) if (framed := FRAMED.fullmatch(text, left, right)) else (left, right)
            bare = text[left:right].strip()
            if any(map(str.isalpha, bare)):
                # Plain text has no bold type, and stresses with brackets.
                emphasis = flowed.part(EMPHASIS, left, right) + "".join(_QUOTED.findall(bare))
                yield Sentence(bare, tag(bare), left, right, line, heading, emphasis, flowed.part(LINK, left, right))


def _cut(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Cut a line after each full stop outside brackets."""
    depth, stops = 0, []
    for match in _END.finditer(text, start, end):
        if match[0] in "「『（":
            depth += 1
        elif match[0] in "」』）":
            depth = max(0, depth - 1)
        elif not depth and not text.startswith(("と思", "という", "って", "など"), match.end()):
            stops.append(match.end())
    for stop in (*stops, end):
        while stop - start > LONGEST_SENTENCE:
            limit = start + LONGEST_SENTENCE
            pause = max(text.rfind(mark, start + LONGEST_SENTENCE // 4, limit) for mark in "。、 ") + 1 or limit
            yield start, pause
            start = pause
        yield start, stop
        start = stop
