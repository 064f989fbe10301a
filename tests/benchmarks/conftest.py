"""Benchmarks report ratios from one run and assert no time: `uv run pytest tests/benchmarks`."""

import statistics
import time

import pytest

from tests.browser.conftest import browser, lab, server  # noqa: F401
from tests.browser.round_trip import bare_round_trip  # noqa: F401

FIGURES = []


@pytest.fixture
def timed():
    """The median seconds of each function, taking turns so that load falls on all alike."""

    def measure(*functions, rounds=7):
        seconds = [[] for _ in functions]
        for _ in range(rounds):
            for function, samples in zip(functions, seconds, strict=True):
                start = time.perf_counter()
                function()
                samples.append(time.perf_counter() - start)
        return [statistics.median(samples) for samples in seconds]

    return measure


@pytest.fixture
def figure():
    """Prints a measured figure beside its target at the end of the run."""

    def record(name, value, *, at_most=None, at_least=None, detail=""):
        met = (at_most is None or value <= at_most) and (at_least is None or value >= at_least)
        target = f"at most {at_most}" if at_least is None else f"at least {at_least}"
        target = "no target" if at_most is at_least is None else target
        FIGURES.append(f"{'met   ' if met else 'MISSED'} {name}: {value:.3g} ({target}) {detail}")

    return record


def pytest_terminal_summary(terminalreporter):
    terminalreporter.section("figures")
    for line in FIGURES:
        terminalreporter.write_line(line)
