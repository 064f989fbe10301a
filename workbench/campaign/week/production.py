"""Phase 7: production and debts (rules 5.1, 6.3), and victory (rule 1.4)."""

from workbench.campaign.power import Power
from workbench.campaign.week.context import WeekContext
from workbench.campaign.world import Holding, World
from workbench.galaxy.map import Star
from workbench.intel.events import EventKind, Standings
from workbench.intel.view import Outcome
from workbench.rules.money import mt_text
from workbench.rules.sides import GROUPS, PLAYERS, Side, opponent
from workbench.rules.victory import WEEKS_TO_HOLD, winning_production


def produce(context: WeekContext, power: Power) -> None:
    world = context.world
    majors = {group: star for group in GROUPS if (star := world.galaxy.home(group))}
    made = repaid = 0
    for star, holding in _owned(world, power.side):
        payment = min(holding.debt, star.production)
        holding.debt -= payment
        made, repaid = made + star.production, repaid + payment
        major = majors.get(star.group) if star.group else None
        if star.kind.is_yard:
            holding.stock += star.production - payment
        elif major and world.owner(major.at) is power.side and _pays_its_major(star, power):
            world.holdings[major.at].stock += star.production
        else:
            power.pool += star.production
    if made:
        context.tell(power.side, EventKind.PRODUCTION, "5.1", f"Your stars produce {mt_text(made)}.", mt=made)
    if repaid:
        text = f"{mt_text(repaid)} of it goes to pay for raids."
        context.tell(power.side, EventKind.PRODUCTION, "6.3", text, mt=-repaid)


def standings(world: World, side: Side) -> Standings:
    owned, power = _owned(world, side), world.powers[side]
    ships = [ship for fleet in power.fleets.values() for ship in fleet.ships]
    return Standings(
        side,
        stars=len(owned),
        production=sum(star.production for star, _ in owned),
        money=power.pool + sum(holding.stock for _, holding in owned),
        ships=len(ships),
        strength=sum(ship.factor for ship in ships),
    )


def judge(context: WeekContext) -> None:
    world = context.world
    context.journal.standings = [standings(world, side) for side in PLAYERS]
    made = {totals.side: totals.production for totals in context.journal.standings}
    mark = winning_production(world.house)
    for side in PLAYERS:
        power = world.powers[side]
        power.weeks_in_the_lead = power.weeks_in_the_lead + 1 if made[side] >= mark else 0
    world.outcome = None if world.imagined else _outcome(context, made)
    for side in PLAYERS if world.outcome else ():
        context.tell(side, EventKind.VICTORY, "1.4", f"{world.outcome}.")


def _outcome(context: WeekContext, made: dict[Side, int]) -> Outcome | None:
    world = context.world
    conceding = [side for side in PLAYERS if world.powers[side].conceded]
    if len(conceding) == 2:
        return Outcome(context.week, None, "both sides concede")
    if conceding:
        return Outcome(context.week, opponent(conceding[0]), f"{conceding[0]} concedes")
    leading = [side for side in PLAYERS if world.powers[side].weeks_in_the_lead >= WEEKS_TO_HOLD]
    if len(leading) == 1:
        share = world.house.share_text
        reason = f"it has held {share} of the galaxy's production for {WEEKS_TO_HOLD} weeks running"
        return Outcome(context.week, leading[0], reason)
    if not leading and context.week < world.house.last_week:
        return None
    low, high = sorted(PLAYERS, key=made.__getitem__)
    reason = f"at the end, production stands at {mt_text(made[high])} to {mt_text(made[low])}"
    return Outcome(context.week, high if made[high] > made[low] else None, reason)


def _owned(world: World, side: Side) -> list[tuple[Star, Holding]]:
    stars, numbers = world.galaxy.stars, world.galaxy.numbers
    return [(stars[numbers[at] - 1], held) for at, held in world.holdings.items() if held.owner is side]


def _pays_its_major(star: Star, power: Power) -> bool:
    is_numbered_android = star.group is Side.ANDROID and star.name is None
    return power.android_stars_to_android or not is_numbered_android
