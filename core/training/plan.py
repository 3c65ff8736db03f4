"""A run's folder: what is to be trained, on which pairs, and how far it has got. Nothing here imports torch."""

import json
import shutil
from collections.abc import Sequence
from dataclasses import asdict, astuple, dataclass, field
from pathlib import Path
from typing import Literal

from core import shelf
from core.errors import FewPairsError, NothingToResumeError
from core.files import new_file, writing
from core.pairs import Pair

ADAPT = "adapt"
FEWEST_PAIRS = 10
SWEEP = (0.25, 0.5, 0.75, 1.0, 2.0, 3.0, 4.0, 5.0)
"""The values of λ that the paper tries."""
FALLBACKS = {
    "absent": "No GPU was found.",
    "failed": "The GPU did not work. It may be too old, or its memory full.",
    "build": "This edition has no GPU support. With an NVIDIA card, the CUDA edition trains faster.",
}


@dataclass(frozen=True)
class Plan:
    name: str
    base: str = shelf.BUNDLED
    """The model to adapt, and to compare the result with."""
    preset: str = ADAPT
    epochs: int = 0
    """0 for the preset's own."""
    weights: Sequence[float] = ()
    """Values of λ, of which the best on the held-out pairs is kept. None for the preset's own."""
    seed: int = 0


@dataclass(frozen=True)
class Epoch:
    step: int
    weight: float
    score: float
    """ROUGE-L on held-out pairs."""
    samples: list[str]


@dataclass
class Status:
    phase: Literal["reading", "training", "finishing", "comparing", "done"] = "reading"
    device: str = ""
    fallback: str = ""
    """Why it is the CPU: a key of FALLBACKS."""
    batch: int = 0
    step: int = 0
    steps: int = 0
    seconds_left: float = 0
    curve: list[tuple[int, float, float]] = field(default_factory=list)
    """Steps, with the word loss and the reconstruction loss."""
    epochs: list[Epoch] = field(default_factory=list)
    comparison: list[tuple[str, str, str]] = field(default_factory=list)
    """For held-out pairs: the real copy, the base model's first line and the new model's."""
    scores: tuple[float, float] = (0, 0)
    """ROUGE-L of those first lines."""


class Run:
    """It becomes a model only when its `model` folder is moved to the shelf, so a failed run harms none."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.folder = shelf.run_folder(name)

    @classmethod
    def begin(cls, plan: Plan, pairs: Sequence[Pair]) -> Run:
        """The checkpoint of an earlier try under this name is used only if it was of the same plan and pairs."""
        shelf.new_folder(plan.name)
        shelf.folder_of(plan.base)
        if len(pairs) < FEWEST_PAIRS:
            raise FewPairsError(count=len(pairs), least=FEWEST_PAIRS)
        run = cls(plan.name)
        shelf.make_private(run.folder)
        with new_file(run.folder / "plan.jsonl", overwrite=True) as path, path.open("w", encoding="utf-8") as file:
            file.write(json.dumps(asdict(plan)) + "\n")
            file.writelines(json.dumps(astuple(pair)) + "\n" for pair in pairs)
        return run

    def read(self) -> tuple[Plan, list[Pair]]:
        try:
            with (self.folder / "plan.jsonl").open(encoding="utf-8") as file:
                return Plan(**json.loads(file.readline())), [Pair(*json.loads(line)) for line in file]
        except (OSError, ValueError, TypeError) as error:
            raise NothingToResumeError(name=self.name) from error

    def discard(self) -> None:
        with writing(self.folder):
            shutil.rmtree(self.folder)


def unfinished() -> list[str]:
    """The names of the runs that can be resumed, latest first."""
    plans = sorted(shelf.runs_folder().glob("*/plan.jsonl"), key=lambda path: -path.stat().st_mtime)
    return [path.parent.name for path in plans]


def write_status(status: Status, folder: Path) -> None:
    with new_file(folder / "status.json", overwrite=True) as path:
        path.write_text(json.dumps(asdict(status)), encoding="utf-8")


def read_status(folder: Path) -> Status:
    """Of a run, or of the run that made a model. Blank if there is none."""
    try:
        stored = json.loads((folder / "status.json").read_bytes())
        curve, epochs = [*map(tuple, stored["curve"])], [Epoch(**epoch) for epoch in stored["epochs"]]
        return Status(**stored | {"curve": curve, "epochs": epochs})
    except OSError, ValueError, TypeError, KeyError:
        return Status()
