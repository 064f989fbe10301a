import re
from itertools import combinations, product

import pytest
from msgspec.structs import replace

from tests.post.views import PHROG, TODE, flowed, galaxy, midgame, opening, pages, referees, with_letter
from workbench.intel.events import Voyage, WeekRecord
from workbench.intel.view import KnownStar, Outlook
from workbench.post.chart import chart_pages_pdf, chart_pdf
from workbench.post.chart.hatching import HATCHES, hatching
from workbench.post.chart.pages import TILES, page_of
from workbench.post.chart.sheet import WHOLE_CHART, sheet_scene
from workbench.post.chart.starmap import ChartLayer, StarMap
from workbench.post.chart.window import ChartWindow
from workbench.post.drawing.figure import Disc, Lines, Words
from workbench.post.drawing.fonts import BOLD, REGULAR, text_width
from workbench.space.zones import ZoneKind


def box_of(words):
    width = text_width(words.text, words.size, BOLD if words.bold else REGULAR)
    left = words.at[0] - width * {"start": 0, "middle": 0.5, "end": 1}[words.anchor]
    return left, words.at[1] - 0.2 * words.size, left + width, words.at[1] + 0.76 * words.size


def overlap(a, b):
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def marks_of(kind, view):
    return [mark for mark in StarMap(view, WHOLE_CHART).marks() if isinstance(mark, kind)]


def huddle():
    """A hand-made galaxy may put a hundred stars side by side in a corner."""
    squares = product(range(1, 11), range(211, 221))
    return replace(opening(), stars=tuple(KnownStar(n, at, 1) for n, at in enumerate(squares, 1)))


@pytest.mark.slow
def test_2_1_the_chart_is_17_by_22_inches_of_vectors_with_every_star_searchable():
    (page,) = pages(chart_pdf(opening()))
    assert (page.width, page.height, page.images) == (17 * 72, 22 * 72, [])
    left, bottom, right, top = WHOLE_CHART.box
    inside = page.within_bbox((left, page.height - top, right, page.height - bottom))
    text = f" {flowed(inside.extract_text(use_text_flow=True))} "
    for star in opening().stars:
        assert f" {star.number} {star.name or ''}" in text


def test_2_1_square_1_1_is_in_the_south_west_and_a_star_lies_at_its_numbers():
    view = replace(opening(), stars=(KnownStar(1, (35, 200), 1),), zones=())
    (dot,) = marks_of(Disc, view)
    numbers = [mark for mark in sheet_scene(view) if isinstance(mark, Words)]
    assert any(mark.text == "35" and mark.at[0] == dot.centre[0] for mark in numbers)
    assert any(mark.text == "200" and abs(mark.at[1] - dot.centre[1]) < 3 for mark in numbers)
    assert dot.centre[0] < 17 * 72 / 4 and dot.centre[1] > 22 * 72 * 3 / 4


@pytest.mark.parametrize("make", [opening, lambda: referees(2), lambda: midgame(500), huddle])
def test_no_label_touches_another_or_a_star_and_no_star_goes_without(make):
    view = make()
    boxes = [box_of(mark) for mark in sheet_scene(view) if isinstance(mark, Words)]
    assert not [(a, b) for a, b in combinations(boxes, 2) if overlap(a, b)]
    dots = [(x - 2, y - 2, x + 2, y + 2) for x, y in (WHOLE_CHART.point(*star.at) for star in view.stars)]
    assert not [box for box, dot in product(boxes, dots) if overlap(box, dot)]
    labelled = {words.text.split()[0] for words in marks_of(Words, view)}
    assert labelled >= {str(star.number) for star in view.stars}


def test_13_the_enemys_home_is_drawn_like_any_numbered_star():
    at = galaxy().home(TODE).at
    home = next(star for star in opening().stars if star.at == at)
    plain = next(star for star in opening().stars if not star.name and star.suns == 1 and star.at != at)
    alone = [replace(opening(), stars=(replace(star, number=7, at=at),)) for star in (home, plain)]
    assert chart_pdf(alone[0]) == chart_pdf(alone[1])
    assert [words.text for words in marks_of(Words, replace(alone[0], zones=()))] == ["7"]


def test_13_the_chart_shows_the_enemys_stars_with_the_week_fleets_sightings_and_cargo():
    view = midgame()
    labels = [words.text for words in marks_of(Words, view)]
    for star in (star for star in view.stars if star.owner is TODE):
        assert " ".join(filter(None, [str(star.number), star.name, f"(wk {star.seen})"])) in labels
    assert {"Convoy 1", "1 seen wk 2", "3 GU"} <= set(labels)


def test_tracks_are_solid_and_routes_ahead_are_dashed():
    fleet = replace(midgame().fleets[0], at=(12, 10))
    flown = WeekRecord(1, voyages=(Voyage(PHROG, fleet.name, ((10, 10), (11, 10), (12, 10))),) * 2)
    ahead = Outlook(fleet.name, ((13, 11), (14, 12)), ())
    view = replace(opening(), fleets=(fleet,), weeks=(flown,), outlooks=(ahead,))
    drawn = [(line, bool(mark.pen.dash)) for mark in marks_of(Lines, view) for line in mark.lines]
    point = WHOLE_CHART.point
    assert drawn.count(([point(10, 10), point(12, 10)], False)) == 1
    assert drawn.count(([point(12, 10), point(14, 12)], True)) == 1


def test_every_kind_of_zone_has_its_own_pattern_apart_from_colour():
    window, squares = ChartWindow((0, 0), 10), {(1, 1), (2, 1), (2, 2)}
    patterns = {
        str([getattr(mark, "lines", "dot") for mark in hatching(kind, squares, window)]) for kind in HATCHES
    }
    assert len(patterns) == len(ZoneKind)


@pytest.mark.slow
def test_only_the_referees_chart_is_marked_secret_and_on_every_page():
    few = replace(referees(), stars=referees().stars[:5], zones=())
    for page in [*pages(chart_pdf(few)), *pages(chart_pages_pdf(few))]:
        assert "SECRET: for the referee only" in "".join(char["text"] for char in page.chars)
    assert not any("SECRET" in getattr(mark, "text", "") for mark in sheet_scene(opening()))


@pytest.mark.slow
@pytest.mark.parametrize(("paper", "size"), [("Letter", (612, 792)), ("A4", (595, 842))])
def test_the_pages_fit_the_paper_hide_no_text_and_the_index_finds_every_star(paper, size):
    view = replace(with_letter(midgame(), paper=paper), campaign="A very long name " * 20)
    printed = pages(chart_pages_pdf(view))
    for page in printed:
        assert (round(page.width), round(page.height)) == size
        assert all(18 < c["x0"] < size[0] - 18 and 18 < c["top"] < size[1] - 25 for c in page.chars)
    texts = [flowed(page.extract_text(use_text_flow=True)) for page in printed]
    index = " ".join(texts[1 + len(TILES) :])
    for star in view.stars:
        number = page_of(star.at)
        assert f"{star.number} ({star.at[0]},{star.at[1]}) {number}" in index
        assert re.search(rf"\b{star.number} {star.name or ''}", texts[number - 1] + " ")
    assert "Dorsata" not in texts[page_of((1, 1)) - 1]


@pytest.mark.slow
def test_no_fleet_goes_without_its_name_in_a_crowd():
    view = midgame(300, per_fleet=1)
    crowd = tuple(replace(fleet, at=(80 + n % 12, 100 + n // 24)) for n, fleet in enumerate(view.fleets))
    labels = [words.text for words in marks_of(Words, replace(view, fleets=crowd))]
    assert [labels.count(fleet.name) for fleet in crowd] == [1] * 300


@pytest.mark.slow
def test_a_numbered_family_in_one_square_has_one_label_and_the_index_has_each_fleet():
    first = midgame().fleets[0]
    names = [*(f"Eyes {n}" for n in (*range(1, 13), 20)), "Guard"]
    view = replace(opening(), stars=(), zones=(), fleets=tuple(replace(first, name=name) for name in names))
    assert {words.text for words in marks_of(Words, view)} == {"Eyes 1-12", "Eyes 20", "Guard"}
    index = flowed(pages(chart_pages_pdf(view))[-1].extract_text())
    assert all(f"{name} ({first.at[0]},{first.at[1]}) {page_of(first.at)}" in index for name in names)


def test_2_2_a_named_star_has_its_worth_beside_its_name():
    rana = next(star for star in opening().stars if star.name == "Rana")
    name, worth = sorted(marks_of(Words, replace(opening(), stars=(rana,), zones=())), key=lambda w: w.at)
    assert (name.text, worth.text, name.at[1]) == (f"{rana.number} Rana", "· 2 MT", worth.at[1])


def test_the_front_lies_above_the_tracks_which_are_paler_than_a_fleet():
    layers = [(layer, list(marks)) for layer, marks in StarMap(midgame(), WHOLE_CHART).layers()]
    order = [layer for layer, _ in layers]
    assert order.index(ChartLayer.TRACKS) < order.index(ChartLayer.SIGHTINGS) < order.index(ChartLayer.STARS)
    track = layers[order.index(ChartLayer.TRACKS)][1][0]
    assert min(bytes.fromhex(track.pen.stroke[1:])) > 160


def test_the_layer_of_changes_marks_the_stars_gained_and_the_battle():
    view = midgame()
    changes = list(dict(StarMap(view, WHOLE_CHART).layers())[ChartLayer.CHANGES])
    gained = {WHOLE_CHART.point(*event.at) for event in view.weeks[1].events}
    assert {mark.centre for mark in changes if isinstance(mark, Disc)} == gained
    assert sum(len(mark.lines) for mark in changes if isinstance(mark, Lines)) == 1
