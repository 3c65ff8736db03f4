"""Blind judging of whole lists: sheets that hide which system wrote a line, and the tally of their answers.

An answer is a line of `N.answers` beside `N.sheet`: `12 1A 2C 3B best 3 1 2`, where `best` orders the A and B lines.
"""

import argparse
import json
import random
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import batched
from pathlib import Path

from core.tables import read_table
from models.copy import GRADES

JUDGED, POSTINGS_A_SHEET = 5, 10
TITLE = "title"


def write_sheets(pairs: Path, outputs: Sequence[Path], folder: Path) -> None:
    """Each output is what `tsukami batch` made of `pairs`. The key goes beside the folder, out of the judges' way."""
    systems = {path.stem: [json.loads(line) for line in path.read_bytes().splitlines()] for path in outputs}
    chance, blocks, key = random.Random(0), [], []
    for index, row in enumerate(read_table(pairs, ["body", "copy"]).rows):
        lists = {name: [one["text"] for one in own[index]["candidates"][:JUDGED]] for name, own in systems.items()}
        lists[TITLE] = [row["copy"]]
        lines = sorted({line for own in lists.values() for line in own})
        chance.shuffle(lines)
        key.append({name: [lines.index(line) + 1 for line in own] for name, own in lists.items()})
        role = next(iter(systems.values()))[index]["role"]
        numbered = (f"{place} {line}" for place, line in enumerate(lines, 1))
        blocks.append("\n".join([f"#{index + 1} Role: {role}", row["body"], "--- Candidates", *numbered]))
    folder.mkdir(parents=True)
    for number, sheet in enumerate(batched(blocks, POSTINGS_A_SHEET, strict=False), 1):
        (folder / f"{number}.sheet").write_text("\n\n\n".join(sheet) + "\n", encoding="utf-8")
    folder.with_suffix(".key").write_text(json.dumps(key), encoding="utf-8")


def tally(key: Sequence[Mapping[str, Sequence[int]]], answers: str) -> dict[str, dict[str, float]]:
    """For each system, percentages: each grade's share, first lines that are usable, and wins over the real title."""
    grades: defaultdict[str, Counter[str]] = defaultdict(Counter)
    lists: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for item, marks, order in re.findall(r"^#?(\d+) (.*)best(.*)", answers, re.MULTILINE):
        grade = {int(place): letter for place, letter in re.findall(r"(\d+)([A-D])", marks)}
        systems = key[int(item) - 1]
        for name, places in systems.items():
            grades[name].update(grade[place] for place in places)
            winner = next((place for place in map(int, order.split()) if place in (*places, *systems[TITLE])), None)
            first = bool(places) and grade[places[0]] == "A"
            lists[name].update(postings=1, first_usable=first, beats_title=winner not in (None, *systems[TITLE]))
    return {
        name: {letter: round(100 * counts[letter] / counts.total(), 1) for letter in GRADES}
        | {
            what: round(100 * lists[name][what] / lists[name]["postings"], 1)
            for what in ("first_usable", "beats_title")
        }
        | {"postings": lists[name]["postings"]}
        for name, counts in grades.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    actions = parser.add_subparsers(dest="action", required=True)
    sheets = actions.add_parser("sheets")
    sheets.add_argument("pairs", type=Path)
    sheets.add_argument("outputs", type=Path, nargs="+")
    for action in (sheets, actions.add_parser("tally")):
        action.add_argument("folder", type=Path)
    options = parser.parse_args()
    if options.action == "sheets":
        write_sheets(options.pairs, options.outputs, options.folder)
        return
    answers = "\n".join(path.read_text(encoding="utf-8") for path in options.folder.glob("*.answers"))
    for name, figures in tally(json.loads(options.folder.with_suffix(".key").read_bytes()), answers).items():
        print(name, json.dumps(figures))


if __name__ == "__main__":
    main()
