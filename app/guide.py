"""The user guide, in a window."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from app.translation import tr
from app.widgets import column, fill
from core.paths import RESOURCES


def show_guide(parent: QWidget, language: str) -> None:
    page = QTextBrowser(openLinks=False)
    page.setAccessibleName(tr("User guide"))
    page.document().setDocumentMargin(20)
    page.setMarkdown((RESOURCES / "guide" / f"{language}.md").read_text(encoding="utf-8"))
    cursor = QTextCursor(page.document())
    while cursor.movePosition(QTextCursor.MoveOperation.NextBlock):
        if not cursor.currentTable():
            look = cursor.blockFormat()
            look.setTopMargin(22 if look.headingLevel() else 8)
            cursor.setBlockFormat(look)
    dialog = fill(QDialog(parent), column(page))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle(tr("User guide"))
    dialog.resize(760, 640)
    dialog.show()
