"""The `tsukami` command: its arguments, and the one place where an error becomes a message."""

import argparse
import io
import multiprocessing
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from app.cli import learning, writing
from core import shelf
from core.errors import ColumnError, UserError
from core.media import DEFAULT_MEDIUM, media
from core.request import SHORTEST_LIMIT, Generator, HeadlineMethod
from core.tables import COLUMNS
from core.training.plan import ADAPT
from models.copy import Style
from models.encdec.settings import PRESETS

MOST_CANDIDATES = 100


def main(arguments: Sequence[str] | None = None) -> int:
    multiprocessing.freeze_support()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    options = parser().parse_args(arguments)
    try:
        status: int = options.run(options) or 0
    except UserError as error:
        advice = f" Name one with --column {error.details['column']}=HEADING." if isinstance(error, ColumnError) else ""
        print(f"tsukami: {error}{advice}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return status


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        "tsukami", description="Catchcopies for Japanese job postings. Alone, opens the window."
    )
    top.set_defaults(run=_window)
    add = top.add_subparsers(title="commands").add_parser
    asking = [_rule_options(), _request_options()]

    suggest = add("suggest", parents=asking, help="ranked candidates for one posting")
    suggest.add_argument("file", help="a text, HTML, Word or PDF file, or - for standard input")
    suggest.add_argument("--json", action="store_true")
    suggest.set_defaults(run=writing.suggest)

    batch = add("batch", parents=[*asking, _table_options()], help="candidates for each row; run it again to resume")
    batch.add_argument("table", type=Path, metavar="IN", help=".jsonl, .csv, .tsv or .xlsx with a body column")
    batch.add_argument("out", type=Path, metavar="OUT", help=".jsonl or .csv")
    batch.add_argument("--overwrite", action="store_true", help="replace OUT if it exists")
    batch.set_defaults(run=writing.batch)

    check = add("check", parents=[_rule_options()], help="flag wording that a job ad should not have")
    check.add_argument("text", help="the line, or - for standard input")
    check.add_argument("--posting", metavar="FILE", help="the posting, to check figures, names and claims against")
    check.add_argument("--json", action="store_true")
    check.set_defaults(run=writing.check)

    _train_options(add("train", parents=[_table_options()], help="train a model on your pairs; run it again to resume"))
    _evaluate_options(add("evaluate", parents=[*asking, _table_options()], help="measure a model against real titles"))
    _model_options(add("models", help="list and manage the models"))
    return top


def _window(_: argparse.Namespace) -> int:
    from app.start import run

    return run()


def _train_options(train: argparse.ArgumentParser) -> None:
    train.add_argument("pairs", type=Path, help="a table with body and copy columns, and perhaps group")
    train.add_argument("--name", required=True)
    train.add_argument(
        "--preset", choices=[ADAPT, *PRESETS], default=ADAPT, help="adapt the model, or start a GRU from nothing"
    )
    train.add_argument("--model", help="the model to adapt (default: the bundled one)")
    train.add_argument("--epochs", type=_Between(1, 1000))
    weight = train.add_mutually_exclusive_group()
    weight.add_argument("--lambda", dest="weight", type=_weight, help="the weight of the reconstruction loss")
    weight.add_argument("--sweep", action="store_true", help="try the paper's eight values of λ, and keep the best")
    train.add_argument("--seed", type=_Between(0, 2**31), default=0)
    train.set_defaults(run=learning.train)


def _evaluate_options(evaluate: argparse.ArgumentParser) -> None:
    evaluate.add_argument("pairs", type=Path, help="a table with body and copy columns, and perhaps group")
    evaluate.add_argument("--json", action="store_true")
    papers = evaluate.add_argument_group("the papers' experiments")
    papers.add_argument("--experiments", type=Path, metavar="FOLDER", help="run them, and write tables and plots here")
    papers.add_argument("--train", type=Path, metavar="TABLE", help="pairs to train on (default: nine tenths of PAIRS)")
    papers.add_argument("--variants", nargs="+", choices=list(PRESETS), default=list(PRESETS))
    papers.add_argument("--seeds", type=_Between(1, 100), default=3)
    papers.add_argument("--epochs", type=_Between(1, 1000), help="instead of the paper's 15")
    papers.add_argument("--batch", type=_Between(1, 1000), help="instead of the paper's 5")
    papers.add_argument("--overwrite", action="store_true", help="replace FOLDER's report")
    evaluate.set_defaults(run=learning.evaluate)


def _model_options(models: argparse.ArgumentParser) -> None:
    models.set_defaults(run=learning.list_models)
    actions = models.add_subparsers(title="actions")

    def add(name: str, meaning: str, run: Callable[[argparse.Namespace], None]) -> argparse.ArgumentParser:
        action = actions.add_parser(name, help=meaning)
        action.add_argument("name")
        action.set_defaults(run=run)
        return action

    add("use", "make it the default, here and in the window", lambda given: shelf.use(given.name))
    add("rename", "rename it", lambda given: shelf.rename(given.name, given.new_name)).add_argument("new_name")
    add("delete", "delete it for good", lambda given: shelf.delete(given.name))
    export = add(
        "export", "write it to a file", lambda given: shelf.export(given.name, given.file, overwrite=given.overwrite)
    )
    export.add_argument("--overwrite", action="store_true")
    for action in (export, add("import", "add a file's model", lambda given: shelf.take_in(given.file, given.name))):
        action.add_argument("file", type=Path)


def _table_options() -> argparse.ArgumentParser:
    options = argparse.ArgumentParser(add_help=False)
    meaning = f"which heading is {', '.join(COLUMNS)}; may be repeated"
    options.add_argument("--column", action="append", default=[], type=_column, metavar="NAME=HEADING", help=meaning)
    return options


def _column(text: str) -> tuple[str, str]:
    name, sign, heading = text.partition("=")
    if name not in COLUMNS or not sign:
        raise argparse.ArgumentTypeError(f"must be NAME=HEADING, where NAME is one of {', '.join(COLUMNS)}")
    return name, heading


def _rule_options() -> argparse.ArgumentParser:
    options = argparse.ArgumentParser(add_help=False)
    options.add_argument("--medium", default=DEFAULT_MEDIUM, help=f"{', '.join(media())}, or a preset of your own")
    options.add_argument(
        "--exclude", action="append", default=[], metavar="WORD", help="a banned word; may be repeated"
    )
    options.add_argument("--client", help="a client in the library, whose words and rivals' lines then count")
    return options


def _request_options() -> argparse.ArgumentParser:
    options = argparse.ArgumentParser(add_help=False)
    options.add_argument("-n", type=_Between(1, MOST_CANDIDATES), default=10, help="how many candidates (default 10)")
    options.add_argument("--engine", choices=["all", *map(str, Generator)], default="all")
    options.add_argument("--max-chars", type=_Between(SHORTEST_LIMIT, 1000), help="a limit tighter than the medium's")
    options.add_argument("--role", default="", help="the role, if the one found is wrong")
    options.add_argument("--style", choices=list(map(str, Style)))
    options.add_argument(
        "--include", action="append", default=[], metavar="WORD", help="a required word; may be repeated"
    )
    options.add_argument("--starts", default="", metavar="TEXT", help="the beginning of every line")
    options.add_argument("--model", help="a model's name (default: the one in use)")
    options.add_argument(
        "--headlines",
        choices=list(map(str, HeadlineMethod)),
        default=HeadlineMethod.PHRASES,
        help="for experiments: only the paper's word-level headlines, or one of its baselines",
    )
    return options


class _Between:
    def __init__(self, least: int, most: int) -> None:
        self._range = range(least, most + 1)

    def __call__(self, text: str) -> int:
        if not text.isdecimal() or int(text) not in self._range:
            raise argparse.ArgumentTypeError(f"must be a whole number from {self._range[0]} to {self._range[-1]}")
        return int(text)


def _weight(text: str) -> float:
    if not 0 <= float(text) <= 100:
        raise argparse.ArgumentTypeError("must be from 0 to 100")
    return float(text)
