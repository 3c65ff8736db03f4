"""What a network learns from a pair."""

from collections.abc import Iterable

from core.appeal_points import extent
from core.engine import find_role
from core.errors import UserError
from core.model import Model
from core.pairs import Pair
from models.copy import Copy, Lesson, style_of
from models.encdec.settings import Settings
from models.limits import Limits
from models.sentence import passage_of
from models.words import tag

LONGEST_WORD = 4
"""Characters that are enough for each word of an opening, on average."""


def lessons_of(pairs: Iterable[Pair], settings: Settings, model: Model) -> list[Lesson]:
    """Each copy with the opening of its posting, or with the passage that shares most with it."""
    return [lesson for pair in pairs if (lesson := _lesson_of(pair, settings, model))]


def _lesson_of(pair: Pair, settings: Settings, model: Model) -> Lesson | None:
    copies = (Copy(pair.copy, style_of(pair.copy)),)
    try:
        sentences = pair.document(LONGEST_WORD * settings.source_words if settings.reads_opening else None).sentences
    except UserError:
        return None
    if settings.reads_opening:
        return Lesson("", passage_of(sentences), copies)
    wanted = {word.base for word in tag(pair.copy) if word.is_content}
    idf = model.importance.statistics.idf
    overlaps = [sum(map(idf, sorted(wanted & {word.base for word in sentence.words}))) for sentence in sentences]
    where = extent(sentences, overlaps.index(max(overlaps)))
    role = pair.role or find_role(model, sentences, Limits())
    return Lesson(role, passage_of(sentences[where.start : where.stop]), copies)
