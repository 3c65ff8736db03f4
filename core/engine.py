"""From a posting to ranked candidates."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from core import appeal_points, drafting, ranking
from core.appeal_points import AppealPoint
from core.drafting import Attempt
from core.errors import NoCopyError, NoFigureError, OpeningError, RequiredMissingError
from core.model import Model
from core.posting import Posting
from core.request import Candidate, Generator, HeadlineMethod, Request, Suggestion
from core.text import normalise
from models.copy import Style
from models.encdec.writer import Writer
from models.headline.importance import by_sentence
from models.limits import Limits
from models.role import STAND_IN
from models.sentence import Sentence
from models.words import FIGURE, tag

SHORTLIST, APPEAL_POINTS, TOPICAL_POINTS = 12, 7, 3
FEW_POINTS = 2
FINALISTS = 24
"""The critic reads this many lines."""
GOOD = 0.4
"""The chance of being usable from which a line counts as good."""


@dataclass(frozen=True)
class Reading:
    """What is known of a posting before any line is written."""

    sentences: Sequence[Sentence]
    importance: NDArray[np.float64]
    role: str
    text: str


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
    distinctiveness = model.distinctiveness(model.network, [one.text for one in pool.attempts], posting.sentences)
    usable = [ranking.quality(attempt, grades) for attempt, grades in zip(pool.attempts, pool.grades, strict=True)]
    liked = request.limits().preferred
    scores = [
        ranking.score(
            chance, pool.points[one.point].appeal, distinct, preferred=any(word in one.text for word in liked)
        )
        for one, chance, distinct in zip(pool.attempts, usable, distinctiveness, strict=True)
    ]
    lead = [] if request.shown else ranking.lead_bonuses(pool.attempts, pool.role, posting.sentences)
    liking = [request.taste(one.text, pool.role) for one in pool.attempts]
    worth = ranking.with_taste(scores, liking, list(map(ranking.is_sound, usable, pool.grades, strict=True)))
    chosen = ranking.spread(pool.attempts, worth, request.count, request.shown, lead)
    candidates = []
    for index in chosen:
        one = pool.attempts[index]
        span = posting.span(pool.points[one.point].sentences)
        score, evidence = round(scores[index], 1), posting.original[slice(*span)]
        candidates.append(Candidate(one.text, score, distinctiveness[index], one.generator, one.style, evidence, span))
    scarce = sum(usable[index] >= GOOD for index in chosen) < min(3, request.count) or len(pool.points) < 3
    whole = not (request.focus or request.opening or request.shown) and Generator.ENCDEC in request.generators
    return Suggestion("" if pool.role == STAND_IN else pool.role, tuple(candidates), scarce and whole)


def write(model: Model, posting: Posting, request: Request) -> Pool:
    sentences, limits = posting.sentences, request.limits()
    role = normalise(request.role).strip() or find_role(model, sentences, limits)
    _refuse_impossible(model, posting, request, role)
    if request.headlines != HeadlineMethod.PHRASES:
        whole = AppealPoint(range(len(sentences)), sentences, 1.0)
        found = drafting.paper_attempts(model, sentences, request.headlines, limits, request.count)
        return Pool(role, [whole], found, [None] * len(found))

    reading = Reading(sentences, model.importance(sentences), role, posting.text)
    logits = model.reader.appeal(sentences, reading.importance)
    wanted = posting.touched_by(request.focus) if request.focus else range(len(sentences))
    if request.style == Style.FIGURE:
        wanted = [index for index in wanted if any(word.pos == FIGURE for word in sentences[index].words)]
        if not wanted:
            raise NoFigureError
    more = (len(request.shown) + max(0, request.count - Request.count)) // 3
    points = appeal_points.choose(sentences, {index: logits[index] for index in wanted}, limits, SHORTLIST + more)
    if not points:
        raise NoCopyError
    return write_about(model, reading, points, TOPICAL_POINTS if limits.topic else APPEAL_POINTS + more, request)


def write_about(model: Model, reading: Reading, shortlist: Sequence[AppealPoint], count: int, request: Request) -> Pool:
    """Graded lines about the `count` best passages."""
    limits, check = request.limits(), request.checker(reading.text or "\n".join(one.passage for one in shortlist))
    writer = Writer(model.network, [(reading.role, point.passage) for point in shortlist], limits.opening)
    best = appeal_points.reconsider(shortlist, writer.appeal(), limits)[:count]
    writer.keep([position for position, _ in best])
    points = [point for _, point in best]
    importance = by_sentence(reading.importance, reading.sentences)
    attempts: dict[str, Attempt] = {}
    # Few passages, tight limits or a long list leave too few lines at first.
    for effort in (1, 2, 4) if len(points) > FEW_POINTS else (2, 4):
        found: list[Attempt] = []
        if Generator.ENCDEC in request.generators:
            found += drafting.encdec_attempts(model, writer, points, limits, request, effort)
        if Generator.HEADLINE in request.generators and not limits.opening:
            each = effort * (1 if found else 6)
            found += drafting.phrase_attempts(model, points, importance, reading.role, limits, each)
        for attempt in sorted(found, key=lambda attempt: -attempt.fluency):
            if request.style in (None, attempt.style) and attempt.text not in request.shown and not check(attempt.text):
                attempts.setdefault(attempt.text, attempt)
        if len(attempts) >= 1.2 * request.count:
            break

    passages = [tag(point.passage) for point in points]
    lines = [
        replace(one, seams=model.reader.seams(one.text, reading.role, passages[one.point])) for one in attempts.values()
    ]
    finalists = ranking.finalists(lines, max(FINALISTS, 2 * request.count))
    finalists.sort(key=lambda attempt: attempt.point)
    grades = writer.grade([[one.text for one in finalists if one.point == index] for index in range(len(points))])
    rows = [row for own in grades for row in own] if grades else [None] * len(finalists)
    return Pool(reading.role, points, finalists, rows)


def find_role(model: Model, sentences: Sequence[Sentence], limits: Limits) -> str:
    return next(filter(limits.allow_start, model.reader.roles(sentences)), STAND_IN)


def _refuse_impossible(model: Model, posting: Posting, request: Request, role: str) -> None:
    limits, known = request.limits(), f"{posting.text}\n{role}\n{request.opening}"
    for required in limits.required:
        if any(word.text not in known and word.text not in model.network.lexicon.ids for word in tag(required)):
            raise RequiredMissingError(word=required)
    for finding in request.checker(posting.text)(limits.opening):
        if finding.kind != "used":
            raise OpeningError(word=limits.opening[slice(*finding.span)])
