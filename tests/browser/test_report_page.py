"""The sections of report.html as a player opens them: from a file, offline, on a phone and with no script."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.post.views import midgame
from workbench.post.packet import packet

PHONE = {"viewport": {"width": 360, "height": 667}, "has_touch": True, "is_mobile": True}
HEIGHTS = """svg => [...svg.querySelectorAll("text")].map(
    (text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a)"""


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    path = tmp_path_factory.mktemp("packet") / "report.html"
    path.write_bytes(packet(midgame())["report.html"])
    return path


@contextmanager
def opened(browser, report, **device):
    faults = []
    with browser.new_context(offline=True, **device) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(report.as_uri())
        yield page
    assert faults == []


def test_on_a_phone_a_battle_steps_by_week_and_its_picture_zooms_with_words_that_can_be_read(browser, report):
    with opened(browser, report, **PHONE) as page:
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        expect(page.get_by_text("MT that wins")).to_be_in_viewport()
        battle, turn = page.locator(".replay"), page.locator(".replay-turn:visible")
        expect(turn.locator("h4")).to_contain_text("Week 1, turn 1")
        battle.get_by_role("button", name="Next").click()
        expect(turn).to_contain_text("The referee changed a plot this turn")
        picture, ship = turn.locator("svg"), turn.locator(".pin:has(text)").first
        assert min(picture.evaluate(HEIGHTS)) >= 9.5
        whole, counter = picture.evaluate("svg => svg.viewBox.baseVal.width"), ship.bounding_box()["width"]
        for _ in range(2):
            turn.get_by_label("Enlarge the picture").click()
        assert picture.evaluate("svg => svg.viewBox.baseVal.width") == whole / 4
        assert 9.5 <= min(picture.evaluate(HEIGHTS)) < 13 and ship.bounding_box()["width"] < 1.3 * counter
        turn.get_by_label("Show the whole picture").click()
        assert picture.evaluate("svg => svg.viewBox.baseVal.width") == whole


def test_with_scripts_off_every_turn_event_and_price_can_still_be_read(browser, report):
    with opened(browser, report, java_script_enabled=False, **PHONE) as page:
        expect(page.locator(".replay-turn:visible")).to_have_count(2)
        expect(page.locator(".replay button:visible")).to_have_count(0)
        for section, words in (("#diary", "Built 2 Moa for 24 MT."), ("#price-list", "King Kong")):
            page.locator(f"{section} summary").first.click()
            expect(page.locator(section).get_by_text(words)).to_be_visible()
