"""Nothing is guessed or swallowed: two readings get a warning, and each bad line an error of its own."""

import textwrap

import pytest

from tests.orders.pond import POND, error, order, orders, warnings
from workbench.orders.parser import parse
from workbench.orders.wording import say

PRESS = "Press: We come in peace and mean no harm at all to any of your stars"


@pytest.mark.parametrize(
    ("typed", "reading", "advice"),
    [
        ("Convoy: land enough GU at 145, 142", "go to (145,142); land", "star 145, star 142"),
        ("Convoy: land 2 GU at 145,142", "go to (145,142); land", "empty square"),
        ("Convoy: go to 145, 142", "go to (145,142)", "star 145, star 142"),
        ("Convoy: go to 90,150 via 60,140", "via star 60, star 140", "(60,140)"),
        ("Convoy: go to 90,150 via 60, 140", "via star 60, star 140", "(60,140)"),
        ("Convoy: explore Rana, 60,140", "star 60, star 140", "(60,140)"),
        ("build 1 Moa as Wave and colonise Rana", '"Wave and colonise Rana"', "Wave: colonise Rana"),
        ("build 1 Moa as Wave then go home", '"Wave then go home"', "Wave: go home"),
        ("form Wave to explore 88 from #1", '"Wave to explore 88"', "Wave: explore 88"),
        ("build 1 KK as Big first when affordable", "as Big first when", 'before "as Big"'),
        ("Guard: in battle guns 5, close if enemy seen", "guns 5; in battle close if", 'with "and"'),
        ("Guard: retreat to Rana", "go to Rana; on meeting retreat", "only on meeting"),
        ("build 1 Moa at Tadpole if I have 20 MT", "20 MT at Phrog", "another yard"),
        ("Guard: in battle guns 5; escort Convoy", "in battle escort Convoy", "put it first"),
    ],
)
def test_a_line_with_two_readings_keeps_the_documented_one_and_shows_the_other(typed, reading, advice):
    (warning,) = warnings(typed)
    assert reading in say(order(typed))
    assert advice in warning


@pytest.mark.parametrize(
    "typed",
    [
        "Convoy: go to 88,140",
        "Convoy: patrol 145, 142",
        "Convoy: explore 60,88,140",
        "Convoy: go to (90,150) via 60, 140",
        "build 1 Moa as Hit and Run",
        "build 1 Moa as Search and Destroy",
        "build 1 Moa as Home Guard 2",
        "build 1 Moa as Ships in the Night",
        'build 1 Moa as "Wave and colonise Rana"',
    ],
)
def test_a_plain_line_gets_no_warning(typed):
    assert warnings(typed) == []


@pytest.mark.parametrize(
    ("typed", "mended"),
    [
        ("Convoy: afterwards avoid within 12 of Rana", "Convoy: avoid within 12 of Rana"),
        ("biuld 2 Moa", "build 2 Moa"),
        ("Convy: explroe Rama", "Convoy: explore Rana"),
        ("Convoy go to Hyl", "Convoy: go to Hyla Cinerea"),
        ("Convoy: go to Rana land 2 GU", "Convoy: go to Rana; land 2 GU"),
        ("Convoy: retreat", "Convoy: on meeting retreat"),
        ("Convoy: flee", "Convoy: in battle flee"),
        ("Convoy: colonise nearest 2 and garrison it with 2 GU", None),
        ("Guard: go home if things look bad", None),
        ("Crew: stop", None),
        ("build 1 Fast Cargo Ship monthly", None),
        ("Convoy: explore 90,150", "Convoy: explore (90,150)"),
        ("Guard: on meeting retreat if enemy has Sharks", "Guard: on meeting retreat if enemy has Poisons"),
        ("if Rana is ours concede", "if Rana is ours then concede"),
        ("9: stop", "#9: stop"),
        ("Convoy 2-4: stop", None),
        ("Guard: colonise nearest stars", None),
        ("Scouts 3: stop", None),
        ("build 2 Super", None),
        ("Guard: in battle withdraw at 4", None),
        ("Guard: colonise nearest 2 south of 140", None),
        ("Convoy: go to 88 Rana", None),
        ("Convoy: go to Rana (1,1)", None),
    ],
)
def test_an_error_offers_the_mended_line_only_when_there_is_just_one(typed, mended):
    assert error(typed).mended == mended


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("Convoy: load 4 GU; go to Rama; land enough GU\nfrobnicate the lot", [1, 2]),
        ("build 2 Mao, 1 Shark, 1 Super Cargo Ship at Phrog\nConvoy hurry", [1, 2]),
        ("Convoy:\n  lod 4 GU\n  go to Rana\n  flop home\n  wait 2", [1, 4]),
        ("Convy:\n  load 4 GU\n  go to Rana", [1]),
        ("Convoy: load 4 GU; go to Rama; land enough GU; go\nhome", [1]),
    ],
)
def test_one_bad_line_hides_no_other(text, lines):
    assert [problem.line for problem in parse(text, POND).errors] == lines


@pytest.mark.parametrize(
    "text",
    [
        "build 3 Spz as Eyes at Phrog\neach Eyes: stop\nEyes 2: stop\n#14: stop\nGuard: escort Eyes",
        "biuld 2 Moa\n#13: stop\nFleet 13: stop",
        "rename Gaurd to Watch\nWatch: stop",
        "form Van form #1\nVan, Guard: stop",
        "if Rama is ours then build 1 Moa as Van\nthe Moas of Van: stop",
    ],
)
def test_a_bad_line_makes_no_errors_of_those_that_name_its_fleet(text):
    assert error(text).line == 1


@pytest.mark.parametrize(
    "heading", [PRESS, PRESS + ".", PRESS.replace("Press", "Dice"), "Press: Hello\n  there"]
)
@pytest.mark.parametrize(
    "slip",
    [
        "Raiders: sail to Tode",
        "Raidres: sial to Rana",
        "Raiders sail to Tode",
        "send Raiders round the back",
        "attack Rana",
        "make 2 Moas",
        "  #4 hide behind it",
        "the Moas of Tadpole: lurk",
    ],
)
def test_13_a_mistyped_order_below_words_for_the_enemy_is_an_error(heading, slip):
    text = f"build 1 Moa as Raiders\n{heading}\n{slip}"
    reading = parse(text, POND)
    assert [problem.line for problem in reading.errors] == [text.count("\n") + 1]
    assert slip.strip() not in " ".join([*reading.sheet.press, reading.sheet.header.dice])


def test_13_a_line_after_a_finished_sentence_must_read_as_one():
    assert 'begin it with "Press:"' in error(f"{PRESS}.\nambush him from behind").message
    assert parse(f"{PRESS}.\nWe mean it.", POND).sheet.press[0].endswith("stars. We mean it.")


def test_an_order_below_a_long_comment_is_not_swallowed():
    assert error(f"// {PRESS}\nConvoy: sial to Rana").line == 2


@pytest.mark.parametrize("indent", ["", "    "])
@pytest.mark.parametrize("width", range(50, 74, 3))
def test_the_new_words_may_be_wrapped(width, indent):
    lines = [
        "if 108 MT at Phrog and Hyla Cinerea is ours then Convoy: go home, else Guard 2: go to Hyla Cinerea",
        "Convoy: go home; repeat (load full; colonise nearest 4 south of y=115; take Rana, Tadpole; go home)",
        "Guard: in battle keep range 33 to 40, beams hold, don't chase; in battle close if enemy is a hulk",
    ]
    wrapped = [textwrap.fill(line, width, subsequent_indent=indent) for line in lines]
    assert orders("\n".join(wrapped)) == orders("\n".join(lines))


def test_a_week_that_shares_its_line_is_questioned_if_more_lines_follow():
    (warning,) = warnings("week 14: build 1 Moa\nGuard: stop\nConvoy: stop")
    assert "wait for week 14 too" in warning
    assert warnings("Guard: stop\nweek 14: build 1 Moa\nweek 15:\nConvoy: stop\nconcede") == []


def test_in_week_puts_off_only_its_own_order():
    reading = parse("In week 14, build 1 Moa\nGuard: stop", POND)
    assert ([line.week for line in reading.sheet.lines], reading.warnings) == ([14, None], ())
