"""Sharing a side's guns among targets, after the move (rule 10.2)."""

from collections.abc import Mapping
from heapq import heapify, heappop, heappush

import numpy as np
from numpy.typing import NDArray

from workbench.intel.battles import Intent
from workbench.orders.combat import Plot, Volley
from workbench.rules.odds import ROWS
from workbench.rules.ships import Kind
from workbench.tactics.estimates import SLOWEST
from workbench.tactics.prizes import SOON_FOR_PRIZE, slipping_away
from workbench.tactics.situation import Friend, Situation
from workbench.tactics.weapons.worth import Curve, gains, guns_enough

SAFE_GUNS = 3
"""Even against no defence, which counts as ½, these are 6:1: the best row that cannot destroy (rule 10.2)."""
CARGO = 4
"""In Game I a merchant counts so many times its worth as a ship, for what it may carry and land."""
LAST_RESORT = 0.01
"""What an attack counts for that could not pass the defence last seen."""
STOUT = 3
"""A foe is trusted to keep 1 of each 3 of the defence that he has shown, and 6 guns to that 1 are safe."""


def prize_guns(situation: Situation, foe: int) -> int:
    """The most guns to fire at a foe that is wanted as a prize."""
    contact, guess = situation.contacts[foe], situation.foes[foe]
    holder = situation.friend_at.get(contact.held_by) if contact.held_by else None
    if holder and (not guess.gun_range or _is_sure_of(situation, holder, foe)):
        return 0
    if guess.fragile:
        return int(contact.heading is not None and contact.speed_shown > 0)
    if _is_dangerous(situation, foe):
        most = 3 * guess.factor // 2 if guess.factor > STOUT else SAFE_GUNS
        return guns_enough(guess) if situation.is_in_doubt(foe) else most
    if situation.house.zero_defence == "top":
        return SAFE_GUNS * (not holder and (contact.most_guns > 0 or situation.stalled >= 2))
    trusted = contact.defence_shown // STOUT if guess.factor > STOUT else 0
    return max(SAFE_GUNS, 2 * SAFE_GUNS * trusted)


def is_taken_anyway(situation: Situation, holder: Friend, foe: int) -> bool:
    """A ship that is not told to destroy does not sink a captive in the turn that takes it.

    That is one that can sail, or any at its own star, where a stopped prize holds nobody up.
    Nor does it sooner if that is a hulk, while it has no tasks and no enemy has guns.
    """
    can_wait = situation.foes[foe].hulk and not (holder.duty.busy or situation.foe_ranges.any())
    is_at_home = holder.duty.star is not None and not holder.duty.busy
    is_free = holder.guidelines.capture is None and (situation.foes[foe].speed > 0 or is_at_home)
    return is_free and bool(can_wait or situation.is_last_turn_of_hold(foe))


def _is_sure_of(situation: Situation, holder: Friend, foe: int) -> bool:
    """Only its captive is likely to fire at it, and has half its factor or no turn after this (rule 10.5)."""
    reaches = situation.gaps[holder.row] <= situation.foe_ranges + situation.foe_leaps
    armed = situation.foe_factors[(situation.foe_ranges > 0) & reaches & ~situation.only_running]
    return len(armed) == 1 and (
        situation.is_last_turn_of_hold(foe) or 2 * armed[0] <= holder.ship.working_factor
    )


def _is_dangerous(situation: Situation, foe: int) -> bool:
    """It is no hulk, so winning must come before taking it whole.

    One that limps away, slower than any sound ship, may be a hulk too until a shot has shown its defence.
    """
    contact = situation.contacts[foe]
    is_untried = not (contact.most_guns or contact.defence_shown or contact.factor_lost)
    has_had_time = situation.view.turn > contact.seen_since or (situation.foe_advances <= -SLOWEST).any()
    limps = contact.advance < 0 and contact.most_points < SLOWEST and has_had_time
    may_be_hulk = situation.motionless[foe] or (is_untried and limps)
    is_pressing = situation.is_hard_fought or _is_killing_a_friend(situation, foe)
    return bool(situation.foe_ranges[foe] and not may_be_hulk and is_pressing)


def _is_killing_a_friend(situation: Situation, foe: int) -> bool:
    """He is firing, and a hurt friend of at most half his factor cannot get out of his range in a move."""
    if not situation.firing[foe]:
        return False
    is_caught = situation.gaps[:, foe] + situation.strides <= situation.foe_threats[foe]
    caught = (situation.friends[row] for row in np.flatnonzero(is_caught))
    return any(f.is_hurt and 2 * f.ship.factor <= situation.foe_factors[foe] for f in caught)


class Gunnery:
    """Gives each gun the target where it adds most, so that fire is concentrated but not wasted."""

    def __init__(self, situation: Situation, plots: Mapping[int, Plot]) -> None:
        """`plots` is by row. The volleys that they give count towards each attack."""
        self._situation = situation
        friends = situation.friends
        self._captures = [bool(plots[friend.row].capture) for friend in friends]
        self._left = np.array([_free_guns(friend, plots[friend.row]) for friend in friends], dtype=np.int64)
        self._reach = (situation.gaps <= situation.gun_ranges[:, None]) & (self._left > 0)[:, None]
        self._options = self._reach.sum(axis=1)
        self._sighted: set[tuple[int, int]] = set()
        self._aimed = [0] * len(situation.foes)
        self._captors = [friend for friend in friends if self._captures[friend.row]]
        self._spared = [
            not lost and self._is_a_prize(foe) for foe, lost in enumerate(slipping_away(situation))
        ]
        self._volleys: list[dict[int, int]] = [{} for _ in friends]
        self._merciful: set[int] = set()
        """The foes at whom a captor fires, so that the hits will stop at a hulk (rule 10.3)."""
        for plot in plots.values():
            for volley in plot.fire or ():
                if (foe := situation.foe_numbered.get(volley.contact)) is not None:
                    self._aimed[foe] += (plot.guns or 0) if volley.guns is None else volley.guns
                    if plot.capture:
                        self._merciful.add(foe)

    def volleys(self) -> list[tuple[Volley, ...]]:
        """By row."""
        situation = self._situation
        shooters = np.flatnonzero(self._options).tolist()
        self._break_holds()
        for row in shooters:
            self._obey(situation.friends[row])
        for capture in (True, False):
            rows = [row for row in shooters if self._captures[row] is capture and self._left[row]]
            for battery in [rows] if situation.house.combine_fire else [[row] for row in rows]:
                self._concentrate(battery, capture)
        return [
            tuple(Volley(situation.contacts[foe].number, guns) for foe, guns in sorted(volleys.items()))
            for volleys in self._volleys
        ]

    def _is_a_prize(self, foe: int) -> bool:
        """A wrestler or captor holds it, or is about to; or it is in the last turn of any hold."""
        situation, contact = self._situation, self._situation.contacts[foe]
        if holder := situation.friend_at.get(contact.held_by) if contact.held_by else None:
            is_wanted = self._captures[holder.row] or holder.ship.design.kind is Kind.WRESTLER
            return is_wanted or is_taken_anyway(situation, holder, foe)
        if not self._captors:
            return False
        is_hulk = not (situation.foes[foe].fragile or situation.foe_factors[foe])
        is_harmless = is_hulk or (situation.merchants[foe] and not situation.runners[foe])
        at_hand = situation.gaps[:, foe] <= (1 + is_harmless) * situation.board.tractor_range
        captors = (f for f in self._captors if f.ship.working_beams > situation.foe_beams[foe])
        gains = np.maximum(situation.strides - situation.foe_strides[foe], 0)
        in_time = is_hulk & (situation.gaps[:, foe] <= situation.board.tractor_range + SOON_FOR_PRIZE * gains)
        return any(at_hand[f.row] or (in_time[f.row] and f.counter.intent is Intent.FIGHT) for f in captors)

    def _can_hit(self, row: int, foe: int) -> bool:
        """The true range is worked out only for shots that are about to be taken."""
        if self._reach[row, foe] and (row, foe) not in self._sighted:
            friend, situation = self._situation.friends[row], self._situation
            self._reach[row, foe] = situation.board.in_range(
                friend.at, situation.contacts[foe].at, friend.gun_range
            )
            self._sighted.add((row, foe))
        return bool(self._reach[row, foe])

    def _fire(self, row: int, foe: int, guns: int) -> None:
        self._volleys[row][foe] = self._volleys[row].get(foe, 0) + guns
        self._left[row] -= guns
        self._aimed[foe] += guns
        if self._captures[row]:
            self._merciful.add(foe)

    def _is_careful(self, foe: int, capture: bool) -> bool:
        """Once a captor has fired at him, the others too keep to what is safe for a prize."""
        return capture or self._spared[foe] or foe in self._merciful

    def _curve(self, foe: int, capture: bool) -> Curve:
        situation = self._situation
        careful = self._is_careful(foe, capture)
        is_wanted_whole = careful and not _is_dangerous(situation, foe)
        if is_wanted_whole and not (capture or foe in self._merciful or situation.foes[foe].fragile):
            # Only a captor's hits stop at a hulk (rule 10.3).
            return np.zeros(1)
        curve = gains(situation.foes[foe], situation.house.zero_defence, is_wanted_whole)
        return curve[: prize_guns(situation, foe) + 1] if careful else curve

    def _obey(self, friend: Friend) -> None:
        """Fire as the `target` guideline says, passing on only the guns that could add nothing."""
        row, situation = friend.row, self._situation
        named = situation.preferred(friend)
        for foe in () if named is None else named[self._reach[row, named]].tolist():
            careful = self._is_careful(foe, self._captures[row])
            enough = (
                int(self._curve(foe, self._captures[row]).argmax())
                if careful
                else guns_enough(situation.foes[foe])
            )
            wanted = enough - self._aimed[foe] * (situation.house.combine_fire or situation.foes[foe].fragile)
            if wanted > 0 and self._left[row] and self._can_hit(row, foe):
                self._fire(row, foe, min(wanted, int(self._left[row])))
            if not self._left[row]:
                return

    def _break_holds(self) -> None:
        """One outside shot at a holder starts its count towards capture again (rule 10.5).

        With no free ship in range, two captives do it for each other.
        """
        situation = self._situation
        holders = [friend.counter.held_by for friend in situation.friends]
        for foe, contact in enumerate(situation.contacts if any(holders) else ()):
            if contact.at in holders:
                rows = np.flatnonzero(self._reach[:, foe] & (self._left > 0)).tolist()
                able = [row for row in rows if self._can_hit(row, foe)]
                free = [row for row in able if holders[row] != contact.at]
                for row in free[:1] or able[:2] * (holders.count(contact.at) > 1):
                    self._fire(row, foe, 1)

    def _concentrate(self, battery: list[int], capture: bool) -> None:
        """Take the attack with the best gain for each gun, again and again. Fewest choices fire first."""
        rows = np.array(sorted(battery, key=lambda row: self._options[row]), dtype=np.intp)
        queue = [(-np.inf, foe) for foe in np.flatnonzero(self._reach[rows].any(axis=0)).tolist()]
        heapify(queue)
        while queue and self._left[rows].any():
            _, foe = heappop(queue)
            able = rows[self._reach[rows, foe] & (self._left[rows] > 0)]
            rate, guns = self._best_attack(foe, int(self._left[able].sum()), capture, rows)
            if rate <= 0:
                continue
            if not queue or (-rate, foe) <= queue[0]:
                self._attack(foe, guns, able.tolist())
                rate = np.inf
            heappush(queue, (-rate, foe))

    def _best_attack(self, foe: int, most: int, capture: bool, rows: NDArray[np.intp]) -> tuple[float, int]:
        """The best gain for each further gun at a foe, and how many guns give it."""
        situation, curve, aimed = self._situation, self._curve(foe, capture), self._aimed[foe]
        share = situation.urgency[foe] * (
            CARGO if situation.merchants[foe] and not situation.board.corner else 1
        )
        if aimed + most < ROWS[0].ratio * situation.contacts[foe].defence_shown:
            share *= LAST_RESORT
        if not (situation.house.combine_fire or situation.foes[foe].fragile):
            others, aimed = aimed, self._volleys[rows[0]].get(foe, 0)
            share *= 1 - curve[min(others - aimed, len(curve) - 1)] / max(curve.max(), 1e-9) / 2
        further = curve[aimed + 1 : aimed + 1 + most]
        if not len(further):
            return 0.0, 0
        each = (further - curve[aimed]) / np.arange(1, len(further) + 1)
        best = int(each.argmax())
        return round(float(each[best] * share), 9), best + 1

    def _attack(self, foe: int, guns: int, able: list[int]) -> None:
        """Make the attack, unless blocked lines of fire leave too few guns for it."""
        shares = {}
        for row in able:
            if guns and self._can_hit(row, foe):
                shares[row] = min(guns, int(self._left[row]))
                guns -= shares[row]
        for row, share in shares.items() if not guns else ():
            self._fire(row, foe, share)


def _free_guns(friend: Friend, plot: Plot) -> int:
    if plot.fire is not None or not friend.gun_range or friend.counter.holds_fire:
        return 0
    return max(0, min(plot.guns or 0, friend.ship.guns))
