"""`chart-pages.pdf`: a key page, the chart on nine overlapping pages, and indexes of stars and fleets."""

from collections.abc import Iterator, Sequence

from workbench.intel.fleets import Fleet
from workbench.intel.view import KnownStar, PlayerView
from workbench.post.captions import by_name, one_line
from workbench.post.chart import symbols
from workbench.post.chart.hatching import rim, wash
from workbench.post.chart.heading import chart_title, heading
from workbench.post.chart.legend import legend
from workbench.post.chart.starmap import StarMap, own_side
from workbench.post.chart.window import ChartWindow, border
from workbench.post.drawing.colours import GREY, INK
from workbench.post.drawing.figure import Box, Lines, Mark, Pen, Words
from workbench.post.drawing.fonts import shortened
from workbench.post.drawing.paper import PageSize, blank_pdf, finished, paper_size
from workbench.post.drawing.pdf import print_marks
from workbench.space.squares import CHART_HEIGHT, CHART_WIDTH, Square, square_text

_COLUMNS = ((1, 60), (56, 115), (111, 170))
_ROWS = ((141, 220), (71, 150), (1, 80))
TILES = tuple(((west, south), (east, north)) for south, north in _ROWS for west, east in _COLUMNS)
_FIRST_TILE_PAGE = 2
_SCALE = 8.3
_WIDTH = 60 * _SCALE
_INDEX_ROWS = 66
_INDEX_SIZE = 7.2


def chart_pages_pdf(view: PlayerView) -> bytes:
    paper = paper_size(view)
    canvas = blank_pdf(chart_title(view), paper)
    for number, (part, shapes) in enumerate(_pages(view, paper), 1):
        title = heading(view, (_left(paper), paper[1] - 42), _WIDTH, 12, f"Page {number}: {part}")
        print_marks(canvas, [*title, *shapes])
        canvas.bookmarkPage(str(number))
        canvas.addOutlineEntry(part, str(number))
        canvas.showPage()
    return finished(canvas)


def page_of(square: Square) -> int:
    """The page on which the square lies nearest the middle."""

    def nearest(spans: Sequence[tuple[int, int]], value: int) -> int:
        return min(range(len(spans)), key=lambda index: abs(sum(spans[index]) - 2 * value))

    return _FIRST_TILE_PAGE + nearest(_ROWS, square[1]) * len(_COLUMNS) + nearest(_COLUMNS, square[0])


def _left(paper: PageSize) -> float:
    return (paper[0] - _WIDTH) / 2


def _pages(view: PlayerView, paper: PageSize) -> Iterator[tuple[str, Iterator[Mark]]]:
    yield "key", _key(view, paper)
    for index, (first, last) in enumerate(TILES):
        window = ChartWindow((_left(paper), paper[1] - 76 - 80 * _SCALE), _SCALE, first, last)
        yield f"x {first[0]}–{last[0]}, y {first[1]}–{last[1]}", _tile(view, window, index)
    named = sorted(
        (star for star in view.stars if star.name), key=lambda s: (str(s.name).casefold(), s.number)
    )
    for part, stars, columns in (("stars by name", named, 2), ("stars by number", list(view.stars), 4)):
        for start in range(0, len(stars), columns * _INDEX_ROWS):
            page = stars[start : start + columns * _INDEX_ROWS]
            yield f"index of {part}", _index(page, paper, columns, with_names=stars is named)
    fleets = by_name(view.fleets)
    for start in range(0, len(fleets), 3 * _INDEX_ROWS):
        yield "index of fleets", _fleet_index(fleets[start : start + 3 * _INDEX_ROWS], paper)


def _tile(view: PlayerView, window: ChartWindow, index: int) -> Iterator[Mark]:
    yield from StarMap(view, window).marks()
    yield from border(window)
    row, column = divmod(index, len(_COLUMNS))
    neighbours = [
        f"{way}: page {_FIRST_TILE_PAGE + (row + down) * len(_COLUMNS) + column + across}"
        for way, across, down in (("North", 0, -1), ("West", -1, 0), ("East", 1, 0), ("South", 0, 1))
        if 0 <= row + down < len(_ROWS) and 0 <= column + across < len(_COLUMNS)
    ]
    left, bottom, right, _ = window.box
    yield Words(((left + right) / 2, bottom - 24), "     ".join(neighbours), 7.5, GREY)


def _key(view: PlayerView, paper: PageSize) -> Iterator[Mark]:
    scale = 2.35
    window = ChartWindow(((paper[0] - CHART_WIDTH * scale) / 2, paper[1] - 72 - CHART_HEIGHT * scale), scale)
    yield from _overview(view, window)
    for number, (first, last) in enumerate(TILES, _FIRST_TILE_PAGE):
        left, bottom = window.point(first[0] - 0.5, first[1] - 0.5)
        right, top = window.point(last[0] + 0.5, last[1] + 0.5)
        yield Lines([Box(left, bottom, right, top).rim], Pen(INK, width=0.5))
        yield Words(((left + right) / 2, (bottom + top) / 2 - 9), str(number), 26, GREY, bold=True)
    note = "The pages overlap. North is up. A square is (x,y): x along the foot, y up the side."
    yield Words((paper[0] / 2, window.origin[1] - 16), note, 7.8, GREY)
    yield from legend(view, (_left(paper), window.origin[1] - 34), _WIDTH, rows=8)


def _overview(view: PlayerView, window: ChartWindow) -> Iterator[Mark]:
    for zone in view.zones:
        if zone.kind.impassable:
            yield wash(zone.kind, set(zone.squares), window)
            yield rim(zone.kind, set(zone.squares), window)
    yield from symbols.suns([window.point(*star.at) for star in view.stars], 1, 3.2)
    for star in view.stars:
        if star.owner:
            yield from symbols.held([window.point(*star.at)], 3.6, star.owner, star.owner is own_side(view))


def _index(stars: Sequence[KnownStar], paper: PageSize, columns: int, with_names: bool) -> Iterator[Mark]:
    rows, width, top = -(-len(stars) // columns), _WIDTH / columns, paper[1] - 82
    for column in range(-(-len(stars) // rows)):
        left, right = _left(paper) + column * width, _left(paper) + (column + 1) * width - 22
        yield Lines([[(left, top - 3), (right, top - 3)]], Pen(GREY))
        yield from _index_row(
            left, right, top, ("Star", "Name" if with_names else "", "Square", "Page"), True
        )
        for row, star in enumerate(stars[column * rows : (column + 1) * rows], 1):
            name = shortened(one_line(star.name or ""), _INDEX_SIZE, width - 125) if with_names else ""
            cells = (str(star.number), name, square_text(star.at), str(page_of(star.at)))
            yield from _index_row(left, right, top - 3 - row * 10, cells, bool(star.name) and not with_names)


def _fleet_index(fleets: Sequence[Fleet], paper: PageSize) -> Iterator[Mark]:
    rows, width, top = -(-len(fleets) // 3), _WIDTH / 3, paper[1] - 82
    for column in range(-(-len(fleets) // rows)):
        left, right = _left(paper) + column * width, _left(paper) + (column + 1) * width - 14
        yield Lines([[(left, top - 3), (right, top - 3)]], Pen(GREY))
        yield from _index_row(left - 26, right, top, ("", "Fleet", "Square", "Page"), True)
        for row, fleet in enumerate(fleets[column * rows : (column + 1) * rows], 1):
            name = shortened(one_line(fleet.name), _INDEX_SIZE, width - 88)
            cells = ("", name, square_text(fleet.at), str(page_of(fleet.at)))
            yield from _index_row(left - 26, right, top - 3 - row * 10, cells, False)


def _index_row(left: float, right: float, y: float, cells: Sequence[str], bold: bool) -> Iterator[Words]:
    number, name, square, page = cells
    for x, cell in ((left + 18, number), (right - 30, square), (right, page)):
        if cell:
            yield Words((x, y), cell, _INDEX_SIZE, anchor="end", bold=bold)
    if name:
        yield Words((left + 26, y), name, _INDEX_SIZE, anchor="start", bold=bold)
