"""The admiral's concerns, in order. What comes first has first call on ships and money."""

from workbench.advice.admiral.concerns import defence, errands, scouts, settlers, squadrons
from workbench.advice.admiral.concerns.repairs import send_for_repair
from workbench.advice.admiral.concerns.takeover import take_command
from workbench.advice.admiral.roles import Role
from workbench.advice.admiral.staff import Staff
from workbench.advice.admiral.star_values import StarValues
from workbench.advice.admiral.temperament import Temperament
from workbench.advice.admiral.voyages import VoyagePlan
from workbench.advice.admiral.writer import OrderWriter
from workbench.errors import Illegal
from workbench.intel.view import PlayerView
from workbench.rules.sides import PLAYERS


def write_orders(view: PlayerView, temperament: Temperament = Temperament.STEADY) -> str:
    """The side's whole orders for the next mailing. The same view always gives the same text."""
    if view.side is None or view.side not in PLAYERS:
        raise Illegal("The admiral plays Phrog or Tode, from that side's own view.")
    if view.outcome:
        raise Illegal(f"The campaign ended in week {view.outcome.week}, so it takes no orders.")
    foreword = f"Written by the computer admiral ({temperament}). A fleet that is not named keeps its orders."
    staff = Staff(view, view.side, temperament.traits, OrderWriter(view, foreword))
    take_command(staff)
    send_for_repair(staff)
    defence.break_blockades(staff)
    _settle(staff)
    _wage_war(staff)
    return staff.writer.text


def _settle(staff: Staff) -> None:
    settlers.escort_convoys(staff)
    values = StarValues(staff)
    carriers = (VoyagePlan(staff, command) for command in staff.free(Role.SETTLER, Role.CONVOY))
    voyages = [voyage for voyage in carriers if voyage.speed and voyage.hold]
    errands.race_for_allies(staff, values, voyages)
    errands.ransom_ships(staff, voyages)
    errands.raid(staff, voyages)
    settlers.plan_voyages(staff, values, voyages)
    scouts.explore(staff)
    defence.land_garrisons(staff)
    war_share = staff.traits.war_share if staff.intelligence.met else 0
    settlers.build_carriers(staff, values, keep=int(war_share * staff.budget.left))


def _wage_war(staff: Staff) -> None:
    rally = squadrons.rallying_point(staff)
    defence.build_dock(staff, rally)
    defence.build_guards(staff)
    squadrons.build_warships(staff, rally)
    squadrons.send_squadrons(staff, rally)
    defence.post_guards(staff)
    scouts.post_pickets(staff)
