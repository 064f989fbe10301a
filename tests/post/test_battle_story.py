"""A battle in a few lines, and its turns as steps."""

from functools import cache

import pytest
from msgspec.structs import replace

from tests.campaign.scenario import PHROG, TODE, fleet
from tests.post.views import battle_turn, flowed, mailed, midgame, renderings, text_of
from workbench.intel.battles import LogEntry, Phase
from workbench.intel.events import Event, EventKind, WeekRecord
from workbench.post.board.steps import steps_of
from workbench.post.board.story import stories
from workbench.post.packet import packet


@cache
def duel(side):
    return mailed(
        fleet(PHROG, "Us", "Shark", "Shark", at=(50, 50)),
        fleet(TODE, "Them", "Pidgeon", at=(51, 50)),
        phrog="Us: on meeting attack and pursue; in battle close\nUs: move E1",
        tode="Them: on meeting attack; in battle close",
        weeks=8,
        side=side,
    )


def fought(*turns):
    weeks = tuple(WeekRecord(week, battles=(turn,)) for week, turn in enumerate(turns, 1))
    return replace(midgame(), weeks=weeks, week=len(turns) + 1, contacts=())


def quiet(turn):
    move = LogEntry(Phase.MOVE, "9.2", f"#1 (Shark) makes move {turn + 1}.")
    return replace(battle_turn(turn + 1, (50, 50), turn), shots=(), log=(move,), replotted=False)


def test_13_each_side_and_the_referee_read_who_met_who_held_the_field_and_what_was_lost():
    assert [dict(stories(duel(side))[0].summary()) for side in (PHROG, TODE, None)] == [
        {
            "Met": "your Shark ×2 (of Us) against Tode's Birds ×1.",
            "Result": "you held the field.",
            "Destroyed": "Tode's Birds ×1.",
        },
        {
            "Met": "your Pidgeon ×1 (of Them) against Phrog's Poisons ×2.",
            "Result": "Phrog held the field.",
            "Destroyed": "your Pidgeon ×1.",
        },
        {
            "Met": "Phrog's Shark ×2 against Tode's Pidgeon ×1.",
            "Result": "Phrog held the field.",
            "Destroyed": "Tode's Pidgeon ×1.",
        },
    ]


def test_the_turn_that_decided_it_is_the_one_that_cost_the_loser_most():
    (step,) = (step for step in steps_of(stories(duel(None))[0]) if step.deciding)
    assert step.deciding == "the turn that decided it" and "Destroyed: Tode's Pidgeon ×1." in step.digest


def test_a_battle_under_way_or_broken_off_has_no_holder():
    assert dict(stories(midgame())[0].summary())["Result"] == "it goes on. No ship was lost."
    (story,) = stories(fought(replace(quiet(0), ended="nothing has happened for 3 turns")))
    assert dict(story.summary())["Result"] == (
        "neither side held the field, and it ended as nothing has happened for 3 turns. No shot was fired."
    )


@pytest.mark.slow
def test_turns_with_no_shot_fold_into_one_line_and_their_log_stays_in_the_page():
    view = fought(quiet(0), quiet(1), quiet(2), battle_turn(4, (50, 50), 3))
    run, shot = steps_of(stories(view)[0])
    # The Shark goes from (10,30) to (25,30), and the contact lies at (55,36).
    assert (run.title, run.digest) == ("Weeks 1 to 3, turns 1 to 3", "No shot; the range goes from 51 to 36.")
    assert [track.spots for track in run.picture.tracks] == [((10, 30), (15, 30), (20, 30), (25, 30))]
    assert shot.title == "Week 4, turn 4"
    text, paper, page = renderings(packet(view))
    assert all(f"{run.title}: {run.digest}" in words and "makes move" not in words for words in (text, paper))
    assert all(f"Week {n}, turn {n} 9.2 #1 (Shark) makes move {n}." in page for n in (1, 2, 3))


@pytest.mark.slow
def test_9_7_a_changed_plot_and_a_cut_one_are_marked_even_in_a_turn_with_no_shot():
    cut = LogEntry(Phase.MOVE, "9.2", "#1 (Shark) cannot turn so sharply.", fault=True)
    view = fought(replace(quiet(0), log=(cut,)), replace(quiet(1), replotted=True))
    text, paper, page = renderings(packet(view))
    for words in (text, paper, page):
        assert "The referee changed a plot: in week 2." in words and "A plot was cut: in week 1." in words
    assert all("Your plot was cut: #1 (Shark) cannot turn so sharply." in words for words in (text, page))


def test_9_7_why_ships_gave_way_is_told_once_even_if_no_shot_was_fired():
    view = mailed(
        fleet(PHROG, "Us", "Moa", "Moa", at=(49, 50)),
        fleet(TODE, "Them", "Spartan", at=(51, 50)),
        phrog="Us: move E1",
        tode="Them: move W1",
        weeks=2,
        side=PHROG,
    )
    (step,) = steps_of(stories(view)[0])
    assert step.digest.startswith("Each of #1, #2 is outmatched, and tries to keep its distance. No shot")


def test_the_greatest_battle_comes_first():
    small, great = quiet(0), battle_turn(2, (90, 90), 0)
    text = flowed(text_of(fought(small, great)))
    assert text.index("Battle at (90,90)") < text.index("Battle at (50,50)")


def test_8_4_a_ship_that_surrenders_in_a_battle_is_among_its_losses():
    turn = replace(quiet(0), ended="no enemy is in sight")
    loss = Event(1, EventKind.SHIP_LOST, "8.4", "#1 Shark surrenders to Tode.", PHROG, (50, 50), ships=-1)
    elsewhere = replace(loss, text="#2 Moa surrenders to Tode.", at=(9, 9))
    view = replace(fought(turn), weeks=(WeekRecord(1, (loss, elsewhere), battles=(turn,)),))
    summary = dict(stories(view)[0].summary())
    assert (summary["Result"], summary["Taken by surrender"]) == ("Tode held the field.", "your Shark ×1.")
