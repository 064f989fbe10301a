"""The `lab` fixture: a browser window on a work folder with no campaign yet. See driver.py."""

import pytest

from tests.browser.driver import Lab, Server, chromium, find_browser


# Playwright holds the thread's event loop while it runs, so it does not outlive a module.
@pytest.fixture(scope="module")
def browser():
    if not find_browser():
        pytest.skip("no chromium or chrome was found on PATH")
    with chromium() as browser:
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
