import smtplib
import socket

import pytest
from msgspec.structs import replace

from tests.post.mail.mail_server import HOST, PASSWORD, USER, mail_server, serving  # noqa: F401
from tests.post.views import opening, with_letter
from workbench.errors import Refusal
from workbench.post.mail import smtp
from workbench.post.mail.message import packet_mails
from workbench.post.mail.server import MailFailure, MailFault, MailServer
from workbench.post.mail.smtp import deliver

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data is deprecated")

BODY = "Łódź has fallen.\n.\nFrom here on, all is well.\n"


@pytest.fixture
def office(mail_server):  # noqa: F811
    return mail_server


def draft(campaign="Green Pond", **letter):
    view = with_letter(replace(opening(), campaign=campaign), **letter)
    return packet_mails(view, view.letter, BODY, {"chart.pdf": bytes(range(256))})["message.eml"]


@pytest.mark.parametrize("security", ["starttls", "tls"])
def test_a_draft_arrives_whole_dated_and_no_longer_a_draft(tmp_path, security):
    with serving(tmp_path, security) as office:
        deliver(draft("Пруд =?utf-8?q?x?="), office.settings, PASSWORD)
    (mail,) = office.received
    assert office.recipients == ["phrog@example.org"]
    assert (mail["From"], mail["X-Unsent"]) == (USER, None)
    assert mail["Subject"] == "Пруд =?utf-8?q?x?=: Phrog's report, mailing 0"
    assert mail["Date"].datetime and mail["Message-ID"].endswith("@example.org>")
    assert mail.get_body().get_content().splitlines() == BODY.splitlines()
    assert [part.get_content() for part in mail.iter_attachments()] == [bytes(range(256))]


def test_a_player_with_an_accented_name_gets_his_mail(office):
    deliver(draft(email='"Müller, Zoë" <zoe@example.org>'), office.settings, PASSWORD)
    assert office.recipients == ["zoe@example.org"]
    assert office.received[0]["To"].addresses[0].display_name == "Müller, Zoë"


@pytest.mark.parametrize(
    ("changes", "password", "why"),
    [
        ({}, "wrong", "did not accept the password"),
        ({}, None, "needs the password"),
        ({}, "pässword", "plain English letters"),
        ({"ca_file": None}, PASSWORD, "certificate that cannot be trusted"),
        ({"ca_file": "no such file.pem"}, PASSWORD, "no such file.pem cannot be used"),
        ({"ca_file": __file__}, PASSWORD, "holds no certificate"),
        ({"security": "tls"}, PASSWORD, "would not speak TLS"),
        ({"user": None}, None, "has no sender"),
        ({"port": 70_000}, PASSWORD, "not the name and port"),
    ],
)
def test_wrong_settings_are_refused_with_the_cause_and_nothing_goes(office, changes, password, why):
    with pytest.raises(Refusal, match=why):
        deliver(draft(), replace(office.settings, **changes), password)
    assert office.received == []


@pytest.mark.parametrize(
    ("server", "why"),
    [
        ({"offers_tls": False}, "does not offer TLS"),
        ({"certified_as": "mail.example.org"}, "cannot be trusted"),
    ],
)
def test_no_mail_goes_without_verified_tls(tmp_path, server, why):
    with serving(tmp_path, **server) as office, pytest.raises(Refusal, match=why):
        deliver(draft(), office.settings, PASSWORD)
    assert office.received == []


def test_the_servers_own_reason_is_passed_on(office):
    office.refusing.add("phrog@example.org")
    with pytest.raises(Refusal, match=r"phrog@example\.org: 550 No such mailbox"):
        deliver(draft(), office.settings, PASSWORD)
    office.refusing.clear()
    office.full = True
    with pytest.raises(Refusal, match="552 Mailbox full"):
        deliver(draft(), office.settings, PASSWORD)


def test_a_message_with_no_address_is_refused(office):
    with pytest.raises(Refusal, match="no address to go to"):
        deliver(draft(email=None), office.settings, PASSWORD)


def test_a_server_that_is_down_or_silent_is_a_refusal(monkeypatch):
    monkeypatch.setattr(smtp, "TIMEOUT_SECONDS", 0.2)
    with socket.socket() as listener:
        listener.bind((HOST, 0))
        server = MailServer(HOST, listener.getsockname()[1], USER)
        with pytest.raises(Refusal, match="cannot be reached"):
            deliver(draft(), server, PASSWORD)
        listener.listen()
        with pytest.raises(Refusal, match="did not answer"):
            deliver(draft(), server, PASSWORD)


@pytest.mark.parametrize(
    ("reply", "password", "fault"),
    [(None, "wrong", MailFault.PASSWORD), ("454 4.7.0 Temporary failure", PASSWORD, MailFault.SERVER)],
)
def test_a_password_is_tried_once_and_a_temporary_refusal_does_not_blame_it(office, reply, password, fault):
    office.login_reply = reply
    with pytest.raises(MailFailure) as failure:
        deliver(draft(), office.settings, password)
    assert (failure.value.fault, office.logins) == (fault, 1)
    assert ("password" in str(failure.value)) == (fault is MailFault.PASSWORD)


def test_the_answer_to_data_is_awaited_for_ten_minutes(office, monkeypatch):
    waits, data = [], smtplib.SMTP.data
    monkeypatch.setattr(
        smtplib.SMTP, "data", lambda self, mail: waits.append(self.sock.gettimeout()) or data(self, mail)
    )
    deliver(draft(), office.settings, PASSWORD)
    assert waits == [600]


def test_port_465_means_tls_whatever_else_is_set():
    assert [MailServer(HOST, port).begins_with_tls for port in (465, 587)] == [True, False]


def test_a_domain_with_a_sharp_s_is_not_made_another_domain(office):
    deliver(draft(email="ann@straße.de"), office.settings, PASSWORD)
    assert office.recipients == ["ann@xn--strae-oqa.de"]
