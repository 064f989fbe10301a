"""What must hold on every page, tried on each of its screens in a small window."""

import pytest

from tests.browser.driver import Lab
from tests.ui.pages.pond import at_war, pond
from workbench.ui.framework import PAGES

SMALLEST = {"width": 1024, "height": 620}

# Presses are counted, and kept from the kernel, so that each button is tried on the same screen.
# The pause for reading is cut out, to be quick. test_habits.py has real presses, at real speed.
COUNT_PRESSES = """() => {
    const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel
    const send = kernel.sendShellMessage.bind(kernel), later = window.realTimeout ??= setTimeout
    window.presses = 0
    window.setTimeout = (work, delay, ...rest) => later(work, delay <= 300 ? 0 : delay, ...rest)
    kernel.sendShellMessage = (message, ...rest) => {
        const content = message.content.data?.content
        if (content?.event == "click") (content.event = "counted"), presses++
        return send(message, ...rest)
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


def buttons_that_act_twice(lab, tried):
    plain = "button.widget-button:enabled:visible:not(.sc-repeats, .widget-upload, [data-tried])"
    faulty = []
    for button in lab.panel.locator(plain).element_handles():
        button.dblclick()
        lab.page.wait_for_function("document.querySelector('.sc-gate').dataset.state == 'open'")
        if lab.page.evaluate("button => (button.dataset.tried = 1, [presses, presses = 0][0])", button) != 1:
            faulty.append(button.inner_text())
        tried.append(button)
    return faulty


def really_press(lab, label):
    lab.page.evaluate("delete jupyterapp.shell.currentWidget.sessionContext.session.kernel.sendShellMessage")
    lab.press(label)


@pytest.mark.parametrize("page", PAGES)
def test_every_button_acts_once_and_all_is_in_reach_and_legible(small, page):
    small.errors.clear()
    small.follow(page.capitalize())
    faults, tried = {}, []
    for label in ["", *SCREENS.get(page, ())]:
        if label:
            really_press(small, label)
        small.page.evaluate(COUNT_PRESSES)
        faults[label, "out of reach"] = small.panel.evaluate(OUT_OF_REACH)
        faults[label, "hard to read"] = small.panel.evaluate(HARD_TO_READ)
        faults[label, "not once"] = buttons_that_act_twice(small, tried)
    assert {where: what for where, what in faults.items() if what} == {}
    assert (len(tried) > 0, small.errors) == (True, [])
