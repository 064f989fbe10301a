"""The tasks that take a fleet to another of its side (rules 4.3, 7.4, 7.5)."""

from workbench.orders.ships import fleet_words
from workbench.orders.tasks.base import BaseTask, FleetTask, Tasks
from workbench.orders.terms.names import Names
from workbench.orders.terms.phrase import Phrase


class Join(FleetTask, frozen=True, tag="Join"):
    verbs = ("join", "rejoin", "merge")
    in_port = at_rest = final = True


class Follow(FleetTask, frozen=True, tag="Follow"):
    verbs = ("follow",)
    lasting = may_lie_still = True


class Escort(FleetTask, frozen=True, tag="Escort"):
    """It sails with that fleet, and guards it in battle."""

    verbs = ("escort",)
    lasting = may_lie_still = True


class Tow(BaseTask, frozen=True, tag="Tow"):
    ship: int

    verbs = ("tow",)
    in_port = at_rest = True

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Tasks:
        return (cls(names.roster.ship(phrase)),)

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
