"""What the board shows, as plain data. In a side's view it holds only what that side knows."""

from msgspec import Struct, structs

from workbench.intel.battles import BattleView, Phase, Shot, Track, TurnRecord
from workbench.post.board.diagram import lost_spots
from workbench.space.board import Point
from workbench.space.layout import Spot
from workbench.ui.desk.model.abilities import Tool
from workbench.ui.desk.model.plot_editor import PlotEditor
from workbench.ui.desk.model.state import DeskState
from workbench.ui.desk.model.turn_draft import up_to

MOST_SIGHT_LINES = 8


class SightLine(Struct, frozen=True):
    """The way that fire would take to an enemy in range (rule 10.1)."""

    spots: tuple[Spot, ...]
    range: int


class Scene(Struct, frozen=True):
    view: BattleView
    arrows: tuple[Track, ...] = ()
    """Moves that are plotted and not yet made."""
    tracks: tuple[Track, ...] = ()
    shots: tuple[Shot, ...] = ()
    lost: tuple[Spot, ...] = ()
    faded: bool = False
    """The tracks and shots are last turn's."""
    selected: Spot | None = None
    course: tuple[Spot, ...] = ()
    """The plotted move of the selected ship."""
    reach: tuple[Spot, ...] = ()
    ring: tuple[Spot, int] | None = None
    """From where the selected ship fires, and how far."""
    sight_lines: tuple[SightLine, ...] = ()
    zone: tuple[Point, ...] = ()
    """The corners of the end at which a fleet may be placed."""
    handles: tuple[Spot, ...] = ()
    """The ships that can be dragged."""


def scene(state: DeskState) -> Scene:
    plotting = state.phase is Phase.PLOT
    shown = _before_the_move(state) if plotting else _after_the_move(state)
    shown = structs.replace(shown, handles=tuple(ship.at for ship in state.draggable))
    editor = state.editor
    return shown if editor is None else _with_selected(shown, state, editor)


def _before_the_move(state: DeskState) -> Scene:
    draft, view = state.draft, state.view
    editors = (
        [PlotEditor(draft, c.ship.id, state.viewer, Phase.PLOT) for c in state.commanded] if draft else []
    )
    arrows = tuple(
        Track(editor.ship.side, spots) for editor in editors if len(spots := editor.walk.spots) > 1
    )
    last = state.earlier[-1] if state.earlier else TurnRecord(view, view)
    return Scene(view, arrows, last.tracks, last.shots, tuple(lost_spots(last)), faded=draft is not None)


def _after_the_move(state: DeskState) -> Scene:
    view, record = state.view, state.record
    if record is None:
        return Scene(view)
    fired = Phase.FIRE in up_to(state.phase)
    shots = tuple(shot for shot in record.shots if fired or state.viewer in (None, shot.side))
    return Scene(view, (), record.tracks, shots, tuple(lost_spots(structs.replace(record, after=view))))


def _with_selected(shown: Scene, state: DeskState, editor: PlotEditor) -> Scene:
    at = next((c.at for c in state.battle.combatants if c.ship.id == editor.ship.id), None)
    if state.phase not in up_to(Phase.MOVE):
        return structs.replace(shown, selected=at)
    beams = state.tool in (Tool.HOLD, Tool.SWING) or not editor.gun_range
    reach = editor.board.tractor_range * bool(editor.ship.working_beams) if beams else editor.gun_range
    return structs.replace(
        shown,
        selected=at,
        reach=tuple(editor.reachable(state.tool is Tool.LEG)) if state.phase is Phase.PLOT else (),
        course=editor.walk.spots if state.phase is Phase.PLOT else (),
        ring=(editor.firing_spot, reach) if reach else None,
        sight_lines=_sight_lines(editor, reach),
    )


def _sight_lines(editor: PlotEditor, reach: int) -> tuple[SightLine, ...]:
    board, start = editor.draft.board(editor.firing_phase), editor.firing_spot
    ranges = ((c.at, board.range(start, c.at, reach)) for c in editor.enemies()[:MOST_SIGHT_LINES])
    return tuple(SightLine(board.line_of_fire(start, at), gap) for at, gap in ranges if 0 < gap <= reach)
