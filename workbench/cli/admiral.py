"""The commands of the computer admiral: its orders, whole campaigns, the soak and the chronicle."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Literal

import typer

from workbench.cli.arguments import Folder, opened

commands = typer.Typer()

Temper = Literal["wary", "steady", "bold"]


@commands.command()
def admiral(
    report: Annotated[Path, typer.Argument(metavar="REPORT.json", readable=False)],
    temperament: Annotated[Temper, typer.Option(case_sensitive=False, help="How it plays.")] = "steady",
) -> None:
    """Print the computer's orders for the side whose report this is."""
    from workbench.advice.admiral import Temperament, write_orders
    from workbench.post.report_file import read_report

    print(write_orders(read_report(report), Temperament(temperament)), end="")


@commands.command()
def autoplay(
    folder: Folder,
    weeks: Annotated[int, typer.Option(help="How many weeks to play.")],
    phrog: Annotated[Temper, typer.Option(case_sensitive=False, help="How Phrog plays.")] = "steady",
    tode: Annotated[Temper, typer.Option(case_sensitive=False, help="How Tode plays.")] = "steady",
) -> None:
    """Let the computer play both sides, 8 weeks a mailing, and write the last mailing's packets."""
    from workbench.advice.admiral import Temperament
    from workbench.referee.autoplay import autoplay
    from workbench.rules.sides import Side

    campaign = opened(folder)
    first, temperaments = campaign.week, {Side.PHROG: Temperament(phrog), Side.TODE: Temperament(tode)}
    with _progress("Playing", weeks) as advance:
        played = autoplay(campaign, weeks, advance, temperaments)
    print(f"Week {first} is played." if played == 1 else f"Weeks {first} to {campaign.week - 1} are played.")
    if campaign.outcome:
        print(f"{campaign.outcome}.")


@contextmanager
def _progress(label: str, total: int) -> Iterator[Callable[[object], None]]:
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(label, total=total)
        yield lambda _: bar.advance(task)
