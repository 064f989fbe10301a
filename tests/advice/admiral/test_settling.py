from tests.advice.admiral.command import POOR, command, rules_told, track
from tests.campaign.scenario import PHROG, TODE, Game, fleet, ship, star, zone
from workbench.advice.admiral import Temperament


def carrier(gu, at=(20, 30), name="Settler 1"):
    return fleet(PHROG, name, ship("Super Cargo Ship", gu=gu), at=at)


def test_it_builds_carriers_and_settles_the_stars_about_its_home():
    squares = [(20 + 4 * n, 26) for n in range(6)]
    game = Game(*map(star, squares))
    command(game, 3)
    assert [game.holding(*square) for square in squares] == [(PHROG, 1)] * 6
    assert game.failures() == []


def test_its_one_gu_goes_to_a_rich_star_before_a_nearer_poor_one():
    game = Game(POOR, carrier(1, at=(60, 60)), star((60, 63)), star((60, 78), "Rana"))
    command(game)
    assert (game.holding(60, 78), game.holding(60, 63)) == ((PHROG, 1), (None, 0))


def test_its_one_gu_goes_to_a_near_poor_star_before_a_rich_one_fifteen_weeks_off():
    game = Game(POOR, carrier(1, at=(60, 60)), star((60, 63)), star((60, 150), "Rana"))
    command(game)
    assert game.holding(60, 63) == (PHROG, 1)


def test_it_builds_no_carrier_whose_voyage_would_outlast_the_campaign():
    assert "Settler" not in command(Game(star((60, 60), "Rana"), week=185))
    assert "Settler" in command(Game(star((60, 60), "Rana")))


def test_it_races_for_the_allies_that_a_fair_galaxy_would_give_it_and_splits_their_navies():
    ours, theirs = (
        {"Tadpole": (20, 56), "Polliwog": (50, 20)},
        {"Caecilian": (150, 170), "Salamander": (120, 200)},
    )
    game = Game(*(star(at, name) for name, at in (ours | theirs).items()))
    orders = command(game)
    assert [game.holding(*at)[0] for at in ours.values()] == [PHROG, PHROG]
    assert not any(f"races for {name}" in orders for name in theirs)
    command(game)
    assert all(len({s.type for s in f.ships} & {"Shark", "Moa"}) < 2 for f in game.view(PHROG).fleets)


def test_it_takes_a_star_that_it_knows_to_be_the_enemys():
    game = Game(
        POOR, carrier(4), star((20, 36), "Rana", owner=TODE, gu=2), fleet(PHROG, "Eye", "Spy", at=(20, 35))
    )
    game.play("Eye: move N2")
    command(game)
    assert game.holding(20, 36) == (PHROG, 0)


def test_it_keeps_out_of_the_domain_of_a_charted_group():
    pirates = star((55, 60), "Pirate"), star((66, 63), "Skull"), zone("domain", (50, 56, 69, 65))
    game = Game(POOR, *pirates, carrier(1, at=(40, 60)), star((80, 60), "Rana"))
    command(game, 2)
    assert game.holding(80, 60) == (PHROG, 1)
    assert not any(50 <= x <= 69 and 56 <= y <= 65 for x, y in track(game))


def test_it_gives_a_berth_to_a_grabber_of_which_it_has_found_one_square():
    grabber, eye = zone("grabber", (49, 59, 51, 61)), fleet(PHROG, "Eye", "Spy", at=(48, 60))
    game = Game(POOR, grabber, eye, carrier(1, at=(40, 60)), star((60, 60), "Rana")).play("Eye: move E1")
    command(game)
    assert game.holding(60, 60) == (PHROG, 1)
    assert not any(event.rule == "7.4" and event.fleet == "Settler 1" for event in game.events())


def test_it_ransoms_a_shark_and_scuttles_a_spy():
    held = (
        fleet(PHROG, "Big", "Shark", at=(30, 40), grabbed=True),
        fleet(PHROG, "Eye", "Spy", at=(90, 90), grabbed=True),
    )
    game = Game(POOR, zone("grabber", (30, 40, 32, 42)), zone("grabber", (90, 90, 92, 92)), *held, carrier(4))
    command(game)
    assert not game.fleet("Big").grabbed and not game.fleet("Settler 1").grabbed
    assert (game.types(), game.fleet("Settler 1").goodies) == (["Shark", "Super Cargo Ship"], 4 - 2)


def test_the_bold_raid_from_further_off_than_the_wary():
    def raids(temperament):
        game = Game(POOR, carrier(4, at=(150, 164)), fleet(PHROG, "Eye", "Spy", at=(150, 199)))
        game.play("Eye: move N2")
        command(game, temperament=temperament)
        return "6.3" in rules_told(game, TODE)

    assert (raids(Temperament.BOLD), raids(Temperament.WARY)) == (True, False)


def test_it_sends_nothing_to_a_star_that_is_walled_in():
    walls = zone("nebula", (28, 28, 32, 28), (28, 32, 32, 32), (28, 29, 28, 31), (32, 29, 32, 31))
    game = Game(walls, star((30, 30), "Rana"), star((20, 26)))
    assert "Rana" not in command(game)
    assert game.failures() == []
