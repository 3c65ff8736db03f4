"""Suggesting for each row of a table."""

import csv
import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from core.engine import suggest
from core.errors import FileTypeError, UserError
from core.files import Row, as_text_cell, new_file
from core.model import Model
from core.posting import read_posting
from core.request import Request, Suggestion

OUTPUTS = (".jsonl", ".csv")
_HEADER = ("row", "role", "rank", "text", "score", "distinctiveness", "engine", "style", "evidence", "error")


def suggest_rows(model: Model, rows: Sequence[Row], request: Request) -> Iterator[Suggestion | UserError]:
    """A bad row gives its error, and the others go on."""
    request.limits()
    for row in rows:
        try:
            yield suggest(
                model, read_posting(row.get("body", "")), replace(request, role=request.role or row.get("role", ""))
            )
        except UserError as error:
            yield error


def write_results(
    results: Iterator[Suggestion | UserError], path: Path, *, overwrite: bool
) -> Iterator[Suggestion | UserError]:
    """Write each result as it comes, and pass it on."""
    if path.suffix.lower() not in OUTPUTS:
        raise FileTypeError(path=path, suffixes=", ".join(OUTPUTS))
    table = path.suffix.lower() == ".csv"
    # Japanese Excel reads UTF-8 only behind a byte order mark.
    encoding = "utf-8-sig" if table else "utf-8"
    with new_file(path, overwrite=overwrite) as partial, partial.open("w", encoding=encoding, newline="") as file:
        writer = csv.DictWriter(file, _HEADER)
        if table:
            writer.writeheader()
        for number, result in enumerate(results, 1):
            if table:
                writer.writerows({"row": number} | cells for cells in _cells(result))
            else:
                failed = {"role": "", "candidates": [], "error": str(result)}
                print(
                    json.dumps(failed if isinstance(result, UserError) else result.as_json(), ensure_ascii=False),
                    file=file,
                )
            file.flush()
            yield result


def _cells(result: Suggestion | UserError) -> Iterator[dict[str, object]]:
    if isinstance(result, UserError):
        yield {"error": str(result)}
        return
    for rank, candidate in enumerate(result.candidates, 1):
        cells = {"role": result.role, "rank": rank} | candidate.as_json()
        yield {name: as_text_cell(value) for name, value in cells.items()}
