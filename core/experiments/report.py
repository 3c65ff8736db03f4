"""Figures as a Markdown page, with a CSV table and a plot for each."""

import csv
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from core.files import as_text_cell, new_file

type Figures = dict[str, dict[str, float]]
"""For each row, its columns."""

PAGE = "report.md"
_DECIMALS = {"p": 3, "cosine": 3, "pairs": 0}


@dataclass(frozen=True)
class Section:
    name: str
    title: str
    figures: Figures
    plotted: Sequence[str]


def write_report(folder: Path, heading: str, sections: Sequence[Section]) -> None:
    page = [f"# {heading}"]
    for section in sections:
        columns = list(dict.fromkeys(column for row in section.figures.values() for column in row))
        rows = [["", *columns]] + [
            [name, *(f"{row[column]:.{_DECIMALS.get(column, 2)}f}" if column in row else "" for column in columns)]
            for name, row in section.figures.items()
        ]
        _write_csv(folder / f"{section.name}.csv", rows)
        _plot(folder / f"{section.name}.svg", section)
        table = [f"| {' | '.join(row)} |" for row in (rows[0], ["---"] * len(rows[0]), *rows[1:])]
        page += [f"## {section.title}", "\n".join(table), f"![{section.title}]({section.name}.svg)"]
    with new_file(folder / PAGE, overwrite=True) as path:
        path.write_text("\n\n".join(page) + "\n", encoding="utf-8")


def write_lines(path: Path, columns: Mapping[str, Sequence[str]]) -> None:
    """What each system wrote, side by side."""
    _write_csv(path, [list(columns), *(map(as_text_cell, row) for row in zip(*columns.values(), strict=True))])


def _write_csv(path: Path, rows: Iterable[Iterable[object]]) -> None:
    with new_file(path, overwrite=True) as unfinished, unfinished.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(rows)


def _plot(path: Path, section: Section) -> None:
    from matplotlib.figure import Figure

    rows = {name: row for name, row in section.figures.items() if all(column in row for column in section.plotted)}
    figure = Figure((3 + 2.5 * len(section.plotted), 1.2 + 0.4 * len(rows)), layout="constrained")
    panels = figure.subplots(1, len(section.plotted), sharey=True, squeeze=False)[0]
    for panel, column in zip(panels, section.plotted, strict=True):
        spread = [row.get("deviation", 0) for row in rows.values()] if column == "ROUGE-L" else None
        bars = panel.barh(list(rows), [row[column] for row in rows.values()], xerr=spread, color="#2f55a4")
        panel.bar_label(bars, fmt="%.1f", padding=4)
        panel.margins(x=0.2)
        panel.set_title(column)
    panels[0].invert_yaxis()
    with new_file(path, overwrite=True) as unfinished:
        figure.savefig(unfinished, format="svg")
