"""How much work a side's orders ask of every check and week, and the limit on it."""

from collections import Counter
from collections.abc import Iterable

from workbench.advice.forecast import weeks_announced
from workbench.campaign.power import stem
from workbench.intel.view import PlayerView
from workbench.orders import limits
from workbench.orders.conditions import facts_in
from workbench.orders.sheet import (
    Build,
    Every,
    Form,
    If,
    Order,
    OrderSheet,
    Problem,
    Rename,
    SplitFleet,
    ToShips,
    branches,
)
from workbench.orders.ships import Ships
from workbench.orders.spelling import without_comment
from workbench.orders.tasks import Explore, ListTask, NearestTask, OnlyIf, Patrol, Task
from workbench.rules.stars import StarKind

ORDER, STANDING_ORDER, FLEET, CHOICE = 10, 50, 5, 10
"""The points for an order, for one that stands, for each fleet that it gives tasks, and for a `nearest`."""
STARS_TO_A_POINT = 25
"""Of the different stars that `explore` or `patrol` lists. Few can be reached in one week."""
_NAVY = 18


def too_long(view: PlayerView, text: str) -> Problem | None:
    """It can be told before the orders are read."""
    most = limits.CHARACTERS + limits.CHARACTERS_PER_SHIP * _ships(view)
    length = 0
    for line in text.split("\n") if len(text) > most else ():
        length += len(without_comment(line.strip()))
        if length > most:
            return Problem(
                0, "", f"Without their comments, your orders may have at most {most:,} characters."
            )
    return None


def too_much(view: PlayerView, sheet: OrderSheet) -> Problem | None:
    """The refusal names the line that asks the most."""
    most, last_week = limits.WORK + limits.WORK_PER_SHIP * _ships(view), view.week + weeks_announced(view) - 1
    sizes = _Sizes(view, [line.order for line in sheet.lines])
    stands = [_stands(line.order) or (line.week or 0) > last_week for line in sheet.lines]
    points = [
        _points(line.order, sizes, is_standing) for line, is_standing in zip(sheet.lines, stands, strict=True)
    ]
    earlier = sum(_points(entry.order, sizes, True) for entry in view.recurring) if any(stands) else 0
    if sum(points) + earlier <= most:
        return None
    line = sheet.lines[points.index(max(points))]
    return Problem(
        line.number,
        line.text[:400],
        f"These orders come to {sum(points) + earlier:,} points of work, and the limit is {most:,}. "
        f"This line asks the most: {max(points):,}. An order is {ORDER} points, "
        f"or {STANDING_ORDER} if it stands. For each fleet that gets tasks from it, add {FLEET}, "
        "and 1 for each task. Give fewer tasks to fewer fleets.",
    )


def _ships(view: PlayerView) -> int:
    return sum(len(fleet.ships) for fleet in view.fleets)


def _stands(order: Order) -> bool:
    if isinstance(order, If):
        return order.lasts or _stands(order.order) or bool(order.otherwise and _stands(order.otherwise))
    return isinstance(order, Every) or (isinstance(order, Build) and order.when_affordable)


def _points(order: Order, sizes: "_Sizes", stands: bool) -> int:
    facts = _facts(order)
    points = (STANDING_ORDER if stands else ORDER) + facts
    for part in branches(order):
        if isinstance(part, ToShips):
            each = (FLEET if part.tasks else 1) + facts + sum(map(_task_points, (*part.tasks, *part.loop)))
            each += len(part.skip) + limits.DEPTH * bool(part.skip or part.like)
            points += each * sum(map(sizes.fleets, part.ships.parts))
    return points


def _facts(order: Order | None) -> int:
    if isinstance(order, If):
        return sum(1 for _ in facts_in(order.condition)) + _facts(order.order) + _facts(order.otherwise)
    return _facts(order.order) if isinstance(order, Every) else 0


def _task_points(task: Task) -> int:
    if isinstance(task, NearestTask):
        return CHOICE + min(task.count, STARS_TO_A_POINT)
    if isinstance(task, Explore | Patrol):
        stars = len({place.at for place in task.stops if not place.label.startswith("(")})
        return 1 + len(task.stops) - stars + stars // STARS_TO_A_POINT
    if isinstance(task, ListTask):
        return len(task.stops)
    condition = getattr(task, "condition", None)
    held = sum(map(_task_points, task.then + task.otherwise)) if isinstance(task, OnlyIf) else 0
    return (
        1 + held + len(getattr(task, "via", ())) + (sum(1 for _ in facts_in(condition)) if condition else 0)
    )


class _Sizes:
    """The most fleets that a name can come to mean under these orders."""

    def __init__(self, view: PlayerView, orders: Iterable[Order]) -> None:
        self._ships: Counter[str] = Counter()
        self._parts: Counter[str] = Counter()
        self._split: set[str] = set()
        self._view, self._all_split = view, False
        for star in view.stars:
            if star.kind is StarKind.ALLIED_HOME and star.name and not star.owner:
                self._add(star.name, _NAVY)
        for fleet in view.fleets:
            self._add(fleet.name, len(fleet.ships))
        for order in (*(entry.order for entry in view.recurring), *view.advance, *orders):
            for part in branches(order):
                self._note(part, weeks_announced(view) if _stands(order) else 1)
        self._everyone = (
            self._ships[""] if self._all_split else self._parts[""] + sum(self._ships[n] for n in self._split)
        )

    def _add(self, name: str, ships: int) -> None:
        for key in {"", name.casefold(), stem(name.casefold()) or ""}:
            self._ships[key] += ships
            self._parts[key] += 1

    def _note(self, order: Order, repeats: int) -> None:
        if isinstance(order, Build):
            self._add(order.fleet or "", min(self._affordable(order), repeats * _count(order)))
        elif isinstance(order, Form | Rename):
            name, source = (
                (order.fleet, order.ships) if isinstance(order, Form) else (order.name, Ships(order.fleet))
            )
            ships = sum(
                len(part.numbers) or self._ships[(part.fleet or "").casefold()] for part in source.parts
            )
            self._ships[name.casefold()] = min(self._ships[name.casefold()] + ships, self._ships[""])
        elif isinstance(order, SplitFleet):
            self._split.add(order.fleet.casefold())
        elif isinstance(order, ToShips):
            for part in order.ships.parts:
                name = (part.fleet or "").casefold()
                self._all_split |= part.each and not name
                self._split |= {name} if part.each and name else {stem(name) or ""} - {""}

    def _affordable(self, order: Build) -> int:
        view = self._view
        income = sum(star.production or 0 for star in view.stars if star.owner is view.side)
        money = sum(stock.amount for stock in view.stocks) + income * weeks_announced(view)
        return money // max(1, min(view.house.price(name) for _, name in order.ships))

    def fleets(self, ships: Ships) -> int:
        if ships.numbers:
            return (
                len(ships.numbers) if ships.each else max(1, min(len(ships.numbers), len(self._view.fleets)))
            )
        name = (ships.fleet or "").casefold()
        if not name:
            return self._everyone
        is_split = name in self._split or self._all_split
        return max(1, self._ships[name] if is_split else self._parts[name])


def _count(order: Build) -> int:
    return limits.COUNT if order.as_many else sum(count for count, _ in order.ships)
