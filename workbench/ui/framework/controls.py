"""Widgets over a model: each acts on it, and then all are drawn afresh from it, even after a refusal."""

from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets

from workbench.ui.framework.panel import Panel

Action = Callable[..., object]
Choices = Sequence[tuple[str, Any]]


class Controls:
    def __init__(self, panel: Panel, draw: Callable[[], object]) -> None:
        self.panel, self._draw, self._drawing = panel, draw, False

    def redraw(self) -> None:
        """Values that are set while drawing are not the user's, so they are not acted on."""
        self._drawing = True
        try:
            with self.panel.acting():
                self._draw()
        finally:
            self._drawing = False

    def act(self, action: Action) -> Action:
        def acting(*arguments: object) -> None:
            if self._drawing:
                return
            if self.panel.message:
                self.panel.say("")
            try:
                action(*arguments)
            finally:
                self.redraw()

        return acting

    def button(
        self, label: str, action: Action, tip: str = "", primary: bool = False, repeats: bool = False
    ) -> ipywidgets.Button:
        return self.panel.button(label, self.act(action), tip=tip, primary=primary, repeats=repeats)

    def on_enter(self, box: ipywidgets.Text, action: Action) -> Any:
        return self.panel.on_enter(box, self.act(action))

    def watch(self, widget: ipywidgets.Widget, action: Action) -> Any:
        return self.panel.watch(widget, self.act(action))

    def menu(self, label: str, action: Action, choices: Choices = (), width: str = "auto") -> Any:
        layout = {"width": width, "flex": "1 1 0" if width == "auto" else "none", "min_width": "0"}
        return self.watch(ipywidgets.Dropdown(description=label, options=choices, layout=layout), action)

    def switch(self, action: Action, choices: Choices = (), first: int = 0) -> Any:
        buttons = ipywidgets.ToggleButtons(options=choices, layout={"flex": "none"})
        buttons.index = first if choices else None
        return self.watch(buttons, action)

    def tick(self, label: str, action: Action, tip: str = "") -> Any:
        box = ipywidgets.Checkbox(description=label, indent=False, tooltip=tip)
        box.layout = {"width": "auto", "flex": "none"}
        return self.watch(box, action)

    def entry(self, label: str, action: Action, example: str = "") -> Any:
        """A line to type and send with Enter. It is emptied once it is taken."""
        box = ipywidgets.Text(description=label, placeholder=example, continuous_update=False)
        box.layout = {"width": "auto", "flex": "1 1 0", "min_width": "0"}

        def take(text: str) -> None:
            if text.strip():
                action(text.strip())
                box.value = ""

        return self.watch(box, take)


def offer(widget: Any, choices: Choices, value: object, enabled: bool = True) -> None:
    """Sets a menu's choices and its value, or the first choice if the value is none of them."""
    values = [choice for _, choice in choices]
    with widget.hold_sync():
        if tuple(widget.options) != tuple(choices):
            widget.options = tuple(choices)
        widget.index = values.index(value) if value in values else 0 if values else None
        widget.disabled = not (enabled and values)


def shown(widget: ipywidgets.Widget, wanted: object) -> None:
    widget.layout.display = None if wanted else "none"
