"""Bokeh inside ipywidgets. Python owns the data: the browser reports gestures and changes nothing.

So draw with ordinary sources, edit with `on_tap` and `on_drag`, and leave out Bokeh's own edit tools.
This leans on private names of jupyter_bokeh, whose version is pinned; the browser tests hold it.
"""

import json
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import product
from typing import Any, Literal

import ipywidgets
from bokeh.core.serialization import Deserializer, Serialized
from bokeh.document import Document
from bokeh.embed.elements import div_for_render_item
from bokeh.embed.util import RenderItem
from bokeh.events import DocumentReady, Pan, PanEnd, PanStart, RangesUpdate, Tap
from bokeh.models import ColumnDataSource, CustomJS, LayoutDOM, Plot, Selection
from bokeh.models.renderers import GlyphRenderer
from bokeh.plotting import figure
from bokeh.protocol import Protocol
from bokeh.resources import Resources
from bokeh.util.serialization import make_globally_unique_css_safe_id, make_globally_unique_id
from jupyter_bokeh.widgets import BokehModel

from workbench.ui.framework import IN_LAB, look

Point = tuple[float, float]
ActionKind = Literal["change", "typing", "looking"]
"""A change voids the presses made before it was painted. Looking leaves the message line alone."""
Guard = Callable[[Callable[..., Any], ActionKind], Callable[..., Any]]

_TRAIL = """
if (!plot.stroking) return
const {x, y} = cb_obj.event_name == "panstart" ? {x: [], y: []} : trail.data
const path = {x: [...x, cb_obj.x], y: [...y, cb_obj.y]}
trail.data = cb_obj.event_name == "panend" ? {x: [], y: []} : path
if (cb_obj.event_name == "panend") post.tags = [JSON.stringify({path}), Math.random()]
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


def _bundle(document: Document) -> dict[str, Any]:
    """What jupyter_bokeh sends to a new view. Its own way walks the whole figure twice more."""
    name = make_globally_unique_id()
    item = RenderItem(name, roots={root: make_globally_unique_css_safe_id() for root in document.roots})
    return {
        "docs_json": {name: document.to_json(deferred=False)},
        "render_items": [item.to_json()],
        "div": div_for_render_item(item),
    }


@cache
def _blank() -> dict[str, Any]:
    return _bundle(Document()) | {"render_items": []}


class LivePlot(BokehModel):  # type: ignore[misc]
    """A Bokeh figure as a widget. Make one with `Panel.plot`, which guards its handlers."""

    def __init__(
        self, plot: LayoutDOM, guard: Guard = lambda handler, _: handler, fills: bool = False
    ) -> None:
        """One that `fills` takes the room that its box leaves, and shows at least what its ranges ask for."""
        self.pixels: tuple[int, int] | None = None
        """The width and height of the frame of one that fills, once the browser has drawn it."""
        self._on_zoom: list[Callable[[], None]] = []
        self.plot: Any = plot
        self._guard = guard
        self._held: list[Any] | None = None
        self._stale = True
        self._on_stroke: Callable[[list[Point]], None] | None = None
        self._post = CustomJS(code="")
        if isinstance(plot, Plot):
            plot.on_event(RangesUpdate, self._follow_zoom)
        if fills:
            self._fill()
        super().__init__(plot, _dom_classes=["sc-plot", "sc-stretches"] if fills else ["sc-plot"])

    def __repr__(self) -> str:
        """The usual one lists all the data, and a notebook would save it."""
        return "LivePlot()"

    def close(self) -> None:
        """The usual one fails the second time."""
        if self.comm:
            super().close()

    @property
    def is_published(self) -> bool:
        """It is blank until the first `refresh`. Writing a figure out is slow, so it is done only once."""
        return self._document is not None

    def on_tap(self, handler: Callable[[float, float], object]) -> None:
        """Calls `handler(x, y)`, in the plot's own units, for each click but the second of a double click."""
        guarded = self._guard(handler, "change")
        self._listen(Tap, lambda event: guarded(event.x, event.y))

    def on_drag(self, handler: Callable[[list[Point]], object]) -> None:
        """Calls `handler(points)` at the end of each drag that does not pan: see `pans` and `grab`."""
        self._on_stroke = self._guard(handler, "change")
        trail = ColumnDataSource({"x": [], "y": []}, syncable=False)
        plot: figure = self.plot
        plot.line("x", "y", source=trail, color="#d55e00", line_width=2, line_dash="dotted")
        script = CustomJS(args={"plot": plot, "trail": trail, "post": self._post}, code=_TRAIL)
        for event in (PanStart, Pan, PanEnd):
            plot.js_on_event(event, script)
        self._stale = True

    def on_zoom(self, handler: Callable[[], object]) -> None:
        """Calls `handler()` after a pan, zoom or change of size; the plot's ranges are then up to date."""
        self._on_zoom.append(self._guard(handler, "looking"))

    @property
    def pans(self) -> bool:
        """Whether a drag moves the view, or goes to the `on_drag` handler."""
        return "sc-strokes" not in self._dom_classes

    @pans.setter
    def pans(self, pans: bool) -> None:
        (self.remove_class if pans else self.add_class)("sc-strokes")

    def grab(self, points: Iterable[Point], pixels: float) -> None:
        """A drag that begins this near one of the points goes to the `on_drag` handler, and does not pan."""
        self.plot.tags = [json.dumps({"points": list(points), "pixels": pixels})]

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
        if not self._stale:
            return
        if not self.is_published:
            self._publish()
        for part in self._document.models:
            # The browser would echo each change back, and an old echo could overwrite new data.
            quiet = not (part is self._post or isinstance(part, Selection))
            part.set_from_json("syncable", not quiet, setter=self)
        self.render_bundle, self._stale = _bundle(self._document), False

    def update_from_model(self, model: LayoutDOM) -> None:
        self._model, self.render_bundle = model, _blank()

    def _publish(self) -> None:
        for renderer in getattr(self.plot, "renderers", ()):
            if isinstance(renderer, GlyphRenderer):
                # Two copies of each glyph, for states that no plot of ours is ever in.
                renderer.update(nonselection_glyph=None, muted_glyph=None)
        document = Document()
        document.add_root(self.plot)
        document.on_change_dispatch_to(self)
        document.on_event(DocumentReady, lambda event: self.refresh())

    def _listen(self, event: Any, callback: Callable[[Any], object]) -> None:
        self.plot.on_event(event, callback)
        # Bokeh subscribes a model to its events only as it joins a document.
        if self.is_published:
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
        if model is self._post:
            self._take_post(json.loads(value[0]))
        elif isinstance(model, Selection) and attribute == "indices":
            self._guard(model.set_from_json, "change")(attribute, self._decoded(value), setter=self)

    def _decoded(self, content: Any) -> Any:
        return Deserializer(list(self._document.models)).deserialize(Serialized(content=content, buffers=[]))

    def _fill(self) -> None:
        plot = self.plot
        plot.update(sizing_mode="stretch_both", frame_width=None, frame_height=None)
        fit = CustomJS(args={"plot": plot, "post": self._post}, code=look.source("framework/browser/fit.js"))
        for size in ("inner_width", "inner_height"):
            plot.js_on_change(size, fit)
        for axis, end in product((plot.x_range, plot.y_range), ("start", "end")):
            axis.js_on_change(end, fit)

    def _take_post(self, post: dict[str, Any]) -> None:
        match post:
            case {"path": {"x": xs, "y": ys}} if self._on_stroke:
                self._on_stroke([(x, y) for x, y in zip(xs, ys, strict=True) if None not in (x, y)])
            case {"frame": [width, height], "window": window}:
                self.pixels, stale = (width, height), self._stale
                self._follow(*window)
                # A new view fits itself, so this is no reason to rebuild it.
                self._stale = stale
                self._zoomed()

    def _follow_zoom(self, event: Any) -> None:
        self._follow(event.x0, event.x1, event.y0, event.y1)
        self._zoomed()

    def _follow(self, left: object, right: object, bottom: object, top: object) -> None:
        for axis, start, end in ((self.plot.x_range, left, right), (self.plot.y_range, bottom, top)):
            if isinstance(start, int | float) and "factors" not in axis.properties():
                axis.set_from_json("start", start, setter=self)
                axis.set_from_json("end", end, setter=self)

    def _zoomed(self) -> None:
        for handler in self._on_zoom:
            handler()
