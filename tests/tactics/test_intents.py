"""Rule 9.7: whom a ship chases, when it keeps away, and how it guards, lands and takes a prize."""

import pytest
from msgspec.structs import replace

from tests.battle.skirmish import PHROG, TODE, Skirmish, phrog, tode
from tests.tactics.drill import ROWS
from workbench.battle.state import Observation
from workbench.intel.battles import Duty, Intent
from workbench.rules.house import HouseRules
from workbench.rules.odds import Kill
from workbench.space.squares import distance

STILL = "hold position, guns 0, beams off"


class Duel(Skirmish):
    """Each side has these guidelines, and Phrog's first ship this duty."""

    def __init__(self, *ships, ours="", theirs="", duty=None, **keys):
        orders = {"Phrog": ours and f"all: in battle {ours}", "Tode": theirs and f"all: in battle {theirs}"}
        super().__init__(*ships, orders=orders, **keys)
        self.change(PHROG, 1, duty=duty or Duty())
        self.turns = []

    def run(self, turns=64):
        while turns and not self.battle.ended:
            self.turns.append(self.play())
            turns -= 1
        return self

    def attacks(self, on):
        return [attack for turn in self.turns for attack in turn.attacks if attack.target[0] is on]

    @property
    def gap(self):
        return distance(self[PHROG, 1].at, self[TODE, 1].at)

    @property
    def prizes(self):
        return [prize.was for turn in self.turns for prize in turn.prizes]

    def told(self, words, side=PHROG):
        return sum(words in entry.text for record in self.fight.records(side) for entry in record.log)


def chase(quarry, gap, **keys):
    return Duel(
        phrog("Shark", 1, 40, heading="E"), tode(quarry, 1 + gap, 40, heading="E"), theirs="flee", **keys
    )


@pytest.mark.parametrize(
    ("quarry", "keys", "caught"),
    [
        ("Boa", {}, True),  # 9 squares to make up, at 3 a turn
        ("Anaconda", {}, False),  # at 1 a turn
        ("Anaconda", {"ours": "close"}, True),
        ("Anaconda", {"ours": "capture"}, True),
        ("Anaconda", {"ours": "chase"}, True),
        ("Anaconda", {"ours": "chase 9"}, True),
        ("Anaconda", {"ours": "chase 6"}, False),
        ("Anaconda", {"duty": Duty(pursues=True)}, True),
        ("Anaconda", {"duty": Duty(pursues=True), "ours": "don't chase"}, False),
        ("Cobra", {}, True),  # 4 more turns after the first
        ("Cobra", {"duty": Duty(busy=True)}, False),
        ("Boa", {"ours": "don't chase"}, False),
        ("Boa", {"duty": Duty(star=(1, 20))}, False),
        ("Boa", {"duty": Duty(star=(1, 20), pursues=True)}, True),
        ("Shark", {"ours": "close"}, False),
    ],
)
def test_9_7_a_ship_chases_what_it_will_soon_reach_or_is_told_to(quarry, keys, caught):
    fight = chase(quarry, 49, **keys).run(9)
    assert bool(fight.attacks(on=TODE)) is caught
    assert caught or (fight.battle.ended and fight[PHROG, 1].at[0] <= 11)


def test_9_7_only_its_own_side_is_told_that_a_ship_lets_go_and_only_once():
    fight = chase("Anaconda", 49).run()
    assert (fight.told("lets the enemy go"), fight.told("lets the enemy go", TODE)) == (1, 0)


def test_9_7_a_pursuer_keeps_a_fleeing_ship_under_its_guns_from_the_first_turn():
    fight = chase("Boa", 40, duty=Duty(pursues=True)).run(3)
    assert len(fight.attacks(on=TODE)) == 3


def test_9_7_an_escort_is_not_drawn_from_its_convoy_and_the_convoy_stays_with_it():
    own = phrog("Shark", 10, 40, fleet="A"), phrog("Transport", 5, 40, fleet="A")
    fight = Duel(*own, tode("Hawk", 55, 40), theirs="flee", duty=Duty(pursues=True)).run()
    assert fight[PHROG, 1].at[0] <= 20  # one move, made before the Hawk was seen to run
    assert fight[PHROG, 2].intent is Intent.WAIT


@pytest.mark.parametrize(("ours", "charges"), [("", False), ("close", True)])
def test_9_7_an_outmatched_ship_does_not_charge_unless_told_to(ours, charges):
    fight = Duel(phrog("Eagle", 1, 40), tode("Spartan", 70, 40), ours=ours).run(1)
    assert (fight[PHROG, 1].at[0] > 1) is charges


@pytest.mark.parametrize(("gap", "turns"), [(79, 2), (70, 1)])
def test_9_7_an_outmatched_ship_with_tasks_leaves_before_a_faster_enemy_is_within_61(gap, turns):
    ships = phrog("Queen", 1, 40), tode("King Kong", 1 + gap, 40)
    fight = Duel(*ships, theirs="close", duty=Duty(busy=True)).run()
    assert (len(fight.turns), [ship.type for ship in fight.battle.escaped]) == (turns, ["Queen"])


def test_9_7_an_outmatched_ship_leaves_once_it_sees_that_it_is_the_faster():
    fight = Duel(phrog("Eagle", 1, 40), tode("Spartan", 80, 40), theirs="close").run()
    assert (len(fight.turns), [ship.type for ship in fight.battle.escaped]) == (2, ["Eagle"])


def test_9_7_an_outmatched_ship_that_cannot_get_away_fires_back_as_it_goes():
    fight = Duel(phrog("Spartan", 10, 40), tode("King Kong", 40, 40), theirs="close, guns 3").run(3)
    assert distance(fight[PHROG, 1].at, (10, 40)) > 4
    assert max(attack.guns for attack in fight.attacks(on=TODE)) >= 4


def test_9_7_an_outmatched_ship_turns_on_longer_guns_that_it_cannot_escape():
    ships = phrog("Battleship", 10, 40), tode("Monster", 36, 40)
    fight = Duel(*ships, theirs="guns 3").run(5)
    assert fight.told("turns to fight")
    assert fight.attacks(on=TODE)


@pytest.mark.parametrize(("enemy", "gives_way"), [("Monster", True), ("Tombstone", False)])
def test_9_7_ships_that_would_be_long_under_longer_guns_count_for_half(enemy, gives_way):
    # 24 factors against 24, with 4 squares to make up: never on a Monster, and in a turn on a Tombstone
    fight = Duel(phrog("Battleship", 1, 40, count=2), tode(enemy, 75, 40), theirs="close").run(2)
    assert bool(fight.told("is outmatched")) is gives_way


@pytest.mark.parametrize(("sharks", "intent"), [(2, Intent.FLEE), (3, Intent.FIGHT)])
def test_9_7_a_ship_that_has_given_way_turns_back_only_when_its_side_is_the_stronger(sharks, intent):
    # 24 is more than 18, and less than 27
    fight = Duel(phrog("Shark", 20, 40, count=sharks), tode("Tombstone", 75, 40), theirs=STILL).reset(turn=1)
    fight.change(PHROG, 1, intent=Intent.FLEE)
    assert fight.run(1)[PHROG, 1].intent is intent


def test_10_5_a_captor_lets_a_stronger_ship_at_rest_show_life_before_it_goes_near():
    fight = Duel(phrog("Cobra", 1, 40), tode("Monster", 58, 40), ours="capture").run()
    assert not fight.attacks(on=PHROG)


def test_10_5_a_faster_captor_comes_up_from_the_far_edge_and_takes_a_ship_with_no_orders():
    ships = phrog("Dreadnought", 1, 40, heading="E"), tode("Caravelle", 80, 40, heading="W")
    assert Duel(*ships, ours="capture").run().prizes == [(TODE, 1)]


@pytest.mark.parametrize(("enemy", "stays"), [("Horror", True), ("Shark", False)])
def test_9_7_a_fleeing_warship_stays_by_its_slower_convoy_if_it_could_beat_off_the_enemy(enemy, stays):
    own = phrog("Alpha", 40, 40, fleet="A"), phrog("Transport", 42, 40, fleet="A")
    fight = Duel(*own, tode(enemy, 1, 40), ours="flee", theirs=STILL).run(2)
    assert (distance(fight[PHROG, 1].at, fight[PHROG, 2].at) <= 4) is stays


@pytest.mark.parametrize(("ours", "most"), [("hold position", 12), ("flee", 8)])
def test_9_1_a_ship_under_overwhelming_fire_still_keeps_some_defence(ours, most):
    # three quarters, or half, of 15, rounded up
    ships = phrog("Monster", 10, 40, factor=15, speed=1), tode("Tombstone", 30, 40, count=4)
    assert 5 <= Duel(*ships, ours=ours, theirs=STILL).run(1).turns[0].plots[PHROG, 1].guns <= most


@pytest.mark.parametrize(("enemies", "gives_way"), [(["Tombstone"] * 2, True), (["Spartan"] * 4, False)])
def test_9_7_ships_that_are_each_dwarfed_give_way_sooner(enemies, gives_way):
    # 48 factors against 36 either way
    theirs = [tode(name, 60, 40 + row) for row, name in enumerate(enemies)]
    fight = Duel(phrog("Shark", 1, 40, count=4), *theirs).run(1)
    assert bool(fight.told("is outmatched")) is gives_way


def test_10_5_a_captor_does_not_spare_its_equal_for_lying_at_rest():
    fight = Duel(phrog("Monster", 1, 40, heading="E"), tode("Monster", 51, 40), ours="capture").run(4)
    assert fight.attacks(on=TODE)[0].guns >= 8


def test_9_7_a_fast_ship_does_not_go_in_alone_when_the_battle_is_quiet():
    own = phrog("Shark", 31, 60), phrog("Monster", 10, 35, count=2)
    fight = Duel(*own, tode("Tombstone", 80, 60, count=2), theirs=STILL).run(4)
    assert not fight.battle.ended
    assert fight.gap > 44


def test_9_7_a_wrestler_does_not_trail_after_longer_guns_that_outrun_it():
    own = phrog("Paralyzer", 20, 40), phrog("Tombstone", 1, 40, count=2)
    fight = Duel(*own, tode("Monster", 50, 40, heading="E"), theirs="flee, guns 0").run(2)
    assert fight[PHROG, 1].at[0] < 24  # where its first move took it, before the Monster was seen to run


def test_10_5_a_captor_catches_a_running_hulk_before_it_fetches_a_wreck():
    own = phrog("Shark", 20, 40), phrog("Alpha", 1, 40, factor=0, speed=0)
    fight = Duel(*own, tode("Conqueror", 44, 40, factor=0, heading="E"), ours="capture", theirs="flee")
    fight.change(TODE, 1, contacts={PHROG: Observation(1, hulk=True)})
    assert fight.run().prizes == [(TODE, 1)]


def test_9_7_a_captor_that_has_given_way_does_not_take_a_step_back_for_flight():
    ships = phrog("Shark", 31, 40, count=3), tode("Tombstone", 70, 40, count=2, heading="E")
    fight = Duel(*ships, ours="capture", theirs="keep range 44").run(4)
    assert fight.told("is outmatched, and makes off") == 3


def test_10_5_a_ship_that_came_on_under_way_is_not_taken_for_a_hulk_when_it_stops():
    ships = phrog("Battleship", 1, 40, count=1), tode("Battleship", 48, 40, heading="W")
    fight = Duel(*ships, ours="capture", theirs=STILL).run(3)
    assert fight.attacks(on=TODE)[-1].guns > 3


def test_9_7_the_ships_of_a_fleet_chase_together():
    # The foremost has 9 squares to make up at 2 a turn, and the other 15.
    own = phrog("Shark", 7, 40, heading="E", fleet="A"), phrog("Shark", 1, 40, heading="E", fleet="A")
    fight = Duel(*own, tode("Cobra", 56, 40, heading="E"), theirs="flee").run(4)
    assert (fight[PHROG, 1].at[0], fight[PHROG, 2].at[0]) == (47, 41)


def test_9_7_a_slower_ship_leaves_with_the_rest_of_its_fleet():
    own = phrog("Shark", 1, 30, fleet="A"), phrog("Battleship", 1, 36, fleet="A")
    fight = Duel(*own, tode("Tombstone", 80, 70, count=3), tode("Moa", 80, 75), theirs="close").run()
    assert sorted(ship.type for ship in fight.battle.escaped) == ["Battleship", "Shark"]


def test_10_5_no_captor_leaves_a_hard_fight_for_a_wreck_or_a_hulk():
    own = phrog("Monster", 20, 40), phrog("Queen", 10, 40, factor=0, speed=0)
    theirs = tode("Monster", 78, 40, speed=4, heading="E"), tode("Queen", 20, 70, factor=0, speed=0)
    x, _ = Duel(*own, *theirs, ours="capture", theirs="flee").run(3)[PHROG, 1].at
    assert x >= 40


def test_9_7_fast_ships_do_not_run_down_an_enemy_whom_only_the_slow_ones_could_beat():
    own = phrog("Shark", 20, 40, count=3, heading="E"), phrog("Monster", 18, 40, count=2, heading="E")
    fight = Duel(*own, tode("Monster", 75, 40, count=2, heading="E"), ours="capture", theirs="flee").run(12)
    assert (fight.attacks(on=PHROG), fight.told("outmatched"), fight.told("without the slower")) == ([], 0, 3)


def test_9_1_a_fleeing_ship_that_cannot_escape_fires_what_could_hit():
    ships = phrog("Shark", 40, 40, factor=4, speed=4), tode("Battleship", 10, 40)
    fight = Duel(*ships, ours="flee", theirs="close, guns 3").run(2)
    assert fight.turns[1].plots[PHROG, 1].guns == 2


def test_10_5_an_outmatched_captor_casts_off_its_prize_and_runs_at_full_speed():
    own = phrog("Shark", 40, 40), phrog("Spartan", 41, 40, factor=1, speed=0)
    fight = Duel(*own, tode("Tombstone", 70, 40, count=2, heading="W"), ours="capture", theirs=STILL)
    fight.change(PHROG, 1, ship=replace(fight[PHROG, 1].ship, towing=2))
    tug = fight.run(1)[PHROG, 1]
    assert (tug.ship.towing, distance(tug.at, (40, 40))) == (None, 10)


def test_9_7_long_guns_do_not_hang_back_while_shorter_ones_take_the_fire():
    own = phrog("Monster", 10, 40, count=2), phrog("Queen", 12, 40, count=2)
    fight = Duel(*own, tode("Dreadnought", 56, 40, count=4, heading="W"), theirs=STILL).run(2)
    assert min(distance(fight[PHROG, 1].at, fight[TODE, number].at) for number in (1, 2, 3, 4)) <= 40


def test_10_5_a_captor_takes_a_prize_from_outside_a_wrestler_s_beams():
    theirs = tode("Ketch", 50, 40, factor=0, speed=0), tode("Paralyzer", 52, 40, heading="E")
    fight = Duel(phrog("Alpha", 20, 40), *theirs, ours="capture", theirs="hold position").run(6)
    assert fight.prizes == [(TODE, 1)]
    assert fight[PHROG, 1].at[0] < 52 - 10


def test_9_1_a_ship_just_outside_a_still_enemy_s_range_keeps_its_quarter_for_defence():
    theirs = tode("Tombstone", 57, 40), tode("Ketch", 40, 40, count=3)
    fight = Duel(phrog("Monster", 10, 40), *theirs, ours="hold position").reset(turn=1)
    assert fight.run(1).turns[0].plots[PHROG, 1].guns <= 18


def test_9_7_a_bird_that_runs_is_not_taken_to_have_longer_guns_than_a_moa():
    fight = Duel(phrog("Moa", 1, 40, count=3), tode("Moa", 25, 40, heading="E"), theirs="flee").run(3)
    assert not fight.told("longer guns")


def test_9_7_four_sharks_do_not_run_from_one_monster():
    fight = Duel(phrog("Shark", 1, 40, count=4), tode("Monster", 75, 40), theirs="close").run(3)
    assert not fight.told("outmatched")


def test_10_6_an_outmatched_ship_lays_its_offal_as_it_falls_back():
    fight = Duel(phrog("Priest", 30, 40), tode("Monster", 80, 40, count=2), ours="lay offal", theirs="close")
    assert (fight.run(1)[PHROG, 1].at[0] <= 30, bool(fight.battle.offal)) == (True, True)


def test_9_7_two_like_ships_do_not_each_take_the_other_for_the_stronger():
    fight = Duel(phrog("Moa", 1, 40), tode("Moa", 80, 40)).run()
    assert (fight.told("outmatched"), fight.told("outmatched", TODE)) == (0, 0)
    assert fight.attacks(on=TODE)


def test_9_7_an_outmatched_ship_that_cannot_get_out_of_range_fires_in_the_first_turn():
    fight = Duel(phrog("Spartan", 10, 40), tode("Shark", 20, 40, count=4)).run(1)
    assert fight.attacks(on=TODE)[0].guns >= 4


def test_9_7_a_stronger_ship_does_not_back_off_from_one_that_is_as_fast():
    fight = Duel(phrog("Monster", 10, 40), tode("Cobra", 42, 40), ours="guns 3", theirs=STILL)
    fight.change(TODE, 1, contacts={PHROG: Observation(1, most_points=8, speed_shown=8)})
    # at 36 or less, a run of 8 leaves him within the Monster's 44
    assert fight.run(1).gap <= 36


def test_9_7_a_fast_ship_with_short_guns_does_not_run_ahead_of_the_line():
    own = phrog("Galleon", 1, 40), phrog("Tombstone", 1, 42)
    fight = Duel(*own, tode("Tombstone", 79, 41), theirs=STILL).run(5)
    assert fight[PHROG, 1].at[0] <= fight[PHROG, 2].at[0] + 1 == 22


@pytest.mark.parametrize(("captors", "chases"), [(1, True), (2, False)])
def test_9_7_a_captor_does_not_keep_its_fleet_waiting_for_a_far_hulk(captors, chases):
    # 30 squares to make up before the beams reach, at 1 a turn
    hulk = tode("Anaconda", 50, 40, factor=0, heading="E")
    fight = Duel(phrog("Shark", 1, 40, count=captors, fleet="A"), hulk, ours="capture", theirs="flee")
    fight.change(TODE, 1, contacts={PHROG: Observation(1, hulk=True)})
    assert bool(fight.run().prizes) is chases


def test_9_7_a_hulk_stays_with_a_fleet_that_fights_on():
    own = phrog("Shark", 30, 40, fleet="A"), phrog("Czar", 1, 40, factor=0, fleet="A")
    fight = Duel(*own, tode("Boa", 70, 40), theirs=STILL).run(2)
    assert fight[PHROG, 2].intent is Intent.WAIT


def test_10_5_a_captor_fights_a_fortress_in_earnest_however_strong_its_side():
    fight = Duel(
        phrog("Monster", 10, 40, count=4),
        tode("Tombstone", 40, 40, heading="W"),
        ours="capture",
        theirs="close",
    )
    assert fight.run(1).attacks(on=TODE)[0].guns > 24


def test_9_7_escort_merchants_keeps_a_ship_by_its_side_s_merchants():
    ships = phrog("Shark", 20, 40), phrog("Transport", 10, 40, speed=0), tode("Czar", 79, 40)
    fight = Duel(*ships, ours="escort merchants", theirs=STILL)
    assert distance(fight.run(1)[PHROG, 1].at, (10, 40)) <= 4


@pytest.mark.parametrize("at_yard", [False, True])
def test_10_5_a_captor_spares_a_stronger_ship_only_if_it_may_be_a_hulk(at_yard):
    ships = phrog("Shark", 10, 40, count=3), tode("Tombstone", 30, 40)
    fight = Duel(*ships, ours="capture", theirs=STILL, duty=Duty(enemy_yard=at_yard)).run(1)
    # the 3 guns that can never destroy, or else at least a third of 27
    guns = fight.attacks(on=TODE)[0].guns
    assert guns >= 9 if at_yard else guns == 3


def test_9_7_a_pursuer_does_not_charge_a_stronger_ship_that_stands_its_ground():
    fight = Duel(phrog("Moa", 1, 40), tode("Wallaby", 60, 40), duty=Duty(pursues=True)).run()
    assert not fight.attacks(on=PHROG)


def test_9_7_a_gunless_ship_that_would_be_slow_to_sink_is_taken_instead():
    fight = Duel(phrog("Eagle", 1, 40), tode("GG4", 50, 40)).run(10)
    assert fight.prizes == [(TODE, 1)]


def test_9_7_a_ship_breaks_off_from_one_that_it_can_neither_sink_nor_hold():
    fight = Duel(phrog("Scout", 1, 40), tode("Paralyzer", 50, 40)).run(10)
    assert fight.battle.ended
    assert not fight.prizes


@pytest.mark.parametrize(("name", "hit_back"), [("Shark", False), ("Tarantula", True)])
def test_9_7_a_shadower_under_fire_draws_off_or_else_fights_back(name, hit_back):
    fight = Duel(
        phrog(name, 10, 40), tode("Boa", 48, 40), theirs="close, guns 2", duty=Duty(shadows=True)
    ).run(4)
    assert bool(fight.attacks(on=TODE)) is hit_back
    assert bool(fight.attacks(on=PHROG)) is hit_back


def test_9_7_a_shadower_that_is_told_to_flee_flees():
    fight = Duel(phrog("Shark", 1, 40), tode("Boa", 80, 40), ours="flee", duty=Duty(shadows=True)).run(1)
    assert fight[PHROG, 1] is None


def invasion(defender_orders, ours=""):
    own = phrog("Super Cargo Ship", 1, 40, gu=4), phrog("Shark", 2, 40, count=2)
    scenery = {"star": True, "planets": ((60, 40),)}
    orders = {"Phrog": f"#1: in battle land 4 GU{ours}", "Tode": f"all: in battle {defender_orders}"}
    return Skirmish(*own, tode("Tango", 61, 40), tode("Spy", 80, 80), orders=orders, **scenery)


def test_9_7_a_carrier_waits_out_of_range_until_the_guard_is_beaten():
    fight = invasion("guard the planet")
    while (guard := fight[TODE, 1]) and guard.ship.guns:
        assert all(attack.target != (PHROG, 1) for attack in fight.play().attacks)
        assert fight[PHROG, 1].at[0] <= 1
    fight.play()
    assert fight.battle.ended or fight[PHROG, 1].intent is Intent.LAND


def test_9_7_a_carrier_that_is_told_to_close_runs_in():
    fight = invasion("guard the planet", ", close")
    fight.play()
    assert distance(fight[PHROG, 1].at, (1, 40)) == 6


@pytest.mark.parametrize("theirs", ["", "close, guns 100%", "flee"])
def test_10_5_a_captor_never_fires_on_a_row_that_destroys(theirs):
    fight = Duel(phrog("Dreadnought", 10, 40), tode("Caravelle", 45, 40), ours="capture", theirs=theirs).run()
    assert fight.prizes == [(TODE, 1)]
    assert not any(Kill.DESTROYED in attack.odds.hits for attack in fight.attacks(on=TODE) if attack.odds)


@pytest.mark.parametrize("zero_defence", ["half", "top"])
@pytest.mark.parametrize(("captor", "hulk"), [("Shark", "Czar"), ("Scout", "Czar"), ("Scout", "Paralyzer")])
def test_10_5_a_captor_takes_a_hulk_that_it_never_saw_damaged(captor, hulk, zero_defence):
    ships = phrog(captor, 1, 40), tode(hulk, 60, 40, factor=0, speed=0, beams=0)
    house = HouseRules(zero_defence=zero_defence)
    assert Duel(*ships, ours="capture", house_rules=house).run().prizes == [(TODE, 1)]


def test_10_2_a_captor_fires_more_once_the_row_has_shown_a_stout_defence():
    own = phrog("Shark", 10, 40, count=4)
    fight = Duel(own, tode("Battleship", 40, 40, heading="E"), ours="capture", theirs="flee, guns 0").run(2)
    # 3 guns on row 1:4 and not 2:7 mean more than 10 defence, which is three whole threes
    first, second = fight.attacks(on=TODE)
    assert (first.guns, second.guns) == (3, 6 * ((11 - first.defence + second.defence) // 3))


@pytest.mark.parametrize(("start", "end"), [(50, 40), (25, 33), (36, 36)])
def test_9_7_keep_range_from_one_range_to_another(start, end):
    ships = phrog("Shark", 10, 40), tode("Czar", 10 + start, 40, speed=0)
    fight = Duel(*ships, ours="keep range 33 to 40, guns 0", theirs=STILL).reset(turn=1)
    gap = fight.run(1).gap
    assert 33 <= gap <= 40
    assert abs(gap - end) <= 3


def test_9_7_break_off_holds_its_fire_and_lets_the_battle_lapse():
    fight = Duel(phrog("Shark", 10, 40), tode("Boa", 45, 40), ours="break off", theirs=STILL).run()
    assert (len(fight.turns), fight.attacks(on=TODE), fight.gap > 50) == (3, [], True)


def test_9_7_break_off_leaves_if_the_enemy_comes_on():
    fight = Duel(phrog("Shark", 10, 40), tode("Spartan", 80, 40), ours="break off", theirs="close").run()
    assert [ship.type for ship in fight.battle.escaped] == ["Shark"]


@pytest.mark.parametrize(("factor", "gap"), [(5, 20), (4, 40)])
def test_9_7_withdraw_at_so_many_factors(factor, gap):
    ships = phrog("Shark", 20, 40, factor=factor), tode("Czar", 50, 40)
    assert Duel(*ships, ours="close, guns 0, withdraw at 4 factors", theirs=STILL).run(1).gap == gap


@pytest.mark.parametrize(
    ("condition", "moves"),
    [
        ("contact 1 has fired", [False, True, True]),
        ("contact 1 has stopped firing", [False, False, True]),
        ("enemy has stopped firing", [False, False, True]),
        ("contact 1 is a hulk", [False] * 3),
        ("contact 1 is within 39", [False] * 3),
        ("any contact is within 40", [True] * 3),
        ("enemy is larger", [True] * 3),
        ("enemy is smaller or enemy is unarmed", [False] * 3),
        ("damaged", [False] * 3),
    ],
)
def test_9_7_a_guideline_on_a_condition_is_read_at_the_start_of_each_turn(condition, moves):
    orders = {"Phrog": f"all: in battle guns 0\nall: in battle close if {condition}, else hold position"}
    fight = Skirmish(phrog("Shark", 10, 40), tode("Czar", 50, 40), orders=orders)
    made = [fight.play(tode=plot).plots[PHROG, 1].legs for plot in ("#1: fire 1 at contact 1", "", "")]
    assert [bool(legs) for legs in made] == moves


def test_9_7_a_condition_outlasts_the_turn_that_decides_it():
    fight = Duel(phrog("Shark", 10, 40), tode("Czar", 70, 40), ours="flee if enemy has fired")
    guidelines = fight[PHROG, 1].guidelines
    (after,) = (c for c in fight.play().battle.combatants if c.ship.side is PHROG)
    assert after.guidelines == guidelines
    assert guidelines.cases


@pytest.mark.slow
@pytest.mark.parametrize("row", [row for row in ROWS if row.target], ids=lambda row: row.play.__name__)
def test_the_first_bouts_of_the_drill(row):
    assert all(row.play(seed).passed for seed in (0, 1))
