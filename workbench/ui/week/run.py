"""A run of weeks that can stop at each battle turn, and go on from the referee's ruling (rule 9.7)."""

from collections.abc import Callable, Sequence

from msgspec import structs

from workbench.battle.state import Ruling, TurnSetup
from workbench.battle.turn.play import NO_RULING, play_turn
from workbench.errors import Illegal
from workbench.intel.battles import TurnRecord
from workbench.referee.campaign import Campaign
from workbench.referee.desk_drafts import OVERTAKEN, STOPPED_RUN, OvertakenRuling, StoppedRun, merged
from workbench.space.squares import square_text
from workbench.ui.framework.drafts import Drafts

Progress = Callable[[float, float], object]


class Run:
    def __init__(self, campaign: Campaign, drafts: Drafts) -> None:
        self._campaign, self._drafts = campaign, drafts
        self._halt: StoppedRun | None = None
        self.setup: TurnSetup | None = None
        """The battle turn at which the run has stopped."""
        self._battles = 0
        self.is_offered = False
        """The battle came to the desk with an earlier ruling."""
        self.reused: set[int] = set()
        """The weeks in which the last step used an earlier ruling without stopping."""

    @property
    def ruling(self) -> Ruling:
        return self._halt.on_desk if self._halt else NO_RULING

    @property
    def accepted(self) -> int:
        return len(self._halt.accepted) if self._halt else 0

    @property
    def until(self) -> int:
        """The week before which the run ends."""
        return self._halted.until

    @property
    def caption(self) -> str:
        """Which battle is on the desk."""
        assert self.setup and self.setup.battle.square
        square = self.setup.battle.square
        star = self._campaign.galaxy.star_at(square) and self._campaign.galaxy.place(square).label
        which = f"battle {self.accepted + 1} of {self._battles}" if self._battles > 1 else "a battle"
        return f"{which} at {f'{star} ' if star else ''}{square_text(square)}"

    @property
    def has_rulings(self) -> bool:
        return self._all_rulings != NO_RULING

    def resume(self) -> bool:
        """Goes back to the battle that was on the desk.

        False if a ruling was overtaken by other work. It is then offered when its week is next run.
        """
        halt = self._halt = self._drafts.read(STOPPED_RUN, StoppedRun)
        self.setup = None
        if halt is None or (halt.basis == self._basis and self._stop_at_battle(halt)):
            return True
        if overtaken := self.has_rulings:
            self._drafts.keep(OVERTAKEN, OvertakenRuling(halt.week or self._campaign.week, self._all_rulings))
        self._clear_desk()
        return not overtaken

    def start(self, weeks: int, stops: bool, progress: Progress) -> range | None:
        """Returns the weeks played, or None if the run has stopped at a battle."""
        self.check_idle()
        week = self._campaign.week
        return self._go_on(self._new_week(week, week + weeks), stops, progress)

    def note(self, ruling: Ruling) -> None:
        """Keeps a ruling that is still being made."""
        self._halted.on_desk = ruling
        self._drafts.keep(STOPPED_RUN, self._halt)

    def accept(self, ruling: Ruling, stops: bool, progress: Progress) -> range | None:
        self.note(ruling)
        halt = self._halted
        return self._go_on(structs.replace(halt, accepted=[*halt.accepted, ruling]), stops, progress)

    def go_back(self) -> None:
        """To the week's previous battle. The ruling on the one that is left is there again on his return."""
        halt = self._halted
        if halt.accepted:
            *earlier, last = halt.accepted
            offered, self.is_offered = merged([halt.offered, halt.on_desk]), False
            self._stop_at_battle(structs.replace(halt, accepted=earlier, on_desk=last, offered=offered))

    def give_up(self) -> None:
        """The week on the desk is not played, and what was ruled in it is dropped."""
        self._clear_desk()
        self._drafts.keep(OVERTAKEN, None)

    def check_idle(self) -> None:
        if self.setup:
            raise Illegal("A battle is on the desk. Accept its turn, or stop the run, first.")

    def earlier_turns(self) -> list[TurnRecord]:
        """Of the battle on the desk, for every viewer."""
        assert self.setup
        return self._campaign.stored.battle_turns(self.setup.battle.square, self.setup.battle.turn)

    @property
    def _basis(self) -> tuple[int, int]:
        return self._campaign.stored.basis

    @property
    def _halted(self) -> StoppedRun:
        if self._halt is None:
            raise Illegal("No battle is on the desk.")
        return self._halt

    @property
    def _all_rulings(self) -> Ruling:
        return self._halt.all_rulings if self._halt else NO_RULING

    def _clear_desk(self) -> None:
        self._halt = self.setup = None
        self._drafts.keep(STOPPED_RUN, None)

    def _new_week(self, first: int, until: int) -> StoppedRun:
        halt = StoppedRun(self._basis, first, until, week=self._campaign.week)
        overtaken = self._drafts.read(OVERTAKEN, OvertakenRuling)
        if overtaken and overtaken.week == halt.week:
            halt.offered, halt.doubtful = overtaken.ruling, True
        elif halt.week < until and not self._campaign.outcome:
            undone = self._campaign.stored.undone_ruling()
            halt.offered, halt.doubtful = undone.ruling, not undone.holds
        return halt

    def _go_on(self, halt: StoppedRun, stops: bool, progress: Progress) -> range | None:
        campaign, self.reused = self._campaign, set()
        while campaign.week < halt.until and not campaign.outcome:
            if self._reaches_the_desk(halt, stops):
                return None
            week = campaign.run_week(merged(halt.accepted), missing_ok=True)
            self._clear_desk()
            if (
                overtaken := self._drafts.read(OVERTAKEN, OvertakenRuling)
            ) and overtaken.week < campaign.week:
                self._drafts.keep(OVERTAKEN, None)
            ends = week.ends_mailing or campaign.stored.has_set_aside_correction
            halt = self._new_week(halt.first, campaign.week if ends else halt.until)
            progress(campaign.week - halt.first, halt.until - halt.first)
        return range(halt.first, campaign.week)

    def _reaches_the_desk(self, halt: StoppedRun, stops: bool) -> bool:
        """Goes through the week's remaining battles, as far as the first that the referee must see."""
        while (stops or halt.offered != NO_RULING) and (setups := self._setups(halt))[len(halt.accepted) :]:
            halt.on_desk, halt.offered = _split(halt.offered, setups[len(halt.accepted)])
            self.is_offered = halt.on_desk != NO_RULING
            if stops or (self.is_offered and halt.doubtful):
                return self._stop_at_battle(halt, setups)
            if self.is_offered:
                self.reused.add(halt.week)
            halt.accepted = [*halt.accepted, halt.on_desk]
        return False

    def _setups(self, halt: StoppedRun) -> Sequence[TurnSetup]:
        """An earlier ruling may have changed a later battle."""
        return self._campaign.preview_week(merged(halt.accepted)).setups

    def _stop_at_battle(self, halt: StoppedRun, setups: Sequence[TurnSetup] = ()) -> bool:
        """Puts the week's next battle on the desk, if there is one."""
        setups = setups or self._setups(halt)
        if len(setups) <= len(halt.accepted):
            return False
        self._drafts.keep(STOPPED_RUN, halt)
        self._halt, self.setup, self._battles = halt, setups[len(halt.accepted)], len(setups)
        return True


def _split(ruling: Ruling, setup: TurnSetup) -> tuple[Ruling, Ruling]:
    """The part of a week's ruling that bears on this battle, and the rest."""
    if ruling == NO_RULING:
        return ruling, ruling
    ships = {combatant.ship.id for combatant in setup.battle.combatants}
    plots = tuple(entry for entry in ruling.plots if entry[0] in ships)
    log = play_turn(setup, Ruling(plots, ruling.dice)).records[None].log
    rolled = {roll.label for entry in log for roll in entry.rolls}
    dice = {label: face for label, face in ruling.dice.items() if label in rolled}
    other_plots = tuple(entry for entry in ruling.plots if entry not in plots)
    other_dice = {label: face for label, face in ruling.dice.items() if label not in dice}
    return Ruling(plots, dice), Ruling(other_plots, other_dice)
