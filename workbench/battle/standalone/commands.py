"""One side's guidelines and plots for a battle by itself (rule 9.7)."""

from collections.abc import Iterator
from functools import reduce

from msgspec import Struct, structs

from workbench.battle.state import Battle, Combatant
from workbench.orders.combat import Guidelines, Plot
from workbench.orders.gazetteer import Gazetteer
from workbench.orders.parser import parse
from workbench.orders.sheet import Line, Problem, Ships, ToShips
from workbench.orders.standing import Standing
from workbench.orders.tasks import Land, Tow
from workbench.rules.damage import TURNS_TO_CAPTURE
from workbench.rules.ships import Cargo
from workbench.rules.sides import Side

ONLY_BATTLE_ORDERS = 'A battle by itself takes only plots, and guidelines that begin with "in battle".'


class Command(Struct, frozen=True):
    turn: int
    ships: Ships
    standing: Standing | None
    plot: Plot | None

    @property
    def is_counted(self) -> bool:
        """`2 Moas of Van` are the first two that the fleet began with."""
        return any(part.pick and part.pick.count for part in self.ships.parts)


class Commands:
    """The orders as read against the battle's first position. Week 1 is its first turn."""

    def __init__(self, text: str, battle: Battle, side: Side) -> None:
        own = [c for c in battle.combatants if c.ship.side is side]
        self._fleet_size = len(own)
        self._own = [(c.fleet, c.ship) for c in own]
        reading = parse(text, _gazetteer(battle, own))
        self._commands: list[Command] = []
        self.problems = list(reading.errors)
        for line in reading.sheet.lines:
            self._take(line)
        self.problems.sort(key=lambda problem: problem.line)
        self._commands.sort(key=lambda command: command.turn)

    def guidelines(self, combatant: Combatant, turn: int) -> Guidelines:
        """Those for the ship or its fleet, over those for `all`, and later ones over earlier."""
        given = [c for c in self._for(combatant) if c.standing and c.turn <= turn]
        layers = (
            reduce(_restated, (c.standing for c in given if c.ships.is_all is general), Standing())
            for general in (True, False)
        )
        return reduce(
            lambda earlier, layer: (layer.guidelines or Guidelines()).over(earlier), layers, Guidelines()
        )

    def plot(self, combatant: Combatant, turn: int) -> Plot | None:
        plots = [c.plot for c in self._for(combatant) if c.plot and c.turn == turn]
        return reduce(lambda earlier, later: later.over(earlier), plots) if plots else None

    def _for(self, combatant: Combatant) -> Iterator[Command]:
        for command in self._commands:
            if combatant.ship.number in command.ships.among(
                self._own if command.is_counted else [(combatant.fleet, combatant.ship)]
            ):
                yield command

    def _take(self, line: Line) -> None:
        order, turn = line.order, line.week or 1
        order = _tasks_in_battle(order) if isinstance(order, ToShips) else order
        if not isinstance(order, ToShips) or order.tasks or _beyond_battle(order.standing):
            self.problems.append(Problem(line.number, line.text, ONLY_BATTLE_ORDERS))
        elif turn <= TURNS_TO_CAPTURE and (last := max(order.ships.numbers, default=0)) > self._fleet_size:
            self.problems.append(Problem(line.number, line.text, f"You have no ship #{last}."))
        else:
            self._commands.append(Command(turn, order.ships, order.standing, order.plot))


def _gazetteer(battle: Battle, own: list[Combatant]) -> Gazetteer:
    """Any enemy may become a prize, so there is a ship number for each."""
    ships = len(battle.combatants)
    return Gazetteer(
        fleets=tuple(dict.fromkeys(c.fleet for c in own if c.fleet)),
        ships=tuple(range(1, ships + 1)),
        next_ship=ships + 1,
        contacts=tuple(range(1, ships - len(own) + 1)),
        game=battle.layout.game,
    )


def _tasks_in_battle(order: ToShips) -> ToShips:
    """`tow` and `land` are tasks in a campaign. Here they are a plot and a guideline."""
    match order.tasks:
        case (Tow(ship=ship),):
            return structs.replace(order, tasks=(), plot=Plot(tow=ship))
        case (Land(cargo=cargo, count=int(count)),) if cargo is not Cargo.DOCK:
            landing = Standing(guidelines=Guidelines(land_gu=count * cargo.room))
            return structs.replace(order, tasks=(), standing=landing.over(order.standing or Standing()))
    return order


def _beyond_battle(standing: Standing | None) -> bool:
    return standing is not None and (standing.on_meeting, standing.pay_ransoms, standing.avoid) != (
        None,
        None,
        (),
    )


def _restated(earlier: Standing, later: Standing | None) -> Standing:
    return later.over(earlier) if later else earlier
