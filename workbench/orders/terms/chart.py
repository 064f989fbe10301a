"""Stars and squares, as one side's chart has them."""

from workbench.orders import limits
from workbench.orders.gazetteer import ChartedStar, Gazetteer
from workbench.orders.keywords import AFTER_NAME
from workbench.orders.places import Place, place_at
from workbench.orders.terms.name_index import NameIndex
from workbench.orders.terms.phrase import Misread, Phrase, is_figure
from workbench.space.squares import CHART_HEIGHT, CHART_WIDTH, Square, on_chart, square_text


def _place(star: ChartedStar) -> Place:
    return place_at(star.at, star.number, star.name)


class Chart:
    def __init__(self, gazetteer: Gazetteer, clause_verbs: frozenset[str]) -> None:
        self._clause_verbs = clause_verbs
        self._home = gazetteer.home
        self._by_number = {star.number: star for star in gazetteer.stars}
        self._by_square = {star.at: star for star in gazetteer.stars}
        self._by_name: NameIndex[ChartedStar] = NameIndex()
        for star in gazetteer.stars:
            if star.name:
                self._by_name.add(star.name, star)

    def place(self, phrase: Phrase, in_list: bool = False) -> Place:
        if phrase.take("square") or phrase.sees("(") or (not in_list and _sees_pair(phrase)):
            return self._at(_square(phrase))
        if star := self._by_name.take(phrase):
            return _place(star)
        if self._home and phrase.take("home"):
            return self._at(self._home)
        if phrase.take("star"):
            phrase.take("#")
        if is_figure(phrase.peek()):
            return self._numbered(phrase)
        if star := self._by_name.take(phrase):
            return _place(star)
        raise self._unknown(phrase)

    def star(self, phrase: Phrase, in_list: bool = False) -> Place:
        place = self.place(phrase, in_list)
        if place.at not in self._by_square:
            raise Misread(f"There is no star at {place.label}.", phrase.offset - 2)
        return place

    def yard(self, phrase: Phrase) -> Place:
        place = self.star(phrase)
        if not self._by_square[place.at].may_be_yard:
            cause = f"There is no yard at {place.label}. Only homes and the groups' major stars have one"
            raise Misread(f"{cause} (rule 5.1).", phrase.offset - 2)
        return place

    def places(self, phrase: Phrase) -> tuple[Place, ...]:
        return phrase.listed(lambda: self.place(phrase, in_list=True), lambda: self._goes_on(phrase))

    def stars(self, phrase: Phrase) -> tuple[Place, ...]:
        return phrase.listed(lambda: self.star(phrase, in_list=True), lambda: self._goes_on(phrase))

    def sees_place(self, phrase: Phrase) -> bool:
        return bool(phrase.sees("(", "star") or is_figure(phrase.peek()) or self._by_name.lengths(phrase))

    def _goes_on(self, phrase: Phrase) -> bool:
        ends_list = phrase.peek() in self._clause_verbs or phrase.peek() in AFTER_NAME
        return not ends_list or bool(self._by_name.lengths(phrase))

    def _at(self, square: Square) -> Place:
        star = self._by_square.get(square)
        return _place(star) if star else place_at(square)

    def _numbered(self, phrase: Phrase) -> Place:
        digits = phrase.peek()[:20]
        star = self._by_number.get(int(digits))
        if star is None:
            raise phrase.error(f"There is no star {digits} on your chart.")
        phrase.index += 1
        return _place(star)

    def _unknown(self, phrase: Phrase) -> Misread:
        if lengths := self._by_name.lengths(phrase):
            phrase.index += lengths[-1]
            return phrase.wanted('a comma, ";" or the end of the line after the star')
        name = phrase.typed(phrase.length_to(AFTER_NAME))
        if not name:
            return phrase.wanted("a star or a square")
        starts = [full for full in self._by_name.spellings if full.casefold().startswith(name.casefold())]
        cause = f'There is no star "{name[:80]}" on your chart.'
        if len(starts) == 1:
            return phrase.error(f"{cause} Did you mean {starts[0]}?")
        return phrase.error(cause, name, self._by_name.spellings)


def _sees_pair(phrase: Phrase) -> bool:
    return is_figure(phrase.peek()) and phrase.peek(1) == "," and is_figure(phrase.peek(2))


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
        hint = "" if bracket else ' Only one place can stand here; for more stars use "via" or "explore".'
        raise Misread(
            f"{square_text((x, y))} is off the chart, which runs from (1,1) to {edge}.{hint}", start
        )
    return x, y
