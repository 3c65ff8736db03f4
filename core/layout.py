"""Undoing what a page did to a posting: lines broken at the margin, and marks for emphasis and links."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

PLAIN, EMPHASIS, LINK = " ", "e", "l"
PICTURE = r"\u2190-\u2191\u2193-\u21d1\u21d3-\u245f\u2500-\u25c9\u25cc-\u2bff\U0001f000-\U0001faff"
BULLET = re.compile(
    rf"(?:[\s・*#>+=_\-‐―─—→⇒※○〇◯①-⑳\\/{PICTURE}]|（?[0-9]{{1,2}}）|[0-9]{{1,2}}[.、:](?![0-9])|[1-9] ?(?=「))+"
)
FRAMED = re.compile(r"[【<《≪〈\[〜]([^【】<>《》≪≫〈〉\[\]〜]+)[】>》≫〉\]〜]")
LINE = re.compile(r"\S(?:.*\S)?")
NARROWEST_PAGE = 20
FULL_LINE = 0.82
"""The share of a page's width from which a line counts as full. Latin letters and kinsoku make the margin ragged."""
FEWEST_BROKEN = 3

_MARKS = (
    (EMPHASIS, re.compile(r"\*\*([^*\n]{1,400})\*\*")),
    (LINK, re.compile(r"\[([^\[\]\n]{1,400})\]（(?:…|https?:[^（）\s]{1,400})）")),
)
# A line that stops where no sentence can is wrapped, not finished.
_WRAPPED = re.compile(
    "(?:、|[^ぁ-ゖ](?:を|が|の|や|は|と|である|する|した|して|といった|として|という|における|により))$"
)


@dataclass(frozen=True)
class Flowed:
    text: str
    kinds: str
    """For each character PLAIN, EMPHASIS or LINK."""
    places: Sequence[int]
    """Where each character was."""

    def part(self, kind: str, start: int, end: int) -> str:
        """The characters of one kind within a span."""
        return "".join(self.text[place] for place in range(start, end) if self.kinds[place] == kind)


def reflow(text: str) -> Flowed:
    """Normalised text with a paragraph to a line, and without the signs of **emphasis** and [links](…)."""
    characters, kinds = list(text), [PLAIN] * len(text)
    for kind, pattern in _MARKS:
        for match in pattern.finditer(text):
            for place in range(*match.span()):
                if match.start(1) <= place < match.end(1):
                    kinds[place] = kind
                else:
                    characters[place] = ""
    for start, end in _breaks(text):
        characters[start:end] = [joint(text[start - 1], text[end])] + [""] * (end - start - 1)
    places = [place for place, character in enumerate(characters) if character]
    return Flowed("".join(characters), "".join(kinds[place] for place in places), places)


def joint(left: str, right: str) -> str:
    """What a line break between two texts becomes: a space between Latin words, and otherwise nothing."""
    return " " * all(edge.isascii() and edge.isalpha() for edge in (left[-1:], right[:1]))


def _breaks(text: str) -> Iterator[tuple[int, int]]:
    """The gaps between lines that are one sentence."""
    lines = list(LINE.finditer(text))
    full = _full_width([line[0] for line in lines])
    for line, below in pairwise(lines):
        cut = _width(line[0]) >= full and line[0][-1] not in "。！？"
        opens = BULLET.match(below[0]) or FRAMED.match(below[0])
        if (cut or _WRAPPED.search(line[0][-8:])) and not opens:
            yield line.end(), below.start()


def _full_width(lines: Sequence[str]) -> float:
    """From which width a line was cut by the margin. Text has no margin unless its longest lines stop mid-sentence."""
    widths = [_width(line) for line in lines]
    page = sorted(widths)[-1 - len(widths) // 20] if widths else 0
    full = [at for at, width in enumerate(widths[:-1]) if width >= FULL_LINE * page]
    whole = sum(lines[at][-1] in "。！？" for at in full)
    broken = sum(lines[at][-1] not in "。！？" and _goes_on(lines[at], lines[at + 1]) for at in full)
    even = page >= NARROWEST_PAGE and FULL_LINE * max(widths) <= page
    return FULL_LINE * page if even and broken >= max(FEWEST_BROKEN, whole / 2) else float("inf")


def _goes_on(line: str, below: str) -> bool:
    """Whether the line below looks like the rest of a sentence, and not like the next item of a form."""
    return "。" in below and not BULLET.match(below) and not line.endswith(("ます", "です", "♪", "◎", "）"))


def _width(line: str) -> float:
    return len(line) - 0.4 * len(line.encode("ascii", "ignore"))
