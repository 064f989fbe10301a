"""Any run of edits, deals, saves, undos, reloads and switches of campaign, on Galaxy and Planets.

A star is known here by a mark that the pages do not go by: its production, which no edit touches.
"""

from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule
from msgspec import structs

from tests.galaxy.skies import laid_out
from workbench import Campaign
from workbench.galaxy import star_edits
from workbench.galaxy.map import Galaxy
from workbench.ui.framework.folder import WorkFolder
from workbench.ui.galaxy.store import GalaxyStore
from workbench.ui.planets.dealing import Dealing

SQUARES = [(60, 60), (90, 20), (70, 70), (30, 90), (100, 100)]
CARDS = ["A K 5", "A 2 3", "A 9 9"]
picks = st.integers(0, 11)


def tagged(galaxy, at, tag):
    return galaxy.with_star(structs.replace(galaxy.star_at(at), production=tag))


def tags(galaxy):
    return {star.production: star.at for star in galaxy.stars if not star.name}


def bare(galaxy):
    return Galaxy(tuple(structs.replace(star, system=None) for star in galaxy.stars))


class Expected:
    def __init__(self, galaxy, dealt=()):
        self.saved, self.history, self.now = galaxy, [galaxy], 0
        self.dealt, self.typed = dict(dealt), {}


class GalaxyAndPlanets(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.scratch, self.numbers = TemporaryDirectory(), count(100)
        self.folder = WorkFolder(Path(self.scratch.name))
        self.folder.private.mkdir()
        galaxy = laid_out(*SQUARES[:2], Phrog=(20, 20), Tode=(150, 200))
        galaxy = tagged(tagged(galaxy, SQUARES[0], 1), SQUARES[1], 2)
        self.campaigns = {Campaign.new(self.folder.path / "first", galaxy=galaxy).folder: Expected(galaxy)}
        self.reload()

    def teardown(self):
        self.scratch.cleanup()

    @property
    def expected(self):
        return self.campaigns[self.folder.current]

    def star(self, galaxy, pick):
        return sorted(tags(galaxy).items())[pick % len(tags(galaxy))]

    def free(self, pick):
        free = [at for at in SQUARES if at not in self.store.draft.galaxy.numbers]
        return free[pick % len(free)]

    def change(self, galaxy):
        self.store.draft.change(galaxy)
        self.store.keep_draft()
        self.expected.history[self.expected.now + 1 :] = [bare(galaxy)]
        self.expected.now += 1

    @rule()
    def reload(self):
        self.store = GalaxyStore(self.folder)

    @rule(pick=picks)
    def switch_campaign(self, pick):
        self.folder.choose(list(self.campaigns)[pick % len(self.campaigns)])
        self.reload()

    @rule(star=picks, to=picks)
    def move(self, star, to):
        galaxy = self.store.draft.galaxy
        self.change(star_edits.move(galaxy, self.star(galaxy, star)[1], self.free(to)))

    @precondition(lambda self: len(tags(self.store.draft.galaxy)) < 4)
    @rule(to=picks)
    def add(self, to):
        at = self.free(to)
        self.change(tagged(star_edits.add(self.store.draft.galaxy, at), at, next(self.numbers)))

    @precondition(lambda self: len(tags(self.store.draft.galaxy)) > 1)
    @rule(star=picks)
    def delete(self, star):
        galaxy = self.store.draft.galaxy
        self.change(star_edits.delete(galaxy, self.star(galaxy, star)[1]))

    @precondition(lambda self: self.store.draft.past or self.store.draft.future)
    @rule(back=st.booleans())
    def undo_or_redo(self, back):
        draft = self.store.draft
        back = bool(draft.past) and (back or not draft.future)
        (draft.undo if back else draft.redo)()
        self.store.keep_draft()
        self.expected.now += -1 if back else 1

    @rule()
    def save(self):
        self.store.save()
        expected = self.expected
        expected.saved = expected.history[expected.now]
        lost = [cards for tag, cards in expected.typed.items() if tag not in tags(expected.saved)]
        expected.typed = {tag: cards for tag, cards in expected.typed.items() if tag in tags(expected.saved)}
        left_over = " ".join(Dealing(self.folder, self.folder.campaign()).left_over)
        assert all(cards in left_over for cards in lost)

    @precondition(lambda self: len(self.campaigns) < 3)
    @rule()
    def save_as_new(self):
        old = self.expected
        self.store.save_as_new("another")
        new = self.campaigns[self.folder.current] = Expected(old.history[old.now], old.dealt)
        new.history, new.now = old.history, old.now
        old.history, old.now = [old.saved], 0
        old.dealt = {tag: cards for tag, cards in old.dealt.items() if tag in tags(old.saved)}

    @rule(star=picks, cards=st.sampled_from(CARDS), keep=st.booleans())
    def deal(self, star, cards, keep):
        tag, at = self.star(self.expected.saved, star)
        dealing = Dealing(self.folder, self.folder.campaign())
        dealing.choose(at)
        if tag not in self.expected.dealt:
            dealing.type_cards(cards)
            self.expected.typed[tag] = cards
            if keep:
                dealing.keep()
                self.expected.dealt[tag] = self.expected.typed.pop(tag)
        self.reload()

    @invariant()
    def every_star_has_its_own_planets_and_cards_and_every_campaign_its_own_galaxy(self):
        expected, campaign = self.expected, self.folder.campaign()
        assert bare(self.store.draft.galaxy) == expected.history[expected.now]
        assert bare(campaign.galaxy) == expected.saved
        for star in (s for galaxy in (self.store.draft.galaxy, campaign.galaxy) for s in galaxy.stars):
            assert (star.system and " ".join(star.system.cards)) == expected.dealt.get(star.production)
        dealing = Dealing(self.folder, campaign)
        for tag, dealing.at in tags(campaign.galaxy).items():
            assert dealing.cards == expected.typed.get(tag, "")


TestGalaxyAndPlanets = pytest.mark.slow(GalaxyAndPlanets.TestCase)
TestGalaxyAndPlanets.settings = settings(max_examples=10, stateful_step_count=20)
