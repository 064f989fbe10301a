"""The referee's hand between weeks. Each correction is an entry in the ledger, with his reason."""

from typing import Any, assert_never

from msgspec import Struct, structs

from workbench.battle.turn.play import NO_RULING
from workbench.campaign.journal import Journal
from workbench.campaign.positions import check_holding, check_open, with_galaxy
from workbench.campaign.power import Glimpse, roll_call
from workbench.campaign.week.contact import meetings
from workbench.campaign.week.context import WeekContext
from workbench.campaign.week.movement.sailing import look_about
from workbench.campaign.week.production import standings
from workbench.campaign.week.towing import regroup_tows_and_hulks
from workbench.campaign.world import World
from workbench.errors import Illegal
from workbench.galaxy.map import Galaxy
from workbench.intel.events import EventKind
from workbench.orders.sheet import Line
from workbench.rules.dice import Dice
from workbench.rules.house import HouseRules
from workbench.rules.money import Quarters, mt_text
from workbench.rules.ship_keys import checked_ship
from workbench.rules.ships import Ship, type_named
from workbench.rules.sides import GROUPS, PLAYERS, Side
from workbench.space.squares import Square, square_text
from workbench.space.systems import System


class _Change(Struct, frozen=True, tag_field="is", omit_defaults=True):
    pass


class MoveShip(_Change, frozen=True, tag="MoveShip"):
    side: Side
    number: int
    to: Square


class AddShip(_Change, frozen=True, tag="AddShip"):
    side: Side
    type: str
    at: Square
    fleet: str | None = None


class AlterShip(_Change, frozen=True, tag="AlterShip"):
    """Sets the fields of Ship that it names."""

    side: Side
    number: int
    state: dict[str, int | bool]


class RemoveShip(_Change, frozen=True, tag="RemoveShip"):
    side: Side
    number: int


class SetStock(_Change, frozen=True, tag="SetStock"):
    side: Side
    yard: Square | None
    amount: Quarters


class SetStar(_Change, frozen=True, tag="SetStar"):
    at: Square
    owner: Side | None
    gu: int


class SetHouseRules(_Change, frozen=True, tag="SetHouseRules"):
    house: HouseRules


class SetGalaxy(_Change, frozen=True, tag="SetGalaxy"):
    galaxy: Galaxy
    moved: tuple[tuple[Square, Square], ...] = ()
    """The old square and the new of each star that was moved."""


class SetPlanets(_Change, frozen=True, tag="SetPlanets"):
    at: Square
    system: System


class OrderGroup(_Change, frozen=True, tag="OrderGroup"):
    group: Side
    lines: tuple[Line, ...]


Change = (
    MoveShip | AddShip | AlterShip | RemoveShip | SetStock | SetStar
    | SetHouseRules | SetGalaxy | SetPlanets | OrderGroup
)  # fmt: skip


class Correction(Struct, frozen=True):
    change: Change
    reason: str
    tell: tuple[Side, ...] = ()
    """A side that is told gets the reason, and the details only if they are of its own affairs."""


class _Done(Struct):
    text: str
    concerns: tuple[Side | None, ...] = ()
    gu: int = 0
    landed: int = 0
    told_otherwise: dict[Side, str] = {}
    """For a side that it concerns, but that may not learn all of `text`."""


def correct(world: World, correction: Correction, hidden: Dice) -> tuple[World, Journal]:
    """The corrected world, and a journal for the last week played or, after a mailing, for the next."""
    context = WeekContext.of(world.copy(), hidden, hidden, NO_RULING, {})
    context.journal.week = max(world.week - 1, world.mailing_start)
    done = _apply(context, correction.change)
    meetings.break_up(context)
    for power in context.world.powers.values():
        regroup_tows_and_hulks(context, power)
    reason = f" Reason: {correction.reason}" if correction.reason else ""
    context.tell(
        None, EventKind.CORRECTION, "referee", f"{done.text}{reason}", gu=done.gu, landed=done.landed
    )
    for side in PLAYERS:
        before, after = standings(world, side), standings(context.world, side)
        mt, ships = after.money - before.money, after.ships - before.ships
        if side in correction.tell:
            text = done.text if side in done.concerns else "The referee has made a correction."
            text = done.told_otherwise.get(side, text)
            context.tell(side, EventKind.CORRECTION, "referee", f"{text}{reason}", mt=mt, ships=ships)
        if world.is_mid_mailing:
            context.journal.standings.append(after)
    return context.world, context.journal


def _apply(context: WeekContext, change: Change) -> _Done:
    world = context.world
    match change:
        case MoveShip():
            return _move_ship(context, change)
        case AddShip():
            return _add_ship(context, change)
        case AlterShip():
            old = _ship(world, change.side, change.number)
            state: dict[str, Any] = change.state
            new = checked_ship(structs.replace(old, **state))
            world.powers[old.side].refit([new])
            facts = ", ".join(f"{name.replace('_', ' ')} {int(value)}" for name, value in state.items())
            return _Done(f"{_name(old)} now has {facts}.", (old.side,), gu=new.goodies - old.goodies)
        case RemoveShip():
            ship = _off_the_board(world, change.side, change.number)
            world.powers[ship.side].discharge([ship.number], lost=True)
            return _Done(f"{_name(ship)} is removed.", (ship.side,), gu=-ship.goodies)
        case SetStock():
            return _set_stock(world, change)
        case SetStar():
            return _set_star(context, change)
        case SetHouseRules():
            changes, world.house = change.house.changes_from(world.house), change.house
            return _Done(
                " ".join(["The house rules are changed.", *changes])
                if changes
                else "The house rules stay as they are.",
                PLAYERS,
            )
        case SetGalaxy():
            context.world = with_galaxy(world, change.galaxy, dict(change.moved))
            return _Done(f"The galaxy is laid out anew, with {len(change.galaxy.stars)} stars.")
        case SetPlanets():
            return _set_planets(world, change)
        case OrderGroup():
            if change.group not in GROUPS:
                raise Illegal(f"{change.group} is a player. File his orders instead.")
            world.powers[change.group].agenda += change.lines
            return _Done(f"{change.group} is ordered: {' / '.join(line.text for line in change.lines)}.")
        case _:
            assert_never(change)


def _name(ship: Ship) -> str:
    return f"{ship.side}'s {roll_call([ship])}"


def _ship(world: World, side: Side, number: int) -> Ship:
    if number not in world.powers[side].fleet_of:
        raise Illegal(f"{side} has no ship #{number}.")
    return world.powers[side].ship(number)


def _off_the_board(world: World, side: Side, number: int) -> Ship:
    ship = _ship(world, side, number)
    for encounter in world.encounters:
        meetings.take_off_board(world, encounter, {ship.id} & encounter.members.keys())
        encounter.aloof = [other for other in encounter.aloof if other != ship.id]
    return ship


def _move_ship(context: WeekContext, change: MoveShip) -> _Done:
    check_open(context.world.galaxy, change.to)
    ship, power = _off_the_board(context.world, change.side, change.number), context.world.powers[change.side]
    fleet = power.detach(power.fleet_of[ship.number], [ship.number])
    fleet.at, fleet.since = change.to, context.world.week - 1
    fleet.grabbed, fleet.ransomed = False, context.world.in_grabber(change.to)
    look_about(context, fleet, change.to)
    return _Done(f"{_name(ship)} is moved to {square_text(change.to)}, as {fleet.name}.", (ship.side,))


def _add_ship(context: WeekContext, change: AddShip) -> _Done:
    check_open(context.world.galaxy, change.at)
    power = context.world.powers[change.side]
    ship = power.new_ship(type_named(change.type))
    fleet = power.fleet(change.fleet or "")
    if fleet and fleet.at == change.at and not context.in_battle(fleet):
        power.enlist(fleet, [ship])
    else:
        fleet = power.raise_fleet(change.fleet, change.at, [ship], context.world.week - 1)
        fleet.ransomed = context.world.in_grabber(change.at)
    look_about(context, fleet, change.at)
    return _Done(f"{_name(ship)} is added at {square_text(change.at)}, in {fleet.name}.", (ship.side,))


def _set_stock(world: World, change: SetStock) -> _Done:
    if change.amount < 0:
        raise Illegal("A stock cannot be less than 0 MT.")
    if change.yard is None:
        world.powers[change.side].pool = change.amount
        return _Done(f"{change.side}'s pool is set to {mt_text(change.amount)}.", (change.side,))
    name = world.galaxy.place(change.yard).label
    if not world.galaxy.expect_star(change.yard).kind.is_yard or world.owner(change.yard) is not change.side:
        raise Illegal(f"{name} is not a yard that {change.side} owns (rule 5.1).")
    world.holdings[change.yard].stock = change.amount
    return _Done(f"The stock at {name} is set to {mt_text(change.amount)}.", (change.side,))


def _set_star(context: WeekContext, change: SetStar) -> _Done:
    world = context.world
    check_holding(world.galaxy.expect_star(change.at), change.owner, change.gu)
    holding, name = world.claim(change.at), world.galaxy.place(change.at).label
    former, before = holding.owner, holding.gu + holding.besiegers
    if change.owner is not former:
        holding.besiegers = 0
        if former:
            world.powers[former].stars_seen[change.at] = Glimpse(context.week, change.owner, None)
    holding.owner, holding.gu = change.owner, change.gu
    holding.navy_gone = holding.navy_gone or change.owner is not None
    text = f"{name} is now {f'held by {change.owner} with {change.gu} GU' if change.owner else 'unowned'}."
    lost = f"{name} is no longer yours: it is now {f'held by {change.owner}' if change.owner else 'unowned'}."
    loser = {former: lost} if former and former is not change.owner else {}
    return _Done(text, (change.owner,), landed=holding.gu + holding.besiegers - before, told_otherwise=loser)


def _set_planets(world: World, change: SetPlanets) -> _Done:
    star, name = world.galaxy.expect_star(change.at), world.galaxy.place(change.at).label
    if star.system:
        raise Illegal(f"{name} already has its planets, and keeps them for good (rule 3.1).")
    world.galaxy = world.galaxy.with_star(structs.replace(star, system=change.system))
    return _Done(f"{name} is dealt {len(change.system.planets)} planets: {' '.join(change.system.cards)}.")
