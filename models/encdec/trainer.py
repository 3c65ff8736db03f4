"""The training loop. It saves a checkpoint as it goes, and resumes from one."""

import random
import time
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from itertools import batched
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file

from models.copy import Lesson
from models.encdec.devices import is_out_of_memory
from models.encdec.loss import losses, prepare
from models.encdec.network import EncDec
from models.encdec.precision import reduced_precision

WARM_UP = 0.06
CHECKPOINT_SECONDS = 90
_PRETRAINED = ("body.layers", "body.places", "body.norm")


@dataclass(frozen=True)
class Progress:
    step: int
    steps: int
    batch: int
    """Lessons on the device at once."""
    words: float
    reconstruction: float
    critic: float
    appeal: float
    preference: float


def train(network: EncDec, lessons: Sequence[Lesson], checkpoint: Path, seed: int = 0) -> Generator[Progress]:
    """Train for the settings' epochs, yielding after each step. Closing the generator saves the checkpoint."""
    settings = network.settings
    batches = _batches(lessons, settings.batch, settings.epochs, random.Random(seed))
    parameters = {name: value for name, value in network.named_parameters() if value.requires_grad}
    rates = (settings.pretrained_rate, settings.learning_rate)
    groups = [
        [value for name, value in parameters.items() if name.startswith(_PRETRAINED) == old] for old in (True, False)
    ]
    optimiser = torch.optim.Adam([{"params": group} for group in groups], fused=True)
    done = _restore(network, optimiser, checkpoint) if checkpoint.exists() else 0
    saved, at_once = time.monotonic(), settings.batch
    try:
        for batch in batches[done:]:
            torch.manual_seed(seed + done)
            warmth = min(1.0, (done + 1) / (WARM_UP * len(batches)))
            for group, rate in zip(optimiser.param_groups, rates, strict=True):
                group["lr"] = rate * (warmth * (1 - done / len(batches)) if settings.decay else 1.0)
            while (parts := _gradients(network, batch, at_once, warmth * settings.reconstruction_weight)) is None:
                at_once //= 2
            torch.nn.utils.clip_grad_norm_(parameters.values(), 10.0, foreach=network.device.type != "mps")
            optimiser.step()
            done += 1
            if time.monotonic() - saved > CHECKPOINT_SECONDS or done == len(batches):
                _save(network, optimiser, done, checkpoint)
                saved = time.monotonic()
            yield Progress(done, len(batches), at_once, *parts)
    except GeneratorExit:
        _save(network, optimiser, done, checkpoint)
    finally:
        network.eval()


def _gradients(network: EncDec, batch: Sequence[Lesson], at_once: int, weight: float) -> list[float] | None:
    """Accumulate a batch's gradients, and return its losses. None if fewer lessons at once might fit in memory."""
    network.train().zero_grad()
    parts = torch.zeros(5, device=network.device)
    try:
        for some in batched(batch, at_once, strict=False):
            with reduced_precision(network):
                loss = losses(network, prepare(network.lexicon, network.settings, some))
            share = len(some) / len(batch)
            torch.autograd.backward(share * loss.total(weight))
            reported = loss.words, loss.reconstruction, loss.critic, loss.appeal, loss.preference
            parts += share * torch.stack(reported).detach()
    except RuntimeError as error:
        if at_once == 1 or not is_out_of_memory(error):
            raise
        return None
    return parts.tolist()


def steps_an_epoch(lessons: int, batch: int) -> int:
    return -(-lessons // batch)


def _batches(lessons: Sequence[Lesson], size: int, epochs: int, shuffler: random.Random) -> list[tuple[Lesson, ...]]:
    """Batches of like length and like kind, in a new order each epoch."""
    batches = []
    for _ in range(epochs):
        epoch: list[tuple[Lesson, ...]] = []
        for pool in batched(shuffler.sample(lessons, len(lessons)), 40 * size, strict=False):
            ordered = sorted(pool, key=lambda lesson: (bool(lesson.graded), len(lesson.passage)))
            epoch += batched(ordered, size, strict=False)
        batches += shuffler.sample(epoch, len(epoch))
    return batches


def _save(network: EncDec, optimiser: torch.optim.Optimizer, done: int, checkpoint: Path) -> None:
    tensors = {f"network/{name}": value for name, value in network.state_dict().items()}
    for index, state in optimiser.state_dict()["state"].items():
        tensors |= {f"{index}/{name}": value for name, value in state.items()}
    unfinished = checkpoint.with_suffix(".partial")
    save_file(tensors | {"run/done": torch.tensor(done)}, unfinished)
    unfinished.replace(checkpoint)


def _restore(network: EncDec, optimiser: torch.optim.Optimizer, checkpoint: Path) -> int:
    parts: dict[str, dict[str, torch.Tensor]] = {}
    for key, value in load_file(checkpoint).items():
        part, name = key.split("/")
        parts.setdefault(part, {})[name] = value
    network.load_state_dict(parts.pop("network"))
    done = int(parts.pop("run")["done"])
    optimiser.load_state_dict(optimiser.state_dict() | {"state": {int(index): state for index, state in parts.items()}})
    return done
