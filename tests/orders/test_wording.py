import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import structs

from tests.orders import strategies
from tests.orders.pond import POND, order, orders
from workbench.orders.gazetteer import Gazetteer
from workbench.orders.parser import parse
from workbench.orders.sheet import Build, Ships, ToShips
from workbench.orders.spelling import plain
from workbench.orders.tasks import Join
from workbench.orders.wording import say
from workbench.space.layout import Game

AWKWARD = (
    *strategies.NEW_NAMES,
    "all",
    "Press",
    "week 3",
    "Not Here",
    "Eyes1",
    "Eyes 1",
    "#1",
    "a // b",
    "7",
)


@pytest.mark.slow
@settings(max_examples=250)
@given(strategies.orders(structs.replace(POND, fleets=POND.fleets + AWKWARD)))
def test_what_is_said_parses_to_the_same_order(said):
    assert order(say(said), fleets=POND.fleets + AWKWARD) == said


@pytest.mark.slow
@pytest.mark.parametrize("game", [Game.HEXES, Game.TABLE])
@given(data=st.data())
def test_14_a_plot_is_said_in_the_measure_of_its_board(game, data):
    said = ToShips(Ships(numbers=(1,)), plot=data.draw(strategies.plots(structs.replace(POND, game=game))))
    assert order(say(said, game), game=game) == said


@settings(max_examples=200)
@given(
    st.text(st.sampled_from(list("aZ9 é Ж\"'#/:;,.<>&=-()")), min_size=1, max_size=12).map(plain).filter(bool)
)
def test_any_name_can_be_said(name):
    said = [Build(((1, "Moa"),), fleet=name), ToShips(Ships(name), (Join(name),))]
    assert orders("\n".join(map(say, said)), fleets=()) == said


@pytest.mark.slow
@settings(max_examples=20)
@given(st.data())
def test_sheets_are_valid_even_for_a_side_with_nothing(data):
    bare = Gazetteer(stars=POND.stars)
    assert parse(data.draw(strategies.sheets(bare)), bare).errors == ()


@pytest.mark.parametrize(
    "text",
    [
        "build 2 Moa, 1 Spy at Phrog as Van when affordable",
        "form Van from #1, #4-6",
        "Convoy: load 4 GU; colonise star 217, Rana; go home",
        "Guard: on meeting attack if not (outnumbered or Guard is damaged), else retreat",
        "#4: plot E5 NE2; guns 6; fire 4 at contact 1, 2 at contact 2",
    ],
)
def test_the_wording_is_a_players_own(text):
    assert say(order(text)) == text
