"""The library's tables."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    DateTime,
    Float,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    func,
)

VERSION = 2
"""Kept in SQLite's user_version. Each change needs a revision in `migrations`."""

metadata = MetaData()


def _table(name: str, *columns: Column[int] | Column[str] | Column[bool] | Column[float] | UniqueConstraint) -> Table:
    """A table whose rows can go to the bin. Ids are never reused, so a stale one cannot reach another row."""
    return Table(
        name,
        metadata,
        Column("id", Integer, primary_key=True),
        *columns,
        Column("binned", Boolean, nullable=False, server_default="0"),
        Column("created", DateTime, nullable=False, server_default=func.now()),
        sqlite_autoincrement=True,
    )


def _text(name: str) -> Column[str]:
    return Column(name, Text, nullable=False, server_default="")


def _number(name: str) -> Column[int]:
    return Column(name, Integer, nullable=False, server_default="0")


clients = _table("clients", _text("name"), _text("preferred"), _text("banned"))

postings = _table(
    "postings",
    Column("client_id", ForeignKey(clients.c.id, ondelete="CASCADE"), index=True),
    _text("text"),
    _text("role"),
    Column("steering", JSON, nullable=False, server_default="{}"),
)

drafts = _table(
    "drafts",
    Column("posting_id", ForeignKey(postings.c.id, ondelete="CASCADE"), nullable=False),
    Column("rank", Integer, comment="Null once a newer list lacks the draft"),
    Column("original", Text, comment="Null for a line written from scratch"),
    _text("text"),
    Column("score", Float, nullable=False, server_default="0"),
    _number("distinctiveness"),
    _text("generator"),
    _text("style"),
    _text("evidence"),
    _number("evidence_start"),
    _number("rating"),
    Column("favourite", Boolean, nullable=False, server_default="0", index=True),
    Column("pinned", Boolean, nullable=False, server_default="0"),
    Column("status", Text, nullable=False, server_default="draft", index=True),
    _text("note"),
    _text("tags"),
    Column("folded", Text, nullable=False, server_default="", comment="What a search looks in"),
    Column("teaches", Boolean, nullable=False, server_default="1", comment="False once taste has been reset"),
    UniqueConstraint("posting_id", "original"),
)

NEWEST_FIRST = (drafts.c.posting_id.desc(), drafts.c.rank.is_(None), drafts.c.rank)
Index("newest_first", *NEWEST_FIRST)

presets = Table(
    "presets", metadata, Column("title", Text, primary_key=True), _number("longest"), _number("wide"), _text("banned")
)

settings = Table("settings", metadata, Column("name", Text, primary_key=True), _text("value"))

verdicts = Table(
    "verdicts",
    metadata,
    Column("id", Integer, primary_key=True),
    _text("system"),
    _text("rival"),
    _text("measure"),
    Column("passed", Boolean, nullable=False),
)
