"""The player's own `report.html` as a widget, shut off from the notebook, with its draft kept by Python."""

from collections.abc import Callable
from itertools import count
from typing import Any

import anywidget
from traitlets import Dict

from workbench.intel.view import PlayerView
from workbench.post.report.client.order_data import PageUse
from workbench.ui.framework import look
from workbench.ui.framework.model_panel import report_page


class ReportFrame(anywidget.AnyWidget):
    _esm = look.source("practice/report_frame.js")
    page = Dict({"html": "", "key": 0}).tag(sync=True)
    """A draft comes back with its page's key, so that none lands on a later mailing or another game."""
    draft = Dict({"text": "", "tab": ""}).tag(sync=True)
    """With the browser tab that wrote it, which needs no echo."""

    def __init__(self, typed: Callable[[str], object]) -> None:
        super().__init__(layout={"flex": "1 1 0", "min_height": "0"})
        self.add_class("sc-page")
        self._typed, self._keys = typed, count(1)
        self._shown: tuple[PlayerView, PageUse] | None = None
        self.on_msg(self.hear)

    def show(self, view: PlayerView, use: PageUse, text: str) -> None:
        """The page is loaded again only for another view, so the player keeps his place in it."""
        with self.hold_sync():
            if text != self.draft["text"]:
                self.draft = {"text": text, "tab": ""}
            if self._shown != (view, use):
                self._shown, self.page = (
                    (view, use),
                    {"html": report_page(view, use), "key": next(self._keys)},
                )

    def hear(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        if message.get("key") == self.page["key"]:
            self.draft = {"text": message["text"], "tab": message["tab"]}
            self._typed(message["text"])
