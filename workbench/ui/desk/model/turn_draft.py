"""One battle turn on the desk: played again at each change, and kept by nobody until it is accepted."""

from collections.abc import Callable, Collection, Sequence

from msgspec import structs

from workbench.battle.log import name
from workbench.battle.sight import look_around
from workbench.battle.state import Battle, Ruling, Turn, TurnSetup
from workbench.battle.turn.play import NO_RULING, play_turn
from workbench.errors import Illegal
from workbench.intel.battles import LogEntry, Phase
from workbench.orders.combat import Plot
from workbench.rules.dice import Roll
from workbench.rules.ships import ShipId
from workbench.rules.sides import Side
from workbench.space.board import Board
from workbench.space.boards import board_for

PHASES = tuple(Phase)
_STILL = Plot(guns=0, legs=(), fire=(), hold=())


def up_to(phase: Phase) -> tuple[Phase, ...]:
    return PHASES[: PHASES.index(phase) + 1]


def with_rule(text: str, rule: str) -> str:
    return f"{text.removesuffix('.')} (rule {rule})."


class TurnDraft:
    def __init__(
        self, setup: TurnSetup, ruling: Ruling = NO_RULING, on_change: Callable[[], object] = lambda: None
    ) -> None:
        self.setup, self.ruling = setup, ruling
        self.start = look_around(setup.battle)
        self.ships = {combatant.ship.id: combatant for combatant in self.start.combatants}
        self.turn = play_turn(setup, ruling)
        self._on_change = on_change
        self._earlier: list[Ruling] = []
        self._foreseen: tuple[Ruling, Turn] | None = None

    def position(self, phase: Phase) -> Battle:
        """The board when this phase is on the desk. During the plot, no ship has moved or left."""
        return self.start if phase is Phase.PLOT else self.turn.stages[phase]

    def board(self, phase: Phase) -> Board:
        battle = self.position(phase)
        return board_for(battle.layout, self.setup.house, (patch.at for patch in battle.offal))

    def given(self, ship: ShipId) -> Plot:
        """What was plotted for the ship, at the desk or else by its player. The tactics fill in the rest."""
        return (self.setup.plots | dict(self.ruling.plots)).get(ship, Plot())

    def is_replotted(self, ship: ShipId) -> bool:
        return ship in dict(self.ruling.plots)

    def known_turn(self, viewer: Side | None, phase: Phase) -> Turn:
        """The turn, as far as the viewer can foresee it. Nothing of the enemy's plots is in a side's plot."""
        if viewer is None or phase is not Phase.PLOT:
            return self.turn
        return self._with_enemy_still(self.ruling, viewer)

    def replot(
        self, ship: ShipId, plot: Plot, viewer: Side | None, phase: Phase, heeded: Collection[Phase]
    ) -> None:
        """Refused, in the viewer's words, if the engine would cut a new part of it in a heeded phase."""
        ruling, known = _with_plots(self.ruling, {ship: plot}), self.faults(ship, viewer, phase)
        turn = play_turn(self.setup, ruling)
        foreseen = self._with_enemy_still(ruling, viewer) if viewer and phase is Phase.PLOT else turn
        for fault in self._faults(foreseen, ship, viewer):
            if fault.phase in heeded and fault not in known:
                raise Illegal(f"{with_rule(fault.text, fault.rule)} Its plot is as it was.")
        self._adopt(ruling, turn)

    def withdraw(self, ship: ShipId) -> None:
        """Gives the ship back to its player's plot and the tactics."""
        plots = tuple(entry for entry in self.ruling.plots if entry[0] != ship)
        self._adopt(structs.replace(self.ruling, plots=plots))

    def faults(self, ship: ShipId, viewer: Side | None, phase: Phase) -> list[LogEntry]:
        return self._faults(self.known_turn(viewer, phase), ship, viewer)

    @property
    def rolls(self) -> list[Roll]:
        return _rolls(self.turn)

    def overwrite(self, label: str, faces: Sequence[int]) -> str | None:
        """Real dice for this roll and those that follow it. Returns the next roll's label."""
        ruling, turn, following = self.ruling, self.turn, label if _has(self.turn, label) else None
        for used, face in enumerate(faces):
            if following is None:
                raise Illegal(f"From there on the turn has room for {used} of these {len(faces)} dice.")
            ruling = structs.replace(ruling, dice=ruling.dice | {following: face})
            turn = play_turn(self.setup, ruling)
            labels = [roll.label for roll in _rolls(turn)]
            following = next(iter(labels[labels.index(following) + 1 :]), None)
        self._adopt(ruling, turn)
        return following

    def restore(self, label: str) -> None:
        """The computer's own die again."""
        dice = {other: face for other, face in self.ruling.dice.items() if other != label}
        self._adopt(structs.replace(self.ruling, dice=dice))

    @property
    def accepted(self) -> Ruling:
        """The ruling, without the real dice of rolls that are no longer made."""
        made = {roll.label for roll in self.rolls}
        return structs.replace(self.ruling, dice={k: v for k, v in self.ruling.dice.items() if k in made})

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def undo(self) -> None:
        if self._earlier:
            self.ruling = self._earlier.pop()
            self.turn = play_turn(self.setup, self.ruling)
            self._on_change()

    def seal(self) -> None:
        """What has been changed so far can no longer be undone."""
        self._earlier.clear()

    def _adopt(self, ruling: Ruling, turn: Turn | None = None) -> None:
        if ruling != self.ruling:
            self._earlier.append(self.ruling)
            self.ruling, self.turn = ruling, turn or play_turn(self.setup, ruling)
            self._on_change()

    def _with_enemy_still(self, ruling: Ruling, side: Side) -> Turn:
        ruling = _with_plots(ruling, {ship: _STILL for ship in self.ships if ship[0] is not side})
        if self._foreseen is None or self._foreseen[0] != ruling:
            self._foreseen = ruling, play_turn(self.setup, ruling)
        return self._foreseen[1]

    def _faults(self, turn: Turn, ship: ShipId, viewer: Side | None) -> list[LogEntry]:
        called = name(self.ships[ship], viewer)
        return [entry for entry in turn.records[viewer].log if entry.fault and entry.text.startswith(called)]


def _with_plots(ruling: Ruling, plots: dict[ShipId, Plot]) -> Ruling:
    return structs.replace(ruling, plots=tuple(sorted((dict(ruling.plots) | plots).items())))


def _rolls(turn: Turn) -> list[Roll]:
    return [roll for entry in turn.records[None].log for roll in entry.rolls]


def _has(turn: Turn, label: str) -> bool:
    return any(roll.label == label for roll in _rolls(turn))
