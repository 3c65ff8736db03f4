"""Choosing the pairs and the settings of a run."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QListWidget, QSpinBox, QWidget

from app.columns import COLUMNS, read_asking
from app.delivery import ask_to_open
from app.desk import Desk
from app.names import translated
from app.translation import tell, tr
from app.widgets import STRETCH, Choice, button, captioned, column, field, fill, label, narrow, row
from core import shelf
from core.pairs import Pairs, read_pairs, read_pairs_file, split
from core.tables import TABLES, Table
from core.training.plan import ADAPT, SWEEP, Plan
from models.encdec.settings import PAPER

METHODS = {
    ADAPT: "Adapt the model in use",
    "copying": "From scratch: GRU with copying",
    "paper": "From scratch: the paper's model",
    "encdec": "From scratch: no reconstruction",
    "coverage": "From scratch: coverage",
    "bow": "From scratch: bag of words",
    "softmax": "From scratch: plain softmax",
    "detached": "From scratch: detached layer",
    "attention": "From scratch: attention in reconstruction",
}
_WITHOUT_RECONSTRUCTION = ("encdec", "coverage")


class Setup(QWidget):
    changed = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._read: Callable[[], None] = lambda: None
        self.pairs = Pairs([], {}, {})
        self.table = button(tr("Choose a table…"), lambda: ask_to_open(self, tr("Tables"), TABLES, self.load))
        self.library = button(tr("Use favourites and edits"), self._from_library)
        self.summary = label(tr("A table needs a column of postings and a column of their copy."), "muted", wrap=True)
        self.skipped = QListWidget()
        self.skipped.setUniformItemSizes(True)
        self.skipped.setAccessibleName(tr("Skipped rows"))
        self.name = field(tr("Name of the new model"))
        self.method = Choice(tr("Method"), translated(METHODS))
        self.epochs = QSpinBox(maximum=1000)
        self.epochs.setSpecialValueText(tr("Automatic"))
        self.epochs.setAccessibleName(tr("Epochs"))
        self.weight = QDoubleSpinBox(maximum=100, value=PAPER.reconstruction_weight)
        self.weight.setAccessibleName("λ")
        self.sweep = QCheckBox(tr("Try eight values of λ, and keep the best"))
        self.sweep.setAccessibleName(self.sweep.text())
        numbers = row(captioned(self.epochs), captioned(self.weight))
        options = fill(QWidget(), column(captioned(self.method), numbers, self.sweep))
        self.advanced = button(
            tr("Advanced options"), lambda: options.setVisible(options.isHidden()), "quiet", toggle=True
        )
        skipped = captioned(narrow(self.skipped))
        parts = (
            row(self.table, self.library),
            self.summary,
            skipped,
            captioned(self.name),
            row(self.advanced, STRETCH),
        )
        fill(self, column(*parts, options, grow=skipped, spacing=8))
        options.hide()
        self.method.currentIndexChanged.connect(self._method_chosen)
        self.sweep.toggled.connect(self._method_chosen)

    def plan(self) -> Plan:
        weights = () if not self.sweep.isEnabled() else SWEEP if self.sweep.isChecked() else (self.weight.value(),)
        return Plan(self.name.text().strip(), shelf.in_use(), self.method.value(), self.epochs.value(), weights)

    def load(self, path: Path) -> None:
        def read() -> None:
            call, related = self._desk.engine.call, self.method.value() == ADAPT
            read_asking(self, self._desk, lambda chosen: call(read_pairs_file, path, chosen, related), self._show, {})

        self._read = read
        read()

    def _from_library(self) -> None:
        rows, self._read = self._desk.library.drafts.pairs(), self._from_library
        self._show(read_pairs(Table(rows, [*range(1, len(rows) + 1)], {}), related=self.method.value() == ADAPT))

    def _method_chosen(self) -> None:
        self.sweep.setEnabled(self.method.value() not in _WITHOUT_RECONSTRUCTION)
        self.weight.setEnabled(self.sweep.isEnabled() and not self.sweep.isChecked())
        if self.sender() is self.method:
            self._read()

    def _show(self, pairs: Pairs) -> None:
        self.pairs = pairs
        counts = tr(
            "{usable:,} pairs in {groups:,} groups, of which {held:,} pairs are held out. {skipped:,} rows skipped.",
            usable=len(pairs.usable),
            groups=len({pair.group for pair in pairs.usable}),
            held=len(split(pairs.usable)[1]),
            skipped=len(pairs.skipped),
        )
        columns = [f"{tr(COLUMNS[name])} ← {heading[:30]}" for name, heading in pairs.headings.items()]
        self.summary.setText("\n".join([*columns, counts]))
        self.skipped.clear()
        self.skipped.addItems([f"{line}: {tell(error)}" for line, error in pairs.skipped.items()])
        self.changed.emit()
