"""Lessons as the network takes them, and the loss on a batch of them."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
import torch.nn.functional as F
from torch import Tensor

from models.copy import GRADES, Lesson
from models.encdec.batch import pad, pad_rows
from models.encdec.critic import Marked, mark
from models.encdec.lexicon import END, UNKNOWN
from models.encdec.network import NOTHING, EncDec, Prompt
from models.encdec.source import Source, path
from models.encdec.transformer import LONGEST_TARGET

CRITIC_WEIGHT = 12.0
"""About the words in a line, so that one grade weighs as much as one copy."""


@dataclass(frozen=True)
class Example:
    source: Source
    prompts: tuple[Prompt, ...]
    paths: tuple[list[int], ...]
    lines: tuple[Marked, ...]
    grades: tuple[int, ...]
    appeal: int | None


@dataclass(frozen=True)
class Losses:
    """`words`, `reconstruction` and `penalty` are means over copies, and `critic` over graded lines."""

    words: Tensor
    reconstruction: Tensor
    penalty: Tensor
    critic: Tensor
    appeal: Tensor

    def total(self, weight: float) -> Tensor:
        """Equation 5, L = L1 + λ L2. L1 is summed over words: averaged, the GRU collapses at λ = 4."""
        return self.words + weight * self.reconstruction + self.penalty + CRITIC_WEIGHT * (self.critic + self.appeal / 2)


def prepare(lesson: Lesson, network: EncDec) -> Example:
    source = network.read(lesson.role, lesson.passage)
    prompts, paths = [], []
    for index, copy in enumerate(lesson.copies):
        # Some copies hide their length, so that the network can also choose one.
        prompts.append(Prompt(copy.style, 0 if (len(lesson.passage) + index) % 4 == 0 else len(copy.text)))
        paths.append([*path(copy.text, source, network.lexicon)[: LONGEST_TARGET - 1], END])
    graded = lesson.graded if network.critic else ()
    lines = tuple(mark(line.text, source, network.lexicon) for line in graded)
    return Example(source, tuple(prompts), tuple(paths), lines, tuple(GRADES.index(line.grade) for line in graded), lesson.appeal)


def losses(network: EncDec, examples: Sequence[Example]) -> Losses:
    device = network.device
    memory = network.encode([example.source for example in examples])
    words = reconstruction = penalty = critic = appeal = torch.zeros((), device=device)

    if copies := sum(len(example.paths) for example in examples):
        paths = pad_rows([example.paths for example in examples], NOTHING).to(device)
        prompts = pad_rows([[prompt.codes for prompt in example.prompts] for example in examples], 0).to(device)
        log_probabilities, state = network.follow(memory, prompts, paths)
        chosen = log_probabilities.gather(-1, paths.clamp(min=0)[..., None]).squeeze(-1)
        words = -chosen[paths != NOTHING].sum() / copies
        distances = network.reconstruction(log_probabilities, paths >= UNKNOWN, memory.options, memory.mean)
        reconstruction = distances[paths[..., 0] != NOTHING].mean()
        penalty = penalty + network.body.penalty(state) / copies

    if network.critic and any(example.lines for example in examples):
        logits = network.critic(network.body, memory.start, [example.lines for example in examples])
        grades = pad([example.grades for example in examples], NOTHING).to(device)
        critic = F.cross_entropy(logits.flatten(0, 1), grades.flatten(), ignore_index=NOTHING)
    if network.critic and any(example.appeal is not None for example in examples):
        marks = torch.tensor([NOTHING if one.appeal is None else one.appeal for one in examples], device=device)
        appeal = F.cross_entropy(network.critic.appeal(memory.gist).float(), marks, ignore_index=NOTHING)
    return Losses(words, reconstruction, penalty, critic, appeal)
