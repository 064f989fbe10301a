"""Each page's first visit against a bare notebook in the same Lab, and the memory that is left in use."""

import json
import statistics
import time

import psutil

from tests.browser.driver import Lab, Server
from workbench.ui.framework import PAGES

BARE = "import ipywidgets\nipywidgets.Button(description='Bare')"
RUN = """async (path) => {
    const notebook = await jupyterapp.commands.execute("docmanager:open", {path})
    await notebook.sessionContext.ready
    await notebook.sessionContext.session.kernel.info
    await jupyterapp.commands.execute("notebook:run-all-cells")
}"""
PAINTED = """(page) => {
    const panel = jupyterapp.shell.currentWidget.node.querySelector(".sc-panel")
    if (panel?.querySelector(".sc-here")?.textContent != page) return false
    if (!panel.querySelector(".sc-body button")) return false
    const views = [...Bokeh.index]
    const drawn = (plot) => views.some((view) => plot.contains(view.el) && view.has_finished())
    return panel.querySelector(".sc-gate").dataset.state == "open"
        && [...panel.querySelectorAll(".sc-plot")].every(drawn)
}"""


def bare_visit(lab, name):
    cell = {"cell_type": "code", "source": BARE, "metadata": {}, "outputs": [], "execution_count": None}
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    content = {"cells": [cell], "metadata": kernel, "nbformat": 4, "nbformat_minor": 4}
    (lab.folder / "bare").mkdir(exist_ok=True)
    (lab.folder / "bare" / name).write_text(json.dumps(content), encoding="utf-8")
    start = time.perf_counter()
    lab.page.evaluate(RUN, f"bare/{name}")
    lab.page.get_by_role("button", name="Bare").wait_for()
    seconds = time.perf_counter() - start
    lab.page.evaluate(
        """async () => {
            const notebook = jupyterapp.shell.currentWidget
            await notebook.sessionContext.shutdown()
            notebook.dispose()
        }"""
    )
    if lab.page.locator(".sc-folded").count():
        lab.wait_for_panel()
    return seconds


def visit(lab, page):
    """As by a link of the title bar, until its widgets and plots are painted."""
    start = time.perf_counter()
    lab.command("docmanager:open", path=f"{page.lower()}.ipynb")
    lab.page.wait_for_function(PAINTED, arg=page)
    seconds = time.perf_counter() - start
    lab.wait_for_panel()
    return seconds


def test_the_first_visit_to_each_page_of_the_sample_campaign(browser, tmp_path, figure):
    with Server(tmp_path / "work") as server:
        lab = Lab(browser, server)
        lab.go("samples")
        lab.page.wait_for_selector("html[data-workbench]", state="attached")
        bare_visit(lab, "first.ipynb")
        ours, bare = {}, []
        for page in PAGES:
            bare.append(bare_visit(lab, f"{len(bare)}.ipynb"))
            ours[page] = visit(lab, page.capitalize())
        process = psutil.Process(server.process.pid)
        memory = sum(part.memory_info().rss for part in (process, *process.children(recursive=True)))
        lab.close()
    each = ", ".join(f"{page} {seconds:.1f} s" for page, seconds in ours.items())
    detail = f"{each}; bare {statistics.median(bare):.1f} s"
    ratio = statistics.median(ours.values()) / statistics.median(bare)
    figure("a page's first visit / a bare notebook's", ratio, at_most=1, detail=detail)
    figure("MB held by the server and kernels after all nine pages", memory / 1e6, at_most=600)
