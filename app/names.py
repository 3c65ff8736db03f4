"""What the window calls the engine's and the library's values, in English."""

from collections.abc import Mapping

from app.translation import tr
from core.library import Library
from core.library.drafts import Status
from core.media import media
from core.request import Generator
from core.shelf import BUNDLED
from models.copy import Style

STYLES: dict[str, str] = {
    Style.RECRUITING: "Recruiting line",
    Style.INVITATION: "Invitation",
    Style.SLOGAN: "Slogan",
    Style.QUESTION: "Question",
    Style.FIGURE: "Figure first",
    Style.VOICE: "Reader's voice",
}
GENERATORS: dict[str, str] = {Generator.ENCDEC: "EncDec", Generator.HEADLINE: "Headline", "": "Your line"}
STATUSES: dict[str, str] = {Status.DRAFT: "Draft", Status.PROPOSED: "Proposed", Status.ADOPTED: "Adopted"}


def medium_names(library: Library) -> dict[str, str]:
    return {name: tr(one.title) if name in media() else name for name, one in library.settings.media().items()}


def model_name(name: str) -> str:
    return tr("Bundled") if name == BUNDLED else name


def translated[T](names: Mapping[T, str]) -> dict[T, str]:
    return {value: tr(name) for value, name in names.items()}
