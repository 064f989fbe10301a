"""From the true world to what one side knows of it (rule 13). Nothing else crosses to the players."""

from msgspec import structs

from workbench.battle.sight import view
from workbench.campaign.knowledge import known_place, known_star
from workbench.campaign.week.contact.boards import up_to_date
from workbench.campaign.world import Status, World
from workbench.intel.fleets import Fleet
from workbench.intel.view import Contact, Pile, PlayerView, Stock
from workbench.rules.sides import PLAYERS, Side
from workbench.space.zones import Zone, ZoneKind


def view_of(world: World, side: Side | None) -> PlayerView:
    """The position alone: the ledger adds the weeks and the letter. With no side it is the referee's."""
    powers = [world.powers[side]] if side else list(world.powers.values())
    encounters = [e for e in world.encounters if side is None or side in e.sides]
    contacts = [Contact(view(up_to_date(world, e), side), e.status is Status.FIGHTING) for e in encounters]
    position = PlayerView(
        campaign=world.name,
        side=side,
        mailing=world.mailing - 1,
        week=world.week,
        house=world.house,
        stars=tuple(known_star(world, side, star) for star in world.galaxy.stars),
        zones=_zones(world, side),
        fleets=tuple(_copy(fleet) for power in powers for fleet in power.fleets.values()),
        stocks=tuple(stock for power in powers for stock in _stocks(world, power.side)),
        piles=_piles(world, side),
        contacts=tuple(sorted(contacts, key=lambda met: (met.board.square, met.board.counters[0].at))),
        outcome=world.outcome,
    )
    if side is None:
        return position
    power = world.powers[side]
    return structs.replace(
        position,
        defaults=power.defaults,
        recurring=tuple(power.recurring),
        last_recurring=power.last_recurring,
        advance=tuple(power.advance),
        android_stars_to_android=power.android_stars_to_android,
        next_ship=power.next_ship,
        weeks_in_the_lead=power.weeks_in_the_lead,
        sightings=tuple(power.sightings.values()),
    )


def _copy(fleet: Fleet) -> Fleet:
    return structs.replace(
        fleet, ships=sorted(fleet.ships, key=lambda ship: ship.number), tasks=list(fleet.tasks)
    )


def _zones(world: World, side: Side | None) -> tuple[Zone, ...]:
    if side is None:
        return world.galaxy.zones
    found = world.powers[side].zones_found
    charted = [zone for zone in world.galaxy.zones if zone.kind.impassable]
    return (*charted, *(Zone(kind, tuple(sorted(found[kind]))) for kind in ZoneKind if found.get(kind)))


def _stocks(world: World, side: Side) -> list[Stock]:
    if side not in PLAYERS:
        return []
    yards = [star for star in world.galaxy.stars if star.kind.is_yard and world.owner(star.at) is side]
    yards.sort(key=lambda star: star.home_of is not side)
    stocks = [Stock(side, known_place(world, side, star.at), world.holdings[star.at].stock) for star in yards]
    return [*stocks, Stock(side, None, world.powers[side].pool)]


def _piles(world: World, side: Side | None) -> tuple[Pile, ...]:
    piles = [pile for at, pile in world.waiting.items() if side in (None, world.owner(at))]
    if side is None:
        piles += [structs.replace(pile, drifting=True) for pile in world.drifting.values()]
    else:
        seen = (pile for here in world.powers[side].piles_seen.values() for pile in here)
        piles += [pile for pile in seen if pile.drifting or world.owner(pile.at) is not side]
    return tuple(structs.replace(pile) for pile in sorted(piles, key=lambda pile: (pile.at, pile.drifting)))
