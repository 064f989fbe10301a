from itertools import combinations
from math import dist

import pytest

from workbench.battle.standalone.schema import VictoryKeys
from workbench.errors import Illegal, Unreadable
from workbench.rules.house import HouseRules
from workbench.rules.money import MT
from workbench.rules.ships import SHIP_TYPES, Kind
from workbench.rules.sides import Side
from workbench.space.layout import Game
from workbench.ui.shipyard.berths import typed_spot
from workbench.ui.shipyard.catalogue import Column, catalogue
from workbench.ui.shipyard.fleet_file import fleet_toml, read_fleet
from workbench.ui.shipyard.setup import BattleSetup
from workbench.ui.shipyard.terms import WAYS_TO_WIN

PHROG, TODE = Side.PHROG, Side.TODE
SHARK, CZAR, KONG = (SHIP_TYPES[name] for name in ("Shark", "Czar", "King Kong"))
SHORT_GAMES = (Game.HEXES, Game.DOUBLE_HEXES, Game.TABLE)


@pytest.fixture
def yard():
    return BattleSetup(short_game=True, seed=1)


def test_two_fleets_are_set_on_the_grid_and_moved_by_clicks():
    setup = BattleSetup(short_game=False)
    setup.click((10.2, 40), SHARK)
    setup.hand_to(TODE)
    setup.click((70, 46), KONG)
    setup.click((10, 40), CZAR)
    setup.click((12, 41), CZAR)
    setup.amend(0, heading="E")
    ships = setup.scenario().battle.combatants
    assert [(c.ship.id, c.ship.type, c.at, c.heading) for c in ships] == [
        ((PHROG, 1), "Shark", (12, 41), 90),
        ((TODE, 1), "King Kong", (70, 46), None),
    ]


def test_14_a_fleet_may_cost_the_budget_exactly_but_no_more(yard):
    for _ in range(10):
        yard.buy(CZAR)
    with pytest.raises(Illegal, match=r"1,203 MT, over the budget of 1,200 MT \(rule 14\)"):
        yard.buy(SHIP_TYPES["Jetsam"])
    with pytest.raises(Illegal, match="over the budget of 600 MT"):
        yard.set_budget(600)
    assert yard.cost(PHROG) == yard.budget == 1200 * MT


@pytest.mark.parametrize("budget", [0, -5, 0.1, float("nan"), 1e30])
def test_an_impossible_budget_is_refused(yard, budget):
    with pytest.raises(Illegal):
        yard.set_budget(budget)


def test_14_a_fortress_is_neither_listed_nor_sold(yard):
    assert len(catalogue(yard.board, HouseRules(), Column.COST, True)) == len(SHIP_TYPES) - 7
    with pytest.raises(Illegal, match=r"Game II has no Fortresses \(rule 14\)"):
        yard.refit(PHROG, [SHARK, KONG])
    assert not yard.keys.ships


def test_the_table_sorts_by_any_column(yard):
    def first(by, descending):
        return catalogue(yard.board, HouseRules(), by, descending)[0].name

    assert first(Column.TYPE, False) == "Albatross"
    assert first(Column.COST, False) == "Spy"
    assert first(Column.BEAMS, True) == "Paralyzer"


@pytest.mark.parametrize("game", SHORT_GAMES)
def test_14_ships_are_kept_to_their_own_end_and_out_of_the_star(yard, game):
    yard.choose_game(game)
    yard.click((5, 3), SHARK)
    with pytest.raises(Illegal, match=r"own end, within 6\"? of the south edge \(rule 14\)"):
        yard.click((3, 43), SHARK)
    with pytest.raises(Illegal, match=r"inside a star \(rule 9.2\)"):
        yard.buy(SHARK, yard.board.centre)
    with pytest.raises(Illegal, match="off the board"):
        yard.click((-4, 3), SHARK)
    assert len(yard.keys.ships) == 1


@pytest.mark.parametrize("game", SHORT_GAMES)
@pytest.mark.parametrize("way", WAYS_TO_WIN)
def test_14_the_computer_buys_for_every_way_to_win_on_the_board_that_was_shown(yard, game, way):
    goal, runner = WAYS_TO_WIN[way]
    yard.people = ()
    yard.choose_game(game)
    yard.change(victory=VictoryKeys(goal.value, runner))
    battle = yard.scenario().battle
    assert (battle.layout, battle.mission.goal) == (yard.board.layout, goal)
    traders = {c.ship.side for c in battle.combatants if c.ship.design.kind is Kind.MERCHANT}
    assert traders == set(battle.mission.runners)
    assert not yard.keys.ships


def test_14_three_of_five_needs_five_merchants(yard):
    yard.change(victory=VictoryKeys("merchants", "Phrog"))
    with pytest.raises(Illegal, match="Phrog has no ships"):
        yard.scenario()
    yard.refit(PHROG, [SHIP_TYPES["Rust Bucket"]] * 4)
    with pytest.raises(Illegal, match=r"needs 5, and has 4 \(rule 14\)"):
        yard.scenario()


def test_a_fleet_that_its_end_cannot_hold_is_refused(yard):
    with pytest.raises(Illegal, match="no room left"):
        yard.refit(PHROG, [SHIP_TYPES["Spy"]] * 600)


def test_selling_is_undone_and_the_yard_outlives_a_restart(yard):
    yard.buy(SHARK)
    yard.guide(PHROG, "close, capture")
    yard.refit(PHROG, [])
    yard.undo()
    again = BattleSetup.recall(yard.to_bytes(), short_game=True)
    assert (again.cost(PHROG), again.guidelines(PHROG)) == (108 * MT, "close, capture")
    assert again.board.layout == yard.board.layout


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_saved_fleet_reads_back_however_it_was_saved_again(encoding):
    text = fleet_toml(["Shark", "Shark", "Czar"]).replace("\n", "\r\n")
    assert read_fleet(text.encode(encoding), "fleet.toml") == [SHARK, SHARK, CZAR]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[[ships]]\ntype = "Shrak"', "fleet.toml, line 2: .*Did you mean Shark?"),
        ('[[ships]]\ntype = "Shark"\ncount = 0', "line 3"),
        ('version = 2\n[[ships]]\ntype = "Shark"', "newer workbench"),
        ("", "ships"),
    ],
)
def test_a_bad_fleet_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(Unreadable, match=cause):
        read_fleet(text.encode(), "fleet.toml")


def tode_at_the_screen(phrogs_fleet):
    setup = BattleSetup(short_game=True, seed=1)
    setup.choose_people((PHROG, TODE))
    setup.refit(PHROG, phrogs_fleet)
    setup.hand_to(TODE)
    setup.buy(SHARK)
    return setup


def answers(*attempts):
    for attempt in attempts:
        try:
            attempt()
        except Illegal as refusal:
            yield str(refusal)
        else:
            yield "done"


def test_14_nothing_that_one_player_tries_tells_him_of_the_others_fleet():
    def told(setup):
        return list(
            answers(
                lambda: setup.set_budget(200),
                setup.scenario,
                lambda: setup.click((18, 3), SHARK),
                lambda: setup.click((21, 3), SHARK),
                lambda: setup.change(victory=VictoryKeys("convoy", "Phrog")),
                setup.scenario,
            )
        )

    cheap, dear = told(tode_at_the_screen([SHIP_TYPES["Rust Bucket"]])), told(tode_at_the_screen([CZAR] * 9))
    assert cheap == dear
    assert cheap[0] == "done" and "hand him the screen" in cheap[1]


def test_14_a_fleet_over_a_lowered_budget_is_sold_down_by_its_own_player():
    setup = tode_at_the_screen([CZAR] * 3)
    setup.set_budget(200)
    setup.hand_to(PHROG)
    with pytest.raises(Illegal, match="costs 360 MT, over the budget of 200 MT"):
        setup.scenario()
    setup.sell(0)
    setup.sell(0)
    assert len(BattleSetup.recall(setup.to_bytes(), short_game=True).scenario().battle.combatants) == 2


@pytest.mark.parametrize("game", Game)
def test_bought_ships_stand_clear_of_each_other(game):
    setup = BattleSetup(short_game=False, seed=1)
    setup.choose_game(game)
    setup.buy(SHIP_TYPES["Scout"], count=12)
    points = [setup.board.point(counter.at) for counter in setup.view.counters]
    assert min(dist(a, b) for a, b in combinations(points, 2)) >= 2


def test_14_a_ship_is_dragged_or_typed_to_a_place_in_its_own_end_and_nowhere_else(yard):
    yard.buy(SHARK, (10, 2))
    point = yard.board.point
    yard.drag(point((10, 2)), point((20, 4)))
    with pytest.raises(Illegal, match="own end"):
        yard.drag(point((20, 4)), point((20, 30)))
    assert ([ship.at for ship in yard.keys.ships], yard.picked) == ([(20, 4)], None)
    yard.picked = 0
    with pytest.raises(Unreadable, match="not a place"):
        typed_spot(yard.board, "left")
    yard.put_down(typed_spot(yard.board, "(7, 3)"))
    assert yard.keys.ships[0].at == (7, 3)
