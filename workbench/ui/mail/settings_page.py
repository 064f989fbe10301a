"""The page of addresses, passwords, paper and the mail servers."""

from typing import Any

import ipywidgets

from workbench.post.mail.server import MailServer
from workbench.referee.settings import PAPERS, Settings
from workbench.rules.sides import PLAYERS, Side
from workbench.ui.framework import look
from workbench.ui.framework.model_panel import CampaignPanel, bar
from workbench.ui.mail.forms import (
    SettingsForm,
    menu,
    password_box,
    port_box,
    scrolling,
    text_box,
    typed,
    used_up,
)
from workbench.ui.mail.waiting import wait_for

_SECURITY = [("STARTTLS, as on port 587", "starttls"), ("TLS, as on port 465", "tls")]
_IMAP_SECURITY = [("TLS, as on port 993", "tls"), ("STARTTLS, as on port 143", "starttls")]
_PASSWORDS = (
    "A password proves whose orders they are, and is printed in that side's packet. "
    "Clear it to get the first one back."
)
_SERVERS = (
    "Most providers want an app password here. Outlook.com takes none at all. "
    "It is never stored with the campaign. With no server, open each message.eml in your own mail program."
)


class SettingsPage:
    def __init__(self, panel: CampaignPanel) -> None:
        self._panel, controls = panel, panel.controls
        self.emails = {side: text_box(f"{side}'s address", "name@example.org") for side in PLAYERS}
        self.passwords = {side: text_box(f"{side}'s password") for side in PLAYERS}
        self.email, self.paper = text_box("Your address", "The packets come from it"), menu("Paper", PAPERS)
        self.host, self.user = text_box("Server", "smtp.example.org"), text_box("User name")
        self.port, self.security = port_box("Port"), menu("Security", _SECURITY)
        self.imap_host = text_box("IMAP server", "imap.example.org")
        self.imap_user = text_box("IMAP user", "The same")
        self.imap_port, self.imap_security = port_box("IMAP port"), menu("IMAP security", _IMAP_SECURITY)
        self.imap_folder = text_box("Folder", "INBOX")
        self.ca_file = text_box("Certificate file", "Only for a private server")
        self.password = controls.on_enter(password_box(), self.try_servers)
        self.save = controls.button("Save the settings", self.store, primary=True)
        self.test = controls.button("Test", self.try_servers, "Save, and sign in to both servers")
        self.keep = controls.button("Keep the password", self.keep_password, "In this computer's keyring")
        self._form = SettingsForm(panel, "settings", self._in_the_ledger, self.store)
        boxes = look.column(
            look.heading("The players"),
            *(bar(self.emails[side], self.passwords[side]) for side in PLAYERS),
            ipywidgets.HTML(look.note(_PASSWORDS)),
            look.heading("The referee"),
            bar(self.email, self.paper),
            look.heading("The server that sends"),
            bar(self.host, self.user),
            bar(self.port, self.security),
            bar(self.ca_file),
            look.heading("The server that keeps your mail, for the postmaster"),
            bar(self.imap_host, self.imap_user),
            bar(self.imap_port, self.imap_security),
            bar(self.imap_folder),
            ipywidgets.HTML(look.note(_SERVERS)),
        ).add_class("sc-form")
        self.widget = scrolling(boxes, bar(self.save, self.password, self.test, self.keep))

    @property
    def is_unsaved(self) -> bool:
        self._form.draw()
        return self._form.is_changed

    def draw(self) -> None:
        self._form.draw()

    def store(self) -> None:
        post = self._panel.campaign.post
        user, ca_file = typed(self.user) or None, typed(self.ca_file) or None
        server = MailServer(typed(self.host), self.port.value, user, self.security.value, ca_file)
        old = post.mailbox
        has_own_certificate = old is not None and ca_file == (post.server or old).ca_file
        mailbox = MailServer(
            typed(self.imap_host),
            self.imap_port.value,
            typed(self.imap_user) or user,
            self.imap_security.value,
            old.ca_file if old and has_own_certificate else ca_file,
        )
        own = Settings(
            None, typed(self.email), None, self.paper.value, server, mailbox, typed(self.imap_folder)
        )
        post.change_settings(*filter(None, map(self._player, PLAYERS)), own)
        self._form.draw(afresh=True)
        doubts = post.settings_warnings
        self._panel.say(" ".join(["The settings are saved.", *doubts]), "question" if doubts else "done")

    def try_servers(self) -> None:
        """The password stays in its box if it works, for Keep the password."""
        if self._form.is_changed:
            self.store()
        campaign, password = self._panel.campaign, used_up(self.password)
        lines = wait_for(self._panel, "Trying the servers…", lambda _: campaign.test_servers(password))
        self.password.value = password or ""
        self._panel.say(" ".join(lines), "done")

    def keep_password(self) -> None:
        if self._form.is_changed:
            self.store()
        self._panel.campaign.post.keep_password(used_up(self.password) or "")
        self._panel.say("The password is in this computer's keyring.", "done")

    def _player(self, side: Side) -> Settings | None:
        """None if nothing of his is changed, so that the ledger does not say that it is."""
        campaign, email, password = (
            self._panel.campaign,
            typed(self.emails[side]),
            typed(self.passwords[side]),
        )
        is_new = password != campaign.password(side)
        is_changed = is_new or email != (campaign.post.address(side) or "")
        return Settings(side, email, password if is_new else None) if is_changed else None

    def _in_the_ledger(self) -> dict[Any, object]:
        campaign = self._panel.campaign
        post = campaign.post
        server, mailbox = post.server or MailServer(""), post.mailbox or MailServer("", 993, security="tls")
        return {
            **{self.emails[side]: post.address(side) or "" for side in PLAYERS},
            **{self.passwords[side]: campaign.password(side) for side in PLAYERS},
            self.email: post.address(None) or "",
            self.paper: post.paper,
            self.host: server.host,
            self.port: server.port,
            self.user: server.user or "",
            self.security: "tls" if server.begins_with_tls else "starttls",
            self.ca_file: server.ca_file or "",
            self.imap_host: mailbox.host,
            self.imap_port: mailbox.port,
            self.imap_user: "" if mailbox.user == server.user else mailbox.user or "",
            self.imap_security: mailbox.security,
            self.imap_folder: post.mailbox_folder,
        }
