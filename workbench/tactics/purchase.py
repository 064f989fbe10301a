"""The computer's choice of a fleet for a sum of money (rule 14)."""

from workbench.errors import Illegal
from workbench.rules.dice import Dice
from workbench.rules.house import HouseRules
from workbench.rules.money import Quarters, mt_text
from workbench.rules.ships import SHIP_TYPES, Kind, ShipType, Size

MOST_SHIPS = 200
CHOICES = 10
"""Each ship is picked from this many of the best buys."""
SHARE = 4
"""While better can be had, no ship takes more than a quarter of the money."""


def buy_fleet(
    budget: Quarters, dice: Dice, house: HouseRules | None = None, merchants: int = 0
) -> list[ShipType]:
    """Warships, largest first, and then the merchants asked for. Never a Fortress, never over budget.

    It spends until no warship is left that it can pay for, or the fleet has `MOST_SHIPS`.
    """
    house = house or HouseRules()
    convoy = _convoy(budget, house, merchants)
    left = budget - sum(house.price(design.name) for design in convoy)
    warships = [d for d in SHIP_TYPES.values() if d.kind is Kind.WARSHIP and d.size is not Size.FORTRESSES]
    warships.sort(key=lambda design: -_strength(design) / house.price(design.name))
    fleet: list[ShipType] = []
    while len(fleet) + len(convoy) < MOST_SHIPS:
        affordable = [design for design in warships if house.price(design.name) <= left]
        if not affordable:
            break
        modest = [d for d in affordable if house.price(d.name) * SHARE <= budget and d.factor > 2]
        shortlist = (modest or affordable)[: CHOICES if modest else 2]
        fleet.append(shortlist[dice.pick(f"ship {len(fleet) + 1}", len(shortlist))])
        left -= house.price(fleet[-1].name)
    if not fleet and not convoy:
        cheapest = min(house.price(design.name) for design in warships)
        raise Illegal(f"{mt_text(budget)} buys no warship: the cheapest costs {mt_text(cheapest)}.")
    return sorted(fleet, key=lambda design: (-design.factor, -design.speed)) + convoy


def _strength(design: ShipType) -> float:
    """Size counts twice, in guns and in being hard to hit; range and speed choose the fight."""
    return float(design.factor**1.5 * design.gun_range**0.5 * design.speed**0.7)


def _convoy(budget: Quarters, house: HouseRules, merchants: int) -> list[ShipType]:
    """The fastest merchants that leave three quarters of the money, or else the cheapest."""
    if not 0 <= merchants <= MOST_SHIPS:
        raise Illegal(f"The computer buys 0 to {MOST_SHIPS} merchants, not {merchants}.")
    designs = [design for design in SHIP_TYPES.values() if design.kind is Kind.MERCHANT]
    designs.sort(key=lambda design: house.price(design.name))
    if merchants and (least := merchants * house.price(designs[0].name)) > budget:
        raise Illegal(f"The merchants alone cost {mt_text(least)}, and there is only {mt_text(budget)}.")
    modest = [design for design in designs if merchants * house.price(design.name) * SHARE <= budget]
    return [max(modest, key=lambda design: design.speed, default=designs[0])] * merchants
