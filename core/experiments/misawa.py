"""Misawa et al.'s experiments: the EncDec's variants over several seeds, and the analyses of their section 5."""

import hashlib
import json
import multiprocessing
import os
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path
from statistics import fmean, stdev

import numpy as np
import torch
from scipy.stats import ttest_ind

from core.experiments.report import Figures
from core.files import new_file
from core.pairs import Pair
from core.vocabulary import word_lexicon
from core.worker import end_with_parent
from models.copy import Lesson
from models.distinctiveness import reconstruct
from models.encdec.batch import collate
from models.encdec.devices import best_device
from models.encdec.network import EncDec
from models.encdec.plain import commonest_style, write_plainly
from models.encdec.settings import PAPER, Settings
from models.encdec.trainer import train
from models.rouge import most_similar, rouge_1, rouge_l, tokens

BASELINE, PROPOSED = "encdec", "paper"
BANDS = (30, 40, 50, 100)
MOST_WORKERS = 4


@dataclass(frozen=True)
class Trial:
    """What one variant wrote for the test pairs, with one seed."""

    lines: list[str]
    cosine: float
    """Between each source's mean embedding and its reconstruction from the line."""


type Trials = Mapping[str, Sequence[Trial]]


def run_trials(
    variants: Mapping[str, Settings], seeds: int, lessons: Sequence[Lesson], tests: Sequence[Lesson], work: Path
) -> Iterator[tuple[str, Trial]]:
    """One process for each core. Trials that `work` holds are not run again."""
    workers, context = min(MOST_WORKERS, os.process_cpu_count() or 1), multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(workers, context, initializer=end_with_parent)
    try:
        names = {
            pool.submit(_trial, settings, seed, lessons, tests, work): name
            for seed in range(seeds)
            for name, settings in variants.items()
        }
        yield from ((names[future], future.result()) for future in as_completed(names))
    finally:
        pool.kill_workers()


def _trial(settings: Settings, seed: int, lessons: Sequence[Lesson], tests: Sequence[Lesson], work: Path) -> Trial:
    result = work / f"{hashlib.sha256(repr((settings, seed, lessons, tests)).encode()).hexdigest()[:16]}.json"
    if result.exists():
        return Trial(**json.loads(result.read_bytes()))
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    network = EncDec(settings, word_lexicon(lessons, settings)).to(best_device())
    for _ in train(network, lessons, result.with_suffix(".checkpoint"), seed):
        pass
    lines = write_plainly(network, tests, commonest_style(lessons))
    trial = Trial(lines, _cosine(network.cpu(), tests, lines))
    with new_file(result, overwrite=True) as path:
        path.write_text(json.dumps(asdict(trial)), encoding="utf-8")
    result.with_suffix(".checkpoint").unlink()
    return trial


@torch.inference_mode()
def _cosine(network: EncDec, tests: Sequence[Lesson], lines: Sequence[str]) -> float:
    sources = collate([network.read(test.role, test.passage) for test in tests], network.lexicon)
    means = torch.nn.functional.normalize(network.source_mean(sources), dim=1).numpy()
    return float((means * reconstruct(network, lines)).sum(1).mean())


def main_table(trials: Trials, pairs: Sequence[Pair]) -> Figures:
    """Table 2. p is Welch's test, over seeds, of ROUGE-L against the plain EncDec's."""
    titles, groups = [tokens(pair.copy) for pair in pairs], [pair.group for pair in pairs]
    written = {name: [[tokens(line) for line in trial.lines] for trial in own] for name, own in trials.items()}
    scores = {name: [fmean(map(rouge_l, lines, titles, strict=True)) for lines in own] for name, own in written.items()}
    table: Figures = {}
    for name, own in written.items():
        table[name] = {
            "ROUGE-1": fmean(fmean(map(rouge_1, lines, titles, strict=True)) for lines in own),
            "ROUGE-L": fmean(scores[name]),
            "most_similar": fmean(fmean(most_similar(lines, groups)) for lines in own),
            "past 100 words": fmean(_later_overlap(lines, pairs) for lines in own),
            "cosine": fmean(trial.cosine for trial in trials[name]),
        }
        if len(own) > 1:
            table[name]["deviation"] = stdev(scores[name])
        if len(own) > 1 and name != BASELINE and BASELINE in scores:
            table[name]["p"] = float(ttest_ind(scores[name], scores[BASELINE], equal_var=False).pvalue)
    real = {"most_similar": fmean(most_similar(titles, groups)), "past 100 words": _later_overlap(titles, pairs)}
    return table | {"real titles": real}


def gains(trials: Trials, pairs: Sequence[Pair]) -> Figures:
    """The proposed model's ROUGE-L over the EncDec's, for real titles at most this like another company's."""
    titles = [tokens(pair.copy) for pair in pairs]
    likeness = np.array(most_similar(titles, [pair.group for pair in pairs]))
    proposed, baseline = (
        np.mean([list(map(rouge_l, map(tokens, trial.lines), titles, strict=True)) for trial in trials[name]], 0)
        for name in (PROPOSED, BASELINE)
    )
    return {
        f"most_similar ≤ {band}": {"gain": float((proposed - baseline)[within].mean()), "pairs": int(within.sum())}
        for band in BANDS
        if (within := likeness <= band).any()
    }


def _later_overlap(lines: Sequence[Sequence[str]], pairs: Sequence[Pair]) -> float:
    """The share of the lines' words that their postings have after the part that the network reads."""
    shared = sum(word in _unread(pair.body) for line, pair in zip(lines, pairs, strict=True) for word in line)
    return 100 * shared / max(1, sum(map(len, lines)))


@lru_cache(maxsize=8192)
def _unread(body: str) -> frozenset[str]:
    return frozenset(tokens(body)[PAPER.source_words :])
