"""The referee's hand: corrections by the names that he uses, each entered in the ledger with his reason."""

from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import structs

from workbench.campaign import corrections as c
from workbench.campaign.views import view_of
from workbench.errors import Illegal
from workbench.files import legible
from workbench.galaxy.lookup import Where, square_of
from workbench.ledger.ledger import Ledger
from workbench.orders.parser import parse
from workbench.referee import running
from workbench.rules.house import HouseRules
from workbench.rules.money import quarters
from workbench.rules.sides import GROUPS, PLAYERS, side_named
from workbench.space.squares import Square
from workbench.tomlfile import plain_words

_SHIP_STATE = ("factor", "speed", "beams", "gu", "sgu", "docks", "asteroid_damage")


class Corrections:
    """What `Campaign.correct` gives. Each method makes one correction, and returns its entry in the log."""

    def __init__(self, ledger: Ledger, reason: str, tell: Iterable[str]) -> None:
        if not reason.strip():
            raise Illegal("A correction needs a reason, for the ledger.")
        self._ledger, self._reason = ledger, legible(reason).strip()
        told = {side_named(name, PLAYERS) for name in ([tell] if isinstance(tell, str) else tell)}
        self._tell = tuple(side for side in PLAYERS if side in told)

    def move_ship(self, side: str, number: int, to: Where) -> str:
        """Takes the ship out of its fleet and any battle, and puts it at a star or square."""
        return self._make(c.MoveShip(side_named(side), number, self._square(to)))

    def add_ship(self, side: str, type: str, at: Where, fleet: str | None = None) -> str:
        """A new ship, free of charge. It joins `fleet` if that fleet is there and not in battle."""
        return self._make(
            c.AddShip(side_named(side), type, self._square(at), " ".join((fleet or "").split()) or None)
        )

    def alter_ship(self, side: str, number: int, **state: int | bool) -> str:
        """Sets any of `factor`, `speed`, `beams`, `gu`, `sgu`, `docks` and `asteroid_damage`."""
        if not state or not all(
            name in _SHIP_STATE and isinstance(value, int) for name, value in state.items()
        ):
            raise Illegal(f"Give a whole number for one or more of {', '.join(_SHIP_STATE)}.")
        typed = {
            name: bool(value) if name == "asteroid_damage" else int(value) for name, value in state.items()
        }
        return self._make(c.AlterShip(side_named(side), number, typed))

    def remove_ship(self, side: str, number: int) -> str:
        """The ship and its cargo are gone, from any battle too."""
        return self._make(c.RemoveShip(side_named(side), number))

    def set_stock(self, side: str, place: Where, mt: float) -> str:
        """Sets the MT at a yard that the side owns or, with "pool" for `place`, in its pool."""
        yard = None if str(place).strip().casefold() == "pool" else self._square(place)
        return self._make(c.SetStock(side_named(side, PLAYERS), yard, quarters(mt)))

    def set_star(self, star: Where, owner: str | None, gu: int = 0) -> str:
        """Gives a star to a player, or with None to nobody. An allied home given so brings no navy."""
        return self._make(c.SetStar(self._square(star), side_named(owner, PLAYERS) if owner else None, gu))

    def set_house_rules(self, **rules: Any) -> str:
        """Changes the rules that are named, from the next week on: `set_house_rules(last_week=52)`."""
        try:
            house = msgspec.convert(
                {**structs.asdict(self._ledger.world.house), **rules}, HouseRules, strict=False
            )
        except msgspec.ValidationError as error:
            raise Illegal(f"That is not a house rule that can be played. {_cause(error)}") from None
        return self._make(c.SetHouseRules(house))

    def order_independents(self, group: str, orders: str) -> str:
        """In the players' language, from the next week on. `Guard: stop` puts a fleet back on guard."""
        side = side_named(group, GROUPS)
        reading = parse(orders, view_of(self._ledger.world, side).gazetteer())
        if reading.errors or not reading.sheet.lines:
            raise Illegal("\n\n".join(map(str, reading.errors)) or "There are no orders in that.")
        return self._make(c.OrderGroup(side, reading.sheet.lines))

    def _square(self, where: Where) -> Square:
        return square_of(self._ledger.world.galaxy, where)

    def _make(self, change: c.Change) -> str:
        try:
            change = msgspec.msgpack.decode(msgspec.msgpack.encode(change), type=c.Change)
        except OverflowError:
            raise Illegal("That number is too large.") from None
        except (msgspec.ValidationError, TypeError, UnicodeError) as error:
            raise Illegal(f"That correction cannot be made. {_cause(error)}") from None
        return running.correct(self._ledger, c.Correction(change, self._reason, self._tell))


def _cause(error: Exception) -> str:
    cause, _, path = str(error).partition(" - at `$.")
    text = ": ".join(filter(None, [path.rstrip("`"), plain_words(cause)])).replace("_", " ")
    return f"{text[:1].upper()}{text[1:]}."
