"""The desk as a file. It is a saved fight, which `workbench battle` reads, with one more key for the desk."""

from functools import lru_cache

import msgspec
from msgspec import Raw, Struct

from workbench.battle.sight import sides_in
from workbench.battle.standalone.fight import Fight
from workbench.battle.state import Ruling
from workbench.errors import Unreadable
from workbench.files import decode
from workbench.intel.battles import Phase
from workbench.rules.ships import ShipId
from workbench.rules.sides import Side
from workbench.ui.desk.model.fight_state import FightState
from workbench.ui.desk.model.game_state import GameState
from workbench.ui.desk.model.goes import Go

VERSION = 1


class _Desk(Struct):
    version: int = VERSION
    others: list[Raw] = []
    """The branches but the one on the desk, which is the file's own fight."""
    branch: int = 0
    waiting: list[tuple[tuple[int, int], Ruling]] = []
    turn: int | None = None
    phase: Phase = Phase.PLOT
    viewer: Side | None = None
    selected: ShipId | None = None
    people: tuple[Side, ...] = ()
    goes: list[Go] = []


class _File(Struct):
    desk: _Desk | None = None


def desk_bytes(state: FightState) -> bytes:
    fights = [_written(fight, len(fight.turns)) for fight in state.branches]
    file = msgspec.json.decode(fights.pop(state.branch), type=dict[str, Raw])
    desk = _Desk(
        others=[Raw(fight) for fight in fights],
        branch=state.branch,
        waiting=list(state.waiting.items()),
        turn=state.turn,
        phase=state.phase,
        viewer=state.viewer,
        selected=state.selected,
    )
    if isinstance(state, GameState):
        desk.people, desk.goes = state.people, state.goes
    return msgspec.json.encode({**file, "desk": desk})


def read_desk(data: bytes, source: str, people: tuple[Side, ...] = ()) -> FightState:
    """`people` play a fight that was saved without a desk."""
    fight = Fight.from_bytes(data, source)
    try:
        desk = msgspec.json.decode(decode(data), type=_File).desk
    except msgspec.DecodeError as error:
        raise Unreadable(f"{source} is damaged: {error}.") from None
    if desk is None:
        return seat(fight, people)
    branches = [Fight.from_bytes(bytes(other), source) for other in desk.others]
    branches.insert(desk.branch, fight)
    _check(desk, len(branches), source)
    state = GameState(branches[0], desk.people, desk.goes) if desk.people else FightState(fight)
    state.resume(branches, desk.branch, dict(desk.waiting))
    if desk.turn not in (None, state.turn):
        state.scrub(desk.turn or 0)
    if state.is_refereed:
        state.viewer, state.phase = desk.viewer, desk.phase
    state.selected = desk.selected
    return state


def seat(fight: Fight, people: tuple[Side, ...] = ()) -> FightState:
    """A game if any side in the fight has a person to play it; otherwise the referee's."""
    present = sides_in(fight.scenario.battle)
    playing = [side for side in people if side in present]
    return GameState(fight, playing) if playing else FightState(fight)


@lru_cache(maxsize=16)
def _written(fight: Fight, turns: int) -> bytes:
    """A branch only grows, so its length tells whether it has changed."""
    return fight.to_bytes()


def _check(desk: _Desk, branches: int, source: str) -> None:
    if desk.version > VERSION:
        raise Unreadable(f"{source} was saved by a newer workbench, in desk format {desk.version}.")
    if not all(0 <= branch < branches for branch in (desk.branch, *(at[0] for at, _ in desk.waiting))):
        raise Unreadable(f"{source} is damaged: it names a branch that it does not hold.")
