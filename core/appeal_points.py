"""Choosing the passages of a posting that are worth writing about."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from models.limits import Limits
from models.linear import sigmoid
from models.sentence import Sentence, passage_of

LONGEST_PASSAGE = 110
SHORT_SENTENCE = 28
FEWEST_WORDS = 3
CRITIC_SHARE = 0.7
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


def choose(sentences: Sequence[Sentence], logits: Mapping[int, float], limits: Limits, count: int) -> list[AppealPoint]:
    """The best passages that neither overlap nor say the same thing, around the sentences that have `logits`.

    If any have the required words, the others are left out.
    """
    points = []
    for index, logit in logits.items():
        where = extent(sentences, index)
        point = AppealPoint(where, tuple(sentences[where.start : where.stop]), sigmoid(logit))
        if len(point.content) >= FEWEST_WORDS and not _NEVER_COPY.search(point.passage):
            points.append(point)
    points = [point for point in points if any(word in point.passage for word in limits.required)] or points
    chosen: list[AppealPoint] = []
    for point in sorted(points, key=lambda point: _priority(point, limits), reverse=True):
        if len(chosen) < count and not any(_repeats(point, other) for other in chosen):
            chosen.append(point)
    return chosen


def reconsider(
    points: Sequence[AppealPoint], opinions: Sequence[float] | None, limits: Limits
) -> list[tuple[int, AppealPoint]]:
    """The points with their positions, best first once a critic has given each its chance of selling the job."""
    if opinions:
        points = [
            replace(point, appeal=CRITIC_SHARE * opinion + (1 - CRITIC_SHARE) * point.appeal)
            for point, opinion in zip(points, opinions, strict=True)
        ]
    return sorted(enumerate(points), key=lambda pair: _priority(pair[1], limits), reverse=True)


def _priority(point: AppealPoint, limits: Limits) -> tuple[int, float]:
    banned = limits.banned and any(word[0].isalpha() for word in limits.banned.findall(point.passage))
    wanted = (*limits.required, *limits.topic)
    liked = any(word in point.passage for word in limits.preferred)
    return sum(word in point.passage for word in wanted), point.appeal / (2.5 if banned else 1) + 0.3 * liked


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
