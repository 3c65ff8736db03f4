"""From a posting to ranked candidates."""

from collections.abc import Sequence
from dataclasses import dataclass

from core import appeal_points, drafting, ranking
from core.appeal_points import AppealPoint
from core.drafting import Attempt
from core.errors import NoCopyError, RequiredMissingError
from core.model import Model
from core.posting import Posting
from core.request import Candidate, Generator, HeadlineMethod, Request, Suggestion
from core.text import normalise
from models.encdec.writer import Writer
from models.headline.importance import by_sentence
from models.limits import Limits
from models.sentence import Sentence

APPEAL_POINTS = 10
STAND_IN_ROLE = "メンバー"
LEAST_ROLE_ODDS = -5.0
GOOD = 0.5
"""The chance of being usable from which a line counts as good."""


@dataclass(frozen=True)
class Pool:
    """All that was written for a posting, before ranking."""

    role: str
    points: Sequence[AppealPoint]
    attempts: Sequence[Attempt]
    grades: Sequence[Sequence[float] | None]


def suggest(model: Model, posting: Posting, request: Request) -> Suggestion:
    pool = write(model, posting, request)
    if not pool.attempts:
        raise NoCopyError
    distinctiveness = model.distinctiveness(model.network, [attempt.text for attempt in pool.attempts], posting.sentences)
    usable = [ranking.quality(attempt, grades) for attempt, grades in zip(pool.attempts, pool.grades, strict=True)]
    scores = [
        ranking.score(chance, pool.points[attempt.point].appeal, distinct)
        for attempt, chance, distinct in zip(pool.attempts, usable, distinctiveness, strict=True)
    ]
    chosen = ranking.spread(pool.attempts, scores, request.count)
    candidates = []
    for index in chosen:
        attempt = pool.attempts[index]
        span = posting.span(pool.points[attempt.point].sentences)
        evidence = posting.original[slice(*span)]
        candidates.append(
            Candidate(attempt.text, round(scores[index], 1), distinctiveness[index], attempt.generator, attempt.style, evidence, span)
        )
    thin = sum(usable[index] >= GOOD for index in chosen) < min(3, request.count) or len(pool.points) < 3
    return Suggestion("" if pool.role == STAND_IN_ROLE else pool.role, tuple(candidates), thin)


def write(model: Model, posting: Posting, request: Request) -> Pool:
    sentences, limits = posting.sentences, request.limits()
    role = normalise(request.role).strip() or find_role(model, sentences, limits)
    for word in limits.required:
        if word not in posting.text and word not in role and word not in model.network.lexicon.ids:
            raise RequiredMissingError(word=word)
    if request.headlines != HeadlineMethod.PHRASES:
        whole = AppealPoint(range(len(sentences)), sentences, 1.0)
        found = drafting.paper_attempts(model, sentences, request.headlines, limits, request.count)
        return Pool(role, [whole], found, [None] * len(found))

    importance = model.importance(sentences)
    points = appeal_points.choose(sentences, model.reader.appeal(sentences, importance), limits, APPEAL_POINTS)
    if not points:
        raise NoCopyError
    writer = Writer(model.network, role, [point.passage for point in points])
    attempts: dict[str, Attempt] = {}
    # Few passages, tight limits or a long list leave too few lines at first.
    for effort in (1, 2, 4):
        found = []
        if Generator.ENCDEC in request.generators:
            found += drafting.encdec_attempts(model, writer, points, limits, request.style, effort)
        if Generator.HEADLINE in request.generators:
            each = effort * (2 if found else 8)
            found += drafting.phrase_attempts(model, points, by_sentence(importance, sentences), role, limits, each)
        for attempt in sorted(found, key=lambda attempt: -attempt.fluency):
            if request.style in (None, attempt.style):
                attempts.setdefault(attempt.text, attempt)
        if len(attempts) >= 4 * request.count:
            break

    ordered = sorted(attempts.values(), key=lambda attempt: attempt.point)
    grades = writer.grade([[one.text for one in ordered if one.point == index] for index in range(len(points))])
    return Pool(role, points, ordered, [row for rows in grades for row in rows] if grades else [None] * len(ordered))


def find_role(model: Model, sentences: Sequence[Sentence], limits: Limits) -> str:
    role, odds = model.reader.roles(sentences)
    return role if odds >= LEAST_ROLE_ODDS and limits.allow_start(role) else STAND_IN_ROLE
