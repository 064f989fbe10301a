"""The house rules: the settings of a campaign or a battle."""

from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta, Struct

from workbench.rules.money import Quarters, quarters
from workbench.rules.ships import PRINTED_PRICES


class HouseRules(Struct, frozen=True, forbid_unknown_fields=True):
    victory_share: str | float = "2/3"
    last_week: Annotated[int, Meta(ge=1, le=10_000)] = 192
    prices: dict[str, float] = {}
    """MT by printed name, for the ships and cargo that do not cost what was printed (rule 4.1)."""
    capture: Literal["match", "exceed"] = "match"
    combine_fire: bool = True
    zero_defence: Literal["half", "top"] = "half"
    star_names: Literal["charted", "found"] = "charted"
    hex_range: Literal["steps", "direct"] = "steps"

    def __post_init__(self) -> None:
        try:
            share = self.share
        except (ValueError, ZeroDivisionError):
            raise ValueError('victory_share must be a fraction such as "2/3"') from None
        if not 0 < share <= 1:
            raise ValueError("victory_share must be more than 0 and at most 1")
        for name, price in self.prices.items():
            if name not in PRINTED_PRICES:
                raise ValueError(f'prices names "{name}", which is not on the price list')
            if not 0 < price <= 1_000_000 or (price * 4) % 1:
                raise ValueError(f"the price of {name} must be from ¼ to 1,000,000 MT, in whole quarters")

    @property
    def share(self) -> Fraction:
        text = str(self.victory_share)
        if len(text) > 24 or "e" in text.lower():
            raise ValueError(text)
        return Fraction(text)

    def price(self, printed_name: str) -> Quarters:
        override = self.prices.get(printed_name)
        return PRINTED_PRICES[printed_name] if override is None else quarters(override)
