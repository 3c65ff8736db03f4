"""The Write tab, which keeps the open posting saved and turns the user's wishes into requests."""

from dataclasses import replace
from pathlib import Path
from typing import override

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QSplitter, QWidget

from app.delivery import ask_to_export, ask_to_open
from app.desk import Desk
from app.translation import tr
from app.widgets import STRETCH, button, column, fill, row
from app.write.card import Card
from app.write.card_list import CardList
from app.write.inspector import Inspector
from app.write.meter import Meter
from app.write.posting_pane import PostingPane
from app.write.preview import Comparison
from app.write.steering_bar import SteeringBar
from app.write.taste_form import TasteForm
from core import asking
from core.errors import EmptyPostingError, UserError
from core.formats import POSTING_FILES, read_posting_file
from core.paths import RESOURCES
from core.posting import refuse_long
from core.request import THIN_ADVICE, Request, Suggestion
from core.steering import Steering

AUTOSAVE_MS = 400


class WriteTab(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._library = desk, desk.library
        self.posting_id: int | None = None
        self._autosave = QTimer(self, singleShot=True, interval=AUTOSAVE_MS)
        self._unsaved = False
        self._meter = Meter(desk, self)
        self.steering = SteeringBar(desk.library)
        self.posting, self.cards, self.inspector = PostingPane(desk), CardList(desk), Inspector()
        self.go = button(tr("Generate"), self.generate, "primary", "Ctrl+Enter")
        self.again = button(tr("More"), self.more, tip="Ctrl+Shift+Enter")
        self.compare = button(tr("Compare pinned"), self._compare)
        self._lay_out()
        self._connect()
        if (last := self._library.settings.get("posting")) is None:
            self.start_new((RESOURCES / "sample.txt").read_text(encoding="utf-8"))
        else:
            self.open_posting(int(last), int(self._library.settings.get("draft") or 0))

    def _lay_out(self) -> None:
        own, export = (
            button(tr("Write your own"), self.add_line, tip="Ctrl+L"),
            button(tr("Export…"), self.export, tip="Ctrl+E"),
        )
        middle = fill(QWidget(), column(self.cards, row(self.again, own, STRETCH, self.compare, export)))
        panes = QSplitter(childrenCollapsible=False, handleWidth=12)
        for index, (pane, share) in enumerate(((self.posting, 3), (middle, 5), (self.inspector, 0))):
            panes.addWidget(pane)
            panes.setStretchFactor(index, share)
        panes.setSizes([340, 620, 280])
        new = button(tr("New posting"), self.start_new, tip="Ctrl+N")
        self.go.setMinimumWidth(110)
        top = row(self.steering, column(STRETCH, row(new, self.go)), grow=self.steering, spacing=14)
        fill(self, column(top, panes, grow=panes, spacing=8), 10)

    def _connect(self) -> None:
        self._autosave.timeout.connect(self.reload)
        self.posting.editor.textChanged.connect(self._text_changed)
        self.posting.editor.replacing.connect(self._leave)
        self.posting.asked.connect(self.about_selection)
        self.steering.changed.connect(self._save_soon)
        self.steering.client_chosen.connect(self._client_chosen)
        self.steering.client_edited.connect(self._catch_up)
        self.cards.chosen.connect(self._card_chosen)
        self.cards.changed.connect(self._cards_changed)
        self.cards.typed.connect(self._measure)
        self._meter.measured.connect(
            lambda card, line: self.inspector.show_nearest(line) if card is self.cards.current else None
        )
        self.inspector.similar.connect(lambda: self._ask_about_current(asking.like))
        self.inspector.shorter.connect(lambda: self._ask_about_current(asking.shorter))
        self.inspector.finish.connect(lambda: self._ask_about_current(asking.endings))
        self.inspector.remove.connect(self.cards.remove_current)

    @property
    def text(self) -> str:
        return self.posting.editor.toPlainText()

    def start_new(self, text: str = "") -> None:
        """The client and the medium carry over."""
        self.save()
        self._show(None, text, Steering(self.steering.medium.value()), self.steering.client.value())
        self._save_soon()
        self.posting.editor.setFocus()

    def open_file(self) -> None:
        ask_to_open(self, tr("Postings"), POSTING_FILES, self.load)

    def load(self, path: Path) -> None:
        self._desk.failed.emit(None)
        self._desk.on_success(self._desk.engine.call(read_posting_file, path), self, self.start_new)

    def show_taste(self) -> None:
        TasteForm(self, self._library.drafts, self.steering.client.value()).open()

    def detach(self) -> None:
        """Forget the open posting without saving it: the library has been replaced."""
        self._autosave.stop()
        self.posting_id, self._unsaved = None, False
        self.cards.show_drafts([], self._request().checker(""))

    def open_posting(self, posting_id: int, draft_id: int = 0) -> None:
        self.save()
        if saved := self._library.postings.get(posting_id):
            self._show(saved.id, saved.text, saved.steering, saved.client_id)
            self.cards.choose(draft_id)
        else:
            self._show(None, "", Steering(), None)

    def _show(self, posting_id: int | None, text: str, steering: Steering, client_id: int | None) -> None:
        self.posting_id = None
        self.posting.editor.setPlainText(text)
        self.posting_id, self._unsaved = posting_id, False
        self.steering.refresh()
        self.steering.show_value(steering, client_id)
        self.cards.advice.hide()
        self.reload()

    def save(self) -> None:
        """The posting, and where the user is."""
        if self._unsaved and self.text.strip():
            steering, client = self.steering.value(), self.steering.client.value()
            self.posting_id = self._library.postings.save(self.text, client, steering, self.posting_id)
        if self._unsaved or self.posting_id:
            current = self.cards.current.draft.id if self.cards.current else 0
            self._library.settings.set(posting=str(self.posting_id or 0), draft=str(current))
        self._unsaved = False
        self._autosave.stop()
        self.cards.save()

    def reload(self) -> None:
        self.save()
        drafts = self._library.drafts.on_desk(self.posting_id) if self.posting_id else []
        self.cards.show_drafts(drafts, self._request().checker(self.text))
        self.posting.show_evidence(self.cards.current.draft if self.cards.current else None)

    def generate(self) -> None:
        self._ask(self._request(), more=False)

    def more(self) -> None:
        self._ask(self._request())

    def about_selection(self) -> None:
        start, end = self.posting.editor.selection()
        if start < end:
            self._ask(replace(self._request(), focus=(start, end), count=asking.FEW))

    def add_line(self) -> None:
        draft_id = self._library.drafts.add_blank(self._saved_id())
        self.reload()
        if card := self.cards.choose(draft_id):
            card.start_editing()

    def export(self) -> None:
        """The pinned lines, or else the favourites, or else all that are shown."""
        drafts = [card.draft for card in self.cards.shown]
        chosen = [one for one in drafts if one.pinned] or [one for one in drafts if one.favourite] or drafts
        ask_to_export(self, self._desk, chosen)

    def _request(self) -> Request:
        return self._library.request(self.steering.value(), self.steering.client.value())

    def _saved_id(self) -> int:
        self.save()
        if not self.posting_id:
            raise EmptyPostingError
        return self.posting_id

    def _ask_about_current(self, wish: asking.Wish) -> None:
        if card := self.cards.current:
            self._ask(wish(self._request(), card.draft, self.text))

    def _ask(self, request: Request, *, more: bool = True) -> None:
        if not self.go.isEnabled():
            return
        self._desk.failed.emit(None)
        posting_id = self._saved_id()
        request.limits()
        shown = [draft.original or draft.text for draft in self.cards.drafts] if more else []
        request = replace(request, shown=(*shown, *self._library.drafts.binned_lines(posting_id)))
        future = self._desk.engine.suggest(refuse_long(self.text), request)
        self._desk.when_done(future, self, lambda result: self._answered(result, posting_id, more=more))
        self._set_busy(busy=True)

    def _answered(self, result: Suggestion | UserError, posting_id: int, *, more: bool) -> None:
        self._set_busy(busy=False)
        if isinstance(result, UserError):
            raise result
        self._library.drafts.add_list(posting_id, result, more=more)
        if posting_id == self.posting_id:
            self.reload()
            self.cards.advice.setText(tr(THIN_ADVICE))
            self.cards.advice.setVisible(result.thin)
            if not (self.cards.current and self.cards.current.editor.hasFocus()):
                self.cards.choose(
                    next((one.id for one in self.cards.drafts if one.original == result.candidates[0].text), 0)
                )

    def _set_busy(self, *, busy: bool) -> None:
        if busy and self.go.hasFocus():
            self.posting.editor.setFocus()
        self.go.setEnabled(not busy)
        self.go.setText(tr("Writing…") if busy else tr("Generate"))

    def _save_soon(self) -> None:
        # Not restarted by each key, or steady typing would never be saved.
        self._unsaved = True
        if not self._autosave.isActive():
            self._autosave.start()

    def _text_changed(self) -> None:
        if not self.text.strip():
            self._leave()
        self._save_soon()

    def _leave(self) -> None:
        """The text is giving way to another posting's, so the old one stays in the library as it is."""
        if self.posting_id:
            self.save()
            self.posting_id = None
            self.steering.show_value(Steering(self.steering.medium.value()), self.steering.client.value())
            self.cards.advice.hide()
            self.cards.show_drafts([], self._request().checker(""))

    def _client_chosen(self) -> None:
        """Turning from one client's finished posting to another client starts a new one."""
        saved, chosen = self._library.postings.get(self.posting_id), self.steering.client.value()
        if saved and saved.client_id and chosen and self.cards.drafts:
            self.steering.client.choose(saved.client_id)
            self.start_new()
            self.steering.client.choose(chosen)
        self._save_soon()

    def _card_chosen(self) -> None:
        card = self.cards.current
        self.posting.show_evidence(card.draft if card else None)
        self.inspector.show_card(card)
        if card:
            self._measure(card)

    def _cards_changed(self) -> None:
        drafts = self.cards.drafts
        self.inspector.show_card(self.cards.current)
        self.compare.setEnabled(sum(draft.pinned for draft in drafts) > 1)
        self.again.setEnabled(bool(drafts))
        self.steering.role.setPlaceholderText(drafts[0].role if drafts and drafts[0].role else tr("Automatic"))

    def _measure(self, card: Card) -> None:
        self._meter.ask(card, self.text)

    def _compare(self) -> None:
        Comparison(
            self, [draft for draft in self.cards.drafts if draft.pinned], self._request().checker(self.text)
        ).open()

    def _catch_up(self) -> None:
        """With what has been changed elsewhere."""
        self.steering.refresh()
        if saved := self._library.postings.get(self.posting_id):
            self.steering.client.choose(saved.client_id)
        elif self.posting_id:
            self._show(None, "", Steering(self.steering.medium.value()), self.steering.client.value())
        self.reload()

    @override
    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self._catch_up()

    @override
    def hideEvent(self, event: QHideEvent) -> None:
        if self._unsaved:
            self.save()
