"""Timing a click until its answer is painted."""

import statistics

import pytest

from tests.browser.driver import VIEW_OF, Lab

BARE_WIDGET = """
from bokeh.models import ColumnDataSource
from bokeh.plotting import figure
from jupyter_bokeh.widgets import BokehModel

plot = figure(x_range=(0, 10), y_range=(0, 10), width=530, height=500, tools="")
dot = ColumnDataSource({"x": [1], "y": [1]}, name="dot")
plot.scatter(source=dot)
plot.on_event("tap", lambda event: setattr(dot, "data", {"x": [event.x], "y": [event.y]}))
BokehModel(plot)
"""

_STOPWATCH = f"""(source) => {{ {VIEW_OF}
    const view = viewOf(), data = view.model.document.get_model_by_name(source)
    window.roundTrip = new Promise((done) => {{
        let clicked, changed = false
        const onClick = () => (clicked = performance.now())
        document.addEventListener("pointerup", onClick, {{once: true, capture: true}})
        const onData = () => (changed = true)
        const onPaint = () => {{
            if (!changed) return
            data.properties.data.change.disconnect(onData)
            view.repainted.disconnect(onPaint)
            done(performance.now() - clicked)
        }}
        data.properties.data.change.connect(onData)
        view.repainted.connect(onPaint)
    }})
}}"""


def round_trip(lab, x, y, source):
    """The seconds from a click on the plot until it is repainted with new data in the named source."""
    lab.page.bring_to_front()
    lab.page.mouse.move(*lab.pixel(x, y))
    # Within 300 ms of the last, a bare widget would take a click for half of a double click.
    lab.page.wait_for_function("performance.now() - (window.lastRoundTrip ?? 0) > 350")
    lab.settle()
    lab.page.evaluate(_STOPWATCH, source)
    lab.page.mouse.click(*lab.pixel(x, y))
    milliseconds = lab.page.evaluate("window.roundTrip")
    lab.settle()
    lab.page.evaluate("window.lastRoundTrip = performance.now()")
    return milliseconds / 1000


@pytest.fixture
def bare_round_trip(browser, lab):
    """A function that gives the median seconds of `clicks` round trips of a one-point Bokeh widget."""
    bare = Lab(browser, lab.server)
    bare.run(BARE_WIDGET, "bare.ipynb")
    places = iter(range(10_000))

    def measure(clicks=15):
        return statistics.median(round_trip(bare, 2 + next(places) % 7, 5, "dot") for _ in range(clicks))

    measure(2)
    yield measure
    bare.close()
