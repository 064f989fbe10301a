"""The next page is built while Lab is still opening its notebook, and handed to the cell that asks for it.

Its widgets are made unannounced. The notebook then fetches them all in one message as it joins the kernel,
which it asks for on ipywidgets' private control comm. `tests/browser/test_habits.py` holds that.
"""

import time
from contextlib import suppress
from typing import Any, ClassVar, NamedTuple
from unittest.mock import patch

import ipywidgets
from ipykernel.comm.comm import BaseComm
from ipykernel.kernelbase import Kernel

from workbench.ui.framework.lifetime import WidgetSet

KEPT_FOR = 5
"""The seconds after which a page that nobody has asked for may be out of date."""


class _Waiting(NamedTuple):
    panel: Any
    built_at: float
    last_joined: object


class BuiltEarly(type):
    _waiting: ClassVar[_Waiting | None] = None

    def build_early(cls) -> None:
        """Does nothing while another tab shows a page, since that would never hear of the widgets."""
        BuiltEarly._drop_waiting()
        if WidgetSet.any_shown():
            return
        # The cell will meet any fault again, and show it.
        with suppress(Exception), patch.object(BaseComm, "publish_msg", _withhold):
            panel = cls()
            panel.refresh_plots()
            BuiltEarly._waiting = _Waiting(panel, time.monotonic(), _last_joined())

    def __call__(cls, *arguments: Any, **options: Any) -> Any:
        waiting = BuiltEarly._waiting
        if waiting and type(waiting.panel) is cls and not (arguments or options):
            is_fetched = _last_joined() is not waiting.last_joined
            if is_fetched and time.monotonic() < waiting.built_at + KEPT_FOR:
                BuiltEarly._waiting = None
                return waiting.panel
        BuiltEarly._drop_waiting()
        return super().__call__(*arguments, **options)

    @staticmethod
    def _drop_waiting() -> None:
        waiting, BuiltEarly._waiting = BuiltEarly._waiting, None
        if waiting:
            waiting.panel.abandon()


def _withhold(comm: BaseComm, *_: object, **__: object) -> None:
    """A comm learns its kernel from its first message. Without one, its widget would never send another."""
    comm.kernel = Kernel.instance()


def _last_joined() -> object:
    return ipywidgets.Widget._control_comm
