import pytest

from tests.battle.skirmish import PHROG, PIRATE, TODE, Skirmish, phrog, pirate, tode
from workbench.battle.sight import view
from workbench.battle.state import Ruling
from workbench.battle.turn.play import play_turn
from workbench.errors import Illegal
from workbench.intel.battles import Phase
from workbench.orders.combat import Plot


def duel(**keys):
    return Skirmish(phrog("Shark", 10, 40), tode("Czar", 45, 40), **keys)


def test_9_1_all_move_before_any_fire():
    game = duel()
    game.play("#1: guns 6; fire at contact 1", "#1: plot E6")
    assert (game.turn.attacks, game.faults) == ((), ["10.1"])


def test_9_1_beams_act_after_the_guns_have_done_their_damage():
    game = Skirmish(phrog("Shark", 10, 40), tode("Czar", 15, 40))
    game.play("#1: guns 9; fire at contact 1; hold contact 1", dice=[5, 2, 2])
    assert game.state(TODE, 1) == (8, 10, 8)
    assert game[TODE, 1].held.by == (PHROG, 1)


def test_9_1_the_board_can_be_seen_after_each_phase():
    turn = duel().play("#1: plot E5; guns 9; fire at contact 1", dice=[5, 2, 2])
    boards = [view(turn.stages[phase], None).counters for phase in Phase]
    assert [shark.at for shark, _ in boards] == [(10, 40)] + [(15, 40)] * 4
    assert [czar.ship.factor for _, czar in boards] == [10, 10, 8, 8, 8]


def test_9_1_a_split_beyond_the_factor_is_cut_to_it():
    game = duel()
    game.play("#1: guns 12; fire at contact 1")
    assert (game.turn.attacks[0].guns, game.faults) == (9, ["4.1"])


def test_9_1_only_its_owner_and_the_referee_hear_of_an_illegal_plot():
    turn = duel().play("#1: plot E11")
    told = {
        viewer: [entry.rule for entry in record.log if entry.fault] for viewer, record in turn.records.items()
    }
    assert told == {None: ["9.2"], PHROG: ["9.2"], TODE: []}


def test_9_7_guidelines_fill_in_what_a_plot_leaves_out():
    game = duel(orders={"Phrog": "all: in battle hold position, guns 4"})
    game.play("#1: plot N2")
    assert (game[PHROG, 1].at, game.turn.attacks[0].guns) == ((10, 42), 4)


def test_9_7_the_referee_replaces_a_plot_and_both_sides_are_told():
    game = duel()
    assert not game.play("#1: plot N2").records[TODE].replotted
    turn = game.play("#1: plot N2", ruling=Ruling(tuple(game.plots(PHROG, "#1: plot E3").items())))
    assert game[PHROG, 1].at == (13, 42)
    assert turn.records[PHROG].replotted
    assert turn.records[TODE].replotted


def test_9_7_the_referee_replaces_one_die_by_its_label_and_the_setup_is_untouched():
    game = duel()
    setup = game.fight.setup(game.plots(PHROG, "#1: guns 9; fire at contact 1"))
    first = play_turn(setup)
    (die, *_), *_ = (entry.rolls for entry in first.records[None].log if entry.rolls)
    again = play_turn(setup, Ruling(dice={die.label: 1}))
    assert die.label == "turn 1 fire 10,40 at 45,40 hits"
    assert "die 1 (by hand): no hit" in again.records[TODE].log[-1].text
    assert (play_turn(setup), setup.dice.rolls) == (first, [])


def test_9_7_the_proposals_played_as_a_ruling_give_the_same_battle():
    setup = duel(orders={"Phrog": "", "Tode": ""}).fight.setup()
    ruled = play_turn(setup, Ruling(tuple(play_turn(setup).plots.items())))
    assert (ruled.battle, ruled.faults) == (play_turn(setup).battle, ())


def test_9_7_independents_fight_by_the_default_guidelines():
    game = Skirmish(phrog("Moa", 10, 40), pirate("Gorgon", 40, 40), orders={"Pirate": ""})
    assert [attack.target for attack in game.play().attacks] == [(PHROG, 1)]


def test_8_3_a_fleet_that_stands_keeps_still_and_fires_only_once_fired_on():
    game = duel(orders={"Tode": ""}).change(TODE, 1, stands=True)
    assert not game.play().attacks
    assert len(game.play("#1: guns 1; fire at contact 1").attacks) == 1
    assert [attack.target for attack in game.play().attacks] == [(PHROG, 1)]
    assert game[TODE, 1].at == (45, 40)


def test_8_4_a_ship_due_to_surrender_is_not_fired_on():
    game = Skirmish(phrog("Shark", 10, 40), tode("Spy", 15, 40)).change(TODE, 1, surrendering=True)
    game.play("#1: guns 2; fire at contact 1; hold contact 1")
    assert (game.state(TODE, 1), game[TODE, 1].held, game.faults) == ((0, 4, 0), None, ["8.4", "10.5"])


def test_8_5_three_sides_each_attack_both_others():
    game = Skirmish(phrog("Shark", 10, 40), tode("Czar", 20, 40), pirate("Gorgon", 30, 40))
    plot = "#1: guns 4; fire 2 at contact 1, 2 at contact 2"
    turn = game.play(plot, plot, plot)
    pairs = {(attack.salvos[0].ship[0], attack.target[0]) for attack in turn.attacks}
    assert pairs == {(a, b) for a in (PHROG, TODE, PIRATE) for b in (PHROG, TODE, PIRATE) if a is not b}
    assert game.log(PHROG).count(" defence,") + game.log(PHROG).count(" defence is") == 2


def test_a_plot_for_a_ship_that_is_gone_changes_nothing():
    fight = duel().fight
    assert play_turn(fight.setup({(PHROG, 7): Plot(guns=3)})) == play_turn(fight.setup())


def test_a_battle_that_has_ended_has_no_next_turn():
    game = duel()
    game.fight.play()
    with pytest.raises(Illegal, match="The battle is over"):
        game.play()
