"""When a battle is over (rules 9.6, 14)."""

from collections import defaultdict
from itertools import combinations

from workbench.battle.sight import look_around
from workbench.battle.standalone.victory import decision, outcome
from workbench.battle.state import Lull
from workbench.battle.turn.field import Field, Piece
from workbench.rules.ships import Kind
from workbench.rules.sides import Side
from workbench.space.board import FAR, spots_array
from workbench.space.layout import Spot

QUIET_TURNS = 3
MOST_TURNS = 64


def mark_ranges(field: Field) -> None:
    """Before the move: sets the lows that this turn must beat, where there are none yet."""
    fresh = field.battle.turn == 0
    if fresh or field.battle.lull.lowest_range is None:
        field.change(lull=Lull(0 if fresh else field.battle.lull.turns, _range_between_sides(field)))
    for piece in field:
        if fresh or piece.now.nearest_goal is None:
            piece.change(nearest_goal=_way_to_go(field, piece))


def count_quiet_turns(field: Field) -> None:
    lull, gap = field.battle.lull, _range_between_sides(field)
    lowest = FAR if lull.lowest_range is None else lull.lowest_range
    nearing = [piece for piece in field if _nears_goal(field, piece)]
    ran_off = any(piece.walk.ran_off for piece in field.roster.values())
    stirring = field.eventful or gap < lowest or nearing or ran_off
    changed = field.wrecks or field.prizes or field.departures or ran_off
    field.change(lull=Lull(0 if stirring else lull.turns + 1, gap if changed else min(gap, lowest)))


def close_turn(field: Field) -> None:
    """Counts the turn, and ends the battle if a rule says so."""
    field.change(turn=field.number)
    battle = field.snapshot()
    won = decision(battle) if battle.mission else None
    field.change(ended=won.reason if won else _exhaustion(field))
    if field.battle.ended and not won:
        field.log.announce("9.6", f"The battle ends: {field.battle.ended}.")
    if field.battle.ended and battle.mission:
        field.log.announce("14", str(outcome(field.snapshot())))


def _exhaustion(field: Field) -> str | None:
    if not any(combatant.contacts for combatant in look_around(field.snapshot()).combatants):
        return "no enemy is in sight"
    if field.battle.lull.turns >= QUIET_TURNS:
        return f"nothing has happened for {QUIET_TURNS} turns"
    if field.number >= MOST_TURNS:
        return f"{MOST_TURNS} turns have been fought"
    return None


def _range_between_sides(field: Field) -> int:
    spots: dict[Side, list[Spot]] = defaultdict(list)
    for piece in field.pieces.values():
        spots[piece.ship.side].append(piece.at)
    pairs = combinations(map(spots_array, spots.values()), 2)
    return min((int(field.board.distances(these, those).min()) for these, those in pairs), default=FAR)


def _nears_goal(field: Field, piece: Piece) -> bool:
    """Whether a merchant is nearer than ever before, which is then its new mark."""
    gap, mark = _way_to_go(field, piece), piece.now.nearest_goal
    if gap is None or mark is None or gap >= mark:
        return False
    piece.change(nearest_goal=gap)
    return True


def _way_to_go(field: Field, piece: Piece) -> int | None:
    """Any merchant counts as a carrier, or the length of the battle would betray its cargo."""
    if piece.ship.design.kind is not Kind.MERCHANT:
        return None
    mission = field.battle.mission
    if mission and (edge := mission.way_out(piece.ship.side)):
        return int(field.board.edge_distances(spots_array([piece.at]), edge)[0])
    return min((field.board.distance(piece.at, value) for value in field.battle.layout.values), default=None)
