"""Multiplying the corpus: other names, figures and clutter."""

import random
import re
from collections.abc import Sequence
from dataclasses import replace

from core.appeal_points import LONGEST_PASSAGE
from models.copy import Lesson
from models.role import STAND_IN

_NAME = re.compile("(?<![A-Za-z0-9])[A-Z][a-z][A-Za-z]+(?: [A-Z][A-Za-z]+)*|(?<=[「『])[ァ-ヺー]{3,}(?=[」』])")
_NUMBER = re.compile("(?<![A-Za-z0-9,.])[1-9][0-9]{1,2}(?![A-Za-z0-9,.:%月日時分歳])")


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
        )
