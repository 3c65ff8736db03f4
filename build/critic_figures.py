"""How well a model's critic agrees with grades and preferences that it was not trained on."""

import argparse
import json
from collections.abc import Sequence
from itertools import batched, groupby
from pathlib import Path
from statistics import fmean

from sklearn.metrics import roc_auc_score

from core.model import load_model
from core.paths import BUNDLED_MODEL
from core.posting import sentences
from core.text import normalise
from models.encdec.network import EncDec
from models.encdec.writer import Writer
from models.sentence import passage_of

type Item = tuple[str, str, Sequence[str]]
"""A role, a passage and lines about it."""


def usable_chances(network: EncDec, items: Sequence[Item]) -> list[list[float]]:
    chances = []
    for batch in batched(items, 16, strict=False):
        writer = Writer(network, [(role, passage_of(sentences(normalise(passage)))) for role, passage, _ in batch])
        grades = writer.grade([[normalise(line) for line in lines] for *_, lines in batch]) or ()
        chances += [[row[0] for row in own] for own in grades]
    return chances


def graded_figures(network: EncDec, rows: Sequence[dict[str, str]]) -> dict[str, float]:
    groups = [(subject, [*own]) for subject, own in groupby(sorted(rows, key=_subject), _subject)]
    found = usable_chances(network, [(*subject, [row["copy"] for row in own]) for subject, own in groups])
    chances = [chance for own in found for chance in own]
    usable = [row["grade"] == "A" for _, own in groups for row in own]
    best = sorted(zip(chances, usable, strict=True), reverse=True)[: len(usable) // 5]
    return {
        "auc": 100 * roc_auc_score(usable, chances),
        "usable": 100 * fmean(usable),
        "usable_in_best_fifth": 100 * fmean(good for _, good in best),
    }


def preference_figures(network: EncDec, rows: Sequence[dict[str, str]]) -> dict[str, float]:
    """The two texts of a pair, in the order of their spelling, stand in for the passage."""
    pairs = [(row["preferred"], row["other"]) for row in rows]
    chances = usable_chances(network, [("", "\n".join(sorted(pair)), pair) for pair in pairs])
    return {"agrees": 100 * fmean(preferred > other for preferred, other in chances)}


def _subject(row: dict[str, str]) -> tuple[str, str]:
    return row["role"], row["passage"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path, help="JSONL with role, passage, copy and grade, or preferred and other")
    parser.add_argument("--model", type=Path, default=BUNDLED_MODEL)
    parser.add_argument("--every", type=int, default=1, help="take one row in this many")
    options = parser.parse_args()
    rows = [json.loads(line) for line in options.table.read_bytes().splitlines()][:: options.every]
    measure = graded_figures if "grade" in rows[0] else preference_figures
    for name, value in measure(load_model(options.model).network, rows).items():
        print(f"{name:<24}{value:6.1f}")


if __name__ == "__main__":
    main()
