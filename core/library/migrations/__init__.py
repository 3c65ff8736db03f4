"""Alembic revisions. Each is numbered with the user_version that it leads to."""

from pathlib import Path

from alembic.migration import MigrationContext
from alembic.operations import Operations
from alembic.script import ScriptDirectory
from sqlalchemy import Connection


def upgrade(connection: Connection, version: int) -> None:
    """Within the connection's transaction, so a kill leaves the old schema whole."""
    later = ScriptDirectory(Path(__file__).parent).iterate_revisions("head", str(version))
    with Operations.context(MigrationContext.configure(connection)):
        for revision in reversed(list(later)):
            revision.module.upgrade()
