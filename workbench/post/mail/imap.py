"""Looks into one folder of the referee's mailbox, over verified TLS. It can change nothing there."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from email.parser import BytesHeaderParser
from typing import NamedTuple

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError, LoginError

from workbench.post.captions import one_line
from workbench.post.mail.incoming.envelope import Envelope, envelope_of
from workbench.post.mail.server import (
    TIMEOUT_SECONDS,
    MailFailure,
    MailServer,
    checked_host,
    trust,
    unreachable,
    wrong_password,
)

_USUAL_PORTS = "Port 993 wants tls, and port 143 starttls."
_FOR_NOW = re.compile(
    r"\[(?:UNAVAILABLE|INUSE|LIMIT|SERVERBUG)\]|too many (?:simultaneous|connections)", re.I
)
"""RFC 5530's codes for a refusal that says nothing of the password, and Gmail's words for one."""


class ListedMail(NamedTuple):
    uid: int
    arrived: datetime
    size: int
    envelope: Envelope


class MailFolder:
    """It is opened read-only and read with PEEK, so no mail is marked as read."""

    def __init__(self, client: IMAPClient, name: str) -> None:
        self._client = client
        client.normalise_times = False
        state = client.select_folder(name, readonly=True)
        self.validity: int = state[b"UIDVALIDITY"]
        """When it changes, the server has numbered the mails afresh."""
        self._next_uid: int | None = state.get(b"UIDNEXT")

    def uids_after(self, last: int) -> list[int]:
        if self._next_uid is not None and self._next_uid <= last + 1:
            return []
        # `n:*` takes in the last mail even if its number is below n (RFC 3501, 6.4.8).
        return sorted(uid for uid in self._client.search(["UID", f"{last + 1}:*"]) if uid > last)

    def holding(self, uids: list[int], *words: str) -> set[int]:
        """Those in which the server finds all these words."""
        texts = (term for word in words for term in ("TEXT", word))
        return set(self._client.search(["UID", f"{uids[0]}:{uids[-1]}", *texts]))

    def headers(self, uids: list[int]) -> list[ListedMail]:
        found = self._client.fetch(uids, ["INTERNALDATE", "RFC822.SIZE", "BODY.PEEK[HEADER]"])
        return [
            ListedMail(
                uid,
                (fields[b"INTERNALDATE"] or datetime.now(UTC)).astimezone(UTC),
                fields[b"RFC822.SIZE"],
                envelope_of(BytesHeaderParser().parsebytes(header)),
            )
            for uid, fields in sorted(found.items())
            if (header := fields.get(b"BODY[HEADER]"))
        ]

    def whole(self, uid: int) -> bytes | None:
        """None if it has been deleted since it was listed."""
        mail: bytes | None = self._client.fetch([uid], ["BODY.PEEK[]"]).get(uid, {}).get(b"BODY[]")
        return mail


@contextmanager
def mail_folder(server: MailServer, password: str | None, name: str) -> Iterator[MailFolder]:
    host, context = checked_host(server, password), trust(server)
    try:
        client = IMAPClient(
            host, server.port, ssl=server.begins_with_tls, ssl_context=context, timeout=TIMEOUT_SECONDS
        )
        try:
            if not server.begins_with_tls:
                client.starttls(context)
            _log_in(client, server, password or "")
            yield MailFolder(client, name)
            with suppress(OSError, IMAPClientError):
                client.logout()
        finally:
            with suppress(OSError):
                client.shutdown()
    except IMAPClientAbortError as error:
        raise MailFailure(f"The mail server {server} hung up. {_USUAL_PORTS}") from error
    except IMAPClientError as error:
        raise MailFailure(f'The mail server {server} would not show "{name}": {_words(error)}') from error
    except OSError as error:
        raise unreachable(server, error, _USUAL_PORTS) from error


def _log_in(client: IMAPClient, server: MailServer, password: str) -> None:
    if client.has_capability("LOGINDISABLED"):
        raise MailFailure(
            f"The mail server {server} takes no password, so the workbench cannot sign in to it."
        )
    try:
        client.login(server.user or "", password)
    except LoginError as error:
        if isinstance(error.__context__, IMAPClientAbortError) or _FOR_NOW.search(str(error)):
            why = f"The mail server {server} cannot serve you for now: {_words(error)}\nTry again later."
            raise MailFailure(why) from error
        raise wrong_password(server, _words(error)) from error


def _words(error: Exception) -> str:
    """`imaplib` gives the server's reply as the text of a bytes literal."""
    return one_line(re.sub(r"""^b(['"])(.*)\1$""", r"\2", str(error)))
