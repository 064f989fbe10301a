"""The desk's widgets: the board, the selected ship, the dice, the roster and the log."""

from collections.abc import Callable, Sequence

import ipywidgets
from markupsafe import Markup

from workbench.ui.desk import pages
from workbench.ui.desk.board_plot import BoardPlot, close_up, round_the_ships, whole_board
from workbench.ui.desk.dice_editor import DiceEditor
from workbench.ui.desk.model.scene import scene
from workbench.ui.desk.model.state import DeskState
from workbench.ui.desk.ship_card import ShipCard
from workbench.ui.desk.style import style
from workbench.ui.framework import look
from workbench.ui.framework.controls import Controls, offer, shown
from workbench.ui.framework.panel import Panel

HEIGHT = 630
_ROW = 34
_ZOOMS = (("Close up", close_up), ("All ships", round_the_ships), ("Whole board", whole_board))


class Desk:
    """Shows a desk state. Its owner adds the rows that step through it, and is told after each redraw."""

    def __init__(
        self, panel: Panel, state: DeskState, drawn: Callable[[], object], height: int = HEIGHT
    ) -> None:
        self.state, self._drawn = state, drawn
        self._framed: object = None
        self.controls = controls = Controls(panel, self._draw)
        click = controls.act(lambda point, slack: self.state.click(point, slack))
        self.board = BoardPlot(panel, "board", (600, height - _ROW), click)
        self.viewer = controls.switch(lambda side: setattr(self.state, "viewer", side))
        self.zoom = controls.switch(lambda _: None, _ZOOMS, first=1)
        self.headline = ipywidgets.HTML(layout={"flex": "none"})
        self.card = ShipCard(controls, lambda: self.state)
        self.dice = DiceEditor(controls, lambda: self.state)
        self.roster = _pane("sc-roster", flex="none", max_height="34%")
        self.log = _pane("sc-log", flex="1 1 0")
        self._right = look.column(flex="1 1 0", height=f"{height}px")
        views = look.row(self.viewer, self.zoom, justify_content="space-between")
        left = look.column(views, self.board.widget, flex="none", width="604px")
        self.widget = look.row(style(), left, self._right).add_class("sc-desk")

    def arrange(self, *rows: ipywidgets.Widget, under_ship: Sequence[ipywidgets.Widget] = ()) -> None:
        """Puts the owner's rows above the rest, and any more under the selected ship."""
        ship = look.column(self.card.widget, *under_ship, self.dice.widget, width="316px", flex="none")
        words = look.column(self.roster, self.log, flex="1 1 0", height="100%")
        rest = look.row(ship, words, flex="1 1 0", min_height="0").add_class("sc-top")
        self._right.children = [*rows, self.headline, rest]

    def _draw(self) -> None:
        state, shows = self.state, scene(self.state)
        start = state.draft.start if state.draft else state.battle
        followed = state.selected if self.zoom.value is close_up else None
        framed = (state, start.turn, state.viewer, self.zoom.value, followed)
        self.board.show(shows, self.zoom.value(shows) if framed != self._framed else None)
        self._framed = framed
        offer(self.viewer, [("Referee", None), *((side, side) for side in state.sides)], state.viewer)
        self.viewer.layout.visibility = None if state.is_refereed else "hidden"
        self.headline.value = Markup('<div class="sc-headline {}">{}<small>{}</small></div>').format(
            "" if state.draft else "sc-over",
            state.headline,
            pages.mission_text(shows.view) * bool(state.draft),
        )
        self.card.draw()
        self.dice.draw()
        self.roster.value = pages.roster_page(shows.view, shows.selected)
        self.log.value = pages.log_page(state)
        shown(self.roster, shows.view.counters)
        self._drawn()


def _pane(css: str, **layout: str) -> ipywidgets.HTML:
    return ipywidgets.HTML(layout=layout).add_class("sc-pane").add_class(css)
