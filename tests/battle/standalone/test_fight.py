import json
from pathlib import Path

import pytest

from tests.battle.skirmish import PHROG, TODE, Skirmish, phrog, tode
from workbench.battle.standalone.fight import Fight
from workbench.battle.standalone.victory import BattleOutcome
from workbench.battle.state import Ruling
from workbench.errors import Refusal
from workbench.orders.combat import Plot

FORMAT_1 = Path(__file__).parents[2] / "fixtures" / "fight-1.json"
SLUGGING = "all: in battle hold position, guns 50%"


def duel():
    return Skirmish(
        phrog("Shark", 10, 40), tode("Czar", 30, 40), orders={"Phrog": SLUGGING, "Tode": SLUGGING}
    ).fight


def rolls(fight):
    return [roll for record in fight.records() for entry in record.log for roll in entry.rolls]


def test_real_dice_are_used_first_over_several_turns_and_then_the_seeds():
    fight = duel()
    fight.play(3, dice=[1, 1, 2, 1, 1])
    assert [(roll.value, roll.by_hand) for roll in rolls(fight)[:5]] == [(n, True) for n in (1, 1, 2, 1, 1)]
    assert not any(roll.by_hand for roll in rolls(fight)[5:])
    assert len(fight.turns) == 3


def test_going_back_and_fighting_again_gives_the_same_turns():
    fight = duel()
    fight.play(3, dice=[6, 2])
    fought = list(fight.turns)
    fight.back(3)
    assert fight.battle.turn == 0
    for turn in fought:
        fight.step(turn.ruling)
    assert fight.turns == fought


def test_a_branch_leaves_the_first_fight_as_it_was():
    fight = duel()
    fight.play(2)
    saved, branch = fight.to_bytes(), fight.branch(1)
    branch.step(Ruling((((TODE, 1), Plot(guns=0)),)))
    assert (branch.turns[0], fight.to_bytes()) == (fight.turns[0], saved)
    assert branch.turns[1] != fight.turns[1]


def test_there_is_no_going_back_past_the_start():
    with pytest.raises(Refusal, match="no turn -1"):
        duel().back()


def test_a_saved_fight_goes_on_as_the_unsaved_one_and_keeps_its_outcome(tmp_path):
    fight = duel()
    fight.play(1)
    fight.save(tmp_path / "duel.json")
    reopened = Fight.open(tmp_path / "duel.json")
    fight.play()
    reopened.play()
    assert reopened.turns == fight.turns
    assert Fight.from_bytes(fight.to_bytes()).outcome == fight.outcome is not None


def test_a_fight_of_format_1_opens():
    fight = Fight.open(FORMAT_1)
    assert fight.outcome == BattleOutcome(PHROG, "every enemy ship is destroyed or captured")
    assert [len(fight.records(viewer)) for viewer in (None, PHROG, TODE)] == [12] * 3
    assert fight.branch(11).step().prizes[0].now == (PHROG, 2)


def test_a_fight_of_format_1_plays_on_under_its_old_house_rules_and_is_saved_with_them():
    fight = Fight.open(FORMAT_1).branch(3)
    fight.play()
    assert fight.outcome
    assert Fight.from_bytes(fight.to_bytes()).scenario.house.several_holds == "together"
    assert Fight.from_bytes(duel().to_bytes()).scenario.house.several_holds == "each"


def test_a_saved_fight_survives_an_editor_that_only_lays_it_out():
    text = json.dumps(json.loads(FORMAT_1.read_bytes()), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert Fight.from_bytes(text.encode("utf-16")).turns == Fight.open(FORMAT_1).turns


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda data: data[:-40], "damaged"),
        (lambda data: data.replace(b'"Czar"', b'"Tsar"'), "not as it was saved"),
        (lambda data: data.replace(b'"version":1', b'"version":3'), "format 3"),
        (lambda _: b'{"format": "report", "version": 1}', "not a saved fight"),
        (lambda _: b"[" * 100_000, "not a saved fight"),
    ],
)
def test_a_damaged_or_newer_file_is_refused(harm, cause):
    with pytest.raises(Refusal, match=cause):
        Fight.from_bytes(harm(FORMAT_1.read_bytes()))


def test_a_fight_is_never_saved_over_a_battle_file(tmp_path):
    with pytest.raises(Refusal, match=r"ends in \.json"):
        duel().save(tmp_path / "duel.toml")
    assert not list(tmp_path.iterdir())
