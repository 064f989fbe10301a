"""The referee's answer to a player's question. It goes to that player alone."""

from pathlib import Path
from textwrap import fill

from msgspec import Struct

from workbench.errors import Illegal, Refusal
from workbench.ledger.folders import RECEIPTS, of_mailing
from workbench.ledger.ledger import Ledger
from workbench.ledger.post_records import MailKind, NoticeKind, Outgoing
from workbench.referee.post import deadlines, notices, outgoing, sending
from workbench.rules.sides import Side

LONGEST = 20_000


class Answer(Struct, frozen=True):
    side: Side
    draft: Path
    sent: bool
    text: str
    """What became of it, for the referee."""

    def __str__(self) -> str:
        return self.text


def answer(ledger: Ledger, number: int, text: str, password: str | None) -> Answer:
    """It is stored first, so a server that fails loses nothing."""
    mail, draft = _store(ledger, number, text)
    record, side = ledger.register, mail.side
    assert side
    if record.server is None or mail not in record.post.waiting:
        return Answer(side, draft, False, f"The answer to {side} is a draft for your mail program: {draft}")
    try:
        with sending.turn_to_send(ledger) as take_turn:
            password = password or sending.password_for(record)
            sending.send_queued(ledger, mail, record.server, password, before_data=take_turn)
    except Refusal as refusal:
        waits = f"The answer to {side} waits, and goes with the postmaster's next round or your next sending."
        return Answer(side, draft, False, f"{waits} {refusal}")
    return Answer(side, draft, True, f"The answer has gone to {side}.")


def _store(ledger: Ledger, number: int, text: str) -> tuple[Outgoing, Path]:
    if not 0 < len(text.strip()) <= LONGEST:
        raise Illegal(f"An answer has from 1 to {LONGEST:,} characters.")
    with ledger.writing(f"Question {number} is answered.") as change:
        record = change.register
        record.post.notices = notices.all_notices(ledger)
        asked = notices.close(record.post.notices, number, text.strip())
        if asked.kind is not NoticeKind.QUESTION or asked.side is None:
            raise Illegal(f"Note {number} is not a player's question, so there is no one to answer.")
        quote = fill(asked.text, 72, initial_indent="> ", subsequent_indent="> ")
        subject = outgoing.subject(ledger, f"the referee's answer to {asked.side}")
        mail = Outgoing(
            f"answer {number}", MailKind.ANSWER, asked.side, subject, f"{quote}\n\n{asked.answer}\n"
        )
        if record.server and record.player(asked.side).email:
            outgoing.queue(record, mail, deadlines.now())
        path = of_mailing(ledger.folder, RECEIPTS, ledger.world.mailing) / f"{asked.side}-answer-{number}.eml"
        change.files.write(path, outgoing.as_drafts(record, mail)[0])
    return mail, path
