"""The report's opening: what matters, kept short however much happened."""

from collections.abc import Iterator, Sequence
from textwrap import shorten

from workbench.intel.events import Event, EventKind
from workbench.intel.view import Letter, Outcome, PlayerView
from workbench.post.captions import Atlas, one_line, weeks_text
from workbench.post.report.battles import fights
from workbench.post.report.diary import FAILURES_IN_SUMMARY, events, failure
from workbench.post.report.holdings import own_stars, signed_mt
from workbench.post.report.outline import (
    Block,
    Bullets,
    Paragraph,
    Prose,
    Section,
    Subheading,
    Tone,
    Total,
    Totals,
    lead,
    plain,
)
from workbench.rules.counting import counted
from workbench.rules.money import mt_text
from workbench.space.squares import Square

_PLACES_NAMED = 6
_EVENTS_TOLD = 2
_LONGEST_TELLING = 220


def summary(view: PlayerView, letter: Letter) -> Section:
    blocks = [*_notices(view, letter), _totals(view), *_news(view), *_failures(view)]
    if not view.outcome:
        blocks.append(_next_orders(view, letter))
    if letter.note.strip():
        blocks += [Subheading("From the referee"), plain(letter.note.strip(), Tone.QUOTE)]
    return Section("At a glance", blocks)


def _notices(view: PlayerView, letter: Letter) -> Iterator[Block]:
    if letter.corrected:
        rest = f"It replaces the report of mailing {view.mailing} that you had before. Use only this packet."
        yield Paragraph(lead("This is a corrected report.", rest), Tone.NOTICE)
    if view.outcome:
        yield Paragraph(_verdict(view, view.outcome), Tone.NOTICE)


def _verdict(view: PlayerView, outcome: Outcome) -> Prose:
    winner = "you have" if outcome.winner is view.side else f"{outcome.winner} has"
    result = f"{winner} won" if outcome.winner else "it is a draw"
    reason = outcome.reason[:1].upper() + outcome.reason[1:].rstrip(".")
    return lead(f"The campaign ended in week {outcome.week}: {result}.", f"{reason}.")


def _totals(view: PlayerView) -> Totals:
    stars, told = own_stars(view), events(view)
    won = len(events(view, EventKind.STAR_GAINED)) - len(events(view, EventKind.STAR_LOST))
    ships, money = sum(event.ships for event in told), sum(event.mt for event in told)
    return Totals(
        [
            Total("Stars", f"{len(stars):,}", f"{won:+,}" if won else ""),
            Total("Production a week", mt_text(sum(star.production or 0 for star in stars))),
            Total("Money", mt_text(sum(s.amount for s in view.stocks)), signed_mt(money) if money else ""),
            Total("Ships", f"{sum(len(f.ships) for f in view.fleets):,}", f"{ships:+,}" if ships else ""),
        ]
    )


def _news(view: PlayerView) -> Iterator[Block]:
    if not view.weeks:
        home = next((star.at for star in own_stars(view) if star.home_of), None)
        where = f"Your home is {Atlas(view).where(home)}. " if home else ""
        advice = "The price list and a guide to orders end this report, and handbook.pdf explains the game."
        yield plain(
            where + (advice if view.mailing == 0 else "No week has been played since the last report.")
        )
        return
    yield Subheading(f"In {weeks_text(view.weeks[0].week, view.weeks[-1].week)}")
    items = [lead(f"{title}:", text) for title, text in _headlines(view) if text]
    yield Bullets(items) if items else plain("Nothing was gained, lost or sighted.")


def _headlines(view: PlayerView) -> Iterator[tuple[str, str]]:
    atlas, first = Atlas(view), view.weeks[0].week

    def places(squares: Sequence[Square | None]) -> str:
        return _some([atlas.label(square) for square in dict.fromkeys(squares) if square])

    homes = {star.at for star in view.stars if star.home_of not in (None, view.side)}
    visited = places([event.at for event in events(view, EventKind.SIGHTING) if event.at in homes])
    yield "The enemy's home", visited and f"your ships have been at {visited}"
    for title, kind in (("Stars gained", EventKind.STAR_GAINED), ("Stars lost", EventKind.STAR_LOST)):
        found = events(view, kind)
        yield title, places([event.at for event in found]) or _told(found)
    yield "Raids", _told(events(view, EventKind.RAID))
    for title, kind in (("Ships gained", EventKind.SHIP_GAINED), ("Ships lost", EventKind.SHIP_LOST)):
        found = events(view, kind)
        count = counted(sum(abs(event.ships) for event in found), "ship")
        many = len(found) > _EVENTS_TOLD and places([event.at for event in found])
        yield title, f"{count}, at {many}" if many else _told(found)
    built = sum(event.ships for event in events(view, EventKind.BUILD))
    yield "Built", f"{counted(built, 'ship')}." if built else ""
    seen = [sighting for sighting in reversed(view.sightings) if sighting.week >= first]
    for side in dict.fromkeys(sighting.side for sighting in seen):
        yield "Sighted", f"{side} ships at {places([one.at for one in seen if one.side is side])}"
    fought = places([turns[0][1].before.square for turns in fights(view)])
    yield "Battles", fought and f"at {fought}"
    facing = places([met.board.square for met in view.contacts])
    yield "Still facing the enemy", facing and f"at {facing}"
    yield "Hazards", _told(events(view, EventKind.HAZARD))
    idle = [shorten(one_line(fleet.name), 60, placeholder="…") for fleet in view.fleets if not fleet.tasks]
    yield "Fleets with no tasks", "" if view.outcome else _some(idle)
    yield "The referee's corrections", _told(events(view, EventKind.CORRECTION))


def _some(names: list[str]) -> str:
    if not names:
        return ""
    if len(names) <= _PLACES_NAMED + 1:
        return f"{', '.join(names)}."
    return f"{', '.join(names[:_PLACES_NAMED])} and {len(names) - _PLACES_NAMED:,} more."


def _told(found: Sequence[Event]) -> str:
    told = [shorten(event.text, _LONGEST_TELLING, placeholder=" …") for event in found[:_EVENTS_TOLD]]
    more = len(found) - len(told)
    return " ".join(told) + (f" The diary has {more:,} more." if more else "")


def _failures(view: PlayerView) -> Iterator[Block]:
    failed = events(view, EventKind.ORDER_FAILED)
    if failed:
        yield Subheading(f"{counted(len(failed), 'order')} failed")
        yield Bullets([failure(event) for event in failed[:FAILURES_IN_SUMMARY]])
    if len(failed) > FAILURES_IN_SUMMARY:
        yield plain("The next section lists the rest.", Tone.ASIDE)


def _next_orders(view: PlayerView, letter: Letter) -> Paragraph:
    weeks = weeks_text(view.week, view.week + letter.next_weeks - 1)
    due = f", due {letter.due}" if letter.due else ""
    how = "To send them by mail, write them in orders.txt, which has your header filled in."
    return Paragraph(lead(f"Next: orders for mailing {view.mailing + 1}, {weeks}{due}.", how), Tone.NOTICE)
