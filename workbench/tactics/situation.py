"""One side's view of a battle, arranged for deciding. Ships are listed by position, never by number."""

from functools import cached_property

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from workbench.intel.battles import BattleView, Counter, Duty, Goal, Intent
from workbench.orders.combat import Guidelines, Priority, Stance
from workbench.rules.damage import TURNS_TO_CAPTURE
from workbench.rules.house import HouseRules
from workbench.rules.ships import Kind, Ship
from workbench.space.board import FAR, spots_array
from workbench.space.boards import board_for
from workbench.space.layout import Spot
from workbench.space.square_board import STRIKING_RANGE
from workbench.tactics.estimates import estimate

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]

RUNNER = 12.0
"""How many times its worth an enemy merchant counts when it could win the game."""
MENACE = 1.5
"""How many times its worth an enemy counts when it could soon fire on an own merchant, or holds a friend."""
HARMLESS = 0.3
"""The same, for a wrestler far from any hold, or a stopped ship beside one of 3 times its factor."""
OUT_OF_RANGE = 0.15
"""The same, for a ship that will not soon fire, while other enemies can."""
GREAT = 12
"""A foe with more factor than this could wreck any ship but a Fortress in a turn or two."""
WEIGHT = 1.5
"""A ship's weight is its factor to this power, since a great ship is also the harder to hit and to sink."""
SCREENED = 40
"""How far a ship goes to lay offal for a merchant, unless it is told to escort it."""
RUNS = -0.6
"""The course below which a foe is running away."""
FULL_FLIGHT = -0.9
"""The same, for one who uses all his speed, and so is unlikely to turn."""
GIVES_WAY = (Intent.KEEP_OFF, Intent.FLEE)
_NO_DUTY = Duty()


def fleet_key(name: str | None) -> str:
    return "".join((name or "").split()).casefold()


class Friend(Struct, frozen=True):
    """An own ship, with its row in the situation's tables."""

    row: int
    counter: Counter
    ship: Ship
    guidelines: Guidelines
    gun_range: int
    """On this board; 0 if it cannot fire."""

    @property
    def at(self) -> Spot:
        return self.counter.at

    @property
    def points(self) -> int:
        """How far it can move this turn (rules 9.5, 10.5)."""
        if self.counter.held_by or self.counter.towed_by or self.counter.landed:
            return 0
        return self.ship.points

    @property
    def is_armed(self) -> bool:
        return bool(self.ship.guns or self.ship.working_beams)

    @property
    def is_worn(self) -> bool:
        """It has lost a fifth of its factor."""
        return 5 * self.ship.factor <= 4 * self.ship.design.factor

    @property
    def is_hurt(self) -> bool:
        """It has lost a third of its factor, or half its speed."""
        ship, design = self.ship, self.ship.design
        return 3 * ship.factor <= 2 * design.factor or 2 * ship.speed <= design.speed

    @property
    def duty(self) -> Duty:
        return self.counter.duty or _NO_DUTY

    @property
    def convoy(self) -> tuple[str, ...]:
        """The fleets that it escorts, by its task or by its guidelines."""
        manoeuvre = self.guidelines.manoeuvre
        return (*self.duty.convoy, manoeuvre.fleet) if manoeuvre and manoeuvre.fleet else self.duty.convoy

    @property
    def presses(self) -> bool:
        """Whether it is told to run the enemy down: to pursue, close or capture."""
        return bool(self.duty.pursues or self.guidelines.capture or self.stance is Stance.CLOSE)

    @property
    def withdrawing(self) -> bool:
        return self.guidelines.withdraws(self.ship)

    @property
    def stance(self) -> Stance | None:
        return self.guidelines.manoeuvre.stance if self.guidelines.manoeuvre else None

    @property
    def lays_offal(self) -> bool:
        return bool(self.guidelines.lay_offal) and self.ship.design.kind is Kind.DEFECATOR


class Situation:
    def __init__(self, view: BattleView, house: HouseRules) -> None:
        self.view, self.house = view, house
        self.board = board = board_for(view.layout, house, view.offal)
        counters = sorted(view.counters, key=lambda counter: counter.at)
        own = [(c, c.ship) for c in counters if c.side is view.viewer and c.ship]
        self.friends = [self._friend(row, counter, ship) for row, (counter, ship) in enumerate(own)]
        self.contacts = [c for c in counters if c.side is not view.viewer and not c.surrendering]
        self.foes = [estimate(contact) for contact in self.contacts]
        self.friend_spots = spots_array(friend.at for friend in self.friends)
        self.foe_spots = spots_array(contact.at for contact in self.contacts)
        self.gaps = board.distances(self.friend_spots, self.foe_spots)
        """From each friend, by row, to each foe, with nothing in the way."""
        self.foe_ranges = np.array([board.gun_range(foe.gun_range) for foe in self.foes], dtype=np.int64)
        self.foe_guns = np.array([foe.guns for foe in self.foes], dtype=np.float64)
        self.foe_beams = np.array([foe.beams for foe in self.foes], dtype=np.int64)
        pinned = np.array([bool(c.held_by or c.landed) for c in self.contacts], dtype=np.bool_)
        self.foe_strides = np.array([foe.speed for foe in self.foes], dtype=np.int64) * board.pace * ~pinned
        self.foe_leaps = np.array([f.top_speed for f in self.foes], dtype=np.int64) * board.pace * ~pinned
        """How far each foe is likely to be able to move, and how far at the very most."""
        shown = np.array([contact.speed_shown for contact in self.contacts], dtype=np.int64)
        self.foe_speeds_shown = shown * board.pace * (self.foe_strides > 0)
        self.foe_least_ranges = np.array([board.gun_range(foe.least_range) for foe in self.foes], np.int64)
        """The speed and the gun range that each foe is sure to have."""
        self.foe_factors = np.array([foe.factor for foe in self.foes], dtype=np.int64)
        self.foe_strengths = np.maximum(self.foe_factors, self.foe_beams)
        self.foe_advances = np.array([contact.advance for contact in self.contacts], dtype=np.int64)
        self.foe_reaches = np.maximum(self.foe_ranges, np.where(self.foe_beams > 0, board.tractor_range, 0))
        """How far each foe can do harm, with guns or beams."""
        self.foe_threats = self.foe_ranges + self.foe_strides
        """How far off each foe could fire after a move."""
        self.fighters = self.foe_reaches > 0
        self.nearest_foe = self.gaps.min(axis=1, initial=FAR)
        near = board.corner or self.nearest_foe.min(initial=FAR) <= STRIKING_RANGE
        self.stalled = view.quiet_turns if near else 0
        """The quiet turns that call for pressing nearer, as those of an approach do not (rule 9.6)."""

    def _friend(self, row: int, counter: Counter, ship: Ship) -> Friend:
        can_fire = ship.guns and not counter.landed
        reach = self.board.gun_range(ship.design.gun_range) if can_fire else 0
        return Friend(row, counter, ship, counter.guidelines or Guidelines(), reach)

    @cached_property
    def foe_numbered(self) -> dict[int, int]:
        return {contact.number: foe for foe, contact in enumerate(self.contacts)}

    @cached_property
    def friend_at(self) -> dict[Spot, Friend]:
        return {friend.at: friend for friend in self.friends}

    @cached_property
    def holders(self) -> dict[Spot, int]:
        """By the spot of each ship that holds a foe, one that it holds."""
        return {contact.held_by: foe for foe, contact in enumerate(self.contacts) if contact.held_by}

    @cached_property
    def foes_held(self) -> Flags:
        """Those that a friend holds."""
        return np.array([contact.held_by in self.friend_at for contact in self.contacts], dtype=np.bool_)

    @cached_property
    def foes_holding(self) -> Flags:
        """Those that hold a friend."""
        holders = {friend.counter.held_by for friend in self.friends}
        return np.array([contact.at in holders for contact in self.contacts], dtype=np.bool_)

    @cached_property
    def takes_prizes(self) -> bool:
        """Not while every captor gives way or lets go, since none would fetch what it spared."""
        idle = (*GIVES_WAY, Intent.LET_GO)
        return any(f.guidelines.capture and f.is_armed and f.counter.intent not in idle for f in self.friends)

    @cached_property
    def is_hard_fought(self) -> bool:
        """Whether the fight is not yet plainly won, so that no gun can be spared."""
        theirs, beams = self.foe_factors[self._live], max(f.ship.working_beams for f in self.friends)
        is_easy_prey = len(theirs) == 1 and self.foe_beams[self._live][0] < beams
        return bool(3 * theirs.sum() > self._staying_guns * (1 + is_easy_prey) or (theirs > GREAT).any())

    def is_in_doubt(self, foe: int) -> bool:
        """Whether he is one of several at hand, so near a match for the side that none can be spared."""
        near = self.gaps <= self.foe_threats
        theirs = self.foe_factors[self._live & near[near[:, foe]].any(axis=0)]
        return bool(len(theirs) > 1 and 3 * theirs.sum() >= 2 * self._staying_guns)

    @cached_property
    def _live(self) -> Flags:
        """Until they have had a turn to fire, ships at rest are taken to be as live as those beside them."""
        armed = self.foe_ranges > 0
        is_early = not self.view.turn and (armed & ~self.lifeless).any()
        live: Flags = armed & (~self.lifeless | is_early) & ~self.gone
        return live

    @cached_property
    def _staying_guns(self) -> int:
        return sum(f.ship.guns for f in self.friends if not (f.withdrawing or f.stance is Stance.FLEE))

    @cached_property
    def strides(self) -> Indices:
        """By row, how far each friend can move."""
        return np.array([friend.points * self.board.pace for friend in self.friends])

    @cached_property
    def gun_ranges(self) -> Indices:
        """By row."""
        return np.array([friend.gun_range for friend in self.friends], dtype=np.int64)

    @cached_property
    def guns(self) -> int:
        return sum(friend.ship.guns for friend in self.friends)

    @cached_property
    def superiority(self) -> float:
        """The whole side's weight over the whole enemy's."""
        theirs = float((self.foe_factors**WEIGHT).sum())
        return sum(friend.ship.guns**WEIGHT for friend in self.friends) / theirs if theirs else np.inf

    @cached_property
    def foe_speeds_feared(self) -> Indices:
        """How far each foe is likely to move or, until he has moved, the most that he could."""
        return np.where([c.most_points > 0 for c in self.contacts], self.foe_strides, self.foe_leaps)

    @cached_property
    def foe_headings(self) -> Floats:
        moving = np.array([contact.heading is not None for contact in self.contacts])[:, None]
        angles = np.radians([contact.heading or 0 for contact in self.contacts])
        headings: Floats = np.stack([np.sin(angles), np.cos(angles)], axis=1).round(6) * moving
        return headings

    @cached_property
    def foe_ways_in(self) -> Floats:
        """For each foe, a move of range 1 towards the nearest friend."""
        offsets = self.friend_spots[self.gaps.argmin(axis=0)] - self.foe_spots
        ways: Floats = offsets / np.maximum(self.gaps.min(axis=0), 1)[:, None]
        return ways

    @cached_property
    def foe_courses(self) -> Floats:
        """From 1 for a foe that is charging to -1 for one that runs: by its last move or its heading."""
        moved = self.foe_advances / np.maximum(self.foe_strides, 1)
        return np.where(moved != 0, moved, (self.foe_headings * self.foe_ways_in).sum(axis=1))

    @cached_property
    def only_running(self) -> Flags:
        """The foes that drew off at nearly full speed, and did not fire as they went."""
        running: Flags = (self.foe_advances < 0) & (self.foe_courses < RUNS) & ~self.firing
        return running

    @cached_property
    def runaways(self) -> Flags:
        """Those of them that are over a move out of range."""
        is_clear: Flags = self.gaps.min(axis=0, initial=FAR) > self.foe_threats
        return self.only_running & is_clear

    @cached_property
    def gone(self) -> Flags:
        """The foes in full flight, out of range both ways, and on whom no friend can gain."""
        is_out = self.gaps > np.maximum(self.gun_ranges[:, None], self.foe_ranges)
        is_lost = is_out & (self.foe_speeds_shown >= self.strides[:, None])
        runs = (self.foe_advances < 0) & (self.foe_courses <= FULL_FLIGHT) & (not self.board.corner)
        gone: Flags = runs & is_lost[[friend.is_armed for friend in self.friends]].all(axis=0)
        return gone

    @cached_property
    def motionless(self) -> Flags:
        """The foes that have not moved, fired or lost speed, and so may have come as hulks."""
        at_yard = any(friend.duty.enemy_yard for friend in self.friends)
        signs = (
            c.most_points or c.speed_shown or c.most_guns or c.speed_lost or c.heading is not None
            for c in self.contacts
        )
        return np.array([not (at_yard or life) for life in signs], dtype=np.bool_)

    @cached_property
    def lifeless(self) -> Flags:
        """The same, but for those that have only just joined the battle, and have had no turn in which to."""
        return self.motionless & ~self.newcomers

    @cached_property
    def newcomers(self) -> Flags:
        """The foes that have joined the battle since the last turn."""
        return np.array([0 < self.view.turn == c.seen_since for c in self.contacts], np.bool_)

    @cached_property
    def firing(self) -> Flags:
        """The foes that fired in the last turn."""
        return np.array([c.fired_in == self.view.turn > 0 for c in self.contacts], dtype=np.bool_)

    @cached_property
    def under_fire(self) -> Flags:
        """By row, the armed friends who are in range of a foe that fired in the last turn."""
        near = ((self.gaps <= self.foe_ranges) & self.firing).any(axis=1)
        under_fire: Flags = near & np.array([friend.is_armed for friend in self.friends])
        return under_fire

    @cached_property
    def apart(self) -> Indices:
        """From each friend to each, by row."""
        return self.board.distances(self.friend_spots, self.friend_spots)

    @cached_property
    def foes_apart(self) -> Indices:
        return self.board.distances(self.foe_spots, self.foe_spots)

    def to_screen(self, friend: Friend) -> list[Friend]:
        """The side's merchants that are near enough for its offal to help."""
        merchants = (f for f in self.friends if f.ship.design.kind is Kind.MERCHANT)
        return [f for f in merchants if self.board.corner or self.apart[friend.row, f.row] <= SCREENED]

    def is_last_turn_of_hold(self, foe: int) -> bool:
        """One more turn of being held takes him (rule 10.5)."""
        return self.contacts[foe].held_turns == TURNS_TO_CAPTURE - 1

    def has_a_friend_under_fire(self, friend: Friend) -> bool:
        return bool(self.under_fire.sum() > self.under_fire[friend.row])

    @cached_property
    def merchants(self) -> Flags:
        return np.array([foe.kind is Kind.MERCHANT for foe in self.foes], dtype=np.bool_)

    @cached_property
    def runners(self) -> Flags:
        """The foes that could win the game by landing or by running off (rule 14)."""
        mission = self.view.mission
        sides = mission.runners if mission and mission.goal is not Goal.DESTROY else ()
        running = [c.side in sides and not c.stopped for c in self.contacts]
        return self.merchants & np.array(running, dtype=np.bool_)

    @cached_property
    def urgency(self) -> Floats:
        """How much more than its plain worth it is to harm each foe."""
        weights = np.where(self.runners, RUNNER, 1.0)
        wards = [friend.row for friend in self.friends if friend.ship.design.kind is Kind.MERCHANT]
        if wards:
            near = self.gaps[wards].min(axis=0) <= self.foe_threats
            weights[near & (self.foe_ranges > 0)] *= MENACE
        weights[self.foes_holding] *= MENACE
        weights[self.harmless] *= HARMLESS
        short = self.gaps.min(axis=0, initial=FAR) - self.foe_ranges
        if (short[self.foe_ranges > 0] <= 0).any() and not self.board.corner:
            moves = np.where(self.foe_advances < 0, 0, 2)
            weights[(self.foe_ranges > 0) & (short > moves * self.foe_strides)] *= OUT_OF_RANGE
            greatest = self.foe_factors[(short <= 0) & (self.foe_strides > 0)].max(initial=0)
            weights[(self.foe_strides == 0) & (3 * self.foe_factors <= greatest)] *= HARMLESS
        return weights

    @cached_property
    def harmless(self) -> Flags:
        """The wrestlers that are over two moves from any hold, while other enemies have guns."""
        is_far = self.gaps.min(axis=0, initial=FAR) > self.board.tractor_range + 2 * self.foe_leaps
        harmless: Flags = is_far & (self.foe_ranges == 0) & (self.foe_beams > 0) & self.foe_ranges.any()
        return harmless

    def preferred(self, friend: Friend) -> Indices | None:
        """The foes that its `target` guideline names, best first; None if it leaves the choice open."""
        target, gaps = friend.guidelines.target, self.gaps[friend.row]
        if target is None:
            return None
        if not isinstance(target, Priority):
            return np.array([self.foe_numbered[target]]) if target in self.foe_numbered else None
        nearest = np.argsort(gaps, kind="stable")
        if target is Priority.NEAREST:
            return nearest
        if target is Priority.MERCHANTS:
            return nearest[self.merchants[nearest]] if self.merchants.any() else None
        key = self.foe_factors if target is Priority.WEAKEST else -self.foe_sizes
        return np.lexsort((self.gaps.min(axis=0), key))

    @cached_property
    def foe_sides(self) -> NDArray[np.str_]:
        return np.array([contact.side.value for contact in self.contacts])

    @cached_property
    def foe_sizes(self) -> NDArray[np.int64]:
        return np.array([contact.size.rank for contact in self.contacts], dtype=np.int64)
