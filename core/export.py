"""Drafts as a file for a spreadsheet or a program."""

import csv
import io
import json
from collections.abc import Callable, Sequence
from pathlib import Path

from core.errors import FileTypeError
from core.files import as_text_cell, new_file
from core.library.drafts import Draft

COLUMNS = {
    "client": "Client",
    "role": "Role",
    "text": "Catchcopy",
    "original": "Original",
    "status": "Status",
    "favourite": "Favourite",
    "rating": "Rating",
    "score": "Score",
    "distinctiveness": "Distinctiveness",
    "generator": "Generator",
    "evidence": "Evidence",
    "tags": "Tags",
    "note": "Note",
}
"""Each field, which is its key in JSON, and its English heading in a spreadsheet."""


def export(
    drafts: Sequence[Draft], path: Path, translate: Callable[[str], str] = str, *, overwrite: bool = False
) -> None:
    records = [{name: getattr(draft, name) for name in COLUMNS} for draft in drafts]
    shown = (record | {"status": translate(record["status"].capitalize())} for record in records)
    rows = [list(map(translate, COLUMNS.values())), *(list(record.values()) for record in shown)]
    with new_file(path, overwrite=overwrite) as partial:
        match path.suffix.lower():
            case ".json":
                partial.write_text(json.dumps(records, ensure_ascii=False, indent=2), encoding="utf-8")
            case ".csv":
                # Japanese Excel reads UTF-8 only behind a byte order mark.
                with partial.open("w", encoding="utf-8-sig", newline="") as file:
                    csv.writer(file).writerows(map(as_text_cell, row) for row in rows)
            case ".xlsx":
                partial.write_bytes(_workbook(rows))
            case _:
                raise FileTypeError(path=path, suffixes=".csv, .xlsx, .json, .pdf")


def _workbook(rows: Sequence[Sequence[object]]) -> bytes:
    from xlsxwriter import Workbook

    data = io.BytesIO()
    # In memory, or it would leave the user's text in temporary files.
    with Workbook(data, {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}) as workbook:
        sheet = workbook.add_worksheet()
        # Even so, it would take {=…} for an array formula.
        sheet.add_write_handler(str, type(sheet).write_string)
        sheet.write_row(0, 0, rows[0], workbook.add_format({"bold": True}))
        for number, row in enumerate(rows[1:], 1):
            sheet.write_row(number, 0, row)
        for column, name in enumerate(COLUMNS):
            sheet.set_column(column, column, 64 if name in ("text", "original", "evidence") else 16)
        sheet.freeze_panes(1, 0)
    return data.getvalue()
