"""Which words a new network may write without copying them."""

from collections.abc import Iterator, Sequence
from itertools import chain

from core.paths import RESOURCES
from models.copy import Lesson
from models.encdec.lexicon import SPECIAL_PIECES, Entry, Lexicon, frequent_entries
from models.encdec.settings import Settings
from models.encdec.source import segment, source_words
from models.inflection import inflections
from models.words import Word, tag

MOST_WORDS = 30_000


def factless_vocabulary(lessons: Sequence[Lesson]) -> list[Entry]:
    """For a copying network: words that copy often adds to its passage, and that state no fact."""
    lines = (RESOURCES / "words" / "neutral.txt").read_text(encoding="utf-8").splitlines()
    neutral = {word for line in lines if not line.startswith("#") for word in line.split()}
    factless = (
        word
        for word in _added_words(lessons)
        if word.text in neutral or word.pos.startswith(("動詞", "助詞", "助動詞", "補助記号", "代名詞", "連体詞"))
    )
    return frequent_entries(factless, least=max(2, len(lessons) // 1500), most=MOST_WORDS)


def word_lexicon(lessons: Sequence[Lesson], settings: Settings) -> Lexicon:
    """For a network that starts from nothing, and reads whole words."""
    written = [word for lesson in lessons for copy in lesson.copies for word in tag(copy.text)]
    read = (word for lesson in lessons for word in source_words(lesson.role, lesson.passage)[: settings.source_words])
    known = frequent_entries(chain(written, read), least=2, most=MOST_WORDS)
    pieces = [(text, 0.0) for text in dict.fromkeys([*SPECIAL_PIECES, *(entry.text for entry in known)])]
    vocabulary = factless_vocabulary(lessons) if settings.copying else frequent_entries(written, 2, MOST_WORDS)
    return Lexicon(pieces, vocabulary, subwords=False)


def _added_words(lessons: Sequence[Lesson]) -> Iterator[Word]:
    for lesson in lessons:
        words = source_words(lesson.role, lesson.passage)
        copyable = {text for word in words for text in (word.text, *inflections(word))}
        for copy in lesson.copies:
            yield from (word for word in segment(copy.text, words) if word.text not in copyable)
