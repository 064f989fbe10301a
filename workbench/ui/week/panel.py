"""The week's notebook: orders in, weeks run with their battles on the desk, the replay and corrections."""

from collections.abc import Callable
from functools import cached_property, partial

from workbench.battle.state import Ruling, TurnSetup
from workbench.errors import Illegal
from workbench.post.captions import weeks_text
from workbench.referee.running import CUT_SHORT
from workbench.rules.counting import counted
from workbench.rules.sides import PLAYERS
from workbench.ui.corrections.page import CorrectionsPage
from workbench.ui.desk.turn_desk import TurnDesk
from workbench.ui.framework import look, next_step
from workbench.ui.framework.controls import offer, shown
from workbench.ui.framework.folder import WorkFolder
from workbench.ui.framework.model_panel import CampaignPanel, bar, gap
from workbench.ui.week.chart_pane import ChartPane
from workbench.ui.week.face_to_face import FaceToFace
from workbench.ui.week.handed_battle import HandedBattle
from workbench.ui.week.order_inbox import OrderInbox
from workbench.ui.week.orders_page import OrdersPage
from workbench.ui.week.replay import WeekHistory
from workbench.ui.week.replay_page import ReplayPage
from workbench.ui.week.run import Progress, Run

_PAGES = ("orders", "replay", "corrections")


class WeekPanel(CampaignPanel):
    def __init__(self, folder: WorkFolder | None = None) -> None:
        super().__init__("week", "The week", folder)

    def build(self) -> None:
        campaign = self.campaign
        self.order_inbox, self.run = OrderInbox(campaign, self.drafts), Run(campaign, self.drafts)
        self.handed = HandedBattle(campaign, self.run, self.drafts)
        self.face_to_face = FaceToFace(self.controls, self.handed, lambda: self._stops_at_battles)
        self._has_pages = False
        self._replay: WeekHistory | None = None
        if self.place.get("about") != self._about:
            page = "replay" if campaign.weeks_run or campaign.outcome else "orders"
            self.remember(page=page, week=None, window=None, side=None)
        self._resume_run(next_step.next_job(campaign).text)

    def _build_pages(self) -> None:
        campaign, controls = self.campaign, self.controls
        self.desk: TurnDesk | None = None
        self._on_desk: TurnSetup | None = None
        self.chart_pane = ChartPane(self, campaign.view())
        self.chart_pane.on_pick = controls.act(self._pick)
        self.pages = controls.switch(self.turn_to)
        self.stops = controls.tick("Stop at each battle", lambda stops: self.remember(stops=stops))
        self.undo = controls.button("Undo a week", partial(self.take_back, 1))
        self.one_week = controls.button("Run one week", partial(self.start, 1))
        self.mailing = controls.button(
            "Run the mailing", lambda: self.start(campaign.weeks_left), primary=True
        )
        self.previous = controls.button("Previous battle", self.go_back)
        self.stop = controls.button("Stop the run", self.give_up, "Leave this week unplayed")
        self._bar = bar(
            self.pages, gap(), self.stops, self.undo, self.one_week, self.mailing, self.previous, self.stop
        )
        self._main_row = look.fill()
        self._has_pages = True

    def _discard_pages(self) -> None:
        """While players have the screen, nothing of the referee's is left in the browser."""
        if self._has_pages:
            self.show()
            built = (vars(self).pop(name, None) for name in ("orders", "weeks", "corrections"))
            parts = [
                part.widget for part in (self.chart_pane, self.chart_pane.chart, self.desk, *built) if part
            ]
            self.discard(look.column(self._bar, self._main_row, self.chart_pane.paper, *parts))
            self._has_pages = False

    @property
    def page(self) -> str:
        page = self.place.get("page")
        return str(page) if page in _PAGES or (page == "battle" and self.run.setup) else "orders"

    @cached_property
    def orders(self) -> OrdersPage:
        return OrdersPage(self, self.order_inbox, self.chart_pane, self.run.check_idle)

    @cached_property
    def weeks(self) -> ReplayPage:
        return ReplayPage(self, self.chart_pane, self.replay, self.take_back)

    @cached_property
    def corrections(self) -> CorrectionsPage:
        return CorrectionsPage(self, self.chart_pane, self.run.check_idle)

    def replay(self) -> WeekHistory:
        if self._replay is None or self._replay.position != self.campaign.stored.position:
            self._replay = WeekHistory(self.campaign)
        return self._replay

    def turn_to(self, page: str) -> None:
        self.remember(page=page)

    def start(self, weeks: int) -> None:
        self.run.check_idle()
        go = partial(self._play, partial(self.run.start, weeks))
        if doubts := self._doubts():
            self.ask(f"{' '.join(doubts)} Run all the same?", go, "Run")
        else:
            go()

    def accept(self, ruling: Ruling) -> None:
        self._play(partial(self.run.accept, ruling))

    def go_back(self) -> None:
        self.run.go_back()
        self._announce_battle()

    def give_up(self) -> None:
        def stop() -> None:
            self.run.give_up()
            self.remember(page="replay", week=None)
            self.say(f"The run is stopped before week {self.campaign.week}.")

        if self.run.has_rulings:
            self.ask("Stop the run, and give up your rulings in this week's battles?", stop, "Give them up")
        else:
            stop()

    def take_back(self, weeks: int) -> None:
        def undo() -> None:
            self.run.check_idle()
            self.campaign.undo(weeks)
            self.remember(week=None)
            self.say_done(f"{counted(weeks, 'week')} taken back.")

        if not 0 < weeks < len(self.replay().weeks):
            raise Illegal("There is no week to take back.")
        self.run.check_idle()
        self.ask(self.replay().undo_question(weeks), undo, "Undo")

    def reload(self) -> None:
        self.campaign.reload()
        self._resume_run("Reloaded. Look it over, and try again.")
        self.controls.redraw()

    def draw(self) -> None:
        campaign, run = self.campaign, self.run
        if self.handed.players_have_the_screen:
            self._discard_pages()
            self.retitle(f"{campaign.name}: a battle face to face")
            if self.face_to_face.draw():
                return
            self.hide_links(False)
            self._announce_return()
        if not self._has_pages:
            self._build_pages()
        self.retitle(
            f"{next_step.title(campaign)}, week {campaign.week}: {run.caption}"
            if run.setup
            else next_step.standing(campaign)
        )
        self.remember(about=self._about)
        self._draw_bar()
        if self.page == "battle":
            self.show(self._bar, self._open_desk().widget)
            return
        page: OrdersPage | ReplayPage | CorrectionsPage
        if self.page == "orders":
            page = self.orders
        else:
            page = self.weeks if self.page == "replay" else self.corrections
        page.draw()
        self._main_row.children = [self.chart_pane.widget, page.widget]
        self.show(self._bar, self._main_row)

    @property
    def _about(self) -> str:
        """What the remembered page, week and zoom belong to."""
        return f"{self.campaign.folder.name} {self.campaign.mailing}"

    def _pick(self, place: str) -> None:
        if self.page == "corrections":
            self.corrections.pick(place)

    def _resume_run(self, otherwise: str) -> None:
        if not self.run.resume():
            kept = (
                "Your plots and dice are offered again when you run that week, or undo it and run it again."
            )
            self.say(f"The campaign has changed since a battle was on the desk. {kept}", "question")
        elif self.run.setup:
            self._announce_battle()
        else:
            self.say(otherwise)

    def _doubts(self) -> list[str]:
        campaign = self.campaign
        missing = " or ".join(campaign.missing_orders)
        doubts = [f"No orders are filed for {missing}, so the old ones go on."] if missing else []
        doubts += [
            f"What is in {side}'s box is not filed."
            for side in PLAYERS
            if self.order_inbox.box(side).is_unfiled
        ]
        if self.order_inbox.waiting and not campaign.weeks_run:
            doubts.append("There is unread mail in the inbox.")
        if campaign.stored.has_set_aside_correction:
            doubts.append("A correction that an undo set aside waits under Corrections.")
        if not campaign.weeks_left:
            doubts.append("The weeks that were announced have all been played.")
        return doubts

    def _play(self, step: Callable[[bool, Progress], range | None]) -> None:
        with self.progress("Playing…") as progress:
            played = step(self.stops.value, progress)
        if played is None:
            self._announce_battle()
        else:
            self.remember(page="replay", week=None)
            ended = f" {self.campaign.outcome}." if self.campaign.outcome else ""
            ended += f" {CUT_SHORT}" * self.campaign.cut_short
            weeks = ", ".join(map(str, sorted(self.run.reused)))
            reused = f" Your earlier plots and dice were used again in week {weeks}." if weeks else ""
            told = f"Played {weeks_text(played[0], played[-1])}.{reused}{ended}"
            if self.campaign.stored.has_set_aside_correction:
                self.turn_to("corrections")
                self.say(
                    f"{told} Here you made a correction, before the undo. Make it again, or drop it.",
                    "question",
                )
            else:
                self.say_done(told)

    def _announce_battle(self) -> None:
        self.turn_to("battle")
        if not self.handed.players_have_the_screen:
            where = f"Week {self.campaign.week}: {self.run.caption}."
            offered = " Your earlier plots and dice are on the desk again." * self.run.is_offered
            self.say(f"{where}{offered} Change any plot or die, and accept the turn.")

    def _announce_return(self) -> None:
        if self.run.setup:
            self._announce_battle()
        else:
            self.remember(page="replay", week=None)
            self.say_done("The turns fought face to face are entered as your ruling.")

    @property
    def _stops_at_battles(self) -> bool:
        return self.place.get("stops") is not False

    def _open_desk(self) -> TurnDesk:
        run = self.run
        assert run.setup
        if self.desk is None:
            accept = self.controls.act(self.accept)
            self.desk = TurnDesk(
                self,
                run.setup,
                run.ruling,
                accept,
                on_change=run.note,
                earlier=run.earlier_turns(),
                on_hand_over=self.controls.act(self.handed.hand_over),
            )
        elif self._on_desk is not run.setup:
            self.desk.open(run.setup, run.ruling, run.earlier_turns())
        self._on_desk = run.setup
        return self.desk

    def _draw_bar(self) -> None:
        campaign, halted = self.campaign, self.run.setup is not None
        pages = (*_PAGES, "battle") if halted else _PAGES
        offer(self.pages, [(page.capitalize(), page) for page in pages], self.page)
        self.stops.value = self._stops_at_battles
        for button in (self.undo, self.one_week, self.mailing):
            shown(button, not halted)
        shown(self.stop, halted)
        shown(self.previous, self.run.accepted)
        self.undo.disabled = len(self.replay().weeks) == 1
        self.one_week.disabled = campaign.outcome is not None
        self.mailing.disabled = not campaign.weeks_left
        self.mailing.tooltip = next_step.weeks_to_run(campaign).capitalize() if campaign.weeks_left else ""
