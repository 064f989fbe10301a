"""Holds and piles: counting, stowing and breaking out cargo (rules 4.2, 6.5)."""

from typing import Any

from msgspec import structs

from workbench.campaign.power import by_state
from workbench.campaign.world import World
from workbench.intel.fleets import Fleet
from workbench.intel.view import Pile
from workbench.rules.ships import Cargo, Ship
from workbench.space.squares import Square

_FIELDS = {Cargo.GU: "gu", Cargo.SGU: "sgu", Cargo.DOCK: "docks"}


def count_in(holder: Ship | Pile | None, cargo: Cargo) -> int:
    return int(getattr(holder, _FIELDS[cargo])) if holder else 0


def goodies_in(cargo: Cargo, count: int) -> int:
    return 0 if cargo is Cargo.DOCK else cargo.room * count


def aboard(fleet: Fleet, cargo: Cargo) -> int:
    return sum(count_in(ship, cargo) for ship in fleet.ships)


def room_for(fleet: Fleet, cargo: Cargo) -> int:
    """An SGU or a dock cannot be split between ships."""
    return sum(ship.room // cargo.room for ship in fleet.ships)


def stow(fleet: Fleet, cargo: Cargo, count: int) -> None:
    """Fills the tightest holds first, which keeps room for what is bulky."""
    for index in sorted(
        range(len(fleet.ships)), key=lambda i: (fleet.ships[i].room, by_state(fleet.ships[i]))
    ):
        share = min(count, fleet.ships[index].room // cargo.room)
        fleet.ships[index] = _with_more(fleet.ships[index], cargo, share)
        count -= share


def break_out(fleet: Fleet, cargo: Cargo, count: int) -> None:
    for index in sorted(range(len(fleet.ships)), key=lambda i: by_state(fleet.ships[i])):
        share = min(count, count_in(fleet.ships[index], cargo))
        fleet.ships[index] = _with_more(fleet.ships[index], cargo, -share)
        count -= share


def add_to_pile(piles: dict[Square, Pile], square: Square, cargo: Cargo, count: int) -> None:
    """A negative count takes away."""
    pile = piles.setdefault(square, Pile(square))
    setattr(pile, _FIELDS[cargo], count_in(pile, cargo) + count)
    if not (pile.gu or pile.sgu or pile.docks):
        del piles[square]


def spill(world: World, ship: Ship, square: Square) -> str:
    """A destroyed ship's GU drift in its square; a dock is lost. Returns the sentence for its owner."""
    add_to_pile(world.drifting, square, Cargo.GU, ship.gu)
    add_to_pile(world.drifting, square, Cargo.SGU, ship.sgu)
    drift = f" Its {ship.goodies} GU drift there." if ship.goodies else ""
    return drift + (" Its Repair Dock is lost." if ship.docks else "")


def _with_more(ship: Ship, cargo: Cargo, count: int) -> Ship:
    change: dict[str, Any] = {_FIELDS[cargo]: count_in(ship, cargo) + count}
    return structs.replace(ship, **change) if count else ship
