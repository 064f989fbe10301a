"""Sends one message through the referee's mail server, always over verified TLS."""

import smtplib
import ssl
from contextlib import closing, suppress
from datetime import UTC, datetime
from email import message_from_bytes
from email.message import Message
from email.utils import format_datetime, getaddresses, make_msgid
from typing import Annotated, Literal

from msgspec import Meta, Struct

from workbench.errors import Refusal
from workbench.files import cause
from workbench.post.captions import one_line
from workbench.post.mail.message import DRAFT_MARK, POLICY, address

TIMEOUT_SECONDS = 60
PASSWORD_VARIABLE = "WORKBENCH_SMTP_PASSWORD"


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


def deliver(message: bytes, server: MailServer, password: str | None) -> None:
    """Returns only if the server took the message."""
    mail = _stamped(message, server)
    _check_settings(server, password)
    try:
        with closing(_connect(server)) as session:
            _send(session, mail, server, password)
    except OSError as error:
        raise Refusal(_explained(error, server)) from error


def _stamped(message: bytes, server: MailServer) -> Message:
    mail = message_from_bytes(message, policy=POLICY)
    if not _mailboxes(mail, "To"):
        raise Refusal("The message has no address to go to. Set the player's e-mail address and mail again.")
    if not _mailboxes(mail, "From"):
        if not (own := address(server.user or "")):
            raise Refusal("The message has no sender. Set the referee's e-mail address and mail again.")
        del mail["From"]
        mail.set_raw("From", own)
    for header in (DRAFT_MARK, "Date", "Message-ID"):
        del mail[header]
    mail["Date"] = format_datetime(datetime.now(UTC))
    mail["Message-ID"] = make_msgid(domain=_mailboxes(mail, "From")[0].rpartition("@")[2])
    return mail


def _mailboxes(mail: Message, header: str) -> list[str]:
    return [mailbox for _, mailbox in getaddresses(mail.get_all(header, [])) if "@" in mailbox]


def _check_settings(server: MailServer, password: str | None) -> None:
    if not server.host.strip() or not server.host.isprintable() or not 0 < server.port < 65536:
        raise Refusal(f'"{one_line(str(server))}" is not the name and port of a mail server.')
    if server.user and password is None:
        raise Refusal(f"The mail server {server} needs the password of {server.user}.")
    if not f"{server.user}{password}".isascii():
        raise Refusal("The mail server's user name and password must be in plain English letters and signs.")


def _trust(server: MailServer) -> ssl.SSLContext:
    try:
        return ssl.create_default_context(cafile=server.ca_file)
    except OSError as error:
        why = "it holds no certificate" if isinstance(error, ssl.SSLError) else cause(error)
        raise Refusal(f"The certificate file {server.ca_file} cannot be used: {why}.") from error


def _connect(server: MailServer) -> smtplib.SMTP:
    # A fixed greeting keeps the referee's computer's name out of the players' mail headers.
    host, port, greeting, trust = server.host, server.port, "[127.0.0.1]", _trust(server)
    try:
        if server.security == "tls":
            return smtplib.SMTP_SSL(host, port, greeting, timeout=TIMEOUT_SECONDS, context=trust)
        return smtplib.SMTP(host, port, greeting, timeout=TIMEOUT_SECONDS)
    except UnicodeError as error:
        raise Refusal(f'"{host}" is not the name of a mail server.') from error


def _send(session: smtplib.SMTP, mail: Message, server: MailServer, password: str | None) -> None:
    if server.security != "tls":
        session.ehlo()
        if not session.has_extn("starttls"):
            raise Refusal(f"The mail server {server} does not offer TLS, so nothing was sent.")
        session.starttls(context=_trust(server))
    if server.user:
        session.login(server.user, password or "")
    refused = session.sendmail(_mailboxes(mail, "From")[0], _mailboxes(mail, "To"), mail.as_bytes())
    if refused:
        raise smtplib.SMTPRecipientsRefused(refused)
    # The message has gone, so a rude farewell is no failure.
    with suppress(OSError):
        session.quit()


def _explained(error: OSError, server: MailServer) -> str:
    who = f"The mail server {server}"
    match error:
        case ssl.SSLCertVerificationError():
            return f"{who} has a certificate that cannot be trusted: {error.verify_message.rstrip('.')}."
        case ssl.SSLError():
            return f"{who} would not speak TLS. Port 587 usually wants starttls, and port 465 tls."
        case smtplib.SMTPAuthenticationError():
            return f"{who} did not accept the password of {server.user}: {_reply(error.smtp_error)}"
        case smtplib.SMTPRecipientsRefused():
            reasons = (f"{to}: {_reply(reply)}" for to, (_, reply) in error.recipients.items())
            return f"{who} would not take mail for {'; '.join(reasons)}"
        case smtplib.SMTPResponseException():
            return f"{who} refused the message: {error.smtp_code} {_reply(error.smtp_error)}"
        case smtplib.SMTPServerDisconnected():
            return f"{who} hung up or did not answer. Port 587 usually wants starttls, and port 465 tls."
        case smtplib.SMTPException():
            return f"{who} cannot be used: {error}"
    return f"{who} cannot be reached: {cause(error)}."


def _reply(words: bytes | str) -> str:
    return one_line(words.decode(errors="replace") if isinstance(words, bytes) else words)
