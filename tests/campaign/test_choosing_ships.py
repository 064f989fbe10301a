import pytest

from tests.campaign.scenario import PHROG, Game, fleet, ship, star
from workbench.intel.events import EventKind
from workbench.orders import tasks as t

MIXED = fleet(PHROG, "Convoy", "Cargo Ship", "Moa", "Moa", "Shark", at=(40, 40))
NAVY = star((21, 20), "Polliwog"), fleet(PHROG, "Hop", ship("Cargo Ship", gu=1), at=(20, 20))


def types(game, name):
    return sorted(ship.type for ship in game.fleet(name).ships)


def test_4_3_one_line_speaks_to_several_fleets():
    game = Game(*(fleet(PHROG, name, "Moa", at=(40, 40)) for name in "ABC")).play("A and B: move N2")
    assert [game.at(name) for name in "ABC"] == [(40, 42), (40, 42), (40, 40)]


def test_4_3_ships_of_a_type_leave_their_fleet_and_are_found_again():
    game = Game(MIXED).play("the Moas of Convoy: move N1\nthe Moas of Convoy: move E1")
    assert (types(game, "Convoy Moas"), game.at("Convoy Moas")) == (["Moa", "Moa"], (41, 41))
    assert (types(game, "Convoy"), game.at("Convoy")) == (["Cargo Ship", "Shark"], (40, 40))


def test_4_3_each_count_takes_other_ships_and_a_list_from_one_fleet_stays_together():
    game = Game(MIXED).play("1 Moa of Convoy: move N1\n1 Moa and a Shark of Convoy: move S1")
    squares = {own.at: types(game, own.name) for own in game.view(PHROG).fleets}
    assert squares == {(40, 41): ["Moa"], (40, 39): ["Moa", "Shark"], (40, 40): ["Cargo Ship"]}


def test_4_3_too_few_ships_of_the_type_skips_the_order():
    game = Game(MIXED).play("3 Moas of Convoy: move N1")
    assert ("Convoy has 2 such ships" in game.failures()[0], len(game.fleet("Convoy").ships)) == (True, 4)


@pytest.mark.parametrize(
    ("whom", "changed"), [("all merchants", ["Mule"]), ("the merchants of Convoy", ["Convoy Merchants"])]
)
def test_4_3_a_standing_order_by_kind_parts_only_a_fleet_that_it_names(whom, changed):
    game = Game(MIXED, fleet(PHROG, "Mule", "Transport", at=(9, 9))).play(f"{whom}: never pay ransoms")
    assert [own.name for own in game.view(PHROG).fleets if own.standing.pay_ransoms is False] == changed
    assert len(game.fleet("Convoy").ships) == (4 if changed == ["Mule"] else 3)
    assert [event.fleet for event in game.events(kind=EventKind.CAUTION)] == ["Convoy"]


def test_4_3_a_numbered_ship_of_a_whole_fleet_needs_no_each():
    game = Game().play("build 3 Spy as Eyes\nEyes 2: move N1\nEyes 3: move E1")
    assert [game.at(f"Eyes {n}") for n in (1, 2, 3)] == [(20, 20), (20, 21), (21, 20)]
    assert game.play("Eyes: go to (19,19)", weeks=2).at("Eyes 2") == (19, 19)


def test_6_4_ships_of_a_navy_yet_to_join_can_be_chosen_and_formed():
    orders = """Hop: colonise Polliwog
        Cargo: move N1
        form Cargo from 2 Super Cargo Ships of Polliwog
        each Moa of Polliwog: move E1"""
    game = Game(*NAVY).play(orders).play()
    assert (types(game, "Cargo"), game.at("Cargo")) == (["Super Cargo Ship"] * 2, (21, 21))
    assert (game.at("Polliwog Moas 10"), len(game.fleet("Polliwog").ships)) == ((22, 20), 6)
    assert (game.failures(), game.view(PHROG).advance) == ([], ())


def test_4_3_a_fleet_scuttles_itself_now_or_at_the_end_of_its_tasks():
    fleets = (fleet(PHROG, name, "Moa", at=(40, 40)) for name in ("Hop", "Skip"))
    game = Game(*fleets).play("Hop: scuttle\nSkip: move N2; scuttle")
    assert [event.at for event in game.events(kind=EventKind.SHIP_LOST)] == [(40, 40), (40, 42)]


def test_4_3_a_new_name_reaches_every_order_that_used_the_old():
    game = Game(MIXED, fleet(PHROG, "Hop", "Moa", at=(9, 9)))
    game.play("Hop: wait 9; wait for Convoy; on meeting stand if Convoy is lost").play(
        "rename Convoy to Train"
    )
    assert game.fleet("Hop").tasks[-1] == t.WaitFor("Train")
    assert game.fleet("Hop").standing.on_meeting.condition.fleet == "Train"


def test_4_3_the_parts_of_each_moa_are_named_alike_when_no_other_ship_is_left():
    game = Game(fleet(PHROG, "Van", "Moa", "Moa", at=(9, 9))).play(
        "each Moa of Van: stop\nVan Moas 2: move N1"
    )
    assert (game.at("Van Moas 1"), game.at("Van Moas 2")) == ((9, 9), (9, 10))
