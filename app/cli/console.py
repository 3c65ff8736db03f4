"""What the commands share: their inputs, and their messages."""

import sys
from argparse import Namespace
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from core import files, shelf
from core.errors import FewPairsError, UnknownClientError, UnknownMediumError
from core.formats import read_posting_file
from core.media import media
from core.pairs import Pair, read_pairs_file
from core.paths import library_file
from core.request import Generator, HeadlineMethod, Request
from core.steering import Steering
from models.copy import Style

if TYPE_CHECKING:
    from core.model import Model


def read(name: str) -> str:
    if name != "-":
        return read_posting_file(Path(name))
    data = sys.stdin.buffer.read(files.LARGEST_POSTING + 1)
    files.refuse_large(len(data), "The input", files.LARGEST_POSTING)
    return files.decode(data, "The input")


def pairs_in(path: Path, options: Namespace, *, related: bool = False) -> list[Pair]:
    pairs = read_pairs_file(path, dict(options.column), related)
    for line, reason in pairs.skipped.items():
        say(f"Line {line} is skipped. {reason}")
    if not pairs.usable:
        raise FewPairsError(count=0, least=1)
    return pairs.usable


def model_folder(options: Namespace) -> Path:
    return shelf.folder_of(options.model or shelf.in_use())


def model_of(options: Namespace) -> Model:
    folder = model_folder(options)
    from core.model import load_model

    return load_model(folder)


def rules_of(options: Namespace) -> Request:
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


def request_of(options: Namespace) -> Request:
    request = replace(
        rules_of(options),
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


def say(message: str) -> None:
    print(message, file=sys.stderr)


def progress(message: str) -> None:
    if sys.stderr.isatty():
        print(message, end="\r", file=sys.stderr)
