"""A battle by itself on the desk: its timeline, and the branches made from it. No turn is thrown away."""

from collections.abc import Callable, Sequence

from msgspec import structs

from workbench.battle.sight import sides_in
from workbench.battle.standalone.commands import Commands
from workbench.battle.standalone.fight import Fight
from workbench.battle.state import Ruling
from workbench.battle.turn.ending import MOST_TURNS
from workbench.battle.turn.play import NO_RULING
from workbench.errors import Illegal, Unreadable
from workbench.intel.battles import Phase, TurnRecord
from workbench.orders.wording import numbers_words, say
from workbench.rules.sides import Side
from workbench.ui.desk.model.guidelines import read_guidelines
from workbench.ui.desk.model.state import DeskState
from workbench.ui.desk.model.turn_draft import TurnDraft


class FightState(DeskState):
    def __init__(self, fight: Fight) -> None:
        super().__init__(fight.battle, None)
        self.branches = [fight]
        self.branch = 0
        self.turn = 0
        """The turns fought before the one on the desk."""
        self.unsaved = False
        self._waiting: dict[tuple[int, int], Ruling] = {}
        self.scrub(len(fight.turns))

    @property
    def fight(self) -> Fight:
        return self.branches[self.branch]

    @property
    def in_the_past(self) -> bool:
        return self.turn < len(self.fight.turns)

    @property
    def earlier(self) -> Sequence[TurnRecord]:
        return [record for record in self.fight.records(self.viewer) if record.after.turn <= self.turn]

    @property
    def sides(self) -> list[Side]:
        return sides_in(self.fight.scenario.battle)

    @property
    def headline(self) -> str:
        if self.draft is None:
            return f"After turn {self.turn}. {self.fight.outcome}"
        return super().headline + (" (already fought)" if self.in_the_past else "")

    def scrub(self, turn: int) -> None:
        """Puts the turn after so many on the desk. One that was fought comes back with its plots and dice.

        The changes made to the newest turn wait for it while an earlier one is looked at.
        """
        before = self.fight.branch(turn)
        if self.draft and not self.in_the_past:
            self._waiting[self.branch, self.turn] = self.draft.ruling
        fought = self.fight.turns[turn] if turn < len(self.fight.turns) else None
        ruling = fought.ruling if fought else self._waiting.get((self.branch, turn), NO_RULING)
        setup = before.setup(dict(fought.plots) if fought else None)
        self.turn = turn
        self.lay_out(setup.battle, None if setup.battle.ended else TurnDraft(setup, ruling, self._changed))

    def next_phase(self) -> None:
        if self.phase is Phase.END:
            self.next_turn()
        else:
            self._check_going()
            self.step_phase(1)

    def last_phase(self) -> None:
        if self.phase is not Phase.PLOT:
            self.step_phase(-1)
        elif self.turn:
            self.scrub(self.turn - 1)
            self.phase = Phase.END

    def next_turn(self) -> None:
        draft = self._check_going()
        if not self.in_the_past:
            self._fight_turn(draft)
            self.unsaved = True
        self.scrub(self.turn + 1)

    def play_on(self, progress: Callable[[float, float], object] = lambda done, total: None) -> None:
        """The turn on the desk as it stands, and then the tactics to the end."""
        self.next_turn()
        try:
            while not self.fight.battle.ended:
                self.fight.step(self._waiting.get((self.branch, len(self.fight.turns)), NO_RULING))
                self.unsaved = True
                progress(len(self.fight.turns), min(len(self.fight.turns) + 6, MOST_TURNS))
        finally:
            self.scrub(len(self.fight.turns))

    def branch_here(self) -> None:
        """Goes on from this turn in a new branch. Changing a turn that was fought does the same."""
        self._check_going()
        if not self.in_the_past and self.draft:
            self._waiting[self.branch, self.turn] = self.draft.ruling
        self.branches.append(self.fight.branch(self.turn))
        self.branch, self.unsaved = len(self.branches) - 1, True

    def guide(self, guidelines: str) -> None:
        """New guidelines, from this turn on, for all the ships of the selected side."""
        editor, scenario = self.editing(), self.fight.scenario
        if not editor.may_plot:
            raise Illegal("Guidelines are changed before the ships move (rule 9.1).")
        side, game = editor.ship.side, scenario.battle.layout.game
        numbers = numbers_words(sorted(number for owner, number in editor.draft.ships if owner is side))
        order = f"week {self.turn + 1}:\n{numbers}: {say(read_guidelines(guidelines, game))}"
        text = f"{scenario.orders.get(side, '')}\n{order}"
        if problems := Commands(text, scenario.battle, side).problems:
            raise Unreadable(f"{problems[0].text}\n{problems[0].message}")
        self._changed()
        self.branches[self.branch] = Fight(
            structs.replace(scenario, orders=scenario.orders | {side: text}), self.fight.turns
        )
        self.scrub(self.turn)

    def switch(self, branch: int) -> None:
        self._waiting, self.draft = self.waiting, None
        self.branch = branch
        self.scrub(len(self.fight.turns))

    @property
    def waiting(self) -> dict[tuple[int, int], Ruling]:
        """The changes to each branch's newest turn, by the branch and its length."""
        now = {(self.branch, self.turn): self.draft.ruling} if self.draft and not self.in_the_past else {}
        return {at: r for at, r in (self._waiting | now).items() if at[1] == len(self.branches[at[0]].turns)}

    def resume(self, branches: list[Fight], branch: int, waiting: dict[tuple[int, int], Ruling]) -> None:
        self.branches, self._waiting, self.draft = branches, waiting, None
        self.switch(branch)

    def _fight_turn(self, draft: TurnDraft) -> None:
        before = self.fight.setup().plots
        own = {ship: plot for ship, plot in draft.setup.plots.items() if before.get(ship) != plot}
        self.fight.step(draft.accepted, own)

    def _changed(self) -> None:
        self.unsaved = True
        if self.in_the_past:
            self.branch_here()

    def _check_going(self) -> TurnDraft:
        if self.draft is None:
            raise Illegal(f"The battle is over. {self.fight.outcome}")
        return self.draft
