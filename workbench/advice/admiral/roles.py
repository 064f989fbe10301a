"""What a fleet is for. The first word of its name says so, and that is all the memory the admiral has."""

from enum import StrEnum

from workbench.advice.admiral.temperament import Traits
from workbench.intel.fleets import Fleet
from workbench.orders.combat import BeamUse, Guidelines, Priority
from workbench.orders.conditions import EnemyHas, EnemyLooks, Look, Not
from workbench.orders.standing import OnMeeting, Option, Standing
from workbench.rules.ships import Kind, Ship, Size

LIGHT = 3
"""The largest factor of a ship that is used alone, to scout or stand picket."""


class Role(StrEnum):
    SETTLER = "Settler"
    CONVOY = "Convoy"
    EXPLORER = "Explorer"
    PICKET = "Picket"
    SQUADRON = "Squadron"
    GUARD = "Guard"
    INVALID = "Invalid"

    @property
    def sails_alone(self) -> bool:
        return self in (Role.SETTLER, Role.EXPLORER, Role.PICKET)


def role_named(fleet: Fleet) -> Role | None:
    """A convoy that has lost the use of its merchants or of its escort is one no longer."""
    first, _, rest = fleet.name.partition(" ")
    role = next((role for role in Role if role == first and rest[:1].isdigit()), None)
    carries = {
        bool(ship.design.hold)
        for ship in fleet.ships
        if not needs_repair(ship) and ship.design.kind is not Kind.SPY
    }
    return None if role is Role.CONVOY and carries != {True, False} else role


def needs_repair(ship: Ship) -> bool:
    design = ship.design
    if design.fragile:
        return ship.speed < design.speed
    return ship.asteroid_damage or 3 * ship.factor < 2 * design.factor or 3 * ship.speed < 2 * design.speed


def role_for(ship: Ship, present: Role | None) -> Role:
    """The work that suits a ship. It keeps its present work if it can."""
    design = ship.design
    is_light = design.kind is Kind.WARSHIP and design.factor <= LIGHT
    if needs_repair(ship) and not (is_light and ship.speed and present is Role.EXPLORER):
        return Role.INVALID
    if design.kind is Kind.MERCHANT:
        return Role.CONVOY if present is Role.CONVOY else Role.SETTLER
    if design.kind is Kind.SPY:
        return Role.EXPLORER
    if present in (Role.CONVOY, Role.GUARD) or (is_light and present is Role.EXPLORER):
        return present
    if is_light:
        return Role.PICKET
    return Role.SQUADRON if design.speed >= 7 else Role.GUARD


def standing_for(role: Role, traits: Traits, ships: list[Ship]) -> Standing:
    kinds = {ship.design.kind for ship in ships}
    if not any(ship.guns or ship.working_beams for ship in ships):
        return Standing(OnMeeting(Option.RETREAT, Not(EnemyLooks(Look.UNARMED))))
    if role is Role.INVALID:
        return Standing(OnMeeting(Option.RETREAT))
    if role is Role.EXPLORER:
        return Standing(OnMeeting(Option.RETREAT, EnemyHas(Size.SCOUTS), Option.ATTACK_AND_PURSUE))
    if role is Role.PICKET:
        holds_its_post = OnMeeting(Option.RETREAT, EnemyHas(Size.GUNBOATS), Option.ATTACK)
        return Standing(OnMeeting(Option.ATTACK_AND_PURSUE, EnemyLooks(Look.SMALLER), or_else=holds_its_post))
    if role is Role.CONVOY:
        return Standing(OnMeeting(Option.RETREAT, EnemyLooks(Look.LARGER), Option.ATTACK))
    guidelines = Guidelines(
        target=Priority.WEAKEST if role is Role.GUARD else None,
        capture=True if role is Role.SQUADRON and traits.withdraw_at == 0 else None,
        beams=BeamUse.SWING if Kind.WRESTLER in kinds else None,
        withdraw_at=traits.withdraw_at or None if role is Role.SQUADRON else None,
        lay_offal=Kind.DEFECATOR in kinds or None,
        clear_offal=Kind.GULPER in kinds or None,
    )
    return Standing(OnMeeting(Option.ATTACK), guidelines=guidelines if guidelines != Guidelines() else None)
