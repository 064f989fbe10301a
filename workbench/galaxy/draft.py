"""A galaxy that is being edited: its changes can be undone, and it can be stored and read again."""

import msgspec
from msgspec import Struct, structs

from workbench.errors import Illegal, Unreadable
from workbench.galaxy.map import Galaxy
from workbench.intel.view import KnownStar, PlayerView

FORMAT = 1
UNDO_LIMIT = 200
_STEPS_STORED = 12


class _Stored(Struct):
    format: int
    saved: Galaxy
    past: list[Galaxy]
    galaxy: Galaxy
    future: list[Galaxy]


class GalaxyDraft:
    def __init__(self, saved: Galaxy) -> None:
        self.saved = self.galaxy = saved
        self.past: list[Galaxy] = []
        self.future: list[Galaxy] = []

    @property
    def unsaved(self) -> bool:
        return self.galaxy != self.saved

    def change(self, galaxy: Galaxy) -> None:
        if galaxy != self.galaxy:
            self.past, self.galaxy, self.future = [*self.past, self.galaxy][-UNDO_LIMIT:], galaxy, []

    def undo(self) -> None:
        if not self.past:
            raise Illegal("There is nothing to undo.")
        self.future.append(self.galaxy)
        self.galaxy = self.past.pop()

    def redo(self) -> None:
        if not self.future:
            raise Illegal("There is nothing to redo.")
        self.past.append(self.galaxy)
        self.galaxy = self.future.pop()

    def follow(self, saved: Galaxy) -> None:
        """Takes in the ledger's galaxy. Unsaved work is kept, and gains any planets dealt meanwhile."""
        self.galaxy = with_planets_of(saved, self.galaxy) if self.unsaved else saved
        self.saved = saved

    def to_bytes(self) -> bytes:
        past, future = self.past[-_STEPS_STORED:], self.future[-_STEPS_STORED:]
        return msgspec.msgpack.encode(_Stored(FORMAT, self.saved, past, self.galaxy, future))

    @classmethod
    def from_bytes(cls, data: bytes) -> "GalaxyDraft":
        try:
            stored = msgspec.msgpack.decode(data, type=_Stored)
        except msgspec.DecodeError:
            raise Unreadable("The file of unsaved changes is damaged.") from None
        if stored.format > FORMAT:
            raise Unreadable("The file of unsaved changes is from a newer workbench.")
        draft = cls(stored.saved)
        draft.past, draft.galaxy, draft.future = stored.past, stored.galaxy, stored.future
        return draft

    def view(self) -> PlayerView:
        """The draft as the referee sees it. It need not be playable yet."""
        stars = tuple(
            KnownStar(number, s.at, s.suns, s.name, s.kind, s.group, s.production, s.home_of)
            for number, s in enumerate(self.galaxy.stars, 1)
        )
        return PlayerView(campaign="", side=None, stars=stars, zones=self.galaxy.zones)


def with_planets_of(saved: Galaxy, galaxy: Galaxy) -> Galaxy:
    """A star keeps its planets for good (rule 3.1), whatever is undone in the editor."""
    dealt = {star.at: star.system for star in saved.stars if star.system}
    stars = (structs.replace(s, system=dealt[s.at]) if s.at in dealt else s for s in galaxy.stars)
    return Galaxy(tuple(stars), galaxy.zones)
