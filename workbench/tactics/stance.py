"""Whether a ship means to get away, which lets it leave as soon as rule 9.4 allows."""

from workbench.intel.battles import Counter
from workbench.orders.combat import Guidelines, Stance
from workbench.rules.ships import Kind


def is_withdrawing(counter: Counter) -> bool:
    """Its factor is down to the share that `withdraw at` names."""
    ship, share = counter.ship, counter.guidelines and counter.guidelines.withdraw_at
    return bool(ship and share and ship.design.factor and 100 * ship.factor <= share * ship.design.factor)


def is_fleeing(counter: Counter) -> bool:
    """It withdraws, is told to flee, or is unarmed with no other work."""
    ship, guidelines = counter.ship, counter.guidelines or Guidelines()
    if ship is None or is_withdrawing(counter):
        return ship is not None
    if ship.goodies and counter.delivered < (guidelines.land_gu or 0):
        return False
    if guidelines.manoeuvre:
        return guidelines.manoeuvre.stance is Stance.FLEE
    gulping = ship.design.kind is Kind.GULPER and guidelines.clear_offal
    return not (ship.guns or ship.working_beams or gulping)
