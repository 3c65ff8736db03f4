"""Time what a user waits for: a list for each posting of a table, or a search of a large library."""

import argparse
import tempfile
import time
from collections.abc import Callable, Iterable
from contextlib import closing
from functools import partial
from itertools import batched, cycle, islice
from pathlib import Path

import numpy as np

from core import corpus, engine
from core.library import Library
from core.library.drafts import Search
from core.model import load_model
from core.paths import BUNDLED_MODEL
from core.posting import read_posting
from core.request import Candidate, Generator, Request, Suggestion
from core.steering import Steering
from core.tables import read_table

DRAFTS, PAGE = 100_000, 200
SEARCHES = ("", "介護", "募集", "鯨鯨", "未経験 営業", "react")


def report(name: str, jobs: Iterable[Callable[[], object]]) -> None:
    times = []
    for job in jobs:
        start = time.perf_counter()
        job()
        times.append(1000 * (time.perf_counter() - start))
    median, high, worst = np.percentile(times, (50, 95, 100))
    print(f"{name}: median {median:.0f} ms, 95th percentile {high:.0f} ms, worst {worst:.0f} ms")


def time_lists(table: Path) -> None:
    model = load_model(BUNDLED_MODEL)

    def suggest(body: str) -> None:
        engine.suggest(model, read_posting(body), Request())

    report("A list", (partial(suggest, row["body"]) for row in read_table(table, ["body"]).rows))


def time_searches() -> None:
    lines = (
        Candidate(copy.text, 50, 50, Generator.ENCDEC, copy.style, lesson.passage, (0, 0))
        for lesson in corpus.lessons()
        for copy in lesson.copies
    )
    with tempfile.TemporaryDirectory() as folder, closing(Library(Path(folder) / "library.sqlite")) as library:
        for candidates in batched(islice(cycle(lines), DRAFTS), 20, strict=True):
            posting = library.postings.save("".join(one.evidence for one in candidates), None, Steering())
            library.drafts.add_list(posting, Suggestion("", candidates, thin=False))
        for words in SEARCHES:
            report(f"Search for “{words}”", [partial(library.drafts.search, Search(words), PAGE)] * 5)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path, nargs="?", help="postings; without them, the library is timed")
    if table := parser.parse_args().table:
        time_lists(table)
    else:
        time_searches()


if __name__ == "__main__":
    main()
