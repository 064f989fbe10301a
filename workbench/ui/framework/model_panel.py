"""A panel that works on the current campaign, and the widgets that such panels share."""

from collections.abc import Callable, Iterable

import ipywidgets
from markupsafe import Markup

from workbench.errors import Refusal
from workbench.intel.view import PlayerView
from workbench.post.drawing.colours import SIDE_COLOURS
from workbench.post.report.client.order_data import PageUse
from workbench.post.report.contents import report_outline
from workbench.post.report.html import report_html
from workbench.referee.campaign import Campaign
from workbench.ui.framework import look, next_step
from workbench.ui.framework.controls import Controls
from workbench.ui.framework.drafts import Drafts
from workbench.ui.framework.folder import WorkFolder
from workbench.ui.framework.panel import Panel

_IN_A_FRAME = """<base href="about:srcdoc"><script>addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']")
  if (link && !event.defaultPrevented) event.preventDefault(), location.replace(link.href)
})</script>"""
"""A report's links to its own sections would lead to Lab's address, and each would add a step to Back."""


class ModelPanel(Panel):
    """Each control acts on a model, and then `draw` shows all afresh from it, even after a refusal."""

    def __init__(self, name: str, title: str, folder: WorkFolder | None = None) -> None:
        super().__init__(name, title, folder)
        self.controls = Controls(self, self.draw)
        self._style = look.style("framework/model_panel.css")
        self.guard(self.enter)()

    def enter(self) -> None:
        raise NotImplementedError

    def draw(self) -> None:
        raise NotImplementedError

    def show(self, *widgets: ipywidgets.Widget) -> None:
        super().show(self._style, *widgets)

    def ask(self, question: str, action: Callable[[], object], yes: str) -> None:
        self.confirm(question, self.controls.act(action), yes)


class CampaignPanel(ModelPanel):
    """With no campaign, or one that cannot be opened, it only points to the home page."""

    campaign: Campaign

    def enter(self) -> None:
        try:
            campaign = self.folder.campaign()
        except Refusal as refusal:
            self._show_no_campaign(str(refusal), "Restore a backup or pick another campaign")
            return
        if campaign is None:
            self._show_no_campaign("There is no campaign yet.", "Start one")
            return
        self.campaign, self.drafts = campaign, Drafts(self.folder, campaign.folder)
        self.build()
        self.controls.redraw()

    def build(self) -> None:
        raise NotImplementedError

    def reload(self) -> None:
        self.campaign.reload()
        self.say("Reloaded. Look it over, and try again.")
        self.controls.redraw()

    def catch_up(self) -> None:
        self.open_again_if_behind(getattr(self, "campaign", None))

    def say_done(self, text: str) -> None:
        """With a link to the next job, if that is in another notebook."""
        job = next_step.next_job(self.campaign)
        if job.notebook in (None, self.name):
            self.say(f"{text} {job.text}", "done")
        else:
            self.say(text, "done", look.notebook_link(f"{job.notebook}.ipynb", job.text))

    def _show_no_campaign(self, why: str, remedy: str) -> None:
        link = look.notebook_link("home.ipynb", f"{remedy} on the home page.")
        self.say(why)
        self.show(ipywidgets.HTML(Markup('<div class="sc-empty">{}</div>').format(link)))


def pane(**layout: str) -> ipywidgets.HTML:
    """A framed page that scrolls."""
    return ipywidgets.HTML(layout={"flex": "1 1 0", "min_height": "0", **layout}).add_class("sc-page")


def bar(*children: ipywidgets.Widget) -> ipywidgets.HBox:
    """A row of controls."""
    return look.row(*children).add_class("sc-bar")


def gap() -> ipywidgets.Widget:
    return ipywidgets.Box(layout={"flex": "1 1 0"})


def typescript(text: str) -> Markup:
    return Markup('<div class="sc-typescript">{}</div>').format(text)


def notices(texts: Iterable[str]) -> Markup:
    return Markup().join(Markup('<div class="sc-notice">{}</div>').format(text) for text in texts)


def report_page(view: PlayerView, use: PageUse = PageUse.MAIL) -> str:
    """The packet's `report.html`, for a frame's `srcdoc`."""
    assert view.side and view.letter
    page = report_html(report_outline(view, view.letter), view, SIDE_COLOURS[view.side].line, use)
    return page.replace("<head>", f"<head>{_IN_A_FRAME}", 1)


def report_frame(view: PlayerView) -> Markup:
    """The packet's `report.html`, shut off from the notebook's page."""
    frame = Markup(
        '<iframe class="sc-report" title="{}\'s report" sandbox="allow-scripts" srcdoc="{}"></iframe>'
    )
    return frame.format(view.side, report_page(view))
