from msgspec import structs

from tests.battle.skirmish import PHROG, TODE, Skirmish, phrog, tode
from workbench.battle.sight import board_of
from workbench.battle.standalone.schema import VictoryKeys

FAR_OFF = tode("Czar", 80, 80)


def test_9_2_a_diagonal_costs_two_and_the_rest_of_a_long_plot_is_cut():
    game = Skirmish(phrog("Baron", 10, 10), FAR_OFF)
    game.play("#1: plot E1 NE2")
    assert (game[PHROG, 1].at, game[PHROG, 1].heading, game.faults) == ((12, 11), 45, ["9.2"])


def test_9_2_a_ship_turns_at_most_90_degrees_even_from_last_turns_heading():
    game = Skirmish(phrog("Shark", 10, 10, heading="E"), FAR_OFF)
    game.play("#1: plot N1 W1 SE1")
    assert (game[PHROG, 1].at, game.faults) == ((9, 11), ["9.2"])
    game.play("#1: plot E1")
    assert (game[PHROG, 1].at, game.faults) == ((9, 11), ["9.2"])


def test_9_2_a_ship_that_did_not_move_starts_in_any_direction():
    game = Skirmish(phrog("Shark", 10, 10, heading="E"), FAR_OFF)
    game.play("#1: plot none")
    game.play("#1: plot W3")
    assert (game[PHROG, 1].at, game.faults) == ((7, 10), [])


def test_9_2_stars_and_planets_block():
    game = Skirmish(phrog("Shark", 35, 41), phrog("Shark", 10, 10), FAR_OFF, star=True, planets=((13, 10),))
    game.play("#1, #2: plot E8")
    assert (game[PHROG, 1].at, game[PHROG, 2].at) == ((38, 41), (12, 10))


def test_9_2_ships_pass_through_each_other():
    game = Skirmish(phrog("Shark", 10, 10), tode("Czar", 13, 10))
    game.play("#1: plot E5", "#1: plot W5")
    assert (game[PHROG, 1].at, game[TODE, 1].at) == ((15, 10), (8, 10))


def test_9_2_both_that_moved_to_one_square_back_up():
    game = Skirmish(phrog("Shark", 10, 10), tode("Czar", 15, 15))
    game.play("#1: plot E5", "#1: plot S5")
    assert (game[PHROG, 1].at, game[TODE, 1].at) == ((14, 10), (15, 11))


def test_9_2_a_ship_backs_up_until_it_is_clear_of_those_that_stayed():
    game = Skirmish(phrog("Shark", 10, 10), phrog("Moa", 14, 10), tode("Czar", 15, 10))
    game.play("#1: plot E5")
    assert [c.at for c in game.battle.combatants] == [(13, 10), (14, 10), (15, 10)]
    assert "backing up 2 steps" in game.log()


def test_9_2_a_ship_backed_up_to_its_start_is_at_rest():
    game = Skirmish(phrog("Shark", 10, 10, heading="E"), tode("Czar", 11, 10))
    game.play("#1: plot E1")
    assert (game[PHROG, 1].at, game[PHROG, 1].heading) == ((10, 10), None)


def test_9_3_the_fight_goes_on_over_the_edge():
    game = Skirmish(phrog("Shark", 78, 40), tode("Czar", 60, 40))
    turn = game.play("#1: plot E10; guns 5; fire at contact 1")
    assert (board_of(game[PHROG, 1].at), turn.attacks[0].salvos[0].range) == ((1, 0), 28)


def test_9_3_an_impassable_square_is_a_wall():
    game = Skirmish(phrog("Shark", 78, 40), tode("Czar", 60, 40))
    game.reset(layout=structs.replace(game.battle.layout, walls=((1, 0),))).play("#1: plot E10")
    assert (game[PHROG, 1].at, game.faults) == ((80, 40), ["9.3"])


def test_9_3_a_ship_more_than_80_squares_beyond_the_board_is_lost_to_sight_and_returns_as_a_new_contact():
    game = Skirmish(phrog("Shark", 70, 40), tode("Czar", 60, 40), tode("Moa", 1, 1)).change(
        TODE, 2, at=(160, 40)
    )
    game.play(tode="#2: plot E1")
    assert [counter.number for counter in game.fight.view(PHROG).counters if not counter.ship] == [1]
    assert "161" not in repr(game.turn.records[PHROG])
    game.play(tode="#2: plot N1 W1")
    assert "Contact 3 is sighted at (160,41)." in game.log(PHROG)


def test_9_3_a_side_is_not_shown_the_star_of_a_board_that_only_the_enemy_can_see():
    game = Skirmish(phrog("Shark", 70, 40), tode("Czar", 60, 40)).change(TODE, 1, at=(150, 40))
    game.reset(layout=structs.replace(game.battle.layout, stars=((200, 40),), values=((200, 40),)))
    assert (game.fight.view(PHROG).layout.stars, game.fight.view(TODE).layout.stars) == ((), ((200, 40),))


def test_14_a_hex_costs_one_point_and_a_ship_never_goes_straight_back():
    game = Skirmish(phrog("Baron", 5, 5), tode("Czar", 30, 40), game="II", planets=())
    game.play("#1: plot NE2 S1 N1")
    assert (game[PHROG, 1].at, game.faults) == ((7, 5), ["14"])


def test_14_on_the_table_a_point_is_half_an_inch_and_ships_keep_half_an_inch_apart():
    game = Skirmish(phrog("Baron", 5, 5), phrog("Baron", 10, 5), tode("Czar", 10, 7.2), game="IV", planets=())
    game.play('#1: plot 90° 3"\n#2: plot 0° 2"')
    assert (game[PHROG, 1].at, game[PHROG, 2].at, game.faults) == ((700, 500), (1000, 650), ["9.2"])


def test_14_the_edge_is_a_wall_even_to_a_ship_told_to_leave():
    game = Skirmish(phrog("Shark", 5, 43), phrog("Moa", 9, 44), tode("Czar", 30, 4), game="II", planets=())
    game.play("#1: plot N5\n#2: leave N")
    assert (game[PHROG, 1].at, game[PHROG, 2].at, game.faults) == ((5, 45), (9, 44), ["14", "14"])


def test_14_a_merchant_may_run_off_the_far_end_though_no_goal_asks_it():
    ships = phrog("Rust Bucket", 5, 43), phrog("Rust Bucket", 5, 2), tode("Czar", 30, 40)
    game = Skirmish(*ships, game="II", planets=())
    game.play("#1: plot N4\n#2: plot S4")
    assert (game[PHROG, 1], game[PHROG, 2].at, game.faults) == (None, (5, 1), ["14"])


def test_14_a_merchant_that_has_run_off_cannot_attack_the_star():
    ships = phrog("Rust Bucket", 5, 43), phrog("Moa", 5, 2), tode("Czar", 30, 40)
    game = Skirmish(*ships, game="II", planets=(), victory=VictoryKeys("star"))
    game.play("#1: plot N4")
    assert game.fight.winner is TODE


def test_9_2_a_plot_of_any_length_is_cut_to_the_ships_speed():
    game = Skirmish(phrog("Shark", 10, 40), tode("Czar", 60, 40))
    game.play("#1: plot E9999")
    assert (game[PHROG, 1].at, game.faults) == ((20, 40), ["9.2"])
