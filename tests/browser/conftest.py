"""The `lab` fixture: a browser window on a work folder with no campaign yet. See driver.py."""

import pytest

from tests.browser.driver import Lab, Server, chromium, find_browser

NO_OPTIMISER = "--js-flags=--no-opt --no-maglev --min-semi-space-size=64"
"""A test's page does not live long enough to repay the compiling of JupyterLab's scripts for speed."""


# Playwright holds the thread's event loop while it runs, so it does not outlive a module.
@pytest.fixture(scope="module")
def browser(request):
    if not find_browser():
        pytest.skip("no chromium or chrome was found on PATH")
    with chromium(*([] if request.path.parent.name == "benchmarks" else [NO_OPTIMISER])) as browser:
        yield browser


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("lab") / "wörk folder", "--no-sample") as server:
        yield server


@pytest.fixture
def lab(browser, server):
    server.start_afresh()
    lab = Lab(browser, server)
    yield lab
    lab.close()
    assert not lab.blocked, "the page asked for something that is not on the workbench's own server"
