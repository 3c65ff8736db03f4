"""The rules that the beam search obeys, so that a line is Japanese and true to its passage."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

from models.bonds import bonds
from models.encdec.lexicon import END, UNKNOWN, Entry, Lexicon
from models.encdec.source import Source, path
from models.limits import Limits, unclosed
from models.meaning import keeps_meaning
from models.words import FACTS, FIGURE, ROLE, join, tag

SHORTEST = 10
REQUIRED_BONUS, PREFERRED_BONUS = 3.0, 1.0
_WANTED = re.compile("[を、]?大?(?:募集|求む|WANTED|Wanted)")
_ENDINGS = frozenset(("募集", "求む", "WANTED", "Wanted"))
_PEOPLE = ("人", "方", "仲間", "メンバー", "あなた")
"""Who may be wanted, apart from the role."""
_EDGE = Entry("", "", "")


@dataclass(frozen=True)
class Connections:
    """The kinds of word that stand side by side in good copy."""

    pairs: frozenset[tuple[str, str]]

    @classmethod
    def learn(cls, lines: Iterable[Sequence[Entry]]) -> Self:
        counts = Counter(_joint(*pair) for line in lines for pair in pairwise((_EDGE, *line, _EDGE)))
        # In a large corpus, what is rare is mostly the tagger's mistakes.
        least = 1 + counts.total() // 150_000
        return cls(frozenset(pair for pair, count in counts.items() if count >= least))

    def allow(self, left: Entry, right: Entry) -> bool:
        return _joint(left, right) in self.pairs


def _joint(left: Entry, right: Entry) -> tuple[str, str]:
    """Two nouns make a new word, so they count by spelling; any other pair counts by class."""
    if left.word_class.startswith(("名詞", "接尾辞-名詞的", "接頭辞")) and right.word_class.startswith(
        ("名詞", "接尾辞")
    ):
        return ROLE if left.word_class == ROLE else left.text, ROLE if right.word_class == ROLE else right.text
    return left.word_class, right.word_class


@dataclass(frozen=True, slots=True)
class Line:
    text: str = ""
    last: int = END
    used: frozenset[str] = frozenset()
    brackets: str = ""


class Grammar:
    """The rules for one source."""

    start = Line()

    def __init__(self, source: Source, lexicon: Lexicon, connections: Connections, limits: Limits) -> None:
        self._entries = (_EDGE, *lexicon.vocabulary[1:], *source.extras)
        self._connections = connections
        self._limits = limits
        self._role = next((word.text for word in source.words if word.pos == ROLE), "")
        # アプリのアプリエンジニア, 開発する開発メンバー
        self._echo = re.compile(rf"(\w{{2,}})(?:の|する)(?=\1){re.escape(self._role)}")
        self._passage = source.words[bool(self._role) :]
        self._text = join(self._passage)
        self._facts = {word.text for word in source.words} | {"WANTED", "Wanted"}
        self._shortest = max(min(SHORTEST, limits.characters // 2), len(limits.opening) + 2)
        self._adjacent = set(pairwise(source.written[bool(self._role) :]))
        self._after: dict[int, set[int]] = {}
        self._before: dict[int, set[int]] = {}
        if source.written:
            self._bind(source, len(lexicon.vocabulary))
        self.forced = path(limits.opening, source, lexicon) if limits.opening else []
        self.bonuses = {
            option: bonus
            for words, bonus in ((limits.preferred, PREFERRED_BONUS), (limits.required, REQUIRED_BONUS))
            for option, entry in enumerate(self._entries if words else ())
            if entry.content and any(entry.text in word for word in words)
        }

    def _bind(self, source: Source, vocabulary: int) -> None:
        """An option is bound to a neighbour if every place where the source has it is."""
        sides = ((self._before, -1), (self._after, 1))
        for (neighbours, step), needs in zip(sides, zip(*bonds(source.words), strict=True), strict=True):
            free = {option for option, need in zip(source.written, needs, strict=True) if not need}
            for position, option in enumerate(source.written):
                if option not in free and option >= vocabulary:
                    neighbours.setdefault(option, set()).add(source.written[position + step])

    def step(self, line: Line, option: int) -> Line | None:
        given = len(line.text) < len(self._limits.opening)
        if option == UNKNOWN or option >= len(self._entries) or not (given or self._connects(line.last, option)):
            return None
        if option == END:
            return line if self._is_whole(line) else None
        entry = self._entries[option]
        if not given and entry.word_class.startswith(FACTS) and entry.text not in self._facts:
            return None
        if not given and line.text.endswith(("。", "！")) and self._is_stub(line.text[:-1]):
            return None
        text, brackets = line.text + entry.text, unclosed(entry.text, line.brackets)
        repeats = entry.content in line.used and not given and not self._is_doubled(text, entry.text)
        if repeats or brackets is None or not self._limits.allow_start(text):
            return None
        if line.brackets and not brackets and not line.text[-1].isalnum() and line.text[-1] not in "！？+":
            return None
        return Line(text, option, line.used | {entry.content} if entry.content else line.used, brackets)

    def idea(self, line: Line) -> frozenset[str] | str:
        """Or a beam fills with one line's endings: 募集, を募集！, を求む. A line with few words is its own idea."""
        return line.used - _ENDINGS if len(line.used) > 2 else line.text

    def _connects(self, last: int, option: int) -> bool:
        if option not in self._after.get(last, (option,)) or last not in self._before.get(option, (last,)):
            return False
        left, right = self._entries[last], self._entries[option]
        if (last, option) in self._adjacent:
            return True
        return not (left.word_class == right.word_class == FIGURE) and self._connections.allow(left, right)

    def _is_doubled(self, text: str, word: str) -> bool:
        """Whether a line ends in a doubling that its passage has: 人と人."""
        doublings = (f"{word}と{word}", f"{word}から{word}")
        return text.count(word) == 2 and any(text.endswith(twice) and twice in self._text for twice in doublings)

    def _is_stub(self, hook: str) -> bool:
        """Whether a hook is a subject or an object without what the passage says of it: 社員の8割。"""
        cut = re.search(f"{re.escape(hook[-3:])}[はがをにもの]", self._text)
        if not cut or hook.endswith(tuple(_ENDINGS)):
            return False
        words = tag(hook)
        return words[-1].is_noun and not any(word.text in ("は", "が", "を", "も") for word in words)

    def _is_whole(self, line: Line) -> bool:
        if len(line.text) < self._shortest or not self._limits.allow(line.text):
            return False
        if self._role and (line.text.count(self._role) > 1 or self._echo.search(line.text)):
            return False
        if self._role and (wanted := _WANTED.search(line.text, 1)):
            before, after = line.text[: wanted.start()], line.text[wanted.end() :]
            if not before.endswith((self._role, *_PEOPLE)) or after.startswith(("を", "に", "へ", "？")):
                return False
        return keeps_meaning(tag(line.text), self._passage)
