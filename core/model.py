"""A model: everything that is learned, and its folder of JSON, safetensors and ARPA."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save_file

from core.errors import DamagedModelError, NewerModelError
from core.memory import keep_freed_memory
from models.appeal import AppealScorer
from models.copy import Lesson
from models.distinctiveness import Distinctiveness
from models.document import Document
from models.encdec import weights
from models.encdec.grammar import Connections
from models.encdec.network import EncDec
from models.headline.categories import Categories
from models.headline.importance import MARKUP_FEATURES, Importance, Statistics
from models.headline.trigram import Trigram, estimate_with_classes
from models.linear import Logistic
from models.occupation import Occupations
from models.role import RoleFinder
from models.seams import Seams
from models.words import tag

FORMAT = 2
"""Format 1 has no occupations, and no weights for markup."""


@dataclass(frozen=True)
class Reader:
    """The parts that learn from marked roles, appeal points and grades, which users' pairs lack."""

    roles: RoleFinder
    appeal: AppealScorer
    seams: Seams


@dataclass(frozen=True)
class Model:
    network: EncDec
    connections: Connections
    distinctiveness: Distinctiveness
    importance: Importance
    trigram: Trigram
    reader: Reader


def save_model(
    folder: Path,
    network: EncDec,
    connections: Connections,
    importance: Importance,
    reader: Reader,
    documents: Sequence[Document],
    lessons: Sequence[Lesson],
) -> None:
    """Write a model into an empty folder, first fitting the parts that follow from its network and its copy."""
    lines = [copy.text for lesson in lessons for copy in lesson.copies]
    distinctiveness = Distinctiveness.fit(network, importance.statistics, documents, lines)
    weights.save(network, folder)
    (folder / "trigram.arpa").write_bytes(estimate_with_classes([tag(line) for line in lines]).encode())
    save_file({"importance": importance.weights, "postings": distinctiveness.postings}, folder / "arrays.safetensors")
    description = {
        "format": FORMAT,
        "connections": sorted(connections.pairs),
        "known": distinctiveness.known,
        "ends": distinctiveness.ends,
        "categories": importance.categories.of_piece,
        "statistics": asdict(importance.statistics),
        "calibration": asdict(importance.calibration),
        "role_heads": reader.roles.heads,
        "roles": asdict(reader.roles.model),
        "occupations": asdict(reader.roles.occupations),
        "appeal": asdict(reader.appeal.model),
        "seams": asdict(reader.seams.model),
    }
    (folder / "model.json").write_text(json.dumps(description, ensure_ascii=False), encoding="utf-8")


def load_model(folder: Path, *, trainable: bool = False) -> Model:
    keep_freed_memory()
    try:
        stored = json.loads((folder / "model.json").read_bytes())
        if stored["format"] > FORMAT:
            raise NewerModelError(folder=folder)
        arrays = load_file(folder / "arrays.safetensors")
        svm = np.pad(arrays["importance"], (0, MARKUP_FEATURES if stored["format"] == 1 else 0))
        categories, statistics = Categories(stored["categories"]), Statistics(**stored["statistics"])
        return Model(
            weights.load(folder, trainable=trainable),
            Connections(frozenset(map(tuple, stored["connections"]))),
            Distinctiveness(statistics, arrays["postings"], stored["known"], stored["ends"]),
            Importance(statistics, categories, svm, Logistic(**stored["calibration"])),
            Trigram(folder / "trigram.arpa"),
            Reader(
                RoleFinder(
                    stored["role_heads"], Logistic(**stored["roles"]), Occupations(**stored.get("occupations", {}))
                ),
                AppealScorer(Logistic(**stored["appeal"]), categories, statistics),
                Seams(Logistic(**stored["seams"])),
            ),
        )
    except (OSError, ValueError, LookupError, AttributeError, TypeError, RuntimeError, SafetensorError) as error:
        raise DamagedModelError(folder=folder, cause=error) from error
