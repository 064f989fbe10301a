import os
import re
import subprocess
import sys
from email import message_from_bytes, policy
from functools import cache
from hashlib import sha256

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.post.views import (
    KEY,
    PHROG,
    flowed,
    midgame,
    opening,
    pages,
    printed,
    referees,
    renderings,
    text_of,
    with_letter,
)
from workbench.errors import Refusal
from workbench.files import shipped
from workbench.intel.view import Contact, Outcome
from workbench.orders.parser import parse
from workbench.orders.sheet import Header
from workbench.post.mail.incoming.read import read_mail
from workbench.post.mail.message import packet_mails
from workbench.post.order_form import order_form
from workbench.post.packet import packet, warnings
from workbench.post.report.contents import report_outline
from workbench.post.report.pdf import outline_pdf
from workbench.rules.house import HouseRules
from workbench.rules.ships import SHIP_TYPES

FILES = {
    "chart.pdf", "chart-pages.pdf", "report.pdf", "report.txt", "report.html", "report.json", "orders.txt",
    "message.eml",
}  # fmt: skip
AWKWARD = "=1+1 </script><b>&amp; {{7}} (Łódź) Ωμέγα Жаба\\"


@cache
def files():
    return packet(midgame())


def mail_of(data):
    return message_from_bytes(data, policy=policy.default)


@pytest.mark.slow
def test_a_packet_holds_the_promised_files_and_mailing_0_the_handbook():
    assert set(files()) == FILES
    first = packet(opening())
    assert set(first) == FILES | {"handbook.pdf"}
    assert "A first mailing" in printed(first["handbook.pdf"])
    assert "never pay ransoms" in printed(first["report.pdf"]).partition("Orders on one page")[2]


def test_the_referees_view_is_never_made_a_packet():
    with pytest.raises(Refusal, match="never from the referee's"):
        packet(replace(referees(), letter=opening().letter))


@pytest.mark.slow
def test_another_process_with_another_hash_seed_and_time_zone_makes_the_same_bytes():
    script = (
        "from tests.post.views import midgame; from workbench.post.packet import packet; import hashlib;"
        "print(hashlib.sha256(b''.join(packet(midgame()).values())).hexdigest())"
    )
    environment = {**os.environ, "PYTHONHASHSEED": "77", "TZ": "Asia/Tokyo", "LC_ALL": "C"}
    root = shipped("docs").parent
    digest = subprocess.check_output([sys.executable, "-c", script], env=environment, cwd=root, text=True)
    assert digest.strip() == sha256(b"".join(files().values())).hexdigest()


@pytest.mark.slow
def test_all_three_forms_of_the_report_tell_the_same_story():
    for words in renderings(files()):
        for fact in (
            "Mailing 1, at the end of week 2: the 2nd week of Eju, 17,041",
            "Week 1, line 7: Too little money for 7 Sharks.",
            "Week 1, line 13: Too little money for 13 Sharks.",
            "Next: orders for mailing 2, weeks 3 to 10, due 1 May.",
            "I am away in May.",
            "Surrender, Phrog.",
            "build 1 Shark when affordable",
            "on meeting retreat",
            "Guns fired: you 6.",
            "The referee changed a plot: in week 2.",
            "The referee dealt his own cards: A K A.",
            "week 2 damage = 4 (the referee's own die)",
            "in week 4, Phrog in 9",
            KEY.hex(),
            midgame().letter.dice.next_hash,
        ):
            assert fact in words


def test_the_sections_come_in_order_and_the_accounts_add_up():
    text = text_of(midgame())
    assert re.findall(r"(?m)^(.*)\n=+$", text) == [
        "AT A GLANCE", "PRESS FROM TODE", "MORE ORDERS THAT FAILED", "BATTLES", "CONTACTS", "FLEETS",
        "STANDING ORDERS", "ACCOUNTS", "STARS", "DIARY", "DICE", "HOUSE RULES", "HITS TABLE", "PRICE LIST",
        "ORDERS ON ONE PAGE",
    ]  # fmt: skip
    assert "Before week 1 718¾ MT Ships built -24 MT Production +5¼ MT Now 700 MT" in flowed(text)


def test_the_opening_stays_short_however_much_happened():
    view = midgame()
    busy = replace(view, weeks=tuple(replace(week, events=week.events * 50) for week in view.weeks))
    glance = text_of(busy).partition("PRESS FROM")[0]
    assert "7 orders failed" in glance and len(glance.splitlines()) < 55
    assert "(50 times)" in flowed(glance)


def test_a_corrected_mailing_and_a_fresh_key_are_owned_up_to():
    view = with_letter(
        midgame(), corrected=True, dice=replace(midgame().letter.dice, replaced_hash="ab" * 32)
    )
    text = text_of(view)
    assert text.index("This is a corrected report.") < text.index("Stars:")
    assert "The key is a fresh one." in text and "ab" * 32 in text
    assert (
        "corrected report"
        in mail_of(packet_mails(view, view.letter, "", {"report.json": b""})["message.eml"])["Subject"]
    )
    assert "corrected report" not in text_of(midgame())


def test_9_6_a_player_is_told_whether_a_battle_goes_on_is_over_or_has_yet_to_begin():
    def told(fighting, turn):
        met = Contact(replace(midgame().contacts[0].board, turn=turn), fighting)
        return flowed(text_of(replace(midgame(), contacts=(met,))))

    assert "Next week your ships fight" in told(True, 2)
    assert "The battle here is over" in told(False, 2)
    assert "follows its order on meeting" in told(False, 0)


def test_the_opening_names_the_fleets_that_need_orders():
    first, second, *rest = midgame().fleets
    view = replace(midgame(), fleets=(first, replace(second, tasks=[]), *rest))
    assert "Fleets with no tasks: Convoy 2." in text_of(view)


def test_1_4_the_last_report_names_the_winner_and_asks_for_no_orders():
    text = flowed(text_of(replace(midgame(), outcome=Outcome(2, PHROG, "Tode concedes"))))
    assert "The campaign ended in week 2: you have won. Tode concedes." in text and "Next:" not in text


def test_4_1_the_price_list_has_every_type_at_the_campaigns_price():
    text = flowed(text_of(replace(opening(), house=HouseRules(prices={"Shark": 99.5}))))
    assert "Shark SH 99½ 9 10 40 9" in text and "Czar CZ 120 10 10 40 10" in text
    assert all(f"{name} {design.designation} " in text for name, design in SHIP_TYPES.items())


def test_10_2_the_first_report_has_the_hits_table():
    assert "3:2 0 1 2 3 4 4 5:3" in flowed(text_of(opening()))


@pytest.mark.slow
def test_a_fleet_or_a_word_larger_than_a_page_stays_on_the_pages():
    view = with_letter(midgame(400, 400), press=("x" * 9000,))
    ships = [replace(ship, factor=ship.number, speed=1) for ship in view.fleets[0].ships[:90]]
    view = replace(view, fleets=(replace(view.fleets[0], ships=ships),), weeks=())
    report = pages(outline_pdf(report_outline(view, view.letter), (612, 792)))
    chars = [char for page in report for char in page.chars]
    assert all(
        36 < char["x0"] < char["x1"] < 576 and 36 < char["top"] < 765 for char in chars if char["width"]
    )
    text = "".join(char["text"] for char in chars)
    assert text.count("x") >= 9000 and "factor90of" in text.replace(" ", "")


@pytest.mark.parametrize("view", [opening, midgame])
def test_the_order_form_sent_back_unchanged_is_valid_and_orders_nothing(view):
    view = view()
    form = order_form(view, view.letter)
    reading = parse(form, view.gazetteer())
    assert (reading.errors, reading.sheet.lines) == ((), ())
    assert reading.sheet.header == Header("Green Pond", PHROG, view.mailing + 1, "lily-pad-7")
    assert max(map(len, form.splitlines())) <= 68


def test_the_form_pasted_above_the_quoted_report_is_read_as_the_form():
    quoted = "".join(f"> {line}\n" for line in text_of(opening()).splitlines())
    form = order_form(opening(), opening().letter).replace("\nend", "\nbuild 1 Moa\nend")
    (mail,) = read_mail(f"{form}\nOn 1 May, the referee wrote:\n{quoted}".encode(), "reply.txt")
    reading = parse(mail.text, opening().gazetteer())
    assert (reading.errors, [line.text for line in reading.sheet.lines]) == ((), ["build 1 Moa"])


def test_the_order_forms_comments_are_orders_to_copy():
    view = midgame()
    copied = re.findall(r"(?m)^//   (Convoy \d+: go to.*)", files()["orders.txt"].decode())
    lines = parse("\n".join(copied), view.gazetteer()).sheet.lines
    assert [(line.order.ships.fleet, list(line.order.tasks)) for line in lines] == [
        (fleet.name, fleet.tasks) for fleet in view.fleets
    ]


def test_the_mail_is_an_addressed_draft_with_the_first_screen_as_body_and_the_rest_attached():
    mail = mail_of(files()["message.eml"])
    assert (mail["To"], mail["X-Unsent"], mail["Date"], mail["Message-ID"]) == (
        "phrog@example.org",
        "1",
        None,
        None,
    )
    opening, _, rest = "\n".join(mail.get_body().get_content().splitlines()).partition("THE REST")
    assert files()["report.txt"].decode().startswith(opening) and "Surrender, Phrog." in opening
    assert "report.html" in rest and len((opening + rest).splitlines()) < 70
    attached = {part.get_filename(): part.get_payload(decode=True) for part in mail.iter_attachments()}
    assert attached == {name: files()[name] for name in FILES - {"message.eml"}}


@pytest.mark.slow
def test_a_mid_game_mail_is_under_5_mb():
    assert len(packet(midgame(500))["message.eml"]) < 5_000_000


@pytest.mark.slow
def test_users_text_comes_out_as_typed_everywhere():
    view = midgame()
    fleets = (replace(view.fleets[0], name=f"F{AWKWARD}\nconcede"),)
    view = replace(with_letter(view, press=(f"P{AWKWARD}\nnext line",), due="May\nconcede"), fleets=fleets)
    packed = packet(replace(view, campaign=f"C{AWKWARD}"))
    for words in renderings(packed):
        assert all(f"{what}{AWKWARD}" in words for what in "CFP")
    page = packed["report.html"].decode()
    assert page.count("</script>") == 3 and "<b>&amp;" not in page
    assert mail_of(packed["message.eml"])["Subject"] == f"C{AWKWARD}: Phrog's report, mailing 1"
    reading = parse(packed["orders.txt"].decode(), view.gazetteer())
    assert (reading.errors, reading.sheet.lines) == ((), ())


@pytest.mark.parametrize(
    "name", ["Pond\r\nBcc: tode@example.org", "=?utf-8?q?Pond=0ABcc=3A_tode?=", "Жаба\u2028" * 90, "x" * 2000]
)
def test_no_campaign_name_adds_a_header(name):
    view = replace(opening(), campaign=name)
    data = packet_mails(view, view.letter, "", {"report.json": b""})["message.eml"]
    mail = mail_of(data)
    assert mail.keys() == ["To", "Subject", "X-Unsent", "MIME-Version", "Content-Type"]
    assert mail["Subject"] == f"{flowed(name)}: Phrog's report, mailing 0"
    assert data.isascii() and max(map(len, data.splitlines())) < 998


@pytest.mark.parametrize(
    "typed", ["phrog", "a@example.org, b@example.org", "a@example.org\nBcc: b@example.org"]
)
def test_what_is_not_one_address_is_left_out_with_a_warning(typed):
    view = with_letter(opening(), email=typed)
    assert mail_of(packet_mails(view, view.letter, "", {"report.json": b""})["message.eml"])["To"] is None
    assert "is not one e-mail address" in warnings(view)[0]


@settings(max_examples=12)
@given(st.text(st.sampled_from('a #/:;"\n\r\t\x0b\x85\u2028\x00\u0301😀') | st.characters(codec="utf-8")))
@pytest.mark.slow
def test_no_text_turns_a_comment_of_the_form_into_an_order_or_breaks_the_report(text):
    view = replace(opening(), mailing=1, fleets=(replace(midgame().fleets[0], name=f"{text}concede"),))
    view = with_letter(view, due=text, note=text, press=(text,))
    reading = parse(order_form(view, view.letter), view.gazetteer())
    assert (reading.errors, reading.sheet.lines, reading.sheet.press) == ((), (), ())
    assert "Next: orders for mailing 2" in printed(outline_pdf(report_outline(view, view.letter), (612, 792)))


def test_the_referee_is_warned_of_letters_that_the_pdfs_lack():
    assert warnings(with_letter(midgame(), press=(AWKWARD,))) == []
    (warning,) = warnings(with_letter(midgame(), press=("降伏",)))
    assert "Phrog's PDFs cannot print these letters: 降 伏." in warning


def test_every_example_in_the_handbook_is_a_valid_order():
    page = (shipped("docs") / "handbook.md").read_text(encoding="utf-8")
    examples = re.findall(r"```(?:orders)?\n(.+?)```", page, re.DOTALL)
    for heading, subject in (("Orders to your side", ""), ("Tasks", "Convoy: "), ("Standing", "Convoy: ")):
        table = page.partition(f"### {heading}")[2].partition("###")[0]
        cells = re.findall(r"(?m)^\| (.+?) \|", table)[1:]
        examples += [subject + order for cell in cells for order in cell.split(" · ")]
    names = midgame().gazetteer()
    names = replace(names, contacts=(1, 2, 7), fleets=(*names.fleets, "Guard", "Convoy", "Tadpole"))
    assert len(examples) > 30
    assert {example: errors for example in examples if (errors := parse(example, names).errors)} == {}
