"""A role and a passage as the network sees them, and copy as a path through their words."""

from collections.abc import Sequence
from dataclasses import dataclass

from models.encdec.lexicon import BEGIN, SEPARATOR, UNKNOWN, Entry, Lexicon
from models.encdec.settings import Settings
from models.inflection import FORMS, inflections
from models.words import ROLE, Word, tag

LONGEST_SOURCE = 196


@dataclass(frozen=True, slots=True)
class Slot:
    """Something to point at: the source word at `position`, in a form (0 is as written)."""

    position: int
    form: int
    option: int


@dataclass(frozen=True)
class Source:
    """The options for the next word are the lexicon's vocabulary, then `extras` from this source."""

    words: tuple[Word, ...]
    pieces: tuple[int, ...]
    owners: tuple[int, ...]
    """For each piece the position of its word, or -1."""
    slots: tuple[Slot, ...]
    extras: tuple[Entry, ...]
    written: tuple[int, ...]
    """For each word the option that spells it; empty without copying."""


def source_words(role: str, passage: str) -> tuple[Word, ...]:
    """The role is one word, so that it is copied whole."""
    return ((Word(role, -len(role) - 1, ROLE, role),) if role else ()) + tag(passage)


def read(role: str, passage: str, lexicon: Lexicon, settings: Settings, opening: str = "") -> Source:
    """The words of `opening` become options too, though nothing points at them."""
    words, copying = source_words(role, passage)[: settings.source_words], settings.copying
    pieces, owners = [BEGIN], [-1]
    for position, word in enumerate(words):
        spelling = lexicon.spell(word.text)
        if len(pieces) + len(spelling) > LONGEST_SOURCE - 2:
            words = words[:position]
            break
        pieces += spelling
        owners += [position] * len(spelling)
        if word.pos == ROLE:
            pieces.append(SEPARATOR)
            owners.append(-1)

    slots: list[Slot] = []
    options: dict[str, int] = {}
    extras: list[Entry] = []
    for position, word in enumerate(words if copying else ()):
        for text, form in (inflections(word) | {word.text: ""}).items():
            if text not in options:
                options[text] = lexicon.ids.get(text, len(lexicon.vocabulary) + len(extras))
                if text not in lexicon.ids:
                    extras.append(Entry.of(word, text))
            slots.append(Slot(position, FORMS.index(form), options[text]))
    for word in segment(opening, words) if opening and copying else ():
        if word.text not in options and word.text not in lexicon.ids:
            options[word.text] = len(lexicon.vocabulary) + len(extras)
            extras.append(Entry.of(word))
    written = tuple(options[word.text] for word in words) if copying else ()
    return Source(words, (*pieces, SEPARATOR), (*owners, -1), tuple(slots), tuple(extras), written)


def segment(copy: str, words: Sequence[Word]) -> list[Word]:
    """Split copy into words, cutting nouns where the source does: the tagger's cuts depend on context."""
    nouns = {word.text: word for word in words if word.is_noun or word.pos == "接頭辞"}
    own = {word.start: word for word in tag(copy)}
    best: dict[int, tuple[float, list[Word]]] = {0: (0.0, [])}
    for start in range(len(copy)):
        if start not in best:
            continue
        steps = [(1.0, word) for text, word in nouns.items() if copy.startswith(text, start)]
        if word := own.get(start):
            foreign = word.is_noun and word.text not in nouns
            steps.append((5.0 if foreign else 1.01 if word.is_noun else 0.99, word))
        for cost, word in steps:
            end, total = start + len(word.text), best[start][0] + cost
            if end not in best or total < best[end][0]:
                best[end] = (total, [*best[start][1], word])
    return best[len(copy)][1]


def path(copy: str, source: Source, lexicon: Lexicon) -> list[int]:
    """The options that write `copy`, with UNKNOWN for a word that none spells."""
    extras = {entry.text: len(lexicon.vocabulary) + index for index, entry in enumerate(source.extras)}
    words = segment(copy, source.words if source.slots else ())
    return [lexicon.ids.get(word.text, extras.get(word.text, UNKNOWN)) for word in words]
