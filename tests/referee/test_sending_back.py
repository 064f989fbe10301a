"""Whatever a report or form prints as an order means the same when it is sent back."""

import textwrap

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.campaign.brawl import arena
from tests.campaign.scenario import PHROG, TODE, Game, fleet, star
from tests.orders.strategies import sheets
from workbench.campaign.week.context import WeekContext
from workbench.campaign.week.orders import agenda
from workbench.campaign.week.play import NO_RULING
from workbench.orders.parser import parse
from workbench.orders.tasks import Repeat
from workbench.orders.wording import fleet_words, say
from workbench.post.captions import Atlas
from workbench.post.report.forces import lasting_orders, standing_text, tasks_text


def printed(view):
    texts = ((own, text) for own in view.fleets for text in (tasks_text(own), standing_text(own.standing)))
    return [f"{fleet_words(own.name)}: {text}" for own, text in texts if text]


def read(lines, view):
    reading = parse("\n".join(lines), view.gazetteer())
    assert not reading.errors, "\n".join(map(str, reading.errors))
    return [line.order for line in reading.sheet.lines]


def to_do(own):
    """The tasks as far as a `repeat`, and the round that it begins."""
    if Repeat() not in own.tasks:
        return own.tasks, None
    return own.tasks[: own.tasks.index(Repeat())], own.programme[: own.programme.index(Repeat())]


def in_force(world):
    power = world.powers[PHROG]
    fleets = [(name, to_do(own), own.standing, own.course) for name, own in power.fleets.items()]
    return without_labels(msgspec.to_builtins([power.defaults, fleets]))


def without_labels(value):
    """A star may have got its name since the order was given."""
    if isinstance(value, dict):
        return {key: without_labels(part) for key, part in value.items() if key != "label"}
    return [without_labels(part) for part in value] if isinstance(value, list | tuple) else value


def sent_back(game, width=10_000):
    view, world = game.view(PHROG), game.world.copy()
    lines = printed(view) + [text for _, text in lasting_orders(view)[: bool(standing_text(view.defaults))]]
    wrapped = [textwrap.fill(line, width, subsequent_indent="  ", break_on_hyphens=False) for line in lines]
    context, power = WeekContext.of(world, game.dice, game.hidden, NO_RULING, {}), world.powers[PHROG]
    power.recurring, power.advance = [], []
    orders = read(wrapped, view)
    agenda.carry_out(context, power, [(order, 1) for order in orders if not is_scuttle(order)])
    return world


def is_scuttle(order):
    return say(order).startswith("scuttle ")


@pytest.mark.slow
@given(st.integers(1, 10**6), st.integers(1, 5), st.integers(60, 78), st.data())
@settings(max_examples=12)
def test_any_tasks_and_standing_orders_that_are_printed_can_be_sent_back(seed, weeks, width, data):
    visitor = fleet(TODE, "Visitor", "Shark", "Spy", at=(2, 2))
    game = Game(*arena(seed), visitor, seed=seed, house_rules={"victory_share": 1}, guards=False).play()
    for _ in range(2):
        game.play(data.draw(sheets(game.view(PHROG).gazetteer(), most=10, weeks=2)), weeks=weeks)
        view = game.view(PHROG)
        waiting = [*(entry.order for entry in view.recurring), *view.advance]
        again = read(map(say, waiting), view)
        assert without_labels(msgspec.to_builtins(again)) == without_labels(msgspec.to_builtins(waiting))
        assert in_force(sent_back(game, width)) == in_force(game.world)


def test_a_fleet_part_way_round_a_loop_keeps_its_loop_and_its_course():
    game = Game(*(star((24 + 3 * n, 23 + n)) for n in range(9)))
    game.play("build 1 Fast Cargo Ship as Van\nVan: load full; colonise nearest 4; go home; repeat", weeks=2)
    (line,) = printed(game.view(PHROG))
    assert line.endswith("; go home; repeat (load full; colonise nearest 4; go home)")
    assert in_force(sent_back(game)) == in_force(game.world)


def test_an_order_about_a_fleet_that_is_no_more_can_still_be_sent_back():
    game = Game(*(fleet(PHROG, name, "Moa", at=(9, 9)) for name in ("Van", "Mule")))
    game.play("Van: wait 5; join Mule; tow #2; in battle escort Mule\nscuttle Mule")
    assert in_force(sent_back(game)) == in_force(game.world)


def test_every_way_in_which_a_place_is_printed_names_it():
    view = Game(star((26, 20), "Rana"), star((30, 30)), fleet(PHROG, "Van", "Moa", at=(9, 9))).view(PHROG)
    atlas = Atlas(view)
    for known in view.stars:
        forms = atlas.label(known.at), atlas.where(known.at), f"{known.number} {known.name or ''}"
        orders = read([f"Van: explore {form}, {form}; go to {form}" for form in forms], view)
        assert {place for order in orders for place in order.tasks[0].stops} == {known.place}
        assert {order.tasks[1].place for order in orders} == {known.place}


def test_a_chain_of_landings_is_printed_as_one_task():
    game = Game(star((26, 20), "Rana"), star((30, 30), "Alytes"), fleet(PHROG, "Van", "Moa", at=(9, 9)))
    game.play("Van: wait 2; land enough GU at Rana, Alytes; land 1 GU at Rana")
    assert printed(game.view(PHROG)) == ["Van: wait 1; land enough GU at Rana, Alytes; go to Rana; land 1 GU"]
    assert in_force(sent_back(game)) == in_force(game.world)


def test_an_order_that_stands_for_a_later_week_is_printed_with_its_week():
    view = Game().play("week 9:\nbuild 1 Moa\nweek 1:\nevery 3 weeks buy 1 GU").view(PHROG)
    lines = parse("\n".join(text for _, text in lasting_orders(view)), view.gazetteer()).sheet.lines
    assert [(line.week, say(line.order)) for line in lines] == [
        (4, "every 3 weeks buy 1 GU"),
        (9, "build 1 Moa"),
    ]
