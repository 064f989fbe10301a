"""Holds each roll of a report to its event. Whoever could choose a roll's label could choose its die."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from workbench.errors import Illegal
from workbench.intel.battles import LogEntry, Phase, Shot, TurnRecord
from workbench.intel.events import Event, WeekRecord
from workbench.intel.view import PlayerView
from workbench.rules.counting import counted
from workbench.rules.damage import FIRST_ROLL
from workbench.rules.dice import Roll
from workbench.rules.odds import ROWS, Kill
from workbench.space.square_board import board_of, edge_point
from workbench.space.squares import Direction, Square, direction_to, square_text

_SALVO = re.compile(r" fires [\d,]+ guns? at range ")
_ROW = re.compile(r", row (\S+), die \d(?: \(by hand\))?: ([^.]+)")
_FACE = re.compile(r"\b(?:die|then) (\d)")


def check_labels(view: PlayerView) -> None:
    """Refuses a roll whose label is not the one that follows from what the report says happened."""
    for number, week in enumerate(view.weeks, view.week - len(view.weeks)):
        if week.week != number and (week.battles or any(event.rolls for event in week.events)):
            raise Illegal(f"The report has week {week.week} where week {number} must stand.")
        for event in week.events:
            _check_entry_dice(view, week, event)
        for turn in week.battles:
            _check_turn(week.week, turn)


def _check_entry_dice(view: PlayerView, week: WeekRecord, event: Event) -> None:
    """Outside a battle turn there is one public die: who is first at a shared entry point (rule 8.2)."""
    for roll in event.rolls:
        if event.at is None or roll.label not in _entry_labels(view, week, event.at):
            raise Illegal(
                f'The roll "{roll.label}" does not have the label of a meeting in week {week.week}.'
            )


def _entry_labels(view: PlayerView, week: WeekRecord, at: Square) -> Iterator[str]:
    """The point is the one by which the side came. If it lay there already, two enemies shared one."""
    arrivals = [v.squares for v in week.voyages if v.side is view.side and v.squares[-1] == at]
    ways = [direction_to(at, squares[-2]) for squares in arrivals if len(squares) > 1]
    is_one_enemy = all(e.text.count(": contact ") == 1 for e in week.events if e.rolls and e.at == at)
    boards = [turn.before for record in view.weeks for turn in record.battles]
    for first in {at, *(board.square for board in boards + [met.board for met in view.contacts])}:
        for way in ways if ways and is_one_enemy else Direction:
            if first:
                x, y = edge_point(way, (at[0] - first[0], at[1] - first[1]))
                yield f"week {week.week} at {square_text(at)} entry {x},{y} first"


def _check_turn(week: int, turn: TurnRecord) -> None:
    shots = iter(turn.shots)
    for entry in turn.log:
        salvos = list(islice(shots, len(_SALVO.findall(entry.text)))) if entry.phase is Phase.FIRE else []
        _check_story(week, entry)
        if not entry.rolls:
            continue
        if not salvos:
            raise Illegal(f'The roll "{entry.rolls[0].label}" belongs to no attack in week {week}.')
        starts = _attack_labels(week, turn, salvos)
        start = next((start for start in starts if entry.rolls[0].label == f"{start} hits"), starts[0])
        for roll, ending in zip(entry.rolls, _endings(entry.rolls), strict=False):
            if roll.label != f"{start} {ending}":
                raise Illegal(f'The roll "{roll.label}" must have the label "{start} {ending}".')


def _attack_labels(week: int, turn: TurnRecord, salvos: list[Shot]) -> list[str]:
    """The first rules named a battle that had moved off its first square, and begun again, by its new one."""
    first, spots = turn.before.square or (0, 0), [counter.at for counter in turn.before.counters]
    boards = {board_of(spot) for spot in spots}
    squares = [first, *((first[0] + dx, first[1] + dy) for dx, dy in boards if (0, 0) not in boards)]
    (x, y), (to_x, to_y) = min(salvo.start for salvo in salvos), salvos[0].end
    fire = f"turn {turn.before.turn + 1} fire {x},{y} at {to_x},{to_y}"
    return [f"week {week} at {square_text(square)} {fire}" for square in squares]


def _endings(rolls: Sequence[Roll]) -> Iterator[str]:
    """One die for the hits, then one for each hit, and a second where rule 10.3 calls for it."""
    yield "hits"
    hit, again = 0, False
    for roll in rolls[1:]:
        hit += not again
        yield f"damage {hit} again" if again else f"damage {hit}"
        again = not again and FIRST_ROLL[roll.value - 1] is None


def _check_story(week: int, entry: LogEntry) -> None:
    """The words of an attack give the dice that were rolled, and the hits that its row gives for them."""
    row = _ROW.search(entry.text) if entry.phase is Phase.FIRE else None
    if row is None and not entry.rolls:
        return
    if row is None or [int(face) for face in _FACE.findall(entry.text)] != [r.value for r in entry.rolls]:
        raise Illegal(f'In week {week} the dice in "{entry.text}" are not those that are listed for it.')
    hits = next((odds.hits[entry.rolls[0].value - 1] for odds in ROWS if odds.name == row[1]), None)
    if hits is None or row[2] != (
        hits if hits is Kill.DESTROYED else counted(hits, "hit") if hits else "no hit"
    ):
        raise Illegal(f'In week {week} "{entry.text}" is not what the hits table gives (rule 10.2).')
