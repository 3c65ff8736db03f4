import csv
import json
from pathlib import Path

import pytest
from openpyxl import load_workbook

from core.errors import FileTakenError, UnwritableFileError
from core.export import export
from core.files import new_file
from core.steering import Steering


@pytest.mark.parametrize("text", ["=1+1", "{=A1}", "＋髙"])
def test_exports_keep_text_as_text(library, tmp_path, text):
    blank = library.drafts.add_blank(library.postings.save("本文です", None, Steering()))
    drafts = [library.drafts.change(blank, text=text)]
    for suffix in ("csv", "xlsx", "json"):
        export(drafts, tmp_path / f"out.{suffix}")
    assert (tmp_path / "out.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    [row] = csv.DictReader((tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines())
    assert row["Catchcopy"] == (text if text[0] == "{" else f"'{text}")
    cell = load_workbook(tmp_path / "out.xlsx").active["C2"]
    assert (cell.value, cell.data_type) == (text, "s")
    assert json.loads((tmp_path / "out.json").read_bytes())[0]["text"] == text
    with pytest.raises(FileTakenError):
        export(drafts, tmp_path / "out.csv")


def test_a_full_disk_leaves_the_old_file_and_no_other(tmp_path):
    (path := tmp_path / "out.csv").write_text("mine")

    def fill():
        with new_file(path, overwrite=True) as unfinished:
            unfinished.write_text("half")
            Path("/dev/full").write_text("rest")

    with pytest.raises(UnwritableFileError, match="No space"):
        fill()
    assert [(one.name, one.read_text()) for one in tmp_path.iterdir()] == [("out.csv", "mine")]
