"""Each manoeuvre and errand of the guidelines, and the split."""

import pytest

from tests.tactics.skirmish import CLOSE, FLEE, HALF, PHROG, STILL, TODE, Skirmish, dummy, ship
from workbench.battle.standalone.victory import decision
from workbench.intel.battles import Goal, Mission
from workbench.orders.combat import GunShare, Leg, Manoeuvre, Plot, Stance, Volley
from workbench.space.boards import board_for
from workbench.space.layout import Game, Layout
from workbench.space.squares import Direction, distance
from workbench.tactics.plan import plan

ENDS = {PHROG: Direction.S, TODE: Direction.N}


def plotted(fight, given=None):
    return plan(fight.view(), given or {}, fight.house)


def gap(fight, own=1, other=(TODE, 1)):
    return board_for(fight.battle.layout).distance(fight.find(PHROG, own).at, fight.find(*other).at)


@pytest.mark.parametrize(
    ("name", "start", "longest"), [("Shark", 47, 40), ("Shark", 33, 40), ("Alpha", 40, 32)]
)
def test_9_7_by_default_a_ship_keeps_the_longest_range_at_which_it_is_sure_to_fire(name, start, longest):
    fight = Skirmish([ship(name, (10, 40))], [dummy(name, (10 + start, 40), state={"speed": 0})])
    # For all that it knows, he can move 10.
    assert gap(fight.play(3)) in range(longest - 10, longest + 1)
    assert fight.attacks(on=TODE)


def test_9_7_a_faster_ship_with_longer_guns_wins_untouched():
    fight = Skirmish([ship("Shark", (10, 40))], [ship("Gemini", (60, 40), manoeuvre=CLOSE, guns=HALF)]).play()
    assert decision(fight.battle).winner is PHROG
    assert not fight.attacks(on=PHROG)


@pytest.mark.parametrize(
    ("game", "own", "enemy", "wanted", "expected"),
    [(Game.SQUARES, (10, 40), (40, 40), 23, 23), (Game.HEXES, (5, 5), (5, 17), 6, 6)],
)
def test_9_7_keep_range(game, own, enemy, wanted, expected):
    keeper = ship("Shark", own, manoeuvre=Manoeuvre(Stance.KEEP_RANGE, wanted), guns=GunShare(0))
    assert gap(Skirmish([keeper], [dummy("Czar", enemy)], game=game).play(1)) == expected


def test_9_7_keep_range_on_the_table_is_in_inches():
    keeper = ship("Shark", (1000, 1000), manoeuvre=Manoeuvre(Stance.KEEP_RANGE, 6.5), guns=GunShare(0))
    assert gap(Skirmish([keeper], [dummy("Czar", (2000, 1000))], game=Game.TABLE).play(1)) == 650


@pytest.mark.parametrize(("manoeuvre", "expected"), [(CLOSE, 20), (STILL, 30), (FLEE, 40)])
def test_9_7_close_hold_position_and_flee(manoeuvre, expected):
    fight = Skirmish(
        [ship("Shark", (20, 40), manoeuvre=manoeuvre, guns=GunShare(0))], [dummy("Czar", (50, 40))]
    )
    assert gap(fight.play(1)) == expected


def test_9_4_unarmed_ships_flee_spread_out_and_leave():
    traders = [ship("Tramp Freighter", (60, y)) for y in (39, 40, 41)]
    fight = Skirmish(traders, [ship("Spartan", (8, 40), manoeuvre=CLOSE)], values=[(200, 40)]).play()
    assert sorted(leaver.number for leaver in fight.battle.escaped) == [1, 2, 3]


@pytest.mark.parametrize(("factor", "expected"), [(5, 20), (4, 40)])
def test_9_7_withdraw_at_half_the_factor(factor, expected):
    shark = ship(
        "Shark", (20, 40), state={"factor": factor}, manoeuvre=CLOSE, withdraw_at=50, guns=GunShare(0)
    )
    assert gap(Skirmish([shark], [dummy("Czar", (50, 40))]).play(1)) == expected


def test_9_7_a_guard_stays_by_the_planet_on_the_enemys_side():
    guard = ship("Shark", (60, 40), manoeuvre=Manoeuvre(Stance.GUARD_PLANET))
    fight = Skirmish([guard], [dummy("Czar", (50, -30))], planets=[(50, 50)], values=[(50, 50)]).play(3)
    at = fight.find(PHROG, 1).at
    assert distance(at, (50, 50)) <= 6
    assert at[1] < 50


def test_9_7_an_escort_keeps_between_its_charge_and_the_enemy():
    escort = ship("Shark", (20, 46), manoeuvre=Manoeuvre(Stance.ESCORT, fleet="CONVOY"), guns=GunShare(0))
    trader = ship("Rust Bucket", (20, 40), fleet="Convoy")
    fight = Skirmish([escort, trader], [ship("Spartan", (65, 40), manoeuvre=CLOSE, guns=GunShare(0))]).play(3)
    assert gap(fight, 1, (PHROG, 2)) <= 4
    assert gap(fight, 1) < gap(fight, 2)


def test_9_7_fast_ships_wait_for_the_line():
    line = [ship("Spartan", (40, 1)), ship("Spartan", (41, 1)), ship("Czar", (42, 1))]
    fight = Skirmish(line, [dummy("Dreadnought", (x, 80)) for x in (40, 41, 42)]).play(4)
    assert fight.find(PHROG, 1).at[1] == 17
    assert abs(gap(fight, 3) - gap(fight, 1)) <= 6


def test_10_5_ships_stay_out_of_a_wrestlers_reach():
    fight = Skirmish([ship("Moa", (20, 40))], [ship("Paralyzer", (45, 40))]).play(30)
    assert fight.attacks(on=TODE)
    assert not any(c.held for turn in fight.turns for c in turn.battle.combatants)


def test_10_5_a_wrestler_closes_holds_and_captures():
    fight = Skirmish([ship("Paralyzer", (20, 40))], [dummy("Czar", (37, 40))]).play()
    assert [prize.was for turn in fight.turns for prize in turn.prizes] == [(TODE, 1)]
    assert len(fight.turns) == 2 + 2  # 8 squares bring it in range on turn 2, the first of the three


def test_10_5_capture_stops_at_a_hulk_holds_it_and_tows_it():
    prey = ship("Jackal", (50, 40), state={"speed": 0})
    fight = Skirmish([ship("Shark", (15, 40), capture=True)], [prey]).play()
    assert fight.find(PHROG, 2).ship.type == "Jackal"
    assert fight.find(PHROG, 1).ship.towing == 2


def test_10_5_a_ship_under_capture_fetches_a_wreck_once_it_is_safe():
    own = [ship("Shark", (15, 40), capture=True), ship("Moa", (15, 55), state={"speed": 0})]
    fight = Skirmish(own, [dummy("Spy", (75, 75), state={"beams": 99})]).play(2)
    assert fight.find(PHROG, 1).ship.towing == 2


@pytest.mark.parametrize(
    ("game", "own", "star", "enemy"),
    [
        (Game.SQUARES, (40, 37), (40, 40), (40, 75)),
        (Game.HEXES, (18, 20), (18, 23), (18, 40)),
        (Game.TABLE, (2400, 2170), (2400, 2400), (2400, 3600)),
    ],
)
def test_9_2_a_slow_ship_goes_round_a_star(game, own, star, enemy):
    slow = ship("Caravelle", own, heading=0, state={"speed": 2})
    fight = Skirmish([slow], [dummy("Ketch", enemy, state={"speed": 0})], game=game, stars=[star]).play(20)
    assert fight.attacks(on=TODE)


@pytest.mark.parametrize(
    ("game", "own", "enemy", "offal"),
    [
        (Game.SQUARES, (26, 40), (40, 40), [(33, y) for y in range(33, 48)]),
        (Game.DOUBLE_HEXES, (20, 20), (24, 20), [(22, y) for y in range(14, 27)]),
        (Game.TABLE, (2000, 2000), (2300, 2000), [(2150, y) for y in range(1700, 2350, 50)]),
    ],
)
def test_10_6_a_ship_goes_round_offal_for_a_shot(game, own, enemy, offal):
    fight = Skirmish([ship("Moa", own)], [dummy("Jetsam", enemy)], game=game, offal=offal).play(3)
    assert fight.attacks(on=TODE)


def test_10_6_lay_offal_leaves_a_long_trail():
    fight = Skirmish([ship("Pope", (10, 40), lay_offal=True)], [dummy("Ketch", (50, 40))]).play(1)
    assert len(fight.battle.offal) >= 5
    assert not Skirmish([ship("Pope", (5, 40))], [dummy("Ketch", (50, 40))]).play(1).battle.offal


@pytest.mark.parametrize(
    ("ward", "pope", "enemy", "screen"),
    [
        ((26, 40), (30, 35), (76, 40), (30, 40)),
        ((26, 40), (30, 45), (76, 40), (30, 40)),
        ((40, 70), (35, 66), (40, 20), (40, 66)),
    ],
)
def test_10_6_lay_offal_puts_the_trail_between_a_merchant_and_the_enemy(ward, pope, enemy, screen):
    own = [dummy("Transport", ward), ship("Pope", pope, lay_offal=True)]
    fight = Skirmish(own, [dummy("Spartan", enemy)]).play(1)
    assert screen in {patch.at for patch in fight.battle.offal}


@pytest.mark.parametrize(
    ("enemy", "at", "closes"), [("Gorgon", 24, True), ("Dreadnought", 24, False), ("Gorgon", 60, False)]
)
def test_9_7_a_wrestler_closes_only_on_guns_that_it_could_hold_and_would_live_to_reach(enemy, at, closes):
    # A Grabber has 12 beams. From 41 to 10 at 4 a turn, it would take seven volleys.
    fight = Skirmish([ship("Grabber", (10, 40))], [dummy(enemy, (at, 40))]).play(1)
    assert (fight.find(PHROG, 1).at[0] > 10) is closes


@pytest.mark.parametrize(
    ("game", "own", "offal", "enemy"),
    [
        (Game.SQUARES, (20, 40), [(25, 40), (26, 40), (27, 40)], (70, 40)),
        (Game.HEXES, (10, 10), [(10, 15), (10, 16), (10, 17)], (10, 40)),
        (Game.TABLE, (1000, 1000), [(1000, 1250), (1000, 1300), (1000, 1350)], (1000, 4000)),
    ],
)
def test_10_6_clear_offal_gulps_a_square_a_turn(game, own, offal, enemy):
    gulper = ship("Garbage Gulper", own, clear_offal=True)
    chaser = ship("Jetsam", enemy, manoeuvre=CLOSE)
    assert len(Skirmish([gulper], [chaser], game=game, offal=offal).play(3).battle.offal) == 1


def test_9_5_a_fleet_lands_the_gu_ordered_and_no_more_then_takes_off():
    carriers = [
        ship("Super Cargo Ship", (40, y), fleet="Convoy", state={"gu": 4}, land_gu=6) for y in (30, 32, 34)
    ]
    scenery = {"stars": [(40, 40)], "planets": [(40, 46)], "values": [(40, 46)]}
    fight = Skirmish(carriers, [dummy("Spy", (75, 60))], **scenery).play(7)
    assert sorted(delivery.gu for turn in fight.turns for delivery in turn.deliveries) == [2, 4]
    assert not any(c.landed for c in fight.battle.combatants)


@pytest.mark.parametrize(
    ("game", "starts", "star", "enemy"),
    [
        (Game.HEXES, [(18, 3), (18, 4), (19, 3)], (18, 23), (1, 1)),
        (Game.TABLE, [(2400, 200), (2400, 250), (2450, 200)], (2400, 2400), (100, 100)),
    ],
)
def test_14_merchants_run_off_the_far_end(game, starts, star, enemy):
    mission = Mission(Goal.MERCHANTS, (PHROG,), 3, ends=ENDS)
    traders = [ship("Garbage Scow", at) for at in starts]
    fight = Skirmish(traders, [dummy("Spy", enemy)], game=game, stars=[star], mission=mission).play()
    assert len(fight.battle.escaped) == 3
    assert decision(fight.battle).winner is PHROG


@pytest.mark.parametrize(
    ("game", "start", "star", "planet"),
    [(Game.HEXES, (18, 10), (18, 23), (18, 29)), (Game.TABLE, (2400, 1500), (2400, 2400), (2400, 3000))],
)
@pytest.mark.parametrize("on_star", [False, True])
def test_14_a_merchant_lands_on_the_value_planet(game, start, star, planet, on_star):
    mission = Mission(Goal.STAR, (PHROG,), turns=30, ends=ENDS)
    scenery = {"stars": [star], "planets": [planet], "values": [star if on_star else planet]}
    fight = Skirmish(
        [ship("Garbage Scow", start)], [dummy("Spy", (1, 1))], game=game, mission=mission, **scenery
    )
    assert fight.play().battle.landed == (PHROG,)


def test_14_raiders_go_for_the_runners_before_the_escort():
    mission = Mission(Goal.CONVOY, (TODE,), 1, ends=ENDS)
    convoy = [ship("Garbage Scow", (28, 30)), dummy("Spartan", (8, 30))]
    fight = Skirmish([ship("Shark", (16, 20))], convoy, game=Game.HEXES, mission=mission).play()
    assert fight.attacks(on=TODE)[0].target == (TODE, 1)
    assert decision(fight.battle).winner is PHROG


@pytest.mark.parametrize(
    ("game", "own", "enemy"),
    [
        (Game.SQUARES, (10, 40), (55, 40)),
        (Game.HEXES, (18, 5), (18, 20)),
        (Game.TABLE, (2400, 500), (2400, 2000)),
    ],
)
def test_9_6_a_won_fight_is_finished(game, own, enemy):
    hulk = ship("Czar", enemy, state={"factor": 0, "beams": 0, "speed": 4})
    assert Skirmish([ship("Shark", own)], [hulk], game=game).play().find(TODE, 1) is None


@pytest.mark.parametrize(
    ("share", "factor", "guns"),
    [(GunShare(60, True), 9, 5), (HALF, 9, 5), (HALF, 4, 2), (GunShare(6), 9, 6), (GunShare(6), 4, 4)],
)
def test_9_1_guns_as_ordered(share, factor, guns):
    shark = ship("Shark", (10, 40), state={"factor": factor}, guns=share)
    assert plotted(Skirmish([shark], [dummy("Czar", (50, 40))]))[1].guns == guns


@pytest.mark.parametrize(("enemy", "at", "guns"), [("Czar", (61, 40), 0), ("Moa", (45, 40), 9)])
def test_9_1_all_defence_with_no_target_and_all_guns_with_no_threat(enemy, at, guns):
    assert plotted(Skirmish([ship("Shark", (10, 40), manoeuvre=STILL)], [dummy(enemy, at)]))[1].guns == guns


def test_9_1_a_duel_of_equals_mans_some_guns_and_keeps_some_defence():
    fight = Skirmish([ship("Czar", (10, 40), manoeuvre=STILL)], [dummy("Czar", (30, 40))])
    assert 2 <= plotted(fight)[1].guns <= 8


def test_9_7_what_a_plot_gives_is_kept_and_the_rest_filled_in():
    fight = Skirmish([ship("Shark", (10, y)) for y in (38, 40, 42)], [dummy("Czar", (55, 40))])
    legs = (Leg(Direction.W, 2),)
    plots = plotted(fight, {1: Plot(legs), 2: Plot(fire=(Volley(1, 7),)), 3: Plot(fire=())})
    assert (plots[1].legs, plots[2].guns, plots[3].guns) == (legs, 7, 0)
    assert plots[2].legs


def test_9_2_no_two_ships_choose_one_spot():
    crowd = [ship("Moa", (x, y), manoeuvre=CLOSE) for x in range(30, 35) for y in range(38, 43)]
    plots, board = plotted(Skirmish(crowd, [dummy("Czar", (38, 40))])), board_for(Layout())
    assert len({board.walk(c.at, None, 10, plots[n].legs).end for n, c in enumerate(crowd, 1)}) == 25


def test_9_7_with_no_enemy_in_sight_ships_stay_where_they_are():
    assert plotted(Skirmish([ship("Shark", (10, 40))], [])) == {1: Plot(legs=(), guns=0)}


@pytest.mark.parametrize(
    ("share", "volleys", "guns"),
    [
        (None, (), 0),
        (None, (Volley(1, 4),), 4),
        (GunShare(100, percent=True), (), 10),
        (GunShare(6), (Volley(1, 4),), 6),
        (GunShare(2), (Volley(1, 4),), 4),
    ],
)
def test_9_7_a_plot_that_leaves_out_the_split_takes_it_from_the_guidelines(share, volleys, guns):
    fight = Skirmish([ship("Czar", (10, 40), manoeuvre=STILL, guns=share)], [dummy("Shark", (40, 40))])
    assert fight.try_turn({1: Plot(fire=volleys)}).plots[PHROG, 1].guns == guns


def test_10_5_a_ship_told_to_tow_goes_to_the_wreck_first():
    own = [ship("Shark", (10, 10)), ship("Czar", (10, 16), state={"speed": 0})]
    turn = Skirmish(own, [dummy("Czar", (70, 10))]).try_turn({1: Plot(tow=2)})
    assert [(c.at, c.ship.towing) for c in turn.battle.combatants if c.ship.type == "Shark"] == [
        ((10, 15), 2)
    ]
