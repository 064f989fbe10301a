import re
import tomllib
from contextlib import suppress
from pathlib import Path

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.battle.skirmish import PHROG, PIRATE, SAMPLES, TODE
from workbench.battle.sight import contact
from workbench.battle.standalone.fight import Fight
from workbench.battle.standalone.file import battle_toml, parse_battle, read_battle
from workbench.battle.standalone.schema import BattleKeys, ShipKeys
from workbench.errors import Refusal
from workbench.orders.combat import Guidelines, GunShare, Plot
from workbench.space.boards import board_for, in_own_end
from workbench.space.squares import Direction
from workbench.tomlfile import TomlFile

DUEL = """
[[ships]]
side = "Phrog"
type = "Shark"
at = [10, 40]

[[ships]]
side = "Tode"
type = "Czar"
at = [30, 5]
"""
MANUAL = (Path(__file__).parents[3] / "docs" / "battle-files.md").read_text(encoding="utf-8")


def ship(side="Tode", design="Moa", keys=""):
    return f'\n[[ships]]\nside = "{side}"\ntype = "{design}"\n{keys}\n'


def by_id(battle):
    return {c.ship.id: c for c in battle.combatants}


@pytest.mark.parametrize("text", re.findall(r"```toml\n(.*?)```", MANUAL, re.S))
def test_the_manuals_files_can_be_fought(text):
    fight = Fight(parse_battle(text))
    assert not fight.step().faults


def test_the_manual_lists_every_sample():
    assert set(re.findall(r"`([\w-]+\.toml)`", MANUAL)) == {path.name for path in SAMPLES.values()}


def test_ships_and_contacts_are_numbered_in_the_files_order():
    battle = parse_battle(DUEL + ship("Pirate", keys="at = [2, 2]") + ship(keys="at = [1, 1]")).battle
    assert [contact(battle, PHROG, number).ship.id for number in (1, 2, 3)] == [
        (TODE, 1),
        (PIRATE, 1),
        (TODE, 2),
    ]


def test_beams_that_are_left_out_go_down_with_the_factor():
    ships = by_id(parse_battle(DUEL + "factor = 4" + ship("Tode", "Grabber", "factor = 1\nspeed = 0")).battle)
    assert [(c.factor, c.speed, c.beams) for c in (ships[TODE, 1].ship, ships[TODE, 2].ship)] == [
        (4, 10, 4),
        (1, 0, 9),
    ]


@pytest.mark.parametrize("game", ["I", "II", "III", "IV"])
def test_planets_come_from_the_seed_and_never_fall_on_a_ship(game):
    text = f'game = "{game}"\nstar = true\n{DUEL}'
    layout = next(
        found for seed in range(9) if (found := parse_battle(text, seed=seed).battle.layout).planets
    )
    seed = next(seed for seed in range(9) if parse_battle(text, seed=seed).battle.layout == layout)
    x, y = board_for(layout).written(layout.planets[0])
    moved = parse_battle(text + ship(keys=f"at = [{x}, {y}]"), seed=seed).battle.layout
    assert layout.values[0] in layout.planets
    assert layout.planets[0] not in moved.planets


@pytest.mark.parametrize("game", ["II", "III", "IV"])
def test_14_bought_fleets_start_at_their_own_ends(game):
    ships = ShipKeys("Phrog", "Czar"), ShipKeys("Phrog", "Moa", count=60), ShipKeys("Tode", "Shark", count=3)
    battle = parse_battle(battle_toml(BattleKeys(game=game, budget=1200, south="Tode", ships=ships))).battle
    assert battle.mission.ends == {PHROG: Direction.N, TODE: Direction.S}
    assert all(
        in_own_end(board_for(battle.layout), c.at, battle.mission.ends[c.ship.side])
        for c in battle.combatants
    )
    assert len({c.at for c in battle.combatants}) == 64


@pytest.mark.parametrize("path", SAMPLES.values(), ids=SAMPLES.keys())
def test_a_file_that_is_written_reads_back_the_same(path):
    assert parse_battle(battle_toml(TomlFile.read(path, BattleKeys).content)) == read_battle(path)


def test_a_ships_guidelines_come_before_those_for_all_and_each_holds_from_its_week():
    orders = "#1: in battle guns 2\nall: in battle guns 5, capture\nweek 2:\n#1: in battle guns 3"
    fight = Fight(parse_battle(f'{DUEL}[orders]\nTode = """{orders}"""'))
    assert by_id(fight.battle)[TODE, 1].guidelines == Guidelines(guns=GunShare(2), capture=True)
    fight.step()
    assert by_id(fight.battle)[TODE, 1].guidelines == Guidelines(guns=GunShare(3), capture=True)


def test_two_lines_for_one_ship_make_one_plot_and_tow_and_land_need_no_other_clause():
    orders = '[orders]\nTode = """\n#1: guns 2\n#1: tow #2\n#2: land 1 SGU\n"""'
    setup = Fight(parse_battle(DUEL + ship("Tode", "Transport", "sgu = 1") + orders)).setup()
    assert setup.plots == {(TODE, 1): Plot(guns=2, tow=2)}
    assert by_id(setup.battle)[TODE, 2].guidelines.land_gu == 4


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ('game = "V"' + DUEL, 1, 'no game "V"'),
        ("stars = 2" + DUEL, 1, "cannot have 2 stars"),
        ("planets = [[90, 4]]" + DUEL, 1, "off the board"),
        ("planets = [[41, 41]]\nstar = true" + DUEL, 1, "inside the star"),
        ("planets = [[4, 4], [4, 4]]" + DUEL, 1, "inside another planet"),
        ("value = [4, 4]\nstar = true\nplanets = []" + DUEL, 1, "no planet there"),
        ("planets = [[30, 5]]" + DUEL, 10, "inside a planet"),
        ('game = "II"' + DUEL + ship(keys="at = [18, 24]"), 15, "inside a star"),
        ('game = "IV"' + DUEL + ship(keys="at = [30.2, 5]"), 15, "Another ship is already"),
        ('game = "III"' + DUEL + ship(design="Godzilla"), 14, "no Fortresses"),
        ('game = "II"' + DUEL + ship(design="Transport", keys="gu = 1"), 15, "no Goodie Units"),
        ('game = "II"' + DUEL + 'heading = "E"', 11, "no heading on this board"),
        (
            'game = "II"' + DUEL + ship(design="Czar", keys="count = 20"),
            12,
            "costs 2,520 MT, over the budget of 2,400",
        ),
        ("budget = 110" + DUEL, 7, "Tode's fleet costs 120 MT, over the budget of 110 MT"),
        (DUEL + ship(design="Sharc"), 14, "Did you mean Shark?"),
        (DUEL + ship(design="V"), 14, "Victory or a Schooner"),
        (DUEL + ship(side="Toad"), 13, 'no side "Toad"'),
        (DUEL + ship(keys="at = [10, 40]"), 15, "Another ship is already at (10,40)"),
        (DUEL + ship(keys="at = [0, 40]"), 15, "off the board"),
        (DUEL + ship(keys="at = [1.5, 40]"), 15, "not a place"),
        (DUEL + "factor = 11", 11, "from 0 to 10"),
        (DUEL + "speed = -1", 11, "from 0 to 10, not -1"),
        (DUEL + "gu = 1", 11, "room for 0 to 0 GU"),
        (DUEL + "colour = 1", 11, 'no such key as "colour"'),
        (DUEL + ship(keys="count = 1999"), 12, "2,000 ships"),
        (ship(), 2, "two sides"),
        (DUEL + '[victory]\ngoal = "star"', 12, "needs a star"),
        (DUEL + '[victory]\ngoal = "convoy"', 12, "only in Games II, III and IV"),
        ('game = "II"' + DUEL + '[victory]\ngoal = "merchants"\nside = "Tode"', 11, "0 of the 3 merchants"),
        (DUEL + '[orders]\nPirate = ""', 12, 'no side "Pirate"'),
        (DUEL + '[orders]\nTode = "#1: fire at contact 2"', 12, "no contact 2"),
        (DUEL + '[orders]\nTode = """\n\nweek 1:\n#2: plot N1\n"""', 15, "no ship #2"),
        (DUEL + '[orders]\nTode = """\n#1: plot N1\nbuild 1 Moa\n"""', 14, "only plots"),
    ],
)
def test_a_bad_file_is_refused_with_its_line_and_cause(text, line, cause):
    with pytest.raises(Refusal, match=rf"(?s)^bad\.toml, line {line}\b.*{re.escape(cause)}"):
        parse_battle(text, "bad.toml")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_a_word_processor_reads_like_a_clean_one(tmp_path, encoding):
    text = 'name = "Café"' + DUEL
    typed = re.sub(r'"(.*?)"', r"“\1”", text).replace("\n", "\r\n").replace(" = ", "\u00a0= ")
    (tmp_path / "typed.toml").write_bytes(typed.encode(encoding))
    assert read_battle(tmp_path / "typed.toml") == parse_battle(text)


odd_values = st.recursive(
    st.sampled_from(
        [0, -1, 2, 40, 10**18, 0.5, float("nan"), float("inf"), True, "", "both", "IV", "Tode", "²", "{0}"]
    ),
    lambda inner: st.lists(inner, max_size=3),
    max_leaves=4,
)
KEYS = {
    None: ["game", "seed", "budget", "star", "stars", "planets", "value", "south", "ships", "orders"],
    "ships": ["side", "type", "at", "heading", "fleet", "count", "factor", "speed", "beams", "gu", "sgu"],
    "victory": ["goal", "side", "merchants", "turns"],
    "orders": ["Phrog", "Tode"],
}


@settings(max_examples=200)
@given(
    path=st.sampled_from(list(SAMPLES.values())),
    table=st.sampled_from(list(KEYS)),
    value=odd_values,
    data=st.data(),
)
@pytest.mark.slow
def test_a_file_with_an_odd_value_is_fought_or_refused(path, table, value, data):
    content = tomllib.loads(path.read_text(encoding="utf-8"))
    holder = (
        content
        if table is None
        else content["ships"][0]
        if table == "ships"
        else content.setdefault(table, {})
    )
    holder[data.draw(st.sampled_from(KEYS[table]))] = value
    with suppress(Refusal):
        assert Fight(parse_battle(tomli_w.dumps(content))).step().battle.turn == 1
