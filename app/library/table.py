"""The drafts that a search finds, read a page at a time as the table scrolls."""

from typing import override

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt

from app.names import STATUSES
from app.translation import tr
from core.library.drafts import Draft, Drafts, Search

PAGE = 200
HEADINGS = ("★", "Catchcopy", "Client", "Role", "Status", "Rating", "Tags")
RATINGS = {1: "Good", 0: "", -1: "Poor"}
_ROOT = QModelIndex()

type Index = QModelIndex | QPersistentModelIndex


class DraftTable(QAbstractTableModel):
    def __init__(self, source: Drafts) -> None:
        super().__init__()
        self._source = source
        self._exhausted = True
        self.search = Search()
        self.drafts: list[Draft] = []

    def find(self, search: Search) -> None:
        drafts = self._source.search(search, PAGE)
        self.beginResetModel()
        self.search, self.drafts, self._exhausted = search, drafts, len(drafts) < PAGE
        self.endResetModel()

    def change(self, position: int, **changes: object) -> None:
        self.drafts[position] = self._source.change(self.drafts[position].id, **changes)
        self.dataChanged.emit(self.index(position, 0), self.index(position, len(HEADINGS) - 1))

    @override
    def canFetchMore(self, parent: Index) -> bool:
        return not self._exhausted

    @override
    def fetchMore(self, parent: Index) -> None:
        # From the start, because a change to a row may have taken it out of the search.
        known = {draft.id for draft in self.drafts}
        found = self._source.search(self.search, 2 * len(self.drafts))
        self._exhausted = len(found) < 2 * len(self.drafts)
        if page := [draft for draft in found if draft.id not in known]:
            self.beginInsertRows(_ROOT, len(self.drafts), len(self.drafts) + len(page) - 1)
            self.drafts += page
            self.endInsertRows()

    @override
    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.drafts)

    @override
    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(HEADINGS)

    @override
    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> str | None:
        return (
            tr(HEADINGS[section])
            if role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
            else None
        )

    @override
    def data(self, index: Index, role: int = 0) -> str | None:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        one = self.drafts[index.row()]
        cells = (
            "★" * one.favourite,
            one.text,
            one.client,
            one.role,
            tr(STATUSES[one.status]),
            tr(RATINGS[one.rating]),
            one.tags,
        )
        return cells[index.column()]
