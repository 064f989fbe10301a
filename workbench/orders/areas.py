"""Parts of the chart, for choosing stars and for `avoid`."""

from collections.abc import Iterable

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


class Outside(_Area, frozen=True, tag="Outside"):
    """All the rest of the chart. It serves to choose stars."""

    area: Between | Within | Beyond

    def holds(self, square: Square) -> bool:
        return not self.area.holds(square)

    @property
    def bounds(self) -> tuple[Square, Square]:
        return (1, 1), (CHART_WIDTH, CHART_HEIGHT)

    def words(self) -> str:
        area = self.area
        return (
            f"but not {area.place.label if isinstance(area, Within) and not area.distance else area.words()}"
        )


Area = Between | Within | Beyond | Outside


def listed_areas(
    phrase: Phrase, names: Names, of_stars: bool = False
) -> tuple[Between | Within | Beyond, ...]:
    """A place is its own square, but in `within 8 of Pirate, Skull` the distance holds for both."""
    reach = 0

    def area() -> Between | Within | Beyond:
        nonlocal reach
        phrase.take("anything", "everything", "anywhere", "the area", "squares", "all squares", "stars")
        if phrase.take("the square of", "the square", "square"):
            return Within(0, names.chart.place(phrase))
        if found := read_area(phrase, names):
            reach = found.distance if isinstance(found, Within) else 0
            return found
        place = names.chart.place(phrase, in_list=True) if of_stars or reach else names.chart.stop(phrase)
        if phrase.take("to", "-"):
            return rectangle(place, names.chart.place(phrase))
        if not (reach or of_stars or place.label.startswith("(")):
            phrase.doubt(f'Only the square of {place.label} is avoided. For more, write "within 10 of" it.')
        return Within(reach, place)

    def goes_on() -> bool:
        is_area = phrase.sees("within", "in (", "the square") or sees_direction(phrase)
        return bool(is_area or names.chart.sees_place(phrase))

    return phrase.listed(area, goes_on)


def areas_words(areas: Iterable[Area]) -> str:
    def words(area: Area) -> str:
        if isinstance(area, Within) and not area.distance:
            return f"the square {'of ' * (not area.place.label.startswith('('))}{area.place.label}"
        return area.words().removeprefix("in ")

    return ", ".join(map(words, areas))


def read_area(phrase: Phrase, names: Names) -> Between | Within | Beyond | None:
    if phrase.take("within"):
        reach = phrase.number("the distance", 0, limits.STEPS)
        phrase.take("squares", "square", "points", "steps")
        phrase.expect("of", "from")
        return Within(reach, names.chart.stop(phrase))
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
