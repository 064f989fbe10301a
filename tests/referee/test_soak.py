import pytest
from msgspec.structs import replace

from tests.campaign.scenario import PHROG, TODE, Game, fleet, ship, star
from workbench.battle.state import Ruling
from workbench.campaign.week import production
from workbench.campaign.week.play import play_week
from workbench.errors import Illegal
from workbench.orders.parser import parse
from workbench.referee.soak import trial
from workbench.referee.soak.lulls import Lulls
from workbench.referee.soak.paragraphs import fired
from workbench.referee.soak.run import plans, soak
from workbench.referee.soak.summary import chance_of_split, summary
from workbench.referee.soak.trial import Plan
from workbench.referee.soak.watch import ENDLESS_AFTER, STUCK_AFTER, Watch


@pytest.mark.slow
def test_a_short_soak_on_two_cores_finds_no_fault(tmp_path):
    planned, done = [Plan(1, 8, whole_packets=True), Plan(4, 64), Plan(2, 16, baseline=TODE)], []
    results = soak(planned, jobs=2, keep=tmp_path, progress=done.append)
    assert [(result.plan, result.weeks, result.faults) for result in results] == [
        (p, p.weeks, []) for p in planned
    ]
    assert len(done) == 3 and (tmp_path / "seed-1" / "outbox" / "001" / "Tode" / "chart.pdf").exists()
    long = results[1]
    assert min(totals.stars for totals in long.standings[64].values()) >= 70 and long.first_battle
    assert len(long.foreseeable) < 0.02 * long.tasks
    assert all(long.rules[rule] for rule in ("3.1", "5.2", "6.2", "6.4", "8.3", "8.4", "9.2", "10.2", "10.3"))
    assert "2 of 2 sides have 70 or more" in summary(results) and summary(results).endswith("Faults: 0.")
    with pytest.raises(Illegal, match="never overwrites"):
        soak(planned, keep=tmp_path)


@pytest.mark.slow
def test_money_that_no_event_explains_is_a_fault(monkeypatch):
    produce = production.produce

    def with_a_leak(play, power):
        produce(play, power)
        power.pool += play.week == 2 and power.side is TODE

    monkeypatch.setattr(production, "produce", with_a_leak)
    (result,) = soak([Plan(1, 2)])
    assert len(result.faults) == 1 and result.faults[0].startswith("week 2: Tode's MT")


@pytest.mark.slow
def test_a_crash_is_a_fault_and_the_next_campaign_is_still_played(monkeypatch):
    monkeypatch.setattr(trial.baseline, "write_orders", lambda view: 1 / 0)
    crashed, sound = soak([Plan(1, 1, baseline=PHROG), Plan(1, 1)], jobs=1)
    assert "ZeroDivisionError" in crashed.faults[0] and (sound.weeks, sound.faults) == (1, [])
    assert "Seed 1, week 1: Traceback" in summary([crashed, sound])


def test_a_fleet_that_gets_nowhere_with_its_task_is_stuck_but_an_idle_one_is_not():
    game = Game(fleet(PHROG, "Busy", "Spy", at=(30, 30)), fleet(PHROG, "Idle", "Spy", at=(40, 40)))
    world, watch = game.play("Busy: go to (30,90)").world, Watch()
    faults = [watch.faults(world) for _ in range(STUCK_AFTER + 2)]
    assert faults == [*[[]] * STUCK_AFTER, ["Phrog's Busy has been stuck at (30, 34) for 12 weeks"], []]


def test_a_battle_that_outlasts_rule_9_6_is_endless():
    game = Game(fleet(PHROG, "Us", "Shark", at=(49, 50)), fleet(TODE, "Them", "Czar", at=(50, 50)))
    world, watch = game.play("Us: move E1", weeks=2).world, Watch()
    faults = [fault for _ in range(ENDLESS_AFTER) for fault in watch.faults(world)]
    assert len(faults) == 1 and "in battle for 65 weeks running" in faults[0]


def test_a_rule_is_counted_when_it_acts_and_not_when_it_refuses():
    game = Game(star((30, 30)), fleet(PHROG, "Hold", ship("Cargo Ship", gu=1), at=(30, 31)))
    sheet = parse("Hold: colonise (30,30)\nbuild 1 King Kong", game.view(PHROG).gazetteer()).sheet
    week = play_week(game.world, {PHROG: sheet}, game.dice, game.hidden, Ruling())
    assert fired(game.world, week) == {"5.1": 2, "6.1": 1, "7.1": 1, "7.2": 1, "13": 1}


@pytest.mark.parametrize(("wins", "games", "chance"), [(2, 4, 1), (1, 4, 10 / 16), (4, 4, 2 / 16), (0, 0, 1)])
def test_the_binomial_test_is_two_sided(wins, games, chance):
    assert chance_of_split(wins, games) == chance


def test_the_plans_share_out_temperaments_packets_and_the_baselines_side():
    planned = plans(6, 192, first_seed=3, baselines=2)
    assert [plan.temperament for plan in planned[:6]] == ["wary", "steady", "bold"] * 2
    assert [plan.whole_packets for plan in planned] == [True] * 2 + [False] * 6
    assert planned[6:] == [replace(Plan(3, 128), baseline=PHROG), replace(Plan(4, 128), baseline=TODE)]


def test_idle_turns_are_counted_and_a_falling_range_is_no_lull():
    """Closing beyond range 50 is no gain, so the battle ends after 3 quiet turns (rule 9.6)."""
    game = Game(fleet(PHROG, "Us", "King", at=(49, 50)), fleet(TODE, "Them", "King", at=(51, 50)))
    still, lulls = "all: in battle hold position", Lulls()
    game.play(f"{still}; move E1", f"{still}; move W1").play("#1: plot E2", weeks=5)
    for journal in game.journals:
        lulls.add_week(journal.week, journal.record(None).battles)
    assert [(b.began, b.turns, b.idle, b.longest_lull, b.is_dull) for b in lulls.battles] == [
        (2, 3, 3, 2, False)
    ]
