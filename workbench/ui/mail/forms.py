"""What the pages of settings share: their boxes, and keeping what is typed in them until it is saved."""

from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets
from msgspec import Struct

from workbench.ui.framework import look
from workbench.ui.framework.controls import Action
from workbench.ui.framework.drafts import storable
from workbench.ui.framework.model_panel import CampaignPanel


class _Unsaved(Struct):
    by_label: dict[str, str | int | bool] = {}


class SettingsForm:
    """`stored` gives each box with its value in the ledger, always in one order. Enter in one is `save`."""

    def __init__(
        self, panel: CampaignPanel, name: str, stored: Callable[[], Mapping[Any, Any]], save: Action
    ) -> None:
        self._panel, self._name, self._stored = panel, name, stored
        self._shown = dict(stored())
        unsaved = panel.drafts.read(name, _Unsaved) or _Unsaved()
        for box, value in self._shown.items():
            box.value = unsaved.by_label.get(box.description, value)
            panel.watch(box, lambda _: self._keep())
            if isinstance(box, ipywidgets.Text):
                panel.controls.on_enter(box, save)

    @property
    def is_changed(self) -> bool:
        return any(box.value != value for box, value in self._shown.items())

    def draw(self, *, afresh: bool = False) -> None:
        """Shows each setting that has changed in the ledger, and leaves the rest as typed."""
        before, self._shown = self._shown, dict(self._stored())
        for box, value in self._shown.items():
            if afresh or before[box] != value:
                box.value = value
        if afresh:
            self._keep()

    def _keep(self) -> None:
        changed = {box.description: box.value for box, value in self._shown.items() if box.value != value}
        texts = {name: storable(value) for name, value in changed.items() if isinstance(value, str)}
        self._panel.drafts.keep(self._name, _Unsaved(changed | texts))


def text_box(label: str, example: str = "") -> ipywidgets.Text:
    return ipywidgets.Text(description=label, placeholder=example, layout=_share())


def port_box(label: str) -> ipywidgets.BoundedIntText:
    return ipywidgets.BoundedIntText(1, min=1, max=65535, description=label, layout=_share())


def menu(label: str, choices: object) -> ipywidgets.Dropdown:
    return ipywidgets.Dropdown(description=label, options=choices, layout=_share())


def password_box() -> ipywidgets.Password:
    return ipywidgets.Password(description="The server's password", layout={"flex": "1 1 300px"})


def used_up(box: ipywidgets.Password) -> str | None:
    """The password, which leaves the page as it is taken."""
    password, box.value = box.value, ""
    return password or None


def typed(box: ipywidgets.Text) -> str:
    return storable(box.value).strip()


def _share() -> dict[str, str]:
    return {"flex": "1 1 240px", "min_width": "0"}


def scrolling(body: ipywidgets.Widget, *buttons: ipywidgets.Widget) -> ipywidgets.VBox:
    """The buttons stay in sight under a form that is longer than the window."""
    body.layout.flex = "none"
    window = look.column(body, flex="0 1 auto", min_height="0", overflow="hidden auto")
    return look.column(window, *buttons, flex="1 1 0", min_height="0")
