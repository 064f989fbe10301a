"""What a player may order in battle: guidelines for a fleet, and a plot for one ship's turn."""

from collections.abc import Callable
from enum import StrEnum

from msgspec import Struct, structs

from workbench.orders.conditions import Condition, Fact, Not, simplified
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
    BREAK_OFF = "break off"


class Manoeuvre(Struct, frozen=True, omit_defaults=True):
    stance: Stance
    range: float | None = None
    """For `keep range`, in the board's own measure: squares, hexes or inches."""
    fleet: str | None = None
    """For `escort`."""
    up_to: float | None = None
    """For `keep range 33 to 40`: any range from `range` to this will do."""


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
    chase: int | None = None
    """The most turns to spend on catching an enemy who makes off; 0 is `don't chase`."""
    withdraw_factor: int | None = None
    """In place of `withdraw_at`: the factor left at which it withdraws."""
    cases: "tuple[GuidelineCase, ...] | None" = None
    """Each outranks the guidelines above, and the cases before it."""

    def over(self, earlier: "Guidelines") -> "Guidelines":
        """These guidelines, with the earlier ones wherever these are silent."""
        later = self.cases or ()
        cases = tuple(case for case in earlier.cases or () if not any(new.replaces(case) for new in later))
        kept = structs.replace(earlier, cases=cases or None).without(self.matters)
        return structs.replace(kept, **parts_given(self) | {"cases": (kept.cases or ()) + later or None})

    @property
    def matters(self) -> set[str]:
        """The fields that it settles whatever happens."""
        given = parts_given(self).keys() - {"cases"}
        return given | _WITHDRAWAL if given & _WITHDRAWAL else given

    def without(self, matters: set[str]) -> "Guidelines":
        cases = tuple(left for case in self.cases or () if (left := case.without(matters)))
        return structs.replace(self, **dict.fromkeys(matters), cases=cases or None)

    def now(self, truth: Callable[[Fact], bool | None]) -> "Guidelines":
        """With each case decided. One that turns on a fact for which `truth` is None is left as a case."""
        if not self.cases:
            return self
        found = structs.replace(self, cases=None)
        for case in self.cases:
            verdict, otherwise = (
                simplified(case.condition, truth),
                case.otherwise and case.otherwise.now(truth),
            )
            if not isinstance(verdict, bool):
                found = Guidelines(cases=(GuidelineCase(verdict, case.then, otherwise),)).over(found)
            elif branch := case.then if verdict else otherwise:
                found = branch.over(found)
        return found

    @property
    def shuns_battle(self) -> bool:
        return self.manoeuvre is not None and self.manoeuvre.stance in (Stance.FLEE, Stance.BREAK_OFF)

    def withdraws(self, ship: Ship) -> bool:
        """Whether the ship has lost as much of its factor as `withdraw at` allows."""
        whole = ship.design.factor
        if self.withdraw_factor is not None:
            return ship.factor <= self.withdraw_factor and ship.factor < whole
        return bool(self.withdraw_at and whole and 100 * ship.factor <= self.withdraw_at * whole)


_WITHDRAWAL = {"withdraw_at", "withdraw_factor"}


class GuidelineCase(Struct, frozen=True, omit_defaults=True):
    """Guidelines on a condition, which is read in each turn."""

    condition: Condition
    then: Guidelines
    otherwise: Guidelines | None = None
    """Plain guidelines, or one more case."""

    def replaces(self, earlier: "GuidelineCase") -> bool:
        """Whether the earlier case could no longer make any difference."""
        if self.otherwise and not earlier.without(self.then.matters & self.otherwise.matters):
            return True
        same = earlier.condition == self.condition
        return earlier == self or (
            same and not earlier.otherwise and earlier.then.matters <= self.then.matters
        )

    def without(self, matters: set[str]) -> "GuidelineCase | None":
        then, otherwise = (
            left if branch and (left := branch.without(matters)) != Guidelines() else None
            for branch in (self.then, self.otherwise)
        )
        if then or not otherwise:
            return GuidelineCase(self.condition, then, otherwise) if then else None
        if not otherwise.cases:
            return GuidelineCase(Not(self.condition), otherwise)
        return GuidelineCase(self.condition, Guidelines(), otherwise)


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
