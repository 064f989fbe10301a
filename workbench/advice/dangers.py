"""Warnings of the forecast's routes that lead into a danger which the side has found."""

from collections.abc import Iterator
from itertools import product

from workbench.advice.addressees import TaskLines, fleets_meant
from workbench.advice.forecast import Forecast
from workbench.campaign.forecast import HORIZON
from workbench.intel.domains import guards_at_large, still_guarded
from workbench.intel.view import Outlook, PlayerView
from workbench.orders.sheet import OrderSheet, Problem, ToShips
from workbench.space.squares import Square, distance, square_text
from workbench.space.zones import ZoneKind

MOST_WARNINGS = 20
_BERTH = 15
"""How far to keep from a square of a domain, to be clear of most of it."""
_BESIDE = list(product((-1, 0, 1), repeat=2))

_RISKS = {
    ZoneKind.GRABBER: "enters the Galactic Grabber at {}, which holds each ship for 1 GU (rule 7.4).",
    ZoneKind.DOMAIN: "enters an independent group's domain at {}, whose guard hunts ships there (rule 8.5).",
    ZoneKind.ASTEROIDS: "enters the asteroids at {}, which disarm one ship in six (rule 7.3).",
}
_SKIRTS = (
    "passes beside an independent group's domain at {}. A domain is 20 squares long or more, and your chart "
    "has only the squares that your ships have entered."
)


def dangers(view: PlayerView, sheet: OrderSheet, forecast: Forecast) -> Iterator[Problem]:
    """One for each risk in each neighbourhood, against the line that sends the first fleet, if one does."""
    known = {kind: {at for zone in view.zones if zone.kind is kind for at in zone.squares} for kind in _RISKS}
    known[ZoneKind.DOMAIN] = still_guarded(
        known[ZoneKind.DOMAIN], view.stars, view.side, guards_at_large(view.sightings, view.week)
    )
    beside = {(x + dx, y + dy): (x, y) for x, y in sorted(known[ZoneKind.DOMAIN]) for dx, dy in _BESIDE}
    starts = {fleet.name: fleet.at for fleet in view.fleets}
    warned: dict[tuple[str, Square], list[str]] = {}
    lines = TaskLines(sheet)
    for outlook in forecast.outlooks if any(known.values()) else ():
        for risk, at in _risks(outlook, starts.get(outlook.fleet), known, beside):
            if risk is _SKIRTS and not lines.of(outlook.fleet):
                continue  # It was warned of when it got its tasks.
            alike = (key for key in warned if key[0] == risk and distance(key[1], at) <= _BERTH)
            warned.setdefault(next(alike, (risk, at)), []).append(outlook.fleet)
    for (risk, at), (first, *others) in list(warned.items())[:MOST_WARNINGS]:
        line = lines.of(first)
        message = f"The route of {first} {risk.format(square_text(at))}{_too(others)}"
        message += _advice(view, forecast, at) if risk is _SKIRTS else ""
        yield Problem(line.number, line.text, message) if line else Problem(0, "", message)


def bound_for_avoided(view: PlayerView, sheet: OrderSheet, forecast: Forecast) -> Iterator[Problem]:
    """`avoid` bends a route, and does not strike out the places that it leads to (rule 7.2)."""
    stops = {outlook.fleet: outlook.arrivals for outlook in forecast.outlooks}
    for line in sheet.lines:
        order = line.order
        if isinstance(order, ToShips) and order.standing and (areas := order.standing.avoid):
            span = range(line.week or view.week, order.avoid_until or view.week + HORIZON)
            bound = (
                f"{fleet.name} is still bound for {place.label}"
                for fleet in fleets_meant(view, order.ships)
                for place, week in stops.get(fleet.name, ())
                if week in span and any(area.holds(place.at) for area in areas)
            )
            if first := next(bound, None):
                message = f'{first}, since "avoid" only bends a route. To drop a place, use "skip".'
                yield Problem(line.number, line.text, message)


def _too(fleets: list[str]) -> str:
    more = f" and {len(fleets) - 5} more" if fleets[5:] else ""
    return f" The same holds for {', '.join(fleets[:5])}{more}." if fleets else ""


def _advice(view: PlayerView, forecast: Forecast, at: Square) -> str:
    """A route that starts in an avoided area may cross it, so the area stops short of the side's yards."""
    yards = (distance(star.at, at) - 1 for star in view.stars if star.is_yard and star.owner is view.side)
    berth = min([_BERTH, *yards])
    if any(area.holds(at) for area in forecast.avoided):
        return " You avoid that place, but the route starts or ends there, or has no other way."
    if berth < 5:
        return ""
    return f' To keep clear, order "all: avoid within {berth} of {square_text(at)}".'


def _risks(
    outlook: Outlook, start: Square | None, known: dict[ZoneKind, set[Square]], beside: dict[Square, Square]
) -> Iterator[tuple[str, Square]]:
    """A fleet that is in or beside a domain already is not warned of passing it on the way out."""
    entered = {
        kind: next(filter(squares.__contains__, outlook.route), None) for kind, squares in known.items()
    }
    yield from ((_RISKS[kind], at) for kind, at in entered.items() if at)
    skirted = next((beside[at] for at in outlook.route if at in beside), None)
    if skirted and not entered[ZoneKind.DOMAIN] and start not in beside:
        yield _SKIRTS, skirted
