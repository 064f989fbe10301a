"""What sending and fetching share: a server's settings, its certificate, and the ways in which it fails."""

import ssl
from enum import Enum, auto
from typing import Annotated, Literal

import idna
from msgspec import Meta, Struct

from workbench.errors import Refusal
from workbench.files import cause
from workbench.post.captions import one_line

TIMEOUT_SECONDS = 60
_TLS_PORTS = (465, 993)


class MailServer(Struct, frozen=True, forbid_unknown_fields=True):
    """It has no field for a password, so none can be stored."""

    host: str
    port: Annotated[int, Meta(ge=1, le=65535)] = 587
    user: str | None = None
    security: Literal["starttls", "tls"] = "starttls"
    ca_file: str | None = None
    """A certificate to trust in place of the system's, for a private server."""

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"

    @property
    def begins_with_tls(self) -> bool:
        """Ports 465 and 993 mean that, whatever else is set (RFC 8314)."""
        return self.security == "tls" or self.port in _TLS_PORTS


class MailFault(Enum):
    SERVER = auto()
    """The server is out of reach, busy or wrongly set up. The same mail can be tried again."""
    LATER = auto()
    """The server puts off this mail, and may take others."""
    PASSWORD = auto()
    """Another try could lock the account."""
    FOR_GOOD = auto()
    """The server will never take this mail."""
    MAY_HAVE_GONE = auto()


class MailFailure(Refusal):
    def __init__(self, message: str, fault: MailFault = MailFault.SERVER) -> None:
        super().__init__(message)
        self.fault = fault


def ascii_domain(domain: str) -> str:
    """By IDNA 2008. Python's own codec is of 2003, and would make straße.de the other domain strasse.de."""
    return domain if domain.isascii() else idna.encode(domain, uts46=True).decode()


def checked_host(server: MailServer, password: str | None) -> str:
    """The name to connect to, if the settings are fit to try."""
    try:
        host = ascii_domain(server.host)
        host.encode("idna")
    except UnicodeError:
        host = ""
    if not host.strip() or not host.isprintable() or not 0 < server.port < 65536:
        raise MailFailure(f'"{one_line(str(server))}" is not the name and port of a mail server.')
    if server.user and password is None:
        raise MailFailure(f"The mail server {server} needs the password of {server.user}.")
    if not (login := f"{server.user}{password}").isascii() or not login.isprintable():
        raise MailFailure(
            "The mail server's user name and password must be in plain English letters and signs."
        )
    return host


def trust(server: MailServer) -> ssl.SSLContext:
    try:
        return ssl.create_default_context(cafile=server.ca_file)
    except OSError as error:
        why = "it holds no certificate" if isinstance(error, ssl.SSLError) else cause(error)
        raise MailFailure(f"The certificate file {server.ca_file} cannot be used: {why}.") from error


def unreachable(server: MailServer, error: OSError, usual_ports: str) -> MailFailure:
    match error:
        case ssl.SSLCertVerificationError():
            why = f"has a certificate that cannot be trusted: {error.verify_message.rstrip('.')}."
        case ssl.SSLError():
            why = f"would not speak TLS. {usual_ports}"
        case TimeoutError():
            why = f"did not answer. {usual_ports}"
        case _:
            why = f"cannot be reached: {cause(error)}."
    return MailFailure(f"The mail server {server} {why}")


def wrong_password(server: MailServer, reply: str) -> MailFailure:
    return MailFailure(
        f"The mail server {server} did not accept the password of {server.user}: {one_line(reply)}\n"
        "Most providers want an app password here, not your usual one.",
        MailFault.PASSWORD,
    )
