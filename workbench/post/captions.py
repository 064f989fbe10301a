"""The few phrases that charts, reports and mail all use."""

import re
from collections import Counter as Tally
from collections.abc import Iterable, Sequence
from functools import cache

from workbench.intel.events import Event
from workbench.intel.fleets import Fleet
from workbench.intel.view import KnownStar, PlayerView, Stock
from workbench.rules.calendar import game_date
from workbench.rules.counting import counted
from workbench.rules.money import Quarters, mt_text
from workbench.rules.ships import SHIP_TYPES
from workbench.space.squares import Square, square_text

SECRET = "SECRET: for the referee only"

_MOST_NAMED = 6
_LONGEST_NAME = 60
_TYPES = "|".join(map(re.escape, sorted(SHIP_TYPES, key=len, reverse=True)))
_SHIP_TYPE = re.compile(rf"(?:#\d+| an?) ({_TYPES})\b")


def one_line(text: str) -> str:
    """Users' text where only one line can stand."""
    return " ".join("".join(" " if c < " " or c == "\x7f" else c for c in text).split())


def weeks_text(first: int, last: int) -> str:
    return f"week {first}" if first == last else f"weeks {first} to {last}"


def dateline(view: PlayerView) -> str:
    when = "at the start of week 1" if view.week == 1 else f"at the end of week {view.week - 1}"
    return f"Mailing {view.mailing}, {when}: the {game_date(max(view.week - 1, 1))}"


def holder(view: PlayerView) -> str:
    return view.side or "The referee"


class Atlas:
    """Names squares as the side's chart does."""

    def __init__(self, view: PlayerView) -> None:
        self.stars: dict[Square, KnownStar] = {star.at: star for star in view.stars}

    def label(self, square: Square) -> str:
        star = self.stars.get(square)
        return star.place.label if star else square_text(square)

    def where(self, square: Square) -> str:
        star = self.stars.get(square)
        return f"{star.place.label} {square_text(square)}" if star else square_text(square)

    def labels(self, squares: Iterable[Square | None]) -> str:
        return some([self.label(square) for square in dict.fromkeys(squares) if square])


def some(names: Sequence[str]) -> str:
    """The first few, and how many more."""
    shown = names if len(names) <= _MOST_NAMED + 1 else names[:_MOST_NAMED]
    listed = ", ".join(f"{n[:_LONGEST_NAME]}…" if n[_LONGEST_NAME:] else n for n in map(one_line, shown))
    return listed + (f" and {len(names) - len(shown):,} more" if len(names) > len(shown) else "")


@cache
def worth_of(kind: str) -> Quarters:
    """The printed price of a ship type, or the mean of a size category's."""
    costs = [
        d.cost for d in SHIP_TYPES.values() if (d.name == kind if kind in SHIP_TYPES else d.size == kind)
    ]
    return sum(costs) // max(1, len(costs))


def ships_text(kinds: Iterable[str]) -> str:
    """Types or size categories, the dearest first: `Shark ×2, Moa ×1`."""
    counts = Tally(sorted(kinds, key=lambda kind: (-worth_of(kind), kind)))
    return ", ".join(f"{kind} ×{count:,}" for kind, count in counts.items())


def ship_type_in(event: Event) -> str | None:
    """Of a ship lost or taken. A stored event has it only in its words."""
    found = _SHIP_TYPE.search(event.text)
    return found[1] if found else None


def stock_text(stock: Stock) -> str:
    return f"{mt_text(stock.amount)} {f'at {stock.yard.label}' if stock.yard else 'in the pool'}"


def cargo_text(gu: int, sgu: int, docks: int) -> str:
    parts = (gu and f"{gu:,} GU", sgu and f"{sgu:,} SGU", docks and counted(docks, "Repair Dock"))
    return ", ".join(part for part in parts if part)


def by_name(fleets: Iterable[Fleet]) -> list[Fleet]:
    """In the order in which a player would look for them: Eyes 2 before Eyes 10."""
    return sorted(fleets, key=lambda fleet: re.sub("[0-9]+", lambda n: n[0].zfill(9), fleet.name.casefold()))
