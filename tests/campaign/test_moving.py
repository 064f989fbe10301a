from itertools import pairwise

import pytest

from tests.campaign.scenario import PHROG, TODE, Game, fleet, ship, star, zone
from workbench.battle.state import Ruling
from workbench.space.squares import distance


def voyage(game, name):
    return [
        at for journal in game.journals for v in journal.voyages if v.fleet == name for at in v.squares[1:]
    ]


def test_2_1_the_edge_is_a_wall():
    game = Game(fleet(PHROG, "Moa", "Moa", at=(2, 5))).play("#1: move W3")
    assert (game.at("Moa"), len(game.failures())) == ((1, 5), 1)


def test_4_3_numbers_are_never_used_twice_and_a_fleet_moves_at_its_slowest():
    game = Game().play("build 1 Spy\nscuttle #1\nbuild 1 Moa, 1 Transport as Slow\nSlow: move N9")
    assert [(row["number"], row["y"]) for row in game.rows("ships")] == [(2, 22), (3, 22)]


def test_4_3_a_ship_that_cannot_move_drops_out():
    game = Game(fleet(PHROG, "Pair", "Moa", ship("Moa", speed=0), at=(30, 30))).play("Pair: move N4")
    assert (game.at("Pair"), game.at("Fleet 2")) == ((30, 34), (30, 30))


def test_4_3_a_ship_in_contact_cannot_be_scuttled():
    game = Game(fleet(PHROG, "A", "Spy", at=(30, 30)), fleet(TODE, "B", "Spy", at=(30, 30))).play()
    assert "in contact" in game.play("scuttle #1").failures()[0]


def test_7_1_a_diagonal_costs_two_and_points_do_not_carry_over():
    game = Game(fleet(PHROG, "Slow", "Jackal", at=(30, 30)))
    assert game.play("Slow: move N1 NE3").at("Slow") == (31, 32)
    assert game.play().at("Slow") == (33, 34)


def test_7_1_a_diagonal_needs_one_square_beside_it_open():
    def tries(*clouds):
        game = Game(zone("gas cloud", *clouds), fleet(PHROG, "Runner", "Moa", at=(30, 30)))
        return game.play("Runner: move NE").at("Runner")

    assert tries((31, 30, 31, 30)) == (31, 31)
    assert tries((31, 30, 31, 30), (30, 31, 30, 31)) == (30, 30)


@pytest.mark.parametrize(("type", "speed"), [("Sentry", 7), ("Flotsam", 5), ("Sentinel", 9)])
def test_7_2_a_route_wastes_no_point(type, speed):
    game = Game(fleet(PHROG, "Runner", type, at=(30, 30))).play("Runner: go to (52,53)", weeks=9)
    assert game.events(kind="arrival")[0].week == -(-45 // speed)
    assert all(abs((x - 30) - (y - 30)) <= 2 for x, y in voyage(game, "Runner"))


def test_7_2_a_route_goes_round_what_is_impassable():
    game = Game(zone("nebula", (35, 27, 36, 33)), fleet(PHROG, "Runner", "Moa", at=(30, 30)))
    squares = voyage(game.play("Runner: go to (40,30)", weeks=2), "Runner")
    assert sum(distance(a, b) for a, b in pairwise([(30, 30), *squares])) == 10 + 2 * 4


def test_7_2_a_route_avoids_only_the_hazards_that_its_own_side_has_found():
    game = Game(
        zone("asteroids", (35, 30, 35, 30)),
        fleet(PHROG, "First", "Moa", at=(30, 30)),
        fleet(PHROG, "Second", "Moa", at=(30, 30)),
        fleet(TODE, "Third", "Moa", at=(31, 30)),
    ).play("First: go to (38,30)", "Third: move W2")
    game.play("Second: go to (38,30)", "Third: wait 1; go to (37,30)", weeks=3)
    assert [(35, 30) in voyage(game, name) for name in ("First", "Second", "Third")] == [True, False, True]
    assert game.play("Second: on meeting retreat; go to (35,30)").at("Second") == (35, 30)


def through_asteroids(faces, orders="Pair: move E8"):
    game = Game(zone("asteroids", (22, 19, 24, 21)), fleet(PHROG, "Pair", "Shark", "Shark", at=(20, 20)))
    label = "week 1 asteroids at (22,20) roll {}"
    return game.play(orders, ruling=Ruling(dice={label.format(n): face for n, face in enumerate(faces, 1)}))


def test_7_3_each_ship_rolls_once_on_entering_and_a_one_disarms_it():
    game = through_asteroids([1, 2])
    assert [len(event.rolls) for event in game.events(None, "hazard")] == [2]
    assert sorted((s.guns, s.working_beams, s.speed) for s in game.fleet("Pair").ships) == [
        (0, 0, 10),
        (9, 9, 10),
    ]
    assert not any(event.rolls for event in game.events())


def test_7_3_only_its_own_major_home_mends_it():
    game = through_asteroids([1, 1], "Pair: move E2 W2")
    assert game.fleet("Pair").guns == 0
    assert game.play().fleet("Pair").guns == 18


def grabbed(*ships):
    game = Game(zone("grabber", (33, 29, 35, 31)), fleet(PHROG, "Caught", *ships, at=(30, 30)))
    return game.play("Caught: move E9")


def test_7_4_a_grabber_stops_a_ship_until_its_ransom_is_paid():
    assert grabbed("Moa").play(weeks=3).at("Caught") == (33, 30)
    game = grabbed("Moa", ship("Super Cargo Ship", gu=3))
    assert game.at("Caught") == (33, 30)
    assert (game.play().at("Caught"), game.ship(2).gu) == ((39, 30), 1)


def test_7_4_carriers_are_freed_first_and_an_sgu_gives_no_change():
    game = grabbed("Moa", "Moa", ship("Super Cargo Ship", gu=1)).play()
    assert [row["x"] for row in game.rows("ships")] == [33, 33, 39]
    assert grabbed("Moa", ship("Super Cargo Ship", sgu=1)).play().fleet("Caught").goodies == 0


def test_7_4_a_fleet_may_refuse_to_pay():
    game = grabbed(ship("Super Cargo Ship", gu=1)).play("Caught: never pay ransoms")
    assert (game.fleet("Caught").grabbed, game.ship(1).gu) == (True, 1)


def test_7_4_a_friend_brings_the_ransom_and_is_held_himself():
    game = grabbed("Moa").play(
        "build 1 Super Cargo Ship as Bail\nBail: load 4 GU; pay ransom for Caught", weeks=8
    )
    assert (game.at("Caught"), game.fleet("Bail").grabbed, game.ship(2).gu) == ((39, 30), False, 2)


def test_7_4_ships_in_a_grabber_do_not_meet():
    game = Game(
        zone("grabber", (33, 30, 33, 30)),
        fleet(PHROG, "A", "Moa", at=(30, 30)),
        fleet(TODE, "B", "Moa", at=(36, 30)),
    ).play("A: move E3", "B: move W3", weeks=3)
    assert (game.at("A"), game.at("B", TODE), game.view().contacts) == ((33, 30), (33, 30), ())


def test_7_5_a_tug_tows_on_the_chart_at_half_speed():
    game = Game(
        fleet(PHROG, "Tug", "Anaconda", at=(30, 30)),
        fleet(PHROG, "Wreck", ship("Czar", speed=0), at=(32, 30)),
    )
    game.play("Tug: tow #2; move N20", weeks=3)
    # Speed 9 tows at 4. The 7 points left in the first week make 3 steps.
    assert [(row["y"], row["status"]) for row in game.rows("ships")] == [
        (41, "towing"),
        (41, "stopped, towed"),
    ]


def test_7_5_a_tug_needs_half_the_beams():
    game = Game(
        fleet(PHROG, "Tug", "Galleon", at=(30, 30)),
        fleet(PHROG, "Wreck", ship("Shark", speed=0), at=(30, 30)),
    )
    assert "5 or more beams" in game.play("Tug: tow #2").failures()[0]


def battered(at, *stars, **keys):
    return Game(*stars, fleet(PHROG, "Hurt", ship("Shark", factor=4, speed=7, beams=4, **keys), at=at))


def state(game):
    return game.ship(1).factor, game.ship(1).speed, game.ship(1).beams


def test_11_the_major_home_mends_everything_in_a_whole_week():
    game = battered((21, 20)).play("Hurt: go home")
    assert state(game) == (4, 7, 4)
    assert state(game.play()) == (9, 10, 9)


def test_11_an_allied_home_mends_one_of_each_a_week_while_the_task_waits():
    game = battered((30, 30), star((30, 30), "Tadpole", owner=PHROG)).play("Hurt: repair; move N1", weeks=2)
    assert state(game) == (6, 9, 6)
    assert game.play(weeks=3).at("Hurt") == (30, 30)
    assert game.play().at("Hurt") == (30, 31)


def test_11_a_dock_works_from_the_next_week_but_not_on_asteroid_damage():
    carrier = fleet(PHROG, "Tender", ship("Cargo Ship", docks=1), at=(30, 30))
    game = battered((30, 30), star((30, 30), owner=PHROG), asteroid_damage=True)
    assert state(game.play()) == (4, 7, 4)
    game = Game(
        star((30, 30), owner=PHROG),
        fleet(PHROG, "Hurt", ship("Shark", factor=4, asteroid_damage=True), at=(30, 30)),
        carrier,
    )
    assert state(game.play("Tender: land Repair Dock")) == (4, 10, 4)
    assert (state(game.play()), game.ship(1).asteroid_damage) == ((9, 10, 9), True)
    assert (game.play("Tender: load 1 Repair Dock").ship(2).docks, game.known(30, 30).docks) == (1, 0)


def test_11_nothing_is_mended_at_a_star_of_another_side():
    assert state(battered((30, 30), star((30, 30), "Tadpole", owner=TODE)).play()) == (4, 7, 4)


def test_7_5_the_points_left_on_reaching_a_wreck_tow_it_at_half_speed():
    wreck = fleet(PHROG, "Wreck", ship("Moa", speed=0), at=(50, 54))
    game = Game(fleet(PHROG, "Tug", "Shark", at=(50, 50)), wreck).play("Tug: tow #2; move E9")
    assert [(row["x"], row["y"]) for row in game.rows("ships")] == [(53, 54)] * 2


def test_7_4_a_friends_single_unit_pays_before_a_super_one_is_broken_into():
    held = fleet(PHROG, "Big", ship("Transport", sgu=1), at=(50, 50), grabbed=True)
    friend = fleet(PHROG, "Small", ship("Rust Bucket", gu=1), at=(50, 50))
    game = Game(zone("grabber", (50, 50, 52, 52)), held, friend).play("Big: move S1")
    assert (game.at("Big"), game.ship(1).sgu, game.ship(2).gu) == ((50, 49), 1, 0)


@pytest.mark.parametrize("orders", ["Late: join Yard", "build 1 Spy as New\nNew: join Yard"])
def test_11_being_joined_does_not_cost_a_ship_its_week_of_repair(orders):
    hurt = ship("Shark", factor=2)
    game = Game(fleet(PHROG, "Yard", hurt, at=(20, 20)), fleet(PHROG, "Late", hurt, at=(20, 22))).play(orders)
    assert (game.ship(1).is_damaged, game.ship(2).factor) == (False, 2)
