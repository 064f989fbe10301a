"""What a player may order in battle: guidelines for a fleet, and a plot for one ship's turn."""

from enum import StrEnum

from msgspec import Struct, structs

from workbench.rules.ships import Ship
from workbench.space.layout import Spot
from workbench.space.legs import Bearing as Bearing
from workbench.space.legs import Leg as Leg
from workbench.space.squares import Direction


class Stance(StrEnum):
    KEEP_RANGE = "keep range"
    CLOSE = "close"
    FLEE = "flee"
    HOLD_POSITION = "hold position"
    GUARD_PLANET = "guard the planet"
    ESCORT = "escort"


class Manoeuvre(Struct, frozen=True, omit_defaults=True):
    stance: Stance
    range: float | None = None
    """For `keep range`, in the board's own measure: squares, hexes or inches."""
    fleet: str | None = None
    """For `escort`."""


class GunShare(Struct, frozen=True, omit_defaults=True):
    amount: int
    percent: bool = False


class Priority(StrEnum):
    NEAREST = "nearest"
    WEAKEST = "weakest"
    LARGEST = "largest"
    MERCHANTS = "merchants"


class BeamUse(StrEnum):
    HOLD = "hold"
    SWING = "swing"
    OFF = "off"


class Guidelines(Struct, frozen=True, omit_defaults=True):
    """None leaves a matter to the side's default, and then to the tactics."""

    manoeuvre: Manoeuvre | None = None
    guns: GunShare | None = None
    target: Priority | int | None = None
    """A priority, or a contact's number."""
    capture: bool | None = None
    beams: BeamUse | None = None
    withdraw_at: int | None = None
    """Per cent of the ship's factor left; 0 is never."""
    lay_offal: bool | None = None
    clear_offal: bool | None = None
    land_gu: int | None = None

    def over(self, earlier: "Guidelines") -> "Guidelines":
        """These guidelines, with the earlier ones wherever these are silent."""
        return structs.replace(earlier, **parts_given(self))

    def withdraws(self, ship: Ship) -> bool:
        """Whether the ship has lost as much of its factor as `withdraw at` allows."""
        whole = ship.design.factor
        return bool(self.withdraw_at and whole and 100 * ship.factor <= self.withdraw_at * whole)


class Volley(Struct, frozen=True, omit_defaults=True):
    contact: int
    guns: int | None = None
    """None is all the guns that no other volley takes."""


class Swing(Struct, frozen=True):
    contact: int
    to: Spot


class Plot(Struct, frozen=True, omit_defaults=True):
    """One ship's turn. Enemies are named by the side's own contact numbers. None is left to the tactics."""

    legs: tuple[Leg | Bearing, ...] | None = None
    """Empty for `plot none`."""
    guns: int | None = None
    fire: tuple[Volley, ...] | None = None
    """Empty for `hold fire`."""
    hold: tuple[int, ...] | None = None
    swings: tuple[Swing, ...] | None = None
    capture: bool | None = None
    tow: int | None = None
    """The number of the side's own ship to take in tow; 0 casts off."""
    lay_offal: bool | None = None
    land_gu: int | None = None
    """Land on the planet beside it and put down this many GU (rule 9.5)."""
    take_off: bool | None = None
    leave: Direction | None = None

    def over(self, earlier: "Plot") -> "Plot":
        """This plot, with the earlier one wherever this is silent."""
        return structs.replace(earlier, **parts_given(self))


def parts_given(orders: Guidelines | Plot) -> dict[str, object]:
    return {name: value for name, value in structs.asdict(orders).items() if value is not None}
