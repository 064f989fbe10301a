import json

import pytest

from tests.battle.skirmish import SAMPLES
from tests.ui.desk.battles import CZAR, PHROG, SHARK, TODE, duel, fight, selected, spot_of
from workbench.battle.standalone.fight import Fight
from workbench.errors import Illegal, Unreadable
from workbench.intel.battles import Phase
from workbench.rules.dice import read_faces
from workbench.ui.desk.layers import layers
from workbench.ui.desk.model import forecast
from workbench.ui.desk.model.fight_state import FightState
from workbench.ui.desk.model.game_state import GameState
from workbench.ui.desk.model.saving import desk_bytes, read_desk
from workbench.ui.desk.model.scene import scene
from workbench.ui.desk.pages import log_page
from workbench.ui.desk.ship_card import describe
from workbench.ui.framework.stopping import Stopped


def at_three_to_two():
    """The Shark's 9 guns on 6 defence, and the label of that attack's hits die."""
    state = selected()
    state.editor.write("plot none; guns 9")
    dice = forecast.dice(state.draft, None, Phase.MOVE)
    return state, next(die.label for die in dice if die.caption == "On Tode #1 (Czar), hits")


def czar(state):
    ship = next(c.ship for c in state.battle.combatants if c.ship.id == CZAR)
    return ship.factor, ship.speed


def test_10_3_real_dice_replace_the_hits_die_and_then_its_damage_dice():
    state, label = at_three_to_two()
    # A 3 on row 3:2 is two hits: a 1 and then a 3 take 3 factor, and a 4 takes 1 speed.
    state.overwrite(label, read_faces("3, 1 3 4"))
    assert (state.phase, czar(state)) == (Phase.FIRE, (7, 9))
    state.next_turn()
    assert czar(state) == (7, 9)
    assert "die 3 (by hand)" in log_page(state)


def test_dice_for_rolls_that_are_no_longer_made_are_not_kept():
    state, label = at_three_to_two()
    state.overwrite(label, [2, 2])
    state.overwrite(label, [1])
    assert state.draft.accepted.dice == {label: 1}
    state.draft.restore(label)
    assert not next(roll for roll in state.draft.rolls if roll.label == label).by_hand


def test_too_many_dice_or_an_impossible_one_change_nothing():
    state, label = at_three_to_two()
    with pytest.raises(Illegal, match="room for 1 of these 3 dice"):
        state.overwrite(label, [1, 6, 6])
    with pytest.raises(Unreadable, match='not "7"'):
        read_faces("4 7")
    assert not state.draft.ruling.dice


def test_stepping_by_phase_by_turn_or_to_the_end_gives_the_engines_own_fight():
    expected = duel()
    expected.play()
    state = selected()
    for phase in Phase:
        assert (state.turn, state.phase) == (0, phase)
        state.next_phase()
    state.next_turn()
    state.play_on()
    assert state.fight.turns == expected.turns
    with pytest.raises(Illegal, match="The battle is over"):
        state.next_turn()


def test_scrubbing_back_shows_a_turn_as_it_was_fought_and_loses_nothing():
    state = selected()
    state.click((14, 40))
    state.next_turn()
    state.editor.split(1)
    state.scrub(0)
    assert (spot_of(state, SHARK), state.editor.walk.end) == ((10, 40), (14, 40))
    state.next_turn()
    assert (len(state.branches), len(state.fight.turns), state.editor.plot.guns) == (1, 1, 1)


def test_changing_a_fought_turn_branches_and_keeps_the_old_course():
    state = selected()
    state.play_on()
    old = list(state.fight.turns)
    state.scrub(0)
    state.click((10, 45))
    state.next_turn()
    assert (state.branch, len(state.fight.turns), spot_of(state, SHARK)) == (1, 1, (10, 45))
    state.switch(0)
    assert state.fight.turns == old


def test_9_7_new_guidelines_hold_from_this_turn_on():
    state = selected(ship=CZAR)
    state.next_turn()
    state.guide("close, guns 3")
    assert state.editor.plot.guns == 3 and state.editor.walk.points > 0
    state.scrub(0)
    assert state.editor.plot.guns == 4 and state.editor.walk.points == 0
    with pytest.raises(Unreadable):
        state.guide("dither")
    assert len(state.branches) == 1


def test_a_saved_desk_reopens_with_its_branches_and_the_turn_under_way():
    state = selected()
    state.next_turn()
    state.next_turn()
    state.scrub(1)
    state.editor.split(2)
    state.viewer, state.phase = PHROG, Phase.FIRE
    again = read_desk(desk_bytes(state), "saved.json")
    assert [branch.turns for branch in again.branches] == [branch.turns for branch in state.branches]
    assert (again.branch, again.editor.plot.guns, scene(again)) == (1, 2, scene(state))
    assert Fight.from_bytes(desk_bytes(state)).turns == state.fight.turns


@pytest.mark.parametrize(
    ("damage", "cause"),
    [({"version": 99}, "newer workbench"), ({"branch": 3}, "damaged"), ({"phase": "tea"}, "damaged")],
)
def test_a_damaged_or_newer_desk_is_refused(damage, cause):
    file = json.loads(desk_bytes(selected()))
    file["desk"] |= damage
    with pytest.raises(Unreadable, match=cause):
        read_desk(json.dumps(file).encode(), "saved.json")


@pytest.mark.parametrize("path", SAMPLES.values(), ids=SAMPLES.keys())
@pytest.mark.slow
def test_every_sample_can_be_shown_in_every_phase_and_view(path):
    battle = Fight.open(path)
    battle.play(4)
    state = FightState(battle)
    state.scrub(len(battle.turns) - 1)
    for state.viewer in (None, PHROG, TODE):
        state.select(state.commanded[0].ship.id)
        for state.phase in Phase:
            assert len(layers(scene(state), 7)["counters"]["xs"]) == len(state.view.counters)
            assert "Factor" in describe(state.editor)
        assert f"Turn {len(battle.turns)}: " in log_page(state)


def hex_duel():
    return fight((PHROG, "Shark", 5, 5), (TODE, "Czar", 5, 9), head='game = "II"\nplanets = []', tode="")


def test_14_two_people_plot_and_aim_in_turn_behind_the_curtain():
    game, goes = GameState(hex_duel(), (PHROG, TODE)), []
    while game.turn == 0:
        goes.append((game.viewer, game.phase, game.is_secret))
        game.select((game.viewer, 1))
        if game.phase is Phase.PLOT:
            game.editor.write("plot none; guns 3")
        game.done()
    assert goes == [
        (PHROG, Phase.PLOT, True),
        (TODE, Phase.PLOT, True),
        (TODE, Phase.MOVE, True),
        (PHROG, Phase.MOVE, True),
    ]
    assert [shot.guns for shot in game.fight.records()[0].shots] == [3, 3]
    assert not game.fight.records()[0].replotted


def test_14_a_player_cannot_touch_the_dice_the_past_or_the_other_sides_plot():
    game = GameState(hex_duel(), (PHROG, TODE))
    game.select(SHARK)
    game.editor.split(1)
    game.done()
    assert game.editor is None and not game.draft.can_undo
    with pytest.raises(Illegal, match="Only the referee"):
        game.overwrite("any", [6])
    while game.turn == 0:
        game.done()
    game.scrub(0)
    with pytest.raises(Illegal, match="cannot be changed"):
        game.editing()


def test_14_a_game_resumes_in_the_middle_of_a_turn_behind_the_curtain():
    game = GameState(hex_duel(), (PHROG, TODE))
    game.select(SHARK)
    game.editor.split(1)
    game.done()
    again = read_desk(desk_bytes(game), "game.json")
    assert (again.viewer, again.phase, again.is_secret) == (TODE, Phase.PLOT, True)
    assert again.draft.given(SHARK).guns == 1


def test_14_one_person_plays_the_computer_to_an_announced_end_with_no_curtain():
    game = GameState(hex_duel(), (TODE,))
    while game.draft:
        assert (game.viewer, game.is_secret) == (TODE, False)
        game.done()
    assert game.is_refereed and str(game.fight.outcome) in game.headline


def test_playing_on_that_is_stopped_leaves_the_next_turn_on_the_desk():
    def stop(*_):
        raise Stopped

    state = FightState(duel())
    with pytest.raises(Stopped):
        state.play_on(stop)
    assert (len(state.fight.turns), state.turn, state.in_the_past) == (2, 2, False)
