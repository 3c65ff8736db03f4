"""The bin's contents, to restore or to delete for good."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QListWidget, QWidget

from app.forms import confirm
from app.translation import tr
from app.widgets import STRETCH, button, column, fill, label, narrow, row
from core.library.bin import Bin

KINDS = {"client": "Client", "posting": "Posting", "draft": "Catchcopy"}


class BinDialog(QDialog):
    def __init__(self, parent: QWidget, contents: Bin) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Bin"))
        self.resize(640, 420)
        self._bin = contents
        self.items = narrow(QListWidget())
        self.items.setAccessibleName(tr("Bin"))
        self.items.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.hint = label(kind="muted")
        self.restore = button(tr("Restore"), self._restore)
        self.empty = button(tr("Empty the bin…"), self._confirm)
        fill(
            self,
            column(self.hint, self.items, row(self.empty, STRETCH, self.restore, button(tr("Close"), self.accept))),
            14,
        )
        self._refresh()

    def _refresh(self) -> None:
        self._binned = self._bin.all()
        self.items.clear()
        self.items.addItems([f"{tr(KINDS[item.kind])}:  {item.label}" for item in self._binned])
        self.items.setCurrentRow(0)
        self.hint.setText(tr("These stay here until you empty the bin.") if self._binned else tr("The bin is empty."))
        for action in (self.restore, self.empty):
            action.setEnabled(bool(self._binned))

    def _restore(self) -> None:
        for index in self.items.selectedIndexes():
            self._bin.restore(self._binned[index.row()])
        self._refresh()

    def _confirm(self) -> None:
        confirm(self, tr("Delete everything in the bin for good? Earlier backups keep what they have."), self._empty)

    def _empty(self) -> None:
        self._bin.empty()
        self._refresh()
