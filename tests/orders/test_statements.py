import textwrap

import pytest

from tests.orders.pond import POND, SAMPLE, meaning, orders
from workbench.orders.parser import parse

LONG = "Guard: in battle keep range 40, guns 60%, target weakest, withdraw at 50%"
PRESS = "Press: Your fleets are scattered and your stars are falling one by one, so"


def wrapped(text, width):
    return "\n".join(textwrap.fill(line, width, break_on_hyphens=False) for line in text.split("\n"))


@pytest.mark.parametrize("width", range(60, 82))
def test_wrapping_changes_nothing(width):
    text = (
        SAMPLE + "// a long comment, such as a player might write to remind himself of the plan for the year"
    )
    assert meaning(wrapped(text, width)) == meaning(SAMPLE)


@pytest.mark.parametrize("width", range(38, 60))
def test_orders_without_notes_may_be_wrapped_narrower(width):
    text = SAMPLE.partition("Referee")[0]
    assert meaning(wrapped(text, width)) == meaning(text)


def test_spacing_case_and_typography_change_nothing():
    typed = "\ufeff\x1b[32mCONVOY\x1b[0m\u00a0:\tgo  to ( 88 , 140 ) ;\u200bload 4gu\r\nform “Van” from #4—6"
    assert orders(typed) == orders("Convoy: go to (88,140); load 4 GU\nform Van from #4-6")


def test_tasks_may_stand_one_to_a_line_below_their_fleet():
    assert orders("Convoy:\n- load 4 GU\n- go to Rana // there\n- land 4 GU\nconcede") == orders(
        "Convoy: load 4 GU; go to Rana; land 4 GU\nconcede"
    )


@pytest.mark.parametrize(
    "above",
    [
        LONG,
        "Convoy: load 4 GU; go to Hyla Cinerea via Rana",
        "build 2 Moa, 1 Shark, 1 Super Cargo Ship at Phrog as Van",
    ],
)
@pytest.mark.parametrize("bad", ["frobnicate the lot", "biuld 2 Moa", "go home", "Convoy go home"])
def test_a_bad_line_does_not_spoil_the_good_one_above(above, bad):
    reading = parse(f"{above}\n{bad}", POND)
    assert [line.text for line in reading.sheet.lines] == [above]
    assert [(problem.line, problem.text) for problem in reading.errors] == [(2, bad)]


def test_the_wrapped_end_of_a_bad_if_is_not_obeyed_alone():
    reading = parse("if Rama is enemy then\nconcede", POND)
    assert (len(reading.errors), reading.sheet.lines) == (1, ())


@pytest.mark.parametrize("slip", ["biuld 2 Moa", "Convoy go to Rana", "Convy: go to Rana", "Guard: atack"])
def test_13_a_mistyped_order_is_never_sent_to_the_enemy_as_press(slip):
    reading = parse(f"{PRESS}\n{slip}", POND)
    assert reading.sheet.press == (PRESS.removeprefix("Press: "),)
    assert reading.errors[0].line == 2


@pytest.mark.parametrize("text", [f"Referee{PRESS[5:]}\ngo home, Tode.", "# 9: go home"])
def test_what_might_have_been_an_order_gets_a_warning(text):
    reading = parse(text, POND)
    assert (len(reading.warnings), reading.errors, reading.sheet.lines) == (1, (), ())


def test_an_if_without_then_does_not_swallow_the_next_order():
    reading = parse("if 100 MT at Phrog scuttle Guard\nbuild 2 Moa", POND)
    assert ([e.line for e in reading.errors], [line.number for line in reading.sheet.lines]) == ([1], [2])


def test_a_wrapped_landing_stays_with_its_fleet():
    line = "Convoy: load 4 GU; go to Hyla Cinerea via Rana, 88, 140; wait 2; land 4 GU at Tadpole"
    assert orders(wrapped(line, 66)) == orders(line)


def test_a_whole_order_within_every_and_if_leaves_the_next_line_alone():
    lines = ["every 2 weeks if Hyla Cinerea is ours then scuttle all", "cancel 1"]
    assert orders("\n".join(lines)) == [order for line in lines for order in orders(line)]


@pytest.mark.parametrize(
    "second",
    [
        "every week land 1 GU at home",
        "if Guard is at (1,2) and Tadpole has more than 1 GU and Convoy is at Phrog then Guard: go home",
        "build 2 Moa, 1 Shark, 1 Super Cargo Ship, 4 Spy at Phrog as The Grand Old Fleet when affordable",
    ],
)
def test_an_order_is_not_run_into_the_name_above_it(second):
    first = "build 2 Moa, 1 Shark, 1 Super Cargo Ship at Phrog as Van"
    assert orders(wrapped(f"{first}\n{second}", 72)) == orders(first) + orders(second)


@pytest.mark.parametrize("width", range(38, 48))
def test_a_note_wrapped_narrowly_is_joined_and_the_player_is_told(width):
    text = f"Side: Phrog\n{PRESS} give up while you still have a pond\nconcede"
    assert meaning(wrapped(text, width)) == meaning(text)
    assert parse(wrapped(text, width), POND).warnings


@pytest.mark.parametrize("press", ["Press: Surrender", "Press: Your fleets are scattered, so give up now."])
def test_13_a_line_below_a_short_or_finished_note_is_not_sent_to_the_enemy(press):
    reading = parse(f"{press}\nambush him at Rana", POND)
    assert (reading.sheet.press, reading.errors[0].line) == ((press.removeprefix("Press: "),), 2)
