"""Stops long work at a safe point. A busy kernel hears no widget, so the Stop link interrupts it."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

STOP_LINK = (
    '<a class="sc-link sc-stop" href="#" data-commandlinker-command="notebook:interrupt-kernel">Stop</a>'
)


class Stopped(Exception):
    """The referee has stopped the work."""


@contextmanager
def interrupts() -> Iterator[threading.Event]:
    """Inside it, an interrupt only sets the event, and so cannot leave a step half done."""
    asked = threading.Event()
    if threading.current_thread() is not threading.main_thread():
        yield asked
        return
    earlier = signal.signal(signal.SIGINT, lambda *_: asked.set())
    try:
        yield asked
    finally:
        signal.signal(signal.SIGINT, earlier)
