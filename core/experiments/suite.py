"""Both papers' experiments in one go."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from core.errors import FewPairsError
from core.experiments import hiroshima, misawa
from core.experiments.report import Section, write_lines, write_report
from core.files import writing
from core.model import Model
from core.pairs import Pair
from core.training.lessons import lessons_of
from core.training.plan import FEWEST_PAIRS
from models.encdec.settings import PAPER, Settings


def run_experiments(
    base: Model, studied: Sequence[Pair], tests: Sequence[Pair], variants: Mapping[str, Settings], seeds: int, out: Path
) -> Iterator[str]:
    """Writes the report into `out`, and yields the name of each part as it is done. The same call resumes."""
    tests = [pair for pair in tests if lessons_of([pair], PAPER, base)]
    if len(studied) < FEWEST_PAIRS or not tests:
        raise FewPairsError(count=len(studied) if tests else 0, least=FEWEST_PAIRS)
    work, few = out / "trials", tests[: hiroshima.HEADLINES]
    with writing(out):
        work.mkdir(0o700, parents=True, exist_ok=True)
        model = hiroshima.fit(base, studied, work)
        keywords = hiroshima.keyword_table(model, tests)
        yield "keywords"
        lines = hiroshima.headlines(model, studied, few)
        write_lines(out / "headline-lines.csv", {"real": [pair.copy for pair in few]} | lines)
        yield "headlines"

        trials: dict[str, list[misawa.Trial]] = {name: [] for name in variants}
        lessons = (lessons_of(pairs, PAPER, base) for pairs in (studied, tests))
        for name, trial in misawa.run_trials(variants, seeds, next(lessons), next(lessons), work):
            trials[name].append(trial)
            yield name
    written = {name: own[0].lines for name, own in trials.items()}
    write_lines(out / "encdec-lines.csv", {"real": [pair.copy for pair in tests]} | written)
    sections = [Section("encdec", "EncDec variants", misawa.main_table(trials, tests), ("ROUGE-L", "most_similar"))]
    if {misawa.BASELINE, misawa.PROPOSED} <= trials.keys():
        sections.append(
            Section("gains", "Gain by the real title's distinctiveness", misawa.gains(trials, tests), ["gain"])
        )
    sections.append(Section("keywords", "Keywords", keywords, ("Precision", "Recall", "F")))
    sections.append(Section("headlines", "Headlines", hiroshima.headline_table(lines, few), ("ROUGE-1", "ROUGE-L")))
    write_report(out, f"{len(studied):,} pairs to train on, {len(tests):,} to test, {seeds} seeds", sections)
