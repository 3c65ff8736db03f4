"""Finding the role that a posting hires for, among the occupations that it mentions."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from models.document import Document
from models.linear import Logistic
from models.sentence import Sentence
from models.words import FIGURE, Word, join, tag

STAND_IN = "メンバー"
"""The role of a posting that names none."""
LONGEST_ROLE = 22
LEAST_ODDS = -3.5
_ACTIVITIES = ("開発", "運営", "運用", "技術", "推進")
"""Unlike 営業 or 経理, these never mean the person who does them."""
_PEOPLE = ("エンジニア", "デザイナー", "スタッフ", "インターン")
_BESIDE = frozenset(
    "将来 現在 今回 今後 当初 以前 最近 以上 以外 全員 毎日 普段 今 日々 それぞれ "
    "弊社 当社 自社 現役 先輩 ベテラン 若手 外国 女性 男性".split()
)
"""Nouns that stand before a role and are no part of it: adverbs, and what describes the present staff."""
_THINGS = ("技術", "管理", "開拓")
"""These end a role only in a few set compounds: 生産技術 is a job, and 特許技術 is not."""
_SET_COMPOUNDS = (
    "生産技術",
    "製造技術",
    "施工管理",
    "品質管理",
    "生産管理",
    "運行管理",
    "在庫管理",
    "設備管理",
    "物流管理",
    "労務管理",
)
_CUES = ("募集", "職種", "ポジション", "お任せ", "お願い", "求め", "探し", "あなた", "採用", "経験", "名")


@dataclass(frozen=True)
class RoleFinder:
    heads: list[str]
    """The words in which roles end."""
    model: Logistic

    @classmethod
    def fit(cls, documents: Sequence[Document], roles: Iterable[str]) -> Self:
        lasts = [tag(role)[-1] for role in set(roles) if role]
        counts = Counter(map(_head, lasts))
        heads = sorted({_head(last) for last in lasts if counts[_head(last)] > 2 or _head(last) == last.text} - {"人"})
        rows, labels = [], []
        for document in documents:
            for text, row in _candidates(document.sentences, frozenset(heads)).items():
                rows.append(row)
                labels.append(text == document.role)
        return cls(heads, Logistic.fit(rows, labels, 1.0))

    def __call__(self, sentences: Sequence[Sentence]) -> list[str]:
        """The plausible roles, likeliest first."""
        odds = {text: self.model.logit(row) for text, row in _candidates(sentences, frozenset(self.heads)).items()}
        ranked = sorted((text for text in odds if odds[text] >= LEAST_ODDS), key=lambda text: -odds[text])
        return list(dict.fromkeys(self._as_person(text) for text in ranked if _is_a_job(text)))

    def _as_person(self, text: str) -> str:
        """開発/運営 becomes 開発メンバー, and エンジニアメンバー becomes エンジニア."""
        if text.endswith(_ACTIVITIES):
            return next(part for part in re.split("[/・]", text) if part.endswith(_ACTIVITIES)) + STAND_IN
        bare = text.removesuffix(STAND_IN)
        return bare if bare.endswith(_PEOPLE) else text


def _is_a_job(text: str) -> bool:
    """A list of three is a team or the people who may apply."""
    thing = text.endswith(_THINGS) and not text.endswith(_SET_COMPOUNDS)
    return text != STAND_IN and not thing and text.count("・") < 2


def _head(word: Word) -> str:
    """The tagger leaves unknown katakana compounds whole, so their last characters stand for them."""
    return word.text[-5:]


def _candidates(sentences: Sequence[Sentence], heads: frozenset[str]) -> dict[str, dict[str, float]]:
    rows: defaultdict[str, dict[str, float]] = defaultdict(dict)
    counts: Counter[str] = Counter()
    for number, sentence in enumerate(sentences):
        words = sentence.words
        for start, end, whole in _mentions(words, heads):
            text = join(words[start:end])
            counts[text] += 1
            after = [word.text for word in words[end : end + 3]] + ["$"] * 3
            edge = "whole" if whole else "part"
            names = [
                edge,
                f"text {text}",
                f"head {_head(words[end - 1])}",
                f"first {words[start].text}",
                f"words {min(end - start, 4)}",
                f"{edge} before {words[start - 1].text if start else '^'}",
                f"{edge} place {4 * number // len(sentences)}",
                *(f"{edge} after {''.join(after[:size])}" for size in (1, 2, 3)),
                *(f"{edge} cue {cue}" for cue in _CUES if cue in sentence.text),
                *(f"{edge} above {cue}" for cue in _CUES if number and sentences[number - 1].text.endswith(cue)),
            ]
            rows[text] |= dict.fromkeys(names, 1.0)
    return {text: row | {"count": math.log(counts[text])} for text, row in rows.items()}


def _mentions(words: Sequence[Word], heads: frozenset[str]) -> Iterator[tuple[int, int, bool]]:
    """Runs of nouns that end in a head, and whether the run is the whole compound."""

    def inside(index: int) -> bool:
        return (
            0 <= index < len(words)
            and words[index].pos != FIGURE
            and words[index].text not in _BESIDE
            and not (index and words[index - 1].text + words[index].text == "外国人")
            and (words[index].is_noun or words[index].pos == "接頭辞")
        )

    for end, last in enumerate(words, 1):
        if not inside(end - 1) or _head(last) not in heads:
            continue
        for start in range(end - 1, -1, -1):
            linked = words[start].text in ("・", "/") and inside(start - 1) and inside(start + 1)
            length = last.end - words[start].start
            if length > LONGEST_ROLE or not (inside(start) or linked):
                break
            if not linked and length > 1 and not words[start].pos.startswith("接尾辞"):
                yield start, end, not inside(start - 1) and not inside(end)
