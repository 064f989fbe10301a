"""Orders put back into words. What is said here parses to the same record."""

from workbench.orders.combat import Guidelines, Plot
from workbench.orders.conditions import Condition
from workbench.orders.grammar.plots import plot_words
from workbench.orders.grammar.standing import standing_words
from workbench.orders.sheet import Every, If, Order, ToShips
from workbench.orders.ships import fleet_words as fleet_words
from workbench.orders.ships import numbers_words as numbers_words
from workbench.orders.standing import OnMeeting, Standing
from workbench.orders.tasks import Task
from workbench.space.layout import Game

Sayable = Order | Task | Standing | OnMeeting | Guidelines | Condition | Plot


def say(record: Sayable, game: Game = Game.SQUARES) -> str:
    """`game` matters only for a swing on the table, whose place is in inches."""
    match record:
        case If():
            return f"if {record.condition.words()} then {say(record.order, game)}"
        case Every():
            weeks = "week" if record.weeks == 1 else f"{record.weeks} weeks"
            return f"every {weeks} {say(record.order, game)}"
        case ToShips():
            parts = [*record.tasks, record.plot, record.standing]
            return f"{record.ships.words()}: " + "; ".join(say(p, game) for p in parts if p is not None)
        case Plot():
            return plot_words(record, game)
        case Standing():
            return standing_words(record)
        case OnMeeting():
            return standing_words(Standing(on_meeting=record))
        case Guidelines():
            return standing_words(Standing(guidelines=record))
    return record.words()
