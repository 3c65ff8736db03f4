"""The library's tables."""

from sqlalchemy import Boolean, Column, DateTime, Float, ForeignKey, Integer, MetaData, Table, Text, UniqueConstraint, func

VERSION = 1
"""Kept in SQLite's user_version."""

metadata = MetaData()

postings = Table(
    "postings",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("text", Text, nullable=False, unique=True),
    Column("role", Text, nullable=False),
    Column("turn", Integer, nullable=False, comment="Rises each time a posting gets a list"),
    Column("created", DateTime, nullable=False, server_default=func.now()),
)

drafts = Table(
    "drafts",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("posting_id", ForeignKey(postings.c.id), nullable=False),
    Column("rank", Integer, comment="Null once a newer list lacks the draft"),
    Column("original", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("score", Float, nullable=False),
    Column("distinctiveness", Integer, nullable=False),
    Column("generator", Text, nullable=False),
    Column("style", Text, nullable=False),
    Column("evidence", Text, nullable=False),
    Column("evidence_start", Integer, nullable=False),
    Column("rating", Integer, nullable=False, server_default="0"),
    Column("favourite", Boolean, nullable=False, server_default="0", index=True),
    Column("created", DateTime, nullable=False, server_default=func.now()),
    UniqueConstraint("posting_id", "original"),
    sqlite_autoincrement=True,
)

settings = Table("settings", metadata, Column("name", Text, primary_key=True), Column("value", Text, nullable=False))
