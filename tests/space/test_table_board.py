import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.errors import Illegal
from workbench.rules.dice import Dice
from workbench.space.board import FAR
from workbench.space.boards import board_for, roll_layout
from workbench.space.layout import Game, Layout
from workbench.space.legs import Bearing, Leg
from workbench.space.squares import Direction

SCENE = Layout(Game.TABLE, stars=((2400, 2400),), planets=((2400, 3000),))
TABLE = board_for(SCENE)
TRAIL = board_for(SCENE, None, [(1000, y) for y in range(1000, 1250, 50)])


def walk(start, heading, points, *legs, board=TABLE, off=None):
    return board.walk(start, heading, points, tuple(Bearing(*leg) for leg in legs), off)


def test_14_a_point_of_speed_is_half_an_inch():
    made = walk((1000, 1000), None, 5, (90, 120), (0, 300))
    assert (made.end, made.points, made.legs) == ((1120, 1130), 5, (Bearing(90, 120), Bearing(0, 130)))
    assert made.fault.rule == "9.2"


@pytest.mark.parametrize(
    ("legs", "legal"),
    [
        ([(90, 50), (180, 50)], True),
        ([(91, 50)], False),
        ([(90, 49), (180, 50)], False),
        ([(45, 10), (90, 50)], True),
    ],
)
def test_14_at_most_90_degrees_in_any_half_inch(legs, legal):
    assert (walk((1000, 1000), 0, 4, *legs).fault is None) is legal


def test_14_a_ship_may_touch_a_body_but_not_pass_into_it():
    assert walk((2400, 2025), 0, 10, (0, 500)).end == (2400, 2175)
    assert walk((2325, 2800), 0, 10, (0, 500)).fault is None
    assert walk((2326, 2800), 0, 10, (0, 500)).fault.rule == "9.2"


def test_14_fire_that_grazes_a_star_or_planet_is_clear_and_a_hair_nearer_is_blocked():
    assert TABLE.range((2200, 2100), (2200, 2700)) == 600
    assert TABLE.range((2201, 2100), (2201, 2700)) == FAR
    assert TABLE.range((2350, 2800), (2350, 3200)) == 400
    assert TABLE.line_of_fire((2351, 2800), (2351, 3200)) == ()


def test_14_a_slanting_graze_is_exact():
    """The line touches the star at (120, 160) from its centre, on a 3-4-5 triangle."""
    assert TABLE.range((2280, 2740), (2760, 2380)) == 600
    assert TABLE.range((2280, 2739), (2760, 2380)) == FAR


def test_14_ranges_are_centre_to_centre():
    assert [TABLE.gun_range(printed) for printed in (40, 32, 24, 16)] == [800, 650, 500, 350]
    assert TABLE.in_range((100, 100), (300, 100), TABLE.tractor_range)
    assert not TABLE.in_range((100, 100), (300, 101), TABLE.tractor_range)
    assert (TABLE.range_text(650), TABLE.spot_text((1250, 300))) == ('6.5"', "(12.5,3)")


def test_14_ships_are_half_an_inch_across_and_beside_within_half_an_inch():
    assert [TABLE.overlap((100, 100), (100 + gap, 100)) for gap in (49, 50)] == [True, False]
    assert [TABLE.beside((100, 100), (100 + gap, 100)) for gap in (100, 101)] == [True, False]
    assert [TABLE.beside_body((2400, y), (2400, 3000)) for y in (3125, 3126)] == [True, False]


def test_14_an_offal_trail_is_half_an_inch_wide_and_has_no_gaps():
    assert TRAIL.range((900, 1025), (1100, 1025)) == FAR
    assert TRAIL.range((975, 900), (975, 1300)) == 400
    assert TRAIL.range((976, 900), (976, 1300)) == FAR
    assert TRAIL.range((1000, 1100), (1200, 1100)) == 200


def test_10_6_entering_a_trail_must_be_the_only_step():
    assert walk((850, 1100), None, 10, (90, 500), board=TRAIL).end == (950, 1100)
    inside = walk((950, 1100), None, 10, (90, 500), board=TRAIL)
    assert (inside.end, inside.offal) == ((1000, 1100), (1000, 1100))
    assert walk((1000, 1100), None, 10, (90, 500), board=TRAIL).end == (1500, 1100)


def test_14_the_edge_is_a_wall_save_for_a_merchant_at_the_far_end():
    assert walk((100, 4750), 0, 2, (0, 100)).end == (100, 4800)
    assert walk((100, 4750), 0, 2, (0, 100), off=Direction.N).ran_off
    assert TABLE.run_off((100, 4700), 0, 2, Direction.N) is None
    assert "degrees and inches" in TABLE.walk((100, 100), 0, 2, (Leg(Direction.N, 1),)).fault.text


def test_14_a_route_reaches_a_chosen_point_astern():
    legs = TABLE.route((1000, 1000), 0, 10, (1013, 777))
    assert TABLE.distance(TABLE.walk((1000, 1000), 0, 10, legs).end, (1013, 777)) <= 4
    assert TABLE.route((1000, 1000), 0, 10, (1000, 1600)) is None


@given(st.integers(2200, 2600), st.integers(2700, 3300), st.sampled_from([None, 0, 37, 195]))
def test_9_2_every_move_offered_on_the_table_is_legal(x, y, heading):
    board = board_for(SCENE, None, [(2250, y) for y in range(2800, 3000, 50)])
    start = next(board.free_spots((x, y)))
    moves = board.moves(start, heading, 4)
    for row, spot in enumerate(moves.spots.tolist()):
        made = board.walk(start, heading, 4, moves.legs(row))
        assert (made.end, made.fault) == (tuple(spot), None)


def test_14_two_stars_stand_16_inches_apart_each_with_its_planets():
    first, second = [1, 1, 2, 4, 1], [1, 2, 6, 1, 6]
    layout = roll_layout(Game.TABLE, Dice(b"", queue=first + second), stars=2)
    assert layout.stars == ((1600, 2400), (3200, 2400))
    assert layout.planets == ((1600, 3000), (1600, 2100), (4759, 3300), (3200, 4200))
    with pytest.raises(Illegal, match="cannot have 2 stars"):
        roll_layout(Game.HEXES, Dice(b""), stars=2)
