"""Simulated users rate 30 lines, then get lists for new postings: `python -m build.tastes TABLE`."""

import argparse
import re
from collections.abc import Callable
from pathlib import Path
from statistics import fmean

from core.engine import suggest
from core.model import load_model
from core.paths import BUNDLED_MODEL
from core.posting import read_posting
from core.request import Request, Suggestion
from core.tables import read_table
from core.taste import Taste

RATED, NEW = 3, 8
"""Postings. Each of the first has ten lines."""
USERS: dict[str, Callable[[str], object]] = {
    "invitations": lambda line: "ませんか" in line,
    "short lines": lambda line: len(line) <= 26,
    "no 募集, no question": lambda line: not re.search("募集|求む|ませんか|？", line),
    "figures": lambda line: re.search("[0-9]", line),
}


def liked(likes: Callable[[str], object], lists: list[Suggestion]) -> float:
    return 100 * fmean(bool(likes(one.text)) for own in lists for one in own.candidates[:5])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    rows, model = read_table(parser.parse_args().table, ["body"]).rows, load_model(BUNDLED_MODEL)
    postings = [read_posting(row["body"]) for row in rows[:: len(rows) // (RATED + NEW)][: RATED + NEW]]
    lists = [suggest(model, posting, Request()) for posting in postings]
    for name, likes in USERS.items():
        ratings = [
            (one.text, own.role, 1 if likes(one.text) else -1) for own in lists[:RATED] for one in own.candidates
        ]
        later = [suggest(model, posting, Request(taste=Taste.learn(ratings))) for posting in postings[RATED:]]
        print(f"{name}: {liked(likes, lists[RATED:]):.0f}% of the first five liked, then {liked(likes, later):.0f}%")


if __name__ == "__main__":
    main()
