"""Closing a mailing, writing its packets and sending them."""

import hashlib
from collections.abc import Mapping
from email.utils import parseaddr
from pathlib import Path

from msgspec import Struct, structs

from workbench.campaign.forecast import outlooks
from workbench.campaign.journal import Journal
from workbench.campaign.views import view_of
from workbench.campaign.week.orders.agenda import close_mailing
from workbench.errors import Illegal, Refusal, Stale
from workbench.files import legible
from workbench.intel.view import PlayerView
from workbench.ledger.folders import OUTBOX, REFEREE, of_mailing
from workbench.ledger.keys import publish
from workbench.ledger.ledger import Ledger
from workbench.ledger.records import CampaignRecord, Closed, CoverNote, Sent
from workbench.post.mail.smtp import deliver
from workbench.referee import chronicle, history
from workbench.rules.sides import PLAYERS, Side

MOST_WEEKS = 200
MOST_NOTE = 20_000


class Mailing(Struct, frozen=True):
    number: int
    folders: dict[Side, Path]
    """Each player's packet."""
    secret_chart: Path
    warnings: tuple[str, ...]


class Dispatch(Struct, frozen=True):
    """One packet, and where it is to go."""

    mailing: int
    side: Side
    address: str
    message: bytes
    sent: bool

    def __str__(self) -> str:
        state = " (already sent)" if self.sent else ""
        return (
            f"{self.side}'s packet {self.mailing}, {len(self.message) // 1024:,} kB, to {self.address}{state}"
        )

    __repr__ = __str__


def covering_for(
    ledger: Ledger, next_weeks: int | None, due: str | None, notes: Mapping[Side, str] | None
) -> CoverNote:
    """What is not given stays as it was for a mailing already closed. A new one keeps only the weeks."""
    world, register = ledger.world, ledger.register
    cover = register.coverings.get(ledger.head.anchor, CoverNote())
    if world.is_mid_mailing:
        went_out = any(mailing == world.mailing for mailing, _ in register.published)
        cover = CoverNote(cover.next_weeks, corrected=went_out)
    if next_weeks is not None and not 1 <= next_weeks <= MOST_WEEKS:
        raise Illegal(f"A mailing covers from 1 to {MOST_WEEKS} weeks, not {next_weeks}.")
    if len(due or "") > 200 or any(len(note) > MOST_NOTE for note in (notes or {}).values()):
        raise Illegal(f"A due date may have 200 characters, and a note {MOST_NOTE:,}.")
    notes = {**cover.notes, **(notes or {})}
    return structs.replace(
        cover,
        next_weeks=next_weeks or cover.next_weeks,
        due=cover.due if due is None else " ".join(legible(due).split()) or None,
        notes={side: legible(notes[side]) for side in PLAYERS if notes.get(side)},
    )


def packet_view(ledger: Ledger, side: Side, cover: CoverNote) -> PlayerView:
    """The view that this side's packet would be made from, were the mailing closed now."""
    view, register = history.view_at(ledger, side), ledger.spare_register()
    if not view.letter:
        publish(register, view.mailing)
        letter = history.letter(ledger, register, side, view.mailing, ledger.head.anchor, cover)
        view = structs.replace(view_of(close_mailing(ledger.world), side), weeks=view.weeks, letter=letter)
    return covered(structs.replace(view, outlooks=outlooks(view)), cover)


def covered(view: PlayerView, cover: CoverNote) -> PlayerView:
    """A packet's view with these words of the referee's in its letter."""
    assert view.letter and view.side
    note = cover.notes.get(view.side, "")
    letter = structs.replace(view.letter, next_weeks=cover.next_weeks, due=cover.due, note=note)
    return structs.replace(view, letter=letter)


def mail(ledger: Ledger, cover: CoverNote) -> Mailing:
    """The mailing is closed only if every file could be written."""
    from workbench.post.chart import chart_pdf
    from workbench.post.packet import packet, warnings

    views = {side: packet_view(ledger, side, cover) for side in PLAYERS}
    number = views[PLAYERS[0]].mailing
    folders = {side: packet_folder(ledger, number, side) for side in PLAYERS}
    enclosed = chronicle.enclosures(ledger)
    packets = {side: packet(views[side], enclosed) for side in PLAYERS}
    files = {folders[side] / name: data for side in PLAYERS for name, data in packets[side].items()}
    secret_chart = secret_chart_path(ledger, number)
    files[secret_chart] = chart_pdf(history.view_at(ledger, None))
    close(ledger, cover, files)
    return Mailing(
        number, folders, secret_chart, tuple(note for view in views.values() for note in warnings(view))
    )


def close(ledger: Ledger, cover: CoverNote, files: Mapping[Path, bytes]) -> None:
    world = ledger.world
    number = world.reported_mailing
    with ledger.writing(f"Mailing {number} is written.") as change:
        anchor = ledger.head.anchor
        if world.is_mid_mailing:
            publish(change.register, world.mailing)
            anchor = change.add(Closed(), close_mailing(world), Journal(world.week - 1)).id
        change.register.coverings[anchor] = cover
        for path, data in files.items():
            change.files.write(path, data)


def packet_folder(ledger: Ledger, mailing: int, side: Side) -> Path:
    return of_mailing(ledger.folder, OUTBOX, mailing) / side


def secret_chart_path(ledger: Ledger, mailing: int) -> Path:
    return of_mailing(ledger.folder, REFEREE, mailing) / "chart-SECRET.pdf"


def dispatches(ledger: Ledger) -> list[Dispatch]:
    """Who gets what. Each message is made afresh, so a file in the wrong folder cannot go."""
    from workbench.post.packet import packet

    world, register = ledger.world, ledger.register
    if world.is_mid_mailing or ledger.head.anchor not in register.coverings:
        raise Illegal("There are no packets for the campaign as it stands. Write them with mail first.")
    addresses, enclosed = _addresses(register), chronicle.enclosures(ledger)
    found = []
    for side in PLAYERS:
        view = packet_view(ledger, side, register.coverings[ledger.head.anchor])
        message = packet(view, enclosed)["message.eml"]
        record = Sent(world.mailing - 1, side, addresses[side], hashlib.sha256(message).hexdigest())
        found.append(Dispatch(record.mailing, side, record.address, message, record in register.sent))
    return found


def send(ledger: Ledger, password: str | None, planned: list[Dispatch]) -> list[Dispatch]:
    """Sends what has not gone yet, and records each as it goes."""
    server, failures, gone = ledger.register.server, [], []
    if server is None:
        raise Illegal(
            "No mail server is set up. Set one up, or open each packet's message.eml in your mail program."
        )
    for dispatch in (dispatch for dispatch in planned if not dispatch.sent):
        try:
            with ledger.writing(f"Sent: {dispatch}.") as change:
                deliver(dispatch.message, server, password)
                digest = hashlib.sha256(dispatch.message).hexdigest()
                change.register.sent.append(Sent(dispatch.mailing, dispatch.side, dispatch.address, digest))
            gone.append(dispatch)
        except Stale:
            raise
        except Refusal as refusal:
            failures.append(f"{dispatch.side}'s packet was not sent. {refusal}")
    if failures:
        went = [f"{dispatch.side}'s packet was sent." for dispatch in gone]
        raise Refusal("\n".join([*failures, *went, "Send again, and only what is left will go."]))
    return gone


def _addresses(register: CampaignRecord) -> dict[Side, str]:
    addresses = {side: register.player(side).email or "" for side in PLAYERS}
    if missing := [side for side in PLAYERS if not addresses[side]]:
        raise Illegal(f"There is no e-mail address for {' or '.join(missing)}.")
    if len({parseaddr(address)[1].casefold() for address in addresses.values()}) == 1:
        raise Illegal(
            f"Both sides have the address {addresses[PLAYERS[0]]}: one player would see both packets."
        )
    return addresses
