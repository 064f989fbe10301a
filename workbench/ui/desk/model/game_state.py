"""Games II, III and IV at one screen: each person plots and aims in his own view, and in secret (rule 14)."""

from collections.abc import Sequence

from workbench.battle.standalone.fight import Fight
from workbench.errors import Illegal
from workbench.intel.battles import Phase
from workbench.rules.sides import Side
from workbench.ui.desk.model.abilities import Tool
from workbench.ui.desk.model.fight_state import FightState
from workbench.ui.desk.model.goes import Go, go_headline, goes_left, goes_of_a_turn


class GameState(FightState):
    """The tactics play any side that has no person, and propose plots to those that have."""

    def __init__(self, fight: Fight, people: Sequence[Side], goes: Sequence[Go] = ()) -> None:
        self.people = tuple(people)
        self.goes = list(goes) or goes_of_a_turn(people, people[0])
        """Those left in this turn. The first is under way."""
        super().__init__(fight)

    @property
    def is_secret(self) -> bool:
        return len(self.people) > 1 and not self.is_refereed

    @property
    def is_refereed(self) -> bool:
        """Once the game is over nothing is secret, and any turn may be fought again."""
        return self.branches[0].outcome is not None

    @property
    def may_change(self) -> bool:
        return super().may_change and (self.is_refereed or not self.in_the_past)

    @property
    def headline(self) -> str:
        if self.is_refereed or self.in_the_past:
            return super().headline
        return go_headline(self.turn + 1, self.goes[0])

    def scrub(self, turn: int) -> None:
        super().scrub(turn)
        if not self.is_refereed:
            self.viewer, phase = self.goes[0]
            self.phase = Phase.END if self.in_the_past else phase

    def done(self) -> None:
        """Ends this person's go."""
        if self.in_the_past or self.draft is None:
            raise Illegal("Go to the newest turn first.")
        draft, side = self.draft, self.goes[0][0]
        draft.seal()
        if goes := goes_left(self.goes[1:], draft):
            self.goes = goes
            self.viewer, self.phase = goes[0]
        else:
            self.fight.step(plots=dict(draft.ruling.plots))
            self.goes = goes_of_a_turn(self.people, side)
            self.scrub(self.turn + 1)
        if self.is_refereed:
            self.viewer = None
        if self.viewer is not side:
            self.select(None)
        self.tool, self.unsaved = Tool.MOVE, True
