"""A referee's workbench for Space Centurions. `docs/python.md` lists the public interface."""

from importlib import import_module
from typing import TYPE_CHECKING

from workbench.errors import Ambiguous, Illegal, Refusal, Stale, Unreadable

if TYPE_CHECKING:
    from workbench.battle.standalone.fight import Fight
    from workbench.referee.campaign import Campaign
    from workbench.referee.postmaster.rounds import Postmaster

__all__ = ["Ambiguous", "Campaign", "Fight", "Illegal", "Postmaster", "Refusal", "Stale", "Unreadable"]

_ON_DEMAND = {
    "Postmaster": "workbench.referee.postmaster.rounds",
    "Campaign": "workbench.referee.campaign",
    "Fight": "workbench.battle.standalone.fight",
}


def __getattr__(name: str) -> object:
    """These load the whole game, which most commands do not need."""
    if name not in _ON_DEMAND:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_ON_DEMAND[name]), name)
