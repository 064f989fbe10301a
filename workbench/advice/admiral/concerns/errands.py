"""The voyages that come before ordinary settling: the race for the allies, ransoms and raids."""

from workbench.advice.admiral.designs import racer_design
from workbench.advice.admiral.roles import Role
from workbench.advice.admiral.staff import Staff
from workbench.advice.admiral.star_values import StarValues
from workbench.advice.admiral.voyages import VoyagePlan
from workbench.intel.view import KnownStar
from workbench.orders.places import place_at
from workbench.orders.sheet import Scuttle, Ships
from workbench.orders.tasks import PayRansom
from workbench.rules.money import MT
from workbench.rules.stars import StarKind
from workbench.space.routes import weeks_needed
from workbench.space.squares import distance

_RANSOM_PER_WEEK = 6 * MT
"""The worth of ships for which a carrier goes one week out of its way."""
_NOT_WORTH_RANSOM = 12 * MT


def race_for_allies(staff: Staff, values: StarValues, voyages: list[VoyagePlan]) -> None:
    """A navy is worth more than the opening stock (rule 6.4): the quickest carrier goes, or one is built."""
    for ally in _open_allies(staff):
        loaded = [v for v in voyages if v.goodies and not v.tasks and staff.pilot.reaches(v.at)]
        quickest = min(loaded, key=lambda voyage: voyage.weeks_to(ally), default=None)
        if built := _build_racer(staff, ally, quickest.weeks_to(ally) if quickest else staff.weeks_to_go):
            voyages.append(quickest := built)
        if quickest and quickest.goodies:
            quickest.land(ally, 1, f"races for {ally.place.label} and its navy")
            values.claim(ally.number - 1, 1)


def ransom_ships(staff: Staff, voyages: list[VoyagePlan]) -> None:
    """A carrier that enters the grabber is held too, and pays for itself (rule 7.4)."""
    for held in (command.fleet for command in staff.commands if command.fleet.grabbed):
        if held.goodies:
            continue
        worth = staff.price(ship.design for ship in held.ships)
        able = [
            (weeks_needed(distance(voyage.at, held.at), voyage.speed), n)
            for n, voyage in enumerate(voyages)
            if not voyage.tasks
            and voyage.goodies >= min(4, len(held.ships) + len(voyage.command.fleet.ships))
            and voyage.goodies > len(voyage.command.fleet.ships)
        ]
        if able and min(able)[0] * _RANSOM_PER_WEEK <= worth:
            voyage = voyages.pop(min(able)[1])
            why = f"{held.name}, held at {place_at(held.at).label}, is worth the ransom and the voyage."
            staff.order(voyage.command, [PayRansom(held.name)], why)
        elif worth <= _NOT_WORTH_RANSOM:
            staff.writer.add(f"{held.name} is not worth a voyage to ransom it.", Scuttle(Ships(held.name)))


def raid(staff: Staff, voyages: list[VoyagePlan]) -> None:
    """Each GU that the enemy's own do not cancel costs him three times its price (rule 6.3)."""
    home = staff.intelligence.enemy_home
    if home is None or not staff.pilot.is_safe(home.at):
        return
    guard = 0 if home.at in staff.cover else staff.intelligence.threats.get(home.at, 0)
    raiders = [
        voyage
        for voyage in voyages
        if not voyage.tasks
        and voyage.goodies > (home.gu or 0)
        and voyage.command.fleet.guns >= 2 * guard
        and voyage.weeks_to(home) <= staff.traits.raid_reach
        and staff.pilot.reaches(voyage.at)
    ]
    if raiders:
        raider = min(raiders, key=lambda voyage: voyage.weeks_to(home))
        raider.land(home, raider.goodies, f"raids {home.place.label}, the enemy's home", exactly=True)


def _open_allies(staff: Staff) -> list[KnownStar]:
    """Those that the enemy may not reach first, and any that was seen to be free, the likeliest first."""
    chances = {
        star.number: 1 if star.seen is not None else staff.intelligence.suspects.chance_of_being_first(star)
        for star in staff.view.stars
        if star.kind is StarKind.ALLIED_HOME and not star.owner and not star.landing
    }
    allies = [staff.view.stars[number - 1] for number in sorted(chances, key=lambda n: -chances[n])]
    return [
        ally
        for ally in allies
        if chances[ally.number] >= staff.traits.long_odds
        and staff.pilot.reaches(ally.at)
        and ally.at not in staff.intelligence.threats
    ]


def _build_racer(staff: Staff, ally: KnownStar, weeks_to_beat: int) -> VoyagePlan | None:
    yard, design = staff.nearest_yard(ally.at), racer_design(staff)
    price = staff.outlay(design)
    quicker = weeks_needed(distance(yard.at, ally.at), design.speed) + 3 < weeks_to_beat
    if not quicker or yard not in staff.quiet_yards or not staff.budget.affords(yard.at, price):
        return None
    command = staff.build(
        [design], yard, Role.SETTLER, f"The fastest way to get one GU to {ally.place.label}."
    )
    assert command
    voyage = VoyagePlan(staff, command)
    voyage.load(yard)
    return voyage
