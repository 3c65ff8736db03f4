"""Drafts that no longer teach taste, and the verdicts of blind comparisons."""

from alembic import op
from sqlalchemy import Boolean, Column, Integer, Text

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.add_column("drafts", Column("teaches", Boolean, nullable=False, server_default="1"))
    op.create_table(
        "verdicts",
        Column("id", Integer, primary_key=True),
        Column("system", Text, nullable=False, server_default=""),
        Column("rival", Text, nullable=False, server_default=""),
        Column("measure", Text, nullable=False, server_default=""),
        Column("passed", Boolean, nullable=False),
    )
