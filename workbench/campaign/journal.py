"""The record of a week, from which each side's own record is drawn."""

from msgspec import Struct

from workbench.intel.battles import TurnRecord
from workbench.intel.events import Event, Standings, Voyage, WeekRecord
from workbench.rules.sides import Side


class Journal(Struct):
    """Each item is written for one side, or for the referee alone, and never shown to another."""

    week: int
    events: list[Event] = []
    voyages: list[Voyage] = []
    battles: list[TurnRecord] = []
    standings: list[Standings] = []

    def record(self, side: Side | None) -> WeekRecord:
        """What that side saw. The referee sees every side's events, and the battles whole."""
        return WeekRecord(
            self.week,
            tuple(event for event in self.events if side in (None, event.side)),
            tuple(voyage for voyage in self.voyages if side in (None, voyage.side)),
            tuple(turn for turn in self.battles if turn.before.viewer is side),
            tuple(totals for totals in self.standings if side in (None, totals.side)),
        )

    @property
    def correction_text(self) -> str:
        """Of a correction's own journal: its entry in the referee's log."""
        return next(event.text for event in reversed(self.events) if event.side is None)

    def followed_by(self, later: "Journal") -> "Journal":
        """One journal for a week and the corrections that go with it."""
        return Journal(
            self.week,
            self.events + later.events,
            self.voyages + later.voyages,
            self.battles + later.battles,
            later.standings or self.standings,
        )
