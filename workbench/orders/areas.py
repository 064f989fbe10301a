"""Parts of the chart, for choosing stars and for `avoid`."""

from msgspec import Struct

from workbench.orders import limits
from workbench.orders.places import Place
from workbench.orders.terms.legs import direction, sees_direction
from workbench.orders.terms.names import Names
from workbench.orders.terms.phrase import Phrase
from workbench.space.squares import CHART_HEIGHT, CHART_WIDTH, Direction, Square, distance, square_text

_COMPASS = {"N": "north", "E": "east", "S": "south", "W": "west"}


class _Area(Struct, frozen=True, tag_field="is", omit_defaults=True):
    pass


class Between(_Area, frozen=True, tag="Between"):
    """A rectangle, with its edges."""

    low: Square
    high: Square

    def holds(self, square: Square) -> bool:
        return self.low[0] <= square[0] <= self.high[0] and self.low[1] <= square[1] <= self.high[1]

    @property
    def bounds(self) -> tuple[Square, Square]:
        """The south-west and north-east corners of a rectangle round it."""
        return self.low, self.high

    def words(self) -> str:
        return f"in {square_text(self.low)} to {square_text(self.high)}"


class Within(_Area, frozen=True, tag="Within"):
    """By the points that it would cost with nothing in the way."""

    distance: int
    place: Place

    def holds(self, square: Square) -> bool:
        return distance(square, self.place.at) <= self.distance

    @property
    def bounds(self) -> tuple[Square, Square]:
        (x, y), reach = self.place.at, self.distance
        return (x - reach, y - reach), (x + reach, y + reach)

    def words(self) -> str:
        return f"within {self.distance} of {self.place.label}"


class Beyond(_Area, frozen=True, tag="Beyond"):
    """All that lies to one side of a row, a column or a place."""

    direction: Direction
    line: int = 0
    place: Place | None = None

    def holds(self, square: Square) -> bool:
        return Between(*self.bounds).holds(square)

    @property
    def bounds(self) -> tuple[Square, Square]:
        (x, y), (dx, dy) = self.place.at if self.place else (self.line, self.line), self.direction.offset
        low = x + 1 if dx > 0 else 1, y + 1 if dy > 0 else 1
        return low, (x - 1 if dx < 0 else CHART_WIDTH, y - 1 if dy < 0 else CHART_HEIGHT)

    def words(self) -> str:
        mark = self.place.label if self.place else f"{_axis(self.direction)}={self.line}"
        return f"{_compass_words(self.direction)} of {mark}"


Area = Between | Within | Beyond


def read_area(phrase: Phrase, names: Names) -> Area | None:
    if phrase.take("within"):
        reach = phrase.number("the distance", 0, limits.STEPS)
        phrase.take("squares", "square", "points", "steps")
        phrase.expect("of", "from")
        return Within(reach, names.chart.place(phrase))
    if sees_direction(phrase) and not names.chart.sees_place(phrase):
        return _beyond(phrase, names)
    if not phrase.sees("in battle", "in combat") and phrase.take("in", "inside", "between", "from"):
        phrase.take("the area", "the box", "the rectangle", "area", "box", "rectangle")
        corner = names.chart.place(phrase)
        phrase.expect("to", "and", "-")
        return rectangle(corner, names.chart.place(phrase))
    return None


def rectangle(corner: Place, opposite: Place) -> Between:
    (left, right), (bottom, top) = map(sorted, zip(corner.at, opposite.at, strict=True))
    return Between((left, bottom), (right, top))


def _compass_words(way: Direction) -> str:
    return "-".join(_COMPASS[letter] for letter in way)


def _axis(way: Direction) -> str:
    return "x" if way.offset[0] else "y"


def _beyond(phrase: Phrase, names: Names) -> Beyond:
    way = direction(phrase)
    if not phrase.take("of"):
        side = _compass_words(way)
        raise phrase.error(f'{side.capitalize()} of what? Write it as in "nearest 5 {side} of home".')
    axis = _axis(way)
    if (
        len(way) == 1
        and phrase.sees_number()
        and not (names.chart.sees_pair(phrase) or names.chart.sees_name(phrase, 1))
    ):
        number = phrase.typed()[:20]
        raise phrase.error(f'Is {number} a line or a star? Write "{axis}={number}" or "star {number}".')
    said = None if names.chart.sees_place(phrase) else phrase.take("x", "y", "column", "row")
    if said is None:
        return Beyond(way, place=names.chart.place(phrase))
    if len(way) > 1 or axis != {"column": "x", "row": "y"}.get(said, said):
        raise phrase.error('North and south go with y, and east and west with x, as in "south of y=115".')
    phrase.take("=")
    return Beyond(way, phrase.number(f"the {axis}", 0, CHART_WIDTH if axis == "x" else CHART_HEIGHT))
