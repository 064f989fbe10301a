"""Reading the chart: moving about it, Find, and its layers."""

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from tests.browser.order_page.page import MARKUP, PHONE, opened, written
from tests.post.views import PHROG, midgame
from workbench.intel.view import Outcome
from workbench.space.squares import distance, square_text


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    view = midgame()
    view = replace(view, fleets=(*view.fleets, replace(view.fleets[0], name=MARKUP)))
    return written(view, tmp_path_factory.mktemp("packet") / "report.html")


def span(client):
    return float(client.page.locator("#chart").get_attribute("viewBox").split()[2])


def neighbour():
    view = midgame()
    near = (star for star in view.stars if not star.name and star.owner is view.side)
    return min(near, key=lambda star: distance(star.at, view.home.at))


def test_the_chart_tells_of_a_star_zooms_pans_and_turns_its_layers_off(browser, report):
    star, home = neighbour(), midgame().home.at
    with opened(browser, report) as client:
        page = client.page
        page.locator("#chart-frame").hover(position=client.position(star.at))
        expect(page.locator("#tip")).to_contain_text(f"star {star.number} at {square_text(star.at)}")
        expect(page.locator("#fleet option", has_text=MARKUP)).to_have_count(1)

        before = span(client)
        client.press("Zoom in")
        assert span(client) == pytest.approx(before / 1.5)
        start, box = client.position(home), page.locator("#chart-frame").bounding_box()
        page.mouse.move(box["x"] + 200, box["y"] + 100)
        page.mouse.down()
        page.mouse.move(box["x"] + 260, box["y"] + 100, steps=3)
        page.mouse.up()
        assert client.position(home) == pytest.approx({"x": start["x"] + 60, "y": start["y"]}, abs=1.5)

        client.unfold("Layers")
        layers = page.locator("#chart [data-layer]")
        titles = set(layers.evaluate_all("groups => groups.map(group => group.dataset.title)"))
        assert len(titles) >= 6
        for title in titles:
            page.locator("#layers").get_by_label(title, exact=True).uncheck()
        assert set(layers.evaluate_all("groups => groups.map(group => group.style.display)")) == {"none"}


def test_find_takes_whatever_the_report_prints(browser, report):
    view, numbered = midgame(), neighbour()
    rana = next(star for star in view.stars if star.name == "Rana")
    seventh = next(fleet for fleet in view.fleets if fleet.name == "Convoy 7")
    spellings = {
        rana.at: [
            *("rana", " RANA ", "Ran", f"{rana.number} Rana", f"{rana.number} Rana (wk 2)", f"{rana.number}"),
            *(f"Rana {square_text(rana.at)}", f"Rana at {square_text(rana.at)}.", f"{rana.number} Rana 5"),
        ],
        numbered.at: [f"star {numbered.number}", f"star {numbered.number} {square_text(numbered.at)}"],
        (104, 129): ["(104,129)", "104,129", "( 104, 129 )", "104 129"],
        seventh.at: ["#35", "# 35", "#31-35 Moa ×5", "convoy 7", '"Convoy 7"', "Convoy 7 +2", "Convoy 7:"],
        view.home.at: ["home", "Home", "Phrog"],
        view.contacts[0].board.square: ["contact 1"],
    }
    with opened(browser, report) as client:
        for square, words in ((at, words) for at, several in spellings.items() for words in several):
            client.find(words)
            assert square_text(square) in client.choice.inner_text().split(":")[0], words
        for words in ("Nowhere", "(171,1)", "#99", "star 999", "."):
            client.find(words)
            assert "Nothing called" in client.choice.inner_text(), words
        for _ in range(2):
            client.press("Home")
            client.find("Rana")
            assert 0 < client.position(rana.at)["y"] < 768


def test_on_a_phone_nothing_runs_off_the_side_and_a_tap_near_a_star_picks_it(browser, report):
    star = neighbour()
    with opened(browser, report, PHONE) as client:
        near = {axis: pixels - 5 for axis, pixels in client.position(star.at).items()}
        client.page.locator("#chart-frame").tap(position=near)
        expect(client.choice).to_contain_text(f"star {star.number} at")
        client.choose("Fleet", MARKUP)
        for tab in ("Fleet", "Build", "All fleets", "Battle"):
            client.tab(tab)
            assert client.page.evaluate("document.documentElement.scrollWidth") == 375, tab


def test_with_scripts_off_it_is_the_whole_report_and_shows_no_dead_control(browser, report):
    with opened(browser, report, java_script_enabled=False) as client:
        expect(client.page.locator("#chart")).to_be_visible()
        expect(client.page.locator("#fleets")).to_contain_text("Convoy")
        expect(client.client.locator("button:visible, textarea:visible, select:visible")).to_have_count(0)
        assert "lily-pad-7" not in client.page.locator("body").inner_text()


def test_the_last_report_has_a_chart_to_read_but_takes_no_orders_and_holds_no_password(browser, tmp_path):
    report = written(replace(midgame(), outcome=Outcome(2, PHROG, "Tode concedes")), tmp_path / "last.html")
    assert "lily-pad-7" not in report.read_text(encoding="utf-8")
    with opened(browser, report) as client:
        client.find("#35")
        expect(client.choice).to_contain_text("Your fleet Convoy 7")
        expect(client.page.locator("#draft, #choice button")).to_have_count(0)
