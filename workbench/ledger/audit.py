"""Replaying a ledger against its snapshots."""

from itertools import pairwise
from pathlib import Path
from typing import assert_never

from msgspec import Struct, to_builtins

from workbench.campaign.corrections import correct
from workbench.campaign.journal import Journal
from workbench.campaign.week.orders.agenda import close_mailing
from workbench.campaign.week.play import Week, play_week
from workbench.campaign.world import World
from workbench.errors import Refusal
from workbench.ledger.keys import hidden_dice, mailing_dice
from workbench.ledger.ledger import Ledger, snapshot
from workbench.ledger.records import Closed, Corrected, Input, Opening, Played, Step, StepKind
from workbench.rules.version import RULES_VERSION, changes_since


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


class Difference(Struct, frozen=True):
    """A step that does not come out as it is stored."""

    week: int
    """The week played, or the one before which a correction or the end of a mailing stands."""
    kind: StepKind
    rules: int
    """The version that made it."""

    def __str__(self) -> str:
        return f"week {self.week}" if self.kind is StepKind.PLAYED else f"a step before week {self.week}"


class Audit(Struct, frozen=True):
    path: Path
    replayed: int
    """Weeks."""
    differences: tuple[Difference, ...]

    @property
    def differ(self) -> int:
        """Weeks."""
        return sum(difference.kind is StepKind.PLAYED for difference in self.differences)

    @property
    def faults(self) -> list[Difference]:
        """The differences that no change of the rules explains."""
        return [difference for difference in self.differences if difference.rules == RULES_VERSION]

    def figures(self) -> dict[str, object]:
        return {
            "sound": not self.faults,
            "rules": RULES_VERSION,
            "replayed": self.replayed,
            "differ": self.differ,
            "differences": to_builtins(self.differences),
        }

    def verdict(self) -> str:
        """The audit in the referee's words, or a refusal if it found a fault."""
        if self.faults:
            raise Refusal(
                f"{self.path} does not verify: {self.faults[0]} comes out otherwise than it is stored."
            )
        lines = [f"The ledger is sound. Weeks replayed and found the same: {self.replayed - self.differ}."]
        if self.differences:
            first = self.differences[0].rules
            lines.append(
                f"Weeks that would now come out otherwise: {self.differ}. The first difference is "
                f"{self.differences[0]}, played by version {first} of the rules; this is version "
                f"{RULES_VERSION}. They pass their checksums, and stand as they were played."
            )
            lines += [f"- {change}" for change in changes_since(first, RULES_VERSION)]
        return "\n".join(lines)


def audit(ledger: Ledger) -> Audit:
    """Replays every step from the stored world before it, and checks the undone ones by checksum."""
    steps = ledger.steps()
    for step in set(ledger.all_steps()) - set(steps):
        ledger.world_after(step)
    ledger.check_orders()
    differences = [
        Difference(before.week, step.kind, step.rules_version)
        for (_, before), (step, after) in pairwise((step, ledger.world_after(step)) for step in steps)
        if not _comes_out_the_same(ledger, step, before, after)
    ]
    return Audit(ledger.path, sum(step.kind is StepKind.PLAYED for step in steps), tuple(differences))


def _comes_out_the_same(ledger: Ledger, step: Step, before: World, after: World) -> bool:
    """Both are encoded afresh, so a field that was added since the step was stored is no difference."""
    given = ledger.input_of(step)
    stored = snapshot(given, ledger.journal_of(step), after)
    try:
        world, journal = outcome_of(ledger, before, given)
    except Refusal:
        return False
    return snapshot(given, journal, world) == stored
