"""The home notebook: pick or start a campaign, see what to do next, and keep it safe."""

from datetime import datetime
from pathlib import Path

import ipywidgets

from workbench.errors import Illegal, Refusal
from workbench.files import MEGABYTE
from workbench.galaxy.checks import checklist
from workbench.referee.campaign import Campaign
from workbench.referee.founding import misspelt_stars
from workbench.tomlfile import LIMIT
from workbench.ui.framework import look, next_step
from workbench.ui.framework.controls import offer
from workbench.ui.framework.folder import WorkFolder
from workbench.ui.framework.model_panel import ModelPanel, bar, pane
from workbench.ui.home import summary
from workbench.ui.home.campaign_list import BACKUPS, CampaignList
from workbench.ui.home.post import PostBoard

LARGEST_UPLOAD = 500 * MEGABYTE


class HomePanel(ModelPanel):
    def __init__(self, folder: WorkFolder | None = None) -> None:
        super().__init__("home", "Space Centurions", folder)

    def enter(self) -> None:
        self.campaign_list = CampaignList(self.folder)
        self.campaigns = self.controls.menu("Campaign", self.folder.choose)
        self.standing = ipywidgets.HTML(layout={"flex": "none"})
        self.post = PostBoard(self)
        left = look.column(
            bar(self.campaigns),
            self.standing,
            self.post.widget,
            look.heading("The referee's jobs"),
            ipywidgets.HTML(summary.jobs_page()),
            flex="1 1 0",
            margin="0 18px 0 8px",
            overflow="hidden auto",
        )
        self.show(look.fill(left, self._side_column()))
        self.controls.redraw()

    def generate(self) -> None:
        with self.progress("Laying out a galaxy…"):
            self._begun(self.campaign_list.generate(self.new_name.value))

    def start_from(self, name: str, data: bytes) -> None:
        with self.progress(f"Reading {name}…"):
            self._begun(self.campaign_list.start_from(name, data, self.new_name.value))

    def back_up(self) -> None:
        with self.progress("Backing up…"):
            file = self.campaign_list.back_up(self._opened(), datetime.now())
        told = f"Backed up in the folder {BACKUPS}. It holds every secret. Click to save a copy elsewhere:"
        self.say(told, "done", self.file_link(file, download=True))

    def restore(self, backup: Path | None) -> None:
        if backup is None:
            raise Illegal(f"There is no backup in the folder {BACKUPS}. Upload one.")
        with self.progress("Restoring…"):
            self._restored(self.campaign_list.restore(backup))

    def restore_upload(self, name: str, data: bytes) -> None:
        with self.progress("Restoring…"):
            self._restored(self.campaign_list.restore_upload(name, data))

    def verify(self) -> None:
        with self.progress("Playing every week again, to compare it with the ledger…"):
            self.say(self._opened().verify(), "done")

    def write_chronicle(self) -> None:
        campaign = self._opened()
        with self.progress("Writing the chronicle…") as progress:
            file = campaign.write_chronicle(progress=lambda week: progress(week, campaign.week - 1))
        caution = "" if campaign.outcome else " It shows both sides' secrets, so keep it until the end."
        self.say(f"The chronicle is written.{caution}", "done", self.file_link(file))

    def catch_up(self) -> None:
        self.controls.redraw()

    def draw(self) -> None:
        current = self.folder.current
        offer(self.campaigns, self.campaign_list.campaigns(), current)
        backups = [(path.name, path) for path in self.campaign_list.backups()]
        chosen = self.backups.value if tuple(backups) == self.backups.options else None
        offer(self.backups, backups or [("No backup yet", None)], chosen, enabled=bool(backups))
        self.restoring.disabled = not backups
        campaign, self.log.value = None, ""
        try:
            campaign = self.folder.campaign()
            self.standing.value = (
                summary.standing_page(campaign, self.campaign_list.namesakes(campaign))
                if campaign
                else summary.welcome_page()
            )
            self.log.value = summary.log_page(campaign) if campaign else ""
        except Refusal as refusal:
            campaign, self.standing.value = (
                None,
                summary.damaged_page(current.name if current else "", str(refusal)),
            )
        self.post.draw(campaign)
        for button in self._keeping:
            button.disabled = campaign is None
        self.retitle(next_step.standing(campaign) if campaign else "The referee's workbench")

    def _side_column(self) -> ipywidgets.Widget:
        controls = self.controls
        self.new_name = ipywidgets.Text(placeholder="Name of a new campaign", layout={"width": "auto"})
        controls.on_enter(self.new_name, self.generate)
        self.generating = controls.button(
            "Generate a galaxy", self.generate, "A fair one, from a fresh secret"
        )
        from_file = self.upload(
            "From a TOML file", controls.act(self.start_from), accept=".toml,.txt", limit=LIMIT
        )
        self._keeping = [
            controls.button("Back up", self.back_up, "Write the whole campaign to one file"),
            controls.button("Verify", self.verify, "Play every week again, and compare"),
            controls.button(
                "Write the chronicle", self.write_chronicle, "The campaign's story as one web page"
            ),
        ]
        self.backups = controls.menu("", lambda _: None)
        self.restoring = controls.button(
            "Restore", lambda: self.restore(self.backups.value), "Into a new folder"
        )
        brought = self.upload(
            "Restore from another file",
            controls.act(self.restore_upload),
            accept=".zip",
            limit=LARGEST_UPLOAD,
        )
        self.log = pane()
        return look.column(
            look.heading("A new campaign"),
            self.new_name,
            bar(self.generating, from_file),
            look.heading("Safe keeping"),
            bar(*self._keeping),
            bar(self.backups, self.restoring),
            bar(brought),
            look.heading("The ledger's latest entries"),
            self.log,
            flex="none",
            width="clamp(340px, 30%, 560px)",
            margin="0 8px 0 0",
        )

    def _opened(self) -> Campaign:
        """The one that the page shows, as it is now."""
        if self.campaigns.value is None:
            raise Illegal("There is no campaign yet.")
        return Campaign.open(self.campaigns.value)

    def _begun(self, campaign: Campaign) -> None:
        self.new_name.value = ""
        broken = dict.fromkeys(check.rule for check in checklist(campaign.galaxy) if not check.ok)
        rules = f"rule{'s' * (len(broken) > 1)} {', '.join(broken)}"
        warning = f" Its galaxy breaks {rules}, and can be played all the same." if broken else ""
        misspelt = misspelt_stars(campaign.galaxy)
        begins = f"{campaign.name} begins, with {len(campaign.galaxy.stars)} stars.{warning}"
        self.say(" ".join([begins, *misspelt]), "question" if misspelt else "done")

    def _restored(self, campaign: Campaign) -> None:
        where = f"in the new folder {campaign.folder.name}"
        self.say(f"{campaign.name} is restored {where}, before week {campaign.week}.", "done")
