"""The words that every replay of a battle shares: on the desk, in a browser and in print."""

import re
from collections.abc import Sequence

from workbench.intel.battles import BattleView, LogEntry, Phase, TurnRecord

FEW_LINES = 6
REPLOTTED = "The referee changed a plot this turn (rule 9.7)."


def still(view: BattleView) -> TurnRecord:
    """A position by itself, as a record in which nothing happens."""
    return TurnRecord(view, view)


def with_opening(records: Sequence[TurnRecord]) -> list[TurnRecord]:
    if not records or records[0].before == records[0].after:
        return list(records)
    return [still(records[0].before), *records]


def turn_title(record: TurnRecord) -> str:
    turn = record.after.turn
    if record.before.turn != turn:
        return f"Turn {turn}"
    return f"After turn {turn}" if turn else "The opening position"


def whose_view(records: Sequence[TurnRecord]) -> str:
    viewer = records[0].after.viewer if records else None
    return f"As {viewer} saw it." if viewer else "The referee's view: it shows every ship of both sides."


def entry_text(entry: LogEntry) -> str:
    """A line of the log, marked if it tells of a part of a plot that a rule forbade."""
    return f"Your plot was cut: {entry.text}" if entry.fault else entry.text


def rolls_text(entry: LogEntry) -> str:
    """The dice of a line of the log, with each real die of the referee's marked."""
    if not entry.rolls:
        return ""
    faces = " ".join(f"{roll.value}{'*' if roll.by_hand else ''}" for roll in entry.rolls)
    note = " (* the referee's own die)" if any(roll.by_hand for roll in entry.rolls) else ""
    return f"Dice: {faces}{note}"


def is_routine(entry: LogEntry) -> bool:
    """A plain split or move. These are set apart, so that the gunfire stands out."""
    return entry.rule in ("9.1", "9.2") and not entry.rolls and not entry.fault


def reason_in(entry: LogEntry) -> re.Match[str] | None:
    """The `ship` and its `reason`, if the line tells what one of the viewer's ships means to do."""
    is_intent = entry.rule == "9.7" and entry.phase is Phase.PLOT and not entry.fault
    return re.match(r"#(?P<ship>\d+) \(.+?\) (?P<reason>.+)", entry.text) if is_intent else None


def routine_and_rest(record: TurnRecord) -> tuple[list[LogEntry], list[LogEntry]]:
    """The routine lines, if there are enough to bury what else happened, and the other lines."""
    routine = list(filter(is_routine, record.log))
    if len(routine) <= FEW_LINES:
        return [], list(record.log)
    return routine, [entry for entry in record.log if not is_routine(entry)]
