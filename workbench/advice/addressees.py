"""Which line of the orders a fleet has its tasks from, and which tasks a line takes the place of."""

from collections.abc import Iterator

from workbench.campaign.power import stem
from workbench.intel.fleets import Fleet
from workbench.intel.view import PlayerView
from workbench.orders.sheet import Line, OrderSheet, ToShips, branches
from workbench.orders.ships import Ships, is_part_name


class TaskLines:
    """It goes by names alone, and so serves for fleets that the orders have yet to make."""

    def __init__(self, sheet: OrderSheet) -> None:
        self._lines = {
            (part.pick.part_name(part.fleet) if part.pick else part.fleet).casefold(): line
            for line in reversed(sheet.lines)
            for order in branches(line.order)
            if isinstance(order, ToShips) and (order.tasks or order.like)
            for part in order.ships.parts
            if part.fleet
        }

    def of(self, fleet: str | None) -> Line | None:
        name = (fleet or "").casefold()
        return self._lines.get(name) or self._lines.get(stem(name) or "")


def fleets_meant(view: PlayerView, ships: Ships) -> list[Fleet]:
    """The present fleets that an order is for as wholes."""
    names = {fleet.name.casefold() for fleet in view.fleets}

    def is_meant(fleet: Fleet, part: Ships) -> bool:
        own, name = fleet.name.casefold(), (part.fleet or "").casefold()
        if part.numbers:
            return all(ship.number in part.numbers for ship in fleet.ships)
        is_named = name in ("", own) or (name == stem(own) and name not in names)
        if not (pick := part.pick):
            return is_named
        is_narrowed = pick.count or pick.idle or pick.at or pick.but
        return (
            not is_narrowed and (is_named or is_part_name(own, name)) and all(map(pick.admits, fleet.ships))
        )

    return [fleet for fleet in view.fleets if any(is_meant(fleet, part) for part in ships.parts)]


def replacements(view: PlayerView, sheet: OrderSheet) -> Iterator[tuple[Line, list[Fleet]]]:
    """The lines that take fleets off their tasks at once, each with those fleets."""
    busy = {fleet.name for fleet in view.fleets if fleet.tasks}
    for line in sheet.lines:
        order = line.order
        if not (busy and isinstance(order, ToShips) and (order.tasks or order.like)):
            continue
        if (line.week or view.week) == view.week:
            fleets = [fleet for fleet in fleets_meant(view, order.ships) if fleet.name in busy]
            busy -= {fleet.name for fleet in fleets}
            if fleets and not (order.afterwards or order.carry_on):
                yield line, fleets
