"""Two campaigns that differ only in what Phrog has not seen must give him the same bytes."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.campaign.scenario import PHROG, TODE, fleet, ship, star, zone
from tests.referee.pond import contents, found
from workbench.advice.admiral import write_orders
from workbench.campaign import knowledge, views
from workbench.campaign.week.orders import conditions
from workbench.referee import tables

SECRETS = ("orders", "ships", "stocks", "stars", "zones", "planets", "home", "cargo")
OURS = (
    """build 3 Spy as Eyes
    build 2 Panther, 1 Super Cargo Ship as Van
    each Eyes: explore nearest 1
    Van: load 4 GU; colonise Rana; go to (30,24); wait 9
    Hunter: move E3; in battle target largest, guns 2""",  # too few to win, and so learn the cargo
    "Hunter: in battle close, capture\nif enemy seen then build 1 Moa\nbuild 99 Shark",
)
CHOOSING = (
    """build 3 Spy as Eyes
    build 2 Panther, 2 Super Cargo Ship as Van
    Eyes 1: explore nearest 2 north of y=100
    Eyes 2, Eyes 3: explore nearest 1 named; go to nearest dock; go to nearest yard
    form Wave from 1 Super Cargo Ship of Van
    Van: load 4 GU; colonise Rana; go to (30,24); garrison nearest 1 with 2 GU; take nearest 2
    Wave: load full; wait for Eyes 1; take (132,183), (136,184)
    all: avoid (26,27) to (26,31), within 9 of (124,181), (60,60) to (95,95)
    Hunter: move E3; on meeting attack if enemy is Tode or enemy is smaller, else retreat to nearest yard
    Hunter: in battle close if enemy has stopped firing or any contact is within 30, else keep range 33 to 40
    if (132,183) has more than 2 GU then buy 2 GU, else buy 1 GU
    if (136,184) has more than 1 GU then buy 2 SGU, else buy 1 SGU
    when (128,182) is enemy, build 1 Moa
    all idle ships except Hunter: sail to Wave; if (132,183) has more than 1 GU move N1, else move S1
    Eyes 3: avoid within 3 of (128,182) until week 6; afterwards explore nearest 2 but not near (120,180)
    if (140,185) is enemy then build 1 Moa, else build 1 Spy""",
    """Wave: colonise nearest 3 in (115,175) to (145,190); wait until (136,184) is unowned
    the Panthers of Van: escort Wave
    Hunter: in battle chase 2, withdraw at 3 factors; in battle capture if enemy is a hulk
    all: go to nearest yard if outnumbered or enemy has 2 or more Royalty or enemy is unarmed
    Hunter: all guns on the Cat; flee
    Eyes 1: same as Eyes 2
    Eyes 3: skip (124,181); explore north
    build 1 Dreadnought first
    build as many Moas as I can afford""",
)
"""Every word that chooses a star, a ship or a branch."""


def truth(chances):
    """The entries and Tode's hidden orders. Each secret is drawn from its own source of chance."""
    far = [(120 + 4 * n, 180 + n) for n in range(6)]
    home = chances["home"].choice(far[:3])
    hidden_types = chances["ships"].choices(
        ["Moa", "Czar", "Transport", "Grabber"], k=chances["ships"].randint(1, 5)
    )
    corner = chances["zones"].randint(60, 90)
    entries = [
        star((24, 20), "Rana"),
        *(star(at) for at in [(18, 23), (22, 16), (15, 20)]),
        star(home, "Tode", stock=chances["stocks"].randint(300, 900)),
        *(star(at) for at in far[:3] if at != home),
        *(
            star(at, owner=TODE, gu=n) if (n := chances["stars"].randint(0, 3)) else star(at)
            for at in far[3:]
        ),
        star((100, 100), "Alytes", planets=[(40, chances["planets"].randint(46, 70))]),
        zone("asteroids", (26, 19, 26, 21 + chances["zones"].randint(6, 9))),
        zone(chances["zones"].choice(["grabber", "asteroids"]), (corner, corner, corner + 2, corner + 2)),
        ("cargo", {"at": (90, 9), "gu": chances["cargo"].randint(1, 9)}),
        fleet(TODE, "Far", *hidden_types, at=(110, 170)),
        fleet(
            TODE,
            chances["ships"].choice(["Raid", "Visit", "Zed"]),
            "Lion",
            ship("Transport", gu=chances["cargo"].randint(0, 8)),
            at=(43, 40),
        ),
        fleet(PHROG, "Hunter", "Tiger", at=(40, 40)),
    ]
    order = chances["orders"]
    hidden_orders = (
        f"build {order.randint(1, 9)} {order.choice(['Spy', 'Moa'])} as New\nNew: move {order.choice('NSW')}9"
    )
    return entries, hidden_orders + f"\nFar: move {order.choice('NESW')}5\nall: on meeting attack"


def all_that_phrog_gets(folder, entries, hidden_orders, orders):
    campaign = found(folder, *entries)
    got = {}
    for mailing, ours in enumerate(orders):
        got[f"receipt {mailing}"] = campaign.file_orders(ours, PHROG)[0].receipt
        campaign.file_orders(hidden_orders, TODE)
        campaign.run(4)
        campaign.mail()
        got[f"admiral {mailing}"] = write_orders(campaign.view(PHROG))
    got |= {
        f"show {name} {week}": campaign.rows(name, PHROG, week) for name in tables.NAMES for week in (2, None)
    }
    return got | {name: digest for name, digest in contents(folder / "outbox").items() if "/Phrog/" in name}


def differences(tmp_path, seed, varied, orders=OURS):
    worlds = [truth({s: random.Random(f"{seed} {s} {n * (s in varied)}") for s in SECRETS}) for n in (0, 1)]
    first, second = (all_that_phrog_gets(tmp_path / str(n), *world, orders) for n, world in enumerate(worlds))
    assert first["show rolls None"], "the campaign should have a battle"
    assert first["show zones None"], "and a hazard found"
    assert len([name for name in first if "/" in name]) == 2 * 8
    return [name for name in first if first[name] != second[name]]


@pytest.mark.slow
@given(st.integers(0, 10**6), st.just(SECRETS) | st.sets(st.sampled_from(SECRETS), min_size=1))
@settings(max_examples=8)
def test_13_what_phrog_has_not_seen_changes_no_byte_that_he_gets(tmp_path_factory, seed, varied):
    assert differences(tmp_path_factory.mktemp("fog"), seed, varied) == []


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_13_the_words_that_choose_read_only_what_phrog_has_seen(tmp_path, seed):
    assert differences(tmp_path, seed, SECRETS, CHOOSING) == []


@pytest.mark.parametrize(
    "types", [("Shark", "Tarantula"), ("Eagle", "Pidgeon"), ("Transport", "Rust Bucket")]
)
@pytest.mark.slow
def test_13_the_type_behind_a_contact_is_hidden_until_it_acts(tmp_path, types):
    got = []
    for type in types:
        campaign = found(
            tmp_path / type, fleet(PHROG, "Us", "Jetsam", at=(40, 40)), fleet(TODE, "It", type, at=(41, 40))
        )
        campaign.file_orders("Us: move E1", PHROG)
        campaign.run(1, missing_ok=True)
        assert len(campaign.rows("contacts", PHROG)) == 1
        got.append(contents(campaign.mail().folders[PHROG]))
    assert got[0] == got[1]


@pytest.mark.slow
def test_a_planted_leak_of_the_enemys_home_is_caught(tmp_path, monkeypatch):
    monkeypatch.setattr(knowledge, "is_identified", lambda world, side, star: True)
    leaked = differences(tmp_path, 3, ["home"])
    assert {"001/Phrog/chart.pdf", "001/Phrog/report.json", "show stars None"} <= set(leaked)


@pytest.mark.slow
def test_a_planted_leak_of_unentered_zones_is_caught(tmp_path, monkeypatch):
    monkeypatch.setattr(views, "_zones", lambda world, side: world.galaxy.zones)
    assert "002/Phrog/message.eml" in differences(tmp_path, 3, ["zones"])


@pytest.mark.slow
def test_a_planted_leak_through_a_condition_is_caught(tmp_path, monkeypatch):
    monkeypatch.setattr(
        conditions, "known_star", lambda world, side, star: knowledge.known_star(world, None, star)
    )
    assert "001/Phrog/report.json" in differences(tmp_path, 3, ["stars"], CHOOSING)
