"""The house rules: the settings of a campaign or a battle.

A house rule is one field of `HouseRules`: its values, its default, and what it means to a player.
The files, the referee's form and the opening report all read it from there.
"""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Literal, get_args, get_type_hints

from msgspec import Meta, Struct, structs

from workbench.rules.money import Quarters, mt_text, quarters
from workbench.rules.ships import PRINTED_PRICES

ZeroDefence = Literal["half", "top"]


class Explained(Struct, eq=False):
    """What a house rule means to a player, and the paragraph of the rulebook that it bends."""

    rule: str
    meaning: str | Mapping[object, str]
    """A sentence for each value, or one sentence with `{}` for the value."""
    in_campaign: bool = True
    """False if it bears only on Games II to IV."""
    at_zero: str = ""
    """What it means if 0 turns it off."""

    def of(self, value: object) -> str:
        if value == 0 and self.at_zero:
            return self.at_zero
        if isinstance(self.meaning, str):
            return self.meaning.format(", ".join(sorted(value)) if isinstance(value, dict) else value)
        return self.meaning[value]


class HouseRules(Struct, frozen=True, forbid_unknown_fields=True):
    victory_share: Annotated[
        str | float, Explained("1.4", "You win by holding {} of the galaxy's production for 4 weeks running.")
    ] = "2/3"
    last_week: Annotated[
        int,
        Meta(ge=1, le=10_000),
        Explained("1.4", "Failing that, the higher production at the end of week {} wins."),
    ] = 192
    prices: Annotated[dict[str, float], Explained("4.1", "The referee has set his own price for: {}.")] = {}
    """MT by printed name, for the ships and cargo that do not cost what was printed."""
    capture: Annotated[
        Literal["match", "exceed"],
        Explained(
            "6.2",
            {
                "match": "A star falls to as many GU as its owner has there.",
                "exceed": "A star falls only to one GU more than its owner has there.",
            },
        ),
    ] = "match"
    combine_fire: Annotated[
        bool,
        Explained(
            "10.2",
            {
                True: "All guns that a side fires at one ship make one attack.",
                False: "Each ship's guns make an attack of their own.",
            },
        ),
    ] = True
    zero_defence: Annotated[
        ZeroDefence,
        Explained(
            "10.2",
            {
                "half": "A ship with no defence counts as having ½.",
                "top": "A ship with no defence is attacked at 10:1.",
            },
        ),
    ] = "half"
    star_names: Annotated[
        Literal["charted", "found"],
        Explained(
            "13",
            {
                "charted": "Named stars are named on your chart from the start.",
                "found": "You learn a star's name and worth only by entering its square.",
            },
        ),
    ] = "charted"
    hex_range: Annotated[
        Literal["steps", "direct"],
        Explained(
            "14",
            {"steps": "Range is counted in hexes.", "direct": "Range on hexes is the straight distance."},
            in_campaign=False,
        ),
    ] = "steps"
    several_holds: Annotated[
        Literal["each", "together"],
        Explained(
            "10.5",
            {
                "each": "A ship can hold several at once, if it has more beams than each of them.",
                "together": "A ship can hold several at once only with more beams than they have together.",
            },
        ),
    ] = "each"
    great_battle: Annotated[
        int,
        Meta(ge=0, le=100_000),
        Explained(
            "8.1",
            "A mailing ends early when you meet the other player with {} factors or more on each side.",
            at_zero="No great battle ends a mailing early.",
        ),
    ] = 0
    """0 is off."""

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

    @property
    def share_text(self) -> str:
        """`2/3`, or `66.67%` for a decimal that is no simple fraction."""
        share = self.share
        return str(share) if share.denominator <= 100 else f"{float(share) * 100:.4g}%"

    def price(self, printed_name: str) -> Quarters:
        override = self.prices.get(printed_name)
        return PRINTED_PRICES[printed_name] if override is None else quarters(override)

    def as_in_version_1(self) -> "HouseRules":
        """That version had no `several_holds`, and always weighed the beams together."""
        return structs.replace(self, several_holds="together")

    def explanations(self) -> list[str]:
        """What the rules of a campaign mean as they are set, a sentence each."""
        settings = {name: getattr(self, name) for name in EXPLAINED}
        in_use = (name for name, value in settings.items() if value or isinstance(value, bool))
        return [self.explain(name) for name in in_use if EXPLAINED[name].in_campaign]

    def explain(self, name: str) -> str:
        return EXPLAINED[name].of(self.share_text if name == "victory_share" else getattr(self, name))

    def changes_from(self, old: "HouseRules") -> list[str]:
        """A sentence for each rule and each price that differs."""
        rules = (name for name in EXPLAINED if name != "prices" and self.explain(name) != old.explain(name))
        items = (item for item in sorted(PRINTED_PRICES) if self.price(item) != old.price(item))
        return [
            *map(self.explain, rules),
            *(f"{item} now costs {mt_text(self.price(item))}." for item in items),
        ]


DEFAULT_RULES = HouseRules()
EXPLAINED: dict[str, Explained] = {
    name: get_args(hint)[-1] for name, hint in get_type_hints(HouseRules, include_extras=True).items()
}
