import pytest

from tests.ui.pages.pond import at_war, close_mailing
from workbench import Campaign, Illegal, Stale
from workbench.battle.state import Ruling
from workbench.battle.turn.play import NO_RULING, play_turn
from workbench.orders.combat import Plot
from workbench.ui.week.run import Run


def unwatched(done, total):
    pass


def holding_fire(setup):
    return Ruling(tuple((combatant.ship.id, Plot(guns=0)) for combatant in setup.battle.combatants))


def with_a_six(setup):
    label = next(roll.label for entry in play_turn(setup).records[None].log for roll in entry.rolls)
    return Ruling(dice={label: 6})


def battles(campaign, week):
    return [
        turn for record in campaign.view(week=week).weeks if record.week == week for turn in record.battles
    ]


@pytest.fixture
def run(campaign, drafts):
    """Before week 2, the first of a mailing, with two battles to begin."""
    at_war(campaign)
    campaign.run(1)
    close_mailing(campaign)
    return Run(campaign, drafts)


def test_a_run_that_does_not_stop_plays_its_weeks_and_tells_its_progress(run, campaign):
    told = []
    assert run.start(2, False, lambda *step: told.append(step)) == range(2, 4)
    assert (told, campaign.week) == ([(1, 2), (2, 2)], 4)


def test_9_7_the_run_stops_at_each_battle_and_stores_the_week_only_after_the_last(run, campaign):
    assert run.start(1, True, unwatched) is None
    first = run.setup.battle.square
    assert run.accept(NO_RULING, True, unwatched) is None
    assert {first, run.setup.battle.square} == {(54, 50), (94, 90)}
    assert Campaign.open(campaign.folder).week == 2
    assert run.accept(NO_RULING, True, unwatched) == range(2, 3)
    assert run.setup is None


def test_9_7_each_battle_is_stored_as_the_referee_saw_it_on_the_desk(run, campaign):
    run.start(1, True, unwatched)
    seen = []
    for rule in (holding_fire, with_a_six):
        ruling = rule(run.setup)
        seen.append(play_turn(run.setup, ruling).records[None])
        run.accept(ruling, True, unwatched)
    assert battles(campaign, 2) == seen
    assert seen[0].replotted and not seen[0].shots
    assert [row["value"] for row in campaign.rows("rolls", week=2) if row["by_hand"]] == [6]
    assert "sound" in campaign.verify()


@pytest.mark.slow
def test_accepting_every_proposal_gives_the_same_ledger_as_not_stopping(run, campaign):
    run.start(2, False, unwatched)
    straight = campaign.ledger.head.checksum
    campaign.undo(2)
    played = run.start(2, True, unwatched)
    while played is None:
        played = run.accept(NO_RULING, True, unwatched)
    assert (played, campaign.ledger.head.checksum) == (range(2, 4), straight)


def test_a_half_made_ruling_and_those_accepted_outlive_the_kernel(run, campaign, drafts):
    run.start(2, True, unwatched)
    run.accept(holding_fire(run.setup), True, unwatched)
    run.note(half_made := holding_fire(run.setup))
    again = Run(Campaign.open(campaign.folder), drafts)
    assert again.resume()
    assert (again.setup.battle, again.ruling, again.accepted) == (run.setup.battle, half_made, 1)
    assert again.accept(half_made, False, unwatched) == range(2, 4)
    campaign.reload()
    assert [turn.replotted for turn in battles(campaign, 2)] == [True, True]


def test_he_can_go_back_to_the_weeks_previous_battle(run):
    run.start(1, True, unwatched)
    first, ruling = run.setup.battle, holding_fire(run.setup)
    run.accept(ruling, True, unwatched)
    run.go_back()
    assert (run.setup.battle, run.ruling, run.accepted) == (first, ruling, 0)


def test_the_ruling_on_the_battle_that_he_left_is_there_on_his_return(run):
    run.start(1, True, unwatched)
    run.accept(NO_RULING, True, unwatched)
    run.note(left := holding_fire(run.setup))
    run.go_back()
    run.accept(with_a_six(run.setup), True, unwatched)
    assert (run.ruling, run.is_offered) == (left, True)


def test_a_ruling_that_new_orders_overtake_leaves_the_desk_and_is_offered_again(run, campaign):
    run.start(1, True, unwatched)
    run.note(ruling := holding_fire(run.setup))
    campaign.file_orders("build 1 Spy", "Tode")
    assert (run.resume(), run.setup) == (False, None)
    assert run.start(1, False, unwatched) is None
    assert run.ruling == ruling


@pytest.fixture
def ruled(run, campaign):
    """Week 2, played with a plot in its first battle and a real die in its second, and then undone."""
    run.start(1, True, unwatched)
    run.accept(first := holding_fire(run.setup), True, unwatched)
    run.accept(second := with_a_six(run.setup), True, unwatched)
    checksum = campaign.ledger.head.checksum
    campaign.undo()
    return first, second, checksum


def test_after_an_undo_each_battle_comes_to_the_desk_with_its_own_ruling(run, ruled):
    run.start(1, True, unwatched)
    assert (run.ruling, run.is_offered) == (ruled[0], True)
    run.accept(run.ruling, True, unwatched)
    assert run.ruling == ruled[1]


@pytest.mark.slow
def test_an_undone_week_comes_out_the_same_on_the_page_and_from_python(run, campaign, ruled):
    assert (run.start(1, False, unwatched), run.reused) == (range(2, 3), {2})
    assert campaign.ledger.head.checksum == ruled[2]
    campaign.undo()
    campaign.run(1, missing_ok=True)
    assert campaign.ledger.head.checksum == ruled[2]
    campaign.undo()
    campaign.run(1, missing_ok=True, afresh=True)
    assert not any(turn.replotted for turn in battles(campaign, 2))


def test_a_ruling_is_not_used_unseen_on_a_battle_that_has_changed(run, campaign, ruled):
    campaign.correct("Misread").alter_ship("Phrog", 1, factor=2)
    assert (run.start(1, False, unwatched), run.ruling) == (None, ruled[0])
    run.give_up()
    campaign.run(1, missing_ok=True)
    assert not any(turn.replotted for turn in battles(campaign, 2))


def test_a_stale_write_loses_no_ruling_if_only_a_setting_was_changed(run, campaign):
    run.start(1, True, unwatched)
    run.accept(NO_RULING, True, unwatched)
    ruling = holding_fire(run.setup)
    Campaign.open(campaign.folder).set_post(paper="A4")
    with pytest.raises(Stale):
        run.accept(ruling, True, unwatched)
    campaign.reload()
    assert run.resume() and run.ruling == ruling
    assert run.accept(ruling, True, unwatched) == range(2, 3)


def test_no_second_run_starts_while_a_battle_is_on_the_desk(run, campaign):
    run.start(1, True, unwatched)
    with pytest.raises(Illegal, match="on the desk"):
        run.start(1, False, unwatched)
    run.give_up()
    assert (run.resume(), run.setup, campaign.week) == (True, None, 2)


@pytest.mark.slow
def test_the_desk_is_given_the_earlier_turns_of_its_own_battle_alone(run, campaign):
    campaign.run(1, missing_ok=True)
    run.start(1, True, unwatched)
    turns = [(turn.before.square, turn.after.turn) for turn in run.earlier_turns() if not turn.before.viewer]
    assert turns == [(run.setup.battle.square, 1)]


@pytest.mark.parametrize("was", ["undone", "on the desk", "overtaken"])
def test_python_says_that_it_leaves_a_ruling_out_and_an_undo_offers_it(run, campaign, was, caplog):
    run.start(1, True, unwatched)
    run.note(ruling := holding_fire(run.setup))
    if was == "undone":
        run.accept(ruling, False, unwatched)
        campaign.undo()
    if was != "on the desk":
        campaign.correct("Misread").alter_ship("Phrog", 1, factor=2)
        run.resume()
    campaign.run(1, missing_ok=True)
    assert "Week 2 was played without the plots and dice" in caplog.text
    run.resume()
    run.give_up()
    campaign.undo()
    assert (run.start(1, False, unwatched), run.ruling) == (None, ruling)
