"""The Library tab: find drafts by client, posting, words and marks, then reopen, export or delete them."""

from functools import partial
from typing import override

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QApplication, QListWidget, QMenu, QWidget

from app.delivery import ask_to_export
from app.desk import Desk
from app.library.bin_dialog import BinDialog
from app.library.table import DraftTable
from app.names import STATUSES, translated
from app.notes import Notes
from app.translation import tr
from app.widgets import STRETCH, Choice, button, column, field, fill, label, narrow, row, table
from core.library.drafts import Draft, Search
from core.library.postings import SavedPosting


class LibraryTab(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._library = desk, desk.library
        self._postings: list[SavedPosting] = []
        self.client = Choice[int | None](tr("Client"), {})
        self.postings = narrow(QListWidget())
        self.postings.setUniformItemSizes(True)
        self.postings.setAccessibleName(tr("Postings"))
        self.reopen = button(tr("Open"), self._open_posting)
        self.reassign = button(tr("Move to…"), tuple)
        self.reassign.setMenu(QMenu(self.reassign))
        self.discard = button(tr("Delete"), self._delete_posting)
        self.words = field(tr("Search"), tr("Search copy, notes and tags"))
        self.words.setClearButtonEnabled(True)
        self.favourites = button("★ " + tr("Favourites"), self._find, toggle=True)
        self.status = Choice(tr("Status"), {"": tr("Any status"), **translated(STATUSES)})
        self.model = DraftTable(self._library.drafts)
        self.table = table(tr("Drafts"), self.model, (28, 0, 120, 130, 80, 64, 90))
        self.notes, self.summary = Notes(wide=True), label(kind="muted")
        self.copy, self.delete = (
            button(tr("Copy"), self._copy, tip="C"),
            button(tr("Delete"), self._delete, tip="Delete"),
        )
        self.bin = button(tr("Bin"), self._open_bin)
        self._lay_out()
        self._connect()

    def _lay_out(self) -> None:
        left = fill(QWidget(), column(self.client, self.postings, row(self.reopen, self.reassign, self.discard)))
        left.setFixedWidth(290)
        actions = row(self.summary, STRETCH, self.copy, self.delete, button(tr("Export…"), self.export, tip="Ctrl+E"))
        filters = row(self.words, self.favourites, self.status, self.bin, grow=self.words)
        right = column(filters, self.table, self.notes, actions, grow=self.table)
        fill(self, row(left, right, grow=right, spacing=12), 10)

    def _connect(self) -> None:
        self.client.currentIndexChanged.connect(self._list_postings)
        for signal in (self.postings.currentRowChanged, self.words.textChanged, self.status.currentIndexChanged):
            signal.connect(self._find)
        self.postings.activated.connect(self._open_posting)
        self.reassign.menu().aboutToShow.connect(self._fill_clients)
        self.table.activated.connect(self._open_draft)
        self.table.selectionModel().selectionChanged.connect(self._selected)
        self.notes.changed.connect(self._annotate)
        for keys, action in (("C", self._copy), ("Ctrl+C", self._copy), ("Delete", self._delete)):
            QShortcut(QKeySequence(keys), self.table, action, context=Qt.ShortcutContext.WidgetShortcut)

    def refresh(self) -> None:
        self.client.offer(
            {None: tr("All clients"), **{client.id: client.name for client in self._library.clients.all()}}
        )
        self._list_postings()

    def export(self) -> None:
        """The selected lines, or else all that the search finds."""
        ask_to_export(self, self._desk, self._selection() or self._library.drafts.search(self.model.search))

    def _posting(self) -> SavedPosting | None:
        position = self.postings.currentRow()
        return self._postings[position - 1] if position > 0 else None

    def _list_postings(self) -> None:
        kept = posting.id if (posting := self._posting()) else None
        self._postings = [one for one in self._library.postings.all() if self.client.value() in (None, one.client_id)]
        with QSignalBlocker(self.postings):
            self.postings.clear()
            self.postings.addItems([tr("All postings"), *(one.title for one in self._postings)])
            self.postings.setCurrentRow(next((row for row, one in enumerate(self._postings, 1) if one.id == kept), 0))
        self._find()

    def _find(self) -> None:
        posting = self._posting()
        for action in (self.reopen, self.reassign, self.discard):
            action.setEnabled(bool(posting))
        marks = self.favourites.isChecked(), self.status.value()
        self.model.find(Search(self.words.text(), self.client.value(), posting.id if posting else None, *marks))
        self._selected()

    def _rows(self) -> list[int]:
        return sorted(index.row() for index in self.table.selectionModel().selectedRows())

    def _selection(self) -> list[Draft]:
        return [self.model.drafts[position] for position in self._rows()]

    def _selected(self) -> None:
        chosen = self._selection()
        self.notes.show_draft(chosen[0] if len(chosen) == 1 else None)
        for action in (self.copy, self.delete):
            action.setEnabled(bool(chosen))
        idle = (
            tr("Double-click a line to open it.")
            if self.model.drafts
            else tr("No lines here. Everything that you generate is kept.")
        )
        self.summary.setText(tr("{count} selected", count=len(chosen)) if chosen else idle)

    def _annotate(self, name: str, value: str) -> None:
        for position in self._rows():
            self.model.change(position, **{name: value})

    def _copy(self) -> None:
        if chosen := self._selection():
            QApplication.clipboard().setText("\n".join(draft.text for draft in chosen))
            self._desk.said.emit(tr("Copied."))

    def _delete(self) -> None:
        if chosen := self._selection():
            self._library.bin.put("draft", [draft.id for draft in chosen])
            self._desk.said.emit(tr("Moved to the bin."))
            self._find()

    def _delete_posting(self) -> None:
        if posting := self._posting():
            self._library.bin.put("posting", [posting.id])
            self._desk.said.emit(tr("Moved to the bin."))
            self._list_postings()

    def _open_posting(self) -> None:
        if posting := self._posting():
            self._desk.opened.emit(posting.id, 0)

    def _open_draft(self) -> None:
        draft = self.model.drafts[self.table.currentIndex().row()]
        self._library.drafts.put_on_desk(draft)
        self._desk.opened.emit(draft.posting_id, draft.id)

    def _fill_clients(self) -> None:
        menu = self.reassign.menu()
        menu.clear()
        for client_id, name in ((None, tr("No client")), *((one.id, one.name) for one in self._library.clients.all())):
            menu.addAction(name.replace("&", "&&"), partial(self._move_posting, client_id))

    def _move_posting(self, client_id: int | None) -> None:
        if posting := self._posting():
            self._library.postings.move(posting.id, client_id)
            self._list_postings()

    def _open_bin(self) -> None:
        dialog = BinDialog(self, self._library.bin)
        dialog.finished.connect(self.refresh)
        dialog.open()

    @override
    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self.refresh()
