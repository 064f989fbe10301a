"""Which enemies each ship will move for: those that it will soon reach, and that draw it from no post."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property

import numpy as np

from workbench.orders.combat import Stance
from workbench.rules.odds import ROWS
from workbench.rules.ships import Kind
from workbench.space.board import FAR, Spots, spots_array
from workbench.space.layout import Spot
from workbench.space.systems import BOARD_SIZE
from workbench.tactics.errands import Landing, uses_beams
from workbench.tactics.prizes import SOON_FOR_PRIZE
from workbench.tactics.situation import RUNS, Flags, Friend, Situation, fleet_key

SOON = 5
"""The turns that a ship will spend to bring a fleeing enemy under its guns."""
SOON_IF_BUSY = 3
"""The same, if its fleet has tasks or it has a post."""
SALLY = 15
"""How many steps from its post a ship will go for a shot at a fleeing enemy."""
BERTH = 6
"""How many steps beyond his reach of the planet an escort drives an enemy, for a landing."""


class Chases:
    def __init__(self, situation: Situation, landings: Mapping[int, Landing]) -> None:
        self._situation, self._board = situation, situation.board
        self._landings = {row: landing for row, landing in landings.items() if landing.gu}
        self._fleets: dict[str, list[Friend]] = defaultdict(list)
        for friend in situation.friends:
            self._fleets[fleet_key(friend.counter.fleet)].append(friend)
        self._wards: dict[tuple[str, ...], list[Friend]] = {}
        self._gaps: dict[tuple[str, int], Spots] = {}
        self._hulks = np.array([foe.hulk for foe in situation.foes], dtype=np.bool_)
        self._beaten = self._hulks & np.array([c.factor_lost > 0 for c in situation.contacts], dtype=np.bool_)
        """The hulks that were made so in its sight."""

    def wards(self, friend: Friend) -> list[Friend]:
        """What it guards: its fleet's merchants, any that are to land, and the fleets that it escorts."""
        key = (fleet_key(friend.counter.fleet), *map(fleet_key, friend.convoy))
        if key not in self._wards:
            own = (f for f in self._fleets[key[0]] if key[0] and f.ship.design.kind is Kind.MERCHANT)
            landing = (self._situation.friends[row] for row in self._landings)
            self._wards[key] = [*landing, *own, *(ward for name in key[1:] for ward in self._fleets[name])]
        return self._wards[key]

    def posts(self, friend: Friend) -> list[Spot]:
        """What it must not be drawn from, the chief first: a planet to land on, its wards, a star to keep."""
        if self._board.corner or friend.stance is Stance.CLOSE or friend.guidelines.chase:
            return []
        situation = self._situation
        wards = sorted(self.wards(friend), key=lambda ward: situation.nearest_foe[ward.row])
        keeps = friend.duty.star and (situation.merchants.any() or not friend.presses)
        star = [friend.duty.star] if friend.duty.star and keeps else []
        return [*self.planets, *(ward.at for ward in wards if ward is not friend), *star]

    def post_to_hold(self, friend: Friend) -> Spot | None:
        """Where a ship with nothing to chase should be; None if it may as well lie where it is."""
        situation, posts = self._situation, self.posts(friend)
        if not posts or self.planets or not self.wards(friend):
            return next(iter(posts), None)
        gaps = self._board.distances(spots_array(posts[:1]), situation.foe_spots)[0]
        return posts[0] if (gaps < situation.gaps[friend.row])[situation.fighters].any() else None

    def worth(self, friend: Friend) -> Flags:
        """By foe, whether this ship will move for it."""
        situation, turns = self._situation, self._turns_to_reach(friend)
        patience, posts = friend.guidelines.chase, self.posts(friend)
        if self._board.corner and patience is None:
            return np.ones(len(turns), dtype=np.bool_)
        fleeing = self._shy
        if posts or patience == 0:
            fleeing = fleeing | ((situation.foe_advances < 0) & ~(situation.firing & (patience != 0)))
        if patience != 0 and situation.foes:
            is_near = situation.gaps[friend.row] <= situation.foe_threats
            fleeing = fleeing & ~(is_near & (situation.foe_ranges > 0) & (situation.foe_courses >= RUNS))
        if patience is None:
            is_prize = self._beaten & bool(friend.guidelines.capture and not posts)
            soon = turns <= np.maximum(self._patience(friend, bool(posts)), SOON_FOR_PRIZE * is_prize)
        else:
            soon = (turns <= patience) & (patience > 0)
        worth: Flags = ~fleeing | soon
        if patience is None and not posts and not worth.all():
            worth |= self._is_engaged(friend)
        worth &= ~self.futile(friend)
        return self._near_posts(friend, worth, fleeing, posts, turns) if posts else worth

    def _fleet_of(self, friend: Friend) -> list[Friend]:
        return self._fleets[fleet_key(friend.counter.fleet)] if friend.counter.fleet else []

    def _is_engaged(self, friend: Friend) -> Flags:
        """The foes that it can keep up with, who have fired, and whom a faster ship of its fleet is upon."""
        situation = self._situation
        rows = [mate.row for mate in self._fleet_of(friend) if mate.points > friend.points and mate.gun_range]
        is_near = situation.gaps[rows].min(axis=0, initial=FAR) <= situation.foe_threats
        has_fired = np.array([contact.most_guns > 0 for contact in situation.contacts], np.bool_)
        is_no_faster = situation.foe_speeds_shown <= situation.strides[friend.row]
        engaged: Flags = is_near & has_fired & is_no_faster & (2 * situation.foe_factors >= friend.ship.guns)
        return engaged

    def _patience(self, friend: Friend, has_post: bool) -> int:
        if has_post or not friend.presses:
            return SOON_IF_BUSY if has_post or friend.duty.busy else SOON
        is_awaited = any(other.is_armed and other is not friend for other in self._fleet_of(friend))
        only_captures = not (friend.duty.pursues or friend.stance is Stance.CLOSE)
        if not (only_captures and (is_awaited or friend.duty.busy)):
            return FAR - 1
        return SOON if is_awaited and friend.duty.busy else SOON_FOR_PRIZE

    def futile(self, friend: Friend) -> Flags:
        """The gunless foes that it cannot hold, and that the side's guns would take an age to sink.

        If they can be hit at all it tries for a few turns, or for as long as it is told to.
        """
        if not friend.gun_range or friend.stance is not None:
            return np.zeros_like(self.tough)
        situation = self._situation
        overtakes = ~self._shy | (friend.points * self._board.pace > self._situation.foe_speeds_shown)
        holdable = (situation.foe_beams < friend.ship.working_beams) & overtakes & uses_beams(friend)
        futile: Flags = self.tough & ~holdable & ~(situation.lifeless & bool(friend.guidelines.capture))
        tries = friend.presses or friend.guidelines.chase or situation.view.turn < SOON
        return futile & ~self._hittable if tries else futile

    @cached_property
    def tough(self) -> Flags:
        """The gunless foes that all the side's guns cannot attack at better than even odds."""
        tough: Flags = (self._situation.foe_ranges == 0) & (
            self._situation.guns <= self._situation.foe_factors
        )
        return tough & (self._situation.foe_factors > 0)

    @cached_property
    def _hittable(self) -> Flags:
        return self._situation.guns >= float(ROWS[0].ratio) * self._situation.foe_factors

    @cached_property
    def planets(self) -> list[Spot]:
        """Those on which the side is to land."""
        return sorted({landing.planet for landing in self._landings.values()})

    @cached_property
    def _shy(self) -> Flags:
        """The foes that have drawn off further than they would in order to fight, and not fired since.

        One who has turned back for a hulk or a tow, and is within three moves of a shot at it, is not.
        """
        situation = self._situation
        ranges = np.array([contact.drew_off_to for contact in situation.contacts], dtype=np.int64)
        shown = situation.foe_speeds_shown
        lame = [f.row for f in situation.friends if f.ship.towing or (f.ship.design.armed and not f.is_armed)]
        is_near = situation.gaps[lame].min(axis=0, initial=FAR) <= situation.foe_ranges + 3 * shown
        stalks = is_near & (situation.foe_advances > 0) & (situation.foe_ranges > 0)
        shy: Flags = (shown > 0) & (ranges > situation.foe_ranges + shown) & ~stalks
        return shy

    def _turns_to_reach(self, friend: Friend) -> Spots:
        """If each foe runs at the speed that it has shown. One that is not running may be surprised."""
        situation, board, manoeuvre = self._situation, self._board, friend.guidelines.manoeuvre
        wanted = board.read_range(manoeuvre.up_to or manoeuvre.range or 0) if manoeuvre else 0
        reach = max(friend.gun_range, wanted) or board.tractor_range
        gaps = self._leading_gaps(friend)
        short = gaps - reach
        if friend.guidelines.capture:
            short = np.where(self._hulks, gaps - board.tractor_range, short)
        stride = friend.points * board.pace
        gain = stride - self._situation.foe_speeds_shown
        turns: Spots = np.where(gain > 0, -(-short // np.maximum(gain, 1)), FAR)
        turns[(short <= stride) & (situation.foe_advances >= 0)] = 1
        turns[short <= 0] = 0
        return turns

    def _leading_gaps(self, friend: Friend) -> Spots:
        """From the foremost ship of its fleet and its speed, so that all such chase or none does."""
        fleet = fleet_key(friend.counter.fleet)
        if (fleet, friend.points) not in self._gaps or not fleet:
            mates = self._fleets[fleet] if fleet else [friend]
            rows = [mate.row for mate in mates if mate.points == friend.points and mate.is_armed]
            self._gaps[fleet, friend.points] = self._situation.gaps[rows or [friend.row]].min(axis=0)
        return self._gaps[fleet, friend.points]

    def _near_posts(
        self, friend: Friend, worth: Flags, fleeing: Flags, posts: list[Spot], turns: Spots
    ) -> Flags:
        """Foes that threaten a post come first. Of the others, it goes out only to those that stay."""
        situation, pace = self._situation, self._board.pace
        gaps = self._board.distances(spots_array(posts), situation.foe_spots)
        nearest, menace = gaps.min(axis=0), situation.foe_reaches + situation.foe_leaps
        coming = (situation.foe_advances > 0) | (situation.view.turn == 0)
        limits = np.where(fleeing, friend.gun_range + SALLY * pace, np.where(coming, FAR, BOARD_SIZE))
        worth &= (nearest <= limits) | self._in_hand(friend, gaps[0], posts[0], turns)
        if self.planets:
            barring = (gaps[: len(self.planets)].min(axis=0) <= menace + BERTH * pace) & situation.fighters
            worth |= barring & ~self.futile(friend) & (turns <= SOON)
        threats = worth & situation.fighters & (nearest <= menace + situation.foe_leaps)
        return threats if threats.any() else worth

    def _in_hand(self, friend: Friend, from_post: Spots, post: Spot, turns: Spots) -> Flags:
        """While none threatens its post: the foes that it has in range or can easily run down."""
        situation, stride = self._situation, friend.points * self._board.pace
        dangers = (situation.fighters | situation.merchants) & (situation.foe_strides > 0)
        is_inside = from_post < self._board.distance(friend.at, post)
        is_inside &= (situation.foe_advances >= 0) | situation.merchants
        if self.planets or (dangers & ((situation.foe_advances > 0) | is_inside)).any():
            return np.zeros_like(dangers)
        is_slow = (2 * situation.foe_strides <= stride) | (not situation.fighters.any())
        in_hand: Flags = (is_slow & (turns <= SOON_IF_BUSY)) | (turns == 0)
        return in_hand
