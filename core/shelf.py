"""The models on this computer, by name, and which of them is in use."""

import re
import shutil
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from core.errors import (
    BundledModelError,
    LargeUnpackedError,
    ModelNameError,
    ModelTakenError,
    UnknownModelError,
    UnreadableFileError,
    WrongFormatError,
)
from core.files import MEGABYTE, new_file, writing
from core.paths import BUNDLED_MODEL, home

BUNDLED = "bundled"
SUFFIX = ".tsukami-model"
LARGEST_MODEL = 1000 * MEGABYTE
_PARTS = re.compile(r"(model|encdec)\.json|(arrays|encdec-[0-9]{1,2})\.safetensors|trigram\.arpa")
"""All that goes into an exported model or comes out of one. None of it is code, and none has a folder in its name."""


def names() -> list[str]:
    folders = (path.parent.name for path in _shelf().glob("*/model.json"))
    return [BUNDLED, *sorted(filter(_is_name, folders))]


def folder_of(name: str) -> Path:
    if name not in names():
        raise UnknownModelError(name=name)
    return BUNDLED_MODEL if name == BUNDLED else _shelf() / name


def new_folder(name: str) -> Path:
    """Where a model of this name is to go."""
    if not _is_name(name):
        raise ModelNameError(name=name)
    if name == BUNDLED or (_shelf() / name).exists():
        raise ModelTakenError(name=name)
    return _shelf() / name


def runs_folder() -> Path:
    return _shelf() / ".runs"


def run_folder(name: str) -> Path:
    if not _is_name(name):
        raise ModelNameError(name=name)
    return runs_folder() / name


def make_private(folder: Path) -> None:
    """Make a folder on the shelf. Models hold their pairs' copy, so only their owner may read them."""
    with writing(folder):
        for path in (home(), _shelf(), folder):
            path.mkdir(0o700, parents=True, exist_ok=True)
        _shelf().chmod(0o700)


def in_use() -> str:
    with suppress(OSError, ValueError):
        if (name := (_shelf() / ".in-use").read_text(encoding="utf-8")) in names():
            return name
    return BUNDLED


def use(name: str) -> None:
    folder_of(name)
    make_private(_shelf())
    with new_file(_shelf() / ".in-use", overwrite=True) as path:
        path.write_text(name, encoding="utf-8")


def rename(name: str, new_name: str) -> None:
    folder, used = _own_folder(name), in_use() == name
    with writing(folder):
        folder.rename(new_folder(new_name))
    if used:
        use(new_name)


def delete(name: str) -> None:
    folder = _own_folder(name)
    if in_use() == name:
        use(BUNDLED)
    with writing(folder), TemporaryDirectory(prefix=".", dir=_shelf()) as scratch:
        folder.rename(Path(scratch, name))


def export(name: str, path: Path, *, overwrite: bool) -> None:
    folder = folder_of(name)
    with new_file(path, overwrite=overwrite) as unfinished, zipfile.ZipFile(unfinished, "w") as archive:
        for part in sorted(folder.iterdir()):
            if _PARTS.fullmatch(part.name):
                archive.write(part, part.name)


def take_in(path: Path, name: str) -> None:
    """Import an exported model. It gets onto the shelf only if it loads."""
    target = new_folder(name)
    make_private(_shelf())
    with writing(target), TemporaryDirectory(prefix=".", dir=_shelf()) as scratch:
        unpacked = Path(scratch, name)
        unpacked.mkdir()
        _unpack(path, unpacked)
        from core.model import load_model

        load_model(unpacked)
        unpacked.rename(target)


def _unpack(path: Path, folder: Path) -> None:
    try:
        file = path.open("rb")
    except OSError as error:
        raise UnreadableFileError(path=path, cause=error.strerror) from error
    try:
        with file, zipfile.ZipFile(file) as archive:
            parts = [part for part in archive.infolist() if _PARTS.fullmatch(part.filename)]
            if sum(part.file_size for part in parts) > LARGEST_MODEL:
                raise LargeUnpackedError(path=path, limit=LARGEST_MODEL // MEGABYTE)
            archive.getinfo("model.json")
            for part in parts:
                with archive.open(part) as source, (folder / part.filename).open("wb") as copy:
                    shutil.copyfileobj(source, copy)
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError) as error:
        raise WrongFormatError(path=path, kind=SUFFIX) from error


def _own_folder(name: str) -> Path:
    if name == BUNDLED:
        raise BundledModelError
    return folder_of(name)


def _shelf() -> Path:
    return home() / "models"


def _is_name(name: str) -> bool:
    return bool(re.fullmatch(r"\w[\w-]{0,59}", name))
