"""One battle turn as a picture, cropped to the action. It is drawn from one viewer's record alone."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from workbench.intel.battles import BattleView, Counter, TurnRecord
from workbench.post.board.counter_captions import captions_by_counter
from workbench.post.board.counters import bulk, counter_marks, damage_text, narrowest_gap, radius_to_read
from workbench.post.board.fire_lines import arrowhead, fire_line, shaft
from workbench.post.board.plane import extent
from workbench.post.board.scenery import OFFAL, PLANET, VALUE, BoardWindow, frame, scenery
from workbench.post.drawing import fonts
from workbench.post.drawing.colours import INK, PAPER, SIDE_COLOURS
from workbench.post.drawing.figure import Box, Disc, Figure, Line, Lines, Mark, Pen, Pinned, Point, Words
from workbench.post.drawing.svg import figure_svg
from workbench.rules.sides import Side
from workbench.space.boards import board_for
from workbench.space.layout import Spot

SHOT_DASH = (3.0, 2.0)
BEAM = Pen(INK, width=1.4, dash=(0.8, 1.2))
LOST = Pen(INK, width=1.3)

ON_A_PHONE = 250, 8, 7.5
"""The width, and the sizes of words and of counters' numbers. At 320 pixels wide, these are 10 high."""

_ORIGIN = (0.0, 0.0)
_FLATTEST, _TALLEST = 0.4, 0.85
"""The picture's height over its width."""


def diagram_svg(
    record: TurnRecord, width: float = 480, type_size: float = 6, least_number: float = 3.5
) -> Markup:
    return figure_svg(
        turn_figure(record, width, type_size, least_number), f"The board after turn {record.after.turn}"
    )


def turn_figure(record: TurnRecord, width: float, type_size: float = 6, least_number: float = 3.5) -> Figure:
    """`width` points wide, and about as high at most."""
    view = record.after
    key, key_height = _key(record, width, type_size)
    window = BoardWindow(view.layout, action_box(record), width, key_height, type_size)
    radius = _counter_radius(window, view.counters)
    held = [[window.at(start), window.at(end)] for start, end in beams(view)]
    marks = [
        *scenery(window, view.offal),
        *frame(window),
        *(mark for side in Side for mark in _moves_and_fire(window, record, side, radius)),
        *_some(held, BEAM),
        *(
            Pinned(window.at(spot), [Lines(_cross(_ORIGIN, radius * 0.7), LOST)])
            for spot in lost_spots(record)
        ),
        *_counters(window, view.counters, radius, least_number),
        *key,
    ]
    return Figure(width, window.page.top + 1, marks)


def beams(view: BattleView) -> list[tuple[Spot, Spot]]:
    """From each holder or tug to its ship."""
    return [(by, c.at) for c in view.counters for by in (c.held_by, c.towed_by) if by]


def lost_spots(record: TurnRecord) -> list[Spot]:
    """Where the ships that are no longer on the board were last seen."""
    ends = {track.spots[0]: track.spots[-1] for track in record.tracks if track.spots}
    left = {(c.side, c.number) for c in record.after.counters}
    taken = {c.at for c in record.after.counters}
    gone = [ends.get(c.at, c.at) for c in record.before.counters if (c.side, c.number) not in left]
    return [spot for spot in gone if spot not in taken]


def action_box(record: TurnRecord) -> Box:
    board = board_for(record.after.layout)
    spots = [
        *(counter.at for view in (record.before, record.after) for counter in view.counters),
        *(spot for track in record.tracks for spot in track.spots),
        *(spot for shot in record.shots for spot in (shot.start, shot.end)),
        *(by for by, _ in beams(record.after)),
    ]
    tight = Box.around([board.point(spot) for spot in spots] or extent(board).corners)
    box = Box.around(tight.corners, 2 + 0.05 * max(tight.width, tight.height))
    box = box.at_least(max(extent(board).height * 0.3, box.height / _TALLEST), 0)
    return box.at_least(0, box.width * _FLATTEST)


def _counter_radius(window: BoardWindow, counters: Sequence[Counter]) -> float:
    """Big enough to read, yet smaller where ships stand close, and never less than true size."""
    room = narrowest_gap((window.at(counter.at) for counter in counters), default=20.0) * 0.62
    return max(min(room, 7.0), 4.2, min(window.board.ship_radius * window.scale * 0.9, 11.0))


def _some(lines: Sequence[Line], pen: Pen) -> list[Mark]:
    return [Lines(lines, pen)] if lines else []


def _moves_and_fire(
    window: BoardWindow, record: TurnRecord, side: Side, radius: float
) -> list[Mark | Pinned]:
    colour = SIDE_COLOURS[side].line
    tracks: list[Line] = [
        [window.at(spot) for spot in _bends(track.spots)]
        for track in record.tracks
        if track.side is side and len(track.spots) > 1
    ]
    lines = (fire_line(record.after, shot) for shot in record.shots if shot.side is side)
    shots = [[window.place(point) for point in line] for line in lines]
    # An exchange of fire shows as two lines, each a little to its own side.
    shafts = [shaft(shot, 0, 0.5) for shot in shots]
    heads = [[(x - shot[-1][0], y - shot[-1][1]) for x, y in shot[-2:]] for shot in shots]
    return [
        *_some(tracks, Pen(colour, width=1.1)),
        *_some(shafts, Pen(colour, width=0.6, dash=SHOT_DASH)),
        *(Pinned(track[0], [Disc(_ORIGIN, 1.3, Pen(None, colour))]) for track in tracks),
        *(
            Pinned(shot[-1], [Lines([arrowhead(shaft(head, radius + 1.5, 0), 5.3)], Pen(None, colour))])
            for shot, head in zip(shots, heads, strict=True)
        ),
    ]


def _bends(spots: Sequence[Spot]) -> list[Spot]:
    turns = [
        b
        for a, b, c in zip(spots, spots[1:], spots[2:], strict=False)
        if (b[0] - a[0], b[1] - a[1]) != (c[0] - b[0], c[1] - b[1])
    ]
    return [spots[0], *turns, spots[-1]]


def _cross(centre: Point, arm: float) -> list[Line]:
    x, y = centre
    return [[(x - arm, y - arm), (x + arm, y + arm)], [(x - arm, y + arm), (x + arm, y - arm)]]


def _counters(
    window: BoardWindow, counters: Sequence[Counter], radius: float, least_number: float
) -> Iterator[Pinned]:
    """Each large enough for its number to be read, and then the captions."""
    size = window.type_size
    radii = {counter: max(radius, radius_to_read(counter, least_number)) for counter in counters}
    for counter, own_radius in radii.items():
        yield Pinned(window.at(counter.at), counter_marks(counter, _ORIGIN, own_radius))
    placed = [(counter, window.at(counter.at)) for counter in counters]
    reach = max((own_radius * bulk(counter.size) for counter, own_radius in radii.items()), default=radius)
    for counter, text, box in captions_by_counter(placed, reach, size, window.page):
        x, y = window.at(counter.at)
        box = Box(box.left - x, box.bottom - y, box.right - x, box.top - y)
        words = Words((box.left + 0.6, box.bottom + size * 0.22), text, size, anchor="start")
        yield Pinned((x, y), [Lines([box.corners], Pen(None, PAPER, opacity=0.72)), words])


def _key(record: TurnRecord, width: float, size: float) -> tuple[list[Mark], float]:
    """What the marks in this picture mean, in as many rows as it takes, and the height of those."""
    places: list[tuple[float, int, str, Pen]] = []
    x, row, leading = 4.0, 0, size + 4
    for text, pen in _meanings(record):
        room = 22 + fonts.text_width(text, size)
        if x + room - 8 > width:
            x, row = 4.0, row + 1
        places.append((x, row, text, pen))
        x += room
    marks: list[Mark] = []
    for x, its_row, text, pen in places:
        y = (row - its_row) * leading + 5
        marks += [_sample((x + 6, y), pen), Words((x + 14, y - size / 3), text, size, anchor="start")]
    return marks, (row + 1) * leading + 1


def _meanings(record: TurnRecord) -> list[tuple[str, Pen]]:
    view = record.after
    present = {counter.side for counter in (*record.before.counters, *view.counters)}
    meanings = [
        *((side in present, str(side), Pen(INK, SIDE_COLOURS[side].fill)) for side in Side),
        (any(len(track.spots) > 1 for track in record.tracks), "move", Pen(INK, width=1.1)),
        (record.shots, "fire", Pen(INK, width=0.6, dash=SHOT_DASH)),
        (beams(view), "beam", BEAM),
        (lost_spots(record), "lost or gone", LOST),
        (view.offal, "offal", OFFAL),
        (view.layout.planets, "planet", PLANET),
        (view.layout.values, "holds the value", VALUE),
        (any(map(damage_text, view.counters)), "−f factor, −s speed lost", Pen(None)),
    ]
    return [(text, pen) for shown, text, pen in meanings if shown]


def _sample(centre: Point, pen: Pen) -> Mark:
    x, y = centre
    if pen == LOST:
        return Lines(_cross(centre, 2.5), pen)
    return Disc(centre, 3, pen) if pen.fill or pen == VALUE else Lines([[(x - 6, y), (x + 6, y)]], pen)
