"""One training run: the EncDec, the SVM and the trigram, from a user's pairs."""

import hashlib
import random
from collections.abc import Generator, Sequence
from dataclasses import replace
from pathlib import Path

import torch

from core import corpus
from core.errors import FewPairsError, UnwritableFileError
from core.model import Model, save_model
from core.pairs import lesson_of
from core.vocabulary import word_lexicon
from models.document import Document
from models.encdec.network import EncDec
from models.encdec.precision import best_device
from models.encdec.settings import Settings
from models.encdec.trainer import Progress, train
from models.headline.importance import Importance

FEWEST_PAIRS = 10
MOST_REPLAYED = 150
MOST_FOR_SVM = 3000


def adapting(model: Model) -> Settings:
    """Gentle rates, so that the model takes on a voice without losing its Japanese."""
    return replace(
        model.network.settings, epochs=3, batch=8, most_unknown=None, pretrained_rate=2e-5, learning_rate=2e-4
    )


def train_model(
    base: Model, documents: Sequence[Document], settings: Settings, folder: Path, seed: int = 0
) -> Generator[Progress]:
    """Adapt `base`, in place, or train a GRU from nothing. `folder` appears only once the model is whole.

    The same call after an interruption resumes.
    """
    lessons = [lesson for document in documents if (lesson := lesson_of(document, settings, base))]
    if len(lessons) < FEWEST_PAIRS:
        raise FewPairsError(count=len(lessons), least=FEWEST_PAIRS)
    torch.manual_seed(seed)
    chance = random.Random(seed)
    if settings.body == "gru":
        network, studied = EncDec(settings, word_lexicon(lessons, settings)), lessons
    else:
        # The critic shares the weights that are about to move, so it rehearses its own lessons too.
        graded = corpus.graded_lessons()
        studied = lessons + chance.sample(graded, min(len(graded), len(lessons), MOST_REPLAYED))
        network = base.network
        network.settings = settings
        lessons = lessons + corpus.lessons()
        documents = [*documents, *corpus.documents()]

    work = folder.with_name(folder.name + ".partial")
    checkpoint = work / f"{hashlib.sha256(repr((studied, settings, seed)).encode()).hexdigest()[:16]}.checkpoint"
    try:
        work.mkdir(parents=True, exist_ok=True)
        network.to(best_device())
        yield from train(network, studied, checkpoint, seed)
        importance = Importance.fit(documents[:MOST_FOR_SVM], base.importance.categories)
        save_model(work, network.cpu(), importance, base.reader, documents, lessons)
        for leftover in work.glob("*.checkpoint"):
            leftover.unlink()
        work.rename(folder)
    except OSError as error:
        raise UnwritableFileError(path=work, cause=error.strerror) from error
