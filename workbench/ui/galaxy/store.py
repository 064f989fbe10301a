"""Where the galaxy editor's work is kept: the draft file, the ledger, and TOML."""

from collections.abc import Callable
from pathlib import Path

import ipywidgets

from workbench.campaign.file.export import galaxy_toml
from workbench.campaign.file.read import read_galaxy
from workbench.campaign.views import view_of
from workbench.campaign.world import World
from workbench.errors import Illegal, Unreadable
from workbench.files import decode, write_file
from workbench.galaxy.checks import checklist
from workbench.galaxy.draft import GalaxyDraft, with_planets_of
from workbench.galaxy.map import Galaxy
from workbench.intel.view import PlayerView
from workbench.ledger.folders import REFEREE
from workbench.referee.campaign import Campaign
from workbench.rules.house import HouseRules
from workbench.rules.sides import PLAYERS, Side
from workbench.tomlfile import LIMIT
from workbench.ui.framework import look
from workbench.ui.framework.panel import Panel
from workbench.ui.home.campaign_list import CampaignList

_DRAFT = "galaxy.draft"
_FIXED = "This campaign is under way, so its galaxy is fixed. Only Save as new can keep a change."


class GalaxyStore:
    def __init__(
        self, panel: Panel, change: Callable[[Galaxy, str], None], redraw: Callable[[], None]
    ) -> None:
        self._panel, self._change, self._redraw = panel, change, redraw
        self.campaign = panel.folder.campaign()
        self.greeting = ("", "plain")
        """What the message line says on opening."""
        self.draft = self._take_out_draft()
        self.new_name = ipywidgets.Text(placeholder="Name of a new campaign", layout={"flex": "1"})
        self._save = panel.button("Save", self.save, tip="Save to the campaign's ledger", primary=True)
        self._save.disabled = not self.campaign or self.under_way
        self.controls = look.column(
            look.row(
                self._save,
                panel.button("Revert", self.revert, tip="Go back to the saved galaxy"),
                panel.button("Export", self.export, tip="Write the galaxy as a TOML file"),
                panel.upload("Import", self.take_in, accept=".toml,.txt", limit=LIMIT),
            ),
            look.row(self.new_name, panel.button("Save as new", self.save_as_new)),
        )

    @property
    def home(self) -> Path | None:
        """The campaign's folder, where its drafts are kept."""
        return self.campaign.folder if self.campaign else None

    @property
    def under_way(self) -> bool:
        """Whether a week has been played, which fixes the campaign's galaxy."""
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
        self._panel.folder.keep(_DRAFT, self.draft.to_bytes(), self.home)

    def reload(self) -> None:
        if self.campaign:
            self.campaign.reload()
            self.draft.follow(self.campaign.galaxy)
            self._save.disabled = self.under_way

    def revert(self) -> None:
        self._change(self.draft.saved, "Back to the saved galaxy. Undo brings back your changes.")

    def save(self) -> None:
        campaign = self.campaign
        if not campaign:
            raise Illegal("There is no campaign yet. Give a name, and press Save as new.")
        campaign.set_galaxy(with_planets_of(campaign.galaxy, self._playable()))
        self._saved(campaign)

    def save_as_new(self) -> None:
        self.campaign = CampaignList(self._panel.folder).generate(self.new_name.value, self._playable())
        self.new_name.value, self._save.disabled = "", False
        self._saved(self.campaign)

    def export(self) -> None:
        data = galaxy_toml(self._playable()).encode()
        path = (self.campaign.folder / REFEREE if self.campaign else self._panel.folder.path) / "galaxy.toml"

        def write() -> None:
            write_file(path, data)
            link = self._panel.file_link(path, download=True)
            self._panel.say("Exported. The file holds every secret of the map:", "done", link)

        if path.is_file() and path.read_bytes() != data:
            self._panel.confirm(f"{path.name} holds another galaxy. Replace it?", write, "Replace")
        else:
            write()

    def take_in(self, name: str, data: bytes) -> None:
        self._change(read_galaxy(decode(data), name), f"Imported {name}. Undo brings back the last galaxy.")

    def _playable(self) -> Galaxy:
        for side in PLAYERS:
            if not self.draft.galaxy.home(side):
                raise Illegal(f"The galaxy needs a home for {side}. Place it with the Add tool.")
        return self.draft.galaxy

    def _saved(self, campaign: Campaign) -> None:
        self.draft.saved = self.draft.galaxy = campaign.galaxy
        self.keep_draft()
        self._redraw()
        broken = dict.fromkeys(check.rule for check in checklist(campaign.galaxy) if not check.ok)
        warning = f" It breaks {', '.join(broken)}, and can be played all the same." if broken else ""
        self._panel.say(f"Saved to {campaign.name}.{warning}", "done")

    def _take_out_draft(self) -> GalaxyDraft:
        saved = self.campaign.galaxy if self.campaign else Galaxy(())
        data = self._panel.folder.read(_DRAFT, self.home)
        try:
            draft = GalaxyDraft.from_bytes(data) if data else GalaxyDraft(saved)
        except Unreadable as refusal:
            self.greeting = (f"{refusal} This is the saved galaxy.", "refusal")
            return GalaxyDraft(saved)
        draft.follow(saved)
        if draft.unsaved:
            self.greeting = ("Your unsaved changes are as you left them.", "plain")
        elif not saved.stars:
            self.greeting = ("Press Generate for a fair galaxy, or lay one out with the tools.", "plain")
        if self.under_way:
            self.greeting = (f"{self.greeting[0]} {_FIXED}".strip(), "question")
        return draft
