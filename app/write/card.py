"""A draft in the list. Every change to it is saved at once."""

from collections.abc import Callable
from typing import override

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QApplication, QFrame, QSizePolicy

from app.desk import Desk
from app.names import GENERATORS
from app.translation import tr
from app.widgets import STRETCH, button, column, fill, label, row
from app.write.copy_edit import CopyEdit
from core.checks import Checker, Finding
from core.library.drafts import Draft


class Card(QFrame):
    changed = Signal()
    typed = Signal()
    moved = Signal(int)
    removed = Signal()

    def __init__(self, desk: Desk, draft: Draft, checker: Checker) -> None:
        super().__init__()
        self._desk, self.draft, self.checker = desk, draft, checker
        self.findings: list[Finding] = []
        self.setObjectName("card")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.editor = CopyEdit(draft.text)
        self.rank, self.figures, self.warning = label(kind="rank"), label(kind="muted"), label(kind="warning")
        self.evidence = label(kind="muted")
        self.rank.setFixedWidth(20)
        for long in (self.evidence, self.figures):
            long.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.star = button(
            "☆", lambda: self.change(favourite=not self.draft.favourite), "star", tr("Favourite") + " (F)", toggle=True
        )
        self.star.setAccessibleName(tr("Favourite"))
        self.good = button(tr("Good"), lambda: self._rate(1), "quiet", "G", toggle=True)
        self.poor = button(tr("Poor"), lambda: self._rate(-1), "quiet", "B", toggle=True)
        self.pin = button(tr("Pin"), lambda: self.change(pinned=not self.draft.pinned), "quiet", "P", toggle=True)
        self.copy = button(tr("Copy"), self._copy, "quiet", "C")
        actions = (self.good, self.poor, self.pin, self.copy)
        # The card's own keys reach these, which keeps Tab from stopping fifty times in one list.
        for action in (self.star, *actions):
            action.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            action.pressed.connect(self.setFocus)
        top = row(self.editor, column(self.star, STRETCH), grow=self.editor)
        bottom = row(self.figures, self.warning, *actions, grow=self.figures, spacing=0)
        body = column(top, self.evidence, bottom, spacing=0)
        layout = row(column(self.rank, STRETCH), body, grow=body, spacing=2)
        fill(self, layout)
        layout.setContentsMargins(10, 7, 8, 5)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.editor.textChanged.connect(self.save_text)
        self.editor.finished.connect(self.setFocus)

    def change(self, **changes: object) -> None:
        try:
            self.draft = self._desk.library.drafts.change(self.draft.id, **changes)
        finally:
            self.refresh()
            self.changed.emit()

    def refresh(self) -> None:
        draft, text = self.draft, self.editor.toPlainText()
        self.findings = self.checker(text)
        self.editor.underline(self.findings)
        self.setAccessibleName(text or tr("Write your own line"))
        self.rank.setText(str(draft.rank or "–"))
        figures = [tr("Score {score:.0f}", score=draft.score)] if draft.generator and not draft.edited else []
        figures += [
            tr("Distinctiveness {score}", score=draft.distinctiveness),
            f"{self.checker.length(text)}/{self.checker.medium.longest}",
            tr("Edited") if draft.edited else tr(GENERATORS[draft.generator]),
        ]
        self.figures.setText("  ·  ".join(figures))
        self.warning.setText(tr("{count} to check", count=len(self.findings)) + "  " if self.findings else "")
        self.star.setText("★" if draft.favourite else "☆")
        states = (draft.favourite, draft.rating > 0, draft.rating < 0, draft.pinned)
        for toggle, state in zip((self.star, self.good, self.poor, self.pin), states, strict=True):
            toggle.setChecked(state)
        self.evidence.setHidden(not draft.evidence)
        self._elide()

    def set_current(self, current: bool) -> None:
        self.setProperty("current", current)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if current else Qt.FocusPolicy.ClickFocus)
        self.style().polish(self)
        self.update()

    def start_editing(self) -> None:
        self.editor.setFocus()
        self.editor.moveCursor(QTextCursor.MoveOperation.End)

    @override
    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key
        actions: dict[int, Callable[[], object]] = {
            key.Key_Up: lambda: self.moved.emit(-1),
            key.Key_Down: lambda: self.moved.emit(1),
            key.Key_Return: self.start_editing,
            key.Key_F2: self.start_editing,
            key.Key_Delete: self.removed.emit,
            key.Key_C: self._copy,
            key.Key_F: self.star.click,
            key.Key_G: self.good.click,
            key.Key_B: self.poor.click,
            key.Key_P: self.pin.click,
        }
        actions.get(event.key(), event.ignore)()

    @override
    def resizeEvent(self, event: QResizeEvent) -> None:
        self._elide()

    def _elide(self) -> None:
        text, evidence = " ".join(self.draft.evidence.split()), self.evidence
        evidence.ensurePolished()
        evidence.setText(evidence.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, self.width() - 50))

    def save_text(self) -> None:
        if (text := self.editor.toPlainText()) != self.draft.text:
            self.change(text=text)
            self.typed.emit()

    def _rate(self, rating: int) -> None:
        self.change(rating=0 if self.draft.rating == rating else rating)

    def _copy(self) -> None:
        QApplication.clipboard().setText(self.editor.toPlainText())
        self._desk.said.emit(tr("Copied."))
