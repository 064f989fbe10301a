"""Bokeh inside ipywidgets. Python owns the data: the browser reports gestures and changes nothing.

So draw with ordinary sources, edit with `on_tap` and `on_drag`, and leave out Bokeh's own edit tools.
This leans on private names of jupyter_bokeh, whose version is pinned; the browser tests hold it.
"""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import ipywidgets
from bokeh.core.serialization import Deserializer, Serialized
from bokeh.events import DocumentReady, DoubleTap, Pan, PanEnd, PanStart, PressUp, RangesUpdate, Tap
from bokeh.models import ColumnDataSource, CustomJS, LayoutDOM, PanTool, Plot, Selection
from bokeh.plotting import figure
from bokeh.protocol import Protocol
from bokeh.resources import Resources
from jupyter_bokeh.widgets import BokehModel

from workbench.ui.framework import IN_LAB

Point = tuple[float, float]
Guard = Callable[[Callable[..., Any]], Callable[..., Any]]

_TRAIL = """
if (plot.toolbar.active_drag != null) return
const {x, y} = cb_obj.event_name == "panstart" ? {x: [], y: []} : trail.data
const path = {x: [...x, cb_obj.x], y: [...y, cb_obj.y]}
trail.data = cb_obj.event_name == "panend" ? {x: [], y: []} : path
if (cb_obj.event_name == "panend") post.tags = [JSON.stringify(path), Math.random()]
"""


def bokeh_loader() -> ipywidgets.Widget:
    """Put this before any LivePlot. Loaded through a widget, BokehJS is never saved in the notebook."""
    if IN_LAB in os.environ:
        return ipywidgets.Box(layout={"display": "none"})
    script = {"output_type": "display_data", "data": {"application/javascript": _bokehjs()}, "metadata": {}}
    return ipywidgets.Output(outputs=[script], layout={"height": "0", "overflow": "hidden"})


@cache
def _bokehjs() -> str:
    code = "\n".join(Resources(mode="inline", components=["bokeh"]).js_raw)
    return f"if (!window.Bokeh) (function () {{\n{code}\n}}).call(window)"


class LivePlot(BokehModel):  # type: ignore[misc]
    """A Bokeh figure as a widget. Make one with `Panel.plot`, which guards its handlers."""

    def __init__(self, plot: LayoutDOM, guard: Guard = lambda handler: handler, **options: Any) -> None:
        self.plot: Any = plot
        self._guard = guard
        self._held: list[Any] | None = None
        self._stale = False
        self._on_stroke: Callable[[list[Point]], None] | None = None
        self._post = CustomJS(code="")
        if isinstance(plot, Plot):
            plot.on_event(RangesUpdate, self._follow_zoom)
        super().__init__(plot, **options)
        self._document.on_event(DocumentReady, lambda event: self.refresh())

    def __repr__(self) -> str:
        """The usual one lists all the data, and a notebook would save it."""
        return "LivePlot()"

    def on_tap(self, handler: Callable[[float, float], object]) -> None:
        """Calls `handler(x, y)`, in the plot's own units, for each click."""
        guarded = self._guard(handler)
        # To Bokeh a quick second click and a slow one are other gestures. To the referee they are clicks.
        for gesture in (Tap, DoubleTap, PressUp):
            self._listen(gesture, lambda event: guarded(event.x, event.y))

    def on_drag(self, handler: Callable[[list[Point]], object]) -> None:
        """Calls `handler(points)` at the end of each drag made while `pans` is off."""
        self._on_stroke = self._guard(handler)
        trail = ColumnDataSource({"x": [], "y": []}, syncable=False)
        plot: figure = self.plot
        plot.line("x", "y", source=trail, color="#d55e00", line_width=2, line_dash="dotted")
        script = CustomJS(args={"plot": plot, "trail": trail, "post": self._post}, code=_TRAIL)
        for event in (PanStart, Pan, PanEnd):
            plot.js_on_event(event, script)
        self._stale = True

    def on_zoom(self, handler: Callable[[], object]) -> None:
        """Calls `handler()` after a pan or zoom; the plot's ranges are then up to date."""
        guarded = self._guard(handler)
        self._listen(RangesUpdate, lambda event: guarded())

    @property
    def pans(self) -> bool:
        """Whether a drag moves the view, or goes to the `on_drag` handler."""
        return self.plot.toolbar.active_drag is not None

    @pans.setter
    def pans(self, pans: bool) -> None:
        self.plot.toolbar.active_drag = self.plot.select_one({"type": PanTool}) if pans else None

    @contextmanager
    def batch(self) -> Iterator[None]:
        """Sends all the changes made inside as one redraw."""
        if self._held is not None:
            yield
            return
        self._held = []
        try:
            yield
        finally:
            events, self._held = self._held, None
            self._send_patch(events)

    def refresh(self) -> None:
        """Rebuilds what a new view starts from, if it is out of date.

        Each view asks for this once drawn. That covers a page reload, a widget put back in its box, and
        changes made before the view was there to hear of them.
        """
        if self._stale:
            self.update_from_model(self.plot)

    def update_from_model(self, model: LayoutDOM) -> None:
        self.plot = model
        for part in model.references():
            # The browser would echo each change back, and an old echo could overwrite new data.
            quiet = not (part is self._post or isinstance(part, Selection))
            part.set_from_json("syncable", not quiet, setter=self)
        super().update_from_model(model)
        self._stale = False

    def _listen(self, event: Any, callback: Callable[[Any], object]) -> None:
        self.plot.on_event(event, callback)
        # Bokeh subscribes a model to its events only as it joins a document.
        self._document.callbacks.subscribe(event.event_name, self.plot)
        self._stale = True

    def _document_patched(self, event: Any) -> None:
        self._stale = True
        if event.setter is self:
            return
        if self._held is None:
            self._send_patch([event])
        else:
            self._held.append(event)

    def _send_patch(self, events: list[Any]) -> None:
        if not events:
            return
        message = Protocol().create("PATCH-DOC", events)
        for part in (message.header_json, message.metadata_json, message.content_json):
            self.send({"msg": "patch", "payload": part})
        for buffer in message.buffers:
            self.send({"msg": "patch", "payload": json.dumps(buffer.ref)})
            self.send({"msg": "patch"}, [buffer.to_bytes()])

    def _sync_model(self, _widget: object, content: dict[str, Any], _buffers: list[Any]) -> None:
        if content.get("kind") == "MessageSent" and content.get("msg_type") == "bokeh_event":
            self._document.callbacks.trigger_event(self._decoded(content["msg_data"]))
        elif content.get("kind") == "ModelChanged":
            self._browser_changed(content["model"]["id"], content["attr"], content["new"])

    def _browser_changed(self, model_id: str, attribute: str, value: Any) -> None:
        model = self._document.get_model_by_id(model_id)
        if model is self._post and self._on_stroke:
            path = json.loads(value[0])
            self._on_stroke([(x, y) for x, y in zip(path["x"], path["y"], strict=True) if None not in (x, y)])
        elif isinstance(model, Selection) and attribute == "indices":
            self._guard(model.set_from_json)(attribute, self._decoded(value), setter=self)

    def _decoded(self, content: Any) -> Any:
        return Deserializer(list(self._document.models)).deserialize(Serialized(content=content, buffers=[]))

    def _follow_zoom(self, event: Any) -> None:
        for axis, start, end in (
            (self.plot.x_range, event.x0, event.x1),
            (self.plot.y_range, event.y0, event.y1),
        ):
            if isinstance(start, int | float) and "factors" not in axis.properties():
                axis.set_from_json("start", start, setter=self)
                axis.set_from_json("end", end, setter=self)
