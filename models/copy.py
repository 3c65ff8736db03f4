"""Copy as training data: its styles, its grades and the passage that it is about."""

import re
from dataclasses import dataclass
from enum import StrEnum

GRADES = "ABCD"
"""Usable, near, broken and false."""


class Style(StrEnum):
    RECRUITING = "recruiting"
    INVITATION = "invitation"
    SLOGAN = "slogan"
    QUESTION = "question"
    FIGURE = "figure"
    VOICE = "voice"


@dataclass(frozen=True)
class Copy:
    text: str
    style: Style


@dataclass(frozen=True)
class Graded:
    text: str
    grade: str


@dataclass(frozen=True)
class Lesson:
    """A passage, with copy to imitate and graded lines to tell apart."""

    role: str
    passage: str
    copies: tuple[Copy, ...] = ()
    graded: tuple[Graded, ...] = ()
    appeal: int | None = None
    """0 if it does not sell the job, 1 for an appeal point and 2 for a posting's strongest."""


SIGNS = {
    Style.RECRUITING: re.compile("募集|求む|wanted", re.IGNORECASE),
    Style.INVITATION: re.compile("(ませんか|[おこそとぼもろよょ]う|一緒に)[。！？]*$"),
    Style.QUESTION: re.compile("？"),
    Style.VOICE: re.compile("たい[。」]"),
    Style.FIGURE: re.compile("^.{0,4}[0-9]"),
}


def style_of(text: str) -> Style:
    """The style that a line's wording shows."""
    return next((style for style, sign in SIGNS.items() if sign.search(text)), Style.SLOGAN)
