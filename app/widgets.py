"""Small widgets as every screen uses them. None reads its text as HTML."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from PySide6.QtCore import QAbstractItemModel, QSignalBlocker, Qt
from PySide6.QtGui import QStandardItemModel, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QBoxLayout,
    QComboBox,
    QLabel,
    QLayout,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QTableView,
    QTextEdit,
    QWidget,
)

STRETCH = None
type Part = QWidget | QLayout | None


def label(text: str = "", kind: str = "", *, wrap: bool = False) -> QLabel:
    """`kind` names a style of resources/window.qss."""
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setObjectName(kind)
    if wrap:
        made.setMinimumWidth(40)
    return made


def button(
    text: str, action: Callable[[], object], kind: str = "", tip: str = "", *, toggle: bool = False
) -> QPushButton:
    made = QPushButton(text, autoDefault=False)
    made.setObjectName(kind)
    made.setToolTip(tip)
    made.setAccessibleName(text)
    made.setCheckable(toggle)
    made.clicked.connect(lambda: action())
    return made


def field(name: str, placeholder: str = "") -> QLineEdit:
    made = QLineEdit(placeholderText=placeholder)
    made.setAccessibleName(name)
    return made


class Choice[T](QComboBox):
    def __init__(self, name: str, options: Mapping[T, str]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._values: list[T] = []
        self.offer(options)

    def offer(self, options: Mapping[T, str]) -> None:
        """Replace the options, keeping the choice if it is among them."""
        kept = self._values[self.currentIndex() :][:1]
        self._values = list(options)
        with QSignalBlocker(self):
            self.clear()
            self.addItems(list(options.values()))
        for value in kept:
            self.choose(value)

    def value(self) -> T:
        return self._values[self.currentIndex()]

    def choose(self, value: T) -> None:
        """Without a signal. An unknown value chooses the first."""
        with QSignalBlocker(self):
            self.setCurrentIndex(self._values.index(value) if value in self._values else 0)


def table(name: str, model: QAbstractItemModel, widths: Iterable[int]) -> QTableView:
    """A read-only table of whole rows. A column of width 0 takes the rest."""
    made = QTableView(showGrid=False, wordWrap=False)
    made.setTabKeyNavigation(False)
    made.setAccessibleName(name)
    made.setModel(model)
    made.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
    made.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
    made.verticalHeader().hide()
    header = made.horizontalHeader()
    header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
    header.setHighlightSections(False)
    for index, width in enumerate(widths):
        if width:
            header.resizeSection(index, width)
        else:
            header.setSectionResizeMode(index, header.ResizeMode.Stretch)
    return made


def show_rows(model: QStandardItemModel, rows: Sequence[Sequence[str]]) -> None:
    """Cells that stay the same are left alone, so the view keeps its place."""
    model.setRowCount(len(rows))
    for number, cells in enumerate(rows):
        for place, text in enumerate(cells):
            model.setData(model.index(number, place), text)


def narrow[W: QAbstractScrollArea](area: W) -> W:
    """An area that scrolls only up and down."""
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return area


def row(*parts: Part, grow: Part = None, spacing: int = 6) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, parts, grow, spacing)


def column(*parts: Part, grow: Part = None, spacing: int = 6) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, parts, grow, spacing)


def captioned(widget: QWidget) -> QBoxLayout:
    """The widget under its accessible name."""
    return column(label(widget.accessibleName(), "muted"), widget, spacing=1)


def fill[W: QWidget](widget: W, layout: QLayout, margin: int = 0) -> W:
    layout.setContentsMargins(margin, margin, margin, margin)
    widget.setLayout(layout)
    return widget


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


def cursors(editor: QTextEdit | QPlainTextEdit, spans: Iterable[tuple[int, int]]) -> Iterator[QTextCursor]:
    """Cursors that select spans in code points, which Qt counts in UTF-16 units."""
    wide = [index for index, character in enumerate(editor.toPlainText()) if character > "\uffff"]
    for start, end in spans:
        cursor = QTextCursor(editor.document())
        cursor.setPosition(start + bisect_left(wide, start))
        cursor.setPosition(end + bisect_left(wide, end), QTextCursor.MoveMode.KeepAnchor)
        yield cursor


def mark(editor: QTextEdit | QPlainTextEdit, spans: Sequence[tuple[int, int, QTextCharFormat]]) -> None:
    selections = []
    for cursor, (*_, look) in zip(cursors(editor, (span[:2] for span in spans)), spans, strict=True):
        selection = QTextEdit.ExtraSelection()
        selection.cursor, selection.format = cursor, look
        selections.append(selection)
    editor.setExtraSelections(selections)


def _box(direction: QBoxLayout.Direction, parts: Iterable[Part], grow: Part, spacing: int) -> QBoxLayout:
    box = QBoxLayout(direction)
    box.setSpacing(spacing)
    box.setContentsMargins(0, 0, 0, 0)
    for part in parts:
        if part is STRETCH:
            box.addStretch(1)
        elif isinstance(part, QWidget):
            box.addWidget(part, part is grow)
        else:
            box.addLayout(part, part is grow)
    return box
