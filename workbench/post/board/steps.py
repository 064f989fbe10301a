"""A battle's turns as the steps in which they are shown. A run of turns with no shot is one step."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec import Struct

from workbench.intel.battles import BattleView, Track, TurnRecord
from workbench.post.board.fates import Fate, departed, fates, identity
from workbench.post.board.replay_text import reason_in, turn_title
from workbench.post.board.story import BattleStory, DatedTurn, damage_done, fates_text
from workbench.post.captions import some, weeks_text
from workbench.rules.sides import Side
from workbench.space.layout import Spot
from workbench.space.squares import distance


class ReplayStep(Struct, frozen=True):
    title: str
    picture: TurnRecord
    """The whole step as one turn."""
    turns: list[tuple[str, TurnRecord]]
    """Each after its title."""
    digest: str = ""
    deciding: str = ""
    """Of one step in a battle at most: why it is the one to look at."""


def single_step(record: TurnRecord) -> ReplayStep:
    """A turn of a battle by itself, which has no week."""
    return ReplayStep(turn_title(record), record, [(turn_title(record), record)])


def steps_of(story: BattleStory) -> list[ReplayStep]:
    def own_step(index: int) -> int | None:
        return index if _is_eventful(story.turns[index][1]) else None

    why = "the turn that decided it" if story.holder else "the heaviest turn"
    return [
        _step([story.turns[n] for n in run], why if index is not None and index == story.deciding else "")
        for index, run in groupby(range(len(story.turns)), own_step)
    ]


def _is_eventful(record: TurnRecord) -> bool:
    return bool(record.shots) or any(fate is not Fate.FLED for _, fate in departed(record))


def _step(turns: Sequence[DatedTurn], deciding: str) -> ReplayStep:
    records = [record for _, record in turns]
    first, last = records[0], records[-1]
    picture = first if first is last else TurnRecord(first.before, last.after, _joined_tracks(records))
    found = (fate for record in records for fate in fates(record)[0])
    told = [
        *_reasons(records),
        *(_gunfire(first) if first.shots else _manoeuvres(records)),
        *(f"{heading}: {text}" for heading, text in fates_text(found, first.before.viewer)),
    ]
    return ReplayStep(_title(turns), picture, [(_title([t]), t[1]) for t in turns], " ".join(told), deciding)


def _title(turns: Sequence[DatedTurn]) -> str:
    first, last = turns[0][1].before.turn + 1, turns[-1][1].before.turn + 1
    numbers = f"turn {first}" if first == last else f"turns {first} to {last}"
    return f"{weeks_text(turns[0][0], turns[-1][0]).capitalize()}, {numbers}"


def _reasons(records: Sequence[TurnRecord]) -> Iterator[str]:
    """Why the viewer's ships did not simply attack. Each reason is given once."""
    ships: dict[str, set[int]] = {}
    for entry in (entry for record in records for entry in record.log):
        if found := reason_in(entry):
            ships.setdefault(found["reason"], set()).add(int(found["ship"]))
    for reason, numbers in ships.items():
        names = [f"#{number}" for number in sorted(numbers)]
        yield f"{'Each of ' * (len(names) > 1)}{some(names)} {reason}"


def _gunfire(record: TurnRecord) -> Iterator[str]:
    viewer = record.before.viewer
    guns = {side: sum(shot.guns for shot in record.shots if shot.side is side) for side in Side}
    fired = (f"{'you' if side is viewer else side} {count}" for side, count in guns.items() if count)
    yield f"Guns fired: {', '.join(fired)}."
    damage, hit = damage_done(record), []
    for counter in sorted(record.after.counters, key=lambda c: (c.side is not viewer, identity(c))):
        if lost := damage.get(identity(counter)):
            amounts = " ".join(f"−{n} {what}" for n, what in zip(lost, ("factor", "speed"), strict=True) if n)
            hit.append(f"{'' if viewer else f'{counter.side} '}{counter.label} {amounts}")
    if hit:
        yield f"Hit: {', '.join(hit)}."


def _manoeuvres(records: Sequence[TurnRecord]) -> Iterator[str]:
    start, end = _range(records[0].before), _range(records[-1].after)
    if start is None or end is None:
        yield "No shot."
    else:
        yield f"No shot; the range {f'stays at {end}' if start == end else f'goes from {start} to {end}'}."
    if held := sum(counter.held_by is not None for counter in records[-1].after.counters):
        yield f"Held by tractor beams: {held}."


def _range(board: BattleView) -> int | None:
    """Between the nearest two enemies, with nothing in the way."""
    counters = board.counters
    return min((distance(a.at, b.at) for a in counters for b in counters if a.side < b.side), default=None)


def _joined_tracks(records: Sequence[TurnRecord]) -> tuple[Track, ...]:
    ends: dict[tuple[Side, Spot], tuple[Spot, ...]] = {}
    for record in records:
        longer = [
            (t.side, ends.pop((t.side, t.spots[0]), ())[:-1] + t.spots) for t in record.tracks if t.spots
        ]
        ends |= {(side, spots[-1]): spots for side, spots in longer}
    return tuple(Track(side, spots) for (side, _), spots in ends.items())
