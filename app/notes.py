"""A draft's status, tags and note."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from app.names import STATUSES, translated
from app.translation import tr
from app.widgets import Choice, captioned, column, field, fill, row
from core.library.drafts import Draft


class Notes(QWidget):
    changed = Signal(str, str)
    """The name of a draft's field, and its new value."""

    def __init__(self, *, wide: bool) -> None:
        super().__init__()
        self.status = Choice(tr("Status"), translated(STATUSES))
        self.tags = field(tr("Tags"))
        self.note = field(tr("Note"))
        self.status.currentIndexChanged.connect(lambda: self.changed.emit("status", self.status.value()))
        self.tags.textEdited.connect(lambda text: self.changed.emit("tags", text))
        self.note.textEdited.connect(lambda text: self.changed.emit("note", text))
        marks, note = row(captioned(self.status), captioned(self.tags)), captioned(self.note)
        fill(self, row(marks, note, grow=note) if wide else column(marks, note))

    def show_draft(self, draft: Draft | None) -> None:
        self.setEnabled(draft is not None)
        self.status.choose(draft.status if draft else "")
        for editor, text in ((self.tags, draft.tags if draft else ""), (self.note, draft.note if draft else "")):
            if editor.text() != text:
                editor.setText(text)
