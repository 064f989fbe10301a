"""The jobs that take particular ships out of the line: landing, seizing and towing."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from workbench.intel.battles import Goal
from workbench.orders.combat import BeamUse
from workbench.rules.ships import Cargo, Kind, Ship, fewest_covering
from workbench.space.layout import Spot
from workbench.tactics.estimates import SLOWEST
from workbench.tactics.prizes import Prizes
from workbench.tactics.situation import Flags, Friend, Situation


class Landing(NamedTuple):
    planet: Spot
    gu: int


def nearest_value(situation: Situation, spot: Spot) -> Spot | None:
    values = situation.view.layout.values
    return min(values, key=lambda value: (situation.board.distance(spot, value), value), default=None)


def landings(situation: Situation) -> dict[int, Landing]:
    """By row: who is to land, and with what. A fleet's `land N GU` falls to its nearest carriers."""
    mission, board = situation.view.mission, situation.board
    invading = mission is not None and mission.goal is Goal.STAR and situation.view.viewer in mission.runners
    merchants = [friend for friend in situation.friends if friend.ship.design.kind is Kind.MERCHANT]
    bound = [(friend, planet) for friend in merchants if (planet := nearest_value(situation, friend.at))]
    promised: dict[str | None, int] = {}
    for friend in merchants:
        promised[friend.counter.fleet] = promised.get(friend.counter.fleet, 0) + friend.counter.delivered
    found = {}
    for friend, planet in sorted(bound, key=lambda pair: board.distance(pair[0].at, pair[1])):
        if not (friend.ship.speed or friend.counter.towed_by or board.beside_body(friend.at, planet)):
            continue
        gu = _load(friend.ship, (friend.guidelines.land_gu or 0) - promised[friend.counter.fleet])
        promised[friend.counter.fleet] += gu
        if gu or invading:
            found[friend.row] = Landing(planet, gu)
    return found


def _load(ship: Ship, wanted: int) -> int:
    """The least that it can put down to meet what is wanted, since an SGU cannot be split (rule 4.2)."""
    gu, sgu = fewest_covering(max(wanted, 0), ship.gu, ship.sgu) or (ship.gu, ship.sgu)
    return gu + Cargo.SGU.room * sgu


def uses_beams(friend: Friend) -> bool:
    counter = friend.counter
    busy = counter.held_by or counter.landed or counter.holds_fire or counter.surrendering
    return bool(friend.ship.working_beams and not busy and friend.guidelines.beams is not BeamUse.OFF)


def keeps_hold(situation: Situation, friend: Friend) -> bool:
    """It stays by a captive, unless it has guns and another enemy could spoil the count (rule 10.5)."""
    if friend.at not in situation.holders:
        return False
    free = np.array([contact.held_by != friend.at for contact in situation.contacts])
    is_under_fire = (
        free & ~situation.only_running & (situation.gaps[friend.row] <= situation.foe_ranges)
    ).any()
    return not (friend.gun_range and is_under_fire)


def pins_ships(situation: Situation, friend: Friend) -> bool:
    """Though its count may be spoilt, it keeps some that are worth sinking."""
    if friend.at not in situation.holders or keeps_hold(situation, friend):
        return False
    held = zip(situation.contacts, situation.foes, strict=True)
    return any(
        contact.held_by == friend.at and (foe.fragile or (foe.gun_range and foe.speed))
        for contact, foe in held
    )


def seizures(
    situation: Situation, fighting: Mapping[int, Flags], tough: Flags, sent: Mapping[int, int]
) -> dict[int, int]:
    """By row: the foe that each ship is to get, or keep, its beams on.

    `fighting` gives the foes that each ship will move for. The `tough` are sooner taken than sunk.
    Those that are `sent` have their prizes already.
    """
    able = [friend for friend in situation.friends if friend.row in fighting and uses_beams(friend)]
    hunters = [f for f in able if f.guidelines.capture or not f.gun_range or tough.any()]
    keepers = (f for f in able if keeps_hold(situation, f) and (f in hunters or f.stance is None))
    found = {friend.row: situation.holders[friend.at] for friend in keepers} | dict(sent)
    claimed = situation.foes_held.copy()
    claimed[list(sent.values())] = True
    free = [f for f in hunters if f.row not in found and not _is_needed(situation, f, fighting)]
    prey = {friend.row: _prey(situation, friend, tough) & fighting[friend.row] for friend in free}

    turns = situation.gaps / np.maximum(situation.strides[:, None] - situation.foe_strides, 0.5)

    def soonest(friend: Friend) -> float:
        wanted = _first_prey(situation, friend, prey[friend.row], claimed)
        return float(turns[friend.row, wanted].min(initial=np.inf))

    # The best placed captor chooses a prize, which goes to whichever would overtake it first.
    free.sort(key=soonest)
    while free:
        chosen = free[0]
        if (wanted := _first_prey(situation, chosen, prey[chosen.row], claimed)).any():
            foe = Prizes(situation, chosen).first(wanted)
            chosen = min((f for f in free if prey[f.row][foe]), key=lambda f: float(turns[f.row, foe]))
            found[chosen.row], claimed[foe] = foe, True
        free = [friend for friend in free if friend is not chosen]
    return found


def _first_prey(situation: Situation, friend: Friend, prey: Flags, claimed: Flags) -> Flags:
    """Of its prey, those that it can overtake and no friend has claimed; and of them, any that can fire."""
    if friend.ship.towing:
        is_slower = situation.foe_strides < situation.strides[friend.row]
        prey = prey & (is_slower | ~situation.foe_headings.any(axis=1))
    if friend.gun_range or (prey & ~claimed).any():
        prey = prey & ~claimed
    threats = prey & (situation.foe_ranges > 0) & ~situation.lifeless & _near(situation, friend)
    return threats if friend.gun_range and threats.any() else prey


def _is_needed(situation: Situation, friend: Friend, fighting: Mapping[int, Flags]) -> bool:
    """No ship with guns can be spared for an errand while it has a live enemy to beat in a hard fight."""
    live = (situation.foe_ranges > 0) & ~situation.lifeless & fighting.get(friend.row, False)
    return bool(friend.gun_range and live.any() and situation.is_hard_fought)


def _prey(situation: Situation, friend: Friend, tough: Flags) -> Flags:
    """A wrestler goes for any ship that it can hold. So does a captor, once his side has the upper hand."""
    prey: Flags = situation.foe_beams < friend.ship.working_beams
    if not friend.guidelines.capture:
        return prey & tough & (not in_danger(situation, friend)) if friend.gun_range else prey
    doubtful = situation.lifeless & (situation.view.turn > 0)
    armed = (situation.foe_ranges > 0) & ~doubtful
    menacing = armed & _near(situation, friend) & ~situation.runaways
    prey |= doubtful
    if not friend.gun_range:
        return prey
    prey &= ~_covered(situation, friend)
    if not menacing.any() and (prey & ~armed).any():
        return prey & ~armed
    return prey & (not situation.is_hard_fought)


def _covered(situation: Situation, friend: Friend) -> Flags:
    """The stopped foes that can wait, while runners of twice its factor could turn and have them in range."""
    runners = situation.only_running & (situation.foe_ranges > 0) & (situation.foe_strides >= SLOWEST)
    covers = (situation.foes_apart <= situation.foe_threats) & runners
    covered: Flags = (covers @ situation.foe_factors >= 2 * friend.ship.guns) & (situation.foe_strides == 0)
    return covered


def _near(situation: Situation, friend: Friend) -> Flags:
    near: Flags = situation.gaps[friend.row] <= situation.foe_ranges + 2 * situation.foe_strides
    return near


def in_danger(situation: Situation, friend: Friend) -> bool:
    return bool((_near(situation, friend) & (situation.foe_ranges > 0) & ~situation.runaways).any())


def salvage(situation: Situation, fighting: Mapping[int, Flags] | None = None) -> dict[int, Friend]:
    """By row: the prize or wreck that each ship under `capture` is to take in tow, once it is safe."""
    adrift = [f for f in situation.friends if not (f.ship.speed or f.counter.towed_by or f.counter.landed)]
    if not adrift:
        return {}
    tugs = [f for f in situation.friends if f.guidelines.capture and f.points and not f.ship.towing]
    tugs = [tug for tug in tugs if tug.at not in situation.holders and not in_danger(situation, tug)]
    tugs = [tug for tug in tugs if not _is_needed(situation, tug, fighting or {})]
    found: dict[int, Friend] = {}
    for wreck in adrift:
        able = [tug for tug in tugs if tug.row not in found and tug.ship.can_tow(wreck.ship)]
        if able and not wreck.counter.held_by:
            gaps = [situation.board.distance(tug.at, wreck.at) for tug in able]
            found[able[gaps.index(min(gaps))].row] = wreck
    return found
