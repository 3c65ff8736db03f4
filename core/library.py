"""Postings, drafts, ratings and favourites in SQLite. Each change is one transaction."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields
from pathlib import Path

from sqlalchemy import URL, ColumnElement, Connection, create_engine, func, or_, select, update
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.exc import DBAPIError

from core.errors import LibraryError, NewerLibraryError
from core.request import Suggestion
from core.schema import VERSION, drafts, metadata, postings, settings


@dataclass(frozen=True)
class Draft:
    """A candidate in the library, with what the user made of it. The scores are the original's."""

    id: int
    posting_id: int
    rank: int | None
    original: str
    text: str
    score: float
    distinctiveness: int
    generator: str
    style: str
    evidence: str
    evidence_start: int
    rating: int
    """1 for good, -1 for bad and 0 for none."""
    favourite: bool


@dataclass(frozen=True)
class SavedPosting:
    id: int
    role: str
    text: str


class Library:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._engine = create_engine(URL.create("sqlite", database=str(path)), connect_args={"autocommit": False, "timeout": 1})
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise LibraryError(path=path, cause=error.strerror) from error
        with self._transaction() as connection:
            version = connection.exec_driver_sql("PRAGMA user_version").scalar_one()
            if version > VERSION:
                raise NewerLibraryError(path=path)
            if not version:
                metadata.create_all(connection)
                connection.exec_driver_sql(f"PRAGMA user_version = {VERSION}")

    def close(self) -> None:
        self._engine.dispose()

    def save_suggestion(self, text: str, suggestion: Suggestion) -> int:
        """Make this the posting's list, and return the posting's id. Earlier drafts keep their edits and marks."""
        with self._transaction() as connection:
            latest = {"role": suggestion.role, "turn": (connection.scalar(func.max(postings.c.turn)) or 0) + 1}
            upsert = insert(postings).values(text=text, **latest).on_conflict_do_update(["text"], set_=latest)
            posting_id: int = connection.execute(upsert.returning(postings.c.id)).scalar_one()
            connection.execute(update(drafts).where(drafts.c.posting_id == posting_id).values(rank=None))
            for rank, candidate in enumerate(suggestion.candidates, 1):
                generated = {
                    "rank": rank,
                    "score": candidate.score,
                    "distinctiveness": candidate.distinctiveness,
                    "generator": candidate.generator,
                    "style": candidate.style,
                    "evidence": candidate.evidence,
                    "evidence_start": candidate.span[0],
                }
                row = insert(drafts).values(posting_id=posting_id, original=candidate.text, text=candidate.text, **generated)
                connection.execute(row.on_conflict_do_update(["posting_id", "original"], set_=generated))
            return posting_id

    def edit(self, draft_id: int, text: str) -> None:
        self._change(draft_id, text=text)

    def rate(self, draft_id: int, rating: int) -> None:
        self._change(draft_id, rating=rating)

    def star(self, draft_id: int, favourite: bool) -> None:
        self._change(draft_id, favourite=favourite)

    def drafts_of(self, posting_id: int) -> list[Draft]:
        """The latest list, then the earlier drafts that the user has touched."""
        shown = or_(drafts.c.rank.is_not(None), drafts.c.favourite, drafts.c.rating != 0, drafts.c.text != drafts.c.original)
        return self._drafts((drafts.c.posting_id == posting_id) & shown, drafts.c.rank.nulls_last())

    def favourites(self) -> list[Draft]:
        return self._drafts(drafts.c.favourite.is_(True), drafts.c.posting_id.desc())

    def postings(self) -> list[SavedPosting]:
        """Latest first, each with only the start of its text."""
        query = select(postings.c.id, postings.c.role, func.substr(postings.c.text, 1, 80)).order_by(postings.c.turn.desc())
        with self._transaction() as connection:
            return [SavedPosting(*row) for row in connection.execute(query)]

    def posting(self, posting_id: int) -> SavedPosting:
        query = select(postings.c.id, postings.c.role, postings.c.text).where(postings.c.id == posting_id)
        with self._transaction() as connection:
            return SavedPosting(*connection.execute(query).one())

    def settings(self) -> dict[str, str]:
        with self._transaction() as connection:
            return {name: value for name, value in connection.execute(select(settings))}

    def remember(self, **values: str) -> None:
        with self._transaction() as connection:
            connection.execute(insert(settings).prefix_with("OR REPLACE"), [{"name": name, "value": value} for name, value in values.items()])

    def _change(self, draft_id: int, **values: object) -> None:
        with self._transaction() as connection:
            connection.execute(update(drafts).where(drafts.c.id == draft_id).values(values))

    def _drafts[T](self, condition: ColumnElement[bool], order: ColumnElement[T]) -> list[Draft]:
        query = select(*(drafts.c[field.name] for field in fields(Draft))).where(condition).order_by(order, drafts.c.id)
        with self._transaction() as connection:
            return [Draft(*row) for row in connection.execute(query)]

    @contextmanager
    def _transaction(self) -> Iterator[Connection]:
        try:
            with self._engine.begin() as connection:
                yield connection
        except DBAPIError as error:
            raise LibraryError(path=self._path, cause=str(error.orig)) from error
