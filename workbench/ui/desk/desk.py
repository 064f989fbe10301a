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

Widgets = Sequence[ipywidgets.Widget]

_ZOOMS = {"All ships": round_the_ships, "Close up": close_up, "Whole board": whole_board}


class Desk:
    """Shows a desk state. A subclass adds the buttons that step through it; its `controls` call `draw`."""

    def __init__(self, controls: Controls, state: Callable[[], DeskState]) -> None:
        self.controls, self._state = controls, state
        self._framed: object = None
        click = controls.act(lambda point, slack: state().click(point, slack))
        drag = controls.act(lambda start, end, slack: state().drag(start, end, slack))
        self.board = BoardPlot(controls.panel, "board", click, drag)
        self.viewer = controls.menu("View", lambda side: setattr(state(), "viewer", side))
        self.zoom = controls.menu("Zoom", lambda zoom: state().zooms.update({state().viewer: zoom}))
        self.headline = ipywidgets.HTML(layout={"flex": "1 1 200px"})
        self.card = ShipCard(controls, state)
        self.dice = DiceEditor(controls, state)
        self.roster = _pane("sc-roster", flex="none", max_height="38%")
        self.log = _pane("sc-log", flex="1 1 0")
        self.widget = look.column().add_class("sc-desk")

    def arrange(
        self,
        first: Widgets,
        last: Widgets = (),
        rows: Widgets = (),
        under_ship: Widgets = (),
        over_log: Widgets = (),
    ) -> None:
        """`first` and `last` go on either side of the headline, with the next thing to do first of all."""
        ship = look.column(self.card.widget, *under_ship, self.dice.widget).add_class("sc-card-column")
        words = look.column(look.row(self.viewer, self.zoom), *over_log, self.roster, self.log, flex="1 1 0")
        beside = look.row(ship, words, align_items="stretch").add_class("sc-beside")
        top = look.row(*first, self.headline, *last).add_class("sc-wrap")
        self.widget.children = [style(), top, *rows, look.fill(self.board.widget, beside)]

    def draw(self) -> None:
        state = self._state()
        shows, start = scene(state), state.draft.start if state.draft else state.battle
        offer(self.zoom, [(zoom, zoom) for zoom in _ZOOMS], state.zooms.get(state.viewer))
        zoom = _ZOOMS[self.zoom.value]
        framed = (state, start.turn, state.viewer, zoom, state.selected if zoom is close_up else None)
        self.board.show(shows, zoom(shows) if framed != self._framed else None)
        self._framed = framed
        viewers = [("Referee", None), *((side, side) for side in state.sides)] if state.is_refereed else []
        offer(self.viewer, viewers, state.viewer)
        shown(self.viewer, viewers)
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


def _pane(css: str, **layout: str) -> ipywidgets.HTML:
    return ipywidgets.HTML(layout=layout).add_class("sc-pane").add_class(css)
