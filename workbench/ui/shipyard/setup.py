"""A battle while it is being set up: the board, the way to win, and the ships and where they stand."""

import secrets
from collections.abc import Sequence
from math import dist

import msgspec
from msgspec import Struct, structs

from workbench.battle.entry import check_size
from workbench.battle.standalone.file import Scenario, battle_toml, hidden_dice, parse_battle
from workbench.battle.standalone.scenery import read_layout
from workbench.battle.standalone.schema import BattleKeys, ShipKeys, VictoryKeys
from workbench.errors import Illegal, Refusal
from workbench.intel.battles import BattleView, Counter, Goal
from workbench.rules.dice import Dice, new_secret
from workbench.rules.money import Quarters, megatons, mt_text, quarters
from workbench.rules.ships import SHIP_TYPES, Kind, Ship, ShipType
from workbench.rules.sides import PLAYERS, Side
from workbench.space.board import Board, Point
from workbench.space.boards import board_for
from workbench.space.layout import Game, Layout, Spot
from workbench.space.squares import Direction
from workbench.tactics.purchase import buy_fleet
from workbench.tomlfile import TomlFile
from workbench.ui.desk.model.guidelines import FOR_ALL, read_guidelines
from workbench.ui.shipyard.berths import berthed, check_berth
from workbench.ui.shipyard.catalogue import check_for_sale

USUAL_BUDGET = 1200
MOST_BUDGET = 1_000_000
MERCHANTS = {Goal.MERCHANTS: 5, Goal.STAR: 3, Goal.CONVOY: 6}
"""What the computer buys for each way to win. The five are the rule's, and bind a person too (rule 14)."""


_Terms = tuple[str, float | None, VictoryKeys]
"""The game, the budget and the way to win: all that decides whether a fleet is fit."""


class _Kept(Struct):
    keys: BattleKeys
    people: tuple[Side, ...]
    side: Side
    version: int = 1
    left_ready: dict[Side, _Terms | None] = {}
    fleet_files: dict[str, Side] = {}


class BattleSetup:
    """In a `short_game` each side keeps to its own end, and sees only its own ships."""

    def __init__(self, short_game: bool, seed: int | None = None) -> None:
        self.short_game = short_game
        self.people: tuple[Side, ...] = (Side.PHROG,) if short_game else ()
        self.side = Side.PHROG
        self.picked: int | None = None
        """The place in `keys.ships` of the ship that the next click moves."""
        self._earlier: list[BattleKeys] = []
        self._left_ready: dict[Side, _Terms | None] = {}
        """For each fleet bought in secret, the terms that it met when its player left the screen."""
        self._fleet_files: dict[str, Side] = {}
        """Whose the fleets are that were saved in secret."""
        self._adopt(
            BattleKeys(
                game=Game.HEXES.value if short_game else Game.SQUARES.value,
                seed=new_seed() if seed is None else seed,
                budget=USUAL_BUDGET if short_game else None,
                stars=int(short_game),
                south=Side.PHROG.value,
            )
        )

    @classmethod
    def recall(cls, data: bytes | None, short_game: bool) -> "BattleSetup":
        """As `to_bytes` left it. Damaged bytes are as good as none."""
        setup = cls(short_game)
        try:
            kept = msgspec.json.decode(data or b"", type=_Kept)
            setup._adopt(kept.keys)
        except (msgspec.DecodeError, Refusal):
            return setup
        setup.people, setup.side = kept.people, kept.side
        setup._left_ready, setup._fleet_files = kept.left_ready, kept.fleet_files
        for side in set(kept.people) - {kept.side, *kept.left_ready}:
            # The first release did not keep this.
            setup._leave(side)
        return setup

    def to_bytes(self) -> bytes:
        return msgspec.json.encode(
            _Kept(self.keys, self.people, self.side, 1, self._left_ready, self._fleet_files)
        )

    @property
    def game(self) -> Game:
        return self.board.layout.game

    @property
    def budget(self) -> Quarters | None:
        return None if self.keys.budget is None else quarters(self.keys.budget)

    def fleet(self, side: Side) -> dict[int, ShipKeys]:
        """By their places in `keys.ships`."""
        return {place: ship for place, ship in enumerate(self.keys.ships) if ship.side == side}

    def cost(self, side: Side) -> Quarters:
        return _cost(self.keys, side)

    def spot(self, ship: ShipKeys) -> Spot:
        return self.board.read_spot(*(ship.at or (0, 0)))

    @property
    def view(self) -> BattleView:
        counters = []
        for side in (self.side,) if self.short_game else PLAYERS:
            for number, keys in enumerate(self.fleet(side).values(), 1):
                ship, heading = Ship.new(side, number, SHIP_TYPES[keys.type]), keys.heading
                degrees = self.board.degrees(Direction(str(heading))) if heading else None
                counters.append(Counter(side, number, ship.design.size, self.spot(keys), degrees, ship))
        return BattleView(None, self.board.layout, 0, tuple(counters))

    def is_secret(self, side: Side) -> bool:
        """With two people each fleet is. One that was bought so stays so, whoever plays then."""
        return len(self.people) > 1 or (side in self._left_ready and bool(self.fleet(side)))

    @property
    def hides_a_fleet(self) -> bool:
        return len(self._in_sight) < len(PLAYERS)

    def hand_to(self, side: Side) -> None:
        """In a short game one side cannot undo the other's buying, and so see it."""
        if side is not self.side:
            self._leave(self.side)
        self.side, self.picked = side, None
        if self.short_game:
            self._earlier.clear()

    def choose_people(self, people: tuple[Side, ...]) -> None:
        if len(people) == 1:
            self.hand_to(people[0])
        self.people = people

    def note_saved_fleet(self, name: str) -> None:
        if self.is_secret(self.side):
            self._fleet_files[name] = self.side

    def may_list(self, name: str) -> bool:
        """A fleet that the opponent saved would tell what he has."""
        owner = self._fleet_files.get(name, self.side)
        return owner is self.side or not self.is_secret(owner)

    def renew(self) -> None:
        """For the next battle: other planets and dice, and another fleet for the computer to buy."""
        self._adopt(structs.replace(self.keys, seed=new_seed()))
        self._earlier.clear()

    def choose_game(self, game: Game) -> None:
        """The ships line up afresh on the new board."""
        short = game is not Game.SQUARES
        stars = (self.keys.stars or 1) if game is Game.TABLE else int(short)
        spent = megatons(max(map(self.cost, PLAYERS)))
        budget = self.keys.budget or (max(USUAL_BUDGET, spent) if short else None)
        ships = tuple(structs.replace(ship, at=None, heading=None) for ship in self.keys.ships)
        victory = self.keys.victory if short else VictoryKeys()
        self.change(game=game.value, stars=stars, budget=budget, ships=ships, victory=victory)

    def roll_planets(self) -> None:
        self.change(seed=new_seed())

    def set_budget(self, megatons: float) -> None:
        """0 is no limit, which only Game I allows."""
        if not 0 <= megatons <= MOST_BUDGET or (not megatons and self.game is not Game.SQUARES):
            raise Illegal(f"A budget is more than 0 and at most {MOST_BUDGET:,} MT.")
        self.change(budget=megatons or None)

    def buy(self, design: ShipType, at: Spot | None = None, count: int = 1) -> None:
        if at is not None:
            self._check_berth(at, self.side)
        self.change(ships=(*self.keys.ships, *[self._listed(self.side, design, at)] * count))

    def sell(self, place: int) -> None:
        self.change(ships=tuple(ship for n, ship in enumerate(self.keys.ships) if n != place))
        self.picked = None

    def refit(self, side: Side, designs: Sequence[ShipType]) -> None:
        """These ships in place of the side's fleet."""
        others = (ship for ship in self.keys.ships if ship.side != side)
        self.change(ships=(*others, *(self._listed(side, design) for design in designs)))
        self._left_ready.pop(side, None)
        self.picked = None

    def let_computer_buy(self, side: Side, seed: int | None = None) -> None:
        merchants = MERCHANTS[Goal(self.keys.victory.goal)] if side in self.runners else 0
        budget = self.budget or quarters(USUAL_BUDGET)
        self.refit(side, buy_fleet(budget, Dice(new_secret(seed)), self.keys.house_rules, merchants))

    def amend(self, place: int, **keys: object) -> None:
        ships = list(self.keys.ships)
        ships[place] = structs.replace(ships[place], **keys)
        self.change(ships=tuple(ships))

    def guidelines(self, side: Side) -> str:
        return self.keys.orders.get(side, "").removeprefix(FOR_ALL)

    def guide(self, side: Side, guidelines: str) -> None:
        """How the tactics fight the side's ships, in the words of the orders: `close, guns 60%`."""
        orders = {name: text for name, text in self.keys.orders.items() if name != side}
        if guidelines.strip():
            read_guidelines(guidelines, self.game)
            orders[side.value] = FOR_ALL + guidelines.strip()
        self.change(orders=orders)

    def click(self, point: Point, design: ShipType, slack: float = 0) -> None:
        """Picks up the ship there, puts down the one picked up, or buys one of this type to stand there."""
        place = self._ship_at(point, slack)
        if place is not None:
            self._pick(None if place == self.picked else place)
        elif self.picked is None:
            self.buy(design, self.board.spot_at(point))
        else:
            self.put_down(self.board.spot_at(point))

    def drag(self, start: Point, end: Point, slack: float = 0) -> None:
        if (place := self._ship_at(start, slack)) is not None:
            self._pick(place)
            try:
                self.put_down(self.board.spot_at(end))
            finally:
                self.picked = None

    def put_down(self, spot: Spot) -> None:
        """Moves the ship that is picked."""
        if self.picked is None:
            raise Illegal("Pick a ship of the fleet first.")
        self._check_berth(spot, self.side, moving=self.picked)
        self.amend(self.picked, at=self.board.written(spot))
        self.picked = None

    @property
    def runners(self) -> tuple[Side, ...]:
        named = self.keys.victory.side
        return () if named is None else PLAYERS if named == "both" else (Side(named),)

    def scenario(self) -> Scenario:
        name = f"Game {self.game}" if self.short_game else "New battle"
        return structs.replace(parse_battle(self.toml(), "The set-up"), name=name)

    def toml(self) -> str:
        """The battle file. In a short game the computer buys, unseen, any fleet that it lacks."""
        ready = BattleSetup.recall(self.to_bytes(), self.short_game)
        for side in sorted(PLAYERS, key=lambda side: side is not self.side):
            if self.short_game and not self.fleet(side) and side not in self.people:
                ready.let_computer_buy(side, len(PLAYERS) * self.keys.seed + PLAYERS.index(side))
            if side not in self._in_sight and self._left_ready.get(side) != self._terms:
                # The same words whether or not it would do, so that trying terms tells nothing of it.
                raise Illegal(
                    f"{side}'s fleet is not ready on these terms. Press {side}, and hand him the screen."
                )
            if fault := ready._fault(side):
                raise Illegal(fault)
        return battle_toml(ready.keys)

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def undo(self) -> None:
        if self._earlier:
            self._adopt(self._earlier.pop())
            self.picked = None

    def change(self, **changes: object) -> None:
        """Refused whole if a fleet would be over budget, or hold a Fortress, or not fit."""
        before, keys = self.keys, structs.replace(self.keys, **changes)
        check_size(len(keys.ships))
        check_for_sale((SHIP_TYPES[ship.type] for ship in keys.ships), Game(str(keys.game)))
        for side in self._in_sight:
            if _excess(keys, side) > _excess(before, side):
                raise Illegal(_over_budget(keys, side, "would cost"))
        self._adopt(keys)
        if self.keys != before:
            self._earlier.append(before)

    @property
    def _in_sight(self) -> list[Side]:
        return [side for side in PLAYERS if side is self.side or not self.is_secret(side)]

    @property
    def _terms(self) -> _Terms:
        return str(self.keys.game), self.keys.budget, self.keys.victory

    def _adopt(self, keys: BattleKeys) -> None:
        board = board_for(_layout(keys))
        self.keys: BattleKeys = structs.replace(keys, ships=berthed(board, keys.ships))
        self.board: Board = board

    def _listed(self, side: Side, design: ShipType, at: Spot | None = None) -> ShipKeys:
        return ShipKeys(side.value, design.name, self.board.written(at) if at else None)

    def _leave(self, side: Side) -> None:
        if self.is_secret(side) and self.fleet(side):
            self._left_ready[side] = None if self._fault(side) else self._terms
        else:
            self._left_ready.pop(side, None)

    def _ship_at(self, point: Point, slack: float) -> int | None:
        shown = self.fleet(self.side) if self.short_game else dict(enumerate(self.keys.ships))
        gaps = {place: dist(self.board.point(self.spot(ship)), point) for place, ship in shown.items()}
        nearest = min(gaps, key=gaps.__getitem__, default=None)
        reach = max(slack, self.board.ship_radius)
        return nearest if nearest is not None and gaps[nearest] <= reach else None

    def _pick(self, place: int | None) -> None:
        self.picked = place
        if place is not None:
            self.side = Side(self.keys.ships[place].side)

    def _check_berth(self, spot: Spot, side: Side, moving: int | None = None) -> None:
        others = (self.spot(ship) for place, ship in enumerate(self.keys.ships) if place != moving)
        check_berth(self.board, spot, others, side if self.short_game else None)

    def _fault(self, side: Side) -> str | None:
        """Why the side's fleet cannot begin the battle."""
        designs, goal = [SHIP_TYPES[s.type] for s in self.fleet(side).values()], Goal(self.keys.victory.goal)
        merchants = sum(design.kind is Kind.MERCHANT for design in designs)
        if not designs:
            return f"{side} has no ships yet."
        if _excess(self.keys, side):
            return _over_budget(self.keys, side, "costs")
        if side in self.runners and goal is Goal.MERCHANTS and merchants != MERCHANTS[goal]:
            return f"To get 3 of 5 merchants off, {side} needs 5, and has {merchants} (rule 14)."
        if side in self.runners and not merchants:
            return f"{side} needs a merchant to win this way (rule 14)."
        return None


def new_seed() -> int:
    return secrets.randbelow(10**9)


def _cost(keys: BattleKeys, side: Side) -> Quarters:
    return sum(keys.house_rules.price(ship.type) for ship in keys.ships if ship.side == side)


def _layout(keys: BattleKeys) -> Layout:
    """The planets that the battle file will deal."""
    file = TomlFile(battle_toml(structs.replace(keys, ships=())), BattleKeys, "The set-up")
    return read_layout(file, Game(str(keys.game)), (), hidden_dice(keys.seed))


def _excess(keys: BattleKeys, side: Side) -> Quarters:
    return 0 if keys.budget is None else max(0, _cost(keys, side) - quarters(keys.budget))


def _over_budget(keys: BattleKeys, side: Side, costs: str) -> str:
    cost, budget = mt_text(_cost(keys, side)), mt_text(quarters(keys.budget or 0))
    return f"{side}'s fleet {costs} {cost}, over the budget of {budget} (rule 14)."
