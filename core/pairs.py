"""Users' (posting, copy) pairs as training data. A posting is tagged only when needed: 58,000 would fill memory."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from core.errors import EmptyCopyError, LongLineError, UnrelatedCopyError, UserError
from core.posting import read_posting, refuse_unreadable
from core.tables import Chosen, Row, Table, read_table
from core.text import normalise
from models.document import Document
from models.words import tag

LONGEST_COPY = 200
HELD_OUT, MOST_HELD_OUT = 0.1, 300


@dataclass(frozen=True)
class Pair:
    body: str
    copy: str
    group: str
    """The company, or else the posting itself."""
    role: str = ""

    def document(self, characters: int | None = None) -> Document:
        return Document(read_posting(self.body.lstrip()[:characters]).sentences, self.copy, self.role)


@dataclass(frozen=True)
class Pairs:
    usable: list[Pair]
    skipped: dict[int, UserError]
    """For the line of each row that cannot be used, why."""
    headings: dict[str, str]


def read_pairs(table: Table, *, related: bool = False) -> Pairs:
    """With `related`, copy must share a word with its posting, as a network that copies from a passage needs."""
    pairs = Pairs([], {}, table.headings)
    for line, row in zip(table.lines, table.rows, strict=True):
        try:
            pairs.usable.append(_pair(row, related=related))
        except UserError as error:
            pairs.skipped[line] = error.with_traceback(None)
    return pairs


def read_pairs_file(path: Path, chosen: Chosen, related: bool) -> Pairs:
    return read_pairs(read_table(path, ["body", "copy"], chosen), related=related)


def _pair(row: Row, *, related: bool) -> Pair:
    body, copy = row.get("body", ""), row.get("copy", "")
    refuse_unreadable(body)
    if len(copy) > LONGEST_COPY:
        raise LongLineError(length=len(copy), limit=LONGEST_COPY)
    if not (copy := " ".join(normalise(copy).split())):
        raise EmptyCopyError
    words = [word.base for word in tag(copy) if word.is_content] if related else []
    # Most bodies are normal already, and normalising is the slow part.
    if related and not any(word in body for word in words) and not any(map(normalise(body).__contains__, words)):
        raise UnrelatedCopyError
    group, role = (normalise(row.get(column, "")[:LONGEST_COPY]).strip() for column in ("group", "role"))
    return Pair(body, copy, group or _digest(body), role)


def split(pairs: Sequence[Pair], share: float = HELD_OUT) -> tuple[list[Pair], list[Pair]]:
    """Pairs to train on and pairs to hold out. No company is in both, unless there are too few companies to split."""
    wanted = min(MOST_HELD_OUT, max(1, round(share * len(pairs))))
    held: set[int] = set()
    for names in ([pair.group for pair in pairs], [pair.body for pair in pairs], map(str, range(len(pairs)))):
        groups = defaultdict(list)
        for position, name in enumerate(names):
            groups[name].append(position)
        for name in sorted(groups, key=_digest):
            if len(held) < wanted and len(held) + len(groups[name]) <= min(3 * wanted, len(pairs) - 1):
                held.update(groups[name])
        if held:
            break
    return [pair for position, pair in enumerate(pairs) if position not in held], [pairs[at] for at in sorted(held)]


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]
