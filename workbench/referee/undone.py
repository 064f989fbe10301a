"""What an undo has left in the ledger, and can be used again: the referee's rulings, and later orders."""

from msgspec import Struct

from workbench.battle.state import Ruling
from workbench.battle.turn.play import NO_RULING
from workbench.ledger.ledger import Ledger
from workbench.ledger.records import Played, StepKind
from workbench.referee.running import next_week


class UndoneRuling(Struct, frozen=True):
    ruling: Ruling = NO_RULING
    holds: bool = False
    """With it, the week's battles come out just as they did."""


def ruling(ledger: Ledger) -> UndoneRuling:
    """The plots and real dice with which the next week was last played."""
    for step in ledger.every_step(StepKind.PLAYED, ledger.world.mailing)[::-1]:
        if step.week == ledger.world.week + 1:
            given = ledger.input_of(step)
            if isinstance(given, Played) and given.ruling != NO_RULING:
                again = next_week(ledger, given.ruling)[1].journal
                return UndoneRuling(given.ruling, again.battles == ledger.journal_of(step).battles)
            break
    return UndoneRuling()


def anchors(ledger: Ledger, mailing: int) -> list[int]:
    """The undone steps that opened a mailing, oldest first. Its set-aside orders hang on them."""
    return [
        step.id for step in ledger.every_step(StepKind.CLOSED, mailing - 1) if step.id != ledger.head.anchor
    ]
