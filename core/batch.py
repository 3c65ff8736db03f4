"""Suggesting for each row of a table. Finished rows are kept in a journal, so an interrupted batch can go on."""

import csv
import hashlib
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from core.errors import FileTypeError, UserError
from core.files import as_text_cell, new_file, refuse_taken, writing
from core.posting import Posting, read_posting
from core.request import Request, Suggestion
from core.tables import Row

OUTPUTS = (".jsonl", ".csv")
_HEADER = ("row", "role", "rank", "text", "score", "distinctiveness", "engine", "style", "evidence", "error")

type Engine = Callable[[Posting, Request], Suggestion]
type Result = dict[str, Any]
"""A suggestion as JSON. A row that failed has no candidates, and an `error`."""


def suggest_row(engine: Engine, row: Row, request: Request) -> Result:
    try:
        posting = read_posting(row.get("body", ""))
        return engine(posting, replace(request, role=request.role or row.get("role", ""))).as_json()
    except UserError as error:
        return {"role": "", "candidates": [], "error": str(error)}


def refuse_output(path: Path, *, overwrite: bool) -> None:
    if path.suffix.lower() not in OUTPUTS:
        raise FileTypeError(path=path, suffixes=", ".join(OUTPUTS))
    refuse_taken(path, overwrite=overwrite)


def run_batch(
    engine: Engine, rows: Sequence[Row], request: Request, model: str, path: Path, *, overwrite: bool
) -> Iterator[Result]:
    """Yields each row's result. Rows that the journal has for the same text, request and model are not redone."""
    refuse_output(path, overwrite=overwrite)
    journal = path.with_name(path.name + ".partial")
    with writing(path):
        journal.touch()
        with journal.open("r+b") as file:
            for row in rows:
                key = hashlib.sha256(repr((row, request, model)).encode()).hexdigest()[:16].encode() + b" "
                place, line = file.tell(), file.readline()
                if not (line.startswith(key) and line.endswith(b"\n")):
                    line = key + json.dumps(suggest_row(engine, row, request)).encode() + b"\n"
                    file.seek(place)
                    file.truncate()
                    file.write(line)
                    file.flush()
                yield json.loads(line.removeprefix(key))
            file.truncate(file.tell())
            file.seek(0)
            with new_file(path, overwrite=overwrite) as unfinished:
                write = _write_csv if path.suffix.lower() == ".csv" else _write_json_lines
                write((json.loads(line.partition(b" ")[2]) for line in file), unfinished)
        journal.unlink()


def _write_json_lines(results: Iterable[Result], path: Path) -> None:
    with path.open("w", encoding="utf-8", errors="replace", newline="") as file:
        file.writelines(json.dumps(result, ensure_ascii=False) + "\n" for result in results)


def _write_csv(results: Iterable[Result], path: Path) -> None:
    # Japanese Excel reads UTF-8 only behind a byte order mark.
    with path.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        writer = csv.DictWriter(file, _HEADER)
        writer.writeheader()
        for number, result in enumerate(results, 1):
            if "error" in result:
                writer.writerow({"row": number, "error": result["error"]})
            for rank, candidate in enumerate(result["candidates"], 1):
                cells = {"row": number, "role": result["role"], "rank": rank} | candidate
                writer.writerow({name: as_text_cell(value) for name, value in cells.items()})
