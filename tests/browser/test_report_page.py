"""report.html as a player opens it: from a file, offline, on a desk and on a phone."""

from contextlib import contextmanager

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from tests.post.views import midgame
from workbench.post.packet import packet

DESK = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
MARKUP = "</script><img src=x>"


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    view = midgame()
    view = replace(view, fleets=(*view.fleets, replace(view.fleets[0], name=MARKUP)))
    path = tmp_path_factory.mktemp("packet") / "report.html"
    path.write_bytes(packet(view)["report.html"])
    return path


@contextmanager
def opened(browser, report, device):
    faults, requests = [], []
    with browser.new_context(offline=True, **device) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(report.as_uri())
        page.locator("#chart").scroll_into_view_if_needed()
        yield page
    assert (faults, requests) == ([], [report.as_uri()])


def pixel(page, square):
    return page.evaluate(
        """([x, y]) => {
            const point = new DOMPoint((x - 0.5) * 65, (0.5 - y) * 65).matrixTransform(chart.getScreenCTM());
            return [point.x, point.y];
        }""",
        square,
    )


def span(page):
    return float(page.locator("#chart").get_attribute("viewBox").split()[2])


def neighbour():
    view = midgame()
    near = (s for s in view.stars if not s.name and s.owner is view.side)
    return min(near, key=lambda s: max(abs(s.at[0] - view.home.at[0]), abs(s.at[1] - view.home.at[1])))


def test_a_star_tells_of_itself_on_hover_and_gives_an_order_on_a_click(browser, report):
    star = neighbour()
    with opened(browser, report, DESK) as page:
        page.mouse.move(*pixel(page, star.at))
        expect(page.locator("#tip")).to_contain_text(f"star {star.number} at ({star.at[0]},{star.at[1]})")
        page.mouse.click(*pixel(page, star.at))
        expect(page.locator("#choice option").last).to_have_text(MARKUP)
        page.locator("#choice select").select_option(label="Convoy 2")
        page.get_by_role("button", name=f"go to star {star.number}", exact=True).click()
        expect(page.locator("#choice output")).to_have_text(f"Convoy 2: go to star {star.number}")
        page.locator("#find").press("ControlOrMeta+V")
        expect(page.locator("#find")).to_have_value(f"Convoy 2: go to star {star.number}")


def test_the_chart_zooms_pans_and_finds_and_a_battle_steps(browser, report):
    with opened(browser, report, DESK) as page:
        before = span(page)
        page.get_by_label("Zoom in").click()
        assert span(page) == pytest.approx(before / 1.5)
        x, y = pixel(page, midgame().home.at)
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + 60, y, steps=3)
        page.mouse.up()
        assert pixel(page, midgame().home.at) == pytest.approx([x + 60, y], abs=1.5)
        page.locator("#find").fill("rana")
        page.locator("#find").press("Enter")
        expect(page.locator("#choice")).to_contain_text("colonise Rana")
        expect(page.locator(".replay-turn:visible")).to_contain_text("Week 1, turn 1")
        page.get_by_role("button", name="Next").click()
        expect(page.locator(".replay-turn:visible")).to_contain_text("the referee's own die")


def test_on_a_phone_nothing_runs_off_the_side_and_a_tap_near_a_star_picks_it(browser, report):
    star = neighbour()
    with opened(browser, report, PHONE) as page:
        assert page.evaluate("document.documentElement.scrollWidth") == 375
        x, y = pixel(page, star.at)
        page.touchscreen.tap(x - 5, y - 5)
        expect(page.locator("#choice")).to_contain_text(f"go to star {star.number}")
