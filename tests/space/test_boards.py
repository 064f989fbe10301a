"""Moves and ranges on squares, and what every board must do alike."""

from collections import deque
from itertools import combinations, islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.errors import Unreadable
from workbench.rules.dice import Dice
from workbench.space.board import FAR, spots_array
from workbench.space.boards import board_for, in_own_end, line_up, roll_layout
from workbench.space.layout import Game, Layout
from workbench.space.legs import Bearing, Leg
from workbench.space.square_board import board_of, edge_point, straight_line
from workbench.space.squares import Direction

N, NE, E, SE, S, SW, W, NW = Direction


def squares(offal=(), **scenery):
    return board_for(Layout(**{key: tuple(spots) for key, spots in scenery.items()}), None, offal)


def walk(board, start, heading, points, text):
    return board.walk(
        start, heading, points, tuple(Leg(Direction(leg[:-1]), int(leg[-1])) for leg in text.split())
    )


def test_9_2_a_diagonal_costs_two_and_a_plot_is_cut_at_the_ships_speed():
    made = walk(squares(), (10, 10), None, 8, "E5 NE2")
    assert (made.end, made.points, made.heading) == ((16, 11), 7, 45)
    assert (made.legs, made.fault.rule) == ((Leg(E, 5), Leg(NE, 1)), "9.2")


@pytest.mark.parametrize(
    ("heading", "text", "end"),
    [(0, "E1 S1", (11, 9)), (0, "SE1", (10, 10)), (0, "N1 S1", (10, 11)), (None, "S1", (10, 9))],
)
def test_9_2_a_ship_turns_at_most_90_degrees_a_step_unless_at_rest(heading, text, end):
    assert walk(squares(), (10, 10), heading, 4, text).end == end


def test_9_2_stars_and_planets_block():
    board = squares(stars=[(40, 40)], planets=[(40, 46)])
    assert walk(board, (35, 41), None, 9, "E9").end == (38, 41)
    assert "planet blocks (40,46)" in walk(board, (40, 43), None, 9, "N9").fault.text


def test_7_1_a_diagonal_needs_one_open_square_beside_it():
    assert walk(squares(planets=[(11, 10)]), (10, 10), None, 2, "NE1").end == (11, 11)
    assert walk(squares(planets=[(11, 10), (10, 11)]), (10, 10), None, 2, "NE1").fault.rule == "7.1"


def test_9_2_a_ship_at_rest_reaches_every_square_within_its_speed():
    assert len(squares().reachable((10, 10), None, 10)) == 1 + 4 * sum(range(11))


def test_9_2_a_ship_under_way_cannot_stop_just_astern():
    assert (10, 9) not in squares().reachable((10, 10), 0, 2)
    assert (10, 9) in squares().reachable((10, 10), 0, 3)


def test_9_3_squares_run_on_past_the_edge_but_not_into_a_wall():
    assert walk(squares(), (79, 40), None, 4, "E4").end == (83, 40)
    assert [board_of(spot) for spot in [(80, 1), (81, 1), (0, 0)]] == [(0, 0), (1, 0), (-1, -1)]
    made = walk(squares(walls=[(1, 0)]), (79, 40), None, 4, "E4")
    assert (made.end, made.fault.rule) == ((80, 40), "9.3")


def test_8_2_entry_points_and_the_free_squares_nearest_them():
    assert [edge_point(side) for side in (SW, S, E, NE)] == [(1, 1), (40, 1), (80, 40), (80, 80)]
    assert edge_point(W, (1, -1)) == (81, -40)
    free = squares(planets=[(5, 6)]).free_spots((5, 5), taken=[(5, 5), (6, 5)])
    assert set(islice(free, 2)) == {(4, 5), (5, 4)}


def test_9_4_the_straight_line():
    assert straight_line((1, 1), (4, 2)) == [(1, 1), (2, 1), (3, 2), (4, 2)]


def test_9_5_a_ship_lands_from_any_square_round_a_planet_or_star():
    board = squares(stars=[(40, 40)], planets=[(40, 46)])
    assert [board.beside_body(spot, (40, 46)) for spot in [(41, 47), (40, 48)]] == [True, False]
    assert [board.beside_body(spot, (40, 40)) for spot in [(42, 42), (43, 40)]] == [True, False]


def test_10_1_fire_bends_round_a_star():
    board = squares(stars=[(40, 40)])
    assert board.range((30, 40), (50, 40)) == 20 + 2 * 2
    assert board.range((30, 40), (50, 42)) == 22
    assert board.range((30, 40), (50, 40), limit=23) == FAR
    assert len(board.line_of_fire((30, 40), (50, 40))) == 25


def test_10_6_a_diagonal_line_of_offal_stops_fire_and_a_ring_shuts_it_out():
    assert squares([(10, 11), (11, 10)]).range((10, 10), (11, 11)) == 6
    ring = squares([(9, 10), (11, 10), (10, 9), (10, 11)])
    assert (ring.range((10, 10), (20, 10), 44), ring.line_of_fire((10, 10), (20, 10))) == (FAR, ())


def test_10_6_offal_under_either_ship_does_not_block():
    assert squares([(10, 10), (15, 10)]).range((10, 10), (15, 10)) == 5


def test_10_6_entering_offal_must_be_the_only_step():
    board = squares([(12, 10)])
    assert walk(board, (10, 10), None, 5, "E5").end == (11, 10)
    inside = walk(board, (11, 10), None, 5, "E5")
    assert (inside.end, inside.offal, inside.fault.rule) == ((12, 10), (12, 10), "10.6")
    assert walk(board, (12, 10), None, 5, "E5").end == (17, 10)


def test_a_leg_of_another_board_or_of_endless_length_is_cut():
    assert squares().walk((1, 1), None, 4, (Leg(N, 1), Bearing(45, 100))).end == (1, 2)
    assert squares().walk((1, 1), None, 4, (Leg(N, 10**12),)).end == (1, 5)


CELLS = st.tuples(st.integers(1, 9), st.integers(1, 9))


def searched(board, a, b):
    steps, queue = {a: 0}, deque([a])
    while queue:
        spot = queue.popleft()
        for there in board.touching(spot):
            free = there == b or (board.is_open(there) and there not in board.offal)
            if there not in steps and free and min(there) >= -2 and max(there) <= 12:
                steps[there] = steps[spot] + 1
                queue.append(there)
    return steps.get(b, FAR)


@pytest.mark.parametrize("game", [Game.SQUARES, Game.HEXES])
@given(a=CELLS, b=CELLS, offal=st.sets(CELLS, max_size=30))
def test_10_1_range_agrees_with_a_breadth_first_search(game, a, b, offal):
    board = board_for(Layout(game), None, offal)
    assert board.range(a, b, 40) == board.range(b, a, 40) == searched(board, a, b)


@pytest.mark.parametrize("game", [Game.SQUARES, Game.HEXES])
@given(start=CELLS, planets=st.sets(CELLS, max_size=8), offal=st.sets(CELLS, max_size=12), data=st.data())
def test_9_2_every_move_offered_on_a_grid_is_legal(game, start, planets, offal, data):
    walls = ((-1, 0),) if game is Game.SQUARES else ()
    board = board_for(Layout(game, planets=tuple(planets - {start}), walls=walls), None, offal)
    heading, points = (
        data.draw(st.sampled_from([None, *board.compass.values()])),
        data.draw(st.integers(0, 5)),
    )
    reachable, moves = board.reachable(start, heading, points), board.moves(start, heading, points)
    quick = [(tuple(spot), moves.legs(row)) for row, spot in enumerate(moves.spots.tolist())]
    assert {spot for spot, _ in quick} <= set(reachable)
    for spot, legs in [*reachable.items(), *quick]:
        made = board.walk(start, heading, points, legs)
        assert (made.end, made.fault) == (spot, None)


@pytest.mark.parametrize("game", Game)
@given(spots=st.lists(st.tuples(st.integers(1, 35), st.integers(1, 45)), min_size=1, max_size=5))
def test_distances_in_bulk_and_places_in_a_drawing_agree_with_single_ones(game, spots):
    board = board_for(Layout(game))
    table = board.distances(spots_array(spots), spots_array(spots)).tolist()
    assert table == [[board.distance(a, b) for b in spots] for a in spots]
    assert [board.spot_at(board.point(spot)) for spot in spots] == spots
    assert [board.read_spot(*board.written(spot)) for spot in spots] == spots


@pytest.mark.parametrize("place", [(1.5, 2), (float("nan"), 1), (1e300, 1)])
def test_a_place_that_is_no_square_is_refused(place):
    with pytest.raises(Unreadable, match="not a place"):
        squares().read_spot(*place)


@pytest.mark.parametrize("game", [Game.HEXES, Game.DOUBLE_HEXES, Game.TABLE])
@pytest.mark.parametrize("end", [N, S])
def test_14_a_fleet_lines_up_on_free_spots_at_its_own_end(game, end):
    board = board_for(roll_layout(game, Dice(b"line")))
    spots = line_up(board, end, 60)
    assert all(
        board.is_open(s) and in_own_end(board, s, end) and not in_own_end(board, s, end.opposite)
        for s in spots
    )
    assert not any(board.overlap(a, b) for a, b in combinations(spots, 2))
