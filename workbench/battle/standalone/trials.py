"""Many fights between two fleets, for the rates at which each wins, loses and takes prizes."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from math import sqrt

from msgspec import Struct

from workbench.battle.sight import look_around
from workbench.battle.standalone.victory import decision
from workbench.battle.state import Battle, Combatant, Turn, TurnSetup
from workbench.battle.turn.play import play_turn
from workbench.errors import Illegal
from workbench.intel.battles import Mission
from workbench.orders.combat import Guidelines
from workbench.rules.dice import Dice, derive, new_secret
from workbench.rules.house import HouseRules
from workbench.rules.ships import Ship, ShipType
from workbench.rules.sides import PLAYERS, Side
from workbench.space.boards import board_for, line_up, roll_layout
from workbench.space.layout import Game, Layout
from workbench.space.squares import Direction

MOST_FIGHTS = 10_000
MOST_SHIPS = 200
Z_95 = 1.959964

Progress = Callable[[int, int], None]
"""Told the fights done and the fights in all."""


class Squadron(Struct, frozen=True):
    designs: tuple[ShipType, ...]
    guidelines: Guidelines = Guidelines()


class Rate(Struct, frozen=True):
    count: int
    fights: int

    @property
    def share(self) -> float:
        return self.count / self.fights

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the share."""
        middle = self.count + Z_95**2 / 2
        spread = Z_95 * sqrt(self.count * (1 - self.share) + Z_95**2 / 4)
        low, high = ((middle + sign * spread) / (self.fights + Z_95**2) for sign in (-1, 1))
        return max(0.0, min(low, self.share)), min(1.0, max(high, self.share))

    def __str__(self) -> str:
        low, high = self.interval
        return f"{self.share:.0%} ({low:.0%} to {high:.0%})"


class Trials(Struct, frozen=True):
    wins: dict[Side, Rate]
    """Phrog has the first squadron and Tode the second. One's wins are the other's losses."""
    draws: Rate
    captures: dict[Side, Rate]
    """The fights in which the side took at least one prize."""
    mean_turns: float


def run_trials(
    first: Squadron,
    second: Squadron,
    fights: int = 100,
    *,
    game: Game = Game.SQUARES,
    house: HouseRules | None = None,
    seed: int = 0,
    progress: Progress | None = None,
) -> Trials:
    """The tactics fight for both. The two change ends each fight, and Games II to IV get new planets."""
    for trials in trials_so_far(first, second, fights, game, house or HouseRules(), seed):
        if progress:
            progress(trials.draws.fights, fights)
    return trials


def trials_so_far(
    first: Squadron, second: Squadron, fights: int, game: Game, house: HouseRules, seed: int = 0
) -> Iterator[Trials]:
    """The rates after each fight, so that a trial which is stopped still has a result."""
    if not 1 <= fights <= MOST_FIGHTS:
        raise Illegal(f"A trial is 1 to {MOST_FIGHTS:,} fights, not {fights:,}.")
    winners, captors, turns = Counter[Side | None](), Counter[Side](), 0
    for fight in range(fights):
        dice = Dice(derive(new_secret(seed), f"fight {fight}"))
        layout = Layout() if game is Game.SQUARES else roll_layout(game, dice)
        battle = face_off(first, second, layout, Direction.N if fight % 2 else Direction.S)
        took: set[Side] = set()
        for turn in fight_out(battle, dice, house):
            battle = turn.battle
            took.update(side for side, _ in (prize.now for prize in turn.prizes))
        result = decision(battle)
        winners[result.winner if result else None] += 1
        captors.update(took)
        turns += battle.turn
        fought = fight + 1
        yield Trials(
            wins={side: Rate(winners[side], fought) for side in PLAYERS},
            draws=Rate(winners[None], fought),
            captures={side: Rate(captors[side], fought) for side in PLAYERS},
            mean_turns=turns / fought,
        )


def face_off(first: Squadron, second: Squadron, layout: Layout, end: Direction = Direction.S) -> Battle:
    """Phrog's squadron drawn up at this end and Tode's at the other, the largest ships in the middle."""
    ends = dict(zip(PLAYERS, (end, end.opposite), strict=True))
    combatants: list[Combatant] = []
    for side, squadron in zip(PLAYERS, (first, second), strict=True):
        designs = _checked(side, squadron.designs)
        spots = line_up(board_for(layout), ends[side], len(designs))
        for number, (design, spot) in enumerate(zip(designs, spots, strict=True), 1):
            combatants.append(Combatant(Ship.new(side, number, design), spot, guidelines=squadron.guidelines))
    return look_around(Battle(layout, tuple(combatants), mission=Mission(ends=ends)))


def _checked(side: Side, designs: Sequence[ShipType]) -> list[ShipType]:
    if not 1 <= len(designs) <= MOST_SHIPS:
        raise Illegal(f"A trial takes 1 to {MOST_SHIPS} ships a side, and {side} has {len(designs):,}.")
    return sorted(designs, key=lambda design: (-design.factor, -design.speed, design.name))


def fight_out(battle: Battle, dice: Dice, house: HouseRules) -> Iterator[Turn]:
    """Each turn of a battle that the tactics fight to its end."""
    while not battle.ended:
        turn = play_turn(TurnSetup(battle, {}, dice, dice.within("hidden"), house))
        battle = turn.battle
        yield turn
