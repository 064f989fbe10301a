from datetime import timedelta

import pytest

from tests.post.mail.mail_server import PASSWORD
from tests.referee.pond import contents, sql
from tests.referee.postmaster.post_room import text_of, to
from workbench import Illegal

pytestmark = pytest.mark.slow


def test_sound_orders_are_filed_and_the_receipt_is_an_automatic_reply(room):
    mail = room.order("Phrog", "build 1 Moa", answering=room.packets["Phrog"], Reply_To="tode@example.org")
    (receipt,) = room.round()
    assert room.filed() == {"Phrog": ["build 1 Moa"]}
    assert (receipt["To"], receipt["In-Reply-To"]) == ("phrog@example.org", mail["Message-ID"])
    assert receipt["References"].split() == [room.packets["Phrog"]["Message-ID"], mail["Message-ID"]]
    assert (receipt["Auto-Submitted"], room.packets["Phrog"]["Auto-Submitted"]) == (
        "auto-replied",
        "auto-generated",
    )
    assert "These orders are filed." in text_of(receipt)
    assert room.round() == []


def test_the_password_files_orders_from_any_address_and_the_receipt_goes_to_the_one_on_record(room):
    room.post("work@example.com", room.header("Tode") + "build 1 Moa")
    assert (to(room.round()), room.filed()) == (["Tode"], {"Tode": ["build 1 Moa"]})


def test_a_typo_files_nothing_and_the_receipt_says_what_stands(room):
    room.order("Phrog", "build 1 Moa")
    room.wait(minutes=5)
    room.order("Phrog", "bild 2 Moa")
    _, receipt = room.round()
    assert "NOT filed. The orders filed before still stand." in text_of(receipt)
    assert room.filed() == {"Phrog": ["build 1 Moa"]}


def test_the_later_date_stands_but_a_date_after_arrival_counts_as_arrival(room):
    room.order("Phrog", "build 1 Moa", date=room.now + timedelta(days=400))
    room.round()
    room.wait(hours=2)
    room.order("Phrog", "build 2 Moa")
    room.round()
    room.order("Phrog", "build 3 Moa", date=room.now - timedelta(hours=1))
    (receipt,) = room.round()
    assert "you have written later ones" in text_of(receipt)
    assert room.filed() == {"Phrog": ["build 2 Moa"]}


@pytest.mark.parametrize(
    ("sender", "answered"), [("Tode", ["Tode"]), ("Phrog", ["Phrog"]), ("eve@example.com", [])]
)
def test_a_wrong_password_is_answered_only_at_the_senders_own_address_on_record(room, sender, answered):
    room.post(sender, room.header("Phrog", password="guess") + "concede", Reply_To="phrog@example.org")
    replies = room.round()
    assert (to(replies), room.filed()) == (answered, {})
    assert all(room.campaign.password("Phrog") not in text_of(reply) for reply in replies)


def test_the_enemys_password_from_a_players_address_is_held_for_the_referee(room):
    room.post("Tode", room.header("Phrog") + "concede")
    assert (to(room.round()), room.filed()) == (["referee"], {})
    assert "Tode's address has Phrog's password" in room.campaign.status().notices[1]
    assert len(contents(room.folder / "inbox" / "unfiled")) == 1


@pytest.mark.parametrize(
    "marks",
    [
        {"Auto_Submitted": "auto-replied"},
        {"Precedence": "bulk"},
        {"X_Autoreply": "yes"},
        {"Return_Path": "<>"},
        {"subject": "Automatic reply: Green Pond: Phrog's report"},
        {"subject": "Abwesenheitsnotiz: Green Pond: Phrog's report"},
    ],
    ids=str,
)
def test_an_automatic_reply_is_neither_filed_nor_answered_though_it_has_the_password(room, marks):
    room.order("Phrog", "concede", **marks)
    assert (room.round(), room.filed(), room.campaign.status().notices) == ([], {}, {})


def test_other_mail_is_left_unread_unstored_and_where_it_was(room):
    before = contents(room.folder)["campaign.sqlite"]
    room.post("bank@example.com", "Your new password is inside. Side effects: none.", subject="Account")
    room.post("Phrog", "Pub on Friday?\nbuy 2 tickets", subject="Friday")
    room.post("Phrog", "Campaign: Blue Lake\nSide: Phrog\nPassword: other\nconcede", subject="Blue Lake")
    assert room.round() == []
    assert contents(room.folder)["campaign.sqlite"] == before
    room.order("Phrog", "build 1 Moa")
    room.round()
    assert room.mailbox.flags() == [""] * 4
    stored = b"".join(path.read_bytes() for path in room.folder.rglob("*") if path.is_file())
    assert b"Friday" not in stored and PASSWORD.encode() not in stored


def test_a_question_stays_until_it_is_answered_and_the_answer_goes_to_its_writer_alone(room):
    room.order("Phrog", "Referee: Can a Moa tow?\nno new orders")
    room.order("Tode", "no new orders")
    assert sorted(to(room.round())) == ["Phrog", "Tode", "referee"]
    room.wait(hours=1)
    room.round()
    campaign = room.campaign
    (question,) = campaign.questions()
    assert (campaign.mailing, question.side, question.text) == (2, "Phrog", "Can a Moa tow?")
    assert not campaign.answer(question.number, "It has no beams.").sent
    (answer,) = room.round()
    assert (answer["To"], answer["Auto-Submitted"]) == ("phrog@example.org", None)
    assert text_of(answer) == "> Can a Moa tow? It has no beams."
    assert room.campaign.questions() == []
    with pytest.raises(Illegal, match="Nothing with the number 1"):
        room.campaign.answer(question.number, "Twice")


def test_talk_in_reply_to_a_packet_is_passed_on_and_does_not_count_as_orders(room):
    room.post("Tode", "Is the due date firm?\n\nCheers,\nBob", answering=room.packets["Tode"])
    assert sorted(to(room.round())) == ["Tode", "referee"]
    status = room.campaign.status()
    assert (status.notices, status.missing) == ({1: "Tode writes: Is the due date firm?"}, ["Phrog", "Tode"])


def test_a_reply_from_an_unknown_address_is_not_answered_but_the_referee_hears_of_it(room):
    room.post("work@example.com", "build 1 Moa", answering=room.packets["Tode"])
    assert to(room.round()) == ["referee"]


def test_replies_are_limited_and_forged_mail_cannot_use_up_the_receipts(room):
    for _ in range(8):
        room.post("Phrog", room.header("Phrog", password="guess"))
    assert to(room.round()) == ["Phrog"] * 5 + ["referee"]
    room.order("Phrog", "build 1 Moa")
    assert to(room.round()) == ["Phrog"]
    room.wait(days=1)
    room.post("Phrog", room.header("Phrog", password="guess"))
    assert to(room.round()) == ["Phrog"]


def test_no_mail_is_taken_twice_if_it_comes_twice_or_the_server_numbers_it_afresh(room):
    first = room.order("Phrog", "build 1 Moa")
    room.mailbox.deliver(b"Received: by another route\n" + first.as_bytes(), room.now)
    assert len(room.round()) == 1
    place = (room.folder / "postmaster" / "place.json").read_bytes()
    room.mailbox.renumber()
    room.order("Tode", "build 1 Spy")
    assert to(room.round()) == ["Tode"]
    assert (room.folder / "postmaster" / "place.json").read_bytes().split(b",")[0] != place.split(b",")[0]
    assert sql(room.campaign, "SELECT side FROM orders") == [("Phrog",), ("Tode",)]


def test_of_the_mail_from_before_it_was_set_up_only_the_open_mailings_is_taken(room):
    long_ago = room.now.replace(year=2020)
    for side, mailing in (("Phrog", 1), ("Tode", 9)):
        mail = room.write(side, room.header(side, mailing=mailing) + "build 1 Moa", date=long_ago)
        room.mailbox.deliver(mail, long_ago)
    assert (to(room.round()), room.filed()) == (["Phrog"], {"Phrog": ["build 1 Moa"]})


def test_a_mail_from_before_it_was_set_up_does_not_undo_the_referees_mending(room):
    long_ago = room.now.replace(year=2020)
    room.mailbox.deliver(room.write("Phrog", room.header("Phrog") + "build 1 Moa", date=long_ago), long_ago)
    room.campaign.file_orders("build 2 Moa", "Phrog")
    assert (room.round(), room.filed()) == ([], {"Phrog": ["build 2 Moa"]})


def test_thanks_that_quote_the_receipt_leave_the_orders_standing_and_say_so(room):
    room.order("Phrog", "build 1 Moa")
    (receipt,) = room.round()
    quote = "".join(f"> {line}\n" for line in receipt.get_content().splitlines())
    room.post("Phrog", f"Thanks!\n\n{quote}", answering=receipt)
    assert "still stand" in text_of(room.round()[-1])
    assert room.filed() == {"Phrog": ["build 1 Moa"]}


def test_each_mail_goes_to_its_own_campaign(room, new_room):
    lake = new_room("lake", name="Blue Lake", seed=8)
    room.postmaster = room.new_postmaster(lake.folder)
    lake_packet, _ = room.round()
    room.order("Phrog", "build 1 Moa", answering=lake_packet)
    lake.post("Phrog", f"Side: Phrog\nPassword: {lake.campaign.password('Phrog')}\nbuild 2 Spy")
    assert [mail["Subject"].split(":")[1] for mail in room.round()] == [" Green Pond", " Blue Lake"]
    assert (room.filed(), lake.filed()) == ({"Phrog": ["build 1 Moa"]}, {"Phrog": ["build 2 Spy"]})


def test_a_restored_copy_and_a_damaged_campaign_stop_no_other(room, tmp_path):
    copy = room.campaign.restore(room.campaign.backup(tmp_path / "b.zip"), tmp_path / "copy")
    room.order("Phrog", "build 1 Moa")
    failures = [entry.text for entry in room.new_postmaster(copy.folder, tmp_path).round() if entry.failed]
    assert ["a copy of" in failures[0], "not a campaign" in failures[1]] == [True, True]
    assert to(room.sent()) == ["Phrog"]
