"""Sends one message through the referee's mail server, always over verified TLS."""

import smtplib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from email import message_from_bytes
from email.message import Message
from email.utils import format_datetime, getaddresses, make_msgid

from workbench.post.captions import one_line
from workbench.post.mail.message import DRAFT_MARK, POLICY, address
from workbench.post.mail.server import (
    TIMEOUT_SECONDS,
    MailFailure,
    MailFault,
    MailServer,
    checked_host,
    trust,
    unreachable,
    wrong_password,
)

DATA_SECONDS = 600
"""RFC 5321, 4.5.3.2.6: a client that gives up sooner sends the same mail twice."""
_USUAL_PORTS = "Port 587 usually wants starttls, and port 465 tls."
_GREETING = "[127.0.0.1]"
"""A fixed one keeps the referee's computer's name out of the players' mail headers."""
_MECHANISMS = ("PLAIN", "LOGIN", "CRAM-MD5")


def deliver(
    message: bytes,
    server: MailServer,
    password: str | None,
    *,
    name: str | None = None,
    automatic: bool = False,
    date: datetime | None = None,
    before_data: Callable[[], None] = lambda: None,
) -> None:
    """Returns only if the server took the message.

    `name` begins its Message-ID, so that a mail sent again is known for the same. `before_data` is called at
    the last moment at which the mail has surely not gone.
    """
    mail = _stamped(message, server, name, date or datetime.now(UTC))
    if automatic:  # RFC 3834; the second header is Exchange's
        mail["Auto-Submitted"] = "auto-replied" if "In-Reply-To" in mail else "auto-generated"
        mail["X-Auto-Response-Suppress"] = "OOF, AutoReply"
    with _session(server, password) as session:
        _expect(session.mail(_mailboxes(mail, "From")[0]), server, "refused the sender", for_good=False)
        for to in _mailboxes(mail, "To"):
            _expect(session.rcpt(to), server, f"would not take mail for {to}")
        before_data()
        _expect(_data(session, server, mail.as_bytes()), server, "refused the message")


def try_login(server: MailServer, password: str | None) -> None:
    with _session(server, password):
        pass


def _stamped(message: bytes, server: MailServer, name: str | None, date: datetime) -> Message:
    mail = message_from_bytes(message, policy=POLICY)
    if not _mailboxes(mail, "To"):
        why = "The message has no address to go to. Set the player's e-mail address and mail again."
        raise MailFailure(why, MailFault.FOR_GOOD)
    if not _mailboxes(mail, "From"):
        if not (own := address(server.user or "")):
            raise MailFailure("The message has no sender. Set the referee's e-mail address and mail again.")
        del mail["From"]
        mail.set_raw("From", own)
    for header in (DRAFT_MARK, "Date", "Message-ID"):
        del mail[header]
    domain = _mailboxes(mail, "From")[0].rpartition("@")[2]
    mail["Date"] = format_datetime(date)
    mail.set_raw("Message-ID", f"<{name}@{domain}>" if name else make_msgid(domain=domain))
    return mail


def _mailboxes(mail: Message, header: str) -> list[str]:
    return [mailbox for _, mailbox in getaddresses(mail.get_all(header, [])) if "@" in mailbox]


@contextmanager
def _session(server: MailServer, password: str | None) -> Iterator[smtplib.SMTP]:
    host = checked_host(server, password)
    try:
        with closing(_connect(host, server)) as session:
            _secure(session, server)
            if server.user:
                _log_in(session, server, password or "")
            yield session
            with suppress(OSError):  # the work is done, so a rude farewell is no failure
                session.quit()
    except OSError as error:
        raise _explained(error, server) from error


def _connect(host: str, server: MailServer) -> smtplib.SMTP:
    if server.begins_with_tls:
        return smtplib.SMTP_SSL(host, server.port, _GREETING, timeout=TIMEOUT_SECONDS, context=trust(server))
    return smtplib.SMTP(host, server.port, _GREETING, timeout=TIMEOUT_SECONDS)


def _secure(session: smtplib.SMTP, server: MailServer) -> None:
    session.ehlo_or_helo_if_needed()
    if not server.begins_with_tls:
        if not session.has_extn("starttls"):
            raise MailFailure(f"The mail server {server} does not offer TLS, so nothing was sent.")
        session.starttls(context=trust(server))
        session.ehlo_or_helo_if_needed()


def _log_in(session: smtplib.SMTP, server: MailServer, password: str) -> None:
    """By one mechanism. `SMTP.login` would try a wrong password with each, and so help lock the account."""
    offered = session.esmtp_features.get("auth", "").upper().split()
    mechanism = next((name for name in _MECHANISMS if name in offered), None)
    if mechanism is None:
        raise MailFailure(
            f"The mail server {server} takes no password, so the workbench cannot sign in to it."
        )
    session.user, session.password = server.user or "", password
    session.auth(mechanism, getattr(session, f"auth_{mechanism.lower().replace('-', '_')}"))


def _data(session: smtplib.SMTP, server: MailServer, mail: bytes) -> tuple[int, bytes]:
    assert session.sock
    session.sock.settimeout(DATA_SECONDS)
    try:
        reply = session.data(mail)
    except smtplib.SMTPDataError as error:
        return error.smtp_code, _words(error.smtp_error).encode()
    except OSError:
        reply = -1, b""
    if reply[0] < 200:
        raise MailFailure(
            f"The mail server {server} did not say whether it took the mail, so it may have gone. "
            "Sent again, it keeps its Message-ID, and most mail programs show it once.",
            MailFault.MAY_HAVE_GONE,
        )
    session.sock.settimeout(TIMEOUT_SECONDS)
    return reply


def _expect(reply: tuple[int, bytes | str], server: MailServer, what: str, for_good: bool = True) -> None:
    code, words = reply
    if 400 <= code < 500:
        why = f"The mail server {server} {what} for now: {code} {_words(words)}\nTry again later."
        raise MailFailure(why, MailFault.LATER)
    if not 200 <= code < 300:
        fault = MailFault.FOR_GOOD if for_good and code != 530 else MailFault.SERVER
        raise MailFailure(f"The mail server {server} {what}: {code} {_words(words)}", fault)


def _explained(error: OSError, server: MailServer) -> MailFailure:
    who = f"The mail server {server}"
    match error:
        case smtplib.SMTPResponseException() if 400 <= error.smtp_code < 500:
            reply = f"{error.smtp_code} {_words(error.smtp_error)}"
            return MailFailure(f"{who} cannot serve you for now: {reply}\nTry again later.")
        case smtplib.SMTPAuthenticationError():
            return wrong_password(server, _words(error.smtp_error))
        case smtplib.SMTPResponseException():
            return MailFailure(f"{who} refused: {error.smtp_code} {_words(error.smtp_error)}")
        case smtplib.SMTPServerDisconnected():
            return MailFailure(f"{who} hung up or did not answer. {_USUAL_PORTS}")
        case smtplib.SMTPException():
            return MailFailure(f"{who} cannot be used: {error}")
    return unreachable(server, error, _USUAL_PORTS)


def _words(reply: bytes | str) -> str:
    return one_line(reply.decode(errors="replace") if isinstance(reply, bytes) else reply)
