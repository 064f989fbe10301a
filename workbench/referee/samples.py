"""The sample campaign that `lab` opens and `demo` plays: a war in mid-game, with a battle under way."""

from pathlib import Path

from msgspec import structs

from workbench.advice.admiral import write_orders
from workbench.files import shipped
from workbench.referee.autoplay import close_quietly, file_texts
from workbench.referee.campaign import Campaign
from workbench.rules.sides import PLAYERS, Side

POSITION = "border-war.toml"
_MAILINGS = 2
_VANGUARD = "Vanguard"
_RENDEZVOUS = f"""\
// Both sides mean to have the border star, and come for it in force.
{_VANGUARD}: wait until week 49; go to Callidryas
{_VANGUARD}: on meeting attack
"""


def make_sample(folder: Path) -> Campaign:
    """Two mailings are played and closed. The next one's orders are filed, so it is ready to run."""
    campaign = Campaign.new(folder, source=shipped("campaigns") / POSITION)
    for _ in range(_MAILINGS):
        _file_orders(campaign)
        campaign.run()
        close_quietly(campaign)
    _file_orders(campaign)
    return campaign


def _file_orders(campaign: Campaign) -> None:
    file_texts(campaign, {side: _orders(campaign, side) for side in PLAYERS})


def _orders(campaign: Campaign, side: Side) -> str:
    """The admiral has all but the vanguard, whose orders are fixed so that the battle is sure to come."""
    view = campaign.view(side)
    others = tuple(fleet for fleet in view.fleets if fleet.name != _VANGUARD)
    text = write_orders(structs.replace(view, fleets=others))
    return text if view.mailing else text.removesuffix("end\n") + _RENDEZVOUS + "\nend\n"
