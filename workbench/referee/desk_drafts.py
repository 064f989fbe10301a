"""The referee's plots and dice for a week that is not played yet, as the Week page keeps them."""

from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from workbench.battle.state import Ruling
from workbench.battle.turn.play import NO_RULING
from workbench.ledger.drafts import draft_file, read_draft
from workbench.ledger.folders import DRAFTS

STOPPED_RUN, OVERTAKEN = "run", "overtaken-ruling"


class StoppedRun(Struct):
    basis: tuple[int, int]
    """The ledger's head and last orders. A ruling holds for no other."""
    first: int
    until: int
    accepted: list[Ruling] = []
    """One for each of the week's battles that has left the desk."""
    on_desk: Ruling = NO_RULING
    week: int = 0
    offered: Ruling = NO_RULING
    """What he ruled earlier in the battles that have yet to reach the desk."""
    doubtful: bool = False
    """The battles have changed since, so he must see that before it is used."""

    @property
    def all_rulings(self) -> Ruling:
        return merged([self.offered, *self.accepted, self.on_desk])


class OvertakenRuling(Struct):
    """A ruling that was on the desk when something else changed the campaign."""

    week: int
    ruling: Ruling


def merged(rulings: Iterable[Ruling]) -> Ruling:
    """One ruling for a week, from those of its battles. No ship or roll is in two of them."""
    rulings = list(rulings)
    plots = {ship: plot for ruling in rulings for ship, plot in ruling.plots}
    dice = {label: face for ruling in rulings for label, face in ruling.dice.items()}
    return Ruling(tuple((ship, plots[ship]) for ship in sorted(plots)), dice)


def ruling_for(folder: Path, week: int) -> Ruling:
    """What he has ruled in that week's battles, and has neither played nor given up."""
    stopped = read_draft(_bytes(folder, STOPPED_RUN), StoppedRun)
    if stopped and stopped.week in (0, week) and stopped.all_rulings != NO_RULING:
        return stopped.all_rulings
    overtaken = read_draft(_bytes(folder, OVERTAKEN), OvertakenRuling)
    return overtaken.ruling if overtaken and overtaken.week == week else NO_RULING


def _bytes(folder: Path, name: str) -> bytes:
    path = folder / DRAFTS / draft_file(name)
    return path.read_bytes() if path.is_file() else b""
