"""Closing a mailing and writing its packets."""

from collections.abc import Mapping
from datetime import datetime
from pathlib import Path

from msgspec import Struct, structs

from workbench.campaign.forecast import outlooks
from workbench.campaign.journal import Journal
from workbench.campaign.views import view_of
from workbench.campaign.week.orders.agenda import close_mailing
from workbench.errors import Illegal
from workbench.files import legible
from workbench.intel.view import PlayerView
from workbench.ledger.folders import OUTBOX, REFEREE, of_mailing
from workbench.ledger.keys import publish
from workbench.ledger.ledger import Ledger
from workbench.ledger.records import CampaignRecord, Closed, CoverNote
from workbench.post.mail.message import mailbox_of
from workbench.referee import chronicle, history
from workbench.referee.post import deadlines, notices
from workbench.referee.post.sending import Dispatch, digest, dispatches_of
from workbench.rules.sides import PLAYERS, Side

MOST_WEEKS = 200
MOST_NOTE = 20_000


class Mailing(Struct, frozen=True):
    number: int
    folders: dict[Side, Path]
    """Each player's packet."""
    secret_chart: Path
    warnings: tuple[str, ...]


def last_cover(ledger: Ledger) -> CoverNote | None:
    """What went out with the last packets. None before the opening ones."""
    return ledger.register.coverings.get(ledger.head.anchor)


def covering_for(
    ledger: Ledger,
    next_weeks: int | None,
    due: str | None,
    notes: Mapping[Side, str] | None,
    now: datetime | None = None,
) -> CoverNote:
    """What is not given stays as it was for a mailing already closed. A new one keeps the weeks, and
    gets the deadline that comes round next.
    """
    world, register = ledger.world, ledger.register
    last, schedule, now = last_cover(ledger), register.post.schedule, now or deadlines.now()
    cover = last or CoverNote()
    if world.is_mid_mailing:
        went_out = any(mailing == world.mailing for mailing, _ in register.published)
        cover = CoverNote(cover.next_weeks, corrected=went_out)
    if (world.is_mid_mailing or last is None) and not world.outcome:
        time = deadlines.next_deadline(last.deadline if last else None, schedule, now)
        cover = structs.replace(
            cover, due=deadlines.time_text(time, schedule) if time else None, deadline=time
        )
    if next_weeks is not None and not 1 <= next_weeks <= MOST_WEEKS:
        raise Illegal(f"A mailing covers from 1 to {MOST_WEEKS} weeks, not {next_weeks}.")
    if len(due or "") > 200 or any(len(note) > MOST_NOTE for note in (notes or {}).values()):
        raise Illegal(f"A due date may have 200 characters, and a note {MOST_NOTE:,}.")
    notes = {**cover.notes, **(notes or {})}
    return structs.replace(
        cover if due is None else _with_due(cover, " ".join(legible(due).split()), register, now),
        next_weeks=next_weeks or cover.next_weeks,
        notes={side: legible(notes[side]) for side in PLAYERS if notes.get(side)},
    )


def _with_due(cover: CoverNote, words: str, register: CampaignRecord, now: datetime) -> CoverNote:
    """Where the postmaster will hold the players to a time, they are told it in full, with its zone."""
    if words == cover.due:
        return cover
    post = register.post
    time = deadlines.deadline_in(words, post.schedule, now)
    if time and (post.mailbox or post.schedule.zone):
        words = deadlines.time_text(time, post.schedule)
    return structs.replace(cover, due=words or None, deadline=time)


def deadline_warnings(ledger: Ledger, cover: CoverNote, now: datetime) -> list[str]:
    if ledger.register.post.mailbox is None or ledger.world.outcome:
        return []
    if cover.deadline is None and cover.due:
        return [f'"{cover.due}" names no day and hour, such as 15 March 18:00, so no deadline is kept.']
    return (
        [f"The deadline, {cover.due}, has passed already."] if cover.deadline and cover.deadline < now else []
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


def mail(ledger: Ledger, cover: CoverNote, now: datetime | None = None) -> Mailing:
    """The mailing is closed only if every file could be written."""
    from workbench.post.chart import chart_pdf
    from workbench.post.packet import packet, warnings

    views = {side: packet_view(ledger, side, cover) for side in PLAYERS}
    number = views[PLAYERS[0]].mailing
    folders = {side: packet_folder(ledger, number, side) for side in PLAYERS}
    enclosed = chronicle.enclosures(ledger)
    packets = {side: packet(views[side], enclosed) for side in PLAYERS}
    for side, packed in packets.items():
        packed |= {
            name: one.message for name, one in dispatches_of(ledger.register, number, side, packed).items()
        }
    files = {folders[side] / name: data for side in PLAYERS for name, data in packets[side].items()}
    secret_chart = secret_chart_path(ledger, number)
    files[secret_chart] = chart_pdf(history.view_at(ledger, None))
    close(ledger, cover, files)
    notes = [note for view in views.values() for note in warnings(view)]
    notes += deadline_warnings(ledger, cover, now or deadlines.now())
    return Mailing(number, folders, secret_chart, tuple(notes))


def close(ledger: Ledger, cover: CoverNote, files: Mapping[Path, bytes]) -> None:
    world = ledger.world
    number = world.reported_mailing
    with ledger.writing(f"Mailing {number} is written.") as change:
        anchor, post = ledger.head.anchor, change.register.post
        post.notices = notices.all_notices(ledger)
        if world.is_mid_mailing:
            publish(change.register, world.mailing)
            anchor = change.add(Closed(), close_mailing(world), Journal(world.week - 1)).id
        change.register.coverings[anchor] = cover
        post.packets_to_send = anchor if files and post.mailbox and post.schedule.play else None
        for path in (path for side in PLAYERS for path in _mails(ledger, number, side) if files):
            change.files.remove(path)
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
    check_addresses(register)
    cover, enclosed = register.coverings[ledger.head.anchor], chronicle.enclosures(ledger)
    packets = {side: packet(packet_view(ledger, side, cover), enclosed) for side in PLAYERS}
    found = (dispatches_of(register, world.mailing - 1, side, files) for side, files in packets.items())
    return [dispatch for mails in found for dispatch in mails.values()]


def unsent(ledger: Ledger) -> list[Side]:
    """Those whose packet, as it lies in the outbox, is not known to have gone by the mail server."""
    latest = {(sent.mailing, sent.side, sent.part): sent for sent in ledger.register.sent}
    gone = {sent.digest for sent in latest.values() if sent.sure and not sent.bounced}
    mails = {side: _mails(ledger, ledger.world.reported_mailing, side) for side in PLAYERS}
    return [side for side in PLAYERS if any(digest(mail.read_bytes()) not in gone for mail in mails[side])]


def _mails(ledger: Ledger, mailing: int, side: Side) -> list[Path]:
    folder = packet_folder(ledger, mailing, side)
    return [
        path for name in ("message.eml", "message-[0-9]*.eml") for path in folder.glob(name) if path.is_file()
    ]


def check_addresses(register: CampaignRecord) -> None:
    addresses = {side: register.player(side).email for side in PLAYERS}
    if missing := [side for side in PLAYERS if not addresses[side]]:
        raise Illegal(f"There is no e-mail address for {' or '.join(missing)}.")
    if len(set(map(mailbox_of, addresses.values()))) == 1:
        raise Illegal(
            f"Both sides have the address {addresses[PLAYERS[0]]}: one player would see both packets."
        )
