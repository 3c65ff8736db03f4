"""What a network can read (pieces) and what it can write unaided (its vocabulary)."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from tokenizers import CompiledTokenizer, Tokenizer
from tokenizers.models import Unigram

from models.inflection import word_class
from models.words import Word

SPECIAL_PIECES = ("<s>", "<pad>", "</s>", "<unk>")
BEGIN, PAD, SEPARATOR, UNKNOWN_PIECE = range(4)
END, UNKNOWN = 0, 1
SPECIAL_WORDS = ("</s>", "<unk>")
LONGEST_SPELLING = 12


@dataclass(frozen=True)
class Entry:
    """A word that can be written: its spelling, how it connects and what it stands for."""

    text: str
    word_class: str
    content: str
    """The dictionary form of a content word; empty for any other."""

    @classmethod
    def of(cls, word: Word, text: str | None = None) -> Entry:
        return cls(text or word.text, word_class(word, text), word.base if word.is_content else "")


class Lexicon:
    """`pieces` are scored subwords of a pretrained model, or whole words when `subwords` is false."""

    def __init__(self, pieces: Sequence[tuple[str, float]], vocabulary: Sequence[Entry], subwords: bool) -> None:
        self.pieces = [(piece, score) for piece, score in pieces]
        self.vocabulary = tuple(vocabulary)
        self.subwords = subwords
        self.ids = {entry.text: index for index, entry in enumerate(self.vocabulary)}
        self.spell = lru_cache(maxsize=65536)(self._spell)

    @cached_property
    def _unigram(self) -> CompiledTokenizer:
        return Tokenizer(Unigram(self.pieces, UNKNOWN_PIECE, False)).compile()

    def _spell(self, text: str) -> tuple[int, ...]:
        """A word's pieces."""
        if not self.subwords:
            piece = self._unigram.token_to_id(text)
            return (UNKNOWN_PIECE if piece is None else piece,)
        text = unicodedata.normalize("NFKC", text)
        if text[0].isascii() and text[0].isalnum():
            text = " " + text
        return tuple(self._unigram.encode(text.replace(" ", "▁")).ids[:LONGEST_SPELLING])


def frequent_entries(words: Iterable[Word], least: int, most: int) -> list[Entry]:
    """A vocabulary of the words seen `least` times, each in its commonest reading."""
    readings: defaultdict[str, Counter[Entry]] = defaultdict(Counter)
    for word in words:
        readings[word.text][Entry.of(word)] += 1
    common = sorted(readings.values(), key=Counter.total, reverse=True)[:most]
    specials = [Entry(text, text, "") for text in SPECIAL_WORDS]
    return specials + [counts.most_common(1)[0][0] for counts in common if counts.total() >= least]
