"""What an enemy ship probably is, from its size, steps, guns fired and damage (rule 13)."""

from functools import lru_cache
from statistics import median_low

from msgspec import Struct

from workbench.intel.battles import Counter
from workbench.rules.ships import SHIP_TYPES, Kind, Size

SLOWEST = min(design.speed for design in SHIP_TYPES.values() if design.armed)


class Estimate(Struct, frozen=True):
    kind: Kind
    factor: int
    beams: int
    speed: int
    top_speed: int
    """The fastest that any type of its size could now be."""
    gun_range: int
    """As printed; 0 if it cannot fire."""
    least_range: int
    """The shortest that the guns of any type of its size have."""
    guns: int
    """What it is likely to fire."""
    fragile: bool

    @property
    def hulk(self) -> bool:
        return not (self.fragile or self.factor or self.beams)


def estimate(contact: Counter) -> Estimate:
    lost = 10**6 if contact.hulk else contact.factor_lost
    slowed = 10**6 if contact.stopped else contact.speed_lost
    return _estimate(contact.size, lost, slowed, contact.most_points, contact.speed_shown, contact.most_guns)


@lru_cache(maxsize=8192)
def _estimate(
    size: Size, factor_lost: int, speed_lost: int, most_points: int, shown: int, most_guns: int
) -> Estimate:
    """Where a size holds several strengths, fear the greatest."""
    designs = [design for design in SHIP_TYPES.values() if design.size is size]
    design = max(designs, key=lambda design: design.factor)
    speeds = sorted({design.speed for design in designs})
    speed = most_points if most_points >= speeds[0] else median_low(speeds)
    factor = max(design.factor - factor_lost, 0)
    armed = design.armed and factor > 0
    half = (factor + 1) // 2
    habit = min(most_guns, max(most_guns * factor // max(design.factor, 1), half)) if most_guns else half
    return Estimate(
        kind=design.kind,
        factor=factor,
        beams=max(design.beams - factor_lost, 0),
        speed=max(speed - speed_lost, min(shown, speeds[-1] - speed_lost), 0),
        top_speed=max(speeds[-1] - speed_lost, 0),
        gun_range=design.gun_range if armed else 0,
        least_range=min(design.gun_range for design in designs) if armed else 0,
        guns=habit if armed else 0,
        fragile=design.fragile,
    )
