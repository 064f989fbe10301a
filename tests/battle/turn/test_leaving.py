import pytest
from msgspec import structs

from tests.battle.skirmish import PHROG, Skirmish, phrog, tode


def left(game):
    return [(d.ship.number, d.direction, d.points_left) for d in game.turn.departures]


@pytest.mark.parametrize(("enemy_x", "gone"), [(70, []), (71, [(1, "W", 9)])])
def test_9_4_a_ship_leaves_only_at_61_or_more_from_every_enemy(enemy_x, gone):
    game = Skirmish(phrog("Shark", 10, 40), tode("Czar", enemy_x, 40))
    game.play("#1: leave W")
    assert (left(game), game.faults) == (gone, [] if gone else ["9.4"])


@pytest.mark.parametrize(("friend_y", "gone"), [(49, []), (50, [(1, "W", 9)])])
def test_9_4_a_ship_leaves_only_at_10_or_more_from_every_friend(friend_y, gone):
    game = Skirmish(phrog("Shark", 10, 40), phrog("Moa", 10, friend_y), tode("Czar", 80, 40))
    game.play("#1: leave W")
    assert left(game) == gone


def test_9_4_its_way_to_the_exit_must_keep_clear_too():
    game = Skirmish(phrog("Shark", 10, 40), tode("Czar", 80, 40))
    game.play("#1: leave E")
    assert (left(game), game.faults) == ([], ["9.4"])
    assert "its way passes 0 from an enemy" in game.log(PHROG)


def test_9_4_it_may_move_first_and_goes_on_with_the_rest_of_its_points():
    game = Skirmish(phrog("Shark", 12, 40), tode("Czar", 70, 40))
    game.play("#1: plot W3; leave SW")
    assert left(game) == [(1, "SW", 10 - 3 - 2)]


def test_9_4_a_tow_counts_as_one_ship():
    game = Skirmish(phrog("Shark", 10, 40), phrog("Czar", 9, 40, speed=0), tode("Czar", 80, 40))
    game.play("#1: tow #2; leave W")
    assert left(game) == [(1, "W", 4), (2, "W", 4)]


def test_9_4_no_ship_leaves_into_a_wall():
    game = Skirmish(phrog("Shark", 10, 40), tode("Czar", 80, 40))
    game.reset(layout=structs.replace(game.battle.layout, walls=((-1, 0),))).play("#1: leave W")
    assert (left(game), game.faults) == ([], ["9.4"])


@pytest.mark.parametrize(
    ("ship", "orders", "leaves"),
    [
        (phrog("Shark", 10, 40), "all: in battle flee", True),
        (phrog("Shark", 10, 40, factor=4), "all: in battle withdraw at 50%", True),
        (phrog("Shark", 10, 40, factor=5), "all: in battle withdraw at 50%", False),
        (phrog("Transport", 10, 40), "", True),
        (phrog("Transport", 10, 40, gu=2), "all: in battle land 2 GU", True),
        (phrog("Paralyzer", 10, 40), "all: in battle close", False),
    ],
)
def test_9_4_a_ship_that_flees_or_withdraws_leaves_as_soon_as_it_may(ship, orders, leaves):
    game = Skirmish(ship, tode("Czar", 80, 40), orders={"Phrog": orders})
    game.play()
    assert (game[PHROG, 1] is None) == leaves
