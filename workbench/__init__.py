"""A referee's workbench for Space Centurions. The names in `__all__` are the whole public interface."""

from typing import TYPE_CHECKING

from workbench.errors import Ambiguous, Illegal, Refusal, Stale, Unreadable

if TYPE_CHECKING:
    from workbench.referee.campaign import Campaign

__all__ = ["Ambiguous", "Campaign", "Illegal", "Refusal", "Stale", "Unreadable"]


def __getattr__(name: str) -> object:
    """Campaign loads the whole game, which most commands do not need."""
    if name == "Campaign":
        from workbench.referee.campaign import Campaign

        return Campaign
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
