"""Reading a posting: its sentences, their words, and where each stands in the user's text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from core.errors import EmptyPostingError, LongPostingError, NotJapaneseError
from core.text import normalise_with_offsets
from models.sentence import Sentence
from models.words import tag

LONGEST_POSTING = 100_000
LONGEST_SENTENCE = 200
FEWEST_KANA = 30
"""Enough for any length: Japanese boards carry postings that are mostly English."""

_KANA = re.compile("[ぁ-ゖァ-ヺ]")
_PICTURE = r"\u2190-\u2191\u2193-\u21d1\u21d3-\u245f\u2500-\u25c9\u25cc-\u2bff\U0001f000-\U0001faff"
_BULLET = re.compile(
    rf"(?:[\s・*#>+=_\-‐―─—→⇒※○〇◯①-⑳\\/{_PICTURE}]|（?[0-9]{{1,2}}）|[0-9]{{1,2}}[.、:](?![0-9])|[1-9] ?(?=「))+"
)
_TAIL = re.compile(rf"(?:[\s*#=_\-‐―─—\\/{_PICTURE}]|（[^\w（）]+）)+$")
_END = re.compile(rf"[。！？]+|(?<=[ぁ-ゖ])[{_PICTURE}]+|[「『（]|[」』）]")
# A line that stops where no sentence can is wrapped, not finished.
_WRAPPED = re.compile(
    "(?:、|[^ぁ-ゖ](?:を|が|の|や|は|と|である|する|した|して|といった|として|という|における|により))$"
)
_FRAMED = re.compile(r"[【<《≪〈\[〜]([^【】<>《》≪≫〈〉\[\]〜]+)[】>》≫〉\]〜]")


@dataclass(frozen=True)
class Posting:
    original: str
    text: str
    """Normalised."""
    offsets: Sequence[int]
    sentences: tuple[Sentence, ...]

    def span(self, run: Sequence[Sentence]) -> tuple[int, int]:
        """Where a run of sentences is in the text that the user gave."""
        return self.offsets[run[0].start], self.offsets[run[-1].end]

    def touched_by(self, span: tuple[int, int]) -> list[int]:
        """The positions of the sentences that a span of the user's text reaches into."""
        spans = (self.span([sentence]) for sentence in self.sentences)
        return [index for index, (start, end) in enumerate(spans) if start < span[1] and span[0] < end]


def refuse_long(text: str) -> str:
    if len(text) > LONGEST_POSTING:
        raise LongPostingError(length=len(text), limit=LONGEST_POSTING)
    return text


def read_posting(original: str) -> Posting:
    """Raises a UserError unless this is Japanese text of a usable length."""
    refuse_long(original)
    text, offsets = normalise_with_offsets(original)
    if not text.strip():
        raise EmptyPostingError
    if len(_KANA.findall(text)) < min(FEWEST_KANA, max(1, sum(map(str.isalpha, text)) / 50)):
        raise NotJapaneseError
    if not (found := tuple(sentences(text))):
        raise NotJapaneseError
    return Posting(original, text, offsets, found)


def sentences(text: str) -> Iterator[Sentence]:
    """The sentences of normalised text, without the bullets and decoration around them."""
    for line, (start, end) in enumerate(_lines(text)):
        for left, right in _cut(text, start, end):
            left = bullet.end() if (bullet := _BULLET.match(text, left, right)) else left
            right = tail.start() if (tail := _TAIL.search(text, left, right)) else right
            framed = _FRAMED.fullmatch(text, left, right)
            left, right = framed.span(1) if framed else (left, right)
            bare = re.sub(r"\s*\n\s*", "", text[left:right]).strip()
            if any(map(str.isalpha, bare)):
                yield Sentence(bare, tag(bare), left, right, line, marked=bool(bullet or framed))


def _lines(text: str) -> Iterator[tuple[int, int]]:
    """Spans of the lines that have text, each with the lines that it wraps onto."""
    held: tuple[int, int] | None = None
    for line in re.finditer(r"\S(?:.*\S)?", text):
        continues = held and _WRAPPED.search(text, max(held[0], held[1] - 8), held[1])
        if held and continues and not _BULLET.match(line[0]) and not _FRAMED.match(line[0]):
            held = (held[0], line.end())
            continue
        if held:
            yield held
        held = line.span()
    if held:
        yield held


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
