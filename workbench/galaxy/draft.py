"""A galaxy that is being edited: its changes can be undone, and it can be stored and read again."""

from itertools import accumulate, chain

import msgspec
from msgspec import Struct, structs

from workbench.errors import Illegal, Unreadable
from workbench.galaxy.map import Galaxy
from workbench.intel.view import KnownStar, PlayerView
from workbench.space.squares import Square
from workbench.space.systems import System

FORMAT = 1
UNDO_LIMIT = 200
_STEPS_STORED = 12


class _Stored(Struct):
    format: int
    saved: Galaxy
    past: list[Galaxy]
    galaxy: Galaxy
    future: list[Galaxy]
    ids: list[tuple[int, ...]] = []
    """Those of the saved galaxy, then of the past, the present and the future."""
    dealt: dict[int, System] = {}


class _Version(Struct, frozen=True):
    galaxy: Galaxy
    ids: tuple[int, ...]
    """One for each star, in catalogue order. It stays the same when the star is moved or renumbered."""

    @property
    def squares(self) -> dict[int, Square]:
        return dict(zip(self.ids, self.galaxy.numbers, strict=True))


class GalaxyDraft:
    def __init__(self, saved: Galaxy) -> None:
        self._next_id = 0
        self._dealt: dict[int, System] = {}
        self._saved = self._now = self._after(_Version(Galaxy(()), ()), saved)
        self.past: list[_Version] = []
        self.future: list[_Version] = []
        self.follow(saved)

    @property
    def galaxy(self) -> Galaxy:
        return self._now.galaxy

    @property
    def saved(self) -> Galaxy:
        return self._saved.galaxy

    @property
    def unsaved(self) -> bool:
        return self.galaxy != self.saved

    @property
    def kept_stars(self) -> dict[Square, Square]:
        """The square that each saved star now has, unless it has been deleted."""
        now = self._now.squares
        return {at: now[star] for star, at in self._saved.squares.items() if star in now}

    def change(self, galaxy: Galaxy) -> None:
        self._step_to(self._after(self._now, galaxy))

    def revert(self) -> None:
        self._step_to(self._saved)

    def undo(self) -> None:
        if not self.past:
            raise Illegal("There is nothing to undo.")
        self.future.append(self._now)
        self._now = self._with_planets(self.past.pop())

    def redo(self) -> None:
        if not self.future:
            raise Illegal("There is nothing to redo.")
        self.past.append(self._now)
        self._now = self._with_planets(self.future.pop())

    def mark_saved(self) -> None:
        self._saved = self._now
        self.follow(self.galaxy)

    def follow(self, saved: Galaxy) -> None:
        """Takes in the ledger's galaxy. Unsaved work is kept, and gains any planets dealt meanwhile."""
        unsaved, self._saved = self.unsaved, self._after(self._saved, saved)
        self._dealt |= {n: s.system for n, s in zip(self._saved.ids, saved.stars, strict=True) if s.system}
        self._now = self._with_planets(self._now) if unsaved else self._saved

    def to_bytes(self) -> bytes:
        past, future = self.past[-_STEPS_STORED:], self.future[-_STEPS_STORED:]
        ids = [version.ids for version in (self._saved, *past, self._now, *future)]
        before, after = ([version.galaxy for version in versions] for versions in (past, future))
        return msgspec.msgpack.encode(
            _Stored(FORMAT, self.saved, before, self.galaxy, after, ids, self._dealt)
        )

    @classmethod
    def from_bytes(cls, data: bytes) -> "GalaxyDraft":
        try:
            stored = msgspec.msgpack.decode(data, type=_Stored)
        except msgspec.DecodeError:
            raise Unreadable("The file of unsaved changes is damaged.") from None
        if stored.format > FORMAT:
            raise Unreadable("The file of unsaved changes is from a newer workbench.")
        draft = cls(stored.saved)
        galaxies = [stored.saved, *stored.past, stored.galaxy, *stored.future]
        if [len(ids) for ids in stored.ids] == [len(galaxy.stars) for galaxy in galaxies]:
            versions = list(map(_Version, galaxies, stored.ids))
            draft._dealt = stored.dealt
            draft._next_id = max((*stored.dealt, *chain(*stored.ids)), default=0) + 1
        else:
            versions = list(accumulate(galaxies[1:], draft._after, initial=draft._saved))
        now = 1 + len(stored.past)
        draft._saved, draft._now = versions[0], versions[now]
        draft.past, draft.future = versions[1:now], versions[now + 1 :]
        return draft

    def view(self) -> PlayerView:
        """The draft as the referee sees it. It need not be playable yet."""
        stars = tuple(
            KnownStar(number, s.at, s.suns, s.name, s.kind, s.group, s.production, s.home_of)
            for number, s in enumerate(self.galaxy.stars, 1)
        )
        return PlayerView(campaign="", side=None, stars=stars, zones=self.galaxy.zones)

    def _step_to(self, version: _Version) -> None:
        version = self._with_planets(version)
        if version.galaxy != self.galaxy:
            self.past, self._now, self.future = [*self.past, self._now][-UNDO_LIMIT:], version, []

    def _after(self, before: _Version, galaxy: Galaxy) -> _Version:
        """A star is known by its square, or as the one that moved. In another sky all the stars are new."""
        ids = {at: star for star, at in before.squares.items()}
        left, taken = ids.keys() - galaxy.numbers.keys(), galaxy.numbers.keys() - ids.keys()
        if len(left) == len(taken) == 1:
            ids[taken.pop()] = ids[left.pop()]
        elif 2 * (len(ids) - len(left)) < min(len(ids), len(galaxy.stars)):
            ids = {}
        for at in (at for at in galaxy.numbers if at not in ids):
            ids[at], self._next_id = self._next_id, self._next_id + 1
        return _Version(galaxy, tuple(ids[at] for at in galaxy.numbers))

    def _with_planets(self, version: _Version) -> _Version:
        """A star keeps its planets for good (rule 3.1), whatever is undone in the editor."""
        stars = (
            structs.replace(star, system=self._dealt[n]) if n in self._dealt else star
            for n, star in zip(version.ids, version.galaxy.stars, strict=True)
        )
        return _Version(Galaxy(tuple(stars), version.galaxy.zones), version.ids)
