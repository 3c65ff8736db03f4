"""Distillation: networks write about many passages, and a larger one grades what they wrote."""

import random
from collections.abc import Iterator, Sequence
from itertools import batched

from core import corpus
from core.drafting import prompts_for
from core.media import media
from core.request import Request
from models.copy import Copy, Graded, Lesson
from models.encdec.network import EncDec
from models.encdec.writer import Writer, Written, learn_connections

PASSAGES_AT_ONCE, BEAM = 48, 3
SHORTEST_PASSAGE = 24
USABLE = 0.7
"""The teacher's chance of grade A from which a line is imitated."""
GRADED = 8
"""Lines kept for the critic, of each passage."""


def subjects() -> list[tuple[str, str]]:
    """Every passage of the corpus with its role, whether or not it has copy or sells the job."""
    lessons = corpus.appeal_lessons() + corpus.lessons()
    return sorted({(one.role, one.passage) for one in lessons if len(one.passage) >= SHORTEST_PASSAGE}, key=_length)


def practise(teacher: EncDec, student: EncDec, chosen: Sequence[tuple[str, str]]) -> Iterator[Lesson]:
    """The student writes too, so that its critic meets the faults that it will have to catch."""
    chance, limits = random.Random(0), Request(medium=media()["job-board"], max_chars=40).limits()
    connections = learn_connections(teacher, corpus.lessons()[::2])
    for batch in batched(chosen, PASSAGES_AT_ONCE, strict=False):
        prompts = [prompts_for(passage, chance.randrange(12), limits, None, 1) for _, passage in batch]
        writers = [Writer(network, batch) for network in (teacher, student)]
        written = zip(*(writer.write(prompts, connections, limits, BEAM) for writer in writers), strict=True)
        lines = [list({line.text: line for line in (*theirs, *ours)}.values()) for theirs, ours in written]
        grades = writers[0].grade([[line.text for line in own] for own in lines]) or ()
        for (role, passage), own, chances in zip(batch, lines, grades, strict=False):
            graded = [Graded(line.text, tuple(row)) for line, row in zip(own, chances, strict=True)]
            yield Lesson(role, passage, _best(own, chances), tuple(chance.sample(graded, min(GRADED, len(graded)))))


def _best(lines: Sequence[Written], chances: Sequence[Sequence[float]]) -> tuple[Copy, ...]:
    """The best usable line of each prompt."""
    ranked = sorted(zip(lines, chances, strict=True), key=lambda pair: pair[1][0])
    best = {line.prompt: Copy(line.text, line.prompt.style) for line, row in ranked if row[0] >= USABLE}
    return tuple(best.values())


def _length(subject: tuple[str, str]) -> tuple[int, str, str]:
    return len(subject[1]), *subject
