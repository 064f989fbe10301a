"""When a battle is over (rules 9.6, 14). All of it is judged from what stands on the board."""

import numpy as np

from workbench.battle.sight import look_around, sides_in
from workbench.battle.standalone.victory import decision, outcome
from workbench.battle.state import Battle, Lull
from workbench.battle.turn.field import Field, Piece
from workbench.rules.ships import SHIP_TYPES, Kind, Size
from workbench.rules.sides import Side
from workbench.space.board import FAR, spots_array
from workbench.space.square_board import STRIKING_RANGE

QUIET_TURNS = 3
MOST_TURNS = 64
_LONGEST_GUNS = {size: max(t.gun_range for t in SHIP_TYPES.values() if t.size is size) for size in Size}


def lapsed_sides(battle: Battle) -> list[Side]:
    """The sides that neither fired, held nor gained in the last turns of a battle that has ended."""
    idle = (side for side in sides_in(battle) if battle.lull.active.get(side, 0) + QUIET_TURNS <= battle.turn)
    return list(idle) if battle.ended else []


def mark_ranges(field: Field) -> None:
    """Before the move: a new battle starts its counts afresh, and a new carrier gets a mark to beat."""
    fresh = field.battle.turn == 0
    if fresh:
        field.change(lull=Lull())
    towed = field.tugs()
    for piece in field:
        if piece.now.heading is not None and piece not in towed:
            piece.observe_way()
        if fresh:
            piece.change(lowest_range=None, drew_off=False)
            piece.observe(lambda _: {"advance": 0, "fired_in": 0, "seen_since": 0})
        if fresh or piece.now.nearest_goal is None:
            piece.change(nearest_goal=_way_to_go(field, piece))


def close_turn(field: Field) -> None:
    """Counts the turn, and ends the battle if a rule says so."""
    closing = _count_quiet_turns(field)
    field.change(turn=field.number)
    battle = field.snapshot()
    won = decision(battle) if battle.mission else None
    field.change(ended=won.reason if won else _exhaustion(field, closing))
    if field.battle.ended and not won:
        field.log.announce("9.6", f"The battle ends: {field.battle.ended}.")
    if field.battle.ended and battle.mission:
        field.log.announce("14", str(outcome(field.snapshot())))


def _count_quiet_turns(field: Field) -> bool:
    """Says whether a ship is closing on the enemy, which keeps the battle from ending."""
    approaches = {side: _Approach(field, side) for side in field.sides}
    gainers = {side for side, approach in approaches.items() if approach.gains}
    for approach in approaches.values():
        approach.mark(afresh=bool(field.strikers) and field.number < MOST_TURNS)
    nearing = [piece for piece in field if _nears_goal(field, piece) and _is_contested(field, piece)]
    ran_off = any(piece.walk.ran_off for piece in field.roster.values())
    active, lull = sorted(field.strikers | gainers), field.battle.lull
    quiet = 0 if active or nearing or ran_off else lull.turns + 1
    field.change(lull=Lull(quiet, active=lull.active | dict.fromkeys(active, field.number)))
    return any(approach.closes for approach in approaches.values())


class _Approach:
    """How the range from each of one side's ships to each enemy in sight changed this turn."""

    def __init__(self, field: Field, side: Side) -> None:
        self._own = own = [piece for piece in field if piece.ship.side is side]
        enemies = [piece for piece in field if side in piece.now.contacts]
        starts, their_starts = (spots_array(p.walk.spots[0] for p in ships) for ships in (own, enemies))
        ends, their_ends = (spots_array(p.at for p in ships) for ships in (own, enemies))
        before, after = field.board.distances(starts, their_starts), field.board.distances(ends, their_ends)
        by_own_move = field.board.distances(ends, their_starts)
        self._lows = np.where(after < before, after, FAR).min(axis=1, initial=FAR)
        self._drew_off = by_own_move.min(axis=1, initial=FAR) > before.min(axis=1, initial=FAR)
        fighters = np.array([not piece.ship.design.fragile for piece in own], dtype=np.bool_)
        closes = (after < before) & (by_own_move < before) & fighters[:, None]
        marks = np.maximum.outer(*([p.now.lowest_range or FAR for p in ships] for ships in (own, enemies)))
        steady = np.array([not piece.now.drew_off for piece in own], dtype=np.bool_)
        new_lows = closes & (after < marks) & steady[:, None]
        self.gains = bool((new_lows & (after <= (FAR if field.board.corner else STRIKING_RANGE))).any())
        """A ship closed to a striking range that is a new low for it or for its quarry."""
        self.closes = bool((new_lows | (closes & (after < before.min(initial=FAR)))).any())
        """A ship closed to any new low, or to less than the range between the sides had been."""

    def mark(self, afresh: bool) -> None:
        for piece, low, drew_off in zip(self._own, self._lows.tolist(), self._drew_off.tolist(), strict=True):
            lowest = FAR if afresh else min(low, piece.now.lowest_range or FAR)
            piece.change(lowest_range=None if lowest == FAR else lowest, drew_off=drew_off and not afresh)


def _exhaustion(field: Field, closing: bool) -> str | None:
    if not any(combatant.contacts for combatant in look_around(field.snapshot()).combatants):
        return "no enemy is in sight"
    if closing:
        return None
    if (quiet := field.battle.lull.turns) > QUIET_TURNS:
        return f"there has been no fighting for {quiet} turns, and no ship is gaining"
    if quiet == QUIET_TURNS:
        return f"nothing has happened for {quiet} turns"
    if field.number >= MOST_TURNS:
        return f"{field.number} turns have been fought"
    return None


def _nears_goal(field: Field, piece: Piece) -> bool:
    """Whether a carrier is nearer than ever before, which is then its new mark."""
    gap, mark = _way_to_go(field, piece), piece.now.nearest_goal
    if gap is None or mark is None or gap >= mark:
        return False
    piece.change(nearest_goal=gap)
    return True


def _is_contested(field: Field, piece: Piece) -> bool:
    """In a campaign, GU are landed sooner from the chart, unless an enemy's guns cover the value planet."""
    if field.battle.mission:
        return True
    planet = min(field.battle.layout.values, key=lambda value: field.board.distance(piece.at, value))
    enemies = (other for other in field.pieces.values() if piece.ship.side in other.now.contacts)
    return any(field.board.distance(e.at, planet) <= _LONGEST_GUNS[e.ship.design.size] for e in enemies)


def _way_to_go(field: Field, piece: Piece) -> int | None:
    """Any merchant counts as a carrier, or the length of the battle would betray its cargo.

    In Game I so do the ships that may be clearing its way.
    """
    mission = field.battle.mission
    escorts = piece.ship.side in field.shippers and not field.board.corner
    if piece.ship.design.kind is not Kind.MERCHANT and not escorts:
        return None
    if mission and (edge := mission.way_out(piece.ship.side)):
        return int(field.board.edge_distances(spots_array([piece.at]), edge)[0])
    return min((field.board.distance(piece.at, value) for value in field.battle.layout.values), default=None)
