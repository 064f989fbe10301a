import pytest

from tests.advice.admiral.command import POOR, command, rules_told
from tests.campaign.scenario import PHROG, PIRATE, TODE, Game, fleet, ship, star, zone
from workbench.advice.admiral import Temperament, write_orders
from workbench.rules.ships import SHIP_TYPES

PIRATES = star((60, 20), "Pirate"), zone("domain", (55, 16, 74, 25))


def after_meeting(*enemies, entries=(), **keys):
    """Phrog has had a look at these ships, far from home, and has lost sight of them."""
    game = Game(
        *entries,
        fleet(PHROG, "Eye", "Scout", at=(99, 100)),
        fleet(TODE, "Foe", *enemies, at=(100, 100)),
        **keys,
    )
    return game.play("Eye: move E1; on meeting retreat", weeks=2)


def test_it_finds_the_enemys_home_among_the_far_single_stars():
    near = [star((24 + 3 * n, 24)) for n in range(12)]
    game = Game(star((100, 60), "Tode"), star((20, 130)), star((90, 90)), *near)
    command(game, 3)
    assert game.known(100, 60).home_of is TODE


@pytest.mark.parametrize(("sharks", "attacks"), [(7, False), (8, True)])
def test_it_attacks_a_guard_of_48_guns_only_with_half_as_many_again(sharks, attacks):
    game = Game(POOR, *PIRATES, fleet(PHROG, "Squadron 1", *["Shark"] * sharks, at=(20, 20)))
    assert ("go to Pirate" in write_orders(game.view(PHROG))) is attacks


@pytest.mark.parametrize(("speed", "owner", "left"), [(5, PHROG, []), (10, None, ["Galleon"])])
def test_it_settles_a_groups_star_once_the_guard_is_beaten_but_not_if_that_gets_away(speed, owner, left):
    ours = (
        fleet(PHROG, "Fist", *["Dreadnought"] * 6, at=(50, 20)),
        fleet(PHROG, "Hold", ship("Super Cargo Ship", gu=4), at=(45, 20)),
    )
    guard = fleet(PIRATE, "Guard", ship("Galleon", speed=speed), at=(60, 20))
    game = Game(POOR, *PIRATES, *ours, guard, guards=False)
    command(game, 4)
    assert (game.holding(60, 20)[0], game.types(PIRATE)) == (owner, left)
    assert "Super Cargo Ship" in game.types(PHROG)


def test_it_mends_asteroid_damage_at_its_major_home_and_other_damage_at_the_nearest_yard():
    hurt = fleet(PHROG, "A", ship("Shark", factor=4, beams=4), at=(60, 22))
    blinded = fleet(PHROG, "B", ship("Czar", asteroid_damage=True), at=(60, 24))
    game = Game(POOR, star((60, 20), "Tadpole", owner=PHROG), hurt, blinded)
    command(game)
    assert {row["type"]: row["x"] for row in game.rows("ships", PHROG)}.items() >= {
        "Shark": 60,
        "Czar": 20,
    }.items()
    assert not game.ship(1).is_damaged and not game.ship(2).is_damaged


def test_it_tows_a_dead_dreadnought_home():
    wreck = fleet(PHROG, "Wreck", ship("Dreadnought", speed=0), at=(30, 20))
    game = Game(POOR, wreck, fleet(PHROG, "Tug", "Shark", at=(33, 20)))
    command(game)
    assert game.ship(1).speed == 10 and game.failures() == []


def test_it_lands_gu_and_builds_a_guard_at_its_yards_once_it_has_met_the_enemy():
    peace, war = Game(), after_meeting("Moa")
    assert "Guard" not in command(peace)
    command(war, 1, Temperament.WARY)
    assert war.holding(20, 20) == (PHROG, 12)
    assert war.fleet("Guard 1").guns == 24


def test_it_escorts_a_carrier_once_it_has_met_the_enemy():
    game = after_meeting(
        "Moa", entries=[fleet(PHROG, "Hold", "Fast Transport", at=(20, 20)), star((30, 30), "Rana")]
    )
    command(game)
    assert (game.fleet("Convoy 1").guns, game.fleet("Convoy 1").goodies) == (5, 8 - 1)


@pytest.mark.parametrize(
    ("enemy", "gun_range"), [("Moa", 24), ("Alpha", 32), ("Czar", 40), ("King Kong", 44)]
)
def test_it_buys_guns_that_reach_as_far_as_those_it_has_met(enemy, gun_range):
    game = after_meeting(enemy, week=40, house_rules={"prices": {"Ketch": 8, "Gemini": 20, "Baron": 35}})
    command(game)
    assert SHIP_TYPES[game.fleet("Guard 1").ships[0].type].gun_range == gun_range


def test_it_builds_enough_at_once_to_break_a_blockade():
    game = Game(fleet(PHROG, "Eye", "Spy", at=(20, 20)), fleet(TODE, "Foe", "Shark", "Shark", at=(21, 20)))
    game.play(tode="Foe: move W1")
    game.play(write_orders(game.view(PHROG)))
    assert game.fleet("Guard 1").guns >= 1.2 * 18


def test_it_breaks_off_a_hopeless_battle():
    game = Game(
        POOR, fleet(PHROG, "Us", "Shark", at=(49, 50)), fleet(TODE, "Them", *["Spartan"] * 6, at=(50, 50))
    )
    game.play("Us: move E1", weeks=2)
    assert "Us breaks off" in command(game)
    assert game.view(PHROG).contacts == () and "Shark" in game.types()


def test_6_3_it_raids_the_enemys_home_under_the_guns_of_a_squadron():
    hold = fleet(PHROG, "Settler 1", ship("Super Transport", gu=8), at=(150, 196))
    ours = fleet(PHROG, "Squadron 1", *["Galleon"] * 3, at=(150, 199))
    game = Game(POOR, hold, ours, fleet(TODE, "Keep", ship("Ketch", speed=0), at=(150, 200)))
    game.play("Squadron 1: move N1", weeks=1)
    assert "lands at Tode under the guns of Squadron 1" in " ".join(command(game).replace("//", "").split())
    game.play(weeks=8)
    assert "6.3" in rules_told(game, TODE)


def test_a_picket_goes_to_each_rich_star():
    rich = star((30, 30), "Rana", owner=PHROG), star((40, 20), "Alytes", owner=PHROG)
    game = Game(POOR, *rich, fleet(PHROG, "Flock", *["Moa"] * 4, at=(20, 20)))
    command(game)
    assert {f.at for f in game.view(PHROG).fleets} >= {(20, 20), (30, 30), (40, 20)}
