"""The mail notebook: see each packet as its player will, add the covering words, write it and send it."""

from collections.abc import Callable
from functools import cached_property, partial

import ipywidgets
from markupsafe import Markup

from workbench.intel.view import PlayerView
from workbench.post.order_form import order_form
from workbench.post.report.contents import report_outline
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
from workbench.ui.mail.send_page import SendPage
from workbench.ui.mail.settings_page import SettingsPage

_PAGES = [*((f"{side}'s packet", str(side)) for side in PLAYERS), ("Send", "send"), ("Settings", "settings")]
_PAPERS = [("Report and chart", "report"), ("The mail's text", "text"), ("Order form", "form")]
_SHOWN_IN_A_TAB = (".pdf", ".html")


class MailPanel(CampaignPanel):
    def __init__(self, folder: WorkFolder | None = None) -> None:
        super().__init__("mail", "The mail", folder)

    def build(self) -> None:
        controls = self.controls
        self.postbag = PendingPackets(self.campaign, self.drafts)
        self._previewed: tuple[PlayerView, str] | None = None
        self.pages = controls.switch(self.turn_to)
        self.papers = controls.switch(lambda paper: self.remember(paper=paper))
        self.refresh = controls.button("Update", lambda: None, "Show the preview with your changes")
        self.preview = pane()
        self._bar = bar(self.pages, gap(), self.refresh, self.papers)
        self._right = look.column(flex="1 1 0", margin="0 4px 0 10px")
        self.show(look.row(self._covering_form(), self._right, height="626px", align_items="stretch"))
        self.say(next_step.next_job(self.campaign).text)

    @cached_property
    def sending(self) -> SendPage:
        return SendPage(self, self.postbag)

    @cached_property
    def settings(self) -> SettingsPage:
        return SettingsPage(self)

    def turn_to(self, page: str) -> None:
        self.sending.password.value = ""
        self.remember(page=page)

    def copy_note(self) -> None:
        """To the side that has none."""
        notes = self.postbag.covering.notes
        for side in PLAYERS:
            self.postbag.set_note(side, notes.get(side) or next(iter(notes.values()), ""))

    def write_packets(self) -> None:
        if doubt := self.postbag.doubt:
            self.ask(doubt, self._write, "Close it")
        else:
            self._write()

    def draw(self) -> None:
        self.retitle(next_step.standing(self.campaign))
        postbag = self.postbag
        self.weeks.value, self.due.value = postbag.covering.next_weeks, postbag.due
        for side, note in self.notes.items():
            note.value = postbag.covering.notes.get(side, "")
        offer(self.pages, _PAGES, self.place.get("page"))
        offer(self.papers, _PAPERS, self.place.get("paper"))
        page = self.pages.value
        shown(self.papers, page in PLAYERS)
        if page in PLAYERS:
            self._draw_preview(Side(page))
            self._right.children = [self._bar, self.preview]
        else:
            other = self.sending if page == "send" else self.settings
            other.draw()
            self._right.children = [self._bar, other.widget]
        self._draw_standing()

    def _covering_form(self) -> ipywidgets.Widget:
        postbag, controls = self.postbag, self.controls
        self.standing, self.links = ipywidgets.HTML(), ipywidgets.HTML()
        self.standing.layout = {"max_height": "176px", "overflow": "auto"}
        weeks = ipywidgets.BoundedIntText(8, min=1, max=MOST_WEEKS, description="Next weeks")
        weeks.layout.width = "140px"
        self.weeks = controls.watch(weeks, postbag.set_weeks)
        due = ipywidgets.Text(
            description="Orders due", placeholder="such as 15 March", layout={"flex": "1 1 0"}
        )
        self.due = self.watch(
            due, lambda text: self._typed(partial(postbag.set_due, text), text != postbag.due)
        )
        self.notes = {side: self._note_box(side) for side in PLAYERS}
        self.copy = controls.button("Same note to both", self.copy_note)
        self.write = controls.button("Write the packets", self.write_packets, primary=True)
        return look.column(
            self.standing,
            look.heading("To go with the packets"),
            bar(self.weeks, self.due),
            *self.notes.values(),
            bar(self.copy, gap(), self.write),
            self.links,
            flex="none",
            width="450px",
            margin="0 0 0 8px",
        )

    def _note_box(self, side: Side) -> ipywidgets.Textarea:
        def take(note: str) -> None:
            is_new = note != self.postbag.covering.notes.get(side, "")
            self._typed(partial(self.postbag.set_note, side, note), is_new)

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

    def _write(self) -> None:
        with self.progress("Drawing the charts and reports…"):
            mailing = self.postbag.write()
        how = (
            "Look them over, and send them."
            if self.campaign.post.server
            else ("Click each message.eml to open it in your mail program.")
        )
        text = " ".join([f"The packets of mailing {mailing.number} are written.", *mailing.warnings, how])
        self.say(text, "question" if mailing.warnings else "done")

    def _draw_preview(self, side: Side) -> None:
        view, paper = self.postbag.view(side), self.papers.value
        assert view.letter
        if (view, paper) != self._previewed:
            if paper == "report":
                self.preview.value = report_frame(view)
            elif paper == "text":
                self.preview.value = typescript(outline_text(report_outline(view, view.letter)))
            else:
                self.preview.value = typescript(order_form(view, view.letter))
            self._previewed = view, paper

    def _draw_standing(self) -> None:
        campaign, postbag, page = self.campaign, self.postbag, self.pages.value
        states = {side: postbag.state(side) for side in PLAYERS}
        head = ("Side", "Address", "Packet", f"Orders for mailing {campaign.mailing}")
        self.standing.value = (
            Markup('<h3 class="sc-heading">{}</h3>').format(postbag.title)
            + look.table(head, (self._side_row(side, state) for side, state in states.items()))
            + notices(next_step.notes_to_referee(campaign))
        )
        self.links.value = self._files() if Packet.WRITTEN in states.values() else ""
        self.copy.disabled = len(postbag.covering.notes) != 1
        self.write.button_style = "" if set(states.values()) == {Packet.WRITTEN} else "primary"
        shown(
            self.refresh, page in PLAYERS and self._previewed != (postbag.view(Side(page)), self.papers.value)
        )

    def _side_row(self, side: Side, state: Packet) -> tuple[object, ...]:
        address = self.campaign.post.address(side) or "none: see Settings"
        sent = state is Packet.WRITTEN and side not in self.campaign.post.unsent()
        css = "sc-good" if state is Packet.WRITTEN else "sc-bad"
        packet = Markup('<span class="{}">{}</span>').format(css, "sent" if sent else state)
        return side, address, packet, next_step.orders_state(self.campaign, side)

    def _files(self) -> Markup:
        def links(side: Side) -> Markup:
            files = self.postbag.files(side)
            return Markup(" ").join(
                self.file_link(p, download=p.suffix not in _SHOWN_IN_A_TAB) for p in files
            )

        rows = [
            *((side, links(side)) for side in PLAYERS),
            ("Yours", self.file_link(self.postbag.secret_chart)),
        ]
        return Markup('<div class="sc-files">{}</div>').format(look.table((), rows))
