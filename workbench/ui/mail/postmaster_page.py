"""The page that sets what the postmaster does, starts it, and shows what it has done."""

from typing import Any

import ipywidgets
from markupsafe import Markup

from workbench.errors import Refusal
from workbench.ledger.post_records import HaltAt, StandIn
from workbench.referee.post.deadlines import span_text, time_text, zone_of
from workbench.referee.postmaster.playing import LARGE_BATTLE
from workbench.referee.postmaster.rounds import USUAL_PAUSE, Postmaster
from workbench.ui.framework import look, next_step
from workbench.ui.framework.controls import shown
from workbench.ui.framework.model_panel import CampaignPanel, bar
from workbench.ui.mail.forms import SettingsForm, menu, password_box, scrolling, text_box, typed, used_up
from workbench.ui.mail.running_postmaster import RunningPostmaster
from workbench.ui.mail.waiting import wait_for

_STAND_INS = [
    ("goes on with old orders", StandIn.OLD_ORDERS.value),
    ("gets the computer's orders", StandIn.ADMIRAL.value),
    ("is waited for; call me", StandIn.WAIT.value),
]
_BATTLES = [
    ("no battle", HaltAt.NONE.value),
    ("every battle", HaltAt.ALL.value),
    ("battles of Phrog and Tode", HaltAt.PLAYERS.value),
    ("battles at stars", HaltAt.STARS.value),
    (f"battles of {LARGE_BATTLE} ships or more", HaltAt.LARGE.value),
]
_PLAY = [("by me", False), ("by the postmaster", True)]
_RUNNING = (
    f"The postmaster is running: a round every {USUAL_PAUSE // 60} minutes, until the workbench is closed."
)
_IDLE = (
    "The postmaster is not running here. A round fetches, files and answers mail, and reminds late players."
)


class PostmasterPage:
    def __init__(self, panel: CampaignPanel) -> None:
        self._panel, self._worker, controls = panel, RunningPostmaster.of(panel.folder), panel.controls
        self.deadline, self.zone = text_box("This deadline", "such as 15 March 18:00"), text_box("Time zone")
        self.every, self.remind = text_box("Then one every", "such as 7 days"), text_box("Remind before by")
        self.grace, self.delay = text_box("Grace after it"), text_box("Second thoughts")
        self.play, self.stand_in = menu("Mailings are run", _PLAY), menu("A late side", _STAND_INS)
        self.halt_at = menu("Call me for", _BATTLES)
        self.save = controls.button("Save the plan", self.store)
        self.password = controls.on_enter(password_box(), self.make_round)
        self.once = controls.button("Make a round now", self.make_round)
        self.start = controls.button("Keep it running", self.keep_running, primary=True)
        self.stop = controls.button("Stop the postmaster", self._worker.stop)
        self.state, self.log = ipywidgets.HTML(), ipywidgets.HTML()
        self._form = SettingsForm(panel, "postmaster", self._in_the_ledger, self.store)
        body = look.column(
            self.state,
            look.heading("Deadlines"),
            bar(self.deadline),
            bar(self.every, self.zone),
            bar(self.remind, self.grace),
            look.heading("Playing"),
            bar(self.play, self.delay),
            bar(self.stand_in, self.halt_at),
            self.log,
        ).add_class("sc-form")
        self.widget = scrolling(body, bar(self.save, self.password, self.once, self.start, self.stop))

    def store(self) -> None:
        campaign, deadline = self._panel.campaign, typed(self.deadline)
        campaign.set_postmaster(
            zone=typed(self.zone),
            every=typed(self.every),
            remind=typed(self.remind),
            grace=typed(self.grace),
            delay=typed(self.delay),
            play=self.play.value,
            stand_in=self.stand_in.value,
            halt_at=self.halt_at.value,
            deadline=deadline if deadline != self._deadline_text() else None,
        )
        self._form.draw(afresh=True)
        self._panel.say(f"The plan is saved. {next_step.next_job(campaign).text}", "done")

    def make_round(self) -> Postmaster:
        panel = self._panel
        if self._form.is_changed:
            self.store()
        postmaster = self._worker.for_all(panel.campaign, used_up(self.password))
        entries = wait_for(panel, "The postmaster makes its round…", lambda _: self._worker.round(postmaster))
        panel.campaign.reload()
        if failures := [str(entry) for entry in entries if entry.failed]:
            raise Refusal("\n".join(failures))
        done = "The round is made." if entries else "There was nothing to do."
        panel.say(f"{done} {next_step.next_job(panel.campaign).text}", "done")
        return postmaster

    def keep_running(self) -> None:
        """Only after a round that has worked, so that a wrong password is seen at once."""
        self._worker.start(self.make_round())

    def draw(self) -> None:
        self._form.draw()
        running, post = self._worker.is_running, self._panel.campaign.post
        self.state.value = look.note(_RUNNING if running else _IDLE)
        lines = [(f"{time:%d %b %H:%M}", str(entry)) for time, entry in list(self._worker.log)]
        heading = Markup('<h3 class="sc-heading">What it has done</h3>')
        self.log.value = heading + look.table((), lines) if lines else ""
        shown(self.password, not (post.has_password() and post.has_password(fetching=True)))
        shown(self.start, not running)
        shown(self.stop, running)

    def _deadline_text(self) -> str:
        post = self._panel.campaign.post
        return time_text(post.deadline, post.schedule) if post.deadline else ""

    def _in_the_ledger(self) -> dict[Any, object]:
        plan = self._panel.campaign.post.schedule
        return {
            self.deadline: self._deadline_text(),
            self.zone: zone_of(plan).key,
            self.every: span_text(plan.every) if plan.every else "",
            self.remind: span_text(plan.remind),
            self.grace: span_text(plan.grace),
            self.delay: span_text(plan.delay),
            self.play: plan.play,
            self.stand_in: plan.stand_in.value,
            self.halt_at: plan.halt_at.value,
        }
