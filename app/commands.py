"""What each command does. Each imports the engine only once its input has been accepted."""

import json
import sys
from argparse import Namespace
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from core import files, shelf
from core.checks import refuse_long_line
from core.errors import EmptyLineError, FewPairsError, UnknownClientError, UnknownMediumError, UserError
from core.media import media
from core.paths import library_file
from core.posting import read_posting
from core.request import THIN_ADVICE, Generator, HeadlineMethod, Request, Suggestion
from core.steering import Steering
from models.copy import Style
from models.encdec.settings import PRESETS

if TYPE_CHECKING:
    from core.model import Model
    from core.pairs import Pairs


def window(_: Namespace) -> int:
    from app.window import run

    return run()


def suggest(options: Namespace) -> int:
    request = _request(options)
    posting = read_posting(_read(options.file))
    from core import engine

    suggestion = engine.suggest(_model(options), posting, request)
    if options.json:
        print(json.dumps(suggestion.as_json(), ensure_ascii=False))
    else:
        _say(f"Role: {suggestion.role or 'not found; set it with --role'}")
        _say("Rank, score, distinctiveness, generator, copy:")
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


def check(options: Namespace) -> int:
    line = (_read("-") if options.text == "-" else options.text).strip()
    if not line:
        raise EmptyLineError
    posting = read_posting(_read(options.posting)).text if options.posting else ""
    findings = _rules(options).checker(posting)(refuse_long_line(line))
    if options.json:
        print(json.dumps({"findings": [finding.as_json(line) for finding in findings]}, ensure_ascii=False))
    for finding in () if options.json else findings:
        advice = f" Try “{finding.replacement}”." if finding.replacement else ""
        print(f"{finding.kind}: “{line[slice(*finding.span)]}” {finding.reason}{advice}")
    return int(bool(findings))


def train(options: Namespace) -> int:
    folder, pairs = shelf.new_folder(options.name), _pairs(options)
    from core.training import adapting, train_model

    base = _model(options, trainable=True)
    settings = PRESETS.get(options.preset) or adapting(base)
    settings = replace(settings, epochs=options.epochs or settings.epochs)
    if options.weight is not None:
        settings = replace(settings, reconstruction_weight=options.weight)
    with closing(train_model(base, pairs.documents, settings, folder, options.seed)) as run:
        for now in run:
            if now.step * 20 // now.steps > (now.step - 1) * 20 // now.steps:
                _say(f"Step {now.step}/{now.steps}: loss {now.words:.2f}, reconstruction {now.reconstruction:.3f}")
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


def _read(name: str) -> str:
    if name == "-":
        return files.decode(sys.stdin.buffer.read(files.LARGEST_POSTING + 1), "The input")
    return files.read_text(Path(name))


def _rules(options: Namespace) -> Request:
    """The library is opened only for a preset or a client."""
    if options.medium in media() and not options.client:
        return Request(medium=media()[options.medium], exclude=tuple(options.exclude))
    from core.library import Library

    with closing(Library(library_file())) as library:
        if options.medium not in (known := library.settings.media()):
            raise UnknownMediumError(name=options.medium, names=", ".join(known))
        clients = {client.name: client.id for client in library.clients.all()}
        if options.client and options.client not in clients:
            raise UnknownClientError(name=options.client)
        request = library.request(Steering(options.medium), clients.get(options.client))
    return replace(request, exclude=(*request.exclude, *options.exclude))


def _request(options: Namespace) -> Request:
    request = replace(
        _rules(options),
        count=options.n,
        generators=tuple(generator for generator in Generator if options.engine in ("all", generator)),
        max_chars=options.max_chars,
        role=options.role,
        style=options.style and Style(options.style),
        include=tuple(options.include),
        opening=options.starts,
        headlines=HeadlineMethod(options.headlines),
    )
    request.limits()
    return request


def _model(options: Namespace, *, trainable: bool = False) -> Model:
    folder = shelf.folder_of(options.model)
    from core.model import load_model

    return load_model(folder, trainable=trainable)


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
