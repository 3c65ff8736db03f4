import os
import random
import shutil
from dataclasses import replace

import pytest
import torch
from hypothesis import settings

from core import corpus
from core.library import Library
from core.model import Reader, load_model, save_model
from core.paths import BUNDLED_MODEL, RESOURCES
from core.posting import read_posting
from core.vocabulary import word_lexicon
from models.appeal import AppealScorer
from models.encdec.network import EncDec
from models.encdec.settings import Settings
from models.encdec.trainer import train
from models.encdec.writer import learn_connections
from models.headline.categories import Categories
from models.headline.importance import Importance
from models.role import RoleFinder
from models.seams import Seams

os.environ["QT_QPA_PLATFORM"] = "offscreen"
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    folder = tmp_path / "利用者 home"
    monkeypatch.setenv("TSUKAMI_HOME", str(folder))
    return folder


@pytest.fixture
def library(home):
    opened = Library(home / "library.sqlite")
    yield opened
    opened.close()


@pytest.fixture(scope="session")
def sample():
    return (RESOURCES / "sample.txt").read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def posting(sample):
    return read_posting(sample)


@pytest.fixture(scope="session")
def lessons():
    return random.Random(0).sample(corpus.lessons("*-01"), 400)


@pytest.fixture(scope="session")
def documents():
    return corpus.documents("[cmos]*-01")


@pytest.fixture(scope="session")
def tiny_folder(tmp_path_factory, lessons, documents):
    """A whole model, of the default kind, trained in seconds."""
    folder = tmp_path_factory.mktemp("tiny")
    torch.manual_seed(0)
    small = replace(Settings(), units=32, layers=1, heads=2, epochs=4, learning_rate=8e-3, pretrained_rate=8e-3)
    network = EncDec(small, word_lexicon(lessons, small))
    list(train(network, lessons, folder / "checkpoint"))
    pieces = [piece for piece, _ in network.lexicon.pieces]
    importance = Importance.fit(documents, Categories.cluster(pieces, network.body.pieces.weight.numpy(), 8))
    roles = RoleFinder.fit(documents, [one.role for one in lessons])
    reader = Reader(roles, AppealScorer.fit(documents, importance), Seams.fit(corpus.graded_lessons()[:100]))
    save_model(folder, network, learn_connections(network, lessons), importance, reader, documents, lessons)
    return folder


@pytest.fixture(scope="session")
def bundled():
    return load_model(BUNDLED_MODEL)


@pytest.fixture
def tiny(home, tiny_folder):
    """The tiny model on the shelf, and the arguments that choose it."""
    shutil.copytree(tiny_folder, home / "models" / "tiny")
    return ["--model", "tiny"]


@pytest.fixture(scope="session")
def pair_rows(documents):
    return [
        {"body": "\n".join(sentence.text for sentence in one.sentences), "copy": one.title, "group": str(number)}
        for number, one in enumerate(documents[:12])
    ]
