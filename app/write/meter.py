"""Keeping a card's distinctiveness up to date as it is typed in, with one question to the engine at a time."""

from PySide6.QtCore import QObject, Signal
from shiboken6 import isValid

from app.desk import Desk
from app.write.card import Card
from core.errors import UserError
from core.request import Measure


class Meter(QObject):
    measured = Signal(object, str)
    """A card, and the known line nearest to it."""

    def __init__(self, desk: Desk, parent: QObject) -> None:
        super().__init__(parent)
        self._desk = desk
        self._waiting: dict[Card, str] = {}
        self._busy = False

    def ask(self, card: Card, posting: str) -> None:
        self._waiting[card] = posting
        self._next()

    def _next(self) -> None:
        if self._busy or not self._waiting:
            return
        self._busy = True
        card, posting = self._waiting.popitem()

        def answered(result: Measure | UserError) -> None:
            self._busy = False
            self._next()
            if isinstance(result, Measure) and isValid(card) and not card.isHidden():
                self.measured.emit(card, result.nearest)
                if result.distinctiveness != card.draft.distinctiveness:
                    card.change(distinctiveness=result.distinctiveness)

        self._desk.when_done(self._desk.engine.measure(posting, card.draft.text), self, answered)
