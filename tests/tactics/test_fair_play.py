"""The tactics favour neither side, owe nothing to names or numbers, and beat simple orders."""

from collections import Counter
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs
from scipy.stats import binomtest

from tests.tactics.skirmish import BASELINES, HOUSE, MIXED_600, PHROG, TODE, squadron
from workbench.battle.sight import view
from workbench.battle.standalone.trials import Squadron, face_off, fight_out, run_trials
from workbench.battle.standalone.victory import decision
from workbench.orders.combat import BeamUse, Guidelines, GunShare, Manoeuvre, Priority, Stance
from workbench.rules.dice import Dice
from workbench.rules.house import HouseRules
from workbench.rules.money import MT
from workbench.rules.ships import SHIP_TYPES
from workbench.space.boards import board_for, roll_layout
from workbench.space.layout import Game, Layout
from workbench.tactics.plan import aim, plan


def layout_of(game, dice):
    return Layout() if game is Game.SQUARES else roll_layout(game, dice)


@pytest.mark.slow
@pytest.mark.parametrize("game", Game)
def test_over_400_fights_between_equal_fleets_neither_side_wins_more_than_chance_allows(game):
    """Phrog always starts in the south, so a bias of either name or direction would show."""
    winners, fleet = Counter(), squadron("Moa")
    for fight in range(400):
        dice = Dice(f"{game} {fight}".encode())
        *_, last = fight_out(face_off(fleet, fleet, layout_of(game, dice)), dice, HOUSE)
        result = decision(last.battle)
        winners[result and result.winner] += 1
    decided = winners[PHROG] + winners[TODE]
    assert decided >= 100
    assert binomtest(winners[PHROG], decided).pvalue > 0.001


@pytest.mark.parametrize("baseline", BASELINES)
@pytest.mark.slow
def test_9_7_the_default_tactics_beat_simple_orders(baseline):
    trials = [run_trials(squadron(names), squadron(names, BASELINES[baseline]), 2) for names in MIXED_600]
    won, lost = (sum(trial.wins[side].count for trial in trials) for side in (PHROG, TODE))
    assert won >= 0.6 * (won + lost) > 0
    assert all(597 * MT <= sum(d.cost for d in squadron(names).designs) <= 600 * MT for names in MIXED_600)


def disguised(seen):
    """The same view for the other side's name, with own ships renumbered and the list reversed."""

    def changed(counter):
        if not counter.ship:
            return structs.replace(counter, side=PHROG)
        ship = structs.replace(counter.ship, side=TODE, number=100 - counter.number)
        return structs.replace(counter, side=TODE, number=ship.number, ship=ship)

    return structs.replace(seen, viewer=TODE, counters=tuple(map(changed, reversed(seen.counters))))


@pytest.mark.parametrize("game", Game)
def test_12_plots_are_legal_and_owe_nothing_to_side_names_ship_numbers_or_list_order(game):
    dice, fleet = Dice(b"mirror"), squadron("Czar Jordan Jordan Pope Moa Moa Paralyzer Transport")
    for turn in fight_out(face_off(fleet, fleet, layout_of(game, dice)), dice, HOUSE):
        seen = view(turn.battle, PHROG)
        plots, others = (aim(v, plan(v, {}, HOUSE), HOUSE) for v in (seen, disguised(seen)))
        assert plots == {100 - number: plot for number, plot in others.items()}
        for own in (counter for counter in seen.counters if counter.ship):
            made = board_for(seen.layout).walk(own.at, own.heading, own.ship.speed, plots[own.number].legs)
            assert not made.fault
        if turn.battle.turn == 12:
            break


MANOEUVRES = st.builds(Manoeuvre, st.sampled_from(Stance), fleet=st.sampled_from(["", "Lost"])) | st.builds(
    Manoeuvre, st.just(Stance.KEEP_RANGE), st.sampled_from([0, 2.5, 40, 999])
)
GUIDELINES = st.builds(
    Guidelines,
    st.none() | MANOEUVRES,
    st.none() | st.builds(GunShare, st.integers(0, 100), st.booleans()),
    st.none() | st.sampled_from(Priority) | st.integers(1, 6),
    st.booleans(),
    st.sampled_from(BeamUse),
    st.sampled_from([None, 0, 50, 100]),
    st.booleans(),
    st.booleans(),
    st.sampled_from([None, 3]),
)
TYPES = "King Kong,Czar,Alpha,Moa,Jetsam,Pope,Garbage Gulper,Spy,Paralyzer,Transport,Tramp Freighter"
FLEETS = st.builds(
    Squadron,
    st.lists(st.sampled_from(TYPES.split(",")).map(SHIP_TYPES.get), min_size=1, max_size=4),
    GUIDELINES,
)


@pytest.mark.slow
@given(st.sampled_from(Game), FLEETS, FLEETS, st.booleans(), st.booleans())
def test_9_7_no_guidelines_lead_to_an_illegal_plot(game, first, second, combine, direct):
    dice, house = Dice(b"any"), HouseRules(combine_fire=combine, hex_range="direct" if direct else "steps")
    for turn in islice(fight_out(face_off(first, second, layout_of(game, dice)), dice, house), 10):
        assert not turn.faults
