"""Multiplying the corpus: other names, figures and clutter for the writer, and spoiled lines for the critic."""

import random
import re
from collections.abc import Sequence
from dataclasses import replace

from core.appeal_points import LONGEST_PASSAGE
from models.copy import Graded, Lesson
from models.encdec.source import segment
from models.role import STAND_IN
from models.words import Word, join, tag

_NAME = re.compile("(?<![A-Za-z0-9])[A-Z][a-z][A-Za-z]+(?: [A-Z][A-Za-z]+)*|(?<=[「『])[ァ-ヺー]{3,}(?=[」』])")
_NUMBER = re.compile("(?<![A-Za-z0-9,.])[1-9][0-9]{1,2}(?![A-Za-z0-9,.:%月日時分歳])")
_PARTICLES = tuple("がをにでのとはへ")
_SPOILED = (0.05, 0.1, 0.7, 0.15)
"""A change now and then does no harm, or makes the line false and not broken."""
_SOUND = (0.85, 0.15, 0.0, 0.0)


class Varier:
    def __init__(self, lessons: Sequence[Lesson], clutter: Sequence[str], chance: random.Random) -> None:
        self._names = sorted({name for lesson in lessons for name in _NAME.findall(lesson.passage)})
        self._clutter = [text for text in clutter if len(text) <= 40 and text.endswith(("。", "！"))]
        self._chance = chance

    def __call__(self, lesson: Lesson) -> Lesson:
        """The same lesson about other names and figures, perhaps beside a sentence that says nothing."""
        chance = self._chance
        swaps = {name: chance.choice(self._names) for name in _NAME.findall(lesson.passage) if name not in lesson.role}
        # Only the last digit changes, so that a before and an after nearly always keep their order.
        swaps |= {number: number[:-1] + chance.choice("0258") for number in _NUMBER.findall(lesson.passage)}
        swaps = {old: new for old, new in swaps.items() if chance.random() < 0.5}
        if chance.random() < 0.05 and lesson.role not in lesson.passage:
            swaps[lesson.role] = STAND_IN
        pattern = re.compile("|".join(rf"(?<![A-Za-z0-9]){re.escape(old)}(?![A-Za-z0-9])" for old in swaps) or "(?!)")

        def swap(text: str) -> str:
            return pattern.sub(lambda match: swaps[match[0]], text)

        passage, extra = swap(lesson.passage), chance.choice(self._clutter)
        if chance.random() < 0.12 and passage.endswith(("。", "！")) and len(passage + extra) <= LONGEST_PASSAGE:
            passage = chance.choice((passage + extra, extra + passage))
        return replace(
            lesson,
            role=swap(lesson.role),
            passage=passage,
            copies=tuple(replace(copy, text=swap(copy.text)) for copy in lesson.copies),
            graded=tuple(replace(line, text=swap(line.text)) for line in lesson.graded),
        )


def with_spoiled(lesson: Lesson, chance: random.Random) -> Lesson:
    """A lesson whose copy is also shown to the critic, half of it with a fault that the writer might make."""
    passage = tag(lesson.passage)
    lines = []
    for copy in lesson.copies:
        text = join(_spoil(segment(copy.text, passage), passage, chance)) if chance.random() < 0.55 else copy.text
        lines.append(Graded(text, _SOUND if text == copy.text else _SPOILED))
    return replace(lesson, graded=tuple(lines))


def _spoil(line: Sequence[Word], passage: Sequence[Word], chance: random.Random) -> list[Word]:
    places = [index for index, word in enumerate(line) if word.is_content or word.text in _PARTICLES]
    if not places:
        return list(line)
    at = chance.choice(places)
    word, before, after = line[at], line[:at], line[at + 1 :]
    if word.text in _PARTICLES:
        cuts = [index for index, other in enumerate(passage) if index and other.text in _PARTICLES]
        if cuts and chance.random() < 0.5:
            # The start of one statement runs into the end of another.
            cut = chance.choice(cuts)
            start = cut - 1
            while start and passage[start - 1].is_noun:
                start -= 1
            if join(passage[start:cut]) not in join(line):
                return [*before, word, *passage[start : cut + 1], *after]
        return [*before, replace(word, text=chance.choice(_PARTICLES)), *after]
    alike = [other for other in passage if other.pos == word.pos and other.form == word.form]
    return [*before, chance.choice(alike), *after] if alike else list(line)
