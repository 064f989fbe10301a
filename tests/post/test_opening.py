"""The report's first screen, from weeks that the engine played."""

import pytest
from msgspec.structs import replace

from tests.campaign.scenario import PHROG, TODE, fleet, ship, star
from tests.post.views import flowed, mailed, midgame, text_of
from workbench.campaign.forecast import outlooks
from workbench.intel.events import Event, EventKind, WeekRecord
from workbench.rules.house import HouseRules


def glance(view):
    return flowed(text_of(view).partition("Next: orders")[0])


def in_order(text, *parts):
    places = [text.index(part) for part in parts]
    return places == sorted(places)


@pytest.fixture(scope="module")
def invasion():
    """Phrog takes a numbered star, a named one and a yard, in that order of the catalogue."""
    falls = {"owner": TODE, "landing": {"Phrog": 9}}
    return mailed(
        star((30, 90), **falls),
        star((30, 80), "Rana", **falls),
        star((30, 70), "Tadpole", **falls),
        star((30, 60), "Alytes", owner=PHROG, landing={"Tode": 1}),
        fleet(PHROG, "Idle", "Moa", at=(20, 20)),
        weeks=1,
    )


def test_1_4_it_opens_with_production_against_what_wins_and_the_weeks_left(invasion):
    # Phrog 5, Rana 2, Tadpole 2 and a numbered star; two thirds of 174¾ is 116½.
    assert in_order(
        glance(invasion),
        "You produce 9¼ MT a week, of the 116½ MT that wins. You need 107¼ MT more",
        "191 weeks left",
        "Tode produces 2 MT that you know of, from 1 star",
        "You have not found his home",
        "The news of week 1",
        "For you to decide",
        "Fleets with no tasks: Idle.",
    )


def test_1_4_the_mark_and_the_weeks_are_the_campaigns_own(invasion):
    view = replace(invasion, house=HouseRules(victory_share="1/2", last_week=40))
    assert "of the 87½ MT that wins" in glance(view) and "39 weeks left" in glance(view)


def test_1_4_a_side_in_the_lead_is_told_how_long_it_must_hold_on():
    view = mailed(weeks=3, house_rules={"victory_share": "1/50"})
    assert "You have held it for 3 weeks: keep it 1 more, and you win." in glance(view)


def test_yards_come_before_named_stars_and_those_before_numbered_ones(invasion):
    assert in_order(
        glance(invasion),
        "Yard gained: Tadpole (2 MT) in week 1.",
        "Named stars lost: Alytes (2 MT).",
        "Named stars gained: Rana (2 MT).",
        "1 numbered star gained",
    )


def test_a_star_that_changed_hands_twice_says_who_has_it_now(invasion):
    loss = Event(1, EventKind.STAR_LOST, "6.2", "The enemy takes Rana.", PHROG, (30, 80))
    view = replace(invasion, weeks=(WeekRecord(1, (loss,)), *invasion.weeks))
    assert "Rana (2 MT, since retaken)" in glance(view) and "gained: Rana (2 MT)." in glance(view)


def test_13_own_losses_and_prizes_go_by_type_and_the_enemys_by_size():
    entries = (
        fleet(PHROG, "Us", "Shark", at=(50, 50)),
        fleet(TODE, "Them", "Pidgeon", at=(51, 50)),
        fleet(PHROG, "Cutter", "Moa", at=(90, 50)),
        fleet(TODE, "Hold", ship("Cargo Ship"), at=(91, 50)),
    )
    orders = {"phrog": "all: on meeting attack and pursue; in battle close\nUs: move E1\nCutter: move E1"}
    orders["tode"] = "Them: on meeting attack; in battle close\nHold: on meeting stand"
    won, lost = (glance(mailed(*entries, side=side, weeks=8, **orders)) for side in (PHROG, TODE))
    assert "Tode's losses: Birds ×1 destroyed." in won and "Prizes taken: Cargo Ship ×1." in won
    assert "Pidgeon" not in won
    assert "Pidgeon ×1 destroyed" in lost and "Cargo Ship ×1 surrendered" in lost and "Shark" not in lost


def test_a_correction_leads_the_news_and_a_caution_is_put_to_the_player():
    told = (
        Event(2, EventKind.CAUTION, "12", "Convoy 1 will never reach its last task.", PHROG, line=4),
        Event(2, EventKind.CORRECTION, "referee", "Your pool is set to 1 MT.", PHROG),
    )
    view = replace(midgame(), weeks=(*midgame().weeks, WeekRecord(2, told)))
    assert in_order(glance(view), "Your pool is set", "stars gained", "line 4: Convoy 1 will never")


@pytest.mark.parametrize(
    ("orders", "listed"),
    [
        ("build 9 Czar as Pilgrim when affordable\nUs: escort Pilgrim", True),
        ("Us: wait for Far\nFar: go to (90,150)", True),
        ("Us: wait for Far\nFar: go to (30,30)", False),
        ("Us: escort Far", False),
    ],
)
def test_a_fleet_that_waits_in_vain_is_for_the_player_to_decide(orders, listed):
    ours = fleet(PHROG, "Us", "Moa", at=(30, 30)), fleet(PHROG, "Far", "Moa", at=(90, 90))
    view = mailed(*ours, phrog=orders, weeks=1)
    assert ("not on its way: Us." in glance(replace(view, outlooks=outlooks(view)))) == listed
