"""What an undo has left in the ledger, and can be used again: rulings, corrections and later orders."""

from msgspec import Struct, structs

from workbench.battle.state import Ruling
from workbench.battle.turn.play import NO_RULING
from workbench.campaign.corrections import Correction, SetHouseRules
from workbench.errors import Illegal
from workbench.ledger.ledger import Ledger
from workbench.ledger.records import Corrected, Played, Step, StepKind
from workbench.referee import desk_drafts, running
from workbench.rules.house import HouseRules


class UndoneRuling(Struct, frozen=True):
    ruling: Ruling = NO_RULING
    holds: bool = False
    """With it, the week's battles come out just as they did."""


class SetAsideCorrection(Struct, frozen=True):
    step: int
    week: int
    """The week before which it was made."""
    text: str


def ruling(ledger: Ledger) -> UndoneRuling:
    """The plots and real dice with which the next week was last played."""
    for step in ledger.every_step(StepKind.PLAYED, ledger.world.mailing)[::-1]:
        if step.week == ledger.world.week + 1:
            given = ledger.input_of(step)
            if isinstance(given, Played) and given.left_out:
                return UndoneRuling(given.left_out)
            if isinstance(given, Played) and given.ruling != NO_RULING:
                again = running.next_week(ledger, given.ruling)[1].journal
                return UndoneRuling(given.ruling, again.battles == ledger.journal_of(step).battles)
            break
    return UndoneRuling()


def unattended_ruling(ledger: Ledger) -> tuple[Ruling, Ruling | None]:
    """With nobody at the desk: the ruling with which to play the next week, and any that it leaves out."""
    earlier = ruling(ledger)
    used = earlier.ruling if earlier.holds else NO_RULING
    drafted = desk_drafts.ruling_for(ledger.folder, ledger.world.week)
    latest = earlier.ruling if drafted == NO_RULING else drafted
    return used, None if latest == used else latest


def corrections(ledger: Ledger) -> list[SetAsideCorrection]:
    """In the order of their weeks."""
    steps = sorted(map(ledger.step, ledger.register.set_aside), key=lambda step: (step.week, step.id))
    return [SetAsideCorrection(step.id, step.week, ledger.journal_of(step).correction_text) for step in steps]


def corrections_due(ledger: Ledger) -> list[SetAsideCorrection]:
    """Those that were made just before the week that is next."""
    return [correction for correction in corrections(ledger) if correction.week == ledger.world.week]


def correct_again(ledger: Ledger, number: int) -> str:
    step = _set_aside(ledger, number)
    given = ledger.input_of(step)
    assert isinstance(given, Corrected) and step.parent
    change, reason, tell = structs.astuple(given.correction)
    if isinstance(change, SetHouseRules):
        before = ledger.world_after(ledger.step(step.parent)).house
        change = SetHouseRules(_changed_alike(ledger.world.house, before, change.house))
    return running.correct(ledger, Correction(change, reason, tell), in_place_of=number)


def drop_correction(ledger: Ledger, number: int) -> None:
    text = ledger.journal_of(_set_aside(ledger, number)).correction_text
    with ledger.writing(f"This correction, which an undo set aside, is dropped: {text}") as change:
        change.register.set_aside.remove(number)


def anchors(ledger: Ledger, mailing: int) -> list[int]:
    """The undone steps that opened a mailing, oldest first. Its set-aside orders hang on them."""
    return [
        step.id for step in ledger.every_step(StepKind.CLOSED, mailing - 1) if step.id != ledger.head.anchor
    ]


def _set_aside(ledger: Ledger, number: int) -> Step:
    if number not in ledger.register.set_aside:
        raise Illegal("That correction has been made again, or dropped.")
    return ledger.step(number)


def _changed_alike(house: HouseRules, before: HouseRules, after: HouseRules) -> HouseRules:
    """Only the rules and prices that the correction changed, so that it takes back no other."""
    rules = {name: rule for name, rule in structs.asdict(after).items() if rule != getattr(before, name)}
    prices = {
        item: mt for item, mt in house.prices.items() if before.prices.get(item) == after.prices.get(item)
    }
    prices |= {item: price for item, price in after.prices.items() if price != before.prices.get(item)}
    return structs.replace(house, **rules | {"prices": prices})
