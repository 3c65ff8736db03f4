"""The SQLite file. Each change is one transaction."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Executable, Row, create_engine, event
from sqlalchemy.exc import DBAPIError

from core.errors import LibraryError, NewerLibraryError
from core.library.schema import VERSION, metadata


class Database:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._engine = create_engine(URL.create("sqlite", database=str(path)), connect_args={"timeout": 1})
        event.listen(self._engine, "connect", _configure)
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise LibraryError(path=path, cause=error.strerror) from error
        with self.transaction() as connection:
            version = connection.exec_driver_sql("PRAGMA user_version").scalar_one()
            if version > VERSION:
                raise NewerLibraryError(path=path)
            if not version:
                metadata.create_all(connection)
                connection.exec_driver_sql(f"PRAGMA user_version = {VERSION}")

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        try:
            with self._engine.begin() as connection:
                yield connection
        except DBAPIError as error:
            raise LibraryError(path=self._path, cause=str(error.orig)) from error

    def rows(self, statement: Executable) -> list[Row[*tuple[Any, ...]]]:
        with self.transaction() as connection:
            return list(connection.execute(statement))

    def run(self, *statements: Executable) -> None:
        with self.transaction() as connection:
            for statement in statements:
                connection.execute(statement)


def _configure(connection: sqlite3.Connection, _: object) -> None:
    # Neither pragma can be set inside a transaction. The second overwrites what is deleted.
    connection.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
    connection.autocommit = False
