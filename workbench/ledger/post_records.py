"""What the ledger keeps of the post: the postmaster's settings, and what it has read, queued and sent."""

from datetime import datetime
from enum import StrEnum

from msgspec import Struct

from workbench.post.mail.server import MailServer
from workbench.rules.sides import Side

HOUR, DAY = 60, 24 * 60
"""Spans of time are kept in minutes."""


class StandIn(StrEnum):
    """What happens for a side that has no orders in by the deadline and its grace."""

    OLD_ORDERS = "old orders"
    ADMIRAL = "admiral"
    WAIT = "wait"


class HaltAt(StrEnum):
    """The battles that the referee wants to rule on."""

    NONE = "none"
    ALL = "all"
    PLAYERS = "players"
    STARS = "stars"
    LARGE = "large"


class Schedule(Struct, frozen=True):
    zone: str | None = None
    """Such as Europe/London. None is this computer's."""
    every: int = 0
    """From one deadline to the next. With 0, the referee sets each."""
    remind: int = DAY
    """Before the deadline. With 0, no reminder goes."""
    grace: int = HOUR
    delay: int = HOUR
    """For second thoughts, once both sides are in."""
    play: bool = False
    stand_in: StandIn = StandIn.OLD_ORDERS
    halt_at: HaltAt = HaltAt.NONE


class NoticeKind(StrEnum):
    QUESTION = "question"
    BOUNCED_PACKET = "bounced packet"
    TROUBLE = "trouble"


class Notice(Struct, frozen=True):
    """Something that stays before the referee until he answers it or puts it away."""

    number: int
    kind: NoticeKind
    side: Side | None
    mailing: int
    text: str
    is_open: bool = True
    answer: str | None = None


class MailKind(StrEnum):
    RECEIPT = "receipt"
    REFUSAL = "refusal"
    """The answer to a mail that no password vouches for."""
    REMINDER = "reminder"
    ANSWER = "answer"
    ALERT = "alert"


class Outgoing(Struct, frozen=True):
    """A mail that waits to go. It has no address: it goes to the one on record, and to no other."""

    key: str
    """Names the occasion, so that none is mailed twice."""
    kind: MailKind
    side: Side | None
    """None is the referee."""
    subject: str
    body: str
    thread: tuple[str, ...] = ()


class Queued(Struct, frozen=True):
    kind: MailKind
    side: Side | None
    time: datetime


class OrderTimes(Struct, frozen=True):
    arrived: datetime
    written: datetime | None = None
    """The latest `Date:` among the side's filed mails."""


class Halt(Struct, frozen=True):
    step: int
    """It holds while the ledger's head is this step."""
    text: str


class PostRecord(Struct):
    """A mailing is named here by its anchor: the step that closed the one before."""

    mailbox: MailServer | None = None
    folder: str = "INBOX"
    since: datetime | None = None
    """When the mailbox was first set."""
    schedule: Schedule = Schedule()
    notices: list[Notice] = []
    read: list[str] = []
    """A digest of each mail that the postmaster has dealt with."""
    waiting: list[Outgoing] = []
    queued: dict[str, Queued] = {}
    """All that has ever waited, by its key."""
    order_times: dict[int, dict[Side, OrderTimes]] = {}
    press: dict[int, dict[Side, list[str]]] = {}
    """`Press:` lines that came without orders."""
    playing: int | None = None
    """The mailing that the postmaster has begun to play."""
    absent: list[Side] = []
    """The sides that had no orders in for it."""
    halt: Halt | None = None
    taken_back: int | None = None
    """The mailing into which the referee has undone. The postmaster leaves it to him."""
    packets_to_send: int | None = None
