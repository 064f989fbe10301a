"""Orders that go by the tasks which fleets have, and conditions that stand or are read on the way."""

import pytest

from tests.campaign.scenario import PHROG, TODE, Game, fleet, ship, star
from workbench.intel.events import EventKind
from workbench.orders.wording import say, tasks_words

STARS = [star((40, 50), "Rana"), star((40, 60), "Alytes"), star((40, 70), "Bufo")]
HOP = fleet(PHROG, "Hop", "Moa", at=(40, 40))
MULE = fleet(PHROG, "Mule", ship("Super Cargo Ship", gu=4), at=(40, 40))


def tasks(game, name):
    return tasks_words(game.fleet(name).tasks, game.fleet(name).programme)


@pytest.mark.parametrize(
    ("given", "left"),
    [
        ("colonise Alytes, Bufo; go home", "colonise Bufo; go home"),
        ("go to Alytes; land 2 GU; go to Bufo via Alytes; repeat", "go to Bufo; repeat"),
        ("take nearest 2", "take nearest 2 but not Alytes"),
        ("(take Alytes) if Rana is ours, else (go home)", "(go home) if Rana is not ours"),
    ],
)
def test_12_skip_strikes_a_place_and_leaves_the_other_tasks(given, left):
    game = Game(*STARS, MULE).play(f"Mule: wait until week 9; {given}").play("Mule: skip Alytes")
    assert tasks(game, "Mule") == f"wait until week 9; {left}"


def test_12_skip_says_so_if_the_place_is_not_among_the_tasks():
    (failure,) = Game(*STARS, MULE).play("Mule: go to Bufo").play("Mule: skip Rana").failures()
    assert "not among the tasks" in failure


def test_7_2_nearest_leaves_out_what_is_excepted():
    game = Game(*STARS, MULE).play("Mule: colonise nearest 1 within 30 of Bufo but not Rana")
    assert tasks(game, "Mule") == "colonise Alytes"


def test_12_same_as_gives_the_whole_loop_even_of_a_line_below():
    game = Game(*STARS, HOP, MULE).play("Hop: same as Mule\nMule: wait 5; go to Bufo; repeat")
    assert game.fleet("Hop").programme == game.fleet("Mule").programme != ()


@pytest.mark.parametrize(
    ("who", "moved"),
    [
        ("all idle Moas", {"Hop", "Far"}),
        ("all idle ships at (40,40)", {"Hop", "Mule"}),
        ("all idle ships within 10 of Rana except Hop", {"Mule"}),
        ("all empty merchants", {"Dray"}),
    ],
)
def test_4_3_ships_are_chosen_by_their_tasks_place_and_load(who, moved):
    others = [fleet(PHROG, "Far", "Moa", at=(60, 40)), fleet(PHROG, "Busy", "Moa", at=(40, 40))]
    game = Game(*STARS, HOP, MULE, *others, fleet(PHROG, "Dray", "Cargo Ship", at=(60, 40)))
    game.play(f"{who}: move S1\nBusy: wait 3")
    assert {fleet.name for fleet in game.view(PHROG).fleets if fleet.at[1] == 39} == moved


def test_12_when_stands_over_mailings_and_if_does_not():
    game = Game(HOP).play("when week 4 then build 1 Moa\nif week 4 then build 1 Spy").play().play()
    assert [say(entry.order) for entry in game.view(PHROG).recurring] == [
        "when week 4 has come then build 1 Moa"
    ]
    assert (game.play(weeks=3).types(), game.view(PHROG).recurring) == (["Moa", "Moa"], ())


def test_12_a_when_can_be_cancelled_in_the_week_that_it_would_hold():
    assert Game(HOP).play("when week 2 then build 1 Spy").play("cancel 1").types() == ["Moa"]


@pytest.mark.parametrize(("owner", "gu_left"), [({}, 3), ({"owner": TODE, "gu": 2}, 4)])
def test_12_a_condition_among_tasks_is_read_when_the_fleet_gets_to_it(owner, gu_left):
    game = Game(star((40, 42), "Rana", **owner), MULE)
    game.play("Mule: go to Rana; if it is unowned then land 1 GU, else move N1; move E1", weeks=3)
    assert (game.fleet("Mule").goodies, game.at("Mule")) == (gu_left, (41, 42 + bool(owner)))


def test_7_2_a_fleet_goes_to_another_and_then_on():
    game = Game(HOP, fleet(PHROG, "Far", "Moa", at=(43, 40))).play("Hop: go to Far; move N2")
    assert game.at("Hop") == (43, 42)


def test_7_2_an_area_is_avoided_until_its_week_and_a_later_distance_stands():
    game = Game(*STARS, HOP).play("all: avoid within 9 of Rana\nall: avoid within 3 of Bufo until week 3")
    game.play("all: avoid within 5 of Rana")
    assert say(game.view(PHROG).defaults) == "avoid within 3 of Bufo, within 5 of Rana"
    assert say(game.play().view(PHROG).defaults) == "avoid within 5 of Rana"
    assert game.play("all: stop avoiding Rana").view(PHROG).defaults.avoid == ()


def test_12_carry_on_changes_nothing_and_says_if_there_is_nothing_to_carry_on_with():
    game = Game(HOP, MULE).play("Hop: wait until week 9").play("Hop, Mule: carry on")
    assert tasks(game, "Hop") == "wait until week 9"
    assert [event.fleet for event in game.events(kind=EventKind.CAUTION)] == ["Mule"]


def test_5_2_as_many_leaves_the_money_for_loading_that_is_ordered_above_it():
    game = Game(star((20, 20), "Phrog", stock=40), fleet(PHROG, "Dray", "Super Cargo Ship", at=(20, 20)))
    game.play("Dray: load 4 GU\nbuild as many Moas as I can afford as Swarm")
    assert (game.fleet("Dray").goodies, len(game.fleet("Swarm").ships)) == (4, (40 - 4 * 2) // 12)


def test_12_a_loop_given_afterwards_leaves_out_an_earlier_mailings_tasks():
    game = Game(*STARS, HOP).play("Hop: wait 5").play("Hop: afterwards go to Rana; go to Bufo; repeat")
    assert tasks(game, "Hop") == "wait 3; go to Rana; go to Bufo; repeat (go to Rana; go to Bufo)"


def test_4_3_split_deals_like_ships_round():
    game = Game(fleet(PHROG, "Van", "Moa", "Moa", "Shark", "Moa", "Shark", at=(40, 40)))
    game.play("split Van into 2\nVan 2: move N1")
    parts = [
        (game.at(name), sorted(ship.type for ship in game.fleet(name).ships)) for name in ("Van 1", "Van 2")
    ]
    assert parts == [((40, 40), ["Moa", "Moa", "Shark"]), ((40, 41), ["Moa", "Shark"])]


@pytest.mark.parametrize("lead", ["", "afterwards "])
@pytest.mark.parametrize(("owner", "gu_left"), [({}, 4), ({"owner": TODE, "gu": 2}, 2)])
def test_12_a_star_never_seen_is_looked_at_before_its_condition_is_read(lead, owner, gu_left):
    game = Game(star((40, 42), "Rana", **owner), MULE).play(f"Mule: {lead}take Rana if it is enemy", weeks=2)
    assert (game.at("Mule"), game.fleet("Mule").goodies) == ((40, 42), gu_left)


@pytest.mark.parametrize(
    ("words", "left"),
    [("the Sharks order", [2]), ("building Dreadnoughts", [1]), ("all standing orders", [])],
)
def test_12_an_order_is_cancelled_by_what_it_says(words, left):
    game = Game(star((20, 20), "Phrog", stock=0)).play("build 1 Shark first\nbuild 1 Dreadnought first")
    assert [entry.number for entry in game.play(f"cancel {words}").view(PHROG).recurring] == left


def test_5_2_as_many_keeps_its_reserve():
    game = Game(star((20, 20), "Phrog", stock=100)).play("build as many Moas as I can afford, keeping 50 MT")
    assert len(game.types()) == (100 - 50) // 12


def test_4_3_the_cargo_ships_of_a_fleet_are_its_only_kind_of_them():
    game = Game(fleet(PHROG, "Van", "Moa", "Super Cargo Ship", at=(40, 40)))
    game.play("form Traders from the cargo ships of Van")
    assert [ship.type for ship in game.fleet("Traders").ships] == ["Super Cargo Ship"]


@pytest.mark.parametrize(("place", "at"), [("3 squares short of", (40, 47)), ("2 squares east of", (42, 50))])
def test_7_2_a_square_is_named_by_a_star_near_it(place, at):
    assert Game(*STARS, HOP).play(f"Hop: go to {place} Rana", weeks=3).at("Hop") == at


def test_4_3_fleets_that_are_apart_gather_to_form_one():
    game = Game(HOP, MULE, fleet(PHROG, "Far", "Moa", at=(60, 40))).play("form Van from Hop, Mule, Far")
    assert (len(game.fleet("Van").ships), tasks(game, "Far")) == (2, "join Van")
    assert len(game.play(weeks=2).fleet("Van").ships) == 3


def test_4_3_a_guideline_for_one_ship_is_said_to_part_it_from_its_fleet():
    game = Game(fleet(PHROG, "Van", "Moa", "Moa", at=(40, 40))).play("#2: in battle flee")
    (told,) = game.events(kind=EventKind.CAUTION)
    assert "parts with #2 Moa, now in the fleet Fleet 2" in told.text


def test_4_3_a_fleet_is_said_to_part_only_with_ships_that_were_its_own():
    fleets = fleet(PHROG, "Van", "Moa", "Moa", at=(40, 40)), fleet(PHROG, "Rear", "Moa", "Moa", at=(40, 40))
    game = Game(*fleets).play("#2, #3: in battle flee")
    assert game.events(kind=EventKind.CAUTION)[-1].text.startswith("Van parts with #2 Moa, now")


def test_9_7_usual_move_lifts_only_the_guideline_on_moving():
    game = Game(HOP).play("Hop: in battle break off, guns 60%").play("Hop: stop breaking off")
    assert say(game.fleet("Hop").standing) == "in battle guns 60%"


def test_12_the_way_home_can_be_skipped():
    game = (
        Game(*STARS, HOP).play("Hop: wait 9; go home; repair").play("Hop: skip home; afterwards go to Rana")
    )
    assert tasks(game, "Hop") == "wait 7; go to Rana"


def test_6_1_all_aboard_are_landed_even_at_a_star_that_is_ours():
    game = Game(star((40, 42), "Rana", owner=PHROG), MULE).play("Mule: land all GU at Rana", weeks=3)
    assert (game.at("Mule"), game.fleet("Mule").goodies) == ((40, 42), 0)


def test_12_tasks_given_before_a_split_come_first_for_each_part():
    game = Game(*STARS, fleet(PHROG, "Pair", "Cargo Ship", "Cargo Ship", at=(20, 20)))
    game.play("Pair: load full\nsplit Pair into 2\nPair 1: go to Rana\nPair 2: go to Rana")
    assert [ship.gu for part in ("Pair 1", "Pair 2") for ship in game.fleet(part).ships] == [4, 4]


def test_8_3_a_square_that_is_named_afterwards_is_barred_no_more():
    game = Game(fleet(PHROG, "Us", "Moa", at=(40, 40))).play("Us: wait 2")
    game.fleet("Us").barred = ((44, 40),)
    assert game.play("Us: afterwards go to (44,40)", weeks=3).at("Us") == (44, 40)
