import pytest

from tests.orders.pond import order
from workbench.orders.conditions import ContactIs
from workbench.orders.wording import say
from workbench.rules.ships import SHIP_TYPES, Ship
from workbench.rules.sides import Side


def given(words):
    return order(f"Guard: in battle {words}").standing.guidelines


@pytest.mark.parametrize(
    ("earlier", "later", "both"),
    [
        ("close if enemy seen, else keep range 40", "flee", "flee"),
        ("close and guns 5 if enemy seen", "flee", "flee; in battle guns 5 if enemy seen"),
        ("close if enemy seen, else guns 5", "flee", "flee; in battle guns 5 if no enemy seen"),
        ("close if enemy seen", "flee if enemy seen", "flee if enemy seen"),
        ("close if enemy seen", "flee if outnumbered, else close", "flee if outnumbered, else close"),
        ("withdraw at 4 factors", "withdraw at 50%", "withdraw at 50%"),
        ("withdraw at 4 factors", "never withdraw", "never withdraw"),
    ],
)
def test_9_7_a_later_guideline_settles_its_matter_whatever_was_said_before(earlier, later, both):
    assert say(given(later).over(given(earlier))) == f"in battle {both}"


@pytest.mark.parametrize(("holds", "now"), [(True, "close, guns 5"), (False, "keep range 40, guns 5")])
def test_9_7_a_condition_chooses_between_guidelines(holds, now):
    guidelines = given("guns 5; in battle close if contact 1 is a hulk, else keep range 40")
    assert guidelines.now(lambda fact: holds) == given(now)


def test_9_7_what_the_chart_can_tell_is_decided_before_the_turn():
    guidelines = given("close if Rana is ours and contact 1 is a hulk")
    left = guidelines.now(lambda fact: None if isinstance(fact, ContactIs) else True)
    assert left == given("close if contact 1 is a hulk")


@pytest.mark.parametrize(
    ("type", "factor", "goes"), [("Shark", 5, False), ("Shark", 4, True), ("Scout", None, False)]
)
def test_9_7_a_ship_withdraws_at_so_many_factors_once_it_is_hit(type, factor, goes):
    design = SHIP_TYPES[type]
    ship = Ship(Side.PHROG, 1, type, factor or design.factor, design.speed, design.beams)
    assert given("withdraw at 4 factors").withdraws(ship) is goes
