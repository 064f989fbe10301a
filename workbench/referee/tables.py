"""The tables of `show`, each drawn from a view, so that a side's table holds only what it knows."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator

from workbench.campaign.week.contact.boards import square_under
from workbench.errors import Unreadable, did_you_mean
from workbench.intel.battles import Counter
from workbench.intel.events import WeekRecord
from workbench.intel.fleets import Fleet
from workbench.intel.view import PlayerView
from workbench.orders.places import place_at
from workbench.orders.wording import say
from workbench.rules.dice import Roll
from workbench.rules.money import Quarters, megatons
from workbench.rules.ships import Ship, ShipId
from workbench.space.squares import Square

Cell = str | int | float | bool | None
Row = dict[str, Cell]
Cells = Iterator[tuple[Cell, ...]]


def _mt(amount: Quarters | None) -> float | None:
    return None if amount is None else megatons(amount)


def _stars(view: PlayerView) -> Cells:
    for s in view.stars:
        yield s.number, s.name, s.kind, s.group, *s.at, s.suns, _mt(s.production), s.owner, s.gu, s.seen


def _zones(view: PlayerView) -> Cells:
    for zone in view.zones:
        yield from ((zone.kind, zone.name or zone.group, *square) for square in zone.squares)


def _on_boards(view: PlayerView) -> Iterator[tuple[Square, bool, Counter]]:
    for met in view.contacts:
        for counter in met.board.counters:
            yield square_under(met.board.square, counter.at), met.fighting, counter


def _ships(view: PlayerView) -> Cells:
    engaged = {counter.ship.id: (at, fights) for at, fights, counter in _on_boards(view) if counter.ship}
    towed = {(ship.side, ship.towing) for fleet in view.fleets for ship in fleet.ships if ship.towing}
    ships = [(ship, fleet) for fleet in view.fleets for ship in fleet.ships]
    sides = list(dict.fromkeys(fleet.side for fleet in view.fleets))
    for s, fleet in sorted(ships, key=lambda pair: (sides.index(pair[0].side), pair[0].number)):
        at, fights = engaged.get(s.id, (fleet.at, None))
        status = _status(s, fleet, fights, towed)
        yield (
            s.side,
            s.number,
            s.type,
            fleet.name,
            *at,
            s.factor,
            s.speed,
            s.beams,
            s.gu,
            s.sgu,
            s.docks,
            status,
        )


def _status(ship: Ship, fleet: Fleet, fights: bool | None, towed: set[ShipId]) -> str:
    plights = {
        "hulk": ship.is_hulk,
        "stopped": ship.speed == 0 and not ship.is_hulk,
        "asteroid damage": ship.asteroid_damage,
        "held by a grabber": fleet.grabbed,
        "towed": ship.id in towed,
        "towing": ship.towing,
        "in battle": fights,
        "in contact": fights is False,
    }
    return ", ".join(plight for plight, holds in plights.items() if holds) or "active"


def _fleets(view: PlayerView) -> Cells:
    for f in view.fleets:
        yield f.side, f.name, *f.at, len(f.ships), f.speed, f.guns, f.goodies, "; ".join(map(say, f.tasks))


def _contacts(view: PlayerView) -> Cells:
    for at, fights, counter in _on_boards(view):
        if view.side is None or not counter.ship:
            yield counter.side, counter.label, counter.size, *at, *counter.at, fights


def _stocks(view: PlayerView) -> Cells:
    for stock in view.stocks:
        yield stock.side, stock.yard.label if stock.yard else "pool", _mt(stock.amount)


def _cargo(view: PlayerView) -> Cells:
    places = {star.at: star.place for star in view.stars}
    for pile in view.piles:
        yield (
            places.get(pile.at, place_at(pile.at)).label,
            *pile.at,
            pile.gu,
            pile.sgu,
            pile.docks,
            pile.drifting,
        )


def _planets(view: PlayerView) -> Cells:
    for star in view.stars:
        if star.system:
            yield from ((star.number, *at, at == star.system.value, star.name) for at in star.system.planets)


def _events(view: PlayerView) -> Cells:
    for week in view.weeks:
        yield from ((week.week, e.kind, e.text, e.rule, e.side) for e in week.events)
        for turn in week.battles:
            yield from ((week.week, "battle log", entry.text, entry.rule, view.side) for entry in turn.log)


def _rolls(view: PlayerView) -> Cells:
    for week in view.weeks:
        yield from ((week.week, roll.label, roll.value, roll.by_hand) for roll in _rolls_of(week))


def _rolls_of(week: WeekRecord) -> Iterable[Roll]:
    in_battle = [roll for turn in week.battles for entry in turn.log for roll in entry.rolls]
    return dict.fromkeys(in_battle + [roll for event in week.events for roll in event.rolls])


def _standings(view: PlayerView) -> Cells:
    for week in view.weeks:
        for s in week.standings:
            yield week.week, s.side, s.stars, _mt(s.production), _mt(s.money), s.ships, s.strength


_TABLES: dict[str, tuple[str, Callable[[PlayerView], Cells]]] = {
    "stars": ("number name kind group x y suns production owner gu seen", _stars),
    "zones": ("kind name x y", _zones),
    "ships": ("side number type fleet x y factor speed beams gu sgu docks status", _ships),
    "fleets": ("side name x y ships speed guns gu tasks", _fleets),
    "contacts": ("side ship size x y board_x board_y fighting", _contacts),
    "stocks": ("side place mt", _stocks),
    "cargo": ("place x y gu sgu docks drifting", _cargo),
    "planets": ("star x y value name", _planets),
    "events": ("week kind text rule side", _events),
    "rolls": ("week label value by_hand", _rolls),
    "standings": ("week side stars production money ships strength", _standings),
}
NAMES = tuple(_TABLES)
BY_WEEK = ("events", "rolls", "standings")
"""These tell of the weeks; the others of the position."""


def columns(name: str) -> list[str]:
    if name not in _TABLES:
        hint = did_you_mean(name, NAMES) or f" Choose from {', '.join(NAMES)}."
        raise Unreadable(f'There is no table "{name}".{hint}')
    return _TABLES[name][0].split()


def rows(name: str, view: PlayerView) -> list[Row]:
    names = columns(name)
    plain = (
        (str(cell) if isinstance(cell, str) else cell for cell in cells) for cells in _TABLES[name][1](view)
    )
    return [dict(zip(names, cells, strict=True)) for cells in plain]


def as_csv(name: str, table: list[Row]) -> str:
    """A spreadsheet would run text that begins like a formula, so that gets a leading apostrophe."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(columns(name))
    for row in table:
        writer.writerow(
            f"'{c}" if isinstance(c, str) and c.lstrip()[:1] in tuple("=+-@") else c for c in row.values()
        )
    return text.getvalue()


def as_text(name: str, table: list[Row]) -> str:
    """In columns, never cut short or wrapped."""
    lines = [
        columns(name),
        *(["" if c is None else " ".join(str(c).split()) for c in row.values()] for row in table),
    ]
    widths = [min(40, max(map(len, column))) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
