from email.message import EmailMessage
from itertools import pairwise

import pytest

from tests.post.mail.mail_server import PASSWORD, USER, mail_server  # noqa: F401
from tests.referee.pond import contents, to_battle
from workbench import Illegal, Refusal
from workbench.post.mail.smtp import deliver
from workbench.post.proof import rolls_in, verify_report
from workbench.post.report.file import read_report

ORDERS = {
    "Phrog": [
        "Hold: colonise Rana\nPress: Rana is mine.",
        "build 2 Spy as Eyes\neach Eyes: move N9",
        "no new orders",
    ],
    "Tode": ["Hunter: move W1", "Hunter: in battle close", "build 1 Moa"],
}


@pytest.fixture
def office(pond, mail_server):  # noqa: F811
    settings = mail_server.settings
    pond.set_mail_server(settings.host, settings.port, settings.user, settings.security, settings.ca_file)
    pond.set_post(email=USER)
    return mail_server


def attachment(message, name):
    return next(part for part in message.iter_attachments() if part.get_filename() == name).get_payload(
        decode=True
    )


def reply_to(message, orders):
    """As a player would: the template, his orders, and the whole report quoted below."""
    template = attachment(message, "orders.txt").decode().replace("\r\n", "\n")
    body = template.replace("\nend", f"\n{orders}\nend") if "\nend" in template else template + orders
    quoted = "".join(f"> {line}\n" for line in message.get_body(("plain",)).get_content().splitlines())
    reply = EmailMessage()
    reply["From"], reply["To"], reply["Subject"] = message["To"], message["From"], f"Re: {message['Subject']}"
    reply.set_content(f"Hello again,\n\n{body}\n\nOn Monday, the referee wrote:\n{quoted}")
    return reply.as_bytes()


@pytest.mark.slow
def test_three_mailings_are_played_purely_by_mail(pond, office, tmp_path):
    reports = []
    for mailing in range(4):
        pond.mail(next_weeks=3)
        pond.send(PASSWORD)
        packets = dict(zip(ORDERS, office.received[-2:], strict=True))
        assert office.recipients[-2:] == ["phrog@example.org", "tode@example.org"]
        (tmp_path / "report.json").write_bytes(attachment(packets["Phrog"], "report.json"))
        reports.append(read_report(tmp_path / "report.json"))
        for side, message in packets.items() if mailing < 3 else ():
            deliver(reply_to(message, ORDERS[side][mailing]), office.settings, PASSWORD)
            (pond.folder / "inbox" / f"{side}.eml").write_bytes(office.received[-1].as_bytes())
        if mailing < 3:
            assert [arrival.refusal for arrival in pond.read_inbox()] == [None, None]
            assert pond.run() == 3
    assert [star.name for star in reports[-1].stars if star.owner == "Phrog"] == ["Phrog", "Rana"]
    assert any(rolls_in(report) for report in reports)
    assert all("matches" in verify_report(later, earlier) for earlier, later in pairwise(reports))
    assert len(list((pond.folder / "receipts").rglob("*.eml"))) == 6
    assert not any(
        PASSWORD.encode() in file.read_bytes() for file in pond.folder.rglob("*") if file.is_file()
    )


@pytest.mark.slow
def test_after_a_failure_only_what_is_left_is_sent(pond, office):
    pond.mail()
    office.refusing = {"tode@example.org"}
    with pytest.raises(Refusal, match=r"(?s)Tode's packet was not sent.*Phrog's packet was sent"):
        pond.send(PASSWORD)
    office.refusing = set()
    assert [dispatch.side for dispatch in pond.send(PASSWORD)] == ["Tode"]
    assert (pond.send(PASSWORD), office.recipients) == ([], ["phrog@example.org", "tode@example.org"])


@pytest.mark.slow
def test_what_is_sent_is_the_packet_in_the_outbox(pond):
    folders = to_battle(pond).mail().folders
    assert [d.message for d in pond.dispatches()] == [
        (f / "message.eml").read_bytes() for f in folders.values()
    ]


@pytest.mark.slow
def test_one_address_for_both_sides_is_refused(pond, office):
    pond.set_player("Tode", email="Someone <PHROG@example.org>")
    pond.mail()
    with pytest.raises(Illegal, match="Both sides"):
        pond.send(PASSWORD)
    assert office.received == []


@pytest.mark.slow
def test_nothing_is_sent_before_mail_or_without_a_server(pond):
    with pytest.raises(Illegal, match="mail first"):
        pond.send()
    pond.mail()
    with pytest.raises(Illegal, match=r"message\.eml"):
        pond.send()


@pytest.mark.slow
def test_the_template_sent_back_unchanged_changes_nothing(pond):
    folders = to_battle(pond).mail().folders
    (filing,) = pond.file_orders(folders["Phrog"] / "orders.txt")
    assert (filing.checked.sheet.lines, filing.errors) == ((), [])


def test_a_bad_mail_stays_in_the_inbox_and_gets_its_receipt_at_the_senders_own_address(pond):
    forged = b"From: tode@example.org\nSubject: x\n\nSide: Phrog\nPassword: guess\nscuttle #1\n"
    (pond.folder / "inbox" / "forged.eml").write_bytes(forged)
    (arrival,) = pond.read_inbox()
    assert "password is wrong" in arrival.refusal
    assert list(contents(pond.folder / "inbox")) == ["forged.eml"]
    assert [path.name for path in (pond.folder / "receipts" / "001").iterdir()] == ["Tode-1.eml"]
    assert b"To: tode@example.org" in (pond.folder / "receipts" / "001" / "Tode-1.eml").read_bytes()


@pytest.mark.slow
def test_a_mailing_stays_open_if_its_packets_cannot_be_written(pond):
    to_battle(pond)
    (pond.folder / "outbox" / "001").write_text("in the way", encoding="utf-8")
    with pytest.raises(Refusal, match="cannot be written"):
        pond.mail()
    assert (pond.mailing, list(contents(pond.folder / "outbox"))) == (1, ["001"])
