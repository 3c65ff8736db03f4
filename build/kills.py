"""Kill the real window at random moments, and check the library each time: `python -m build.kills 200`.

The window's process says what it has shown as saved, line by line. POSIX only.
"""

import argparse
import json
import os
import random
import select
import shutil
import signal
import sqlite3
import sys
import time
import traceback
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import closing
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NoReturn, override

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from app.start import only_window, open_library
from app.window import Window
from core.library import Library, migrations  # noqa: F401  Imported ahead, so that kills land in the upgrade itself.
from core.library.drafts import Search
from core.paths import BUNDLED_MODEL
from core.worker import EngineProcess

OLD_LIBRARY = Path(__file__).parent.parent / "tests" / "released" / "library-1.sqlite"
ACTIONS = ("type", "edit", "rate", "import", "back up")
UPGRADE_SECONDS, WORK_SECONDS = 0.05, 1.6
LOST_TYPING_SECONDS = 1.0

type Said = list[tuple[float, str, Any]]


class _NoEngine(EngineProcess):
    """The engine never touches the library, and would take longer to load than the window lives."""

    @override
    def __init__(self, model: Path) -> None:
        self.model = model

    @override
    def call[T, *Arguments](self, job: Callable[[*Arguments], T], *arguments: *Arguments) -> Future[T]:
        return Future()


def _work(folder: Path, chance: random.Random, pipe: int) -> NoReturn:
    def say(kind: str, value: object = None) -> None:
        os.write(pipe, (json.dumps((time.monotonic(), kind, value)) + "\n").encode())

    application = QApplication(["tsukami", "-platform", "offscreen"])
    lock = only_window(folder)
    say("doing", "migrate")
    library, _ = open_library(folder / "library.sqlite")
    say("doing", "open")
    window = Window(library, _NoEngine(BUNDLED_MODEL))
    window.show()
    write = window.write
    write.open_posting(1)
    write.posting.editor.moveCursor(write.posting.editor.textCursor().MoveOperation.End)
    say("ready", lock.isLocked())
    for number in count():
        say("doing", action := chance.choice(ACTIONS))
        card = write.cards.shown[0]
        if action == "type":
            write.posting.editor.insertPlainText(chance.choice("あいうえお"))
            say("posting", write.text)
        elif action == "edit":
            card.editor.setPlainText(f"案{number}")
            say("draft", card.draft.text)
        elif action == "rate":
            chance.choice((card.good, card.poor)).click()
            say("rating", card.draft.rating)
        elif action == "import":
            library.take_in(OLD_LIBRARY)
        else:
            library.backups.make()
        application.processEvents()
        QTest.qWait(1)
    raise AssertionError


def _run_and_kill(folder: Path, chance: random.Random, *, upgrading: bool) -> Said:
    ours, theirs = os.pipe()
    seed = chance.random()
    if not (child := os.fork()):
        try:
            _work(folder, random.Random(seed), theirs)
        except BaseException:  # noqa: BLE001  A forked child must never return into its parent's code.
            traceback.print_exc()
        os._exit(1)
    os.close(theirs)
    heard, deadline = b"", float("inf")
    while time.monotonic() < deadline:
        if select.select([ours], [], [], 0.001)[0]:
            if not (part := os.read(ours, 65536)):
                raise RuntimeError("The window died by itself.")
            heard += part
        if deadline == float("inf") and (b"migrate" if upgrading else b"ready") in heard:
            deadline = time.monotonic() + chance.uniform(0, UPGRADE_SECONDS if upgrading else WORK_SECONDS)
    os.kill(child, signal.SIGKILL)
    killed = time.monotonic()
    os.waitpid(child, 0)
    with os.fdopen(ours, "rb") as rest:
        return [*map(json.loads, (heard + rest.read()).splitlines()), (killed, "killed", None)]


def faults(folder: Path, said: Said) -> list[str]:
    """What the library lacks of what the window had shown."""
    with closing(Library(folder / "library.sqlite")) as library:
        posting, draft = library.postings.get(1), min(library.drafts.search(Search()), key=lambda one: one.id)
        imported = (one for one in library.postings.all() if one.client_id)
        halves = [one for one in imported if len(library.drafts.search(Search(posting_id=one.id))) != 2]
        backups = library.backups.all()
    last = {kind: value for _, kind, value in said}
    found = ["an import is half done"] * bool(halves)
    for kind, action, stored in (("draft", "edit", draft.text), ("rating", "rate", draft.rating)):
        if kind in last and last[kind] != stored and said[-2][2] != action:
            found.append(f"the {kind} is {stored}, not {last[kind]}")
    old_enough = [
        text for moment, kind, text in said if kind == "posting" and moment < said[-1][0] - LOST_TYPING_SECONDS
    ]
    if not posting or not all(map(posting.text.startswith, old_enough)):
        found.append("more than a second of typing is gone")
    for path in (folder / "library.sqlite", *(backup.path for backup in backups[:2])):
        with closing(sqlite3.connect(path)) as connection:
            if connection.execute("SELECT * FROM pragma_integrity_check, drafts").fetchone()[0] != "ok":
                found.append(f"{path.name} is damaged")
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kills", type=int)
    chance, during, lost = random.Random(0), Counter[str](), 0
    with TemporaryDirectory() as scratch:
        os.environ["TSUKAMI_HOME"] = str(folder := Path(scratch, "home"))
        for number in range(parser.parse_args().kills):
            if upgrading := number % 4 == 0:
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                shutil.copyfile(OLD_LIBRARY, folder / "library.sqlite")
            said = _run_and_kill(folder, chance, upgrading=upgrading)
            during[[value for _, kind, value in said if kind == "doing"][-1]] += 1
            for fault in faults(folder, said):
                print(f"Kill {number}: {fault}")
                lost += 1
    print(f"{during.total()} kills, {lost} faults. During: {dict(during)}")
    return bool(lost)


if __name__ == "__main__":
    sys.exit(main())
