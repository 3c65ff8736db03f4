"""The Models tab: switch, rename, delete, export and import models, and compare them blind."""

from functools import partial
from pathlib import Path
from typing import override

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QListWidget, QWidget

from app.delivery import ask_to_open, ask_to_save
from app.desk import Desk
from app.forms import ask_for_name, confirm
from app.names import model_name
from app.shelf.blind import BlindComparison
from app.translation import tr
from app.widgets import button, column, fill, label, narrow, row
from core import shelf


class ShelfTab(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._names: list[str] = []
        self.models = narrow(QListWidget())
        self.models.setAccessibleName(tr("Models"))
        self.use = button(tr("Use"), lambda: desk.use_model(self._chosen()))
        self.rename = button(tr("Rename…"), self._rename)
        self.delete = button(tr("Delete…"), self._delete)
        self.give = button(tr("Export…"), self.export)
        self.take = button(tr("Import…"), lambda: ask_to_open(self, tr("Models"), [shelf.SUFFIX], self._import))
        self.blind = BlindComparison(desk)
        actions = row(self.use, self.rename, self.delete), row(self.give, self.take)
        left = fill(QWidget(), column(label(tr("Models"), "heading"), self.models, *actions))
        left.setFixedWidth(290)
        fill(self, row(left, self.blind, grow=self.blind, spacing=16), 10)
        self.models.currentRowChanged.connect(self._enable)
        desk.models_changed.connect(self.refresh)

    def refresh(self) -> None:
        kept, used = self._chosen() if self._names else "", shelf.in_use()
        self._names = shelf.names()
        self.models.clear()
        self.models.addItems([model_name(name) + f"  ({tr('in use')})" * (name == used) for name in self._names])
        self.models.setCurrentRow(self._names.index(kept if kept in self._names else used))
        self.blind.offer(self._names)

    def export(self) -> None:
        name = self._chosen()

        def export(path: Path) -> None:
            job = self._desk.engine.call(partial(shelf.export, overwrite=True), name, path)
            self._desk.on_success(job, self, lambda _: self._desk.said.emit(tr("Exported to {name}.", name=path.name)))

        ask_to_save(self, {shelf.SUFFIX[1:]: tr("Models")}, name, export)

    def _chosen(self) -> str:
        return self._names[min(self.models.currentRow(), len(self._names) - 1)]

    def _enable(self) -> None:
        self.use.setEnabled(self._chosen() != shelf.in_use())
        for action in (self.rename, self.delete):
            action.setEnabled(self._chosen() != shelf.BUNDLED)

    def _rename(self) -> None:
        old = self._chosen()

        def rename(name: str) -> None:
            if name != old:
                shelf.rename(old, name)
                self._desk.use_model(shelf.in_use())

        ask_for_name(self, old, rename)

    def _delete(self) -> None:
        name = self._chosen()

        def delete() -> None:
            shelf.delete(name)
            self._desk.use_model(shelf.in_use())

        confirm(self, tr("Delete the model “{name}” for good?", name=name), delete)

    def _import(self, path: Path) -> None:
        def take_in(name: str) -> None:
            shelf.new_folder(name)
            job = self._desk.engine.call(shelf.take_in, path, name)
            self._desk.on_success(job, self, lambda _: self._desk.models_changed.emit())

        ask_for_name(self, path.stem, take_in)

    @override
    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()
