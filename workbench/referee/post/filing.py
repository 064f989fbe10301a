"""What becomes of a mail of orders once it is checked, and the receipt that says so."""

from datetime import datetime
from enum import Enum, auto
from pathlib import Path

from msgspec import Struct, structs

from workbench.advice.check import Checked
from workbench.advice.receipt import receipt_subject, receipt_text
from workbench.files import legible
from workbench.intel.view import PlayerView
from workbench.ledger.keys import freshen
from workbench.ledger.ledger import Transaction
from workbench.ledger.post_records import NoticeKind, OrderTimes
from workbench.post.mail.incoming.read import Incoming
from workbench.referee.post import notices
from workbench.rules.sides import Side


class MailFate(Enum):
    CHECKED = auto()
    FILED = auto()
    NOTE = auto()
    """It holds no orders."""
    OLDER = auto()
    FAULTY = auto()
    REFUSED = auto()


class Filing(Struct, frozen=True):
    """One mail of orders, checked against its side's view."""

    side: Side
    source: str
    mail: Incoming
    view: PlayerView
    checked: Checked
    vouched: bool = False
    """The referee has said whose it is."""
    answer_to: Side | None = None
    """Whose address on record gets the receipt. Without the password, that is only ever the sender's own."""
    fate: MailFate = MailFate.CHECKED
    others_stand: bool = False
    """The side had orders filed before this mail."""
    receipt_path: Path | None = None

    @property
    def text(self) -> str:
        return self.mail.text

    @property
    def errors(self) -> list[str]:
        return [str(problem) for problem in self.checked.errors]

    @property
    def warnings(self) -> list[str]:
        return [str(problem) for problem in self.checked.warnings]

    @property
    def notes(self) -> tuple[str, ...]:
        """For the referee. In a mail with no orders, all the writer's talk is one."""
        sheet = self.checked.sheet
        has_talk = self.mail.talk and not (sheet.gives_orders or self.checked.errors)
        return (*sheet.to_referee, *([self.mail.talk] if has_talk else []))

    @property
    def receipt(self) -> str:
        """The answer to send back. It tells only what that side knows."""
        checked = self.checked
        if self.fate in (MailFate.NOTE, MailFate.OLDER):
            checked = structs.replace(checked, forecast=None)
        return receipt_text(self.view, checked, self._what_was_done())

    @property
    def subject(self) -> str:
        states = {MailFate.CHECKED: "", MailFate.FILED: " are filed", MailFate.NOTE: ": your note has come"}
        return receipt_subject(self.view) + states.get(self.fate, " are NOT filed")

    @property
    def summary(self) -> str:
        """For the referee."""
        return {
            MailFate.FILED: f"{self.side}'s orders are filed.",
            MailFate.NOTE: f"{self.side}'s mail holds no orders, so it changes none. Any note is passed on.",
            MailFate.OLDER: f"{self.side}'s orders are not filed: he has written later ones, which stand.",
        }.get(self.fate, f"{self.side}'s orders are not filed.")

    def is_fit(self, skip_bad: bool) -> bool:
        return not (self.checked.refused or (self.checked.errors and not skip_bad))

    def _what_was_done(self) -> str:
        standing = what_stands(self.others_stand)
        passed_on = " Your note has gone to the referee." if self.notes else ""
        match self.fate:
            case MailFate.FILED:
                what = "The lines with no error are filed." if self.errors else "These orders are filed."
                return f"{what}{' They replace your earlier ones.' * self.others_stand}{passed_on}"
            case MailFate.NOTE:
                return f"Nothing is filed. {standing}{passed_on}"
            case MailFate.OLDER:
                return (
                    f"These orders are NOT filed, since you have written later ones. Those stand.{passed_on}"
                )
            case MailFate.FAULTY:
                return f"These orders are NOT filed. {standing}{passed_on}"
        return ""

    def __str__(self) -> str:
        return self.receipt

    def __repr__(self) -> str:
        return f"<{self.side}'s orders: {len(self.errors)} errors, {len(self.warnings)} warnings>"


def what_stands(has_orders: bool) -> str:
    return "The orders filed before still stand." if has_orders else "You have no orders in."


def written_at(mail: Incoming, now: datetime) -> datetime | None:
    """A `Date:` later than arrival counts as arrival, so a fast clock cannot hold off later orders."""
    date, arrived = mail.envelope.date, mail.envelope.arrived
    return min(date or arrived or now, arrived or now, now) if date or arrived else None


def writing_order(mail: Incoming, now: datetime, undated: datetime | None = None) -> tuple[datetime, ...]:
    written = written_at(mail, now) or undated or now
    return written, mail.envelope.arrived or now, mail.envelope.date or written


def unfit(filing: Filing, others_stand: bool) -> Filing:
    fate = MailFate.REFUSED if filing.checked.refused else MailFate.FAULTY
    return structs.replace(filing, fate=fate, others_stand=others_stand)


def settle(change: Transaction, filing: Filing, skip_bad: bool, now: datetime) -> Filing:
    """Later orders replace earlier ones whole, and both stay in the ledger. Nothing else withdraws any."""
    post, side, anchor, sheet = change.register.post, filing.side, change.anchor, filing.checked.sheet
    others_stand = bool(change.filed_texts(side))
    for note in filing.notes:
        notices.add(post.notices, NoticeKind.QUESTION, side, change.world.mailing, note)
    if not filing.is_fit(skip_bad) or (filing.errors and not sheet.gives_orders and others_stand):
        return unfit(filing, others_stand)
    if not (sheet.gives_orders or _referee_says_none(filing, others_stand)):
        press = post.press.setdefault(anchor, {}).setdefault(side, [])
        press += [line for line in sheet.press if line not in press]
        return structs.replace(filing, fate=MailFate.NOTE, others_stand=others_stand)
    times, written = post.order_times.setdefault(anchor, {}), written_at(filing.mail, now)
    latest = times[side].written if side in times else None
    if written and latest and written < latest:
        return structs.replace(filing, fate=MailFate.OLDER, others_stand=True)
    if written or post.mailbox:
        times[side] = OrderTimes(min(filing.mail.envelope.arrived or now, now), written or latest)
    freshen(change.register, change.world.mailing)
    change.file(side, legible(Path(filing.source).name), filing.mail.received, filing.text, sheet)
    return structs.replace(filing, fate=MailFate.FILED, others_stand=others_stand)


def _referee_says_none(filing: Filing, others_stand: bool) -> bool:
    """On his word an empty text is `no new orders`, and so is a blank form where there is nothing to lose."""
    return filing.vouched and (not filing.text.strip() or not (others_stand or filing.notes))
