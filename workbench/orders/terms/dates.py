"""A week, by its number or by its date (rule 1.2)."""

import re

from workbench.orders import limits
from workbench.orders.terms.phrase import Phrase, is_figure, words_of
from workbench.rules.calendar import FIRST_YEAR, MONTHS, WEEKS_IN_MONTH

_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "last": WEEKS_IN_MONTH}
_ENDINGS = ("st", "nd", "rd", "th")
_MONTHS = {
    " ".join(word.key for word in words_of(spelling)): MONTHS.index(month)
    for month in sorted(MONTHS, key=len, reverse=True)
    for spelling in (month, month.replace("-", " "), month.replace("-", ""))
}
_WEEKS_IN_YEAR = WEEKS_IN_MONTH * len(MONTHS)

DATE_START = rf"(?:(?:[0-9]+ ?(?:{'|'.join(_ENDINGS)})|{'|'.join(_ORDINALS)}) week|week ?[0-9]) (?:of|in) "
MONTH = "|".join(re.escape(month).replace(r"\-", "[- ]?") for month in sorted(MONTHS, key=len, reverse=True))
"""Patterns by which a date is known before it is read."""


def sees_week(phrase: Phrase) -> bool:
    ahead = int(phrase.peek() == "the")
    if (month := phrase.sees(*_MONTHS)) and phrase.peek(month.count(" ") + 1) in (
        "",
        ";",
        ",",
        "then",
        "and",
    ):
        return True
    first, second = phrase.peek(ahead), phrase.peek(ahead + 1)
    return (
        first == "week"
        or (first in _ORDINALS and second == "week")
        or (is_figure(first) and second in _ENDINGS)
    )


def week(phrase: Phrase, earliest: int) -> int:
    """`week 14`, or `1st week of Ur`: the next such date from `earliest` on, unless a year is given."""
    if month := phrase.take(*_MONTHS):
        return earliest + (WEEKS_IN_MONTH * _MONTHS[month] + 1 - earliest) % _WEEKS_IN_YEAR
    phrase.take("the")
    if ordinal := phrase.take(*_ORDINALS):
        number = _ORDINALS[ordinal]
    else:
        phrase.take("week")
        number = phrase.number("the week", most=limits.WEEKS)
        if not (phrase.take(*_ENDINGS) or phrase.sees("of")):
            return number
    phrase.take("week")
    phrase.expect("of", "in")
    if number > WEEKS_IN_MONTH:
        raise phrase.error(f"A month has {WEEKS_IN_MONTH} weeks (rule 1.2).")
    if not phrase.sees(*_MONTHS):
        typed = phrase.typed(phrase.length_to((",", ";", ":", ".", "then", "and")))
        raise phrase.error(f'There is no month "{typed[:40]}" (rule 1.2).', typed, MONTHS)
    in_year = WEEKS_IN_MONTH * phrase.choose(_MONTHS, "a month") + number
    year = _year(phrase)
    if year is None:
        return earliest + (in_year - earliest) % _WEEKS_IN_YEAR
    found = _WEEKS_IN_YEAR * (year - FIRST_YEAR) + in_year
    if not 1 <= found <= limits.WEEKS:
        raise phrase.error(f"The year {year:,} is not in the campaign, which opens in {FIRST_YEAR:,}.")
    return found


def _year(phrase: Phrase) -> int | None:
    """`17,042` or `17042`."""
    if not is_figure(phrase.peek(int(phrase.peek() in (",", "of", "in")))):
        return None
    phrase.take(",", "of", "in")
    year = phrase.number("the year", most=limits.NUMBER)
    if phrase.peek() == "," and is_figure(phrase.peek(1)):
        phrase.index += 1
        year = 1000 * year + phrase.number("the year", 0, 999)
    return year
