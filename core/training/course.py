"""The course of one run: the EncDec, the SVM and the trigram, then a comparison with the model it started from."""

import hashlib
import random
import shutil
import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import fmean

import torch
from filelock import FileLock, Timeout
from safetensors import SafetensorError

from core import corpus, shelf
from core.batch import suggest_row
from core.engine import suggest
from core.errors import FewPairsError, NoMemoryError, RunningError, UnwritableFileError
from core.files import writing
from core.media import media
from core.model import Model, load_model, save_model
from core.pairs import Pair, split
from core.request import Request
from core.training.lessons import lessons_of
from core.training.plan import Epoch, Plan, Run, Status, read_status, write_status
from core.vocabulary import word_lexicon
from models.copy import Lesson
from models.encdec.devices import best_device, describe
from models.encdec.grammar import Connections
from models.encdec.network import EncDec
from models.encdec.plain import commonest_style, write_plainly
from models.encdec.settings import PRESETS, Settings
from models.encdec.trainer import steps_an_epoch, train
from models.encdec.writer import learn_connections
from models.headline.importance import Importance
from models.rouge import mean_rouge_l

MOST_REPLAYED = 40
MANY_PAIRS = 200
MOST_FOR_SVM, MOST_FOR_CONNECTIONS = 800, 10_000
REHEARSED = "plain-*-01"
"""The corpus's batches that an adapted model's SVM and trigram learn from too: 50 pairs are too little Japanese."""
SCORED = {"gru": 300, "transformer": 24}
"""Held-out pairs that give the score after each epoch."""
SAMPLES, COMPARED = 3, 8
CURVE_POINTS = 100


def adapting(model: Model, pairs: int) -> Settings:
    """Gentle rates, so that the model takes on a voice without losing its Japanese."""
    gentle = replace(model.network.settings, pretrained_rate=2e-5, learning_rate=2e-4, most_unknown=None)
    return replace(gentle, epochs=2 if pairs >= MANY_PAIRS else 3, batch=8, preference=0, critic_learns=True)


def follow(run: Run) -> Generator[Status]:
    """Train, from the run's checkpoint if it has one. Closing the generator saves a checkpoint."""
    plan, pairs = run.read()
    status = replace(read_status(run.folder), phase="reading")
    with _alone(run), closing(_course(plan, pairs, status, run.folder)) as course:
        written = 0.0
        try:
            for _ in course:
                if status.phase != "training" or time.monotonic() - written > 0.5:
                    write_status(status, run.folder)
                    written = time.monotonic()
                yield status
        finally:
            write_status(status, run.folder)
        status.phase = "done"
        write_status(status, run.folder / "model")
        (run.folder / "model").rename(shelf.new_folder(plan.name))
    run.discard()
    yield status


@contextmanager
def _alone(run: Run) -> Iterator[None]:
    """Keeps a second trainer out, and turns a full disk or memory into a message."""
    with writing(run.folder):
        try:
            with FileLock(run.folder / "lock", blocking=False):
                yield
        except Timeout as error:
            raise RunningError(name=run.name) from error
        except (torch.OutOfMemoryError, MemoryError) as error:
            raise NoMemoryError from error
        except SafetensorError as error:
            raise UnwritableFileError(path=run.folder, cause=error) from error


def _course(plan: Plan, pairs: Sequence[Pair], status: Status, work: Path) -> Generator[None]:
    device = best_device()
    status.device, status.fallback = describe(device)
    yield
    studied, held_out = split(pairs)
    base = load_model(shelf.folder_of(plan.base))
    settings = PRESETS.get(plan.preset) or adapting(base, len(pairs))
    settings = replace(settings, epochs=plan.epochs or settings.epochs)
    lessons = lessons_of(studied, settings, base)
    tests = lessons_of(held_out[: SCORED[settings.body]], settings, base)
    if not (lessons and tests):
        raise FewPairsError(count=len(lessons), least=len(pairs))

    best: tuple[float, EncDec] | None = None
    weights = plan.weights or [settings.reconstruction_weight]
    for turn, weight in enumerate(weights):
        network = _start(plan, replace(settings, reconstruction_weight=weight), lessons).to(device)
        rehearsed = lessons + _replayed(network, len(lessons), plan.seed)
        steps = settings.epochs * steps_an_epoch(len(rehearsed), settings.batch)
        status.steps = len(weights) * steps
        key = hashlib.sha256(repr((rehearsed, network.settings, plan.base, plan.seed)).encode()).hexdigest()[:16]
        yield from _study(network, rehearsed, tests, status, turn * steps, work / f"{key}.checkpoint", plan.seed)
        score = _test(network, lessons, tests, 0).score if len(weights) > 1 else 0
        if best is None or score > best[0]:
            best = score, network.cpu()

    assert best is not None
    status.phase = "finishing"
    yield
    _save(best[1], base, studied, lessons, work / "model")
    del best, network, base
    status.phase = "comparing"
    yield
    _compare(shelf.folder_of(plan.base), work / "model", held_out, status)


def _start(plan: Plan, settings: Settings, lessons: Sequence[Lesson]) -> EncDec:
    torch.manual_seed(plan.seed)
    if plan.preset in PRESETS:
        return EncDec(settings, word_lexicon(lessons, settings))
    network = load_model(shelf.folder_of(plan.base), trainable=True).network
    network.settings = settings
    return network


def _replayed(network: EncDec, most: int, seed: int) -> list[Lesson]:
    """The critic shares the weights that are about to move, so it rehearses some of its own lessons."""
    return random.Random(seed).sample(corpus.graded_lessons(), min(most, MOST_REPLAYED)) if network.critic else []


def _study(
    network: EncDec,
    lessons: Sequence[Lesson],
    tests: Sequence[Lesson],
    status: Status,
    before: int,
    checkpoint: Path,
    seed: int,
) -> Generator[None]:
    """`before` steps belong to earlier values of λ."""
    recent: list[tuple[float, float]] = []
    started, first = time.monotonic(), 0
    with closing(train(network, lessons, checkpoint, seed)) as steps:
        for now in steps:
            status.phase, status.step, status.batch = "training", before + now.step, now.batch
            if not first:
                # What was shown after the checkpoint is about to happen again.
                started, first = time.monotonic(), now.step
                status.curve = [point for point in status.curve if point[0] < status.step]
                status.epochs = [epoch for epoch in status.epochs if epoch.step < status.step]
            elif now.step > first + 1:
                status.seconds_left = (time.monotonic() - started) / (now.step - first) * (status.steps - status.step)
            recent.append((now.words, now.reconstruction))
            if len(recent) * CURVE_POINTS >= status.steps:
                words, reconstruction = map(fmean, zip(*recent, strict=True))
                status.curve.append((status.step, words, reconstruction))
                recent.clear()
            if now.step * network.settings.epochs % now.steps == 0:
                status.epochs.append(_test(network, lessons, tests, status.step))
            yield


def _test(network: EncDec, lessons: Sequence[Lesson], tests: Sequence[Lesson], step: int) -> Epoch:
    lines = write_plainly(network.eval(), tests, commonest_style(lessons))
    score = mean_rouge_l(lines, [test.copies[0].text for test in tests])
    return Epoch(step, network.settings.reconstruction_weight, score, lines[:SAMPLES])


def _save(network: EncDec, base: Model, pairs: Sequence[Pair], lessons: Sequence[Lesson], folder: Path) -> None:
    documents = [pair.document() for pair in pairs[:: 1 + len(pairs) // MOST_FOR_SVM]]
    if adapted := bool(network.critic):
        documents += corpus.documents(REHEARSED)
        lessons = [*lessons, *corpus.lessons(REHEARSED)]
    own = learn_connections(network, lessons[:: 1 + len(lessons) // MOST_FOR_CONNECTIONS])
    connections = Connections(own.pairs | base.connections.pairs) if adapted else own
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    importance = Importance.fit(documents, base.importance.categories)
    save_model(folder, network, connections, importance, base.reader, documents, lessons)


def _compare(old: Path, new: Path, held_out: Sequence[Pair], status: Status) -> None:
    pairs = held_out[:: 1 + (len(held_out) - 1) // COMPARED]
    request, titles, firsts = Request(count=1, medium=media()["free"]), [pair.copy for pair in pairs], []
    for folder in (old, new):
        engine = partial(suggest, load_model(folder))
        results = [suggest_row(engine, {"body": pair.body, "role": pair.role}, request) for pair in pairs]
        firsts.append([result["candidates"][0]["text"] if result["candidates"] else "" for result in results])
    status.comparison = list(zip(titles, *firsts, strict=True))
    status.scores = mean_rouge_l(firsts[0], titles), mean_rouge_l(firsts[1], titles)
