"""The page that shows who gets what, and then sends it."""

import os

import ipywidgets
from markupsafe import Markup

from workbench.errors import Illegal, Refusal
from workbench.post.mail.passwords import SMTP_VARIABLE
from workbench.referee.post.sending import Dispatch
from workbench.rules.sides import PLAYERS
from workbench.ui.framework import look
from workbench.ui.framework.controls import shown
from workbench.ui.framework.model_panel import CampaignPanel, bar, notices
from workbench.ui.mail.pending_packets import PendingPackets

_NO_SERVER = (
    "No mail server is set up. Click each message.eml, which opens in your own mail program as a draft "
    "with everything attached. Or set up a server under Settings."
)


class SendPage:
    def __init__(self, room: CampaignPanel, postbag: PendingPackets) -> None:
        self._room, self._postbag = room, postbag
        self.planned: list[Dispatch] = []
        """What the page shows, and so all that can be sent."""
        self._planned_for: object = None
        self.plan = ipywidgets.HTML()
        self.password = ipywidgets.Password(description="The server's password", layout={"width": "420px"})
        if os.environ.get(SMTP_VARIABLE):
            self.password.placeholder = "Already set: leave this empty"
        self.send = room.controls.button("Send now", self.deliver, primary=True)
        self.widget = look.column(look.heading("Who gets what"), self.plan, bar(self.password, self.send))

    def deliver(self) -> None:
        password, self.password.value = self.password.value or os.environ.get(SMTP_VARIABLE), ""
        if not self.planned:
            raise Illegal("There is nothing to send.")
        with self._room.progress("Sending…"):
            gone = self._room.campaign.post.send(password, self.planned)
        self._room.say_done(" ".join(f"{one.side}'s packet went to {one.address}." for one in gone))

    def draw(self) -> None:
        campaign = self._room.campaign
        server, state = (
            campaign.post.server,
            (campaign.stored.revision, [self._postbag.state(s) for s in PLAYERS]),
        )
        if state != self._planned_for:
            self.plan.value = self._plan() + (
                look.note(f"Through {server}, over TLS{f', as {server.user}' if server.user else ''}.")
                if server
                else notices([_NO_SERVER])
            )
            self._planned_for = state
        waiting = any(not dispatch.sent for dispatch in self.planned)
        shown(self.password, waiting and server and server.user)
        shown(self.send, waiting and server)

    def _plan(self) -> Markup:
        try:
            self.planned = self._postbag.dispatches()
        except Refusal as refusal:
            self.planned = []
            return notices([str(refusal)])
        rows = (
            (
                dispatch.address,
                f"{dispatch.side}'s packet of mailing {dispatch.mailing}",
                self._room.file_link(self._postbag.files(dispatch.side)[0], download=True),
                f"{len(dispatch.message) // 1024:,} kB",
                "sent" if dispatch.sent else "not sent",
            )
            for dispatch in self.planned
        )
        return look.table(("To", "What", "The mail", "Size", "By the server"), rows)
