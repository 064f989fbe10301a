"""The side's fleets and standing orders."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from workbench.intel.fleets import Fleet
from workbench.intel.view import Outlook, PlayerView
from workbench.orders.standing import Standing
from workbench.orders.wording import numbers_words, say, tasks_words
from workbench.post.captions import Atlas, by_name, cargo_text
from workbench.post.report.outline import Block, Bullets, Paragraph, Prose, Section, Table, Tone, lead, plain
from workbench.rules.counting import counted
from workbench.rules.ships import Ship
from workbench.space.squares import square_text

_COLUMNS = ("Fleet", "At", "Speed", "Ships", "Tasks", "Due")


def fleets(view: PlayerView) -> Section:
    """Under their standing orders, which so stand once. Fleets alike in all else share a row."""
    if not view.fleets:
        return Section("Fleets", [plain("You have no ships.")])
    atlas, outlooks = Atlas(view), {} if view.outcome else {o.fleet: o for o in view.outlooks}
    groups: dict[str, dict[object, list[Fleet]]] = {}
    for fleet in by_name(view.fleets):
        standing = "" if fleet.standing == view.defaults else standing_text(fleet.standing)
        ships = tuple(structs.replace(ship, number=0) for ship in fleet.ships)
        likeness = fleet.at, fleet.grabbed, ships, tasks_text(fleet), _due(outlooks.get(fleet.name))
        groups.setdefault(standing, {}).setdefault(likeness, []).append(fleet)
    rows: list[tuple[str, ...]] = []
    for standing, alike in sorted(groups.items(), key=lambda group: bool(group[0])):
        if standing or len(groups) > 1:
            count = counted(sum(map(len, alike.values())), "fleet")
            rows.append(
                (f"{count}: {standing}" if standing else f"{count} with no standing orders of their own",)
            )
        rows += [_row(same, atlas, outlooks.get(same[0].name)) for same in alike.values()]
    table = Table(_COLUMNS, rows, ("Speed",), wordy=True, inline=2).filled()
    defaults = [Paragraph(lead(f"{what}:", order)) for what, order in _defaults(view)]
    return Section("Fleets", [*defaults, table])


def _row(same: Sequence[Fleet], atlas: Atlas, outlook: Outlook | None) -> tuple[str, ...]:
    first = same[0]
    together = structs.replace(first, ships=[ship for fleet in same for ship in fleet.ships])
    return (
        ", ".join(fleet.name for fleet in same),
        atlas.label(first.at) + (", held by a grabber" if first.grabbed else ""),
        str(first.speed),
        ", ".join(roster(together)),
        tasks_text(first) or "no tasks",
        _due(outlook),
    )


def _due(outlook: Outlook | None) -> str:
    """Its next star, and the last that can be foreseen."""
    if not outlook or not outlook.arrivals:
        return ""
    stars = [(place, week) for place, week in outlook.arrivals if place.label != square_text(place.at)]
    (place, week), *later = stars or outlook.arrivals[-1:]
    then = "".join(f"{', …' if later[1:] else ','} {place.label} in {week}" for place, week in later[-1:])
    return f"{place.label} in week {week}{then}"


def whereabouts(fleet: Fleet, atlas: Atlas) -> str:
    held = ", held by a grabber" if fleet.grabbed else ""
    return f"at {atlas.where(fleet.at)}, speed {fleet.speed}{held}"


def tasks_text(fleet: Fleet) -> str:
    return tasks_words(fleet.tasks, fleet.programme)


def standing_text(standing: Standing) -> str:
    return "" if standing == Standing() else say(standing)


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


def _defaults(view: PlayerView) -> list[tuple[str, str]]:
    defaults = standing_text(view.defaults)
    return [("For all fleets, unless their own orders differ", f"all: {defaults}")] if defaults else []


def lasting_orders(view: PlayerView) -> list[tuple[str, str]]:
    """The orders that stand over mailings and belong to no present fleet, each after what it is."""
    return [*_defaults(view), *_waiting_orders(view)]


def _waiting_orders(view: PlayerView) -> list[tuple[str, str]]:
    return [
        *(
            (
                f"Number {e.number}, next tried in week {max(e.due, view.week)}",
                f"week {e.due}: " * (e.due > view.week) + say(e.order),
            )
            for e in view.recurring
        ),
        *(("For a fleet yet to come", say(order)) for order in view.advance),
    ]


def standing_orders(view: PlayerView) -> Section:
    if view.outcome:
        return Section("Standing orders", [])
    lasting = _waiting_orders(view) if view.fleets else lasting_orders(view)
    items: list[Prose] = [lead(f"{what}:", order) for what, order in lasting]
    blocks: list[Block] = [Bullets(items)] if items else []
    if view.recurring:
        blocks.append(plain(f"To end one, write its number: cancel {view.recurring[0].number}", Tone.ASIDE))
    return Section("Standing orders", blocks)
