from contextlib import closing

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from app.window import Window
from core.library import Library
from core.paths import BUNDLED_MODEL, library_file
from core.worker import EngineProcess

PATIENCE_MS = 45_000


class User:
    """Works the real window with keys and clicks."""

    def __init__(self, qtbot, engine):
        self.bot, self.engine = qtbot, engine
        self.open()

    def open(self):
        self.library = Library(library_file())
        self.window = Window(self.library, self.engine)
        self.window.show()
        self.activate()

    def activate(self):
        self.window.activateWindow()
        self.until(self.window.isActiveWindow)

    def close(self):
        self.window.close()
        self.window.deleteLater()
        self.bot.wait(1)
        self.library.close()

    def restart(self):
        self.close()
        self.open()

    @property
    def write(self):
        return self.window.write

    @property
    def lines(self):
        return [card.editor.toPlainText() for card in self.write.cards.shown]

    @property
    def message(self):
        return self.window.message.text() if self.window.banner.isVisible() else ""

    def until(self, condition, patience=1):
        self.bot.waitUntil(lambda: bool(condition()), timeout=patience * PATIENCE_MS)

    def press(self, *sequences):
        for keys in sequences:
            QTest.keySequence(QApplication.focusWidget() or self.window, keys)

    def click(self, widget):
        assert widget.isVisible()
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton)

    def paste(self, text, into=None):
        if into:
            into.setFocus()
            self.press("Ctrl+A")
        QApplication.clipboard().setText(text)
        self.press("Ctrl+V")

    def answered(self):
        self.until(self.write.go.isEnabled)

    def generate(self, text=None):
        if text is not None:
            self.paste(text, self.write.posting.editor)
        self.press("Ctrl+Return")
        self.answered()

    def dialog(self, kind):
        return next(one for one in self.window.findChildren(kind) if one.isVisible())

    def choose_file(self, path):
        dialog = self.dialog(QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        self.activate()


@pytest.fixture(scope="session")
def engine():
    with closing(EngineProcess(BUNDLED_MODEL)) as process:
        yield process


@pytest.fixture
def user(qtbot, engine, library):
    library.settings.set(language="en")
    person = User(qtbot, engine)
    yield person
    person.close()
