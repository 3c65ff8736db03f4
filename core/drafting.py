"""Having both generators write many lines about a posting's appeal points."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.appeal_points import AppealPoint
from core.model import Model
from core.request import Generator, HeadlineMethod, Request
from models.copy import Style, style_of
from models.encdec.network import Prompt
from models.encdec.writer import Writer
from models.headline import channel
from models.headline.importance import words_of
from models.headline.phrases import phrase_lattice
from models.limits import Limits
from models.meaning import keeps_meaning
from models.sentence import Sentence, passage_of
from models.words import FIGURE, tag

BEST_PASSAGES = 4
SHORTEST_HEADLINE = 16
HEADLINE_BEAM = 40
WORDS_SEARCHED = 1500


@dataclass(frozen=True)
class Attempt:
    text: str
    point: int
    generator: Generator
    style: Style
    fluency: float
    """The generator's own log score for each word."""
    seams: float = 0.0
    """The linear grader's log odds that the line is usable."""


def encdec_attempts(
    model: Model, writer: Writer, points: Sequence[AppealPoint], limits: Limits, request: Request, effort: int
) -> Iterator[Attempt]:
    prompts = [prompts_for(point.passage, index, limits, request, effort) for index, point in enumerate(points)]
    for index, lines in enumerate(writer.write(prompts, model.connections, limits, effort)):
        for line in lines:
            yield Attempt(line.text, index, Generator.ENCDEC, line.prompt.style, line.log_probability / line.words)


def prompts_for(passage: str, index: int, limits: Limits, request: Request, effort: int) -> list[Prompt]:
    """Styles and lengths to try, more of them for the best passages and with more effort.

    Lines of 25 characters or more were graded usable twice as often as those under 20. Questions and the
    reader's own voice hardly ever were, so they are written only on request, to suit a taste or as a last resort.
    """
    long, middle, short = (min(size, limits.characters - 1) for size in (35, 29, 23))
    if request.style:
        return list(dict.fromkeys(Prompt(request.style, length) for length in (middle, short, long, 17)))
    figure = any(word.pos == FIGURE for word in tag(passage))
    others = [Style.FIGURE] * figure + [Style.SLOGAN]
    prompts = [Prompt(Style.RECRUITING, long), Prompt(Style.INVITATION, middle)]
    if index < BEST_PASSAGES or effort > 1:
        prompts.append(Prompt(others[0], middle))
    if request.taste.weights:
        liked = request.taste.style if figure or request.taste.style != Style.FIGURE else None
        length = {"short": short, "long": long}.get(request.taste.favourite("length"), middle)
        prompts.append(Prompt(liked or Style.RECRUITING, length))
    if effort > 1:
        prompts.append(Prompt(Style.RECRUITING, middle))
        prompts += [Prompt(other, short) for other in (Style.RECRUITING, Style.INVITATION, *others)]
    if effort > 2:
        prompts += [Prompt(other, 17) for other in (Style.INVITATION, Style.SLOGAN)]
        prompts += [Prompt(other, short) for other in (Style.QUESTION, Style.VOICE)]
    return list(dict.fromkeys(prompts))


def phrase_attempts(
    model: Model,
    points: Sequence[AppealPoint],
    importance: Sequence[NDArray[np.float64]],
    role: str,
    limits: Limits,
    each: int,
) -> Iterator[Attempt]:
    """Headlines made of each appeal point's phrases. `importance` has the words' for each sentence of the posting."""
    for index, point in enumerate(points):
        weighted = [
            list(zip(sentence.words, importance[position].tolist(), strict=True))
            for position, sentence in zip(point.where, point.sentences, strict=True)
        ]
        words = tag(point.passage)
        found = channel.search(
            phrase_lattice(weighted, role), model.trigram, limits, _shortest(limits), 2 * each, HEADLINE_BEAM
        )
        for score, text in [line for line in found if keeps_meaning(tag(line.text), words)][:each]:
            yield Attempt(text, index, Generator.HEADLINE, style_of(text), score)


def paper_attempts(
    model: Model, sentences: Sequence[Sentence], method: HeadlineMethod, limits: Limits, count: int
) -> list[Attempt]:
    """Headlines from the whole posting as the second paper makes them. They are often unreadable."""
    if method == HeadlineMethod.LEAD:
        found = [channel.Headline(0.0, channel.lead(passage_of(sentences), limits))]
    else:
        weigh = model.importance if method == HeadlineMethod.WORDS else model.importance.statistics.tf_idf
        words = list(zip(words_of(sentences), weigh(sentences).tolist(), strict=True))[:WORDS_SEARCHED]
        found = channel.search(
            channel.word_lattice(words), model.trigram, limits, _shortest(limits), count, max(10, count)
        )
    return [Attempt(text, 0, Generator.HEADLINE, style_of(text), score) for score, text in found]


def _shortest(limits: Limits) -> int:
    return min(SHORTEST_HEADLINE, limits.characters // 2)
