"""Which of a side's captors go for the prizes that the fight has left loose (rule 10.5)."""

from collections.abc import Iterable, Sequence

import numpy as np
from msgspec import structs

from workbench.intel.battles import Intent
from workbench.space.board import FAR
from workbench.tactics.balance import EVEN_FIGHT
from workbench.tactics.chases import Chases
from workbench.tactics.errands import keeps_hold, uses_beams
from workbench.tactics.prizes import Prizes
from workbench.tactics.situation import Flags, Friend, Situation

ON_ITS_WAY = 1.5
"""The turns that a captor on its way is granted, so that two do not change places each turn."""


def sent_for_prizes(situation: Situation, worth: Sequence[Flags], idle: Iterable[int]) -> dict[int, int]:
    """By row, the unguarded prize for each captor that has no part in the fight. The soonest chooses first.

    `worth` gives the foes that each ship will move for, and `idle` the rows of those that keep out.
    """
    armed, idle = situation.foe_ranges > 0, set(idle)
    if situation.board.corner or armed.all() or not armed.any():
        return {}
    free = (f for f in situation.friends if f.guidelines.capture and _is_free(situation, f))
    prizes = {f.row: Prizes(situation, f) for f in free if f.row in idle or _is_late(situation, f)}
    wanted = {row: prizes[row].unguarded() & worth[row] & ~situation.foes_held for row in prizes}

    def soonest(row: int) -> float:
        turns = int(prizes[row].turns[wanted[row]].min(initial=FAR))
        return turns - ON_ITS_WAY * (situation.friends[row].counter.intent is Intent.FIGHT)

    sent: dict[int, int] = {}
    for row in sorted(prizes, key=soonest):
        wanted[row][list(sent.values())] = False
        if wanted[row].any():
            sent[row] = prizes[row].first(wanted[row])
    return sent


def _is_free(situation: Situation, friend: Friend) -> bool:
    is_bound = friend.stance or friend.withdrawing or friend.counter.stands or friend.duty.shadows
    is_laden = friend.ship.towing or keeps_hold(situation, friend)
    return bool(friend.points and uses_beams(friend) and not (is_bound or is_laden))


def _is_late(situation: Situation, friend: Friend) -> bool:
    """It would come up only when the fight was over."""
    short = situation.gaps[friend.row, situation.foe_ranges > 0].min() - friend.gun_range
    return bool(short > EVEN_FIGHT * situation.strides[friend.row])


def tugs_wanted(situation: Situation, chases: Chases) -> list[int]:
    """The rows of the tugs to cast off, for moving prizes that lack a captor.

    While any enemy has guns the fight must be won, and a prize must be one that is sure to be seized at once.
    """
    has_guns = situation.foe_ranges.any()
    if not any(f.ship.towing for f in situation.friends) or not situation.foes:
        return []
    if has_guns and situation.is_hard_fought:
        return []
    loose, prey = situation.foe_headings.any(axis=1) & ~situation.foes_held, {}
    for captor in (f for f in situation.friends if f.guidelines.capture and uses_beams(f)):
        freed = structs.replace(captor, ship=structs.replace(captor.ship, towing=None))
        holdable = loose & (situation.foe_beams < captor.ship.working_beams)
        if has_guns:
            left = situation.gaps[captor.row] + situation.foe_strides - freed.points * situation.board.pace
            holdable &= left <= situation.board.tractor_range
        if (wanted := chases.worth(freed) & holdable).any():
            prey[captor.row] = wanted
    tugs = [row for row in prey if situation.friends[row].ship.towing]
    lacking = np.any(list(prey.values()), axis=0).sum() - (len(prey) - len(tugs))
    return sorted(tugs, key=lambda row: situation.gaps[row, prey[row]].min())[: max(lacking, 0)]
