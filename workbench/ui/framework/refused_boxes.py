"""Typed boxes whose text was refused. A press must not pass them over in silence."""

from collections.abc import Iterator
from contextlib import contextmanager

import ipywidgets

from workbench.errors import Refusal
from workbench.ui.framework.lifetime import tree

BOXES = (
    ipywidgets.Text,
    ipywidgets.Textarea,
    ipywidgets.IntText,
    ipywidgets.FloatText,
    ipywidgets.BoundedIntText,
    ipywidgets.BoundedFloatText,
)


class RefusedBoxes:
    def __init__(self) -> None:
        self._refused: dict[ipywidgets.Widget, tuple[object, str]] = {}
        self.latest: str | None = None
        """The refusal, if the panel's last action was a box that was refused."""

    @contextmanager
    def taking(self, box: ipywidgets.Widget) -> Iterator[None]:
        text = box.value
        self._refused.pop(box, None)
        try:
            yield
        except Refusal as refusal:
            self.latest = str(refusal)
            self._refused[box] = text, self.latest
            raise

    def on_screen(self, panel: ipywidgets.Widget) -> str | None:
        """The refusal of a box that can be seen, and still holds what was refused."""
        self._refused = {
            box: kept for box, kept in self._refused.items() if box.comm and box.value == kept[0]
        }
        shown = tree(panel, hidden_too=False) if self._refused else ()
        return next((self._refused[box][1] for box in shown if box in self._refused), None)
