"""Rule 13 by difference: change what Phrog has not seen, and his record stays the same to the byte."""

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import structs

from tests.battle.skirmish import PHROG, TODE, Skirmish, phrog, tode
from tests.battle.strategies import battles, guidelines, played
from workbench.battle import log
from workbench.battle.sight import look_around
from workbench.orders.combat import Plot
from workbench.rules.ships import SHIP_TYPES, Ship
from workbench.space.layout import Game


def record(turn):
    return msgspec.json.encode(turn.records[PHROG])


@st.composite
def disguised(draw, combatant):
    """Another ship that acts alike: the same size, guns and beams, and at least the same speed."""
    was, design = combatant.ship, combatant.ship.design
    alike = [
        other
        for other in SHIP_TYPES.values()
        if (other.size, other.factor, other.gun_range) == (design.size, design.factor, design.gun_range)
    ]
    ship = Ship.new(TODE, 50 - was.number, draw(st.sampled_from(alike)))
    ship = structs.replace(
        ship, speed=ship.speed if was.speed else 0, gu=draw(st.integers(0, ship.design.hold))
    )
    return structs.replace(combatant, ship=ship, fleet=draw(st.text(max_size=5)), guidelines=draw(guidelines))


def as_seen(turn, ship):
    """The plot that the ship played, with nothing left to its guidelines."""
    plot = turn.plots[ship]
    return structs.replace(plot, tow=0, lay_offal=bool(plot.lay_offal)).over(Plot(hold=(), swings=()))


def deeds(turn):
    """What any onlooker sees done, from the referee's record. Prizes are no longer secret."""
    seen = turn.records[None]
    ships = [(c.at, c.landed, c.towed_by, c.held_by, c.hulk) for c in seen.after.counters]
    return seen.tracks, seen.shots, ships, seen.after.offal, bool(turn.prizes) and turn.prizes


@pytest.mark.slow
@pytest.mark.parametrize("game", Game)
@settings(max_examples=20)
@given(data=st.data())
def test_13_type_number_fleet_cargo_and_guidelines_are_secret_until_a_ship_acts_differently(game, data):
    battle = data.draw(battles(game))
    ships = [data.draw(disguised(c)) if c.ship.side is TODE else c for c in battle.combatants]
    other = look_around(structs.replace(battle, combatants=tuple(ships)))
    while not battle.ended and battle.turn < 5:
        turn = played(battle)
        twin = played(
            other, {(TODE, 50 - n): as_seen(turn, (side, n)) for side, n in turn.plots if side is TODE}
        )
        assert turn.records[PHROG].before == twin.records[PHROG].before
        if deeds(turn) != deeds(twin) or turn.prizes:
            break
        assert record(turn) == record(twin)
        battle, other = turn.battle, twin.battle


def exchange(design, plot="#1: plot W2; fire 3 at contact 1", **keys):
    game = Skirmish(phrog("Dreadnought", 10, 40), tode(design, 30, 40, **keys))
    return record(game.play("#1: fire 12 at contact 1", plot, dice=[6, 4, 4, 4, 4, 4, 4]))


def test_13_speed_lost_does_not_show_how_much_there_was():
    assert exchange("Czar", "#1: guns 0") != exchange("Czar")
    assert exchange("Czar") == exchange("Baron")


def test_13_two_defences_on_one_row_look_the_same():
    assert exchange("Czar", "#1: guns 9; hold fire") == exchange("Czar", "#1: guns 10; hold fire")


def test_13_an_enemys_illegal_plot_and_failed_hold_leave_no_trace():
    def turn(plot):
        return record(Skirmish(phrog("Czar", 10, 40), tode("Moa", 15, 40)).play(tode=plot))

    assert turn("#1: guns 7; hold fire; hold contact 1; leave W; lay offal") == turn("")


def test_13_the_order_of_the_beams_does_not_show_who_has_more():
    def holds(west, east):
        game = Skirmish(
            phrog("Scout", 10, 40), phrog("Scout", 60, 40), tode(west, 12, 40), tode(east, 62, 40)
        )
        return record(game.play(tode="#1: hold contact 1\n#2: hold contact 2"))

    assert holds("Eagle", "Moa") == holds("Moa", "Eagle")


def test_13_a_stopped_merchant_shows_neither_its_speed_nor_its_cargo():
    def stopped(design, gu):
        return record(
            Skirmish(phrog("Czar", 10, 40), tode(design, 30, 40, gu=gu)).play("#1: fire 1 at contact 1")
        )

    assert stopped("Super Transport", 8) == stopped("Garbage Scow", 0)


def test_13_a_side_remembers_the_steps_guns_and_damage_that_it_saw():
    game = Skirmish(phrog("Shark", 10, 40), tode("Czar", 30, 40))
    game.play("#1: fire 2 at contact 1", "#1: plot N7; fire 1 at contact 1", dice=[6, 2])
    game.play(tode="#1: plot N3")
    _, seen = game.fight.view(PHROG).counters
    assert (seen.ship, seen.fleet, seen.most_points, seen.most_guns, seen.factor_lost) == (
        None,
        None,
        7,
        1,
        1,
    )


def test_13_a_planted_leak_is_noticed(monkeypatch):
    monkeypatch.setattr(log, "name", lambda combatant, viewer: combatant.ship.type)

    def held_by(design):
        return record(Skirmish(phrog("Moa", 10, 40), tode(design, 15, 40)).play(tode="#1: hold contact 1"))

    assert held_by("Czar") != held_by("Baron")
    monkeypatch.undo()
    assert held_by("Czar") == held_by("Baron")
