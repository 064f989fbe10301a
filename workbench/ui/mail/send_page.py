"""The page that shows who gets what, and then sends it."""

from collections.abc import Callable
from functools import partial

import ipywidgets
from markupsafe import Markup

from workbench.errors import Illegal, Refusal
from workbench.ledger.post_records import MailKind
from workbench.post.mail.message import mail_file
from workbench.referee.post.sending import Dispatch
from workbench.rules.sides import PLAYERS, Side
from workbench.ui.framework import look
from workbench.ui.framework.controls import shown
from workbench.ui.framework.model_panel import CampaignPanel, bar, notices
from workbench.ui.mail.forms import password_box, scrolling, used_up
from workbench.ui.mail.pending_packets import PendingPackets
from workbench.ui.mail.waiting import wait_for

_NO_SERVER = (
    "No mail server is set up. Click each message.eml, which opens in your own mail program as a draft "
    "with everything attached. Or set up a server under Settings."
)


class SendPage:
    def __init__(
        self, panel: CampaignPanel, packets: PendingPackets, has_unsaved_settings: Callable[[], bool]
    ) -> None:
        self._panel, self._packets, self._has_unsaved_settings = panel, packets, has_unsaved_settings
        self.planned: list[Dispatch] = []
        """What the page shows, and so all that can be sent."""
        self._planned_for: object = None
        self.plan = ipywidgets.HTML()
        self.password = panel.controls.on_enter(password_box(), self.deliver)
        self.send = panel.controls.button("Send now", self.deliver, primary=True)
        self.widget = scrolling(
            look.column(look.heading("Who gets what"), self.plan), bar(self.password, self.send)
        )

    def deliver(self) -> None:
        if self._has_unsaved_settings():
            raise Illegal("What you changed under Settings is not saved. Save it, or change it back, first.")
        post, password, answers = self._panel.campaign.post, used_up(self.password), self._answers()
        if not (self.planned or answers):
            raise Illegal("There is nothing to send.")
        gone = wait_for(self._panel, "Sending…", partial(post.send, password, self.planned))
        told = [f"{one.side}'s packet went to {one.address}." for one in gone]
        self._panel.say_done(
            " ".join(dict.fromkeys(told + [f"Your answer went to {side}." for side in answers]))
        )

    def _answers(self) -> list[Side | None]:
        return [mail.side for mail in self._panel.campaign.post.waiting if mail.kind is MailKind.ANSWER]

    def draw(self) -> None:
        campaign = self._panel.campaign
        server, state = (
            campaign.post.server,
            (campaign.stored.revision, [self._packets.state(s) for s in PLAYERS]),
        )
        if state != self._planned_for:
            self.plan.value = (
                self._plan()
                + notices(f"Your answer to {side} waits to go." for side in self._answers())
                + (
                    look.note(f"Through {server}, over TLS{f', as {server.user}' if server.user else ''}.")
                    if server
                    else notices([_NO_SERVER])
                )
            )
            self._planned_for = state
            self.password.placeholder = "Already set: leave this empty" * campaign.post.has_password()
        waiting = any(not dispatch.sent for dispatch in self.planned) or self._answers()
        shown(self.password, waiting and server and server.user)
        shown(self.send, waiting and server)

    def _plan(self) -> Markup:
        try:
            self.planned = self._packets.dispatches()
        except Refusal as refusal:
            self.planned = []
            return notices([str(refusal)])
        rows = (
            (
                dispatch.address,
                f"{dispatch.side}'s packet of mailing {dispatch.mailing}",
                self._panel.file_link(
                    self._packets.folder(dispatch.side) / mail_file(dispatch.record.part), download=True
                ),
                f"{len(dispatch.message) // 1024:,} kB",
                "sent" if dispatch.sent else "may have gone" if dispatch.may_have_gone else "not sent",
            )
            for dispatch in self.planned
        )
        return look.table(("To", "What", "The mail", "Size", "By the server"), rows)
