"""A week (rule 12): a function of the world, the orders, the dice and the referee's hand."""

from collections.abc import Mapping

from msgspec import Struct

from workbench.battle.state import Ruling, TurnSetup
from workbench.battle.turn.play import NO_RULING
from workbench.campaign.journal import Journal
from workbench.campaign.knowledge import see_cargo
from workbench.campaign.power import Power
from workbench.campaign.week import production
from workbench.campaign.week.contact import meetings
from workbench.campaign.week.contact.great_battles import call_great_battles
from workbench.campaign.week.contact.lapses import forget_lapses
from workbench.campaign.week.contact.surrenders import take_surrenders
from workbench.campaign.week.context import Halts, Passage, WeekContext
from workbench.campaign.week.movement.headon import head_on_halts
from workbench.campaign.week.movement.moves import move
from workbench.campaign.week.movement.progress import TaskStage
from workbench.campaign.week.movement.sailing import look_about
from workbench.campaign.week.movement.skips import line_of
from workbench.campaign.week.movement.tasks import work
from workbench.campaign.week.orders import agenda
from workbench.campaign.week.orders.ransoms import pay_ransoms
from workbench.campaign.week.repairs import repair
from workbench.campaign.week.takeovers import take_effect
from workbench.campaign.week.towing import regroup_tows_and_hulks
from workbench.campaign.world import World
from workbench.intel.events import WeekRecord
from workbench.orders.sheet import OrderSheet
from workbench.rules.dice import Dice
from workbench.rules.sides import PLAYERS, Side


class Week(Struct, frozen=True):
    world: World
    journal: Journal
    setups: tuple[TurnSetup, ...]
    """The battle turns that were fought, each as it stood before the referee's hand."""

    @property
    def ends_mailing(self) -> bool:
        """The players met in force, under the house rule `great_battle`."""
        return self.world.great_battle_week == self.journal.week

    @property
    def records(self) -> dict[Side | None, WeekRecord]:
        return {side: self.journal.record(side) for side in (*Side, None)}


def play_week(
    world: World, sheets: Mapping[Side, OrderSheet], dice: Dice, hidden: Dice, ruling: Ruling = NO_RULING
) -> Week:
    """The next week. Nothing that was passed in is changed. `sheets` count in a mailing's first week only."""
    world.check_not_over()
    # A head-on meeting stops a fleet in a square that it may already have left, with all that it did after.
    # So the week is begun again with that fleet halted there, until no new meeting turns up.
    halts: Halts = {}
    while True:
        context = WeekContext.of(world.copy(), dice, hidden, ruling, halts)
        _until_all_have_moved(context, sheets)
        if not (more := head_on_halts(context)):
            week = _after_the_moves(context)
            call_great_battles(context, world)
            return week
        halts = halts | more


def play_alone(world: World, dice: Dice, sheets: Mapping[Side, OrderSheet] | None = None) -> Journal:
    """A week played on the world itself, for a forecast, in which no enemy can be met."""
    context = WeekContext.of(world, dice, dice, NO_RULING, {})
    _until_all_have_moved(context, sheets or {})
    return _after_the_moves(context).journal


def _until_all_have_moved(context: WeekContext, sheets: Mapping[Side, OrderSheet]) -> None:
    agenda.take_in(context, sheets)
    take_effect(context)
    due = [agenda.read_conditions(context, power) for power in context.powers]
    for power, orders in zip(context.powers, due, strict=True):
        agenda.carry_out(context, power, orders)
        pay_ransoms(context, power)
        _work_in_port(context, power)
    move(context)


def _after_the_moves(context: WeekContext) -> Week:
    _meet(context)
    for power in context.powers:
        # Repairs go first, while the ships that have moved are still in fleets of their own.
        repair(context, power)
        _work_at_rest(context, power)
        regroup_tows_and_hulks(context, power)
    for side in PLAYERS:
        _keep_watch(context, context.world.powers[side])
        production.produce(context, context.world.powers[side])
    production.judge(context)
    context.world.week += 1
    return Week(context.world, context.journal, tuple(context.fighting.setups))


def _work_in_port(context: WeekContext, power: Power) -> None:
    """From the top of the orders down, which settles who is served when money or cargo runs short."""
    in_port = [fleet for fleet in power.in_order() if fleet.tasks and fleet.tasks[0].in_port]
    for fleet in sorted(in_port, key=lambda fleet: line_of(fleet) or 0):
        if not context.in_battle(fleet):
            work(context, Passage(fleet, 0, 0, [fleet.at]), TaskStage.IN_PORT)
            see_cargo(context.world, power, fleet.at)
    regroup_tows_and_hulks(context, power)


def _meet(context: WeekContext) -> None:
    meetings.meet(context, meetings.part_company(context))
    if take_surrenders(context):
        meetings.meet(context, {})
    for encounter in context.world.encounters:
        meetings.note_sightings(context, encounter.battle)
    forget_lapses(context.world)


def _work_at_rest(context: WeekContext, power: Power) -> None:
    for fleet in power.in_order():
        passage = context.passage(fleet)
        if passage.busy and not context.in_battle(fleet):
            work(context, passage, TaskStage.AT_REST)


def _keep_watch(context: WeekContext, power: Power) -> None:
    """A ship sees the star and the loose cargo in the square where it ends the week (rule 13)."""
    for fleet in power.fleets.values():
        if fleet.at in context.world.galaxy.numbers:
            look_about(context, fleet, fleet.at)
        see_cargo(context.world, power, fleet.at)
