import pytest

from tests.campaign.scenario import PHROG, Game, fleet, star
from workbench.advice.check import check
from workbench.space.zones import ZoneKind


def warnings(kind, squares, orders, *more):
    game = Game(fleet(PHROG, "A", "Spy", at=(20, 20)), *more)
    game.world.powers[PHROG].zones_found[kind] = dict.fromkeys(squares, 0)
    return [
        (problem.line, problem.message) for problem in check(game.view(PHROG), orders, vouched=True).warnings
    ]


@pytest.mark.parametrize(
    ("kind", "rule"), [(ZoneKind.DOMAIN, "8.5"), (ZoneKind.GRABBER, "7.4"), (ZoneKind.ASTEROIDS, "7.3")]
)
@pytest.mark.parametrize("task", ["go to (30,20)", "move E12"])
def test_7_2_the_receipt_warns_of_a_route_through_a_known_danger(kind, rule, task):
    ((line, message),) = warnings(kind, [(30, 20)], f"build 1 Spy\nA: {task}")
    assert line == 2 and "(30,20)" in message and f"(rule {rule})" in message


def test_a_route_that_goes_round_asteroids_gets_no_warning():
    assert warnings(ZoneKind.ASTEROIDS, [(30, 20)], "A: go to (40,20)") == []


def test_a_route_that_only_skirts_a_domain_is_told_how_to_keep_clear():
    ((_, message),) = warnings(ZoneKind.DOMAIN, [(30, 20)], "A: go to (50,20)")
    assert warnings(ZoneKind.DOMAIN, [(30, 20)], "A: go to (50,20)\nA: avoid within 5 of (30,20)") == []
    assert "avoid within 9 of (30,20)" in message, "it stops short of the home, 10 squares off"


def test_a_domain_that_has_been_won_is_no_danger():
    won = star((31, 20), "Pirate", owner=PHROG)
    assert warnings(ZoneKind.DOMAIN, [(30, 20)], "A: go to (30,20)", won) == []


def test_fleets_that_run_one_risk_share_a_warning():
    other = fleet(PHROG, "B", "Spy", at=(20, 21))
    ((_, message),) = warnings(ZoneKind.DOMAIN, [(30, 20), (30, 21)], "A: move E12\nB: move E12", other)
    assert message.startswith("The route of A enters") and message.endswith("The same holds for B.")
