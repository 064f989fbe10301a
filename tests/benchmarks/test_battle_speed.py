"""What a battle turn costs, tactics included, at the height of a fight."""

import statistics
import subprocess
import sys
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import pytest

from tests.tactics.skirmish import HOUSE, MIXED_600, squadron
from workbench.battle.standalone import trials
from workbench.battle.standalone.trials import face_off, fight_out
from workbench.battle.state import TurnSetup
from workbench.battle.turn.play import play_turn
from workbench.galaxy.planets import deal
from workbench.rules.dice import Dice
from workbench.space.boards import roll_layout
from workbench.space.layout import Game, Layout
from workbench.space.systems import CENTRE

DICE = Dice(b"benchmark")


def ships(count):
    return " ".join(islice(cycle(MIXED_600[0].split()[:10]), count))


def engaged(names, game=Game.SQUARES):
    """Plays the first turn in which a quarter of the ships fire, on a board with a star and planets."""
    if game is Game.SQUARES:
        system = deal(DICE)
        layout = Layout(game, (CENTRE,), system.planets, (system.value,))
    else:
        layout = roll_layout(game, DICE)
    battle = face_off(squadron(names), squadron(names), layout)
    for turn in fight_out(battle, DICE, HOUSE):
        firing = {salvo.ship for attack in turn.attacks for salvo in attack.salvos}
        if 4 * len(firing) >= len(battle.combatants):
            return partial(play_turn, TurnSetup(battle, {}, DICE, DICE, HOUSE))
        battle = turn.battle
    raise AssertionError("the fleets never came to grips")


def compared(ours, theirs):
    return f"{ours * 1000:.0f} ms against {theirs * 1000:.0f} ms"


def test_ten_against_ten_beside_a_bare_widget(bare_round_trip, timed, figure):
    turn = engaged(ships(10))
    pairs = [(*timed(turn, rounds=1), bare_round_trip(1)) for _ in range(15)]
    ours, bare = map(statistics.median, zip(*pairs, strict=True))
    figure("10 v 10 turn / bare Bokeh round trip", ours / bare, at_most=1, detail=compared(ours, bare))


def test_a_hundred_against_a_hundred(timed, figure):
    large, small = timed(engaged(ships(100)), engaged(ships(10)))
    figure("100 v 100 turn / 10 v 10 turn", large / small, at_most=40, detail=compared(large, small))


def test_the_most_ships_that_a_battle_may_have(timed, figure, monkeypatch):
    monkeypatch.setattr(trials, "MOST_SHIPS", 1000)
    large, small = timed(engaged(ships(1000)), engaged(ships(10)), rounds=3)
    figure("1,000 v 1,000 turn / 10 v 10 turn", large / small, at_most=400, detail=compared(large, small))


@pytest.mark.skipif(not Path("/proc/self/status").exists(), reason="peak memory is read from /proc")
def test_memory_of_a_hundred_against_a_hundred(figure):
    script = (
        "from tests.benchmarks.test_battle_speed import *; engaged(ships(100))();"
        "print(Path('/proc/self/status').read_text(encoding='ascii').split('VmHWM:')[1].split()[0])"
    )
    peak = subprocess.check_output([sys.executable, "-c", script], cwd=Path(__file__).parents[2])
    figure("100 v 100, peak MB of the whole process", int(peak) * 1024 / 10**6, at_most=500)


def test_2400_mt_on_each_board(timed, figure):
    names = " ".join([*MIXED_600, MIXED_600[0]])
    squares, *others = timed(*(engaged(names, game) for game in Game))
    for game, seconds in zip(list(Game)[1:], others, strict=True):
        name = f"2,400 MT turn, Game {game} / squares"
        figure(name, seconds / squares, at_most=2, detail=compared(seconds, squares))
