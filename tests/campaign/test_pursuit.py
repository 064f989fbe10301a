"""Following an enemy who leaves, battles that lapse, and surrenders."""

import pytest
from msgspec.structs import replace

from tests.campaign.scenario import PHROG, PIRATE, TODE, Game, fleet, ship, star, zone
from workbench.battle.state import Ruling
from workbench.orders.combat import Leg, Plot
from workbench.space.squares import Direction, distance

HERE = (50, 50)
DECOY = "on meeting attack and pursue; in battle keep range 55"
ESCAPES = [
    "Them: on meeting retreat",
    "Them: on meeting attack; in battle flee",
    "Them: on meeting attack\n#1: leave E",
    "Them: on meeting attack\n#1: plot N1; leave E",
]


def met(ours, theirs, *others, **keys):
    """Phrog comes from the west and Tode from the east, so they lie 79 apart."""
    us, them = fleet(PHROG, "Us", *ours, at=(49, 50)), fleet(TODE, "Them", *theirs, at=(51, 50))
    return Game(us, them, *others, **keys).play("Us: move E1", "Them: move W1")


def lapsed(ours="move S1", theirs="on meeting attack and pursue"):
    """A slow King and a Scout have lain still for three turns."""
    still = "all: in battle hold position"
    game = met(["King"], ["Scout"]).play(f"{still}\nUs: {ours}", f"{still}\nThem: {theirs}", weeks=3)
    assert (game.turns_fought, game.view().contacts[0].fighting) == (3, False)
    return game


@pytest.mark.parametrize("escape", ESCAPES)
@pytest.mark.parametrize("option", ["pursue", "attack and pursue"])
def test_8_3_a_faster_pursuer_has_his_quarry_at_gun_range_however_it_leaves(option, escape):
    game = met(["Dreadnought"], ["Jetsam"]).play(f"Us: on meeting {option}", f"{escape}\nThem: go to (70,50)")
    assert game.at("Us") == game.at("Them", TODE) != HERE
    assert distance(*game.board().values()) == 40
    assert [row["ship"] for row in game.rows("contacts", PHROG)] == ["contact 1"]
    assert any(turn.shots for turn in game.play().journals[-1].battles)


@pytest.mark.parametrize("escape", ESCAPES)
def test_8_4_no_way_of_leaving_dodges_a_surrender(escape):
    game = met(["Shark"], [ship("Transport", gu=8)]).play("Us: on meeting attack and pursue", escape)
    assert (game.types(), game.ship(2).gu) == (["Shark", "Transport"], 8)


def test_8_3_one_who_leaves_from_the_next_board_is_followed_too():
    game = met(["Dreadnought"], ["Jetsam"])
    game.play("Us: on meeting pursue\n#1: plot none", "Them: on meeting attack\n#1: plot N1 E1; leave E")
    assert game.at("Us") == game.at("Them", TODE) == (52, 50)


@pytest.mark.parametrize(("ours", "option"), [("Lion", "attack and pursue"), ("Dreadnought", "attack")])
def test_8_3_nobody_follows_a_leaver_who_is_not_faster_or_not_told_to(ours, option):
    game = met([ours], ["Boa"]).play(f"Us: on meeting {option}", "Them: on meeting attack\n#1: leave E")
    assert (game.at("Us"), game.view().contacts) == (HERE, ())


def test_8_3_a_fleet_with_gu_to_land_lets_the_defender_go():
    hold = ship("Super Cargo Ship", gu=1)
    game = met(["Shark", hold], ["Jetsam"], star(HERE))
    game.play("Us: on meeting attack and pursue; land 1 GU", "Them: on meeting retreat", weeks=2)
    assert game.holding(*HERE) == (PHROG, 1)


@pytest.mark.parametrize("option", ["attack", "attack and pursue", "attack and shadow", "pursue"])
def test_8_3_an_attacker_that_a_shadower_refuses_goes_on_with_its_tasks(option):
    game = met(["King"], ["Scout"]).play(f"Us: on meeting {option}; move S3", "Them: on meeting shadow")
    assert (game.at("Us"), game.at("Them", TODE), game.turns_fought) == ((50, 47), (50, 47), 0)


@pytest.mark.parametrize("option", ["attack", "attack and pursue", "retreat"])
def test_9_6_a_side_that_let_the_battle_lapse_only_shadows_whatever_it_orders_next(option):
    game = lapsed()
    for _ in range(3):
        game.play(f"Us: on meeting {option}; go to (50,10)", f"Them: {DECOY}")
    assert (game.turns_fought, distance(*game.board().values())) == (3, 61)
    assert game.at("Us") == game.at("Them", TODE) and game.at("Us")[1] <= 42


def test_9_6_an_order_to_close_lifts_a_lapse_only_once():
    game, battles = lapsed(ours="on meeting attack"), []
    for _ in range(2):
        battles.append(bool(game.play(tode="Them: in battle close").journals[-1].battles))
        game.play(tode="Them: in battle hold position", weeks=3)
    assert battles == [True, False]


def test_9_6_a_lapse_is_forgotten_with_the_enemy():
    game = lapsed(theirs="on meeting attack").play()
    assert game.view().contacts == ()
    assert game.play(tode="Them: move S1", weeks=2).turns_fought == 4


def test_9_6_a_ship_that_was_not_in_the_lapsed_battle_may_attack():
    still = "all: in battle hold position"
    game = met(["King"], ["Scout"], fleet(PHROG, "Help", "Shark", at=(50, 45))).play(still, still, weeks=3)
    assert game.play("Help: go to (50,50)", weeks=2).turns_fought == 4


def test_8_5_a_guard_that_cannot_catch_an_intruder_goes_back_to_work():
    domain = star((60, 60), "Pirate"), zone("domain", (58, 58, 77, 67))
    ours = fleet(PHROG, "Decoy", "Scout", at=(66, 57)), fleet(PHROG, "Eye", "Spy", at=(72, 57))
    game = Game(*domain, *ours).play("Decoy: move N1; in battle hold position")
    still = Ruling(tuple(((PIRATE, number), Plot(legs=(), fire=())) for number in range(1, 11)))
    game.play(weeks=5, ruling=still)
    assert (game.turns_fought, game.at("Guard", PIRATE)) == (3, (60, 60))
    assert game.play("Eye: on meeting stand; move N3", weeks=4).types() == ["Scout"]


def test_8_4_the_two_weeks_are_counted_from_when_the_escort_leaves():
    stand = "all: on meeting stand"
    game = met(["Shark"], ["Cargo Ship"], fleet(TODE, "Escort", "Jetsam", at=HERE)).play(
        stand, stand, weeks=2
    )
    assert game.play(tode="Escort: on meeting retreat").types() == ["Shark"]
    assert game.play().types() == ["Cargo Ship", "Shark"]


def test_8_4_one_that_is_due_to_surrender_cannot_step_over_the_edge():
    game = met(["Shark"], ["Transport"]).play(tode="Them: on meeting attack\n#1: plot N1 E1")
    assert game.types() == ["Shark", "Transport"]


def test_8_4_an_escort_on_the_next_board_still_counts():
    game = met(["Shark"], ["Transport", "King"])
    orders = "Them: on meeting attack; in battle hold position\n#2: plot N3 E2"
    assert game.play("Us: in battle hold position", orders, weeks=3).types() == ["Shark"]


@pytest.mark.parametrize("guideline", ["", "; in battle flee"])
def test_8_3_a_shadower_that_is_attacked_does_not_stand(guideline):
    game = met(["King"], ["Shark"]).play(f"Us: on meeting shadow{guideline}")
    (own,) = (
        counter for counter in game.journals[-1].record(PHROG).battles[0].before.counters if counter.ship
    )
    assert (own.stands, own.duty.shadows) == (False, True)


def test_9_7_the_tactics_are_told_what_each_fleet_is_for():
    ours = [fleet(PHROG, name, "Moa", at=HERE) for name in ("Keep", "Pass", "Wing")]
    game = met(["Shark"], ["King"], star(HERE, owner=PHROG, planets=[(40, 46)]), *ours)
    game.play("Us: on meeting pursue\nPass: go to (90,50)\nWing: escort Pass")
    duties = {c.fleet: c.duty for c in game.journals[-1].record(PHROG).battles[0].before.counters if c.ship}
    keep = duties["Keep"]
    assert (keep.star, keep.busy, keep.pursues) == ((40, 46), False, False)
    assert duties["Us"] == replace(keep, pursues=True)
    assert duties["Pass"] == replace(keep, star=None, busy=True)
    assert duties["Wing"].convoy == ("Pass",)


@pytest.mark.parametrize(
    ("least", "theirs", "ends"),
    [(0, ["Czar"] * 3, False), (18, ["Czar"] * 2, True), (19, ["Czar"] * 2, False), (18, ["Moa"] * 5, False)],
)
def test_8_1_a_great_battle_needs_that_many_factors_on_each_side(least, theirs, ends):
    game = met(["Shark", "Shark"], theirs, house_rules={"great_battle": least})
    assert game.world.great_battle_week == (1 if ends else 0)
    assert all(any("in force" in e.text for e in game.events(side)) == ends for side in (PHROG, TODE))
    assert game.play().world.great_battle_week == (1 if ends else 0)


def test_13_damage_that_the_enemy_has_not_seen_does_not_decide_a_great_battle():
    game = met(["Shark"], [ship("Czar", factor=1)], house_rules={"great_battle": 9})
    assert game.world.great_battle_week == 1


@pytest.mark.parametrize(("option", "stays"), [("attack", True), ("stand", True), ("retreat", False)])
def test_8_3_an_unarmed_fleet_stays_if_its_escort_does(option, stays):
    game = met(["Super Cargo Ship"], ["King"], fleet(PHROG, "Wing", "Shark", at=HERE))
    game.play(f"Wing: on meeting {option}; escort Us")
    fought = [c.fleet for turn in game.journals[-1].record(PHROG).battles for c in turn.before.counters]
    assert ("Us" in fought) == stays


def test_8_3_an_escort_is_not_drawn_off_by_an_enemy_who_retreats():
    game = met(["Super Cargo Ship"], ["King"], fleet(PHROG, "Wing", "Shark", at=HERE))
    game.play(
        "all: on meeting attack and pursue\nUs: on meeting attack; move S3\nWing: escort Us", ESCAPES[0]
    )
    assert game.at("Wing") == game.at("Us") == (50, 47)


def test_8_5_a_guard_that_has_fled_does_not_come_back_while_the_enemy_stays():
    domain = star((60, 60), "Pirate"), zone("domain", (58, 58, 77, 67))
    ships = fleet(PIRATE, "Guard", "Alpha", at=(59, 60)), fleet(PHROG, "Us", "King", "King", at=(64, 60))
    game = Game(*domain, *ships, guards=False).play("Us: move W4; in battle hold position")
    game.play(ruling=Ruling((((PIRATE, 1), Plot(leave=Direction.W)),)))
    assert game.play(weeks=6).turns_fought == 1
    assert game.play("Us: move S8", weeks=3).at("Guard", PIRATE) == (60, 60)


@pytest.mark.parametrize(("option", "is_told"), [("attack", True), ("stand", False), ("shadow", False)])
def test_9_6_only_a_fleet_that_would_attack_is_told_of_its_lapse(option, is_told):
    still = "in battle hold position"
    game = met(["King"], ["Scout"]).play(f"Us: on meeting {option}; {still}", f"Them: {still}", weeks=3)
    assert any("nor gained for 3 turns" in event.text for event in game.events()) == is_told


def test_8_5_a_guard_that_flees_piecemeal_keeps_out_and_gathers():
    domain = star((60, 60), "Pirate"), zone("domain", (58, 58, 77, 67))
    ships = fleet(PIRATE, "Guard", "Alpha", "Alpha", at=(59, 60)), fleet(PHROG, "Us", "King", at=(64, 60))
    game = Game(*domain, *ships, guards=False).play("Us: move W4; in battle hold position")

    def turn(first, second):
        plots = [((PIRATE, number), plot) for number, plot in ((1, first), (2, second)) if plot]
        return game.play(ruling=Ruling(tuple(plots)))

    turn(Plot(legs=(Leg(Direction.N, 9),)), Plot(legs=(Leg(Direction.S, 9),)))
    turn(Plot(leave=Direction.W), Plot(legs=()))
    turn(None, Plot(leave=Direction.W))
    game.play(weeks=6)
    assert (game.turns_fought, list(game.world.powers[PIRATE].fleets)) == (3, ["guard"])
