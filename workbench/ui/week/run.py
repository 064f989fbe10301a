"""A run of weeks that can stop at each battle turn, and go on from the referee's ruling (rule 9.7)."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from workbench.battle.state import Ruling, TurnSetup
from workbench.battle.turn.play import NO_RULING
from workbench.errors import Illegal
from workbench.intel.battles import TurnRecord
from workbench.referee.campaign import Campaign
from workbench.space.squares import square_text
from workbench.ui.framework.drafts import Drafts

Progress = Callable[[float, float], object]

_DRAFT = "run"


class _Halt(Struct):
    basis: tuple[int, int]
    """The ledger's head and last orders. A ruling holds for no other."""
    first: int
    until: int
    accepted: list[Ruling] = []
    """One for each of the week's battles that has left the desk."""
    on_desk: Ruling = NO_RULING


class Run:
    def __init__(self, campaign: Campaign, drafts: Drafts) -> None:
        self._campaign, self._drafts = campaign, drafts
        self._halt: _Halt | None = None
        self.setup: TurnSetup | None = None
        """The battle turn at which the run has stopped."""
        self._battles = 0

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
        return self._halt is not None and merged([*self._halt.accepted, self.ruling]) != NO_RULING

    def resume(self) -> bool:
        """Goes back to the battle that was on the desk. False if a ruling was overtaken by other work."""
        self._halt, self.setup = self._drafts.read(_DRAFT, _Halt), None
        if self._halt and self._halt.basis == self._basis and self._stop_at_battle(self._halt):
            return True
        lost = self.has_rulings
        if self._halt:
            self.give_up()
        return not lost

    def start(self, weeks: int, stops: bool, progress: Progress) -> range | None:
        """Returns the weeks played, or None if the run has stopped at a battle."""
        self.check_idle()
        week = self._campaign.week
        return self._go_on(_Halt(self._basis, week, week + weeks), stops, progress)

    def note(self, ruling: Ruling) -> None:
        """Keeps a ruling that is still being made."""
        self._halted.on_desk = ruling
        self._drafts.keep(_DRAFT, self._halt)

    def accept(self, ruling: Ruling, stops: bool, progress: Progress) -> range | None:
        self.note(ruling)
        halt = self._halted
        return self._go_on(
            _Halt(halt.basis, halt.first, halt.until, [*halt.accepted, ruling]), stops, progress
        )

    def go_back(self) -> None:
        """To the week's previous battle."""
        halt = self._halted
        if halt.accepted:
            self._stop_at_battle(
                _Halt(halt.basis, halt.first, halt.until, halt.accepted[:-1], halt.accepted[-1])
            )

    def give_up(self) -> None:
        """The week on the desk is not played."""
        self._halt = self.setup = None
        self._drafts.keep(_DRAFT, None)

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
    def _halted(self) -> _Halt:
        if self._halt is None:
            raise Illegal("No battle is on the desk.")
        return self._halt

    def _go_on(self, halt: _Halt, stops: bool, progress: Progress) -> range | None:
        campaign = self._campaign
        while campaign.week < halt.until and not campaign.outcome:
            if stops and self._stop_at_battle(halt):
                return None
            campaign.run_week(merged(halt.accepted), missing_ok=True)
            self.give_up()
            halt = _Halt(self._basis, halt.first, halt.until)
            progress(campaign.week - halt.first, halt.until - halt.first)
        return range(halt.first, campaign.week)

    def _stop_at_battle(self, halt: _Halt) -> bool:
        """Puts the week's next battle on the desk, if there is one. An earlier ruling may have changed it."""
        setups = self._campaign.preview_week(merged(halt.accepted)).setups
        if len(setups) <= len(halt.accepted):
            return False
        self._drafts.keep(_DRAFT, halt)
        self._halt, self.setup, self._battles = halt, setups[len(halt.accepted)], len(setups)
        return True


def merged(rulings: Iterable[Ruling]) -> Ruling:
    """One ruling for a week, from those of its battles. No ship or roll is in two of them."""
    rulings = list(rulings)
    plots = {ship: plot for ruling in rulings for ship, plot in ruling.plots}
    dice = {label: face for ruling in rulings for label, face in ruling.dice.items()}
    return Ruling(tuple((ship, plots[ship]) for ship in sorted(plots)), dice)
