"""The week and the ledger, on a generated galaxy with one-ship fleets under way."""

import random
import subprocess
import sys
import time
import tracemalloc

import pytest

from workbench import Campaign
from workbench.campaign.file.export import galaxy_toml
from workbench.galaxy.generate import generate
from workbench.ledger.audit import play
from workbench.ledger.records import Played, StepKind
from workbench.rules.dice import Dice
from workbench.space.routes import UNREACHABLE, terrain
from workbench.space.zones import ZoneKind

TYPES = ["Spy", "Scout", "Moa", "Frigate", "Super Cargo Ship", "Sentry"]


def under_way(folder, ships):
    """Phrog's ships patrol between stars, round the impassable zones. No grabber or guard thins them out."""
    galaxy, chance = generate(Dice(b"benchmark")), random.Random(1)
    galaxy = galaxy.of(galaxy.stars, [zone for zone in galaxy.zones if zone.kind is not ZoneKind.GRABBER])
    costs = terrain(galaxy.impassable).distances(galaxy.stars[0].at)
    stars = [star.at for star in galaxy.stars if costs[star.at] != UNREACHABLE]
    text = "guards = false\n" + galaxy_toml(galaxy)
    orders = []
    for number in range(1, ships + 1):
        start, *beat = chance.sample(stars, 3)
        text += f'[[fleets]]\nside = "Phrog"\nat = {list(start)}\nships = ["{chance.choice(TYPES)}"]\n'
        orders.append(f"#{number}: patrol {beat[0]}, {beat[1]}")
    folder.with_suffix(".toml").write_text(text, encoding="utf-8")
    campaign = Campaign.new(folder, 1, folder.with_suffix(".toml"))
    campaign.file_orders("\n".join(orders), "Phrog")
    campaign.run(8, missing_ok=True)
    return campaign


@pytest.fixture(scope="module")
def campaigns(tmp_path_factory):
    return {ships: under_way(tmp_path_factory.mktemp("fleets") / "c", ships) for ships in (500, 5000)}


def peak_memory(function):
    tracemalloc.start()
    function()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def test_a_week_grows_with_its_ships(campaigns, timed, figure):
    weeks = [lambda c=campaign: c.run(1) for campaign in campaigns.values()]
    small, large = timed(*weeks, rounds=15)
    assert len(campaigns[5000].preview_week().journal.voyages) == 5000
    figure("week, 5,000 ships / 500", large / small, at_most=12, detail=f"{large:.3f} s, {small:.3f} s")
    small, large = map(peak_memory, weeks)
    figure(
        "week's memory, 5,000 / 500", large / small, at_most=12, detail=f"{large >> 20} MB, {small >> 20} MB"
    )


def test_a_week_moves_more_ships_than_diplomacy_takes_orders(campaigns, figure):
    """Run with `uv run --with diplomacy`. The two take turns, a week and then a few phases."""
    diplomacy = pytest.importorskip("diplomacy", reason="run with: uv run --with diplomacy")
    campaign, game, chance = campaigns[500], diplomacy.Game(), random.Random(1)
    ships = orders = ours = theirs = 0
    for _ in range(40):
        start = time.perf_counter()
        ships += len(campaign.run_week().journal.voyages)
        ours += time.perf_counter() - start
        for _ in range(10):
            game = diplomacy.Game() if game.is_game_done else game
            legal = game.get_all_possible_orders()
            chosen = {
                power: [
                    chance.choice(sorted(legal[at]))
                    for at in game.get_orderable_locations(power)
                    if legal[at]
                ]
                for power in game.powers
            }
            start = time.perf_counter()
            for power, sheet in chosen.items():
                game.set_orders(power, sheet)
            game.process()
            theirs += time.perf_counter() - start
            orders += sum(map(len, chosen.values()))
    assert ships == 40 * 500
    detail = f"{ships / ours:,.0f} ships a second, stored; {orders / theirs:,.0f} orders a second"
    figure("ships moved / diplomacy's orders", ships / ours / (orders / theirs), at_least=1, detail=detail)


PLAY_TO_THE_END = """
import pathlib, sys
from workbench import Campaign
campaign = Campaign.open(sys.argv[1])
campaign.run(192 - 8)
print(pathlib.Path("/proc/self/status").read_text(encoding="ascii").split("VmHWM:")[1].split()[0])
"""


def test_a_long_campaign_stays_quick_and_small(tmp_path, timed, figure):
    old = under_way(tmp_path / "old", 500)
    new = Campaign.new(tmp_path / "new", 1, tmp_path / "old.toml")
    played = subprocess.run(
        [sys.executable, "-c", PLAY_TO_THE_END, old.folder], capture_output=True, check=True
    )
    old.reload()
    assert old.week == 193
    figure("memory of 192 weeks, MB", int(played.stdout) / 1024, at_most=500)
    figure("ledger of 192 weeks, MB", old.ledger.path.stat().st_size / 2**20, at_most=30)
    first, last = timed(lambda: Campaign.open(new.folder), lambda: Campaign.open(old.folder), rounds=31)
    figure("opening, 192 weeks / new", last / first, at_most=2, detail=f"{last:.4f} s, {first:.4f} s")
    steps = {step.week - 1: step for step in old.ledger.steps() if step.kind is StepKind.PLAYED}

    def replay(week):
        world, given = old.ledger.world_after(steps[week - 1]), old.ledger.input_of(steps[week])
        assert isinstance(given, Played)
        return lambda: play(old.ledger, world, given)

    early, late = timed(replay(20), replay(190), rounds=15)
    figure("week 190 / week 20", late / early, at_most=1.5, detail=f"{late:.3f} s, {early:.3f} s")
