"""Loading, loops, ransoms and `nearest`, where money, cargo or stars run short."""

from itertools import pairwise

import pytest

from tests.campaign.scenario import PHROG, PIRATE, TODE, Game, fleet, ship, star, zone
from workbench.intel.view import Sighting
from workbench.rules.money import MT
from workbench.rules.ships import Size
from workbench.space.squares import distance

HOME = (20, 20)


def with_money(mt, *entries):
    game = Game(*entries)
    game.world.holdings[HOME].stock = mt * MT
    return game


def test_5_2_load_full_buys_what_the_side_can_afford():
    game = with_money(7, fleet(PHROG, "Us", "Cargo Ship", at=HOME)).play("Us: load full")
    assert (game.ship(1).gu, game.failures()) == (3, [])


@pytest.mark.parametrize(
    ("mt", "then", "gu", "sgu"),
    [
        (16, "go to (30,20)", 8, 0),
        (10, "go to (30,20)", 4, 1),
        (10, "colonise (30,20)", 5, 0),
        (0, "colonise (30,20)", 0, 1),
    ],
)
def test_5_2_load_full_makes_up_with_sgu_that_lie_there(mt, then, gu, sgu):
    game = with_money(mt, star((30, 20)), fleet(PHROG, "Us", ship("Transport", sgu=1), at=HOME))
    game.play(f"Us: unload; load full; {then}")
    assert (game.ship(1).gu, game.ship(1).sgu) == (gu, sgu)


def test_5_2_an_empty_fleet_on_a_round_waits_for_money_and_fails_nothing():
    game = with_money(0, star((26, 20)), fleet(PHROG, "Us", "Tramp Freighter", at=HOME))
    game.play("Us: unload; load full; colonise (26,20); go home; repeat", weeks=3)
    assert (game.holding(26, 20), game.failures()) == ((PHROG, 1), [])


def test_12_a_fleet_that_does_not_move_goes_round_its_list_once_a_week():
    game = with_money(0, fleet(PHROG, "Us", "Cargo Ship", at=(30, 30))).play("Us: load 1 GU; repeat", weeks=2)
    assert [event.week for event in game.events() if "skips" in event.text] == [1, 2]


def test_5_2_a_fleet_waits_to_load_at_a_yard_that_it_has_just_won():
    game = Game(star((26, 20), "Tadpole"), fleet(PHROG, "Us", ship("Super Cargo Ship", gu=1), at=HOME))
    game.world.powers[PHROG].pool = 8 * MT
    game.play("Us: colonise Tadpole; load full", weeks=2)
    assert (game.ship(1).gu, game.failures()) == (4, [])


def held(*fleets):
    game = Game(zone("grabber", (50, 50, 52, 50)), *fleets)
    return game.play("all: never pay ransoms; move N1")


def test_7_4_a_fleets_gu_free_its_own_ships_before_dearer_ones():
    payer = fleet(PHROG, "Payer", ship("Cargo Ship", gu=3), "Cargo Ship", at=(50, 49))
    game = held(payer, fleet(PHROG, "Wing", "Shark", "Shark", at=(50, 49))).play("all: pay ransoms")
    free = [s.type for f in game.view(PHROG).fleets if not f.grabbed for s in f.ships]
    assert sorted(free) == ["Cargo Ship", "Cargo Ship", "Shark"]


def test_7_4_each_fleet_pays_for_itself():
    game = held(*(fleet(PHROG, name, ship("Cargo Ship", gu=2), at=(50, 49)) for name in ("Left", "Right")))
    assert [game.play("all: pay ransoms").ship(number).gu for number in (1, 2)] == [1, 1]


def test_7_4_gu_for_a_named_fleet_are_not_spent_on_others_on_the_way():
    envoy = fleet(PHROG, "Envoy", ship("Super Cargo Ship", gu=3), at=(50, 49))
    game = held(
        envoy, fleet(PHROG, "Near", "Shark", at=(50, 49)), fleet(PHROG, "Far", "Moa", "Moa", at=(52, 49))
    )
    game.play("Envoy: pay ransoms; pay ransom for Far", weeks=2)
    assert [game.fleet(name).grabbed for name in ("Envoy", "Near", "Far")] == [False, True, False]


def test_7_4_a_rescuer_that_stays_held_has_done_its_task():
    game = held(
        fleet(PHROG, "Envoy", ship("Tramp Freighter", gu=1), at=(50, 49)),
        fleet(PHROG, "Us", "Moa", at=(50, 49)),
    )
    envoy = game.play("Envoy: pay ransom for Us").fleet("Envoy")
    assert (envoy.grabbed, envoy.tasks) == (True, [])


@pytest.mark.parametrize(("task", "visited"), [("nearest 3", False), ("(34,50), (38,50), (42,50)", True)])
def test_7_2_a_colonist_that_finds_the_enemy_chooses_again_unless_the_stars_were_named(task, visited):
    his = [star((x, 50), owner=TODE, gu=1) for x in (34, 38, 42)]
    free = [star((x, 50)) for x in (4, 2)]
    game = Game(*his, *free, fleet(PHROG, "Us", ship("Super Cargo Ship", gu=3), at=(30, 50)))
    game.play(f"Us: colonise {task}", weeks=9)
    assert (game.known(38, 50).seen is not None, game.holding(2, 50)[0] is None) == (visited, visited)
    assert any("chooses the rest of its stars again" in e.text for e in game.events()) is not visited


def test_7_2_an_explorer_leaves_the_stars_that_a_colonist_is_bound_for():
    stars = star((30, 20)), star((20, 40))
    ours = fleet(PHROG, "Eye", "Spy", at=HOME), fleet(PHROG, "Us", ship("Super Cargo Ship", gu=1), at=HOME)
    assert Game(*stars, *ours).play("Eye: explore nearest 1\nUs: colonise (30,20)").at("Eye") == (20, 24)


@pytest.mark.parametrize(("task", "goes"), [("nearest 1", False), ("(60,20)", True)])
def test_7_2_an_explorer_passes_over_a_star_that_it_chose_once_another_has_seen_it(task, goes):
    ours = fleet(PHROG, "Eye", "Spy", at=HOME), fleet(PHROG, "Us", "Moa", at=(70, 20))
    game = Game(star((60, 20)), *ours).play(f"Eye: explore {task}\nUs: move W10", weeks=2)
    assert game.at("Eye") == ((28, 20) if goes else (24, 20))


@pytest.mark.parametrize(("start", "end"), [((43, 60), (90, 60)), ((90, 60), (43, 60))])
def test_7_2_an_avoided_area_is_left_or_entered_by_the_shortest_way(start, end):
    game = Game(fleet(PHROG, "Us", "Moa", at=start))
    game.play(f"Us: avoid (41,40) to (80,80); go to ({end[0]},{end[1]})", weeks=12)
    steps = [
        step for journal in game.journals for voyage in journal.voyages for step in pairwise(voyage.squares)
    ]
    inside = {at for step in steps for at in step if 41 <= at[0] <= 80 and 40 <= at[1] <= 80}
    assert game.at("Us") == end
    assert max(distance(at, (43, 60)) for at in inside) == 2


def test_4_3_a_second_fleet_of_a_numbered_name_takes_a_letter_and_can_be_given_orders():
    game = Game(fleet(PHROG, "Convoy 1", "Moa", at=(30, 30))).play("build 1 Moa as Convoy 1")
    assert game.play("Convoy 1b: move E2").at("Convoy 1b") == (22, 20)


@pytest.mark.parametrize(("ships", "ago", "chosen"), [(2, 40, (50, 30)), (2, 41, (62, 60)), (1, 0, (62, 60))])
def test_7_2_a_groups_stars_are_chosen_last_while_its_guard_is_at_large(ships, ago, chosen):
    stars = star((60, 60), "Pirate", owner=PHROG), star((62, 60), "Skull"), star((50, 30))
    game = Game(*stars, fleet(PHROG, "Us", ship("Cargo Ship", gu=1), at=(50, 60)), guards=False)
    game.world.powers[PHROG].sightings[61, 61] = Sighting(1 - ago, (61, 61), PIRATE, (Size.SCOUTS,) * ships)
    assert game.play("Us: colonise nearest 1").fleet("Us").tasks[0].stars[0].at == chosen


def test_7_2_a_named_list_before_a_loop_with_nearest_is_not_chosen_again():
    stars = star((34, 50), owner=TODE, gu=1), star((38, 50)), star((4, 50))
    game = Game(*stars, fleet(PHROG, "Us", ship("Super Cargo Ship", gu=1), at=(30, 50)))
    game.play("Us: colonise (34,50), (38,50); repeat (go home; load full; colonise nearest 4)", weeks=4)
    assert game.holding(38, 50)[0] is PHROG


@pytest.mark.parametrize(("kind", "is_told"), [("Cargo Ship", True), ("Moa", False)])
def test_7_2_an_unarmed_fleet_says_why_it_passes_over_the_nearest_yard(kind, is_told):
    at_yard = fleet(PHROG, "Eye", "Shark", at=(60, 50)), fleet(TODE, "Them", "Czar", at=(60, 50))
    game = Game(star((60, 50), "Tadpole", owner=PHROG), *at_yard, fleet(PHROG, "Us", kind, at=(60, 70)))
    game.play().play("Us: go to nearest yard")
    assert any("the enemy was just seen at Tadpole" in event.text for event in game.events()) is is_told


def test_7_2_a_colonist_leaves_the_stars_that_another_fleet_is_to_take():
    ours = [fleet(PHROG, name, ship("Super Cargo Ship", gu=1), at=HOME) for name in ("Far", "Us")]
    game = Game(star((40, 20)), star((20, 45)), *ours).play(
        "Far: wait 3; take (40,20)\nUs: colonise nearest 1"
    )
    assert game.at("Us") == (20, 26)


def test_4_3_a_fleet_waits_until_one_that_comes_to_join_it_has_done_so():
    ours = [
        fleet(PHROG, n, ship("Super Cargo Ship", gu=2), at=(x, 50)) for n, x in (("Us", 50), ("Late", 40))
    ]
    game = Game(star((50, 50), owner=TODE, gu=3), *ours)
    game.play("Us: wait for Late; take (50,50)\nLate: go to (50,50); join Us", weeks=5)
    assert game.holding(50, 50)[0] is PHROG
