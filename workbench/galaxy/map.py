"""The true map (rules 2)."""

from collections.abc import Iterable
from functools import cached_property

from msgspec import Struct

from workbench.errors import Illegal
from workbench.orders.places import Place, place_at
from workbench.rules.money import Quarters
from workbench.rules.sides import Side
from workbench.rules.stars import NUMBERED_PRODUCTION, StarKind
from workbench.space.squares import Square, square_text
from workbench.space.systems import System
from workbench.space.zones import Zone, impassable_squares


class Star(Struct, frozen=True, omit_defaults=True):
    at: Square
    kind: StarKind = StarKind.NUMBERED
    name: str | None = None
    group: Side | None = None
    home_of: Side | None = None
    """Whose major home it is."""
    suns: int = 1
    production: Quarters = NUMBERED_PRODUCTION
    system: System | None = None


class Galaxy(Struct, frozen=True, dict=True):
    stars: tuple[Star, ...]
    """In catalogue order: make a galaxy with `Galaxy.of`."""
    zones: tuple[Zone, ...] = ()

    @classmethod
    def of(cls, stars: Iterable[Star], zones: Iterable[Zone] = ()) -> "Galaxy":
        """Stars are numbered from north to south, then from west to east (rule 2.2)."""
        return cls(tuple(sorted(stars, key=lambda star: (-star.at[1], star.at[0]))), tuple(zones))

    @cached_property
    def numbers(self) -> dict[Square, int]:
        """The catalogue number of the star in each square that has one."""
        return {star.at: number for number, star in enumerate(self.stars, 1)}

    @cached_property
    def impassable(self) -> frozenset[Square]:
        return impassable_squares(self.zones)

    @cached_property
    def secret_zones(self) -> dict[Square, tuple[Zone, ...]]:
        """The asteroid zones, grabbers and domains over each square that has any."""
        found: dict[Square, tuple[Zone, ...]] = {}
        for zone in self.zones:
            if not zone.kind.impassable:
                for square in zone.squares:
                    found[square] = (*found.get(square, ()), zone)
        return found

    def star(self, number: int) -> Star:
        return self.stars[number - 1]

    def star_at(self, square: Square) -> Star | None:
        number = self.numbers.get(square)
        return self.stars[number - 1] if number else None

    def expect_star(self, square: Square) -> Star:
        """The star in a square that the referee has named."""
        star = self.star_at(square)
        if star is None:
            raise Illegal(f"There is no star at {square_text(square)}.")
        return star

    def home(self, side: Side) -> Star | None:
        """A player's major home, or a group's major star."""
        return self._homes.get(side)

    @cached_property
    def _homes(self) -> dict[Side | None, Star]:
        majors = {star.group: star for star in reversed(self.stars) if star.kind is StarKind.GROUP_MAJOR}
        return majors | {star.home_of: star for star in reversed(self.stars) if star.home_of}

    def place(self, square: Square) -> Place:
        """The square as the referee names it."""
        star = self.star_at(square)
        return place_at(square, self.numbers.get(square), star.name if star else None)

    def with_star(self, star: Star) -> "Galaxy":
        """This galaxy with the star in that square replaced or added."""
        return Galaxy.of([star, *(other for other in self.stars if other.at != star.at)], self.zones)
