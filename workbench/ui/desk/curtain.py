"""One screen at a time, and a curtain with nothing behind it when the screen changes hands."""

from collections.abc import Callable, Hashable
from typing import Protocol

import ipywidgets
from markupsafe import Markup

from workbench.ui.desk.board_plot import BoardPlot
from workbench.ui.desk.style import style
from workbench.ui.framework import look
from workbench.ui.framework.controls import Controls


class Screen(Protocol):
    widget: ipywidgets.Widget
    board: BoardPlot

    def draw(self) -> None: ...


class Curtain:
    """A person's screen is destroyed before the curtain falls, and the next is built only when it is lifted.

    So nothing that one has typed, chosen or been shown is left for the other, and nothing is sent early.
    """

    def __init__(self, controls: Controls) -> None:
        self._panel = controls.panel
        self.screen: Screen | None = None
        self._key: Hashable = None
        self._at_the_screen: str | None = None
        self._awaited: str | None = None
        self._notice = ipywidgets.HTML()
        self.lift = controls.button("Lift the curtain", self._lift, primary=True)
        self.widget = look.column(style(), self._notice, self.lift).add_class("sc-curtain")

    @property
    def is_down(self) -> bool:
        return self._awaited is not None

    def show(self, key: Hashable, secret_to: str | None, build: Callable[[], Screen]) -> None:
        """Draws the screen called `key`, or the curtain if it is the secret of someone who is not there."""
        if secret_to and not self.admits(secret_to):
            return
        self._at_the_screen, self._awaited = secret_to, None
        self._panel.hide_links(bool(secret_to))
        if self.screen is None or key != self._key:
            self.clear()
            self.screen, self._key = build(), key
        self.screen.draw()
        self._panel.show(self.screen.widget)

    def admits(self, person: str) -> bool:
        """Whether this person has the screen. If not, the curtain falls until he lifts it."""
        if person == self._at_the_screen:
            return True
        self.clear()
        self._panel.say("")
        self._panel.hide_links(True)
        self._at_the_screen, self._awaited = None, person
        self._notice.value = Markup("Hand the screen to <b>{}</b>, and look away.").format(person)
        self._panel.show(self.widget)
        return False

    def forget(self) -> None:
        """Nobody is known to be at the screen, so any secret begins behind the curtain."""
        self._at_the_screen = None

    def clear(self) -> None:
        if self.screen:
            self.screen.board.blank()
            self._panel.show()
            self._panel.discard(self.screen.widget)
        self.screen = None

    def _lift(self) -> None:
        self._at_the_screen, self._awaited = self._awaited or self._at_the_screen, None
