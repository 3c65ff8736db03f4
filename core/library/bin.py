"""The bin. What is in it can be restored until it is emptied."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import delete, func, select, update

from core.library.database import Database
from core.library.schema import clients, drafts, postings

type Kind = Literal["draft", "posting", "client"]

_LABELS = {"client": clients.c.name, "posting": postings.c.text, "draft": drafts.c.text}


@dataclass(frozen=True)
class Binned:
    kind: str
    id: int
    label: str


class Bin:
    def __init__(self, database: Database) -> None:
        self._database = database

    def put(self, kind: Kind, ids: Sequence[int]) -> None:
        """A client takes its postings along, and a posting its drafts."""
        table = _LABELS[kind].table
        self._database.run(*(update(table).where(table.c.id == one).values(binned=True) for one in ids))

    def all(self) -> list[Binned]:
        return [
            Binned(kind, row[0], " ".join(row[1].split()))
            for kind, label in _LABELS.items()
            for row in self._database.rows(
                select(label.table.c.id, func.substr(label, 1, 80)).where(label.table.c.binned)
            )
        ]

    def restore(self, item: Binned) -> None:
        """What it belongs to comes back with it."""
        draft = select(drafts.c.id).where(drafts.c.id == (item.id if item.kind == "draft" else None))
        posting = [item.id] if item.kind == "posting" else select(drafts.c.posting_id).where(drafts.c.id.in_(draft))
        client = [item.id] if item.kind == "client" else select(postings.c.client_id).where(postings.c.id.in_(posting))
        self._database.run(
            update(drafts).where(drafts.c.id.in_(draft)).values(binned=False),
            update(postings).where(postings.c.id.in_(posting)).values(binned=False),
            update(clients).where(clients.c.id.in_(client)).values(binned=False),
        )

    def empty(self) -> None:
        self._database.run(*(delete(table).where(table.c.binned) for table in (drafts, postings, clients)))
