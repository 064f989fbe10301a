"""The ship types, cargo, and one ship's present state (rules 4.1, 4.2)."""

from enum import StrEnum

from msgspec import Struct

from workbench.errors import Ambiguous, Unreadable, did_you_mean
from workbench.rules.money import Quarters, quarters
from workbench.rules.printed import table
from workbench.rules.sides import Side

ShipId = tuple[Side, int]


class Kind(StrEnum):
    WARSHIP = "warship"
    DEFECATOR = "defecator"
    GULPER = "gulper"
    SPY = "spy"
    WRESTLER = "wrestler"
    MERCHANT = "merchant"


class Size(StrEnum):
    """The size categories, smallest first: all that an enemy sees of a type (rule 13)."""

    SPY = "Spy"
    MERCHANTS = "Merchants"
    SCOUTS = "Scouts"
    BIRDS = "Birds"
    DEFECATION_SHIPS = "Defecation Ships"
    GUNBOATS = "Gunboats"
    GARBAGE_GULPERS = "Garbage Gulpers"
    WRESTLERS = "Wrestlers"
    LIGHT_CRUISER = "Light Cruiser"
    MEDIUM_CRUISER = "Medium Cruiser"
    HEAVY_CRUISER = "Heavy Cruiser"
    CATS = "Cats"
    POISONS = "Poisons"
    ROYALTY = "Royalty"
    PHANTOMS = "Phantoms"
    DREADNOUGHTS = "Dreadnoughts"
    FORTRESSES = "Fortresses"

    @property
    def rank(self) -> int:
        return _RANKS[self]


_RANKS = {size: rank for rank, size in enumerate(Size)}


class Cargo(StrEnum):
    GU = "GU"
    SGU = "SGU"
    DOCK = "Repair Dock"

    @property
    def room(self) -> int:
        return 1 if self is Cargo.GU else 4

    @property
    def printed_name(self) -> str:
        return {Cargo.GU: "Goodie Unit", Cargo.SGU: "Super Goodie Unit"}.get(self, self.value)


def fewest_covering(needed: int, gu: int, sgu: int) -> tuple[int, int] | None:
    """The single and Super GU, out of these, that make the least total of `needed` or more (rule 4.2)."""
    each = Cargo.SGU.room
    loads = [(max(0, needed - each * supers), supers) for supers in range(min(sgu, needed // each + 1) + 1)]
    possible = (load for load in loads if load[0] <= gu)
    return min(possible, key=lambda load: (load[0] + each * load[1], load[0]), default=None)


class ShipType(Struct, frozen=True):
    name: str
    designation: str
    kind: Kind
    size: Size
    cost: Quarters
    factor: int
    armed: bool
    speed: int
    gun_range: int
    beams: int
    hold: int
    first_week: int

    @property
    def fragile(self) -> bool:
        """A Spy or merchant: never a hulk, and hit without a roll (rule 10.4)."""
        return self.kind in (Kind.SPY, Kind.MERCHANT)


_ROWS = table("ships")
PRINTED_PRICES: dict[str, Quarters] = {row["name"]: quarters(row["cost_mt"]) for row in _ROWS}
SHIP_TYPES: dict[str, ShipType] = {
    row["name"]: ShipType(
        name=row["name"],
        designation=row["designation"],
        kind=Kind(row["kind"]),
        size=Size(row["size_category"]),
        cost=PRINTED_PRICES[row["name"]],
        factor=int(row["factor"]),
        armed=row["armed"] == "yes",
        speed=int(row["speed"]),
        gun_range=int(row["gun_range"]),
        beams=int(row["tractor_beams"]),
        hold=int(row["hold_gu"]),
        first_week=int(row["first_week"]),
    )
    for row in _ROWS
    if row["kind"] != "cargo"
}


def type_named(name: str) -> ShipType:
    """The type with this name or designation, in any letter case."""
    wanted = " ".join(name.replace("’", "'").split()).casefold()
    found = [t for t in SHIP_TYPES.values() if wanted in (t.name.casefold(), t.designation.casefold())]
    if len(found) > 1:
        raise Ambiguous(f'"{name}" could be a {found[0].name} or a {found[1].name}. Write the name.')
    if not found:
        raise Unreadable(f'There is no ship type "{name}".{did_you_mean(name, SHIP_TYPES)}')
    return found[0]


class Ship(Struct, frozen=True, omit_defaults=True, gc=False):
    """One ship as it is now. `factor`, `speed` and `beams` are what damage has left."""

    side: Side
    number: int
    type: str
    factor: int
    speed: int
    beams: int
    gu: int = 0
    sgu: int = 0
    docks: int = 0
    asteroid_damage: bool = False
    towing: int | None = None
    """The number of the friend that it tows, on the board and on the chart (rules 7.5, 10.5)."""

    @classmethod
    def new(cls, side: Side, number: int, design: ShipType) -> "Ship":
        return cls(side, number, design.name, design.factor, design.speed, design.beams)

    @property
    def id(self) -> ShipId:
        return self.side, self.number

    @property
    def design(self) -> ShipType:
        return SHIP_TYPES[self.type]

    @property
    def working_factor(self) -> int:
        """The factor that it can share between guns and defence (rule 7.3)."""
        return 0 if self.asteroid_damage else self.factor

    @property
    def working_beams(self) -> int:
        return 0 if self.asteroid_damage else self.beams

    @property
    def guns(self) -> int:
        """The most guns that it can fire now (rule 8.4)."""
        return self.working_factor if self.design.armed else 0

    @property
    def is_hulk(self) -> bool:
        """No factor and no beam left (rules 10.3, 10.4)."""
        return self.factor == 0 and self.beams == 0 and not self.design.fragile

    @property
    def is_damaged(self) -> bool:
        design = self.design
        whole = (design.factor, design.speed, design.beams)
        return self.asteroid_damage or (self.factor, self.speed, self.beams) != whole

    @property
    def room(self) -> int:
        """Free room in the hold, in GU (rule 4.2)."""
        return self.design.hold - self.gu - Cargo.SGU.room * self.sgu - Cargo.DOCK.room * self.docks

    @property
    def goodies(self) -> int:
        """The GU aboard, an SGU counting as 4."""
        return self.gu + Cargo.SGU.room * self.sgu

    @property
    def towing_speed(self) -> int:
        """Half its speed, rounded down, but at least 1 if it can move at all (rule 10.5)."""
        return max(self.speed // 2, min(self.speed, 1))

    @property
    def points(self) -> int:
        """What it has to move with, allowing for its tow."""
        return self.towing_speed if self.towing else self.speed

    def can_tow(self, other: "Ship") -> bool:
        """Whether it has the beams for the job, and the other lies dead in space (rule 10.5)."""
        enough = self.working_beams >= 1 and 2 * self.working_beams >= other.design.beams
        return enough and self.speed > 0 and other.speed == 0
