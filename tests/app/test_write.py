import multiprocessing
import sqlite3
import subprocess
import sys
from contextlib import closing

from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication, QLabel, QPushButton

from app.forms import ClientForm, PresetForm
from app.write.preview import Comparison, Preview

POSTING = """😀𠮷野ベーカリーのパン職人を募集します。
自家製の酵母と地元産の小麦で、毎朝40種類のパンを焼いています。
入社1年目から新商品を考案でき、売れ筋の半分はスタッフの発案です。
前日に仕込む低温発酵の製法に変えたので、早朝の出勤はありません。
独立を目指す人には、原価の計算や店づくりまで教えます。"""


def own_line(user, text):
    user.press("Ctrl+L")
    user.paste(text)
    return user.write.cards.current


def test_from_paste_to_a_favourite_that_survives_a_restart(user, sample):
    assert user.write.text == sample
    user.generate(POSTING)
    assert len(user.lines) == 10
    original = user.lines[1]
    user.press("Ctrl+J", "Down", "F", "G", "Return")
    user.paste("！")
    user.press("Return", "C")
    assert QApplication.clipboard().text() == original + "！"
    user.restart()
    draft = user.write.cards.current.draft
    assert user.write.text == POSTING
    assert (draft.text, draft.original, draft.favourite, draft.rating) == (original + "！", original, True, 1)


def test_the_window_never_imports_torch():
    script = "import sys, app.cli, app.window; sys.exit('torch' in sys.modules or 'sklearn' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_evidence_shading_sorting_and_filtering(user):
    user.generate(POSTING)
    cards, editor = user.write.cards, user.write.posting.editor
    user.press("Ctrl+J")
    for card in cards.shown:
        assert [mark.cursor.selectedText() for mark in editor.extraSelections()] == [card.draft.evidence]
        user.press("Down")
    user.until(user.write.inspector.nearest.text)
    user.click(user.write.posting.shade)
    user.until(lambda: "酵母" in [mark.cursor.selectedText() for mark in editor.extraSelections()])
    cards.order.setCurrentText("By length")
    assert user.lines == sorted(user.lines, key=len)
    cards.generator.setCurrentText("Headline")
    assert cards.shown == [card for card in cards.shown if card.draft.generator == "headline"]
    assert len(cards.shown) < 10


def test_steering_and_generating_again_keep_edits(user):
    user.generate(POSTING)
    user.press("Ctrl+J", "Return")
    user.paste("。。")
    edited, bar = user.lines[0], user.write.steering
    bar.medium.setCurrentText("Hello Work")
    user.paste("酵母", bar.required)
    user.paste("募集", bar.banned)
    user.generate()
    fresh = [line for line in user.lines if line != edited]
    assert edited in user.lines
    assert len(fresh) >= 9
    assert all("酵母" in line and "募集" not in line and len(line) <= 28 for line in fresh)
    user.paste("酵母", bar.banned)
    user.generate()
    assert "酵母" in user.message


def test_asking_for_more_in_each_way(user):
    user.generate(POSTING)
    write = user.write

    def added(ask):
        before = {draft.id for draft in write.cards.drafts}
        ask()
        user.answered()
        new = [draft for draft in write.cards.drafts if draft.id not in before]
        assert new, user.message
        return new

    first = write.cards.current.draft
    assert {one.evidence for one in added(lambda: user.click(write.inspector.like))} == {first.evidence}
    write.cards.choose(first.id)
    assert all(len(one.text) < len(first.text) for one in added(lambda: user.click(write.inspector.short)))
    assert len(added(lambda: user.press("Ctrl+Shift+Return"))) == 10
    write.posting.editor.setTextCursor(write.posting.editor.document().find("原価の計算"))
    assert all("原価" in one.evidence for one in added(lambda: user.press("Ctrl+R")))
    own_line(user, "地元産の小麦で、")
    assert all(one.text.startswith("地元産の小麦で、") for one in added(lambda: user.click(write.inspector.endings)))


def test_a_line_from_scratch_is_measured_checked_fixed_and_undone(user):
    user.paste(POSTING, user.write.posting.editor)
    card = own_line(user, "𠮷野の酵母パンを売る営業マン")
    assert [mark.cursor.selectedText() for mark in card.editor.extraSelections()] == ["営業マン"]
    assert "14/37" in card.figures.text()
    user.until(lambda: card.draft.distinctiveness > 0)
    [fix] = [
        one
        for one in user.write.inspector.findChildren(QPushButton)
        if one.isVisible() and "営業スタッフ" in one.text()
    ]
    user.click(fix)
    assert (card.draft.text, card.findings) == ("𠮷野の酵母パンを売る営業スタッフ", [])
    card.start_editing()
    user.press("Ctrl+Z")
    assert card.draft.text.endswith("営業マン")


def test_pinned_lines_are_compared_as_plain_text(user):
    for text in ("<b>一行目</b>", "二行目"):
        own_line(user, text)
        user.press("Return", "P")
    user.click(user.write.compare)
    shown = {preview.line.text() for preview in user.dialog(Comparison).findChildren(Preview)}
    assert shown == {"<b>一行目</b>", "二行目"}
    assert {label.textFormat().name for label in user.window.findChildren(QLabel) if "<b>" in label.text()} == {
        "PlainText"
    }


def test_no_key_acts_while_the_ime_is_composing(user):
    card = own_line(user, "パン")
    QApplication.sendEvent(card.editor, QInputMethodEvent("しょくにん", []))
    user.press("Return", "Ctrl+Return", "Escape")
    assert card.editor.hasFocus()
    assert user.write.go.isEnabled()
    committed = QInputMethodEvent()
    committed.setCommitString("職人")
    QApplication.sendEvent(card.editor, committed)
    user.press("Return")
    assert (card.draft.text, card.hasFocus()) == ("パン職人", True)


def test_a_clients_words_and_an_own_medium_apply(user):
    bar = user.write.steering
    bar.edit_client(None)
    form = user.dialog(ClientForm)
    user.click(form.save)
    assert form.problem.text()
    form.name.setText("甲社")
    form.banned.setText("激安")
    user.click(form.save)
    bar.edit_preset(None)
    form = user.dialog(PresetForm)
    form.name.setText("チラシ")
    form.longest.setValue(8)
    user.click(form.save)
    user.activate()
    assert [finding.kind for finding in own_line(user, "激安のパンを売る仕事").findings] == ["banned", "length"]
    user.restart()
    assert (user.write.steering.client.currentText(), user.write.steering.medium.currentText()) == ("甲社", "チラシ")


def test_pasting_another_posting_keeps_the_first(user, sample):
    own_line(user, "最初の求人の一行")
    user.paste(POSTING, user.write.posting.editor)
    user.restart()
    assert user.lines == []
    assert [user.library.postings.get(one.id).text for one in user.library.postings.all()] == [POSTING, sample]


def test_bad_input_gets_a_message_and_stays(user):
    user.press("Ctrl+N")
    user.generate()
    assert "empty" in user.message
    user.generate("We are hiring.")
    assert "not in Japanese" in user.message
    assert user.write.text == "We are hiring."


def test_a_locked_library_loses_no_typing(user, home):
    card = own_line(user, "一")
    user.until(user.write.inspector.nearest.text)
    with closing(sqlite3.connect(home / "library.sqlite")) as other:
        other.execute("BEGIN EXCLUSIVE")
        user.paste("二")
        assert "locked" in user.message
    assert card.editor.toPlainText() == "一二"
    user.restart()
    assert user.lines == ["一二"]


def test_the_engine_restarts_after_it_dies(user):
    user.generate(POSTING)
    before = user.lines
    user.press("Ctrl+Shift+Return")
    for child in multiprocessing.active_children():
        child.kill()
    user.answered()
    assert user.message
    assert user.lines == before
    user.generate()
    assert (user.message, user.lines) == ("", before)
