"""Waiting for a mail server without holding the page."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

from workbench.errors import Refusal
from workbench.ui.framework.panel import Panel
from workbench.ui.framework.stopping import Stopped

T = TypeVar("T")

_STOPPED = "Stopped waiting for the mail server. A mail that was on its way already may still go."


def wait_for(panel: Panel, text: str, job: Callable[[threading.Event], T]) -> T:
    """The job runs in a thread. Stop sets its event, and leaves it to end by itself."""
    stop, result = threading.Event(), Future[T]()

    def work() -> None:
        try:
            result.set_result(job(stop))
        except Exception as error:
            result.set_exception(error)

    try:
        with panel.stoppable(text) as report:
            threading.Thread(target=work, daemon=True).start()
            while not wait([result], timeout=0.1).done:
                report(0, 1)
    except Stopped:
        stop.set()
        raise Refusal(_STOPPED) from None
    return result.result()
