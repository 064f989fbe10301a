"""What must hold on every page, tried on each of its screens in a small window."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Lab, middle
from tests.ui.pages.pond import ATTACK, at_war, close_mailing, pond
from workbench.ui.framework import PAGES

SMALLEST = {"width": 1024, "height": 620}

# The kernel tells the page of each action that it has carried out. Its replies to the gate can be held up,
# as by a slow machine. The pause for reading is cut out, to be quick: test_habits.py has it at real speed.
WATCH_THE_KERNEL = """() => {
    const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel
    const send = kernel.sendShellMessage.bind(kernel), later = window.realTimeout ??= setTimeout
    window.setTimeout = (work, delay, ...rest) => later(work, delay <= 300 ? 0 : delay, ...rest)
    kernel.iopubMessage.connect((_, {content}) => content.data?.state?.actions && window.actions++)
    kernel.sendShellMessage = (message, ...rest) => {
        if (!window.held || !message.content.data?.content?.ping) return send(message, ...rest)
        held.push(() => send(message, ...rest))
        return {msg: message}
    }
}"""

OUT_OF_REACH = """(panel) => [...panel.querySelectorAll("button, select, input, textarea, a, .sc-plot")]
    .filter((control) => control.checkVisibility({visibilityProperty: true}))
    .filter((control) => !control.closest(".sc-page, .sc-pane"))
    .filter((control) => {
        const across = control.getBoundingClientRect()
        control.scrollIntoView({block: "nearest"})
        const up = control.getBoundingClientRect()
        const line = panel.querySelector(".sc-status").getBoundingClientRect()
        const clipped = (box) =>
            box && (box.getBoundingClientRect().right < across.right - 2 || clipped(box.parentElement))
        return across.width < 10 || clipped(control.parentElement.closest(".widget-box"))
            || up.top > innerHeight - 10 || line.top < 0
    })
    .map((control) => control.textContent || control.placeholder || control.className)"""

HARD_TO_READ = """(panel) => {
    const parts = (colour) => colour.match(/[\\d.]+/g).map(Number)
    const light = (colour) => parts(colour).slice(0, 3).map((n) => ((n / 255 + 0.055) / 1.055) ** 2.4)
        .reduce((sum, n, i) => sum + n * [0.2126, 0.7152, 0.0722][i], 0.05)
    const behind = (part) => {
        const colour = getComputedStyle(part).backgroundColor
        return (parts(colour)[3] ?? 1) > 0.5 ? colour : behind(part.parentElement)
    }
    const hasWords = (part) => part.matches("select, textarea, input:not([type=checkbox], [type=radio])")
        || [...part.childNodes].some((node) => node.nodeType == Node.TEXT_NODE && /\\w/.test(node.data))
    return [...panel.querySelectorAll(":not(svg *, option, style, .sc-lines *)")]
        .filter((part) => part.checkVisibility() && hasWords(part) && !part.disabled)
        .filter((part) => {
            const pair = [light(getComputedStyle(part).color), light(behind(part))]
            return Math.max(...pair) / Math.min(...pair) < 3
        })
        .map((part) => part.outerHTML.slice(0, 80))
}"""


@pytest.fixture(scope="module")
def small(browser, server):
    """In the dark theme, on a campaign whose next week has battles."""
    server.start_afresh()
    campaign = pond(server.folder, weeks=3)
    at_war(campaign)
    campaign.run(1)
    close_mailing(campaign)
    at_war(campaign, ATTACK)
    lab = Lab(browser, server)
    lab.page.set_viewport_size(SMALLEST)
    lab.open("home.ipynb")
    lab.command("apputils:change-theme", theme="JupyterLab Dark")
    lab.page.wait_for_selector("body[data-jp-theme-light=false]", state="attached")
    yield lab
    lab.close()


SCREENS = {
    "week": ["Orders", "Corrections", "Replay", "Run one week"],
    "mail": ["Send", "Postmaster", "Settings"],
    "battle": ["Files…", "New battle"],
    "games": ["Computer buys", "Begin"],
    "odds": ["Best split", "Two fleets"],
    "practice": ["Start a game"],
}
"""The presses that lead from each page's first screen through the others."""


class Tour:
    """Leads a page through its screens, and can begin again from the files as they were."""

    def __init__(self, lab, kept):
        self.lab, self.kept, self.path = lab, shutil.copytree(lab.folder, kept), []

    def buttons(self):
        """Not a column's heading that has been pressed, and now has an arrow."""
        plain = "button.widget-button:enabled:visible:not(.sc-repeats, .widget-upload)"
        labels = [label.strip() for label in self.lab.panel.locator(plain).all_inner_texts()]
        return [label for label in labels if not label.endswith(("▴", "▾"))]

    def put_the_files_back(self):
        for entry in self.lab.folder.iterdir():
            if entry.is_dir():
                shutil.rmtree(entry)
        shutil.copytree(self.kept, self.lab.folder, dirs_exist_ok=True)

    def begin_again(self):
        self.put_the_files_back()
        old = self.lab.panel.element_handle()
        self.lab.panel.dispatch_event("outdated")
        old.wait_for_element_state("hidden")
        self.lab.wait_for_panel()
        for label in self.path:
            self.lab.press(label)

    def press_impatiently(self, button):
        """A double click, and one more click once the first has acted. Gives the number of actions."""
        page = self.lab.page
        button.scroll_into_view_if_needed()
        spot = middle(button)
        page.evaluate("window.actions = 0, window.held = []")
        page.mouse.dblclick(*spot)
        page.wait_for_function("actions")
        page.mouse.click(*spot)
        page.evaluate("held.splice(0).forEach((send) => send()), held = null")
        page.wait_for_function("document.querySelector('.sc-gate').dataset.state == 'open'")
        return page.evaluate("actions")

    def actions_of(self, label):
        """With those of the answer, if it asks."""
        yield label, self.press_impatiently(self.lab.button(label))
        if (yes := self.lab.panel.locator(".sc-yes")).count():
            yield f"{label}, agreed", self.press_impatiently(yes)


@pytest.mark.parametrize("page", PAGES)
def test_every_button_acts_once_and_all_is_in_reach_and_legible(small, page, tmp_path):
    small.errors.clear()
    small.command("docmanager:open", path=f"{page}.ipynb")
    expect(small.panel.locator("nav .sc-here")).to_have_text(page.capitalize())
    small.wait_for_panel()
    small.page.evaluate(WATCH_THE_KERNEL)
    tour, faults, actions = Tour(small, tmp_path / "kept"), {}, {}
    steps = SCREENS.get(page, ())
    for step in [*steps, None]:
        faults[*tour.path, "out of reach"] = small.panel.evaluate(OUT_OF_REACH)
        faults[*tour.path, "hard to read"] = small.panel.evaluate(HARD_TO_READ)
        on_arrival = tour.buttons()
        while left := [label for label in tour.buttons() + on_arrival if label not in (*actions, *steps)]:
            if left[0] not in tour.buttons():
                tour.begin_again()
            actions |= tour.actions_of(left[0])
        if step:
            if tour.buttons() != on_arrival:
                tour.begin_again()
            if step in on_arrival:
                actions |= tour.actions_of(step)
            else:
                small.press(step)
            tour.path.append(step)
    tour.put_the_files_back()
    assert {where: what for where, what in faults.items() if what} == {}
    assert actions and {label: count for label, count in actions.items() if count != 1} == {}
    assert small.errors == []
