"""Any run of purchases, plots, dice, turns, saves and reloads, on the Battle, Games and Odds pages."""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tests.ui.desk.battles import PHROG, TODE, fight
from workbench.errors import Refusal
from workbench.rules.ships import SHIP_TYPES
from workbench.rules.sides import PLAYERS
from workbench.ui.desk.model.saving import seat
from workbench.ui.desk.model.session import DeskSession
from workbench.ui.desk.panel import BattlePanel
from workbench.ui.framework.folder import WorkFolder
from workbench.ui.odds.panel import PAGES, OddsPanel

picks = st.integers(0, 11)


class InAFolder(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.scratch = TemporaryDirectory()
        self.folder = WorkFolder(Path(self.scratch.name))
        self.folder.private.mkdir()

    def teardown(self):
        self.scratch.cleanup()


def on_the_desk(state):
    turns = [list(branch.turns) for branch in state.branches]
    return turns, state.branch, state.turn, state.phase, state.viewer, state.draft and state.draft.ruling


def in_the_yard(setup):
    return setup.keys, setup.side, setup.people, [setup.is_secret(side) for side in PLAYERS]


class Desk(InAFolder):
    @initialize(people=st.sampled_from([(), (PHROG,), PLAYERS]))
    def sit_down(self, people):
        self.short_game, self.files, self.fought = bool(people), {}, []
        self.session = self.opened()
        self.session.setup.choose_people(people)
        battle = fight((PHROG, "Shark", 5, 5), (TODE, "Czar", 5, 9), head='game = "II"\nplanets = []')
        self.session.put_on_desk(seat(battle, people))

    def opened(self):
        return DeskSession(self.folder, "page", BattlePanel.SAMPLE, self.short_game)

    @rule()
    def reload(self):
        before = self.session
        before.keep()
        after = self.session = self.opened()
        assert on_the_desk(after.state) == on_the_desk(before.state)
        assert in_the_yard(after.setup) == in_the_yard(before.setup)
        assert (after.title, after.state.unsaved) == (before.title, before.state.unsaved)

    @rule(ship=picks, words=st.sampled_from(["guns 1", "guns 2", "plot N1", "plot N99", "dither"]))
    def plot(self, ship, words):
        state = self.session.state
        if ships := state.commanded:
            state.select(chosen := ships[ship % len(ships)].ship.id)
            others = [plot for plot in state.draft.ruling.plots if plot[0] != chosen]
            with suppress(Refusal):
                state.editing().write(words)
            assert [plot for plot in state.draft.ruling.plots if plot[0] != chosen] == others

    @precondition(lambda self: self.session.state.draft and self.session.state.is_refereed)
    @rule(face=st.integers(1, 6))
    def roll_or_undo(self, face):
        draft = self.session.state.draft
        draft.overwrite(draft.rolls[0].label, [face]) if draft.rolls and face > 2 else draft.undo()

    @precondition(lambda self: self.session.state.draft)
    @rule()
    def go_on(self):
        state = self.session.state
        with suppress(Refusal):
            state.next_turn() if state.is_refereed else state.done()
        self.fought.append(list(state.fight.turns))

    @rule(turn=picks, branch=picks)
    def look_back(self, turn, branch):
        state = self.session.state
        waiting = state.waiting
        state.switch(branch % len(state.branches))
        state.scrub(turn % (len(state.fight.turns) + 1))
        assert all(state.waiting[at] == ruling for at, ruling in waiting.items())

    @rule(title=st.sampled_from(["one", "One!", "two"]))
    def save(self, title):
        self.session.title = title
        if not self.session.would_replace_another:
            self.files[self.session.save()] = on_the_desk(self.session.state)[0]

    @precondition(lambda self: self.files)
    @rule(pick=picks)
    def open(self, pick):
        path = list(self.files)[pick % len(self.files)]
        self.session.put_on_desk(self.session.files.open(path), path)
        assert on_the_desk(self.session.state)[0] == self.files[path]
        self.fought = []

    @rule(side=st.sampled_from(PLAYERS), act=st.sampled_from(["buy", "sell", "undo", "budget"]))
    def shop(self, side, act):
        setup, other = self.session.setup, TODE if side is PHROG else PHROG
        setup.hand_to(side)
        theirs, mine = list(setup.fleet(other).values()), list(setup.fleet(side))
        with suppress(Refusal):
            if act == "budget":
                setup.set_budget(200)
            elif act == "undo" and self.short_game:
                setup.undo()
            else:
                setup.sell(mine[0]) if mine and act == "sell" else setup.buy(SHIP_TYPES["Shark"])
        assert list(setup.fleet(other).values()) == theirs

    @invariant()
    def no_turn_that_was_fought_is_thrown_away(self):
        for turns in self.fought:
            assert any(branch.turns[: len(turns)] == turns for branch in self.session.state.branches)


class Odds(InAFolder):
    def __init__(self):
        super().__init__()
        self.panel, self.fought_with = OddsPanel(self.folder), None

    def inputs(self):
        panel = self.panel
        return panel.page.value, panel.guns.value, panel.target.ship, self.fleets()

    def fleets(self):
        return self.panel.fleets.ships[TODE].value, self.panel.fleets.game.index

    @rule(page=st.sampled_from(PAGES[::2]), guns=picks, kind=st.sampled_from(["Czar", "Scout"]))
    def ask(self, page, guns, kind):
        self.panel.page.value, self.panel.guns.value, self.panel.target.type.value = page, guns, kind

    @rule(ships=st.sampled_from(["Jetsam", "2 Jetsam", "Shrak"]), game=st.integers(0, 1))
    def change_fleets(self, ships, game):
        self.panel.fleets.ships[TODE].value, self.panel.fleets.game.index = ships, game

    @rule()
    def fight(self):
        self.panel.fleets.fights.value = 1
        self.panel.fleets.start.click()
        self.fought_with = self.fought_with if "Shrak" in self.fleets() else self.fleets()

    @rule()
    def reload(self):
        before, self.panel = self.inputs(), OddsPanel(self.folder)
        assert self.inputs() == before

    @invariant()
    def figures_are_shown_just_when_they_are_for_the_fleets_shown(self):
        assert ("A fight lasted" in self.panel.fleets.table.value) == (self.fought_with == self.fleets())


TestDesk, TestOdds = pytest.mark.slow(Desk.TestCase), pytest.mark.slow(Odds.TestCase)
TestDesk.settings = settings(max_examples=10, stateful_step_count=20)
TestOdds.settings = settings(max_examples=3, stateful_step_count=10)
