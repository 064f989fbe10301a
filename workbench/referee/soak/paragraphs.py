"""How often each paragraph of the rules fired in a week."""

from collections import Counter

from workbench.campaign.week.play import Week
from workbench.campaign.world import World
from workbench.intel.events import EventKind
from workbench.rules.sides import GROUPS

PARAGRAPHS = (
    "1.4", "3.1", "4.3", "5.1", "5.2", "6.1", "6.2", "6.3", "6.4", "6.5", "7.1", "7.2", "7.3", "7.4", "7.5",
    "8.1", "8.2", "8.3", "8.4", "8.5", "9.1", "9.2", "9.3", "9.4", "9.5", "9.6", "9.7",
    "10.1", "10.2", "10.3", "10.4", "10.5", "10.6", "11", "13",
)  # fmt: skip
"""Those that make something happen in a campaign, and so must fire in a long soak."""

NOT_COUNTED = {
    "1.1–1.3, 2.1–2.6": "set the campaign up",
    "3.2–3.4": "are part of each deal of 3.1",
    "4.1, 4.2": "are tables that every build and load obeys",
    "12": "is the order of every week",
    "14": "is for battles by themselves",
}


def fired(before: World, week: Week) -> Counter[str]:
    """Events and log entries name their rule; a refusal is not counted. The rest show in the state."""
    record = week.journal.record(None)
    told = (event.rule for event in record.events if event.kind is not EventKind.ORDER_FAILED)
    logged = [entry for turn in record.battles for entry in turn.log if not entry.fault]
    counts = Counter(told) + Counter(entry.rule for entry in logged)
    counts["10.3"] += sum(any("damage" in roll.label for roll in entry.rolls) for entry in logged)
    counts["10.1"] += sum(len(turn.shots) for turn in record.battles)
    counts["9.7"] += sum(len(setup.battle.combatants) - len(setup.plots) for setup in week.setups)
    return counts + _in_the_state(before, week)


def _in_the_state(before: World, week: Week) -> Counter[str]:
    after, voyages = week.world, week.journal.voyages
    fleets = (after.powers[voyage.side].fleet(voyage.fleet) for voyage in voyages)
    members = (member for encounter in after.encounters for member in encounter.members.values())
    return Counter(
        {
            "3.1": _dealt(after) - _dealt(before) if after.galaxy is not before.galaxy else 0,
            "6.5": len(after.drifting.keys() - before.drifting.keys()),
            "7.1": len(voyages),
            "7.5": sum(any(ship.towing for ship in fleet.ships) for fleet in fleets if fleet),
            "8.2": sum(member.since == before.week for member in members),
            "8.5": sum(voyage.side in GROUPS for voyage in voyages),
        }
    )


def _dealt(world: World) -> int:
    return sum(star.system is not None for star in world.galaxy.stars)
