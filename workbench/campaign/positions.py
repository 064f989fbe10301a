"""What a position must satisfy when the referee makes it by hand."""

from collections import Counter
from collections.abc import Mapping

from msgspec import structs

from workbench.campaign.world import World
from workbench.errors import Illegal
from workbench.galaxy.map import Galaxy, Star
from workbench.intel.view import Pile
from workbench.rules.sides import GROUPS, PLAYERS, Side
from workbench.space.squares import Square, check_on_chart, square_text

MOST_GU = 1_000_000


def check_open(galaxy: Galaxy, square: Square) -> None:
    check_on_chart(square)
    if square in galaxy.impassable:
        raise Illegal(f"{square_text(square)} is impassable (rule 2.3).")


def check_holding(star: Star, owner: Side | None, gu: int) -> None:
    if owner in GROUPS:
        raise Illegal("Only Phrog or Tode can own a star (rule 8.5).")
    if star.home_of and owner is not star.home_of:
        raise Illegal(f"{star.name} is {star.home_of}'s major home, and cannot be taken (rule 6.3).")
    if not 0 <= gu <= MOST_GU:
        raise Illegal(f"A star holds from 0 to {MOST_GU:,} GU.")
    if gu and owner is None:
        raise Illegal("GU on a star need an owner (rule 6.2).")


def check_playable(galaxy: Galaxy) -> None:
    """A hand-made galaxy may break rules 2.2 to 2.6, but not these."""
    for side in PLAYERS:
        home = galaxy.home(side)
        if home is None:
            raise Illegal(f"The galaxy needs a star named {side}: it is that side's home.")
        if home.at in galaxy.impassable:
            raise Illegal(
                f"{side} lies in an impassable zone at {square_text(home.at)}, so no ship could leave it."
            )
    for square, stars in Counter(star.at for star in galaxy.stars).items():
        check_on_chart(square)
        if stars > 1:
            raise Illegal(f"There are {stars} stars at {square_text(square)}; a square holds one (rule 2.2).")


def with_galaxy(world: World, galaxy: Galaxy, moved: Mapping[Square, Square]) -> World:
    """The opening position on another map. All that a file set up goes with its star."""
    check_playable(galaxy)
    new = World.begin(world.name, galaxy, world.house, world.week)
    homes = {
        star.at: home.at
        for star in world.galaxy.stars
        if star.home_of and (home := galaxy.home(star.home_of))
    }
    moves = new_squares(world.galaxy, galaxy, moved) | homes
    _carry_cargo(world, new, moves)
    for at, holding in world.holdings.items():
        star = galaxy.star_at(moves[at]) if at in moves else None
        if star and (at in homes or not star.home_of):
            holding.stock *= star.kind.is_yard
            new.holdings[star.at] = holding
    for side, power in world.powers.items():
        old_home, home = world.galaxy.home(side), galaxy.home(side)
        if (old_home is None) != (home is None):
            continue
        new.powers[side] = power
        power.stars_seen, power.zones_found = {}, {}
        shifts = moves | ({old_home.at: home.at} if old_home and home else {})
        for fleet in power.fleets.values():
            fleet.at = shifts.get(fleet.at, fleet.at)
            check_open(galaxy, fleet.at)
    return new


def new_squares(old: Galaxy, new: Galaxy, moved: Mapping[Square, Square]) -> dict[Square, Square]:
    """Where each old star is, if it still is. A name counts first, so two that were swapped change places."""
    arrivals = set(moved.values())
    moves = {at: at for at in old.numbers if at in new.numbers and at not in arrivals} | dict(moved)
    named = {star.name: star.at for star in new.stars if star.name}
    for star in (star for star in old.stars if star.name in named):
        vacated, taken = moves.pop(star.at, None), named[star.name or ""]
        displaced = next((at for at, now in moves.items() if now == taken), None)
        if displaced and moves.pop(displaced) and vacated:
            moves[displaced] = vacated
        moves[star.at] = taken
    return moves


def _carry_cargo(old: World, new: World, moves: Mapping[Square, Square]) -> None:
    """Cargo whose star is gone drifts where it was."""
    new.landed = {moves[at]: dict(landing) for at, landing in old.landed.items() if at in moves}
    new.waiting = {
        moves[at]: structs.replace(p, at=moves[at]) for at, p in old.waiting.items() if at in moves
    }
    for pile in (*old.drifting.values(), *(pile for at, pile in old.waiting.items() if at not in moves)):
        heap = new.drifting.setdefault(pile.at, Pile(pile.at))
        heap.gu, heap.sgu, heap.docks = heap.gu + pile.gu, heap.sgu + pile.sgu, heap.docks + pile.docks
