"""The window's language. English text is the key of its Japanese translation."""

import json

from PySide6.QtCore import QLocale

from core.errors import UserError
from core.paths import RESOURCES

LANGUAGES = {"ja": "日本語", "en": "English"}
_catalogue: dict[str, str] = {}


def set_language(code: str) -> None:
    _catalogue.clear()
    if code == "ja":
        _catalogue.update(json.loads((RESOURCES / "translations" / "ja.json").read_bytes()))


def tr(text: str, /, **details: object) -> str:
    translated = _catalogue.get(text, text)
    return translated.format(**details) if details else translated


def tell(error: UserError) -> str:
    return tr(error.template, **error.details)


def system_language() -> str:
    return "ja" if QLocale.system().language() == QLocale.Language.Japanese else "en"
