"""The stages in which the bundled EncDec is trained. Each starts from the one before."""

import logging
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean

import torch
from safetensors.torch import load_file, save_file

from build import pretrained
from core import corpus
from core.vocabulary import factless_vocabulary
from models.copy import Lesson
from models.encdec.batch import collate
from models.encdec.lexicon import UNKNOWN
from models.encdec.loss import Example, prepare
from models.encdec.network import EncDec
from models.encdec.settings import Settings
from models.encdec.trainer import train

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Stage:
    """One pass over some of the corpus, whose batches are named by globs."""

    name: str
    rate: float
    copy: str
    """The batches whose copy is imitated."""
    share: float = 1.0
    """How much of that copy is taken."""
    grades: Sequence[str] = ()
    appeal: str = ""
    """The postings whose marks teach the critic what an appeal point is."""
    unknown: int = 0
    """How many words that the network cannot write a copy may have."""


STAGES = (
    Stage("first", 1e-4, "*-0[0-4]", unknown=1),
    Stage("second", 1e-4, "*-0[5-8]", unknown=1),
)


def run(stages: Sequence[Stage], work: Path) -> EncDec:
    """Train the stages that `work` does not hold yet."""
    previous = None
    for seed, stage in enumerate(stages):
        result = work / f"{stage.name}.safetensors"
        if not result.exists():
            network = _network(stage, previous)
            _train(network, stage, work / f"{stage.name}.checkpoint", seed)
            save_file(network.state_dict(), result.with_suffix(".partial"))
            result.with_suffix(".partial").replace(result)
            (work / f"{stage.name}.checkpoint").unlink(missing_ok=True)
        previous = result
    return _network(stages[-1], previous).eval()


def _network(stage: Stage, weights: Path | None) -> EncDec:
    torch.manual_seed(0)
    lessons = corpus.lessons(stage.copy)
    settings = Settings(epochs=1, pretrained_rate=stage.rate, learning_rate=10 * stage.rate)
    network = pretrained.start(settings, factless_vocabulary(lessons))
    if weights:
        network.load_state_dict(load_file(weights))
    else:
        sources = collate([network.read(one.role, one.passage) for one in lessons[::8]], network.lexicon, network.device)
        network.reconstruction.centre = network.source_mean(sources).mean(0)
    return network


def _train(network: EncDec, stage: Stage, checkpoint: Path, seed: int) -> None:
    chance = random.Random(seed)
    lessons = [_vary(lesson, chance) for lesson in corpus.lessons(stage.copy) if chance.random() < stage.share]
    lessons += [lesson for batches in stage.grades for lesson in corpus.graded_lessons(batches)]
    lessons += [lesson for lesson in corpus.appeal_lessons(stage.appeal) if lesson.appeal or chance.random() < 0.5]
    examples = [_writable(prepare(lesson, network), stage.unknown) for lesson in lessons]
    recent = []
    for progress in train(network, [one for one in examples if one.paths or one.lines or one.appeal is not None], checkpoint, seed):
        recent.append((progress.words, progress.reconstruction, progress.critic, progress.appeal))
        if len(recent) == 25 or progress.step == progress.steps:
            means = [fmean([loss for loss in losses if loss] or [0]) for losses in zip(*recent, strict=True)]
            line = "%s %d/%d: words %.2f, reconstruction %.3f, critic %.3f, appeal %.3f"
            log.info(line, stage.name, progress.step, progress.steps, *means)
            recent.clear()


def _vary(lesson: Lesson, chance: random.Random) -> Lesson:
    """Now and then the stand-in role, as for a posting that names none."""
    if chance.random() > 0.04 or lesson.role in lesson.passage:
        return lesson
    copies = tuple(replace(copy, text=copy.text.replace(lesson.role, "メンバー")) for copy in lesson.copies)
    return replace(lesson, role="メンバー", copies=copies)


def _writable(example: Example, unknown: int) -> Example:
    """Without the copy that leans on words which the network cannot write."""
    kept = [index for index, path in enumerate(example.paths) if path.count(UNKNOWN) <= unknown]
    return replace(
        example,
        prompts=tuple(example.prompts[index] for index in kept),
        paths=tuple(example.paths[index] for index in kept),
    )
