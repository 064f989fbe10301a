import pytest

from tests.battle.skirmish import PHROG, TODE, Skirmish, phrog, tode


def at_a_star(ship, planets=((20, 40), (20, 20))):
    return Skirmish(
        ship, tode("Czar", 20, 70), star=True, planets=planets, value=planets[0] if planets else None
    )


def delivered(game):
    return [delivery.gu for delivery in game.turn.deliveries]


def test_9_5_a_ship_lands_from_beside_the_planet_keeps_its_square_and_puts_its_gu_down():
    game = at_a_star(phrog("Super Cargo Ship", 15, 40, gu=4))
    game.play("#1: plot E4; land 3 GU")
    carrier = game[PHROG, 1]
    assert (carrier.at, carrier.landed, carrier.ship.gu, delivered(game)) == ((19, 40), True, 1, [3])


def test_9_5_it_cannot_land_from_farther_off():
    game = at_a_star(phrog("Super Cargo Ship", 15, 40, gu=4))
    game.play("#1: plot E3; land 3 GU")
    assert (game[PHROG, 1].landed, delivered(game), game.faults) == (False, [], ["9.5"])


def test_9_5_only_the_value_planet_takes_gu():
    game = at_a_star(phrog("Super Cargo Ship", 19, 20, gu=4))
    game.play("#1: plot none; land 3 GU")
    assert (game[PHROG, 1].landed, delivered(game), game.faults) == (True, [], ["9.5"])


def test_9_5_with_no_planet_it_lands_on_the_star():
    game = at_a_star(phrog("Super Cargo Ship", 38, 40, gu=4), planets=())
    game.play("#1: plot none; land 4 GU")
    assert delivered(game) == [4]


@pytest.mark.parametrize(("wanted", "put_down"), [(1, 1), (3, 4), (5, 5), (9, 6)])
def test_9_5_an_sgu_is_not_split(wanted, put_down):
    game = at_a_star(phrog("Super Transport", 19, 40, gu=2, sgu=1))
    game.play(f"#1: plot none; land {wanted} GU")
    assert (delivered(game), game[PHROG, 1].ship.goodies) == ([put_down], 6 - put_down)


def test_9_5_a_carrier_shot_as_it_lands_puts_nothing_down():
    game = at_a_star(phrog("Super Cargo Ship", 19, 40, gu=4))
    game.play("#1: plot none; land 4 GU", "#1: guns 2; fire at contact 1")
    assert (delivered(game), game.turn.wrecks[0].ship.gu) == ([], 4)


def test_9_5_a_landed_ship_has_no_guns_and_no_defence_until_it_takes_off_which_ends_its_move():
    game = at_a_star(phrog("Shark", 19, 40))
    turn = game.play(
        "#1: plot none; land on the planet; guns 3; fire at contact 1",
        "#1: guns 1; fire at contact 1",
        dice=[1],
    )
    assert [(attack.target, attack.defence) for attack in turn.attacks] == [((PHROG, 1), 0)]
    turn = game.play("#1: take off; plot W5; guns 3; fire at contact 1")
    assert (game[PHROG, 1].at, game[PHROG, 1].landed, turn.attacks[0].guns) == ((19, 40), False, 3)


def test_9_5_a_carrier_captured_on_the_ground_keeps_what_it_had_not_put_down():
    ships = phrog("Super Cargo Ship", 19, 40, gu=4), tode("Czar", 15, 40)
    game = Skirmish(*ships, star=True, planets=((20, 40),))
    for _ in range(3):
        game.play("#1: plot none; land 1 GU", "#1: hold contact 1")
    assert (delivered(game), game[TODE, 2].ship.gu) == ([], 2)
