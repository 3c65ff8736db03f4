"""The SQLite file. Each change is one transaction."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Executable, Row, create_engine, event
from sqlalchemy.exc import DBAPIError

from core.errors import DamagedLibraryError, LibraryError, LockedLibraryError, NewerLibraryError
from core.library.schema import VERSION, metadata

_ERRORS = {
    sqlite3.SQLITE_BUSY: LockedLibraryError,
    sqlite3.SQLITE_CORRUPT: DamagedLibraryError,
    sqlite3.SQLITE_NOTADB: DamagedLibraryError,
}


class Database:
    def __init__(self, path: Path, before_upgrade: Callable[[], object] = tuple) -> None:
        self.path = path
        self._current = threading.local()
        self._engine = create_engine(
            URL.create("sqlite", database=str(path)), connect_args={"timeout": 1}, hide_parameters=True
        )
        event.listen(self._engine, "connect", _configure)
        event.listen(self._engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
        try:
            with failures(path):
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                if not path.exists():
                    path.touch(0o600)
            self._bring_up_to_date(before_upgrade)
        except BaseException:
            self.close()
            raise

    def _bring_up_to_date(self, before_upgrade: Callable[[], object]) -> None:
        with self.transaction() as connection:
            version = connection.exec_driver_sql("PRAGMA user_version").scalar_one()
            if version > VERSION:
                raise NewerLibraryError(path=self.path)
            if (verdict := connection.exec_driver_sql("PRAGMA quick_check(1)").scalar_one()) != "ok":
                raise DamagedLibraryError(path=self.path, cause=verdict.splitlines()[-1])
            if version == VERSION:
                return
            if version:
                from core.library.migrations import upgrade

                before_upgrade()
                upgrade(connection, version)
            else:
                metadata.create_all(connection)
            connection.exec_driver_sql(f"PRAGMA user_version = {VERSION}")

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """Within another of the same thread, it is part of that one."""
        if outer := getattr(self._current, "connection", None):
            yield outer
            return
        try:
            with failures(self.path), self._engine.begin() as self._current.connection:
                yield self._current.connection
        finally:
            self._current.connection = None

    def rows(self, statement: Executable) -> list[Row[*tuple[Any, ...]]]:
        with self.transaction() as connection:
            return list(connection.execute(statement))

    def run(self, *statements: Executable) -> None:
        with self.transaction() as connection:
            for statement in statements:
                connection.execute(statement)


@contextmanager
def failures(path: Path) -> Iterator[None]:
    """Turns what can go wrong with the library at `path` into a message."""
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        kind = _ERRORS.get(getattr(cause, "sqlite_errorcode", 0) & 0xFF, LibraryError)
        raise kind(path=path, cause=str(cause)) from error
    except OSError as error:
        raise LibraryError(path=path, cause=error.strerror) from error


def copy_database(source: Path, target: Path) -> None:
    """Make `target` what `source` is now, in one transaction."""

    def give_up_if_locked(status: int, *_: int) -> None:
        if status == sqlite3.SQLITE_BUSY:
            raise LockedLibraryError(path=source)

    with (
        closing(sqlite3.connect(f"{source.absolute().as_uri()}?mode=rw", uri=True)) as original,
        closing(sqlite3.connect(target)) as copy,
    ):
        original.backup(copy, progress=give_up_if_locked)


def _configure(connection: sqlite3.Connection, _: object) -> None:
    # Neither pragma can be set inside a transaction. The second overwrites what is deleted.
    connection.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
    # Transactions are begun by hand. With autocommit = False, a full disk is reported as a failed rollback.
    connection.isolation_level = None
