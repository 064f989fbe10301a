"""Which ships of a side that fights leave the fight to the others, and why (rule 9.7)."""

import numpy as np

from workbench.tactics import errands
from workbench.tactics.balance import Balance
from workbench.tactics.situation import Flags, Friend, Situation

LAST = 25
"""A ship that is to withdraw only below this per cent is meant to fight on when crippled."""


class Reserves:
    def __init__(self, situation: Situation, balance: Balance) -> None:
        self._situation, self._balance = situation, balance

    def why_left_out(self, friend: Friend, worth: Flags) -> str | None:
        """In the log's words. `worth` gives the foes that it would move for."""
        told = friend.guidelines
        fights_on = told.withdraw_factor is not None or (
            told.withdraw_at is not None and told.withdraw_at < LAST
        )
        if not fights_on and self._balance.is_crippled(friend):
            return "is badly hurt"
        if not fights_on and self._balance.is_spare(friend):
            return "is damaged and can be spared"
        if self._would_only_draw_fire(friend, worth):
            return "is not needed to take a ship that is held"
        if self._has_a_tow_to_save(friend):
            return "has a tow"
        return "is outranged by a far stronger ship" if self._balance.is_too_light(friend) else None

    def has_a_merchant_in_range(self, friend: Friend) -> bool:
        situation = self._situation
        prey = situation.merchants & (situation.foe_leaps > 0)
        return bool((situation.gaps[friend.row, prey] <= friend.gun_range).any())

    def _would_only_draw_fire(self, friend: Friend, worth: Flags) -> bool:
        """All whom it would move for are held by captors, and it has none of them in range."""
        situation = self._situation
        if not (situation.holders and situation.foe_ranges[worth].any()):
            return False
        spots = (situation.contacts[foe].held_by for foe in np.flatnonzero(worth))
        holders = (spot and situation.friend_at.get(spot) for spot in spots)
        is_out = situation.gaps[friend.row, worth].min() > friend.gun_range
        return bool(is_out and all(holder and holder.guidelines.capture for holder in holders))

    def _has_a_tow_to_save(self, friend: Friend) -> bool:
        situation = self._situation
        if not (friend.ship.towing and errands.in_danger(situation, friend)):
            return False
        return 2 * sum(f.ship.guns for f in situation.friends if f.ship.towing) <= situation.guns
