"""Stars and squares, as one side's chart has them."""

from collections import Counter

from workbench.orders import limits
from workbench.orders.gazetteer import ChartedStar, Gazetteer
from workbench.orders.keywords import AFTER_NAME, AFTER_PLACE
from workbench.orders.places import Place, place_at
from workbench.orders.terms.goods import sees_cargo
from workbench.orders.terms.legs import direction
from workbench.orders.terms.name_index import NameIndex
from workbench.orders.terms.phrase import Misread, Phrase, is_figure
from workbench.space.squares import CHART_HEIGHT, CHART_WIDTH, Square, distance, on_chart, square_text

HOME = ("home", "our home", "my home")


def _place(star: ChartedStar) -> Place:
    return place_at(star.at, star.number, star.name)


class Chart:
    def __init__(self, gazetteer: Gazetteer, clause_verbs: frozenset[str]) -> None:
        self._clause_verbs = clause_verbs
        self._before = AFTER_PLACE | clause_verbs
        self._by_number = {star.number: star for star in gazetteer.stars}
        self._by_square = {star.at: star for star in gazetteer.stars}
        self._by_name: NameIndex[ChartedStar] = NameIndex()
        for star in gazetteer.stars:
            if star.name:
                self._by_name.add(star.name, star)
        self._spellings = list(self._by_name.spellings)
        first_words = Counter(name.split()[0].casefold() for name in self._spellings)
        for star in gazetteer.stars:
            if star.name and first_words[(first := star.name.split()[0]).casefold()] == 1:
                self._by_name.add(first, star)
        self.home = self.at(gazetteer.home) if gazetteer.home else None

    def place(self, phrase: Phrase, in_list: bool = False) -> Place:
        """In a list, bare numbers are stars. Elsewhere two of them are a square."""
        if (
            phrase.take("square", "the square")
            or phrase.sees("(")
            or (not in_list and self.sees_pair(phrase))
        ):
            return self.at(_square(phrase))
        if phrase.sees_number() and phrase.sees("squares", "square", ahead=1):
            return self._off_from(phrase)
        start = phrase.offset
        place = self._named(phrase)
        if phrase.peek() == "(" and is_figure(phrase.peek(1)) and (square := _square(phrase)) != place.at:
            cause = f"{place.label} is at {square_text(place.at)}, not at {square_text(square)}."
            raise Misread(f"{cause} For two places, put a comma between.", start)
        return place

    def star(self, phrase: Phrase, in_list: bool = False) -> Place:
        place = self.place(phrase, in_list)
        if place.at not in self._by_square:
            raise Misread(f"There is no star at {place.label}.", phrase.offset - 2)
        return place

    def yard(self, phrase: Phrase) -> Place:
        place = self.star(phrase)
        if not self.may_be_yard(place):
            cause = f"There is no yard at {place.label}. Only homes and the groups' major stars have one"
            raise Misread(f"{cause} (rule 5.1).", phrase.offset - 2)
        return place

    def is_unseen(self, place: Place) -> bool:
        return place.at in self._by_square and self._by_square[place.at].unseen

    def may_be_yard(self, place: Place) -> bool:
        return place.at in self._by_square and self._by_square[place.at].may_be_yard

    def places(
        self, phrase: Phrase, only_stars: bool = False, like_square: bool = False
    ) -> tuple[Place, ...]:
        """`like_square`: the line has a square without brackets, so two numbers here may be meant for one."""
        if phrase.sees("it", "them", "both", "there", "that star") or (
            only_stars and phrase.peek() in ("", ";")
        ):
            return self._those(phrase, only_stars)

        def item() -> Place:
            is_pair = _is_tight_pair(phrase) or (like_square and self._is_lone_pair(phrase))
            if (
                is_pair
                and on_chart(square := _pair(phrase))
                and (not only_stars or square in self._by_square)
            ):
                self._doubt_stars(phrase, square)
            return self.star(phrase, in_list=True) if only_stars else self.place(phrase, in_list=True)

        places = phrase.listed(item, lambda: self.goes_on(phrase))
        while len(places) < limits.ITEMS and (joint := phrase.sees("-", "then", ", then", "and then")):
            has_condition = phrase.length_to(("if", "unless", "when")) < phrase.length_to((";",))
            if not self.sees_name(phrase, joint.count(" ") + 1) or (has_condition and joint != "-"):
                break
            phrase.take(joint)
            places += phrase.listed(item, lambda: self.goes_on(phrase))
        return places

    def _those(self, phrase: Phrase, only_stars: bool) -> tuple[Place, ...]:
        """`go to Rana and colonise it`."""
        places = phrase.last_places if phrase.sees("them", "both") else phrase.last_places[-1:]
        if not places or (only_stars and any(place.at not in self._by_square for place in places)):
            raise phrase.error('Which star? Name it, or write "nearest" and a number.')
        phrase.take("it", "them", "both", "there", "that star")
        return places

    def stops(self, phrase: Phrase, at_stars: bool = False) -> tuple[Place, ...]:
        """The places after `go to` or `at`, where one is usual."""
        if phrase.sees("there", "it") and phrase.last_places:
            return self._those(phrase, only_stars=False)
        if self._is_lone_pair(phrase):
            return (self.stop(phrase, at_stars),)
        return phrase.listed(
            lambda: (
                self.stop(phrase, at_stars) if _is_tight_pair(phrase) else self.place(phrase, in_list=True)
            ),
            lambda: self.sees_place(phrase) and not sees_cargo(phrase),
        )

    def stop(self, phrase: Phrase, at_stars: bool = False) -> Place:
        """One place. Two bare numbers are a square, with a warning if they may as well be two stars."""
        if self.sees_pair(phrase) and all(number in self._by_number for number in _pair(phrase)):
            (x, y), typed, tight = _pair(phrase), phrase.typed(3), _is_tight_pair(phrase)
            both = f"For the square write ({x},{y}), and for two stars write: star {x}, star {y}"
            if not on_chart((x, y)) and not tight:
                return self.place(phrase, in_list=True)
            if not tight or (at_stars and (x, y) not in self._by_square):
                empty = "" if (x, y) in self._by_square else "empty "
                phrase.doubt(f'"{typed}" is read as the {empty}square ({x},{y}). {both}')
        return self.place(phrase)

    def sees_place(self, phrase: Phrase) -> bool:
        marked = phrase.sees("(", "star", "square", *HOME) or is_figure(phrase.peek())
        return (
            bool(marked) or self.sees_name(phrase) or (phrase.peek() == "the" and self.sees_name(phrase, 1))
        )

    def sees_name(self, phrase: Phrase, ahead: int = 0) -> bool:
        phrase.index += ahead
        found = bool(self._by_name.lengths(phrase))
        phrase.index -= ahead
        return found

    def name_length(self, phrase: Phrase) -> int:
        """In words, of the star's name that comes next, or 0."""
        return max(self._by_name.lengths(phrase), default=0)

    def sees_pair(self, phrase: Phrase) -> bool:
        is_pair = is_figure(phrase.peek()) and phrase.peek(1) == "," and is_figure(phrase.peek(2))
        return is_pair and not self.sees_name(phrase, 3) and phrase.peek(3) != "("

    def goes_on(self, phrase: Phrase) -> bool:
        """Whether what follows a comma is meant for one more place."""
        if any(phrase.peek(ahead) == "nearest" for ahead in range(1 + (phrase.peek() == "the") * 2)):
            return False
        ends_list = phrase.peek() in self._clause_verbs or phrase.peek() in AFTER_PLACE - {"("}
        return not ends_list or self.sees_name(phrase)

    def _is_lone_pair(self, phrase: Phrase) -> bool:
        """Two numbers that could be a square, and no more of a list."""
        if not (self.sees_pair(phrase) and on_chart(_pair(phrase))):
            return False
        start = phrase.index
        phrase.index += 3
        more = phrase.take(", and", ",", "and") and self.sees_place(phrase)
        phrase.index = start
        return not more

    def _doubt_stars(self, phrase: Phrase, square: Square) -> None:
        x, y = square
        if x not in self._by_number or y not in self._by_number:
            cause = f"In a list, bare numbers are stars. For the square write ({x},{y})."
            raise phrase.error(cause, mend=phrase.with_words(3, square_text(square)))
        phrase.doubt(
            f'"{phrase.typed(3)}" is read as two stars. For the square write ({x},{y}), '
            f"and for the stars write: star {x}, star {y}"
        )

    def _off_from(self, phrase: Phrase) -> Place:
        """`3 squares north of Rana`, or `5 squares short of Rana`, on the straight line from the fleet."""
        start, steps = phrase.offset, phrase.number("the number of squares", most=limits.STEPS)
        phrase.index += 1
        way = None if phrase.take("short") else direction(phrase)
        phrase.expect("of")
        origin = (
            phrase.last_places[-1].at if phrase.last_places else phrase.origin or (self.home and self.home.at)
        )
        x, y = goal = self.at(_square(phrase)).at if phrase.sees("(") else self._named(phrase).at
        if way:
            square = x + steps * way.offset[0], y + steps * way.offset[1]
        else:
            far = origin or goal
            share = min(1, steps / max(1, distance(goal, far)))
            square = x + round(share * (far[0] - x)), y + round(share * (far[1] - y))
        if not on_chart(square):
            raise Misread(f"{square_text(square)} is off the chart.", start)
        return self.at(square)

    def _named(self, phrase: Phrase) -> Place:
        if star := self._by_name.take(phrase, self._before):
            return _place(star)
        if self.home and phrase.take(*HOME):
            return self.home
        phrase.take("the")
        if phrase.take("star", "stars"):
            phrase.take("#")
        if is_figure(phrase.peek()):
            return self._numbered(phrase)
        if star := self._by_name.take(phrase, self._before):
            return _place(star)
        raise self._unknown(phrase)

    def at(self, square: Square) -> Place:
        star = self._by_square.get(square)
        return _place(star) if star else place_at(square)

    def _numbered(self, phrase: Phrase) -> Place:
        """`174`, or `174 Alytes` as the chart prints it."""
        digits = phrase.peek()[:20]
        star = self._by_number.get(int(digits))
        if star is None:
            raise phrase.error(f"There is no star {digits} on your chart.")
        start = phrase.offset
        phrase.index += 1
        named = self._by_name.take(phrase, self._before)
        if named and named is not star:
            cause = f"{named.name} is star {named.number}, not {digits}."
            raise Misread(f"{cause} For two stars, put a comma between.", start)
        return _place(star)

    def _unknown(self, phrase: Phrase) -> Misread:
        if lengths := self._by_name.lengths(phrase):
            phrase.index += lengths[-1]
            return phrase.wanted('a comma, ";" or the end of the line after the star')
        length = phrase.length_to(AFTER_NAME | {"(", "with", "if"})
        name = phrase.typed(length)
        if not name:
            return phrase.wanted("a star or a square")
        if phrase.sees("nearest"):
            return phrase.error(
                'Name the place. Only explore, colonise, take and garrison choose "nearest" stars.'
            )
        starts = [full for full in self._spellings if full.casefold().startswith(name.casefold())]
        cause = f'There is no star "{name[:80]}" on your chart.'
        if len(starts) == 1:
            return phrase.error(
                f"{cause} Did you mean {starts[0]}?", mend=phrase.with_words(length, starts[0])
            )
        return phrase.error(cause, name, self._spellings)


def _pair(phrase: Phrase) -> Square:
    return int(phrase.peek()[:20]), int(phrase.peek(2)[:20])


def _is_tight_pair(phrase: Phrase) -> bool:
    """`60,140` with no space, and no part of `1,2,3`."""

    def joins(comma: int) -> bool:
        if phrase.index + comma < 1 or phrase.peek(comma) != ",":
            return False
        figures = is_figure(phrase.peek(comma - 1)) and is_figure(phrase.peek(comma + 1))
        return (
            figures and phrase.words[phrase.index + comma].end == phrase.words[phrase.index + comma + 1].start
        )

    return joins(1) and not joins(-1) and not joins(3)


def _square(phrase: Phrase) -> Square:
    start = phrase.offset
    bracket = phrase.take("(")
    x = phrase.number("the square's x", 0, limits.NUMBER)
    phrase.expect(",")
    y = phrase.number("the square's y", 0, limits.NUMBER)
    if bracket:
        phrase.expect(")")
    if not on_chart((x, y)):
        edge = square_text((CHART_WIDTH, CHART_HEIGHT))
        hint = "" if bracket else f" For two stars write: star {x}, star {y}"
        raise Misread(
            f"{square_text((x, y))} is off the chart, which runs from (1,1) to {edge}.{hint}", start
        )
    return x, y
