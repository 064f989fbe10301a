"""The news of a mailing, the greatest first."""

from collections.abc import Iterable, Iterator, Sequence
from textwrap import shorten

from workbench.intel.events import Event, EventKind
from workbench.intel.view import KnownStar, PlayerView
from workbench.post.board.fates import Fate
from workbench.post.board.story import BattleStory
from workbench.post.captions import Atlas, ship_type_in, ships_text, some, worth_of
from workbench.post.report.diary import events
from workbench.post.report.outline import Prose, lead
from workbench.rules.counting import counted
from workbench.rules.money import MT, mt_text
from workbench.rules.sides import Side
from workbench.space.squares import Square

Item = tuple[float, str, str]
"""Its weight, heading and words. Ships weigh what they cost in MT, and the rest is placed among them."""

_CORRECTION, _YARD, _NAVY, _HOME_FOUND, _MOST_FOR_SHIPS, _RAID, _NAMED_STARS = (
    3000,
    2000,
    1500,
    1200,
    1000,
    400,
    200,
)
_WEEKS_OF_YIELD = 20
"""A star weighs what it produces in so many weeks."""
_EVENTS_TOLD = 2
_LONGEST_TELLING = 300
_HOW_LOST = {"8.4": "surrendered", "10.5": "captured", "4.3": "scuttled"}


def news(view: PlayerView, battles: list[BattleStory]) -> list[Prose]:
    atlas = Atlas(view)
    items = [*_stars(view, atlas), *_ships(view, battles), *_encounters(view, battles, atlas)]
    for weight, heading, kind in (
        (_CORRECTION, "From the referee's desk", EventKind.CORRECTION),
        (_RAID, "Raids", EventKind.RAID),
        (3, "Hazards", EventKind.HAZARD),
    ):
        items.append((weight, heading, _told(events(view, kind))))
    return [lead(f"{heading}:", text) for _, heading, text in sorted(items, key=lambda i: -i[0]) if text]


def _stars(view: PlayerView, atlas: Atlas) -> Iterator[Item]:
    for verb, kind in (("lost", EventKind.STAR_LOST), ("gained", EventKind.STAR_GAINED)):
        weeks = {event.at: event.week for event in events(view, kind)}
        stars = sorted((s for s in view.stars if s.at in weeks), key=lambda s: -(s.production or 0))
        yards = [star for star in stars if star.is_yard]
        named = [star for star in stars if star.name and not star.is_yard]
        numbered = [star for star in stars if not star.name and not star.is_yard]
        again = ", since retaken" if verb == "lost" else ", since lost"
        since = {star.at: again for star in stars if (star.owner is view.side) == (verb == "lost")}
        notes = {s.at: f"{s.place.label} ({mt_text(s.production or 0)}{since.get(s.at, '')})" for s in stars}
        if yards:
            told = ", ".join(f"{notes[star.at]} in week {weeks[star.at]}" for star in yards)
            yield _YARD + _yield(yards), f"Yard{'s' * (len(yards) > 1)} {verb}", f"{told}."
        if named:
            yield (
                _NAMED_STARS + _yield(named),
                f"Named stars {verb}",
                f"{some([notes[star.at] for star in named])}.",
            )
        if numbered:
            worth = mt_text(sum(star.production or 0 for star in numbered))
            listed = some([str(star.number) for star in numbered])
            heading = f"{counted(len(numbered), 'numbered star')} {verb}"
            yield min(_yield(numbered), _NAMED_STARS - 1), heading, f"{listed}; {worth} a week."


def _yield(stars: Iterable[KnownStar]) -> float:
    return sum(star.production or 0 for star in stars) * _WEEKS_OF_YIELD / MT


def _ships(view: PlayerView, battles: list[BattleStory]) -> Iterator[Item]:
    gained = events(view, EventKind.SHIP_GAINED)
    yield _NAVY, "A navy", _told([event for event in gained if event.rule == "6.4"])
    prizes = [kind for event in gained if event.rule != "6.4" and (kind := ship_type_in(event))]
    yield _weight(prizes), "Prizes taken", f"{ships_text(prizes)}." if prizes else ""
    lost: dict[str, list[str]] = {}
    for event in events(view, EventKind.SHIP_LOST):
        lost.setdefault(_HOW_LOST.get(event.rule, "destroyed"), []).append(ship_type_in(event) or "ship")
    told = "; ".join(f"{ships_text(kinds)} {how}" for how, kinds in lost.items())
    told += f". They were lost from {some(where)}" if (where := _where_lost(view)) else ""
    yield _weight(kind for kinds in lost.values() for kind in kinds), "Your losses", told and f"{told}."
    sunk = [fate for battle in battles for fate in battle.fates if fate.fate is Fate.DESTROYED]
    for side in (side for side in Side if side is not view.side):
        if kinds := [fate.kind for fate in sunk if fate.side is side]:
            yield _weight(kinds), f"{side}'s losses", f"{ships_text(kinds)} destroyed."
    built = sum(event.ships for event in events(view, EventKind.BUILD))
    yield 0, "Built", f"{counted(built, 'ship')}." if built else ""


def _where_lost(view: PlayerView) -> list[str]:
    """Each fleet once for each square, at its last loss there."""
    last = {(e.fleet, e.at): e.week for e in events(view, EventKind.SHIP_LOST) if e.fleet}
    atlas = Atlas(view)
    return [f"{fleet} at {atlas.labels([at])} in week {week}" for (fleet, at), week in last.items()]


def _weight(kinds: Iterable[str]) -> float:
    return min(sum(map(worth_of, kinds)) / MT, _MOST_FOR_SHIPS)


def _encounters(view: PlayerView, battles: list[BattleStory], atlas: Atlas) -> Iterator[Item]:
    in_force = [event for event in events(view, EventKind.MEETING) if event.rule == "8.1"]
    yield _CORRECTION, "A great battle", _told(in_force)
    homes = {star.at for star in view.stars if star.home_of not in (None, view.side)}
    visits = [event for event in events(view, EventKind.SIGHTING) if event.at in homes]
    if visited := atlas.labels(event.at for event in visits):
        # A star's worth is told only on the first visit.
        first = any("worth" in event.text for event in visits)
        yield _HOME_FOUND if first else 5, "The enemy's home", f"your ships have been at {visited}."
    results: dict[str, list[Square | None]] = {}
    for battle in battles:
        holder = "you" if battle.holder is view.side else battle.holder or "neither side"
        results.setdefault("still on" if battle.goes_on else f"{holder} held the field", []).append(
            battle.square
        )
    told = "; ".join(f"{result} at {atlas.labels(squares)}" for result, squares in results.items())
    yield 4, counted(len(battles), "battle"), told and f"{told}."
    seen = [sighting for sighting in view.sightings if sighting.week >= view.weeks[0].week]
    seen.sort(key=lambda sighting: -sum(map(worth_of, sighting.sizes)))
    for side in dict.fromkeys(sighting.side for sighting in seen):
        largest, *others = (sighting for sighting in seen if sighting.side is side)
        more = f" Others in {counted(len(others), 'square')}." if others else ""
        where = f"at {atlas.label(largest.at)} in week {largest.week}"
        yield 2, f"{side} sighted", f"{ships_text(largest.sizes)} {where}.{more}"


def _told(found: Sequence[Event]) -> str:
    told = [shorten(event.text, _LONGEST_TELLING, placeholder=" …") for event in found[:_EVENTS_TOLD]]
    more = len(found) - len(told)
    return " ".join(told) + (f" The diary has {more:,} more." if more else "")
