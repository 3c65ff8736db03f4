"""A line as its medium shows it, alone or beside others."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFrame, QGridLayout, QScrollArea, QWidget

from app.translation import tr
from app.widgets import STRETCH, column, fill, label
from core.checks import Checker
from core.library.drafts import Draft

COMPARED_IN_A_ROW = 3


class Preview(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("preview")
        self._cover, self._above = label(kind="cover"), label(kind="muted", wrap=True)
        self.line, self._below = label(wrap=True), label(kind="muted", wrap=True)
        fill(self, column(self._cover, self._above, self.line, self._below, spacing=3), 10)

    def show_draft(self, draft: Draft, checker: Checker) -> None:
        """What the medium would cut off is cut off."""
        company, role = draft.client or tr("Company name"), draft.role
        kind, above, below = {
            "wantedly": ("title", role, company),
            "hello-work": ("cell", tr("Job title"), company),
            "search-ads": ("link", f"{tr('Sponsored')} · {company}", role),
            "x": ("", company, f"#{role}" if role else ""),
        }.get(checker.medium.name, ("title", company, role))
        fits = checker.fitting(draft.text)
        self._cover.setVisible(checker.medium.name == "wantedly")
        for part, text in ((self._above, above), (self._below, below)):
            part.setText(text)
            part.setVisible(bool(text))
        self.line.setText(draft.text[:fits] + "…" * (fits < len(draft.text)))
        if self.line.objectName() != kind:
            self.line.setObjectName(kind)
            self.line.style().unpolish(self.line)
            self.line.style().polish(self.line)


class Comparison(QDialog):
    def __init__(self, parent: QWidget, drafts: Sequence[Draft], checker: Checker) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Pinned lines"))
        grid = QGridLayout()
        grid.setSpacing(14)
        for index, draft in enumerate(drafts):
            preview = Preview()
            length = f"{checker.length(draft.text)}/{checker.medium.longest}"
            figures = label(f"{tr('Distinctiveness {score}', score=draft.distinctiveness)}  ·  {length}")
            problems = [label(tr(one.template, **one.details), "warning", wrap=True) for one in checker(draft.text)]
            cell = fill(
                QWidget(), column(preview, figures, *problems, label(draft.evidence, "muted", wrap=True), STRETCH)
            )
            preview.show_draft(draft, checker)
            grid.addWidget(cell, *divmod(index, COMPARED_IN_A_ROW))
            grid.setColumnStretch(index % COMPARED_IN_A_ROW, 1)
        area = QScrollArea(widgetResizable=True)
        area.setWidget(fill(QWidget(), grid, 16))
        fill(self, column(area))
        self.resize(320 * min(len(drafts), COMPARED_IN_A_ROW), 330 if len(drafts) <= COMPARED_IN_A_ROW else 600)
