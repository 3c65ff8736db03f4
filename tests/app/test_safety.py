import json
import os
import subprocess
import sys
from contextlib import closing

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QAction, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from app.forms import Form
from app.start import only_window, open_library
from core.errors import AlreadyOpenError, RecoveredError, StartedAnewError
from core.steering import Steering

WATCHER = """
import os, sys
def watch(event, arguments):
    if event == "socket.__new__" and arguments[1] not in (1, -1) or event.startswith(("socket.get", "socket.connect")):
        print(event, arguments, file=open(os.environ["SEEN"], "a"))
sys.addaudithook(watch)
print("watching", file=open(os.environ["SEEN"], "a"))
"""
WHOLE_RUN = """
import sys
from pathlib import Path
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from app import cli, start

class Driven(start.Window):
    def showEvent(self, event):
        self.write.generate()
        self.train.setup.load(Path(sys.argv[1]))
        self.train.setup.name.setText("new")
        self.train.setup.epochs.setValue(1)
        self.train.setup.changed.connect(self.train.start.click)
        self.desk.failed.connect(lambda error: error and QApplication.exit(1))
        self.desk.models_changed.connect(self.end)

    def end(self):
        tables = [path.read_text() for path in Path("/proc/net").glob("[tu][cd]p*")]
        inodes = {line.split()[9] for table in tables for line in table.splitlines()[1:]}
        opened = {str(path.readlink())[8:-1] for path in Path("/proc/self/fd").iterdir() if path.exists()}
        print(len(self.write.cards.shown), len(inodes & opened))
        self.close()

start.Window = Driven
sys.exit(cli.main([]))
"""


def test_a_whole_run_with_training_opens_no_network_socket(tiny, home, tmp_path, pair_rows):
    """Python's audit hook watches all three processes. Qt's own sockets would show among the window's open files."""
    (tmp_path / "sitecustomize.py").write_text(WATCHER)
    (pairs := tmp_path / "pairs.jsonl").write_text("\n".join(map(json.dumps, pair_rows)))
    (home / "models" / ".in-use").write_text("tiny")
    environment = os.environ | {"PYTHONPATH": str(tmp_path), "SEEN": str(seen := tmp_path / "seen")}
    done = subprocess.run(
        [sys.executable, "-c", WHOLE_RUN, pairs],
        env=environment,
        capture_output=True,
        text=True,
        timeout=300,
        check=False,
    )
    assert (done.returncode, done.stdout) == (0, "10 0\n"), done.stderr
    assert (home / "models" / "new").exists()
    assert set(seen.read_text().splitlines()) == {"watching"}
    assert seen.read_text().count("watching") >= 3


def test_a_second_window_is_refused(qapp, home):
    lock = only_window(home)
    with pytest.raises(AlreadyOpenError):
        only_window(home)
    lock.unlock()
    assert only_window(home).isLocked()


@pytest.mark.parametrize(("backed_up", "notice"), [(True, RecoveredError), (False, StartedAnewError)])
@pytest.mark.parametrize("sound_bytes", [0, 8192])
def test_a_damaged_library_is_set_aside_and_its_backup_opened(library, home, backed_up, notice, sound_bytes):
    library.postings.save("本文です", None, Steering())
    if backed_up:
        library.backups.make()
        library.backups.make()
        library.backups.all()[0].path.write_bytes(b"damaged too" * 99)
    library.close()
    whole = (path := home / "library.sqlite").read_bytes()
    path.write_bytes(damaged := whole[:sound_bytes].ljust(len(whole), b"x"))
    opened, error = open_library(path)
    with closing(opened):
        assert (type(error), len(opened.postings.all())) == (notice, backed_up)
    assert error.details["path"].read_bytes() == damaged


def test_a_backup_is_restored_in_the_window(user, sample):
    user.write.save()
    user.window.safekeeping.back_up()
    user.until(user.library.backups.all)
    user.write.posting.editor.insertPlainText("追記。")
    next(action for action in user.window.findChildren(QAction) if action.text() == "Restore a backup…").trigger()
    user.click(user.dialog(Form).save)
    user.until(lambda: user.write.text == sample)
    user.restart()
    assert (user.write.text, len(user.library.backups.all())) == (sample, 2)


@pytest.mark.parametrize(
    ("name", "shown", "message"), [("a.html", "保育士を募集します。", ""), ("a.pdf", None, "not the PDF")]
)
def test_a_dropped_file_opens_or_says_why_not(user, tmp_path, sample, name, shown, message):
    (path := tmp_path / name).write_text("<nav>戻る</nav><p>保育士を募集します。", encoding="utf-8")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    rest = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    for event in (QDragEnterEvent(QPointF(9, 9), *rest), QDropEvent(QPointF(9, 9), *rest)):
        QApplication.sendEvent(user.write.posting.editor.viewport(), event)
    user.until(lambda: user.message or user.write.text != sample)
    assert (user.write.text, message in user.message) == (shown or sample, True)
