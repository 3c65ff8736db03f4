"""Sheets of a model's own lines for graders, and their answers as a batch of the corpus.

An answer is a line of `N.answers` beside `N.sheet`: `12 1A 2C 3B|a corrected line|another`.
"""

import argparse
import random
import re
from collections.abc import Iterator, Sequence
from itertools import batched
from pathlib import Path

from core import appeal_points, corpus, ranking
from core.engine import Reading, write_about
from core.media import media
from core.model import Model, load_model
from core.paths import CORPUS
from core.request import Generator, Request
from core.text import normalise
from models.copy import style_of
from models.document import Document

PASSAGES_A_SHEET = 100
BEST, OTHERS = 4, 2
_REQUEST = Request(count=1, medium=media()["job-board"], max_chars=40)


def items(model: Model, document: Document, positions: slice, chance: random.Random) -> Iterator[list[str]]:
    """For some appeal points: the role, the passage, the lines likeliest to be shown and a few others."""
    sentences, limits = document.sentences, _REQUEST.limits()
    importance = model.importance(sentences)
    logits = dict(enumerate(model.reader.appeal(sentences, importance)))
    points = appeal_points.choose(sentences, logits, limits, positions.stop)[positions]
    if not points:
        return
    pool = write_about(model, Reading(sentences, importance, document.role, ""), points, len(points), _REQUEST)
    for index, point in enumerate(pool.points):
        own = [at for at, attempt in enumerate(pool.attempts) if attempt.point == index]
        attempts = [pool.attempts[at] for at in own]
        scores = [100 * ranking.quality(pool.attempts[at], pool.grades[at]) for at in own]
        best = [attempts[at] for at in ranking.spread(attempts, scores, BEST)]
        rest = [attempt for attempt in attempts if attempt not in best]
        rest.sort(key=lambda attempt: chance.random() - 0.3 * (attempt.generator == Generator.HEADLINE))
        if lines := [attempt.text for attempt in best + rest[:OTHERS]]:
            yield [document.role, point.passage, *chance.sample(lines, len(lines))]


def write_sheets(model: Model, documents: Sequence[Document], positions: slice, folder: Path) -> None:
    chance = random.Random(0)
    folder.mkdir(parents=True)
    shuffled = chance.sample(documents, len(documents))
    found = (item for document in shuffled for item in items(model, document, positions, chance))
    for number, sheet in enumerate(batched(found, PASSAGES_A_SHEET, strict=False), 1):
        blocks = [
            "\n".join([f"#{item} {role}|{passage}", *(f"{place} {line}" for place, line in enumerate(lines, 1))])
            for item, (role, passage, *lines) in enumerate(sheet, 1)
        ]
        (folder / f"{number}.sheet").write_text("\n\n".join(blocks) + "\n", encoding="utf-8")


def collect(sheet: str, answers: str) -> Iterator[str]:
    """Rows of a graded batch. An answer that does not grade exactly its item's lines is left out."""
    blocks = {}
    for block in sheet.strip().split("\n\n"):
        head, *lines = block.splitlines()
        item, subject = head[1:].split(" ", 1)
        blocks[item] = subject, dict(line.split(" ", 1) for line in lines)
    for answer in normalise(answers).splitlines():
        marks, *corrections = (field.strip() for field in answer.split("|"))
        subject, texts = blocks.get(marks.partition(" ")[0].lstrip("#"), ("", {}))
        grades = dict(re.findall(r"(\d)([A-D])", marks))
        if texts and grades.keys() == texts.keys():
            graded = [f"{grades[place]} {text}" for place, text in texts.items()]
            yield "|".join([subject, *graded, *(f"{style_of(text).name[0]} {text}" for text in corrections if text)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    actions = parser.add_subparsers(dest="action", required=True)
    sheets = actions.add_parser("sheets")
    sheets.add_argument("model", type=Path)
    sheets.add_argument("postings", help="a glob of corpus batches")
    sheets.add_argument("folder", type=Path)
    sheets.add_argument("--kind", choices=["postings", "sentences"], default="postings", help="the corpus's folder")
    sheets.add_argument("--points", type=int, nargs=3, default=(0, 10, 1), help="start, stop and step of appeal points")
    actions.add_parser("collect", help="write grades/FOLDER.txt").add_argument("folder", type=Path)
    options = parser.parse_args()
    if options.action == "sheets":
        model, documents = load_model(options.model), corpus.documents(options.postings, options.kind)
        write_sheets(model, documents, slice(*options.points), options.folder)
        return
    rows = [
        row
        for path in sorted(options.folder.glob("*.answers"))
        for row in collect(path.with_suffix(".sheet").read_text(encoding="utf-8"), path.read_text(encoding="utf-8"))
    ]
    (CORPUS / "grades" / f"{options.folder.name}.txt").write_text("\n".join(rows) + "\n", encoding="utf-8")
    print(f"{len(rows)} passages")


if __name__ == "__main__":
    main()
