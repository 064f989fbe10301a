"""Where the galaxy editor's work is kept: the draft file, the ledger, and TOML."""

from pathlib import Path

from workbench.campaign.file.export import galaxy_toml
from workbench.campaign.file.read import read_galaxy
from workbench.campaign.positions import check_playable, new_squares
from workbench.campaign.views import view_of
from workbench.campaign.world import World
from workbench.errors import Illegal, Unreadable
from workbench.files import decode
from workbench.galaxy.checks import checklist
from workbench.galaxy.draft import GalaxyDraft
from workbench.galaxy.map import Galaxy
from workbench.intel.view import PlayerView
from workbench.ledger.folders import REFEREE
from workbench.referee.campaign import Campaign
from workbench.referee.founding import misspelt_stars
from workbench.rules.counting import counted
from workbench.rules.house import HouseRules
from workbench.rules.sides import PLAYERS, Side
from workbench.space.routes import terrain
from workbench.ui.framework.folder import WorkFolder
from workbench.ui.home.campaign_list import CampaignList
from workbench.ui.planets.dealing import Dealing

_DRAFT = "galaxy.draft"
_FIXED = "This campaign is under way, so its galaxy is fixed. Only Save as new can keep a change."
_EARLY = "The galaxy that you laid out before there was a campaign is kept: press Earlier galaxy."


class GalaxyStore:
    """The current campaign's draft. Call `keep_draft` after changing it."""

    def __init__(self, folder: WorkFolder) -> None:
        self._folder = folder
        self.campaign = folder.campaign()
        self.greeting = ("", "plain")
        """What the message line says on opening."""
        self.early = self._early_galaxy()
        """What was laid out before the work folder had a campaign, and is in none yet."""
        self.draft = self._read_draft()

    @property
    def home(self) -> Path | None:
        """The campaign's folder, where its drafts are kept."""
        return self.campaign.folder if self.campaign else None

    @property
    def under_way(self) -> bool:
        return self.campaign is not None and self.campaign.stored.galaxy_is_fixed

    @property
    def standing(self) -> str:
        where = (
            f"{self.campaign.name}, before week {self.campaign.week}" if self.campaign else "No campaign yet"
        )
        if self.under_way:
            where += " · under way: Save as new only"
        return f"{where} · not saved" if self.draft.unsaved else where

    def view_for(self, side: Side) -> PlayerView:
        if self.campaign:
            return self.campaign.preview_galaxy(self.draft.galaxy, side)
        return view_of(World.begin("", self.draft.galaxy, HouseRules()), side)

    def keep_draft(self) -> None:
        self._folder.keep(_DRAFT, self.draft.to_bytes(), self.home)

    def reload(self) -> None:
        if self.campaign:
            self.campaign.reload()
            self.draft.follow(self.campaign.galaxy)

    @property
    def doubt(self) -> str | None:
        """Why the referee might not want to save: the players already have charts of the old galaxy."""
        campaign, draft = self.campaign, self.draft
        if not (campaign and draft.unsaved) or self.under_way:
            return None
        if campaign.post.last_cover_note is None and not campaign.post.filed():
            return None
        old, new = draft.saved.numbers, draft.galaxy.numbers
        changed = sum(old[at] != new[now] for at, now in draft.kept_stars.items())
        numbers = f", and this gives {counted(changed, 'star')} another number" if changed else ""
        return (
            f"The players' opening packets and orders are for the galaxy as it was{numbers}. "
            "You would have to write and send the packets again. Save all the same?"
        )

    def save(self) -> str:
        """Says what was done."""
        campaign, draft = self.campaign, self.draft
        if not campaign:
            raise Illegal("There is no campaign yet. Give a name, and press Save as new.")
        if not draft.unsaved:
            return f"{campaign.name} has this galaxy already."
        galaxy, old, kept = self.playable(), draft.saved, draft.kept_stars
        moved = {at: now for at, now in kept.items() if at != now}
        dealing = Dealing(self._folder, campaign)
        campaign.set_galaxy(galaxy, moved.items())
        squares = new_squares(old, galaxy, moved)
        dealing.follow_stars(
            {at: now for at, now in squares.items() if at in kept or old.expect_star(at).name}
        )
        return self._saved(campaign)

    def save_as_new(self, name: str) -> str:
        """The changes go to the new campaign. The one that they were made from keeps its own galaxy."""
        former, saved = self.home, self.draft.saved
        self.campaign = CampaignList(self._folder).generate(name, self.playable())
        told = self._saved(self.campaign)
        self._folder.keep(_DRAFT, GalaxyDraft(saved).to_bytes(), former)
        return told

    def take_early_galaxy(self) -> None:
        if self.early:
            self.draft.change(self.early)

    def exported(self) -> tuple[Path, bytes]:
        """Where the galaxy's file goes, and what it holds."""
        folder = self.home / REFEREE if self.home else self._folder.path
        return folder / "galaxy.toml", galaxy_toml(self._with_homes()).encode()

    def take_in(self, name: str, data: bytes) -> str:
        galaxy = read_galaxy(decode(data), name)
        if not galaxy.stars:
            raise Unreadable(f"{name} has no stars, so there is no galaxy in it to import.")
        self.draft.change(galaxy)
        return " ".join([f"Imported {name}. Undo brings back the last galaxy.", *misspelt_stars(galaxy)])

    def playable(self) -> Galaxy:
        galaxy = self._with_homes()
        check_playable(galaxy)
        first, second = (home.at for side in PLAYERS if (home := galaxy.home(side)))
        if terrain(galaxy.impassable).route(first, second) is None:
            raise Illegal(
                "Impassable zones cut the two homes off from each other, so no war could be fought "
                "(rule 2.6). Erase a way through."
            )
        return galaxy

    def _with_homes(self) -> Galaxy:
        for side in PLAYERS:
            if not self.draft.galaxy.home(side):
                raise Illegal(f"The galaxy needs a home for {side}. Place it with the Add tool.")
        return self.draft.galaxy

    def _saved(self, campaign: Campaign) -> str:
        if self.early and self.early in [self.draft.galaxy, *(version.galaxy for version in self.draft.past)]:
            self._folder.keep(_DRAFT, b"")
            self.early = None
        self.draft.mark_saved()
        self.keep_draft()
        broken = dict.fromkeys(check.rule for check in checklist(campaign.galaxy) if not check.ok)
        warning = f" It breaks {', '.join(broken)}, and can be played all the same." if broken else ""
        return f"Saved to {campaign.name}.{warning}"

    def _early_galaxy(self) -> Galaxy | None:
        data = self._folder.read(_DRAFT) if self.campaign else None
        try:
            galaxy = GalaxyDraft.from_bytes(data).galaxy if data else None
        except Unreadable:
            return None
        return galaxy if galaxy and (galaxy.stars or galaxy.zones) else None

    def _read_draft(self) -> GalaxyDraft:
        saved = self.campaign.galaxy if self.campaign else Galaxy(())
        data = self._folder.read(_DRAFT, self.home)
        try:
            draft = GalaxyDraft.from_bytes(data) if data else GalaxyDraft(saved)
        except Unreadable as refusal:
            self.greeting = (f"{refusal} This is the saved galaxy.", "refusal")
            return GalaxyDraft(saved)
        draft.follow(saved)
        told = [
            "Your unsaved changes are as you left them." * draft.unsaved,
            "Press Generate for a fair galaxy, or lay one out with the tools." * (not draft.galaxy.stars),
            _EARLY * (self.early not in (None, draft.galaxy)),
            _FIXED * self.under_way,
        ]
        self.greeting = (" ".join(filter(None, told)), "question" if self.under_way else "plain")
        return draft
