"""The engine in a process of its own, so that the window never imports torch and outlives a crash there."""

import multiprocessing
import os
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from core.errors import EngineStoppedError, UserError
from core.posting import read_posting
from core.request import Measure, Request, Suggestion

if TYPE_CHECKING:
    from core.insight import Shade
    from core.model import Model


class EngineProcess:
    def __init__(self, model: Path) -> None:
        self.model = model
        self._pool = _new_pool()

    def load(self) -> Future[None]:
        """Start the process and load the model ahead of the first request."""
        return self.call(_load, self.model)

    def switch(self, model: Path) -> Future[None]:
        self.model = model
        return self.load()

    def suggest(self, text: str, request: Request, model: Path | None = None) -> Future[Suggestion]:
        return self.call(_suggest, model or self.model, text, request)

    def measure(self, text: str, line: str) -> Future[Measure]:
        return self.call(_measure, self.model, text, line)

    def shades(self, text: str) -> Future[list[Shade]]:
        return self.call(_shades, self.model, text)

    def call[T, *Arguments](self, job: Callable[[*Arguments], T], *arguments: *Arguments) -> Future[T]:
        """Run any module's function there. A file read that way can neither stall the window nor crash it."""
        try:
            return self._pool.submit(job, *arguments)
        except BrokenProcessPool:
            self._pool = _new_pool()
            return self._pool.submit(job, *arguments)

    def close(self) -> None:
        self._pool.kill_workers()


def outcome[T](future: Future[T]) -> T | UserError:
    """What a finished request came to."""
    try:
        return future.result()
    except UserError as error:
        return error
    except Exception as error:  # noqa: BLE001  Whatever befell the engine, the window goes on.
        return EngineStoppedError(cause=type(error).__name__)


def _new_pool() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), initializer=end_with_parent)


def end_with_parent() -> None:
    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=wait, daemon=True).start()


_posting = lru_cache(maxsize=4)(read_posting)


def _model(folder: Path) -> Model:
    """A name can pass to another model, so the cache goes by when the model was made too."""
    description = folder / "model.json"
    return _loaded(folder, description.stat().st_mtime_ns if description.exists() else 0)


@lru_cache(maxsize=1)
def _loaded(folder: Path, _: int) -> Model:
    from core.model import load_model

    return load_model(folder)


def _load(folder: Path) -> None:
    _model(folder)


def _suggest(folder: Path, text: str, request: Request) -> Suggestion:
    from core.engine import suggest

    return suggest(_model(folder), _posting(text), request)


def _measure(folder: Path, text: str, line: str) -> Measure:
    from core.insight import measure

    return measure(_model(folder), _posting(text), line)


def _shades(folder: Path, text: str) -> list[Shade]:
    from core.insight import shades

    return shades(_model(folder), _posting(text))
