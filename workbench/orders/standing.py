"""The standing orders of a fleet, which hold until they are changed."""

from enum import StrEnum

from msgspec import Struct

from workbench.orders.combat import Guidelines
from workbench.orders.conditions import Condition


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


class Standing(Struct, frozen=True, omit_defaults=True):
    """None leaves a matter as it was."""

    on_meeting: OnMeeting | None = None
    pay_ransoms: bool | None = None
    guidelines: Guidelines | None = None
    fresh_guidelines: bool = False
    """`in battle defaults`: the earlier guidelines are dropped, not added to."""

    def over(self, earlier: "Standing") -> "Standing":
        """These orders, with the earlier ones wherever these are silent."""
        kept = None if self.fresh_guidelines else earlier.guidelines
        return Standing(
            self.on_meeting or earlier.on_meeting,
            earlier.pay_ransoms if self.pay_ransoms is None else self.pay_ransoms,
            self.guidelines.over(kept) if self.guidelines and kept else self.guidelines or kept,
        )
