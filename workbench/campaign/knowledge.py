"""What a side learns by being somewhere, and what it then knows of a star (rule 13)."""

from msgspec import structs

from workbench.campaign.power import Glimpse, Power
from workbench.campaign.world import World
from workbench.galaxy.map import Star
from workbench.intel.view import KnownStar
from workbench.orders.places import Place, place_at
from workbench.rules.sides import Side
from workbench.space.squares import Square


def glimpse(world: World, side: Side, square: Square, week: int) -> Glimpse:
    """The side sees a star's owner and GU."""
    holding = world.holding(square)
    docks = 0 if holding.owner else holding.docks
    seen = Glimpse(week, holding.owner, holding.gu, holding.besiegers, docks)
    world.powers[side].stars_seen[square] = seen
    return seen


def see_cargo(world: World, power: Power, square: Square) -> None:
    """The side sees what drifts in a square, and what waits at an unowned star."""
    power.piles_seen.pop(square, None)
    if square in world.drifting:
        power.piles_seen[square] = [structs.replace(world.drifting[square], drifting=True)]
    if square in world.waiting and not world.owner(square):
        power.piles_seen.setdefault(square, []).append(structs.replace(world.waiting[square]))


def is_identified(world: World, side: Side | None, star: Star) -> bool:
    """Whether the side knows the star's name, kind and worth. The enemy's home is never charted."""
    if side is None or star.at in world.powers[side].stars_seen or world.owner(star.at) is side:
        return True
    return star.name is not None and star.home_of is None and world.house.star_names == "charted"


def known_place(world: World, side: Side | None, square: Square) -> Place:
    star = world.galaxy.star_at(square)
    name = star.name if star and is_identified(world, side, star) else None
    return place_at(square, world.galaxy.numbers.get(square), name)


def known_star(world: World, side: Side | None, star: Star) -> KnownStar:
    number = world.galaxy.numbers[star.at]
    if not is_identified(world, side, star):
        return KnownStar(number, star.at, star.suns)
    landed = world.landed.get(star.at, {})
    known = KnownStar(
        number,
        star.at,
        star.suns,
        star.name,
        star.kind,
        star.group,
        star.production,
        star.home_of,
        landing=sum(landed.values()) if side is None else landed.get(side, 0),
        system=star.system if side is None or star.at in world.powers[side].planets_seen else None,
    )
    holding = world.holding(star.at)
    if side is None or holding.owner is side:
        return structs.replace(
            known,
            seen=world.week - 1,
            owner=holding.owner,
            gu=holding.gu,
            besiegers=holding.besiegers,
            docks=holding.docks,
            debt=holding.debt,
        )
    if seen := world.powers[side].stars_seen.get(star.at):
        return structs.replace(
            known, seen=seen.week, owner=seen.owner, gu=seen.gu, besiegers=seen.besiegers, docks=seen.docks
        )
    return known
