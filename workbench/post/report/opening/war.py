"""How the war stands: the side's production against what wins, and the enemy's as known (rule 1.4)."""

from collections.abc import Iterable, Iterator

from workbench.intel.events import EventKind
from workbench.intel.view import KnownStar, PlayerView
from workbench.post.captions import Atlas
from workbench.post.report.diary import events
from workbench.post.report.holdings import own_stars, signed_mt
from workbench.post.report.outline import Block, Paragraph, Prose, Total, Totals, lead
from workbench.rules.counting import counted
from workbench.rules.money import Quarters, mt_text
from workbench.rules.sides import opponent
from workbench.rules.victory import WEEKS_TO_HOLD, winning_production


def how_the_war_stands(view: PlayerView) -> Iterator[Block]:
    made = _production(own_stars(view))
    if not view.outcome:
        yield Paragraph(_race(view, made))
        yield Paragraph(_enemy(view))
    yield _totals(view, made)


def _production(stars: Iterable[KnownStar]) -> Quarters:
    return sum(star.production or 0 for star in stars)


def _race(view: PlayerView, made: Quarters) -> Prose:
    mark, last = winning_production(view.house), view.house.last_week
    held = min(view.weeks_in_the_lead, WEEKS_TO_HOLD - 1)
    rest = (
        f"You have held it for {counted(held, 'week')}: keep it {WEEKS_TO_HOLD - held} more, and you win."
        if made >= mark
        else f"You need {mt_text(mark - made)} more, and to hold it {WEEKS_TO_HOLD} weeks running."
    )
    return (
        *lead(f"You produce {mt_text(made)} a week, of the {mt_text(mark)} that wins.", f"{rest} "),
        f"{counted(max(0, last - view.week + 1), 'week')} left:",
        f" at the end of week {last} the higher production wins.",
    )


def _enemy(view: PlayerView) -> Prose:
    assert view.side
    enemy = opponent(view.side)
    stars = [star for star in view.stars if star.owner is enemy]
    if not stars:
        return lead(f"You know nothing of {enemy}'s production:", "you have seen no star of his.")
    home = next((star.at for star in view.stars if star.home_of is enemy), None)
    unseen = sum(star.seen is None for star in view.stars)
    return lead(
        f"{enemy} produces {mt_text(_production(stars))} that you know of,",
        f"from {counted(len(stars), 'star')} last seen in his hands. "
        + (f"You have never seen {counted(unseen, 'star')}. " if unseen else "")
        + (f"His home is {Atlas(view).where(home)}." if home else "You have not found his home."),
    )


def _totals(view: PlayerView, made: Quarters) -> Totals:
    told, atlas = events(view), Atlas(view)
    won, lost = (
        [atlas.stars[event.at] for event in events(view, kind) if event.at in atlas.stars and event.at]
        for kind in (EventKind.STAR_GAINED, EventKind.STAR_LOST)
    )
    stars, rise = len(won) - len(lost), _production(won) - _production(lost)
    ships, money = sum(event.ships for event in told), sum(event.mt for event in told)
    share = min(1, made / winning_production(view.house))
    return Totals(
        [
            Total("Production a week", mt_text(made), signed_mt(rise) if rise else "", share),
            Total("Stars", f"{len(own_stars(view)):,}", f"{stars:+,}" if stars else ""),
            Total("Money", mt_text(sum(s.amount for s in view.stocks)), signed_mt(money) if money else ""),
            Total("Ships", f"{sum(len(f.ships) for f in view.fleets):,}", f"{ships:+,}" if ships else ""),
        ]
    )
