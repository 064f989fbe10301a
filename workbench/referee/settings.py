"""Addresses, passwords, paper, mail servers and postmaster: what the referee sets outside the game."""

from datetime import timedelta
from enum import StrEnum
from typing import Literal, TypeVar

from msgspec import Struct, structs

from workbench.errors import Illegal
from workbench.files import legible
from workbench.ledger import keys
from workbench.ledger.ledger import Ledger, Transaction
from workbench.ledger.post_records import HaltAt, Schedule, StandIn
from workbench.ledger.records import CampaignRecord, Player
from workbench.post.mail.message import address, mailbox_of
from workbench.post.mail.server import MailServer
from workbench.referee.post import deadlines
from workbench.rules.sides import PLAYERS, Side

Span = str | timedelta
_Choice = TypeVar("_Choice", bound=StrEnum)

PAPERS = ("Letter", "A4")


class Settings(Struct, frozen=True):
    """None leaves a setting as it is. Empty text clears an address or host, and restores a password."""

    side: Side | None = None
    """Whose address and password these are. None is the referee."""
    email: str | None = None
    password: str | None = None
    paper: str | None = None
    server: MailServer | None = None
    mailbox: MailServer | None = None
    folder: str | None = None
    schedule: Schedule | None = None
    deadline: str | None = None
    """A new one for the open mailing. The packets that went out still give the old."""


def change(ledger: Ledger, *changes: Settings) -> None:
    """All of them or none."""
    whose = " and ".join(f"{new.side or 'the referee'}'s" for new in changes)
    with ledger.writing(f"{whose[:1].upper()}{whose[1:]} settings are changed.") as entry:
        for new in changes:
            _apply(entry.register, new)
            if new.deadline is not None:
                _move_deadline(entry, new.deadline)


def _apply(register: CampaignRecord, new: Settings) -> None:
    if new.side:
        register.players[new.side] = _changed(register.player(new.side), new)
    elif new.email is not None:
        register.referee_email = checked_address(new.email)
    if new.paper is not None:
        register.paper = _paper(new.paper)
    if new.server is not None:
        register.server = _server(new.server)
    post = register.post
    if new.mailbox is not None:
        post.mailbox = _server(new.mailbox)
        if post.mailbox and not post.mailbox.user:
            raise Illegal("The server that keeps your mail (IMAP) needs a user name.")
        post.since = (post.since or deadlines.now()) if post.mailbox else None
    if new.folder is not None:
        post.folder = " ".join(legible(new.folder).split()) or "INBOX"
    post.schedule = new.schedule or post.schedule


def _move_deadline(change: Transaction, typed: str) -> None:
    register = change.register
    time = deadlines.deadline_in(typed, register.post.schedule, deadlines.now())
    if typed.strip() and time is None:
        raise Illegal(f'"{legible(typed)}" is not a day and an hour, such as 15 March 18:00.')
    if change.anchor not in register.coverings:
        raise Illegal("The first deadline goes with the opening packets. Give it when you write them.")
    register.coverings[change.anchor] = structs.replace(register.coverings[change.anchor], deadline=time)


def schedule_with(
    old: Schedule,
    zone: str | None = None,
    every: Span | None = None,
    remind: Span | None = None,
    grace: Span | None = None,
    delay: Span | None = None,
    play: bool | None = None,
    stand_in: str | None = None,
    halt_at: str | None = None,
) -> Schedule:
    """From the referee's words. None leaves a setting as it is."""

    def minutes(typed: Span | None, kept: int) -> int:
        return kept if typed is None else deadlines.minutes_in(typed)

    return Schedule(
        old.zone if zone is None else deadlines.zone_named(zone) if zone.strip() else None,
        minutes(every, old.every),
        minutes(remind, old.remind),
        minutes(grace, old.grace),
        minutes(delay, old.delay),
        old.play if play is None else play,
        old.stand_in if stand_in is None else _one_of(StandIn, stand_in),
        old.halt_at if halt_at is None else _one_of(HaltAt, halt_at),
    )


def _one_of(kind: type[_Choice], typed: str) -> _Choice:
    try:
        return kind(" ".join(typed.casefold().replace("-", " ").split()))
    except ValueError:
        raise Illegal(f'The choices are {", ".join(kind)}, not "{typed}".') from None


def warnings(register: CampaignRecord) -> list[str]:
    """What is allowed, as when one person tries both sides, but would spoil a real campaign."""
    phrog, tode = (mailbox_of(register.player(side).email) for side in PLAYERS)
    found = (
        ["Both sides have one address, so no packet will be sent to it."] if phrog and phrog == tode else []
    )
    if len({keys.password(register, side).casefold() for side in PLAYERS}) == 1:
        found.append("Both sides have one password, so each player can give the other's orders.")
    return found


def checked_address(typed: str | None) -> str | None:
    typed = (typed or "").strip()
    if typed and not address(typed):
        raise Illegal(f'"{" ".join(typed.split())}" is not one e-mail address.')
    return typed or None


def _changed(player: Player, new: Settings) -> Player:
    if new.password and not (new.password.replace("-", "").isalnum() and len(new.password) <= 60):
        raise Illegal("A password is up to 60 letters, digits and hyphens, so that mail cannot garble it.")
    return Player(
        player.email if new.email is None else checked_address(new.email),
        player.password if new.password is None else new.password or None,
    )


def _paper(typed: str) -> str:
    for size in PAPERS:
        if size.casefold() == typed.strip().casefold():
            return size
    raise Illegal(f'The paper is Letter or A4, not "{typed}".')


def _server(server: MailServer) -> MailServer | None:
    if not (0 < server.port < 65536 and server.security in ("starttls", "tls")):
        raise Illegal('A mail server has a port from 1 to 65535, and its security is "starttls" or "tls".')
    if any(legible(text) != text for text in (server.host, server.user or "", server.ca_file or "")):
        raise Illegal("The mail server's host, user or certificate has a letter that cannot be read.")
    security: Literal["tls", "starttls"] = "tls" if server.begins_with_tls else "starttls"
    return (
        structs.replace(server, host=server.host.strip(), security=security) if server.host.strip() else None
    )
