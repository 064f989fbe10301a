"""A turn's log, written once for the referee and once for each side in the words that it may know."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from operator import itemgetter

from workbench.battle.sight import sees
from workbench.battle.state import Combatant
from workbench.intel.battles import LogEntry, Phase, Shot, Track
from workbench.rules.dice import Roll
from workbench.rules.sides import Side
from workbench.space.layout import Spot

Viewer = Side | None
Place = tuple[int, Spot]


def name(combatant: Combatant, viewer: Viewer) -> str:
    """What the viewer calls a ship (rule 13)."""
    ship = combatant.ship
    if viewer is None:
        return f"{ship.side} #{ship.number} ({ship.type})"
    if viewer is ship.side:
        return f"#{ship.number} ({ship.type})"
    known = combatant.contacts.get(viewer)
    return f"contact {known.number}" if known else "a ship out of sight"


class Log:
    def __init__(self, sides: Iterable[Side]) -> None:
        self.viewers: tuple[Viewer, ...] = (None, *sides)
        self._phase = Phase.PLOT
        self._place: Place = (0, (0, 0))
        self._entries: dict[Viewer, list[tuple[Place, LogEntry]]] = defaultdict(list)
        self.tracks: dict[Viewer, list[Track]] = defaultdict(list)
        self.shots: dict[Viewer, list[Shot]] = defaultdict(list)

    def begin(self, phase: Phase) -> None:
        """Starts a phase, or a new part of the same one."""
        self._phase, self._place = phase, (self._place[0] + 1, (0, 0))

    def file_under(self, actor: Spot) -> None:
        """The sides read this part by the actors' positions, since its true order would betray a secret."""
        self._place = self._place[0], actor

    def entries(self, viewer: Viewer) -> tuple[LogEntry, ...]:
        written = self._entries[viewer]
        return tuple(entry for _, entry in (sorted(written, key=itemgetter(0)) if viewer else written))

    def witnesses(self, combatant: Combatant) -> list[Viewer]:
        return [viewer for viewer in self.viewers if sees(viewer, combatant)]

    def write(
        self,
        viewers: Iterable[Viewer],
        rule: str,
        words: Callable[[Viewer], str],
        rolls: tuple[Roll, ...] = (),
        fault: bool = False,
    ) -> None:
        for viewer in viewers:
            text = words(viewer)
            entry = LogEntry(self._phase, rule, text[0].upper() + text[1:], rolls, fault)
            self._entries[viewer].append((self._place, entry))

    def tell(self, rule: str, template: str, *ships: Combatant) -> None:
        """Tells all who see the first ship. Each `{}` becomes the reader's name for the next ship."""
        self.write(self.witnesses(ships[0]), rule, _naming(template, ships))

    def confide(self, rule: str, template: str, *ships: Combatant, fault: bool = False) -> None:
        """Tells only the first ship's side, and the referee."""
        self.write((None, ships[0].ship.side), rule, _naming(template, ships), fault=fault)

    def announce(self, rule: str, text: str) -> None:
        self.write(self.viewers, rule, lambda _: text)


def _naming(template: str, ships: tuple[Combatant, ...]) -> Callable[[Viewer], str]:
    return lambda viewer: template.format(*(name(ship, viewer) for ship in ships))
