"""The standing orders of a fleet, which hold until they are changed."""

from collections.abc import Callable
from enum import StrEnum

from msgspec import Struct

from workbench.orders.areas import Area, Within
from workbench.orders.combat import Guidelines
from workbench.orders.conditions import Condition
from workbench.orders.tasks import GoHome, GoTo, GoToNearest


class Option(StrEnum):
    """What a fleet does in the week after a meeting (rule 8.3)."""

    RETREAT = "retreat"
    STAND = "stand"
    ATTACK = "attack"
    ATTACK_AND_SHADOW = "attack and shadow"
    ATTACK_AND_PURSUE = "attack and pursue"
    SHADOW = "shadow"
    PURSUE = "pursue"
    INTERCEPT = "intercept"


class OnMeeting(Struct, frozen=True, omit_defaults=True):
    option: Option
    condition: Condition | None = None
    otherwise: Option | None = None
    """When the condition fails; None is the default of rule 8.3."""
    refuge: GoTo | GoHome | GoToNearest | None = None
    """After a retreat, this takes the place of the fleet's tasks."""
    or_else: "OnMeeting | None" = None
    """In place of `otherwise`, where that has a refuge or a condition of its own."""

    @property
    def alternative(self) -> "OnMeeting | None":
        return OnMeeting(self.otherwise) if self.otherwise else self.or_else

    def chosen(self, holds: Callable[[Condition], bool]) -> "OnMeeting | None":
        """The branch whose option and refuge apply now."""
        if self.condition is None or holds(self.condition):
            return self
        return self.alternative.chosen(holds) if self.alternative else None


class Standing(Struct, frozen=True, omit_defaults=True):
    """None leaves a matter as it was."""

    on_meeting: OnMeeting | None = None
    pay_ransoms: bool | None = None
    guidelines: Guidelines | None = None
    fresh_guidelines: bool = False
    """`in battle defaults`: the earlier guidelines are dropped, not added to."""
    avoid: tuple[Area, ...] = ()
    avoid_afresh: bool = False
    """`avoid nothing`: the earlier areas are dropped, and for a fleet the side's do not count."""
    avoid_no_more: tuple[Area, ...] = ()
    """`stop avoiding`: these earlier areas are dropped."""
    fresh_move: bool = False
    """`in battle usual move`: only the earlier guideline on how to move is dropped."""

    def over(self, earlier: "Standing") -> "Standing":
        """These orders, with the earlier ones wherever these are silent."""
        kept = None if self.fresh_guidelines else earlier.guidelines
        if kept and self.fresh_move:
            kept = None if (left := kept.without({"manoeuvre"})) == Guidelines() else left
        dropped = set(map(_centre, self.avoid + self.avoid_no_more))
        avoid = () if self.avoid_afresh else earlier.avoid
        avoid = tuple(area for area in avoid if _centre(area) not in dropped) if dropped else avoid
        return Standing(
            self.on_meeting or earlier.on_meeting,
            earlier.pay_ransoms if self.pay_ransoms is None else self.pay_ransoms,
            self.guidelines.over(kept) if self.guidelines and kept else self.guidelines or kept,
            avoid=avoid + self.avoid,
            avoid_afresh=self.avoid_afresh or earlier.avoid_afresh,
        )


def _centre(area: Area) -> object:
    """Two areas round one place count as the same, so that the later distance stands."""
    return area.place.at if isinstance(area, Within) else area
