"""The dearest orders that the limits let through, against the admiral's orders in the middle of a war."""

import time

import pytest
from msgspec import structs

from workbench.advice.admiral import write_orders
from workbench.advice.check import check
from workbench.advice.receipt import receipt_text
from workbench.campaign.views import view_of
from workbench.campaign.week.orders.agenda import close_mailing
from workbench.campaign.week.play import play_week
from workbench.campaign.world import World
from workbench.galaxy.generate import generate
from workbench.intel.view import Stock
from workbench.rules.dice import Dice
from workbench.rules.house import HouseRules
from workbench.rules.money import MT
from workbench.rules.sides import PLAYERS, Side

SPIES = "build {0} Spy as E\neach E: {1}".format
STARS = ", ".join(map(str, range(1, 445)))


def lines(line, count):
    return "\n".join(line.format(n=n + 1, star=n % 444 + 1) for n in range(count))


HEAVY = {
    "tasks that take no time": lambda n: SPIES(n, "go home; " * 200 + "repeat"),
    "tasks that fail": lambda n: SPIES(n, "land 1 GU; " * 200 + "repeat"),
    "stops that take no time": lambda n: SPIES(n, "explore " + "home, " * 200 + "home; repeat"),
    "long patrols": lambda n: SPIES(n, f"patrol {STARS}"),
    "many fleets": lambda n: SPIES(min(n, 1500), "patrol 1, 444"),
    "nearest": lambda n: SPIES(n, "explore nearest 1; repeat"),
    "nearest, all": lambda n: SPIES(n, "explore nearest 400"),
    "a route each": lambda n: f"build {n} Spy as E\n" + lines("E {n}: patrol {star}, home", n),
    "orders to all": lambda n: SPIES(20, "stop\n") + lines("all: in battle guns {star}", n),
    "standing orders": lambda n: lines("every week build 1 Spy", n),
    "conditions": lambda n: lines("if {star} is enemy or enemy seen then concede", n),
    "orders in advance": lambda n: lines("F{n}: stop", n) + "\n" + lines("build 1 Spy as F{n}", n),
    "errors": lambda n: lines("Gaurd {n}: explroe Rama", n),
    "everyday words": lambda n: (
        SPIES(1, "stop\n") + lines("E: " + "just visit {star} now, " * 15 + "yodel", n)
    ),
    "skips": lambda n: SPIES(20, f"patrol {STARS}\n") + lines("E: skip {star}", n),
    "copies": lambda n: f"build 1 Spy as F\nF: {'go to 1; go home; ' * 200}repeat\n" + SPIES(n, "same as F"),
    "idle ships": lambda n: SPIES(20, "stop\n") + lines("all idle ships except E 1: go to {star}", n),
    "comments": lambda n: lines("// a long remark on the state of the war, number {n}", 2 * n),
}


@pytest.fixture(scope="module")
def mid_game():
    """Phrog's view after 64 weeks of the admiral against itself."""
    dice = Dice(b"check")
    world = World.begin("Pond", generate(dice), HouseRules())
    for _ in range(8):
        views = {side: view_of(world, side) for side in PLAYERS}
        sheets = {
            s: check(view, write_orders(view), vouched=True, forecast=False).sheet
            for s, view in views.items()
        }
        for _ in range(8):
            world = play_week(world, sheets, dice, dice).world
        world = close_mailing(world)
    return view_of(world, Side.PHROG)


def most_that_passes(view, orders):
    low, high = 1, 9_000
    while high - low > max(1, low // 30):
        middle = int((low * high) ** 0.5) + 1
        refused = check(view, orders(middle), vouched=True, forecast=False).refused
        low, high = (low, middle - 1) if refused else (middle, high)
    return low


def seconds(view, text):
    start = time.process_time()
    receipt_text(view, check(view, text, vouched=True))
    return time.process_time() - start


def test_the_worst_orders_that_pass_cost_a_few_usual_checks(mid_game, figure):
    usual_orders = write_orders(mid_game)
    usual = sorted(seconds(mid_game, usual_orders) for _ in range(5))[2]
    rich = structs.replace(mid_game, stocks=(*mid_game.stocks[:-1], Stock(Side.PHROG, None, 3000 * MT)))
    costs = {}
    for name, orders in HEAVY.items():
        count = most_that_passes(rich, orders)
        costs[f"{name} × {count}"] = min(seconds(rich, orders(count)) for _ in range(2)) / usual
    detail = f"usual {usual:.2f} s; " + ", ".join(f"{name}: {cost:.1f}" for name, cost in costs.items())
    assert len(costs) == len(HEAVY)
    figure("worst check that passes / usual", max(costs.values()), at_most=10, detail=detail)
