"""The post on the home page: where each campaign stands, and the notes that wait for the referee."""

from pathlib import Path

import ipywidgets
from markupsafe import Markup
from msgspec import Struct

from workbench.errors import Refusal
from workbench.ledger.post_records import Notice, NoticeKind
from workbench.referee.campaign import Campaign
from workbench.referee.post.notices import notice_text
from workbench.rules.counting import counted
from workbench.ui.framework import look, next_step
from workbench.ui.framework.drafts import Drafts, storable
from workbench.ui.framework.model_panel import ModelPanel, bar, notices
from workbench.ui.mail.waiting import wait_for

_MOST_SHOWN = 12


class _Reply(Struct):
    text: str = ""


class PostBoard:
    def __init__(self, panel: ModelPanel) -> None:
        self._panel = panel
        self.rows: dict[tuple[Path, int], NoticeRow] = {}
        self.table, self._notices = ipywidgets.HTML(), look.column(flex="none")
        self.widget = look.column(self._notices, self.table, flex="none")

    def draw(self, campaign: Campaign | None) -> None:
        waiting = {(campaign.folder, n.number): n for n in campaign.post.open_notices()} if campaign else {}
        old = self.rows
        self.rows = {
            key: old.pop(key) if key in old else NoticeRow(self._panel, key[0], waiting[key])
            for key in list(waiting)[:_MOST_SHOWN]
        }
        self._notices.children = [row.widget for row in self.rows.values()]
        for row in old.values():
            self._panel.discard(row.widget)
        self.table.value = status_table(self._panel.folder.campaigns())


class NoticeRow:
    """One note. An answer that is being typed is kept with the campaign's drafts."""

    def __init__(self, panel: ModelPanel, folder: Path, notice: Notice) -> None:
        self._panel, self._folder, self._notice = panel, folder, notice
        drafts, name = Drafts(panel.folder, folder), f"answer-{notice.number}"
        self.box = ipywidgets.Textarea(
            (drafts.read(name, _Reply) or _Reply()).text, placeholder=f"Your answer to {notice.side}", rows=2
        )
        self.box.layout = {"flex": "1 1 200px", "width": "auto"}
        panel.watch(self.box.add_class("sc-letter"), lambda text: drafts.keep(name, _Reply(storable(text))))
        self.answering = panel.controls.button(f"Answer {notice.side}", self.answer, "It goes to him alone")
        self.closing = panel.controls.button("Put it away", self.put_away, "With no answer")
        controls = [self.box, self.answering] if notice.kind is NoticeKind.QUESTION else []
        text = ipywidgets.HTML(notices([notice_text(notice)]))
        self.widget = look.column(text, bar(*controls, self.closing), flex="none")

    def answer(self) -> None:
        campaign, text = Campaign.open(self._folder), storable(self.box.value)
        answer = wait_for(self._panel, "Answering…", lambda _: campaign.answer(self._notice.number, text))
        if answer.sent:
            self._panel.say(answer.text, "done")
        elif campaign.post.waiting:
            self._panel.say(answer.text, "question", look.notebook_link("mail.ipynb", "Go to the mail"))
        else:
            link = self._panel.file_link(answer.draft, download=True)
            self._panel.say(
                f"The answer to {answer.side} opens as a draft in your mail program:", "done", link
            )

    def put_away(self) -> None:
        Campaign.open(self._folder).put_away(self._notice.number)
        self._panel.say("The note is put away.", "done")


def status_table(folders: list[Path]) -> Markup:
    """The same as `workbench status`."""
    if not folders:
        return Markup()
    table = look.table(("Campaign", "Mailing", "Due", "Missing", "Next"), map(_status_row, folders))
    return Markup('<h3 class="sc-heading">Your campaigns</h3>{}').format(table)


def _status_row(folder: Path) -> tuple[object, ...]:
    try:
        campaign = Campaign.open(folder)
        status = campaign.status()
    except Refusal:
        return folder.name, "", "", "", "It cannot be opened."
    due = Markup('<span class="{}">{}</span>').format("sc-bad" * status.overdue, status.due_text or "")
    notes = f" {counted(len(status.notices), 'note')} for you." if status.notices else ""
    return next_step.title(campaign), status.mailing, due, ", ".join(status.missing), status.next + notes
