"""Users' (posting, copy) pairs as training data."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from core.appeal_points import extent
from core.engine import find_role
from core.errors import UserError
from core.files import Row
from core.model import Model
from core.posting import read_posting
from core.text import normalise
from models.copy import Copy, Lesson, style_of
from models.document import Document
from models.encdec.settings import Settings
from models.limits import Limits
from models.sentence import passage_of
from models.words import tag


@dataclass(frozen=True)
class Pairs:
    rows: list[Row]
    documents: list[Document]
    groups: list[str]
    skipped: dict[int, str]
    """The reason for each row, counted from 1, that cannot be used."""


def read_pairs(rows: Sequence[Row]) -> Pairs:
    pairs = Pairs([], [], [], {})
    for number, row in enumerate(rows, 1):
        title = " ".join(normalise(row.get("copy", "")).split())
        try:
            sentences = read_posting(row.get("body", "")).sentences
        except UserError as error:
            pairs.skipped[number] = str(error)
            continue
        if not title:
            pairs.skipped[number] = "The copy is empty."
            continue
        pairs.rows.append(row)
        pairs.documents.append(Document(sentences, title, normalise(row.get("role", "")).strip()))
        pairs.groups.append(row.get("group") or f"row {number}")
    return pairs


def lesson_of(document: Document, settings: Settings, model: Model) -> Lesson | None:
    """The copy with the passage that shares most with it, or None if none shares a word."""
    sentences, copies = document.sentences, (Copy(document.title, style_of(document.title)),)
    if settings.reads_opening:
        return Lesson("", passage_of(islice(sentences, settings.source_words)), copies)
    wanted = {word.base for word in tag(document.title) if word.is_content}
    idf = model.importance.statistics.idf
    overlaps = [sum(map(idf, sorted(wanted & {word.base for word in sentence.words}))) for sentence in sentences]
    if not any(overlaps):
        return None
    where = extent(sentences, overlaps.index(max(overlaps)))
    role = document.role or find_role(model, sentences, Limits())
    return Lesson(role, passage_of(sentences[where.start : where.stop]), copies)
