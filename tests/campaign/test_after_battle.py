"""What a battle leaves to be done on the chart: landings, strays and tows."""

import pytest
from msgspec.structs import replace

from tests.campaign.scenario import PHROG, TODE, Game, fleet, ship, star, zone

HERE = (50, 50)
STILL = "all: in battle hold position"


def invasion(carrier, defender="Scout", **planets):
    """The invaders come on at 1,40, and the defender lies beside the planet."""
    game = Game(
        star(HERE, owner=TODE, gu=2, planets=[planets.get("planet", (30, 40))]),
        fleet(PHROG, "Us", "Shark", carrier, at=(49, 50)),
        fleet(TODE, "Them", defender, at=HERE),
    )
    return game.play("Us: go to (50,50); land enough GU; go to (40,50)", STILL)


def stop(game, number):
    power = game.world.powers[PHROG]
    power.refit([replace(power.ship(number), speed=0)])


def test_6_1_a_stopped_carrier_lands_before_it_is_left_behind():
    game = invasion(ship("Super Cargo Ship", gu=4)).play("#2: plot none\n#1: plot none; hold fire", STILL)
    stop(game, 2)
    game.play(tode="Them: on meeting retreat; in battle defaults\n#1: plot none", weeks=6)
    assert (game.holding(*HERE), game.at("Us"), game.at("Fleet 2")) == ((PHROG, 0), (40, 50), HERE)


def test_6_1_a_carrier_that_backed_over_the_edge_is_called_in_when_the_battle_is_won():
    game = invasion(ship("Super Cargo Ship", gu=4))
    game.play("#2: plot N1 W3\n#1: plot none; guns 9; fire at contact 1")
    assert (game.types(TODE), len(game.view(PHROG).fleets)) == ([], 1)
    assert game.play(weeks=2).holding(*HERE) == (PHROG, 0)


def test_6_1_so_is_a_whole_fleet_when_the_defender_has_drawn_off():
    game = invasion(ship("Super Cargo Ship", gu=4), planet=(70, 40))
    game.play("#1: plot N1 W3\n#2: plot N1 W3", "#1: plot N10")
    for _ in range(4):
        game.play("#1: plot none\n#2: plot none", "#1: plot N10")
    assert game.holding(*HERE) == (PHROG, 0)


def test_9_3_a_scattered_fleet_gathers_again_and_returns_for_its_task():
    game = Game(
        fleet(PHROG, "Us", "Shark", "Moa", "Moa", at=(49, 50)), fleet(TODE, "Them", "King", at=(51, 50))
    )
    game.play("Us: move E1; wait until week 5; move S5", "Them: move W1; on meeting attack")
    game.play("#1: plot none\n#2: plot N1 W3\n#3: plot N2 W5", "#1: leave E")
    assert (game.at("Us"), game.at("Us 2")) == ((49, 50), HERE)
    game.play(weeks=3)
    assert [(f.name, f.at, len(f.ships)) for f in game.view(PHROG).fleets] == [("Us", (50, 45), 3)]


def test_6_1_a_carrier_stopped_over_the_edge_is_towed_to_the_star():
    game = invasion(ship("Super Cargo Ship", gu=4)).play("#2: plot N1 W3\n#1: plot none; hold fire")
    stop(game, 2)
    assert game.play(weeks=8).holding(*HERE) == (PHROG, 0)


def test_6_1_after_a_lapse_an_enemy_bars_the_landing_only_if_his_guns_reach_the_planet():
    owners = []
    for plot in ("none", "N10"):
        game = invasion(ship("Super Cargo Ship", gu=4), planet=(70, 40))
        for _ in range(5):
            game.play("#1: plot none\n#2: plot none", f"#1: plot {plot}")
        owners.append(game.holding(*HERE)[0])
    assert owners == [TODE, PHROG]


def test_9_3_a_fleet_that_the_fight_has_left_behind_loads_and_sails_on():
    game = Game(
        star(HERE, owner=PHROG, planets=[(10, 40)]),
        fleet(PHROG, "Hold", ship("Super Transport", gu=2), at=(49, 50)),
        fleet(PHROG, "Hunt", "Shark", at=(51, 50)),
        fleet(TODE, "Bird", "Eagle", at=(50, 51)),
    ).play("Hunt: move W1\nHold: move E1; on meeting stand", "Bird: move S1")
    game.play("Hold: land 1 GU; go to (40,50)\n#1: plot none\n#2: plot none", "#1: plot W1 N2")
    assert game.view(PHROG).fleets_in_battle == ("Hunt",)
    game.play("#2: plot none", "#1: plot none", weeks=2)
    assert (game.holding(*HERE), game.at("Hold")) == ((PHROG, 1), (44, 50))


def test_7_4_a_rescuer_frees_the_fleet_that_it_names_before_itself():
    held = fleet(PHROG, "Held", "Dreadnought", at=HERE, grabbed=True)
    game = Game(
        zone("grabber", (*HERE, *HERE)), held, fleet(PHROG, "Aid", ship("Tramp Freighter", gu=1), at=(48, 50))
    )
    game.play("Aid: pay ransom for Held", weeks=2)
    assert (game.fleet("Held").grabbed, game.fleet("Aid").grabbed) == (False, True)


def test_7_4_a_tug_is_freed_before_its_dearer_tow():
    ships = "Shark", ship("Czar", factor=0, speed=0), ship("Super Cargo Ship", gu=2)
    game = Game(zone("grabber", (*HERE, *HERE)), fleet(PHROG, "Us", *ships, at=(49, 50)))
    game.play("Us: tow #2; go to (60,50)", weeks=2)
    assert [ship.type for ship in game.fleet("Us").ships] == ["Shark", "Super Cargo Ship"]


def test_7_5_a_tug_that_asteroids_strike_casts_off_there():
    tugs = [
        fleet(PHROG, f"Tug {n}", "Tango", ship("Czar", factor=0, speed=0), at=(48, 50)) for n in range(12)
    ]
    orders = "\n".join(f"Tug {n}: tow #{2 * n + 2}; move E9" for n in range(12))
    game = Game(zone("asteroids", (*HERE, *HERE)), *tugs).play(orders)
    where = game.world.powers[PHROG].fleet_of
    ends = {(game.ship(n).asteroid_damage, where[n].at, where[n + 1].at) for n in range(1, 24, 2)}
    assert ends == {(False, (53, 50), (53, 50)), (True, (53, 50), HERE)}


def test_11_a_dock_mends_at_an_unowned_star_but_not_at_the_enemys():
    factors = []
    for owner in ({}, {"owner": TODE}):
        game = Game(star(HERE, docks=1, **owner), fleet(PHROG, "Us", ship("Shark", factor=3), at=HERE)).play()
        factors.append((game.ship(1).factor, game.known(*HERE).docks))
    assert factors == [(9, 1), (3, 0)]


@pytest.mark.parametrize("prey", ["Cargo Ship", "Jetsam"])
def test_8_3_a_picket_goes_back_to_its_star_after_a_pursuit(prey):
    post = star((50, 50), owner=PHROG)
    game = Game(post, fleet(PHROG, "Us", "Shark", at=(50, 50)), fleet(TODE, "Them", prey, at=(51, 50)))
    game.play(
        "Us: on meeting attack and pursue",
        "Them: on meeting retreat; move W1; wait 1; go to (90,50)",
        weeks=2,
    )
    assert game.at("Us") != (50, 50)
    assert game.play(weeks=10).at("Us") == (50, 50)


def test_9_3_a_picket_that_a_battle_drew_over_the_edge_goes_back_to_its_star():
    post = star((50, 50), owner=PHROG)
    game = Game(post, fleet(PHROG, "Us", "Shark", at=(49, 50)), fleet(TODE, "Them", "Jetsam", at=(51, 50)))
    game.play("Us: move E1", "Them: move W1").play("#1: plot N1 W3", "#1: leave E")
    assert (game.at("Us"), game.play().at("Us")) == ((49, 50), (50, 50))


def test_9_6_a_side_that_has_lost_its_last_ship_is_told_so():
    game = Game(fleet(PHROG, "Us", "Jetsam", at=HERE), fleet(TODE, "Them", "King Kong", at=HERE)).play(
        weeks=6
    )
    turns = [event.text for event in game.events() if event.text.startswith("Turn")]
    assert turns[-1].endswith("You have no ship left in it.")


def test_9_3_a_fleet_that_passes_far_from_the_fight_is_not_held_on_the_board():
    # Hunt crosses into (49,50). Far comes onto that board at its west edge, 159 from the King.
    own = fleet(PHROG, "Hunt", "Shark", at=(49, 50)), fleet(PHROG, "Far", "Shark", at=(29, 50))
    game = Game(*own, fleet(TODE, "Them", "King", at=(51, 50)))
    game.play("Hunt: move E1\nFar: go to (49,50); go to (49,90)", "Them: move W1")
    game.play("#1: plot N1 W3", "#1: plot none")
    assert game.play("#1: plot none", "#1: plot W1").view(PHROG).fleets_in_battle == ("Hunt",)
    assert game.play("#1: plot none", "#1: plot W1").at("Far") == (49, 60)


@pytest.mark.parametrize("wait", ["wait for Late", "wait until week 20"])
def test_8_3_a_fleet_that_pursued_goes_back_to_where_it_was_waiting(wait):
    own = fleet(PHROG, "Us", "Shark", at=HERE), fleet(PHROG, "Late", "Spy", at=(90, 90))
    game = Game(*own, fleet(TODE, "Them", "Cargo Ship", at=(51, 50)))
    theirs = "Them: on meeting retreat; move W1; wait 1; go to (90,50)"
    game.play(f"Us: on meeting attack and pursue; {wait}; go home", theirs, weeks=2)
    assert game.at("Us") != HERE
    assert game.play(weeks=8).at("Us") == HERE


def test_7_1_a_fleet_is_told_when_a_prize_slows_it():
    game = Game(fleet(PHROG, "Us", "Shark", at=HERE), fleet(TODE, "Them", ship("Ketch", speed=1), at=HERE))
    game.play("Us: in battle capture, hold fire", "Them: in battle hold position, hold fire", weeks=6)
    assert any("Us is slowed to speed 1 by its prize" in event.text for event in game.events())


def test_9_3_the_parts_of_an_idle_fleet_become_one_again_at_its_star():
    own = fleet(PHROG, "Us", "Shark", "Moa", "Moa", at=(49, 50))
    game = Game(star(HERE, owner=PHROG), own, fleet(TODE, "Them", "King", at=(51, 50)))
    game.play("Us: move E1", "Them: move W1; on meeting attack")
    game.play("#1: plot N1 W3\n#2: plot none\n#3: plot none", "#1: leave E").play(weeks=3)
    assert [(f.name, f.at, len(f.ships)) for f in game.view(PHROG).fleets] == [("Us", HERE, 3)]


def test_9_3_a_tow_does_not_drop_out_of_a_battle_without_its_tug():
    own = fleet(PHROG, "Us", "Shark", ship("Ketch", factor=0, speed=0), "Super Cargo Ship", at=(48, 50))
    game = Game(own, fleet(PHROG, "Van", "Shark", at=(49, 50)), fleet(TODE, "Them", "King", at=(51, 50)))
    game.play(
        "Van: move E1\nUs: tow #2; wait 1; go to (49,50); wait 9; on meeting attack and pursue",
        "Them: move W1",
    )
    game.play("#4: plot N1 W3", "#1: plot none").play("#4: plot none", "#1: plot W1", weeks=3)
    assert any("left behind" in event.text for event in game.events())
    assert game.ship(1).towing == 2


def test_9_3_a_hulk_does_not_drop_out_of_a_battle_ahead_of_its_fleet_s_warships():
    own = fleet(PHROG, "Us", "Shark", ship("Ketch", factor=0, beams=0), at=(49, 50))
    game = Game(own, fleet(TODE, "Them", "King", at=(51, 50)))
    game.play("Us: move E1; go to (60,50); on meeting attack and pursue", "Them: move W1")
    game.play("#1: plot none\n#2: plot none", "#1: plot N1 E3")
    assert game.view(PHROG).fleets_in_battle == ("Us",)
    assert not any("left behind" in event.text for event in game.events())
