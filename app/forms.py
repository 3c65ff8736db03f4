"""Small dialogs: forms, and questions."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QMessageBox, QSpinBox, QWidget

from app.translation import tell, tr
from app.widgets import STRETCH, Part, button, captioned, column, field, fill, label, row
from core.errors import UserError
from core.library import Library
from core.library.clients import Client
from core.media import Medium
from core.request import SHORTEST_LIMIT


class Form(QDialog):
    """It stays open, with what was typed, until saving or deleting has worked."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.setMinimumWidth(440)
        self.problem = label(kind="warning", wrap=True)

    def lay_out(
        self, *parts: Part, save: Callable[[], None], remove: Callable[[], None] | None = None, verb: str = ""
    ) -> None:
        self.save = button(verb or tr("Save"), lambda: self._try(save), "primary")
        self.save.setDefault(True)
        self.remove = button(tr("Delete"), lambda: self._try(remove) if remove else None)
        buttons = row(self.remove, STRETCH, button(tr("Cancel"), self.reject), self.save)
        fill(self, column(*parts, self.problem, buttons, spacing=10), 18)
        self.remove.setVisible(bool(remove))

    def _try(self, action: Callable[[], None]) -> None:
        try:
            action()
        except UserError as error:
            self.problem.setText(tell(error))
        else:
            self.accept()


def ask_for_name(parent: QWidget, name: str, then: Callable[[str], None]) -> None:
    form, editor = Form(parent, tr("Name")), field(tr("Name"))
    editor.setText(name)
    form.lay_out(captioned(editor), save=lambda: then(editor.text().strip()))
    form.open()


def confirm(parent: QWidget, question: str, delete: Callable[[], None]) -> None:
    box = QMessageBox(QMessageBox.Icon.Warning, "Tsukami", question, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.addButton(tr("Delete"), QMessageBox.ButtonRole.DestructiveRole).clicked.connect(lambda: delete())
    box.setDefaultButton(box.addButton(tr("Cancel"), QMessageBox.ButtonRole.RejectRole))
    box.open()


class ClientForm(Form):
    def __init__(self, parent: QWidget, library: Library, client: Client | None) -> None:
        super().__init__(parent, tr("Client"))
        self.client_id = client.id if client else None
        self.name = field(tr("Name"))
        self.preferred = field(tr("Preferred words"), tr("Separate words with spaces"))
        self.banned = field(tr("Banned words"), tr("Separate words with spaces"))
        if client:
            self.name.setText(client.name)
            self.preferred.setText(client.preferred)
            self.banned.setText(client.banned)

        def save() -> None:
            self.client_id = library.clients.save(
                self.name.text(), self.preferred.text(), self.banned.text(), self.client_id
            )

        remove = (lambda: library.bin.put("client", [client.id])) if client else None
        self.lay_out(*map(captioned, (self.name, self.preferred, self.banned)), save=save, remove=remove)


class PresetForm(Form):
    def __init__(self, parent: QWidget, library: Library, preset: Medium | None) -> None:
        super().__init__(parent, tr("Your own medium"))
        self.chosen = ""
        self.name = field(tr("Name"))
        self.longest = QSpinBox(minimum=SHORTEST_LIMIT, maximum=1000, value=preset.longest if preset else 40)
        self.longest.setAccessibleName(tr("Length limit"))
        self.wide = QCheckBox(tr("A full-width character counts as 2"))
        self.banned = field(tr("Banned words"), tr("Separate words with spaces"))
        if preset:
            self.name.setText(preset.title)
            self.wide.setChecked(preset.wide == 2)
            self.banned.setText(" ".join(preset.banned))

        def save() -> None:
            self.chosen = self.name.text().strip()
            wide, replacing = 1 + self.wide.isChecked(), preset.name if preset else ""
            library.settings.save_preset(self.chosen, self.longest.value(), wide, self.banned.text(), replacing)

        remove = (lambda: library.settings.delete_preset(preset.name)) if preset else None
        self.lay_out(
            captioned(self.name), captioned(self.longest), self.wide, captioned(self.banned), save=save, remove=remove
        )
