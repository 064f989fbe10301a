import pytest

from tests.ui.pages.pond import filed, headed, mail
from workbench import Campaign, Illegal, Stale
from workbench.advice.admiral import Temperament
from workbench.rules.sides import Side
from workbench.ui.week.order_box import OrderBox
from workbench.ui.week.order_inbox import OrderInbox

PHROG, TODE = Side.PHROG, Side.TODE
SLIP = "build 1 Spy as Eye\nHunter: go to Rama\nbuild 900 Shark"


@pytest.fixture
def box(campaign, drafts):
    return OrderBox(campaign, PHROG, drafts)


@pytest.fixture
def order_inbox(campaign, drafts):
    return OrderInbox(campaign, drafts)


def test_a_paste_is_checked_at_once_and_each_problem_marks_its_line(box):
    assert box.type(SLIP)
    assert box.marks == {2: "error", 3: "warning"}
    assert "Did you mean Rana?" in box.errors[0].message


def test_a_mark_follows_its_line_and_goes_when_the_line_is_mended(box):
    box.type(SLIP)
    assert not box.type(f"\n{SLIP}")
    assert box.marks == {3: "error", 4: "warning"}
    box.type(f"\n{SLIP.replace('Rama', 'Rana')}")
    assert (box.marks, box.verdict) == ({4: "warning"}, "Changed since the last check.")


def test_orders_with_an_error_are_filed_only_if_the_bad_lines_are_given_up(box, campaign):
    box.type(SLIP)
    with pytest.raises(Illegal, match="not filed"):
        box.file()
    assert filed(campaign) == {}
    assert [line.number for line in box.file(skip_bad=True).checked.sheet.lines] == [1, 3]


def test_what_is_filed_is_the_text_as_last_typed_and_not_as_last_checked(box, campaign):
    box.type("Hunter: go to (51,50)")
    box.type("Hunter: go to (52,50)")
    box.file()
    assert filed(campaign) == {PHROG: "Hunter: go to (52,50)\n"}
    assert b"Hunter: go to (52,50)" in box.write_receipt().read_bytes()


def test_a_wrong_password_is_refused_until_the_referee_gives_his_word(box, campaign):
    box.type(headed(campaign, "Phrog", "Hunter: go home", password="guess"))
    assert box.marks == {4: "error"}
    with pytest.raises(Illegal):
        box.file(skip_bad=True)
    box.vouch(True)
    box.file()
    assert list(filed(campaign)) == [PHROG]


def test_his_word_for_one_text_does_not_cover_the_next_that_is_pasted(box, campaign):
    box.type(headed(campaign, "Phrog", "Hunter: go home", password="guess"))
    box.vouch(True)
    box.type(headed(campaign, "Phrog", "scuttle #1\nscuttle #2\nconcede", password="forged"))
    assert box.verdict == "These orders are refused."


def test_the_other_sides_orders_cannot_be_filed_from_this_box(box, campaign):
    box.type(headed(campaign, "Tode", "Raider: go home"))
    box.vouch(True)
    assert box.errors[0].message == "These are Tode's orders, not Phrog's."


def test_a_whole_mail_pasted_shows_its_body_so_that_the_marks_are_on_the_right_lines(box, campaign):
    box.type(mail("Phrog", headed(campaign, "Phrog", "Hunter: go to Rama")).decode())
    (line,) = box.marks
    assert box.text.split("\n")[line - 1] == "Hunter: go to Rama"


def test_unfiled_text_outlives_the_kernel_even_with_half_a_letter_in_it(box, campaign, drafts):
    box.type("Press: Łódź \ud83d")
    assert OrderBox(Campaign.open(campaign.folder), PHROG, drafts).text == "Press: Łódź ?"


def test_a_damaged_draft_is_as_good_as_none(box, campaign, drafts):
    box.type(SLIP)
    for path in (campaign.folder / "drafts").iterdir():
        path.write_bytes(path.read_bytes()[:9])
    assert OrderBox(campaign, PHROG, drafts).text == ""


@pytest.mark.parametrize("temperament", Temperament)
def test_the_computers_orders_pass_the_check_and_what_they_replace_can_be_put_back(box, temperament):
    box.type(SLIP)
    box.write_by_computer(temperament)
    computers = box.text
    assert box.filing.checked.sheet.lines and not box.errors
    box.put_back()
    assert box.text == SLIP
    box.put_back()
    box.put_back()
    assert box.text == computers


def test_the_routes_are_drawn_on_the_sides_own_view(box):
    box.type("Hunter: go to (50,53)")
    assert [(way.fleet, way.route) for way in box.routes.outlooks] == [
        ("Hunter", ((50, 51), (50, 52), (50, 53)))
    ]
    assert {fleet.side for fleet in box.routes.fleets} == {PHROG}


def test_once_a_week_has_run_the_box_shows_what_was_filed_and_after_an_undo_the_draft(order_inbox, campaign):
    campaign.file_orders("Hunter: go home", "Phrog")
    order_inbox.box(PHROG).type("Hunter: stop")
    campaign.run(1, missing_ok=True)
    assert (order_inbox.box(PHROG).text, order_inbox.box(PHROG).is_open) == ("Hunter: go home\n", False)
    campaign.undo()
    assert order_inbox.box(PHROG).text == "Hunter: stop"


def test_clean_mail_is_filed_and_faulty_mail_goes_to_its_sides_box(order_inbox, campaign):
    order_inbox.drop_in("a.eml", mail("Phrog", headed(campaign, "Phrog", "Hunter: go home")))
    order_inbox.drop_in("b.eml", mail("Tode", headed(campaign, "Tode", "Raider: go to Rama")))
    assert [(news.side, news.filed) for news in order_inbox.sort(PHROG)] == [(PHROG, True), (TODE, False)]
    assert list(filed(campaign)) == [PHROG]
    assert "Raider: go to Rama" in order_inbox.box(TODE).text
    assert order_inbox.waiting == 0
    assert len(list((campaign.folder / "inbox" / "unfiled").iterdir())) == 1


def test_a_mailbox_with_one_faulty_mail_files_the_other(order_inbox, campaign):
    orders = {"Phrog": "Hunter: go home", "Tode": "Raider: go to Rama"}
    mails = (mail(side, headed(campaign, side, text)) for side, text in orders.items())
    order_inbox.drop_in(
        "all.mbox", b"".join(b"From player Sat May  1 12:00:00 1971\n" + one + b"\n" for one in mails)
    )
    assert [news.text.rpartition(": ")[2] for news in order_inbox.sort(PHROG)] == [
        "Phrog's orders are filed.",
        "1 error.",
    ]
    assert all(text in order_inbox.box(Side(side)).text for side, text in orders.items())


def test_a_forged_mail_does_not_replace_the_orders_that_are_filed(order_inbox, campaign):
    campaign.file_orders("Hunter: go home", "Phrog")
    order_inbox.drop_in("a.eml", mail("Tode", headed(campaign, "Phrog", "concede", password="guess")))
    assert "refused" in order_inbox.sort(PHROG)[0].text
    assert filed(campaign) == {PHROG: "Hunter: go home\n"}


def test_orders_that_name_no_side_wait_in_the_box_that_is_showing(order_inbox, campaign):
    order_inbox.drop_in("note.txt", b"Raider: go home")
    assert "does not say whose" in order_inbox.sort(TODE)[0].text
    assert (order_inbox.box(TODE).text, filed(campaign)) == ("Raider: go home\n", {})


def test_an_upload_is_kept_inside_the_inbox_whatever_it_is_called_or_holds(order_inbox, campaign):
    for _ in range(2):
        order_inbox.drop_in("../../campaign.sqlite", b"%PDF-1.4")
    assert ["not text or mail" in news.text for news in order_inbox.sort(PHROG)] == [True, True]
    assert len(list((campaign.folder / "inbox" / "unfiled").iterdir())) == 2
    assert Campaign.open(campaign.folder).week == 1


def test_mail_stays_in_the_inbox_while_the_orders_are_fixed_or_the_campaign_is_stale(order_inbox, campaign):
    order_inbox.drop_in("a.txt", headed(campaign, "Phrog", "Hunter: go home").encode())
    Campaign.open(campaign.folder).run(1, missing_ok=True)
    with pytest.raises(Stale):
        order_inbox.sort(PHROG)
    campaign.reload()
    with pytest.raises(Illegal, match="fixed"):
        order_inbox.sort(PHROG)
    assert order_inbox.waiting == 1
