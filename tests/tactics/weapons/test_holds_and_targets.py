"""Rules 10.2 to 10.5: whom ships hold and fire on, in the course of a fight."""

import pytest
from msgspec.structs import replace

from tests.battle.skirmish import PHROG, TODE, Skirmish, phrog, tode
from tests.tactics.duel import FIRING, STILL, Duel, under_way
from workbench.battle.state import Hold, Observation
from workbench.intel.battles import Duty
from workbench.space.squares import distance


@pytest.mark.parametrize(("joined_in", "closes"), [(4, False), (3, True)])
def test_10_5_a_captor_does_not_take_a_ship_that_has_just_joined_for_a_hulk(joined_in, closes):
    fight = under_way(phrog("Shark", 20, 40), tode("Monster", 70, 40), ours="capture", seen_since=joined_in)
    assert (fight.run(1).gap < 50) is closes


def test_10_5_a_ship_lies_by_a_merchant_that_it_holds_though_another_enemy_fires():
    theirs = tode("Cargo Ship", 50, 40), tode("Moa", 25, 40)
    fight = Duel(phrog("Moa", 40, 40), *theirs, theirs=STILL, ours="guns 0")
    fight.play(phrog="#1: plot none")
    fight.run(1)
    assert distance(fight[PHROG, 1].at, (50, 40)) <= 10


def test_10_5_a_distant_fight_is_no_reason_to_sink_a_prize():
    own = phrog("Shark", 1, 1, count=3), phrog("Shark", 78, 78)
    theirs = tode("Queen", 1, 30, factor=2, speed=0), tode("Tombstone", 78, 40, count=2)
    fight = under_way(*own, *theirs, ours="capture", **FIRING)
    fight.change(TODE, 1, contacts={PHROG: Observation(1, factor_lost=8, speed_lost=10, **FIRING)}).run(1)
    assert [attack.guns for attack in fight.attacks(on=TODE) if attack.target == (TODE, 1)] == [3]


def test_10_5_a_light_ship_does_not_walk_under_the_guns_of_a_prize():
    own = phrog("Wallaby", 10, 40), phrog("Shark", 58, 40)
    orders = {"Phrog": "#2: in battle capture", "Tode": f"all: in battle {STILL}"}
    fight = Skirmish(*own, tode("Battleship", 60, 40, factor=6, beams=6), orders=orders)
    fight.change(TODE, 1, contacts={PHROG: Observation(1, factor_lost=6)})
    fight.play(phrog="#1: plot none\n#2: plot none; guns 0; hold contact 1")
    fight.play()
    assert fight[PHROG, 1].at[0] <= 10


@pytest.mark.parametrize(("orders", "sunk"), [("#2: in battle capture", False), ("", True)])
def test_10_5_the_last_hulk_is_left_for_a_captor_who_is_far_off(orders, sunk):
    ships = (
        phrog("Tombstone", 40, 40),
        phrog("Shark", 5, 40),
        tode("Monster", 60, 40, factor=0, beams=0, speed=0),
    )
    fight = Skirmish(*ships, orders={"Phrog": orders})
    fight.change(TODE, 1, contacts={PHROG: Observation(1, hulk=True, speed_lost=10)})
    assert bool(fight.play().attacks) is sunk


def test_10_5_a_captor_casts_off_a_dead_prize_to_take_one_that_is_getting_away():
    hulk = {"factor": 0, "beams": 0}
    theirs = tode("Dreadnought", 22, 40, speed=0, **hulk), tode("Dreadnought", 30, 40, speed=4, **hulk)
    fight = under_way(phrog("Cobra", 20, 40), *theirs, ours="capture", theirs="flee", hulk=True)
    fight.change(TODE, 2, at=(40, 40)).run(30)
    assert sorted(fight.prizes) == [(TODE, 1), (TODE, 2)]


@pytest.mark.parametrize(("busy", "prizes"), [(False, [(TODE, 1)]), (True, [])])
def test_10_5_a_ship_with_time_to_spare_takes_a_hulk_that_it_holds_and_that_can_sail(busy, prizes):
    ships = phrog("Shark", 20, 40), tode("Moa", 25, 40, factor=0, beams=0)
    fight = under_way(*ships, duty=Duty(busy=busy), hulk=True, most_points=10, speed_shown=10)
    fight.play(phrog="#1: plot none; guns 0")
    assert fight.run(3).prizes == prizes


def test_10_2_guns_go_first_to_the_enemy_who_is_firing():
    theirs = tode("Spartan", 58, 40), tode("Ketch", 58, 42, count=3)
    fight = under_way(phrog("Shark", 20, 40, count=4), *theirs, ours="hold position, guns 4", most_points=4)
    fight.change(TODE, 1, contacts={PHROG: Observation(1, most_points=4, **FIRING)}).run(1)
    assert max(fight.attacks(on=TODE), key=lambda attack: attack.guns).target == (TODE, 1)


def test_10_5_a_captive_is_not_sunk_in_its_last_turn_for_fear_of_ships_that_only_run():
    theirs = tode("Shark", 42, 40), tode("Shark", 50, 40, count=2, heading="E")
    orders = {"Phrog": "all: in battle hold position, target nearest", "Tode": "all: in battle flee, guns 0"}
    fight = Skirmish(phrog("Tombstone", 40, 40, count=2), *theirs, orders=orders)
    for _ in range(2):
        fight.play(phrog="#1-2: guns 0", tode="#1: plot none")
    assert [prize.was for prize in fight.play().prizes] == [(TODE, 1)]


def test_10_5_a_captor_with_tasks_finishes_the_chase_of_a_hulk():
    # It has 23 to make up, at 3 a turn.
    own = phrog("Shark", 20, 40, fleet="A"), phrog("Spartan", 1, 40, fleet="A")
    theirs = tode("Shark", 53, 40, factor=0, beams=0, speed=7, heading="E")
    seen = {
        "hulk": True,
        "factor_lost": 9,
        "most_points": 10,
        "speed_lost": 3,
        "speed_shown": 7,
        "advance": -7,
        "drew_off_to": 33,
    }
    fight = under_way(*own, theirs, ours="capture", theirs="flee", duty=Duty(busy=True), **seen)
    assert fight.run(12).prizes == [(TODE, 1)]


def test_10_5_a_ship_drops_a_hulk_that_it_cannot_take_before_a_stronger_enemy_is_on_it():
    theirs = tode("Wallaby", 75, 40), tode("Moa", 46, 40, factor=0, beams=0)
    fight = Duel(phrog("Moa", 40, 40), *theirs, theirs=STILL)
    fight.play(phrog="#1: plot none; guns 0")
    assert fight[TODE, 2].held and fight.run(1).gap == 35 + 10


def test_10_5_a_captor_goes_for_the_weaker_ship_that_spoils_its_count():
    theirs = tode("Spartan", 40, 56, speed=0), tode("Paralyzer", 40, 66)
    fight = Duel(phrog("Monster", 40, 72), *theirs, ours="capture", theirs="hold position, guns 1")
    fight.play(phrog="#1: plot none; guns 0")
    assert fight.run(1)[TODE, 1].held


def test_10_2_guns_are_not_spent_on_small_ships_that_run_while_a_fortress_has_the_side_in_range():
    theirs = tode("Tombstone", 50, 40), tode("Ketch", 52, 44, count=3, heading="E")
    fight = under_way(phrog("Shark", 20, 40, count=5), *theirs, ours="hold position, guns 4", most_points=4)
    fight.play(tode="#2-4: plot E2")
    assert [attack.target for attack in fight.turn.attacks if attack.guns > 2] == [(TODE, 1)]


def test_10_4_a_friend_does_not_add_the_second_gun_at_a_merchant_that_a_captor_is_stopping():
    ships = phrog("Battleship", 30, 40), phrog("Shark", 20, 40), tode("Cargo Ship", 46, 40, heading="E")
    fight = Skirmish(*ships, orders={"Phrog": "#1: in battle capture", "Tode": "all: in battle flee"})
    fight.play(phrog="#1-2: plot none")
    assert fight[TODE, 1].ship.speed == 0


def test_10_5_a_tug_casts_off_in_the_turn_that_its_friends_give_way():
    own = phrog("Shark", 32, 27), phrog("Baron", 32, 28, speed=0), phrog("Shark", 33, 25, count=3)
    fight = Duel(*own, tode("Shark", 1, 40, count=4), tode("Battleship", 3, 40), ours="capture")
    fight.change(PHROG, 1, ship=replace(fight[PHROG, 1].ship, towing=2))
    assert fight.run(1)[PHROG, 1].ship.towing is None


def test_10_5_a_captor_beside_its_prey_stays_where_no_move_can_take_him_out_of_reach():
    fight = Duel(phrog("Monster", 41, 40), tode("Octan", 40, 40), ours="capture")
    fight.play(tode="#1: plot W8")
    assert fight[TODE, 1].held


def test_10_5_a_ship_that_holds_two_does_not_drop_one_to_go_alongside_the_other():
    theirs = tode("Moa", 32, 40, factor=0, beams=0), tode("Moa", 48, 40, factor=0, beams=0)
    fight = under_way(phrog("Shark", 40, 40), *theirs, ours="capture", hulk=True)
    fight.play(phrog="#1: plot none")
    assert len(fight.run(2).prizes) == 2


def test_10_5_a_friend_does_not_sink_a_cripple_that_a_captor_is_about_to_seize():
    ships = (
        phrog("Monster", 38, 40),
        phrog("Tombstone", 10, 40),
        tode("Monster", 42, 40, factor=6, beams=6, speed=0),
    )
    fight = Skirmish(*ships, orders={"Phrog": "#1: in battle capture\n#2: in battle target weakest"})
    fight.change(TODE, 1, contacts={PHROG: Observation(1, factor_lost=18, speed_lost=10)})
    assert sum(attack.guns for attack in fight.play().attacks) <= 3


def test_10_5_held_ships_fire_on_their_holder_before_his_like():
    theirs = tode("Monster", 30, 15, factor=22), tode("Tombstone", 38, 21, factor=20)
    fight = under_way(phrog("Shark", 29, 10, count=6), *theirs, most_guns=14, fired_in=4, factor_lost=2)
    fight.observed(2, most_guns=14, fired_in=4, factor_lost=4)
    for number in range(1, 7):
        fight.change(PHROG, number, held=Hold((TODE, 1), 0))
    assert max(fight.run(1).attacks(on=TODE), key=lambda attack: attack.guns).target == (TODE, 1)
