"""What a ship can do in the phase on the desk, so that only those controls are shown."""

from enum import StrEnum

from workbench.battle.state import Combatant
from workbench.intel.battles import Phase
from workbench.space.layout import Game
from workbench.space.square_board import FROM_ENEMIES
from workbench.space.squares import Direction
from workbench.ui.desk.model.plot_editor import PlotEditor


class Tool(StrEnum):
    """What a click on the board does with the selected ship."""

    SELECT = "Select"
    MOVE = "Move"
    LEG = "Add leg"
    FIRE = "Fire"
    HOLD = "Hold"
    SWING = "Swing"


def tools(editor: PlotEditor) -> list[Tool]:
    """The usual one first. The referee commands both sides, so his click on an enemy selects it."""
    if editor.phase is Phase.PLOT:
        return [Tool.MOVE, Tool.LEG] if editor.points else [Tool.MOVE]
    aiming = editor.phase is Phase.MOVE
    aims = [Tool.FIRE] * can_fire(editor) + [Tool.HOLD, Tool.SWING] * can_hold(editor) if aiming else []
    return aims if aims and editor.viewer else [Tool.SELECT, *aims]


def can_fire(editor: PlotEditor, enemy: Combatant | None = None) -> bool:
    """At this enemy, or at any (rule 10.1)."""
    return bool(editor.plot.guns) and _reaches(editor, enemy, editor.gun_range)


def can_hold(editor: PlotEditor, enemy: Combatant | None = None) -> bool:
    """Rule 10.5."""
    return bool(editor.ship.working_beams) and _reaches(editor, enemy, editor.board.tractor_range)


def can_land(editor: PlotEditor) -> bool:
    """At the end of its plotted move, or take off again (rule 9.5)."""
    if editor.combatant.landed or editor.given.land_gu is not None:
        return True
    layout, end = editor.board.layout, editor.walk.end
    bodies = (*layout.values, *layout.planets) if editor.points else ()
    return any(editor.board.beside_body(end, body) for body in bodies)


def tows(editor: PlotEditor) -> list[int]:
    """The friends that it has the beams to tow (rule 10.5)."""
    ship = editor.ship
    friends = (c.ship for c in editor.draft.ships.values() if c.ship.side is ship.side and c.ship != ship)
    return sorted(friend.number for friend in friends if not friend.speed and ship.can_tow(friend))


def ways_out(editor: PlotEditor) -> list[Direction]:
    """A merchant's far end (rule 14), or any way once it is far enough from the enemy (rule 9.4)."""
    if editor.board.layout.game is not Game.SQUARES:
        return [editor.way_out] if editor.way_out and editor.points else []
    enemies = editor.enemies()
    is_clear = editor.points and any(
        all(editor.board.distance(spot, enemy.at) >= FROM_ENEMIES for enemy in enemies)
        for spot in (editor.combatant.at, editor.walk.end)
    )
    return list(Direction) if is_clear or editor.given.leave else []


def _reaches(editor: PlotEditor, enemy: Combatant | None, reach: int) -> bool:
    board, start = editor.draft.board(editor.firing_phase), editor.firing_spot
    return any(board.in_range(start, c.at, reach) for c in ([enemy] if enemy else editor.enemies()))
