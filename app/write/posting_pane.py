"""The posting's text, with a draft's evidence and the words' importance marked on it."""

from collections.abc import Sequence
from typing import override

from PySide6.QtCore import QMimeData, Signal
from PySide6.QtGui import QColor, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from app.desk import Desk
from app.theme import colour
from app.translation import tr
from app.widgets import STRETCH, button, column, cursors, fill, label, mark, row
from core.errors import UserError
from core.library.drafts import Draft
from core.posting import refuse_long

MOST_SHADED = 1500
REPLACED = 0.8
"""Pasting over this share of the text starts another posting."""


class PostingEdit(QPlainTextEdit):
    replacing = Signal()

    def __init__(self) -> None:
        super().__init__(tabChangesFocus=True, placeholderText=tr("Paste a job posting here, then press Ctrl+Enter."))
        self.setObjectName("posting")
        self.setAccessibleName(tr("Posting"))

    @override
    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        """A dropped file is left to the window."""
        return not any(url.isLocalFile() for url in source.urls()) and super().canInsertFromMimeData(source)

    @override
    def insertFromMimeData(self, source: QMimeData) -> None:
        refuse_long(source.text())
        if source.text() and len(self.textCursor().selectedText()) >= REPLACED * len(self.toPlainText()) > 0:
            self.replacing.emit()
        super().insertFromMimeData(source)

    def selection(self) -> tuple[int, int]:
        """In code points."""
        cursor = self.textCursor()
        before = QTextCursor(self.document())
        before.setPosition(cursor.selectionStart(), QTextCursor.MoveMode.KeepAnchor)
        start = len(before.selectedText())
        return start, start + len(cursor.selectedText())


class PostingPane(QWidget):
    asked = Signal()
    """For copy about the selection."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._shades: Sequence[tuple[int, int, float]] = ()
        self._draft: Draft | None = None
        self.editor = PostingEdit()
        self.count = label(kind="muted")
        self.shade = button(tr("Shade key words"), self._ask_for_shades, "quiet", toggle=True)
        self.about = button(tr("Write about the selection"), self.asked.emit, tip="Ctrl+R")
        self.about.setEnabled(False)
        self.editor.copyAvailable.connect(self.about.setEnabled)
        self.editor.textChanged.connect(self._text_changed)
        head = row(label(tr("Posting"), "heading"), self.count, STRETCH, self.shade)
        head.addStrut(30)
        fill(self, column(head, self.editor, row(self.about, STRETCH)))

    def show_evidence(self, draft: Draft | None) -> None:
        """A draft that was not shown before is scrolled to."""
        before, self._draft, editor = self._draft, draft, self.editor
        self._paint()
        if draft and (span := self._evidence()) and not (before and before.id == draft.id) and not editor.hasFocus():
            # The end and then the start, so that all of it comes into view.
            for cursor in cursors(editor, [(edge, edge) for edge in reversed(span)]):
                editor.setTextCursor(cursor)
                editor.ensureCursorVisible()

    def _evidence(self) -> tuple[int, int] | None:
        return self._draft.evidence_in(self.editor.toPlainText()) if self._draft else None

    def _text_changed(self) -> None:
        self.count.setText(tr("{count:,} characters", count=len(self.editor.toPlainText())))
        self.shade.setChecked(False)
        self._ask_for_shades()

    def _ask_for_shades(self) -> None:
        text, self._shades = self.editor.toPlainText(), ()
        self._paint()

        def shade(result: Sequence[tuple[int, int, float]] | UserError) -> None:
            if isinstance(result, UserError):
                self.shade.setChecked(False)
                self._desk.failed.emit(result)
            elif self.shade.isChecked() and text == self.editor.toPlainText():
                self._shades = sorted(result, key=lambda one: -one[2])[:MOST_SHADED]
                self._paint()

        if self.shade.isChecked():
            self._desk.when_done(self._desk.engine.shades(text), self, shade)

    def _paint(self) -> None:
        spans = [(*span, _background(colour("evidence"), 1))] if (span := self._evidence()) else []
        spans += [(start, end, _background(colour("accent"), 0.5 * value)) for start, end, value in self._shades]
        mark(self.editor, spans)


def _background(tone: QColor, strength: float) -> QTextCharFormat:
    tone.setAlphaF(strength)
    look = QTextCharFormat()
    look.setBackground(tone)
    return look
