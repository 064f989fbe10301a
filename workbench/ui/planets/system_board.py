"""A star's system as the planets panel shows it: the cards, and the battle grid beside them."""

import math
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from bokeh.models import ColumnDataSource, FixedTicker, Range1d
from bokeh.plotting import figure
from markupsafe import Markup

from workbench.galaxy.cards import JOKER
from workbench.galaxy.planets import Drawn, Spread, Use, degrees, squares_out
from workbench.space.squares import Square
from workbench.space.systems import BOARD_SIZE, CENTRE
from workbench.ui.framework import look
from workbench.ui.framework.panel import Panel

_PLANET, _VALUE = "#0072b2", "#009e73"


class SystemBoard:
    def __init__(self, panel: Panel) -> None:
        across, up = (Range1d(start=0.5, end=BOARD_SIZE + 0.5) for _ in "xy")
        plot = figure(name="system", x_range=across, y_range=up, tools="")
        plot.toolbar_location = None
        plot.axis.ticker = FixedTicker(ticks=[1, *range(10, BOARD_SIZE + 1, 10)])
        lines = [n + 0.5 for n in range(BOARD_SIZE + 1)]
        ticker = FixedTicker(ticks=lines[::10], minor_ticks=lines)
        for grid in plot.grid:
            grid.update(ticker=ticker, grid_line_color="#cbd2d9", minor_grid_line_color="#eef1f4")
        self._planets = ColumnDataSource(_planet_columns((), None), name="planets")
        plot.circle(*CENTRE, radius="orbit", source=self._planets, fill_color=None, line_color="#b9c6d2")
        plot.rect(*CENTRE, 3, 3, color="#e69f00")
        plot.scatter(source=self._planets, size="size", color="colour")
        plot.text(
            source=self._planets, text_color="colour", text_font_size="12px", y_offset=-7, text_align="center"
        )
        self.widget = panel.plot(plot, fills=True)

    def show(self, planets: Sequence[Square], value: Square | None) -> None:
        self._planets.data = _planet_columns(planets, value)


def _planet_columns(planets: Sequence[Square], value: Square | None) -> dict[str, Any]:
    return {
        "x": [x for x, _ in planets],
        "y": [y for _, y in planets],
        "orbit": [math.dist(at, CENTRE) for at in planets],
        "size": [13 if at == value else 8 for at in planets],
        "colour": [_VALUE if at == value else _PLANET for at in planets],
        "text": [f"{n} ★" if at == value else str(n) for n, at in enumerate(planets, 1)],
    }


def cards_html(spread: Spread, value: Square | None) -> Markup:
    """The cards in a heap for each planet, with what they mean written under it."""
    heaps = Markup().join(
        Markup("<figure>{}<figcaption>{}</figcaption></figure>").format(
            Markup().join(map(_card, heap)), _caption(spread, heap, value)
        )
        for heap in (list(cards) for _, cards in groupby(spread.drawn, key=lambda drawn: drawn.planet))
    )
    return (
        Markup('<div class="sc-cards">{}</div>').format(heaps) if heaps else look.note("No card is down yet.")
    )


def _card(drawn: Drawn) -> Markup:
    styles = {
        "sc-red": drawn.card.suit in ("♥", "♦"),
        "sc-joker": drawn.card.rank == JOKER,
        "sc-spent": drawn.use in (Use.SET_ASIDE, Use.REDRAWN),
    }
    css = " ".join(style for style, applies in styles.items() if applies)
    return Markup('<span class="sc-card {}" title="{}">{}</span>').format(css, drawn.use, drawn.card)


def _caption(spread: Spread, heap: Sequence[Drawn], value: Square | None) -> Markup:
    number = heap[0].planet
    if not number:
        count = heap[0].card.pips
        return Markup("<b>{} planet{}</b>").format(count or "No", "s" * (count != 1))
    if number > len(spread.planets):
        return Markup("<b>Planet {}</b>").format(number)
    cards, at = {drawn.use: drawn.card for drawn in heap}, spread.planets[number - 1]
    return Markup("<b>{}{} at {},{}</b><br>{}°, {} out").format(
        number, " ★" * (at == value), *at, degrees(cards[Use.DIRECTION]), squares_out(cards[Use.DISTANCE])
    )
