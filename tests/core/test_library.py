import sqlite3
from contextlib import closing

import pytest

from core.errors import LibraryError, NameTakenError, NewerLibraryError
from core.library import Library
from core.library.drafts import Search
from core.request import Candidate, Generator, Suggestion
from core.steering import Steering
from models.copy import Style


def listing(*texts):
    return Suggestion(
        "営業", tuple(Candidate(text, 50, 50, Generator.ENCDEC, Style.SLOGAN, "根拠", (0, 2)) for text in texts), False
    )


def add(library, *texts, client=None):
    posting = library.postings.save("根拠です", client, Steering())
    library.drafts.add_list(posting, listing(*texts))
    return library.drafts.on_desk(posting)


def search(library, *wanted, **marks):
    return [draft.text for draft in library.drafts.search(Search(*wanted, **marks))]


def test_generating_again_keeps_what_the_user_touched(library):
    edited, rated, starred, _ = add(library, "一", "二", "三", "四")
    library.drafts.change(edited.id, text="直した")
    library.drafts.change(rated.id, rating=-1)
    library.drafts.change(starred.id, favourite=True)
    library.drafts.add_list(edited.posting_id, listing("五", "三"))
    desk = [(one.original, one.text, one.rating, one.favourite) for one in library.drafts.on_desk(edited.posting_id)]
    assert desk == [("五", "五", 0, False), ("三", "三", 0, True), ("一", "直した", 0, False), ("二", "二", -1, False)]
    assert search(library, "四") == ["四"]


def test_search_takes_two_characters_any_width_and_symbols_as_text(library):
    first, *_ = add(library, "法人営業のSaaS", "100%の介護", "'; DROP TABLE drafts; --")
    library.drafts.change(first.id, tags="春号", status="adopted")
    assert (
        search(library, "営業") == search(library, "ｓａａｓ 春号") == search(library, status="adopted") == [first.text]
    )
    assert search(library, "%") == ["100%の介護"]
    assert search(library, "_") == []
    assert len(search(library, "'; drop")) == 1


def test_the_bin_restores_a_draft_with_its_owners_and_empties_for_good(library, home):
    client = library.clients.save("甲社")
    secret, _ = add(library, "秘密の一行", "残る一行", client=client)
    library.bin.put("draft", [secret.id])
    library.bin.put("client", [client])
    assert search(library) == []
    library.bin.restore(next(item for item in library.bin.all() if item.kind == "draft"))
    assert len(search(library)) == 2
    library.bin.put("draft", [secret.id])
    library.bin.empty()
    assert search(library) == ["残る一行"]
    assert "秘密".encode() not in (home / "library.sqlite").read_bytes()


def test_a_request_carries_the_clients_words_and_other_clients_lines(library):
    ours, theirs = library.clients.save("甲社", "挑戦", "激安、格安"), library.clients.save("乙社")
    for client, text in ((ours, "甲の行"), (theirs, "乙の行")):
        library.drafts.change(add(library, text, "下書き", client=client)[0].id, status="proposed")
    request = library.request(Steering(banned="最強"), ours)
    assert (request.prefer, request.exclude, request.used) == (("挑戦",), ("最強", "激安", "格安"), ("乙の行",))
    with pytest.raises(NameTakenError):
        library.clients.save(" 甲社")


def test_a_newer_or_damaged_library_is_refused_and_left_as_it_is(tmp_path):
    newer, damaged = tmp_path / "newer", tmp_path / "damaged"
    with closing(sqlite3.connect(newer)) as connection:
        connection.execute("PRAGMA user_version = 999")
    damaged.write_bytes(b"not a database" * 100)
    for path, error in ((newer, NewerLibraryError), (damaged, LibraryError)):
        before = path.read_bytes()
        with pytest.raises(error):
            Library(path)
        assert path.read_bytes() == before
