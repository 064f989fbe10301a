"""What each correction asks for, filled in from the position as it stands, and how it is then made."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from msgspec import Struct

from workbench.errors import Illegal, Refusal
from workbench.galaxy.lookup import find_star
from workbench.intel.view import KnownStar, PlayerView
from workbench.referee.corrections import Corrections
from workbench.rules.house import EXPLAINED
from workbench.rules.money import megatons
from workbench.rules.ships import PRINTED_PRICES, SHIP_TYPES, Ship
from workbench.rules.sides import GROUPS, PLAYERS, Side
from workbench.space.squares import square_text

Value = str | int | float | bool
Answers = Mapping[str, Any]

PLACE, ORDERS = "place", "orders"
"""The keys of the blank that a click on the chart fills, and of the one that holds many lines."""
_CLICK = "A star, a square, or click the chart"
_SHIP_STATE = {
    "factor": "Factor",
    "speed": "Speed",
    "beams": "Beams",
    "gu": "GU",
    "sgu": "SGU",
    "docks": "Repair Docks",
    "asteroid_damage": "Asteroid damage",
}


class FormField(Struct, frozen=True):
    key: str
    label: str
    now: Value = ""
    """What it holds until the referee changes it. Its type is the answer's."""
    choices: Sequence[tuple[str, Value]] | None = None
    leads: bool = False
    """It says which ship, stock or price is meant."""
    hint: str = ""
    follows: bool = False
    """What is typed in it belongs to the choices that lead, and is there again when they are."""
    about: Callable[[Value], str] | None = None
    """Says what a value means."""


class CorrectionForm(Struct, frozen=True):
    title: str
    blanks: Callable[[PlayerView, Answers], Iterator[FormField]]
    """Each answer is there by the time the next blank is asked for."""
    make: Callable[[Corrections, PlayerView, Answers], str]


def _menu(key: str, label: str, names: Sequence[str], leads: bool = True) -> FormField:
    return FormField(key, label, names[0], [(str(name), str(name)) for name in names], leads)


def _ship(view: PlayerView, given: Answers) -> Ship:
    for ship in (ship for fleet in view.fleets for ship in fleet.ships):
        if ship.id == (given["side"], given["ship"]):
            return ship
    raise Illegal(f"{given['side']} has no ships.")


def _which_ship(view: PlayerView, given: Answers) -> Iterator[FormField]:
    yield _menu("side", "Side", list(Side))
    ships = sorted(
        (ship.number, f"#{ship.number} {ship.type}, in {fleet.name} at {square_text(fleet.at)}")
        for fleet in view.fleets
        for ship in fleet.ships
        if ship.side == given["side"]
    )
    choices = [(label, number) for number, label in ships] or [("It has no ships", 0)]
    yield FormField("ship", "Ship", choices[0][1], choices, leads=True, follows=True)


def _move(view: PlayerView, given: Answers) -> Iterator[FormField]:
    yield from _which_ship(view, given)
    yield FormField(PLACE, "To", hint=_CLICK)


def _add(view: PlayerView, given: Answers) -> Iterator[FormField]:
    yield _menu("side", "Side", list(Side), leads=False)
    yield _menu("type", "Type", sorted(SHIP_TYPES), leads=False)
    yield FormField(PLACE, "At", hint=_CLICK)
    yield FormField("fleet", "Fleet", hint="Left empty, it gets a fleet of its own")


def _alter(view: PlayerView, given: Answers) -> Iterator[FormField]:
    yield from _which_ship(view, given)
    if given["ship"]:
        ship = _ship(view, given)
        yield from (
            FormField(key, label, getattr(ship, key), follows=True) for key, label in _SHIP_STATE.items()
        )


def _stock(view: PlayerView, given: Answers) -> Iterator[FormField]:
    yield _menu("side", "Side", PLAYERS)
    stocks = {s.yard.label if s.yard else "Pool": s.amount for s in view.stocks if s.side == given["side"]}
    yield _menu("yard", "Stock", list(stocks))
    yield FormField("mt", "MT", float(megatons(stocks[given["yard"]])), follows=True)


def _star(view: PlayerView, given: Answers) -> Iterator[FormField]:
    yield FormField(PLACE, "Star", leads=True, hint="Its name or number, or click the chart")
    star: KnownStar | None = None
    with suppress(Refusal):
        star = find_star(view, given[PLACE]) if given[PLACE].strip() else None
    owners = [("Nobody", ""), *((str(side), str(side)) for side in PLAYERS)]
    yield FormField("owner", "Owner", str(star.owner or "") if star else "", owners)
    yield FormField("gu", "GU", (star.gu or 0) if star else 0)


def _house_rules(view: PlayerView, given: Answers) -> Iterator[FormField]:
    for key, explained in EXPLAINED.items():
        if key != "prices" and explained.in_campaign:
            now, label = getattr(view.house, key), key.replace("_", " ").capitalize()
            if isinstance(explained.meaning, str):
                now = str(now) if key == "victory_share" else now
                yield FormField(key, label, now, about=explained.of)
            else:
                meanings: list[Any] = [(meaning, value) for value, meaning in explained.meaning.items()]
                yield FormField(key, label, now, meanings)


def _price(view: PlayerView, given: Answers) -> Iterator[FormField]:
    yield _menu("item", "Ship or cargo", sorted(PRINTED_PRICES))
    yield FormField("mt", "MT", float(megatons(view.house.price(given["item"]))), follows=True)


def _independents(view: PlayerView, given: Answers) -> Iterator[FormField]:
    yield _menu("side", "Group", GROUPS, leads=False)
    fleets = [f"{f.name} is at {square_text(f.at)}." for f in view.fleets if f.side == given["side"]]
    example = "In the players' language:\nGuard: go to (80,110); wait 4\nGuard: stop"
    yield FormField(
        ORDERS, "Orders", hint=f"{example}\n\n{' '.join(fleets[:6]) or 'This group has no ships.'}"
    )


def _place(given: Answers) -> str:
    if not given[PLACE].strip():
        raise Illegal("Say where: type a star or a square, or click the chart.")
    return str(given[PLACE])


def _changes(old: object, keys: Sequence[str], given: Answers) -> dict[str, Any]:
    changes = {key: given[key] for key in keys if str(given[key]) != str(getattr(old, key))}
    if not changes:
        raise Illegal("Nothing on the form is changed.")
    return changes


def _make_alter(correct: Corrections, view: PlayerView, given: Answers) -> str:
    ship = _ship(view, given)
    return correct.alter_ship(ship.side, ship.number, **_changes(ship, list(_SHIP_STATE), given))


FORMS = (
    CorrectionForm(
        "Move a ship", _move, lambda correct, view, a: correct.move_ship(*_ship(view, a).id, _place(a))
    ),
    CorrectionForm(
        "Add a ship",
        _add,
        lambda correct, _, a: correct.add_ship(a["side"], a["type"], _place(a), a["fleet"]),
    ),
    CorrectionForm("Damage, mend or load a ship", _alter, _make_alter),
    CorrectionForm(
        "Remove a ship", _which_ship, lambda correct, view, a: correct.remove_ship(*_ship(view, a).id)
    ),
    CorrectionForm(
        "Set a stock", _stock, lambda correct, _, a: correct.set_stock(a["side"], a["yard"], a["mt"])
    ),
    CorrectionForm(
        "Set a star's owner and GU",
        _star,
        lambda correct, _, a: correct.set_star(_place(a), a["owner"] or None, a["gu"]),
    ),
    CorrectionForm(
        "Change a house rule",
        _house_rules,
        lambda correct, view, a: correct.set_house_rules(**_changes(view.house, list(a), a)),
    ),
    CorrectionForm(
        "Change a price",
        _price,
        lambda correct, view, a: correct.set_house_rules(prices=view.house.prices | {a["item"]: a["mt"]}),
    ),
    CorrectionForm(
        "Order the independents",
        _independents,
        lambda correct, _, a: correct.order_independents(a["side"], a[ORDERS]),
    ),
)
