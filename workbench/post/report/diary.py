"""The weeks as they passed, the orders that failed, and the enemy's press."""

from collections.abc import Iterable, Sequence

from workbench.intel.events import Event, EventKind, WeekRecord
from workbench.intel.view import PlayerView
from workbench.post.report.outline import (
    Block,
    Bullets,
    Folded,
    Paragraph,
    Prose,
    Section,
    Subheading,
    Tone,
    lead,
    plain,
)
from workbench.rules.calendar import game_date
from workbench.rules.counting import counted
from workbench.rules.dice import Roll
from workbench.rules.sides import opponent

FAILURES_IN_SUMMARY = 4
_FAILURES_ON_PAPER = 20

_STRESSED = {
    EventKind.STAR_GAINED, EventKind.STAR_LOST, EventKind.RAID, EventKind.SHIP_GAINED, EventKind.SHIP_LOST,
    EventKind.HAZARD, EventKind.ORDER_FAILED, EventKind.MEETING, EventKind.SIGHTING, EventKind.BATTLE,
    EventKind.CORRECTION, EventKind.VICTORY, EventKind.CAUTION,
}  # fmt: skip
_ON_PAPER = {
    EventKind.RAID, EventKind.SHIP_GAINED, EventKind.SHIP_LOST, EventKind.HAZARD, EventKind.MEETING,
    EventKind.ORDER, EventKind.REPAIR, EventKind.CORRECTION, EventKind.CAUTION,
}  # fmt: skip
"""The kinds that no other part of the printed report tells one by one."""
_ON_THE_SPOT = {EventKind.DISCOVERY, EventKind.SIGHTING, EventKind.LANDING, EventKind.CARGO}


def events(view: PlayerView, *kinds: EventKind) -> list[Event]:
    """The mailing's events of these kinds, or of every kind."""
    return [event for week in view.weeks for event in week.events if not kinds or event.kind in kinds]


def mishaps(view: PlayerView, kind: EventKind) -> list[Prose]:
    """What a loop repeats is told once, at its first week."""
    alike: dict[tuple[int | None, str], list[Event]] = {}
    for event in events(view, kind):
        alike.setdefault((event.line, event.text), []).append(event)
    return [
        lead(
            f"Week {same[0].week}{f', line {line}' if line else ''}:",
            text + f" ({len(same)} times)" * (len(same) > 1),
        )
        for (line, text), same in alike.items()
    ]


def face(roll: Roll) -> str:
    return f"{roll.value} (the referee's own die)" if roll.by_hand else str(roll.value)


def explained(text: str, rule: str, rolls: Iterable[Roll]) -> str:
    """A line with its dice and the number of its rule."""
    dice = ", ".join(map(face, rolls))
    authority = f"rule {rule}" if rule[:1].isdigit() else rule
    notes = [note for note in (dice and f"rolled {dice}", authority) if note]
    return f"{text} [{'; '.join(notes)}]" if notes else text


def failed_orders(view: PlayerView) -> Section:
    rest = mishaps(view, EventKind.ORDER_FAILED)[FAILURES_IN_SUMMARY:]
    blocks: list[Block] = [Bullets(rest[:_FAILURES_ON_PAPER])] if rest else []
    if more := rest[_FAILURES_ON_PAPER:]:
        where = plain(f"report.html has {len(more):,} more.", Tone.ASIDE)
        blocks.append(Folded(f"{len(more):,} more", [Bullets(more)], [where]))
    return Section("More orders that failed", blocks)


def press(view: PlayerView, texts: Iterable[str]) -> Section:
    title = f"Press from {opponent(view.side)}" if view.side else "Press"
    return Section(title, [plain(text, Tone.QUOTE) for text in texts])


def diary(view: PlayerView) -> Section:
    where = plain("report.html has every event of every week, each with its rule.", Tone.ASIDE)
    weeks: list[Block] = list(map(_week, view.weeks))
    return Section("Diary", [*weeks, Folded("", [], [where])] if weeks else [])


def _week(week: WeekRecord) -> Folded:
    title = f"Week {week.week}: the {game_date(week.week)}"
    notable = " ".join(explained(e.text, e.rule, e.rolls) for e in week.events if e.kind in _ON_PAPER)
    return Folded(
        f"{title} ({counted(len(week.events), 'event')})",
        [_lines(week.events)],
        on_paper=[Paragraph(lead(f"Week {week.week}:", notable), Tone.ASIDE)] if notable else [],
        in_text=[Subheading(title), _lines(_worth_telling(week.events))],
    )


def _lines(told: Sequence[Event]) -> Block:
    return Bullets(list(map(_line, told))) if told else plain("Nothing to report.", Tone.ASIDE)


def _worth_telling(events: Sequence[Event]) -> list[Event]:
    """An arrival goes without saying when the diary tells what the fleet saw or did there."""
    busy = {(event.fleet, event.at) for event in events if event.kind in _ON_THE_SPOT}
    return [e for e in events if e.kind is not EventKind.ARRIVAL or (e.fleet, e.at) not in busy]


def _line(event: Event) -> Prose:
    text = explained(event.text, event.rule, event.rolls)
    return lead(f"{event.kind.capitalize()}:", text) if event.kind in _STRESSED else (text,)
