"""Opening the window: once for each data folder, on a library that is sound."""

from contextlib import closing
from pathlib import Path

from PySide6.QtCore import QLockFile, Qt
from PySide6.QtWidgets import QApplication, QMessageBox

from app.translation import set_language, system_language, tell
from app.window import Window
from core import shelf
from core.errors import AlreadyOpenError, DamagedLibraryError, RecoveredError, StartedAnewError, UserError
from core.files import writing
from core.library import Library
from core.library.backups import Backups
from core.paths import library_file
from core.worker import EngineProcess


def run() -> int:
    application = QApplication(["tsukami"])
    application.setStyle("Fusion")
    try:
        lock = only_window(library_file().parent)
        library, notice = open_library(library_file())
        with closing(library), closing(EngineProcess(shelf.folder_of(shelf.in_use()))) as engine:
            window = Window(library, engine)
            window.desk.failed.emit(notice)
            window.show()
            status = application.exec()
    except UserError as error:
        set_language(system_language())
        box = QMessageBox(QMessageBox.Icon.Critical, "Tsukami", tell(error))
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.exec()
        raise
    lock.unlock()
    return status


def only_window(folder: Path) -> QLockFile:
    """Two windows would save over each other's text. Qt clears a lock whose process has died."""
    with writing(folder):
        folder.mkdir(0o700, parents=True, exist_ok=True)
    lock = QLockFile(str(folder / "window.lock"))
    lock.setStaleLockTime(0)
    if not lock.tryLock(0) and lock.error() == QLockFile.LockError.LockFailedError:
        raise AlreadyOpenError
    return lock


def open_library(path: Path) -> tuple[Library, UserError | None]:
    """The library, and what to tell the user if it had to be recovered."""
    Backups(path).sweep()
    try:
        return Library(path), None
    except DamagedLibraryError:
        aside, backup = Backups(path).recover()
    if backup:
        return Library(path), RecoveredError(time=f"{backup.time.astimezone():%Y-%m-%d %H:%M}", path=aside)
    return Library(path), StartedAnewError(path=aside)
