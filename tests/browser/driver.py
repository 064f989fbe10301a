"""A real JupyterLab, started by the product's own command, and a referee's mouse to work it with."""

import json
import re
import shutil
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

from playwright.sync_api import expect, sync_playwright

from workbench.ui.framework.folder import WorkFolder
from workbench.ui.lab.shipped_files import copy_shipped_files

PATIENCE = 120_000
SCREEN = {"width": 1366, "height": 768}

VIEW_OF = """const viewOf = (name) => [...Bokeh.index.all_views()].filter(
    (view) => view.frame && (!name || view.model.name == name) && view.el.offsetWidth).pop()"""


def find_browser():
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    return next(filter(None, map(shutil.which, names)), None)


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@contextmanager
def chromium(*arguments):
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser(), args=arguments)
        yield browser
        browser.close()


class Server:
    """`workbench lab` on a folder. Use it in a `with` statement."""

    def __init__(self, folder, *options):
        self.folder = Path(folder)
        self.log = self.folder.with_name(f"{self.folder.name}.log")
        command = [sys.executable, "-c", "from workbench.cli.main import main; main()", "lab", str(folder)]
        with self.log.open("wb") as log:
            self.process = subprocess.Popen(
                [*command, "--no-browser", "--port", "0", *options],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    def __enter__(self):
        deadline = time.monotonic() + PATIENCE / 1000
        while not (found := re.search(r"(http://127.0.0.1:\d+)(\S*)\?token=(\w+)", self.output)):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.__exit__()
                raise RuntimeError(f"Lab did not start:\n{self.output}")
            time.sleep(0.1)
        self.address, self.first_page, self.token = found.groups()
        return self

    def __exit__(self, *_):
        self.process.terminate()
        try:
            self.process.wait(30)
        except subprocess.TimeoutExpired:
            self.process.kill()

    @property
    def output(self):
        return self.log.read_text(encoding="utf-8", errors="replace")

    def api(self, path, method="GET"):
        headers = {"Authorization": f"token {self.token}"}
        request = urllib.request.Request(f"{self.address}/api/{path}", method=method, headers=headers)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
            return json.loads(reply.read() or "null")

    def start_afresh(self):
        """Stops all kernels but the pages' own, and leaves the folder as a new one with no campaign."""
        for session in self.api("sessions"):
            self.api(f"sessions/{session['id']}", "DELETE")
        for entry in self.folder.iterdir():
            shutil.rmtree(entry) if entry.is_dir() else entry.unlink()
        copy_shipped_files(WorkFolder(self.folder))


class Lab:
    """One browser window. `page` is Playwright's; `folder` is the work folder."""

    def __init__(self, browser, server):
        self.server, self.folder = server, server.folder
        self.blocked, self.errors = [], []
        self.context = browser.new_context(viewport=SCREEN)
        self.context.set_default_timeout(PATIENCE)
        self.context.route(re.compile(rf"^(?!{re.escape(server.address)}/)"), self._block)
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("dialog", lambda dialog: dialog.accept())

    def _block(self, route):
        self.blocked.append(route.request.url)
        route.abort()

    def close(self):
        for page in self.context.pages:
            page.evaluate("document.querySelector('.sc-gate')?.dispatchEvent(new Event('leave'))")
        self.context.close()

    @property
    def panel(self):
        """The panel in front, as a locator."""
        return self.page.locator(".sc-panel:visible").first

    @property
    def message(self):
        """Its message line, as a locator: `expect(lab.message).to_contain_text("Saved")`."""
        return self.panel.locator(".sc-message").first

    def open(self, notebook):
        """Opens a shipped notebook, such as `galaxy.ipynb`, and waits until it has run by itself."""
        self.go(notebook)
        self.wait_for_panel()

    def run(self, code, notebook="scratch.ipynb"):
        """Writes a notebook of one cell, opens it and runs it."""
        cell = {"cell_type": "code", "source": code, "metadata": {}, "outputs": [], "execution_count": None}
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        content = {"cells": [cell], "metadata": kernel, "nbformat": 4, "nbformat_minor": 4}
        (self.folder / notebook).write_text(json.dumps(content), encoding="utf-8")
        self.go(notebook)
        self.wait_for_kernel()
        self.page.evaluate("jupyterapp.shell.currentWidget.addClass('sc-folded')")
        self.command("notebook:run-all-cells")

    def go(self, notebook):
        self.page.goto(f"{self.server.address}/doc/tree/{quote(notebook)}?token={self.server.token}")

    def reload(self):
        self.page.reload()
        self.wait_for_panel()

    def restart_kernel(self):
        self.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel().then(() => null)")
        self.wait_for_panel()

    def follow(self, link):
        """Goes to another notebook by its link in the title bar."""
        self.panel.locator("nav").get_by_text(link, exact=True).click()
        expect(self.panel.locator("nav .sc-here")).to_have_text(link)
        self.wait_for_panel()

    def command(self, name, **arguments):
        self.page.evaluate(
            "([n, a]) => jupyterapp.commands.execute(n, a).then(() => null)", [name, arguments]
        )

    def wait_for_panel(self):
        self.page.wait_for_selector("[data-workbench=ready]:visible")
        failure = self.page.locator(".jp-OutputArea-output[data-mime-type$='stderr']:visible")
        expect(self.panel.or_(failure).first).to_be_visible()
        assert self.panel.count(), failure.all_inner_texts()
        self.settle()

    def wait_for_kernel(self):
        kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
        self.page.wait_for_function(f"{kernel}?.status == 'idle'")

    def settle(self):
        """Waits until the kernel has dealt with all that was sent to it, and the page has been drawn."""
        self.page.evaluate(
            """async () => {
                const frame = () => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))
                const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel
                for (const round of [1, 2]) {
                    await frame()
                    await kernel.requestExecute({code: "", silent: true}).done
                }
                const gates = () => [...jupyterapp.shell.currentWidget.node.querySelectorAll(".sc-gate")]
                do await frame(); while (gates().some((gate) => gate.dataset.state != "open"))
            }"""
        )

    def button(self, label):
        return self.panel.get_by_role("button", name=label, exact=True).locator("visible=true").first

    def press(self, label):
        """Clicks a button, or one of a set of toggle buttons, and waits for its work."""
        self.button(label).click()
        self.settle()

    def type(self, label, text):
        """Fills the box with this description or placeholder, and presses Enter."""
        box = self.panel.get_by_label(label, exact=True).or_(self.panel.get_by_placeholder(label))
        box.locator("visible=true").first.fill(text)
        self.page.keyboard.press("Enter")
        self.settle()

    def choose(self, label, option):
        """Picks from the dropdown with this description."""
        dropdown = self.panel.locator(".widget-dropdown:visible").filter(
            has=self.page.locator("label").get_by_text(label, exact=True)
        )
        dropdown.locator("select").first.select_option(label=option)
        self.settle()

    def upload(self, label, *paths):
        with self.page.expect_file_chooser() as chooser:
            self.panel.locator("button.widget-upload:visible", has_text=label).click()
        chooser.value.set_files(paths)

    def pixel(self, x, y, plot=None):
        """Where a point of a Bokeh plot is on the page. `plot` is the figure's name, if there are several."""
        script = f"""([name, x, y]) => {{ {VIEW_OF}
            const view = viewOf(name)
            if (!view?.has_finished()) return null
            const box = view.canvas_view.el.getBoundingClientRect()
            return [box.left + view.frame.x_scale.compute(x), box.top + view.frame.y_scale.compute(y)]
        }}"""
        return self.page.wait_for_function(script, arg=[plot, x, y]).json_value()

    def click_at(self, x, y, plot=None):
        self.page.mouse.click(*self.pixel(x, y, plot))
        self.settle()

    def drag(self, *points, plot=None):
        first, *rest = [self.pixel(x, y, plot) for x, y in points]
        self.page.mouse.move(*first)
        self.page.mouse.down()
        for point in rest:
            self.page.mouse.move(*point, steps=4)
        self.page.mouse.up()
        self.settle()

    def data(self, source, plot=None):
        """What the browser holds in the ColumnDataSource with this name."""
        script = f"""([name, source]) => {{ {VIEW_OF}
            const data = viewOf(name)?.model.document.get_model_by_name(source)?.data
            const columns = data && (data instanceof Map ? [...data] : Object.entries(data))
            return data && Object.fromEntries(columns.map(([key, values]) => [key, Array.from(values)]))
        }}"""
        return self.page.wait_for_function(script, arg=[plot, source]).json_value()

    def fits_the_screen(self):
        box = self.panel.bounding_box()
        scrolls = self.panel.evaluate(
            """panel => [...panel.querySelectorAll('.sc-row, .sc-body')].some(
                (part) => part.scrollWidth > part.clientWidth + 1
                    || (part.matches('.sc-body') && part.scrollHeight > part.clientHeight + 1))"""
        )
        return box["y"] + box["height"] <= self.page.viewport_size["height"] and not scrolls

    def screenshot(self, path):
        self.page.mouse.move(0, 0)
        self.settle()
        self.page.screenshot(path=path)
