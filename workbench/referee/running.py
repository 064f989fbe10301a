"""Running weeks, taking them back, and the referee's corrections."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

from workbench.battle.state import Ruling
from workbench.campaign.corrections import Correction, SetPlanets
from workbench.campaign.week.play import Week
from workbench.errors import Illegal
from workbench.ledger.audit import outcome_of, play
from workbench.ledger.folders import OUTBOX, REFEREE, SET_ASIDE, of_mailing
from workbench.ledger.ledger import Ledger, Transaction
from workbench.ledger.records import Corrected, CoverNote, Played, Step, StepKind
from workbench.rules.counting import counted
from workbench.rules.sides import PLAYERS, Side

CUT_SHORT = (
    "The players have met in force, which ends the mailing (house rule great_battle). Write the packets."
)


def weeks_left(ledger: Ledger) -> int:
    """Of those that were announced."""
    world = ledger.world
    announced = ledger.register.coverings.get(ledger.head.anchor, CoverNote()).next_weeks
    left = min(world.mailing_start + announced, max(world.house.last_week, world.week) + 1) - world.week
    return 0 if world.outcome or world.is_cut_short else max(0, left)


def missing_orders(ledger: Ledger) -> list[Side]:
    """Once a week has run the orders are fixed, so none are missing."""
    if ledger.world.is_mid_mailing:
        return []
    filed = ledger.orders(ledger.head.anchor)
    return [side for side in PLAYERS if side not in filed]


def check_ready(ledger: Ledger, missing_ok: bool) -> None:
    world = ledger.world
    world.check_not_over()
    if not missing_ok and (missing := missing_orders(ledger)):
        raise Illegal(
            f"No orders are filed for {' or '.join(missing)} in mailing {world.mailing}. "
            "File them, or run without them (--missing-ok): a side then goes on with its old ones."
        )


def next_week(ledger: Ledger, ruling: Ruling) -> tuple[Played, Week]:
    """The week as it would be played. Nothing is stored."""
    orders = {side: filed.id for side, filed in ledger.orders(ledger.head.anchor).items()}
    given = Played(ledger.register.generations.get(ledger.world.mailing, 0), orders, ruling)
    with _collector_paused():
        return given, play(ledger, ledger.world, given)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Sweeping for cycles took a third of a week with 5,000 ships, and a week makes next to none."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def store(ledger: Ledger, given: Played, week: Week) -> None:
    with ledger.writing(f"Week {ledger.world.week} is played.") as change:
        change.add(given, week.world, week.journal)


def correct(ledger: Ledger, correction: Correction, in_place_of: int | None = None) -> str:
    """Returns the entry as the referee's log has it. `in_place_of` is the step of one that was set aside."""
    world, journal = outcome_of(ledger, ledger.world, Corrected(correction))
    text = journal.correction_text
    with ledger.writing(text) as change:
        change.add(Corrected(correction), world, journal)
        change.register.set_aside = [step for step in change.register.set_aside if step != in_place_of]
    return text


def undo(ledger: Ledger, weeks: int) -> None:
    """Takes back the last weeks, and sets aside the corrections made since. Their orders stay filed."""
    steps = ledger.steps()
    played = [index for index, step in enumerate(steps) if step.kind is StepKind.PLAYED]
    if not 1 <= weeks <= len(played):
        raise Illegal(f"{counted(weeks, 'week')} cannot be taken back: the number played is {len(played)}.")
    first, last_mailing = played[-weeks], ledger.world.mailing
    with ledger.writing(f"The campaign is taken back to before week {steps[first - 1].week}.") as change:
        change.go_to(steps[first - 1], ledger.world_after(steps[first - 1]))
        change.register.post.playing, change.register.post.taken_back = None, change.anchor
        _keep_corrections(ledger, change, steps[first:])
        _set_packets_aside(ledger, change, range(change.world.mailing, last_mailing))


def undo_correction(ledger: Ledger) -> None:
    steps = ledger.steps(ledger.head.mailing - 1)
    if ledger.head.kind is not StepKind.CORRECTED:
        raise Illegal("The last change to the campaign was not a correction.")
    with ledger.writing("The last correction is taken back.") as change:
        change.go_to(steps[-2], ledger.world_after(steps[-2]))


def _keep_corrections(ledger: Ledger, change: Transaction, undone: list[Step]) -> None:
    """A star keeps its planets for good (rule 3.1). Other corrections are set aside, to be offered again."""
    for step in (step for step in undone if step.kind is StepKind.CORRECTED):
        given = ledger.input_of(step)
        if isinstance(given, Corrected) and isinstance(given.correction.change, SetPlanets):
            change.add(given, *outcome_of(ledger, change.world, given))
        else:
            change.register.set_aside.append(step.id)


def _set_packets_aside(ledger: Ledger, change: Transaction, mailings: range) -> None:
    """So that a packet of an undone mailing is not sent by mistake."""
    for mailing in mailings:
        for name in (OUTBOX, REFEREE):
            if (packets := of_mailing(ledger.folder, name, mailing)).exists():
                places = (ledger.folder / SET_ASIDE / name / f"{packets.name}-{n}" for n in count(1))
                change.files.move(packets, next(filter(change.files.is_free, places)))
