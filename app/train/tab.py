"""The Train tab. A run lives in its folder, so the tab only watches that, and can take one up after a restart."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from app.desk import Desk
from app.forms import confirm
from app.train.monitor import Monitor
from app.train.setup import Setup
from app.translation import tr
from app.widgets import STRETCH, button, column, fill, label, row
from core import shelf
from core.errors import UnfinishedRunError
from core.training.plan import Run, Status, read_status, unfinished
from core.training.process import TrainingProcess

LOOK_MS = 400


class TrainTab(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._name = desk.training.name if desk.training else next(iter(unfinished()), "")
        self._starting = False
        self.setup, self.monitor, self.run = Setup(desk), Monitor(), label(kind="muted")
        self.start = button(tr("Start"), self._start, "primary")
        self.cancel = button(tr("Cancel"), self._cancel)
        self.resume = button(tr("Resume"), self._resume, "primary")
        self.discard = button(tr("Discard…"), self._ask_to_discard)
        self.use = button(tr("Use the new model"), self._use, "primary")
        left = fill(QWidget(), column(self.setup, row(STRETCH, self.start), grow=self.setup))
        left.setFixedWidth(380)
        actions = row(self.run, STRETCH, self.discard, self.cancel, self.resume, self.use)
        actions.addStrut(30)
        right = column(self.monitor, actions, grow=self.monitor)
        fill(self, row(left, right, grow=right, spacing=16), 10)
        self._watch = QTimer(self, interval=LOOK_MS)
        self._watch.timeout.connect(self.refresh)
        self.setup.changed.connect(self.refresh)
        desk.models_changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        process = self._desk.training
        if process and not process.running:
            self._desk.training = None
            if error := process.failure():
                self._desk.failed.emit(error)
            elif not process.cancelled:
                self._desk.said.emit(tr("Training has finished."))
            self._desk.models_changed.emit()
            return
        running, done = bool(process) or self._starting, self._name in shelf.names()
        paused = not running and self._name in unfinished()
        folder = shelf.folder_of(self._name) if done else shelf.run_folder(self._name) if running or paused else None
        self.monitor.show_status(read_status(folder) if folder else Status(), running=running)
        self.run.setText(self._name if folder else "")
        self.setup.setEnabled(not running)
        self.start.setEnabled(not running and bool(self.setup.pairs.usable))
        self.cancel.setVisible(running)
        self.cancel.setEnabled(bool(process and not process.cancelled))
        for action in (self.resume, self.discard):
            action.setVisible(paused)
        self.use.setVisible(done and not running and shelf.in_use() != self._name)
        (self._watch.start if running else self._watch.stop)()

    def _start(self) -> None:
        self._desk.failed.emit(None)
        plan = self.setup.plan()
        shelf.new_folder(plan.name)
        if plan.name in unfinished():
            self._name = plan.name
            self.refresh()
            raise UnfinishedRunError(name=plan.name)
        self._name, self._starting = plan.name, True
        self.refresh()
        self._desk.when_done(self._desk.engine.call(Run.begin, plan, self.setup.pairs.usable), self, self._begun)

    def _begun(self, run: object) -> None:
        self._starting = False
        if isinstance(run, Run):
            self._resume()
        else:
            self.refresh()
            self._desk.failed.emit(run)

    def _resume(self) -> None:
        self._desk.failed.emit(None)
        self._desk.training = TrainingProcess(self._name)
        self.refresh()

    def _cancel(self) -> None:
        if self._desk.training:
            self._desk.training.cancel()
        self.refresh()

    def _ask_to_discard(self) -> None:
        def discard() -> None:
            Run(self._name).discard()
            self._name = next(iter(unfinished()), "")
            self.refresh()

        confirm(self, tr("Discard what “{name}” has learned so far?", name=self._name), discard)

    def _use(self) -> None:
        self._desk.use_model(self._name)
