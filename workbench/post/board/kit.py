"""A battle to play on a real table: the board, counters to cut out, and a roster sheet for each side."""

from collections.abc import Iterator, Sequence
from math import ceil
from xml.sax.saxutils import escape

from msgspec import structs
from reportlab.lib.units import inch
from reportlab.platypus import Flowable, PageBreak, Paragraph, Spacer

from workbench.intel.battles import BattleView, Counter
from workbench.post.board import plane
from workbench.post.board.counters import counter_marks
from workbench.post.board.replay_pdf import BODY, HEADING, PAGE, TITLE, WIDTH, build_pdf, ruled_table
from workbench.post.board.scenery import GUTTER, PLANET, STAR, BoardWindow, frame, scenery
from workbench.post.drawing.figure import Box, Disc, Figure, Lines, Mark, Pen, Words
from workbench.post.drawing.pdf import FigureFlowable
from workbench.rules.ships import Ship
from workbench.rules.sides import Side
from workbench.space.board import Board
from workbench.space.boards import board_for
from workbench.space.layout import Game

CUT = Pen("#888888", width=0.4)

_TILE = (WIDTH - GUTTER - 1, PAGE[1] - 140)


def board_kit(view: BattleView, title: str = "Battle", brief: str = "") -> bytes:
    """Every ship in the view gets a counter; only those that the viewer knows get a line on a sheet."""
    board = board_for(view.layout)
    on_table = view.layout.game is Game.TABLE
    story = [
        Paragraph(escape(title), TITLE),
        Paragraph(escape(f"Game {view.layout.game}. {brief}"), BODY),
        *_overview(board),
        *([] if on_table else _tiles(board)),
        PageBreak(),
        Paragraph("To cut out", HEADING),
        Paragraph("Print at 100%. The point of a counter is its heading.", BODY),
        *_counter_rows(view.counters, _cell(board)),
        *(_bodies(board) if on_table else []),
        *(part for side in Side for part in _sheet(board, side, view.counters)),
    ]
    return build_pdf(story, title)


def _cell(board: Board) -> float:
    """The printed size of a square, a hex, or a ship on the table."""
    return inch / 3 if board.layout.game is Game.SQUARES else inch / 2


def _picture(board: Board, box: Box, width: float) -> Flowable:
    window = BoardWindow(board.layout, box, width)
    return FigureFlowable(Figure(width, window.page.top + 1, [*scenery(window, grid=CUT), *frame(window)]))


def _overview(board: Board) -> list[Flowable]:
    layout, box = board.layout, Box.around(board.extent, 0.2)
    places = {"Star": layout.stars, "Planets": layout.planets, "The value is held at": layout.values}
    return [
        _picture(board, box, min(WIDTH, 540 * box.width / box.height)),
        *(
            Paragraph(f"<b>{name}:</b> {', '.join(map(board.spot_text, spots))}", BODY)
            for name, spots in places.items()
            if spots
        ),
    ]


def _tiles(board: Board) -> Iterator[Flowable]:
    """The board at the size of its counters, in sheets that are trimmed and laid edge to edge."""
    whole, cell = Box.around(board.extent, 0.02), _cell(board)
    columns, rows = ceil(whole.width * cell / _TILE[0]), ceil(whole.height * cell / _TILE[1])
    width, height = whole.width / columns, whole.height / rows
    for row in range(rows):
        for column in range(columns):
            left, top = whole.left + column * width, whole.top - row * height
            yield PageBreak()
            yield Paragraph(
                f"Board: row {row + 1} of {rows}, sheet {column + 1} of {columns} from the west", BODY
            )
            yield _picture(board, Box(left, top - height, left + width, top), width * cell + GUTTER + 1)


def _counter_rows(counters: Sequence[Counter], cell: float) -> Iterator[Flowable]:
    ordered, across = sorted(counters, key=lambda c: (c.side, c.number)), int(WIDTH // cell)
    for first in range(0, len(ordered), across):
        row = enumerate(ordered[first : first + across])
        yield FigureFlowable(
            Figure(WIDTH, cell, [mark for n, c in row for mark in _cut_out(c, n * cell, cell)])
        )


def _cut_out(counter: Counter, left: float, cell: float) -> list[Mark]:
    middle = left + cell / 2
    return [
        Lines([Box(left, 0, left + cell, cell).rim], CUT),
        *counter_marks(structs.replace(counter, heading=0), (middle, cell * 0.5), cell * 0.28),
        Words((middle, cell * 0.06), counter.side, cell * 0.14),
    ]


def _bodies(board: Board) -> Iterator[Flowable]:
    """The stars and planets of the table, at their true size."""
    radius, planets = board.star_radius * inch, board.layout.planets
    for first in range(0, len(planets), 6):
        marks: list[Mark] = []
        for n, planet in enumerate(planets[first : first + 6]):
            centre = ((n * 1.2 + 0.55) * inch, 0.55 * inch)
            marks.append(Disc(centre, board.planet_radius * inch, structs.replace(PLANET, fill="#dddddd")))
            marks.append(Words(centre, board.spot_text(planet), 7))
        yield FigureFlowable(Figure(WIDTH, 1.2 * inch, marks))
    for star in board.layout.stars:
        centre = (radius + 1, radius + 1)
        marks = [Lines([plane.circle(centre, radius, 90)], STAR), Words(centre, board.spot_text(star), 10)]
        yield FigureFlowable(Figure(WIDTH, 2 * radius + 8, marks))


def _sheet(board: Board, side: Side, counters: Sequence[Counter]) -> list[Flowable]:
    ships = sorted((c.number, c.at, c.ship) for c in counters if c.side is side and c.ship)
    if not ships:
        return []
    headings = ("Ship", "Type", "Starts at", "Range", "Factor", "Speed", "Beams")
    rows = [(f"#{n}", ship.type, board.spot_text(at), *_boxes(board, ship)) for n, at, ship in ships]
    plots = [("Ship", *["Turn ___: guns, move"] * 4), *((f"#{n}", "", "", "", "") for n, _, _ in ships)]
    return [
        PageBreak(),
        Paragraph(f"{side}'s roster", TITLE),
        Paragraph("Keep it from the enemy. Cross off a box for each point lost.", BODY),
        ruled_table([headings, *rows], (7, 17, 15, 9, 21, 19, 21)),
        Spacer(0, 12),
        ruled_table(plots, (7, 25, 25, 25, 25)),
    ]


def _boxes(board: Board, ship: Ship) -> list[str]:
    reach = board.range_text(board.gun_range(ship.design.gun_range)) if ship.guns else "–"
    tracks = [
        " ".join("□" * min(5, n - at) for at in range(0, n, 5)) for n in (ship.factor, ship.speed, ship.beams)
    ]
    return [reach, *(track or "–" for track in tracks)]
