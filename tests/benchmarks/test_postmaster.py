from tests.post.mail.dovecot import serving_imap
from tests.referee.postmaster.conftest import new_room, servers, small_packets  # noqa: F401
from tests.referee.postmaster.post_room import PostRoom


def test_a_round_with_nothing_new_in_a_full_mailbox(new_room, small_packets, tmp_path, timed, figure):  # noqa: F811
    empty = new_room()
    with serving_imap() as mailbox:
        for number in range(10_000):
            mailbox.deliver(
                f"From: friend{number}@example.com\nSubject: News {number}\n\n{'Talk. ' * 300}".encode()
            )
        full = PostRoom(tmp_path / "full", empty.office, mailbox)
        (first,) = timed(full.round, rounds=1)
        empty.round()
        assert full.postmaster.round() == empty.postmaster.round() == []
        among_many, alone = timed(full.postmaster.round, empty.postmaster.round, rounds=21)
    detail = f"{among_many * 1000:.0f} ms against {alone * 1000:.0f} ms; the first round took {first:.1f} s"
    figure(
        "a round with nothing new among 10,000 mails, against an empty mailbox",
        among_many / alone,
        at_most=2,
        detail=detail,
    )
