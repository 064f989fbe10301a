"""Conditions, read from what the side knows now."""

from collections.abc import Iterator
from typing import assert_never

from msgspec import structs

from workbench.battle.sight import view
from workbench.campaign.knowledge import known_star
from workbench.campaign.power import Power
from workbench.campaign.week.contact.boards import chart_square
from workbench.campaign.week.context import WeekContext
from workbench.campaign.week.orders.yards import money_at
from workbench.campaign.world import Encounter
from workbench.intel.battles import BattleView, Counter
from workbench.intel.fleets import Fleet
from workbench.intel.view import KnownStar
from workbench.orders import conditions as c
from workbench.orders.combat import Guidelines
from workbench.orders.sheet import Every, If, Order, Scuttle, Ships, ToShips, whole_fleets_addressed
from workbench.rules.sides import Side
from workbench.space.squares import Square, distance
from workbench.tactics.conditions import holds as on_board


def holds(context: WeekContext, side: Side, condition: c.Condition, fleet: Fleet | None = None) -> bool:
    """`fleet` is the one whose order is being read. If it is in a meeting, only that meeting counts."""
    own = context.encounter_of(fleet) if fleet else None
    return _holds_at(context, side, condition, fleet, [own] if own else context.world.encounters)


def would_hold(context: WeekContext, condition: c.Condition, fleet: Fleet, encounter: Encounter) -> bool:
    """Whether it would hold if the fleet joined that meeting of its side's."""
    board = view(encounter.battle, fleet.side)
    at = next(counter.at for counter in board.counters if counter.ship)
    joiners = (Counter(fleet.side, ship.number, ship.design.size, at, ship=ship) for ship in fleet.ships)
    board = structs.replace(board, counters=(*board.counters, *joiners))

    def truth(fact: c.Fact) -> bool:
        return (
            on_board(fact, board)
            if isinstance(fact, c.EnemyFact)
            else _on_chart(context, fleet.side, fact, fleet)
        )

    return c.decide(condition, truth)


def branches_due(context: WeekContext, power: Power, order: Order) -> Iterator[tuple[Order, Order | None]]:
    """The order, with what is to be done of it now, if anything.

    `all: if damaged then go home` is read for each fleet by itself, and gives one such pair for each.
    """
    ships = whole_fleets_addressed(order) if isinstance(order, If) and _is_by_fleet(order) else None
    fleets = [
        fleet
        for part in (ships.parts if ships else ())
        for fleet in (power.family(part.fleet) if part.fleet else power.in_order())
    ]
    if not (ships and fleets):
        yield order, _branch(context, power.side, order, None)
        return
    for fleet in fleets:
        is_part = len(fleet.ships) == 1 and fleet.name != ships.fleet
        own = _readdressed(order, Ships(fleet.name, each=ships.each and not is_part))
        yield own, _branch(context, power.side, own, fleet)


def guidelines_now(context: WeekContext, fleet: Fleet, guidelines: Guidelines) -> Guidelines:
    """With all decided that the board cannot tell, as a battle turn needs them."""
    return guidelines.now(
        lambda fact: None if isinstance(fact, c.EnemyFact) else _on_chart(context, fleet.side, fact, fleet)
    )


def _is_by_fleet(order: Order | None) -> bool:
    if not isinstance(order, If):
        return False
    return c.is_about_own_fleet(order.condition) or _is_by_fleet(order.order) or _is_by_fleet(order.otherwise)


def _readdressed(order: Order, ships: Ships) -> Order:
    if isinstance(order, If):
        otherwise = _readdressed(order.otherwise, ships) if order.otherwise else None
        return If(order.condition, _readdressed(order.order, ships), otherwise, order.lasts)
    if isinstance(order, Every):
        return Every(order.weeks, _readdressed(order.order, ships))
    return structs.replace(order, ships=ships) if isinstance(order, ToShips | Scuttle) else order


def _branch(context: WeekContext, side: Side, order: Order | None, fleet: Fleet | None) -> Order | None:
    own = context.encounter_of(fleet) if fleet else None
    encounters = context.world.encounters if fleet is None else [own] if own else []
    while isinstance(order, If):
        order = (
            order.order if _holds_at(context, side, order.condition, fleet, encounters) else order.otherwise
        )
    return order


def _holds_at(
    context: WeekContext, side: Side, condition: c.Condition, fleet: Fleet | None, encounters: list[Encounter]
) -> bool:
    def truth(fact: c.Fact) -> bool:
        if isinstance(fact, c.EnemyFact):
            return any(on_board(fact, board) for _, board in _boards(side, encounters))
        return _on_chart(context, side, fact, fleet)

    return c.decide(condition, truth)


def _on_chart(context: WeekContext, side: Side, fact: c.ChartFact, fleet: Fleet | None) -> bool:
    match fact:
        case c.StarIs():
            return _allegiance(_star(context, side, fact.star.at), side) is fact.allegiance
        case c.StarHasMore():
            star = _star(context, side, fact.star.at)
            return star is not None and (star.gu or 0) > fact.gu
        case c.FleetAt() | c.FleetIs() | c.FleetCarries():
            return _of_fleet(context, context.world.powers[side], fact, fleet)
        case c.FleetHere():
            return any(
                fleet is not None and other.at == fleet.at
                for other in context.world.powers[side].family(fact.fleet)
            )
        case c.WeekReached():
            return context.week >= fact.week
        case c.MoneyAt():
            return money_at(context.world, side, fact.yard.at) >= fact.amount
        case c.EnemySeen():
            squares = (
                chart_square(encounter.battle, counter.at)
                for encounter, board in _boards(side, context.world.encounters)
                for counter in board.counters
                if not counter.ship
            )
            return any(
                fact.place is None or distance(at, fact.place.at) <= (fact.within or 0) for at in squares
            )
        case _:
            assert_never(fact)


def _star(context: WeekContext, side: Side, square: Square) -> KnownStar | None:
    star = context.world.galaxy.star_at(square)
    return known_star(context.world, side, star) if star else None


def _allegiance(star: KnownStar | None, side: Side) -> c.Allegiance | None:
    """A star never seen is none of the three."""
    if star is None or star.seen is None:
        return None
    if star.owner is None:
        return c.Allegiance.UNOWNED
    return c.Allegiance.OURS if star.owner is side else c.Allegiance.ENEMY


def _of_fleet(
    context: WeekContext, power: Power, fact: c.FleetAt | c.FleetIs | c.FleetCarries, own: Fleet | None
) -> bool:
    fleets = power.family(fact.fleet) if fact.fleet else [own] if own else []
    if isinstance(fact, c.FleetAt):
        return any(fleet.at == fact.place.at for fleet in fleets)
    if isinstance(fact, c.FleetCarries):
        return sum(fleet.goodies for fleet in fleets) > fact.gu
    if fact.plight is c.Plight.LOST:
        return power.has_lost(fact.fleet)
    if fact.plight is c.Plight.IN_BATTLE:
        return any(context.in_battle(fleet) for fleet in fleets)
    return any(ship.is_damaged for fleet in fleets for ship in fleet.ships)


def _boards(side: Side, encounters: list[Encounter]) -> Iterator[tuple[Encounter, BattleView]]:
    return ((encounter, view(encounter.battle, side)) for encounter in encounters if side in encounter.sides)
