"""The chief battles: those in which most was lost."""

from collections import Counter

from msgspec import Struct

from workbench.intel.battles import TurnRecord
from workbench.intel.events import EventKind
from workbench.intel.view import PlayerView
from workbench.post.captions import Atlas, weeks_text
from workbench.post.report.battles import Fight, fights
from workbench.rules.counting import counted
from workbench.rules.sides import Side

MOST_BATTLES = 5
MOST_TURNS = 16
"""Of one battle. The chronicle of a long war must still be small enough to mail."""


class ChiefBattle(Struct, frozen=True):
    title: str
    week: int
    sides: list[str]
    turns: list[TurnRecord]
    turns_fought: int


def chief_battles(view: PlayerView) -> tuple[list[ChiefBattle], int]:
    """In the order in which they began, and how many battles had any gunfire."""
    fought = [fight for fight in fights(view) if any(turn.shots for _, turn in fight)]
    chief = sorted(fought, key=_weight, reverse=True)[:MOST_BATTLES]
    atlas = Atlas(view)
    return [_told(fight, atlas) for fight in sorted(chief, key=lambda fight: fight[0][0])], len(fought)


def turning_points(view: PlayerView) -> list[tuple[int, str]]:
    """Each time that a yard came into a side's hands."""
    yards = {star.at: star.place.label for star in view.stars if star.is_yard}
    events = (event for week in view.weeks for event in week.events if event.kind is EventKind.STAR_GAINED)
    return [(e.week, f"{e.side} gains {yards[e.at]}") for e in events if e.at and e.at in yards]


def _weight(fight: Fight) -> tuple[int, int]:
    """The factors lost to gunfire, and then the guns fired."""
    lost = 0
    for _, turn in fight:
        before, after = (
            {c.ship.id: c.ship.factor for c in board.counters if c.ship}
            for board in (turn.before, turn.after)
        )
        lost += sum(factor - after[ship] for ship, factor in before.items() if ship in after)
    return lost, sum(shot.guns for _, turn in fight for shot in turn.shots)


def _told(fight: Fight, atlas: Atlas) -> ChiefBattle:
    (first, opening), (last, closing) = fight[0], fight[-1]
    ships = {c.ship.id: c.side for _, turn in fight for c in turn.before.counters if c.ship}
    present: Counter[Side] = Counter(ships.values())
    left = Counter(counter.side for counter in closing.after.counters)
    sides = [
        f"{side}: {counted(n, 'ship')}, {left[side]} on the board at the last" for side, n in present.items()
    ]
    place = f" at {atlas.where(opening.before.square)}" if opening.before.square else ""
    heaviest = sorted(fight, key=lambda turn: -sum(shot.guns for shot in turn[1].shots))[:MOST_TURNS]
    turns = [turn for _, turn in sorted(heaviest, key=lambda turn: turn[0])]
    return ChiefBattle(
        f"The battle{place}, {weeks_text(first, last)}", first, sorted(sides), turns, len(fight)
    )
