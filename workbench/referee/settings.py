"""Addresses, passwords, paper and the mail server: what the referee sets outside the game."""

from msgspec import Struct, structs

from workbench.errors import Illegal
from workbench.files import legible
from workbench.ledger.ledger import Ledger
from workbench.ledger.records import CampaignRecord, Player
from workbench.post.mail.message import address
from workbench.post.mail.smtp import MailServer
from workbench.rules.sides import Side

PAPERS = ("Letter", "A4")


class Settings(Struct, frozen=True):
    """None leaves a setting as it is. Empty text clears an address or host, and restores a password."""

    side: Side | None = None
    """Whose address and password these are. None is the referee."""
    email: str | None = None
    password: str | None = None
    paper: str | None = None
    server: MailServer | None = None


def change(ledger: Ledger, *changes: Settings) -> None:
    """All of them or none."""
    whose = " and ".join(f"{new.side or 'the referee'}'s" for new in changes)
    with ledger.writing(f"{whose[:1].upper()}{whose[1:]} settings are changed.") as entry:
        for new in changes:
            _apply(entry.register, new)


def _apply(register: CampaignRecord, new: Settings) -> None:
    if new.side:
        register.players[new.side] = _changed(register.player(new.side), new)
    elif new.email is not None:
        register.referee_email = checked_address(new.email)
    if new.paper is not None:
        register.paper = _paper(new.paper)
    if new.server is not None:
        register.server = _server(new.server)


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
    return structs.replace(server, host=server.host.strip()) if server.host.strip() else None
