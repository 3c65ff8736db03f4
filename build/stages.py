"""The stages in which the bundled EncDec is trained."""

import logging
import os
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean

import torch
from safetensors.torch import load_file, save_file

from build import pretrained
from build.variation import Varier, with_spoiled
from core import corpus
from core.vocabulary import factless_vocabulary
from models.copy import Lesson
from models.encdec.batch import collate
from models.encdec.network import EncDec
from models.encdec.precision import best_device
from models.encdec.settings import Settings
from models.encdec.trainer import train

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Stage:
    """One run of the trainer. Each number of passes may be a fraction, and each pass is varied anew."""

    name: str
    start: str
    """A pretrained model."""
    after: Stage | None = None
    """The stage whose weights this one goes on from."""
    rate: float = 1e-4
    batch: int = 32
    copy: float = 0
    spoiled: float = 0
    """The share of those passes in which the critic also sees the copy, sound and spoiled."""
    grades: float = 0
    appeal: float = 0
    unknown: int = 0
    reconstruction: float = 4.0


FIRST = Stage("first", pretrained.BASE, copy=3, spoiled=0.5, appeal=0.5, unknown=2)


def trained(stage: Stage, work: Path) -> EncDec:
    """The network after a stage. What `work` holds already is not trained again."""
    result, checkpoint = (work / f"{stage.name}.{kind}" for kind in ("safetensors", "checkpoint"))
    if result.exists():
        network = _untrained(stage)
        network.load_state_dict(load_file(result))
        return network.eval()
    network = trained(stage.after, work) if stage.after else _untrained(stage)
    _train(network, stage, _lessons(stage), checkpoint)
    save_file(network.state_dict(), result.with_suffix(".partial"))
    result.with_suffix(".partial").replace(result)
    checkpoint.unlink(missing_ok=True)
    return network


def _untrained(stage: Stage) -> EncDec:
    torch.manual_seed(0)
    lessons = corpus.lessons()
    network = pretrained.start(stage.start, Settings(), factless_vocabulary(lessons))
    sources = collate([network.read(one.role, one.passage) for one in lessons[::32]], network.lexicon)
    network.reconstruction.centre = network.source_mean(sources).mean(0)
    return network.to(best_device())


def _lessons(stage: Stage) -> list[Lesson]:
    chance = random.Random(stage.name)

    def passes(lessons: Sequence[Lesson], count: float) -> list[Lesson]:
        return [*lessons] * int(count) + chance.sample(lessons, int(count % 1 * len(lessons)))

    written, sentences = corpus.lessons(), corpus.appeal_lessons()
    vary = Varier(written, [lesson.passage for lesson in sentences if not lesson.appeal], chance)
    lessons = [vary(lesson) for lesson in passes(written, stage.copy)]
    lessons = [with_spoiled(lesson, chance) if chance.random() < stage.spoiled else lesson for lesson in lessons]
    return lessons + passes(corpus.graded_lessons(), stage.grades) + passes(sentences, stage.appeal)


def _train(network: EncDec, stage: Stage, lessons: Sequence[Lesson], checkpoint: Path) -> None:
    network.settings = replace(
        network.settings,
        epochs=1,
        batch=stage.batch,
        pretrained_rate=stage.rate,
        learning_rate=10 * stage.rate,
        most_unknown=stage.unknown,
        reconstruction_weight=stage.reconstruction,
    )
    workers = min(4, (os.process_cpu_count() or 1) - 1) if network.device.type == "cuda" else 0
    recent = []
    for progress in train(network, lessons, checkpoint, workers=workers):
        recent.append((progress.words, progress.reconstruction, progress.critic, progress.appeal))
        if len(recent) == 200 or progress.step == progress.steps:
            means = [fmean([loss for loss in losses if loss] or [0]) for losses in zip(*recent, strict=True)]
            line = "%s %d/%d: words %.2f, reconstruction %.3f, critic %.3f, appeal %.3f"
            log.info(line, stage.name, progress.step, progress.steps, *means)
            recent.clear()
