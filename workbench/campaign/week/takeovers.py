"""Phase 1: last week's landed GU take effect, stars change hands and navies join (rules 6.2 to 6.4)."""

from msgspec import structs

from workbench.campaign.knowledge import glimpse
from workbench.campaign.power import Glimpse, roll_call
from workbench.campaign.week.context import WeekContext
from workbench.campaign.world import Holding, World
from workbench.intel.events import EventKind
from workbench.intel.takeovers import LOYAL_GU, gu_to_take
from workbench.rules.money import MT, mt_text
from workbench.rules.ships import SHIP_TYPES
from workbench.rules.sides import PLAYERS, Side, opponent
from workbench.rules.stars import StarKind
from workbench.space.squares import Square

RAID_COST = 6 * MT
NAVY = ("Shark",) * 4 + ("Moa",) * 10 + ("Super Cargo Ship",) * 4


def take_effect(context: WeekContext) -> None:
    world = context.world
    landed, world.landed = world.landed, {}
    for square in sorted(landed, key=world.galaxy.numbers.__getitem__):
        holding = world.claim(square)
        before = holding.gu + holding.besiegers + sum(landed[square].values())
        if holding.owner is None:
            _colonise(context, square, holding, landed[square])
        else:
            _contest(context, square, holding, holding.owner, landed[square])
        if change := holding.gu + holding.besiegers - before:
            text = f"{-change} GU cancel or are spent at {world.galaxy.place(square).label}."
            context.tell(None, EventKind.LANDING, "6.2", text, at=square, landed=change)


def enough_to_take(world: World, side: Side, square: Square) -> int | None:
    """The fewest more GU that would take a star as it stands, or None if it cannot be taken."""
    holding, kind = world.holding(square), world.star(square).kind
    if holding.owner is side:
        return 0
    if kind is StarKind.MAJOR_HOME:
        return None
    needed = gu_to_take(kind, holding, world.house)
    return max(0, needed - world.landed.get(square, {}).get(side, 0))


def _colonise(context: WeekContext, square: Square, holding: Holding, landed: dict[Side, int]) -> None:
    first, second = sorted(PLAYERS, key=lambda side: -landed.get(side, 0))
    margin = landed[first] - landed.get(second, 0)
    if margin:
        _hand_over(context, square, holding, first, margin)
    for side in landed:
        if holding.owner is not side:
            text = f"Your {landed[side]} GU at {context.where(side, square)} are cancelled by the enemy's."
            context.tell(side, EventKind.LANDING, "6.2", text, at=square)


def _contest(
    context: WeekContext, square: Square, holding: Holding, owner: Side, landed: dict[Side, int]
) -> None:
    """The owner's GU of the same week count first."""
    attacker = opponent(owner)
    relief, attack = landed.get(owner, 0), landed.get(attacker, 0)
    lifted = min(relief, holding.besiegers)
    holding.besiegers -= lifted
    holding.gu += relief - lifted
    if not attack:
        return
    kind = context.world.star(square).kind
    needed = enough_to_take(context.world, attacker, square)
    standing = min(attack, LOYAL_GU - holding.besiegers) if kind is StarKind.ALLIED_HOME else 0
    cancelled = min(attack - standing, holding.gu)
    surplus = attack - standing - cancelled
    holding.besiegers += standing
    holding.gu -= cancelled
    name = context.where(owner, square)
    if needed is None:
        holding.debt += surplus * RAID_COST
        text = f"{attack} enemy GU raid {name}. Your GU cancel {cancelled}; the rest cost "
        context.tell(owner, EventKind.RAID, "6.3", f"{text}{mt_text(surplus * RAID_COST)}.", at=square)
        text = f"Your {attack} GU raid {context.where(attacker, square)}."
        context.tell(attacker, EventKind.RAID, "6.3", text, at=square)
    elif attack >= needed:
        _hand_over(context, square, holding, attacker, surplus)
    else:
        rule = "6.4" if kind is StarKind.ALLIED_HOME else "6.2"
        siege = f" {holding.besiegers} stand against its loyal {LOYAL_GU}." if holding.besiegers else ""
        text = f"{attack} enemy GU land at {name}. It holds, with {holding.gu} GU of yours.{siege}"
        context.tell(owner, EventKind.RAID, rule, text, at=square)
        text = f"Your {attack} GU do not take {context.where(attacker, square)}."
        context.tell(attacker, EventKind.LANDING, rule, text, at=square)


def _hand_over(context: WeekContext, square: Square, holding: Holding, taker: Side, gu: int) -> None:
    """The stock, waiting cargo and docks go with the star (rules 5.2, 11)."""
    world, loser = context.world, holding.owner
    holding.owner, holding.gu, holding.besiegers = taker, gu, 0
    glimpse(world, taker, square, context.week)
    is_ally = world.star(square).kind is StarKind.ALLIED_HOME
    rule = "6.4" if is_ally else "6.2"
    stock = f" Its stock is {mt_text(holding.stock)}." if holding.stock else ""
    text = f"You {'take' if loser else 'colonise'} {context.where(taker, square)}, with {gu} GU there.{stock}"
    context.tell(taker, EventKind.STAR_GAINED, rule, text, at=square, mt=holding.stock)
    if loser:
        world.powers[loser].stars_seen[square] = Glimpse(context.week, taker, None)
        text = f"The enemy takes {context.where(loser, square)}.{stock}"
        context.tell(loser, EventKind.STAR_LOST, rule, text, at=square, mt=-holding.stock)
    if is_ally and not holding.navy_gone:
        holding.navy_gone = True
        _navy_joins(context, square, taker)


def _navy_joins(context: WeekContext, square: Square, side: Side) -> None:
    power = context.world.powers[side]
    ships = [power.new_ship(SHIP_TYPES[name]) for name in NAVY]
    ships = [structs.replace(ship, sgu=1) if ship.room else ship for ship in ships]
    fleet = power.raise_fleet(context.where(side, square), square, ships, context.week)
    text = f"joins you with its navy: {roll_call(ships)}, each merchant with an SGU."
    context.report(fleet, EventKind.SHIP_GAINED, "6.4", text, ships=len(ships), gu=fleet.goodies)
