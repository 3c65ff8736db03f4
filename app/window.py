"""The window: its tabs and menus, and the one place where an error becomes a message."""

import sys
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from types import TracebackType
from typing import override

from PySide6.QtCore import QByteArray, QLibraryInfo, Qt, QTimer, QTranslator
from PySide6.QtGui import QActionGroup, QCloseEvent, QDragEnterEvent, QDropEvent, QIcon, QKeySequence
from PySide6.QtWidgets import QApplication, QFrame, QMainWindow, QMenu, QTabWidget, QWidget

from app.batch.tab import BatchTab
from app.composition import CompositionGuard
from app.desk import Desk
from app.guide import show_guide
from app.library.tab import LibraryTab
from app.names import translated
from app.safekeeping import Safekeeping
from app.shelf.tab import ShelfTab
from app.theme import THEMES, apply_theme
from app.train.tab import TrainTab
from app.translation import LANGUAGES, set_language, system_language, tell, tr
from app.widgets import button, column, fill, label, row
from app.write.tab import WriteTab
from core.errors import LibraryError, UserError
from core.library import Library
from core.paths import RESOURCES
from core.tables import TABLES
from core.worker import EngineProcess


class Window(QMainWindow):
    def __init__(self, library: Library, engine: EngineProcess) -> None:
        super().__init__()
        self.desk = Desk(library, engine)
        self._settings = library.settings
        self._qt_words = QTranslator(self)
        self._unsaved = False
        self.setWindowTitle("Tsukami")
        self.setWindowIcon(QIcon(str(RESOURCES / "icons" / "tsukami.svg")))
        self.resize(1280, 720)
        self.restoreGeometry(QByteArray.fromHex((self._settings.get("geometry") or "").encode()))
        self.statusBar().setSizeGripEnabled(False)
        CompositionGuard(self)
        self.desk.said.connect(lambda text: self.statusBar().showMessage(text, 5000))
        self.desk.failed.connect(self._show_error)
        self.desk.opened.connect(self._open)
        # An error in any slot comes here, so no action needs a handler of its own.
        self._other_errors, sys.excepthook = sys.excepthook, self._catch
        self.safekeeping = Safekeeping(self, self.desk)
        self.safekeeping.changing.connect(lambda: self.write.save())
        self.safekeeping.replaced.connect(self._start_over)
        self.setAcceptDrops(True)
        self._build()
        QTimer.singleShot(0, self, self._load_engine)

    def _build(self) -> None:
        language, theme = self._settings.get("language") or system_language(), self._settings.get("theme") or "system"
        set_language(language)
        self._qt_words.load(f"qtbase_{language}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
        QApplication.installTranslator(self._qt_words)
        apply_theme(theme)
        self.write, self.library, self.batch = WriteTab(self.desk), LibraryTab(self.desk), BatchTab(self.desk)
        self.train, self.shelf = TrainTab(self.desk), ShelfTab(self.desk)
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName(tr("Tabs"))
        titles = tr("Write"), tr("Library"), tr("Batch"), tr("Train"), tr("Models")
        for tab, title in zip((self.write, self.library, self.batch, self.train, self.shelf), titles, strict=True):
            self.tabs.addTab(tab, title)
        self.message = label(wrap=True)
        close = button(tr("Close"), lambda: self._show_error(None), "quiet")
        self.banner = fill(QFrame(), row(self.message, close, grow=self.message), 8)
        self.banner.setObjectName("banner")
        self.setCentralWidget(fill(QWidget(), column(self.banner, self.tabs, grow=self.tabs)))
        self.banner.hide()
        self._build_menus(language, theme)
        self.write.posting.editor.setFocus()

    def _build_menus(self, language: str, theme: str) -> None:
        bar, write, keys = self.menuBar(), self.write, QKeySequence.StandardKey
        for old in bar.findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly):
            old.deleteLater()
        bar.clear()
        file = bar.addMenu(tr("&File"))
        file.addAction(tr("New posting"), QKeySequence(keys.New), self._on(write, write.start_new))
        file.addAction(tr("Open a posting…"), QKeySequence(keys.Open), self._on(write, write.open_file))
        file.addAction(tr("Export…"), QKeySequence("Ctrl+E"), self._export)
        file.addSeparator()
        file.addAction(tr("Restore a backup…"), self.safekeeping.ask_to_restore)
        file.addAction(tr("Export the library…"), self.safekeeping.ask_to_export)
        file.addAction(tr("Import a library…"), self.safekeeping.ask_to_import)
        file.addSeparator()
        file.addAction(tr("Quit"), QKeySequence("Ctrl+Q"), self.close)
        copy = bar.addMenu(tr("&Write"))
        generate = copy.addAction(tr("Generate"), self._on(write, write.generate))
        generate.setShortcuts([QKeySequence("Ctrl+Return"), QKeySequence("Ctrl+Enter")])
        copy.addAction(tr("More"), QKeySequence("Ctrl+Shift+Return"), self._on(write, write.more))
        copy.addAction(tr("Write about the selection"), QKeySequence("Ctrl+R"), self._on(write, write.about_selection))
        copy.addAction(tr("Write your own"), QKeySequence("Ctrl+L"), self._on(write, write.add_line))
        copy.addAction(tr("Go to the candidates"), QKeySequence("Ctrl+J"), self._on(write, write.cards.focus_current))
        copy.addAction(tr("This client's taste…"), self._on(write, write.show_taste))
        view = bar.addMenu(tr("&View"))
        for index in range(self.tabs.count()):
            view.addAction(
                self.tabs.tabText(index), QKeySequence(f"Ctrl+{index + 1}"), self._on(self.tabs.widget(index))
            )
        view.addAction(tr("Search"), QKeySequence(keys.Find), self._on(self.library, self.library.words.setFocus))
        view.addSeparator()
        self._add_setting(view.addMenu("言語 / Language"), "language", LANGUAGES, language)
        self._add_setting(view.addMenu(tr("Theme")), "theme", translated(THEMES), theme)
        bar.addMenu(tr("&Help")).addAction(tr("User guide"), QKeySequence("F1"), lambda: show_guide(self, language))

    def _on(self, tab: QWidget | None, action: Callable[[], object] = tuple) -> Callable[[], None]:
        def act() -> None:
            if tab:
                self.tabs.setCurrentWidget(tab)
            action()

        return act

    def _add_setting(self, menu: QMenu, name: str, options: Mapping[str, str], current: str) -> None:
        group = QActionGroup(menu)
        for value, title in options.items():
            action = menu.addAction(title, partial(self._set, name, value))
            action.setCheckable(True)
            action.setChecked(value == current)
            group.addAction(action)

    def _set(self, name: str, value: str) -> None:
        self.write.save()
        self._settings.set(**{name: value})
        if name == "theme":
            apply_theme(value)
            self.write.reload()
        else:
            QTimer.singleShot(0, self, self._build)

    def _start_over(self) -> None:
        self.write.detach()
        QTimer.singleShot(0, self, self._build)

    def _export(self) -> None:
        if isinstance(tab := self.tabs.currentWidget(), WriteTab | LibraryTab | BatchTab | ShelfTab):
            tab.export()

    def _open(self, posting_id: int, draft_id: int) -> None:
        self.tabs.setCurrentWidget(self.write)
        self.write.open_posting(posting_id, draft_id)

    def _load_engine(self) -> None:
        self.statusBar().showMessage(tr("Loading the engine. You can paste a posting meanwhile."))
        self.desk.when_done(self.desk.engine.load(), self, self._loaded)

    def _loaded(self, error: UserError | None) -> None:
        self.statusBar().clearMessage()
        if error:
            self._show_error(error)

    def _catch(self, kind: type[BaseException], error: BaseException, traceback: TracebackType | None) -> None:
        if isinstance(error, UserError):
            self._show_error(error)
        else:
            self._other_errors(kind, error, traceback)

    def _show_error(self, error: UserError | None) -> None:
        self.message.setText(tell(error) if error else "")
        self.banner.setVisible(bool(error))

    @override
    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    @override
    def dropEvent(self, event: QDropEvent) -> None:
        """A table is a batch, or pairs if it is dropped on the Train tab. Any other file is a posting."""
        path = next(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile())
        if path.suffix.lower() not in TABLES:
            self._on(self.write, partial(self.write.load, path))()
        elif self.tabs.currentWidget() is self.train:
            self.train.setup.load(path)
        else:
            self._on(self.batch, partial(self.batch.load, path))()

    @override
    def closeEvent(self, event: QCloseEvent) -> None:
        """If saving fails the window stays open once, so that the text can be copied out."""
        try:
            self.write.save()
            self._settings.set(geometry=bytes(self.saveGeometry().toHex().data()).decode())
        except LibraryError as error:
            self._show_error(error)
            if not self._unsaved:
                self._unsaved = True
                event.ignore()
                return
        sys.excepthook = self._other_errors
        self.hide()
        self.safekeeping.close()
        self.desk.close()
