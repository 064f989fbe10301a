"""Home and Week, driven through any sequence of typing, filing, runs, undos, reloads and switches."""

from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from tests.ui.pages.pond import TOML, close_mailing, filed
from workbench.battle.state import Ruling
from workbench.battle.turn.play import NO_RULING
from workbench.orders.combat import Plot
from workbench.rules.sides import PLAYERS
from workbench.ui.corrections.draft import CorrectionDraft
from workbench.ui.framework.drafts import Drafts
from workbench.ui.framework.folder import WorkFolder
from workbench.ui.home.campaign_list import CampaignList
from workbench.ui.lab.shipped_files import copy_shipped_files
from workbench.ui.week.order_inbox import OrderInbox
from workbench.ui.week.run import Run

SIDES = st.sampled_from(PLAYERS)
FACE_TO_FACE = TOML.replace("[54, 50]", "[50, 50]")
"""Hunter and Raider meet in week 1."""
ATTACK = "all: on meeting attack\nall: in battle close\n"


class Referee(RuleBasedStateMachine):
    """Each text is new, so one that lands on another side, mailing or campaign is seen."""

    def __init__(self):
        super().__init__()
        self.top = TemporaryDirectory()
        self.folder = WorkFolder(Path(self.top.name))
        copy_shipped_files(self.folder)
        self.typed, self.reasons, self.ruled, self.count = {}, {}, {}, 0
        for name in ("One", "Two"):
            campaign = CampaignList(self.folder).start_from("pond.toml", FACE_TO_FACE.encode(), name)
            close_mailing(campaign, 1)
            for side in PLAYERS:
                campaign.file_orders(ATTACK, side)
            campaign.run(1)
            close_mailing(campaign, 1)
        self.reload()

    def teardown(self):
        self.top.cleanup()

    def new_text(self):
        self.count += 1
        return f"build 1 Spy as Eye{self.count}"

    @property
    def this_week(self):
        return self.campaign.name, self.campaign.week

    @rule()
    def reload(self):
        self.campaign = self.folder.campaign()
        drafts = Drafts(self.folder, self.campaign.folder)
        self.inbox, self.run = OrderInbox(self.campaign, drafts), Run(self.campaign, drafts)
        self.correction = CorrectionDraft(self.campaign, drafts)
        self.run.resume()

    @rule()
    def switch_campaign(self):
        self.folder.choose(next(path for path in self.folder.campaigns() if path != self.folder.current))
        self.reload()

    @precondition(lambda self: not self.campaign.weeks_run)
    @rule(side=SIDES, files=st.booleans())
    def type_orders(self, side, files):
        text = self.typed[self.campaign.name, self.campaign.mailing, side] = self.new_text()
        self.inbox.box(side).type(text)
        if files and not self.run.setup:
            self.inbox.box(side).file()
            assert filed(self.campaign)[side].strip() == text

    @rule()
    def type_a_reason(self):
        self.reasons[self.campaign.name] = self.new_text()
        self.correction.give_reason(self.reasons[self.campaign.name])

    @rule(guns=st.integers(0, 3), accepts=st.booleans())
    def rule_on_the_week(self, guns, accepts):
        if not self.run.setup:
            if self.campaign.weeks_run:
                close_mailing(self.campaign, 1)
            self.run.start(1, True, lambda *_: None)
        if self.run.setup:
            assert self.run.ruling == self.ruled.get(self.this_week, NO_RULING)
            ship = self.run.setup.battle.combatants[0].ship.id
            self.run.note(self.ruled.setdefault(self.this_week, Ruling(((ship, Plot(guns=guns)),))))
            if accepts:
                self.run.accept(self.run.ruling, True, lambda *_: None)

    @precondition(lambda self: self.campaign.weeks_run and not self.run.setup)
    @rule()
    def close_the_mailing(self):
        close_mailing(self.campaign, 1)

    @precondition(lambda self: self.campaign.week > 2 and not self.run.setup)
    @rule(weeks=st.integers(1, 2))
    def undo(self, weeks):
        self.campaign.undo(min(weeks, self.campaign.week - 2))

    @invariant()
    def nothing_is_lost_or_misplaced(self):
        assert self.correction.reason == self.reasons.get(self.campaign.name, "")
        for side in () if self.campaign.weeks_run else PLAYERS:
            box = self.inbox.box(side)
            at_hand = box.text or next(iter(box.undone_texts[-1:]), "")
            assert at_hand.strip() == self.typed.get((self.campaign.name, self.campaign.mailing, side), "")


TestReferee = pytest.mark.slow(Referee.TestCase)
TestReferee.settings = settings(max_examples=12, stateful_step_count=25)
