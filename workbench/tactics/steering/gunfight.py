"""Where a ship that fights, and has no manoeuvre in its guidelines, would like to be."""

from functools import cached_property

import numpy as np

from workbench.space.board import Spots
from workbench.tactics.balance import LEVEL, NEARLY_EVEN, OUTMATCHED
from workbench.tactics.errands import uses_beams
from workbench.tactics.situation import Flags, Floats
from workbench.tactics.steering.choices import LEEWAY, PULL, Choice
from workbench.tactics.steering.dangers import Dangers

CAUTION = 0.6
"""The share of a shot's value that is lost when every foe weighed can fire back."""
FREE_VOLLEY = 0.9
"""The same, for a ship that outranges an enemy who is coming, and so may fire unanswered."""
STEADFAST = 0.35
"""The same, while a friend is under fire: too little ever to be worth the loss of a shot."""
DOUBT = 0.3
"""What it costs to have a shot only if he moves as expected. The weaker side leaves him to come."""
GRASP = 1.0
"""What it is worth to seize beaten ships, beside a sure shot's 1."""
MERCHANT = 0.8
"""What it is worth to have a merchant in range as well, since one gun stops it (rule 10.4)."""
UNANSWERED = 0.5
"""What it costs to end under guns of its own factor with no shot, beside a sure shot's 1."""

ALONE = 2.5
"""What it costs a light ship to be the only one in his range, beside a sure shot's 1."""
BACKS_OFF = 0.3
"""The least chance that an enemy who could step out of a great ship's range does so."""
MARGIN = 2
"""The steps allowed for a wrong guess at where an enemy will be."""


class Gunfight:
    def __init__(self, choice: Choice) -> None:
        self._choice, self._friend, self._front = choice, choice.friend, choice.front
        self._situation, self._board = choice.situation, choice.board
        self._dangers = Dangers(choice)
        self._foe = int(choice.quarry[0])
        self._gap = int(self._situation.gaps[self._friend.row, choice.quarry].min())
        self._quarry_speed = int(self._situation.foe_speeds_feared[self._foe])

    @property
    def waits_for_the_line(self) -> bool:
        return bool(self._front.lag and self._gap > (self._friend.gun_range or self._board.tractor_range))

    def keep_level(self) -> Floats:
        """Come on no faster than the line, so as not to draw fire before it can answer."""
        choice, situation, reach = self._choice, self._situation, self._friend.gun_range
        safe = situation.foe_reaches[self._foe] + situation.foe_leaps[self._foe]
        wanted = min(max(reach, self._front.line_range) + self._front.lag, max(choice.ranges[0], safe, reach))
        liking: Floats = -np.abs(choice.ranges - wanted) / choice.stride - choice.straight(wanted)
        liking -= (1 - choice.shot) * choice.exposure + UNANSWERED * self._dangers.fire_wasted()
        return liking - choice.gripped(by_any=not self._board.corner)

    def liking(self, friends: Spots, to_move: Flags) -> Floats:
        """The longest range at which it can fire, arriving there with the rest.

        `friends` is where each ship will be, or still is if it is yet `to_move`.

        After a turn in which nothing happened it presses nearer, lest the battle die out (rule 9.6).
        """
        choice, reach = self._choice, self._friend.gun_range
        wanted = min(reach * (1 - min(self._situation.stalled, 2) / 4), self._firing_range())
        liking = choice.shot * (1 - self._caution * choice.exposure)
        liking -= PULL * (np.abs(choice.ranges - wanted) + 2 * self._misplaced()) / choice.stride
        if self._situation.superiority >= 1 and not self._board.corner:
            liking += GRASP * self._chance_to_hold() - DOUBT * self._could_lose_him()
        liking -= self._dangers.trespass(friends, to_move)
        if not self._board.corner:
            liking += MERCHANT * choice.shot_at_a_merchant - self._dangers.under_stopped_guns()
            liking -= UNANSWERED * (self._falls_short() + self._dangers.fire_wasted())
        liking -= self.ahead_of_friends(friends, to_move)
        return liking - choice.gripped(by_any=not self._board.corner) - choice.straight(wanted)

    def ahead_of_friends(self, friends: Spots, to_move: Flags) -> Floats | float:
        """Until a friend is under fire, the cost of each spot that is out of step with the rest."""
        if self._board.corner or self._situation.under_fire.any():
            return 0.0
        return ALONE * self._alone(friends, to_move) + self._out_of_line(friends, to_move)

    def _alone(self, friends: Spots, to_move: Flags) -> Floats | float:
        """From each spot, the chance that it would take the first volley while its great friends had no shot.

        They are of twice its factor and longer range, have a third of the side's guns, and have been steered.
        """
        situation, friend, front = self._situation, self._friend, self._front
        guns = front.fighting_guns
        great = ~to_move & (guns >= OUTMATCHED * friend.ship.guns) & (situation.gun_ranges > friend.gun_range)
        if 3 * guns[great].sum() < max(guns.sum(), 1):
            return 0.0
        gaps = front.reach.gaps(friends[great], self._choice.quarry).min(axis=0)
        contact = situation.contacts[self._foe]
        lies_still = contact.heading is None and contact.seen_since < situation.view.turn
        now = self._board.distances(situation.foe_spots[[self._foe]], friends[great])[0]
        is_sure = now + self._quarry_speed <= situation.gun_ranges[great]
        is_silent = (gaps > situation.gun_ranges[great] - MARGIN * (not lies_still)) & ~is_sure
        silent = np.maximum(is_silent, BACKS_OFF * ~is_sure) @ guns[great] / guns[great].sum()
        foes = self._choice.armed_foes
        is_exposed = front.reach.gaps(self._choice.spots, foes) <= situation.foe_ranges[foes, None, None]
        chance: Floats = (front.reach.chances[self._foe] * silent) @ is_exposed.any(axis=0)
        return chance

    def _out_of_line(self, friends: Spots, to_move: Flags) -> Floats | float:
        """The moves by which each spot is before or behind the ships of its range that began beside it."""
        situation, friend, choice = self._situation, self._friend, self._choice
        peers = ~to_move & (situation.gun_ranges == friend.gun_range) & (self._front.fighting_guns > 0)
        peers &= (situation.apart[friend.row] <= LEVEL) & (situation.strides == choice.stride)
        if not peers.any():
            return 0.0
        line = self._board.distances(self._front.reach.likeliest[choice.quarry], friends[peers]).min(axis=0)
        moves: Floats = np.maximum(np.abs(choice.ranges - line.mean()) - MARGIN, 0) / choice.stride
        return moves

    @cached_property
    def _quarry_gaps(self) -> Spots:
        """By quarry and by spot, to where he now is."""
        return self._board.distances(self._situation.foe_spots[self._choice.quarry], self._choice.spots)

    def _falls_short(self) -> Flags | bool:
        """The spots under longer guns that give no shot if he lies still, when others would give one."""
        situation, reach = self._situation, self._friend.gun_range
        gaps = self._quarry_gaps.min(axis=0)
        his = situation.foe_ranges[self._choice.quarry].max()
        is_short: Flags = (gaps > reach) & (gaps <= his)
        return is_short if gaps.min() <= reach and not self._front.reach.runs[self._foe] else False

    def _could_lose_him(self) -> Flags:
        """The spots from which every quarry could move out of range, whatever he is expected to do."""
        situation, quarry = self._situation, self._choice.quarry
        furthest = self._quarry_gaps + situation.foe_strides[quarry, None]
        unsure: Flags = furthest.min(axis=0) > self._friend.gun_range
        return unsure

    def _chance_to_hold(self) -> Floats | float:
        """From each spot, of seizing a foe who is near, has it in range anyway, and could else get away."""
        situation, friend, reach = self._situation, self._friend, self._front.reach
        gaps, stride = situation.gaps[friend.row], self._choice.stride
        prey = np.flatnonzero(
            (situation.foe_beams < friend.ship.working_beams * uses_beams(friend))
            & (situation.foe_strides >= stride)
            & (gaps <= self._board.tractor_range + stride)
            & (gaps + stride <= situation.foe_ranges)
        )
        if friend.is_hurt or not (reach.daunted and len(prey)):
            return 0.0
        chances = reach.within(reach.gaps(self._choice.spots, prey), self._board.tractor_range, prey)
        share: Floats = chances.mean(axis=0)
        return share

    @cached_property
    def _stands_by(self) -> bool:
        """While a friend is under fire, to keep out of range would only leave all the fire to him."""
        is_free = not (self._friend.is_hurt or self._board.corner)
        return is_free and self._situation.has_a_friend_under_fire(self._friend)

    @property
    def _caution(self) -> float:
        situation = self._situation
        if situation.stalled or self._shares_the_fire or self._may_escape:
            return 0
        if self._stands_by:
            return STEADFAST
        outranges = situation.foe_ranges[self._choice.quarry].max() < self._friend.gun_range
        return FREE_VOLLEY if outranges and situation.foe_advances[self._foe] > 0 else CAUTION

    def _misplaced(self) -> Spots | int:
        """By where he now is, the steps that a spot is nearer than a sure shot needs, or too far for one."""
        if self._board.corner:
            return 0
        situation, friend = self._situation, self._friend
        gaps = self._quarry_gaps.min(axis=0)
        too_far: Spots = np.maximum(gaps - friend.gun_range, 0) * self._stands_by
        is_stronger = situation.guns >= NEARLY_EVEN * situation.foe_factors[situation.foe_ranges > 0].sum()
        is_matched = (situation.gaps[friend.row] <= friend.gun_range) & (
            situation.foe_ranges >= friend.gun_range
        )
        if (is_matched & ~(situation.lifeless & (situation.view.turn > 0))).any() and not friend.is_hurt:
            sure = friend.gun_range - min(self._quarry_speed + MARGIN, situation.foe_leaps[self._foe])
            too_far = np.maximum(gaps - (sure if is_stronger else max(self._gap, sure)), 0)
        if self._front.reach.runs[self._foe] or self._may_escape or situation.stalled:
            return too_far
        is_sure = friend.is_hurt and self._gap <= friend.gun_range
        near_enough = self._gap if is_sure else min(self._gap, friend.gun_range - self._quarry_speed)
        misplaced: Spots = too_far + np.maximum(near_enough - gaps, 0)
        return misplaced

    @cached_property
    def _shares_the_fire(self) -> bool:
        """It outranges its quarry, but a good part of the line does not, so it does not hang back."""
        return bool(
            0 < self._front.short_range <= self._situation.foe_ranges[self._foe] < self._friend.gun_range
        )

    def _firing_range(self) -> int:
        """Short of its longest if the quarry may run.

        It stays outside a shorter range than its own, unless that would let a beaten enemy get away. It
        follows a faster one who runs, and does not back away where that could not take it out of his range,
        or from one who is stopped and cannot reach it.
        """
        situation, board, friend, stride = self._situation, self._board, self._friend, self._choice.stride
        foe, reach, speed = self._foe, self._front.reach, self._quarry_speed
        his, contact = int(situation.foe_reaches[foe]), situation.contacts[foe]
        longest = his if self._shares_the_fire else friend.gun_range
        restless = bool(friend.presses or contact.speed_shown or contact.most_guns)
        may_run = his > longest or (not friend.is_hurt and (reach.daunted or his + restless > longest))
        slack = 0 if board.corner else LEEWAY if reach.runs[foe] else speed * may_run
        gap = int(situation.gaps[friend.row, foe])
        if his < gap and not (situation.foe_leaps[foe] and speed) and not board.corner:
            longest = min(longest, gap)
        is_caught = contact.most_points and speed > stride and gap + stride <= his
        if is_caught and not board.corner:
            longest = min(longest, max(gap, 2 * board.tractor_range) + slack * (not reach.runs[foe]))
        has_more_to_catch = self._front.escaping.sum() > self._front.escaping[foe] and not friend.is_hurt
        may_get_off = speed > stride or has_more_to_catch or (his >= longest and 2 * speed > stride)
        if reach.runs[foe] and may_get_off and not board.corner:
            kept = 0 if speed > stride or self._is_losing_one else int(self._choice.ranges[0])
            return min(longest - slack, max(kept, 2 * board.tractor_range))
        return max(longest - slack, his + 1 if his < longest and not self._may_escape else 0)

    @property
    def _may_escape(self) -> bool:
        """The quarry is beaten, and fast enough to get away if given any room."""
        is_fast = self._front.reach.daunted and self._quarry_speed >= self._choice.stride
        return bool(is_fast or self._is_losing_one)

    @cached_property
    def _is_losing_one(self) -> bool:
        """In a rout, one of the runners that it has in range is the faster, though the nearest may not be."""
        situation, friend, quarry = self._situation, self._friend, self._choice.quarry
        is_fast = self._front.escaping & (situation.foe_strides > self._choice.stride)
        in_range = situation.gaps[friend.row] <= friend.gun_range
        return bool((is_fast & in_range)[quarry].any() and not friend.is_hurt)
