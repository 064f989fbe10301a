from workbench.intel.events import Voyage, WeekRecord
from workbench.intel.fleets import Fleet
from workbench.intel.view import KnownStar, Outlook, PlayerView, Sighting
from workbench.rules.ships import Ship, Size
from workbench.rules.sides import Side
from workbench.space.zones import Zone, ZoneKind
from workbench.ui.chart.layers import layers
from workbench.ui.chart.notebook_chart import NotebookChart
from workbench.ui.chart.star_chart import StarChart
from workbench.ui.framework.panel import Panel

SHARK = Ship(Side.PHROG, 1, "Shark", 6, 7, 0)
VIEW = PlayerView(
    campaign="Pond",
    side=Side.PHROG,
    stars=(KnownStar(1, (30, 40), 1), KnownStar(2, (10, 10), 2, "Rana", seen=3, owner=Side.TODE, gu=2)),
    zones=(Zone(ZoneKind.NEBULA, ((5, 5), (5, 6), (5, 8), (6, 5)), "Alpha"),),
    fleets=(Fleet(Side.PHROG, "Van", (12, 10), [SHARK, SHARK]),),
    outlooks=(Outlook("Van", ((13, 10), (14, 11)), ()),),
    sightings=(Sighting(3, (10, 10), Side.TODE, (next(iter(Size)),)),),
    weeks=(WeekRecord(3, voyages=(Voyage(Side.PHROG, "Van", ((11, 10), (12, 10))),)),),
)


def test_the_chart_tells_what_the_view_knows():
    drawn = layers(VIEW)
    assert drawn["stars"]["about"] == [
        "Star 1 at (30,40): 1 sun",
        "Rana, star 2 at (10,10): 2 suns, Tode's, with 2 GU, seen in week 3",
    ]
    assert drawn["fleets"]["about"] == ["Phrog at (12,10): Van (2 Shark)"]
    assert (drawn["tracks"]["xs"], drawn["routes"]["xs"]) == ([[11, 12]], [[12, 13, 14]])
    assert (drawn["owners"]["x"], drawn["sightings"]["x"]) == ([10], [10])


def test_a_zone_is_drawn_over_its_squares_and_no_others():
    zones = layers(VIEW)["zones"]
    strips = list(zip(zones["left"], zones["bottom"], zones["top"], strict=True))
    assert strips == [(4.5, 4.5, 6.5), (4.5, 7.5, 8.5), (5.5, 4.5, 5.5)]


def test_a_click_must_be_closer_to_a_star_when_zoomed_in(folder):
    chart = StarChart(Panel("trial", "Trial", folder).plot, VIEW)
    assert chart.star_near(32, 40).number == 1
    chart.look_at(30, 40, 20)
    assert chart.star_near(32, 40) is None
    assert chart.window == (30, 40, 20)


def test_a_chart_by_itself_leaves_nothing_of_the_map_in_the_notebooks_output(monkeypatch):
    shown = []
    monkeypatch.setattr("workbench.ui.framework.look.display", lambda bundle, raw: shown.append(bundle))
    NotebookChart(VIEW)._ipython_display_()
    assert shown[0]["text/plain"] == "Phrog's chart"
    assert "Rana" not in str(shown)


def test_a_name_goes_left_of_its_star_when_the_edge_or_another_name_is_in_the_way():
    squares = [(39, 53), (42, 51), (39, 100), (160, 100)]
    stars = tuple(KnownStar(n, at, 1, f"Name {n}") for n, at in enumerate(squares, 1))
    names = layers(PlayerView(campaign="Pond", side=Side.PHROG, stars=stars))["star names"]
    assert names["align"] == ["right", "left", "left", "right"]
