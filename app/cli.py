"""The `tsukami` command: its arguments, and the one place where an error becomes a message."""

import argparse
import io
import multiprocessing
import sys
from collections.abc import Sequence
from pathlib import Path

from app import commands
from core.errors import UserError
from core.media import DEFAULT_MEDIUM, media
from core.request import SHORTEST_LIMIT, Generator, HeadlineMethod
from core.shelf import BUNDLED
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
        status: int = options.run(options)
    except UserError as error:
        print(f"tsukami: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return status


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        "tsukami", description="Catchcopies for Japanese job postings. Alone, opens the window."
    )
    top.set_defaults(run=commands.window)
    add = top.add_subparsers(title="commands").add_parser
    asking = [_rule_options(), _request_options()]

    suggest = add("suggest", parents=asking, help="ranked candidates for one posting")
    suggest.add_argument("file", help="a text file, or - for standard input")
    suggest.add_argument("--json", action="store_true")
    suggest.set_defaults(run=commands.suggest)

    batch = add("batch", parents=asking, help="candidates for each row of a table")
    batch.add_argument("table", type=Path, metavar="IN", help=".jsonl, .csv or .tsv with a body column")
    batch.add_argument("out", type=Path, metavar="OUT", help=".jsonl or .csv")
    batch.add_argument("--overwrite", action="store_true", help="replace OUT if it exists")
    batch.set_defaults(run=commands.batch)

    check = add("check", parents=[_rule_options()], help="flag wording that a job ad should not have")
    check.add_argument("text", help="the line, or - for standard input")
    check.add_argument("--posting", metavar="FILE", help="the posting, to check figures, names and claims against")
    check.add_argument("--json", action="store_true")
    check.set_defaults(run=commands.check)

    train = add("train", help="train a model on your own pairs; run it again to resume")
    train.add_argument("pairs", type=Path, help="a table with body and copy columns")
    train.add_argument("--name", required=True)
    train.add_argument(
        "--preset", choices=["adapt", *PRESETS], default="adapt", help="adapt the model, or start a GRU from nothing"
    )
    train.add_argument("--model", default=BUNDLED, help="the model to adapt")
    train.add_argument("--epochs", type=_Between(1, 1000))
    train.add_argument("--lambda", dest="weight", type=_weight, help="the weight of the reconstruction loss")
    train.add_argument("--seed", type=_Between(0, 2**31), default=0)
    train.set_defaults(run=commands.train)

    evaluate = add("evaluate", parents=asking, help="measure a model against real titles")
    evaluate.add_argument("pairs", type=Path, help="a table with body and copy columns, and perhaps group")
    evaluate.add_argument("--json", action="store_true")
    evaluate.set_defaults(run=commands.evaluate)

    add("models", help="list the models").set_defaults(run=commands.models)
    return top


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
    options.add_argument("--model", default=BUNDLED)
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
