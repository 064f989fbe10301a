"""Dealing a star its planets (rules 3)."""

import math
from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct

from workbench.errors import Illegal
from workbench.galaxy.cards import JOKER, Card, read_cards, shuffled_deck
from workbench.rules.dice import Dice
from workbench.space.squares import Square
from workbench.space.systems import CENTRE, System


class Use(StrEnum):
    NUMBER = "number of planets"
    DIRECTION = "direction"
    DISTANCE = "distance"
    SET_ASIDE = "set aside"
    REDRAWN = "spot taken"


class Drawn(Struct):
    card: Card
    use: Use
    planet: int
    """Which planet it was drawn for, from 1. The first card is for none: 0."""


def degrees(card: Card) -> int:
    """King 0 to ace 360, clockwise from north (rule 3.1)."""
    return 30 * (13 - card.pips)


def squares_out(card: Card) -> int:
    """Ace 6 to king 30 (rule 3.1)."""
    return 4 + 2 * card.pips


def planet_square(direction: Card, distance: Card) -> Square:
    """Rule 3.3."""
    angle, reach = math.radians(degrees(direction)), squares_out(distance)
    return CENTRE[0] + round(reach * math.sin(angle)), CENTRE[1] + round(reach * math.cos(angle))


class Spread:
    """The cards on the table so far, what each was for, and the planets that they make."""

    def __init__(self, cards: Iterable[Card] = ()) -> None:
        self.drawn: list[Drawn] = []
        self.planets: list[Square] = []
        self._direction: Drawn | None = None
        for card in cards:
            self.lay(card)

    @property
    def wanted(self) -> str | None:
        """What the next card is for, or None when the system is complete."""
        if not self.drawn:
            return "the number of planets"
        if len(self.planets) == self.drawn[0].card.pips:
            return None
        return f"the {Use.DISTANCE if self._direction else Use.DIRECTION} of planet {len(self.planets) + 1}"

    def lay(self, card: Card) -> None:
        planet = len(self.planets) + 1
        if not self.wanted:
            raise Illegal(
                f"The system is complete after card {len(self.drawn)}, so {card} is one too many (rule 3.1)."
            )
        if not self.drawn:
            self.drawn.append(Drawn(card, Use.NUMBER, 0))
        elif card.rank == JOKER:
            self.drawn.append(Drawn(card, Use.SET_ASIDE, planet))
        elif self._direction is None:
            self._direction = Drawn(card, Use.DIRECTION, planet)
            self.drawn.append(self._direction)
        else:
            self.drawn.append(Drawn(card, Use.DISTANCE, planet))
            self._place(self._direction, self.drawn[-1])

    def system(self, hidden: Dice, value: int | None = None, *, by_hand: bool = False) -> System:
        """The finished system. Planet number `value` holds the star's value, or one at random (rule 3.4)."""
        if self.wanted:
            raise Illegal(f"The cards run out: another is needed for {self.wanted} (rule 3.1).")
        cards = tuple(str(drawn.card) for drawn in self.drawn)
        return System(tuple(self.planets), self._value_square(hidden, value), cards, by_hand)

    def _place(self, direction: Drawn, distance: Drawn) -> None:
        square = planet_square(direction.card, distance.card)
        if square in self.planets:
            direction.use = distance.use = Use.REDRAWN
        else:
            self.planets.append(square)
        self._direction = None

    def _value_square(self, hidden: Dice, value: int | None) -> Square:
        count = len(self.planets)
        if value is None:
            return self.planets[hidden.pick("value planet", count)] if count else CENTRE
        if not 1 <= value <= count:
            raise Illegal(f"Planet {value} cannot hold the value: the star has {count or 'none'} (rule 3.4).")
        return self.planets[value - 1]


def deal(hidden: Dice, value: int | None = None) -> System:
    """A system from a freshly shuffled deck."""
    spread, deck = Spread(), shuffled_deck(hidden)
    while spread.wanted:
        spread.lay(next(deck))
    return spread.system(hidden, value)


def from_cards(cards: str, hidden: Dice, value: int | None = None) -> System:
    """A system from real cards, as drawn. `value` counts the planets from 1, in the order dealt."""
    return Spread(read_cards(cards)).system(hidden, value, by_hand=True)
