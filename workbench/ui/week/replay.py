"""Any week that has been played, as the referee or either side knew it at its end."""

from functools import cached_property

from msgspec import structs

from workbench.intel.battles import TurnRecord
from workbench.intel.view import PlayerView
from workbench.referee import tables
from workbench.referee.campaign import Campaign
from workbench.rules.counting import counted
from workbench.rules.sides import PLAYERS, Side

COLUMNS = {
    "events": "side kind text rule",
    "stars": "number name kind x y production owner gu seen",
    "fleets": "side name x y ships speed guns gu tasks",
    "ships": "side number type fleet x y factor speed beams gu sgu status",
    "stocks": "side place mt",
}


class WeekHistory:
    """It holds for one state of the ledger."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign, self.position = campaign, campaign.stored.position
        self.weeks = range(campaign.stored.first_week - 1, campaign.week)
        """The first is the opening position."""
        self._last: tuple[tuple[Side | None, int], PlayerView] | None = None

    def view(self, viewer: Side | None, week: int) -> PlayerView:
        """With that week's events and tracks alone, and the corrections made after it."""
        if not (self._last and self._last[0] == (viewer, week)):
            view = self._campaign.view(viewer, week)
            records = tuple(record for record in view.weeks if record.week >= week)
            self._last = (viewer, week), structs.replace(view, weeks=records)
        return self._last[1]

    def rows(self, table: str, viewer: Side | None, week: int, words: str = "") -> list[list[tables.Cell]]:
        """Those that hold all the words. Owned stars come first. Battle logs are left to `battles`."""
        rows = [row for row in tables.rows(table, self.view(viewer, week)) if row.get("kind") != "battle log"]
        if table == "stars":
            rows.sort(key=lambda row: (not row["owner"], not row["name"]))
        lines = [[row[column] for column in COLUMNS[table].split()] for row in rows]
        wanted = words.casefold().split()
        return [line for line in lines if all(word in _words(line) for word in wanted)]

    def battles(self, viewer: Side | None, week: int) -> list[TurnRecord]:
        return [turn for record in self.view(viewer, week).weeks for turn in record.battles]

    def trend(self, viewer: Side | None) -> dict[Side, list[tables.Row]]:
        """Each player's totals week by week. A player knows only his own."""
        return {
            side: [row for row in self._standings if row["side"] == side and viewer in (None, side)]
            for side in PLAYERS
        }

    def undo_question(self, weeks: int) -> str:
        """What the referee should know before he takes weeks back."""
        back_to = self.weeks[-1] - weeks
        question = f"Take back {counted(weeks, 'week')}, to before week {back_to + 1}?"
        question += " The orders of those weeks are kept, and so are your plots and dice."
        if weeks > self._campaign.weeks_run:
            question += (
                " A closed mailing is reopened, and its packets are set aside. So are the orders for any"
                " later mailing: you can bring them back when it opens again."
            )
        if any(made.week > back_to + 1 for made in self._campaign.stored.corrections()):
            question += " The corrections made since are set aside, and offered again at their weeks."
        return question

    @cached_property
    def _standings(self) -> list[tables.Row]:
        return self._campaign.rows("standings")


def _words(line: list[tables.Cell]) -> str:
    return " ".join(str(cell) for cell in line if cell is not None).casefold()
