"""What all the tabs share: the library, the engine, and the ways to tell the user something."""

from collections.abc import Callable
from concurrent.futures import Future

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

from core import shelf
from core.errors import UserError
from core.library import Library
from core.training.process import TrainingProcess
from core.worker import EngineProcess, outcome


class Desk(QObject):
    said = Signal(str)
    """A passing remark."""
    failed = Signal(object)
    """A UserError, or None once it no longer applies."""
    opened = Signal(int, int)
    """A posting and one of its drafts (or 0) are wanted on the Write tab."""
    models_changed = Signal()
    _finished = Signal(object)

    def __init__(self, library: Library, engine: EngineProcess) -> None:
        super().__init__()
        self.library = library
        self.engine = engine
        self.training: TrainingProcess | None = None
        self._closed = False
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def when_done[T](self, future: Future[T], owner: QObject, callback: Callable[[T | UserError], object]) -> None:
        """Call back in the window's thread, unless `owner` has gone by then."""

        def finish(_: Future[T]) -> None:
            if not self._closed:
                self._finished.emit(lambda: isValid(owner) and callback(outcome(future)))

        future.add_done_callback(finish)

    def on_success[T](self, future: Future[T], owner: QObject, callback: Callable[[T], object]) -> None:
        """The same, with a failure shown to the user."""
        self.when_done(
            future,
            owner,
            lambda result: self.failed.emit(result) if isinstance(result, UserError) else callback(result),
        )

    def use_model(self, name: str) -> None:
        shelf.use(name)
        self.on_success(self.engine.switch(shelf.folder_of(name)), self, lambda _: None)
        self.models_changed.emit()

    def close(self) -> None:
        self._closed = True
        if self.training:
            self.training.close()

    def _deliver(self, call: Callable[[], object]) -> None:
        if not self._closed:
            call()
