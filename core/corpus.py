"""Reading the corpus, whose format is in its README."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from core.appeal_points import FEWEST_WORDS, extent
from core.paths import CORPUS
from core.posting import sentences
from core.text import normalise
from models.copy import Copy, Graded, Lesson, Style, style_of
from models.document import Document
from models.sentence import Sentence, passage_of

STYLES = {style.name[0]: style for style in Style}


def lessons(batches: str = "*") -> list[Lesson]:
    """The passages of the batches that match a glob, those inside postings included."""
    found = [
        Lesson(role, _passage(passage), _copies(copies))
        for role, passage, *copies in _rows(CORPUS.glob(f"passages/{batches}.txt"))
    ]
    for role, _, lines in _postings(batches):
        for line, below in pairwise(lines):
            if line.startswith("+") and below.startswith("> "):
                found.append(Lesson(role, _passage(line), _copies(below[2:].split("|"))))
    return found


def graded_lessons(batches: str = "*") -> list[Lesson]:
    """The generator's own lines with their grades. The usable ones and the graders' corrections are copy."""
    found = []
    for role, passage, *fields in _rows(CORPUS.glob(f"grades/{batches}.txt")):
        graded = tuple(Graded(field[2:], field[0]) for field in fields if field[0] not in STYLES)
        corrections = _copies([field for field in fields if field[0] in STYLES])
        usable = tuple(Copy(field[2:], style_of(field[2:])) for field in fields if field[0] == "A")
        found.append(Lesson(role, passage, corrections + usable, graded))
    return found


def appeal_lessons(batches: str = "*", folder: str = "postings") -> list[Lesson]:
    """Each sentence of the postings, as the passage that it would be if chosen, with its mark."""
    return [
        Lesson(
            document.role, passage_of(document.sentences[at] for at in extent(document.sentences, index)), appeal=mark
        )
        for document in documents(batches, folder)
        for index, mark in enumerate(document.appeal)
        if sum(word.is_content for word in document.sentences[index].words) >= FEWEST_WORDS
    ]


def documents(batches: str = "*", folder: str = "postings") -> list[Document]:
    """The whole postings, or with the folder `sentences`, sets of unrelated marked sentences."""
    found = []
    for role, title, lines in _postings(batches, folder):
        parts: list[Sentence] = []
        appeal: list[int] = []
        for number, line in enumerate(line for line in lines if not line.startswith("> ")):
            mark = line.partition(" ")[0]
            strength = len(mark) if mark in ("+", "++") else 0
            for sentence in sentences(line[strength:]):
                parts.append(replace(sentence, line=number))
                appeal.append(strength)
        found.append(Document(tuple(parts), title, role, tuple(appeal)))
    return found


def _postings(batches: str, folder: str = "postings") -> Iterator[tuple[str, str, list[str]]]:
    for path in sorted(CORPUS.glob(f"{folder}/{batches}.txt")):
        for posting in ("\n" + _read(path)).split("\n=== ")[1:]:
            head, *lines = filter(None, posting.splitlines())
            role, title = head.split("|", 1)
            yield role, title, lines


def _rows(paths: Iterable[Path]) -> Iterator[list[str]]:
    for path in sorted(paths):
        yield from (line.split("|") for line in _read(path).splitlines() if line)


def _read(path: Path) -> str:
    return normalise(path.read_text(encoding="utf-8").replace("｜", "/"))


def _passage(text: str) -> str:
    return passage_of(sentences(text))


def _copies(fields: Sequence[str]) -> tuple[Copy, ...]:
    return tuple(Copy(field[2:].strip(), STYLES[field[0]]) for field in fields)
