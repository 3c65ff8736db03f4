"""The first released schema, from which every library is upgraded."""

revision = "1"
down_revision = None
