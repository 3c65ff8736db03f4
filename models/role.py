"""Finding the role that a posting hires for, among the occupations that it mentions or describes."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from models.document import Document
from models.linear import Logistic, sigmoid
from models.occupation import Chances, Occupations, held_out_chances
from models.sentence import Sentence
from models.words import FIGURE, Word, join, tag

STAND_IN = "メンバー"
"""The role of a posting that names none."""
LONGEST_ROLE = 22
PENALTY = 1.0
LEAST_WORTH = 0.07
"""Below this, no role is better than a guess."""
DESCRIBED_WORTH = 0.35
"""Of the chance that the work described is this occupation's."""
BROADER_WORTH = 0.5
"""Of a role that is right but broader than the posting's own."""
UNNAMED = 4
"""The likeliest occupations are candidates even if the posting does not name them."""
_ACTIVITIES = ("開発", "運営", "運用", "技術", "推進")
"""Unlike 営業 or 経理, these never mean the person who does them."""
_PEOPLE = ("エンジニア", "デザイナー", "スタッフ", "インターン")
_BESIDE = frozenset(
    "一度 将来 現在 今回 今後 当初 以前 最近 以上 以外 全員 毎日 普段 今 日々 それぞれ "
    "弊社 当社 自社 現役 先輩 ベテラン 若手 外国 女性 男性".split()
)
"""Nouns that stand before a role and are no part of it: adverbs, and what describes the present staff."""
_THINGS = re.compile("(?<!生産|製造)技術$|(?<!施工|品質|生産|運行|在庫|設備|物流|労務)管理$|開拓$|・.*・")
"""No jobs, apart from set compounds: 生産技術 is one, and 特許技術 is not. A list of three is a team."""
_CUES = ("募集", "職種", "ポジション", "お任せ", "お願い", "求め", "探し", "あなた", "採用", "経験", "名")


@dataclass(frozen=True)
class RoleFinder:
    heads: list[str]
    """The words in which roles end."""
    model: Logistic
    occupations: Occupations

    @classmethod
    def fit(cls, documents: Sequence[Document], roles: Iterable[str]) -> Self:
        lasts = [tag(role)[-1] for role in set(roles) if role]
        counts = Counter(map(_head, lasts))
        heads = sorted({_head(last) for last in lasts if counts[_head(last)] > 2 or _head(last) == last.text} - {"人"})
        rows, labels = [], []
        for document, chances in zip(documents, held_out_chances(documents), strict=True):
            for text, row in _candidates(document.sentences, frozenset(heads), chances).items():
                rows.append(row)
                labels.append(text == document.role)
        return cls(heads, Logistic.fit(rows, labels, PENALTY), Occupations.fit(documents))

    def __call__(self, sentences: Sequence[Sentence]) -> list[str]:
        """The plausible roles, best first. When several kinds of エンジニア are likely, the best is エンジニア."""
        described = self.occupations(sentences)
        rows = _candidates(sentences, frozenset(self.heads), described)
        jobs = (text for text in rows if text != STAND_IN and not _THINGS.search(text))
        chances = {text: sigmoid(self.model.logit(rows[text])) for text in jobs}
        worth = {
            text: chance
            + BROADER_WORTH * sum(chances[other] for other in chances if other[1:].endswith(text))
            + DESCRIBED_WORTH * sum(described[name] for name in described if text in described and name.endswith(text))
            for text, chance in chances.items()
        }
        ranked = sorted((text for text in worth if worth[text] >= LEAST_WORTH), key=lambda text: -worth[text])
        return list(dict.fromkeys(map(self._as_person, ranked)))

    def _as_person(self, text: str) -> str:
        """開発/運営 becomes 開発メンバー, and エンジニアメンバー becomes エンジニア."""
        if text.endswith(_ACTIVITIES):
            return next(part for part in re.split("[/・]", text) if part.endswith(_ACTIVITIES)) + STAND_IN
        bare = text.removesuffix(STAND_IN)
        return bare if bare.endswith(_PEOPLE) else text


def _head(word: Word) -> str:
    """The tagger leaves unknown katakana compounds whole, so their last characters stand for them."""
    return word.text[-5:]


def _candidates(sentences: Sequence[Sentence], heads: frozenset[str], chances: Chances) -> dict[str, dict[str, float]]:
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
                f"first is {words[start].pos}",
                f"words {min(end - start, 4)}",
                f"{edge} before {words[start - 1].text if start else '^'}",
                f"{edge} place {4 * number // len(sentences)}",
                *(f"{edge} after {''.join(after[:size])}" for size in (1, 2, 3)),
                *(f"{edge} cue {cue}" for cue in _CUES if cue in sentence.text),
                *(f"{edge} above {cue}" for cue in _CUES if number and sentences[number - 1].text.endswith(cue)),
            ]
            rows[text] |= dict.fromkeys(names, 1.0)
    known = {word.text for sentence in sentences for word in sentence.words}
    for text in sorted(chances, key=lambda text: -chances[text])[:UNNAMED]:
        if text not in rows and all(word.text in known for word in tag(text) if word.is_fact):
            rows[text] = {"unnamed": 1.0, f"unnamed {text}": 1.0}
    return {text: row | _fit(text, chances) | {"count": math.log(counts[text] or 1)} for text, row in rows.items()}


def _fit(text: str, chances: Chances) -> dict[str, float]:
    """How well a role agrees with the work that the posting describes."""
    akin = sum(chance for name, chance in chances.items() if name[-4:] == text[-4:] or name in text)
    return {"akin": akin, "log akin": math.log(akin + 0.02), "described": chances.get(text, 0.0) ** 0.5}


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
