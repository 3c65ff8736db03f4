"""Lessons as the network takes them, and the loss on a batch of them."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
import torch.nn.functional as F
from torch import Tensor

from models.copy import GRADES, Lesson, style_of
from models.encdec.batch import Sources, collate, pad, pad_rows
from models.encdec.critic import mark, stack
from models.encdec.lexicon import END, UNKNOWN, Lexicon
from models.encdec.network import NOTHING, EncDec, Prompt
from models.encdec.settings import Settings
from models.encdec.source import Source, path, read
from models.encdec.transformer import LONGEST_TARGET

CRITIC_WEIGHT = 12.0
"""About the words in a line, so that one grade weighs as much as one copy."""
MERIT = (2, 1, 0, 0)
"""Of each grade: broken and false lines are equally bad."""
SHARPNESS = 4.0


@dataclass(frozen=True)
class Batch:
    sources: Sources
    prompts: Tensor
    """[B, R, 2]"""
    paths: Tensor
    """[B, R, T]"""
    rival_prompts: Tensor
    """[B, G, 2]"""
    rival_paths: Tensor
    """[B, G, T], the graded lines as the writer would spell them."""
    lines: Tensor
    """[2, B, G, T], for G graded lines."""
    grades: Tensor
    """[B, G]"""
    appeal: Tensor
    """[B]"""


@dataclass(frozen=True)
class Losses:
    """`words`, `reconstruction` and `penalty` are means over copies, and `critic` over graded lines."""

    words: Tensor
    reconstruction: Tensor
    penalty: Tensor
    critic: Tensor
    appeal: Tensor
    preference: Tensor

    def total(self, weight: float) -> Tensor:
        """Equation 5, L = L1 + λ L2. L1 is summed over words: averaged, the GRU collapses at λ = 4."""
        judging = self.critic + self.appeal / 2 + self.preference
        return self.words + weight * self.reconstruction + self.penalty + CRITIC_WEIGHT * judging


def prepare(lexicon: Lexicon, settings: Settings, lessons: Sequence[Lesson]) -> Batch:
    sources = [read(lesson.role, lesson.passage, lexicon, settings) for lesson in lessons]
    pairs = list(zip(lessons, sources, strict=True))
    targets = [_targets(lesson, source, lexicon, settings) for lesson, source in pairs]
    lines = stack([[mark(line.text, source, lexicon) for line in lesson.graded] for lesson, source in pairs])
    rivals = [_rivals(lesson, source, lexicon) if settings.preference else [] for lesson, source in pairs]
    return Batch(
        collate(sources, lexicon),
        *_padded(targets),
        *_padded(rivals),
        lines,
        pad([[GRADES.index(line.grade) for line in lesson.graded] for lesson in lessons], NOTHING),
        torch.tensor([NOTHING if lesson.appeal is None else lesson.appeal for lesson in lessons]),
    )


def _targets(lesson: Lesson, source: Source, lexicon: Lexicon, settings: Settings) -> list[tuple[Prompt, list[int]]]:
    targets = []
    for index, copy in enumerate(lesson.copies):
        options = path(copy.text, source, lexicon)[: LONGEST_TARGET - 1]
        if settings.most_unknown is None or options.count(UNKNOWN) <= settings.most_unknown:
            # Some copies hide their length, so that the network can also choose one.
            length = 0 if (len(lesson.passage) + index) % 4 == 0 else len(copy.text)
            targets.append((Prompt(copy.style, length), [*options, END]))
    return targets


def _rivals(lesson: Lesson, source: Source, lexicon: Lexicon) -> list[tuple[Prompt, list[int]]]:
    """A line that the network cannot spell gets an empty path."""
    paths = ((line.text, path(line.text, source, lexicon)[: LONGEST_TARGET - 1]) for line in lesson.graded)
    return [(Prompt(style_of(text), len(text)), [] if UNKNOWN in own else [*own, END]) for text, own in paths]


def _padded(targets: Sequence[Sequence[tuple[Prompt, list[int]]]]) -> tuple[Tensor, Tensor]:
    prompts = pad_rows([[prompt.codes for prompt, _ in own] for own in targets], 0)
    return prompts, pad_rows([[options for _, options in own] for own in targets], NOTHING)


def _along(log_probabilities: Tensor, paths: Tensor) -> Tensor:
    """The log probability of each whole path: [B, R, T, E] and [B, R, T] → [B, R]."""
    return (log_probabilities.gather(-1, paths.clamp(min=0)[..., None]).squeeze(-1) * (paths != NOTHING)).sum(-1)


def preference_loss(scores: Tensor, words: Tensor, grades: Tensor) -> Tensor:
    """The mean of -log σ(s_i - s_j) over a passage's lines where i is graded above j. All are [B, G].

    s is the log probability for each word, by which the search and the ranking choose.
    """
    merit = torch.tensor(MERIT, device=grades.device)[grades]
    fluency = SHARPNESS * scores / words.clamp(min=1)
    above = (merit[:, :, None] > merit[:, None]) & (words[:, :, None] * words[:, None] > 0)
    return -(F.logsigmoid(fluency[:, :, None] - fluency[:, None]) * above).sum() / above.sum().clamp(min=1)


def losses(network: EncDec, batch: Batch) -> Losses:
    device = network.device
    memory = network.encode(batch.sources)
    words = reconstruction = penalty = critic = appeal = preference = torch.zeros((), device=device, requires_grad=True)

    if copies := int((batch.paths[..., 0] != NOTHING).sum()):
        paths = batch.paths.to(device)
        log_probabilities, state = network.follow(memory, batch.prompts.to(device), paths)
        words = -_along(log_probabilities, paths).sum() / copies
        distances = network.reconstruction(log_probabilities, paths >= UNKNOWN, memory.options, memory.mean)
        reconstruction = (distances * (paths[..., 0] != NOTHING)).sum() / copies
        penalty = penalty + network.body.penalty(state) / copies

    if (batch.rival_paths != NOTHING).any():
        paths = batch.rival_paths.to(device)
        scores = _along(network.follow(memory, batch.rival_prompts.to(device), paths)[0], paths)
        lengths = (paths != NOTHING).sum(-1)
        preference = network.settings.preference * preference_loss(scores, lengths, batch.grades.to(device))

    if network.critic and network.settings.critic_learns and (batch.grades != NOTHING).any():
        logits = network.critic(network.body, memory.start, batch.lines)
        critic = F.cross_entropy(logits.mT, batch.grades.to(device), ignore_index=NOTHING)
    if network.critic and (batch.appeal != NOTHING).any():
        logits = network.critic.appeal(memory.gist).float()
        appeal = F.cross_entropy(logits, batch.appeal.to(device), ignore_index=NOTHING)
    return Losses(words, reconstruction, penalty, critic, appeal, preference)
