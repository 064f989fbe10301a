"""The start of phase 4: fleets in contact take their options, and each battle has a turn."""

from workbench.campaign.week.contact.battles import fight
from workbench.campaign.week.contact.choices import option_of
from workbench.campaign.week.contact.fugitives import gather_fugitives
from workbench.campaign.week.contact.options import take_options
from workbench.campaign.week.contact.retreats import lift_bars
from workbench.campaign.week.context import WeekContext
from workbench.campaign.world import Encounter, Status
from workbench.intel.events import EventKind
from workbench.intel.fleets import Fleet
from workbench.orders.standing import Option
from workbench.orders.tasks import GoTo, Land


def face_the_enemy(context: WeekContext) -> None:
    for encounter in context.world.encounters:
        for fleet in context.fleets_in(encounter):
            _come_to_the_landing(fleet)
        if encounter.status is Status.FIGHTING:
            _keep_aloof(context, encounter)
        else:
            take_options(context, encounter)
    for encounter in context.world.encounters:
        if encounter.status is Status.FIGHTING:
            fight(context, encounter)
    gather_fugitives(context)
    lift_bars(context)
    unused = [
        ship
        for ship in context.given.plots
        if ship not in context.fighting.ships and not context.world.imagined
    ]
    for side, number in unused:
        text = f"The plot for #{number} is skipped: the ship is in no battle this week."
        context.tell(side, EventKind.ORDER_FAILED, "9.7", text, line=context.given.plot_lines[side, number])


def _come_to_the_landing(fleet: Fleet) -> None:
    """A fleet in battle works through no tasks, but one that is sent to land here is already there."""
    match fleet.tasks[:2]:
        case [GoTo(place=place, via=()), Land()] if place.at == fleet.at:
            del fleet.tasks[0]


def _keep_aloof(context: WeekContext, encounter: Encounter) -> None:
    """A shadower waits out the battle for as long as its order is to shadow."""
    fleets = {ship: context.world.powers[ship[0]].fleet_of.get(ship[1]) for ship in encounter.aloof}
    encounter.aloof = [
        ship for ship, fleet in fleets.items() if fleet and option_of(context, fleet) is Option.SHADOW
    ]
