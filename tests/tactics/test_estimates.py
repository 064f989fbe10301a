from workbench.intel.battles import Counter
from workbench.rules.ships import Size
from workbench.rules.sides import Side
from workbench.tactics.estimates import estimate


def guess(size, **seen):
    return estimate(Counter(Side.TODE, 1, size, (1, 1), **seen))


def test_13_size_gives_factor_beams_and_range():
    foe = guess(Size.HEAVY_CRUISER)
    assert (foe.factor, foe.beams, foe.gun_range, foe.speed, foe.top_speed) == (7, 7, 32, 7, 10)


def test_13_of_two_strengths_in_one_size_the_greater_is_feared():
    assert (guess(Size.BIRDS).gun_range, guess(Size.WRESTLERS).beams) == (24, 16)


def test_13_steps_guns_and_damage_sharpen_the_guess():
    foe = guess(Size.ROYALTY, most_points=9, most_guns=8, factor_lost=3, speed_lost=2)
    # 8 guns of 10 factors are 5 of 7
    assert (foe.factor, foe.speed, foe.top_speed, foe.guns) == (7, 7, 8, 5)


def test_13_a_hulk_cannot_fire_and_a_stopped_merchant_cannot_move():
    assert guess(Size.BIRDS, factor_lost=2, hulk=True).gun_range == 0
    assert guess(Size.MERCHANTS, most_points=6, stopped=True).top_speed == 0
