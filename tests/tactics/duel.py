"""A skirmish that keeps its turns, for tests of what ships mean to do."""

from tests.battle.skirmish import PHROG, TODE, Skirmish
from workbench.battle.state import Observation
from workbench.intel.battles import Duty
from workbench.space.squares import distance

STILL = "hold position, guns 0, beams off"
FIRING = {"most_guns": 7, "fired_in": 4}


class Duel(Skirmish):
    """Each side has these guidelines, and Phrog's first ship this duty."""

    def __init__(self, *ships, ours="", theirs="", duty=None, **keys):
        orders = {"Phrog": ours and f"all: in battle {ours}", "Tode": theirs and f"all: in battle {theirs}"}
        super().__init__(*ships, orders=orders, **keys)
        self.change(PHROG, 1, duty=duty or Duty())
        self.turns = []

    def run(self, turns=64):
        while turns and not self.battle.ended:
            self.turns.append(self.play())
            turns -= 1
        return self

    def observed(self, number, **seen):
        """Phrog has seen this of one of Tode's ships."""
        return self.change(TODE, number, contacts={PHROG: Observation(number, **seen)})

    def attacks(self, on):
        return [attack for turn in self.turns for attack in turn.attacks if attack.target[0] is on]

    @property
    def gap(self):
        return distance(self[PHROG, 1].at, self[TODE, 1].at)

    @property
    def prizes(self):
        return [prize.was for turn in self.turns for prize in turn.prizes]

    def told(self, words, side=PHROG):
        return sum(words in entry.text for record in self.fight.records(side) for entry in record.log)


def under_way(*ships, ours="", theirs=STILL, duty=None, **seen):
    """Turn 5 is next, and Phrog has seen this of each of Tode's ships."""
    fight = Duel(*ships, ours=ours, theirs=theirs, duty=duty).reset(turn=4)
    for number in (c.ship.number for c in fight.battle.combatants if c.ship.side is TODE):
        fight.observed(number, **seen)
    return fight


def guns(fight, number=1):
    return fight.turns[-1].plots[PHROG, number].guns
