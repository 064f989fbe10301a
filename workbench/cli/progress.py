"""What a long command shows while it works, and once it has played weeks."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from workbench.referee.campaign import Campaign


@contextmanager
def progress_bar(label: str, total: int) -> Iterator[Callable[[object], None]]:
    """Each call of what it yields is one step. Only a terminal sees the bar."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(label, total=total)
        yield lambda _: bar.advance(task)


def announce(campaign: "Campaign", played: int) -> None:
    first, last = campaign.week - played, campaign.week - 1
    print(f"Week {first} is played." if played == 1 else f"Weeks {first} to {last} are played.")
    if campaign.outcome:
        print(f"{campaign.outcome}.")
    elif campaign.cut_short:
        from workbench.referee.running import CUT_SHORT

        print(CUT_SHORT)
