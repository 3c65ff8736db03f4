"""Neighbouring words that must not be parted: names, compounds, and figures with their qualifiers."""

import re
from collections.abc import Sequence

from models.words import FIGURE, ROLE, Word

_KATAKANA = re.compile("[ァ-ヺー]+")
_BEFORE_FIGURE = frozenset(
    "最大 最高 最長 最短 最低 最速 平均 累計 延べ 約 月 週 年 月間 年間 毎月 月給 時給 日給 年収 月収 第".split()
)
_AFTER_FIGURE = frozenset("未満 以下 以内 弱 前後 程度 近く 〜 / → 分の".split())
_DISPENSABLE_PREFIXES = frozenset("お ご 御 各 当 同 本 新 超".split())
_LONGEST_NAME = 4


def bonds(words: Sequence[Word]) -> list[tuple[bool, bool]]:
    """For each word, whether it needs the word before it and whether it needs the word after it."""
    needs_before, needs_after = [False] * len(words), [False] * len(words)
    names = _quoted_names(words)
    for index in range(1, len(words)):
        left, right = words[index - 1], words[index]
        if left.pos == ROLE:
            continue
        compound = left.is_noun and right.is_noun
        whole = (
            index in names
            or bool(_KATAKANA.fullmatch(left.text) and _KATAKANA.fullmatch(right.text))
            or (left.pos == "接頭辞" and left.text not in _DISPENSABLE_PREFIXES)
            or (left.pos.startswith("名詞-数詞") and right.is_noun)
        )
        needs_before[index] = (
            whole
            or right.pos.startswith("接尾辞")
            or (right.pos == FIGURE and left.text in _BEFORE_FIGURE | {"〜", "/", "→"})
            or (compound and len(right.text) == 1)
        )
        needs_after[index - 1] = (
            whole
            or left.pos == "接頭辞"
            or (left.pos == FIGURE and right.text in _AFTER_FIGURE)
            or (compound and (len(left.text) == 1 or left.pos.startswith("名詞-固有名詞")))
            or (
                compound
                and len(right.text) == 1
                and right.text not in "等様達"
                and left.pos != FIGURE
                and "サ変" not in left.pos
            )
        )
    return list(zip(needs_before, needs_after, strict=True))


def _quoted_names(words: Sequence[Word]) -> set[int]:
    """Positions that continue a short run of nouns inside quotation marks."""
    inside: set[int] = set()
    opened = None
    for index, word in enumerate(words):
        if word.text in ("「", "『"):
            opened = index
        elif word.text in ("」", "』") and opened is not None:
            quoted = words[opened + 1 : index]
            if len(quoted) <= _LONGEST_NAME and not any(part.pos.startswith(("助", "補助記号")) for part in quoted):
                inside.update(range(opened + 2, index))
            opened = None
    return inside
