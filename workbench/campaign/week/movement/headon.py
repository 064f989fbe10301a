"""Enemies that enter one square from opposite directions both stop there (rule 8.1)."""

from collections import defaultdict
from fractions import Fraction

from workbench.campaign.week.context import Halts, Passage, WeekContext
from workbench.rules.sides import Side
from workbench.space.squares import Direction, Square, direction_to, square_text

Entry = tuple[Passage, int]
"""A fleet's move, and the number of its step into a square."""


def head_on_halts(context: WeekContext) -> Halts:
    """The moves that must be cut short, each as far as its meeting. A ship has one such meeting a week."""
    movers = [p for p in context.moves.passages.values() if p.moved and p.key not in context.moves.halts]
    stops: dict[Passage, int] = {}
    earlier: dict[tuple[Square, Direction], list[Entry]] = defaultdict(list)
    for passage, step in _crossings(context, movers):
        square = passage.squares[step]
        heading = direction_to(passage.squares[step - 1], square)
        if passage in stops:
            continue
        oncoming = [
            (other, at)
            for other, at in earlier[square, heading.opposite]
            if _are_strangers(passage, other) and stops.get(other, at) == at
        ]
        if oncoming:
            stops |= dict([(passage, step), *oncoming])
        earlier[square, heading].append((passage, step))
    return {passage.key: tuple(passage.squares[: step + 1]) for passage, step in stops.items()}


def _crossings(context: WeekContext, movers: list[Passage]) -> list[Entry]:
    """The steps into squares that more than one side enters, in order of time; lots settle a tie."""
    entered: dict[Side, set[Square]] = defaultdict(set)
    for passage in movers:
        entered[passage.fleet.side].update(passage.squares[1:])
    shared = {
        at for one in entered for other in entered if one < other for at in entered[one] & entered[other]
    }
    lots = {
        at: context.dice.hidden.pick(f"head-on at {square_text(at)}", 2**32)
        for at in shared
        if not context.world.in_grabber(at)
    }
    entries = [
        (p, step)
        for p in (movers if lots else ())
        for step, at in enumerate(p.squares)
        if step and at in lots
    ]
    return sorted(
        entries, key=lambda e: (Fraction(e[0].spent[e[1] - 1], e[0].speed), lots[e[0].squares[e[1]]])
    )


def _are_strangers(one: Passage, other: Passage) -> bool:
    return one.fleet.side is not other.fleet.side and one.quarry is not other and other.quarry is not one
