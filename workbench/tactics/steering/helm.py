"""Each ship's move: from its guidelines and errands to legs that the board allows."""

from itertools import islice

import numpy as np

from workbench.intel.battles import Intent
from workbench.orders.combat import Stance
from workbench.rules.ships import Kind
from workbench.space.board import Crowd, Moves, Spots, spots_array
from workbench.space.layout import Spot
from workbench.space.legs import Legs
from workbench.space.squares import Direction
from workbench.tactics import errands
from workbench.tactics.front import Front
from workbench.tactics.intents import Intents
from workbench.tactics.situation import Floats, Friend, Situation, fleet_key
from workbench.tactics.steering.choices import Choice
from workbench.tactics.steering.dangers import Dangers
from workbench.tactics.steering.flight import Flight
from workbench.tactics.steering.gunfight import Gunfight

LEASH = 4
"""How many steps a guard or an escort strays from its charge."""
WAITS_OFF = 3
"""How many of the enemy's moves a merchant keeps in hand, since it is slower than he is."""
SIGHTINGS = 12
"""How many spots are tried for a clear line of fire before the ship goes round."""


class Helm:
    """Steers a side's ships one by one, so that no two choose one spot."""

    def __init__(self, situation: Situation, intents: Intents, front: Front | None) -> None:
        self._situation, self._front, self._board = situation, front, situation.board
        self.ends = [friend.at for friend in situation.friends]
        self.spots = situation.friend_spots.copy()
        """Where each ship will be, by row: as a list and as an array."""
        self._to_move = np.ones(len(self.ends), dtype=np.bool_)
        self._crowd = Crowd(self._board, self.ends)
        self._intents, self.landings = intents, intents.landings
        fighting = {
            row: intents.worth[row] for row, made in intents.decisions.items() if made.intent is Intent.FIGHT
        }
        sent = {row: made.prize for row, made in intents.decisions.items() if made.prize is not None}
        wrecks = errands.salvage(situation, fighting).items()
        tugs = {row for row, _ in wrecks if not self._is_losing_prey(situation.friends[row])}
        # One that is off to fetch a wreck leaves the prizes to other captors.
        free = {row: foes for row, foes in fighting.items() if row not in tugs}
        self._seizures = errands.seizures(situation, free, intents.chases.tough, sent) if front else {}
        self._salvage = {row: w for row, w in wrecks if row not in self._seizures}
        self.gunfighters: set[int] = set()
        """The rows of the ships that were steered only for a shot."""
        self._fleets: dict[str, list[int]] = {}
        for friend in situation.friends:
            self._fleets.setdefault(fleet_key(friend.counter.fleet), []).append(friend.row)

    def follow(self, friend: Friend, legs: Legs) -> None:
        """Note where these legs will take a ship."""
        self._settle(friend, self._board.walk(friend.at, friend.counter.heading, friend.points, legs).end)

    def _settle(self, friend: Friend, end: Spot) -> None:
        self._crowd.remove(self.ends[friend.row])
        self._crowd.add(end)
        self._to_move[friend.row] = False
        self.ends[friend.row] = self.spots[friend.row] = end

    def fetch(self, tug: Friend, number: int) -> Legs | None:
        """The legs towards a ship that it is told to tow; None if there is none to go to."""
        adrift = (f for f in self._situation.friends if f.ship.number == number and not f.ship.speed)
        wreck = next(adrift, None)
        if wreck is None or not tug.points or self._board.beside(tug.at, wreck.at):
            return None
        moves = self._board.moves(tug.at, tug.counter.heading, tug.points)
        return self._take(tug, moves, self._alongside(tug, moves.spots, wreck.at))

    def steer(self, friend: Friend) -> Legs:
        must_move = friend.withdrawing or friend.row in self.landings
        holds_position = friend.stance is Stance.HOLD_POSITION and not must_move
        if holds_position or not friend.points or friend.counter.stands:
            self._settle(friend, friend.at)
            return ()
        if (edge := self._way_out(friend)) and (
            legs := self._board.run_off(friend.at, friend.counter.heading, friend.points, edge)
        ):
            return legs
        moves = self._board.moves(friend.at, friend.counter.heading, friend.points)
        choice = Choice(self._front, friend, moves.spots) if self._front else None
        liking = self._errand(friend, moves, choice)
        if liking is None:
            liking = self._manoeuvre(choice) if choice else np.zeros(len(moves.spots))
        return self._take(friend, moves, liking)

    def would_mask_the_line(self, friend: Friend) -> bool:
        """Whether its offal would lie beside a friend who is placed for a shot, and so may block it."""
        if self._board.corner or self._wards(friend):
            return False
        gaps = self._board.distances(
            spots_array([friend.at]), self.spots[sorted(self.gunfighters - {friend.row})]
        )
        return bool((gaps <= LEASH // 2).any())

    def stand_clear(self, friend: Friend) -> Legs:
        """A new move for a ship whose guns turn out not to be wanted, and that would only be shot at."""
        moves = self._board.moves(friend.at, friend.counter.heading, friend.points)
        if self._front is None:
            return ()
        return self._take(friend, moves, Flight(Choice(self._front, friend, moves.spots)).keep_off())

    def _take(self, friend: Friend, moves: Moves, liking: Floats) -> Legs:
        row = self._first_free(friend, moves.spots, liking)
        self._settle(friend, _spot(moves.spots, row))
        return moves.legs(row)

    def _first_free(self, friend: Friend, spots: Spots, liking: Floats) -> int:
        """The best spot that no friend has. Of equals, the cheapest to reach."""
        liking = liking.round(9)
        if self._crowd.at(_spot(spots, best := int(liking.argmax()))) in ([], [friend.at]):
            return best
        rows = np.argsort(-liking, kind="stable").tolist()
        return next((row for row in rows if self._crowd.at(_spot(spots, row)) in ([], [friend.at])), 0)

    def _way_out(self, friend: Friend) -> Direction | None:
        mission = self._situation.view.mission
        runs = friend.ship.design.kind is Kind.MERCHANT and friend.guidelines.manoeuvre is None
        return mission.way_out(friend.ship.side) if mission and runs else None

    def _errand(self, friend: Friend, moves: Moves, choice: Choice | None) -> Floats | None:
        """The liking of a ship that has somewhere to go; None for one that has not."""
        board, spots, manoeuvre = self._board, moves.spots, friend.guidelines.manoeuvre
        if edge := self._way_out(friend):
            return self._voyage(friend, choice, board.edge_distances(spots, edge))
        intent = self._intents.decisions[friend.row].intent
        if intent is Intent.LAND:
            return self._landfall(friend, spots, choice, self.landings[friend.row].planet)
        if intent not in (Intent.FIGHT, Intent.LET_GO):
            return None
        if friend.guidelines.clear_offal and friend.ship.design.kind is Kind.GULPER and board.offal:
            return self._gulp(friend, moves)
        if manoeuvre and manoeuvre.stance not in (Stance.KEEP_RANGE, Stance.CLOSE):
            return None
        prey = self._seizures.get(friend.row)
        pins = prey is None and errands.pins_ships(self._situation, friend)
        captives = np.array([contact.held_by == friend.at for contact in self._situation.contacts], np.bool_)
        keeps = errands.keeps_hold(self._situation, friend)
        afar = choice.hold_from_afar(captives) if manoeuvre is None and choice and captives.any() else None
        if afar is not None and (keeps or (afar.max() > 0 and not self._situation.is_hard_fought)):
            return afar
        if manoeuvre is None and (pins or (keeps and captives.sum() > 1)):
            return -np.arange(len(spots), dtype=np.float64)
        if prey is None and friend.row not in self._salvage:
            return None
        wary = self._wariness(choice) * choice.stride if choice else 0
        if choice and self._intents.decisions[friend.row].prize is not None:
            wary = wary + choice.exposure
        elif wreck := self._salvage.get(friend.row):
            return self._alongside(friend, spots, wreck.at) - wary
        keeps_off = friend.stance is Stance.KEEP_RANGE
        if self._front and prey is not None and (friend.gun_range or not keeps_off):
            # From beside where he now is, no move of his can take him out of its reach.
            situation = self._situation
            is_near = situation.gaps[friend.row, prey] <= friend.points * board.pace
            is_sure = is_near and situation.foe_strides[prey] < board.tractor_range
            marks = situation.foe_spots if is_sure else self._front.reach.likeliest
            return self._alongside(friend, spots, _spot(marks, prey)) - wary
        return None

    def _wariness(self, choice: Choice) -> Floats | float:
        """On its way to a prize, a ship with guns shuns wrestlers, and fire that it cannot answer.

        A wrestler shuns being the first in range.
        """
        if choice.friend.gun_range:
            return choice.gripped() + Dangers(choice).fire_wasted()
        return 2 * Gunfight(choice).ahead_of_friends(self.spots, self._to_move)

    def _is_losing_prey(self, friend: Friend) -> bool:
        """Whether any foe that it would move for, and could hold, is under way."""
        situation = self._situation
        prey = self._intents.worth[friend.row] & (situation.foe_beams < friend.ship.working_beams)
        return bool(situation.foe_headings[prey & ~situation.foes_held].any())

    def _gaps_round(self, friend: Friend, spots: Spots, goal: Spot) -> Spots:
        """How far each spot is from the goal, by way of whatever lies between."""
        mark = self._board.way_to(friend.at, goal, friend.points)
        gaps: Spots = self._board.distances(spots_array([mark]), spots)[0] + self._board.distance(mark, goal)
        return gaps

    def _alongside(self, friend: Friend, spots: Spots, other: Spot) -> Floats:
        gaps = self._gaps_round(friend, spots, other)
        return np.where(gaps < self._board.pace, -np.inf, -gaps)

    def _voyage(self, friend: Friend, choice: Choice | None, gaps: Spots) -> Floats:
        if choice is None:
            return -gaps.astype(np.float64)
        view = self._situation.view
        allowed = view.mission.turns if view.mission else None
        return choice.make_for(
            gaps, allowed is not None and view.turn + gaps[0] / choice.stride + 2 >= allowed
        )

    def _landfall(self, friend: Friend, spots: Spots, choice: Choice | None, planet: Spot) -> Floats:
        board = self._board
        if board.beside_body(friend.at, planet):
            return -np.arange(len(spots), dtype=np.float64)
        berths = (s for s in islice(board.free_spots(planet), 80) if board.beside_body(s, planet))
        berth = min(
            berths, key=lambda s: (bool(self._crowd.at(s)), board.distance(friend.at, s)), default=planet
        )
        gaps = self._gaps_round(friend, spots, berth)
        liking = self._voyage(friend, choice, gaps)
        if choice and not board.corner:
            liking = -gaps / choice.stride - 20 * (friend.stance is not Stance.CLOSE) * choice.in_reach()
        if board.distance(friend.at, berth) <= (friend.points + 2) * board.pace:
            liking += [10 * board.beside_body((x, y), planet) for x, y in spots.tolist()]
        return liking

    def _gulp(self, friend: Friend, moves: Moves) -> Floats:
        """Step into offal if it is beside some (rule 10.6), and else go to the nearest."""
        board, heading = self._board, friend.counter.heading
        offal = spots_array(sorted(board.offal - {friend.at}) or board.offal)
        liking: Floats = -board.distances(offal, moves.spots).min(axis=0) / board.pace
        strides = board.distances(spots_array([friend.at]), moves.spots)[0]
        for row in np.flatnonzero(strides <= 2 * board.pace).tolist():
            liking[row] += 10 * bool(board.walk(friend.at, heading, friend.points, moves.legs(row)).offal)
        return liking

    def _manoeuvre(self, choice: Choice) -> Floats:
        friend, board = choice.friend, self._board
        manoeuvre = friend.guidelines.manoeuvre
        stance = friend.stance
        decision, flight = self._intents.decisions[friend.row], Flight(choice)
        if decision.trails and (trail := flight.trail()) is not None:
            return trail
        match decision.intent:
            case Intent.FLEE if decision.covers is not None:
                return choice.station(self.ends[decision.covers], LEASH * board.pace)
            case Intent.FLEE | Intent.KEEP_OFF:
                flees = decision.intent is Intent.FLEE
                away = flight.flee(self.spots) if flees else flight.keep_off(1 + flight.may_be_outrun)
                return away + flight.raid() + flight.scatter(self.spots[~self._to_move])
            case Intent.WAIT:
                away = flight.keep_off(1 if friend.is_armed and flight.can_outrun_all else WAITS_OFF)
                return away + flight.rally() if decision.awaits_friends else away
            case Intent.LET_GO:
                return choice.lie_by(self._intents.chases.post_to_hold(friend), LEASH * board.pace)
        if stance is Stance.GUARD_PLANET:
            post = errands.nearest_value(self._situation, friend.at) or board.centre
            return choice.station(post, LEASH * board.pace + board.unit * round(board.star_radius))
        if charge := self._charge(friend):
            return (choice.screen if friend.lays_offal else choice.station)(charge, LEASH * board.pace)
        gunfight = Gunfight(choice)
        if stance is Stance.CLOSE:
            liking = choice.close()
        elif manoeuvre and manoeuvre.range is not None:
            liking = choice.keep_range(
                *map(board.read_range, (manoeuvre.range, manoeuvre.up_to or manoeuvre.range))
            )
        elif friend.is_armed and gunfight.waits_for_the_line:
            self.gunfighters.add(friend.row)
            liking = gunfight.keep_level()
        elif friend.gun_range:
            self.gunfighters.add(friend.row)
            liking = gunfight.liking(self.spots, self._to_move) + flight.scatter(self.spots[~self._to_move])
        elif errands.uses_beams(friend):
            liking = choice.close()
        else:
            return flight.flee(self.spots)
        if friend.lays_offal:
            no_nearer = choice.ranges >= choice.ranges[liking.argmax()]
            trailing: Floats = liking + 0.8 * no_nearer * choice.gaps_to(friend.at) / choice.stride
            return trailing
        return self._with_clear_shot(choice, liking)

    def _charge(self, friend: Friend) -> Spot | None:
        """Where the ship will be that is nearest the enemy, of those that this one escorts or screens."""
        rows = [row for row in self._wards(friend) if row != friend.row]
        return self.ends[min(rows, key=lambda row: self._situation.gaps[row].min())] if rows else None

    def _wards(self, friend: Friend) -> list[int]:
        """Unless told to, a ship lays no screen for merchants with somewhere to go: it would bar the way."""
        manoeuvre, situation = friend.guidelines.manoeuvre, self._situation
        if friend.stance is not Stance.ESCORT and not friend.lays_offal:
            return []
        merchants = [f for f in situation.friends if f.ship.design.kind is Kind.MERCHANT]
        if manoeuvre and manoeuvre.stance is Stance.ESCORT:
            return (
                self._fleets.get(fleet_key(manoeuvre.fleet), [])
                if manoeuvre.fleet
                else [f.row for f in merchants]
            )
        if manoeuvre or not situation.foe_ranges.any():
            return []
        return [
            f.row for f in situation.to_screen(friend) if f.row not in self.landings and not self._way_out(f)
        ]

    def _with_clear_shot(self, choice: Choice, liking: Floats) -> Floats:
        """The liking, mended where stars, planets or offal would spoil the best shot (rule 10.1)."""
        friend, board, spots = choice.friend, self._board, choice.spots
        if not (board.offal or board.layout.stars or board.layout.planets):
            return liking
        best = self._first_free(friend, spots, liking)
        if not choice.masked(best):
            return self._round_to(choice, best) if choice.baulked(best) else liking
        if not board.corner and choice.has_another_shot(best):
            return liking
        ranked = np.argsort(-liking, kind="stable")
        ranked = ranked[choice.shot[ranked] >= choice.shot[best] / 2]
        tries = np.unique(np.geomspace(1, len(ranked), SIGHTINGS).astype(np.intp)) - 1
        for row in ranked[tries].tolist():
            if board.in_range(_spot(spots, row), choice.mark(row), friend.gun_range):
                return -choice.gaps_to(_spot(spots, row)).astype(np.float64)
        return self._round_to(choice, best)

    def _round_to(self, choice: Choice, row: int) -> Floats:
        return -self._gaps_round(choice.friend, choice.spots, choice.mark(row)).astype(np.float64)


def _spot(spots: Spots, row: int) -> Spot:
    x, y = spots[row].tolist()
    return x, y
