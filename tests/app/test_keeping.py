"""The Library and Batch tabs, and delivery."""

import csv
import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from app.library.bin_dialog import BinDialog
from app.library.table import PAGE
from core.library.drafts import Search
from core.steering import Steering


def keep(user, client, *texts):
    posting = user.library.postings.save(f"{client}の求人です。", user.library.clients.save(client), Steering())
    for text in texts:
        user.library.drafts.change(user.library.drafts.add_blank(posting), text=text)


def listed(user):
    return [draft.text for draft in user.window.library.model.drafts]


def test_find_annotate_copy_and_reopen(user):
    keep(user, "甲社", "法人営業の一行", "介護の一行")
    keep(user, "乙社", "個人営業の一行")
    tab = user.window.library
    user.press("Ctrl+F")
    user.paste("営業")
    assert listed(user) == ["個人営業の一行", "法人営業の一行"]
    tab.client.setCurrentText("甲社")
    tab.table.selectRow(0)
    tab.notes.status.setCurrentText("Adopted")
    user.paste("春号", tab.notes.tags)
    user.paste("先方が気に入った", tab.notes.note)
    [kept] = user.library.drafts.search(Search("春号 先方", status="adopted"))
    tab.table.setFocus()
    user.press("C")
    assert QApplication.clipboard().text() == kept.text == "法人営業の一行"
    user.press("Return")
    assert (user.write.isVisible(), user.write.text, user.write.cards.current.draft.id) == (
        True,
        "甲社の求人です。",
        kept.id,
    )


def test_deleting_goes_to_the_bin_and_comes_back(user):
    keep(user, "甲社", "消す一行")
    tab = user.window.library
    user.press("Ctrl+2")
    tab.table.selectRow(0)
    user.click(tab.delete)
    assert listed(user) == []
    user.click(tab.bin)
    dialog = user.dialog(BinDialog)
    user.click(dialog.restore)
    dialog.accept()
    assert listed(user) == ["消す一行"]


def test_a_long_table_loads_as_it_scrolls(user):
    keep(user, "甲社", *map(str, range(PAGE + 5)))
    user.press("Ctrl+2")
    assert len(listed(user)) == PAGE
    user.window.library.table.scrollToBottom()
    user.until(lambda: len(listed(user)) == PAGE + 5)


@pytest.mark.parametrize(
    ("suffix", "start"), [("pdf", b"%PDF"), ("xlsx", b"PK"), ("csv", b"\xef\xbb\xbfClient"), ("json", b"[")]
)
def test_exporting_a_selection(user, tmp_path, suffix, start):
    keep(user, "甲社", "選ぶ一行", "選ばない一行")
    user.press("Ctrl+2")
    user.window.library.table.selectRow(0)
    user.press("Ctrl+E")
    user.choose_file(path := tmp_path / f"提案.{suffix}")
    assert path.read_bytes().startswith(start)
    if suffix == "json":
        assert [row["text"] for row in json.loads(path.read_bytes())] == ["選ぶ一行"]


def test_a_proposal_never_mixes_clients(user, tmp_path):
    keep(user, "甲社", "甲の一行")
    keep(user, "乙社", "乙の一行")
    user.press("Ctrl+2", "Ctrl+E")
    user.choose_file(path := tmp_path / "提案.pdf")
    assert "client" in user.message
    assert not path.exists()


def test_a_batch_reports_a_bad_row_and_can_be_cancelled_and_continued(user, tmp_path, sample):
    with (path := tmp_path / "求人.csv").open("w", encoding="utf-16", newline="") as file:
        csv.writer(file).writerows([["本文"], [sample], ["Not Japanese"], [sample[: len(sample) // 2]]])
    tab = user.window.batch
    user.press("Ctrl+3")
    user.click(tab.choose)
    user.choose_file(path)
    user.until(tab.start.isEnabled)
    user.click(tab.start)
    user.click(tab.cancel)
    user.until(tab.choose.isEnabled)
    assert tab.progress.value() == 1
    user.click(tab.start)
    user.until(lambda: tab.progress.value() == 3)
    assert "not in Japanese" in tab.results.index(1, 2).data(Qt.ItemDataRole.DisplayRole)
    assert len(user.library.drafts.search(Search())) == 20
