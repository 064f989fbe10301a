"""The tasks that a fleet works through. Each class holds a task's spelling, reader, wording and traits."""

from workbench.orders.tasks.base import ListTask
from workbench.orders.tasks.cargo import Give, Land, Load, Unload
from workbench.orders.tasks.friends import Follow, Join, PayRansom, Tow
from workbench.orders.tasks.stars import Colonise, ColoniseNearest, Explore, ExploreNearest
from workbench.orders.tasks.timing import Repair, Repeat, Stop, Wait, WaitUntil
from workbench.orders.tasks.travel import GoHome, GoTo, Intercept, Move, Patrol

Task = (
    GoTo | Move | GoHome | Explore | ExploreNearest | Colonise | ColoniseNearest
    | Load | Unload | Give | Land | Wait | WaitUntil | Repair | Stop
    | Join | Follow | Tow | PayRansom | Intercept | Patrol | Repeat
)  # fmt: skip
"""Of the tasks that share a verb, the last is tried first. So a special form stands after the general one."""

__all__ = [
    "Colonise", "ColoniseNearest", "Explore", "ExploreNearest", "Follow", "Give", "GoHome", "GoTo",
    "Intercept", "Join", "Land", "ListTask", "Load", "Move", "Patrol", "PayRansom", "Repair", "Repeat",
    "Stop", "Task", "Tow", "Unload", "Wait", "WaitUntil",
]  # fmt: skip
