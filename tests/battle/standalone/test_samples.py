"""Each sample shows what its name says."""

import pytest

from tests.battle.skirmish import PHROG, SAMPLES, TODE
from workbench.battle.standalone.fight import Fight
from workbench.battle.standalone.file import parse_battle
from workbench.battle.standalone.victory import BattleOutcome
from workbench.space.layout import Game


def turns_of(name):
    fight, turns = Fight.open(SAMPLES[name]), []
    while not fight.outcome:
        turns.append(fight.step())
    return fight, turns


@pytest.mark.parametrize("name", SAMPLES)
def test_every_sample_says_what_it_is(name):
    scenario = Fight.open(SAMPLES[name]).scenario
    assert scenario.name != name
    assert scenario.about.endswith(".")


def test_the_magazines_pairing_is_fought_with_guns():
    fight, turns = turns_of("shark-against-czar")
    assert {c.ship.type for c in fight.scenario.battle.combatants} == {"Shark", "Czar"}
    assert {attack.target for turn in turns for attack in turn.attacks} == {(PHROG, 1), (TODE, 1)}


def test_a_shark_beats_a_czar_takes_it_and_tows_it():
    fight, turns = turns_of("shark-takes-czar")
    ships = {c.ship.type: c.ship for c in fight.battle.combatants}
    assert (fight.winner, ships["Czar"].id, ships["Shark"].towing) == (PHROG, (PHROG, 2), 2)
    assert not any(turn.faults for turn in turns)


def test_a_wrestler_destroys_two_warships_without_a_gun():
    fight, (turn,) = turns_of("wrestlers-ambush")
    assert (fight.winner, {wreck.at for wreck in turn.wrecks}) == (PHROG, {(40, 40), (46, 44)})


def test_a_screen_of_offal_saves_the_transports_from_guns_that_would_reach():
    fight, turns = turns_of("offal-screen")
    at = {c.ship.id: c.at for c in turns[0].battle.combatants}
    assert (at[TODE, 1], at[PHROG, 4]) == ((58, 40), (20, 40))
    assert [fault.rule for fault in turns[0].faults] == ["10.1", "10.1"]
    assert len(fight.battle.combatants) == 6
    assert not any(turn.attacks for turn in turns)


def test_without_the_screen_the_transports_are_lost_at_once():
    text = SAMPLES["offal-screen"].read_text(encoding="utf-8").replace("; lay offal", "")
    assert [wreck.ship.type for wreck in Fight(parse_battle(text)).step().wrecks] == ["Super Transport"] * 2


@pytest.mark.parametrize("name", ["game-2-merchants", "game-3-merchants-both"])
def test_in_the_merchant_games_both_sides_come_under_fire(name):
    _, turns = turns_of(name)
    assert {attack.target[0] for turn in turns for attack in turn.attacks} == {PHROG, TODE}


def test_an_escorted_convoy_lands_all_its_gu_while_the_escort_fights():
    _, turns = turns_of("convoy-under-escort")
    assert sum(delivery.gu for turn in turns for delivery in turn.deliveries) == 8
    assert any(attack.target[0] is TODE for turn in turns for attack in turn.attacks)


@pytest.mark.slow
def test_twenty_against_twenty_is_a_general_action():
    fight, turns = turns_of("twenty-against-twenty")
    assert fight.scenario.battle.next_ship == {PHROG: 21, TODE: 21}
    assert sum(len(turn.wrecks) for turn in turns) >= 10


@pytest.mark.parametrize(
    ("name", "game", "winners", "reason"),
    [
        ("game-2-extermination", Game.HEXES, (PHROG, TODE), "every enemy ship is destroyed or captured"),
        ("game-2-merchants", Game.HEXES, (PHROG,), "3 merchants got off the far end"),
        ("game-3-merchants-both", Game.DOUBLE_HEXES, (PHROG, TODE), "3 merchants got off the far end"),
        (
            "game-3-convoy",
            Game.DOUBLE_HEXES,
            (PHROG,),
            "the enemy has too few merchants left to get off the far end",
        ),
        ("game-4-star", Game.TABLE, (PHROG,), "a merchant has landed on the value planet"),
    ],
)
def test_14_there_is_a_sample_of_each_way_to_win(name, game, winners, reason):
    fight, _ = turns_of(name)
    assert fight.battle.layout.game is game
    assert fight.outcome in [BattleOutcome(winner, reason) for winner in winners]
