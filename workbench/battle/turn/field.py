"""A battle while one turn is being worked out. The phases change it; `play_turn` throws it away."""

from collections.abc import Callable, Iterable, Iterator
from typing import Unpack

from msgspec import structs

from workbench.battle.log import Log, name
from workbench.battle.sight import look_around, sides_in
from workbench.battle.state import (
    Attack,
    Battle,
    Breach,
    Combatant,
    Delivery,
    Departure,
    Observation,
    Prize,
    TurnSetup,
    Wreck,
)
from workbench.battle.turn.changes import (
    BattleChanges,
    CombatantChanges,
    ObservationChanges,
    PlotChanges,
    ShipChanges,
)
from workbench.orders.combat import Plot
from workbench.rules.damage import Damage
from workbench.rules.dice import Dice
from workbench.rules.odds import ROWS
from workbench.rules.ships import Kind, Ship, ShipId
from workbench.rules.sides import Side
from workbench.space.board import Board, Walk
from workbench.space.boards import board_for
from workbench.space.layout import Spot
from workbench.tactics.intents import Intents


class Piece:
    """One ship, and what it does this turn."""

    def __init__(self, combatant: Combatant, given: Plot) -> None:
        self.now = combatant
        self.given = given
        """What its player or the referee plotted."""
        self.plot = given
        """What it will do: filled in by the tactics, and cut to the legal part as the turn goes on."""
        self.guidelines = combatant.guidelines
        """With their conditions decided, once the turn has begun."""
        self.walk = Walk((combatant.at,), (None,), (0,))
        self.fired_on_by: set[ShipId] = set()

    @property
    def ship(self) -> Ship:
        return self.now.ship

    @property
    def at(self) -> Spot:
        return self.now.at

    @property
    def defence(self) -> int:
        """The factor that is not in its guns; none when landed (rules 4.1, 9.5)."""
        return 0 if self.now.landed else self.ship.working_factor - (self.plot.guns or 0)

    def change(self, **changes: Unpack[CombatantChanges]) -> None:
        self.now = structs.replace(self.now, **changes)

    def change_ship(self, **changes: Unpack[ShipChanges]) -> None:
        self.change(ship=structs.replace(self.ship, **changes))

    def replot(self, **changes: Unpack[PlotChanges]) -> None:
        self.plot = structs.replace(self.plot, **changes)

    def observe(self, news: Callable[[Observation], ObservationChanges]) -> None:
        """Adds to what each side that has it in sight knows of it (rule 13)."""
        contacts = self.now.contacts.items()
        self.change(contacts={side: structs.replace(known, **news(known)) for side, known in contacts})

    def observe_damage(self, damage: Damage) -> None:
        self.observe(
            lambda known: {
                "factor_lost": known.factor_lost + damage.factor,
                "speed_lost": known.speed_lost + damage.speed,
                "speed_shown": max(known.speed_shown - damage.speed, 0),
                "defence_shown": max(known.defence_shown - damage.factor, 0),
            }
        )

    def observe_way(self) -> None:
        """A ship that came on under way has shown some speed, even if it never moves again."""
        self.observe(lambda known: {} if known.most_points or known.speed_lost else {"speed_shown": 1})

    def observe_move(self, ranges: dict[Side, tuple[int, int]]) -> None:
        """`ranges` are from where each side that watched all of the move was, before it and after."""
        points, contacts = self.walk.points, {}
        for side, known in self.now.contacts.items():
            before, after = ranges.get(side, (0, 0))
            contacts[side] = structs.replace(
                known,
                most_points=max(known.most_points, points),
                speed_shown=max(known.speed_shown, points),
                advance=before - after,
                drew_off_to=max(known.drew_off_to, after if after > before else 0),
            )
        self.change(contacts=contacts)

    def observe_row(self, attack: Attack) -> None:
        """The attacker is told the row, which bounds the defence (rule 10.2)."""
        side = attack.salvos[0].ship[0]
        better = next((row for row in ROWS if not attack.odds or row.ratio > attack.odds.ratio), None)
        # No defence at all counts as a half.
        least = attack.guns // better.ratio + 1 if better and 2 * attack.guns >= better.ratio else 0
        known = structs.replace(self.now.contacts[side], defence_shown=least)
        self.change(contacts=self.now.contacts | {side: known})

    def observe_fire(self, guns: int, turn: int) -> None:
        self.observe(
            lambda known: {"most_guns": max(known.most_guns, guns), "fired_in": turn, "drew_off_to": 0}
        )


class Field:
    def __init__(self, setup: TurnSetup, given: dict[ShipId, Plot], dice: Dice) -> None:
        self.battle = look_around(setup.battle)
        """All of the state but the ships, which are in `pieces`."""
        self.house = setup.house
        self.number = self.battle.turn + 1
        self.dice = dice.within(f"turn {self.number}")
        self.hidden = setup.hidden.within(f"turn {self.number}")
        self.pieces = {c.ship.id: Piece(c, given.get(c.ship.id, Plot())) for c in self.battle.combatants}
        self.roster = dict(self.pieces)
        """Every ship that began the turn."""
        self.sides = sides_in(self.battle)
        self.shippers = {p.ship.side for p in self.pieces.values() if p.ship.design.kind is Kind.MERCHANT}
        """The sides that began the turn with a merchant."""
        self.log = Log(self.sides)
        self.board = self._board()
        self.intents: dict[Side | None, Intents] = {}
        """As each side formed them at the start of the turn."""
        self.strikers: set[Side] = set()
        """The sides that have made an attack that could hit, or taken a new hold (rule 9.6)."""
        self.attacks: list[Attack] = []
        self.breaches: list[Breach] = []
        self.wrecks: list[Wreck] = []
        self.prizes: list[Prize] = []
        self.departures: list[Departure] = []
        self.deliveries: list[Delivery] = []

    def __iter__(self) -> Iterator[Piece]:
        """The ships by board position: the one order that neither sides nor numbers can affect."""
        return iter(sorted(self.pieces.values(), key=lambda piece: piece.now.at))

    def __contains__(self, piece: Piece) -> bool:
        return self.pieces.get(piece.ship.id) is piece

    def snapshot(self) -> Battle:
        return structs.replace(self.battle, combatants=tuple(piece.now for piece in self))

    def change(self, **changes: Unpack[BattleChanges]) -> None:
        self.battle = structs.replace(self.battle, **changes)
        if "offal" in changes:
            self.board = self._board()

    def look_around(self) -> None:
        self.battle = look_around(self.snapshot())
        for combatant in self.battle.combatants:
            self.pieces[combatant.ship.id].now = combatant

    def contacts(self) -> dict[tuple[Side, int], Piece]:
        """Each ship, by a side that sees it and that side's contact number."""
        pieces = self.pieces.values()
        return {(side, known.number): p for p in pieces for side, known in p.now.contacts.items()}

    def tow_of(self, tug: Piece) -> Piece | None:
        return self.pieces.get((tug.ship.side, tug.ship.towing)) if tug.ship.towing else None

    def tugs(self) -> dict[Piece, Piece]:
        """The tug of each towed ship."""
        return {towed: tug for tug in self if (towed := self.tow_of(tug))}

    def forbid(self, piece: Piece, rule: str, template: str, *others: Piece) -> None:
        """Reports a part of a plot that is left out. The first `{}` is the ship itself."""
        ships = piece.now, *(other.now for other in others)
        self.log.confide(rule, template, *ships, fault=True)
        self.breaches.append(Breach(piece.ship.id, rule, template.format(*(name(s, None) for s in ships))))

    def destroy(self, piece: Piece) -> None:
        self.wrecks.append(Wreck(piece.ship, piece.at))
        self.take_off_board(piece)

    def escape(self, piece: Piece) -> None:
        self.take_off_board(piece)
        if self.battle.mission:
            self.change(escaped=(*self.battle.escaped, piece.ship))

    def take_off_board(self, piece: Piece) -> None:
        del self.pieces[piece.ship.id]

    def provoke(self, pieces: Iterable[Piece]) -> None:
        """A fleet that stands may fire once any of its ships is fired on or held (rule 8.3)."""
        fleets = {(piece.ship.side, piece.now.fleet) for piece in pieces}
        for piece in self.pieces.values():
            if not piece.now.provoked and (piece.ship.side, piece.now.fleet) in fleets:
                piece.change(provoked=True)

    def _board(self) -> Board:
        return board_for(self.battle.layout, self.house, (patch.at for patch in self.battle.offal))


def place_label(spot: Spot) -> str:
    """A board position as a dice label names it."""
    return f"{spot[0]},{spot[1]}"
