"""Replaying a ledger against its snapshots."""

from typing import assert_never

from workbench.campaign.agenda import close_mailing
from workbench.campaign.corrections import correct
from workbench.campaign.journal import Journal
from workbench.campaign.week import Week, play_week
from workbench.campaign.world import World
from workbench.errors import Refusal
from workbench.ledger.engine import engine_version
from workbench.ledger.keys import hidden_dice, mailing_dice
from workbench.ledger.ledger import Ledger, checksum
from workbench.ledger.records import Closed, Corrected, Input, Opening, Played, StepKind


def play(ledger: Ledger, world: World, given: Played) -> Week:
    sheets = {side: ledger.filed(number).sheet for side, number in given.orders.items()}
    dice = mailing_dice(ledger.register, world.mailing, given.generation, sheets)
    return play_week(world, sheets, dice, hidden_dice(ledger.register.secret), given.ruling)


def outcome_of(ledger: Ledger, world: World, given: Input) -> tuple[World, Journal]:
    match given:
        case Played():
            week = play(ledger, world, given)
            return week.world, week.journal
        case Corrected():
            return correct(world, given.correction, hidden_dice(ledger.register.secret))
        case Closed():
            return close_mailing(world), Journal(world.week - 1)
        case Opening():
            return world, Journal(world.week)
        case _:
            assert_never(given)


def verify(ledger: Ledger) -> str:
    """Replays this version's steps, and checks the others, and the undone ones, by checksum."""
    steps = ledger.steps()
    for step in set(ledger.all_steps()) - set(steps):
        ledger.world_after(step)
    ledger.check_orders()
    replayed = older = 0
    before: World | None = None
    for step in steps:
        stored, given = ledger.world_after(step), ledger.input_of(step)
        is_current = step.engine == engine_version()
        if before and is_current:
            world, journal = outcome_of(ledger, before, given)
            if checksum(given, journal, world) != step.checksum:
                what = (
                    f"week {before.week}"
                    if step.kind is StepKind.PLAYED
                    else f"a step before week {step.week}"
                )
                raise Refusal(f"{ledger.path} does not verify: {what} comes out otherwise than it is stored.")
        replayed += step.kind is StepKind.PLAYED and is_current
        older += step.kind is StepKind.PLAYED and not is_current
        before = stored
    rest = f" Weeks played by another version of the rules, checked by checksum: {older}." if older else ""
    return f"The ledger is sound. Weeks replayed and found the same: {replayed}.{rest}"
