"""The chronicle, gathered from the ledger's snapshots."""

from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from msgspec import structs

from workbench.campaign.views import view_of
from workbench.campaign.world import World
from workbench.errors import Illegal
from workbench.files import write_file
from workbench.intel.events import WeekRecord
from workbench.ledger.folders import OUTBOX, REFEREE
from workbench.ledger.ledger import Ledger
from workbench.ledger.records import StepKind
from workbench.post.chronicle.annals import Annals, Position
from workbench.referee import history
from workbench.rules.sides import Side
from workbench.space.squares import Square

FILE_NAME = "chronicle.html"
SECRET_FILE_NAME = "chronicle-SECRET.html"
Progress = Callable[[int], None] | None


def write_chronicle(ledger: Ledger, path: Path | None, progress: Progress) -> Path:
    path = Path(path or ledger.folder / REFEREE / (FILE_NAME if ledger.world.outcome else SECRET_FILE_NAME))
    if path.suffix.lower() not in (".html", ".htm"):
        raise Illegal(f"{path} cannot be the chronicle: its name must end in .html.")
    if not ledger.world.outcome and (ledger.folder / OUTBOX).resolve() in path.resolve().parents:
        raise Illegal(
            "The chronicle shows everything, so it stays out of the outbox until the campaign is over."
        )
    write_file(path, chronicle(ledger, progress))
    return path


def enclosures(ledger: Ledger) -> dict[str, bytes]:
    """What the players' packets get of it: nothing until the campaign is over."""
    return {FILE_NAME: chronicle(ledger)} if ledger.world.outcome else {}


def chronicle(ledger: Ledger, progress: Progress = None) -> bytes:
    from workbench.post.chronicle.page import chronicle_html

    weeks = tuple(journal.record(None) for journal in history.journals(ledger, ledger.steps()))
    view = structs.replace(view_of(ledger.world, None), weeks=weeks)
    return chronicle_html(
        Annals(view, list(_positions(ledger, {week.week: week for week in weeks}, progress)))
    )


def _positions(ledger: Ledger, weeks: dict[int, WeekRecord], progress: Progress) -> Iterator[Position]:
    latest = {step.week - 1: step for step in ledger.steps() if step.kind is not StepKind.CLOSED}
    owners: list[Side | None] = [None] * len(ledger.world.galaxy.stars)
    for week, step in latest.items():
        world, before = ledger.world_after(step), owners
        owners = [world.owner(star.at) for star in ledger.world.galaxy.stars]
        changes = [
            (n, new) for n, (old, new) in enumerate(zip(before, owners, strict=True), 1) if old is not new
        ]
        turns = weeks[week].battles if week in weeks else ()
        yield Position(week, changes, _fleets(world), [t.before.square for t in turns if t.before.square])
        if progress:
            progress(week)


def _fleets(world: World) -> list[tuple[Side, int, int, int]]:
    guns: Counter[tuple[Side, Square]] = Counter()
    for power in world.powers.values():
        for fleet in power.fleets.values():
            guns[fleet.side, fleet.at] += fleet.guns
    return [(side, *at, count) for (side, at), count in guns.most_common()]
