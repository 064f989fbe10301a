"""The tasks that take a fleet to another of its side (rules 4.3, 7.4, 7.5)."""

from workbench.orders.ships import fleet_words
from workbench.orders.tasks.base import BaseTask, FleetTask, Tasks
from workbench.orders.tasks.timing import WaitFor
from workbench.orders.tasks.travel import GoTo, destination
from workbench.orders.terms.names import Names
from workbench.orders.terms.phrase import Phrase


class Join(FleetTask, frozen=True, tag="Join"):
    verbs = ("join", "rejoin", "merge")
    in_port = at_rest = final = True

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Tasks:
        """`join Guard at Rana` goes there, and waits for it."""
        task = cls(cls.fleet_named(phrase, names))
        return (destination(phrase, names), WaitFor(task.fleet), task) if phrase.take("at") else (task,)


class Follow(FleetTask, frozen=True, tag="Follow"):
    verbs = ("follow",)
    lasting = may_lie_still = True


class Escort(FleetTask, frozen=True, tag="Escort"):
    """It sails with that fleet, and guards it in battle."""

    verbs = ("escort", "guard", "protect", "defend", "blockade")
    lasting = may_lie_still = True

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Tasks | None:
        """To guard a star is to go there. `guard the planet` is a guideline."""
        if phrase.peek(-1) == "escort":
            return (cls(names.roster.fleet(phrase)),)
        if phrase.sees("the planet", "planet"):
            return None
        if phrase.last_places and phrase.take("it"):
            return (GoTo(phrase.last_places[-1]),)
        if not names.chart.sees_place(phrase):
            return (cls(names.roster.fleet(phrase)),)
        if fleet := phrase.first_of([lambda: names.roster.known_fleet(phrase)]):
            raise phrase.error(f'The star or the fleet? Write "go to {fleet}" or "escort {fleet}".')
        return (destination(phrase, names),)


class Tow(BaseTask, frozen=True, tag="Tow"):
    ship: int

    verbs = ("tow",)
    in_port = at_rest = True

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Tasks:
        task = cls(names.roster.ship(phrase))
        return (task, destination(phrase, names)) if phrase.take("to") or phrase.sees("home") else (task,)

    def words(self) -> str:
        return f"tow #{self.ship}"


class PayRansom(FleetTask, frozen=True, tag="PayRansom"):
    verbs = ("pay",)

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Tasks:
        phrase.take("the")
        phrase.expect("ransom", "ransoms")
        phrase.expect("for")
        return (cls(names.roster.fleet(phrase)),)

    def words(self) -> str:
        return f"pay ransom for {fleet_words(self.fleet)}"
