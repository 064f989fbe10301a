"""All ships move at once (rules 9.2, 9.3, 14)."""

from collections import defaultdict
from itertools import combinations

from workbench.battle.log import Viewer, name
from workbench.battle.sight import sees
from workbench.battle.state import Combatant
from workbench.battle.turn.field import Field, Piece
from workbench.intel.battles import Track
from workbench.rules.counting import counted
from workbench.rules.sides import Side
from workbench.space.board import FAR, Board, Walk, spots_array
from workbench.space.layout import Game, Spot
from workbench.space.squares import Direction


def move(field: Field) -> None:
    tugs = field.tugs()
    for piece in field:
        _walk(field, piece, towed=piece in tugs)
    plotted = {piece: piece.walk for piece in field}
    _keep_clear(field.board, [piece for piece in plotted if not piece.walk.ran_off], tugs)
    before = {piece: piece.now for piece in plotted}
    for piece in plotted:
        piece.change(at=piece.walk.end, heading=piece.walk.heading)
    for piece in plotted:
        if piece.walk.ran_off:
            _report(field, piece, before[piece], 0, None)
            field.log.tell("14", "{} runs off the far end.", piece.now)
            field.escape(piece)
    field.look_around()
    for piece in filter(field.__contains__, plotted):
        _report(
            field, piece, before[piece], len(plotted[piece].spots) - len(piece.walk.spots), tugs.get(piece)
        )
    _observe(field, {piece: was for piece, was in before.items() if piece in field})


def _observe(field: Field, before: dict[Piece, Combatant]) -> None:
    """Each side notes how far its enemies moved, and whether towards it or away (rule 13)."""
    ranges: dict[Piece, dict[Side, tuple[int, int]]] = {piece: {} for piece in before}
    for side in field.sides:
        posts = spots_array(was.at for was in before.values() if was.ship.side is side)
        watched = [piece for piece, was in before.items() if side in was.contacts]
        ends = spots_array(spot for piece in watched for spot in (before[piece].at, piece.at))
        gaps = field.board.distances(ends, posts).min(axis=1, initial=FAR).reshape(-1, 2).tolist()
        for piece, (start, end) in zip(watched, gaps, strict=True):
            ranges[piece][side] = start, end
    for piece, seen in ranges.items():
        piece.observe_move(seen)


def _walk(field: Field, piece: Piece, towed: bool) -> None:
    """Follows the ship's legs as far as they are legal."""
    if bar := _immobile(piece, towed):
        if piece.given.legs:
            field.forbid(piece, bar[0], f"{{}} stays where it is: {bar[1]}.")
        piece.replot(legs=())
        return
    way_out = field.battle.exit_for(piece.ship)
    if piece.given.leave and field.battle.layout.game is not Game.SQUARES:
        _head_off(field, piece, way_out)
    piece.walk = field.board.walk(
        piece.at, piece.now.heading, piece.ship.points, piece.plot.legs or (), way_out
    )
    piece.replot(legs=piece.walk.legs)
    if (fault := piece.walk.fault) and piece.given.legs:
        stop = field.board.spot_text(piece.walk.end)
        field.forbid(piece, fault.rule, f"{{}} has its move cut short at {stop}: {fault.text}.")


def _immobile(piece: Piece, towed: bool) -> tuple[str, str] | None:
    if piece.now.held:
        return "10.5", "a held ship moves only by being swung"
    if towed:
        return "10.5", "a towed ship moves only with its tug"
    if piece.now.landed:
        return "9.5", "it has landed, and taking off is a whole move"
    return None


def _head_off(field: Field, piece: Piece, way_out: Direction | None) -> None:
    """`leave` on a walled board: only a merchant may, over the far end (rule 14)."""
    piece.replot(leave=None)
    if way_out is not piece.given.leave or way_out is None:
        field.forbid(
            piece, "14", "{} cannot leave: the edge is a wall, save to merchants running off the far end."
        )
    elif piece.given.legs is None:
        legs = field.board.run_off(piece.at, piece.now.heading, piece.ship.points, way_out)
        if legs:
            piece.replot(legs=legs)
        else:
            field.forbid(piece, "14", "{} cannot leave: it cannot reach the far end this turn.")


def _keep_clear(board: Board, pieces: list[Piece], tugs: dict[Piece, Piece]) -> None:
    """Each ship that moved onto another backs up along its own path, until all are clear (rule 9.2)."""
    while True:
        for towed, tug in tugs.items():
            towed.walk = _wake(board, towed.at, tug.walk)
        moved = (piece for piece in _colliding(board, pieces) if len(piece.walk.spots) > 1)
        backing = {tugs.get(piece, piece) for piece in moved}
        if not backing:
            return
        for piece in backing:
            piece.walk = piece.walk.backed_up()


def _colliding(board: Board, pieces: list[Piece]) -> set[Piece]:
    near: dict[Spot, list[Piece]] = defaultdict(list)
    for piece in pieces:
        for key in board.footprint(piece.walk.end):
            near[key].append(piece)
    pairs = (pair for group in near.values() for pair in combinations(group, 2))
    return {piece for a, b in pairs if board.overlap(a.walk.end, b.walk.end) for piece in (a, b)}


def _wake(board: Board, start: Spot, tug: Walk) -> Walk:
    """The path of a towed ship, which follows a step behind its tug."""
    spots = [start, *tug.spots[:-1]]
    while len(spots) > 1 and board.overlap(spots[-1], tug.end):
        spots.pop()
    return Walk(tuple(spots), (None,) * len(spots), (0,) * len(spots))


def _report(field: Field, piece: Piece, before: Combatant, backed: int, tug: Piece | None) -> None:
    log, spot_text = field.log, field.board.spot_text
    witnesses = log.witnesses(piece.now)
    throughout = [viewer for viewer in witnesses if sees(viewer, before)]
    lost = [viewer for viewer in log.witnesses(before) if viewer not in witnesses]
    found = [viewer for viewer in witnesses if viewer not in throughout]
    log.write(lost, "9.3", lambda viewer: f"{name(before, viewer)} is now out of sight.")
    log.write(found, "9.3", lambda viewer: f"{name(piece.now, viewer)} is sighted at {spot_text(piece.at)}.")
    if len(piece.walk.spots) == 1 and not backed:
        return
    way = f"from {spot_text(before.at)} to {spot_text(piece.at)}"

    def words(viewer: Viewer) -> str:
        ship = name(piece.now, viewer)
        if tug:
            return f"{ship} is towed {way} by {name(tug.now, viewer)}."
        moved = f"moves {way} for {counted(piece.walk.points, 'point')}"
        why = f", after backing up {counted(backed, 'step')} to keep clear of another ship" if backed else ""
        return f"{ship} {moved if len(piece.walk.spots) > 1 else f'stays at {spot_text(piece.at)}'}{why}."

    log.write(throughout, "10.5" if tug else "9.2", words)
    for viewer in throughout if len(piece.walk.spots) > 1 else ():
        log.tracks[viewer].append(Track(piece.ship.side, piece.walk.spots))
