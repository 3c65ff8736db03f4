"""What each command does. Each imports the engine only once its input has been accepted."""

import json
import sys
from argparse import Namespace
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from core import files, shelf
from core.errors import FewPairsError, UserError
from core.request import THIN_ADVICE, Generator, HeadlineMethod, Request, Suggestion
from models.copy import Style
from models.encdec.settings import PRESETS

if TYPE_CHECKING:
    from core.model import Model
    from core.pairs import Pairs


def window(_: Namespace) -> int:
    from app.window import run

    return run()


def suggest(options: Namespace) -> int:
    from core.posting import read_posting

    request = _request(options)
    piped = options.file == "-"
    text = files.decode(sys.stdin.buffer.read(files.LARGEST_POSTING + 1), "The input") if piped else files.read_text(Path(options.file))
    posting = read_posting(text)
    from core import engine

    suggestion = engine.suggest(_model(options), posting, request)
    if options.json:
        print(json.dumps(suggestion.as_json(), ensure_ascii=False))
    else:
        _say(f"Role: {suggestion.role or 'not found; set it with --role'}\nRank, score, distinctiveness, generator, copy:")
        for rank, one in enumerate(suggestion.candidates, 1):
            print(f"{rank:>2}  {one.score:3.0f}  {one.distinctiveness:3}  {one.generator:<8}  {one.text}")
    if suggestion.thin:
        _say(THIN_ADVICE)
    return 0


def batch(options: Namespace) -> int:
    request, rows = _request(options), files.read_table(options.table, ["body"])
    from core.batch import suggest_rows, write_results

    failed = 0
    results = write_results(suggest_rows(_model(options), rows, request), options.out, overwrite=options.overwrite)
    for number, result in enumerate(results, 1):
        if isinstance(result, UserError):
            failed += 1
            _say(f"Row {number}: {result}")
        _progress(f"{number}/{len(rows)}")
    _say(f"Wrote {len(rows)} rows to {options.out}" + (f"; {failed} failed." if failed else "."))
    return 2 if failed else 0


def train(options: Namespace) -> int:
    folder, pairs = shelf.new_folder(options.name), _pairs(options)
    from core.training import adapting, train_model

    base = _model(options)
    settings = PRESETS.get(options.preset) or adapting(base)
    settings = replace(settings, epochs=options.epochs or settings.epochs)
    if options.weight is not None:
        settings = replace(settings, reconstruction_weight=options.weight)
    with closing(train_model(base, pairs.documents, settings, folder, options.seed)) as run:
        for now in run:
            if now.step * 20 // now.steps > (now.step - 1) * 20 // now.steps:
                _say(f"Step {now.step}/{now.steps}: cross-entropy {now.words:.2f}, reconstruction {now.reconstruction:.3f}")
    _say(f"Saved. Use it with --model {options.name}.")
    return 0


def evaluate(options: Namespace) -> int:
    request, pairs = _request(options), _pairs(options)
    from core import evaluation
    from core.batch import suggest_rows

    model, lists = _model(options), []
    for result in suggest_rows(model, pairs.rows, request):
        lists.append([one.text for one in result.candidates] if isinstance(result, Suggestion) else [])
        _progress(f"{len(lists)}/{len(pairs.rows)}")
    figures = evaluation.copy_figures(pairs, lists)
    figures |= evaluation.distinctiveness_figures(model, pairs) | evaluation.keyword_figures(model, pairs)
    if options.json:
        print(json.dumps({name: round(value, 1) for name, value in figures.items()}))
    else:
        print("\n".join(f"{name:<32}{value:6.1f}" for name, value in figures.items()))
    return 0


def models(_: Namespace) -> int:
    print("\n".join(shelf.names()))
    return 0


def _request(options: Namespace) -> Request:
    request = Request(
        count=options.n,
        generators=tuple(generator for generator in Generator if options.engine in ("all", generator)),
        medium=options.medium,
        max_chars=options.max_chars,
        role=options.role,
        style=options.style and Style(options.style),
        include=tuple(options.include),
        exclude=tuple(options.exclude),
        headlines=HeadlineMethod(options.headlines),
    )
    request.limits()
    return request


def _model(options: Namespace) -> Model:
    folder = shelf.folder_of(options.model)
    from core.model import load_model

    return load_model(folder)


def _pairs(options: Namespace) -> Pairs:
    rows = files.read_table(options.pairs, ["body", "copy"])
    from core.pairs import read_pairs

    pairs = read_pairs(rows)
    for number, reason in pairs.skipped.items():
        _say(f"Row {number} is skipped. {reason}")
    if not pairs.documents:
        raise FewPairsError(count=0, least=1)
    return pairs


def _say(message: str) -> None:
    print(message, file=sys.stderr)


def _progress(message: str) -> None:
    if sys.stderr.isatty():
        print(message, end="\r", file=sys.stderr)
