"""All that the user keeps, in one SQLite file."""

from pathlib import Path

from core.checks import split_words
from core.library.bin import Bin
from core.library.clients import Clients
from core.library.database import Database
from core.library.drafts import Drafts
from core.library.postings import Postings
from core.library.settings import Settings
from core.media import DEFAULT_MEDIUM
from core.request import Request
from core.steering import Steering
from models.copy import Style


class Library:
    def __init__(self, path: Path) -> None:
        database = Database(path)
        self.close = database.close
        self.clients = Clients(database)
        self.postings = Postings(database)
        self.drafts = Drafts(database)
        self.bin = Bin(database)
        self.settings = Settings(database)

    def request(self, steering: Steering, client_id: int | None) -> Request:
        """What the user has set, with the client's words and the lines that other clients use."""
        client, media = self.clients.get(client_id), self.settings.media()
        return Request(
            medium=media.get(steering.medium, media[DEFAULT_MEDIUM]),
            max_chars=steering.longest or None,
            role=steering.role,
            style=Style(steering.style) if steering.style else None,
            include=split_words(steering.required),
            exclude=split_words(f"{steering.banned} {client.banned if client else ''}"),
            prefer=split_words(client.preferred) if client else (),
            used=self.drafts.used_elsewhere(client_id),
        )
