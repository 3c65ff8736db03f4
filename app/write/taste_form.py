"""What has been learned of a client's taste, with a way to forget it."""

from PySide6.QtWidgets import QListWidget, QWidget

from app.forms import Form
from app.names import STYLES
from app.translation import tr
from app.widgets import captioned, label, narrow, row
from core.library.drafts import Drafts
from core.taste import Trait

TRAITS = {
    "short": "Short lines",
    "middle": "Lines of middle length",
    "long": "Long lines",
    "exclaims": "Exclamation marks",
    "quotes": "Quotation marks",
    "pauses": "A pause in the line",
    "counts": "Figures",
}


class TasteForm(Form):
    def __init__(self, parent: QWidget, drafts: Drafts, client_id: int | None) -> None:
        super().__init__(parent, tr("Taste"))
        weights = drafts.taste(client_id).weights
        self.liked, self.disliked = narrow(QListWidget()), narrow(QListWidget())
        for shown, name, sign in ((self.liked, tr("Liked"), 1), (self.disliked, tr("Disliked"), -1)):
            shown.setAccessibleName(name)
            shown.addItems([f"{weight:+.2f}   {_name(trait)}" for trait, weight in weights if sign * weight > 0])
        hint = tr("Ratings, favourites and edits reorder this client's later lists. Resetting leaves them as they are.")
        lists = row(captioned(self.liked), captioned(self.disliked))
        self.lay_out(label(hint, wrap=True), lists, save=lambda: drafts.reset_taste(client_id), verb=tr("Reset"))
        self.save.setDefault(False)
        self.save.setEnabled(bool(weights))


def _name(trait: Trait) -> str:
    kind, value = trait
    return f"「{value}」" if kind == "word" else tr((STYLES | TRAITS)[value])
