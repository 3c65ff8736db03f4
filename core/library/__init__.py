"""All that the user keeps, in one SQLite file."""

from pathlib import Path

from core.checks import split_words
from core.library.backups import Backups
from core.library.bin import Bin
from core.library.clients import Clients
from core.library.database import Database
from core.library.drafts import Drafts
from core.library.merging import merge
from core.library.postings import Postings
from core.library.settings import Settings
from core.library.verdicts import Verdicts
from core.media import DEFAULT_MEDIUM
from core.request import Request, Suggestion
from core.steering import Steering
from models.copy import Style


class Library:
    def __init__(self, path: Path) -> None:
        self.backups = Backups(path)
        self._database = database = Database(path, self.backups.make)
        self.close = database.close
        self.clients = Clients(database)
        self.postings = Postings(database)
        self.drafts = Drafts(database)
        self.bin = Bin(database)
        self.settings = Settings(database)
        self.verdicts = Verdicts(database)

    def add_finished(self, text: str, client_id: int | None, steering: Steering, suggestion: Suggestion) -> int:
        """A new posting with its list, as one change."""
        with self._database.transaction():
            posting_id = self.postings.save(text, client_id, steering)
            self.drafts.add_list(posting_id, suggestion)
        return posting_id

    def take_in(self, path: Path) -> int:
        """Add what an exported library holds, after a backup. Returns how many postings were new."""
        with self.backups.opened_copy(path) as other:
            self.backups.make()
            return merge(other, self._database)

    def request(self, steering: Steering, client_id: int | None) -> Request:
        """What the user has set, with the client's words and taste, and the lines that other clients use."""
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
            taste=self.drafts.taste(client_id),
        )
