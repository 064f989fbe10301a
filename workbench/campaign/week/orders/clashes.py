"""New guidelines that a fleet's guns or its earlier guidelines will frustrate (rule 9.7)."""

from collections.abc import Iterator

from workbench.campaign.power import roll_call
from workbench.intel.fleets import Fleet
from workbench.orders.combat import Guidelines, Stance
from workbench.orders.standing import Standing
from workbench.orders.wording import say


def clashes(fleet: Fleet, given: Guidelines, now: Guidelines) -> Iterator[str]:
    """`now` is all that stands, with what was `given`. Each text follows the fleet's name."""
    wanted, holds_fire = (given.manoeuvre and given.manoeuvre.range) or 0, now.guns and not now.guns.amount
    short = [ship for ship in fleet.ships if ship.guns and ship.design.gun_range < wanted]
    if short and not holds_fire:
        reach = max(ship.design.gun_range for ship in short)
        yield f"is to keep range {wanted:g}, but the guns of {roll_call(short)} reach no more than {reach}."
    closes = given.manoeuvre and given.manoeuvre.stance in (Stance.CLOSE, Stance.KEEP_RANGE)
    if not (closes or given.target or given.capture or given.chase):
        return
    restraints = Guidelines(
        manoeuvre=now.manoeuvre if now.shuns_battle else None,
        guns=now.guns if holds_fire else None,
        chase=0 if now.chase == 0 else None,
    ).without(given.matters)
    if restraints != Guidelines():
        earlier = say(Standing(guidelines=restraints))
        yield f'still has "{earlier}" from before. To be rid of it, begin with "in battle defaults".'
