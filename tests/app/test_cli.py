import csv
import io
import json
import subprocess
import sys
from pathlib import Path

import pytest

from app.cli import main
from core.paths import RESOURCES

SAMPLE = str(RESOURCES / "sample.txt")


@pytest.fixture
def pairs(tmp_path, pair_rows):
    (path := tmp_path / "pairs.jsonl").write_text("\n".join(map(json.dumps, pair_rows)))
    return str(path)


def test_the_installed_command_gives_the_same_list_as_another_process(tmp_path, sample, capsys):
    command = [Path(sys.executable).with_name("tsukami"), "suggest", "-", "--json"]
    done = subprocess.run(command, input=sample.encode("utf-16"), capture_output=True, check=True, cwd=tmp_path)
    assert main(["suggest", SAMPLE, "--json"]) == 0
    answer = json.loads(done.stdout)
    assert answer == json.loads(capsys.readouterr().out)
    assert answer["role"] in sample
    assert [list(one) for one in answer["candidates"]] == [
        ["text", "score", "distinctiveness", "engine", "style", "evidence"]
    ] * 10


@pytest.mark.parametrize(
    ("arguments", "given", "cause"),
    [
        (["suggest", "-"], "", "empty"),
        (["suggest", "-"], "Hello there", "not in Japanese"),
        (["suggest", "missing.txt"], "", "missing.txt"),
        (["suggest", SAMPLE, "--model", "../x"], "", "../x"),
        (["suggest", SAMPLE, "--medium", "radio"], "", "radio"),
        (["check", " "], "", "empty"),
        (["train", SAMPLE, "--name", "../x"], "", "../x"),
    ],
)
def test_a_users_error_names_its_cause_and_exits_with_2(monkeypatch, capsys, arguments, given, cause):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(given.encode())))
    assert main(arguments) == 2
    out, message = capsys.readouterr()
    assert (out, cause in message) == ("", True)


def test_check_exits_with_1_on_a_finding(capsys, library):
    library.clients.save("甲社", banned="激安")
    assert main(["check", "仲間を募集"]) == 0
    assert main(["check", "激安！9999名の営業マン", "--posting", SAMPLE, "--client", "甲社", "--json"]) == 1
    assert [one["kind"] for one in json.loads(capsys.readouterr().out)["findings"]] == ["banned", "fact", "gender"]


def test_a_batch_keeps_order_goes_past_a_bad_row_and_replaces_nothing(tmp_path, sample, tiny, capsys):
    table, out = tmp_path / "in.jsonl", tmp_path / "out.jsonl"
    table.write_text("\n".join(json.dumps({"body": body}) for body in ("", sample)))
    arguments = ["batch", str(table), str(out), "-n", "3", *tiny]
    assert main(arguments) == 2
    assert "Row 1" in capsys.readouterr().err
    assert [len(json.loads(line)["candidates"]) for line in out.read_bytes().splitlines()] == [0, 3]
    out.write_text("mine")
    assert (main(arguments), out.read_text()) == (2, "mine")


@pytest.mark.parametrize("preset", ["paper", "copying"])
def test_a_trained_model_can_be_evaluated(pairs, tiny, capsys, preset):
    assert main(["train", pairs, "--name", "自社", "--preset", preset, "--epochs", "1", *tiny]) == 0
    capsys.readouterr()
    assert main(["models"]) == 0
    assert capsys.readouterr().out.split() == ["bundled", "tiny", "自社"]
    assert main(["evaluate", pairs, "--model", "自社", "--json", "-n", "1"]) == 0
    figures = json.loads(capsys.readouterr().out)
    assert figures["candidates"] == 1
    assert 0 < figures["rouge_l"] <= figures["rouge_1"] < 100
    assert main(["train", pairs, "--name", "自社"]) == 2


def test_a_damaged_model_gets_a_message(home, tiny, capsys):
    (home / "models" / "tiny" / "encdec-0.safetensors").write_bytes(b"cut short")
    assert main(["suggest", SAMPLE, *tiny]) == 2
    assert "damaged" in capsys.readouterr().err


def test_the_experiments_write_tables_and_plots(pairs, tiny, tmp_path):
    arguments = [
        "evaluate",
        pairs,
        "--experiments",
        str(out := tmp_path / "実験"),
        "--epochs",
        "1",
        "--seeds",
        "2",
        *tiny,
    ]
    assert main([*arguments, "--variants", "encdec", "paper"]) == 0
    rows = {row[""]: row for row in csv.DictReader((out / "encdec.csv").read_text("utf-8-sig").splitlines())}
    assert list(rows) == ["encdec", "paper", "real titles"]
    assert float(rows["paper"]["cosine"]) > float(rows["encdec"]["cosine"])
    assert {path.stem for path in out.glob("*.svg")} == {"encdec", "gains", "keywords", "headlines"}
    assert main(arguments) == 2
