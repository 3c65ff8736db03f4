"""Where the product's own data and the user's data live."""

import os
from pathlib import Path

from platformdirs import user_data_path

RESOURCES = Path(__file__).parent.parent / "resources"
BUNDLED_MODEL = RESOURCES / "model"
CORPUS = RESOURCES / "corpus"


def home() -> Path:
    """The user's data folder."""
    return Path(os.environ.get("TSUKAMI_HOME") or user_data_path("Tsukami", appauthor=False))


def library_file() -> Path:
    return home() / "library.sqlite"
