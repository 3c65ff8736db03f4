import csv
import os
import signal
from contextlib import closing

import pytest
from PySide6.QtWidgets import QComboBox, QLineEdit, QMessageBox

from app.forms import Form
from core import shelf
from core.engine import suggest
from core.paths import BUNDLED_MODEL
from core.request import Generator, Request
from core.training.plan import read_status
from core.worker import EngineProcess


@pytest.fixture
def engine(home):
    """One that knows this test's data folder."""
    with closing(EngineProcess(BUNDLED_MODEL)) as process:
        yield process


def step():
    return read_status(shelf.run_folder("自社")).step


def test_a_model_is_trained_through_a_cancel_a_kill_and_a_restart_and_then_used(
    user, tiny, pair_rows, tmp_path, sample
):
    with (table := tmp_path / "過去.csv").open("w", encoding="utf-8-sig", newline="") as file:
        rows = [(row["body"], row["copy"], "別案") for row in pair_rows]
        csv.writer(file).writerows([("本文", "タイトル", "キャッチコピー"), *rows, ("", "題", "")])
    user.window.desk.use_model("tiny")
    user.press("Ctrl+4")
    tab = user.window.train
    user.click(tab.setup.table)
    user.choose_file(table)
    user.until(lambda: user.window.findChildren(Form))
    assert user.dialog(Form).findChild(QComboBox).currentText() == "タイトル"
    user.click(user.dialog(Form).save)
    user.until(tab.start.isEnabled)
    assert "12 pairs" in tab.setup.summary.text()
    assert tab.setup.skipped.item(0).text().startswith("14: The posting is empty")

    tab.setup.name.setText("自社")
    tab.setup.epochs.setValue(25)
    user.click(tab.start)
    user.until(lambda: tab.monitor.curves[2].points)
    user.click(tab.cancel)
    user.until(tab.resume.isVisible)
    cancelled = step()
    user.click(tab.resume)
    user.until(lambda: step() > cancelled)
    os.kill(user.window.desk.training._process.pid, signal.SIGKILL)
    user.until(lambda: "stopped unexpectedly" in user.message)
    assert shelf.names() == ["bundled", "tiny"]

    user.restart()
    user.press("Ctrl+4")
    tab = user.window.train
    assert tab.monitor.curves[0].points
    user.click(tab.resume)
    user.until(tab.use.isVisible, patience=4)
    assert (shelf.in_use(), tab.monitor.comparison.rowCount(), len(tab.monitor.curves[2].points)) == ("tiny", 1, 25)
    user.click(tab.use)
    user.press("Ctrl+1")
    user.generate(sample)
    assert user.lines
    assert (shelf.in_use(), user.engine.model.name) == ("自社", "自社")


def test_the_model_in_use_is_renamed_exported_and_deleted(user, tiny, tmp_path):
    user.press("Ctrl+5")
    tab = user.window.shelf
    tab.models.setCurrentRow(1)
    user.click(tab.use)
    user.click(tab.rename)
    user.dialog(Form).findChild(QLineEdit).setText("別名")
    user.click(user.dialog(Form).save)
    assert user.engine.model == shelf.folder_of("別名")
    user.click(tab.give)
    user.choose_file(tmp_path / "out")
    user.until((tmp_path / "out.tsukami-model").exists)
    user.click(tab.delete)
    user.click(next(one for one in user.dialog(QMessageBox).buttons() if one.text() == "Delete"))
    assert (tab.models.count(), user.engine.model) == (1, BUNDLED_MODEL)


def test_a_blind_verdict_goes_to_the_writer_of_the_line(user, sample, bundled, posting):
    user.write.save()
    user.press("Ctrl+5")
    blind = user.window.shelf.blind
    user.click(blind.start)
    user.until(blind.next.isEnabled)
    headline = suggest(bundled, posting, Request(1, (Generator.HEADLINE,))).candidates[0].text
    [entry] = [entry for entry in blind.entries if entry.line.text() == headline]
    entry.boxes["specific"].click()
    assert not blind.posting.toPlainText()
    user.click(blind.next)
    assert blind.posting.toPlainText() == sample
    user.click(blind.next)
    assert [blind.tally.index(0, column).data() for column in (1, 2)] == ["0%  (n = 1)", "100%  (n = 1)"]
