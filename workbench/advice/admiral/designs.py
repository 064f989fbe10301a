"""Which types to buy, at this campaign's prices and against the fleets that have been met."""

from collections.abc import Callable

from workbench.advice.admiral.staff import Staff
from workbench.rules.money import Quarters
from workbench.rules.ships import SHIP_TYPES, Kind, ShipType, Size

CARRIERS = [design for design in SHIP_TYPES.values() if design.hold >= 4 and design.speed >= 4]
_RANGES = {size: max(d.gun_range for d in SHIP_TYPES.values() if d.size is size) for size in Size}
_CRUISING_SPEED = 8


def racer_design(staff: Staff) -> ShipType:
    return _cheapest(staff, lambda design: design.hold > 0 and design.speed >= 6)


def scout_design(staff: Staff) -> ShipType:
    """Fast, and with the one gun that makes a lone merchant surrender (rule 8.4)."""
    return _cheapest(staff, lambda design: design.armed and design.speed == 10)


def escort_design(staff: Staff) -> ShipType:
    """It keeps up with any merchant, and outranges a picket."""
    return _cheapest(
        staff, lambda design: design.kind is Kind.WARSHIP and design.speed >= 7 and design.factor >= 5
    )


def sizes_met(staff: Staff) -> set[Size]:
    return {size for seen in staff.intelligence.met for size in seen.sizes}


def warship_design(staff: Staff, most: Quarters, *, for_guard: bool = False) -> tuple[ShipType, str] | None:
    """The most factor for the money among types that nothing yet met outranges, and the reason."""
    largest = max(sizes_met(staff), key=_reach, default=Size.SPY)
    if staff.intelligence.guarded and not for_guard:
        largest = max(largest, Size.PHANTOMS, key=_reach)
    speed = 4 if for_guard else _CRUISING_SPEED
    designs = [
        design
        for design in _on_sale(staff, Kind.WARSHIP)
        if design.speed >= speed and design.factor > 3 and staff.price([design]) <= most
    ]
    longest = min(_RANGES[largest], max((d.gun_range for d in _on_sale(staff, Kind.WARSHIP)), default=0))
    matched = [design for design in designs if design.gun_range >= min(longest, 40)]
    matched = [design for design in matched if design.gun_range >= longest] or matched
    if not matched:
        return None
    best = max(matched, key=lambda design: (design.factor / staff.price([design]), design.factor))
    against = f"the {largest} to be faced" if _RANGES[largest] else "whatever may come"
    return best, f"The {best.name} gives the most guns for the money with the range to answer {against}."


def specialist_design(staff: Staff, kinds: set[Kind]) -> tuple[ShipType, str] | None:
    """A ship to set against a kind of enemy, for a guard that has only these kinds."""
    met = sizes_met(staff)
    answers = (
        (
            Kind.GULPER,
            Size.DEFECATION_SHIPS in met,
            "The enemy has Defecation ships; this clears their offal.",
        ),
        (
            Kind.WRESTLER,
            Size.POISONS in met or Size.DREADNOUGHTS in met,
            "It can hold any of the enemy's capital ships.",
        ),
        (
            Kind.DEFECATOR,
            any(_RANGES[size] >= 40 for size in met),
            "Its offal screens the guard from long guns.",
        ),
    )
    for kind, is_called_for, why in answers:
        if is_called_for and kind not in kinds and (designs := _on_sale(staff, kind)):
            return max(designs, key=lambda design: (design.beams, -abs(design.speed - 6))), why
    return None


def _reach(size: Size) -> tuple[int, int]:
    return _RANGES[size], size.rank


def _on_sale(staff: Staff, kind: Kind) -> list[ShipType]:
    return [d for d in SHIP_TYPES.values() if d.kind is kind and d.first_week <= staff.view.week]


def _cheapest(staff: Staff, suits: Callable[[ShipType], bool]) -> ShipType:
    designs = [d for d in SHIP_TYPES.values() if suits(d) and d.first_week <= staff.view.week]
    return min(designs, key=lambda design: staff.price([design]))
