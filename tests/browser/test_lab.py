import json
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
from playwright.sync_api import expect

TRIAL = """
import os
from bokeh.models import ColumnDataSource
from bokeh.plotting import figure
from workbench.ui.framework.panel import Panel

os.environ.pop("WORKBENCH_LAB")
panel, plot = Panel("trial", "Trial"), figure(x_range=(0, 10), y_range=(0, 10), height=300)
dots = ColumnDataSource({"x": [1], "y": [1]}, name="dots")
plot.scatter(source=dots)
live = panel.plot(plot)
live.on_tap(lambda x, y: dots.stream({"x": [round(x)], "y": [round(y)]}))
buttons = [
    panel.button("Take out", lambda: panel.show(*buttons)),
    panel.button("Put back", lambda: panel.show(*buttons, live)),
    panel.button("Break", lambda: 1 / 0),
]
panel.show(*buttons, live)
panel
"""


def test_the_server_asks_for_its_token(server):
    with pytest.raises(HTTPError, match="403"):
        build_opener(ProxyHandler({})).open(f"{server.address}/api/contents")


def test_a_plot_in_plain_jupyterlab_loads_bokeh_itself_and_keeps_pythons_data(lab):
    lab.page.route("**/bokeh.min.js", lambda route: route.fulfill(body=""))
    lab.run(TRIAL)
    lab.page.wait_for_function("window.Bokeh")
    lab.click_at(3, 4)
    lab.click_at(5, 6)
    assert lab.data("dots") == {"x": [1, 3, 5], "y": [1, 4, 6]}

    lab.press("Take out")
    lab.press("Put back")
    lab.pixel(1, 1)
    lab.settle()
    assert lab.data("dots")["x"] == [1, 3, 5]

    lab.press("Break")
    expect(lab.message).to_contain_text("ZeroDivisionError")


def test_a_notebook_that_is_not_the_workbenchs_does_not_run_by_itself(lab):
    notebook = json.loads((lab.folder / "galaxy.ipynb").read_text(encoding="utf-8"))
    notebook["cells"][0]["source"] = "open('ran', 'x').close()"
    (lab.folder / "from a player.ipynb").write_text(json.dumps(notebook), encoding="utf-8")
    lab.go("from a player.ipynb")
    lab.wait_for_kernel()
    lab.settle()
    expect(lab.page.locator(".jp-InputArea-editor")).to_be_visible()
    assert not (lab.folder / "ran").exists()


def test_stray_keys_cannot_harm_the_folded_code_which_the_view_menu_shows(lab):
    lab.open("planets.ipynb")
    code = lab.page.locator(".jp-CodeCell .jp-InputArea-editor")
    expect(code).to_be_hidden()
    for focused in (lab.panel.locator("select").first, lab.button("Clear"), lab.page.locator(".jp-CodeCell")):
        focused.focus()
        lab.page.keyboard.type("mddx")
    lab.page.get_by_role("menuitem", name="View", exact=True).click()
    lab.page.get_by_text("Show Workbench Code").click()
    expect(code).to_contain_text("PlanetsPanel()", use_inner_text=True)
    expect(code).to_be_visible()


def test_a_page_says_that_it_is_loading_until_it_is_drawn(lab):
    notice = """(part) => getComputedStyle(document.querySelector(part), "::after").content"""
    notebook = json.loads((lab.folder / "odds.ipynb").read_text(encoding="utf-8"))
    wait = "import os, time\nwhile not os.path.exists('go on'): time.sleep(0.02)\n"
    notebook["cells"][0]["source"] = wait + "".join(notebook["cells"][0]["source"])
    (lab.folder / "odds.ipynb").write_text(json.dumps(notebook), encoding="utf-8")
    lab.page.route("**/api/settings*", lambda route: None)
    try:
        lab.go("odds.ipynb")
        before_lab = lab.page.evaluate(notice, "body")
        lab.page.unroute("**/api/settings*")
        lab.page.wait_for_selector("html[data-workbench] [data-workbench=running]")
        before_the_panel = lab.page.evaluate(notice, ".sc-folded")
    finally:
        (lab.folder / "go on").touch()
    lab.wait_for_panel()
    assert before_lab == before_the_panel == '"Loading the workbench…"'
    assert [lab.page.evaluate(notice, part) for part in ("body", ".sc-folded")] == ["none", "none"]
