"""Mail that the referee files himself obeys the same rules as the postmaster's."""

import os
from email.message import EmailMessage

import pytest

from tests.referee.pond import contents
from workbench import Illegal


def mail(pond, side, orders, date=None, mailing=1, form=None, **headers):
    message = EmailMessage()
    message["From"], message["Subject"] = f"{side.lower()}@example.org", "orders"
    header = f"Side: {side}\nMailing: {mailing}\nPassword: {pond.password(side)}\n"
    for name, value in {"Date": date and f"{date} 2020 10:00 +0000", **headers}.items():
        if value:
            message[name.replace("_", "-")] = value
    message.set_content(orders if form else header + orders)
    if form:
        message.add_attachment(f"{header}\n// Your orders:\n\nend\n", filename="orders.txt")
    return message.as_bytes()


def mailbox(*mails):
    return b"".join(b"From x@example.org Fri May  1 10:00:00 2020\n" + mail + b"\n" for mail in mails)


def drop(pond, name, data):
    (path := pond.folder / "inbox" / name).write_bytes(data)
    return path


def standing(pond):
    return {side: [line.text for line in filed.sheet.lines] for side, filed in pond.post.filed().items()}


@pytest.mark.parametrize(
    ("words", "form", "note"),
    [("Referee: I move in June", False, "I move in June"), ("Is it firm?", True, "Is it firm?")],
)
def test_a_note_or_a_blank_form_withdraws_nothing_counts_as_nothing_and_is_passed_on(pond, words, form, note):
    pond.file_orders("build 1 Moa", "Phrog")
    drop(pond, "a.mbox", mailbox(*(mail(pond, side, words, form=form) for side in ("Phrog", "Tode"))))
    (result,) = pond.read_inbox()
    assert (result.refusal, standing(pond), pond.missing_orders) == (
        None,
        {"Phrog": ["build 1 Moa"]},
        ["Tode"],
    )
    assert [(asked.side, asked.text) for asked in pond.questions()] == [("Phrog", note), ("Tode", note)]
    assert "The orders filed before still stand" in " ".join(result.filings[0].receipt.split())


def test_no_new_orders_withdraws_the_earlier_ones_and_counts_as_in(pond):
    pond.file_orders("build 1 Moa", "Phrog")
    pond.file_orders(mail(pond, "Phrog", "no new orders").decode())
    assert (standing(pond), pond.missing_orders) == ({"Phrog": []}, ["Tode"])


@pytest.mark.parametrize("way", ["mailbox", "files", "one by one"])
def test_the_later_date_stands_whatever_the_order_of_the_files(pond, way):
    pond.file_orders("build 1 Spy", "Phrog")
    mails = mail(pond, "Phrog", "build 1 Moa", "3 May"), mail(pond, "Phrog", "build 3 Shark", "1 May")
    for number, data in enumerate([mailbox(*mails)] if way == "mailbox" else mails):
        os.utime(drop(pond, f"{number}.eml", data), (number, number))
        if way == "one by one":
            pond.read_inbox()
    pond.read_inbox()
    assert (standing(pond), pond.post.inbox_files()) == ({"Phrog": ["build 1 Moa"]}, [])


def test_each_mail_of_a_mailbox_stands_alone_and_its_receipt_says_what_was_done(pond):
    good, bad = mail(pond, "Phrog", "build 1 Moa"), mail(pond, "Tode", "bild 1 Moa")
    drop(pond, "all.mbox", mailbox(mail(pond, "Phrog", "concede", mailing=7), good, bad))
    (result,) = pond.read_inbox()
    assert standing(pond) == {"Phrog": ["build 1 Moa"]}
    assert "orders were filed for Phrog" in result.refusal
    subjects = [filing.subject.partition("mailing 1 ")[2] for filing in result.filings]
    assert subjects == ["are NOT filed", "are filed", "are NOT filed"]
    assert all(filing.subject.encode() in filing.receipt_path.read_bytes() for filing in result.filings)
    before = contents(pond.folder)
    assert [result.name for result in pond.read_inbox() if result.refusal] == ["all-1.eml", "all-2.eml"]
    assert contents(pond.folder)["campaign.sqlite"] == before["campaign.sqlite"]


def test_a_named_mailbox_files_its_good_mail_and_names_the_bad(pond, tmp_path):
    (tmp_path / "a.mbox").write_bytes(
        mailbox(mail(pond, "Phrog", "build 1 Moa"), mail(pond, "Tode", "bild 1 Moa"))
    )
    with pytest.raises(Illegal, match=r"(?s)mail 2 of 2.*filed for Phrog"):
        pond.file_orders(tmp_path / "a.mbox")
    assert pond.missing_orders == ["Tode"]


def test_an_automatic_reply_is_not_filed_by_hand_either(pond):
    drop(pond, "away.eml", mail(pond, "Phrog", "concede", Auto_Submitted="auto-replied"))
    (result,) = pond.read_inbox()
    assert ("automatic reply" in result.refusal, standing(pond)) == (True, {})


def test_a_strangers_wrong_password_gets_a_receipt_addressed_to_no_one(pond):
    drop(pond, "a.eml", b"From: eve@example.com\nSubject: x\n\nSide: Phrog\nPassword: guess\nconcede\n")
    (result,) = pond.read_inbox()
    assert b"To:" not in result.filings[0].receipt_path.read_bytes()
