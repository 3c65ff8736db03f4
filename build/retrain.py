"""Retrain the bundled model from the corpus: `python -m build.retrain`. Run it again to resume."""

import logging
import shutil
from pathlib import Path

from build import stages
from core import corpus
from core.model import Reader, save_model
from core.paths import BUNDLED_MODEL
from models.appeal import AppealScorer
from models.encdec.network import EncDec
from models.encdec.writer import learn_connections
from models.headline.categories import Categories
from models.headline.importance import Importance
from models.role import RoleFinder
from models.seams import Seams

WORK = Path(__file__).parent.parent / ".work"


def bundle(network: EncDec, folder: Path) -> None:
    """Fit the small models around a trained network. `folder` is replaced once the new one is whole."""
    documents, lessons = corpus.documents(), corpus.lessons()
    pieces = [piece for piece, _ in network.lexicon.pieces]
    importance = Importance.fit(documents, Categories.cluster(pieces, network.body.pieces.weight.numpy()))
    roles = RoleFinder.fit(documents, [lesson.role for lesson in lessons])
    partial = folder.with_name(folder.name + ".partial")
    partial.mkdir(parents=True, exist_ok=True)
    reader = Reader(
        roles,
        AppealScorer.fit([*documents, *corpus.documents(folder="sentences")], importance),
        Seams.fit(corpus.graded_lessons()),
    )
    save_model(partial, network, learn_connections(network, lessons), importance, reader, documents, lessons)
    shutil.rmtree(folder, ignore_errors=True)
    partial.rename(folder)


def main() -> None:
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%X")
    stages.log.setLevel(logging.INFO)
    WORK.mkdir(exist_ok=True)
    bundle(stages.trained(stages.LAST, WORK).cpu(), BUNDLED_MODEL)


if __name__ == "__main__":
    main()
