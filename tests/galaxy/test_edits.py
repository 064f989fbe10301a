import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs

from tests.galaxy.skies import generated, laid_out
from workbench.errors import Refusal, Unreadable
from workbench.galaxy import pattern, star_edits, zone_edits
from workbench.galaxy.draft import GalaxyDraft
from workbench.galaxy.lookup import find_star, passage
from workbench.galaxy.map import Galaxy
from workbench.rules.sides import Side
from workbench.space.systems import System
from workbench.space.zones import ZoneKind

SKY = zone_edits.paint(
    laid_out((5, 5), Phrog=(20, 20), Rana=(30, 20)), ZoneKind.NEBULA, frozenset({(25, 20)})
)
SYSTEM = System(((40, 46),), (40, 46))


def test_a_moved_star_takes_the_number_of_its_new_place():
    assert star_edits.move(SKY, (5, 5), (5, 200)).numbers == {(5, 200): 1, (20, 20): 2, (30, 20): 3}


@pytest.mark.parametrize(
    ("end", "cause"),
    [((171, 5), "off the chart"), ((20, 20), "already holds Phrog"), ((25, 20), "impassable")],
)
def test_a_star_cannot_go_where_no_star_can_be(end, cause):
    with pytest.raises(Refusal, match=cause):
        star_edits.move(SKY, (5, 5), end)


def test_swapped_stars_leave_their_planets_behind():
    dealt = SKY.with_star(structs.replace(SKY.star_at((5, 5)), system=SYSTEM))
    swapped = star_edits.swap(dealt, (5, 5), (20, 20))
    assert (swapped.home(Side.PHROG).at, swapped.home(Side.PHROG).system) == ((5, 5), SYSTEM)
    assert (swapped.star_at((20, 20)).kind, swapped.star_at((20, 20)).system) == ("numbered", None)


def test_a_printed_name_brings_its_kind_and_another_name_does_not():
    tadpole, own = (star_edits.rename(SKY, (5, 5), name).star_at((5, 5)) for name in (" tadpole", "Łódź"))
    assert (tadpole.name, tadpole.kind, tadpole.production, tadpole.suns) == ("Tadpole", "allied home", 8, 2)
    assert (own.name, own.kind, own.production) == ("Łódź", "numbered", 1)
    assert star_edits.rename(SKY, (30, 20), "").star_at((30, 20)).kind == "numbered"


@pytest.mark.parametrize("name", ["RANA", "star 12", "12", "a; b", "<b>", "x" * 31])
def test_a_name_that_orders_could_not_use_is_refused(name):
    with pytest.raises(Refusal, match=r"already at|would not do in orders"):
        star_edits.rename(SKY, (5, 5), name)


def test_only_the_stars_still_missing_are_offered():
    assert star_edits.unplaced(generated(0)) == []
    assert [row.name for row in star_edits.unplaced(SKY)][:2] == ["Tode", "Tadpole"]


def test_paint_flows_round_stars_and_joins_the_zone_that_it_touches():
    painted = zone_edits.paint(SKY, ZoneKind.NEBULA, zone_edits.stroke([(26, 20), (31, 20)], 1))
    assert [(zone.name, [x for x, _ in zone.squares]) for zone in painted.zones] == [
        ("Alpha", [25, 26, 27, 28, 29, 31])
    ]
    assert zone_edits.paint(painted, ZoneKind.NEBULA, frozenset({(90, 90)})).zones[-1].name == "Beta"


strokes = st.lists(st.tuples(st.floats(1, 170), st.floats(1, 220)), min_size=1, max_size=2)


@pytest.mark.slow
@given(st.lists(st.tuples(st.sampled_from([*pattern.SYMMETRIC, None]), strokes), max_size=5))
def test_2_4_painting_and_erasing_keep_the_symmetry(moves):
    galaxy = SKY
    for kind, points in moves:
        squares = zone_edits.stroke(points, 3)
        try:
            galaxy = zone_edits.paint(galaxy, kind, squares) if kind else zone_edits.erase(galaxy, squares)
        except Refusal as refusal:
            assert "no room" in str(refusal)
    shapes = {(zone.kind, frozenset(zone.squares)) for zone in galaxy.zones if zone.kind in pattern.SYMMETRIC}
    assert {(kind, frozenset((171 - x, 221 - y) for x, y in shape)) for kind, shape in shapes} == shapes
    assert not any(at in galaxy.numbers for zone in galaxy.zones for at in zone.squares)


def test_a_domain_placed_again_moves_and_stays_on_the_chart():
    galaxy = zone_edits.place_domain(Galaxy(()), Side.PIRATE, (80, 80))
    (zone,) = zone_edits.place_domain(galaxy, Side.PIRATE, (170, 1), upright=True).zones
    assert (zone.squares[0], zone.squares[-1], len(zone.squares)) == ((161, 1), (170, 20), 200)


def test_a_draft_put_away_can_still_be_undone_and_redone():
    draft = GalaxyDraft(SKY)
    draft.change(Galaxy(()))
    draft.change(generated(0))
    draft.undo()
    draft = GalaxyDraft.from_bytes(draft.to_bytes())
    assert (draft.galaxy, draft.unsaved) == (Galaxy(()), True)
    draft.redo()
    assert draft.galaxy == generated(0)
    draft.undo()
    draft.undo()
    assert (draft.galaxy, draft.unsaved) == (SKY, False)


def test_a_damaged_draft_is_refused():
    with pytest.raises(Unreadable, match="damaged"):
        GalaxyDraft.from_bytes(GalaxyDraft(SKY).to_bytes()[:-5])


def test_3_1_planets_dealt_meanwhile_reach_an_unsaved_draft():
    draft = GalaxyDraft(SKY)
    draft.change(star_edits.delete(SKY, (30, 20)))
    draft.follow(SKY.with_star(structs.replace(SKY.star_at((5, 5)), system=SYSTEM)))
    assert (len(draft.galaxy.stars), draft.galaxy.star_at((5, 5)).system) == (2, SYSTEM)


def test_a_star_is_found_by_name_or_number():
    view = GalaxyDraft(SKY).view()
    assert {find_star(view, words).at for words in ("rana", "Ra", "2", "star 2", "#2")} == {(30, 20)}
    with pytest.raises(Refusal, match="Did you mean Rana"):
        find_star(view, "Rama")
    with pytest.raises(Refusal, match="no star 0"):
        find_star(view, "0")


def test_a_passage_goes_round_what_is_impassable_and_tells_of_hazards():
    galaxy = zone_edits.paint(SKY, ZoneKind.GRABBER, frozenset({(29, 20)}))
    way = passage(GalaxyDraft(galaxy).view(), (20, 20), (30, 20))
    assert (way.cost, way.crosses) == (12, (ZoneKind.GRABBER,))
