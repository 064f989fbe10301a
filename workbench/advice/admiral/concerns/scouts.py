"""The light ships: explorers that hunt for the enemy's home, and pickets at the richer stars."""

import numpy as np
from numpy.typing import NDArray

from workbench.advice.admiral.concerns.takeover import reassign
from workbench.advice.admiral.designs import scout_design
from workbench.advice.admiral.roles import Role
from workbench.advice.admiral.staff import Assignment, Staff
from workbench.intel.view import KnownStar
from workbench.orders.places import Place
from workbench.orders.tasks import Explore, GoTo
from workbench.rules.money import MT
from workbench.space.squares import distance

_OUT_OF_DATE = 40
_FIRST_EXPLORERS = 2


def explore(staff: Staff) -> None:
    suspects = {star.number for star in staff.intelligence.suspects.stars}
    curiosity = np.array([_curiosity(staff, star, suspects) for star in staff.view.stars], dtype=float)
    wanted = min(staff.traits.explorers, -(-int(np.count_nonzero(curiosity)) // 8))
    _raise_explorers(staff, wanted if staff.view.fleets else min(wanted, _FIRST_EXPLORERS))
    aim = "looks at the stars least known" if staff.intelligence.enemy_home else "hunts for the enemy's home"
    for command in staff.free(Role.EXPLORER):
        tour = _tour(staff, command, curiosity)
        staff.order(command, [Explore(tour)] if tour else [], f"{command.fleet.name} {aim}.")


def post_pickets(staff: Staff) -> None:
    """An armed ship bars a landing (rule 6.1) and takes a lone merchant (rule 8.4)."""
    stars = [
        star
        for star in staff.view.stars
        if (star.owner is staff.side or star.landing)
        and (star.production or 0) >= MT
        and star.at not in staff.intelligence.threats
        and staff.pilot.is_safe(star.at)
    ]
    pickets = [command for command in staff.free(Role.PICKET) if staff.pilot.reaches(command.fleet.at)]
    stars.sort(key=lambda star: -(star.production or 0))
    posts = stars[: len(pickets)]
    pairs = [(distance(c.fleet.at, star.at), n, star.number) for n, c in enumerate(pickets) for star in posts]
    manned = set()
    for _, n, number in sorted(pairs):
        picket, star = pickets[n], staff.view.stars[number - 1]
        if not picket.ordered and number not in manned:
            manned.add(number)
            tasks = [GoTo(star.place)] if picket.fleet.at != star.at else []
            staff.order(picket, tasks, "Pickets bar landings at the richest stars.")
    for picket in staff.free(Role.PICKET):
        staff.order(picket, [], "The other pickets wait for a post.")


def _raise_explorers(staff: Staff, wanted: int) -> None:
    for _ in range(wanted - len(staff.with_role(Role.EXPLORER))):
        spare = [c for c in staff.free(Role.PICKET) if c.fleet.name not in staff.intelligence.boards]
        if len(spare) > wanted:
            reassign(staff, spare[-1], Role.EXPLORER, "Spare pickets go exploring.")
        elif staff.quiet_yards:
            yard = staff.nearest_yard(staff.view.home.at)
            staff.build([scout_design(staff)], yard, Role.EXPLORER, "Fast eyes cost little.")


def _curiosity(staff: Staff, star: KnownStar, suspects: set[int]) -> float:
    intelligence = staff.intelligence
    if star.owner is staff.side or star.at in intelligence.threats or not staff.pilot.is_safe(star.at):
        return 0
    if star.seen is not None:
        return 0.3 if staff.view.week - star.seen > _OUT_OF_DATE and not star.home_of else 0
    if star.is_yard:
        return 8
    if star.number in suspects:
        neighbours = sum(distance(star.at, other.at) <= 20 for other in intelligence.enemy_stars[:60])
        return 3 + min(neighbours, 6)
    return 2 if star.suns > 1 and star.name is None and staff.view.house.star_names == "found" else 0.3


def _tour(staff: Staff, command: Assignment, curiosity: NDArray[np.float64]) -> tuple[Place, ...]:
    at, points = command.fleet.at, command.fleet.speed * staff.weeks
    places: list[Place] = []
    while points > 0 and curiosity.any() and staff.pilot.reaches(at) and len(places) < 100:
        distances = staff.distances(at)
        star = staff.view.stars[int((curiosity / (distances + 8)).argmax())]
        curiosity[star.number - 1] = 0
        places.append(star.place)
        at, points = star.at, points - distance(at, star.at)
    return tuple(places)
