"""What a position must satisfy when the referee makes it by hand."""

from collections import Counter

from workbench.campaign.world import World
from workbench.errors import Illegal
from workbench.galaxy.map import Galaxy, Star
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


def with_galaxy(world: World, galaxy: Galaxy) -> World:
    """The opening position on another map. Fleets and holdings that a file set up move with their stars."""
    check_playable(galaxy)
    new = World.begin(world.name, galaxy, world.house, world.week)
    named = {star.name: star.at for star in galaxy.stars if star.name}
    homes = {
        star.at: home.at
        for star in world.galaxy.stars
        if star.home_of and (home := galaxy.home(star.home_of))
    }
    moves = {star.at: named[star.name] for star in world.galaxy.stars if star.name in named} | homes
    for at, holding in world.holdings.items():
        star = galaxy.star_at(moves.get(at, at))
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
