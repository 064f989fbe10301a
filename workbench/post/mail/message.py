"""Mails as drafts, which a mail program opens and the workbench sends. None is larger than 5 MB."""

import re
from collections.abc import Mapping, Sequence
from email import message_from_bytes
from email.header import Header
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formataddr, getaddresses
from pathlib import PurePath

from workbench.intel.view import Letter, PlayerView
from workbench.post.captions import one_line
from workbench.post.mail.parcels import parcels
from workbench.post.mail.server import ascii_domain

DRAFT_MARK = "X-Unsent"
POLICY = SMTP.clone(refold_source="none")
"""Headers that are already encoded stay as they are."""
LARGEST = 5_000_000

_LONGEST_BODY = 200_000
"""In bytes. Quoted-printable can make it over three times as long."""
_BOUNDARY = "=_space-centurions"
"""Neither quoted-printable nor base64 can produce `=_`, so no part holds this."""
_MAILBOX = re.compile(r"[\w.!#$%&'*+/=?^`{|}~-]+@[\w-]+(\.[\w-]+)*", re.ASCII)
_TYPES = {
    ".pdf": "application/pdf",
    ".json": "application/json",
    ".html": "text/html",
    ".txt": "text/plain",
    ".zip": "application/zip",
}
_REPLACES = "This packet replaces the one that was sent before for this mailing. Throw that one away."
_JOINING = (
    "A file whose name ends in .001, .002 and so on is one zip file in pieces. Save them all in one\n"
    "folder, and open the first with 7-Zip or The Unarchiver."
)


def packet_mails(
    view: PlayerView, letter: Letter, body: str, attachments: Mapping[str, bytes]
) -> dict[str, bytes]:
    """`message.eml` and, for a packet too large for one mail, `message-2.eml` and so on."""
    what = f"{'corrected ' * letter.corrected}{'last ' * bool(view.outcome)}report"
    subject = f"{one_line(view.campaign)}: {view.side}'s {what}, mailing {view.mailing}"
    mails = drafts(letter.referee_email, letter.email, subject, body, attachments)
    return {mail_file(part): mail for part, mail in enumerate(mails, 1)}


def mail_file(part: int) -> str:
    return f"message-{part}.eml" if part > 1 else "message.eml"


def drafts(
    sender: str | None,
    to: str | None,
    subject: str,
    body: str,
    attachments: Mapping[str, bytes] | None = None,
    thread: Sequence[str] = (),
) -> list[bytes]:
    """As few mails as will carry it all. `thread` is the Message-IDs down to the mail that is answered."""
    files = dict(attachments or {})
    if len(whole := body.encode()) > _LONGEST_BODY:
        files["whole-text.txt"] = whole
        beginning = whole[:_LONGEST_BODY].decode(errors="ignore").rpartition("\n")[0]
        body = f"{beginning}\n\nThe rest is too long for a mail. It is attached, in whole-text.txt.\n"
    # Base64 makes 78 bytes of 57.
    loads = parcels(files, (LARGEST - 30_000 - len(_draft(None, None, "", body, {}, ()))) * 57 // 78)
    if len(loads) == 1:
        return [_draft(sender, to, subject, body, loads[0], thread)]
    note = f"This is too large for one mail, so it comes in {len(loads)}.\n"
    note += f"{_JOINING}\n" if any(name.endswith(".001") for load in loads for name in load) else ""
    bodies = [f"{note}\n{body}", *[note] * (len(loads) - 1)]
    return [
        _draft(sender, to, f"{subject} (mail {n} of {len(loads)})", text, load, thread)
        for n, (text, load) in enumerate(zip(bodies, loads, strict=True), 1)
    ]


def as_replacement(mail: bytes) -> bytes:
    """The same mail, saying that it replaces one that was sent."""
    message = message_from_bytes(mail, policy=POLICY)
    subject = next(value for name, value in message.raw_items() if name == "Subject")
    del message["Subject"]
    message.set_raw("Subject", f"Replacement: {subject}")
    body = message.get_body(("plain",))
    assert body
    body.set_content(f"{_REPLACES}\n\n{body.get_content()}", cte="quoted-printable")
    return message.as_bytes()


def address(typed: str) -> str | None:
    """`ann@example.org` or `Ann <ann@example.org>` as a header may hold it; None if it is not one address."""
    found = _name_and_mailbox(typed)
    return formataddr(found) if found and "=?" not in typed else None


def mailbox_of(typed: str | None) -> str | None:
    """What two spellings of one address have in common."""
    found = _name_and_mailbox(typed or "")
    return found[1].casefold() if found else None


def _name_and_mailbox(typed: str) -> tuple[str, str] | None:
    found = getaddresses([typed]) if typed.strip().isprintable() else []
    if len(found) != 1:
        return None
    user, _, domain = found[0][1].rpartition("@")
    try:
        mailbox = f"{user}@{ascii_domain(domain)}"
    except UnicodeError:
        return None
    return (found[0][0], mailbox) if _MAILBOX.fullmatch(mailbox) else None


def _draft(
    sender: str | None,
    to: str | None,
    subject: str,
    body: str,
    files: Mapping[str, bytes],
    thread: Sequence[str],
) -> bytes:
    message = EmailMessage(POLICY)
    for name, typed in (("From", sender), ("To", to)):
        if typed and (mailbox := address(typed)):
            message.set_raw(name, mailbox)
    message.set_raw("Subject", _subject(subject))
    if thread:
        message.set_raw("In-Reply-To", thread[-1])
        message.set_raw("References", "\n ".join(thread))
    message[DRAFT_MARK] = "1"
    message.set_content(body, cte="quoted-printable")
    for name, data in files.items():
        kind, subtype = _TYPES.get(PurePath(name).suffix, "application/octet-stream").split("/")
        charset = {"charset": "utf-8"} if kind == "text" else {}
        message.add_attachment(data, maintype=kind, subtype=subtype, filename=name, params=charset)
    if files:
        message.set_boundary(_BOUNDARY)
    return message.as_bytes()


def _subject(text: str) -> str:
    """Encoded here, because `email` would decode a name that looks like an encoded word."""
    plain = text.isascii() and "=?" not in text and len(text) < 200
    return text if plain else Header(text, "utf-8", header_name="Subject").encode()
