"""The page that replays any week on the chart, beside its tables and the sides' fortunes."""

from collections.abc import Callable, Sequence

import ipywidgets
from markupsafe import Markup

from workbench.intel.battles import TurnRecord
from workbench.post.board.diagram import ON_A_PHONE, diagram_svg
from workbench.post.board.replay_text import REPLOTTED, entry_text, rolls_text, turn_title
from workbench.referee.tables import Cell
from workbench.rules.calendar import game_date
from workbench.rules.sides import PLAYERS, Side
from workbench.space.squares import square_text
from workbench.ui.framework import look
from workbench.ui.framework.controls import offer
from workbench.ui.framework.model_panel import CampaignPanel, bar, gap, notices, pane
from workbench.ui.week.chart_pane import ChartPane
from workbench.ui.week.replay import COLUMNS, WeekHistory
from workbench.ui.week.trends import Trend

MOST_ROWS = 300
_TABLES = (*COLUMNS, "battles")
_HEADINGS = {
    "gu": "GU",
    "sgu": "SGU",
    "mt": "MT",
    "x": "x",
    "y": "y",
    "number": "No.",
    "text": "What happened",
}


class ReplayPage:
    def __init__(
        self,
        panel: CampaignPanel,
        chart_pane: ChartPane,
        replay: Callable[[], WeekHistory],
        undo: Callable[[int], None],
    ) -> None:
        self._panel, self._chart_pane, self._replay = panel, chart_pane, replay
        controls = panel.controls
        self.viewers = controls.switch(
            lambda side: panel.remember(viewer=side), [("Referee", None), *((side, side) for side in PLAYERS)]
        )
        self.slider = controls.watch(
            ipywidgets.IntSlider(readout=False, layout={"flex": "1 1 60px", "min_width": "0"}), self.go_to
        )
        self.back = controls.button("◀", lambda: self.go_to(self.week - 1), "The week before", repeats=True)
        self.on = controls.button("▶", lambda: self.go_to(self.week + 1), "The week after", repeats=True)
        self.undo = controls.button(
            "Undo to here", lambda: undo(replay().weeks[-1] - self.week), "Take back every later week"
        )
        self.tables = controls.switch(lambda table: panel.remember(table=table))
        self.words = ipywidgets.Text(placeholder="Find in the table", layout={"width": "170px"})
        controls.watch(self.words, lambda words: None)
        self._date = ipywidgets.HTML(layout={"flex": "none", "width": "150px"})
        self.table = pane().add_class("sc-week-table")
        self._trends = [Trend(panel, "production"), Trend(panel, "strength")]
        self.widget = look.column(
            bar(self.viewers, self.back, self.slider, self.on, self._date, self.undo),
            bar(self.tables, gap(), self.words),
            self.table,
            look.row(*(trend.widget for trend in self._trends)),
            flex="1 1 0",
        )

    @property
    def week(self) -> int:
        week, weeks = self._panel.place.get("week"), self._replay().weeks
        return week if isinstance(week, int) and week in weeks else weeks[-1]

    @property
    def viewer(self) -> Side | None:
        return next((side for side in PLAYERS if side == self._panel.place.get("viewer")), None)

    def go_to(self, week: int) -> None:
        self._panel.remember(week=None if week == self._replay().weeks[-1] else week)

    def draw(self) -> None:
        replay, week, viewer = self._replay(), self.week, self.viewer
        first, last, battles = replay.weeks[0], replay.weeks[-1], replay.battles(viewer, week)
        self.viewers.index = (None, *PLAYERS).index(viewer)
        with self.slider.hold_trait_notifications():
            self.slider.min, self.slider.max, self.slider.value = first, max(last, first + 1), week
        self.slider.disabled, self.back.disabled = first == last, week == first
        self.on.disabled = self.undo.disabled = week == last
        title = "The opening" if week == first else f"End of week {week}"
        self._date.value = Markup('<b>{}</b><br><small class="sc-note">{}</small>').format(
            title, game_date(max(week, 1))
        )
        offer(self.tables, [(name.capitalize(), name) for name in _TABLES], self._panel.place.get("table"))
        self.words.disabled = self.tables.value == "battles"
        if self.tables.value == "battles":
            self.table.value = Markup().join(map(_turn, battles)) or look.note(
                "No battle was seen in this week."
            )
        else:
            self.table.value = _table(
                self.tables.value, replay.rows(self.tables.value, viewer, week, self.words.value)
            )
        self._chart_pane.show_chart(
            replay.view(viewer, week), [t.before.square for t in battles if t.before.square]
        )
        for trend in self._trends:
            trend.show(replay.trend(viewer), week)


def _table(name: str, rows: Sequence[Sequence[Cell]]) -> Markup:
    if not rows:
        return look.note(f"There are no {name} to show.")
    head = [_HEADINGS.get(column, column.capitalize()) for column in COLUMNS[name].split()]
    table = look.table(head, (["" if cell is None else cell for cell in row] for row in rows[:MOST_ROWS]))
    more = f"And {len(rows) - MOST_ROWS:,} more. Type in the box above to find them."
    return table + look.note(more) if rows[MOST_ROWS:] else table


def _turn(record: TurnRecord) -> Markup:
    square = record.before.square
    title = f"{turn_title(record)} of the battle{f' at {square_text(square)}' if square else ''}"
    line = Markup('<p>{} <span class="sc-note">{} (rule {})</span></p>')
    log = Markup().join(line.format(entry_text(entry), rolls_text(entry), entry.rule) for entry in record.log)
    page = Markup('<div class="sc-turn">{}<div><p><b>{}</b></p>{}</div></div>')
    return page.format(diagram_svg(record, *ON_A_PHONE), title, notices([REPLOTTED] * record.replotted) + log)
