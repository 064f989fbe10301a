import math
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.galaxy.skies import generated, laid_out
from tests.space.search import costs_from
from workbench.errors import Illegal
from workbench.galaxy.checks import checklist
from workbench.galaxy.generate import generate, reshuffle
from workbench.rules.dice import Dice, new_secret
from workbench.rules.sides import GROUPS, PLAYERS, Side


def zones(galaxy, kind):
    return [zone for zone in galaxy.zones if zone.kind == kind]


def domain(galaxy, group):
    return next(set(zone.squares) for zone in galaxy.zones if zone.group is group)


@pytest.mark.slow
def test_2_1_everything_lies_on_the_chart(galaxy):
    squares = [*galaxy.numbers, *(at for zone in galaxy.zones for at in zone.squares)]
    assert all(1 <= x <= 170 and 1 <= y <= 220 for x, y in squares)


def test_2_2_the_printed_stars_each_have_a_square_outside_the_zones(galaxy):
    assert len(galaxy.stars) == len(galaxy.numbers) == 444
    assert sum(star.production for star in galaxy.stars) == 174.75 * 4
    assert Counter(star.group for star in galaxy.stars) == {
        None: 429,
        "Pirate": 4,
        "Buccaneer": 4,
        "Android": 7,
    }
    for zone in galaxy.zones:
        assert zone.kind == "domain" or galaxy.numbers.keys().isdisjoint(zone.squares)


def test_2_2_numbers_run_north_to_south_then_west_to_east():
    galaxy = laid_out((9, 5), (3, 5), (100, 7), Phrog=(1, 1))
    assert galaxy.numbers == {(100, 7): 1, (3, 5): 2, (9, 5): 3, (1, 1): 4}


def test_2_3_clouds_nebulae_and_magnetic_zones_are_impassable(galaxy):
    clouds = zones(galaxy, "gas cloud")
    assert sorted(zone.name for zone in clouds) == [f"GC-100{n}" for n in range(8)]
    assert len({at for zone in clouds for at in zone.squares}) == 900
    assert {zone.name for zone in zones(galaxy, "nebula")} == {"Alpha", "Beta", "Gamma", "Delta", "Epsilon"}
    assert len(galaxy.impassable) == 900 + 5 * 150 + 4 * 60


@pytest.mark.parametrize(("kind", "size"), [("magnetic zone", 60), ("asteroids", 40), ("grabber", 9)])
def test_2_4_a_half_turn_maps_the_four_onto_themselves(galaxy, kind, size):
    shapes = {frozenset(zone.squares) for zone in zones(galaxy, kind)}
    assert [len(shape) for shape in shapes] == [size] * 4
    assert {frozenset((171 - x, 221 - y) for x, y in shape) for shape in shapes} == shapes


def test_2_5_a_domain_holds_its_groups_stars_and_no_others(galaxy):
    for group in GROUPS:
        assert domain(galaxy, group) & set(galaxy.numbers) == {s.at for s in galaxy.stars if s.group is group}
    for group in (Side.PIRATE, Side.BUCCANEER):
        xs, ys = zip(*domain(galaxy, group), strict=True)
        assert (len(xs), {max(xs) - min(xs) + 1, max(ys) - min(ys) + 1}) == (200, {10, 20})


def test_2_5_android_has_a_connected_half_of_the_centre(galaxy):
    squares = domain(galaxy, Side.ANDROID)
    assert len(squares) >= 300
    assert all(71 <= x <= 100 and 101 <= y <= 120 for x, y in squares)
    outside = {(x, y) for x in range(70, 102) for y in range(100, 122)} - squares
    assert costs_from([min(squares)], outside).keys() == squares


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 1])
def test_2_6_the_homes_are_fair_by_a_plain_search(seed):
    galaxy = generated(seed)
    homes = [galaxy.home(side).at for side in PLAYERS]
    phrog, tode = (costs_from([at], galaxy.impassable) for at in homes)
    domains = set().union(*(domain(galaxy, group) for group in GROUPS))
    assert galaxy.numbers.keys() <= phrog.keys()
    assert phrog[homes[1]] >= 100
    assert min(steps[at] for steps in (phrog, tode) for at in domains) >= 15
    near = [sum(s.production for s in galaxy.stars if steps[s.at] <= 40) for steps in (phrog, tode)]
    assert max(near) * 100 <= min(near) * 115
    leads = [phrog[s.at] - tode[s.at] for s in galaxy.stars if s.kind == "allied home"]
    assert (sum(lead < 0 for lead in leads), sum(lead > 0 for lead in leads)) == (2, 2)


@pytest.mark.slow
def test_2_6_thirty_other_single_stars_could_be_the_enemys_home():
    galaxy = generated(0)
    allies = {s.at: costs_from([s.at], galaxy.impassable) for s in galaxy.stars if s.kind == "allied home"}
    by_a_domain = costs_from(set().union(*(domain(galaxy, g) for g in GROUPS)), galaxy.impassable, limit=14)
    singles = [s.at for s in galaxy.stars if s.kind == "numbered" and s.suns == 1 and s.at not in by_a_domain]
    for home in (galaxy.home(side).at for side in PLAYERS):
        too_near = costs_from([home], galaxy.impassable, limit=99)
        decoys = [
            at
            for at in singles
            if at not in too_near
            and sum(steps[at] < steps[home] for steps in allies.values()) == 2
            and sum(steps[at] > steps[home] for steps in allies.values()) == 2
        ]
        assert len(decoys) >= 30


@pytest.mark.slow
@settings(max_examples=8)
@given(st.binary(min_size=32, max_size=32))
def test_any_secret_gives_a_galaxy_that_meets_the_checklist(secret):
    assert [check for check in checklist(generate(Dice(secret))) if not check.ok] == []


def test_the_secret_alone_decides_the_galaxy():
    assert generate(Dice(new_secret(0))) == generated(0) != generated(1)


def test_the_stars_gather_in_a_core_and_arms(galaxy):
    """Even scatter would put 15 stars in the core, and a variance equal to the mean in the cells outside."""
    outer = [at for at in galaxy.numbers if math.dist(at, (85.5, 110.5)) > 20]
    assert 444 - len(outer) > 30
    cells = Counter((x // 17, y // 20) for x, y in outer)
    mean = len(outer) / 110
    assert sum(count**2 for count in cells.values()) / 110 - mean**2 > 2 * mean


def test_reshuffling_moves_the_secrets_and_leaves_what_the_eye_sees():
    before = generated(0)
    after = reshuffle(before, Dice(new_secret(99)))
    assert (after.numbers, after.impassable) == (before.numbers, before.impassable)
    assert [after.home(side).at for side in PLAYERS] != [before.home(side).at for side in PLAYERS]
    assert all(check.ok for check in checklist(after))


def test_reshuffling_needs_all_the_stars():
    with pytest.raises(Illegal, match="needs all 444 stars, and this galaxy has 1"):
        reshuffle(laid_out((5, 5)), Dice(b"key"))
