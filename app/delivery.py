"""Choosing files, and exporting drafts to one."""

from collections.abc import Callable, Sequence
from datetime import date
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from app.desk import Desk
from app.proposal import write_proposal
from app.translation import tr
from core.errors import NothingToExportError
from core.export import export
from core.library.drafts import Draft

FORMATS = {"pdf": "Proposal sheet", "xlsx": "Excel workbook", "csv": "CSV for Excel", "json": "JSON"}


def ask_to_open(parent: QWidget, kinds: str, then: Callable[[Path], object]) -> None:
    dialog = _dialog(parent, [kinds], then)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()


def ask_to_export(parent: QWidget, desk: Desk, drafts: Sequence[Draft]) -> None:
    """The dialog asks before it returns the name of a file that exists."""
    if not (drafts := [draft for draft in drafts if draft.text.strip()]):
        raise NothingToExportError

    def deliver(path: Path) -> None:
        if path.suffix.lower() == ".pdf":
            write_proposal(drafts, path)
        else:
            export(drafts, path, tr, overwrite=True)
        desk.said.emit(tr("Exported {count} lines to {name}.", count=len(drafts), name=path.name))

    suffixes = {f"{tr(name)} (*.{suffix})": suffix for suffix, name in FORMATS.items()}
    dialog = _dialog(parent, list(suffixes), deliver)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix("pdf")
    dialog.selectFile(f"{tr('Catchcopy proposal')} {date.today()}")
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(suffixes[chosen]))
    dialog.open()


def _dialog(parent: QWidget, filters: list[str], then: Callable[[Path], object]) -> QFileDialog:
    dialog = QFileDialog(parent)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setNameFilters(filters)
    dialog.fileSelected.connect(lambda name: then(Path(name)))
    return dialog
