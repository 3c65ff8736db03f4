"""Choosing the passages of a posting that are worth writing about."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from models.limits import Limits
from models.linear import sigmoid
from models.sentence import Sentence, passage_of

LONGEST_PASSAGE = 110
SHORT_SENTENCE = 28
FEWEST_WORDS = 3
_LEANS_BACK = re.compile("そ[のれこんう]|こ[のれこんう]|だから|つまり|しかし|でも")
_NEVER_COPY = re.compile(
    r"https?:|www\.|\w@\w|〒|\d{2,4}-\d{2,4}-\d{4}|ご覧いただき|ご覧ください|お待ちして|ご応募|応募(?:方法|ボタン|フォーム|書類)"
    "|エントリー(?:くだ|して|を|お)|話を聞きに|お気軽に|履歴書|選考(?:フロー|の流れ)|楽しみにして|個人情報の取"
)


@dataclass(frozen=True)
class AppealPoint:
    where: range
    """Its sentences' positions in the posting."""
    sentences: tuple[Sentence, ...]
    appeal: float

    @cached_property
    def passage(self) -> str:
        return passage_of(self.sentences)

    @cached_property
    def content(self) -> frozenset[str]:
        return frozenset(word.base for sentence in self.sentences for word in sentence.words if word.is_content)


def choose(sentences: Sequence[Sentence], logits: Sequence[float], limits: Limits, count: int) -> list[AppealPoint]:
    """The best passages that neither overlap nor say the same thing. Those with the required words come first."""
    scored = []
    for index, (sentence, logit) in enumerate(zip(sentences, logits, strict=True)):
        where = extent(sentences, index)
        point = AppealPoint(where, tuple(sentences[where.start : where.stop]), sigmoid(logit))
        if len(point.content) >= FEWEST_WORDS and not _NEVER_COPY.search(point.passage):
            banned = limits.banned and any(word[0].isalpha() for word in limits.banned.findall(sentence.text))
            scored.append((sum(word in point.passage for word in limits.required), logit - 1.5 * bool(banned), point))
    chosen: list[AppealPoint] = []
    for *_, point in sorted(scored, key=lambda entry: entry[:2], reverse=True):
        if len(chosen) < count and not any(_repeats(point, other) for other in chosen):
            chosen.append(point)
    return chosen


def extent(sentences: Sequence[Sentence], index: int) -> range:
    """A sentence, with a neighbour on its line if it is short or leans on what came before."""
    sentence = sentences[index]
    short = len(sentence.text) < SHORT_SENTENCE
    for other in [index - 1] * bool(_LEANS_BACK.match(sentence.text)) + [index + 1, index - 1] * short:
        if 0 <= other < len(sentences) and sentences[other].line == sentence.line:
            text = sentences[other].text
            if len(text) + len(sentence.text) <= LONGEST_PASSAGE and not _NEVER_COPY.search(text):
                return range(min(index, other), max(index, other) + 1)
    return range(index, index + 1)


def _repeats(one: AppealPoint, other: AppealPoint) -> bool:
    shared = len(one.content & other.content) / min(len(one.content), len(other.content))
    return shared > 0.7 or bool(set(one.where) & set(other.where))
