"""Copies of the library in a folder beside it: made by the hour, and thinned as they age."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from core.errors import DamagedLibraryError, NotLibraryError
from core.files import new_file
from core.library.database import Database, copy_database, failures

INTERVAL = timedelta(hours=1)
THINNING = ((timedelta(days=90), "%Y%m"), (timedelta(days=14), "%G%V"), (timedelta(days=1), "%Y%m%d"))
"""Past each age, one backup is kept for each month, week and day."""
ALWAYS_KEPT = 5
_NAME = "library-%Y%m%d-%H%M%S-%f.sqlite"


@dataclass(frozen=True, order=True)
class Backup:
    time: datetime
    path: Path


class Backups:
    def __init__(self, library: Path) -> None:
        self._library = library
        self.folder = library.parent / "backups"

    def all(self) -> list[Backup]:
        """Newest first."""
        found = []
        for path in self.folder.glob("library-*.sqlite"):
            with suppress(ValueError):
                found.append(Backup(datetime.strptime(path.name, _NAME).replace(tzinfo=UTC), path))
        return sorted(found, reverse=True)

    def make(self) -> None:
        with failures(self.folder):
            self.folder.mkdir(mode=0o700, exist_ok=True)
        self.export(self.folder / datetime.now(UTC).strftime(_NAME))

    def make_if_due(self) -> None:
        """If the library has changed since a backup that is an hour old. Any thread may call this."""
        with failures(self.folder):
            now, changed = datetime.now(UTC), datetime.fromtimestamp(self._library.stat().st_mtime, UTC)
            if not any(now - INTERVAL < one.time <= now or changed < one.time <= now for one in self.all()):
                self.make()
                for old in surplus(self.all(), now):
                    old.path.unlink()

    def export(self, path: Path) -> None:
        if path.exists() and path.samefile(self._library):
            return
        with new_file(path, overwrite=True) as unfinished, failures(path):
            unfinished.touch(0o600)
            copy_database(self._library, unfinished)

    def restore(self, backup: Backup) -> None:
        """What the library holds now is backed up first."""
        with self.opened_copy(backup.path) as copy, failures(self._library):
            self.make()
            copy_database(copy.path, self._library)

    @contextmanager
    def opened_copy(self, path: Path) -> Iterator[Database]:
        """Another library, checked and upgraded. Its own file stays as it is."""
        with failures(path), TemporaryDirectory(prefix=".scratch-", dir=self._library.parent) as scratch:
            copy = Path(scratch, path.name)
            try:
                with failures(path):
                    copy_database(path, copy)
                # A file with no user_version is another program's, and would open as an empty library.
                with copy.open("rb") as file:
                    if not any(file.read(64)[60:]):
                        raise NotLibraryError(path=path)
                database = Database(copy)
            except DamagedLibraryError as error:
                raise NotLibraryError(path=path) from error
            with closing(database):
                yield database

    def sweep(self) -> None:
        """Remove the half-made copies that a kill left behind. Only the one window may call this."""
        for scratch in self._library.parent.glob(".scratch-*"):
            shutil.rmtree(scratch, ignore_errors=True)
        for unfinished in self.folder.glob(".*.new*"):
            with suppress(OSError):
                unfinished.unlink()

    def recover(self) -> tuple[Path, Backup | None]:
        """Set the damaged library aside and put the newest sound backup in its place. Returns both."""
        aside = self._library.with_name(datetime.now(UTC).strftime(f"damaged-{_NAME}"))
        with failures(self._library):
            for ending in ("-journal", ""):
                with suppress(FileNotFoundError):
                    Path(f"{self._library}{ending}").rename(f"{aside}{ending}")
            for backup in self.all():
                with suppress(NotLibraryError), self.opened_copy(backup.path) as copy:
                    self._library.touch(0o600)
                    copy_database(copy.path, self._library)
                    return aside, backup
        return aside, None


def surplus(backups: Sequence[Backup], now: datetime) -> Iterator[Backup]:
    """Of backups given newest first, those that a newer one of the same day, week or month makes needless."""
    seen = set()
    for backup in backups[ALWAYS_KEPT:]:
        if pattern := next((pattern for age, pattern in THINNING if now - backup.time > age), None):
            if (period := (pattern, backup.time.strftime(pattern))) in seen:
                yield backup
            seen.add(period)
