"""What all the tabs share: the library, the engine, and the ways to tell the user something."""

from collections.abc import Callable
from concurrent.futures import Future

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

from core.errors import UserError
from core.library import Library
from core.worker import EngineProcess, outcome


class Desk(QObject):
    said = Signal(str)
    """A passing remark."""
    failed = Signal(object)
    """A UserError, or None once it no longer applies."""
    opened = Signal(int, int)
    """A posting and one of its drafts (or 0) are wanted on the Write tab."""
    _finished = Signal(object)

    def __init__(self, library: Library, engine: EngineProcess) -> None:
        super().__init__()
        self.library = library
        self.engine = engine
        self._closed = False
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def when_done[T](self, future: Future[T], owner: QObject, callback: Callable[[T | UserError], object]) -> None:
        """Call back in the window's thread, unless `owner` has gone by then."""

        def finish(_: Future[T]) -> None:
            if not self._closed:
                self._finished.emit(lambda: isValid(owner) and callback(outcome(future)))

        future.add_done_callback(finish)

    def close(self) -> None:
        self._closed = True

    def _deliver(self, call: Callable[[], object]) -> None:
        if not self._closed:
            call()
