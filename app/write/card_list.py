"""A posting's drafts, filtered and sorted, with one of them current."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QScrollArea, QWidget

from app.desk import Desk
from app.names import GENERATORS, translated
from app.translation import tr
from app.widgets import STRETCH, Choice, column, fill, label, narrow, row
from app.write.card import Card
from core.checks import Checker
from core.library.drafts import Draft

_ALL = "all"
ORDERS = {"rank": "By rank", "distinctiveness": "By distinctiveness", "length": "By length"}
_KEYS: dict[str, Callable[[Draft], float]] = {
    "rank": lambda draft: -1 if not draft.generator else draft.rank or float("inf"),
    "distinctiveness": lambda draft: -draft.distinctiveness,
    "length": lambda draft: len(draft.text),
}


class CardList(QWidget):
    chosen = Signal()
    """Another card is current, or none."""
    changed = Signal()
    typed = Signal(object)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._cards: dict[int, Card] = {}
        self.shown: list[Card] = []
        self.current: Card | None = None
        self.generator = Choice(tr("Generator"), {_ALL: tr("All generators"), **translated(GENERATORS)})
        self.order = Choice(tr("Order"), translated(ORDERS))
        self.advice = label(kind="advice", wrap=True)
        self.empty = label(kind="empty", wrap=True)
        self.empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.empty.setMinimumHeight(240)
        self._column = column()
        self._area = narrow(QScrollArea(widgetResizable=True))
        self._area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._area.setWidget(fill(QWidget(), column(self._column, self.empty, STRETCH)))
        head = row(label(tr("Candidates"), "heading"), STRETCH, self.generator, self.order)
        head.addStrut(30)
        fill(self, column(head, self.advice, self._area, grow=self._area))
        self.advice.hide()
        for choice in (self.generator, self.order):
            choice.currentIndexChanged.connect(self._arrange)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_focus)

    @property
    def drafts(self) -> list[Draft]:
        return [card.draft for card in self._cards.values()]

    def show_drafts(self, drafts: Sequence[Draft], checker: Checker) -> None:
        """A draft that stays keeps its card, and so its cursor and its undo steps."""
        old, self._cards = self._cards, {}
        for draft in drafts:
            card = self._cards[draft.id] = old.pop(draft.id) if draft.id in old else self._new_card(draft, checker)
            card.draft, card.checker = draft, checker
            card.refresh()
        for card in old.values():
            self._column.removeWidget(card)
            card.hide()
            card.deleteLater()
        self._arrange()

    def save(self) -> None:
        """Any text whose saving failed when it was typed."""
        for card in self._cards.values():
            card.save_text()

    def choose(self, draft_id: int) -> Card | None:
        if card := self._cards.get(draft_id):
            if card not in self.shown:
                self.generator.setCurrentIndex(0)
            self._make_current(card)
            # New cards have no place until the layout has run.
            QTimer.singleShot(30, card, lambda: self._area.ensureWidgetVisible(card, 0, 20))
        return card

    def focus_current(self) -> None:
        if self.current:
            self.current.setFocus()

    def _new_card(self, draft: Draft, checker: Checker) -> Card:
        card = Card(self._desk, draft, checker)
        card.changed.connect(self.changed)
        card.typed.connect(lambda: self.typed.emit(card))
        card.moved.connect(self._move)
        card.removed.connect(self.remove_current)
        self._column.addWidget(card)
        QWidget.setTabOrder(self.order, card)
        return card

    def remove_current(self) -> None:
        if card := self.current:
            self._desk.library.bin.put("draft", [card.draft.id])
            self._move(-1 if card is self.shown[-1] else 1)
            self.show_drafts([draft for draft in self.drafts if draft is not card.draft], card.checker)
            self._desk.said.emit(tr("Moved to the bin."))

    def _arrange(self) -> None:
        wanted = (card for card in self._cards.values() if self.generator.value() in (_ALL, card.draft.generator))
        self.shown = sorted(wanted, key=lambda card: _KEYS[self.order.value()](card.draft))
        for position, card in enumerate(self.shown):
            self._column.removeWidget(card)
            self._column.insertWidget(position, card)
        for card in self._cards.values():
            card.setVisible(card in self.shown)
        self.empty.setHidden(bool(self.shown))
        self.empty.setText(
            tr("This list has no line from that generator.")
            if self._cards
            else tr("Press Generate to get ten catchcopies.")
        )
        self._make_current(self.current if self.current in self.shown else next(iter(self.shown), None))
        self.changed.emit()

    def _move(self, step: int) -> None:
        if self.current and 0 <= (position := self.shown.index(self.current) + step) < len(self.shown):
            self.choose(self.shown[position].draft.id)
            self.focus_current()

    def _follow_focus(self, _: QWidget | None, new: QWidget | None) -> None:
        for card in self.shown if new else ():
            if new in (card, card.editor):
                self._make_current(card)

    def _make_current(self, card: Card | None) -> None:
        if card is not self.current:
            for one in filter(None, (self.current, card)):
                one.set_current(one is card)
            self.current = card
            self.chosen.emit()
