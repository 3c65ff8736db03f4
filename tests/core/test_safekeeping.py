import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from core import engine
from core.errors import LibraryError, LockedLibraryError, NotLibraryError
from core.library import Library
from core.library.backups import Backup, surplus
from core.library.database import Database
from core.library.drafts import Search
from core.library.schema import metadata
from core.model import load_model
from core.request import Request
from core.steering import Steering

RELEASED = Path(__file__).parent.parent / "released"


def texts(library):
    return sorted(posting.text for posting in library.postings.all())


@pytest.mark.filterwarnings("ignore:.*expression-based index")
def test_the_first_library_format_opens_whole_after_a_backup(tmp_path):
    path = shutil.copyfile(RELEASED / "library-1.sqlite", tmp_path / "library.sqlite")
    with closing(Library(path)) as library:
        first, second = library.drafts.search(Search())
        assert (first.text, first.favourite, first.note, first.client) == ("夜勤のない職場へ", True, "第一案", "甲社")
        assert (second.rating, len(library.bin.all()), library.settings.get("theme")) == (-1, 1, "dark")
        assert library.settings.media()["社内報"].banned == ("急募",)
        [backup] = library.backups.all()
    with closing(sqlite3.connect(backup.path)) as old:
        assert old.execute("SELECT user_version, count(*) FROM pragma_user_version, drafts").fetchone() == (1, 3)
    with closing(Database(path)) as database, database.transaction() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_the_first_model_format_still_writes(posting):
    assert engine.suggest(load_model(RELEASED / "model-1"), posting, Request(count=1)).candidates


def test_a_restore_can_itself_be_undone(library):
    library.postings.save("一件目", None, Steering())
    library.backups.make_if_due()
    library.postings.save("二件目", None, Steering())
    library.backups.make_if_due()
    [backup] = library.backups.all()
    library.backups.restore(backup)
    assert texts(library) == ["一件目"]
    library.backups.restore(library.backups.all()[0])
    assert texts(library) == ["一件目", "二件目"]


def test_backups_thin_out_with_age():
    now = datetime(2027, 6, 1, tzinfo=UTC)
    hourly = [Backup(now - timedelta(hours=age), Path()) for age in range(24 * 365)]
    kept = sorted(set(hourly) - set(surplus(hourly, now)), reverse=True)
    assert kept[:25] == hourly[:25]
    assert 50 < len(kept) < 70
    assert len({backup.time.month for backup in kept}) == 12


def test_an_import_adds_to_the_library_once_and_keeps_both_sides(library, tmp_path):
    client = library.clients.save("甲社", banned="格安")
    library.postings.save("こちらの求人", client, Steering())
    library.settings.save_preset("社内報", 30, 1, "")
    assert [library.take_in(RELEASED / "library-1.sqlite") for _ in range(2)] == [1, 0]
    assert [(one.name, one.banned) for one in library.clients.all()] == [("甲社", "格安 激安")]
    assert [library.settings.media()[name].longest for name in ("社内報", "社内報′")] == [30, 20]
    library.backups.export(exported := tmp_path / "全部.tsukami-library")
    with closing(Library(tmp_path / "elsewhere" / "library.sqlite")) as other:
        assert other.take_in(exported) == 2
        assert other.drafts.search(Search()) == library.drafts.search(Search())
        assert (texts(other), len(other.bin.all())) == (texts(library), 1)


@pytest.mark.parametrize("content", [b"", b"not a database" * 99])
def test_what_is_no_library_is_not_imported(library, tmp_path, content):
    (path := tmp_path / "other.sqlite").write_bytes(content)
    with pytest.raises(NotLibraryError):
        library.take_in(path)


def test_a_locked_library_says_so(library, home):
    with closing(sqlite3.connect(home / "library.sqlite")) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(LockedLibraryError):
            library.postings.save("本文です", None, Steering())


def test_a_full_disk_keeps_none_of_the_change(home):
    with closing(Database(home / "library.sqlite")) as database:
        with database.transaction() as connection:
            connection.exec_driver_sql("PRAGMA max_page_count = 1")
        postings = metadata.tables["postings"]
        with pytest.raises(LibraryError, match="disk is full"):
            database.run(postings.insert().values(text="短い"), postings.insert().values(text="長" * 99_999))
        assert database.rows(postings.select()) == []


def test_only_the_owner_can_read_the_data(library, home):
    library.backups.make()
    assert [path for path in (home, *home.rglob("*")) if path.stat().st_mode & 0o077] == []


def test_the_window_survives_being_killed():
    done = subprocess.run([sys.executable, "-m", "build.kills", "8"], capture_output=True, text=True, check=False)
    assert done.stdout.startswith("8 kills, 0 faults"), done.stdout + done.stderr
