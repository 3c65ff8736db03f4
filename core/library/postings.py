"""Postings, each with its client and the steering that it was last written with."""

from dataclasses import asdict, dataclass

from sqlalchemy import func, insert, select, update

from core.library.database import Database
from core.library.schema import clients, postings
from core.steering import Steering

TITLE_SOURCE, LONGEST_HEADING = 200, 14
LIVE = ~postings.c.binned & clients.c.binned.is_not(True)
"""For postings outer-joined to clients."""


@dataclass(frozen=True)
class SavedPosting:
    id: int
    client_id: int | None
    role: str
    text: str
    steering: Steering

    @property
    def title(self) -> str:
        """The role, and the first line that says more than a heading does."""
        start = self.text[:TITLE_SOURCE]
        line = next((line for line in start.splitlines() if len(line) > LONGEST_HEADING), start)
        return " ".join(f"{self.role} {line[:60]}".split())


class Postings:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[SavedPosting]:
        """Newest first, each with only the start of its text."""
        query = select(*postings.c["id", "client_id", "role"], func.substr(postings.c.text, 1, TITLE_SOURCE))
        rows = self._database.rows(query.outerjoin(clients).where(LIVE).order_by(postings.c.id.desc()))
        return [SavedPosting(row[0], row[1], row[2], row[3], Steering()) for row in rows]

    def get(self, posting_id: int | None) -> SavedPosting | None:
        query = select(postings).outerjoin(clients).where(LIVE, postings.c.id == posting_id)
        for row in self._database.rows(query):
            return SavedPosting(row.id, row.client_id, row.role, row.text, Steering(**row.steering))
        return None

    def save(self, text: str, client_id: int | None, steering: Steering, posting_id: int | None = None) -> int:
        """Add a posting, or change the one with this id."""
        change = insert(postings) if posting_id is None else update(postings).where(postings.c.id == posting_id)
        values = change.values(text=text, client_id=client_id, steering=asdict(steering))
        [row] = self._database.rows(values.returning(postings.c.id))
        return int(row.id)

    def move(self, posting_id: int, client_id: int | None) -> None:
        self._database.run(update(postings).where(postings.c.id == posting_id).values(client_id=client_id))
