"""The weeks as they passed, the orders that failed, and the enemy's press."""

from collections.abc import Iterable, Sequence

from workbench.intel.events import Event, EventKind
from workbench.intel.view import Letter, PlayerView
from workbench.post.report.outline import Block, Bullets, Prose, Section, Subheading, Tone, lead, plain
from workbench.rules.calendar import game_date
from workbench.rules.dice import Roll
from workbench.rules.sides import opponent

FAILURES_IN_SUMMARY = 4

_STRESSED = {
    EventKind.STAR_GAINED, EventKind.STAR_LOST, EventKind.RAID, EventKind.SHIP_GAINED, EventKind.SHIP_LOST,
    EventKind.HAZARD, EventKind.ORDER_FAILED, EventKind.MEETING, EventKind.SIGHTING, EventKind.BATTLE,
    EventKind.CORRECTION, EventKind.VICTORY,
}  # fmt: skip
_ON_THE_SPOT = {EventKind.DISCOVERY, EventKind.SIGHTING, EventKind.LANDING, EventKind.CARGO}


def events(view: PlayerView, *kinds: EventKind) -> list[Event]:
    """The mailing's events of these kinds, or of every kind."""
    return [event for week in view.weeks for event in week.events if not kinds or event.kind in kinds]


def failure(event: Event) -> Prose:
    return lead(f"Week {event.week}{f', line {event.line}' if event.line else ''}:", event.text)


def face(roll: Roll) -> str:
    return f"{roll.value} (the referee's own die)" if roll.by_hand else str(roll.value)


def explained(text: str, rule: str, rolls: Iterable[Roll]) -> str:
    """A line with its dice and the number of its rule."""
    dice = ", ".join(map(face, rolls))
    authority = f"rule {rule}" if rule[:1].isdigit() else rule
    notes = [note for note in (dice and f"rolled {dice}", authority) if note]
    return f"{text} [{'; '.join(notes)}]" if notes else text


def failed_orders(view: PlayerView) -> Section:
    rest = events(view, EventKind.ORDER_FAILED)[FAILURES_IN_SUMMARY:]
    return Section("More orders that failed", [Bullets([failure(event) for event in rest])] if rest else [])


def press(view: PlayerView, letter: Letter) -> Section:
    title = f"Press from {opponent(view.side)}" if view.side else "Press"
    return Section(title, [plain(text, Tone.QUOTE) for text in letter.press])


def diary(view: PlayerView) -> Section:
    blocks: list[Block] = []
    for week in view.weeks:
        blocks.append(Subheading(f"Week {week.week}: the {game_date(week.week)}"))
        lines = [_line(event) for event in _worth_telling(week.events)]
        blocks.append(Bullets(lines) if lines else plain("Nothing to report.", Tone.ASIDE))
    return Section("Diary", blocks)


def _worth_telling(events: Sequence[Event]) -> list[Event]:
    """An arrival goes without saying when the diary tells what the fleet saw or did there."""
    busy = {(event.fleet, event.at) for event in events if event.kind in _ON_THE_SPOT}
    return [e for e in events if e.kind is not EventKind.ARRIVAL or (e.fleet, e.at) not in busy]


def _line(event: Event) -> Prose:
    text = explained(event.text, event.rule, event.rolls)
    return lead(f"{event.kind.capitalize()}:", text) if event.kind in _STRESSED else (text,)
