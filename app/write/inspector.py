"""The current draft up close: its preview, findings, distinctiveness, original and notes."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QScrollArea, QWidget

from app.notes import Notes
from app.translation import tr
from app.widgets import STRETCH, button, clear, column, fill, label, narrow, row
from app.write.card import Card
from app.write.preview import Preview
from core.checks import Finding

DISTINCTIVENESS = {
    70: "It points clearly to this posting. Few others could use it.",
    35: "It suits this posting, and would suit some others too.",
    0: "Almost any posting could use it. Try a word that only this one has.",
}


class Inspector(QScrollArea):
    similar = Signal()
    shorter = Signal()
    finish = Signal()
    remove = Signal()

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        narrow(self)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumWidth(280)
        self._card: Card | None = None
        self._listed: object = None
        self.preview, self.notes, self.findings = Preview(), Notes(wide=False), column()
        self.distinctiveness, self.meaning = label(kind="heading"), label(kind="muted", wrap=True)
        self.nearest, self.original = label(kind="muted", wrap=True), label(kind="muted", wrap=True)
        self.restore = button(tr("Restore"), self._restore, "quiet")
        self._edited = fill(QWidget(), row(self.original, self.restore, grow=self.original))
        self.like = button(tr("More like this"), self.similar.emit)
        self.short = button(tr("Shorter"), self.shorter.emit)
        self.endings = button(
            tr("Finish this line"), self.finish.emit, tip=tr("Write endings for the text as it stands")
        )
        self.delete = button(tr("Delete"), self.remove.emit, tip="Delete")
        head = label(tr("Preview"), "heading")
        head.setFixedHeight(30)
        body = column(
            column(head, self.preview, self._edited),
            column(row(self.like, self.short), row(self.endings, self.delete)),
            column(label(tr("Checks"), "heading"), self.findings, spacing=2),
            column(self.distinctiveness, self.meaning, self.nearest, spacing=2),
            self.notes,
            spacing=10,
        )
        self._body = fill(QWidget(), body)
        body.setContentsMargins(0, 0, 4, 0)
        self.setWidget(fill(QWidget(), column(self._body, STRETCH)))
        self._body.hide()
        self.notes.changed.connect(lambda name, value: self._card and self._card.change(**{name: value}))

    def show_card(self, card: Card | None) -> None:
        if card is not self._card:
            self.nearest.clear()
        self._card = card
        self._body.setVisible(bool(card))
        if not card:
            return
        draft = card.draft
        self.preview.show_draft(draft, card.checker)
        self.original.setText(tr("Original: {text}", text=draft.original))
        self._edited.setVisible(draft.edited)
        for action in (self.like, self.short, self.endings):
            action.setEnabled(bool(draft.text.strip()))
        self.distinctiveness.setText(tr("Distinctiveness {score}", score=draft.distinctiveness))
        self.meaning.setText(
            next(tr(text) for least, text in DISTINCTIVENESS.items() if draft.distinctiveness >= least)
        )
        self.notes.show_draft(draft)
        if (listed := (draft.id, card.editor.toPlainText(), card.findings)) != self._listed:
            self._listed = listed
            self._list_findings(card)

    def show_nearest(self, line: str) -> None:
        self.nearest.setText(tr("Nearest known line: {text}", text=line) if line else "")

    def _list_findings(self, card: Card) -> None:
        clear(self.findings)
        for finding in card.findings[:20]:
            self.findings.addWidget(self._finding(card, finding))
        if not card.findings:
            self.findings.addWidget(
                label(tr("Nothing found. Checks are an aid, not legal advice."), "muted", wrap=True)
            )

    def _finding(self, card: Card, finding: Finding) -> QWidget:
        words = card.editor.toPlainText()[slice(*finding.span)][:40]
        parts = column(label(f"「{words}」 {tr(finding.template, **finding.details)}", "warning", wrap=True), spacing=2)
        if finding.replacement:
            fix = partial(card.editor.substitute, finding.span, finding.replacement)
            parts.addLayout(row(button(tr("Change to “{text}”", text=finding.replacement), fix), STRETCH))
        return fill(QWidget(), parts)

    def _restore(self) -> None:
        if card := self._card:
            card.editor.substitute((0, len(card.editor.toPlainText())), card.draft.original or "")
