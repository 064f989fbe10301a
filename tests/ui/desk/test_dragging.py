import pytest

from tests.ui.desk.battles import CZAR, PHROG, SHARK, TODE, duel, fight
from workbench.errors import Illegal
from workbench.ui.desk.model.fight_state import FightState
from workbench.ui.desk.model.scene import scene


def test_9_2_a_dragged_ship_is_selected_and_plotted_to_there_if_it_can_get_there():
    state = FightState(duel())
    state.select(CZAR)
    state.drag((10.3, 40), (16, 42.2))
    with pytest.raises(Illegal, match="it has 10 points"):
        state.drag((10, 40), (30, 40))
    assert (state.selected, state.editor.walk.end) == (SHARK, (16, 42))


def test_10_2_after_the_move_a_drag_to_an_enemy_fires_at_it():
    state = FightState(fight((PHROG, "Shark", 10, 40), (TODE, "Czar", 30, 40), (TODE, "Czar", 40, 45)))
    state.select(SHARK)
    state.editor.write("plot none; guns 5")
    state.next_phase()
    for enemy in state.editor.enemies():
        state.drag((10, 40), enemy.at)
        attacks = [attack for attack in state.draft.turn.attacks if attack.salvos[0].ship == SHARK]
        assert [(attack.target, attack.guns) for attack in attacks] == [(enemy.ship.id, 5)]
    with pytest.raises(Illegal, match="The ships have moved"):
        state.drag((10, 40), (12, 40))


def test_13_a_side_can_drag_only_its_own_ships_and_none_once_the_guns_have_fired():
    state = FightState(duel())
    state.viewer = PHROG
    state.drag((45, 40), (44, 40))
    assert (scene(state).handles, state.draft.ruling.plots) == (((10, 40),), ())
    state.step_phase(2)
    assert scene(state).handles == ()


def test_14_on_the_table_a_move_that_is_too_long_is_told_in_inches():
    ships = (PHROG, "Shark", 10, 3), (TODE, "Czar", 10, 45)
    state = FightState(fight(*ships, head='game = "IV"\nplanets = []'))
    with pytest.raises(Illegal, match='6" away, and it has 10 points, or 5"'):
        state.drag((10, 3), (10, 9))
