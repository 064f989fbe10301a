"""A campaign in which one person plays a side against the admiral. All that it gives out is his own view."""

from collections.abc import Callable
from itertools import count
from pathlib import Path

import msgspec
from msgspec import Struct

from workbench.advice.admiral import Temperament, write_orders
from workbench.campaign.forecast import outlooks
from workbench.errors import Illegal, Refusal, Unreadable
from workbench.files import MEGABYTE, read_bytes, write_file
from workbench.intel.view import PlayerView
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
        self.terms = _terms(path)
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
    def title(self) -> str:
        return _title(self._campaign, self.terms)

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

    def undo(self) -> None:
        """Takes back the last mailing. Its orders return to the box, and any later draft can be put back."""
        campaign, unplayed = self._campaign, self.box.text if self.box.is_unfiled else ""
        if campaign.week == 1:
            raise Illegal("No mailing has been played yet.")
        campaign.undo(campaign.weeks_run or (campaign.week - 2) % self.terms.weeks + 1)
        self._look()
        if unplayed:
            self.box.load(unplayed)
            self.box.show_filed()

    def report(self, mailing: int) -> PlayerView:
        if mailing not in self._reports:
            view = self._campaign.view(self.terms.side, mailing * self.terms.weeks)
            self._reports[mailing] = msgspec.structs.replace(view, outlooks=outlooks(view))
        return self._reports[mailing]

    def chronicle(self, progress: Callable[[float, float], None]) -> Path:
        if not self._campaign.outcome:
            raise Illegal("The chronicle shows both sides, so it waits for the end of the game.")
        return self._campaign.write_chronicle(progress=lambda week: progress(week, self.view.week - 1))

    def _look(self) -> None:
        self.view: PlayerView = self._campaign.preview_packet(self.terms.side)
        self._reports = {self.view.mailing: self.view}
        self.box = OrderBox(self._campaign, self.terms.side, self._drafts)


def games(folder: WorkFolder) -> list[str]:
    """The latest first."""
    names = [terms.parent.name for terms in (folder.path / GAMES).glob(f"*/{_TERMS}")]
    return sorted(names, key=lambda name: (len(name), name), reverse=True)


def described(folder: WorkFolder, name: str) -> str:
    path = folder.path / GAMES / name
    try:
        return _title(Campaign.open(path), _terms(path))
    except Refusal:
        return f"{name}, which cannot be opened"


def _terms(path: Path) -> PracticeSettings:
    try:
        return msgspec.json.decode(read_bytes(path / _TERMS, MEGABYTE), type=PracticeSettings)
    except msgspec.DecodeError as error:
        raise Unreadable(f"{path / _TERMS} is damaged: {error}. Start a new game.") from None


def _title(campaign: Campaign, terms: PracticeSettings) -> str:
    state = f"before week {campaign.week}"
    if outcome := campaign.outcome:
        result = "won" if outcome.winner is terms.side else "lost" if outcome.winner else "drawn"
        state = f"{result} in week {outcome.week}"
    return f"{campaign.name}: {terms.side} against a {terms.temperament} admiral, {state}"
