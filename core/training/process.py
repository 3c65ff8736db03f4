"""A run in a process of its own, so that the window stays free and outlives a crash there."""

import multiprocessing
import os
import threading
from contextlib import closing, suppress
from multiprocessing.connection import Connection

from core.errors import TrainingStoppedError, UserError
from core.training.plan import Run
from core.worker import end_with_parent

PATIENCE_SECONDS = 8
"""For a checkpoint to be written, before a cancelled run is killed."""
NICENESS = 10


class TrainingProcess:
    def __init__(self, name: str) -> None:
        self.name = name
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_train, args=(name, theirs), daemon=True)
        self._process.start()
        theirs.close()
        self.cancelled = False

    @property
    def running(self) -> bool:
        return self._process.is_alive()

    def cancel(self) -> None:
        if self.running and not self.cancelled:
            self.cancelled = True
            self._pipe.close()
            deadline = threading.Timer(PATIENCE_SECONDS, self._process.kill)
            deadline.daemon = True
            deadline.start()

    def close(self) -> None:
        self.cancel()
        self._process.join()

    def failure(self) -> UserError | None:
        """Once it has ended."""
        if self.cancelled:
            return None
        try:
            error: UserError | None = self._pipe.recv()
        except EOFError, OSError:
            return TrainingStoppedError(cause=f"exit code {self._process.exitcode}")
        return error


def _train(name: str, pipe: Connection) -> None:
    """The window cancels by closing its end of the pipe."""
    end_with_parent()
    # Threads that spin while they wait would starve the engine, which the user is writing with.
    os.environ["OMP_WAIT_POLICY"] = "passive"
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    from core.training.course import follow

    failure = None
    try:
        with closing(follow(Run(name))) as course:
            for _ in course:
                if pipe.poll():
                    return
    except UserError as error:
        failure = error
    except Exception as error:  # noqa: BLE001  Only its kind is passed on: its message may quote a posting.
        failure = TrainingStoppedError(cause=type(error).__name__)
    with suppress(BrokenPipeError):
        pipe.send(failure)
