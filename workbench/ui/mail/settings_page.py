"""The page of addresses, passwords, paper and the mail server."""

from typing import Any

import ipywidgets

from workbench.post.mail.server import MailServer
from workbench.referee.settings import PAPERS, Settings
from workbench.rules.sides import PLAYERS, Side
from workbench.ui.framework import look
from workbench.ui.framework.drafts import storable
from workbench.ui.framework.model_panel import CampaignPanel, bar

_SECURITY = [
    ("STARTTLS, usually on port 587", "starttls"),
    ("TLS from the start, usually on port 465", "tls"),
]
_PASSWORDS = (
    "A password proves whose orders they are, and is printed in that side's packet. "
    "Clear it to get the first one back."
)
_SERVER = (
    "With no server, open each message.eml in your own mail program. "
    "The server's password is asked for at each sending, and never stored."
)


class SettingsPage:
    def __init__(self, room: CampaignPanel) -> None:
        self._room = room
        self.emails = {side: _box(f"{side}'s address", "name@example.org") for side in PLAYERS}
        self.passwords = {side: _box(f"{side}'s password") for side in PLAYERS}
        self.email = _box("Your address", "The packets come from it")
        self.paper = ipywidgets.Dropdown(description="Paper", options=PAPERS, layout={"flex": "1 1 0"})
        self.host, self.user = _box("Server", "smtp.example.org"), _box("User name")
        self.port = ipywidgets.IntText(description="Port", layout={"flex": "1 1 0"})
        self.security = ipywidgets.Dropdown(
            description="Security", options=_SECURITY, layout={"flex": "1 1 0"}
        )
        self.ca_file = _box("Certificate file", "Only for a private server")
        self.save = room.controls.button("Save the settings", self.store, primary=True)
        self.widget = look.column(
            look.heading("The players"),
            *(bar(self.emails[side], self.passwords[side]) for side in PLAYERS),
            ipywidgets.HTML(look.note(_PASSWORDS)),
            look.heading("The referee"),
            bar(self.email, self.paper),
            look.heading("The mail server"),
            bar(self.host, self.user),
            bar(self.port, self.security),
            bar(self.ca_file),
            ipywidgets.HTML(look.note(_SERVER)),
            bar(self.save),
        ).add_class("sc-form")
        self._stored: dict[Any, object] = {}

    def draw(self) -> None:
        """Shows each setting that has changed in the ledger, and leaves the rest as typed."""
        stored = self._in_the_ledger()
        for box, value in stored.items():
            if self._stored.get(box) != value:
                box.value = value
        self._stored = stored

    def store(self) -> None:
        host, user, ca_file = (_typed(box) for box in (self.host, self.user, self.ca_file))
        server = MailServer(host, self.port.value, user or None, self.security.value, ca_file or None)
        own = Settings(email=_typed(self.email), paper=self.paper.value, server=server)
        self._room.campaign.post.change_settings(*map(self._player, PLAYERS), own)
        self._stored = {}
        self._room.say("The settings are saved.", "done")

    def _player(self, side: Side) -> Settings:
        password = _typed(self.passwords[side])
        is_new = password != self._room.campaign.password(side)
        return Settings(side, _typed(self.emails[side]), password if is_new else None)

    def _in_the_ledger(self) -> dict[Any, object]:
        campaign = self._room.campaign
        post = campaign.post
        server = post.server or MailServer("")
        return {
            **{self.emails[side]: post.address(side) or "" for side in PLAYERS},
            **{self.passwords[side]: campaign.password(side) for side in PLAYERS},
            self.email: post.address(None) or "",
            self.paper: post.paper,
            self.host: server.host,
            self.port: server.port,
            self.user: server.user or "",
            self.security: server.security,
            self.ca_file: server.ca_file or "",
        }


def _box(label: str, example: str = "") -> ipywidgets.Text:
    return ipywidgets.Text(description=label, placeholder=example, layout={"flex": "1 1 0"})


def _typed(box: ipywidgets.Text) -> str:
    return storable(box.value).strip()
