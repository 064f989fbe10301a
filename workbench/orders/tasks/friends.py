"""The tasks that take a fleet to another of its side (rules 4.3, 7.4, 7.5)."""

from workbench.orders.ships import fleet_words
from workbench.orders.tasks.base import BaseTask, FleetTask, Tasks
from workbench.orders.tasks.timing import WaitFor, more_fleets
from workbench.orders.tasks.travel import GoTo, destination, skip_to
from workbench.orders.terms.names import Names
from workbench.orders.terms.phrase import Phrase


class GoToFleet(FleetTask, frozen=True, tag="GoToFleet"):
    """It makes for that fleet until they are in one square."""

    verbs = GoTo.verbs
    journey = True

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Tasks | None:
        """A navy bears its star's name, and then the star is meant unless `fleet` is said."""
        skip_to(phrase)
        is_said = phrase.sees("fleet", "the fleet")
        fleet = names.roster.known_fleet(phrase) if is_said or not names.chart.sees_place(phrase) else None
        return (cls(fleet),) if fleet else None

    def words(self) -> str:
        return f"go to {'fleet ' * (not self.fleet.startswith('Fleet '))}{fleet_words(self.fleet)}"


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
        if phrase.last_places and phrase.take("it", "there"):
            return (GoTo(phrase.last_places[-1]),)
        if not names.chart.sees_place(phrase):
            return (cls(names.roster.fleet(phrase)),)
        start, is_vague = phrase.index, phrase.peek(-1) in ("guard", "protect")
        if fleet := names.roster.known_fleet(phrase):
            if phrase.index - start > names.chart.name_length(Phrase(fleet)):
                return (cls(fleet),)
            if is_vague:
                phrase.doubt(f'This is read as the star. For the fleet, write "escort {fleet}".')
        phrase.index = start
        return (destination(phrase, names),)


class Tow(BaseTask, frozen=True, tag="Tow"):
    ship: int

    verbs = ("tow",)
    in_port = at_rest = True

    @classmethod
    def read(cls, phrase: Phrase, names: Names) -> Tasks:
        task = cls(names.roster.ship_to_tow(phrase))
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
        return tuple(map(cls, (names.roster.fleet(phrase), *more_fleets(phrase, names))))

    def words(self) -> str:
        return f"pay ransom for {fleet_words(self.fleet)}"
