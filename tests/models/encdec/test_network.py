from dataclasses import replace

import pytest
import torch

from models.copy import Graded, Lesson
from models.encdec import weights
from models.encdec.loss import losses, prepare
from models.encdec.network import NOTHING
from models.encdec.settings import PAPER
from models.encdec.trainer import train
from models.encdec.writer import Writer


def loss_on(network, lessons):
    return losses(network, prepare(network.lexicon, network.settings, lessons))


def follow(network, lessons):
    batch = prepare(network.lexicon, network.settings, lessons)
    scores, _ = network.follow(network.encode(batch.sources), batch.prompts, batch.paths)
    return scores, batch.paths


def test_the_paper_preset_has_the_papers_settings():
    assert (PAPER.units, PAPER.source_words, PAPER.batch, PAPER.learning_rate) == (200, 100, 5, 0.001)
    assert (PAPER.epochs, PAPER.beam, PAPER.reconstruction_weight) == (15, 5, 4)


@pytest.mark.parametrize("kind", ["paper", "softmax", "bow", "copying", "transformer", "detached"])
def test_reconstruction_gradients_reach_the_decoder_unless_detached(build, lessons, kind):
    network = build(kind)
    loss_on(network, lessons[:3]).reconstruction.backward()
    decoder = network.body.layers[0].expand.weight if kind == "transformer" else network.body.cell.weight_hh
    assert network.reconstruction.layer.weight.grad.any()
    assert (decoder.grad is not None and bool(decoder.grad.any())) == (kind != "detached")


def test_gumbel_samples_are_one_hot_and_follow_the_distribution(build):
    chances = torch.tensor([0.7, 0.2, 0.1])
    samples = build("paper").reconstruction.choose(chances.log().expand(5000, -1))
    assert torch.allclose(samples.amax(1), torch.ones(5000))
    assert torch.allclose(samples.mean(0), chances, atol=0.03)


def test_only_the_coverage_variant_has_a_penalty(build, lessons):
    assert loss_on(build("coverage"), lessons[:2]).penalty > 0
    assert loss_on(build("encdec"), lessons[:2]).penalty == 0


@pytest.mark.parametrize("kind", ["paper", "coverage", "copying", "transformer"])
def test_padding_changes_nothing(build, lessons, kind):
    network = build(kind)
    short, *_, long = sorted(lessons[:20], key=lambda lesson: len(lesson.passage))
    short = replace(short, copies=short.copies[:1])
    (alone, path), (padded, _) = follow(network, [short]), follow(network, [short, long])
    assert padded.size(2) > alone.size(2) or padded.size(1) > alone.size(1)
    assert (path != NOTHING).all()
    assert torch.allclose(alone[0, 0], padded[0, 0, : alone.size(2), : alone.size(3)], atol=1e-4)
    assert torch.allclose(alone.exp().sum(-1), torch.ones(1), atol=1e-4)


@pytest.mark.parametrize("kind", ["paper", "transformer"])
def test_training_lowers_both_losses(build, lessons, tmp_path, kind):
    network = build(kind, epochs=25, batch=4, learning_rate=0.01, pretrained_rate=0.01)
    first, *_, last = train(network, lessons[:4], tmp_path / "checkpoint")
    assert last.words < 0.8 * first.words
    assert last.reconstruction < 0.8 * first.reconstruction


def test_the_critic_learns_grades(build, tmp_path):
    good, bad = "仲間と働く仕事", "仲間をを働く"
    lesson = Lesson("", "仲間と働く仕事です。", graded=(Graded(good, "A"), Graded(bad, "C")))
    network = build("transformer", epochs=60, learning_rate=0.01)
    list(train(network, [lesson], tmp_path / "checkpoint"))
    [grades] = Writer(network, [("", lesson.passage)]).grade([[good, bad]])
    assert grades[0][0] > 0.8
    assert grades[1][2] > 0.8


def test_an_interrupted_run_resumes_to_the_same_weights(build, lessons, tmp_path):
    whole, cut, resumed = (build("transformer", epochs=2, batch=2) for _ in range(3))
    list(train(whole, lessons[:8], tmp_path / "whole"))
    run = train(cut, lessons[:8], tmp_path / "cut")
    for _ in range(3):
        next(run)
    run.close()
    assert [now.step for now in train(resumed, lessons[:8], tmp_path / "cut")] == [4, 5, 6, 7, 8]
    torch.testing.assert_close(resumed.state_dict(), whole.state_dict())


@pytest.mark.parametrize("trainable", [True, False])
def test_sharded_int8_weights_give_nearly_the_same_answers(build, lessons, tmp_path, monkeypatch, trainable):
    monkeypatch.setattr(weights, "LARGE", 200)
    monkeypatch.setattr(weights, "SHARD_BYTES", 30_000)
    network = build("transformer")
    weights.save(network, tmp_path)
    assert len(list(tmp_path.glob("*.safetensors"))) > 1
    with torch.no_grad():
        before, after = (follow(one, lessons[:2])[0] for one in (network, weights.load(tmp_path, trainable=trainable)))
    assert (before.exp() - after.exp()).abs().max() < 0.03
