"""The drill: pairings drawn by seed from all the ship types, each played through the real week.

A row is a function of a seed that gives a `Bout`. `tests/benchmarks/test_drill.py` reports the rows.
"""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from tests.campaign.scenario import PHROG, TODE, Game, fleet, ship, star
from workbench.rules.ships import SHIP_TYPES, Kind
from workbench.space.squares import Direction, distance, step

TYPES = list(SHIP_TYPES.values())
ARMED = [design for design in TYPES if design.armed]
MERCHANTS = [design for design in TYPES if design.kind is Kind.MERCHANT]
SQUARE = (50, 50)
LONGEST = 100
"""The weeks after which a bout that is still undecided has failed."""


class Bout(NamedTuple):
    passed: bool
    pairing: str
    game: Game


class Row(NamedTuple):
    name: str
    target: float | None
    play: Callable[[int], Bout]


def draw(lots, wanted, *pools):
    """One from each pool, such that they are as wanted."""
    while not wanted(*(drawn := [lots.choice(pool) for pool in pools])):
        pass
    return drawn


def meeting(lots, seed, phrog, tode, orders, *, tode_rests=None, entries=None):
    """Plays the week in which fleet A of Phrog and fleet B of Tode meet, maybe at a star."""
    ways = lots.sample(list(Direction), 2)
    rests = lots.random() < 0.3 if tode_rests is None else tode_rests
    if entries is None:
        entries = [star(SQUARE)] if lots.random() < 0.3 else []
    game = Game(
        *entries,
        fleet(PHROG, "A", *phrog, at=step(SQUARE, ways[0])),
        fleet(TODE, "B", *tode, at=SQUARE if rests else step(SQUARE, ways[1])),
        seed=seed,
    )
    game.play("A: go to (50,50)", "B: go to (50,50)")
    game.pairing = (
        f"{phrog} from {ways[0]} against {tode} {'at rest' if rests else f'from {ways[1]}'}: {orders}"
    )
    return game


def play_until(game, orders, done):
    """Gives the orders, and plays on while the fleets are in contact and a few weeks more."""
    game.play(*orders)
    apart = 0
    while not done() and apart < 4 and len(game.journals) < LONGEST:
        game.play()
        apart = 0 if game.world.encounters else apart + 1
    return Bout(bool(done()), game.pairing, game)


def turns(game, side=None):
    return [record for journal in game.journals for record in journal.record(side).battles]


def opening_range(game):
    ours, theirs = (
        [at for (owner, _), at in game.board().items() if owner is side] for side in (PHROG, TODE)
    )
    return min(distance(a, b) for a in ours for b in theirs)


def has_prize(game):
    return any(one.number > 1 for one in ships(game, PHROG))


def ships(game, side):
    return [ship for one in game.world.powers[side].fleets.values() for ship in one.ships]


def pursuit(seed):
    lots = Random(f"pursuit {seed}")
    hunter, quarry = draw(
        lots,
        lambda a, b: (
            a.speed > b.speed and a.gun_range >= b.gun_range and max(b.factor, b.beams) < 2 * a.factor
        ),
        ARMED,
        TYPES,
    )
    escapes = ["retreat", "attack; in battle flee", f"attack\n#1: leave {lots.choice(list(Direction))}"]
    orders = (
        f"A: on meeting {lots.choice(['pursue', 'attack and pursue'])}",
        f"B: go to (120,50); on meeting {lots.choice(escapes)}",
    )
    game = meeting(lots, seed, [hunter.name], [quarry.name], orders)

    def caught():
        last = turns(game)[-1:]
        fired = any(shot.side is PHROG for turn in last for shot in turn.shots)
        return (
            fired
            or any(c.held_by and c.side is TODE for t in last for c in t.after.counters)
            or has_prize(game)
        )

    return play_until(game, orders, caught)


def capture(seed):
    lots = Random(f"capture {seed}")
    captor, prey = draw(
        lots, lambda a, b: a.speed > b.speed and a.factor >= 2 * b.factor and a.beams > b.beams, ARMED, TYPES
    )
    reply = lots.choice(["", "B: in battle close", "B: in battle flee"])
    orders = "A: on meeting attack and pursue; in battle capture", reply
    game = meeting(lots, seed, [captor.name], [prey.name], orders)
    return play_until(game, orders, lambda: has_prize(game))


def dead_hulk(seed):
    lots = Random(f"hulk {seed}")
    captor, prey = draw(lots, lambda a, b: a.beams and not b.fragile, TYPES, TYPES)
    orders = "A: on meeting attack; in battle capture", ""
    hulk = ship(prey.name, factor=0, speed=0, beams=0)
    game = meeting(lots, seed, [captor.name], [hulk], orders, tode_rests=True)
    return play_until(game, orders, lambda: has_prize(game))


def landing(seed):
    lots = Random(f"landing {seed}")
    defender, escort = draw(
        lots, lambda d, e: e.speed >= d.speed and e.gun_range >= d.gun_range, ARMED, ARMED
    )
    carrier = lots.choice([design for design in MERCHANTS if design.hold >= 4])
    invaders = [ship(carrier.name, gu=4), *[escort.name] * -(-2 * defender.factor // escort.factor)]
    orders = "A: land enough GU at (50,50)", ""
    held = [star(SQUARE, owner="Tode", gu=2)]
    game = meeting(lots, seed, invaders, [defender.name], orders, tode_rests=True, entries=held)
    bout = play_until(game, orders, lambda: game.world.owner(SQUARE) is PHROG)
    unhurt = any(one.number == 1 and not one.is_damaged for one in ships(game, PHROG))
    return bout._replace(passed=bout.passed and unhurt)


def decoy(seed, option=""):
    lots = Random(f"decoy {seed}")
    line = lots.choices(ARMED, k=lots.randint(1, 4))
    fastest, longest = max(design.speed for design in line), max(design.gun_range for design in line)
    lure = lots.choice([design for design in ARMED if design.speed >= fastest])
    names = [design.name for design in line + lots.choices(MERCHANTS, k=lots.randint(0, 1))]
    gap = lots.randint(max(longest + fastest + 1, 55), 60)
    orders = (
        f"A: go to (120,50){option}",
        f"B: on meeting {lots.choice(['attack', 'attack and pursue'])}; in battle keep range {gap}",
    )
    game = meeting(lots, seed, names, [lure.name], orders, tode_rests=False)
    while opening_range(game) <= 60:
        game = meeting(lots, seed, names, [lure.name], orders, tode_rests=False)

    def under_way():
        fleets = game.world.powers[PHROG].fleets.values()
        last = game.journals[-1].record(PHROG)
        return fleets and not last.battles and all(distance(one.at, (120, 50)) < 70 for one in fleets)

    bout = play_until(game, orders, under_way)
    held = len(game.journals) - 2
    return bout._replace(passed=bout.passed and held <= 6)


def awaited_decoy(seed):
    """One that is told to attack waits for the decoy to come up, which from far corners takes many turns."""
    return decoy(seed, "; on meeting attack")


def outmatched(seed):
    lots = Random(f"outmatched {seed}")
    while True:
        own, enemy = draw(lots, lambda a, b: a.speed > b.speed and 4 * a.factor <= 8 * b.factor, ARMED, ARMED)
        orders = "", f"B: on meeting attack and pursue{lots.choice(['', '; in battle close'])}"
        game = meeting(lots, seed, [own.name], [enemy.name] * -(-4 * own.factor // enemy.factor), orders)
        if opening_range(game) + own.speed - enemy.speed > enemy.gun_range:
            bout = play_until(game, orders, lambda game=game: not ships(game, PHROG))
            return bout._replace(passed=not bout.passed)


ROWS = [
    Row("a faster pursuer fires on, holds or takes its quarry", 0.99, pursuit),
    Row("a faster captor with twice the factor takes a prize", 0.9, capture),
    Row("a captor takes a dead hulk", 1, dead_hulk),
    Row("an escorted landing takes the star with the carrier unhurt", 0.95, landing),
    Row("a fleet that meets a decoy is back at its tasks within 6 turns", 0.99, decoy),
    Row("the same, for a fleet that is told to attack", None, awaited_decoy),
    Row("a faster ship that meets four times its factor survives", 0.95, outmatched),
]
