"""How long widgets live. The pages share a kernel, and a browser that joins it gets every open widget."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import ClassVar
from weakref import WeakSet

import ipywidgets


class WidgetSet:
    """The widgets made for one panel, on show or not."""

    _collecting: ClassVar["WidgetSet | None"] = None
    _shown: ClassVar[dict[Hashable, tuple["WidgetSet", ipywidgets.Box]]] = {}

    def __init__(self, page: Hashable) -> None:
        """It takes in each new widget from now until `show`."""
        self._page = page
        self._members: WeakSet[ipywidgets.Widget] = WeakSet()
        WidgetSet._collecting = self

    @contextmanager
    def collecting(self) -> Iterator[None]:
        earlier, WidgetSet._collecting = WidgetSet._collecting, self
        try:
            yield
        finally:
            WidgetSet._collecting = earlier

    def show(self, widget: ipywidgets.Widget) -> ipywidgets.Box:
        """The box that every browser tab on this page displays. The panel that it held is closed.

        So two tabs show one panel, and neither can save over what was done in the other.
        """
        WidgetSet._collecting = None
        earlier, box = self._shown.get(self._page) or (self, ipywidgets.VBox())
        self._shown[self._page] = self, box
        box.children = [widget]
        if earlier is not self:
            earlier.close()
        return box

    def abandon(self) -> None:
        """Closes them when no tab shows them. Telling of each would only hold up the page that comes next."""
        for widget in self._members:
            if widget.comm:
                widget.comm.publish_msg = lambda *_, **__: None
        self.close()

    def close(self) -> None:
        shown, box = self._shown.get(self._page, (None, None))
        if shown is self:
            del self._shown[self._page]
            box.children = []  # type: ignore[union-attr]
            close_tree(box)
        for widget in list(self._members):
            widget.close()

    @classmethod
    def any_shown(cls) -> bool:
        return bool(cls._shown)

    @classmethod
    def take_in(cls, widget: ipywidgets.Widget) -> None:
        if cls._collecting:
            cls._collecting._members.add(widget)


def tree(widget: ipywidgets.Widget, *, hidden_too: bool = True) -> Iterator[ipywidgets.Widget]:
    """A widget and all that it holds."""
    if hidden_too or widget.layout.display != "none":
        yield widget
        for child in getattr(widget, "children", ()):
            yield from tree(child, hidden_too=hidden_too)


def close_tree(widget: ipywidgets.Widget) -> None:
    for member in list(tree(widget)):
        for part in (member, member.layout, getattr(member, "style", None)):
            if isinstance(part, ipywidgets.Widget):
                part.close()


ipywidgets.Widget.on_widget_constructed(WidgetSet.take_in)
