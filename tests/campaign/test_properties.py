import re

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.campaign.brawl import arena, orders_for
from tests.campaign.scenario import PHROG, TODE, Game, fleet, star
from tests.orders.strategies import sheets
from workbench.campaign.accounts import discrepancies, totals
from workbench.campaign.file.export import world_toml
from workbench.campaign.file.read import galaxy_in, world_in
from workbench.campaign.file.schema import CampaignFile
from workbench.campaign.forecast import outlooks
from workbench.campaign.world import World
from workbench.intel.view import PlayerView
from workbench.tomlfile import TomlFile

seeds = st.integers(1, 10**6)
LONG = {"house_rules": {"victory_share": 1}, "guards": False, "week": 17}


def brawl(seed, sides=(PHROG, TODE), mailings=5):
    """Yields the game after each week's mailing, and the world before it."""
    game = Game(*arena(seed, sides), seed=seed, **LONG)
    for mailing in range(mailings):
        before = game.world
        texts = {side: orders_for(game.view(side), f"{seed} {mailing} {n}") for n, side in enumerate(sides)}
        yield game.play(texts[PHROG], texts[TODE], weeks=3), before


def check_a_brawl(seed):
    for game, before in brawl(seed):
        faults = discrepancies(before, game.world, game.journals[-3:])
        assert not faults, faults
        assert msgspec.msgpack.decode(msgspec.msgpack.encode(game.world), type=World) == game.world
    for side in (PHROG, TODE):
        view = game.view(side)
        assert msgspec.json.decode(msgspec.json.encode(view), type=PlayerView) == view
        assert all(outlook.route for outlook in outlooks(view))
    text = world_toml(game.world, {})
    file = TomlFile(text, CampaignFile, "export")
    again = world_in(file, "Pond", galaxy_in(file))
    assert (again.galaxy, totals(again)) == (game.world.galaxy, totals(game.world))


@pytest.mark.slow
@given(seeds)
@settings(max_examples=25)
def test_money_units_and_ships_are_accounted_for_by_events(seed):
    check_a_brawl(seed)


@pytest.mark.slow
@given(seeds, st.data())
@settings(max_examples=15)
def test_no_orders_that_pass_the_check_can_crash_a_week(seed, data):
    game = Game(*arena(seed), fleet(TODE, "Visitor", "Shark", "Spy", at=(2, 2)), seed=seed, **LONG).play()
    for _ in range(2):
        before = game.world
        game.play(*(data.draw(sheets(game.view(side).gazetteer())) for side in (PHROG, TODE)), weeks=3)
        faults = discrepancies(before, game.world, game.journals[-3:])
        assert not faults, faults


def mirrored(value):
    text = msgspec.json.encode(value).decode()
    return re.sub("Phrog|Tode", lambda name: "Tode" if name[0] == "Phrog" else "Phrog", text)


def check_the_mirror(seed):
    for (game, _), (mirror, _) in zip(brawl(seed), brawl(seed, (TODE, PHROG)), strict=True):
        for side, other in ((PHROG, TODE), (TODE, PHROG)):
            for table in ("ships", "stars", "stocks", "contacts", "cargo"):
                assert (
                    mirrored(game.rows(table, side))
                    == msgspec.json.encode(mirror.rows(table, other)).decode()
                )


@pytest.mark.slow
@given(seeds)
@settings(max_examples=15)
def test_12_swapping_the_sides_gives_the_mirror(seed):
    check_the_mirror(seed)


@pytest.mark.slow
def test_a_meeting_too_large_for_one_battle_keeps_the_rest_waiting():
    game = Game(
        fleet(PHROG, "Us", *["Spy"] * 1500, at=(9, 9)), fleet(TODE, "Them", *["Spy"] * 900, at=(9, 9))
    )
    assert len(game.play().board()) == 2000
    assert len(game.play().rows("ships")) == 2400


@pytest.mark.parametrize(("start", "orders"), [((50, 50), ""), ((49, 50), "Van: move E1")])
def test_12_a_sides_name_does_not_place_it_on_the_board_when_both_fleets_are_alike(start, orders):
    places = []
    for west, east in ((PHROG, TODE), (TODE, PHROG)):
        fleets = (fleet(side, "Van", "Moa", at=start) for side in (west, east))
        game = Game(star((2, 2), west), star((99, 2), east), *fleets).play(orders, orders)
        places.append(game.board()[west, 1])
    assert places[0] == places[1]
