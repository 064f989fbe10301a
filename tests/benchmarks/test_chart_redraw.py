import statistics

from tests.browser.round_trip import round_trip
from workbench import Campaign


def test_a_click_on_the_full_chart(lab, bare_round_trip, figure):
    galaxy = Campaign.new(lab.folder / "pond", seed=7).galaxy
    lab.open("galaxy.ipynb")
    stars = iter(galaxy.stars[::9])
    for tool, source, what in (("Look", "marks", "choosing a star"), ("Delete", "stars", "deleting a star")):
        lab.press(tool)
        pairs = [(round_trip(lab, *next(stars).at, source), bare_round_trip(1)) for _ in range(15)]
        ours, bare = map(statistics.median, zip(*pairs, strict=True))
        detail = f"{ours * 1000:.0f} ms against {bare * 1000:.0f} ms"
        figure(f"click to redraw, {what} / bare Bokeh widget", ours / bare, at_most=2, detail=detail)
