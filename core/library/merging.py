"""Adding another library's contents to this one. Nothing in either is lost."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from sqlalchemy import Connection, RowMapping, Table, insert, select, update

from core.library.database import Database
from core.library.schema import clients, drafts, postings, presets, settings, verdicts

_OWN_SETTINGS = ("posting", "draft", "geometry")
"""These mean nothing on another computer."""

type _Fields = dict[str, Any]


def merge(source: Database, target: Database) -> int:
    """In one transaction. Skips a posting that is here with the same drafts, and counts the others."""
    with source.transaction() as theirs, target.transaction() as ours:
        client_ids = _merge_clients(theirs, ours)
        known = {hash(repr(posting)) for posting in _postings(ours, {})}
        added = [posting for posting in _postings(theirs, client_ids) if hash(repr(posting)) not in known]
        for posting, own in added:
            posting_id = ours.scalar(insert(postings).values(posting).returning(postings.c.id))
            if own:
                ours.execute(insert(drafts), [draft | {"posting_id": posting_id} for draft in own])
        _merge_presets(theirs, ours)
        for row in _rows(theirs, settings):
            if row["name"] not in _OWN_SETTINGS:
                ours.execute(insert(settings).prefix_with("OR IGNORE").values(dict(row)))
        judged = _rows(ours, verdicts)
        for row in _rows(theirs, verdicts):
            if row not in judged:
                ours.execute(insert(verdicts).values(_without(row, "id")))
    return len(added)


def _rows(connection: Connection, table: Table) -> list[RowMapping]:
    return list(connection.execute(select(table).order_by(*table.primary_key)).mappings())


def _without(row: RowMapping, *names: str) -> _Fields:
    return {name: value for name, value in row.items() if name not in names}


def _postings(connection: Connection, client_ids: dict[int, int]) -> Iterator[tuple[_Fields, list[_Fields]]]:
    own = defaultdict(list)
    for row in _rows(connection, drafts):
        own[row["posting_id"]].append(_without(row, "id", "posting_id"))
    for row in _rows(connection, postings):
        yield _without(row, "id") | {"client_id": client_ids.get(row["client_id"], row["client_id"])}, own[row["id"]]


def _merge_clients(theirs: Connection, ours: Connection) -> dict[int, int]:
    """Clients of one name become one, with the words of both. Returns each one's id here."""
    named, ids = {(row["name"], row["binned"]): row for row in _rows(ours, clients)}, {}
    for row in _rows(theirs, clients):
        if same := named.get((row["name"], row["binned"])):
            words = {
                kind: " ".join(dict.fromkeys(f"{same[kind]} {row[kind]}".split())) for kind in ("preferred", "banned")
            }
            ours.execute(update(clients).where(clients.c.id == same["id"]).values(words))
            ids[row["id"]] = same["id"]
        else:
            ids[row["id"]] = ours.scalar(insert(clients).values(_without(row, "id")).returning(clients.c.id))
    return ids


def _merge_presets(theirs: Connection, ours: Connection) -> None:
    """A different preset with a title that is taken gets a prime after it."""
    for row in _rows(theirs, presets):
        titled, preset = {own["title"]: dict(own) for own in _rows(ours, presets)}, dict(row)
        while titled.get(preset["title"], preset) != preset:
            preset["title"] += "′"
        ours.execute(insert(presets).prefix_with("OR IGNORE").values(preset))
