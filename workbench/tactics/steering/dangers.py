"""The enemy fire that a ship which fights has no need to bear."""

import numpy as np

from workbench.space.board import FAR, Spots
from workbench.tactics.balance import LEVEL, NEARLY_EVEN, OUTMATCHED
from workbench.tactics.reach import STAY
from workbench.tactics.situation import Flags, Floats
from workbench.tactics.steering.choices import Choice

LONG_CHASE = 3
"""So many turns under the guns of one who runs are too many for a first shot."""
RUINOUS = 2
"""More than so many times its factor in guns is no worse."""
MAY_STAY = 0.5
"""The least chance that one with longer guns lies still, unless he runs and must be followed."""


class Dangers:
    def __init__(self, choice: Choice) -> None:
        self._choice, self._friend, self._front = choice, choice.friend, choice.front
        self._situation, self._board = choice.situation, choice.board

    def fire_wasted(self) -> Floats | float:
        """By spot, the fire that it would likely bear for nothing, in times its own factor.

        That is with no shot at an armed enemy, and with none sooner than if it had kept just out of range.
        After a quiet turn, the side's longest guns press on regardless (rule 9.6).
        """
        situation, choice, friend, reach = self._situation, self._choice, self._friend, self._front.reach
        foes = choice.armed_foes
        leads = friend.gun_range >= self._front.longest_range
        if (situation.stalled and leads) or self._board.corner or not (len(foes) and friend.gun_range):
            return 0.0
        chief = foes[situation.gaps[friend.row, foes].argmin()]
        gaps = reach.gaps(choice.spots, foes)
        fire = np.tensordot(situation.foe_factors[foes], gaps <= situation.foe_ranges[foes, None, None], 1)
        drawn = self._board.distances(situation.friend_spots[[friend.row]], reach.spots[chief])[0]
        gains = np.maximum(choice.stride - np.maximum(drawn - situation.gaps[friend.row, chief], 0), 1e-3)
        turns = np.ceil((gaps.min(axis=0) - friend.gun_range) / gains[:, None])
        from_outside = np.ceil((situation.foe_ranges[foes].max() + 1 - friend.gun_range) / gains)
        from_outside = np.where(gains < choice.stride / 2, np.minimum(from_outside, LONG_CHASE), from_outside)
        is_wasted = (turns > 0) & ((turns >= from_outside[:, None]) | (chief not in choice.quarry))
        chances = reach.chances[chief].copy()
        if reach.runs[chief]:
            chances *= chances == chances.max()
        must_follow = reach.runs[chief] and (leads or situation.has_a_friend_under_fire(friend))
        if situation.foe_ranges[chief] > friend.gun_range and not must_follow:
            chances[STAY] = max(chances[STAY], MAY_STAY)
        borne: Floats = chances @ (is_wasted * np.minimum(fire / friend.ship.guns, RUINOUS))
        return borne

    def under_stopped_guns(self) -> Flags | bool:
        """The spots in range of a stopped ship, if it could fight another enemy from outside that range.

        A cripple with under a quarter of the side's guns is not worth the ground. Nor is a sure shot given up
        to avoid one who has a friend to fire at anyway. Any other can wait until a weaker one is sunk.
        """
        situation, choice, friend = self._situation, self._choice, self._friend
        guns, armed = self._front.fighting_guns, situation.foe_ranges > 0
        is_stopped = situation.foe_strides == 0
        marks = armed & (situation.gaps[friend.row] <= friend.gun_range)
        stopped = armed & is_stopped & (situation.foe_factors >= max(friend.ship.guns / 2, guns.sum() / 4))
        if not (stopped.any() and marks.any()):
            return False
        gaps = self._board.distances(situation.foe_spots, choice.spots)
        is_in = gaps <= situation.foe_ranges[:, None]
        furthest = (situation.gaps + situation.strides[:, None])[guns > 0].min(axis=0, initial=FAR)
        is_caught: Flags = furthest <= situation.foe_ranges
        if not (marks & ~is_stopped & ~situation.only_running).any():
            lesser = np.flatnonzero(marks & is_stopped)
            if not len(lesser):
                return False
            mark = lesser[situation.foe_factors[lesser].argmin()]
            others = stopped & ~is_caught & (situation.foe_factors > situation.foe_factors[mark])
            can_wait: Flags = is_in[others].any(axis=0)
            return can_wait if (gaps[mark, ~can_wait] <= friend.gun_range).any() else False
        is_under: Flags = is_in[stopped].any(axis=0)
        enough = 0.8 if is_caught[stopped].any() else 1 / 3
        return is_under if choice.shot[~is_under].max(initial=0) >= enough * choice.shot.max() else False

    def trespass(self, friends: Spots, to_move: Flags) -> Floats | float:
        """The cost of each spot that far stronger foes could reach after a move: the deeper, the more."""
        foes = self._too_strong(friends, to_move)
        if not foes.any():
            return 0.0
        situation = self._situation
        menace = situation.foe_threats[foes, None]
        depth = (menace - self._board.distances(situation.foe_spots[foes], self._choice.spots)).max(axis=0)
        cost: Floats = (depth >= 0) * (1 + depth / self._choice.stride)
        return cost

    def _too_strong(self, friends: Spots, to_move: Flags) -> Flags:
        """The foes under whose guns it would be with too few friends, while others fight elsewhere.

        Against one who runs, only those friends count that are beside it, keep up or will have a shot.
        Against others, a hurt ship counts only those that could be in his range too.
        """
        situation, friend, front = self._situation, self._friend, self._front
        too_strong = np.zeros(len(situation.foes), dtype=np.bool_)
        if self._board.corner or friend.duty.pursues or front.intents.chases.wards(friend):
            return too_strong
        foes = self._choice.armed_foes
        marks, guns = situation.foe_spots[foes], front.fighting_guns
        gaps = self._board.distances(marks, friends) - situation.strides * to_move
        menace, strides = situation.foe_ranges[foes, None], situation.foe_strides[foes, None]
        in_chase = np.maximum(situation.gun_ranges - strides, gaps[:, [friend.row]] + LEVEL)
        is_with_it = gaps <= np.where(front.reach.runs[foes, None], in_chase, menace + strides)
        is_with_it |= self._board.distances(friends[[friend.row]], friends) <= self._board.tractor_range
        if friend.is_hurt:
            is_with_it &= (gaps <= menace) | front.reach.runs[foes, None]
            is_with_it[:, friend.row] = True
        company = is_with_it @ guns
        theirs = (situation.foes_apart[foes][:, foes] <= self._board.tractor_range) @ situation.foe_factors[
            foes
        ]
        most = NEARLY_EVEN if friend.is_hurt else OUTMATCHED
        too_strong[foes] = (theirs >= most * company) & (2 * company <= guns.sum())
        return too_strong
