"""Generated battles on every board, and generated plots, legal or not."""

from hypothesis import strategies as st
from msgspec import structs

from workbench.battle.sight import look_around
from workbench.battle.state import Battle, Combatant, TurnSetup
from workbench.battle.turn.play import play_turn
from workbench.orders.combat import (
    BeamUse,
    Guidelines,
    GunShare,
    Manoeuvre,
    Plot,
    Priority,
    Stance,
    Swing,
    Volley,
)
from workbench.rules.dice import Dice
from workbench.rules.house import HouseRules
from workbench.rules.ships import Ship, type_named
from workbench.rules.sides import PLAYERS
from workbench.space.boards import board_for
from workbench.space.layout import Game, Layout
from workbench.space.legs import Bearing, Leg
from workbench.space.squares import Direction

DESIGNS = [
    "Czar",
    "Shark",
    "Gemini",
    "Eagle",
    "Moa",
    "Scout",
    "Pope",
    "Garbage Gulper",
    "Paralyzer",
    "Spy",
    "Super Transport",
]
SPREAD = {Game.SQUARES: 12, Game.HEXES: 4, Game.DOUBLE_HEXES: 5, Game.TABLE: 400}


def maybe(strategy):
    return st.none() | strategy


guidelines = st.builds(
    Guidelines,
    manoeuvre=maybe(st.builds(Manoeuvre, st.sampled_from([s for s in Stance if s is not Stance.ESCORT]))),
    guns=maybe(st.builds(GunShare, st.integers(0, 100), st.just(True))),
    target=maybe(st.sampled_from(Priority)),
    capture=maybe(st.booleans()),
    beams=maybe(st.sampled_from(BeamUse)),
    withdraw_at=maybe(st.just(50)),
    lay_offal=maybe(st.booleans()),
    clear_offal=maybe(st.booleans()),
)

houses = st.builds(
    HouseRules,
    combine_fire=st.booleans(),
    zero_defence=st.sampled_from(["half", "top"]),
    hex_range=st.sampled_from(["steps", "direct"]),
)


def spots(game):
    (x, y), spread = board_for(Layout(game)).centre, SPREAD[game]
    return st.tuples(st.integers(x - spread, x + spread), st.integers(y - spread, y + spread))


@st.composite
def ships(draw, side, number):
    ship = Ship.new(side, number, type_named(draw(st.sampled_from(DESIGNS))))
    return structs.replace(
        ship, speed=draw(st.sampled_from([ship.speed] * 4 + [0])), gu=ship.design.hold // 2
    )


@st.composite
def battles(draw, game, sides=PLAYERS):
    """Ships crowded round a star and a planet, so that every rule gets its chance."""
    star = board_for(Layout(game)).centre
    planet = star[0] + (300 if game is Game.TABLE else 3), star[1]
    board = board_for(Layout(game, (star,), (planet,), (planet,)))
    combatants = []
    for side in sides:
        for number in range(1, draw(st.integers(1, 4)) + 1):
            at = next(board.free_spots(draw(spots(game)), (c.at for c in combatants)))
            combatants.append(Combatant(draw(ships(side, number)), at, guidelines=draw(guidelines)))
    return look_around(Battle(board.layout, tuple(combatants)))


def plots(game):
    contacts = st.integers(1, 5)
    leg = st.builds(Leg, st.sampled_from(Direction), st.integers(0, 6))
    bearing = st.builds(Bearing, st.integers(0, 720), st.integers(0, 300))
    legs = st.one_of(bearing, bearing, leg) if game is Game.TABLE else st.one_of(leg, leg, bearing)

    def some(strategy):
        return maybe(st.lists(strategy, max_size=3).map(tuple))

    return st.builds(
        Plot,
        legs=some(legs),
        guns=maybe(st.integers(0, 14)),
        fire=some(st.builds(Volley, contacts, maybe(st.integers(0, 12)))),
        hold=some(contacts),
        swings=some(st.builds(Swing, contacts, spots(game) | st.just((-5, 9000)))),
        capture=maybe(st.booleans()),
        tow=maybe(st.integers(0, 5)),
        lay_offal=maybe(st.booleans()),
        land_gu=maybe(st.integers(0, 9)),
        take_off=maybe(st.booleans()),
        leave=maybe(st.sampled_from(Direction)),
    )


def plots_for(battle):
    ids = [c.ship.id for c in battle.combatants]
    return st.dictionaries(st.sampled_from(ids), plots(battle.layout.game)) if ids else st.just({})


def played(battle, plots=None, house=None):
    return play_turn(TurnSetup(battle, plots or {}, Dice(b"open"), Dice(b"hidden"), house or HouseRules()))
