"""The stages in which the bundled EncDec is trained."""

import logging
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean

import torch
from safetensors.torch import load_file, save_file

from build import pretrained
from build.variation import Varier
from core import corpus
from core.files import new_file
from core.vocabulary import factless_vocabulary
from models.copy import Graded, Lesson
from models.encdec.batch import collate
from models.encdec.devices import best_device
from models.encdec.network import EncDec
from models.encdec.settings import Settings
from models.encdec.trainer import train

LONG = 35
_SETTINGS = Settings(most_unknown=1)
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Stage:
    """One pass of the trainer over some lessons."""

    name: str
    after: Stage | None = None
    """The stage whose weights this one goes on from."""
    rate: float = 1e-4
    batch: int = 4
    batches: str = "[!r][!l]*"
    """A glob of the corpus's batches. This one leaves out `plain-*` and `raw-*`."""
    copy: float = 0
    """The share of the corpus's passages, each varied anew."""
    grades: tuple[str, ...] = ()
    """Rounds of grades."""
    critic: bool = True
    """Whether the critic learns from those grades."""
    preference: float = 0
    """How much the writer learns from them."""
    appeal: float = 0
    """The share of the postings' sentences, with their marks."""
    dull: int = 0
    """How many long sentences that sell nothing to set against the passages, whose marks are then learned too."""
    loose: float = 0
    """The share of the marked sentences that belong to no posting."""
    start: str = pretrained.BASE
    settings: Settings = _SETTINGS


WRITER = Stage("writer", batch=8, copy=0.8)
CRITIC = Stage("critic", WRITER, 6e-5, grades=("round-1", "round-2"), appeal=0.03)
CORRECTED = Stage("corrected", CRITIC, 3e-5, grades=("round-3",))
PREFERRING = Stage("preferring", CORRECTED, 3e-5, 6, grades=("round-2", "round-3"), critic=False, preference=1)
PLAIN = Stage("plain", PREFERRING, 6e-5, 10, "plain-*-0[12]", copy=1, dull=1400)
RAW = Stage("raw", PLAIN, 4e-5, 10, "raw-[astv]*", copy=1)
CHOOSING = Stage("choosing", RAW, 4e-5, 20, "plain-*-03", copy=0.25, loose=0.85)
LAST = Stage("last", CHOOSING, 4e-5, 6, "plain-*-03", grades=("round-4",), preference=0.5, loose=0.1)


def trained(stage: Stage, work: Path) -> EncDec:
    """The network after a stage. What `work` holds already is not trained again."""
    result, checkpoint = (work / f"{stage.name}.{kind}" for kind in ("safetensors", "checkpoint"))
    if result.exists():
        network = _untrained(stage)
        network.load_state_dict(load_file(result))
        return network.eval()
    network = trained(stage.after, work) if stage.after else _untrained(stage)
    _train(network, stage, _lessons(stage), checkpoint)
    with new_file(result, overwrite=False) as unfinished:
        save_file(network.state_dict(), unfinished)
    checkpoint.unlink(missing_ok=True)
    return network


def _untrained(stage: Stage) -> EncDec:
    torch.manual_seed(0)
    lessons = corpus.lessons()
    network = pretrained.start(stage.start, stage.settings, factless_vocabulary(lessons))
    sources = collate([network.read(one.role, one.passage) for one in lessons[::32]], network.lexicon)
    network.reconstruction.centre = network.source_mean(sources).mean(0)
    return network.to(best_device())


def _lessons(stage: Stage) -> list[Lesson]:
    chance = random.Random(stage.name)

    def share(lessons: Sequence[Lesson], part: float) -> list[Lesson]:
        return chance.sample(lessons, int(part * len(lessons)))

    written, sentences = corpus.lessons(stage.batches), corpus.appeal_lessons(stage.batches)
    clutter = [lesson.passage for lesson in sentences or corpus.appeal_lessons("plain-*") if not lesson.appeal]
    vary = Varier(written, clutter, chance)
    marks = {one.passage: one.appeal for one in sorted(sentences, key=lambda one: one.appeal or 0)}
    rounds = (one for name in stage.grades for one in corpus.graded_lessons(name))
    # With the preference loss, the usable lines are learned from already.
    graded = [replace(one, copies=one.copies[:2]) if stage.preference else one for one in rounds]
    if stage.critic:
        graded = [replace(_with_correction(one), appeal=marks.get(one.passage)) for one in graded]
    if stage.dull:
        written = [replace(one, appeal=marks.get(one.passage) or None) for one in written]
    dull = chance.sample([one for one in sentences if not one.appeal and len(one.passage) >= LONG], stage.dull)
    marked = [*share(sentences, stage.appeal), *dull, *share(corpus.appeal_lessons(folder="sentences"), stage.loose)]
    return [*map(vary, share(written, stage.copy)), *graded, *marked]


def _with_correction(lesson: Lesson) -> Lesson:
    """Usable lines are scarce, so the critic also sees the grader's first correction as one."""
    own = {line.text for line in lesson.graded}
    first = (Graded(copy.text, "A") for copy in lesson.copies[:1] if copy.text not in own)
    return replace(lesson, graded=(*lesson.graded, *first))


def _train(network: EncDec, stage: Stage, lessons: Sequence[Lesson], checkpoint: Path) -> None:
    network.settings = replace(
        network.settings,
        epochs=1,
        batch=stage.batch,
        pretrained_rate=stage.rate,
        learning_rate=10 * stage.rate,
        preference=stage.preference,
        critic_learns=stage.critic,
    )
    recent = []
    for progress in train(network, lessons, checkpoint):
        recent.append((progress.words, progress.reconstruction, progress.critic, progress.appeal, progress.preference))
        if len(recent) == 50 or progress.step == progress.steps:
            means = [fmean([loss for loss in losses if loss] or [0]) for losses in zip(*recent, strict=True)]
            line = "%s %d/%d: words %.2f, reconstruction %.3f, critic %.3f, appeal %.3f, preference %.3f"
            log.info(line, stage.name, progress.step, progress.steps, *means)
            recent.clear()
