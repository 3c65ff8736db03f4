import zipfile
from contextlib import closing
from dataclasses import replace

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer

from core import errors, shelf
from core.model import load_model
from core.pairs import Pair, split
from core.training.course import follow
from core.training.plan import Plan, Run, unfinished
from core.vocabulary import word_lexicon
from models.encdec import trainer
from models.encdec.network import EncDec
from models.encdec.settings import Settings
from models.rouge import rouge_1, rouge_l


@pytest.fixture
def pairs(pair_rows):
    return [Pair(row["body"], row["copy"], row["group"]) for row in pair_rows]


@given(st.lists(st.integers(0, 30), min_size=10, max_size=200))
def test_a_split_keeps_every_pair_and_parts_no_company_that_it_need_not(companies):
    pairs = [Pair(f"本文{number}", "題", str(company)) for number, company in enumerate(companies)]
    studied, held = split(pairs)
    assert studied
    assert held
    assert sorted(studied + held, key=pairs.index) == pairs
    if min(map(companies.count, companies)) <= 3:
        assert not {pair.group for pair in studied} & {pair.group for pair in held}


@given(*[st.lists(st.sampled_from("abcde"), min_size=1, max_size=12)] * 2)
def test_rouge_agrees_with_googles(one, other):
    theirs = RougeScorer(["rouge1", "rougeL"]).score(" ".join(one), " ".join(other))
    assert (rouge_1(one, other), rouge_l(one, other)) == pytest.approx([100 * one.fmeasure for one in theirs.values()])


def test_an_interrupted_run_ends_as_an_unbroken_one_does(tiny, pairs):
    whole = list(follow(Run.begin(Plan("whole", "tiny", epochs=2), pairs)))[-1]
    with closing(follow(Run.begin(Plan("broken", "tiny", epochs=2), pairs))) as course:
        next(status for status in course if status.step == 4)
        with pytest.raises(errors.RunningError):
            next(follow(Run("broken")))
    assert (unfinished(), "broken" in shelf.names()) == (["broken"], False)
    steps = [(status := now).step for now in follow(Run("broken")) if now.phase == "training"]
    assert (steps[0], unfinished()) == (5, [])
    assert (status.curve, status.epochs, status.comparison) == (whole.curve, whole.epochs, whole.comparison)


def test_a_sweep_keeps_the_best_weight(tiny, pairs):
    status = list(follow(Run.begin(Plan("swept", "tiny", "copying", 1, (0.25, 5.0)), pairs)))[-1]
    best = max(status.epochs, key=lambda epoch: epoch.score)
    assert [epoch.weight for epoch in status.epochs] == [0.25, 5.0]
    assert load_model(shelf.folder_of("swept")).network.settings.reconstruction_weight == best.weight


def test_running_out_of_memory_lowers_the_batch_and_goes_on(lessons, tmp_path, monkeypatch):
    def in_little_memory(network, batch, real=trainer.losses):
        if len(batch.paths) > 2:
            raise torch.OutOfMemoryError
        return real(network, batch)

    monkeypatch.setattr(trainer, "losses", in_little_memory)
    settings = replace(Settings(), units=16, layers=1, heads=2, epochs=3, pretrained_rate=0.01, learning_rate=0.01)
    steps = list(
        trainer.train(EncDec(settings, word_lexicon(lessons[:16], settings)), lessons[:16], tmp_path / "saved")
    )
    assert [step.batch for step in steps] == [2] * 6
    assert sum(step.words for step in steps[-2:]) < sum(step.words for step in steps[:2])


def test_a_model_travels_and_the_one_in_use_follows_its_name(tiny, tmp_path):
    shelf.export("tiny", file := tmp_path / "a.tsukami-model", overwrite=False)
    shelf.take_in(file, "自社")
    shelf.use("自社")
    shelf.rename("自社", "別名")
    assert (shelf.in_use(), shelf.names()) == ("別名", ["bundled", "tiny", "別名"])
    shelf.delete("別名")
    assert (shelf.in_use(), shelf.names()) == ("bundled", ["bundled", "tiny"])
    with pytest.raises(errors.BundledModelError):
        shelf.delete("bundled")


def test_an_import_takes_only_a_models_own_files_and_only_if_they_load(tiny, home, tmp_path):
    shelf.export("tiny", file := tmp_path / "a.zip", overwrite=False)
    with zipfile.ZipFile(file, "a") as archive:
        for name in ("../../stray.json", "../model.json", "weights.pkl"):
            archive.writestr(name, "stray")
    shelf.take_in(file, "new")
    assert [path for path in tmp_path.rglob("*") if path.is_file() and path.read_bytes() == b"stray"] == []
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("model.json", "{}")
    with pytest.raises(errors.DamagedModelError):
        shelf.take_in(file, "empty")
    assert sorted(path.name for path in (home / "models").iterdir()) == ["new", "tiny"]
