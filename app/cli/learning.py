"""The commands that train, measure and manage models."""

import json
from argparse import Namespace
from contextlib import closing
from dataclasses import replace
from functools import partial

from app.cli.console import model_of, pairs_in, progress, request_of, say
from core import shelf
from core.batch import suggest_row
from core.files import refuse_taken
from core.pairs import split
from core.training.plan import ADAPT, FALLBACKS, SWEEP, Plan, Run, Status
from models.encdec.settings import PRESETS

REPORTS = 20


def train(options: Namespace) -> int:
    shelf.new_folder(options.name)
    weights = SWEEP if options.sweep else () if options.weight is None else (options.weight,)
    plan = Plan(
        options.name, options.model or shelf.BUNDLED, options.preset, options.epochs or 0, weights, options.seed
    )
    run = Run.begin(plan, pairs_in(options.pairs, options, related=plan.preset == ADAPT))
    from core.training.course import follow

    with closing(follow(run)) as course:
        for status in course:
            _report(status)
    for real, old, new in status.comparison:
        print(f"real  {real}\nold   {old}\nnew   {new}\n")
    say("ROUGE-L on these held-out pairs: old {:.1f}, new {:.1f}.".format(*status.scores))
    say(f"Saved. Try it with --model {plan.name}, or switch to it with `tsukami models use {plan.name}`.")
    return 0


def _report(now: Status) -> None:
    if now.phase == "reading":
        say(f"Training on {now.device}. {FALLBACKS.get(now.fallback, '')}")
    elif now.phase == "training":
        if now.curve and now.step * REPORTS // now.steps > (now.step - 1) * REPORTS // now.steps:
            _, words, reconstruction = now.curve[-1]
            losses = f"loss {words:.2f}, reconstruction {reconstruction:.3f}"
            say(f"Step {now.step}/{now.steps}: {losses}, {now.seconds_left / 60:.1f} minutes left")
        for epoch in now.epochs[-1:]:
            if epoch.step == now.step:
                say(f"Held-out ROUGE-L {epoch.score:.1f} at λ = {epoch.weight:g}: {epoch.samples[0]}")


def evaluate(options: Namespace) -> int:
    if options.experiments:
        return _experiments(options)
    request, pairs = request_of(options), pairs_in(options.pairs, options)
    from core import engine, evaluation

    model, lists = model_of(options), []
    for pair in pairs:
        result = suggest_row(partial(engine.suggest, model), {"body": pair.body, "role": pair.role}, request)
        lists.append([one["text"] for one in result["candidates"]])
        progress(f"{len(lists)}/{len(pairs)}")
    figures = evaluation.copy_figures(pairs, lists) | evaluation.distinctiveness_figures(model, pairs)
    figures |= evaluation.keyword_figures(model.importance, [pair.document() for pair in pairs])
    if options.json:
        print(json.dumps({name: round(value, 1) for name, value in figures.items()}))
    else:
        print("\n".join(f"{name:<32}{value:6.1f}" for name, value in figures.items()))
    return 0


def _experiments(options: Namespace) -> int:
    from core.experiments.report import PAGE

    refuse_taken(page := options.experiments / PAGE, overwrite=options.overwrite)
    tests = pairs_in(options.pairs, options)
    studied, tests = (pairs_in(options.train, options), tests) if options.train else split(tests)
    smaller = {name: getattr(options, name) for name in ("epochs", "batch") if getattr(options, name)}
    variants = {name: replace(PRESETS[name], reads_opening=True, **smaller) for name in options.variants}
    from core.experiments.suite import run_experiments

    for part in run_experiments(model_of(options), studied, tests, variants, options.seeds, options.experiments):
        say(f"Done: {part}")
    print(page.read_text(encoding="utf-8"))
    return 0


def list_models(_: Namespace) -> int:
    print("\n".join(shelf.names()))
    say(f"In use: {shelf.in_use()}")
    return 0
