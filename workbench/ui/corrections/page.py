"""The page of corrections: choose one, fill it in, give the reason and say who is told."""

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets

from workbench.rules.sides import PLAYERS
from workbench.ui.corrections.draft import CorrectionDraft
from workbench.ui.corrections.forms import FORMS, ORDERS, PLACE, FormField
from workbench.ui.framework import look
from workbench.ui.framework.controls import offer, shown
from workbench.ui.framework.model_panel import CampaignPanel, bar, gap, notices, pane
from workbench.ui.week.chart_pane import ChartPane

_TELLING = (
    "A side that is told gets your reason in its next report, and the details if they are its own affair."
)


class CorrectionsPage:
    def __init__(self, panel: CampaignPanel, chart_pane: ChartPane, check_idle: Callable[[], None]) -> None:
        self._panel, self._chart_pane, self._check_idle = panel, chart_pane, check_idle
        self.draft = draft = CorrectionDraft(panel.campaign, panel.drafts)
        controls = panel.controls
        self.blanks: dict[str, Any] = {}
        """The widgets of the form that is showing, by key."""
        self._built: dict[tuple[str, str], Any] = {}
        kinds = ipywidgets.RadioButtons(
            options=[form.title for form in FORMS], layout={"flex": "none", "width": "230px"}
        )
        self.kinds = controls.watch(kinds, draft.choose)
        reason = ipywidgets.Text(
            description="Reason", placeholder="Why, for the ledger", layout={"flex": "1 1 200px"}
        )
        self.reason = controls.watch(reason, draft.give_reason)
        self.tell = {side: controls.tick(f"Tell {side}", partial(draft.set_told, side)) for side in PLAYERS}
        self.make = controls.button("Make the correction", self.correct, primary=True)
        self.undo = controls.button("Take back the last", self.take_back)
        self.again = controls.button("Make it again", self.correct_again, primary=True)
        self.drop = controls.button("Drop it", self.drop_set_aside)
        self._offer = ipywidgets.HTML(layout={"flex": "1 1 200px"})
        self._set_aside = bar(self._offer, self.again, self.drop)
        controls.on_enter(self.reason, self.correct)
        self._form = look.column(flex="1 1 0").add_class("sc-form")
        self.meanings = ipywidgets.HTML()
        self.record = pane(min_height="60px")
        self.widget = look.column(
            self._set_aside,
            look.row(self.kinds, self._form, min_height="256px"),
            bar(self.reason, *self.tell.values(), self.make),
            ipywidgets.HTML(look.note(_TELLING)),
            bar(look.heading("Corrections made"), gap(), self.undo),
            self.record,
            flex="1 1 0",
        )

    def pick(self, place: str) -> None:
        self.draft.fill(PLACE, place)

    def correct(self) -> None:
        self._check_idle()
        self._panel.say(self.draft.make(), "done")

    def correct_again(self) -> None:
        self._check_idle()
        self._panel.say(self._panel.campaign.correct_again(self.draft.set_aside[0].step), "done")

    def drop_set_aside(self) -> None:
        def drop() -> None:
            self._check_idle()
            self._panel.campaign.drop_correction(first.step)
            self._panel.say("The correction is dropped.", "done")

        first = self.draft.set_aside[0]
        self._panel.ask(f"Offer this no more? {first.text}", drop, "Drop it for good")

    def take_back(self) -> None:
        def undo() -> None:
            self._check_idle()
            self.draft.take_back()
            self._panel.say("The correction is taken back.", "done")

        self._panel.ask(f"Take this back? {self.draft.made[0].text}", undo, "Take it back")

    def draw(self) -> None:
        draft = self.draft
        self.kinds.value, self.reason.value = draft.form.title, draft.reason
        for side, tick in self.tell.items():
            tick.value = side in draft.tell
        self.blanks = {blank.key: self._filled(blank, value) for blank, value in draft.blanks()}
        meanings = " ".join(blank.about(value) for blank, value in draft.blanks() if blank.about)
        self.meanings.value = look.note(meanings)
        self._form.children = [*self.blanks.values(), self.meanings]
        rows = [(made.week, made.text, " and ".join(made.told) or "nobody") for made in draft.made]
        self.record.value = (
            look.table(("Before week", "Correction", "Told"), rows) if rows else look.note("None.")
        )
        self._draw_set_aside()
        self.undo.disabled = not draft.can_take_back
        self._chart_pane.show_chart(draft.view, draft.squares)

    def _draw_set_aside(self) -> None:
        waiting = self.draft.set_aside
        shown(self._set_aside, waiting)
        if waiting:
            first, others = waiting[0], f", and {len(waiting) - 1} more" * (len(waiting) > 1)
            heading = f"An undo set aside this correction from before week {first.week}{others}:"
            self._offer.value = notices([f"{heading} {first.text}"])
            self.again.button_style = "primary" if first.week <= self._panel.campaign.week else ""

    def _filled(self, blank: FormField, value: object) -> ipywidgets.Widget:
        name = self.draft.form.title, blank.key
        if name not in self._built:
            self._built[name] = self._panel.controls.watch(
                _widget(blank), partial(self.draft.fill, blank.key)
            )
        widget = self._built[name]
        if blank.choices:
            offer(widget, blank.choices, value)
            widget.tooltip = widget.label
        else:
            widget.value, widget.placeholder = value, blank.hint
        return widget


def _widget(blank: FormField) -> ipywidgets.Widget:
    if blank.choices:
        return ipywidgets.Dropdown(description=blank.label)
    if blank.key == ORDERS:
        return ipywidgets.Textarea(description=blank.label, rows=10)
    if isinstance(blank.now, bool):
        return ipywidgets.Checkbox(description=blank.label, indent=False)
    kinds = {int: ipywidgets.IntText, float: ipywidgets.FloatText, str: ipywidgets.Text}
    return kinds[type(blank.now)](description=blank.label)
