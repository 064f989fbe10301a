import statistics

from tests.browser.order_page.page import opened, written
from tests.post.views import midgame
from workbench.space.squares import distance

STOPWATCH = """() => void (window.drawn = new Promise((done) => addEventListener("pointerup", () => {
    const clicked = performance.now()
    // A timer that is set in a frame's callback runs when that frame has been painted.
    requestAnimationFrame(() => setTimeout(() => done(performance.now() - clicked)))
}, {once: true, capture: true})))"""


def test_a_click_draws_a_route_among_500_fleets(browser, bare_round_trip, figure, tmp_path):
    view = midgame(ships=500, per_fleet=1)
    fleet = view.fleets[1]
    stars = sorted(view.stars, key=lambda star: -distance(star.at, fleet.at))[:300:20]
    with opened(browser, written(view, tmp_path / "report.html")) as client:
        client.choose("Fleet", fleet.name)
        client.press("All")

        def click(star):
            client.page.bring_to_front()
            client.page.evaluate(STOPWATCH)
            client.tap(star.at)
            seconds = client.page.evaluate("window.drawn") / 1000
            assert client.page.locator("#overlay .next-route").count() == 1
            return seconds

        pairs = [(click(star), bare_round_trip(1)) for star in stars]
    ours, bare = map(statistics.median, zip(*pairs, strict=True))
    detail = f"{ours * 1000:.0f} ms against {bare * 1000:.0f} ms"
    figure(
        "report.html, click to route with 500 fleets / bare Bokeh widget",
        ours / bare,
        at_most=1,
        detail=detail,
    )
