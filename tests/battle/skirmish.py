"""A few ships on a board, doing only what a test tells them."""

from msgspec import structs

from workbench.battle.standalone.fight import Fight
from workbench.battle.standalone.file import battle_toml, parse_battle
from workbench.battle.standalone.schema import BattleKeys, ShipKeys
from workbench.battle.state import Ruling
from workbench.files import shipped
from workbench.orders.gazetteer import Gazetteer
from workbench.orders.parser import parse
from workbench.rules.sides import Side

PHROG, TODE, PIRATE = Side.PHROG, Side.TODE, Side.PIRATE
IDLE = "all: in battle hold position, guns 0, beams off\n"
SAMPLES = {path.stem: path for path in sorted((shipped("campaigns") / "battles").glob("*.toml"))}


def phrog(design, x, y, **keys):
    return ShipKeys("Phrog", design, (x, y), **keys)


def tode(design, x, y, **keys):
    return ShipKeys("Tode", design, (x, y), **keys)


def pirate(design, x, y, **keys):
    return ShipKeys("Pirate", design, (x, y), **keys)


class Skirmish:
    def __init__(self, *ships, orders=None, **keys):
        texts = {ship.side: IDLE for ship in ships} | (orders or {})
        self.fight = Fight(parse_battle(battle_toml(BattleKeys(ships=ships, orders=texts, **keys))))

    def change(self, side, number, **changes):
        """Alters a ship before the first turn."""
        battle = self.fight.scenario.battle
        ships = [
            structs.replace(c, **changes) if c.ship.id == (side, number) else c for c in battle.combatants
        ]
        return self.reset(combatants=tuple(ships))

    def reset(self, **changes):
        scenario = self.fight.scenario
        self.fight = Fight(structs.replace(scenario, battle=structs.replace(scenario.battle, **changes)))
        return self

    def play(self, phrog="", tode="", pirate="", dice=(), ruling=None):
        """One turn, with each side's plots as a player writes them."""
        plots = self.plots(PHROG, phrog) | self.plots(TODE, tode) | self.plots(PIRATE, pirate)
        self.turn = self.fight.step(ruling or Ruling(), plots, dice)
        return self.turn

    def plots(self, side, text):
        numbers = tuple(range(1, 20))
        reading = parse(text, Gazetteer(ships=numbers, contacts=numbers, game=self.battle.layout.game))
        assert not reading.errors, reading.errors
        return {(side, n): line.order.plot for line in reading.sheet.lines for n in line.order.ships.numbers}

    @property
    def battle(self):
        return self.fight.battle

    def __getitem__(self, ship):
        """The combatant, or None if it is off the board."""
        return next((c for c in self.battle.combatants if c.ship.id == ship), None)

    def state(self, side, number):
        ship = self[side, number].ship
        return ship.factor, ship.speed, ship.beams

    def log(self, viewer=None):
        return "\n".join(entry.text for entry in self.turn.records[viewer].log)

    @property
    def faults(self):
        """The rules that cut a plot in the last turn."""
        return [fault.rule for fault in self.turn.faults]
