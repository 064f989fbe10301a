"""How each ship shares its factor between guns and defence (rule 9.1)."""

from collections import defaultdict
from math import ceil

import numpy as np

from workbench.intel.battles import Intent
from workbench.orders.combat import GunShare
from workbench.rules.odds import ROWS
from workbench.space.board import FAR, Spots
from workbench.tactics.front import Front
from workbench.tactics.reach import CHARGE
from workbench.tactics.situation import Flags, Floats, Friend
from workbench.tactics.weapons.gunnery import is_taken_anyway, prize_guns
from workbench.tactics.weapons.worth import gains, losses, rates

SURPRISE = 0.4
"""The chance that a foe takes none of the courses foreseen."""
MAY_CHARGE = 0.3
"""From this chance up, a ship mans its guns as if it were even odds that an enemy out of range charges."""
NEAREST = 0.5
"""The share of enemy guns expected to fire at whatever is nearest, not at the best target."""
PICKED_OUT = 3.0
"""The weight of the attack that would pay the enemy best. A thin defence, once seen, draws fire again."""
ELSEWHERE = 0.4
"""What each of those guns could have gained against some other ship."""
BOLDNESS = 1.3
"""What harm done counts for, beside harm suffered."""
USUAL_SHARE = 0.6
"""How much of its factor a friend is taken to put into guns."""
LIKELY = 0.2
"""The chance of a shot that is worth manning guns for under fire. Before that, or outranged, it is double."""
SURE = 0.9
"""A ship counts on a friend's shot if its chance is so much of its own."""
LEAST_SHARE = 1 / 3
"""The least that a ship with a likely shot puts into guns, or each would leave the firing to the others."""
KEPT, KEPT_IF_OUTGUNNED, KEPT_IF_SHY = 1 / 4, 1 / 3, 1 / 2
"""What a ship that may be fired on keeps for defence: as a rule, under more guns than its factor, and when it
does not mean to fight or is unlikely to be in a duel."""


def ordered_guns(share: GunShare, most: int) -> int:
    """A per cent is of the factor that the ship has left, to the nearest gun; a half rounds up."""
    return min((share.amount * most + 50) // 100 if share.percent else share.amount, most)


class Exchange:
    """The fire that a side expects to give and take, once its ships are at these spots."""

    def __init__(self, front: Front, ends: Spots) -> None:
        self._front = front
        self._situation = situation = front.situation
        gaps, now = front.reach.gaps(ends), situation.board.distances(situation.foe_spots, ends)
        reaches = np.array([friend.gun_range or -FAR for friend in situation.friends])
        ranges = np.where(situation.foe_ranges > 0, situation.foe_ranges, -FAR)[:, None]
        self._shots = self._hedged(front.reach.within(gaps, reaches), reaches - now)
        self._threats = self._hedged(front.reach.within(gaps, ranges[:, None]), ranges - now)
        if not situation.board.corner:
            self._allow_for_a_charge(now - situation.foe_speeds_feared[:, None], reaches, ranges)
        threats = self._threats
        for friend in situation.friends:
            is_shy = front.intents.decisions[friend.row].intent is not Intent.FIGHT
            if is_shy and friend.gun_range and threats[:, friend.row].any():
                self._shots[:, friend.row] *= self._answerable(friend, now[:, friend.row])
        self._support = self._shots @ np.array(
            [friend.ship.guns * USUAL_SHARE for friend in situation.friends]
        )
        self._captives = [friend for friend in situation.friends if friend.counter.held_by]
        self._manned: dict[int, list[tuple[float, int]]] = defaultdict(list)
        """By foe, the chance of each shot that is meant for him, and its guns."""
        self._undecided = np.array([bool(f.guidelines.capture and f.gun_range) for f in situation.friends])
        """By row, the captors that have yet to split their factor."""
        self._danger = threats.max(axis=0)
        self._exposed = int(np.count_nonzero(self._danger >= self._danger.max() / 2))
        self._incoming = situation.foe_guns @ threats / np.maximum(self._danger, 1e-9)
        likely = situation.board.distances(front.reach.likeliest, ends)
        nearness = threats * np.exp((likely.min(axis=1, keepdims=True) - likely) / (2 * situation.board.pace))
        shares = NEAREST * _shares(nearness) + (1 - NEAREST) * _shares(threats)
        self._drawn = situation.foe_guns @ (shares * threats.max(axis=1, keepdims=True))

    def _allow_for_a_charge(self, charged: Spots, reaches: Spots, ranges: Spots) -> None:
        """It is even odds that one who may charge does, and that one who is not running hunts a runner.

        `charged` gives the gaps that he could bring about, by foe and by row.
        """
        situation, fights = self._situation, self._front.fighting_guns > 0
        meets = (self._front.reach.chances[:, [CHARGE]] >= MAY_CHARGE) & (ranges < situation.gaps.T)
        meets &= fights & (reaches >= situation.foe_least_ranges[:, None])
        hunts = ~fights & ~situation.only_running[:, None]
        self._shots = np.maximum(self._shots, (meets & (charged <= reaches)) / 2)
        self._threats = np.maximum(self._threats, ((meets | hunts) & (charged <= ranges)) / 2)

    def _hedged(self, expected: Floats, slack: Spots) -> Floats:
        """The chance of being in range, allowing that a foe may go anywhere its speed lets it."""
        leaps = self._situation.foe_leaps[:, None]
        anywhere = np.clip((slack + leaps + 1) / (2 * leaps + 1), 0, 1)
        hedged: Floats = (1 - SURPRISE) * expected * (anywhere > 0) + SURPRISE * anywhere
        return hedged

    def count_on(self, friend: Friend, guns: int) -> None:
        """Those that choose later need not man for a prize what this ship is as likely to fire at it."""
        self._undecided[friend.row] = False
        if not self._situation.takes_prizes and not self._situation.holders:
            return
        shots = self._shots[:, friend.row]
        for foe in sorted(self._marks(friend), key=lambda foe: -shots[foe]):
            share = min(guns, self._still_wanted(foe, shots[foe]))
            self._manned[foe].append((shots[foe], share))
            guns -= share

    def _marks(self, friend: Friend) -> list[int]:
        is_likely = (self._shots[:, friend.row] > LIKELY) & (self._situation.foe_factors > 0)
        marks: list[int] = np.flatnonzero(is_likely).tolist()
        return marks

    def _still_wanted(self, foe: int, chance: float) -> int:
        """The guns to fire at a prize, less those of the friends whose shot is as likely as this."""
        manned = sum(guns for likely, guns in self._manned[foe] if likely >= SURE * chance)
        return max(prize_guns(self._situation, foe) - manned, 0)

    def _share(self, friend: Friend, foe: int) -> float:
        """Its part of the guns that have yet to be manned for a prize, so that no one defence is thin."""
        is_as_sure = self._shots[foe] >= SURE * self._shots[foe, friend.row]
        guns = self._front.fighting_guns[is_as_sure & self._undecided].sum()
        return min(friend.ship.guns / max(float(guns), 1), 1)

    def only_draws_fire(self, friend: Friend) -> bool:
        """For a ship that mans no guns: it has a likely shot, but at slow ships that are firing.

        That is no matter while it may be wanted against others, who are as strong as it is.
        """
        situation = self._situation
        in_range = self._shots[:, friend.row] > 1 / 2
        others = (situation.foe_ranges > 0) & ~in_range & (situation.foe_strides > 0)
        if situation.foe_factors[others].sum() >= friend.ship.guns:
            return False
        is_slow = 2 * situation.foe_strides[in_range] <= situation.strides[friend.row]
        return bool(
            (situation.firing & in_range & (self._threats[:, friend.row] > 1 / 2)).any() and is_slow.all()
        )

    def could_save_a_friend(self, friend: Friend) -> bool:
        """One gun of its at the holder of another ship would start the count again (rule 10.5)."""
        situation = self._situation
        holders = {other.counter.held_by for other in self._captives if other is not friend}
        shots = zip(situation.contacts, self._shots[:, friend.row], strict=True)
        return any(holders) and any(contact.at in holders and chance > LIKELY for contact, chance in shots)

    def best_guns(self, friend: Friend) -> int:
        """The split with the best expected exchange; all defence when no target can be in range.

        With a likely shot it mans at least the guns that could hit, lest the battle die out (rule 9.6).
        """
        row, factor, zero = friend.row, friend.ship.guns, self._situation.house.zero_defence
        nerve = self._front.intents.decisions[row].boldness
        if not (nerve and self._shots[:, row].any()):
            return 0
        incoming = round(self._incoming[row])
        if not incoming:
            return factor
        costs = losses(factor, zero)[: incoming + 1]
        temptation = (costs - ELSEWHERE * np.arange(len(costs))[:, None]).max(axis=0)
        picked = PICKED_OUT * self._danger[row] * (1 - 1 / self._exposed)
        loss = min(1.0, self._drawn[row] / incoming) * costs[-1] + picked * temptation
        gain, least = self._gain(friend, self._most_guns(friend))
        if nerve < 1:
            return int((nerve * gain - loss[: len(gain)]).round(9).argmax())
        boldness = BOLDNESS * (1 + self._situation.stalled)
        return least + int((boldness * gain - loss[: len(gain)])[least:].round(9).argmax())

    def _most_guns(self, friend: Friend) -> int:
        """In reach of his guns it keeps something for defence, or a few could destroy it at a stroke."""
        decision = self._front.intents.decisions[friend.row]
        fights = decision.intent is Intent.FIGHT
        shots, threats = self._shots[:, friend.row], self._threats[:, friend.row]
        can_answer = ((shots > LIKELY) & (threats > LIKELY / (1 if fights else 2))).any()
        is_free = (shots > LIKELY).any() and not (threats > LIKELY / 2).any()
        if not (fights or can_answer or is_free):
            return 0
        is_outgunned = self._situation.foe_factors[threats > LIKELY].sum() > friend.ship.guns
        kept = KEPT_IF_SHY if not (fights and can_answer) else KEPT_IF_OUTGUNNED if is_outgunned else KEPT
        is_last_stand = decision.boldness >= 1 and self._situation.guns == friend.ship.guns
        return max(
            ceil(friend.ship.guns * (1 - kept) - 0.5), int(fights or is_last_stand or not friend.points)
        )

    def _answerable(self, friend: Friend, gaps: Spots) -> Flags:
        """The foes for whom a ship that means no fight will man guns: those in range, and those who come.

        One who outranges it has no need to come, so he must be in range of where it is going. Under
        fire, it thins its defence only to answer.
        """
        situation, reach = self._situation, friend.gun_range
        can_follow = situation.foe_strides >= friend.points * situation.board.pace
        comes = (situation.foe_advances > 0) | (situation.view.turn == 0) | (can_follow & situation.firing)
        answerable: Flags = (gaps <= reach) | (comes & (situation.foe_ranges <= reach))
        threats = self._threats[:, friend.row] > LIKELY
        return (answerable & (threats | ~threats.any())) | ~situation.fighters

    def _gain(self, friend: Friend, most: int) -> tuple[Floats, int]:
        """What 0, 1, 2 ... of its guns add to the fire at its best target, and the fewest that it may man."""
        situation, shots = self._situation, self._shots[:, friend.row]
        target = int((shots * self._front.appeal * np.minimum(self._support, 10)).argmax())
        foe = situation.foes[target]
        spares = situation.holders.get(friend.at) == target and is_taken_anyway(situation, friend, target)
        spares |= bool(friend.guidelines.capture and situation.takes_prizes)
        if spares and not (situation.motionless[target] and foe.gun_range):
            marks = self._marks(friend) if foe.hulk else {target, *self._marks(friend)}
            wanted = sum(self._still_wanted(other, shots[other]) for other in marks)
            most = min(most, wanted, max(ceil(wanted * self._share(friend, target)), friend.ship.guns // 3))
        own = np.arange(most + 1)
        total = own + round(self._support[target] - shots[target] * friend.ship.guns * USUAL_SHARE)
        if np.count_nonzero(shots) > 1:
            curve = rates(foe, situation.house.zero_defence)
            each = curve[np.minimum(total, len(curve) - 1)]
        else:
            curve = gains(foe, situation.house.zero_defence)
            each = curve[np.minimum(total, len(curve) - 1)] / np.maximum(total, 1)
        defence = foe.factor - foe.guns * bool(situation.firing[target])
        enough = (total >= ceil(ROWS[0].ratio * defence)) & (own >= min(LEAST_SHARE * friend.ship.guns, most))
        is_outranged = not situation.board.corner and friend.gun_range < min(
            situation.gaps[friend.row, target], situation.foe_ranges[target]
        )
        is_likely = shots[target] > (LIKELY if situation.firing.any() and not is_outranged else 2 * LIKELY)
        can_hit = (own > 0) & enough & is_likely
        if self._front.intents.decisions[friend.row].intent is not Intent.FIGHT:
            seen = max(defence if situation.firing[target] else 0, situation.contacts[target].defence_shown)
            could_hit = own >= ceil(ROWS[0].ratio * seen)
            can_gain = situation.strides[friend.row] > situation.foe_speeds_shown[target] > 0
            each, can_hit = each * could_hit, can_hit & could_hit & (not can_gain)
        return own * each * shots.max() * situation.urgency[target], int(can_hit.argmax())


def _shares(weights: Floats) -> Floats:
    shares: Floats = weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-300)
    return shares
