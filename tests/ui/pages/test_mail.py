import _thread
import socket
import threading

import pytest
from markupsafe import Markup
from msgspec import msgpack, structs

from tests.post.mail.mail_server import PASSWORD, mail_server  # noqa: F401
from tests.ui.pages.pond import close_mailing
from workbench import Campaign, Illegal
from workbench.rules.sides import PLAYERS, Side
from workbench.ui.framework import next_step
from workbench.ui.mail.panel import MailPanel
from workbench.ui.mail.pending_packets import Packet, PendingPackets


@pytest.fixture
def packets(campaign, drafts):
    campaign.run(missing_ok=True)
    return PendingPackets(campaign, drafts)


@pytest.fixture
def office(mail_server):  # noqa: F811
    return mail_server


@pytest.fixture
def ready(folder, campaign, office):
    """A panel whose packets are written, on the page that sends them."""
    campaign.run(missing_ok=True)
    panel = MailPanel(folder)
    panel.pages.value = "settings"
    form, server = panel.settings, office.settings
    form.host.value, form.port.value = server.host, server.port
    form.user.value, form.ca_file.value = server.user, server.ca_file
    form.save.click()
    panel.write.click()
    panel.pages.value = "send"
    return panel


@pytest.mark.slow
def test_the_preview_is_the_very_report_that_is_then_written(folder, campaign):
    campaign.run(missing_ok=True)
    panel = MailPanel(folder)
    panel.notes[Side.PHROG].value, panel.due.value, panel.weeks.value = '"></iframe><b>Hello', "1 May", 5
    seen = panel.preview.value
    assert Campaign.open(campaign.folder).mailing == 1
    panel.write.click()
    written = (campaign.folder / "outbox" / "001" / "Phrog" / "report.html").read_text(encoding="utf-8")
    assert "weeks 3 to 7, due 1 May" in written
    assert Markup.escape(written.partition("<head>")[2]) in seen
    assert seen.count("</iframe>") == 1


def test_a_note_goes_only_to_its_own_side_and_outlives_the_kernel(packets, campaign, drafts):
    packets.set_note(Side.TODE, "For Tode alone")
    again = PendingPackets(Campaign.open(campaign.folder), drafts)
    assert [again.view(side).letter.note for side in PLAYERS] == ["", "For Tode alone"]


def test_a_note_does_not_linger_into_the_next_mailing(packets, campaign):
    packets.set_note(Side.TODE, "Only this once")
    close_mailing(campaign)
    campaign.run(1, missing_ok=True)
    assert packets.view(Side.TODE).letter.note == ""


@pytest.mark.slow
def test_a_packet_is_out_of_date_when_its_note_or_its_sides_position_changes(packets, campaign):
    def states():
        return [packets.state(side) for side in PLAYERS]

    assert states() == [Packet.UNWRITTEN] * 2
    packets.write()
    assert states() == [Packet.WRITTEN] * 2
    assert packets.files(Side.TODE)[0] == campaign.folder / "outbox" / "001" / "Tode" / "message.eml"
    packets.set_note(Side.PHROG, "An afterthought")
    assert states() == [Packet.OUTDATED, Packet.WRITTEN]
    campaign.correct("A slip").remove_ship("Tode", 1)
    assert (states(), packets.files(Side.TODE)) == ([Packet.OUTDATED] * 2, [])
    with pytest.raises(Illegal, match="Write the packets first"):
        packets.dispatches()


def test_closing_a_mailing_with_weeks_still_to_run_asks_first(folder, campaign):
    campaign.run(1, missing_ok=True)
    panel = MailPanel(folder)
    panel.write.click()
    assert panel.message == "This mailing has 1 week still to run. Close it now?"
    assert not (campaign.folder / "outbox" / "001").exists()


def test_one_bad_setting_saves_none_and_leaves_them_all_as_typed(folder, campaign):
    panel = MailPanel(folder)
    panel.pages.value = "settings"
    form = panel.settings
    form.passwords[Side.PHROG].value, form.email.value = "new-word", "not an address"
    form.save.click()
    assert "not one e-mail address" in panel.message
    assert Campaign.open(campaign.folder).password("Phrog") == campaign.password("Phrog")
    form.email.value = "referee@example.org"
    form.save.click()
    assert Campaign.open(campaign.folder).password("Phrog") == "new-word"


@pytest.mark.slow
def test_packets_written_just_after_the_paper_is_set_are_the_same_as_any_written_later(packets, campaign):
    campaign.set_post(paper="Letter")
    packets.write()
    campaign.reload()
    assert [packets.state(side) for side in PLAYERS] == [Packet.WRITTEN] * 2


@pytest.mark.slow
def test_sending_shows_who_gets_what_and_keeps_no_trace_of_the_password(ready, office, folder):
    assert "tode@example.org</td><td>Tode&#39;s packet of mailing 1" in ready.sending.plan.value
    assert (office.received, next_step.next_job(ready.campaign).stage) == ([], next_step.MailingStage.SEND)
    ready.sending.password.value = PASSWORD
    ready.sending.send.click()
    assert office.recipients == ["phrog@example.org", "tode@example.org"]
    assert (ready.sending.password.value, next_step.next_job(ready.campaign).stage) == (
        "",
        next_step.MailingStage.ORDERS,
    )
    assert not [
        path for path in folder.path.rglob("*") if path.is_file() and PASSWORD.encode() in path.read_bytes()
    ]


@pytest.mark.slow
def test_after_a_failure_the_password_is_gone_and_only_what_is_left_is_sent(ready, office):
    office.refusing = {"tode@example.org"}
    for _ in range(2):
        ready.sending.password.value = PASSWORD
        ready.sending.send.click()
        assert ready.sending.password.value == ""
        office.refusing = set()
    assert office.recipients == ["phrog@example.org", "tode@example.org"]


@pytest.mark.slow
def test_a_password_that_is_typed_and_not_used_is_forgotten_when_the_page_is_turned(ready):
    ready.sending.password.value = PASSWORD
    ready.pages.value = "Phrog"
    assert ready.sending.password.value == ""


@pytest.mark.slow
def test_nothing_is_sent_from_a_page_that_is_stale(ready, office):
    Campaign.open(ready.campaign.folder).undo()
    ready.sending.password.value = PASSWORD
    ready.sending.send.click()
    assert "Reload" in ready.message
    ready.answer(True)
    assert (office.received, ready.sending.planned) == ([], [])


@pytest.mark.slow
def test_a_packet_written_again_after_it_went_is_not_called_sent(ready):
    ready.sending.password.value = PASSWORD
    ready.sending.send.click()
    ready.notes[Side.TODE].value = "An afterthought"
    ready.write.click()
    assert ready.campaign.post.unsent() == [Side.TODE]


@pytest.mark.parametrize(("typed", "in_the_environment"), [("", PASSWORD), (PASSWORD, "an old one")])
@pytest.mark.slow
def test_the_environment_gives_the_password_unless_one_is_typed(
    ready, office, monkeypatch, typed, in_the_environment
):
    monkeypatch.setenv("WORKBENCH_SMTP_PASSWORD", in_the_environment)
    ready.sending.password.value = typed
    ready.sending.send.click()
    assert office.recipients == ["phrog@example.org", "tode@example.org"]


@pytest.mark.slow
def test_words_typed_before_the_run_go_with_the_next_packets_and_leave_the_last_alone(folder, campaign):
    campaign.mail()
    panel = MailPanel(folder)
    panel.notes[Side.TODE].value, panel.due.value = "Well fought", "1 June"
    assert [panel.packets.state(side) for side in PLAYERS] == [Packet.WRITTEN] * 2
    campaign.run(missing_ok=True)
    letter = MailPanel(folder).packets.view(Side.TODE).letter
    assert (letter.note, letter.due) == ("Well fought", "1 June")


def test_words_for_the_last_packets_that_were_never_written_are_not_thrown_away(campaign, drafts):
    packets = PendingPackets(campaign, drafts)
    packets.type_for(0)
    packets.set_note(Side.TODE, "An afterthought")
    campaign.run(missing_ok=True)
    assert packets.view(Side.TODE).letter.note == "An afterthought"


def test_words_that_the_first_release_kept_are_taken_up(folder, campaign, drafts):
    campaign.run(missing_ok=True)
    folder.keep(
        "covering.draft", msgpack.encode([1, {"mailing": 1, "notes": {"Tode": "Kept"}}]), campaign.folder
    )
    assert PendingPackets(campaign, drafts).view(Side.TODE).letter.note == "Kept"


@pytest.mark.parametrize(("boxes", "word"), [("emails", "address"), ("passwords", "password")])
def test_one_address_or_password_for_both_sides_is_remarked_on(folder, campaign, boxes, word):
    panel = MailPanel(folder)
    for box in getattr(panel.settings, boxes).values():
        box.value = "same@example.org" if word == "address" else "same"
    MailPanel(folder).settings.save.click()
    panel.reload()
    panel.settings.save.click()
    assert f"Both sides have one {word}" in panel.message
    assert Campaign.open(campaign.folder).post.settings_warnings


@pytest.mark.slow
def test_a_server_that_hangs_can_be_stopped(ready):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        ready.campaign.set_mail_server("127.0.0.1", silent.getsockname()[1], "referee@example.org")
        ready.sending.password.value = PASSWORD
        callers = []

        def press_stop():
            callers.append(silent.accept()[0])
            _thread.interrupt_main()

        threading.Thread(target=press_stop, daemon=True).start()
        ready.sending.send.click()
        assert ready.message.startswith("Stopped waiting for the mail server.")
        callers[0].close()


@pytest.mark.slow
def test_an_address_that_is_typed_and_not_saved_is_not_passed_over(ready):
    ready.settings.emails[Side.TODE].value = "toad@example.org"
    ready.sending.send.click()
    assert "not saved" in ready.message and ready.campaign.post.unsent() == list(PLAYERS)
    ready.write.click()
    assert (ready.pages.value, "not saved" in ready.message) == ("settings", True)
    ready.answer(True)
    assert "Tode's and the referee's settings are changed." in ready.campaign.stored.log()
    assert b"To: toad@example.org" in (ready.packets.folder(Side.TODE) / "message.eml").read_bytes()


@pytest.mark.slow
def test_a_mailing_that_an_undo_reopens_has_its_words_again(packets, campaign, drafts):
    campaign.mail(next_weeks=5, due="soon", note={"Tode": "Sorry"})
    campaign.undo()
    assert structs.astuple(packets.typed)[:3] == (5, "soon", {Side.TODE: "Sorry"})
    packets.set_note(Side.TODE, "")
    assert structs.astuple(packets.typed)[:3] == (5, "soon", {})
