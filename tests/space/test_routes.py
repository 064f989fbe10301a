from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.space.search import costs_from, legal
from workbench.space.routes import UNREACHABLE, Terrain, route_cost, weeks_needed

OPEN = Terrain(frozenset())
# A walled corner of the chart keeps the plain search small.
WALL = frozenset((x, y) for x in range(1, 14) for y in range(1, 14) if 13 in (x, y))
corner = st.tuples(st.integers(1, 12), st.integers(1, 12))
anywhere = st.tuples(st.integers(1, 170), st.integers(1, 220))


def test_7_1_a_straight_step_costs_one_and_a_diagonal_two():
    assert route_cost((5, 5), [(5, 6)]) == 1
    assert route_cost((5, 5), [(6, 6), (7, 6)]) == 3


def test_7_1_a_diagonal_needs_one_square_beside_it_open():
    assert Terrain(frozenset({(5, 6)})).route((5, 5), (6, 6)) == [(6, 6)]
    pinched = Terrain(frozenset({(5, 6), (6, 5)}))
    assert not pinched.can_step((5, 5), (6, 6))
    assert route_cost((5, 5), pinched.route((5, 5), (6, 6))) == 6


def test_2_1_the_edge_is_a_wall():
    assert OPEN.route((170, 220), (171, 220)) is None
    assert OPEN.route((1, 1), (1, 0)) is None
    assert Terrain(frozenset((x, 9) for x in range(1, 171))).route((1, 1), (1, 20)) is None


@given(st.frozensets(corner, min_size=15, max_size=55), corner, corner)
def test_7_2_a_route_is_legal_and_as_cheap_as_any(rocks, start, end):
    closed = (rocks | WALL) - {start}
    cheapest = costs_from([start], closed)
    route = Terrain(closed).route(start, end)
    if end not in cheapest:
        assert route is None
        return
    assert [start, *route][-1] == end
    assert all(legal(a, b, closed) for a, b in pairwise([start, *route]))
    assert route_cost(start, route) == cheapest[end]


@given(st.frozensets(corner, min_size=15, max_size=55), corner, corner)
@pytest.mark.slow
def test_distances_agree_with_the_plain_search(rocks, one, other):
    closed = (rocks | WALL) - {one, other}
    terrain, squares = Terrain(closed), [(x, y) for x in range(1, 13) for y in range(1, 13)]
    from_either, near = costs_from([one, other], closed), costs_from([one], closed, limit=6)
    nearest, within = terrain.nearest([one, other]), terrain.within(one, 6)
    assert [nearest[at] for at in squares] == [from_either.get(at, UNREACHABLE) for at in squares]
    assert {at for at in squares if within[at]} == set(near)


@given(anywhere, anywhere)
def test_7_2_in_open_space_a_route_keeps_to_the_straight_line(start, end):
    across, up = end[0] - start[0], end[1] - start[1]
    route = OPEN.route(start, end)
    assert route_cost(start, route) == abs(across) + abs(up)
    for x, y in route:
        assert 2 * abs((x - start[0]) * up - (y - start[1]) * across) <= max(abs(across), abs(up))


def test_7_2_a_route_comes_back_to_the_line_after_an_obstacle():
    route = Terrain(frozenset({(20, 9), (20, 10), (20, 11)})).route((10, 10), (30, 10))
    assert route_cost((10, 10), route) == 24
    assert {(15, 10), (25, 10)} <= set(route)


def test_7_2_a_route_may_start_in_a_closed_square():
    assert Terrain(frozenset({(5, 5), (6, 5)})).route((5, 5), (5, 7)) == [(5, 6), (5, 7)]


def test_7_2_no_point_is_wasted():
    assert [weeks_needed(cost, 5) for cost in (0, 1, 5, 6, 10, 11)] == [0, 1, 1, 2, 2, 3]
