"""Fleets use their heads: choosing stars, passing over stops, keeping out of danger, and keeping company."""

from itertools import pairwise, permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.campaign.scenario import PHROG, TODE, Game, fleet, ship, star, zone
from workbench.intel.events import EventKind
from workbench.space.squares import distance
from workbench.space.trips import Traveller, plan_trips
from workbench.space.zones import ZoneKind


def carrier(gu, name="A", at=(20, 20)):
    return fleet(PHROG, name, ship("Super Transport", gu=gu), at=at)


def track(game, name="A"):
    return [at for week in game.journals for v in week.voyages if v.fleet == name for at in v.squares]


def seen(game, *squares):
    """A Spy has been to these stars."""
    game.play(f"build 1 Spy as Eye\nEye: explore {', '.join(map(str, squares))}; go home", weeks=12)
    return game


def listed(game, name):
    return [place.at for place in game.fleet(name).tasks[0].stops]


def test_6_2_take_lands_the_fewest_gu_that_win_each_star_that_is_not_ours():
    stars = star((24, 20), owner=TODE, gu=3), star((26, 20)), star((28, 20), owner=PHROG, gu=1)
    game = Game(*stars, carrier(8)).play("A: take (24,20), (28,20) and (26,20)", weeks=8)
    assert [game.holding(x, 20) for x in (24, 26, 28)] == [(PHROG, 0), (PHROG, 1), (PHROG, 1)]
    assert game.fleet("A").goodies == 8 - 3 - 1
    assert (28, 20) not in track(game)


def test_6_2_a_star_that_needs_too_many_gu_does_not_end_the_list():
    stars = star((24, 20), owner=TODE, gu=5), star((26, 20), owner=TODE, gu=1)
    game = Game(*stars, carrier(2)).play("A: take (24,20), (26,20)", weeks=6)
    assert [game.holding(x, 20) for x in (24, 26)] == [(TODE, 5), (PHROG, 0)]
    assert "needs 5 GU, and it has 2" in game.failures()[0]


def test_7_2_take_nearest_chooses_among_the_enemys_as_last_seen_that_its_gu_can_take():
    stars = [star((x, 20), owner=TODE, gu=gu) for x, gu in ((23, 6), (26, 1))]
    game = seen(Game(*stars, star((20, 22), owner=TODE), star((19, 20)), carrier(3)), (23, 20), (26, 20))
    game.play("A: take nearest 4", weeks=6)
    assert [game.holding(*at)[0] for at in ((23, 20), (26, 20), (20, 22), (19, 20))] == [
        TODE,
        PHROG,
        TODE,
        None,
    ]


def test_6_2_garrison_brings_each_star_up_to_so_many_as_far_as_the_gu_go():
    stars = [star((x, 20), owner=PHROG, gu=gu) for x, gu in ((22, 1), (24, 3), (26, 0))]
    game = Game(*stars, carrier(4)).play("A: garrison (22,20), (24,20), (26,20) with 3 GU", weeks=8)
    assert [game.holding(x, 20)[1] for x in (22, 24, 26)] == [3, 3, 2]


@pytest.mark.parametrize(
    ("choice", "wanted"),
    [
        ("nearest 1", (21, 20)),
        ("nearest 1 south of y=18", (20, 14)),
        ("nearest 1 north of home", (20, 30)),
        ("nearest 1 in (30,10) to (40,30)", (35, 20)),
        ("nearest 1 within 3 of (22,31)", (20, 30)),
        ("nearest named", (35, 20)),
    ],
)
def test_7_2_stars_are_chosen_by_area_and_name(choice, wanted):
    stars = star((21, 20)), star((20, 14)), star((20, 30)), star((35, 20), "Rana")
    game = Game(*stars, carrier(1)).play(f"A: colonise {choice}", weeks=8)
    assert game.holding(*wanted) == (PHROG, 1)


def test_7_2_a_round_trip_keeps_to_one_cluster_rather_than_the_nearest_in_every_direction():
    scattered, cluster = [(10, 20), (20, 10), (20, 31)], [(33, 20), (34, 20), (35, 20)]
    game = Game(*map(star, scattered + cluster), carrier(3)).play("A: colonise nearest 3; go home")
    assert listed(game, "A") == cluster


def test_7_2_the_fleets_of_one_order_share_the_stars_evenly():
    west, east = [(8, 20), (7, 20)], [(33, 20), (34, 20)]
    game = Game(*map(star, west + east), carrier(4, "A 1"), carrier(4, "A 2"))
    game.play("each A: colonise nearest 4 south of y=100")
    assert sorted([listed(game, "A 1"), listed(game, "A 2")]) == [west, east]


@given(st.lists(st.tuples(st.integers(0, 30), st.integers(0, 30)), min_size=3, max_size=6), st.integers(1, 3))
def test_a_small_trip_is_the_shortest_and_no_stop_is_shared(stops, count):
    between = np.array([[distance(a, b) for b in stops] for a in stops])
    out = np.array([distance((9, 9), stop) for stop in stops])

    def cost(trip):
        return out[trip[0]] + sum(between[pair] for pair in pairwise(trip)) + out[trip[-1]]

    (trip,) = plan_trips(between, [Traveller(count, out, out)])
    assert cost(trip) == min(map(cost, permutations(range(len(stops)), count)))
    shared = [stop for trip in plan_trips(between, [Traveller(count, out, out)] * 3) for stop in trip]
    assert len(shared) == len(set(shared)) == min(len(stops), 3 * count)


def test_7_2_the_nearest_yard_is_the_nearest_by_route():
    wall = zone("nebula", (24, 1, 24, 60))
    game = Game(wall, star((40, 20), "Tadpole", owner=PHROG), fleet(PHROG, "A", "Spy", at=(26, 20)))
    assert game.play("A: go to nearest yard", weeks=4).at("A") == (40, 20)
    assert "you have no dock" in game.play("A: go to nearest dock").failures()[0]


def test_7_2_a_fleet_with_no_gu_left_passes_over_its_landings_and_says_so_once():
    game = Game(*(star((x, 20)) for x in (23, 40, 50)), carrier(1))
    game.play(
        "A: land enough GU at (23,20); land enough GU at (40,20); land 1 GU at (50,20); go home", weeks=6
    )
    assert (game.at("A"), max(track(game))) == ((20, 20), (23, 20))
    names = ", ".join(game.known(x, 20).place.label for x in (40, 50))
    assert game.failures() == [f"A passes over {names}: it has no GU aboard."]


def test_7_2_a_star_seen_taken_is_passed_over_and_a_loop_does_not_tell_it_again():
    game = seen(Game(star((40, 20), owner=TODE), carrier(4)), (40, 20))
    game.play("A: colonise (40,20); go home; repeat", weeks=5)
    assert track(game) == []
    assert len(game.failures()) == 1


def test_7_2_an_armed_fleet_goes_on_to_its_last_stop():
    game = Game(star((26, 20)), fleet(PHROG, "A", "Shark", "Cargo Ship", at=(20, 20)))
    assert game.play("A: land enough GU at (26,20)", weeks=3).at("A") == (26, 20)


def test_7_2_routes_keep_out_of_known_domain_squares_unless_bound_there():
    found = {(30, y) for y in range(15, 26)}

    def sailed(goal):
        game = Game(fleet(PHROG, "A", "Spy", at=(20, 20)))
        game.world.powers[PHROG].zones_found[ZoneKind.DOMAIN] = dict.fromkeys(found, 0)
        return track(game.play(f"A: go to {goal}", weeks=9))

    assert found.isdisjoint(sailed((40, 20))) and sailed((40, 20))[-1] == (40, 20)
    assert sailed((30, 20))[-1] == (30, 20)


@pytest.mark.parametrize("who", ["A", "all"])
def test_7_2_a_route_obeys_avoid_until_it_is_lifted(who):
    game = Game(fleet(PHROG, "A", "Spy", at=(20, 20)))
    game.play(f"A: go to (70,20)\n{who}: avoid (30,10) to (60,30)", weeks=18)
    assert game.at("A") == (70, 20)
    assert not any(30 <= x <= 60 and 10 <= y <= 30 for x, y in track(game))
    game.play("A: go home").play(f"{who}: avoid nothing", weeks=18)
    assert game.at("A") == (20, 20) and any(30 <= x <= 60 and 10 <= y <= 30 for x, y in track(game))


def test_7_2_avoid_gives_way_where_there_is_no_other_way():
    game = Game(fleet(PHROG, "A", "Spy", at=(20, 20)))
    assert game.play("A: go to (40,20); avoid (30,1) to (31,220)", weeks=5).at("A") == (40, 20)


@pytest.mark.parametrize(("near", "far"), ["AB", "BA"])
def test_7_2_two_fleets_that_wait_for_each_other_leave_together(near, far):
    game = Game(fleet(PHROG, near, "Transport", at=(30, 20)), fleet(PHROG, far, "Transport", at=(43, 20)))
    orders = "{}: go to (31,20); wait for {}; go to (31,90)"
    game.play(f"{orders.format(near, far)}\n{orders.format(far, near)}", weeks=9)
    assert game.at(near) == game.at(far) and game.at(near)[1] > 20


def test_7_2_a_wait_ends_when_the_other_fleet_comes_by_without_stopping():
    game = Game(fleet(PHROG, "A", "Spy", at=(30, 20)), fleet(PHROG, "B", "Spy", at=(27, 20)))
    game.play("A: wait for B; go home\nB: wait 2; go to (60,20)", weeks=2)
    assert game.at("A") == (30, 20)
    assert game.play(weeks=3).at("A") == (20, 20)


def test_7_2_a_wait_on_a_condition_ends_in_the_week_that_it_holds():
    game = Game(star((22, 20), "Rana"), carrier(1), fleet(PHROG, "B", "Spy", at=(20, 20)))
    game.play("A: wait 2; colonise Rana\nB: wait until Rana is ours; go to Rana", weeks=6)
    (gained,) = game.events(kind=EventKind.STAR_GAINED)
    assert [e.week for e in game.events(kind=EventKind.ARRIVAL) if e.fleet == "B"] == [gained.week] == [4]


@pytest.mark.parametrize(("ward", "escort"), [("Transport", "Spy"), ("Spy", "Transport")])
def test_7_2_an_escort_takes_the_same_steps_and_the_slower_sets_the_pace(ward, escort):
    game = Game(fleet(PHROG, "A", ward, at=(20, 20)), fleet(PHROG, "B", escort, at=(20, 20)))
    pace = min(game.fleet(name).speed for name in "AB")
    game.play("A: go to (90,60) via (21,24)\nB: escort A", weeks=3)
    assert track(game, "A") == track(game, "B")
    assert distance((20, 20), game.at("A")) == 3 * pace


def test_7_2_nearest_chooses_an_independent_groups_star_last():
    game = Game(star((22, 20), "Pirate"), star((20, 40)), carrier(2))
    assert listed(game.play("A: colonise nearest 1 south of y=100"), "A") == [(20, 40)]


def test_7_2_no_fleet_of_an_order_keeps_more_stars_than_it_can_land_on():
    game = Game(*(star((30 + n, 20)) for n in range(6)), carrier(1, "A 1"), carrier(3, "A 2"))
    game.play("each A: colonise nearest 3 south of y=100")
    assert [len(listed(game, name)) for name in ("A 1", "A 2")] == [1, 3]


def test_6_2_a_star_found_colonised_by_the_enemy_is_among_the_failures():
    game = Game(star((22, 20), "Rana", owner=TODE), carrier(1)).play("A: colonise Rana", weeks=2)
    assert game.failures() == ["A lands nothing at Rana: the enemy has colonised it."]


def test_6_2_a_star_is_garrisoned_in_the_week_that_it_is_taken():
    game = Game(star((22, 20), "Rana", owner=TODE, gu=2), carrier(8))
    assert game.play("A: take Rana; garrison Rana with 3 GU", weeks=3).holding(22, 20) == (PHROG, 3)
    assert game.fleet("A").goodies == 8 - 2 - 3


def test_7_2_an_unarmed_fleet_does_not_make_for_a_yard_where_the_enemy_is_seen():
    yard = star((40, 20), "Tadpole", owner=PHROG)
    ships = fleet(PHROG, "B", "Shark", at=(40, 20)), fleet(TODE, "C", "Shark", at=(40, 20))
    game = Game(yard, *ships, fleet(PHROG, "A", "Spy", at=(34, 20))).play(*["all: on meeting stand"] * 2)
    assert game.play("A: go to nearest yard", weeks=4).at("A") == (20, 20)


def test_4_3_a_fleet_under_repair_keeps_its_ship_that_cannot_move():
    game = Game(fleet(PHROG, "A", "Shark", ship("Shark", speed=0), at=(20, 20)))
    game.play("A: repair; go to (25,20)", weeks=3)
    assert (game.at("A"), len(game.fleet("A").ships)) == ((25, 20), 2)


def test_7_5_a_fleet_formed_of_a_tow_without_its_tug_is_questioned():
    game = Game(fleet(PHROG, "A", "Shark", "Spy", ship("Moa", speed=0), at=(30, 20))).play("#1: tow #3")
    game.play("form Prizes from #2, #3")
    assert "does not keep #3" in game.events(kind=EventKind.CAUTION)[-1].text
