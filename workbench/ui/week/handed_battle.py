"""A campaign battle that the referee has handed to two people at one screen (rule 9.7)."""

from collections.abc import Sequence

from msgspec import Struct

from workbench.battle.sight import sides_in
from workbench.errors import Illegal
from workbench.intel.battles import Phase, TurnRecord
from workbench.referee.campaign import Campaign
from workbench.rules.sides import PLAYERS, Side
from workbench.space.squares import Square
from workbench.ui.desk.model.goes import Go, go_headline, goes_left, goes_of_a_turn
from workbench.ui.desk.model.turn_draft import TurnDraft
from workbench.ui.desk.model.turn_state import TurnState
from workbench.ui.framework.drafts import Drafts
from workbench.ui.week.run import Run

_DRAFT = "face-to-face"


class _Kept(Struct):
    square: Square | None = None
    """Where the battle began. None when no battle is handed over."""
    week: int = 0
    goes: list[Go] = []
    """Those left in that week's turn. The first is under way."""
    last: Side | None = None
    """Who had the last go, unless the referee has had the screen since."""


class PlayerTurn(TurnState):
    """One person's go. He sees what his side sees, and neither the dice nor another view."""

    def __init__(self, draft: TurnDraft, earlier: Sequence[TurnRecord], go: Go) -> None:
        super().__init__(draft, earlier)
        self.go = go
        self.viewer, self.phase = go

    @property
    def is_refereed(self) -> bool:
        return False

    @property
    def may_change(self) -> bool:
        return self.phase is not Phase.END

    @property
    def headline(self) -> str:
        return go_headline(self.turn.start.turn + 1, self.go)

    @property
    def advice(self) -> str:
        ended = self.turn.turn.battle.ended
        closing = f"The battle is over: {ended}." if ended else "The battle goes on after this run of weeks."
        return super().advice if self.may_change else closing


class HandedBattle:
    """Each week of the run, their plots are the ruling on that battle's turn. It outlives the kernel."""

    def __init__(self, campaign: Campaign, run: Run, drafts: Drafts) -> None:
        self._campaign, self._run, self._drafts = campaign, run, drafts
        self._kept = drafts.read(_DRAFT, _Kept) or _Kept()
        self._turn: PlayerTurn | None = None

    @property
    def players_have_the_screen(self) -> bool:
        """They keep it after their last go, until the referee takes it."""
        return self.turn() is not None or self._kept.last is not None

    def hand_over(self) -> None:
        """The battle at which the run has stopped."""
        if self._run.setup is None:
            raise Illegal("No battle is on the desk.")
        self._keep(_Kept(self._run.setup.battle.square))

    def turn(self) -> PlayerTurn | None:
        """The go that is due, if the run has stopped at the battle and they have not yet fought this turn."""
        setup, kept = self._run.setup, self._kept
        if setup is None and kept.square:
            self._keep(_Kept(last=kept.last))
        if setup is None or kept.square is None or setup.battle.square != kept.square:
            return None
        if kept.week != self._campaign.week:
            people = _people(sides_in(setup.battle))
            goes = goes_of_a_turn(people, kept.last or people[0])
            self._keep(kept := _Kept(kept.square, self._campaign.week, goes, kept.last))
        if not kept.goes:
            return None
        if self._turn is None or self._turn.turn.setup is not setup or self._turn.go != kept.goes[0]:
            draft = TurnDraft(setup, self._run.ruling, lambda: self._run.note(draft.ruling))
            earlier, self._turn = self._turn, PlayerTurn(draft, self._run.earlier_turns(), kept.goes[0])
            self._turn.zooms = earlier.zooms if earlier else {}
        return self._turn

    def done(self, other_battles_stop: bool) -> None:
        """Ends the go. After a turn's last, the run goes on to the next battle that someone must see."""
        turn, kept, run = self.turn(), self._kept, self._run
        if turn is None:
            raise Illegal("The battle is back with the referee.")
        (side, phase), draft = turn.go, turn.turn
        goes = goes_left(kept.goes[1:], draft)
        is_last_turn = draft.turn.battle.ended or self._campaign.week + 1 >= run.until
        if not goes and is_last_turn and phase is not Phase.END:
            people = sorted(_people(turn.sides), key=lambda person: person is not side)
            goes = [(person, Phase.END) for person in people]
        if not goes:
            run.accept(draft.accepted, True, _unwatched)
        self._keep(_Kept(kept.square, kept.week, goes, side))
        while run.setup and not other_battles_stop and self.turn() is None:
            run.accept(run.ruling, True, _unwatched)

    def give_back(self) -> None:
        """To the referee's desk, with what has been plotted so far."""
        turn = self.turn()
        self._keep(_Kept(last=turn.viewer if turn else self._kept.last))

    def referee_takes_the_screen(self) -> None:
        self._keep(_Kept(self._kept.square, self._kept.week, self._kept.goes))

    def _keep(self, kept: _Kept) -> None:
        self._drafts.keep(_DRAFT, kept)
        self._kept = kept


def _people(present: list[Side]) -> list[Side]:
    """Where the players meet, the tactics keep any independents. Otherwise a person takes those too."""
    return list(PLAYERS) if set(PLAYERS) <= set(present) else present


def _unwatched(done: float, total: float) -> None:
    """How the other weeks go is not for the players to see."""
