"""What the next orders should see to."""

from collections.abc import Iterable, Iterator, Mapping

from workbench.intel.events import EventKind
from workbench.intel.fleets import Fleet
from workbench.intel.view import PlayerView
from workbench.orders.tasks import Escort, GoHome, GoTo, WaitFor
from workbench.post.captions import Atlas, by_name, some, stock_text
from workbench.post.report.diary import FAILURES_IN_SUMMARY, mishaps
from workbench.post.report.holdings import own_stars
from workbench.post.report.outline import Block, Bullets, Subheading, Tone, lead, plain
from workbench.rules.counting import counted
from workbench.space.squares import Square

_CAUTIONS_TOLD = 2


def decisions(view: PlayerView) -> Iterator[Block]:
    items = [lead(f"{heading}:", f"{text}.") for heading, text in _open_matters(view) if text]
    failed = mishaps(view, EventKind.ORDER_FAILED)
    if items:
        yield from (Subheading("For you to decide"), Bullets(items))
    if failed:
        yield Subheading(f"{counted(len(failed), 'order')} failed")
        yield Bullets(failed[:FAILURES_IN_SUMMARY])
    if len(failed) > FAILURES_IN_SUMMARY:
        yield plain('The report lists the rest under "More orders that failed".', Tone.ASIDE)
    if cautions := mishaps(view, EventKind.CAUTION):
        yield Subheading("Done, but perhaps not as you meant")
        yield Bullets(cautions[:_CAUTIONS_TOLD])
    if more := cautions[_CAUTIONS_TOLD:]:
        yield plain(f"The diary has {len(more):,} more.", Tone.ASIDE)


def _open_matters(view: PlayerView) -> Iterator[tuple[str, str]]:
    atlas, fleets = Atlas(view), by_name(view.fleets)
    yards = {star.at: bool(star.home_of) for star in own_stars(view) if star.kind and star.kind.is_yard}
    for heading, fighting in (("In battle, to guide or plot", True), ("Facing the enemy", False)):
        places = atlas.labels(met.board.square for met in view.contacts if met.fighting is fighting)
        yield heading, places and f"at {places}"
    yield "Under siege", atlas.labels(star.at for star in own_stars(view) if star.besiegers)
    yield "Held by a grabber, for a ransom", _names(fleet for fleet in fleets if fleet.grabbed)
    yield "Unable to move without a tow", _names(fleet for fleet in fleets if not fleet.speed)
    yield "Fleets with no tasks", _names(f for f in fleets if not f.tasks and f.speed and not f.grabbed)
    yield "Waiting for a fleet that is not on its way", _names(f for f in fleets if _waits_in_vain(view, f))
    yield (
        "Waiting for the enemy to leave your yard",
        _names(f for f in fleets if _is_kept_from_yard(f, yards)),
    )
    stocks = sorted((stock for stock in view.stocks if stock.amount), key=lambda stock: -stock.amount)
    yield "To spend", some([stock_text(stock) for stock in stocks])


def _waits_in_vain(view: PlayerView, fleet: Fleet) -> bool:
    """The other fleet does not exist, or it is awaited and its tasks do not bring it this way."""
    task = fleet.tasks[0] if fleet.tasks else None
    if not isinstance(task, WaitFor | Escort):
        return False
    name = task.fleet.casefold()
    others = [f for f in view.fleets if name in (f.name.casefold(), f.name.casefold().rpartition(" ")[0])]
    if not others or isinstance(task, Escort):
        return not others
    routes = {outlook.fleet: outlook.route for outlook in view.outlooks}
    posts = {fleet.at, *fleet.barred[-1:]}
    return all(
        posts.isdisjoint([other.at, *routes.get(other.name, ())]) and other.name not in view.fleets_in_battle
        for other in others
    )


def _is_kept_from_yard(fleet: Fleet, yards: Mapping[Square, bool]) -> bool:
    """`yards` says of each whether it is the major home."""
    task = fleet.tasks[0] if fleet.tasks else None
    return any(
        yards[at] if isinstance(task, GoHome) else isinstance(task, GoTo) and task.place.at == at
        for at in fleet.barred
        if at in yards
    )


def _names(fleets: Iterable[Fleet]) -> str:
    return some([fleet.name for fleet in fleets])
