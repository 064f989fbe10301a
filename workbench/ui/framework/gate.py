"""Lets a press through only if the page was as the user saw it. `browser/presses.js` is the other half."""

from collections.abc import Callable
from typing import Any

import anywidget
from traitlets import Int

from workbench.ui.framework import look

_SCRIPTS = ("presses.js", "typing.js", "gestures.js", "main.js")


class Gate(anywidget.AnyWidget):
    """An unseen widget that watches the mouse and keys of its panel."""

    _esm = "\n".join(look.source(f"framework/browser/{name}") for name in _SCRIPTS)
    actions = Int().tag(sync=True)
    """How many have been carried out, typing aside. A press brings back the number that it was made on."""

    def __init__(self, on_deserted: Callable[[], object], on_return: Callable[[], object]) -> None:
        """They are called when the last tab that showed the panel has left it, and when one is seen again."""
        super().__init__()
        self.add_class("sc-gate")
        self._on_deserted, self._on_return = on_deserted, on_return
        self._tabs = 0
        self._stamp: tuple[int, bool] | None = None
        self.on_msg(self._hear)

    def take_press(self) -> tuple[bool, bool]:
        """Whether the press was made on the present page, and whether a box was typed in without Enter."""
        (seen, unentered), self._stamp = self._stamp or (self.actions, False), None
        return seen == self.actions, unentered

    def _hear(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        match message:
            case {"ping": ping}:
                self.send({"pong": ping})
            case {"seen": int(seen), "unentered": bool(unentered)}:
                self._stamp = seen, unentered
            case {"returned": True}:
                self._on_return()
            case {"tabs": int(change)}:
                self._tabs += change
                if not self._tabs:
                    self._on_deserted()
