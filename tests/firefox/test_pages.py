"""The pages and `report.html` in Firefox: `uv run --with marionette-driver pytest tests/firefox`."""

import shutil
import socket
from contextlib import contextmanager

import pytest
from marionette_driver import By, Wait
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from tests.browser.driver import PATIENCE, VIEW_OF, Server
from tests.ui.pages.pond import pond
from workbench import Campaign
from workbench.ui.framework import PAGES

READY = """const panel = document.querySelector("[data-workbench=ready] .sc-panel")
return panel?.querySelector(".sc-here").textContent == arguments[0]
    && panel.querySelector(".sc-gate").dataset.state == "open"
    && [...panel.querySelectorAll(".sc-plot")].every(
        (plot) => [...Bokeh.index].some((view) => plot.contains(view.el) && view.has_finished()))"""
ORDERED = "return document.querySelector('#draft')?.value.trim() == 'build 1 Spy at Phrog as Eyes'"
SQUARES_ARE_SQUARE = """return [...Bokeh.index.all_views()]
    .filter((view) => view.model.fitting && view.el.offsetWidth)
    .every(({frame, model: {x_range: x, y_range: y}}) =>
        Math.abs(frame.bbox.width / (x.end - x.start) / frame.bbox.height * (y.end - y.start) - 1) < 0.02)"""
PIXEL = f"""{VIEW_OF}
const view = viewOf("chart"), box = view.canvas_view.el.getBoundingClientRect(), [x, y] = arguments
return [box.left + view.frame.x_scale.compute(x), box.top + view.frame.y_scale.compute(y)].map(Math.round)"""


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    log = tmp_path_factory.mktemp("firefox") / "log"
    firefox = Marionette(bin=program, port=port, headless=True, gecko_log=str(log))
    firefox.start_session()
    firefox.set_window_rect(width=1366, height=850)
    yield firefox
    firefox.quit(in_app=False)
    firefox.cleanup()


def until(firefox, script, *arguments):
    def holds(_):
        return firefox.execute_script(script, arguments, sandbox=None)

    return Wait(firefox, timeout=PATIENCE / 1000).until(holds, message=script)


def says(firefox, words):
    until(firefox, "return document.querySelector('.sc-message')?.textContent.includes(arguments[0])", words)


def follow(firefox, page):
    firefox.find_element(By.XPATH, f"//nav/a[text()='{page}']").click()
    until(firefox, READY, page)


def mouse(firefox):
    return firefox.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})


def double_click(firefox, page, label):
    until(firefox, READY, page)
    button = firefox.find_element(By.XPATH, f"//button[normalize-space()='{label}']")
    mouse(firefox).click(button).pause(80).click().perform()
    until(firefox, READY, page)


@contextmanager
def in_the_report(firefox):
    firefox.switch_to_frame(until(firefox, "return document.querySelector('iframe.sc-report')"))
    until(firefox, "return document.readyState == 'complete' && document.querySelector('html.live')")
    yield
    firefox.switch_to_frame()


def preview_shows(firefox, words):
    """A frame is drawn some time after its page."""
    with in_the_report(firefox):
        until(firefox, "return document.body.innerText.includes(arguments[0])", words)


def order_a_spy(firefox):
    firefox.find_element(By.XPATH, "//*[@role='tab'][text()='Build']").click()
    firefox.find_element(By.CSS_SELECTOR, "[aria-label='Add Spy']").click()
    build = firefox.find_element(By.XPATH, "//button[starts-with(., 'Build for')]")
    firefox.execute_script("arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})", [build])
    mouse(firefox).click(build).pause(80).click().perform()
    until(firefox, ORDERED)


def test_every_page_opens_and_takes_the_usual_habits(firefox, tmp_path):
    with Server(tmp_path / "work", "--no-sample") as server:
        campaign = pond(server.folder)
        firefox.navigate(f"{server.address}{server.first_page}?token={server.token}")
        until(firefox, READY, "Home")
        for page in (*PAGES[1:], "galaxy"):
            follow(firefox, page.capitalize())
            if page == "mail":
                preview_shows(firefox, "At a glance")
            until(firefox, SQUARES_ARE_SQUARE)
            (tmp_path / f"{page}.png").write_bytes(firefox.screenshot(format="binary", full=False))

        double_click(firefox, "Galaxy", "Move")
        start, end = (until(firefox, PIXEL, x, 60) for x in (60, 80))
        drag = mouse(firefox).pointer_move(*start).pointer_down().pause(450)
        drag.pointer_move(*end, duration=200).pointer_up().perform()
        says(firefox, "Rana")

        follow(firefox, "Practice")
        double_click(firefox, "Practice", "Start a game")
        with in_the_report(firefox):
            order_a_spy(firefox)
        double_click(firefox, "Practice", "Play the mailing")
        preview_shows(firefox, "Mailing 1, at the end of week 8")
        with in_the_report(firefox):
            firefox.find_element(By.XPATH, "//nav//a[text()='Fleets']").click()
            until(
                firefox,
                "return scrollY > 500 && document.querySelector('#fleets').innerText.includes('Eyes')",
            )
        (tmp_path / "practice-played.png").write_bytes(firefox.screenshot(format="binary", full=False))

        follow(firefox, "Week")
        double_click(firefox, "Week", "Run one week")
        double_click(firefox, "Week", "Run")
        assert Campaign.open(campaign.folder).week == 2

        follow(firefox, "Home")
        name_box = "[placeholder='Name of a new campaign']"
        firefox.find_element(By.CSS_SELECTOR, name_box).send_keys("Second")
        firefox.refresh()
        until(firefox, "return document.querySelector(arguments[0])?.value == 'Second'", name_box)
        until(firefox, READY, "Home")
        firefox.find_element(By.CSS_SELECTOR, name_box).send_keys(Keys.ENTER)
        says(firefox, "Second begins")
        firefox.execute_script("history.back()", sandbox=None)
        until(firefox, READY, "Week")


def test_the_report_finds_a_star_takes_an_order_and_keeps_it(firefox, tmp_path):
    firefox.navigate((pond(tmp_path).mail().folders["Phrog"] / "report.html").as_uri())
    chart = "return [...document.querySelectorAll('svg')].map((svg) => svg.outerHTML).join()"
    before = until(firefox, chart)
    firefox.find_element(By.CSS_SELECTOR, "#find").send_keys("Rana", Keys.ENTER)
    until(firefox, f"{chart} != arguments[0]", before)
    order_a_spy(firefox)
    firefox.refresh()
    until(firefox, ORDERED)
    (tmp_path / "report.png").write_bytes(firefox.screenshot(format="binary", full=False))
