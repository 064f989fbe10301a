"""Changes one ship's plot, for the referee or its player. An illegal choice is refused with its rule."""

from collections.abc import Collection
from functools import cached_property

from msgspec import structs

from workbench.battle.log import name
from workbench.battle.sight import sees
from workbench.battle.state import Combatant
from workbench.errors import Illegal, Unreadable
from workbench.intel.battles import Phase
from workbench.orders.combat import Plot, Swing, Volley, parts_given
from workbench.orders.gazetteer import Gazetteer
from workbench.orders.parser import parse
from workbench.orders.sheet import ToShips
from workbench.rules.counting import counted
from workbench.rules.ships import ShipId
from workbench.rules.sides import Side
from workbench.space.board import Walk
from workbench.space.layout import Spot
from workbench.space.legs import Legs
from workbench.space.squares import Direction
from workbench.ui.desk.model.turn_draft import PHASES, TurnDraft, up_to

_AFTER_THE_MOVE = frozenset({"fire", "hold", "swings", "capture"})
_LONGEST_DETOUR = 40


class PlotEditor:
    """The referee may change anything at any phase. A side plots before the move and aims after it (9.1)."""

    def __init__(self, draft: TurnDraft, ship: ShipId, viewer: Side | None, phase: Phase) -> None:
        self.draft, self.viewer, self.phase = draft, viewer, phase
        self.combatant = draft.ships[ship]
        self.ship = self.combatant.ship
        self.name = name(self.combatant, viewer)
        self.may_plot = viewer is None or phase is Phase.PLOT
        self.may_aim = viewer is None or phase is Phase.MOVE
        self.board = draft.board(Phase.PLOT)

    @property
    def given(self) -> Plot:
        return self.draft.given(self.ship.id)

    @property
    def plot(self) -> Plot:
        """As it will be played. Before the move a side sees no targets: they would betray the enemy."""
        played = self.draft.known_turn(self.viewer, self.phase).plots[self.ship.id]
        hidden = self.viewer is not None and self.phase is Phase.PLOT
        return structs.replace(played, fire=None, hold=None, swings=None) if hidden else played

    @cached_property
    def points(self) -> int:
        ship, others = self.ship, self.draft.ships.values()
        towed = any(c.ship.side is ship.side and c.ship.towing == ship.number for c in others)
        if towed or self.combatant.held or self.combatant.landed:
            return 0
        return ship.towing_speed if ship.towing and self.given.tow != 0 else ship.speed

    @property
    def walk(self) -> Walk:
        return self._walk(self.plot.legs or ())

    @property
    def way_out(self) -> Direction | None:
        return self.draft.start.exit_for(self.ship)

    @property
    def gun_range(self) -> int:
        return self.board.gun_range(self.ship.design.gun_range) if self.ship.guns else 0

    def reachable(self, further: bool = False) -> list[Spot]:
        """Where it can end its move or, going `further`, the next leg."""
        return list(self.board.reachable(*self._setting_off(self._legs_so_far(further))))

    def move_to(self, goal: Spot, further: bool = False) -> None:
        """By the cheapest way from where it stands or, going `further`, from the end of the last leg."""
        if self.way_out and self.board.edge_crossed(goal) is self.way_out:
            self.change(legs=None, leave=self.way_out)
            return
        so_far = self._legs_so_far(further)
        start, heading, points = self._setting_off(so_far)
        legs = self.board.route(start, heading, points, goal)
        if legs is None:
            why = self._why_not(start, points, goal)
            raise Illegal(f"{self.name} cannot reach {self.board.spot_text(goal)}: {why}.")
        self.change(legs=(*so_far, *legs), leave=None)

    def split(self, guns: int) -> None:
        fire = self.given.fire
        enough = sum(volley.guns or 1 for volley in fire or ()) <= guns
        self.change(guns=guns, fire=fire if enough else None)

    def fire_at(self, target: Combatant, guns: int | None = None) -> None:
        """With no number, all its guns. Otherwise its other targets keep what is left."""
        contact = self.contact(target)
        if guns is None:
            self.change(fire=(Volley(contact),))
            return
        volleys, spare = [Volley(contact, guns)], (self.plot.guns or 0) - guns
        for volley in self.plot.fire or ():
            if volley.contact != contact and spare > 0:
                volleys.append(Volley(volley.contact, min(volley.guns or spare, spare)))
                spare -= volleys[-1].guns or 0
        self.change(fire=tuple(volley for volley in volleys if volley.guns))

    def hold(self, target: Combatant, wanted: bool = True) -> None:
        contact = self.contact(target)
        if wanted and self.may_aim:
            self._check_beams(target)
        others = tuple(number for number in self.plot.hold or () if number != contact)
        swings = tuple(swing for swing in self.plot.swings or () if swing.contact != contact)
        self.change(hold=(*others, contact) if wanted else others, swings=swings)

    def swing(self, target: Combatant, to: Spot) -> None:
        contact = self.contact(target)
        if self.may_aim:
            self._check_beams(target)
        others = (swing for swing in self.plot.swings or () if swing.contact != contact)
        hold = tuple(dict.fromkeys((*(self.plot.hold or ()), contact)))
        self.change(hold=hold, swings=(*others, Swing(contact, to)))

    def write(self, text: str) -> None:
        """A plot as a player would write it, such as `plot E5 NE2; guns 6`."""
        reading = parse(f"#{self.ship.number}: {text}", self._gazetteer())
        if reading.errors:
            raise Unreadable(f"{text}\n{reading.errors[0].message}")
        orders = [line.order for line in reading.sheet.lines]
        order = orders[0] if len(orders) == 1 else None
        if not isinstance(order, ToShips) or order.tasks or order.standing or not order.plot:
            raise Unreadable(f'"{text}" is not a plot for one turn, such as: plot N5 NE2; guns 6')
        self.change(**parts_given(order.plot))

    def change(self, **parts: object) -> None:
        """Replaces parts of the plot. Aiming fixes the split, which the tactics would else fit to the aim."""
        changed = {part for part, value in parts.items() if value != getattr(self.given, part)}
        aims = bool(changed & _AFTER_THE_MOVE)
        if changed - _AFTER_THE_MOVE and not self.may_plot:
            raise Illegal("The split and the move are plotted before the ships move (rule 9.1).")
        if aims and not self.may_aim and any(parts[part] is not None for part in changed & _AFTER_THE_MOVE):
            raise Illegal("Targets are chosen after the move, and before the guns fire (rule 10.2).")
        plot = structs.replace(self.given, **parts)
        if aims and plot.guns is None and self.phase is not Phase.PLOT:
            plot = structs.replace(plot, guns=self.plot.guns)
        self.draft.replot(self.ship.id, plot, self.viewer, self.phase, self._heeded(changed))

    def withdraw(self) -> None:
        """Back to the tactics. A side that has moved takes back only its aim."""
        if self.may_plot:
            self.draft.withdraw(self.ship.id)
        else:
            self.change(**dict.fromkeys(_AFTER_THE_MOVE))

    def contact(self, target: Combatant) -> int:
        known = target.contacts.get(self.ship.side)
        if known is None:
            raise Illegal(f"{name(target, self.viewer)} is no enemy in sight of {self.name} (rule 13).")
        return known.number

    @property
    def firing_phase(self) -> Phase:
        """Whose positions the ranges are measured on. Before the move a side knows only the old ones."""
        return Phase.PLOT if self.viewer is not None and self.phase is Phase.PLOT else Phase.MOVE

    @property
    def firing_spot(self) -> Spot:
        ships = self.draft.position(Phase.MOVE).combatants if self.firing_phase is Phase.MOVE else ()
        return next((c.at for c in ships if c.ship.id == self.ship.id), self.walk.end)

    def enemies(self) -> list[Combatant]:
        """Those in its side's sight, nearest first."""
        side, spot = self.ship.side, self.firing_spot
        ships = self.draft.position(self.firing_phase).combatants
        seen = [c for c in ships if c.ship.side is not side and sees(side, c)]
        return sorted(seen, key=lambda c: self.board.distance(spot, c.at))

    def range_to(self, enemy: Combatant) -> int:
        """Round stars, planets and offal (rule 10.1). FAR if there is no way."""
        board = self.draft.board(self.firing_phase)
        straight = board.distance(self.firing_spot, enemy.at)
        return board.range(self.firing_spot, enemy.at, straight + _LONGEST_DETOUR * board.unit)

    def _heeded(self, changed: set[str]) -> Collection[Phase]:
        """A side is not told what the dice or the enemy will spoil. A new move may spoil an old aim."""
        if self.viewer is not None:
            return up_to(Phase.FIRE if self.phase is Phase.MOVE else Phase.MOVE)
        return PHASES if changed - {"legs", "leave", "guns"} else up_to(Phase.MOVE)

    def _check_beams(self, target: Combatant) -> None:
        board = self.draft.board(Phase.MOVE)
        at = next((c.at for c in self.enemies() if c.ship.id == target.ship.id), target.at)
        cannot = f"{self.name} cannot hold {name(target, self.viewer)}"
        if not self.ship.working_beams:
            raise Illegal(f"{cannot}: it has no beams (rule 10.5).")
        if not board.in_range(self.firing_spot, at, board.tractor_range):
            raise Illegal(f"{cannot}: beams reach {board.range_text(board.tractor_range)} (rule 10.5).")

    def _walk(self, legs: Legs) -> Walk:
        return self.board.walk(self.combatant.at, self.combatant.heading, self.points, legs, self.way_out)

    def _legs_so_far(self, further: bool) -> Legs:
        return self._walk(self.given.legs or ()).legs if further else ()

    def _setting_off(self, legs: Legs) -> tuple[Spot, int | None, int]:
        walk = self._walk(legs)
        return walk.end, walk.heading if legs else self.combatant.heading, self.points - walk.points

    def _why_not(self, start: Spot, points: int, goal: Spot) -> str:
        board, gap = self.board, self.board.distance(start, goal)
        if self.combatant.landed:
            return "it has landed, and taking off is a whole move (rule 9.5)"
        if self.combatant.held:
            return "a held ship moves only by being swung (rule 10.5)"
        if not board.on_board(goal):
            return f"that is beyond a wall (rule {'14' if board.corner else '9.3'})"
        if board.body_at(goal):
            return "stars and planets block (rule 9.2)"
        if gap > points * board.pace:
            inches = f", or {board.range_text(points * board.pace)}" * (board.pace != 1)
            has = counted(points, "point") + inches
            return f"that is {board.range_text(gap)} away, and it has {has} (rule 9.2)"
        if goal in board.offal:
            return "entering offal must be its only step (rule 10.6)"
        return "it has too few points to make the turn, or to go round what lies between (rule 9.2)"

    def _gazetteer(self) -> Gazetteer:
        side = self.ship.side
        return Gazetteer(
            ships=tuple(number for owner, number in self.draft.ships if owner is side),
            contacts=tuple(self.contact(enemy) for enemy in self.enemies()),
            game=self.board.layout.game,
        )
