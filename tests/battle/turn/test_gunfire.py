import pytest
from msgspec import structs

from tests.battle.skirmish import PHROG, TODE, Skirmish, phrog, tode
from workbench.rules.house import HouseRules


def duel(target="Czar", **keys):
    return Skirmish(phrog("Shark", 10, 40), tode(target, 30, 40, **keys))


def ranges(turn):
    return [salvo.range for attack in turn.attacks for salvo in attack.salvos]


def rows(turn):
    return [attack.odds and attack.odds.name for attack in turn.attacks]


@pytest.mark.parametrize(("y", "found"), [(50, [40]), (51, [])])
def test_10_1_range_is_counted_like_movement(y, found):
    assert (
        ranges(Skirmish(phrog("Shark", 10, 40), tode("Czar", 40, y)).play("#1: fire 5 at contact 1")) == found
    )


def test_10_1_fire_bends_round_a_star_and_ships_never_block_it():
    game = Skirmish(phrog("Shark", 30, 40), tode("Czar", 50, 40), tode("Czar", 31, 40), star=True, planets=())
    assert ranges(game.play("#1: fire 5 at contact 1")) == [20 + 2 + 2]


def test_10_2_a_log_line_explains_itself():
    game = duel()
    game.play("#1: guns 6; fire at contact 1", "#1: guns 6; hold fire", dice=[4, 2, 1, 5, 6])
    assert game.log().splitlines()[-1] == (
        "Phrog #1 (Shark) fires 6 guns at range 20 on Tode #1 (Czar): 6 guns to 4 defence, row 3:2, "
        "die 4 (by hand): 3 hits. Damage (10.3): die 2 (by hand), −1 factor; "
        "die 1 (by hand) then 5 (by hand), −2 speed; die 6 (by hand), miss. "
        "It has factor 9, speed 8 and 9 beams left."
    )


def test_10_2_the_attacker_is_told_the_row_and_not_the_defence():
    game = duel()
    game.play("#1: guns 6; fire at contact 1", "#1: guns 6; hold fire", dice=[1])
    line = "#1 (Shark) fires 6 guns at range 20 on contact 1: 6 guns, row 3:2, die 1 (by hand): no hit."
    assert game.log(PHROG).splitlines()[-1] == line


def test_10_2_a_ship_shares_its_guns_and_fires_no_more_than_it_mans():
    game = Skirmish(phrog("Shark", 10, 40), tode("Czar", 20, 40), tode("Czar", 30, 40))
    turn = game.play("#1: guns 6; fire 4 at contact 1, 4 at contact 2")
    assert ([attack.guns for attack in turn.attacks], game.faults) == ([4, 2], ["10.2"])


@pytest.mark.parametrize(("combine", "found"), [(True, ["1:1"]), (False, ["1:2", "1:2"])])
def test_10_2_a_sides_guns_on_one_ship_make_one_attack(combine, found):
    ships = phrog("Shark", 10, 40), phrog("Shark", 10, 41), tode("Czar", 30, 40)
    game = Skirmish(*ships, house_rules=HouseRules(combine_fire=combine))
    assert rows(game.play("#1, #2: fire 5 at contact 1")) == found


def test_10_2_below_1_to_5_no_die_is_rolled():
    turn = duel().play("#1: fire 1 at contact 1")
    assert (rows(turn), [entry.rolls for entry in turn.records[None].log if entry.rolls]) == ([None], [])


@pytest.mark.parametrize(("setting", "row"), [("half", "4:1"), ("top", "10:1")])
def test_10_2_no_defence(setting, row):
    game = Skirmish(
        phrog("Shark", 10, 40), tode("Czar", 30, 40), house_rules=HouseRules(zero_defence=setting)
    )
    assert rows(game.play("#1: fire 2 at contact 1", "#1: guns 10; hold fire")) == [row]


def test_10_2_all_fire_is_simultaneous():
    game = duel()
    game.play("#1: fire 9 at contact 1", "#1: fire 10 at contact 1", dice=[2, 2])
    assert len(game.turn.wrecks) == 2


def test_7_3_a_ship_damaged_by_asteroids_can_neither_fire_nor_defend():
    game = duel()
    game.change(TODE, 1, ship=structs.replace(game[TODE, 1].ship, asteroid_damage=True))
    assert rows(game.play("#1: fire 1 at contact 1", "#1: fire 5 at contact 1")) == ["2:1"]


@pytest.mark.parametrize(
    ("dice", "left"),
    [
        ([2], (9, 10, 9)), ([3], (9, 10, 9)), ([4], (10, 9, 10)), ([5], (10, 9, 10)), ([6], (10, 10, 10)),
        ([1, 1], (9, 10, 9)), ([1, 2], (8, 10, 8)), ([1, 3], (7, 10, 7)),
        ([1, 4], (10, 9, 10)), ([1, 5], (10, 8, 10)), ([1, 6], (10, 10, 10)),
    ],
)  # fmt: skip
def test_10_3_each_roll_of_the_damage_table(dice, left):
    game = duel()
    game.play("#1: fire 2 at contact 1", dice=[6, *dice])
    assert game.state(TODE, 1) == left


def test_10_3_speed_lost_at_speed_0_is_a_miss_and_only_its_owner_learns_so():
    game = duel(speed=0)
    game.play("#1: fire 2 at contact 1", dice=[6, 4])
    assert (game.state(TODE, 1), "a miss" in game.log(TODE), "miss" in game.log(PHROG)) == (
        (10, 0, 10),
        True,
        False,
    )


def test_10_3_damage_beyond_the_last_factor_is_wasted():
    game = duel("Scout")
    game.play("#1: fire 1 at contact 1", dice=[3, 1, 3])
    assert game[TODE, 1].ship.is_hulk


def test_10_3_the_next_hit_destroys_a_hulk_with_no_roll():
    game = duel("Scout")
    turn = game.play("#1: fire 1 at contact 1", dice=[4, 2, 6])
    assert (game[TODE, 1], [len(entry.rolls) for entry in turn.records[None].log if entry.rolls]) == (
        None,
        [2],
    )


def test_10_3_hits_stop_at_a_hulk_for_capture_but_destroyed_cannot_be_declined():
    ships = phrog("Shark", 10, 40), tode("Scout", 30, 40)
    game = Skirmish(*ships, orders={"Phrog": "all: in battle hold position, capture"})
    game.play("#1: fire 1 at contact 1", dice=[6, 2])
    assert game[TODE, 1].ship.is_hulk
    game.play("#1: fire 5 at contact 1", dice=[2])
    assert game[TODE, 1] is None


@pytest.mark.parametrize("design", ["Spy", "Super Transport"])
def test_10_4_one_gun_stops_it_dead_and_one_more_later_destroys_it(design):
    game = duel(design)
    turn = game.play("#1: fire 1 at contact 1")
    assert (game.state(TODE, 1), [entry.rolls for entry in turn.records[None].log if entry.rolls]) == (
        (0, 0, 0),
        [],
    )
    game.play("#1: fire 1 at contact 1")
    assert game[TODE, 1] is None


def test_10_4_two_guns_destroy_it_even_from_two_ships_that_do_not_combine():
    ships = phrog("Scout", 10, 40), phrog("Scout", 10, 41), tode("Transport", 20, 40, gu=5)
    turn = Skirmish(*ships, house_rules=HouseRules(combine_fire=False)).play("#1, #2: fire 1 at contact 1")
    assert [(wreck.ship.gu, wreck.at) for wreck in turn.wrecks] == [(5, (20, 40))]


@pytest.mark.parametrize(
    ("game", "design", "reach"),
    [
        ("II", "Czar", 4), ("II", "Alpha", 3), ("II", "Galleon", 2), ("II", "Moa", 1),
        ("III", "Czar", 6), ("III", "Alpha", 5), ("III", "Galleon", 4), ("III", "Moa", 3),
        ("IV", "Czar", 8), ("IV", "Alpha", 6.5), ("IV", "Galleon", 5), ("IV", "Moa", 3.5),
    ],
)  # fmt: skip
def test_14_gun_ranges(game, design, reach):
    def fires(gap):
        skirmish = Skirmish(phrog(design, 3, 3), tode("Moa", 3, 3 + gap), game=game, planets=())
        return bool(skirmish.play("#1: fire 1 at contact 1").attacks)

    assert (fires(reach), fires(reach + (0.01 if game == "IV" else 1))) == (True, False)


@pytest.mark.parametrize(("game", "found"), [("II", [3]), ("IV", [])])
def test_14_fire_bends_on_hexes_and_not_on_the_table(game, found):
    skirmish = Skirmish(phrog("Czar", 5, 5), tode("Czar", 5, 7), game=game, planets=((5, 6),))
    assert ranges(skirmish.play("#1: fire 5 at contact 1")) == found
