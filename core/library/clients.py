"""Clients, each with the words that they like and ban."""

from dataclasses import dataclass

from sqlalchemy import insert, select, update

from core.errors import NameTakenError
from core.library.database import Database
from core.library.schema import clients


@dataclass(frozen=True)
class Client:
    id: int
    name: str
    preferred: str
    banned: str


class Clients:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Client]:
        query = (
            select(*clients.c["id", "name", "preferred", "banned"]).where(~clients.c.binned).order_by(clients.c.name)
        )
        return [Client(*row) for row in self._database.rows(query)]

    def get(self, client_id: int | None) -> Client | None:
        return next((client for client in self.all() if client.id == client_id), None)

    def save(self, name: str, preferred: str = "", banned: str = "", client_id: int | None = None) -> int:
        """Add a client, or change the one with this id."""
        name = name.strip()
        if not name or any(client.name == name and client.id != client_id for client in self.all()):
            raise NameTakenError(name=name)
        change = insert(clients) if client_id is None else update(clients).where(clients.c.id == client_id)
        [row] = self._database.rows(
            change.values(name=name, preferred=preferred, banned=banned).returning(clients.c.id)
        )
        return int(row.id)
