from email.message import EmailMessage

import pytest

from tests.post.mail.mail_server import PASSWORD
from tests.referee.postmaster.post_room import text_of, to
from workbench import Campaign, Refusal

pytestmark = pytest.mark.slow


def both_in(room, phrog="no new orders", tode="no new orders"):
    room.order("Phrog", phrog)
    room.order("Tode", tode)
    room.round()


def past_the_grace(room):
    room.now = room.campaign.post.deadline
    room.wait(hours=1)


def test_it_plays_when_both_have_had_time_for_second_thoughts_and_then_backs_up_and_sends(room, tmp_path):
    both_in(room)
    room.wait(minutes=59)
    room.order("Tode", "build 1 Moa")
    room.round()
    room.wait(minutes=59)
    assert room.round() == []
    room.wait(minutes=1)
    packets = room.round()
    assert to(packets) == ["Phrog", "Tode"]
    assert "Due Monday 18 March 2041, 18:00 Europe/London (UTC+00:00)" in text_of(packets[0])
    assert (room.campaign.mailing, room.campaign.week) == (2, 3)
    assert Campaign.restore(room.folder / "backups" / "mailing-001.zip", tmp_path / "again").week == 3
    assert room.round() == []


def test_only_the_late_player_is_reminded_and_only_once(room):
    room.order("Phrog", "build 1 Moa")
    room.order("Tode", "Referee: soon")
    room.round()
    room.wait(days=6, hours=8, minutes=59)
    assert room.round() == []
    room.wait(minutes=1)
    (reminder,) = room.round()
    assert to([reminder]) == ["Tode"]
    assert "due Monday 11 March 2041, 18:00 Europe/London" in text_of(reminder)
    room.wait(hours=24, minutes=59)
    assert (room.round(), room.campaign.mailing) == ([], 1)


@pytest.mark.parametrize(
    ("stand_in", "words", "builds"),
    [("old orders", "went on as before", False), ("admiral", "the computer", True)],
)
def test_at_the_deadline_and_its_grace_the_stand_in_serves_and_only_that_side_is_told(
    room, stand_in, words, builds
):
    room.campaign.set_postmaster(stand_in=stand_in)
    room.order("Phrog", "no new orders")
    room.round()
    past_the_grace(room)
    phrogs, todes = map(text_of, room.round())
    assert (words in phrogs, words in todes) == (False, True)
    assert (len(room.campaign.rows("ships", "Tode")) > 1) == builds


@pytest.mark.parametrize("setting", [{"stand_in": "wait"}, {"play": False}], ids=str)
def test_if_he_has_not_turned_it_on_it_calls_him_once_and_plays_nothing(room, setting):
    room.campaign.set_postmaster(**setting)
    past_the_grace(room)
    (call,) = room.round()
    assert (to([call]), room.round(), room.campaign.week) == (["referee"], [], 1)
    assert "no orders from Phrog or Tode" in text_of(call)


def test_a_moved_deadline_holds(room):
    past_the_grace(room)
    room.campaign.set_postmaster(deadline="2041-03-14 12:00")
    assert (room.round(), room.campaign.status().due) == ([], "2041-03-14T12:00:00+00:00")


@pytest.mark.parametrize(
    ("kind", "halts"), [("all", 1), ("players", 1), ("stars", 1), ("large", 0), ("none", 0)]
)
def test_it_halts_at_the_kind_of_battle_that_he_chose_and_goes_on_after_his_ruling(room, kind, halts):
    room.campaign.set_postmaster(halt_at=kind)
    both_in(room, tode="Hunter: move W1")
    room.wait(hours=1)
    if halts:
        (call,) = room.round()
        assert "Rule on the battle at" in text_of(call) and "(50,50) in week 2" in room.campaign.status().next
        room.order("Phrog", "concede")
        assert "orders are fixed" in text_of(*room.round())
        room.campaign.run_week()
    assert (to(room.round()), room.campaign.week) == (["Phrog", "Tode"], 3)


def test_it_halts_at_the_week_of_a_correction_that_an_undo_set_aside(room):
    room.campaign.run(1, missing_ok=True)
    room.campaign.correct("Misread").add_ship("Phrog", "Spy", "Phrog")
    room.campaign.undo()
    with room.campaign.ledger.writing("The mailing is the postmaster's again.") as change:
        change.register.post.taken_back = None
    both_in(room)
    room.wait(hours=1)
    (call,) = room.round()
    assert "a correction of yours wait for week 2" in " ".join(text_of(call).split())
    room.campaign.run_week()
    assert (to(room.round()), room.campaign.week) == (["Phrog", "Tode"], 3)


def test_a_mailing_that_he_has_taken_back_is_his_and_its_new_packets_say_that_they_replace(room):
    both_in(room)
    room.wait(hours=1)
    first, _ = room.round()
    room.campaign.undo(2)
    assert (to(room.round()), room.campaign.week) == (["referee"], 1)
    room.campaign.run()
    room.campaign.mail()
    second, _ = room.round()
    assert second["Subject"].startswith("Replacement: ") and text_of(second).startswith(
        "This packet replaces"
    )
    assert second["Message-ID"] != first["Message-ID"]


def test_press_that_comes_alone_reaches_the_enemy_and_leaves_the_orders_standing(room):
    both_in(room, phrog="build 1 Moa\nPress: One.")
    room.order("Phrog", "Press: Two.")
    room.wait(hours=1)
    *_, todes = room.round()
    assert text_of(todes).endswith("One. Two.")
    assert "Moa" in {ship["type"] for ship in room.campaign.rows("ships", "Phrog")}


def bounce_of(packet, action="failed"):
    report = EmailMessage()
    report["From"], report["Subject"] = "MAILER-DAEMON@example.org", "Delivery Status Notification"
    status = f"Reporting-MTA: dns; example.org\n\nAction: {action}\nDiagnostic-Code: smtp; 552 Mailbox full\n"
    head = 'Content-Type: multipart/report; report-type=delivery-status; boundary="b"\n\n'
    parts = f"--b\nContent-Type: message/delivery-status\n\n{status}\n--b\nContent-Type: message/rfc822\n\n"
    return report.as_bytes().rstrip() + f"\n{head}{parts}".encode() + packet.as_bytes() + b"\n--b--\n"


def test_a_bounced_packet_is_shown_holds_up_the_deadline_and_can_be_sent_again(room):
    room.mailbox.deliver(bounce_of(room.packets["Phrog"], "delayed"))
    room.mailbox.deliver(bounce_of(room.packets["Tode"]))
    assert to(room.round()) == ["referee"]
    (notice,) = room.campaign.status().notices.values()
    assert "Tode's packet 0 to tode@example.org came back" in notice and "552 Mailbox full" in notice
    past_the_grace(room)
    assert (to(room.round()), room.campaign.week) == (["referee"], 1)
    assert [dispatch.side for dispatch in room.campaign.send(PASSWORD)] == ["Tode"]
    assert room.sent()[0]["Message-ID"] != room.packets["Tode"]["Message-ID"]
    assert room.campaign.status().notices == {}


def test_a_bounce_is_known_by_its_subject_if_the_message_id_was_changed(room):
    room.packets["Tode"].replace_header("Message-ID", "<other@example.org>")
    room.mailbox.deliver(bounce_of(room.packets["Tode"]))
    assert (to(room.round()), room.campaign.post.unsent()) == (["referee"], ["Tode"])
    room.mailbox.renumber()
    assert room.round() == []


def test_an_address_that_the_server_refuses_is_reported_and_not_tried_for_ever(room):
    both_in(room)
    room.wait(hours=1)
    room.office.refusing = {"phrog@example.org"}
    assert to(room.round()) == ["Tode", "referee"]
    assert room.round() == []
    assert "No such mailbox" in room.campaign.status().notices[1]


@pytest.mark.parametrize("reply", ["451 Try later", None], ids=["put off", "cut off"])
def test_what_the_sending_server_does_not_take_goes_in_a_later_round_under_the_same_id(room, reply):
    both_in(room)
    room.wait(hours=1)
    room.office.data_reply = reply
    (failure,) = [entry.text for entry in room.postmaster.round() if entry.failed]
    assert ("for now" if reply else "may have gone") in failure
    assert [dispatch.may_have_gone for dispatch in room.campaign.dispatches()] == [not reply] * 2
    unsure, room.office.data_reply = room.sent(), "250 OK"
    again = room.round()
    assert (to(again), room.campaign.week) == (["Phrog", "Tode"], 3)
    assert [mail["Message-ID"] for mail in again] == [mail["Message-ID"] for mail in unsure]


def test_nothing_is_played_while_the_mailbox_is_out_of_reach_and_no_mail_is_lost(room, monkeypatch):
    room.order("Phrog", "build 1 Moa")
    room.order("Tode", "build 1 Spy")
    past_the_grace(room)
    with monkeypatch.context() as patch:
        patch.setattr("workbench.post.mail.imap.MailFolder.whole", cut_off)
        failure, _ = room.postmaster.round()
    assert (failure.failed, room.campaign.week) == (True, 1)
    assert to(room.sent()) == ["referee"]
    assert to(room.round()) == ["Phrog", "Tode", "Phrog", "Tode"]


def cut_off(folder, uid):
    folder._client.socket().shutdown(2)
    return folder._client.fetch([uid], ["BODY.PEEK[]"])


def test_a_wrong_password_is_tried_once(room):
    postmaster = room.new_postmaster(password="wrong")
    logins = room.office.logins, room.mailbox.failed_logins()
    for _ in range(3):
        assert all("did not accept the password" in entry.text for entry in postmaster.round())
    assert (room.office.logins, room.mailbox.failed_logins(logins[1] + 1)) == (logins[0] + 1, logins[1] + 1)


def test_the_test_tries_both_servers_and_sends_nothing(room):
    assert [line.partition(",")[0] for line in room.campaign.test_servers(PASSWORD)] == [
        "Sending works",
        "Fetching works",
    ]
    imap = room.mailbox.settings
    room.campaign.set_mailbox(imap.host, room.mailbox.plain_port, security="starttls", ca_file=imap.ca_file)
    assert "Fetching works" in room.campaign.test_servers(PASSWORD)[1]
    for change, why in (({"ca_file": imap.ca_file, "folder": "Gmaes"}, "Gmaes"), ({}, "cannot be trusted")):
        room.campaign.set_mailbox(imap.host, imap.port, **change)
        with pytest.raises(Refusal, match=f"Sending works.*\nFetching does not work.*{why}"):
            room.campaign.test_servers(PASSWORD)
    assert room.sent() == []
