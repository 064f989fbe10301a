import math
from collections import deque

import pytest

from workbench.rules.dice import Dice
from workbench.rules.house import HouseRules
from workbench.space.boards import board_for, roll_layout
from workbench.space.layout import Game, Layout
from workbench.space.legs import Leg
from workbench.space.squares import Direction

N, NE, E, SE, S, SW, W, NW = Direction
HEXES = board_for(Layout(Game.HEXES))
DIRECT = HouseRules(hex_range="direct")


def after(start, *legs):
    return HEXES.walk(start, None, 99, tuple(Leg(*leg) for leg in legs)).end


@pytest.mark.parametrize("start", [(1, 1), (18, 23), (35, 44)])
def test_14_hex_distances_agree_with_a_breadth_first_search(start):
    steps, queue = {start: 0}, deque([start])
    while queue:
        x, y = spot = queue.popleft()
        for there in [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]:
            touches = math.dist(HEXES.point(spot), HEXES.point(there)) == pytest.approx(1)
            if touches and HEXES.on_board(there) and there not in steps:
                steps[there] = steps[spot] + 1
                queue.append(there)
    assert len(steps) == 35 * 45
    assert steps == {spot: HEXES.range(start, spot) for spot in steps}


def test_14_direct_range_is_16_for_legs_of_8_and_10():
    end = after((5, 5), (N, 8), (NE, 10))
    assert HEXES.range((5, 5), end) == 18
    assert board_for(Layout(Game.HEXES), DIRECT).range((5, 5), end) == 16
    assert board_for(Layout(Game.HEXES), DIRECT).in_range((5, 5), end, 16)


@pytest.mark.parametrize("house", [None, DIRECT])
def test_14_fire_bends_round_the_seven_hex_star_in_steps(house):
    board = board_for(Layout(Game.HEXES, stars=((18, 23),)), house)
    assert sum(not board.is_open((x, y)) for x in range(1, 36) for y in range(1, 46)) == 7
    assert board.range((18, 21), (18, 25)) == 6  # half way round the ring of 12


def test_14_a_hex_costs_one_and_a_ship_never_goes_straight_back():
    assert HEXES.walk((5, 5), 0, 2, (Leg(SE, 1), Leg(SW, 1))).end == (5, 4)
    back = HEXES.walk((5, 5), None, 4, (Leg(NE, 1), Leg(SW, 1)))
    assert (back.end, back.fault.rule) == ((6, 5), "14")
    assert HEXES.walk((5, 5), 0, 4, (Leg(S, 1),)).end == (5, 5)
    assert "N, NE, SE, S, SW, NW" in HEXES.walk((5, 5), 0, 4, (Leg(E, 1),)).fault.text


def test_14_the_edge_is_a_wall_save_for_a_merchant_at_the_far_end():
    legs = (Leg(N, 3),)
    assert HEXES.walk((5, 44), 0, 3, legs).fault.rule == "14"
    assert HEXES.walk((5, 44), 0, 3, legs, off=N).ran_off
    assert not HEXES.walk((5, 44), 0, 1, legs, off=N).ran_off
    assert not HEXES.walk((5, 44), 0, 3, legs, off=S).ran_off
    assert (HEXES.run_off((5, 44), 0, 2, N), HEXES.run_off((5, 43), 0, 2, N)) == ((Leg(N, 2),), None)


@pytest.mark.parametrize(
    ("game", "ranges"), [(Game.HEXES, [4, 3, 2, 1, 0]), (Game.DOUBLE_HEXES, [6, 5, 4, 3, 0])]
)
def test_14_gun_and_tractor_ranges(game, ranges):
    board = board_for(Layout(game))
    assert ([board.gun_range(printed) for printed in (40, 32, 24, 16, 0)], board.tractor_range) == (ranges, 1)


def test_14_planets_by_dice_are_rolled_again_when_two_share_a_hex():
    layout = roll_layout(Game.HEXES, Dice(b"", queue=[1, 1, 3, 1, 3, 2, 2]))
    assert layout.stars == ((18, 23),)
    assert layout.planets == ((18, 29), after((18, 23), (NE, 4)))
    assert layout.values[0] in layout.planets
