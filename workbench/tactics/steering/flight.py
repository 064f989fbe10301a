"""Where a ship that flees, or keeps out of range, would like to be."""

from functools import cached_property

import numpy as np

from workbench.intel.battles import Intent
from workbench.space.board import FAR, Spots
from workbench.space.square_board import FROM_ENEMIES, FROM_FRIENDS
from workbench.space.squares import Direction
from workbench.space.systems import BOARD_SIZE
from workbench.tactics.balance import OUTMATCHED
from workbench.tactics.situation import FULL_FLIGHT, Flags, Floats
from workbench.tactics.steering.choices import LEEWAY, Choice

CROWDED = 1.0
"""The most of a move of flight that a ship gives up to draw away from its friends, outside his reach."""
FREE = 2.0
"""What it is worth besides, in moves, to end where it will be free to leave."""
BUNCHED = 1.0
"""What it gives up, in moves, not to end beside a friend and be seized with him."""
LONG_FLIGHT = 6
"""The most turns under one enemy's guns that a ship reckons with as it flees."""
RALLY, RALLIED = 0.4, 10
"""What a move towards awaited friends is worth, beside one out of reach; and how near is near enough."""
RAID, RAID_IN_PASSING = 3.0, 0.3
"""What a shot at a merchant is worth, in moves of flight: from beyond all harm, and once it is clear."""


class Flight:
    def __init__(self, choice: Choice) -> None:
        self._choice, self._friend, self._foes = choice, choice.friend, choice.foes
        self._situation, self._board = choice.situation, choice.board
        self._spots, self._stride = choice.spots, choice.stride

    def flee(self, friends: Spots) -> Floats:
        """Get out of reach, and keep off the walls or make room to leave. `friends` is where all will be."""
        situation, foes = self._situation, self._foes
        menace = situation.foe_reaches[foes] + situation.foe_strides[foes]
        margins = self._board.distances(situation.foe_spots[foes], self._spots) - menace[:, None]
        least = margins[self._feared[foes]].min(axis=0)
        armed = situation.fighters[foes] | (not situation.fighters[foes].any())
        liking: Floats = (least + 0.2 * margins[armed].mean(axis=0)) / self._stride - self._choice.gripped()
        if self._board.corner:
            return liking + self._choice.detours - self._cornered()
        liking -= CROWDED * (least <= 0) + self._fire_to_come(margins) + self._crowded(friends)
        if least[0] <= 0:
            liking -= self._towards_others(margins)
        return liking + self._choice.detours - 2 * self._choice.exposure

    def _fire_to_come(self, margins: Spots) -> Floats:
        """The volleys that it would take from each spot before it was clear, counting the greatest as 1."""
        situation, foes = self._situation, self._foes
        gains = self._stride - situation.foe_strides[foes, None]
        turns = np.where(gains > 0, 1 - margins / np.maximum(gains, 1), np.inf)
        turns = (margins <= 0) * np.minimum(turns, LONG_FLIGHT)
        factors = (situation.foe_factors * (situation.foe_ranges > 0) * ~situation.runaways * self._feared)[
            foes
        ]
        volleys: Floats = factors @ turns / max(factors.max(), 1)
        return volleys

    def _towards_others(self, margins: Spots) -> Floats:
        """While it runs from some, the cost of nearing others who are coming, and are three moves off."""
        situation, foes = self._situation, self._foes
        coming = self._feared[foes] & (situation.foe_advances[foes] > 0) & (margins[:, 0] > 0)
        short = 3 * situation.foe_strides[foes, None] - margins
        cost: Floats = 0.5 * short[coming].max(axis=0, initial=0) / self._stride
        return cost

    @cached_property
    def _feared(self) -> Flags:
        """By foe. To get away from the rest, it ignores runaways and bears the fire of much weaker ships."""
        strengths, runaways = self._situation.foe_strengths, self._situation.runaways
        if (strengths * ~runaways)[self._foes].any():
            strengths = strengths * ~runaways
        greatest = strengths[self._foes].max()
        upon_it = strengths[self._situation.gaps[self._friend.row] <= self._situation.foe_ranges].sum()
        least = max(min(self._friend.ship.working_factor, greatest) / 2, min(upon_it / 4, greatest / 2))
        feared: Flags = strengths >= least
        return feared

    @property
    def can_outrun_all(self) -> bool:
        return bool((self._situation.foe_strides[self._foes] <= self._stride).all())

    @property
    def may_be_outrun(self) -> bool:
        """Whether a faster enemy is coming or, before any has shown his speed, one could be the faster."""
        situation = self._situation
        speeds = situation.foe_advances * situation.fighters if situation.view.turn else situation.foe_leaps
        return bool((speeds[self._foes] > self._stride).any())

    def keep_off(self, moves_ahead: int = 1) -> Floats:
        """Stay where it is, unless an enemy could have it in reach after so many moves.

        Of spots that are as safe, it prefers those on the board that it is on, which is its chart square.
        """
        situation = self._situation
        foes = self._foes[situation.fighters[self._foes]]
        menace = (
            situation.foe_reaches[foes] + moves_ahead * situation.foe_leaps[foes] + LEEWAY * self._board.pace
        )
        inside = np.maximum(
            menace[:, None] - self._board.distances(situation.foe_spots[foes], self._spots), 0
        )
        liking: Floats = -(inside.max(axis=0, initial=0) + 0.1 * inside.sum(axis=0)) / self._stride
        if self._board.corner:
            return liking - self._cornered() * bool(inside[:, 0].any())
        if inside[:, 0].any():
            liking += self._choice.detours - 1.5e-4 * self._choice.gaps_to(self._friend.at)
            liking -= self._choice.exposure / self._stride
        boards = (self._spots - 1) // BOARD_SIZE
        liking -= 0.5 / self._stride * (boards != boards[0]).any(axis=1)
        return liking

    def trail(self) -> Floats | None:
        """Stay outside their range, level with the foremost friend who is coming up. None unless all run.

        From one of twice its factor it keeps two of his moves in hand, in case he turns.
        """
        situation, front = self._situation, self._choice.front
        foes = self._choice.armed_foes
        if not len(foes) or (situation.foe_courses[foes] > FULL_FLIGHT).any():
            return None
        is_great = situation.foe_factors >= OUTMATCHED * self._friend.ship.guns
        reaches = (situation.foe_ranges + 2 * situation.foe_strides * is_great)[foes, None]
        own, others = (
            (self._board.distances(front.reach.likeliest[foes], spots) - reaches).min(axis=0)
            for spots in (self._spots, situation.friend_spots)
        )
        level = (others - situation.strides)[front.fighting_guns > 0].min(initial=FAR)
        liking: Floats = -np.abs(own - np.clip(level, 1, self._stride)) / self._stride
        return liking - self._choice.exposure / 10

    def rally(self) -> Floats | float:
        """For a ship that waits for friends: the worth of nearing the strongest of them."""
        situation, row = self._situation, self._friend.row
        made = self._choice.front.intents.decisions
        line = (
            f for f in situation.friends if made[f.row].intent is Intent.FIGHT or made[f.row].awaits_friends
        )
        coming = [f for f in line if f.points and f.gun_range and situation.apart[row, f.row] > RALLIED]
        if not coming:
            return 0.0
        chief = max(coming, key=lambda f: (f.ship.guns, -situation.apart[row, f.row]))
        worth: Floats = -RALLY * self._choice.gaps_to(chief.at) / self._stride
        return worth

    def scatter(self, friends: Spots) -> Floats | float:
        """Within the grasp of a ship that could seize them all, it runs another way than these friends.

        But that is never to a spot where he would have it without moving, if it has any other.
        """
        situation, friend, reach = self._situation, self._friend, self._board.tractor_range
        is_caught = situation.gaps[friend.row] + self._stride <= reach + situation.foe_strides
        holders = is_caught & (situation.foe_beams > friend.ship.working_beams)
        if self._board.corner or not holders.any():
            return 0.0
        bunching = (1 - self._board.distances(friends, self._spots) / (2 * reach)).clip(min=0).sum(axis=0)
        is_inside = self._board.distances(situation.foe_spots[holders], self._spots).min(axis=0) <= reach
        liking: Floats = -BUNCHED * np.where(is_inside & ~is_inside.all(), bunching.max(), bunching)
        return liking

    def raid(self) -> Floats | float:
        """For a ship that gives way of itself: the worth of a shot at a merchant; under guns, half a step."""
        friend = self._friend
        if friend.stance or friend.withdrawing or friend.duty.shadows:
            return 0.0
        in_passing = 0.5 / self._stride if self._choice.in_reach()[0] else RAID_IN_PASSING
        worth: Floats = self._choice.shot_at_a_merchant * np.where(self._choice.in_reach(2), in_passing, RAID)
        return worth

    def _cornered(self) -> Floats:
        gaps = np.array([self._board.edge_distances(self._spots, Direction(edge)) for edge in "NESW"])
        cost: Floats = 0.4 * np.maximum(0, 1 - gaps / self._stride).sum(axis=0)
        return cost

    def _crowded(self, friends: Spots) -> Floats | float:
        """It draws away from friends, to spots that will be far enough from the enemy to leave (rule 9.4).

        Above all it keeps from those who are at such a spot, and nearly clear of the others.
        """
        situation, row = self._situation, self._friend.row
        if situation.gaps[row].min() + self._stride < FROM_ENEMIES:
            return 0.0
        others, is_clear = np.delete(friends, row, axis=0), self._is_clear(self._spots)
        apart = self._board.distances(others, self._spots)
        crowding = np.maximum(0, FROM_FRIENDS + 2 - apart)
        near = np.flatnonzero(crowding.any(axis=1))
        is_apart = (self._board.distances(others[near], others) < FROM_FRIENDS - 2).sum(axis=1) == 1
        crowding[near[is_apart & self._is_clear(others[near])]] *= 3
        cost: Floats = 1.5 * crowding.sum(axis=0) / self._stride
        cost[~is_clear] = cost.max()
        cost -= cost.min()
        cost *= CROWDED / max(float(cost.max()), CROWDED)
        cost -= FREE * (is_clear & (apart >= FROM_FRIENDS).all(axis=0))
        return cost

    def _is_clear(self, spots: Spots) -> Flags:
        """Whether each is far enough off to leave from, if the enemy comes on as he did."""
        situation = self._situation
        gaps = self._board.distances(situation.foe_spots, spots) - situation.foe_advances.clip(min=0)[:, None]
        is_clear: Flags = gaps.min(axis=0) >= FROM_ENEMIES
        return is_clear
