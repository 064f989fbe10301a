"""Any task, and the one that holds others."""

from workbench.orders.conditions import Condition
from workbench.orders.tasks.base import BaseTask
from workbench.orders.tasks.cargo import Give, Land, Load, Unload
from workbench.orders.tasks.friends import Escort, Follow, GoToFleet, Join, PayRansom, Tow
from workbench.orders.tasks.stars import (
    Colonise,
    ColoniseNearest,
    Explore,
    ExploreNearest,
    Garrison,
    GarrisonNearest,
    Take,
    TakeNearest,
)
from workbench.orders.tasks.timing import Repair, Repeat, ScuttleFleet, Stop, Wait, WaitFor, WaitOn, WaitUntil
from workbench.orders.tasks.travel import GoHome, GoTo, GoToNearest, Intercept, Move, Patrol


class OnlyIf(BaseTask, frozen=True, tag="OnlyIf"):
    """The condition is read once, when the fleet gets to it, and the task becomes one list or the other."""

    condition: Condition
    then: "tuple[Task, ...]"
    otherwise: "tuple[Task, ...]" = ()

    verbs = ()
    in_port = True

    def words(self) -> str:
        then, otherwise = ("; ".join(task.words() for task in tasks) for tasks in (self.then, self.otherwise))
        return f"({then}) if {self.condition.words()}" + (f", else ({otherwise})" if otherwise else "")


Task = (
    GoTo | GoToFleet | GoHome | GoToNearest | Move | Explore | ExploreNearest | Colonise | ColoniseNearest
    | Take | TakeNearest | Garrison | GarrisonNearest | Load | Unload | Give | Land
    | Wait | WaitOn | WaitUntil | WaitFor | Repair | Stop | ScuttleFleet
    | Join | Follow | Escort | Tow | PayRansom | Intercept | Patrol | Repeat | OnlyIf
)  # fmt: skip
"""Of the tasks that share a verb, the last is tried first. So a special form stands after the general one."""
