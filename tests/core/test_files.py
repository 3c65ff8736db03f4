import csv
import json

import pytest
from openpyxl import load_workbook

from core.errors import BadRowError, FileTakenError, LargeFileError, MissingColumnError, NotTextError
from core.export import export
from core.files import LARGEST_POSTING, read_table, read_text
from core.steering import Steering


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
@pytest.mark.parametrize("text", ["髙い技術を①から学べます。", "営業です"])
def test_text_reads_the_same_in_each_encoding(tmp_path, encoding, text):
    (path := tmp_path / "求人.txt").write_text(text, encoding=encoding)
    assert read_text(path) == text


@pytest.mark.parametrize(
    ("data", "error"),
    [
        (b"\x89PNG\r\n\x1a\n\x81\x00\x81", NotTextError),
        pytest.param(b"a" * (LARGEST_POSTING + 1), LargeFileError, id="large"),
    ],
)
def test_what_is_not_text_is_refused(tmp_path, data, error):
    (path := tmp_path / "file.txt").write_bytes(data)
    with pytest.raises(error):
        read_text(path)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", 'Body,copy\r\n"一,行\n二",題\r\n'),
        ("a.CSV", '求人一覧\n\n本文;タイトル\n;\n"一,行\n二";題\n'),
        ("a.tsv", '募集要項\tキャッチコピー\n"一,行\n二"\t題'),
        ("a.jsonl", '\n{"body": "一,行\\n二", "copy": "題", "other": 1}\n\n'),
    ],
)
def test_tables_read_the_same_however_they_are_saved(tmp_path, name, text):
    (path := tmp_path / name).write_bytes(text.encode("cp932"))
    assert read_table(path, ["body"]) == [{"body": "一,行\n二", "copy": "題"}]


@pytest.mark.parametrize(
    ("name", "text", "error"),
    [("a.csv", "text\nあ", MissingColumnError), ("a.csv", "body\nあ,い", BadRowError), ("a.jsonl", "{", BadRowError)],
)
def test_a_bad_table_is_refused(tmp_path, name, text, error):
    (path := tmp_path / name).write_text(text, encoding="utf-8")
    with pytest.raises(error):
        read_table(path, ["body"])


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
