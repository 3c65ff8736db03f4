"""The stages in which the bundled EncDec is trained."""

import json
import logging
import multiprocessing
import os
import random
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import astuple, dataclass, replace
from functools import partial
from pathlib import Path
from statistics import fmean

import torch
from safetensors.torch import load_file, save_file

from build import practice, pretrained
from build.variation import Varier, with_spoiled
from core import corpus
from core.files import new_file
from core.vocabulary import factless_vocabulary
from models.copy import Copy, Graded, Lesson, Style
from models.encdec.batch import collate
from models.encdec.network import EncDec
from models.encdec.precision import best_device
from models.encdec.settings import Settings
from models.encdec.trainer import train

SHARDS = 14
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
    teacher: Stage | None = None
    practice: float = 0
    """Passes over what the teacher has graded."""
    unknown: int = 0
    reconstruction: float = 4.0


FIRST = Stage("first", pretrained.BASE, copy=3, spoiled=0.4, grades=1, appeal=0.4, unknown=2)
LARGE = replace(FIRST, name="large", start=pretrained.LARGE, rate=4e-5)
TEACHER = Stage("teacher", pretrained.LARGE, LARGE, rate=1.5e-5, copy=0.6, grades=1.5, appeal=0.1)
STUDENT = Stage(
    "student", pretrained.BASE, FIRST, rate=8e-5, copy=1, grades=1.5, appeal=0.4, teacher=TEACHER, practice=2
)


def trained(stage: Stage, work: Path) -> EncDec:
    """The network after a stage. What `work` holds already is not trained again."""
    result, checkpoint = (work / f"{stage.name}.{kind}" for kind in ("safetensors", "checkpoint"))
    if result.exists():
        network = _untrained(stage)
        network.load_state_dict(load_file(result))
        return network.eval()
    network = trained(stage.after, work) if stage.after else _untrained(stage)
    _train(network, stage, _lessons(stage, work), checkpoint)
    with new_file(result, overwrite=False) as unfinished:
        save_file(network.state_dict(), unfinished)
    checkpoint.unlink(missing_ok=True)
    return network


def _untrained(stage: Stage) -> EncDec:
    torch.manual_seed(0)
    lessons = corpus.lessons()
    network = pretrained.start(stage.start, Settings(), factless_vocabulary(lessons))
    sources = collate([network.read(one.role, one.passage) for one in lessons[::32]], network.lexicon)
    network.reconstruction.centre = network.source_mean(sources).mean(0)
    return network.to(best_device())


def _lessons(stage: Stage, work: Path) -> list[Lesson]:
    chance = random.Random(stage.name)

    def passes(lessons: Sequence[Lesson], count: float) -> list[Lesson]:
        return [*lessons] * int(count) + chance.sample(lessons, int(count % 1 * len(lessons)))

    written, sentences = corpus.lessons(), corpus.appeal_lessons()
    vary = Varier(written, [lesson.passage for lesson in sentences if not lesson.appeal], chance)
    lessons = [vary(lesson) for lesson in passes(written, stage.copy)]
    lessons = [with_spoiled(lesson, chance) if chance.random() < stage.spoiled else lesson for lesson in lessons]
    lessons += [vary(lesson) for lesson in passes(_practice(stage, work), stage.practice)]
    return lessons + passes(corpus.graded_lessons(), stage.grades) + passes(sentences, stage.appeal)


def _practice(stage: Stage, work: Path) -> list[Lesson]:
    if not stage.teacher or not stage.after:
        return []
    trained(stage.teacher, work)
    shards = [work / f"{stage.name}-{number}.practice" for number in range(SHARDS)]
    # The search's rules run in Python, so it takes several processes to keep a GPU busy.
    with ProcessPoolExecutor(max(1, _spare_cores(SHARDS)), multiprocessing.get_context("spawn")) as pool:
        list(pool.map(partial(_practise, stage.teacher, stage.after), shards, range(SHARDS)))
    return [
        Lesson(
            role,
            passage,
            tuple(Copy(text, Style(style)) for text, style in copies),
            tuple(Graded(text, tuple(chances)) for text, chances in graded),
        )
        for shard in shards
        for role, passage, copies, graded, _ in json.loads(shard.read_bytes())
    ]


def _practise(teacher: Stage, student: Stage, shard: Path, number: int) -> None:
    if not shard.exists():
        networks = trained(teacher, shard.parent), trained(student, shard.parent)
        lessons = practice.practise(*networks, practice.subjects()[number::SHARDS])
        with new_file(shard, overwrite=False) as unfinished:
            unfinished.write_text(json.dumps(list(map(astuple, lessons))), encoding="utf-8")
        log.info("%s is written", shard.name)


def _spare_cores(most: int) -> int:
    """How many processes to run beside a GPU."""
    return min(most, (os.process_cpu_count() or 1) - 1) if best_device().type == "cuda" else 0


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
    recent = []
    for progress in train(network, lessons, checkpoint, workers=_spare_cores(4)):
        recent.append((progress.words, progress.reconstruction, progress.critic, progress.appeal))
        if len(recent) == 200 or progress.step == progress.steps:
            means = [fmean([loss for loss in losses if loss] or [0]) for losses in zip(*recent, strict=True)]
            line = "%s %d/%d: words %.2f, reconstruction %.3f, critic %.3f, appeal %.3f"
            log.info(line, stage.name, progress.step, progress.steps, *means)
            recent.clear()
