"""Backups in the window, and moving the library between computers."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QListWidget, QWidget

from app.delivery import ask_to_open, ask_to_save
from app.desk import Desk
from app.forms import Form
from app.translation import tr
from app.widgets import label, narrow

FIRST_LOOK_MS, LOOK_MS = 5_000, 300_000
SUFFIX = "tsukami-library"


class Safekeeping(QObject):
    changing = Signal()
    """All that is on screen should be saved now."""
    replaced = Signal()
    """The library holds something else than the window shows."""

    def __init__(self, window: QWidget, desk: Desk) -> None:
        super().__init__(window)
        self._window, self._desk, self._library = window, desk, desk.library
        self._thread = ThreadPoolExecutor(1)
        self._timer = QTimer(self)
        self._timer.timeout.connect(self.back_up)
        self._timer.start(FIRST_LOOK_MS)

    def back_up(self) -> None:
        self._timer.start(LOOK_MS)
        self._in_background(self._library.backups.make_if_due, lambda _: None)

    def ask_to_restore(self) -> None:
        backups, times = self._library.backups.all(), narrow(QListWidget())
        times.setAccessibleName(tr("Backups"))
        times.addItems([f"{backup.time.astimezone():%Y-%m-%d %H:%M:%S}" for backup in backups])
        times.setCurrentRow(0)

        def restore() -> None:
            self.changing.emit()
            self._library.backups.restore(backups[times.currentRow()])
            self.replaced.emit()
            self._desk.said.emit(tr("Restored."))

        hint = tr("The library goes back to the time that you choose. What it holds now is backed up first.")
        form = Form(self._window, tr("Backups"))
        form.lay_out(
            label(hint if backups else tr("There is no backup yet."), wrap=True),
            times,
            save=restore,
            verb=tr("Restore"),
        )
        form.save.setEnabled(bool(backups))
        form.open()

    def ask_to_export(self) -> None:
        def export(path: Path) -> None:
            self.changing.emit()
            done = tr("Exported to {name}.", name=path.name)
            self._in_background(lambda: self._library.backups.export(path), lambda _: self._desk.said.emit(done))

        ask_to_save(self._window, {SUFFIX: tr("Library")}, f"Tsukami {date.today()}", export)

    def ask_to_import(self) -> None:
        def take_in(path: Path) -> None:
            self.changing.emit()
            self._in_background(lambda: self._library.take_in(path), imported)

        def imported(count: int) -> None:
            self.changing.emit()
            self.replaced.emit()
            self._desk.said.emit(tr("Added {count} postings.", count=count))

        ask_to_open(self._window, tr("Library"), (f".{SUFFIX}", ".sqlite"), take_in)

    def close(self) -> None:
        self._timer.stop()
        self._thread.shutdown()

    def _in_background[T](self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        self._desk.on_success(self._thread.submit(work), self, then)
