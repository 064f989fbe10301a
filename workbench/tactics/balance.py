"""How the enemy's strength compares with the side's, around one ship."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from workbench.intel.battles import Intent
from workbench.orders.combat import Stance
from workbench.rules.ships import Kind, Size
from workbench.space.board import FAR
from workbench.space.square_board import FROM_ENEMIES
from workbench.tactics.chases import SOON
from workbench.tactics.situation import GIVES_WAY, RUNS, WEIGHT, Flags, Floats, Friend, Indices, Situation

OUTMATCHED = 2
"""How many times its side's strength a ship with no guideline keeps away from."""
OUTMATCHED_ON_DUTY = 4
"""The same, for one that has a convoy, or is told to pursue an enemy who only flees."""
OUTWEIGHED = 1.35
"""The same, by weight. In trials the lighter side then wins about one fight in twelve."""
NEARLY_EVEN = 1.25
"""The most that a ship takes on for a side task, such as to cover a convoy's flight or to chase by itself.
By weight it is also the most at which it begins a fight, lest one volley put it to flight."""
AMPLE = 1.75
"""How many times the enemy's strength a side must have in action, to do without a damaged ship."""
EVEN = 1
"""The same, for one that has given way already, lest it turn back at each change of luck."""
EASY = 2
"""How many times the enemy's weight makes a fight an easy one."""
BIRD = 3
"""Up to this factor a size holds several strengths, and the guess is too rough to weigh."""
LEVEL = 4
"""How many steps behind a ship a friend may be and still be abreast of it, though he cannot gain."""
QUICK_WIN, EVEN_FIGHT = 3, 8
"""The turns that it takes to beat an enemy: at the least, and if he is as strong as the side."""
LONG_FIGHT = 0.8
"""From these odds up, a fight is taken to last as long as an even one."""
FREE_VOLLEY = 0.3
"""The factor that an unanswered volley puts out of the fight, for each of his."""
LEAST_GAIN = 2
"""The steps that even a slower ship gains in a turn on one who backs off, since he must turn and guess."""
LONG_WAY_IN = 6
"""So many unanswered volleys would sink light ships before they had fired."""
LEAST_LEFT = 0.25
"""The share of a side that is taken to come through such volleys, at the worst."""
HEAD_START = 4
"""How many of his moves a ship needs in hand, to leave before a faster enemy shuts it in (rule 9.4)."""
WITHIN_CALL = 40
"""How many steps further off a ship may be, and still count in the balance of strength."""


class Balance:
    def __init__(self, situation: Situation) -> None:
        self._situation, self._board = situation, situation.board
        self._strides, self._gun_ranges = situation.strides, situation.gun_ranges
        self._odds: dict[tuple[int, bool, bool], float] = {}

    def is_outmatched(self, friend: Friend, has_convoy: bool) -> bool:
        situation = self._situation
        foes = np.flatnonzero(self._opponents(friend))
        fleeing = all(
            situation.foe_courses[foe] < RUNS and not situation.contacts[foe].most_guns for foe in foes
        )
        gave_way = friend.counter.intent in GIVES_WAY and not friend.duty.shadows
        if friend.counter.intent is Intent.FLEE and len(foes) and friend.is_hurt:
            return True
        if has_convoy or (friend.duty.pursues and fleeing and not (friend.duty.star or gave_way)):
            return self.odds(friend) >= OUTMATCHED_ON_DUTY
        gave_way |= bool(len(foes)) and not (situation.foe_strides[foes].any() or friend.presses)
        greatest = situation.foe_factors[foes].max(initial=0)
        stride = self._strides[friend.row]
        is_slower = (situation.foe_strides[foes] > stride) & (situation.foe_advances[foes] > 0)
        again = NEARLY_EVEN if is_slower.any() else EVEN
        by_weight = bool(greatest > BIRD and not friend.duty.pursues)
        most = again if gave_way else self._most_weight(friend, foes) if by_weight else OUTMATCHED
        if (
            friend.duty.pursues
            and greatest > BIRD
            and len(foes) > 1
            and self.odds(friend, by_weight=True) >= OUTMATCHED
        ):
            return True
        return self.odds(friend, by_weight=by_weight) >= most

    def _most_weight(self, friend: Friend, foes: Indices) -> float:
        """It is less until the greatest of them has fired, unless it is a captor and some may be hulks."""
        situation, factors = self._situation, self._situation.foe_factors
        has_begun = any(
            situation.contacts[foe].most_guns for foe in foes[factors[foes] == factors[foes].max()]
        )
        has_hopes = friend.guidelines.capture and situation.lifeless[foes].any()
        return OUTWEIGHED if has_begun or has_hopes else NEARLY_EVEN

    def count_out(self, intents: Mapping[int, Intent]) -> bool:
        """Those that hang back by these intents, by row, no longer count. Says whether that is news."""
        gone = (row for row, intent in intents.items() if intent in GIVES_WAY or self._sits_out(row, intent))
        rows = [row for row in gone if self._strides[row]]
        is_news = bool(self._willing[rows].any())
        if is_news:
            self._willing[rows] = False
            self._odds.clear()
        return is_news

    def _sits_out(self, row: int, intent: Intent) -> bool:
        """One that only waits for its friends will fight when they come."""
        friend = self._situation.friends[row]
        return intent is Intent.WAIT and bool(
            self._light[row] or friend.ship.towing or self.is_crippled(friend)
        )

    def is_crippled(self, friend: Friend) -> bool:
        """It adds little to the side's fire, and is worth mending."""
        situation, ship = self._situation, friend.ship
        greatest = situation.foe_factors[situation.foe_ranges > 0].max(initial=0)
        parts = 2 if greatest >= OUTMATCHED_ON_DUTY * ship.guns else 3
        return bool(
            greatest and 0 < parts * ship.guns <= ship.design.factor and 4 * ship.guns <= situation.guns
        )

    def is_unsupported(self, friend: Friend, worth: Flags, has_convoy: bool) -> bool:
        """It is within a move of his guns, and too few friends are with it.

        Those are abreast of it, could fire as soon, or are about to be in range of one who is coming.
        """
        situation, gaps = self._situation, self._situation.gaps
        menace = situation.foe_threats + self._strides[friend.row]
        near = self._opponents(friend) & (gaps[friend.row] <= menace)
        if (fighting := near & ~situation.only_running).any():
            near = fighting
        if not (near.any() and worth.any()):
            return False
        chief = near & (2 * situation.foe_factors >= situation.foe_factors[near].max())
        ranges, drawn = gaps[:, chief].min(axis=1), max(-situation.foe_advances[near].max(), 0)
        short = ranges - np.maximum(self._gun_ranges, self._board.tractor_range)
        turns = np.maximum(short, 0) / np.maximum(self._strides - drawn, 0.01)
        abreast = ranges <= ranges[friend.row] + np.maximum(self._strides - drawn, LEVEL)
        abreast &= situation.apart[friend.row] <= WITHIN_CALL // 2
        swept = ((situation.foe_ranges + situation.foe_advances) * (situation.foe_advances > 0))[chief].max()
        supports = abreast | (turns <= turns[friend.row] + 1)
        supports |= self._willing & (ranges <= swept + self._strides) & (swept > 0)
        ours, theirs = self._strengths[supports & self._staying], situation.foe_factors[near]
        if not (awaited := self._strengths[self._willing & ~supports & (self._strides > 0)].sum()):
            return False
        if has_convoy or (situation.only_running & (situation.foe_ranges <= friend.gun_range))[chief].all():
            return bool(theirs.sum() >= OUTMATCHED_ON_DUTY * ours.sum())
        is_bound = situation.under_fire & ((ranges <= self._gun_ranges) | ~abreast)
        is_urgent = is_bound.sum() > is_bound[friend.row] or situation.only_running[chief].all()
        can_wait = 2 * awaited >= ours.sum() and not is_urgent
        odds = (theirs**WEIGHT).sum() / max((ours**WEIGHT).sum(), 1)
        return bool(
            theirs.sum() >= OUTMATCHED * ours.sum() or odds >= (NEARLY_EVEN if can_wait else OUTMATCHED)
        )

    def is_spare(self, friend: Friend) -> bool:
        """It has lost a fifth of its factor, or any if it is out already, and is not needed.

        Stronger friends at hand can win without it. For a captor, they must be able to move.
        """
        situation, ship = self._situation, friend.ship
        is_out = friend.counter.intent is Intent.WAIT and ship.factor < ship.design.factor
        if not (friend.gun_range and (is_out or friend.is_worn)):
            return False
        armed = situation.foe_ranges > 0
        foes = armed & ~situation.runaways if (armed & ~situation.runaways).any() else armed
        gains = np.maximum(self._strides[:, None] + np.minimum(situation.foe_advances[foes], 0), 0)
        moves = SOON if (situation.foe_advances[foes] < 0).all() else 1
        in_range = (situation.gaps[:, foes] - moves * gains <= self._gun_ranges[:, None]).any(axis=1)
        is_free = np.array([not other.ship.towing for other in situation.friends])
        if friend.guidelines.capture:
            is_free &= self._strides > 0
        stronger = self._staying & is_free & in_range & (self._strengths > ship.guns)
        is_wary = is_out or 3 * ship.factor <= 2 * ship.design.factor
        enough = NEARLY_EVEN if is_wary else AMPLE
        ours, theirs = self._strengths[stronger], situation.foe_factors[foes]
        outweighs = (ours**WEIGHT).sum() >= NEARLY_EVEN * (theirs**WEIGHT).sum()
        return bool(foes.any() and ours.sum() >= enough * theirs.sum() and outweighs)

    def is_too_light(self, friend: Friend) -> bool:
        """A ship of twice its factor outranges it, and those of its like have a quarter of the guns.

        If damaged, or while its side is the weaker, it waits on until they have half, lest it turn back at
        each loss. So it does if he stands off, and it would be long under his fire before it had a shot.
        It does not count on ships as strong, of much shorter range, that sit out the fight.
        """
        if not self._light[friend.row]:
            return False
        situation, strengths, waited = self._situation, self._strengths, friend.counter.intent is Intent.WAIT
        is_with_it = (situation.apart[friend.row] <= 2 * WITHIN_CALL) | situation.under_fire
        light = self._light & is_with_it & (self._gun_ranges <= friend.gun_range)
        hang_back = (
            ~self._willing
            & (strengths >= strengths[friend.row])
            & (self._gun_ranges <= friend.gun_range - 4 * LEVEL)
        )
        light &= (strengths <= 2 * strengths[friend.row]) & ~hang_back
        stands_off = self._dwarfs[friend.row] & (situation.foe_courses < -RUNS) & (situation.view.turn > 0)
        is_far = self._free_volleys[friend.row, stands_off].max(initial=0) >= LONG_WAY_IN
        parts = 2 if is_far or (waited and (friend.ship.is_damaged or self.odds(friend) >= EVEN)) else 4
        return bool(parts * strengths[light].sum() <= strengths[self._staying].sum())

    @cached_property
    def _likely_factors(self) -> Floats:
        """A Bird is as likely to have 2 factors as the 3 that are feared."""
        is_bird = np.array([contact.size is Size.BIRDS for contact in self._situation.contacts])
        factors: Floats = np.maximum(self._situation.foe_factors - 0.5 * is_bird, 0)
        return factors

    @cached_property
    def _light(self) -> Flags:
        """By row, those that would do more harm than good in the line."""
        light: Flags = self._dwarfs.any(axis=1) & ((self._gun_ranges > 0) | (self._strengths == 0))
        return light

    @cached_property
    def _dwarfs(self) -> Flags:
        """By row and by foe, whether he is near, outranges it and is far the stronger.

        In trials a sound ship that is outranged by only 4, and has over a quarter of his factor, tips a close
        fight. So it stays out only of an easy one, which the heavy ships would win without it. A worn ship
        stays out unless the sound ones at hand would be outweighed.
        """
        situation = self._situation
        is_hurt = np.array([friend.is_hurt for friend in situation.friends])
        is_worn = np.array([friend.is_worn for friend in situation.friends]) | is_hurt
        weights, theirs = self._strengths**WEIGHT * (self._strides > 0), (situation.foe_factors**WEIGHT).sum()
        heavy = weights[OUTMATCHED * self._strengths > situation.foe_factors.max(initial=0)]
        at_hand = situation.nearest_foe <= situation.nearest_foe.min() + WITHIN_CALL
        is_easy = weights.sum() >= EASY * theirs and heavy.sum() >= NEARLY_EVEN * theirs
        is_spared = (is_hurt | (is_worn & (weights[at_hand & ~is_worn].sum() >= theirs)) | is_easy)[:, None]
        short = situation.foe_ranges[None, :] - self._gun_ranges[:, None]
        times = np.where((short > LEVEL) | is_spared, OUTMATCHED, OUTMATCHED_ON_DUTY)
        outranges, outweighs = short > 0, situation.foe_factors[None, :] >= times * self._strengths[:, None]
        is_near = situation.gaps <= situation.nearest_foe[:, None] + WITHIN_CALL
        dwarfs: Flags = outranges & outweighs & is_near
        return dwarfs

    @cached_property
    def _staying(self) -> Flags:
        """By row, the armed ships that are not leaving by order."""
        leaving = [
            bool(f.points) and (f.withdrawing or f.stance is Stance.FLEE) for f in self._situation.friends
        ]
        staying: Flags = (self._strengths > 0) & ~np.array(leaving)
        return staying

    @cached_property
    def _willing(self) -> Flags:
        """By row, those of them that did not sit out the last turn, and are not counted out."""
        sat_out = [self._sits_out(friend.row, friend.counter.intent) for friend in self._situation.friends]
        willing: Flags = self._staying & ~np.array(sat_out)
        return willing

    def odds(self, friend: Friend, *, in_a_chase: bool = False, by_weight: bool = False) -> float:
        """His strength over the side's, by the ships near this one and the enemy nearest to it.

        In a chase, the friends that he outruns do not count. Nor do any that leave or hang back, nor
        enemies who run from a fight that much nearer ones keep up. Faster ones who come count from afar.
        Those of a third side are his enemies too, and count only if they are coming or at hand.
        """
        key = friend.row, in_a_chase, by_weight
        if key not in self._odds:
            odds = self._reckoned(friend, in_a_chase, by_weight, False)
            if odds >= LONG_FIGHT and (reliefs := self._reliefs(friend)).any():
                odds = max(odds, self._reckoned(friend, in_a_chase, by_weight, reliefs))
            self._odds[key] = odds
        return self._odds[key]

    def _reliefs(self, friend: Friend) -> Flags:
        """Far enemies who are coming or have just appeared, and would be up before an even fight ended."""
        situation = self._situation
        gaps = situation.gaps[friend.row]
        in_time = gaps <= situation.foe_ranges + EVEN_FIGHT * situation.foe_strides
        reliefs: Flags = (
            in_time & (gaps > FROM_ENEMIES) & ((situation.foe_advances > 0) | situation.newcomers)
        )
        return reliefs

    def _reckoned(self, friend: Friend, in_a_chase: bool, by_weight: bool, reliefs: Flags | bool) -> float:
        situation, gaps, armed = self._situation, self._situation.gaps, self._opponents(friend)
        if not armed.any():
            return 0
        own = gaps[friend.row]
        if friend.counter.intent not in GIVES_WAY and (fighting := armed & ~situation.runaways).any():
            armed = fighting | (armed & (own < own[fighting].min() + WITHIN_CALL // 2))
        nearest = np.flatnonzero(armed)[own[armed].argmin()]
        is_ally = situation.foe_sides == situation.foe_sides[nearest]
        armed = armed & (is_ally | (own <= situation.foe_threats) | (situation.foe_advances > 0))
        hunters = armed & (situation.foe_advances > self._strides[friend.row])
        hunters &= own <= FROM_ENEMIES + HEAD_START * situation.foe_advances
        hunters |= armed & reliefs
        call = max(max(own[nearest], WITHIN_CALL) + WITHIN_CALL, own[hunters].max(initial=0))
        power, drawn = WEIGHT if by_weight else 1, -situation.foe_advances[nearest]
        is_near, stopped = gaps[:, nearest] <= call, self._strides == 0
        is_near[stopped] = gaps[stopped][:, armed & (own <= call)].min(axis=1) <= self._gun_ranges[stopped]
        at_hand = self._willing & is_near
        at_hand[friend.row] = True
        if in_a_chase and self._strides[friend.row] > drawn:
            at_hand &= (self._strides > drawn) | (gaps[:, nearest] <= self._gun_ranges)
        if not (ours := (self._strengths**power)[at_hand].sum()):
            return np.inf
        strengths, short = self._likely_factors**power, own - situation.foe_ranges
        turns = max(EVEN_FIGHT * min(strengths[nearest] / ours, 1), QUICK_WIN)
        way_in = max(own[nearest] - min(friend.gun_range or FAR, situation.foe_ranges[nearest]), 0)
        in_time = hunters | ((own <= call) & (short - turns * situation.foe_strides <= way_in))
        if not friend.duty.pursues:
            ours *= max(1 - self._tolls[armed & in_time].sum() / self._strengths[at_hand].sum(), LEAST_LEFT)
        return float(strengths[armed & in_time].sum() / ours)

    def _opponents(self, friend: Friend) -> Flags:
        """Not those that are stopped and outranged; nor, for a captor, those that have shown no life."""
        situation = self._situation
        ranges = situation.foe_ranges
        armed: Flags = (ranges > 0) & ((situation.foe_leaps > 0) | (ranges >= friend.gun_range))
        return armed & ~situation.lifeless if friend.guidelines.capture and situation.view.turn else armed

    @cached_property
    def _free_volleys(self) -> Floats:
        """By row and by foe, the volleys that it would bear before it could fire on him.

        One who outranges it gives ground at the speed that he has shown, and fires as he goes.
        """
        situation, his = self._situation, self._situation.foe_least_ranges
        reaches = np.maximum(self._gun_ranges, self._board.tractor_range)[:, None]
        gains = np.maximum(self._strides[:, None] - situation.foe_speeds_shown, LEAST_GAIN)
        volleys: Floats = np.maximum(np.ceil((np.minimum(situation.gaps, his + 1) - reaches) / gains) - 1, 0)
        return volleys

    @cached_property
    def _tolls(self) -> Floats:
        """By foe, the factor that he will put out of the fight before a third of the side can fire on him."""
        situation, volleys = self._situation, self._free_volleys
        weights = self._strengths * self._staying + 1e-9
        borne = volleys.any() and np.quantile(volleys, 1 / 3, axis=0, weights=weights, method="inverted_cdf")
        tolls: Floats = FREE_VOLLEY * borne * situation.foe_factors
        return tolls

    @cached_property
    def _strengths(self) -> Indices:
        """By row."""
        return np.array([self._strength(friend) for friend in self._situation.friends])

    def _strength(self, friend: Friend) -> int:
        """A wrestler's is its beams, or nothing if it could hold none of those that have guns.

        Beside ships with guns it counts for half, if all that it could hold are faster.
        Faster ones who draw off do not count.
        """
        situation, beams = self._situation, friend.ship.working_beams
        if friend.ship.design.kind is not Kind.WRESTLER:
            return friend.ship.guns
        outruns = (situation.foe_strides > self._strides[friend.row]) & bool(situation.guns)
        prey = (
            (situation.foe_ranges > 0)
            & (situation.foe_beams < beams)
            & ~(outruns & (situation.foe_advances < 0))
        )
        if not prey.any():
            return 0 if situation.foe_ranges.any() else beams
        return beams // 2 if outruns[prey].all() else beams
