"""The orders as they are written down, each under a comment that says why."""

from textwrap import wrap

from workbench.intel.view import PlayerView
from workbench.orders.sheet import Order
from workbench.orders.wording import say
from workbench.post.captions import one_line

_WIDTH = 68
"""Mail programs wrap from 72 letters on."""


class OrderWriter:
    def __init__(self, view: PlayerView, foreword: str) -> None:
        header = [
            f"Campaign: {one_line(view.campaign)}",
            f"Side: {view.side}",
            f"Mailing: {view.mailing + 1}",
        ]
        password = [f"Password: {view.letter.password}"] if view.letter else []
        self._lines = [*header, *password, "", *_comment(foreword)]
        self._last_reason = ""

    def add(self, why: str, *orders: Order) -> None:
        """Orders that follow one another for the same reason share its comment."""
        if orders and why != self._last_reason:
            self._lines += ["", *_comment(why)]
            self._last_reason = why
        self._lines += map(say, orders)

    @property
    def text(self) -> str:
        nothing = [] if self._last_reason else ["", "no new orders"]
        return "\n".join([*self._lines, *nothing, "", "end", ""])


def _comment(text: str) -> list[str]:
    return wrap(one_line(text), _WIDTH, initial_indent="// ", subsequent_indent="// ")
