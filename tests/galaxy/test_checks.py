import pytest

from tests.galaxy.skies import generated, laid_out
from workbench.galaxy import pattern, star_edits, zone_edits
from workbench.galaxy.checks import checklist
from workbench.galaxy.map import Galaxy
from workbench.rules.sides import Side
from workbench.space.zones import Zone, ZoneKind


def broken(galaxy):
    return [f"{check.rule} {check.text}" for check in checklist(galaxy) if not check.ok]


def test_a_blank_chart_is_told_all_that_it_lacks():
    assert {"2.2 0 of 444 stars", "2.3 0 of 5 nebulae", "2.5 Pirate has no domain"} < set(broken(Galaxy(())))
    assert broken(Galaxy(()))[-1] == "2.6 No home for Phrog and Tode"


def test_2_2_a_missing_star_is_counted_by_its_kind():
    galaxy = generated(0)
    rana = next(star.at for star in galaxy.stars if star.name == "Rana")
    assert broken(star_edits.delete(galaxy, rana))[:2] == [
        "2.2 443 of 444 stars",
        "2.2 Kinds of star: 5 of 6 double",
    ]
    assert broken(star_edits.rename(galaxy, rana, "Bufo")) == []


def test_2_2_a_star_in_a_zone_is_named():
    galaxy = Galaxy.of(laid_out(Rana=(5, 5)).stars, [Zone(ZoneKind.GRABBER, ((5, 5),))])
    assert "2.2 Inside a zone: Rana" in broken(galaxy)


def test_2_4_one_square_breaks_the_symmetry():
    galaxy = generated(0)
    square = next(zone for zone in galaxy.zones if zone.kind == "grabber").squares[:1]
    assert broken(zone_edits.erase(galaxy, frozenset(square))) == []
    lopsided = zone_edits.erase(galaxy, frozenset(square), mirrored=False)
    assert broken(lopsided) == ["2.4 4 of 4 grabbers, not symmetric"]


def test_2_5_strays_and_strangers_are_named():
    galaxy = zone_edits.place_domain(laid_out(Pirate=(90, 90), Rana=(20, 20)), Side.PIRATE, (20, 20))
    assert "2.5 Pirate domain leaves out Pirate; takes in Rana" in broken(galaxy)


@pytest.mark.parametrize(
    ("rubbed", "fault"),
    [(((71, 101), 16, 20), "has 280 of at least 300 squares"), (((80, 101), 1, 20), "is in pieces")],
)
def test_2_5_the_android_domain_must_be_a_connected_half(rubbed, fault):
    galaxy = zone_edits.place_domain(Galaxy(()), Side.ANDROID, (1, 1))
    assert f"2.5 Android domain {fault}" in broken(zone_edits.erase(galaxy, pattern.rectangle(*rubbed)))


def test_2_6_homes_must_be_100_steps_apart_by_the_route():
    near = laid_out(Phrog=(10, 50), Tode=(109, 50))
    assert "2.6 Steps between the homes: 99 (at least 100)" in broken(near)
    detour = zone_edits.paint(near, ZoneKind.NEBULA, frozenset({(50, 50)}))
    assert not any("between the homes" in fault for fault in broken(detour))


def test_2_6_production_may_differ_by_15_percent():
    homes = {"Phrog": (10, 10), "Tode": (160, 210)}
    three, four = (
        laid_out((11, 10), (12, 10), (50, 10), (51, 10), **homes),
        laid_out(Vivipara=(50, 10), **homes),
    )
    assert not any("Yield in 40" in fault for fault in broken(three))
    assert "2.6 Yield in 40 steps: 6 MT and 5 MT (±15%)" in broken(four)


def test_2_6_a_walled_in_star_is_named():
    galaxy = laid_out(Phrog=(10, 10), Tode=(160, 210), Rana=(80, 80))
    walled = zone_edits.paint(galaxy, ZoneKind.GAS_CLOUD, pattern.rectangle((79, 79), 3, 3))
    assert "2.6 Phrog cannot reach Rana" in broken(walled)
