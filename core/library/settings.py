"""What the user has set: plain values, and their own media."""

from sqlalchemy import delete, insert, select

from core.checks import split_words
from core.errors import NameTakenError
from core.library.database import Database
from core.library.schema import presets, settings
from core.media import Medium, media


class Settings:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, name: str) -> str | None:
        return next((row.value for row in self._database.rows(select(settings).where(settings.c.name == name))), None)

    def set(self, **values: str) -> None:
        replace = insert(settings).prefix_with("OR REPLACE")
        self._database.run(*(replace.values(name=name, value=value) for name, value in values.items()))

    def media(self) -> dict[str, Medium]:
        """The built-in media, then the user's presets, which are named by their titles."""
        return media() | {
            row.title: Medium(row.title, row.title, row.longest, row.wide, banned=split_words(row.banned))
            for row in self._database.rows(select(presets).order_by(presets.c.title))
        }

    def save_preset(self, title: str, longest: int, wide: int, banned: str, replacing: str = "") -> None:
        if not title or (title != replacing and title in self.media()):
            raise NameTakenError(name=title)
        row = insert(presets).values(title=title, longest=longest, wide=wide, banned=banned)
        self._database.run(delete(presets).where(presets.c.title == replacing), row)

    def delete_preset(self, title: str) -> None:
        self._database.run(delete(presets).where(presets.c.title == title))
