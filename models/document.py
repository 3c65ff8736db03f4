"""A whole posting as training data."""

from dataclasses import dataclass

from models.sentence import Sentence


@dataclass(frozen=True)
class Document:
    sentences: tuple[Sentence, ...]
    title: str
    role: str = ""
    appeal: tuple[int, ...] = ()
    """For each sentence 0, 1 for an appeal point or 2 for the strongest; empty where none is marked."""
