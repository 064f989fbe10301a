"""How much a ship likes each spot that it could move to, under each manoeuvre of the guidelines."""

from functools import cached_property

import numpy as np

from workbench.intel.battles import Intent
from workbench.orders.combat import Priority
from workbench.space.board import Spots, spots_array
from workbench.space.layout import Spot
from workbench.space.square_board import FROM_ENEMIES
from workbench.tactics.front import Front
from workbench.tactics.situation import GREAT, Flags, Floats, Friend, Indices

WEIGHED = 6
"""How many of the nearest foes a ship weighs its move against. It adds a third as many of the greatest."""
FOCUS = 0.4
"""The share of a shot's value that depends on its being at the target that the side likes best."""
ASIDE = 0.15
"""What a shot is worth at a foe that the ship is not out to get."""
PULL = 0.25
"""What a whole move towards the wanted range is worth, beside a sure shot's 1."""
GRIP = 2.0
"""What it costs to end within a wrestler's reach."""
LEEWAY = 4
"""The steps that a ship keeps in hand: outside an enemy's reach, or inside its own on one who runs."""


class Choice:
    """One ship's possible moves, set against the foes that matter most to it."""

    def __init__(self, front: Front, friend: Friend, spots: Spots) -> None:
        self.front, self.friend, self.spots = front, friend, spots
        self.situation = situation = front.situation
        self.board = situation.board
        self.stride = max(friend.points, 1) * self.board.pace
        gaps = situation.gaps[friend.row]
        self.quarry = self._quarry()
        fights = front.intents.decisions[friend.row].intent is Intent.FIGHT
        nearness = gaps - (situation.foe_reaches // 2 if fights else situation.foe_threats)
        pressing = np.argsort(nearness, kind="stable")[: WEIGHED if fights else 3 * WEIGHED]
        near = np.flatnonzero(gaps <= situation.foe_reaches + situation.foe_strides + self.stride)
        greatest = near[np.argsort(-situation.foe_factors[near], kind="stable")[: WEIGHED // 3]]
        self.foes: Indices = np.array(
            list(dict.fromkeys(np.concatenate([self.quarry, pressing, greatest]).tolist()))
        )
        self.armed_foes: Indices = self.foes[situation.foe_ranges[self.foes] > 0]

    def _quarry(self) -> Indices:
        """The foes that it keeps its range from. In a rout, those who will else get away come first.

        A slow great ship that is three moves from being free to leave waits, while another stays to fight.
        """
        situation, friend = self.situation, self.friend
        worth, gaps = self.front.intents.worth[friend.row], situation.gaps[friend.row]
        escaping = worth & self.front.escaping & (friend.stance is None and not friend.is_hurt)
        can_wait = (2 * situation.foe_strides <= self.stride) & (
            gaps + 3 * situation.foe_strides < FROM_ENEMIES
        )
        if (worth & situation.fighters & ~self.front.escaping).any():
            escaping &= ~(can_wait & (situation.foe_factors > GREAT))
        named = None if friend.guidelines.target is Priority.NEAREST else situation.preferred(friend)
        if named is not None and (sought := (worth & ~self._passed_over())[named]).any():
            first: Indices = named[sought][:1]
            is_sure = gaps[first] + self.stride + situation.foe_strides[first] <= friend.gun_range
            is_gunless = friend.stance is None and not (
                situation.foe_ranges[first].any() or self.board.corner
            )
            if not (is_sure.all() and (escaping.any() or is_gunless)):
                return first
        wanted = self.front.wanted
        choices = escaping & wanted, escaping, worth & wanted, worth, wanted
        foes = np.flatnonzero(next(these for these in choices if these.any()))
        return foes[np.argsort(gaps[foes], kind="stable")[:3]]

    def _passed_over(self) -> Flags:
        """Whatever its `target`: those who outrun its guns, and stopped hulks while it has a live mark."""
        situation, reach = self.situation, self.friend.gun_range
        gaps, gains = situation.gaps[self.friend.row], self.stride - situation.foe_speeds_shown
        is_lost = situation.only_running & (gains <= 0) & (gaps - gains > reach)
        has_a_mark = ((situation.foe_ranges > 0) & ~is_lost & (gaps <= reach)).any()
        passed: Flags = is_lost | (has_a_mark & (situation.foe_ranges == 0) & (situation.foe_strides == 0))
        return passed

    @cached_property
    def _gaps(self) -> Spots:
        return self.front.reach.gaps(self.spots, self.foes)

    @cached_property
    def ranges(self) -> Spots:
        """From each spot to the nearest quarry, where that is likeliest to be."""
        nearest: Spots = self.board.distances(self.front.reach.likeliest[self.quarry], self.spots).min(0)
        return nearest

    @cached_property
    def detours(self) -> Floats:
        """On squares many spots are as near as each other. This small cost picks out the straight way."""
        offsets = self.spots - self.situation.foe_spots[self.quarry[0]]
        cost: Floats = 1e-4 * np.hypot(offsets[:, 0], offsets[:, 1]) / self.board.pace
        return cost

    def straight(self, wanted: float) -> Floats | float:
        return self.detours if self.ranges[0] > wanted else 0.0

    @cached_property
    def _shots(self) -> Floats:
        if self.friend.guidelines.target is None:
            is_sought = self.front.intents.worth[self.friend.row] | self.situation.fighters
            wanted, appeal = (self.front.wanted & is_sought)[self.foes], self.front.appeal[self.foes]
            wanted[: len(self.quarry)] = True
        else:
            wanted, appeal = np.arange(len(self.foes)) < len(self.quarry), np.ones(len(self.foes))
        likes = np.where(wanted, 1 - FOCUS + FOCUS * appeal / appeal[wanted].max(), ASIDE)
        chances = self.front.reach.within(self._gaps, self.friend.gun_range or -1, self.foes)
        shots: Floats = chances * likes[:, None]
        return shots

    @cached_property
    def shot(self) -> Floats:
        """From 0 to 1: how sure a shot each spot gives, and at how good a target."""
        best: Floats = self._shots.max(axis=0)
        return best

    @property
    def shot_at_a_merchant(self) -> Floats | float:
        """From 0 to 1: how sure a shot each spot gives at one that is under way."""
        situation, reach, gun_range = self.situation, self.front.reach, self.friend.gun_range
        prey = np.flatnonzero(situation.merchants & (situation.foe_strides > 0))
        if not (len(prey) and gun_range):
            return 0.0
        likely = reach.within(reach.gaps(self.spots, prey), gun_range, prey)
        furthest = (
            self.board.distances(situation.foe_spots[prey], self.spots) + situation.foe_leaps[prey, None]
        )
        shot: Floats = (0.8 * likely + 0.2 * (furthest <= gun_range)).max(axis=0)
        return shot

    def mark(self, row: int) -> Spot:
        """Where the best target from a spot is likeliest to be."""
        foe = self.foes[self._shots[:, row].argmax()] if self.shot[row] else self.quarry[0]
        x, y = self.front.reach.likeliest[foe].tolist()
        return x, y

    def masked(self, row: int) -> bool:
        """Whether stars, planets or offal spoil the shot that a spot seems to give (rule 10.1)."""
        (x, y), mark, reach = self.spots[row].tolist(), self.mark(row), self.friend.gun_range
        near = self.board.distance((x, y), mark) <= reach and self.board.is_open(mark)
        return near and not self.board.in_range((x, y), mark, reach)

    def has_another_shot(self, row: int) -> bool:
        """Whether a spot has a clear line to any foe that is weighed and has guns."""
        x, y = self.spots[row].tolist()
        marks = self.front.reach.likeliest[self.armed_foes].tolist()
        return any(self.board.in_range((x, y), (east, north), self.friend.gun_range) for east, north in marks)

    def baulked(self, row: int) -> bool:
        """Whether this move is the best way towards a far quarry, and yet something keeps it short."""
        nearest = self.ranges.min()
        far = nearest > self.friend.gun_range and self.ranges[row] <= nearest + self.board.pace // 2
        return bool(far and self.ranges[0] - nearest < 0.7 * self.stride)

    @cached_property
    def exposure(self) -> Floats:
        """From 0 to 1: the share of the guns weighed that can reach each spot."""
        guns, ranges = self.situation.foe_guns[self.foes], self.situation.foe_ranges[self.foes]
        chances = self.front.reach.within(self._gaps, ranges[:, None, None], self.foes)
        share: Floats = guns @ chances / max(guns.sum(), 1)
        return share

    def gripped(self, *, by_any: bool = False) -> Floats | float:
        """The cost of the spots that a wrestler with more beams can reach, or any such ship.

        But it runs that risk for a shot at one who holds a friend (rule 10.5).
        """
        situation, gaps = self.situation, self.situation.gaps[self.friend.row]
        is_near = by_any & (gaps <= situation.foe_leaps + self.board.tractor_range + self.stride)
        is_near &= ~(situation.foes_holding & (gaps > self.friend.gun_range))
        stronger = (self.front.wrestlers | is_near) & (situation.foe_beams > self.friend.ship.working_beams)
        if not stronger.any():
            return 0.0
        doubtful = situation.lifeless & bool(self.friend.guidelines.capture and situation.view.turn)
        foes = np.flatnonzero(stronger & ~doubtful)
        if not len(foes):
            return 0.0
        reach = situation.foe_leaps[foes, None] + self.board.tractor_range
        inside = (reach + 1 - self.board.distances(situation.foe_spots[foes], self.spots)).max(axis=0)
        outranged = 0 < self.friend.gun_range <= reach.max()
        cost: Floats = (inside > 0) * (0.05 if outranged else GRIP) * (1 + inside / reach.max())
        return cost

    def gaps_to(self, spot: Spot) -> Spots:
        found: Spots = self.board.distances(spots_array([spot]), self.spots)[0]
        return found

    def keep_range(self, least: int, most: int) -> Floats:
        """Within a band, it takes the spot that keeps it in the band on the most of the quarry's courses.

        If the range is too long to fire at, it keeps a move in hand on a quarry who has stopped coming.
        """
        foe = self.quarry[0]
        if least > self.friend.gun_range and self.situation.contacts[foe].most_points:
            most += self.situation.foe_strides[foe] * (self.situation.foe_advances[foe] <= 0)
        errors = (
            np.maximum(least - self.ranges, 0)
            + np.maximum(self.ranges - most, 0)
            + 0.5 * (self.ranges > most)
        )
        if least < most:
            gaps, chances = self._gaps[0], self.front.reach.chances[self.quarry[0]]
            errors += 0.4 * self.board.pace * (chances @ ((gaps < least) | (gaps > most)))
        gripped = self.gripped() if least > self.board.tractor_range else 0.0
        liking: Floats = (0.4 * self.shot - errors / self.board.pace) / 10 - gripped - self.straight(most)
        return liking

    def close(self) -> Floats:
        return self.keep_range(0, 0)

    def hold_from_afar(self, captives: Flags) -> Floats | None:
        """Keep its captives, from as far as it can from others who could soon fire; None if none could."""
        situation = self.situation
        menace = situation.foe_ranges + situation.foe_leaps
        is_near = situation.gaps[self.friend.row] <= menace + self.stride
        free = (situation.foe_ranges > 0) & is_near & ~captives & ~situation.only_running
        if not free.any():
            return None
        gaps = self.board.distances(situation.foe_spots, self.spots)
        # It keeps 2 steps in hand, since beams must go round a planet (rule 10.5).
        keeps = gaps[captives].max(axis=0) <= max(
            self.board.tractor_range - 2 * self.board.pace, gaps[captives, 0].max()
        )
        liking: Floats = np.where(keeps, np.minimum(gaps[free] - menace[free, None], 1).min(axis=0), -np.inf)
        return liking

    def lie_by(self, post: Spot | None, leash: int) -> Floats:
        """Stay where it is, or go back to within the leash of a post, but not by way of his guns.

        Of ways that are as short, it takes one with a shot.
        """
        astray = np.maximum(self.gaps_to(post or self.friend.at) - leash, 0) / self.stride
        liking: Floats = -astray - 2 * np.maximum(self.exposure - self.exposure[0], 0) - self.gripped()
        liking += self.shot * (astray[0] > 0) / (2 * self.stride)
        return liking

    def station(self, post: Spot, leash: int) -> Floats:
        """Stay within the leash of a post, on the enemy's side of it and firing if it can."""
        astray = np.maximum(self.gaps_to(post) - leash, 0) / self.board.pace
        return 0.5 * self.shot - astray - PULL * self.ranges / self.stride - self.gripped()

    def screen(self, ward: Spot, leash: int) -> Floats:
        """Cross the line from a ward to the nearest quarry, leaving the trail across it (rule 10.6)."""
        foes = self.situation.foe_spots[self.front.quarry]
        dx, dy = foes[self.board.distances(spots_array([ward]), foes)[0].argmin()] - ward
        ahead = np.array([[dx, dy], [dy, -dx]]) / max(np.hypot(dx, dy), 1)
        depth, across = ahead @ (self.spots - ward).T
        wanted = np.clip(depth[0], self.board.pace, 3 * leash)
        beyond = -np.copysign(max(self.stride - abs(across[0]), self.stride / 2), across[0])
        liking: Floats = -(1.5 * np.abs(depth - wanted) + np.abs(across - beyond)) / self.stride
        return liking - self.gripped()

    def in_reach(self, moves: int = 1) -> Flags:
        """The spots that some enemy could fire on or seize after so many moves."""
        situation = self.situation
        foes = self.foes[situation.fighters[self.foes]]
        menace = situation.foe_reaches[foes] + moves * situation.foe_leaps[foes]
        reached: Flags = np.any(
            self.board.distances(situation.foe_spots[foes], self.spots) <= menace[:, None], axis=0
        )
        return reached

    def make_for(self, gaps: Spots, hurry: bool) -> Floats:
        """Shorten the gaps to a goal, giving up a little way to keep out of gun range."""
        wary = 0.0 if hurry or self.situation.stalled else 0.9
        liking: Floats = -gaps / self.stride - wary * np.sqrt(self.exposure) - self.gripped() / 4
        return liking
