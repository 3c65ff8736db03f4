"""The Batch tab. Each row goes into the library as it is finished, so cancelling loses nothing."""

from functools import partial
from pathlib import Path
from typing import override

from PySide6.QtGui import QShowEvent, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QProgressBar, QWidget

from app.columns import read_asking
from app.delivery import ask_to_export, ask_to_open
from app.desk import Desk
from app.names import medium_names
from app.theme import colour
from app.translation import tell, tr
from app.widgets import STRETCH, Choice, button, captioned, column, fill, label, row, table
from core.errors import UserError
from core.request import Suggestion
from core.steering import Steering
from core.tables import TABLES, Row, Table, read_table


class BatchTab(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._library = desk, desk.library
        self._rows: list[Row] = []
        self._saved: dict[int, int] = {}
        """The posting that each finished row became."""
        self._running = self._waiting = False
        self.client = Choice[int | None](tr("Client"), {None: ""})
        self.medium = Choice[str](tr("Medium"), {"": ""})
        self.choose = button(tr("Choose a table…"), self._choose)
        self.start = button(tr("Start"), self._start, "primary")
        self.cancel = button(tr("Cancel"), self._cancel)
        self.deliver = button(tr("Export…"), self.export, tip="Ctrl+E")
        self.progress = QProgressBar(textVisible=False)
        self.progress.setAccessibleName(tr("Progress"))
        self.summary = label(kind="muted", wrap=True)
        self.results = QStandardItemModel(0, 3, self)
        self.results.setHorizontalHeaderLabels([tr("Row"), tr("Role"), tr("First candidate")])
        self.table = table(tr("Results"), self.results, (60, 220, 0))
        self.table.activated.connect(self._open)
        for choice in (self.client, self.medium):
            choice.setFixedWidth(180)
        buttons = column(STRETCH, row(self.choose, self.cancel, self.start))
        top = row(captioned(self.client), captioned(self.medium), STRETCH, buttons, spacing=10)
        bottom = row(self.summary, self.deliver, grow=self.summary)
        fill(self, column(top, self.progress, self.table, bottom, grow=self.table, spacing=8), 10)
        self._update()

    def load(self, path: Path) -> None:
        if not self._running and not self._waiting:
            read_asking(self, self._desk, partial(self._desk.engine.call, read_table, path, ["body"]), self._loaded, {})

    def export(self) -> None:
        ask_to_export(
            self, self._desk, [one for saved in self._saved.values() for one in self._library.drafts.on_desk(saved)]
        )

    def _choose(self) -> None:
        ask_to_open(self, tr("Tables"), TABLES, self.load)

    def _loaded(self, read: Table) -> None:
        self._rows, self._saved, self._running = read.rows, {}, False
        self.results.setRowCount(0)
        self._update()

    def _start(self) -> None:
        self._running = True
        self._next()

    def _cancel(self) -> None:
        self._running = False
        self._update()

    def _next(self) -> None:
        position = self.results.rowCount()
        self._running = self._running and position < len(self._rows)
        if self._running and not self._waiting:
            cells, client = self._rows[position], self.client.value()
            steering = Steering(self.medium.value(), role=cells.get("role", ""))
            text = "\n".join(cells.get("body", "").splitlines())
            future = self._desk.engine.suggest(text, self._library.request(steering, client))
            self._desk.when_done(future, self, lambda result: self._finish_row(result, text, steering, client))
            self._waiting = True
        self._update()

    def _finish_row(self, result: Suggestion | UserError, text: str, steering: Steering, client: int | None) -> None:
        position, running = self.results.rowCount(), self._running
        # Stopped for now, so that a library that cannot be written leaves the row to be tried again.
        self._running = self._waiting = False
        self._update()
        if isinstance(result, UserError):
            cells = [QStandardItem(), QStandardItem(tell(result))]
            cells[1].setForeground(colour("warning"))
        else:
            self._saved[position] = self._library.add_finished(text, client, steering, result)
            cells = [QStandardItem(result.role), QStandardItem(result.candidates[0].text)]
        self.results.appendRow([QStandardItem(str(position + 1)), *cells])
        self._running = running
        self._next()

    def _update(self) -> None:
        done, total = self.results.rowCount(), len(self._rows)
        self.progress.setRange(0, max(1, total))
        self.progress.setValue(done)
        self.start.setEnabled(done < total and not self._running)
        self.start.setText(tr("Continue") if 0 < done < total else tr("Start"))
        self.cancel.setEnabled(self._running)
        self.deliver.setEnabled(bool(self._saved))
        for control in (self.choose, self.client, self.medium):
            control.setEnabled(not self._running and not self._waiting)
        self.summary.setText(
            tr(
                "{done} of {total} rows done, {failed} failed. Double-click a row to open it.",
                done=done,
                total=total,
                failed=done - len(self._saved),
            )
            if total
            else tr(
                "Choose a table with one posting a row, in a column named body, 本文 or 募集要項. "
                "Results go to the library."
            )
        )

    def _open(self) -> None:
        if posting_id := self._saved.get(self.table.currentIndex().row()):
            self._desk.opened.emit(posting_id, 0)

    @override
    def showEvent(self, event: QShowEvent) -> None:
        self.client.offer({None: tr("No client"), **{client.id: client.name for client in self._library.clients.all()}})
        self.medium.offer(medium_names(self._library))
