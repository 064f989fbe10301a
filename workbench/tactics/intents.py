"""Whether each ship fights, lets go, keeps off, flees, waits or lands this turn (rule 9.7)."""

from functools import cached_property
from math import ceil
from typing import NamedTuple

import numpy as np

from workbench.intel.battles import Intent
from workbench.orders.combat import Stance
from workbench.space.board import spots_array
from workbench.space.square_board import FROM_ENEMIES, FROM_FRIENDS
from workbench.tactics import captors, errands
from workbench.tactics.balance import NEARLY_EVEN, OUTMATCHED, Balance
from workbench.tactics.chases import SALLY, Chases
from workbench.tactics.estimates import SLOWEST
from workbench.tactics.reserves import Reserves
from workbench.tactics.situation import GIVES_WAY, RUNS, Flags, Friend, Situation, fleet_key

SHY, HOPEFUL = 0.3, 0.9
"""The boldness of a ship that will be out of range this turn, or may outrun him later, beside the usual 1."""
HOPELESS = 2.5
"""A ship that is run down does not turn on so many times its guns."""


class Decision(NamedTuple):
    intent: Intent
    reason: str = ""
    """For the log, after the ship's name; empty if there is nothing to explain."""
    boldness: float = 1.0
    """What it counts harm done for; at 0 it mans no guns unless told to."""
    covers: int | None = None
    """The row of the friend that it stays beside as they flee."""
    casts_off: bool = False
    awaits_friends: bool = False
    """It keeps off only until they come, and so still belongs to the line."""
    trails: bool = False
    """It follows an enemy who runs, from outside his range."""
    prize: int | None = None
    """The foe that it goes to take, though it has no part in the fight."""


FIGHT = Decision(Intent.FIGHT)
_STAYS = (Intent.FIGHT, Intent.LET_GO, Intent.WAIT)


class Intents:
    def __init__(self, situation: Situation) -> None:
        self.situation, self._board = situation, situation.board
        self._balance = Balance(situation)
        self._reserves = Reserves(situation, self._balance)
        self.landings = errands.landings(situation)
        self.chases = Chases(situation, self.landings)
        self.worth = [self.chases.worth(friend) for friend in situation.friends]
        """By row, the foes that each ship will move for."""
        self._tugs_wanted = captors.tugs_wanted(situation, self.chases)
        self.decisions = {f.row: self._decide(f) for f in situation.friends if f.is_armed}
        """By row. Those of the unarmed depend on their guards', so they are made last."""
        self._follow_suit()
        self._send_for_prizes()
        guards = self._guards()
        self._guarded = {ward.row for guard in guards for ward in self.chases.wards(guard)}
        fleets = {guard.counter.fleet for guard in guards if guard.counter.fleet}
        self._guarded |= {f.row for f in situation.friends if f.counter.fleet in fleets}
        self.decisions |= {f.row: self._decide(f) for f in situation.friends if not f.is_armed}

    def _follow_suit(self) -> None:
        """Those that would stay think again without the friends who give way in this very turn."""
        friends, decisions = self.situation.friends, self.decisions
        while self._balance.count_out({row: decision.intent for row, decision in decisions.items()}):
            decisions |= {
                row: self._decide(friends[row]) for row, d in decisions.items() if d.intent in _STAYS
            }

    def _send_for_prizes(self) -> None:
        made = self.decisions.items()
        idle = (
            row for row, decision in made if not (decision.intent is Intent.FIGHT or decision.awaits_friends)
        )
        for row, prize in captors.sent_for_prizes(self.situation, self.worth, idle).items():
            self.decisions[row] = Decision(Intent.FIGHT, "goes for a prize that is unguarded", prize=prize)

    def _guards(self) -> list[Friend]:
        """The armed ships that stay. One that only keeps out of range does, while every enemy draws off."""
        situation = self.situation
        is_safe = (situation.foe_advances[situation.fighters] < 0).all()
        staying = (*_STAYS, Intent.KEEP_OFF) if is_safe else _STAYS
        return [situation.friends[row] for row, made in self.decisions.items() if made.intent in staying]

    def _decide(self, friend: Friend) -> Decision:
        if friend.counter.stands or friend.counter.surrendering:
            return FIGHT
        if friend.withdrawing:
            return Decision(Intent.FLEE, "withdraws, as its damage calls for", self._boldness(friend))
        if (landing := self.landings.get(friend.row)) and (landing.gu or friend.stance is None):
            return self._carrier(friend, landing)
        if friend.stance is Stance.FLEE:
            return self._retreat(friend)
        if friend.stance is Stance.BREAK_OFF:
            intent = Intent.FLEE if self._closing.any() else Intent.KEEP_OFF
            return Decision(intent, "breaks off and mans no guns, as its orders say", 0)
        if friend.stance is None and not friend.is_armed:
            return self._unarmed(friend)
        roams = friend.stance in (None, Stance.CLOSE, Stance.KEEP_RANGE)
        screens = friend.lays_offal and (
            self._board.corner or friend.convoy or self.situation.to_screen(friend)
        )
        is_free = roams and friend.points and not self._stays_by_a_captive(friend)
        if screens or not (is_free and self.situation.foes):
            return FIGHT
        if friend.row in self._tugs_wanted:
            return Decision(Intent.FIGHT, casts_off=True)
        if friend.stance is None and not self._board.corner and (wary := self._wary(friend)):
            return wary
        if (friend.lays_offal and self._board.corner) or self.worth[friend.row].any():
            return FIGHT
        return self._let_go(friend)

    def _stays_by_a_captive(self, friend: Friend) -> bool:
        """Not if an enemy who outmatches it will be on it before the prize is taken."""
        situation = self.situation
        if not errands.keeps_hold(situation, friend):
            return False
        is_last_turn = situation.is_last_turn_of_hold(situation.holders[friend.at])
        free = np.array([contact.held_by is None for contact in situation.contacts])
        is_near = situation.gaps[friend.row] <= situation.foe_threats
        is_menaced = (free & is_near & (situation.foe_ranges > 0) & ~situation.only_running).any()
        return is_last_turn or not (
            friend.gun_range and is_menaced and self._balance.is_outmatched(friend, False)
        )

    def _retreat(self, friend: Friend) -> Decision:
        """A warship does not run from its own slower convoy while it could beat off those who follow."""
        near = self.situation.nearest_foe < FROM_ENEMIES
        wards = [w for w in self.chases.wards(friend) if w is not friend and w.points and near[w.row]]
        if wards and friend.gun_range and not self._board.corner and self._balance.odds(friend) < NEARLY_EVEN:
            last = min(wards, key=lambda ward: self.situation.nearest_foe[ward.row])
            return Decision(Intent.FLEE, "flees with its convoy, as its orders say", covers=last.row)
        return Decision(Intent.FLEE, "flees, as its orders say", self._boldness(friend))

    def _unarmed(self, friend: Friend) -> Decision:
        if friend.guidelines.clear_offal and (
            self._board.corner or (self._board.offal and not self._all_give_way())
        ):
            return FIGHT
        if friend.row in self._guarded and not self._board.corner:
            return Decision(Intent.WAIT, "has no guns, and keeps out of range while the others fight")
        if friend.guidelines.land_gu and friend.ship.goodies and not self._would_surrender(friend):
            return Decision(Intent.WAIT)
        return Decision(Intent.FLEE, "" if self._board.corner else "has no guns and no escort, and flees")

    def _all_give_way(self) -> bool:
        made = [self.decisions[f.row] for f in self.situation.friends if f.gun_range and f.points]
        return bool(made) and all(decision.intent in GIVES_WAY for decision in made)

    def _carrier(self, friend: Friend, landing: errands.Landing) -> Decision:
        """In a game that a landing wins there is no time to wait."""
        if self._board.corner or not landing.gu or friend.stance is Stance.CLOSE:
            return Decision(Intent.LAND)
        if self._way_is_clear(friend, landing):
            return Decision(Intent.LAND, "makes for the planet, since the way is clear")
        if friend.row not in self._guarded and (self._closing.any() or self._would_surrender(friend)):
            return Decision(Intent.FLEE, "has no escort to clear its way, and flees")
        return Decision(Intent.WAIT, "waits out of range until the way to the planet is clear")

    def _would_surrender(self, friend: Friend) -> bool:
        """No armed friend stays, and an enemy with guns may be the faster (rule 8.4)."""
        situation = self.situation
        is_alone = all(self.decisions[f.row].intent is Intent.FLEE for f in situation.friends if f.is_armed)
        is_slower = (situation.foe_leaps[situation.foe_ranges > 0] > friend.points).any()
        return bool(is_alone and is_slower and not self._board.corner)

    def _way_is_clear(self, friend: Friend, landing: errands.Landing) -> bool:
        """Each enemy is too far off to stop the landing, or else out of reach and not coming.

        A carrier that cannot get out of range, but can land at once, has nothing to wait for.
        """
        situation, board = self.situation, self._board
        turns = ceil(max(board.distance(friend.at, landing.planet) - 1, 1) / max(friend.points, 1))
        if turns == 1 and (situation.gaps[friend.row] + friend.points <= situation.foe_ranges).any():
            return True
        to_planet = board.distances(spots_array([landing.planet]), situation.foe_spots)[0] - 2
        margins = np.minimum(to_planet, situation.gaps[friend.row] - friend.points) - situation.foe_reaches
        coming = self._closing | (situation.view.turn == 0)
        clear = margins > situation.foe_leaps * np.where(coming, turns, 1)
        return bool((clear | ~situation.fighters).all())

    def _wary(self, friend: Friend) -> Decision | None:
        """Why a ship with no manoeuvre to make should stay out of the fight, if it should."""
        fleets = {fleet_key(name) for name in (friend.counter.fleet, *friend.convoy)}
        convoy = (ward for ward in self.chases.wards(friend) if fleet_key(ward.counter.fleet) in fleets)
        has_convoy = any(self._needs_cover[ward.row] for ward in convoy)
        if self._balance.is_outmatched(friend, has_convoy):
            if self._at_bay(friend) and self._could_close(friend) and not friend.ship.towing:
                return Decision(Intent.FIGHT, "cannot get away from longer guns, and turns to fight")
            return self._give_way(friend, "is outmatched", self._boldness(friend))
        if not friend.duty.pursues and self._is_ahead_of_its_side(friend):
            return Decision(Intent.LET_GO, "does not chase a stronger enemy without the slower ships")
        if not self._reserves.has_a_merchant_in_range(friend):
            if why := self._reserves.why_left_out(friend, self.worth[friend.row]):
                reason = f"{why}, and keeps out of range while the others fight"
                takes_cover = self.situation.under_fire[friend.row]
                return Decision(Intent.WAIT, reason, 0 if takes_cover else self._boldness(friend))
            if self._balance.is_unsupported(friend, self.worth[friend.row], has_convoy):
                reason = "would be alone under far stronger guns, and keeps off until its friends come up"
                return Decision(Intent.WAIT, reason, self._boldness(friend), awaits_friends=True, trails=True)
        if self._is_led_on(friend):
            reason = "cannot catch longer guns, and keeps out of their range"
            return Decision(Intent.KEEP_OFF, reason, trails=self.situation.has_a_friend_under_fire(friend))
        if self.chases.futile(friend).all():
            return self._give_way(friend, "can do the enemy little harm", 0)
        if friend.duty.shadows and not self._at_bay(friend):
            return Decision(Intent.KEEP_OFF, "shadows the enemy from out of range")
        return None

    def _give_way(self, friend: Friend, why: str, boldness: float) -> Decision:
        """With tasks it leaves while it can, but sooner lets the battle lapse than break up its fleet.

        With none it is there to fight, and stays for one faster enemy who has yet to fire.
        """
        situation, star = self.situation, friend.duty.star
        at_post = star is not None and self._board.distance(friend.at, star) <= SALLY * self._board.pace
        is_quiet = not (self._closing | situation.firing).any()
        if not situation.view.turn:
            stays = not self._is_last_chance(friend)
        elif friend.duty.busy:
            stays = is_quiet
        else:
            hunted = (self._closing & (situation.foe_strides > situation.strides[friend.row])).any()
            is_off = fleet_key(friend.counter.fleet) in self._routed
            # A lone pursuer may be shaken off with one lucky hit.
            has_cause = any(c.most_guns for c in situation.contacts) or situation.fighters.sum() > 1
            stays = bool(hunted and not (is_off or has_cause)) or bool(star and is_quiet)
        if stays or at_post or friend.duty.shadows:
            decision = Decision(Intent.KEEP_OFF, f"{why}, and tries to keep its distance", boldness)
        else:
            decision = Decision(Intent.FLEE, f"{why}, and makes off", boldness)
        has_prize = bool(friend.ship.towing and friend.guidelines.capture)
        return decision._replace(casts_off=has_prize and errands.in_danger(situation, friend))

    def _is_last_chance(self, friend: Friend) -> bool:
        """Whether, if it waited a turn, an enemy who may be the faster could shut it in (rule 9.4).

        It must first draw 10 from its friends, which takes a slow ship more than one move.
        """
        situation = self.situation
        gaps, leaps = situation.gaps[friend.row], situation.foe_leaps
        crowding = FROM_FRIENDS - np.delete(situation.apart[friend.row], friend.row).min(initial=FROM_FRIENDS)
        moves = max(ceil(crowding / (2 * friend.points)), 0)
        left = gaps - leaps - moves * (leaps - friend.points // 2)
        shuts_in = situation.fighters & (left < FROM_ENEMIES) & (leaps > friend.points)
        if friend.guidelines.capture:
            shuts_in &= ~situation.lifeless
        return bool(gaps.min() >= FROM_ENEMIES and shuts_in.any())

    def _boldness(self, friend: Friend) -> float:
        """One that wants to get away keeps its factor for defence, unless he can keep it in range."""
        situation, stride = self.situation, friend.points * self._board.pace
        gained = stride - (situation.foe_strides if situation.view.turn else situation.foe_leaps)
        gained[(gained < 0) & (situation.foe_advances <= 0) & (situation.view.turn > 0)] = 0
        caught = np.flatnonzero(situation.gaps[friend.row] + gained <= situation.foe_ranges)
        if not len(caught):
            return SHY
        short = situation.foe_ranges[caught] - situation.gaps[friend.row, caught]
        gains = stride - situation.foe_speeds_shown[caught]
        factors, keeps_up = situation.foe_factors[caught], (gains <= self._board.pace) & (2 * gains <= short)
        if friend.points <= SLOWEST or (keeps_up.any() and 2 * factors[keeps_up].sum() >= factors.sum()):
            return 1.0
        return 0 if factors.sum() >= OUTMATCHED * friend.ship.guns else HOPEFUL

    def _is_ahead_of_its_side(self, friend: Friend) -> bool:
        """Only with the friends that the enemy outruns would it be a match for him."""
        situation, odds = self.situation, self._balance.odds
        is_in_reach = situation.gaps[friend.row] <= situation.foe_ranges + situation.foe_advances
        is_chase = bool((situation.foe_advances < 0).any() and not is_in_reach.any())
        is_chase &= not situation.has_a_friend_under_fire(friend)
        alone = odds(friend, in_a_chase=True) if is_chase else 0
        return alone >= NEARLY_EVEN and alone >= NEARLY_EVEN * odds(friend)

    def _is_led_on(self, friend: Friend) -> bool:
        """Every enemy with guns outranges it, and is drawing off too fast for it to come any nearer.

        Once under fire, that is too fast for a shot in two turns. One who fires as he gives ground, and is as
        fast, can keep it up. A wrestler waits for any faster enemy to come to it.
        """
        situation = self.situation
        armed, reach = situation.foe_ranges > 0, friend.gun_range or self._board.tractor_range
        gains = situation.strides[friend.row] + situation.foe_advances
        is_as_fast = situation.foe_speeds_shown >= situation.strides[friend.row]
        outrun = (gains <= 0) | (is_as_fast & situation.firing & (situation.foe_advances < 0))
        has_tried = situation.under_fire[friend.row] or friend.counter.intent is Intent.KEEP_OFF
        if has_tried and friend.gun_range:
            outrun |= (situation.foe_advances < 0) & (2 * gains < situation.gaps[friend.row] - reach)
        if not friend.gun_range:
            shown = situation.foe_speeds_shown
            outrun |= (shown > friend.points) & (situation.gaps[friend.row] > reach + friend.points + shown)
        leads = outrun & (situation.foe_least_ranges > reach) & (situation.gaps[friend.row] > reach)
        persists = (friend.presses or friend.guidelines.chase) and not has_tried
        return bool(armed.any() and leads[armed].all() and not persists)

    def _at_bay(self, friend: Friend) -> bool:
        """Under the fire of an enemy that it cannot outrun."""
        situation = self.situation
        near = situation.gaps[friend.row] <= situation.foe_ranges
        return bool(
            (situation.firing & near & (situation.foe_strides >= friend.points * self._board.pace)).any()
        )

    def _could_close(self, friend: Friend) -> bool:
        """Whether a move could bring it a shot at one who outranges it, and would else go unanswered.

        From one who is no faster, and has not come on at speed, it may yet get away.
        A ship that fights alone and has that shot already does not give it up to run, unless it is
        still unhurt and the fight is hopeless.
        """
        situation = self.situation
        short = situation.gaps[friend.row] - friend.gun_range
        near = (
            (short - np.minimum(situation.foe_advances, 0) <= friend.points)
            & situation.firing
            & (situation.foe_ranges > friend.gun_range)
        )
        facing = situation.gaps[friend.row] <= situation.foe_ranges + friend.points
        is_hopeless = situation.foe_factors[facing].sum() >= HOPELESS * friend.ship.guns
        if short[situation.fighters].min() <= 0:
            is_as_fast = situation.foe_strides >= situation.strides[friend.row]
            has_begun = friend.ship.is_damaged or not is_hopeless
            return self._fought == [friend.row] and has_begun and bool((near & is_as_fast).any())
        follows = (situation.foe_courses > -RUNS) | (situation.foe_strides > situation.strides[friend.row])
        return bool((near & follows).any() and not is_hopeless)

    def _let_go(self, friend: Friend) -> Decision:
        if friend.guidelines.chase == 0:
            return Decision(Intent.LET_GO, "does not chase, as it was told")
        if self.chases.posts(friend):
            kept = "the ships that it guards" if self.chases.wards(friend) else "its star"
            kept = "the planet that is to be taken" if self.chases.planets else kept
            return Decision(Intent.LET_GO, f"is not drawn away from {kept}")
        return Decision(Intent.LET_GO, "lets the enemy go: it would not soon catch him")

    @cached_property
    def _needs_cover(self) -> Flags:
        """By row, the ships that could neither leave (rule 9.4) nor keep out of every enemy's reach."""
        situation = self.situation
        gaps, points = situation.gaps, np.array([[f.points * self._board.pace] for f in situation.friends])
        gains = situation.foe_strides - points
        is_caught = ((gains > 0) & (gaps - gains < FROM_ENEMIES)) | (gaps - gains <= situation.foe_reaches)
        needy: Flags = (is_caught & situation.fighters).any(axis=1) | (points[:, 0] == 0)
        return needy

    @cached_property
    def _fought(self) -> list[int]:
        """The rows of the ships with guns that fought in the last turn."""
        return [f.row for f in self.situation.friends if f.gun_range and f.counter.intent is Intent.FIGHT]

    @cached_property
    def _routed(self) -> set[str]:
        """The fleets of which a sound warship fled in the last turn."""
        fled = (f for f in self.situation.friends if f.counter.intent is Intent.FLEE and f.is_armed)
        return {fleet_key(f.counter.fleet) for f in fled if f.counter.fleet and not f.withdrawing}

    @cached_property
    def _closing(self) -> Flags:
        return self.situation.fighters & (self.situation.foe_advances > 0)
