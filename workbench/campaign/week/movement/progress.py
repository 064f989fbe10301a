"""When in the week a task is worked on, and how far it gets."""

from enum import Enum, auto

from workbench.campaign.week.context import Passage


class TaskStage(Enum):
    IN_PORT = auto()
    UNDER_WAY = auto()
    CHASING = auto()
    """Under way, after the enemy has moved."""
    AT_REST = auto()

    @property
    def is_moving(self) -> bool:
        return self in (TaskStage.UNDER_WAY, TaskStage.CHASING)


class Progress(Enum):
    DONE = auto()
    ONWARD = auto()
    """Part of it is done, and the rest is now the first task."""
    LATER = auto()


def at_rest(passage: Passage) -> Progress:
    """The move ends here, and the task is finished in phase 6."""
    passage.points, passage.busy = 0, True
    return Progress.LATER
