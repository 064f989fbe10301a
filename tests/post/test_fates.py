"""The fates that are read from a turn's log, against what the engine did."""

import pytest

from tests.battle.skirmish import SAMPLES
from workbench.battle.standalone.fight import Fight
from workbench.post.board.fates import Fate, departed, fates


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["shark-takes-czar", "wrestlers-ambush", "convoy-under-escort", "game-2-merchants"]
)
def test_every_viewer_is_told_the_true_fate_of_each_ship_that_he_saw(name):
    fight, told = Fight.open(SAMPLES[name]), 0
    while not fight.outcome:
        before, turn = fight.battle, fight.step()
        left = {combatant.ship.id for combatant in turn.battle.combatants}
        wrecks, prizes = {wreck.ship.id for wreck in turn.wrecks}, {prize.was for prize in turn.prizes}
        truth = {
            c.at: Fate.DESTROYED if c.ship.id in wrecks else Fate.TAKEN if c.ship.id in prizes else Fate.FLED
            for c in before.combatants
            if c.ship.id not in left
        }
        for record in turn.records.values():
            seen = {counter.at for counter in record.before.counters}
            read = {counter.at: fate for counter, fate in departed(record)}
            assert read == {at: fate for at, fate in truth.items() if at in seen}
            told += len(read)
        for prize in turn.prizes:
            (fate,), _ = fates(turn.records[prize.now[0]])
            assert fate.kind == next(c.ship.type for c in before.combatants if c.ship.id == prize.was)
    assert told
