"""Users' files as bytes and text, and finished files out."""

import io
import os
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from charset_normalizer import from_bytes

from core.errors import (
    FileTakenError,
    LargeFileError,
    LargeUnpackedError,
    NotTextError,
    OldOrLockedError,
    UnreadableFileError,
    UnwritableFileError,
    WrongFormatError,
)
from core.text import normalise

MEGABYTE = 1_000_000
LARGEST_POSTING, LARGEST_DOCUMENT, LARGEST_TABLE = 1 * MEGABYTE, 50 * MEGABYTE, 500 * MEGABYTE
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
"""How .doc and .xls files start, and newer ones that have a password."""
_NOT_TEXT = (b"%PDF-", b"PK\x03\x04", b"{\\rtf", _OLD_OFFICE)


def read_bytes(path: Path, largest: int) -> bytes:
    try:
        refuse_large(path.stat().st_size, path, largest)
        with path.open("rb") as file:
            # A pipe has no size until it is read.
            data = file.read(largest + 1)
    except OSError as error:
        raise UnreadableFileError(path=path, cause=error.strerror) from error
    refuse_large(len(data), path, largest)
    return data


def refuse_large(size: int, name: object, largest: int) -> None:
    if size > largest:
        raise LargeFileError(path=name, limit=largest // MEGABYTE)


def decode(data: bytes, name: object, *more_encodings: str) -> str:
    best = from_bytes(data, threshold=1.0, cp_isolation=["utf_8", "utf_16", "cp932", *more_encodings]).best()
    if best is None or data.startswith(_NOT_TEXT):
        raise NotTextError(path=name)
    return str(best)


def refuse_bomb(data: bytes, path: Path, kind: str, largest_xml: int) -> None:
    """Raises a UserError unless this is an Office archive that unpacks to a bearable size."""
    if data.startswith(_OLD_OFFICE):
        raise OldOrLockedError(path=path, kind=kind)
    try:
        members = zipfile.ZipFile(io.BytesIO(data)).infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise WrongFormatError(path=path, kind=kind) from error
    markup = sum(member.file_size for member in members if "/media/" not in member.filename)
    for size, largest in ((markup, largest_xml), (sum(member.file_size for member in members), LARGEST_TABLE)):
        if size > largest:
            raise LargeUnpackedError(path=path, limit=largest // MEGABYTE)


def refuse_taken(path: Path, *, overwrite: bool) -> None:
    if path.exists() and not overwrite:
        raise FileTakenError(path=path)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turns a full disk or a read-only folder into a message about `path`."""
    try:
        yield
    except OSError as error:
        raise UnwritableFileError(path=path, cause=error.strerror or error) from error


@contextmanager
def new_file(path: Path, *, overwrite: bool) -> Iterator[Path]:
    """Where to write a file that gets its name only once it is whole and on the disk."""
    refuse_taken(path, overwrite=overwrite)
    unfinished = path.with_name(f".{os.getpid()}-{path.name[-60:]}.new")
    try:
        with writing(path):
            yield unfinished
            with unfinished.open("r+b") as file:
                os.fsync(file.fileno())
            unfinished.replace(path)
    finally:
        with suppress(OSError):
            unfinished.unlink()


def as_text_cell(value: object) -> object:
    """A spreadsheet would run a cell that starts like a formula."""
    return (
        f"'{value}" if isinstance(value, str) and normalise(value).lstrip().startswith(("=", "+", "-", "@")) else value
    )
