"""Colours and fonts."""

from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

from core.paths import RESOURCES

THEMES = {"system": "Follow the system", "light": "Light", "dark": "Dark"}
# Japanese faces by name, or a system in another language draws kanji in Chinese shapes.
FAMILIES = ["Yu Gothic UI", "Hiragino Sans", "Noto Sans CJK JP", "Noto Sans JP", "Meiryo UI"]
_COLOURS = {
    "ground": ("#f4f3f0", "#191b20"),
    "surface": ("#ffffff", "#23262d"),
    "line": ("#dcdad4", "#3a3e48"),
    "text": ("#1e2128", "#e8e9ec"),
    "muted": ("#646a75", "#9da3af"),
    "faint": ("#a5a8ae", "#666b76"),
    "accent": ("#2f55a4", "#8fb0f5"),
    "on_accent": ("#ffffff", "#14203a"),
    "tint": ("#e7edf9", "#2c3752"),
    "evidence": ("#ffeeb3", "#5a4b1c"),
    "star": ("#c98500", "#f2b83c"),
    "warning": ("#b3341f", "#ff9580"),
    "warning_tint": ("#fbeae5", "#452a26"),
}
_current: dict[str, str] = {}


def colour(name: str) -> QColor:
    return QColor(_current[name])


def apply_theme(theme: str) -> None:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    dark = theme == "dark" or (theme == "system" and application.styleHints().colorScheme() == Qt.ColorScheme.Dark)
    _current.update({name: pair[dark] for name, pair in _COLOURS.items()})

    role, palette = QPalette.ColorRole, QPalette(colour("surface"), colour("ground"))
    for name, roles in {
        "surface": (role.Base, role.ToolTipBase),
        "ground": (role.AlternateBase,),
        "text": (role.Text, role.WindowText, role.ButtonText, role.ToolTipText),
        "muted": (role.PlaceholderText,),
        "accent": (role.Highlight, role.Accent, role.Link),
        "on_accent": (role.HighlightedText,),
    }.items():
        for one in roles:
            palette.setColor(one, colour(name))
    font = QFont(FAMILIES)
    font.setPixelSize(13)
    application.setFont(font)
    application.setPalette(palette)
    sheet = Template((RESOURCES / "window.qss").read_text(encoding="utf-8"))
    application.setStyleSheet(sheet.substitute(_current, icons=(RESOURCES / "icons").as_posix()))
