"""One line of copy, edited in place. It wraps, and is as tall as its text."""

from collections.abc import Sequence
from typing import override

from PySide6.QtCore import QMimeData, QSizeF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QTextCharFormat
from PySide6.QtWidgets import QTextEdit

from app.theme import colour
from app.translation import tr
from app.widgets import cursors, mark
from core.checks import Finding, refuse_long_line


class CopyEdit(QTextEdit):
    finished = Signal()

    def __init__(self, text: str) -> None:
        super().__init__(acceptRichText=False, tabChangesFocus=True, placeholderText=tr("Write your own line"))
        self.setObjectName("copy")
        self.setAccessibleName(tr("Catchcopy"))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(1)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self.setFixedHeight(26)
        self.setPlainText(text)

    def underline(self, findings: Sequence[Finding]) -> None:
        look = QTextCharFormat()
        look.setForeground(colour("warning"))
        look.setBackground(colour("warning_tint"))
        mark(self, [(*finding.span, look) for finding in findings])

    def substitute(self, span: tuple[int, int], text: str) -> None:
        """As one step that can be undone."""
        next(cursors(self, [span])).insertText(text)

    @override
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            self.finished.emit()
        else:
            super().keyPressEvent(event)
            # Or a key that the editor has no use for would act on the card around it.
            event.accept()

    @override
    def insertFromMimeData(self, source: QMimeData) -> None:
        text = " ".join(source.text().strip().splitlines())
        refuse_long_line(self.toPlainText() + text)
        self.insertPlainText(text)

    def _fit(self, size: QSizeF) -> None:
        self.setFixedHeight(max(26, round(size.height())))
