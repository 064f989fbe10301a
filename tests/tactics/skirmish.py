"""A small battle in a line or two, fought by the real engine."""

from itertools import islice

from msgspec import structs

from workbench.battle.sight import look_around, view
from workbench.battle.standalone.trials import Squadron, fight_out
from workbench.battle.state import Battle, Combatant, Offal, TurnSetup
from workbench.battle.turn.play import play_turn
from workbench.intel.battles import Mission
from workbench.orders.combat import Guidelines, GunShare, Manoeuvre, Priority, Stance
from workbench.rules.dice import Dice
from workbench.rules.house import HouseRules
from workbench.rules.ships import SHIP_TYPES, Ship
from workbench.rules.sides import Side
from workbench.space.layout import Game, Layout

PHROG, TODE = Side.PHROG, Side.TODE
HOUSE = HouseRules()
STILL = Manoeuvre(Stance.HOLD_POSITION)
CLOSE = Manoeuvre(Stance.CLOSE)
FLEE = Manoeuvre(Stance.FLEE)
HALF = GunShare(50, percent=True)
BASELINES = {
    "close": Guidelines(CLOSE, HALF, Priority.NEAREST),
    "hold position": Guidelines(STILL, HALF, Priority.NEAREST),
}
MIXED_600 = [
    "Dreadnought Queen Scorpion Tiger Corinth Jordan Tango Galleon Hawk Condor Moa Albatross",
    "Battleship Shark Octan Alpha Komet Victory Wallaby Frigate Cutter Eagle Osprey Moa Moa Scout Auk",
    "Spartan Vampire Czar Cobra Saber Beta Mirfak Upsilon Schooner Vulture Emu Jetsam Scout",
]
"""Each is within 3 MT of 600, and not over."""


def squadron(names, guidelines=None):
    return Squadron(tuple(SHIP_TYPES[name] for name in names.split()), guidelines or Guidelines())


def ship(name, at, *, heading=None, fleet="", state=None, **guidelines):
    made = structs.replace(Ship.new(PHROG, 0, SHIP_TYPES[name]), **state or {})
    return Combatant(made, at, heading, fleet, Guidelines(**guidelines))


def dummy(name, at, **options):
    """A ship that sits still and does not fire."""
    return ship(name, at, manoeuvre=STILL, guns=GunShare(0), **options)


class Skirmish:
    """Phrog's ships and Tode's, each numbered from 1. `turn=1` makes a ship at rest look likely to stay."""

    def __init__(
        self, phrog, tode, *, game=Game.SQUARES, offal=(), mission=None, turn=1, house=HOUSE, **scenery
    ):
        combatants = [
            structs.replace(c, ship=structs.replace(c.ship, side=side, number=number))
            for side, ships in ((PHROG, phrog), (TODE, tode))
            for number, c in enumerate(ships, 1)
        ]
        patches = tuple(Offal(spot, 60) for spot in offal)
        layout = Layout(game, **{key: tuple(spots) for key, spots in scenery.items()})
        self.battle = look_around(
            Battle(layout, tuple(combatants), turn, offal=patches, mission=mission or Mission())
        )
        self.house, self.turns = house, []

    def play(self, turns=64, seed=0):
        for turn in islice(fight_out(self.battle, Dice(bytes([seed])), self.house), turns):
            self.battle = turn.battle
            self.turns.append(turn)
        return self

    def try_turn(self, plots=None):
        dice = Dice(b"trial")
        given = {(PHROG, number): plot for number, plot in (plots or {}).items()}
        return play_turn(TurnSetup(self.battle, given, dice, dice, self.house))

    def view(self, side=PHROG):
        return view(self.battle, side)

    def find(self, side, number):
        return next((c for c in self.battle.combatants if c.ship.id == (side, number)), None)

    def attacks(self, on):
        return [attack for turn in self.turns for attack in turn.attacks if attack.target[0] is on]


def guns_on(turn, side=TODE):
    """The guns fired at each of a side's ships, by its number."""
    return {attack.target[1]: attack.guns for attack in turn.attacks if attack.target[0] is side}
