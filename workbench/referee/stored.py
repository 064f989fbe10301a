"""What a campaign has stored besides its position, in the terms that the pages and commands ask in."""

from msgspec import Struct

from workbench.campaign.corrections import Correction
from workbench.campaign.week.production import standings
from workbench.campaign.world import Status
from workbench.intel.battles import TurnRecord
from workbench.intel.events import Standings
from workbench.ledger.ledger import Ledger
from workbench.ledger.records import Corrected, CoverNote, Filed, Step, StepKind
from workbench.referee import history, undone
from workbench.rules.sides import Side
from workbench.space.squares import Square


class StoredCorrection(Struct, frozen=True):
    week: int
    """The week before which it was made."""
    correction: Correction
    text: str


class Stored:
    """`Campaign.stored`. It only reads. Ask the campaign for it each time: a reload gives a new one."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    @property
    def revision(self) -> tuple[int, str]:
        """Differs after any change, and between two copies that have gone different ways."""
        return self._ledger.revision, self._ledger.register.stamp

    @property
    def position(self) -> int:
        """Names the position. An undo brings back the earlier name with the earlier position."""
        return self._ledger.head.id

    @property
    def basis(self) -> tuple[int, int]:
        """Names all that the next week depends on: the position, and the orders filed."""
        return self.position, self._ledger.register.last_orders

    @property
    def seeded(self) -> bool:
        return self._ledger.register.seeded

    @property
    def first_week(self) -> int:
        """Later than 1 if a campaign file said so."""
        return self._ledger.steps()[0].week

    @property
    def galaxy_is_fixed(self) -> bool:
        """It is, once a week has been played here."""
        return any(step.kind is StepKind.PLAYED for step in self._ledger.steps())

    @property
    def battles_under_way(self) -> int:
        return sum(encounter.status is Status.FIGHTING for encounter in self._ledger.world.encounters)

    def standings(self, side: Side) -> Standings:
        return standings(self._ledger.world, side)

    def log(self) -> list[str]:
        """Every change, oldest first."""
        return [text for _, text in self._ledger.log()]

    def corrections(self) -> list[StoredCorrection]:
        """Those that have not been taken back, oldest first."""
        found = map(self._correction, self._ledger.steps())
        return [correction for correction in found if correction]

    @property
    def last_correction(self) -> StoredCorrection | None:
        """None unless the last change to the position was one."""
        return self._correction(self._ledger.head)

    def battle_turns(self, square: Square | None, weeks: int) -> list[TurnRecord]:
        """Every viewer's record of the turns fought in the last weeks by the battle that began there."""
        ledger = self._ledger
        steps = [step for step in ledger.steps() if step.week > ledger.world.week - weeks]
        turns = (turn for journal in history.journals(ledger, steps) for turn in journal.battles)
        return [turn for turn in turns if turn.before.square == square]

    def undone_ruling(self) -> undone.UndoneRuling:
        return undone.ruling(self._ledger)

    def set_aside_corrections(self) -> list[undone.SetAsideCorrection]:
        return undone.corrections(self._ledger)

    @property
    def has_set_aside_correction(self) -> bool:
        """One that was made just before the week that is next."""
        return bool(undone.corrections_due(self._ledger))

    def set_aside_cover_note(self, mailing: int) -> CoverNote | None:
        """The words with which the mailing was last closed, if that was undone."""
        closings = undone.anchors(self._ledger, mailing + 1)
        return self._ledger.register.coverings.get(closings[-1]) if closings else None

    def set_aside_orders(self, side: Side, mailing: int) -> dict[int, Filed | None]:
        """What the side had filed each time that this mailing was undone, by anchor, oldest first."""
        return {at: self._ledger.orders(at).get(side) for at in undone.anchors(self._ledger, mailing)}

    def _correction(self, step: Step) -> StoredCorrection | None:
        given = self._ledger.input_of(step) if step.kind is StepKind.CORRECTED else None
        if not isinstance(given, Corrected):
            return None
        return StoredCorrection(step.week, given.correction, self._ledger.journal_of(step).correction_text)
