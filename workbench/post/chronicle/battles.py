"""The chief battles: those in which most was lost."""

from msgspec import Struct

from workbench.intel.events import EventKind
from workbench.intel.view import PlayerView
from workbench.post.board.steps import ReplayStep, steps_of
from workbench.post.board.story import BattleStory, stories

MOST_BATTLES = 5
MOST_STEPS = 16
"""Of one battle. The chronicle of a long war must still be small enough to mail."""


class ChiefBattle(Struct, frozen=True):
    story: BattleStory
    steps: list[ReplayStep]
    """Those that are shown."""
    steps_in_all: int

    @property
    def deciding(self) -> int:
        return next(index for index, step in enumerate(self.steps) if step.deciding)


def chief_battles(view: PlayerView) -> tuple[list[ChiefBattle], int]:
    """In the order in which they began, and how many battles had any gunfire or loss on the board."""
    fought = [story for story in stories(view) if story.deciding is not None]
    chief = sorted(fought[:MOST_BATTLES], key=lambda story: story.turns[0][0])
    return list(map(_told, chief)), len(fought)


def turning_points(view: PlayerView) -> list[tuple[int, str]]:
    """Each time that a yard came into a side's hands."""
    yards = {star.at: star.place.label for star in view.stars if star.is_yard}
    events = (event for week in view.weeks for event in week.events if event.kind is EventKind.STAR_GAINED)
    return [(e.week, f"{e.side} gains {yards[e.at]}") for e in events if e.at and e.at in yards]


def _told(story: BattleStory) -> ChiefBattle:
    steps = steps_of(story)

    def weight(index: int) -> tuple[bool, int]:
        return bool(steps[index].deciding), sum(shot.guns for shot in steps[index].picture.shots)

    heaviest = sorted(range(len(steps)), key=weight, reverse=True)[:MOST_STEPS]
    return ChiefBattle(story, [steps[index] for index in sorted(heaviest)], len(steps))
