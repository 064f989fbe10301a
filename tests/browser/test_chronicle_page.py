"""The chronicle as it is opened: from a file, offline."""

from playwright.sync_api import expect

from tests.referee.chronicled import MARKUP, short_war


def test_the_chart_and_the_plots_follow_the_weeks(browser, tmp_path):
    address, faults, requests = short_war(tmp_path, 9).write_chronicle().as_uri(), [], []
    with browser.new_context(offline=True, viewport={"width": 1366, "height": 768}) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(address)
        settled, production = page.locator("#chart .star.Phrog"), page.locator("#plots output").first
        expect(page.locator("h1")).to_have_text(f"The chronicle of {MARKUP}")
        page.locator("#week").fill("1")
        expect(settled).to_have_count(1)
        expect(production).to_have_text("5")
        page.get_by_text("Show it on the chart").click()
        expect(page.locator("#date")).to_contain_text("Week 2:")
        expect(settled).to_have_count(2)
        expect(page.locator("#fleets circle")).to_have_count(1)
        page.locator("#play").click()
        expect(page.locator("#date")).to_contain_text("Week 9:", timeout=30_000)
        expect(production).to_have_text("7")
        expect(page.locator(".replay-turn:visible")).to_have_count(1)
    assert (faults, requests) == ([], [address])
