"""A sentence of a posting."""

from collections.abc import Iterable
from dataclasses import dataclass

from models.words import Word


@dataclass(frozen=True)
class Sentence:
    text: str
    words: tuple[Word, ...]
    start: int
    end: int
    line: int
    heading: bool
    emphasis: str
    link: str
    """The parts of it that are stressed, and that are links."""


def passage_of(sentences: Iterable[Sentence]) -> str:
    """Sentences as one passage, each closed so that it cannot run into the next."""
    texts = [sentence.text for sentence in sentences]
    return "".join(text if text[-1] in "。！？" else text + "。" for text in texts[:-1]) + "".join(texts[-1:])
