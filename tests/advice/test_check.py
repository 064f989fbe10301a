from email import message_from_bytes, policy

import pytest
from hypothesis import given, settings
from msgspec import structs

from tests.campaign.scenario import PHROG, TODE, Game, fleet
from tests.orders.strategies import sheets
from workbench.advice.check import NO_ORDERS, check
from workbench.advice.receipt import receipt_subject, receipt_text
from workbench.campaign.file.read import read_galaxy
from workbench.campaign.views import view_of
from workbench.campaign.week.play import play_week
from workbench.campaign.world import World
from workbench.intel.view import DiceProof, Letter, Outcome
from workbench.post.mail.message import drafts
from workbench.post.packet import packet
from workbench.rules.dice import Dice
from workbench.rules.house import HouseRules
from workbench.rules.money import MT
from workbench.rules.sides import Side

GALAXY = """stars = [
    {name = "Phrog", at = [20, 20]}, {name = "Tode", at = [150, 200]},
    {name = "Rana", at = [26, 20]}, {name = "Tadpole", at = [20, 70]}, {at = [30, 30]},
]"""
LETTER = Letter("lily-pad-7", DiceProof("0" * 64), next_weeks=4)
HEADER = "Campaign: Green Pond\nSide: Phrog\nMailing: 1\nPassword: lily-pad-7\n"
DICE = Dice(b"test")


def opening(house=None):
    return World.begin("Green Pond", read_galaxy(GALAXY, "galaxy"), house or HouseRules())


def phrogs(world):
    return structs.replace(view_of(world, Side.PHROG), letter=LETTER)


VIEW = phrogs(opening())


def checked(orders, view=VIEW):
    return check(view, HEADER + orders)


def played(text, side=Side.PHROG):
    world = opening()
    sheet = check(view_of(world, side), text, vouched=True, forecast=False).sheet
    return play_week(world, {side: sheet}, DICE, DICE).world


def test_5_2_the_forecast_gives_the_money_left():
    forecast = checked("build 2 Moa, 1 Shark\nweek 3:\nbuy 4 GU").forecast
    assert forecast.left_at_once == (700 - 2 * 12 - 108) * MT
    assert forecast.money == (700 - 2 * 12 - 108 - 4 * 2 + 4 * 5) * MT


def test_7_2_the_forecast_gives_weeks_of_arrival_also_past_the_mailing():
    (outlook,) = checked("build 1 Spy as Eye\nEye: go to Rana; go to Tadpole").forecast.outlooks
    assert [(place.label, week) for place, week in outlook.arrivals] == [("Rana", 2), ("Tadpole", 16)]
    assert (outlook.fleet, outlook.route[-1]) == ("Eye", (20, 70))


@pytest.mark.parametrize(
    ("orders", "warning"),
    [
        ("build 7 Shark", "costs 756 MT"),
        ("build 1 Pope", "before week 17"),
        ("build 1 Moa at Tadpole", "not a yard of yours"),
        ("build 1 Moa as Van\nVan: load 4 GU", "room"),
        ("build 1 Moa as Van\nVan: colonise Rana", "no GU aboard"),
        ("build 1 Moa as Van\nVan: patrol Rana, home; stop", "never ends"),
        ("build 1 Moa as Van\nVan: stop; go home", 'leave "stop" out'),
        ("build 1 Moa as Van\nbuild 1 Moa as Far\nVan: go to Rana; wait for Far", "Far has no task that"),
        ("build 1 Moa as Van\nVan: patrol Rana, home\nVan: go to Rana", "adds to the first"),
        ("if 1 MT at Phrog then buy 1 GU\nif not 1 MT at Phrog then buy 2 GU", "both may be carried out"),
        ("build 1 Moa, 1 Spy as Van\nall unarmed ships: on meeting stand", "Van has other ships too"),
        ("build 1 Moa as Van\nVan: go to Rana\nVan: go to Tadpole instead", "adds to the tasks of line 6"),
        ("build 1 Moa\n#1: plot N2", "in no battle"),
        ("week 5:\nbuild 1 Moa", "end with week 4"),
        ("concede", "gives up the campaign"),
    ],
)
def test_an_order_set_to_fail_is_a_warning_on_its_line(orders, warning):
    result = checked(orders)
    (problem,) = result.warnings
    assert warning in problem.message
    assert (problem.text, result.errors) == (orders.split("\n")[-1], ())


def test_the_good_lines_are_kept_beside_an_error():
    result = checked("build 1 Moa\nbuild 1 Mao")
    assert ([e.line for e in result.errors], len(result.sheet.lines), result.refused) == ([6], 1, False)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("Green", "Blue"),
        ("Phrog", "Tode"),
        ("Phrog", "Frog"),
        (": 1", ": 2"),
        ("-7", "-8"),
        ("Password", "//"),
    ],
)
def test_13_a_wrong_header_is_refused_and_learns_nothing(right, wrong):
    view = phrogs(played("build 1 Moa as Secret"))
    result = check(view, HEADER.replace(right, wrong) + "Secrte: go home")
    assert (result.refused, result.sheet.lines, result.forecast, len(result.errors)) == (True, (), None, 1)
    assert not any(secret in receipt_text(view, result) for secret in ("lily", "Secret", "MT"))


def test_the_header_is_read_in_any_case():
    assert not check(VIEW, HEADER.upper().replace("-", "–")).errors


def test_the_referees_word_stands_in_for_the_header_but_not_against_it():
    assert check(VIEW, "build 1 Moa").refused
    assert not check(VIEW, "build 1 Moa", vouched=True).errors
    assert len(check(VIEW, "Mailing: 9\nPassword: no\nno new orders", vouched=True).warnings) == 2
    assert check(VIEW, "Side: Tode\nbuild 1 Moa", vouched=True).refused


def test_1_4_an_ended_campaign_takes_no_orders():
    assert checked("", structs.replace(VIEW, outcome=Outcome(3, Side.TODE, "Phrog concedes"))).refused


def test_the_forecast_can_be_left_out():
    assert check(VIEW, HEADER, forecast=False).forecast is None


@pytest.mark.slow
def test_the_template_sent_back_above_the_quoted_report_changes_nothing():
    view = phrogs(played("build 2 Moa as Van\nVan: patrol Rana, Tadpole\nevery 2 weeks buy 1 GU"))
    files = packet(view)
    form, report = files["orders.txt"].decode(), files["report.txt"].decode()
    marked = "".join(f"> {line}\n" for line in report.split("\n"))
    for quoted in ("", marked, f"-----Original Message-----\n{report}"):
        result = check(view, form + quoted)
        assert (result.errors, result.sheet.gives_orders) == ((), False)
        assert [warning.message for warning in result.warnings] == [NO_ORDERS]


def test_4_1_the_receipt_gives_each_build_by_name_and_price():
    view = phrogs(opening(HouseRules(prices={"Moa": 11.5})))
    receipt = receipt_text(view, checked("build 1 SP, 2 Moas\nPress: <b>Łódź</b>\nCheers,\nPhrog", view))
    for words in ("1 Spartan at 72 MT", "2 Moa at 11½ MT = 23 MT", "605 MT", "<b>Łódź</b>", "Cheers,"):
        assert words in receipt


def test_the_receipt_is_a_mail_whose_headers_stay_text():
    view = structs.replace(VIEW, campaign="Λίμνη\nBcc: tode@example.org")
    result = check(view, "build 1 Moa", vouched=True)
    (draft,) = drafts(None, "phrog@example.org", receipt_subject(view), receipt_text(view, result))
    message = message_from_bytes(draft, policy=policy.default)
    assert (message["To"], message["Bcc"]) == ("phrog@example.org", None)
    assert message["Subject"].startswith("Λίμνη Bcc:")
    assert message.get_content().replace("\r\n", "\n") == receipt_text(view, result)


def test_13_the_receipt_is_the_same_whatever_the_enemy_has_done():
    views = [phrogs(played(text, Side.TODE)) for text in ("", "build 5 Shark as Van\nVan: go to Rana")]
    orders = "build 1 Cargo Ship as Van\nVan: load 1 GU; colonise Rana; go to (150,200)"
    first, second = (receipt_text(view, checked(orders, view)) for view in views)
    assert first == second


UNDER_WAY = phrogs(
    played("build 2 Moa, 1 Cargo Ship as Van\nbuild 2 Spy as Eyes\nVan: load 4 GU; go to Rana")
)


@settings(max_examples=30)
@given(sheets(UNDER_WAY.gazetteer()))
@pytest.mark.slow
def test_any_valid_orders_get_a_forecast(text):
    result = check(UNDER_WAY, text, vouched=True)
    assert result.errors == ()
    assert "Money left" in receipt_text(UNDER_WAY, result)


def test_a_mail_that_only_greets_gets_the_warning_of_an_empty_one():
    (warning,) = check(VIEW, "Hello\n\nSent from my phone", vouched=True).warnings
    assert "no new orders" in str(warning)


def test_an_empty_file_gets_a_warning():
    (warning,) = check(VIEW, "", vouched=True).warnings
    assert "empty" in str(warning)


def test_a_bad_build_brings_no_warning_on_the_lines_for_its_fleet():
    result = checked("build 2 Spz as Eyes\neach Eyes: explore Rana\nEyes 2: go home")
    assert ([error.line for error in result.errors], result.warnings) == ([5], ())


def test_an_order_that_already_stands_is_questioned_when_it_is_sent_again():
    view = phrogs(played("every 2 weeks buy 1 GU"))
    (warning,) = check(view, "every 2 weeks buy 1 GU", vouched=True).warnings
    assert '"cancel 1"' in warning.message
    assert check(view, "cancel 1\nevery 2 weeks buy 1 GU", vouched=True).warnings == ()


@pytest.mark.parametrize(
    ("first", "second", "warned"),
    [("A", "A", True), ("A 1", "each A", True), ("each A", "A 2", True), ("A 1", "A 2", False)],
)
def test_a_repeat_that_takes_in_an_earlier_line_is_questioned(first, second, warned):
    text = f"build 2 Spy as A\n{first}: go to (24,20)\n{second}: go to (20,24); go home; repeat"
    warnings = check(Game().view(PHROG), text, vouched=True).warnings
    assert any("goes back to the tasks of line 2" in warning.message for warning in warnings) is warned


def test_4_3_scuttling_a_ship_that_is_in_contact_is_questioned():
    ships = fleet(PHROG, "A", "Shark", at=(30, 20)), fleet(TODE, "B", "Shark", at=(30, 20))
    view = Game(*ships, fleet(PHROG, "C", "Spy", at=(20, 20))).play().view(PHROG)
    warned = [bool(check(view, f"scuttle {who}", vouched=True).warnings) for who in ("#1", "A", "#2")]
    assert warned == [True, True, False]


def under_way(orders):
    return Game(fleet(PHROG, "Hop", "Cargo Ship", at=(40, 40))).play(f"Hop: {orders}").view(PHROG)


@pytest.mark.parametrize(
    ("orders", "drops"),
    [
        ("Hop: go to (50,50)", True),
        ("all merchants: stop", True),
        ("Hop: go to (50,50); carry on", False),
        ("Hop: on meeting stand", False),
        ("Hop: go to (90,90); go home; repeat", False),
    ],
)
def test_12_the_receipt_shows_the_tasks_that_a_line_replaces(orders, drops):
    view = under_way("go to (90,90); go home; repeat")
    receipt = receipt_text(view, check(view, orders, vouched=True))
    assert ("Hop drops its tasks: go to (90,90); go home; repeat" in receipt) is drops


def test_12_new_tasks_are_warned_of_a_when_that_still_stands():
    view = under_way("go home when week 30")
    assert '"cancel 1"' in check(view, "Hop: go to (50,50)", vouched=True).warnings[0].message
    assert check(view, "cancel 1\nHop: go to (50,50)", vouched=True).warnings == ()


def test_12_the_forecast_names_the_ifs_that_will_lapse():
    orders = "if Rana is ours then buy 1 GU\nwhen Rana is ours, buy 1 GU\nif week 2 then buy 1 GU"
    assert checked(orders).forecast.unmet == (5,)


@pytest.mark.parametrize(
    ("lines", "is_warned"),
    [
        ("each Eyes: explore nearest 1\nEyes 2: go to Rana", True),
        ("Eyes 2: go to Rana\nall: go home", True),
        ("each Eyes: explore nearest 1\nEyes 2: afterwards go to Rana", False),
        ("Eyes 1: go to Rana\nEyes 2: go to Rana", False),
        ("1 Spy of Eyes: go to Rana\nEyes: go to Tadpole; go home; repeat", False),
    ],
)
def test_12_a_line_that_looks_like_an_exception_is_said_to_add_up(lines, is_warned):
    warnings = checked(f"build 2 Spy as Eyes\n{lines}").warnings
    assert ["after those" in warning.message for warning in warnings] == [True] * is_warned


@pytest.mark.parametrize(
    ("orders", "warning"),
    [
        ("build 1 Spy for Hop", "fleet of their own"),
        ("Hop: go home if enemy seen", "anywhere"),
        ("each Hop: explore Phrog, (50,50)", "whole list"),
    ],
)
def test_12_an_order_that_does_more_or_less_than_it_seems_to_is_warned_of(orders, warning):
    assert warning in check(under_way("stop"), orders, vouched=True).warnings[0].message
