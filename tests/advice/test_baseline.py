from tests.campaign.scenario import PHROG, Game, star
from workbench.advice.baseline import write_orders


def test_the_baseline_colonises_the_nearest_stars_and_builds_only_carriers():
    near, far = [(20, 22 + 2 * n) for n in range(4)], (20, 60)
    game = Game(star((20, 20), "Phrog", stock=38), *map(star, near), star(far, "Rana"))
    game.play(write_orders(game.view(PHROG)), weeks=8)
    assert game.types() == ["Fast Cargo Ship"]
    assert [game.holding(*at)[0] for at in (*near, far)] == [PHROG] * 4 + [None]
    game.play(write_orders(game.view(PHROG)), weeks=16)
    assert game.holding(*far)[0] is PHROG
