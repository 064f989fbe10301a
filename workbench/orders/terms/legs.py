"""Compass steps on the chart and the boards, and degrees and inches on the table (rules 7.1, 14)."""

from collections.abc import Iterable

from workbench.orders import limits
from workbench.orders.terms.phrase import Phrase, is_figure
from workbench.space.layout import Game, Spot
from workbench.space.legs import Bearing, Leg
from workbench.space.squares import Direction

_POINTS = {"north": "N", "south": "S", "east": "E", "west": "W"}
_DIAGONALS = [(a, b) for a in ("north", "south") for b in ("east", "west")]
_DIRECTIONS = (
    {f"{a}{joint}{b}": Direction(_POINTS[a] + _POINTS[b]) for a, b in _DIAGONALS for joint in (" - ", "")}
    | {word: Direction(letter) for word, letter in _POINTS.items()}
    | {direction.casefold(): direction for direction in Direction}
)
_INCHES = ('"', "' '", "inches", "inch", "in")
_DEGREES = ("°", "degrees", "degree", "deg")


def direction(phrase: Phrase, game: Game = Game.SQUARES) -> Direction:
    if both := phrase.sees(*(f"{a} {b}" for a, b in _DIAGONALS)):
        one = both.replace(" ", "-")
        raise phrase.error(f'Is "{both}" one direction or two? Write "{one}", or put a comma between.')
    on_hexes = game in (Game.HEXES, Game.DOUBLE_HEXES)
    if on_hexes and phrase.sees("e", "w", "east", "west"):
        raise phrase.error("On hexes the directions are N, NE, SE, S, SW and NW.")
    return phrase.choose(_DIRECTIONS, "a direction such as N or SW")


def sees_direction(phrase: Phrase) -> bool:
    return phrase.sees(*_DIRECTIONS) is not None


def board_range(phrase: Phrase, game: Game) -> float:
    """In the board's own measure."""
    if game is not Game.TABLE:
        return phrase.number("the range", 0, limits.STEPS)
    inches = phrase.measure("the range in inches", limits.STEPS)
    inch_mark(phrase)
    return round(float(inches), 2)


def legs(phrase: Phrase, game: Game = Game.SQUARES, most: int = limits.STEPS) -> tuple[Leg, ...]:
    """`N3 NE2 E`; or, with every count first, `3 north, 2 east`."""
    counts_first = phrase.sees_number()
    found = [_leg(phrase, game, counts_first, most)]
    while _another(phrase, len(found), counts_first):
        found.append(_leg(phrase, game, counts_first, most))
    return tuple(found)


def _leg(phrase: Phrase, game: Game, count_first: bool, most: int) -> Leg:
    steps = _steps(phrase, most) if count_first else 1
    way = direction(phrase, game)
    return Leg(way, steps if count_first else _steps(phrase, most))


def _steps(phrase: Phrase, most: int) -> int:
    return (
        phrase.number("the number of steps", most=most)
        if phrase.peek()[:1].isdigit() or phrase.sees_number()
        else 1
    )


def _another(phrase: Phrase, so_far: int, may_be_number: bool) -> bool:
    start = phrase.index
    phrase.take(", then", ",", "and", "then")
    if not (phrase.sees(*_DIRECTIONS) or (may_be_number and phrase.sees_number())):
        phrase.index = start
        return False
    if so_far == limits.ITEMS:
        raise phrase.error(f"A move may have at most {limits.ITEMS} legs.")
    return True


def bearings(phrase: Phrase) -> tuple[Bearing, ...]:
    found = [_bearing(phrase)]
    while _another(phrase, len(found), may_be_number=True):
        found.append(_bearing(phrase))
    return tuple(found)


def _bearing(phrase: Phrase) -> Bearing:
    if phrase.sees(*_DIRECTIONS):
        degrees = direction(phrase).degrees
        hundredths = _hundredths(phrase)
        if not phrase.sees(*_INCHES):
            raise phrase.error('On the table a leg is degrees and inches, as in: plot 45° 2.5"')
    else:
        degrees = phrase.number("the bearing in degrees", 0, 360) % 360
        phrase.take(*_DEGREES)
        hundredths = _hundredths(phrase)
    inch_mark(phrase)
    if not hundredths:
        raise phrase.error('A leg must have some length. To stay still write "plot none".')
    return Bearing(degrees, hundredths)


def inch_mark(phrase: Phrase) -> None:
    if not phrase.sees("in battle"):
        phrase.take(*_INCHES)


def _hundredths(phrase: Phrase) -> int:
    return round(100 * phrase.measure("the distance in inches", limits.STEPS))


def spot(phrase: Phrase, game: Game) -> Spot:
    bracket = phrase.take("(")
    x = _coordinate(phrase, game)
    phrase.expect(",")
    y = _coordinate(phrase, game)
    if bracket:
        phrase.expect(")")
    return x, y


def _coordinate(phrase: Phrase, game: Game) -> int:
    if game is Game.TABLE:
        hundredths = _hundredths(phrase)
        inch_mark(phrase)
        return hundredths
    sign = -1 if is_figure(phrase.peek(1)) and phrase.take("-") else 1
    return sign * phrase.number("a place on the board", 0, limits.COUNT)


def legs_words(legs: Iterable[Leg | Bearing]) -> str:
    return " ".join(
        f"{leg.direction}{leg.steps}" if isinstance(leg, Leg) else f'{leg.degrees}° {leg.hundredths / 100:g}"'
        for leg in legs
    )


def spot_words(spot: Spot, game: Game) -> str:
    return f"({spot[0] / 100:g},{spot[1] / 100:g})" if game is Game.TABLE else f"({spot[0]},{spot[1]})"
