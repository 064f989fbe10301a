"""The mail notebook: see each packet as its player will, add your words, write it and send it."""

from collections.abc import Callable
from functools import cached_property, partial

import ipywidgets
from markupsafe import Markup

from workbench.intel.view import PlayerView
from workbench.post.order_form import order_form
from workbench.post.report.contents import mail_outline, report_outline
from workbench.post.report.text import outline_text
from workbench.referee.outtray import MOST_WEEKS
from workbench.rules.sides import PLAYERS, Side
from workbench.ui.framework import look, next_step
from workbench.ui.framework.controls import offer, shown
from workbench.ui.framework.folder import WorkFolder
from workbench.ui.framework.model_panel import (
    CampaignPanel,
    bar,
    gap,
    notices,
    pane,
    report_frame,
    typescript,
)
from workbench.ui.mail.pending_packets import Packet, PendingPackets
from workbench.ui.mail.postmaster_page import PostmasterPage
from workbench.ui.mail.send_page import SendPage
from workbench.ui.mail.settings_page import SettingsPage

_PAGES = [
    *((f"{side}'s packet", str(side)) for side in PLAYERS),
    ("Send", "send"),
    ("Postmaster", "postmaster"),
    ("Settings", "settings"),
]
_PAPERS = [("Report and chart", "report"), ("The mail's text", "text"), ("Order form", "form")]
_SHOWN_IN_A_TAB = (".pdf", ".html")


class MailPanel(CampaignPanel):
    def __init__(self, folder: WorkFolder | None = None) -> None:
        super().__init__("mail", "The mail", folder)

    def build(self) -> None:
        controls = self.controls
        self.packets = PendingPackets(self.campaign, self.drafts)
        self._previewed: tuple[PlayerView, str] | None = None
        self._page: SendPage | SettingsPage | PostmasterPage | None = None
        self.pages = controls.switch(self.turn_to)
        self.papers = controls.switch(lambda paper: self.remember(paper=paper))
        self.refresh = controls.button("Update", lambda: None, "Show the preview with your changes")
        self.preview = pane()
        self._bar = bar(self.pages, gap(), self.refresh, self.papers)
        self._right = look.column(flex="1 1 0", min_width="0", margin="0 8px 0 12px")
        self.show(look.fill(self._cover_form(), self._right))
        self.say(next_step.next_job(self.campaign).text)

    @cached_property
    def sending(self) -> SendPage:
        return SendPage(self, self.packets, lambda: self.settings.is_unsaved)

    @cached_property
    def settings(self) -> SettingsPage:
        return SettingsPage(self)

    @cached_property
    def postmaster(self) -> PostmasterPage:
        return PostmasterPage(self)

    def turn_to(self, page: str) -> None:
        """A password that was typed on the page that is left is forgotten."""
        if self._page:
            self._page.password.value = ""
        self.remember(page=page)

    def copy_note(self) -> None:
        """To the side that has none."""
        notes = self.packets.typed.notes
        for side in PLAYERS:
            self.packets.set_note(side, notes.get(side) or max(notes.values(), default=""))

    def write_packets(self) -> None:
        if self.settings.is_unsaved:
            self.turn_to("settings")
            self.ask(
                "These settings are changed, and not saved yet.", self._save_and_write, "Save, and write"
            )
        elif doubt := self.packets.doubt:
            self.ask(doubt, self._write, "Close it")
        else:
            self._write()

    def draw(self) -> None:
        self.retitle(next_step.standing(self.campaign))
        packets, typed = self.packets, self.packets.typed
        self.weeks.value, self.due.value = typed.next_weeks, typed.due or ""
        for side, note in self.notes.items():
            note.value = typed.notes.get(side, "")
        last = packets.number
        offer(
            self.target, [(f"Mailing {last} again", last), ("The next packets", last + 1)], packets.typing_for
        )
        shown(self.target, packets.has_choice)
        offer(self.pages, _PAGES, self.place.get("page"))
        offer(self.papers, _PAPERS[:-1] if self.campaign.outcome else _PAPERS, self.place.get("paper"))
        page = self.pages.value
        shown(self.papers, page in PLAYERS)
        if page in PLAYERS:
            self._draw_preview(Side(page))
            self._right.children = [self._bar, self.preview]
        else:
            self._page = self._page_named(page)
            self._page.draw()
            self._right.children = [self._bar, self._page.widget]
        self._draw_standing()

    def _page_named(self, name: str) -> SendPage | SettingsPage | PostmasterPage:
        return self.sending if name == "send" else self.settings if name == "settings" else self.postmaster

    def _cover_form(self) -> ipywidgets.Widget:
        packets, controls = self.packets, self.controls
        self.standing, self.links = ipywidgets.HTML(), ipywidgets.HTML()
        self.standing.layout = {"flex": "none", "max_height": "220px", "overflow": "auto"}
        self.target, self.due_remark = controls.switch(packets.type_for), ipywidgets.HTML()
        weeks = ipywidgets.BoundedIntText(8, min=1, max=MOST_WEEKS, description="Next weeks")
        weeks.layout.width = "140px"
        self.weeks = controls.watch(weeks, packets.set_weeks)
        due = ipywidgets.Text(
            description="Orders due", placeholder="such as 15 March 18:00", layout={"flex": "1 1 0"}
        )
        self.due = self.watch(
            due, lambda text: self._typed(partial(packets.set_due, text), text != (packets.typed.due or ""))
        )
        self.notes = {side: self._note_box(side) for side in PLAYERS}
        self.copy = controls.button("Same note to both", self.copy_note)
        self.write = controls.button("Write the packets", self.write_packets, primary=True)
        return look.column(
            self.standing,
            bar(look.heading("Words to go with the packets"), gap(), self.target),
            bar(self.weeks, self.due),
            self.due_remark,
            *self.notes.values(),
            bar(self.copy, gap(), self.write),
            self.links,
            flex="none",
            width="clamp(400px, 33%, 600px)",
            overflow="hidden auto",
            margin="0 0 0 8px",
        )

    def _note_box(self, side: Side) -> ipywidgets.Textarea:
        def take(note: str) -> None:
            is_new = note != self.packets.typed.notes.get(side, "")
            self._typed(partial(self.packets.set_note, side, note), is_new)

        box = ipywidgets.Textarea(description=f"To {side}", placeholder=f"A note to {side}", rows=3)
        box.layout.width, box.style.description_width = "auto", "58px"
        self.watch(box, take)
        return box.add_class("sc-letter")

    def _typed(self, keep: Callable[[], None], is_new: bool) -> None:
        """A key does not redraw the preview, which would lose its place."""
        if is_new:
            keep()
            self._draw_standing()
            if self.pages.value == "send":
                self.sending.draw()

    def _save_and_write(self) -> None:
        self.settings.store()
        self.write_packets()

    def _write(self) -> None:
        with self.progress("Drawing the charts and reports…"):
            kept = self.packets.has_words_for_later
            mailing = self.packets.write()
        post = self.campaign.post
        if post.mailbox and post.schedule.play:
            how = "The postmaster sends them in its next round."
        elif post.server:
            how = "Look them over, and send them."
        else:
            how = "Click each message.eml to open it in your mail program."
        how += " What you typed for the next packets waits for them." * kept
        warnings = [*mailing.warnings, *post.settings_warnings]
        text = " ".join([f"The packets of mailing {mailing.number} are written.", *warnings, how])
        self.say(text, "question" if warnings else "done")

    def _draw_preview(self, side: Side) -> None:
        view, paper = self.packets.view(side), self.papers.value
        assert view.letter
        if (view, paper) != self._previewed:
            if paper == "report":
                self.preview.value = report_frame(view)
            elif paper == "text":
                self.preview.value = typescript(
                    outline_text(mail_outline(report_outline(view, view.letter), view, view.letter))
                )
            else:
                self.preview.value = typescript(order_form(view, view.letter))
            self._previewed = view, paper

    def _draw_standing(self) -> None:
        campaign, packets, page = self.campaign, self.packets, self.pages.value
        states = {side: packets.state(side) for side in PLAYERS}
        head = ("Side", "Address", "Packet", f"Orders {campaign.mailing}")
        self.standing.value = (
            Markup('<h3 class="sc-heading">{}</h3>').format(packets.title)
            + look.table(head, (self._side_row(side, state) for side, state in states.items()))
            + notices(next_step.notes_to_referee(campaign))
        )
        self.due_remark.value = look.note(packets.due_remark)
        shown(self.due_remark, packets.due_remark)
        self.links.value = self._files() if Packet.WRITTEN in states.values() else ""
        self.copy.disabled = len([note for note in packets.typed.notes.values() if note]) != 1
        self.write.button_style = "" if set(states.values()) == {Packet.WRITTEN} else "primary"
        shown(
            self.refresh, page in PLAYERS and self._previewed != (packets.view(Side(page)), self.papers.value)
        )

    def _side_row(self, side: Side, state: Packet) -> tuple[object, ...]:
        address = self.campaign.post.address(side) or "none: see Settings"
        sent = state is Packet.WRITTEN and side not in self.campaign.post.unsent()
        css = "sc-good" if state is Packet.WRITTEN else "sc-bad"
        packet = Markup('<span class="{}">{}</span>').format(css, "sent" if sent else state)
        return side, address, packet, next_step.orders_state(self.campaign, side)

    def _files(self) -> Markup:
        def links(side: Side) -> Markup:
            files = self.packets.files(side)
            return Markup(" ").join(
                self.file_link(p, download=p.suffix not in _SHOWN_IN_A_TAB) for p in files
            )

        rows = [
            *((side, links(side)) for side in PLAYERS),
            ("Yours", self.file_link(self.packets.secret_chart)),
        ]
        return Markup('<div class="sc-files">{}</div>').format(look.table((), rows))
