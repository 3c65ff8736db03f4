"""Batched n-best beam search under rules."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

import torch

from models.encdec.batch import pad_rows
from models.encdec.lexicon import END
from models.encdec.network import NOTHING, EncDec, Memory, Prompt

TRIES = 12
"""Continuations that the rules are asked about, for each place in the beam."""


class Rules[S](Protocol):
    """Which lines may be written for one source. S is what the rules remember of a line."""

    @property
    def start(self) -> S: ...

    @property
    def forced(self) -> Sequence[int]:
        """The options that every line begins with."""

    @property
    def bonuses(self) -> dict[int, float]:
        """Added to the log probabilities of some options."""

    def step(self, state: S, option: int, /) -> S | None:
        """The state after `option`, or None if it may not come next."""

    def idea(self, state: S, /) -> Hashable:
        """Of the lines in a beam that have the same idea, only the likeliest goes on."""


@dataclass(frozen=True, slots=True)
class Hypothesis[S]:
    path: tuple[int, ...]
    score: float
    state: S


@dataclass
class _Beam[S]:
    rules: Rules[S]
    width: int
    live: list[Hypothesis[S]]
    finished: list[Hypothesis[S]] = field(default_factory=list)

    def advance(self, scores: list[float], choices: list[int], options: int, margin: float) -> list[int]:
        """Take the best continuations allowed, and return their parents. A finished line keeps its place."""
        previous, self.live, parents, floor = self.live, [], [], -math.inf
        ideas = {self.rules.idea(line.state) for line in self.finished}
        for score, choice in zip(scores, choices, strict=True):
            if len(self.live) + len(self.finished) == self.width or score <= floor:
                break
            parent, option = divmod(choice, options)
            if (state := self.rules.step(previous[parent].state, option)) is None:
                continue
            if (idea := self.rules.idea(state)) in ideas:
                continue
            ideas.add(idea)
            floor = max(floor, score - margin)
            hypothesis = Hypothesis((*previous[parent].path, option), score, state)
            if option == END:
                self.finished.append(hypothesis)
            else:
                self.live.append(hypothesis)
                parents.append(parent)
        return parents


def search[S](
    network: EncDec,
    memory: Memory,
    prompts: Sequence[Sequence[Prompt]],
    rules: Sequence[Rules[S]],
    width: int,
    steps: int,
    margin: float = math.inf,
    stragglers: float = 0,
) -> list[list[list[Hypothesis[S]]]]:
    """For each source and each of its prompts, up to `width` finished lines, likeliest first.

    A continuation more than `margin` nats behind the best of its beam is dropped. A step costs much the
    same for a few lines as for many, so the search ends once those unfinished are `stragglers` of those finished.
    """
    device, batch, options = network.device, len(prompts), memory.options.size(1)
    codes = pad_rows([[prompt.codes for prompt in own] for own in prompts], 0).repeat_interleave(width, 1).to(device)
    rows = codes.size(1)
    beams = [
        [_Beam(rule, width, [Hypothesis((), 0.0, rule.start)]) for _ in own]
        for own, rule in zip(prompts, rules, strict=True)
    ]
    bonuses = torch.zeros(batch, 1, options, device=device)
    for source, rule in enumerate(rules):
        for option, bonus in rule.bonuses.items():
            bonuses[source, 0, option] = bonus
    state = memory.start.reorder(torch.zeros_like(codes[..., 0]))

    for step in range(steps):
        scores = [[-math.inf] * rows for _ in beams]
        recent = [[(NOTHING, NOTHING)] * rows for _ in beams]
        for source, own in enumerate(beams):
            for group, beam in enumerate(own):
                for row, hypothesis in enumerate(beam.live, group * width):
                    scores[source][row] = hypothesis.score
                    *_, before, last = (NOTHING, NOTHING, *hypothesis.path)
                    recent[source][row] = (last, before)
        so_far = torch.tensor(scores, device=device)[..., None]
        if (valid := so_far.isfinite()).sum() <= stragglers * sum(len(beam.finished) for own in beams for beam in own):
            break
        following, state = network.decode(memory, codes, torch.tensor(recent, device=device)[:, :, None], valid, state)
        gains = following[:, :, 0] + bonuses
        for source, rule in enumerate(rules):
            if step < len(rule.forced):
                gains[source] = -math.inf
                gains[source, :, rule.forced[step]] = 0
        totals = (so_far + gains).view(batch, -1, width * options)
        best, choices = (part.tolist() for part in totals.topk(width * min(TRIES, options)))
        parents = [[0] * rows for _ in beams]
        for source, own in enumerate(beams):
            for group, beam in enumerate(own):
                kept = beam.advance(best[source][group], choices[source][group], options, margin)
                parents[source][group * width : group * width + len(kept)] = [group * width + row for row in kept]
        state = state.reorder(torch.tensor(parents, device=device))
    return [[sorted(beam.finished, key=lambda line: -line.score) for beam in own] for own in beams]
