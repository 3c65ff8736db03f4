"""Drafts: candidates and lines written from scratch, with all that the user has made of them."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from enum import StrEnum
from typing import Any

from sqlalchemy import ColumnElement, Select, func, or_, select, update
from sqlalchemy.dialects.sqlite import insert

from core.library.database import Database
from core.library.postings import LIVE
from core.library.schema import NEWEST_FIRST, clients, drafts, postings
from core.request import Suggestion
from core.taste import Taste
from core.text import normalise

MOST_OPINIONS = 200
EDIT = 0.5
"""Of a rating's weight."""
_EDITABLE = ("text", "distinctiveness", "rating", "favourite", "pinned", "status", "note", "tags")


class Status(StrEnum):
    DRAFT = "draft"
    PROPOSED = "proposed"
    ADOPTED = "adopted"


@dataclass(frozen=True)
class Draft:
    id: int
    posting_id: int
    rank: int | None
    original: str | None
    text: str
    score: float
    """The original's."""
    distinctiveness: int
    generator: str
    """Empty for a line written from scratch."""
    style: str
    evidence: str
    evidence_start: int
    rating: int
    """1 for good, -1 for poor and 0 for none."""
    favourite: bool
    pinned: bool
    status: str
    note: str
    tags: str
    role: str
    client: str

    @property
    def edited(self) -> bool:
        return self.original not in (None, self.text)

    def evidence_in(self, posting: str) -> tuple[int, int] | None:
        """Where its evidence is now. The posting may have been edited since."""
        start = (
            self.evidence_start
            if posting.startswith(self.evidence, self.evidence_start)
            else posting.find(self.evidence)
        )
        return (start, start + len(self.evidence)) if self.evidence and start >= 0 else None


@dataclass(frozen=True)
class Search:
    words: str = ""
    client_id: int | None = None
    posting_id: int | None = None
    favourites: bool = False
    status: str = ""


class Drafts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add_list(self, posting_id: int, suggestion: Suggestion, *, more: bool = False) -> None:
        """Make this the posting's list, or with `more` its next part. Earlier drafts keep their edits and marks."""
        own = drafts.c.posting_id == posting_id
        with self._database.transaction() as connection:
            connection.execute(update(postings).where(postings.c.id == posting_id).values(role=suggestion.role))
            if not more:
                connection.execute(update(drafts).where(own).values(rank=None))
            last = connection.scalar(select(func.max(drafts.c.rank)).where(own)) or 0
            for rank, one in enumerate(suggestion.candidates, last + 1):
                fresh = {"rank": rank, "score": one.score, "evidence": one.evidence, "evidence_start": one.span[0]}
                row = insert(drafts).values(
                    posting_id=posting_id,
                    original=one.text,
                    text=one.text,
                    folded=_fold(one.text),
                    distinctiveness=one.distinctiveness,
                    generator=one.generator,
                    style=one.style,
                    **fresh,
                )
                connection.execute(row.on_conflict_do_update(["posting_id", "original"], set_=fresh))

    def add_blank(self, posting_id: int) -> int:
        [row] = self._database.rows(insert(drafts).values(posting_id=posting_id).returning(drafts.c.id))
        return int(row.id)

    def change(self, draft_id: int, **changes: Any) -> Draft:
        """Set some of a draft's fields, and return it as it now is."""
        with self._database.transaction() as connection:
            draft = replace(Draft(*connection.execute(_select(drafts.c.id == draft_id)).one()), **changes)
            values = {name: getattr(draft, name) for name in _EDITABLE}
            folded = _fold(draft.text, draft.note, draft.tags, draft.original if draft.edited else None)
            if changes.keys() & {"text", "rating", "favourite"}:
                values["teaches"] = True
            connection.execute(update(drafts).where(drafts.c.id == draft_id).values(folded=folded, **values))
        return draft

    def put_on_desk(self, draft: Draft) -> None:
        """Bring an earlier draft back, at the end of its posting's list."""
        if draft.generator and draft.rank is None:
            last = select(func.coalesce(func.max(drafts.c.rank), 0)).where(drafts.c.posting_id == draft.posting_id)
            self._database.run(update(drafts).where(drafts.c.id == draft.id).values(rank=last.scalar_subquery() + 1))

    def on_desk(self, posting_id: int) -> list[Draft]:
        """The posting's latest list, and its earlier drafts that the user has touched."""
        column = drafts.c
        marks = (column.favourite, column.pinned, column.rating != 0, column.status != Status.DRAFT)
        written = (column.text.is_distinct_from(column.original), column.note != "", column.tags != "")
        query = _select(
            LIVE, ~column.binned, column.posting_id == posting_id, or_(column.rank.is_not(None), *marks, *written)
        )
        return self._read(query.order_by(column.rank.nulls_last(), column.id))

    def search(self, search: Search, limit: int | None = None) -> list[Draft]:
        """Drafts with every word in their text, original, note or tags. The newest posting's come first."""
        conditions = [func.instr(drafts.c.folded, word) > 0 for word in _fold(search.words).split()[:20]]
        wanted = (
            (postings.c.client_id, search.client_id),
            (drafts.c.posting_id, search.posting_id),
            (drafts.c.favourite, search.favourites),
            (drafts.c.status, search.status),
        )
        conditions += [column == value for column, value in wanted if value]
        return self._read(
            _select(LIVE, ~drafts.c.binned, *conditions).order_by(*NEWEST_FIRST, drafts.c.id).limit(limit)
        )

    def binned_lines(self, posting_id: int) -> tuple[str, ...]:
        query = select(drafts.c.original).where(drafts.c.posting_id == posting_id, drafts.c.binned)
        return tuple(row.original for row in self._database.rows(query) if row.original)

    def used_elsewhere(self, client_id: int | None) -> tuple[str, ...]:
        """The lines proposed to other clients or adopted by them."""
        taken = drafts.c.status.in_([Status.PROPOSED, Status.ADOPTED])
        query = _select(LIVE, ~drafts.c.binned, taken, postings.c.client_id != (client_id or 0))
        return tuple(row.text for row in self._database.rows(query.with_only_columns(drafts.c.text)))

    def taste(self, client_id: int | None) -> Taste:
        """From the client's latest ratings, favourites and edits. An edit also counts against its original."""
        marked = or_(drafts.c.rating != 0, drafts.c.favourite, drafts.c.text != drafts.c.original)
        query = _select(LIVE, ~drafts.c.binned, drafts.c.teaches, marked, _of(client_id))
        opinions = []
        for draft in self._read(query.order_by(drafts.c.id.desc()).limit(MOST_OPINIONS)):
            opinions.append((draft.text, draft.role, draft.rating or (1 if draft.favourite else EDIT)))
            if draft.edited and draft.original:
                opinions.append((draft.original, draft.role, -EDIT))
        return Taste.learn(opinions)

    def reset_taste(self, client_id: int | None) -> None:
        """The marks stay, and teach again once they are changed."""
        own = drafts.c.posting_id.in_(select(postings.c.id).where(_of(client_id)))
        self._database.run(update(drafts).where(own).values(teaches=False))

    def pairs(self) -> list[dict[str, str]]:
        """Favourites, edited lines and the user's own, as rows of a table of pairs."""
        column, client = drafts.c, func.coalesce(clients.c.name, "")
        liked = or_(column.favourite, column.status == Status.ADOPTED, column.text.is_distinct_from(column.original))
        query = _select(LIVE, ~column.binned, liked, column.rating >= 0, column.text != "").order_by(column.id)
        rows = self._database.rows(query.with_only_columns(postings.c.text, column.text, client, postings.c.role))
        return [dict(zip(("body", "copy", "group", "role"), row, strict=True)) for row in rows]

    def _read(self, query: Select[*tuple[Any, ...]]) -> list[Draft]:
        return [Draft(*row) for row in self._database.rows(query)]


def _select(*conditions: ColumnElement[bool]) -> Select[*tuple[Any, ...]]:
    own: Sequence[Any] = [drafts.c[field.name] for field in fields(Draft) if field.name in drafts.c]
    joined = drafts.join(postings).outerjoin(clients)
    return select(*own, postings.c.role, func.coalesce(clients.c.name, "")).select_from(joined).where(*conditions)


def _of(client_id: int | None) -> ColumnElement[bool]:
    return postings.c.client_id.is_not_distinct_from(client_id)


def _fold(*texts: str | None) -> str:
    return normalise("\n".join(filter(None, texts))).casefold()
