"""The tasks that a fleet works through. Each class holds a task's spelling, reader, wording and traits."""

from workbench.orders.tasks.base import ListTask
from workbench.orders.tasks.cargo import Give, Land, Load, Unload
from workbench.orders.tasks.friends import Escort, Follow, GoToFleet, Join, PayRansom, Tow
from workbench.orders.tasks.stars import (
    Colonise,
    ColoniseNearest,
    Explore,
    ExploreNearest,
    Garrison,
    GarrisonNearest,
    NearestTask,
    Take,
    TakeNearest,
)
from workbench.orders.tasks.timing import Repair, Repeat, ScuttleFleet, Stop, Wait, WaitFor, WaitOn, WaitUntil
from workbench.orders.tasks.travel import Facility, GoHome, GoTo, GoToNearest, Intercept, Move, Patrol
from workbench.orders.tasks.union import OnlyIf, Task

__all__ = [
    "Colonise", "ColoniseNearest", "Escort", "Explore", "ExploreNearest", "Facility", "Follow", "Garrison",
    "GarrisonNearest", "Give", "GoHome", "GoTo", "GoToFleet", "GoToNearest", "Intercept", "Join", "Land",
    "ListTask", "Load", "Move", "NearestTask", "OnlyIf", "Patrol", "PayRansom", "Repair", "Repeat",
    "ScuttleFleet", "Stop", "Take", "TakeNearest", "Task", "Tow", "Unload", "Wait", "WaitFor", "WaitOn",
    "WaitUntil",
]  # fmt: skip
