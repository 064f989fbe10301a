"""The side's fleets and standing orders, and the ships that it has met."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec import structs

from workbench.intel.fleets import Fleet
from workbench.intel.view import Outlook, PlayerView
from workbench.orders.standing import Standing
from workbench.orders.wording import numbers_words, say
from workbench.post.captions import Atlas, cargo_text
from workbench.post.report.battles import open_contact
from workbench.post.report.outline import Block, Bullets, Prose, Section, Subheading, Table, Tone, lead, plain
from workbench.rules.ships import Ship, Size


def fleets(view: PlayerView) -> Section:
    if not view.fleets:
        return Section("Fleets", [plain("You have no ships.")])
    atlas, outlooks = Atlas(view), {outlook.fleet: outlook for outlook in view.outlooks}
    rows: list[tuple[str, ...]] = [
        (
            f"{fleet.name}\n{whereabouts(fleet, atlas)}",
            "\n".join(roster(fleet)),
            "\n".join(_orders(fleet, outlooks.get(fleet.name))),
        )
        for fleet in by_name(view.fleets)
    ]
    return Section("Fleets", [Table(("Fleet", "Ships", "Orders"), rows, wordy=True)])


def by_name(fleets: Iterable[Fleet]) -> list[Fleet]:
    """In the order in which a player would look for them: Eyes 2 before Eyes 10."""
    return sorted(fleets, key=lambda fleet: re.sub("[0-9]+", lambda n: n[0].zfill(9), fleet.name.casefold()))


def whereabouts(fleet: Fleet, atlas: Atlas) -> str:
    held = ", held by a grabber" if fleet.grabbed else ""
    return f"at {atlas.where(fleet.at)}, speed {fleet.speed}{held}"


def tasks_text(fleet: Fleet) -> str:
    return "; ".join(map(say, fleet.tasks))


def standing_text(standing: Standing) -> str:
    return "" if standing == Standing() else say(standing)


def _orders(fleet: Fleet, outlook: Outlook | None) -> Iterator[str]:
    yield tasks_text(fleet) or "no tasks"
    if standing := standing_text(fleet.standing):
        yield standing
    if outlook and outlook.arrivals:
        (place, week), *later = outlook.arrivals
        then = "".join(f", {place.label} in {week}" for place, week in later)
        yield f"→ Due at {place.label} in week {week}{then}."


def roster(fleet: Fleet) -> list[str]:
    """A line for each set of ships that are alike in all but number."""
    alike: dict[Ship, list[int]] = {}
    for ship in sorted(fleet.ships, key=lambda ship: ship.number):
        alike.setdefault(structs.replace(ship, number=0), []).append(ship.number)
    return [
        f"{numbers_words(numbers)} {ship.type}{f' ×{len(numbers):,}' if len(numbers) > 1 else ''}"
        + (f" ({'each ' if len(numbers) > 1 else ''}{state})" if (state := "; ".join(_state(ship))) else "")
        for ship, numbers in alike.items()
    ]


def _state(ship: Ship) -> Iterator[str]:
    design = ship.design
    if cargo := cargo_text(ship.gu, ship.sgu, ship.docks):
        yield cargo
    if ship.is_hulk:
        yield "hulk"
    for name, left, whole in (
        ("factor", ship.factor, design.factor),
        ("speed", ship.speed, design.speed),
        ("beams", ship.beams, design.beams),
    ):
        if left != whole:
            yield f"{name} {left} of {whole}"
    if ship.asteroid_damage:
        yield "asteroid damage"
    if ship.towing:
        yield f"towing #{ship.towing}"


def lasting_orders(view: PlayerView) -> list[tuple[str, str]]:
    """The orders that stand over mailings and belong to no present fleet, each after what it is."""
    defaults = standing_text(view.defaults)
    return [
        *([("For all fleets", defaults)] if defaults else []),
        *(
            (f"Number {e.number}, next tried in week {max(e.due, view.week)}", say(e.order))
            for e in view.recurring
        ),
        *(("For a fleet yet to come", say(order)) for order in view.advance),
    ]


def standing_orders(view: PlayerView) -> Section:
    items: list[Prose] = [lead(f"{what}:", order) for what, order in lasting_orders(view)]
    blocks: list[Block] = [Bullets(items)] if items else []
    if view.recurring:
        blocks.append(plain(f"To end one, write its number: cancel {view.recurring[0].number}", Tone.ASIDE))
    return Section("Standing orders", blocks)


def contacts(view: PlayerView) -> Section:
    atlas = Atlas(view)
    blocks = [block for met in view.contacts for block in open_contact(met, atlas)]
    rows: list[tuple[str, ...]] = [
        (str(seen.week), atlas.where(seen.at), seen.side, sizes_text(seen.sizes))
        for seen in reversed(view.sightings)
    ]
    if rows:
        blocks.append(Subheading("Ships seen, the latest in each square"))
        blocks.append(Table(("Week", "Where", "Whose", "Size categories"), rows, ("Week",)))
    return Section("Contacts", blocks)


def sizes_text(sizes: Iterable[Size]) -> str:
    counts = Counter(sorted(sizes, key=lambda size: -size.rank))
    return ", ".join(f"{size} ×{count}" for size, count in counts.items())
