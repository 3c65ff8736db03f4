"""Choosing files, and exporting drafts to one."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from app.desk import Desk
from app.names import translated
from app.proposal import write_proposal
from app.translation import tr
from core.errors import NothingToExportError
from core.export import export
from core.library.drafts import Draft

FORMATS = {"pdf": "Proposal sheet", "xlsx": "Excel workbook", "csv": "CSV for Excel", "json": "JSON"}


def ask_to_open(parent: QWidget, kind: str, suffixes: Sequence[str], then: Callable[[Path], object]) -> None:
    dialog = _dialog(parent, [f"{kind} ({' '.join('*' + suffix for suffix in suffixes)})"], then)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()


def ask_to_export(parent: QWidget, desk: Desk, drafts: Sequence[Draft]) -> None:
    if not (drafts := [draft for draft in drafts if draft.text.strip()]):
        raise NothingToExportError

    def deliver(path: Path) -> None:
        if path.suffix.lower() == ".pdf":
            write_proposal(drafts, path)
        else:
            export(drafts, path, tr, overwrite=True)
        desk.said.emit(tr("Exported {count} lines to {name}.", count=len(drafts), name=path.name))

    ask_to_save(parent, translated(FORMATS), f"{tr('Catchcopy proposal')} {date.today()}", deliver)


def ask_to_save(parent: QWidget, formats: Mapping[str, str], name: str, then: Callable[[Path], object]) -> None:
    """The dialog asks before it returns the name of a file that exists."""
    suffixes = {f"{title} (*.{suffix})": suffix for suffix, title in formats.items()}
    dialog = _dialog(parent, list(suffixes), then)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(next(iter(formats)))
    dialog.selectFile(name)
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(suffixes[chosen]))
    dialog.open()


def _dialog(parent: QWidget, filters: list[str], then: Callable[[Path], object]) -> QFileDialog:
    dialog = QFileDialog(parent)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setNameFilters(filters)
    dialog.fileSelected.connect(lambda name: then(Path(name)))
    return dialog
