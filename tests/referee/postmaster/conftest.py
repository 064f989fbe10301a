import pytest

from tests.post.mail.dovecot import serving_imap
from tests.post.mail.mail_server import serving
from tests.referee.postmaster.post_room import PostRoom
from workbench.post.mail.message import packet_mails


@pytest.fixture(scope="session")
def servers(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("post-office")) as office, serving_imap() as mailbox:
        yield office, mailbox


@pytest.fixture
def new_room(tmp_path, servers):
    office, mailbox = servers
    office.reset()
    mailbox.empty()
    return lambda folder="pond", **options: PostRoom(tmp_path / folder, office, mailbox, **options)


@pytest.fixture
def small_packets(monkeypatch):
    """The letter alone: drawing the charts is most of a mailing's time."""

    def packet(view, enclosures=None):
        letter = view.letter
        return packet_mails(view, letter, f"Due {letter.due}\n{letter.note}\n{' '.join(letter.press)}\n", {})

    monkeypatch.setattr("workbench.post.packet.packet", packet)
    monkeypatch.setattr("workbench.post.chart.chart_pdf", lambda view: b"")


@pytest.fixture
def room(new_room, small_packets):
    """The opening packets have gone."""
    room = new_room()
    room.packets = dict(zip(("Phrog", "Tode"), room.round(), strict=True))
    return room
