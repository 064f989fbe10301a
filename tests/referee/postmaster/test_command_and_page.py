"""The same postmaster from the command and from the Mail page."""

import json

import keyring
import pytest

from tests.post.mail.mail_server import PASSWORD
from tests.referee.postmaster.post_room import text_of, to
from workbench import Campaign
from workbench.cli.main import main
from workbench.post.mail.server import MailServer
from workbench.ui.framework.folder import WorkFolder
from workbench.ui.mail.panel import MailPanel


@pytest.fixture
def workbench(capsys):
    def run(*words, status=0):
        with pytest.raises(SystemExit) as ended:
            main([str(word) for word in words])
        printed = capsys.readouterr()
        assert ended.value.code == status, printed.err
        return printed.err if status else printed.out

    return run


@pytest.fixture
def kept(monkeypatch):
    """A keyring in memory."""
    passwords = {}
    monkeypatch.setattr(keyring, "get_password", lambda *name: passwords.get(name))
    monkeypatch.setattr(keyring, "set_password", lambda *entry: passwords.update({entry[:2]: entry[2]}))
    return passwords


def test_one_option_of_a_server_changes_that_alone(workbench, pond):
    assert "--smtp-host" in workbench("settings", pond.folder, "--smtp-port", 465, status=1)
    workbench("settings", pond.folder, "--smtp-host", "mail.example.org")
    workbench("settings", pond.folder, "--smtp-user", "ann")
    workbench("settings", pond.folder, "--smtp-port", 465, "--imap-host", "imap.example.org")
    post = Campaign.open(pond.folder).post
    assert post.server == MailServer("mail.example.org", 465, "ann", "tls")
    assert post.mailbox == MailServer("imap.example.org", 993, "ann", "tls")
    assert "587, STARTTLS, as ann" in workbench("settings", pond.folder, "--smtp-port", 587)


def test_status_gives_a_row_for_each_campaign(workbench, pond, small_packets):
    pond.mail(due="when the frogs sing")
    pond.file_orders("Referee: Why?\nbuild 1 Moa", "Phrog")
    (row,) = json.loads(workbench("status", pond.folder, "--json"))
    wanted = {"campaign": "Green Pond", "mailing": 1, "due": "when the frogs sing", "missing": ["Tode"]}
    assert row.items() >= {**wanted, "next": "Take Tode's orders for mailing 1."}.items()
    assert "note 1: Phrog writes: Why?" in workbench("status", pond.folder)
    assert "Phrog-answer-1.eml" in workbench("answer", pond.folder, 1, "Because.")
    assert "Why?" not in workbench("status", pond.folder)


def test_the_postmaster_says_what_it_lacks(workbench, pond):
    assert "(SMTP) and the server that keeps your mail" in workbench("postmaster", pond.folder, status=1)


@pytest.mark.slow
def test_one_round_with_the_password_from_the_environment(workbench, room, monkeypatch):
    room.order("Phrog", "build 1 Moa")
    assert "needs the password" in workbench("postmaster", room.folder, "--once", status=1)
    monkeypatch.setenv("WORKBENCH_SMTP_PASSWORD", PASSWORD)
    assert "Fetching works" in workbench("postmaster", room.folder, "--test")
    assert "Green Pond: Phrog's orders are filed." in workbench("postmaster", room.folder, "--once")
    assert to(room.sent()) == ["Phrog"]


@pytest.mark.slow
def test_the_mail_page_tests_keeps_the_password_makes_rounds_and_leaves_words_for_the_next_packets(
    room, kept
):
    panel = MailPanel(WorkFolder(room.folder.parent))
    panel.notes["Tode"].value = "Well fought"
    panel.settings.password.value = PASSWORD
    panel.settings.test.click()
    assert "Fetching works" in panel.message
    panel.settings.keep.click()
    assert (list(kept.values()), panel.settings.password.value) == ([PASSWORD], "")
    for side in ("Phrog", "Tode"):
        room.order(side, "no new orders")
    page = panel.postmaster
    page.delay.value = "none"
    page.start.click()
    try:
        *_, todes = room.sent()
        assert "Well fought" in text_of(todes)
        assert "orders for mailing 2" in panel.message
        later = MailPanel(panel.folder).postmaster
        later.draw()
        assert "is running" in later.state.value and "Mailing 1 is played" in later.log.value
    finally:
        page.stop.click()
