"""`message.eml`: the packet as one mail, which a mail program opens as a draft."""

import re
from collections.abc import Mapping
from email.header import Header
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formataddr, getaddresses
from pathlib import PurePath

from workbench.intel.view import Letter, PlayerView
from workbench.post.captions import one_line

DRAFT_MARK = "X-Unsent"
POLICY = SMTP.clone(refold_source="none")
"""Headers that are already encoded stay as they are."""

_BOUNDARY = "=_space-centurions"
"""Neither quoted-printable nor base64 can produce `=_`, so no part holds this."""
_MAILBOX = re.compile(r"[\w.!#$%&'*+/=?^`{|}~-]+@[\w-]+(\.[\w-]+)*", re.ASCII)
_TYPES = {".pdf": "application/pdf", ".json": "application/json", ".html": "text/html", ".txt": "text/plain"}


def message_eml(view: PlayerView, letter: Letter, body: str, attachments: Mapping[str, bytes]) -> bytes:
    what = "corrected report" if letter.corrected else "report"
    subject = f"{one_line(view.campaign)}: {view.side}'s {what}, mailing {view.mailing}"
    message = draft(letter.referee_email, letter.email, subject, body)
    for name, data in attachments.items():
        kind, subtype = _TYPES[PurePath(name).suffix].split("/")
        charset = {"charset": "utf-8"} if kind == "text" else {}
        message.add_attachment(data, maintype=kind, subtype=subtype, filename=name, params=charset)
    message.set_boundary(_BOUNDARY)
    return message.as_bytes()


def draft(sender: str | None, to: str | None, subject: str, body: str) -> EmailMessage:
    message = EmailMessage(POLICY)
    for name, typed in (("From", sender), ("To", to)):
        if typed and (mailbox := address(typed)):
            message.set_raw(name, mailbox)
    message.set_raw("Subject", _subject(subject))
    message[DRAFT_MARK] = "1"
    message.set_content(body, cte="quoted-printable")
    return message


def address(typed: str) -> str | None:
    """`ann@example.org` or `Ann <ann@example.org>` as a header may hold it; None if it is not one address."""
    found = getaddresses([typed]) if typed.strip().isprintable() else []
    if len(found) != 1:
        return None
    name, mailbox = found[0]
    user, _, domain = mailbox.rpartition("@")
    try:
        mailbox = f"{user}@{domain.encode('idna').decode()}"
    except UnicodeError:
        return None
    if not _MAILBOX.fullmatch(mailbox) or "=?" in typed:
        return None
    return formataddr((name, mailbox))


def _subject(text: str) -> str:
    """Encoded here, because `email` would decode a name that looks like an encoded word."""
    plain = text.isascii() and "=?" not in text and len(text) < 200
    return text if plain else Header(text, "utf-8", header_name="Subject").encode()
