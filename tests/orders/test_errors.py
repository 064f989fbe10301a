import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.orders.pond import POND, SAMPLE, error, order
from workbench.errors import Unreadable
from workbench.orders.parser import parse
from workbench.orders.sheet import Concede
from workbench.orders.wording import say
from workbench.space.layout import Game


def test_an_error_gives_the_line_its_text_the_cause_and_the_nearest_spelling():
    expected = 'Line 3: Convoy: go to Rama\nThere is no star "Rama" on your chart. Did you mean Rana?'
    expected += "\nMended: Convoy: go to Rana"
    assert str(error("\nconcede\nConvoy: go to Rama")) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("biuld 2 Moa", "Did you mean build?"),
        ("build 2 Sharc", "Did you mean Shark?"),
        ("build 1 V", "Victory or a Schooner"),
        ("build 3 X", "Xenophon or a Hawk"),
        ("build 10", "could be a count, or the designation of the Scout"),
        ("build 2 4", "could be a count, or the designation of the Auk"),
        ("build 0 Moa", "from 1 to 10,000"),
        ("build " + "9" * 5000 + " Moa", "from 1 to 10,000"),
        ("build 4 GU, 2 Moa", "a line of its own"),
        ("build 2 Moa at Rana", "no yard at Rana"),
        ("build 1 Moa as Van and 1 Spy", "one name?"),
        ("build 2 Moas as Van if I can afford them, else build 1 Moa as Van", "give the price"),
        ("Convoy: patrol nearest 3", "Only explore, colonise, take and garrison"),
        ("Convoy: afterwards same as Guard", "gives the whole list of tasks"),
        ("Convoy: skip Guard", "for places, not fleets"),
        ("build 1 Moa; build 1 Spy", "a line of its own"),
        ("build 1 Moa as all", "means something else"),
        ("build 1 Moa as " + "x" * 81, "at most 80"),
        ("land 4 GU", "Say where"),
        ("cancel 2", "Those that stand are 1, 3"),
        ("every 2 weeks every 3 weeks concede", "cannot hold another"),
        ("form Van from #6-4", "runs backwards"),
        ("Convy: stop", "Did you mean Convoy?"),
        ("Guard 3: stop", 'no fleet "Guard 3"'),
        ("#8: stop", "no ship #8"),
        ("#13: stop", "no ship #13"),
        ("9: stop", "write #9"),
        ("Convoy go home", "A colon is missing"),
        ("go home", "Which fleet?"),
        ("Convoy:", "ends too soon"),
        ("Convoy: go home then", "ends too soon"),
        ("Convoy: explroe 88", "Did you mean explore?"),
        ("Convoy: go to 999", "no star 999"),
        ("Convoy: go to Hyl", "Did you mean Hyla Cinerea?"),
        ("Convoy: go to 217,231", "off the chart"),
        ("Convoy: colonise (5,5)", "no star at (5,5)"),
        ("Convoy: load 1.5 GU", "whole number"),
        ("Convoy: land GU", "how many"),
        ("Convoy: move north east 2", "one direction or two"),
        ("Convoy: retreat", '"on meeting retreat"'),
        ("Convoy: on meeting attack and pursu", "Did you mean pursue?"),
        ("Convoy: guns 6", 'needs "in battle"'),
        ("Convoy: in battle close, flee", "two different orders"),
        ("Convoy: in battle guns 120%", "from 0 to 100"),
        ("#4: fire 2 at contact 3", "Your contacts are 1, 2"),
        ("if outnumbered then concede", "Of which fleet?"),
        ("if Gaurd is lost then concede", "Did you mean Guard?"),
        ("if Rana is our then concede", "Did you mean ours?"),
        ("if 1.1 MT at Phrog then concede", "whole quarters"),
        ("Side: Frog", "Did you mean Phrog?"),
        ("Mailing: soon", "mailing's number"),
        ("Side: Phrog\nSide: Tode", "another side"),
        ("Pasword: x", "Did you mean Password?"),
        ("end\nGuard: go home", 'after "end"'),
        ("Guard: explore " + "88, " * 500 + "88", "at most 500"),
        ("Guard: " + "stop; " * 2000, "at most 10,000 characters"),
    ],
    ids=lambda value: value[:30],
)
def test_what_cannot_be_read_is_an_error(text, cause):
    assert cause in error(text).message


def test_14_hexes_have_no_east():
    assert "N, NE, SE, S, SW and NW" in error("#4: plot E2", game=Game.HEXES).message


def test_a_password_is_never_shown():
    assert "two" not in str(error("Password: one\nPassword: two"))


@pytest.mark.parametrize("week", ["week 8:", "wek 14:", "week 14-16:", "week 99999:"])
def test_orders_under_a_bad_week_are_not_moved_to_another(week):
    reading = parse(f"{week}\ncancel 1\nweek 12:\nconcede", POND)
    assert [problem.line for problem in reading.errors] == [1]
    assert [(line.week, line.order) for line in reading.sheet.lines] == [(12, Concede())]


def test_a_slip_in_a_build_is_one_error_and_not_one_for_each_use_of_its_fleet():
    assert error("build 2 Mao as Van\nVan: go home").line == 1


@pytest.mark.parametrize(
    "nest", [lambda n: "not " * n + "enemy seen", lambda n: "(" * n + "enemy seen" + ")" * n]
)
def test_conditions_go_twenty_deep(nest):
    assert order(f"if {nest(20)} then concede").order == Concede()
    for depth in (21, 2000):
        assert "at most 20 deep" in error(f"if {nest(depth)} then concede").message


def test_ifs_go_twenty_deep():
    assert "at most 20 deep" in error("if enemy seen then " * 400 + "concede").message


@pytest.mark.slow
def test_orders_past_the_limits_are_refused():
    assert len(parse("concede\n" * 20_000, POND).sheet.lines) == 20_000
    with pytest.raises(Unreadable, match="20,000 lines"):
        parse("concede\n" * 20_001, POND)
    with pytest.raises(Unreadable, match="1 MB"):
        parse("é" * 600_000, POND)


WORDS = sorted(
    {*SAMPLE.split(), *"\n\n\n:;,()#\"'°½-.", "plot", "fire", "contact", "every", "form", "from", "end"}
)


@pytest.mark.slow
@settings(max_examples=60)
@given(st.lists(st.tuples(st.integers(0, 200), st.sampled_from(WORDS) | st.text(max_size=3)), max_size=25))
def test_mangled_orders_give_errors_or_orders_that_can_be_said(changes):
    words = SAMPLE.split(" ")
    for index, word in changes:
        words[index % len(words)] = word
    reading = parse(" ".join(words), POND)
    assert all(problem.message and problem.line > 0 for problem in reading.errors)
    assert all(say(line.order) for line in reading.sheet.lines)
