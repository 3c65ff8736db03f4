"""The controls that steer the copy: client, medium, role, style, length and words."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QMenu, QPushButton, QSpinBox, QWidget

from app.forms import ClientForm, PresetForm
from app.names import STYLES, medium_names, translated
from app.translation import tr
from app.widgets import STRETCH, Choice, captioned, column, field, fill, row
from core.library import Library
from core.library.clients import Client
from core.media import Medium, media
from core.request import SHORTEST_LIMIT
from core.steering import Steering


class SteeringBar(QWidget):
    changed = Signal()
    client_chosen = Signal()
    client_edited = Signal()

    def __init__(self, library: Library) -> None:
        super().__init__()
        self._library = library
        self.client = Choice[int | None](tr("Client"), {})
        self.medium = Choice[str](tr("Medium"), {})
        self.role = field(tr("Role"), tr("Automatic"))
        self.tone = Choice(tr("Style"), {"": tr("Any"), **translated(STYLES)})
        self.longest = QSpinBox(minimum=SHORTEST_LIMIT - 1, maximum=1000)
        self.longest.setSpecialValueText(tr("Automatic"))
        self.longest.setAccessibleName(tr("Length limit"))
        self.required = field(tr("Required words"))
        self.banned = field(tr("Banned words"))
        self.clients = self._menu(tr("Add or edit a client"))
        self.presets = self._menu(tr("Add or edit a medium"))
        self.clients.menu().aboutToShow.connect(self._fill_clients)
        self.presets.menu().aboutToShow.connect(self._fill_presets)
        for choice in (self.client, self.medium):
            choice.setFixedWidth(140)
        self.client.currentIndexChanged.connect(self.client_chosen)
        for signal in (self.medium.currentIndexChanged, self.tone.currentIndexChanged, self.longest.valueChanged):
            signal.connect(self.changed)
        for editor in (self.role, self.required, self.banned):
            editor.textEdited.connect(self.changed)
        pairs = ((self.client, self.clients), (self.medium, self.presets))
        menus = [row(captioned(choice), column(STRETCH, menu), spacing=2) for choice, menu in pairs]
        fill(
            self,
            row(*menus, *map(captioned, (self.role, self.tone, self.longest, self.required, self.banned)), spacing=10),
        )
        self.refresh()

    def refresh(self) -> None:
        self.client.offer({None: tr("No client"), **{client.id: client.name for client in self._library.clients.all()}})
        self.medium.offer(medium_names(self._library))

    def value(self) -> Steering:
        longest = self.longest.value() if self.longest.value() >= SHORTEST_LIMIT else 0
        return Steering(
            self.medium.value(), longest, self.role.text(), self.tone.value(), self.required.text(), self.banned.text()
        )

    def show_value(self, steering: Steering, client_id: int | None) -> None:
        self.client.choose(client_id)
        self.medium.choose(steering.medium)
        self.tone.choose(steering.style)
        with QSignalBlocker(self.longest):
            self.longest.setValue(steering.longest)
        self.role.setText(steering.role)
        self.required.setText(steering.required)
        self.banned.setText(steering.banned)

    def edit_client(self, client: Client | None) -> None:
        def saved() -> None:
            self.refresh()
            if client:
                self.client_edited.emit()
            else:
                self.client.choose(form.client_id)
                self.client_chosen.emit()

        form = ClientForm(self, self._library, client)
        form.accepted.connect(saved)
        form.open()

    def edit_preset(self, preset: Medium | None) -> None:
        def saved() -> None:
            self.refresh()
            self.medium.choose(form.chosen)
            self.changed.emit()

        form = PresetForm(self, self._library, preset)
        form.accepted.connect(saved)
        form.open()

    def _menu(self, name: str) -> QPushButton:
        made = QPushButton("…")
        made.setAccessibleName(name)
        made.setToolTip(name)
        made.setFixedSize(28, 28)
        made.setStyleSheet("QPushButton { padding: 0; min-height: 26px }")
        made.setMenu(QMenu(made))
        return made

    def _fill_clients(self) -> None:
        menu, client = self.clients.menu(), self._library.clients.get(self.client.value())
        menu.clear()
        menu.addAction(tr("New client…"), lambda: self.edit_client(None))
        menu.addAction(tr("Edit this client…"), lambda: self.edit_client(client)).setEnabled(bool(client))

    def _fill_presets(self) -> None:
        menu, name = self.presets.menu(), self.medium.value()
        menu.clear()
        menu.addAction(tr("New medium…"), lambda: self.edit_preset(None))
        edit = menu.addAction(tr("Edit this medium…"), lambda: self.edit_preset(self._library.settings.media()[name]))
        edit.setEnabled(name not in media())
