"""What the board shows of a sitting, as plain data. In a side's view it holds only what that side knows."""

from msgspec import Struct, structs

from workbench.intel.battles import BattleView, Phase, Shot, Track, TurnRecord
from workbench.post.board.diagram import lost_spots
from workbench.space.board import Point
from workbench.space.layout import Spot
from workbench.ui.desk.model.plot_editor import PlotEditor
from workbench.ui.desk.model.state import DeskState, Tool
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
    """The plotted move of the ship in hand."""
    reach: tuple[Spot, ...] = ()
    ring: tuple[Spot, int] | None = None
    """From where the ship in hand fires, and how far."""
    sight_lines: tuple[SightLine, ...] = ()
    zone: tuple[Point, ...] = ()
    """The corners of the end at which a fleet may be placed."""


def scene(sitting: DeskState) -> Scene:
    plotting = sitting.phase is Phase.PLOT
    shown = _before_the_move(sitting) if plotting else _after_the_move(sitting)
    hand = sitting.hand
    return shown if hand is None else _with_hand(shown, sitting, hand)


def _before_the_move(sitting: DeskState) -> Scene:
    draft, view = sitting.draft, sitting.view
    hands = (
        [PlotEditor(draft, c.ship.id, sitting.viewer, Phase.PLOT) for c in sitting.commanded] if draft else []
    )
    arrows = tuple(Track(hand.ship.side, spots) for hand in hands if len(spots := hand.walk.spots) > 1)
    last = sitting.earlier[-1] if sitting.earlier else TurnRecord(view, view)
    return Scene(view, arrows, last.tracks, last.shots, tuple(lost_spots(last)), faded=draft is not None)


def _after_the_move(sitting: DeskState) -> Scene:
    view, record = sitting.view, sitting.record
    if record is None:
        return Scene(view)
    fired = Phase.FIRE in up_to(sitting.phase)
    shots = tuple(shot for shot in record.shots if fired or sitting.viewer in (None, shot.side))
    return Scene(view, (), record.tracks, shots, tuple(lost_spots(structs.replace(record, after=view))))


def _with_hand(shown: Scene, sitting: DeskState, hand: PlotEditor) -> Scene:
    at = next((c.at for c in sitting.battle.combatants if c.ship.id == hand.ship.id), None)
    if sitting.phase not in up_to(Phase.MOVE):
        return structs.replace(shown, selected=at)
    beams = sitting.tool in (Tool.HOLD, Tool.SWING) or not hand.gun_range
    reach = hand.board.tractor_range * bool(hand.ship.working_beams) if beams else hand.gun_range
    return structs.replace(
        shown,
        selected=at,
        reach=tuple(hand.reachable(sitting.tool is Tool.LEG)) if sitting.phase is Phase.PLOT else (),
        course=hand.walk.spots if sitting.phase is Phase.PLOT else (),
        ring=(hand.firing_spot, reach) if reach else None,
        sight_lines=_sight_lines(hand, reach),
    )


def _sight_lines(hand: PlotEditor, reach: int) -> tuple[SightLine, ...]:
    board, start = hand.draft.board(hand.firing_phase), hand.firing_spot
    ranges = ((c.at, board.range(start, c.at, reach)) for c in hand.enemies()[:MOST_SIGHT_LINES])
    return tuple(SightLine(board.line_of_fire(start, at), gap) for at, gap in ranges if 0 < gap <= reach)
