"""Writing and grading lines for a batch of passages, each of which is encoded once."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import torch

from models.copy import Lesson
from models.encdec.batch import collate
from models.encdec.beam import search
from models.encdec.critic import mark, stack
from models.encdec.grammar import Connections, Grammar
from models.encdec.lexicon import UNKNOWN
from models.encdec.network import EncDec, Prompt
from models.encdec.precision import reduced_precision
from models.encdec.source import path
from models.limits import Limits

STEPS = 32
MARGIN = 2.5
STRAGGLERS = 0.2
APPEAL_WORTH = (0.0, 0.8, 1.0)
"""Of a plain passage, an appeal point and a posting's strongest."""


@dataclass(frozen=True)
class Written:
    text: str
    prompt: Prompt
    log_probability: float
    words: int


def learn_connections(network: EncDec, lessons: Iterable[Lesson]) -> Connections:
    lines = []
    for lesson in lessons:
        source = network.read(lesson.role, lesson.passage)
        entries = (*network.lexicon.vocabulary, *source.extras)
        lines += [[entries[option] for option in path(copy.text, source, network.lexicon)] for copy in lesson.copies]
    unknown = network.lexicon.vocabulary[UNKNOWN].word_class
    return Connections(frozenset(pair for pair in Connections.learn(lines).pairs if unknown not in pair))


class Writer:
    def __init__(self, network: EncDec, subjects: Sequence[tuple[str, str]], opening: str = "") -> None:
        """Each subject is a role and a passage."""
        self._network = network
        self._sources = [network.read(role, passage, opening) for role, passage in subjects]
        with torch.inference_mode(), reduced_precision(network):
            self._memory = network.encode(collate(self._sources, network.lexicon))

    @torch.inference_mode()
    def appeal(self) -> list[float] | None:
        """How well each passage sells the job, from 0 to 1; None if the network has no critic."""
        if not self._network.critic:
            return None
        marks = self._network.critic.appeal(self._memory.gist.float())
        chances: list[float] = (marks.softmax(-1).cpu() @ torch.tensor(APPEAL_WORTH)).tolist()
        return chances

    @torch.inference_mode()
    def keep(self, positions: Sequence[int]) -> None:
        """Go on with these passages alone, in this order."""
        self._sources = [self._sources[position] for position in positions]
        self._memory = self._memory.select(torch.tensor(positions, device=self._network.device))

    def write(
        self, prompts: Sequence[Sequence[Prompt]], connections: Connections, limits: Limits, effort: int
    ) -> list[list[Written]]:
        """For each passage, the lines of all its prompts. More effort widens the beam, and keeps less likely lines."""
        network = self._network
        beam, margin = network.settings.beam + 2 * (effort - 1), MARGIN + effort - 1
        rules = [Grammar(source, network.lexicon, connections, limits) for source in self._sources]
        with torch.inference_mode(), reduced_precision(network):
            found = search(network, self._memory, prompts, rules, beam, STEPS, margin, STRAGGLERS)
        return [
            [
                Written(line.state.text, prompt, line.score, len(line.path))
                for prompt, lines in zip(own, beams, strict=True)
                for line in lines
            ]
            for own, beams in zip(prompts, found, strict=True)
        ]

    def grade(self, lines: Sequence[Sequence[str]]) -> list[list[list[float]]] | None:
        """For each passage's lines, the probabilities of the grades; None if the network has no critic."""
        network = self._network
        if not network.critic or not any(lines):
            return None
        marked = [
            [mark(text, source, network.lexicon) for text in own]
            for own, source in zip(lines, self._sources, strict=True)
        ]
        with torch.inference_mode(), reduced_precision(network):
            grades = network.critic(network.body, self._memory.start, stack(marked)).softmax(-1).tolist()
        return [row[: len(own)] for row, own in zip(grades, lines, strict=True)]
