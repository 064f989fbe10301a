"""The simple player against whom the admiral is measured: it colonises the nearest star, and no more."""

from workbench.advice.admiral.writer import OrderWriter
from workbench.intel.view import PlayerView
from workbench.orders.sheet import Build, Ships, ToShips
from workbench.orders.tasks import ColoniseNearest, GoHome, Load, Repeat, Task
from workbench.rules.ships import SHIP_TYPES, Cargo

_CARRIER = SHIP_TYPES["Fast Cargo Ship"]
_ROUND: tuple[Task, ...] = (GoHome(), Load(Cargo.GU), ColoniseNearest(_CARRIER.hold), Repeat())


def write_orders(view: PlayerView) -> str:
    """It keeps back half a load's price for each carrier that it has, and buys carriers with the rest."""
    writer = OrderWriter(view, "Written by the baseline player.")
    load = _CARRIER.hold * view.house.price(Cargo.GU.printed_name)
    carriers = [(fleet, ship) for fleet in view.fleets for ship in fleet.ships if ship.design.hold]
    for fleet, ship in carriers:
        if not fleet.tasks and ship.speed and not fleet.grabbed:
            writer.add("Idle carriers go to work.", ToShips(Ships(numbers=(ship.number,)), _ROUND))
    money = sum(stock.amount for stock in view.stocks if not stock.yard or stock.yard.at == view.home.at)
    count = (money - load * len(carriers) // 2) // (view.house.price(_CARRIER.name) + load)
    if count > 0:
        name = f"Wave {view.mailing + 1}"
        build = Build(((count, _CARRIER.name),), fleet=name)
        writer.add("More carriers.", build, ToShips(Ships(name, each=True), _ROUND))
    return writer.text
