"""What the ledger keeps besides the world itself."""

from datetime import datetime
from enum import StrEnum

from msgspec import Struct, field

from workbench.battle.state import Ruling
from workbench.campaign.corrections import Correction
from workbench.ledger.post_records import PostRecord
from workbench.orders.sheet import OrderSheet
from workbench.post.mail.server import MailServer
from workbench.rules.calendar import USUAL_WEEKS
from workbench.rules.sides import Side


class Opening(Struct, frozen=True, tag="Opening", tag_field="is"):
    source: str = ""
    """The campaign file, as received."""


class Played(Struct, frozen=True, omit_defaults=True, tag="Played", tag_field="is"):
    """A week. Its orders are those last filed for its mailing, which can no longer change."""

    generation: int
    orders: dict[Side, int]
    ruling: Ruling
    left_out: Ruling | None = None
    """One that he had made for the week, which was played without it while he was not at the desk."""


class Corrected(Struct, frozen=True, tag="Corrected", tag_field="is"):
    correction: Correction


class Closed(Struct, frozen=True, tag="Closed", tag_field="is"):
    """The end of a mailing."""


Input = Opening | Played | Corrected | Closed


class StepKind(StrEnum):
    OPENING = "Opening"
    PLAYED = "Played"
    CORRECTED = "Corrected"
    CLOSED = "Closed"


class Step(Struct, frozen=True):
    """One change to the world. Steps form a tree: undo moves the head back, and a new step branches off."""

    id: int
    parent: int | None
    kind: StepKind
    week: int
    """The next week to be played after it."""
    mailing: int
    """The mailing that it is part of."""
    anchor: int
    """The last step, up to this one, that closed a mailing; 0 before any. Orders hang on it."""
    engine: str
    """Such as "rules 2". Ledgers of the first version have a digest of its code here."""
    checksum: str

    @property
    def rules_version(self) -> int:
        word, _, number = self.engine.partition(" ")
        return int(number) if word == "rules" and number.isdecimal() else 1


class Filed(Struct, frozen=True):
    id: int
    side: Side
    source: str
    text: str
    sheet: OrderSheet


class Player(Struct, frozen=True, omit_defaults=True):
    email: str | None = None
    password: str | None = None
    """Set when the referee has replaced the one that follows from the secret."""


class CoverNote(Struct, frozen=True, omit_defaults=True):
    """The referee's words with a mailing."""

    next_weeks: int = USUAL_WEEKS
    due: str | None = None
    notes: dict[Side, str] = {}
    corrected: bool = False
    deadline: datetime | None = None
    """`due` is only words."""


class Sent(Struct, frozen=True):
    mailing: int
    side: Side
    address: str
    digest: str
    content: str = ""
    """The digest of the mail before it was marked as a replacement."""
    name: str = ""
    """Its Message-ID up to the @."""
    part: int = 1
    sure: bool = True
    """False if the server never said that it took the mail."""
    bounced: bool = False


class CampaignRecord(Struct):
    """What holds for the campaign as a whole, and is not taken back by undo."""

    secret: bytes
    seeded: bool
    head: int = 0
    last_orders: int = 0
    players: dict[Side, Player] = {}
    referee_email: str | None = None
    paper: str = "Letter"
    server: MailServer | None = None
    generations: dict[int, int] = {}
    """By mailing, how often its key has been replaced."""
    promised: dict[int, int] = {}
    """By mailing, the generation whose hash the report before it printed."""
    published: list[tuple[int, int]] = []
    """The mailings and generations whose keys a report has printed."""
    coverings: dict[int, CoverNote] = {}
    """By the step that closed the mailing; 0 for the opening one."""
    sent: list[Sent] = []
    stamp: str = ""
    """Drawn afresh at each change, so two copies that have gone different ways never look alike."""
    post: PostRecord = field(default_factory=PostRecord)
    set_aside: list[int] = []
    """The corrections, by step, that an undo of weeks took back and that wait to be made again or dropped."""

    def player(self, side: Side) -> Player:
        return self.players.get(side, Player())
