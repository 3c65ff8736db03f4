import ast
import json
import re
from pathlib import Path
from string import Formatter

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QTextBrowser,
    QWidget,
)

import app
from app import columns, delivery, names, theme
from app.library import bin_dialog, table
from app.shelf import blind
from app.train import monitor, setup
from app.write import card_list, inspector, taste_form
from core import checks, errors, export
from core.media import media, rules
from core.paths import RESOURCES
from core.request import THIN_ADVICE
from core.training.plan import FALLBACKS

JAPANESE = json.loads((RESOURCES / "translations" / "ja.json").read_bytes())
CONTROLS = (QAbstractButton, QAbstractItemView, QAbstractSpinBox, QComboBox, QLineEdit, QPlainTextEdit)


def english_texts():
    for path in Path(app.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            match node:
                case ast.Call(func=ast.Name("tr"), args=[ast.Constant(text)]):
                    yield text
    tables = (
        names.STYLES,
        names.GENERATORS,
        names.STATUSES,
        theme.THEMES,
        delivery.FORMATS,
        bin_dialog.KINDS,
        table.RATINGS,
        columns.COLUMNS,
        blind.MEASURES,
        monitor.PHASES,
        setup.METHODS,
        taste_form.TRAITS,
        FALLBACKS,
    )
    for named in (*tables, card_list.ORDERS, inspector.DISTINCTIVENESS, checks.REASONS, export.COLUMNS):
        yield from named.values()
    yield from (
        *table.HEADINGS,
        THIN_ADVICE,
        *(rule.reason for rule in rules()),
        *(one.title for one in media().values()),
    )
    yield from (getattr(error, "template", "") for error in vars(errors).values())


def test_every_text_has_a_translation_with_the_same_fields():
    assert {text for text in english_texts() if re.search("[a-z]{2}", text)} - JAPANESE.keys() <= {
        "Wantedly",
        "JSON",
        "EncDec",
    }
    for pair in JAPANESE.items():
        english, japanese = ({field for _, field, *_ in Formatter().parse(text)} - {None} for text in pair)
        assert english == japanese


def test_language_and_theme_change_at_once_and_are_remembered(user, sample):
    def choose(title):
        next(action for action in user.window.findChildren(QAction) if action.text() == title).trigger()

    choose("Dark")
    choose("日本語")
    user.until(lambda: user.write.go.text() == JAPANESE["Generate"])
    user.restart()
    assert (user.write.go.text(), user.write.text) == (JAPANESE["Generate"], sample)
    assert user.window.palette().window().color().lightness() < 60
    user.press("F1")
    assert "求人" in user.dialog(QTextBrowser).toPlainText()


def test_every_control_has_a_name_and_tab_reaches_the_main_ones(user):
    user.press("Ctrl+L", "Return")
    for widget in user.window.findChildren(QWidget):
        inner = isinstance(widget.parent(), CONTROLS) or widget.window() is not user.window
        if isinstance(widget, CONTROLS) and widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not inner:
            assert widget.accessibleName(), widget
    reached, write = set(), user.write
    for _ in range(40):
        user.press("Tab")
        reached.add(user.window.focusWidget())
    assert {
        write.posting.editor,
        write.go,
        write.steering.medium,
        write.cards.current,
        write.inspector.notes.note,
    } <= reached
