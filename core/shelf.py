"""The models on this computer, by name."""

import re
from pathlib import Path

from core.errors import ModelNameError, ModelTakenError, UnknownModelError
from core.paths import BUNDLED_MODEL, home

BUNDLED = "bundled"


def names() -> list[str]:
    folders = (path.parent.name for path in (home() / "models").glob("*/model.json"))
    return [BUNDLED, *sorted(filter(_is_name, folders))]


def folder_of(name: str) -> Path:
    if name not in names():
        raise UnknownModelError(name=name)
    return BUNDLED_MODEL if name == BUNDLED else home() / "models" / name


def new_folder(name: str) -> Path:
    """Where a model of this name is to go."""
    if not _is_name(name):
        raise ModelNameError(name=name)
    folder = home() / "models" / name
    if name == BUNDLED or folder.exists():
        raise ModelTakenError(name=name)
    return folder


def _is_name(name: str) -> bool:
    return bool(re.fullmatch(r"\w[\w-]{0,59}", name))
