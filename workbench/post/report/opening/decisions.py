"""What the next orders should see to."""

from collections.abc import Iterable, Iterator

from workbench.intel.events import EventKind
from workbench.intel.fleets import Fleet
from workbench.intel.view import PlayerView
from workbench.post.captions import Atlas, by_name, some, stock_text
from workbench.post.report.diary import FAILURES_IN_SUMMARY, events, failure
from workbench.post.report.holdings import own_stars
from workbench.post.report.outline import Block, Bullets, Subheading, Tone, lead, plain
from workbench.rules.counting import counted

_CAUTIONS_TOLD = 2


def decisions(view: PlayerView) -> Iterator[Block]:
    items = [lead(f"{heading}:", f"{text}.") for heading, text in _open_matters(view) if text]
    failed = events(view, EventKind.ORDER_FAILED)
    if items:
        yield from (Subheading("For you to decide"), Bullets(items))
    if failed:
        yield Subheading(f"{counted(len(failed), 'order')} failed")
        yield Bullets([failure(event) for event in failed[:FAILURES_IN_SUMMARY]])
    if len(failed) > FAILURES_IN_SUMMARY:
        yield plain('The report lists the rest under "More orders that failed".', Tone.ASIDE)
    if cautions := events(view, EventKind.CAUTION):
        yield Subheading("Done, but perhaps not as you meant")
        yield Bullets([failure(event) for event in cautions[:_CAUTIONS_TOLD]])
    if more := cautions[_CAUTIONS_TOLD:]:
        yield plain(f"The diary has {len(more):,} more.", Tone.ASIDE)


def _open_matters(view: PlayerView) -> Iterator[tuple[str, str]]:
    atlas, fleets = Atlas(view), by_name(view.fleets)
    for heading, fighting in (("In battle, to guide or plot", True), ("Facing the enemy", False)):
        places = atlas.labels(met.board.square for met in view.contacts if met.fighting is fighting)
        yield heading, places and f"at {places}"
    yield "Under siege", atlas.labels(star.at for star in own_stars(view) if star.besiegers)
    yield "Held by a grabber, for a ransom", _names(fleet for fleet in fleets if fleet.grabbed)
    yield "Unable to move without a tow", _names(fleet for fleet in fleets if not fleet.speed)
    yield "Fleets with no tasks", _names(f for f in fleets if not f.tasks and f.speed and not f.grabbed)
    stocks = sorted((stock for stock in view.stocks if stock.amount), key=lambda stock: -stock.amount)
    yield "To spend", some([stock_text(stock) for stock in stocks])


def _names(fleets: Iterable[Fleet]) -> str:
    return some([fleet.name for fleet in fleets])
