"""How a run is going, and at its end the new model beside the old."""

import math

from PySide6.QtGui import QStandardItemModel
from PySide6.QtWidgets import QProgressBar, QWidget

from app.train.curve import Curve
from app.translation import tr
from app.widgets import column, fill, label, row, show_rows, table
from core.training.plan import FALLBACKS, Status

PHASES = {
    "reading": "Reading the pairs…",
    "finishing": "Training the SVM and the trigram…",
    "comparing": "Comparing with the current model…",
}


class Monitor(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.state, self.device = label(kind="heading", wrap=True), label(kind="muted", wrap=True)
        self.progress = QProgressBar(textVisible=False)
        self.progress.setAccessibleName(tr("Progress"))
        self.curves = Curve(tr("Word loss")), Curve(tr("Reconstruction loss")), Curve(tr("Held-out ROUGE-L"))
        self.samples, self.comparison = QStandardItemModel(0, 3, self), QStandardItemModel(0, 3, self)
        self.samples.setHorizontalHeaderLabels([tr("Epoch"), "λ", tr("Sample copy")])
        self.comparison.setHorizontalHeaderLabels([tr("Real copy"), tr("Current model"), tr("New model")])
        self._samples = table(tr("Sample copy"), self.samples, (70, 50, 0))
        self._comparison = table(tr("Results"), self.comparison, (0, 0, 0))
        self._comparison.setWordWrap(True)
        self._comparison.verticalHeader().setDefaultSectionSize(46)
        tables = column(self._samples, self._comparison)
        fill(self, column(self.state, self.progress, self.device, row(*self.curves), tables, grow=tables, spacing=8))
        self.show_status(Status(), running=False)

    def show_status(self, status: Status, *, running: bool) -> None:
        self.state.setText(_state(status, running=running))
        self.progress.setRange(0, max(1, status.steps))
        self.progress.setValue(status.step)
        facts = [tr("Device: {name}.", name=status.device), tr(FALLBACKS.get(status.fallback, ""))]
        facts += [tr("Batch: {count}.", count=status.batch)] * bool(status.batch)
        self.device.setText(" ".join(facts) if status.device else "")
        series = [[(point[0], point[which]) for point in status.curve] for which in (1, 2)]
        for curve, points in zip(self.curves, (*series, [(one.step, one.score) for one in status.epochs]), strict=True):
            curve.show_points(points, status.steps)
        samples = [(str(n), f"{one.weight:g}", line) for n, one in enumerate(status.epochs, 1) for line in one.samples]
        show_rows(self.samples, samples[::-1])
        show_rows(self.comparison, status.comparison)
        self._samples.setHidden(status.phase == "done")
        self._comparison.setHidden(status.phase != "done")


def _state(status: Status, *, running: bool) -> str:
    if status.phase == "done":
        old, new = status.scores
        return tr(
            "Finished. Likeness to the real copy below (ROUGE-L): current {old:.0f}, new {new:.0f}.", old=old, new=new
        )
    if not running:
        return tr("Paused.") if status.device else tr("Teach a model your own voice, from 50 pairs or more.")
    if status.phase != "training":
        return tr(PHASES[status.phase])
    left = tr("About {minutes} min left.", minutes=math.ceil(status.seconds_left / 60)) if status.seconds_left else ""
    return f"{tr('Step {step:,} of {steps:,}.', step=status.step, steps=status.steps)} {left}"
