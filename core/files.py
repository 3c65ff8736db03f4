"""Users' files: text in, tables in, and finished files out."""

import csv
import io
import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from charset_normalizer import from_bytes

from core.errors import (
    BadRowError,
    FileTakenError,
    FileTypeError,
    LargeFileError,
    MissingColumnError,
    NotTextError,
    UnreadableFileError,
    UnwritableFileError,
)
from core.text import normalise

MEGABYTE = 1_000_000
LARGEST_POSTING, LARGEST_TABLE = 1 * MEGABYTE, 500 * MEGABYTE
TABLES = (".jsonl", ".csv", ".tsv")
COLUMNS = {
    "body": ("body", "本文", "募集要項"),
    "copy": ("copy", "キャッチコピー", "タイトル"),
    "group": ("group", "会社名"),
    "role": ("role", "職種"),
}
_COLUMN_OF = {name: column for column, names in COLUMNS.items() for name in names}

type Row = dict[str, str]


def decode(data: bytes, name: object, largest: int = LARGEST_POSTING) -> str:
    if len(data) > largest:
        raise LargeFileError(path=name, limit=largest // MEGABYTE)
    best = from_bytes(data, threshold=1.0, cp_isolation=["utf_8", "utf_16", "cp932"]).best()
    if best is None:
        raise NotTextError(path=name)
    return str(best)


def read_text(path: Path, largest: int = LARGEST_POSTING) -> str:
    try:
        with path.open("rb") as file:
            return decode(file.read(largest + 1), path, largest)
    except OSError as error:
        raise UnreadableFileError(path=path, cause=error.strerror) from error


def read_table(path: Path, needed: Sequence[str]) -> list[Row]:
    """The rows that have any text, keyed by the names in COLUMNS."""
    if path.suffix.lower() not in TABLES:
        raise FileTypeError(path=path, suffixes=", ".join(TABLES))
    text = read_text(path, LARGEST_TABLE)
    records = _json_lines(text, path) if path.suffix.lower() == ".jsonl" else _separated(text, path, needed[0])
    rows = [
        {column: "" if value is None else str(value) for name, value in record.items() if (column := _column(name))}
        for record in records
    ]
    for column in needed:
        if not any(column in row for row in rows):
            raise MissingColumnError(path=path, column=column)
    return rows


@contextmanager
def new_file(path: Path, *, overwrite: bool) -> Iterator[Path]:
    """Where to write a file that gets its name once it is whole. An interrupted one stays, ending in .partial."""
    if path.exists() and not overwrite:
        raise FileTakenError(path=path)
    partial = path.with_name(path.name + ".partial")
    try:
        yield partial
        partial.replace(path)
    except OSError as error:
        raise UnwritableFileError(path=path, cause=error.strerror) from error


def as_text_cell(value: object) -> object:
    """A spreadsheet would run a cell that starts like a formula."""
    return (
        f"'{value}" if isinstance(value, str) and normalise(value).lstrip().startswith(("=", "+", "-", "@")) else value
    )


def _column(name: str) -> str | None:
    return _COLUMN_OF.get(normalise(name).strip().lower()) if len(name) < 40 else None


def _json_lines(text: str, path: Path) -> Iterator[dict[str, object]]:
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if line.strip():
            try:
                record = json.loads(line)
            except (ValueError, RecursionError) as error:
                raise BadRowError(path=path, line=number, cause=f"not JSON ({getattr(error, 'msg', error)})") from error
            if not isinstance(record, dict):
                raise BadRowError(path=path, line=number, cause="not a JSON object")
            yield record


def _separated(text: str, path: Path, column: str) -> Iterator[dict[str, object]]:
    """The header is the first line that names the column, and its separator is the table's."""
    csv.field_size_limit(LARGEST_TABLE)
    lines = io.StringIO(text, newline="")
    for number, line in enumerate(lines, 1):
        for separator in "\t,;" if path.suffix.lower() == ".tsv" else ",\t;":
            header = next(csv.reader([line], delimiter=separator), [])
            if column not in map(_column, header):
                continue
            reader = csv.reader(lines, delimiter=separator, strict=True)
            try:
                for cells in reader:
                    if "".join(cells[len(header) :]).strip():
                        raise BadRowError(path=path, line=number + reader.line_num, cause="more cells than columns")
                    if "".join(cells).strip():
                        yield dict(zip(header, cells, strict=False))
            except csv.Error as error:
                raise BadRowError(path=path, line=number + reader.line_num, cause=error) from error
            return
