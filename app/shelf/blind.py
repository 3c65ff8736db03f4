"""Judging two writers without knowing which is which, by both papers' measures."""

import random
from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QStandardItemModel
from PySide6.QtWidgets import QCheckBox, QFrame, QPlainTextEdit, QWidget

from app.desk import Desk
from app.forms import confirm
from app.names import GENERATORS, model_name
from app.translation import tr
from app.widgets import STRETCH, Choice, button, captioned, column, fill, label, row, show_rows, table
from core import shelf
from core.errors import NoPostingsError, SameWriterError, UserError
from core.library.verdicts import Verdict
from core.request import Generator, Request, Suggestion

MEASURES = {
    "specific": "More specific",
    "appropriate": "Suits the posting",
    "readable": "Reads without a fault",
    "covers": "Has the main point",
}


class Entry(QFrame):
    """One writer's line."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("card")
        self.line = label(kind="title", wrap=True)
        self.boxes = {measure: QCheckBox(tr(title)) for measure, title in MEASURES.items()}
        for box in self.boxes.values():
            box.setAccessibleName(box.text())
        fill(self, column(self.line, STRETCH, *self.boxes.values()), 12)

    def ask(self, *, specific: bool) -> None:
        for measure, box in self.boxes.items():
            box.setVisible((measure == "specific") == specific)


class BlindComparison(QWidget):
    """Which line is more specific is asked first, before the posting is shown, as Misawa et al. do."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._library = desk, desk.library
        self._waiting: list[int] = []
        self._order: list[str] = []
        self._round, self._text = 0, ""
        self.writers = Choice[str](tr("One writer"), {}), Choice[str](tr("The other"), {})
        self.start, self.finish = button(tr("Start"), self._start, "primary"), button(tr("Finish"), self._finish)
        self.next, self.forget = button(tr("Next"), self._next, "primary"), button(tr("Reset"), self._forget)
        self.hint, self.entries = label(kind="muted", wrap=True), (Entry(), Entry())
        self.posting = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.posting.setAccessibleName(tr("Posting"))
        self.tally = QStandardItemModel(0, 3, self)
        self._table = table(tr("Results"), self.tally, (0, 0, 0))
        self._sheet = fill(
            QWidget(), column(row(*self.entries), self.posting, row(STRETCH, self.next), grow=self.posting)
        )
        top = row(*map(captioned, self.writers), STRETCH, column(STRETCH, row(self.forget, self.finish, self.start)))
        body = column(self._sheet, self._table)
        fill(self, column(label(tr("Blind comparison"), "heading"), top, self.hint, body, grow=body, spacing=8))
        for choice, entry in zip(self.writers, self.entries, strict=True):
            choice.setFixedWidth(230)
            choice.currentIndexChanged.connect(self._finish)
            entry.boxes["specific"].clicked.connect(partial(self._keep_one_specific, entry))

    def offer(self, models: Sequence[str]) -> None:
        options = {
            f"{name}/{kind}": f"{model_name(name)} · {tr(GENERATORS[kind])}" for name in models for kind in Generator
        }
        if not self._order:
            for choice in self.writers:
                choice.offer(options)
            if len(set(self._chosen())) == 1:
                self.writers[1].choose(next(one for one in options if one != self.writers[0].value()))
            self._finish()

    def _chosen(self) -> list[str]:
        return [choice.value() for choice in self.writers]

    def _start(self) -> None:
        if len(set(self._chosen())) == 1:
            raise SameWriterError
        self._waiting = [posting.id for posting in self._library.postings.all()]
        if not self._waiting:
            raise NoPostingsError
        random.shuffle(self._waiting)
        self._draw()

    def _draw(self) -> None:
        """Both lines are asked for in a fixed order and shown together, so that their timing tells nothing."""
        if not self._waiting or not (posting := self._library.postings.get(self._waiting.pop())):
            self._finish()
            return
        self._order, self._text = random.sample(self._chosen(), 2), posting.text
        self._round += 1
        self._show(judging=True)
        self._sheet.setEnabled(False)
        self.hint.setText(tr("Writing…"))
        self.posting.clear()
        for entry in self.entries:
            entry.line.clear()
            entry.ask(specific=True)
            for box in entry.boxes.values():
                box.setChecked(False)
        lines: dict[str, Suggestion | UserError] = {}
        for writer in self._chosen():
            name, kind = writer.split("/")
            request = Request(count=1, generators=(Generator(kind),), role=posting.steering.role)
            future = self._desk.engine.suggest(posting.text, request, shelf.folder_of(name))
            self._desk.when_done(future, self, partial(self._written, self._round, lines, writer))

    def _written(
        self, turn: int, lines: dict[str, Suggestion | UserError], writer: str, result: Suggestion | UserError
    ) -> None:
        lines[writer] = result
        if turn != self._round or len(lines) < 2:
            return
        for entry, own in zip(self.entries, map(lines.__getitem__, self._order), strict=True):
            if isinstance(own, UserError):
                self._desk.failed.emit(own)
                self._draw()
                return
            entry.line.setText(own.candidates[0].text)
        self._sheet.setEnabled(True)
        self.hint.setText(tr("Which line describes a more specific job? Tick neither if you cannot tell."))

    def _keep_one_specific(self, chosen: Entry) -> None:
        self.entries[chosen is self.entries[0]].boxes["specific"].setChecked(False)

    def _next(self) -> None:
        if not self.posting.toPlainText():
            self.posting.setPlainText(self._text)
            self.hint.setText(tr("Read the posting, and tick what is true of each line."))
            for entry in self.entries:
                entry.ask(specific=False)
            return
        self._library.verdicts.add(
            Verdict(writer, rival, measure, box.isChecked())
            for entry, writer, rival in zip(self.entries, self._order, self._order[::-1], strict=True)
            for measure, box in entry.boxes.items()
        )
        self._draw()

    def _finish(self) -> None:
        self._order = []
        self._round += 1
        self._show(judging=False)
        self.hint.setText(
            tr("Judge first lines for your library's postings. The writers stay hidden until you finish.")
        )
        tallies = [self._library.verdicts.tally(*pair) for pair in (self._chosen(), self._chosen()[::-1])]
        self.tally.setHorizontalHeaderLabels(["", *(choice.currentText() for choice in self.writers)])
        cells = (
            [f"{own[one][0]:.0%}  (n = {own[one][1]})" if one in own else "–" for own in tallies] for one in MEASURES
        )
        show_rows(self.tally, [(tr(title), *own) for title, own in zip(MEASURES.values(), cells, strict=True)])

    def _forget(self) -> None:
        def forget() -> None:
            self._library.verdicts.forget(*self._chosen())
            self._finish()

        confirm(self, tr("Delete your verdicts on these two writers?"), forget)

    def _show(self, *, judging: bool) -> None:
        for widget in (self._sheet, self.finish):
            widget.setVisible(judging)
        for widget in (self._table, self.start, self.forget):
            widget.setVisible(not judging)
        for choice in self.writers:
            choice.setEnabled(not judging)
