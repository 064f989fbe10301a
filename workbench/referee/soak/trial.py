"""One seeded campaign, played through the parser, the ledger and `report.json`, and checked every week."""

import re
import time
import traceback
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct, field

from workbench.advice import admiral, baseline
from workbench.advice.forecast import foresee
from workbench.campaign.accounts import discrepancies
from workbench.campaign.week.play import Week
from workbench.campaign.world import World
from workbench.files import write_file
from workbench.intel.events import Event, EventKind, Standings
from workbench.intel.view import Outcome, PlayerView
from workbench.orders.sheet import OrderSheet, ToShips
from workbench.post.proof import verify_report
from workbench.post.report.file import read_report, report_json
from workbench.referee.autoplay import close_quietly, file_texts
from workbench.referee.campaign import Campaign
from workbench.referee.soak.lulls import BattleTally, Lulls
from workbench.referee.soak.paragraphs import fired
from workbench.referee.soak.watch import Watch
from workbench.rules.sides import PLAYERS, Side

MILESTONES = (64, 128)


class Plan(Struct, frozen=True):
    seed: int
    weeks: int
    whole_packets: bool = False
    baseline: Side | None = None
    """The side that the baseline plays. The admiral plays any other."""

    @property
    def temperament(self) -> admiral.Temperament:
        """The same for both sides, so that neither is favoured."""
        return list(admiral.Temperament)[self.seed % len(admiral.Temperament)]

    @property
    def admirals(self) -> list[Side]:
        return [side for side in PLAYERS if side is not self.baseline]


class Result(Struct):
    plan: Plan
    weeks: int = 0
    outcome: Outcome | None = None
    faults: list[str] = []
    rules: Counter[str] = field(default_factory=Counter)
    standings: dict[int, dict[Side, Standings]] = {}
    """At each milestone, or at the end of a campaign that was over before it."""
    first_battle: int | None = None
    """The week in which one player first fired on the other."""
    longest_battle: int = 0
    tasks: int = 0
    """The tasks and other orders that the admirals wrote, but for standing orders."""
    skipped: int = 0
    foreseeable: list[str] = []
    """The skips that the forecast from the admiral's own view has too."""
    seconds: float = 0
    battles: list[BattleTally] = []


def play(plan: Plan, folder: Path) -> Result:
    """A crash is one of the faults, and ends only this campaign."""
    result, began = Result(plan), time.process_time()
    try:
        _Trial(result, folder).play()
    except Exception:
        result.faults.append(f"week {result.weeks + 1}: {traceback.format_exc()}")
    result.seconds = time.process_time() - began
    return result


class _Trial:
    def __init__(self, result: Result, folder: Path) -> None:
        self.result, self.plan, self.watch = result, result.plan, Watch()
        self.lulls = Lulls()
        result.battles = self.lulls.battles
        self.campaign = Campaign.new(folder, self.plan.seed, name=f"Soak {self.plan.seed}")
        self.reports: dict[Side, PlayerView] = {}

    def play(self) -> None:
        campaign = self.campaign
        self._post()
        while campaign.week <= self.plan.weeks and not campaign.outcome:
            texts = {side: self._orders_of(side) for side in PLAYERS}
            sheets = {filing.side: filing.checked.sheet for filing in file_texts(campaign, texts)}
            events = list(self._run_mailing())
            for side in self.plan.admirals:
                self._count_skips(side, sheets[side], events)
            self._post()
        self.result.outcome, self.result.longest_battle = campaign.outcome, self.watch.longest_battle
        if self.plan.whole_packets:
            campaign.verify()

    def _orders_of(self, side: Side) -> str:
        if side is self.plan.baseline:
            return baseline.write_orders(self.reports[side])
        return admiral.write_orders(self.reports[side], self.plan.temperament)

    def _post(self) -> None:
        """Closes the mailing. Each side's report is read back from its file."""
        campaign = self.campaign
        if self.plan.whole_packets:
            paths = {side: folder / "report.json" for side, folder in campaign.mail().folders.items()}
        else:
            close_quietly(campaign)
            paths = {side: campaign.folder / f"{side}.json" for side in PLAYERS}
            for side, path in paths.items():
                write_file(path, report_json(campaign.view(side)))
        for side, path in paths.items():
            report = read_report(path)
            if self.plan.whole_packets and report.mailing:
                verify_report(report, self.reports[side])
            self.reports[side] = report

    def _run_mailing(self) -> Iterator[Event]:
        while self.campaign.weeks_left and self.campaign.week <= self.plan.weeks:
            before = self.campaign.ledger.world
            week = self.campaign.run_week()
            self._check(before, week)
            yield from week.journal.events

    def _check(self, before: World, week: Week) -> None:
        result, number = self.result, before.week
        faults = [*discrepancies(before, week.world, [week.journal]), *self.watch.faults(week.world)]
        result.faults += [f"week {number}: {fault}" for fault in faults]
        result.weeks = number
        self.lulls.add_week(number, week.journal.record(None).battles)
        result.rules.update(fired(before, week))
        for milestone in MILESTONES:
            if number == milestone or (number < milestone and week.world.outcome):
                result.standings[milestone] = {totals.side: totals for totals in week.journal.standings}
        if result.first_battle is None and _players_fought(week):
            result.first_battle = number

    def _count_skips(self, side: Side, sheet: OrderSheet, events: list[Event]) -> None:
        orders = [line.order for line in sheet.lines]
        skips = [event for event in events if event.side is side and event.kind is EventKind.ORDER_FAILED]
        self.result.tasks += sum(len(order.tasks) if isinstance(order, ToShips) else 1 for order in orders)
        self.result.skipped += len(skips)
        if skips:
            foreseen = {_gist(event) for event in foresee(self.reports[side], sheet).failures}
            self.result.foreseeable += [f"week {e.week}: {e.text}" for e in skips if _gist(e) in foreseen]


def _gist(skip: Event) -> tuple[str, str]:
    """What was skipped and under which rule, whatever the week and the sums."""
    return re.split(r'": |" is skipped', skip.text)[0], skip.rule


def _players_fought(week: Week) -> bool:
    for turn in week.journal.record(None).battles:
        sides_at = {counter.at: counter.side for counter in turn.after.counters}
        sides_at |= {track.spots[-1]: track.side for track in turn.tracks}
        if any({shot.side, sides_at.get(shot.end)} == set(PLAYERS) for shot in turn.shots):
            return True
    return False
