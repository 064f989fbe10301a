import os
import subprocess
import sys

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.advice.admiral.command import command
from tests.campaign.scenario import PHROG, PIRATE, TODE, Game, fleet, ship, star, zone
from workbench.advice.admiral import Temperament, write_orders
from workbench.advice.admiral.budget import Budget
from workbench.advice.check import check
from workbench.errors import Illegal
from workbench.post.report.file import report_json
from workbench.rules.money import MT
from workbench.rules.ships import SHIP_TYPES

FIELD = [star((14 + 7 * (n % 6), 27 + 6 * (n // 6))) for n in range(24)]
NAMED = (
    star((50, 22), "Tadpole"),
    star((30, 60), "Rana"),
    star((70, 60), "Pirate"),
    zone("domain", (65, 56, 84, 65)),
)


def test_every_order_stands_under_a_comment_that_mail_will_not_wrap():
    _header, _foreword, *parts, _end = write_orders(Game(*FIELD, *NAMED).view(PHROG)).split("\n\n")
    assert len(parts) > 5 and all(part.startswith("// ") for part in parts)
    assert max(len(line) for part in parts for line in part.splitlines() if line.startswith("//")) <= 68


def test_the_three_temperaments_give_different_orders():
    game = Game(*FIELD, *NAMED, star((60, 40), "Tode"), fleet(TODE, "Foe", "Scout", at=(50, 22)))
    command(game, 2, tode="Foe: on meeting stand")
    bodies = {write_orders(game.view(PHROG), temperament).split("\n\n", 2)[2] for temperament in Temperament}
    assert len(bodies) == 3


@pytest.mark.slow
def test_12_it_plays_alike_whichever_side_it_is():
    def orders(side, enemy):
        game = Game(star((20, 20), side), star((120, 40), enemy), *FIELD, *NAMED)
        texts = []
        for _ in range(4):
            texts.append(write_orders(game.view(side)))
            game.play(**{side.lower(): texts[-1]}, weeks=8)
        return "".join(texts).replace(side, "Us").replace(enemy, "Them")

    assert orders(PHROG, TODE) == orders(TODE, PHROG)


def test_13_what_it_has_not_seen_changes_nothing():
    plain = Game(*FIELD, *NAMED, star((140, 190)))
    secrets = (
        star((140, 190), "Tode"),
        star((150, 200)),
        zone("grabber", (24, 22, 26, 24)),
        fleet(TODE, "X", "Czar", at=(21, 20)),
    )
    assert write_orders(Game(*FIELD, *NAMED, *secrets).view(PHROG)) == write_orders(plain.view(PHROG))


@pytest.mark.slow
def test_the_orders_do_not_vary_with_the_hash_seed(tmp_path):
    game = Game(*FIELD, *NAMED)
    command(game, 3)
    (tmp_path / "report.json").write_bytes(report_json(game.view(PHROG)))
    words = [
        sys.executable,
        "-c",
        "from workbench.cli.main import main; main()",
        "admiral",
        tmp_path / "report.json",
    ]
    for seed in "12":
        printed = subprocess.run(
            words, env=os.environ | {"PYTHONHASHSEED": seed}, capture_output=True, check=True
        )
        assert printed.stdout.decode().splitlines() == write_orders(game.view(PHROG)).splitlines()


def test_it_takes_over_a_players_fleets_and_lasting_orders():
    motley = [
        "Shark",
        "Spartan",
        "Moa",
        "Spy",
        ship("Transport", gu=3),
        ship("Fast Transport", docks=1),
        "Paralyzer",
    ]
    game = Game(*FIELD, fleet(PHROG, 'Łódź: "all" at sea', *motley, at=(22, 20)))
    game.play(
        "every 2 weeks build 1 Spy\nall: in battle flee; never pay ransoms\n#1-7: patrol (22,20), (23,20)"
    )
    command(game, 2)
    view = game.view(PHROG)
    assert (view.recurring, view.defaults.guidelines, game.failures()) == ((), None, [])
    assert game.types().count("Spy") == 2 and game.known(20, 20).docks == 1
    assert len({f.name for f in view.fleets if any(s.number <= 7 for s in f.ships)}) >= 6


@pytest.mark.parametrize("side", [None, PIRATE])
def test_it_plays_only_from_a_players_view(side):
    with pytest.raises(Illegal, match="Phrog or Tode"):
        write_orders(Game(*NAMED).view(side))


def test_it_refuses_a_campaign_that_is_over():
    with pytest.raises(Illegal, match="ended in week 1"):
        write_orders(Game().play("concede").view(PHROG))


def test_5_2_the_purse_spends_the_pool_once_and_only_at_homes():
    yards = (
        star((20, 20), "Phrog", stock=10),
        star((30, 20), "Tadpole", owner=PHROG),
        star((40, 20), "Pirate", owner=PHROG, stock=4),
    )
    budget = Budget(Game(*yards, players={"Phrog": {"pool": 20}}).view(PHROG))
    assert not budget.affords((40, 20), 5 * MT) and budget.affords((20, 20), 30 * MT)
    assert budget.spend((30, 20), 15 * MT)
    assert not budget.affords((20, 20), 16 * MT) and budget.affords((20, 20), 15 * MT)
    assert budget.affords((20, 20), 25 * MT, week=4) and not budget.affords((20, 20), 26 * MT, week=4)


SQUARES = st.tuples(st.integers(1, 40), st.integers(1, 40))
NAMES = ["Tadpole", "Polliwog", "Rana", "Vivipara", "Pirate", "Skull", "Android", None, None, None]


@st.composite
def small_galaxies(draw):
    squares = draw(st.lists(SQUARES, min_size=2, max_size=12, unique=True))
    entries = [star(squares[0], "Phrog", stock=draw(st.sampled_from([0, 3, 700]))), star(squares[1], "Tode")]
    for at, name in zip(squares[2:], draw(st.permutations(NAMES)), strict=False):
        owner = draw(st.sampled_from([None, PHROG, TODE]))
        entries.append(star(at, name, **({"owner": owner, "gu": draw(st.integers(0, 5))} if owner else {})))
    for n in range(draw(st.integers(0, 5))):
        types = draw(
            st.lists(st.sampled_from([*SHIP_TYPES, *["Cargo Ship", "Spy"] * 20]), min_size=1, max_size=3)
        )
        ships = [
            ship(name, speed=draw(st.sampled_from([0, 1, *[SHIP_TYPES[name].speed] * 3]))) for name in types
        ]
        side, at = draw(st.sampled_from([PHROG, TODE])), draw(st.sampled_from(squares))
        entries.append(
            fleet(side, f"{draw(st.sampled_from(['Convoy', 'Guard', 'Band']))} {n}", *ships, at=at)
        )
    house = {
        "victory_share": "1",
        "star_names": draw(st.sampled_from(["charted", "found"])),
        "capture": draw(st.sampled_from(["match", "exceed"])),
    }
    return Game(*entries, house_rules=house, guards=False)


@pytest.mark.slow
@settings(max_examples=20, phases=[Phase.generate])
@given(small_galaxies(), st.sampled_from(Temperament))
def test_in_any_small_galaxy_its_orders_have_no_error_and_do_not_fail_at_once(game, temperament):
    for _ in range(3):
        views = [game.view(side) for side in (PHROG, TODE)]
        texts = [write_orders(view, temperament) for view in views]
        for view, text in zip(views, texts, strict=True):
            checked = check(view, text)
            assert checked.errors == ()
            assert [
                e.text for e in checked.forecast.failures if e.week == view.week and not view.contacts
            ] == []
        game.play(*texts, weeks=3)
