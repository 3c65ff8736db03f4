"""The engine in a process of its own, so that the window never imports torch and outlives a crash there."""

import multiprocessing
import os
import threading
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from core.errors import EngineStoppedError, UserError
from core.request import Request, Suggestion

if TYPE_CHECKING:
    from core.model import Model


class EngineProcess:
    def __init__(self, model: Path) -> None:
        self._model = model
        self._pool = _new_pool()

    def load(self) -> Future[None]:
        """Start the process and load the model ahead of the first request."""
        return self._pool.submit(_load, self._model)

    def suggest(self, text: str, request: Request) -> Future[Suggestion]:
        try:
            return self._pool.submit(_suggest, self._model, text, request)
        except BrokenProcessPool:
            self._pool = _new_pool()
            return self._pool.submit(_suggest, self._model, text, request)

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
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), initializer=_end_with_parent)


def _end_with_parent() -> None:
    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=wait, daemon=True).start()


@cache
def _model(folder: Path) -> Model:
    from core.model import load_model

    return load_model(folder)


def _load(folder: Path) -> None:
    _model(folder)


def _suggest(folder: Path, text: str, request: Request) -> Suggestion:
    from core.engine import suggest
    from core.posting import read_posting

    posting = read_posting(text)
    return suggest(_model(folder), posting, request)
