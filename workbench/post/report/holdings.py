"""The side's money and stars."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from msgspec import structs

from workbench.intel.events import Event, EventKind
from workbench.intel.view import KnownStar, Pile, PlayerView
from workbench.post.captions import Atlas, cargo_text, stock_text
from workbench.post.report.diary import events
from workbench.post.report.outline import Block, Paragraph, Section, Subheading, Table, Tone, lead, plain
from workbench.rules.counting import counted
from workbench.rules.money import Quarters, mt_text
from workbench.rules.stars import StarKind
from workbench.space.squares import square_text

_ACCOUNT_NAMES = {
    EventKind.PRODUCTION: "Production",
    EventKind.BUILD: "Cargo bought",
    EventKind.CARGO: "Cargo bought",
    EventKind.LANDING: "Cargo bought and landed",
    EventKind.STAR_GAINED: "Stock taken with stars",
    EventKind.STAR_LOST: "Stock lost with stars",
    EventKind.CORRECTION: "The referee's corrections",
}


def own_stars(view: PlayerView) -> list[KnownStar]:
    return [star for star in view.stars if star.owner and star.owner is view.side]


def signed_mt(amount: Quarters) -> str:
    return f"{'+' if amount > 0 else ''}{mt_text(amount)}"


def accounts(view: PlayerView) -> Section:
    stocks = f"{', '.join(map(stock_text, view.stocks))}. The pool can be spent at any home of yours."
    blocks: list[Block] = [*_cash_book(view), Paragraph(lead("Where it lies:", stocks))]
    atlas = Atlas(view)
    if piles := [_pile(pile, atlas) for pile in view.piles if pile.gu or pile.sgu or pile.docks]:
        blocks.append(Paragraph(lead("Cargo not aboard:", f"{'; '.join(piles)}.")))
    if view.android_stars_to_android:
        blocks.append(plain("The Android group's numbered stars pay Android's stock.", Tone.ASIDE))
    return Section("Accounts", blocks)


def _cash_book(view: PlayerView) -> Iterator[Block]:
    if not view.weeks:
        return
    sums: dict[str, Quarters] = {}
    for event in events(view):
        name = _account_name(event)
        sums[name] = sums.get(name, 0) + event.mt
    now = sum(stock.amount for stock in view.stocks)
    rows: list[tuple[str, ...]] = [
        (f"Before week {view.weeks[0].week}", mt_text(now - sum(sums.values()))),
        *((name, signed_mt(amount)) for name, amount in sums.items() if amount),
        ("Now", mt_text(now)),
    ]
    yield Table(("Money", "Amount"), rows, ("Amount",))


def _account_name(event: Event) -> str:
    if event.kind is EventKind.BUILD and event.ships:
        return "Ships built"
    if event.kind is EventKind.PRODUCTION and event.mt < 0:
        return "Paid for raids"
    return _ACCOUNT_NAMES.get(event.kind, "Other")


def _pile(pile: Pile, atlas: Atlas) -> str:
    state = "adrift at" if pile.drifting else "waiting at"
    return f"{cargo_text(pile.gu, pile.sgu, pile.docks)} {state} {atlas.where(pile.at)}"


def stars(view: PlayerView) -> Section:
    seen = [star for star in view.stars if star.seen is not None and star.owner is not view.side]
    blocks: list[Block] = []
    for title, listed in (
        ("Yours", own_stars(view)),
        ("The enemy's, as last seen", [star for star in seen if star.owner or star.home_of]),
        ("Unowned when last seen", [star for star in seen if not star.owner and not star.home_of]),
    ):
        if listed:
            blocks += [Subheading(f"{title}: {counted(len(listed), 'star')}"), *_star_list(listed, view)]
    return Section("Stars", blocks)


def _star_list(listed: list[KnownStar], view: PlayerView) -> Iterator[Block]:
    """A table of those with something to tell. The rest, which may be hundreds, go by number."""
    rows, rest = [], []
    for star in sorted(listed, key=lambda star: (-(star.production or 0), star.number)):
        if star.name or _notes(star):
            rows.append(_star_row(star, view))
        else:
            rest.append(star)
    if rows:
        columns = ("Star", "Square", "A week", "GU", "Seen", "Notes")
        yield Table(columns, rows, ("A week", "GU")).filled()
    for production, alike in groupby(rest, key=lambda star: star.production or 0):
        yield Paragraph(
            lead(f"Numbered stars of {mt_text(production)} a week.", _by_number(alike, view)), Tone.ASIDE
        )


def _by_number(alike: Iterable[KnownStar], view: PlayerView) -> str:
    """By their GU, and all but the side's own with the week seen."""
    groups: dict[str, list[str]] = {}
    for star in sorted(alike, key=lambda star: -(star.gu if star.gu is not None else -1)):
        title = "" if not star.owner else "GU not seen: " if star.gu is None else f"With {star.gu} GU: "
        seen = "" if star.owner is view.side else f"\u00a0(wk\u00a0{star.seen})"
        groups.setdefault(title, []).append(f"{star.number}{seen}")
    return " ".join(f"{title}{', '.join(numbers)}." for title, numbers in groups.items())


def _star_row(star: KnownStar, view: PlayerView) -> tuple[str, ...]:
    return (
        f"{star.number} {star.name or ''}".strip(),
        square_text(star.at),
        mt_text(star.production) if star.production is not None else "",
        str(star.gu) if star.owner and star.gu is not None else "",
        f"wk {star.seen}" if star.owner is not view.side else "",
        _notes(star),
    )


def _notes(star: KnownStar) -> str:
    """Its planets matter here only if the referee dealt them by hand."""
    by_hand = star.system and star.system.by_hand
    return "; ".join(star_notes(star if by_hand else structs.replace(star, system=None)))


def star_notes(star: KnownStar) -> list[str]:
    notes = []
    if star.kind and star.kind.is_home:
        notes.append(star.kind.value)
    if star.group:
        notes.append(f"{star.group} {'major star' if star.kind is StarKind.GROUP_MAJOR else 'group'}")
    if star.kind is StarKind.ALLIED_HOME and star.owner:
        notes.append("6 loyal GU besides")
    if star.landing:
        notes.append(f"{star.landing} GU of yours take effect next week")
    if star.besiegers:
        notes.append(f"{star.besiegers} attacking GU stand there")
    if star.docks:
        notes.append(counted(star.docks, "Repair Dock"))
    if star.debt:
        notes.append(f"owes {mt_text(star.debt)} for raids")
    if star.system:
        cards = " from the referee's own cards" if star.system.by_hand else ""
        notes.append(counted(len(star.system.planets), "planet") + cards)
    return notes
