import json
from contextlib import closing

import pytest
from openpyxl import Workbook

from core.batch import run_batch
from core.errors import AmbiguousColumnError, BadRowError, EmptyTableError, MissingColumnError, WrongFormatError
from core.request import Request, Suggestion
from core.tables import read_table

ROW = {"body": "一,行\n二", "copy": "題"}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", 'Body,copy\r\n"一,行\n二",題\r\n'),
        ("a.csv", 'sep=,\n BODY , Copy\n"一,行\n二", 題'),
        ("a.CSV", '求人一覧\n\n本文;タイトル\n;\n"一,行\n二";題\n'),
        ("a.tsv", '募集要項\tキャッチコピー\n"一,行\n二"\t題'),
        ("a.jsonl", '\n{"body": "一,行\\n二", "copy": "題", "other": 1}\n\n'),
    ],
)
def test_tables_read_the_same_however_they_are_saved(tmp_path, name, text):
    (path := tmp_path / name).write_bytes(text.encode("cp932"))
    assert read_table(path, ["body", "copy"]).rows == [ROW]


def test_a_workbook_is_read_from_the_sheet_that_has_the_column(tmp_path):
    workbook = Workbook()
    workbook.active.append(["表紙", "2027年", "社外秘", "第1版"])
    sheet = workbook.create_sheet()
    for row in (["求人一覧"], [], [None, "本文", "タイトル"], [], [None, *ROW.values(), "欄外のメモ"]):
        sheet.append(row)
    workbook.save(path := tmp_path / "a.xlsx")
    table = read_table(path, ["body", "copy"])
    assert (table.rows, table.lines, table.headings) == ([ROW], [5], {"body": "本文", "copy": "タイトル"})


@pytest.mark.parametrize(("header", "second"), [("本文,募集要項", "募集要項"), ("body,body", "body #2")])
def test_an_ambiguous_column_is_not_guessed(tmp_path, header, second):
    (path := tmp_path / "a.csv").write_text(f"{header}\n甲,乙", encoding="utf-8")
    with pytest.raises(AmbiguousColumnError) as caught:
        read_table(path, ["body"])
    assert caught.value.headings[1] == second
    assert read_table(path, ["body"], {"body": second}).rows == [{"body": "乙"}]


@pytest.mark.parametrize(
    ("name", "text", "error"),
    [
        ("a.csv", "text\nあ", MissingColumnError),
        ("a.csv", "body\n", EmptyTableError),
        ("a.csv", "body\nあ,い", BadRowError),
        ("a.jsonl", "{", BadRowError),
        ("a.xlsx", "body\nあ", WrongFormatError),
    ],
)
def test_a_bad_table_is_refused(tmp_path, name, text, error):
    (path := tmp_path / name).write_text(text, encoding="utf-8")
    with pytest.raises(error):
        read_table(path, ["body"])


def test_an_interrupted_batch_goes_on_and_redoes_only_what_changed(tmp_path):
    asked, out = [], tmp_path / "out.jsonl"

    def engine(posting, _):
        asked.append(posting.text)
        return Suggestion(posting.text, (), False)

    def batch(bodies):
        return run_batch(engine, [{"body": body} for body in bodies], Request(), "model", out, overwrite=False)

    with closing(batch("あいうえ")) as results:
        assert [next(results)["role"] for _ in range(3)] == [*"あいう"]
    assert not out.exists()
    list(batch("あいかき"))
    assert asked == [*"あいうかき"]
    assert [json.loads(line)["role"] for line in out.read_bytes().splitlines()] == [*"あいかき"]
    assert [path.name for path in tmp_path.iterdir()] == ["out.jsonl"]
