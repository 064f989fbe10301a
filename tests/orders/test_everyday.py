"""Lines as a wargamer types them. The cases in `everyday_cases.txt` are model-written and model-labelled.

A case is `typed => understood`. `~` stands for `Hammer: `, `|` parts two orders, and `?` is a warning.
"""

from pathlib import Path

import pytest

from tests.orders.pond import WAR
from workbench.orders.grammar import paraphrase
from workbench.orders.parser import parse
from workbench.orders.wording import say

TEXT = Path(__file__).with_name("everyday_cases.txt").read_text(encoding="utf-8")
CASES = [row.split(" => ") for row in TEXT.replace("\n    ", " ").replace("~", "Hammer: ").splitlines()]


def understood(text):
    reading = parse(text, WAR)
    assert not reading.errors, "\n".join(map(str, reading.errors))
    orders = (f"week {line.week}: " * bool(line.week) + say(line.order) for line in reading.sheet.lines)
    return " | ".join(orders) + " ?" * bool(reading.warnings)


@pytest.mark.slow
def test_everyday_lines_are_understood():
    assert [[typed, understood(typed)] for typed, _ in CASES] == CASES


@pytest.mark.slow
def test_what_the_receipt_shows_of_them_can_be_sent_back():
    for _, shown in CASES:
        orders = shown.removesuffix(" ?")
        assert understood(orders.replace(" | ", "\n")).removesuffix(" ?") == orders


@pytest.mark.parametrize("name", ["Just Cause", "Run For Rana", "top up", "Hold Fire Again"])
@pytest.mark.parametrize("text", ["build 1 Moa as {0}\n{0}: visit 88", "{0}: visit 88\nbuild 1 Moa as {0}"])
def test_4_3_no_name_is_reworded(name, text):
    assert f"{name}: explore star 88" in understood(text.format(name))


def test_4_3_a_name_given_further_down_outranks_a_rewording():
    assert understood("Guard: escort Hammer Alone\nbuild 1 Moa as Hammer Alone").startswith(
        "Guard: escort Hammer Alone |"
    )


def test_the_error_is_about_the_words_that_no_rewording_gets_past():
    (error,) = parse("Hammer: make for Rana; yodel; top up", WAR).errors
    assert (error.text, error.message[:21]) == (
        "Hammer: make for Rana; yodel; top up",
        '"yodel" is not a task',
    )


def test_an_everyday_order_is_not_taken_for_the_rest_of_a_long_line():
    text = "Hammer: load full; colonise nearest 4; make for Rana\nsend Convoy home"
    assert understood(text).endswith("go to Rana | Convoy: go home")


def test_13_talk_below_a_note_is_not_reworded_into_an_order():
    reading = parse("Press: Run away.\nSend Hammer to Rana", WAR)
    assert (reading.sheet.lines, [error.line for error in reading.errors]) == ((), [2])


def test_the_other_ships_are_of_the_fleet_that_some_were_taken_from():
    assert understood("6 Moas of Polliwog: stop\nthe other Moas: go home").endswith(
        "| the Moas of Polliwog: go home"
    )


def test_the_start_of_a_name_that_ran_on_still_names_its_fleet():
    assert understood("build 1 Moa as Van in week 50\nVan: stop").endswith('| "Van in week 50": stop ?')


def test_rewording_stops_at_its_limit():
    most = paraphrase.CHARACTERS // 100
    reading = parse("Hammer: visit Rana\n" * most, WAR)
    assert 120 <= len(reading.sheet.lines) < most == len(reading.sheet.lines) + len(reading.errors)


@pytest.mark.parametrize("above", ["go to Rana", "on meeting retreat"])
@pytest.mark.parametrize("word", ["if", "when"])
def test_a_condition_with_its_own_order_is_not_taken_for_the_rest_of_a_long_line(above, word):
    text = f"Hammer: load full; colonise nearest 4; {above}\n{word} Convoy is empty, go home"
    assert understood(text).endswith(f"{above} | {word} Convoy is empty then Convoy: go home")


def test_a_task_in_brackets_may_be_wrapped_before_its_condition():
    line = "Hammer: load full; colonise nearest 4; (go home; repair) if it is damaged, else (wait 1)"
    assert understood(line.replace(") if", ")\nif")) == line


def test_a_good_line_is_not_blamed_for_a_bad_one_below_it():
    reading = parse("Hammer: load full; colonise nearest 4; make for Rana\nkeep 50 MT in reserve", WAR)
    assert ([line.number for line in reading.sheet.lines], [error.line for error in reading.errors]) == (
        [1],
        [2],
    )


def test_lines_that_cannot_be_reworded_leave_enough_for_those_that_can():
    hopeless = (
        "Hammer: just visit Rana now, hold it, top up, make for 88 at once and yodel to the enemy, please\n"
    )
    reading = parse(hopeless * 8 + "build 1 Moa as Van\nVan: visit Rana", WAR)
    assert [error.line for error in reading.errors] == list(range(1, 9))
