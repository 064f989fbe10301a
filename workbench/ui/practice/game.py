"""A campaign in which one person plays a side against the admiral. All that it gives out is his own view."""

from collections.abc import Callable
from itertools import count
from pathlib import Path

import msgspec
from msgspec import Struct

from workbench.advice.admiral import Temperament, write_orders
from workbench.errors import Illegal, Unreadable
from workbench.files import MEGABYTE, read_bytes, write_file
from workbench.intel.view import PlayerView
from workbench.post.order_form import order_form
from workbench.referee.autoplay import close_quietly
from workbench.referee.campaign import Campaign
from workbench.rules.sides import Side, opponent
from workbench.ui.framework.drafts import Drafts
from workbench.ui.framework.folder import WorkFolder
from workbench.ui.week.order_box import OrderBox

GAMES = "practice-games"
"""One level down, where the referee's own pages do not look for campaigns."""
_TERMS = "practice.json"


class PracticeSettings(Struct, frozen=True):
    side: Side
    temperament: Temperament
    weeks: int = 8
    """In each mailing."""
    format: int = 1


class PracticeGame:
    def __init__(self, folder: WorkFolder, name: str) -> None:
        self.name, path = name, folder.path / GAMES / name
        try:
            self.terms = msgspec.json.decode(read_bytes(path / _TERMS, MEGABYTE), type=PracticeSettings)
        except msgspec.DecodeError as error:
            raise Unreadable(f"{path / _TERMS} is damaged: {error}. Start a new game.") from None
        self._campaign, self._drafts = Campaign.open(path), Drafts(folder, path)
        self._look()

    @classmethod
    def begin(cls, folder: WorkFolder, terms: PracticeSettings, seed: int | None = None) -> "PracticeGame":
        number = next(n for n in count(1) if not (folder.path / GAMES / f"game-{n}").exists())
        campaign = Campaign.new(folder.path / GAMES / f"game-{number}", seed, name=f"Practice {number}")
        close_quietly(campaign, terms.weeks)
        write_file(campaign.folder / _TERMS, msgspec.json.encode(terms))
        return cls(folder, campaign.folder.name)

    @property
    def is_interrupted(self) -> bool:
        """The last mailing was begun and not finished."""
        return self._campaign.weeks_run > 0

    def play(self, progress: Callable[[float, float], None] = lambda done, total: None) -> None:
        """Files the box and the admiral's orders, and plays the mailing or what is left of it."""
        campaign, enemy = self._campaign, opponent(self.terms.side)
        if not self.is_interrupted:
            self.box.file()
            campaign.file_orders(
                write_orders(campaign.view(enemy), self.terms.temperament), enemy, skip_bad=True
            )
        if campaign.weeks_left:
            campaign.run(progress=lambda _: progress(campaign.weeks_run, self.terms.weeks))
        # With no packets: the enemy's would lie on the disk for the player to read.
        close_quietly(campaign, self.terms.weeks)
        self._look()

    def chronicle(self, progress: Callable[[float, float], None]) -> Path:
        if not self._campaign.outcome:
            raise Illegal("The chronicle shows both sides, so it waits for the end of the game.")
        return self._campaign.write_chronicle(progress=lambda week: progress(week, self.view.week - 1))

    def _look(self) -> None:
        self.view: PlayerView = self._campaign.preview_packet(self.terms.side)
        assert self.view.letter
        self.box = OrderBox(
            self._campaign, self.terms.side, self._drafts, order_form(self.view, self.view.letter)
        )


def games(folder: WorkFolder) -> list[str]:
    """The latest first."""
    names = [terms.parent.name for terms in (folder.path / GAMES).glob(f"*/{_TERMS}")]
    return sorted(names, key=lambda name: (len(name), name), reverse=True)
