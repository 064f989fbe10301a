"""What the admiral's standing orders make a fleet do when it meets the enemy."""

import pytest

from tests.campaign.scenario import PHROG, TODE, Game, fleet
from workbench.advice.admiral.roles import Role, standing_for
from workbench.advice.admiral.temperament import Temperament
from workbench.orders.wording import say

HERE = (50, 50)


@pytest.mark.parametrize(
    ("role", "ours", "theirs", "deed"),
    [
        (Role.PICKET, ["Moa"], ["Super Cargo Ship"], "pursues"),
        (Role.PICKET, ["Moa"], ["Super Cargo Ship", "Wallaby"], "withdraws"),
        (Role.PICKET, ["Moa"], ["Penguin"], "would attack"),
        (Role.CONVOY, ["Super Cargo Ship", "Wallaby"], ["Moa", "Transport", "Transport"], "would attack"),
        (Role.CONVOY, ["Super Cargo Ship", "Wallaby"], ["Horror"], "withdraws"),
    ],
)
def test_a_light_fleet_takes_on_only_what_it_can_match(role, ours, theirs, deed):
    game = Game(fleet(PHROG, "Us", *ours, at=(49, 50)), fleet(TODE, "Them", *theirs, at=HERE))
    standing = standing_for(role, next(iter(Temperament)).traits, game.fleet("Us").ships)
    game.play(f"Us: {say(standing.on_meeting)}; move E1", "Them: on meeting retreat", weeks=2)
    assert any(event.text.startswith(f"Us {deed}") for event in game.events())
