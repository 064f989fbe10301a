"""Warnings of the forecast's routes that lead into a danger which the side has found."""

from collections.abc import Iterator
from itertools import product

from workbench.advice.forecast import Forecast
from workbench.campaign.power import stem
from workbench.intel.view import Outlook, PlayerView
from workbench.orders.sheet import Line, OrderSheet, Problem, ToShips, branches
from workbench.rules.stars import StarKind
from workbench.space.squares import Square, distance, square_text
from workbench.space.zones import ZoneKind

MOST_WARNINGS = 20
_ROUND_ITS_STAR = 28
"""About as far as a domain reaches from its major star (rule 2.5)."""
_BESIDE = list(product((-1, 0, 1), repeat=2))

_RISKS = {
    ZoneKind.GRABBER: "enters the Galactic Grabber at {}, which holds each ship for 1 GU (rule 7.4).",
    ZoneKind.DOMAIN: "enters an independent group's domain at {}, whose guard hunts ships there (rule 8.5).",
    ZoneKind.ASTEROIDS: "enters the asteroids at {}, which disarm one ship in six (rule 7.3).",
}
_SKIRTS = (
    "passes beside an independent group's domain at {0}. Your chart has only the squares of it that your "
    'ships have entered. To keep well clear, order "avoid within 15 of {0}".'
)


def dangers(view: PlayerView, sheet: OrderSheet, forecast: Forecast) -> Iterator[Problem]:
    """Each against the line that sends the fleet, if one does. Fleets that run one risk share a warning."""
    known = _known_dangers(view)
    if not any(known.values()):
        return
    beside = {(x + dx, y + dy): (x, y) for x, y in known[ZoneKind.DOMAIN] for dx, dy in _BESIDE}
    starts = {fleet.name: fleet.at for fleet in view.fleets}
    lines, warned = _lines_by_fleet(sheet), dict[tuple[Line | None, str], list[str]]()
    for outlook in forecast.outlooks:
        name = outlook.fleet.casefold()
        line = lines.get(name) or lines.get(stem(name) or "")
        for risk in _risks(outlook, starts.get(outlook.fleet), known, beside):
            warned.setdefault((line, risk), []).append(outlook.fleet)
    for (line, risk), fleets in list(warned.items())[:MOST_WARNINGS]:
        others = f" and {len(fleets) - 1} more" if fleets[1:] else ""
        message = f"The route of {fleets[0]}{others} {risk}"
        yield Problem(line.number, line.text, message) if line else Problem(0, "", message)


def _known_dangers(view: PlayerView) -> dict[ZoneKind, set[Square]]:
    """A domain whose major star the side has won is taken to have no guard left."""
    won = [star.at for star in view.stars if star.kind is StarKind.GROUP_MAJOR and star.owner is view.side]
    known = {kind: {at for zone in view.zones if zone.kind is kind for at in zone.squares} for kind in _RISKS}
    domain = known[ZoneKind.DOMAIN]
    domain -= {at for at in domain for star in won if distance(at, star) <= _ROUND_ITS_STAR}
    return known


def _risks(
    outlook: Outlook, start: Square | None, known: dict[ZoneKind, set[Square]], beside: dict[Square, Square]
) -> Iterator[str]:
    """A fleet that is in or beside a domain already is not warned of passing it on the way out."""
    entered = {
        kind: next((at for at in outlook.route if at in squares), None) for kind, squares in known.items()
    }
    yield from (_RISKS[kind].format(square_text(at)) for kind, at in entered.items() if at)
    skirted = next((beside[at] for at in outlook.route if at in beside), None)
    if skirted and not entered[ZoneKind.DOMAIN] and start not in beside:
        yield _SKIRTS.format(square_text(skirted))


def _lines_by_fleet(sheet: OrderSheet) -> dict[str, Line]:
    return {
        part.fleet.casefold(): line
        for line in reversed(sheet.lines)
        for order in branches(line.order)
        if isinstance(order, ToShips) and order.tasks
        for part in order.ships.parts
        if part.fleet
    }
