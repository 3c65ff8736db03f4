"""Users' tables, as rows with known columns."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any

from core.errors import (
    AmbiguousColumnError,
    BadRowError,
    EmptyTableError,
    FileTypeError,
    LongTableError,
    MissingColumnError,
    UserError,
    WrongFormatError,
)
from core.files import LARGEST_TABLE, decode, read_bytes, refuse_bomb
from core.text import normalise

TABLES = (".jsonl", ".csv", ".tsv", ".xlsx")
COLUMNS = {
    "body": ("body", "本文", "募集要項"),
    "copy": ("copy", "キャッチコピー", "タイトル"),
    "group": ("group", "会社名"),
    "role": ("role", "職種"),
}
OPTIONAL = ("group", "role")
MOST_ROWS, MOST_COLUMNS = 200_000, 200
TITLE_ROWS = 30
"""How far down the header may be."""
_TWIN = re.compile(r" #\d+$")
"""What tells a repeated heading from the first."""

type Row = dict[str, str]
type Chosen = Mapping[str, str]
"""For some of COLUMNS, the heading that the user has picked. An empty one leaves the column out."""
type _Records = Iterator[tuple[int, Row]]


@dataclass(frozen=True)
class Table:
    rows: list[Row]
    """Keyed by the names in COLUMNS."""
    lines: list[int]
    """Where each row is in its file, as a spreadsheet counts."""
    headings: dict[str, str]
    """The heading that each column was taken from."""


def read_table(path: Path, needed: Sequence[str], chosen: Chosen | None = None) -> Table:
    """The rows that have any text. Raises a ColumnError if it takes the user to tell which column is which."""
    if (suffix := path.suffix.lower()) not in TABLES:
        raise FileTypeError(path=path, suffixes=", ".join(TABLES))
    data, chosen = read_bytes(path, LARGEST_TABLE), chosen or {}
    names = {
        column: [_fold(chosen[column])] if column in chosen else COLUMNS[column] for column in (*needed, *OPTIONAL)
    }
    if suffix == ".jsonl":
        records = _json_lines(decode(data, path), path)
    elif suffix == ".xlsx":
        records = _workbook(data, path, names[needed[0]])
    else:
        records = _separated(decode(data, path), path, names[needed[0]])
    found = list(islice(records, MOST_ROWS + 1))
    if not found:
        raise EmptyTableError(path=path)
    if len(found) > MOST_ROWS:
        raise LongTableError(path=path, limit=MOST_ROWS)

    present = [heading for heading in dict.fromkeys(heading for _, row in found for heading in row) if heading]
    spellings = {}
    for column, wanted in names.items():
        matches = [heading for heading in present if _fold(heading) in wanted]
        twins = [heading for heading in present if column not in chosen and _fold(_TWIN.sub("", heading)) in wanted]
        if len(set(map(_fold, twins))) > 1:
            raise AmbiguousColumnError(twins, path=path, column=column)
        if not matches and (column in needed or chosen.get(column)):
            raise MissingColumnError(present, path=path, column=column)
        if matches:
            spellings[column] = matches
    rows = [
        {column: next(filter(None, map(row.get, own)), "") for column, own in spellings.items()} for _, row in found
    ]
    return Table(rows, [line for line, _ in found], {column: own[0] for column, own in spellings.items()})


def _fold(heading: str) -> str:
    return normalise(heading[:200]).strip().lower()


def _text(value: object) -> str:
    return "" if value is None else str(value)


def _json_lines(text: str, path: Path) -> _Records:
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if line.strip():
            try:
                record = json.loads(line)
            except (ValueError, RecursionError) as error:
                raise BadRowError(path=path, line=number, cause=f"not JSON ({getattr(error, 'msg', error)})") from error
            if not isinstance(record, dict):
                raise BadRowError(path=path, line=number, cause="not a JSON object")
            yield number, {name: _text(value) for name, value in record.items()}


def _separated(text: str, path: Path, names: Sequence[str]) -> _Records:
    """The separator is the one that makes the best header."""
    csv.field_size_limit(LARGEST_TABLE)
    start = text[:20_000].splitlines()[:TITLE_ROWS]
    separators = "\t,;|" if path.suffix.lower() == ".tsv" else ",\t;|"
    separator = max(separators, key=lambda one: _header([*csv.reader(start, delimiter=one)], names)[0])
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        yield from _records(reader, path, names)
    except csv.Error as error:
        raise BadRowError(path=path, line=reader.line_num, cause=error) from error


def _workbook(data: bytes, path: Path, names: Sequence[str]) -> _Records:
    """From the first visible sheet that has the column."""
    from openpyxl import load_workbook
    from openpyxl.utils.escape import unescape

    def cells(sheet: Any, last: int | None) -> Iterator[list[str]]:
        rows = sheet.iter_rows(max_row=last, values_only=True)
        return ([unescape(_text(value)) for value in row[:MOST_COLUMNS]] for row in rows)

    refuse_bomb(data, path, "Excel (.xlsx)", LARGEST_TABLE)
    try:
        with closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as workbook:
            sheets = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
            for sheet in sheets:
                # The size that a sheet claims is often wrong.
                sheet.reset_dimensions()
            best = max(sheets, key=lambda sheet: _header([*cells(sheet, TITLE_ROWS)], names)[0][0])
            yield from _records(cells(best, None), path, names, ragged=True)
    except UserError:
        raise
    except Exception as error:
        raise WrongFormatError(path=path, kind="Excel (.xlsx)") from error


def _header(rows: Sequence[Sequence[str]], names: Sequence[str]) -> tuple[tuple[bool, int], int]:
    """How good the best header is, and its position: the first row that names the column, or else the fullest."""
    worth = [(any(_fold(cell) in names for cell in row), sum(map(bool, row))) for row in rows] or [(False, 0)]
    return max(worth), worth.index(max(worth))


def _records(rows: Iterable[list[str]], path: Path, names: Sequence[str], *, ragged: bool = False) -> _Records:
    numbered = enumerate(rows, 1)
    start = list(islice(numbered, TITLE_ROWS))
    position = _header([cells for _, cells in start], names)[1]
    given = [cell.strip() for cell in start[position][1]] if start else []
    header = [f"{cell} #{place + 1}" if cell and cell in given[:place] else cell for place, cell in enumerate(given)]
    for number, cells in chain(start[position + 1 :], numbered):
        if not ragged and "".join(cells[len(header) :]).strip():
            raise BadRowError(path=path, line=number, cause="more cells than columns")
        # A table copied from a chat ends in a fence.
        if "".join(cells).strip() not in ("", "```"):
            yield number, {heading: cell for heading, cell in zip(header, cells, strict=False) if heading}
