"""The few phrases that charts, reports and mail all use."""

from workbench.intel.view import KnownStar, PlayerView
from workbench.rules.calendar import game_date
from workbench.rules.counting import counted
from workbench.space.squares import Square, square_text

SECRET = "SECRET: for the referee only"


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


def cargo_text(gu: int, sgu: int, docks: int) -> str:
    parts = (gu and f"{gu:,} GU", sgu and f"{sgu:,} SGU", docks and counted(docks, "Repair Dock"))
    return ", ".join(part for part in parts if part)
