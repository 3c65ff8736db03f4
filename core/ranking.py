"""Scoring lines, and spreading the best over appeal points and styles."""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import fmean

import numpy as np

from core.drafting import Attempt
from core.request import Generator
from models.copy import Style
from models.headline.importance import words_of
from models.linear import sigmoid
from models.rouge import rouge_l_table, tokens
from models.sentence import Sentence
from models.words import tag

TWINS = 72
"""Lines this alike by ROUGE-L are one idea."""
SOUND, MOST_RISK = 0.25, 0.4
TASTE_POINTS = 50


def finalists(attempts: Sequence[Attempt], count: int) -> list[Attempt]:
    """The lines most worth the critic's time, from every appeal point."""
    seen: Counter[int] = Counter()
    worth = {}
    for one in sorted(attempts, key=lambda attempt: -_first_look(attempt)):
        worth[one] = _first_look(one) - 0.2 * seen[one.point]
        seen[one.point] += 1
    return sorted(worth, key=worth.__getitem__, reverse=True)[:count]


def quality(attempt: Attempt, grades: Sequence[float] | None) -> float:
    """The chance that a line is usable. The weights lie between logistic fits to corpus and to real postings."""
    if not grades:
        return sigmoid(_first_look(attempt))
    usable = math.log((grades[0] + 1e-6) / (1 - grades[0] + 1e-6))
    own = 2.5 * attempt.fluency + 1.7 if attempt.generator == Generator.ENCDEC else 0
    return sigmoid(0.1 * attempt.seams + own + 0.9 * usable - 0.6 * (attempt.style == Style.SLOGAN) - 1.6)


def _first_look(attempt: Attempt) -> float:
    """The log odds that a line is usable, without the critic."""
    return 0.5 * attempt.seams + (5.3 * attempt.fluency + 2.6 if attempt.generator == Generator.ENCDEC else 0) - 1.3


def score(usable: float, appeal: float, distinctiveness: int, *, preferred: bool) -> float:
    """From 0 to 100. Being usable comes first; appeal and distinctiveness order the lines that are."""
    return 100 * usable * min(1, 0.8 + 0.12 * appeal + 0.08 * distinctiveness / 100 + 0.15 * preferred)


def is_sound(usable: float, grades: Sequence[float] | None) -> bool:
    """Whether a line is unlikely to be broken or false."""
    return usable >= SOUND and (not grades or sum(grades[2:]) <= MOST_RISK)


def with_taste(scores: Sequence[float], liking: Sequence[float], sound: Sequence[bool]) -> list[float]:
    """Taste only adds, and only to sound lines, so no doubtful line rises past one that it was below."""
    least = min((one for one, safe in zip(liking, sound, strict=True) if safe), default=0)
    return [score + safe * TASTE_POINTS * (one - least) for score, one, safe in zip(scores, liking, sound, strict=True)]


def lead_bonuses(attempts: Sequence[Attempt], role: str, sentences: Sequence[Sentence]) -> list[float]:
    """A list opens with a line that hires for the role and is about what the posting keeps coming back to."""
    counts = Counter(word.text for word in words_of(sentences))
    bonuses = []
    for one in attempts:
        words = [word.text for word in tag(one.text.replace(role, "、")) if word.is_content and word.text != "募集"]
        repeated = fmean([1 - 1 / max(1, counts[word]) for word in words] or [0])
        bonuses.append(25 * (one.style == Style.RECRUITING) + 40 * repeated)
    return bonuses


def spread(
    attempts: Sequence[Attempt],
    scores: Sequence[float],
    count: int,
    shown: Sequence[str] = (),
    lead: Sequence[float] = (),
) -> list[int]:
    """The positions of up to `count` lines, each the best once its likeness to those before it is charged.

    `lead` is added to the scores for the first place.
    """
    words = [tokens(attempt.text) for attempt in attempts]
    likeness = rouge_l_table(words, words)
    worth = np.array(scores)
    nearest = rouge_l_table(words, [tokens(line) for line in shown]).max(1, initial=0)
    chosen: list[int] = []
    while len(chosen) < min(count, len(attempts)):
        # A twin is taken only when nothing else is left.
        bonus = np.array(lead) if lead and not chosen else 0
        best = int(np.argmax(worth + bonus - 0.4 * np.maximum(nearest - 35, 0) - 1000 * (nearest >= TWINS)))
        chosen.append(best)
        nearest = np.maximum(nearest, likeness[best])
        worth -= [
            9 * (other.point == attempts[best].point) + 2 * (other.style == attempts[best].style) for other in attempts
        ]
        worth[best] = -math.inf
    return chosen
