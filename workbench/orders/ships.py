"""Which of a side's ships an order is for, and how they are written."""

import re
from collections.abc import Iterable
from enum import StrEnum
from itertools import groupby

from msgspec import Struct, structs

from workbench.orders.keywords import AFTER_NAME, RESERVED
from workbench.orders.places import Place
from workbench.orders.spelling import in_quotes
from workbench.rules.ships import SHIP_TYPES, Kind, Ship

_SIMPLE_NAME = re.compile(r"[^\W\d_]\w*(?:[-' ]\w+)*")
_MISLEADING_IN_A_NAME = AFTER_NAME | {
    "at", "from", "not", "week", "turn", "end", "weak", "build", "buy", "land", "every", "form", "rename",
    "pay", "if", "scuttle", "concede", "cancel", "unless", "except",
}  # fmt: skip


class Sort(StrEnum):
    MERCHANTS = "merchants"
    WARSHIPS = "warships"
    WRESTLERS = "wrestlers"
    GULPERS = "gulpers"
    DEFECATORS = "defecation ships"
    ARMED = "armed ships"
    UNARMED = "unarmed ships"
    DAMAGED = "damaged ships"
    UNDAMAGED = "undamaged ships"
    EMPTY = "empty merchants"
    HULKS = "hulks"

    def admits(self, ship: Ship) -> bool:
        if self in (Sort.ARMED, Sort.UNARMED):
            return ship.design.armed is (self is Sort.ARMED)
        if self in (Sort.DAMAGED, Sort.UNDAMAGED):
            return ship.is_damaged is (self is Sort.DAMAGED)
        if self is Sort.EMPTY:
            return Sort.MERCHANTS.admits(ship) and not ship.goodies
        if self is Sort.HULKS:
            return ship.is_hulk
        return ship.design.kind is Kind[self.name.removesuffix("S")]


class Pick(Struct, frozen=True, omit_defaults=True):
    """Ships of one type or sort, or with neither, of any."""

    type: str | None = None
    sort: Sort | None = None
    count: int | None = None
    """None is all of them."""
    idle: bool = False
    """Only of fleets with no tasks, once the week's other lines are carried out."""
    at: Place | None = None
    within: int = 0
    """Of `at`."""
    but: "tuple[Ships, ...]" = ()

    def admits(self, ship: Ship) -> bool:
        return self.type in (None, ship.type) and (self.sort is None or self.sort.admits(ship))

    @property
    def plural(self) -> str:
        if self.type is None:
            return self.sort or "ships"
        return (
            "Spies" if self.type == "Spy" else self.type + ("es" if self.type.endswith(("s", "ch")) else "s")
        )

    def words(self) -> str:
        what = self.type or self.plural.removesuffix("s") if self.count == 1 else self.plural
        return f"{self.count or 'the'} {self.adjectives}{what}"

    @property
    def adjectives(self) -> str:
        sort = self.sort.removesuffix("ships") if self.sort and self.type else ""
        return "idle " * self.idle + sort

    def limits_words(self) -> str:
        near = f"within {self.within} of" if self.within else "at"
        at = f" {near} {self.at.label}" if self.at else ""
        return at + (f" except {', '.join(ships.words() for ships in self.but)}" if self.but else "")

    def part_name(self, fleet: str) -> str:
        """What all such ships are called when they leave that fleet."""
        return f"{fleet} {self.plural if self.type else self.plural.removesuffix(' ships').title()}"


class Ships(Struct, frozen=True, omit_defaults=True):
    """Whom an order is for: a fleet, some ships by number, or with neither, `all`."""

    fleet: str | None = None
    numbers: tuple[int, ...] = ()
    each: bool = False
    pick: Pick | None = None
    """Only these, of the fleet or of all."""
    others: "tuple[Ships, ...]" = ()
    """The rest of a list such as `A, B`."""

    @property
    def is_all(self) -> bool:
        return self.fleet is None and not self.numbers and self.pick is None

    @property
    def parts(self) -> "tuple[Ships, ...]":
        """Each item of the list by itself."""
        if not self.others:
            return (self,)
        return tuple(structs.replace(part, each=self.each, others=()) for part in (self, *self.others))

    def among(self, ships: Iterable[tuple[str, Ship]]) -> set[int]:
        """The numbers that it means, of ships that are each given after the name of their fleet."""
        ships, numbers = list(ships), set[int]()
        for part in self.parts:
            fitting = [
                ship.number
                for fleet, ship in ships
                if (
                    ship.number in part.numbers
                    if part.numbers
                    else (part.fleet or fleet).casefold() == fleet.casefold()
                )
                and (part.pick is None or (part.pick.admits(ship) and ship.number not in numbers))
            ]
            left_out = {n for but in (part.pick.but if part.pick else ()) for n in but.among(ships)}
            fitting = [number for number in fitting if number not in left_out]
            numbers.update(fitting[: part.pick.count] if part.pick else fitting)
        return numbers

    def words(self) -> str:
        who = ", ".join(part._own_words() for part in self.parts)
        return f"each {'of ' * bool(self.pick)}{who}" if self.each else who

    def _own_words(self) -> str:
        if self.pick and self.fleet:
            return f"{self.pick.words()} of {fleet_words(self.fleet)}{self.pick.limits_words()}"
        if self.pick:
            return f"all {self.pick.adjectives}{self.pick.plural}{self.pick.limits_words()}"
        return fleet_words(self.fleet) if self.fleet else numbers_words(self.numbers) or "all"


_PART_NAMES = {
    pick.part_name("").casefold() for pick in (*map(Pick, SHIP_TYPES), *(Pick(sort=sort) for sort in Sort))
}


def is_part_name(name: str, fleet: str) -> bool:
    """Whether ships picked from that fleet are called so: `Guard Moas`, `Guard Moas 2`."""
    name, fleet = name.casefold(), fleet.casefold()
    return name.startswith(fleet) and name[len(fleet) :].rstrip("0123456789 ") in _PART_NAMES


def fleet_words(name: str) -> str:
    """A fleet's name as an order must write it: in quotes wherever it could be taken for something else."""
    words = set(re.findall(r"[^\W\d_]+", name.casefold()))
    is_plain = _SIMPLE_NAME.fullmatch(name) and not RESERVED.fullmatch(name)
    return name if is_plain and not words & _MISLEADING_IN_A_NAME else in_quotes(name)


def numbers_words(numbers: Iterable[int]) -> str:
    """`#1, #4-6`."""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    return ", ".join(f"#{run[0]}" if len(run) == 1 else f"#{run[0]}-{run[-1]}" for run in runs)
