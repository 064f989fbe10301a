"""The commands of the computer admiral: its orders, whole campaigns, the soak and the chronicle."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from workbench.cli.arguments import Folder, opened
from workbench.cli.progress import announce, progress_bar

commands = typer.Typer()

Temper = Literal["wary", "steady", "bold"]


@commands.command()
def admiral(
    report: Annotated[Path, typer.Argument(metavar="REPORT.json", readable=False)],
    temperament: Annotated[Temper, typer.Option(case_sensitive=False, help="How it plays.")] = "steady",
) -> None:
    """Print the computer's orders for the side whose report this is."""
    from workbench.advice.admiral import Temperament, write_orders
    from workbench.post.report.file import read_report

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
    temperaments = {Side.PHROG: Temperament(phrog), Side.TODE: Temperament(tode)}
    with progress_bar("Playing", weeks) as advance:
        played = autoplay(campaign, weeks, advance, temperaments)
    announce(campaign, played)


@commands.command()
def soak(
    campaigns: Annotated[int, typer.Option(min=0, max=10_000, help="The admiral against itself.")] = 40,
    weeks: Annotated[int, typer.Option(min=1, help="Stop each campaign after this week.")] = 192,
    seed: Annotated[int, typer.Option(help="The first campaign's; the others count up.")] = 1,
    packets: Annotated[int, typer.Option(min=0, help="How many campaigns get whole packets.")] = 2,
    baselines: Annotated[int, typer.Option(min=0, max=10_000, help="Campaigns against the baseline.")] = 0,
    jobs: Annotated[int | None, typer.Option(min=1, max=60, help="By default, one for each core.")] = None,
    keep: Annotated[Path | None, typer.Option(metavar="DIR", help="Keep the campaigns here.")] = None,
) -> None:
    """Play many seeded campaigns, check every week, and count the rules that fired. Exits 1 on a fault."""
    from workbench.referee.soak import run, summary
    from workbench.referee.soak.trial import Result

    planned = run.plans(campaigns, weeks, seed, packets, baselines)
    with progress_bar("Soaking", len(planned)) as advance:

        def tell(result: Result) -> None:
            print(summary.headline(result), file=sys.stderr, flush=True)
            advance(result)

        results = run.soak(planned, jobs, keep, tell)
    print(summary.summary(results))
    if any(result.faults for result in results):
        raise typer.Exit(1)


@commands.command()
def chronicle(
    folder: Folder,
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE.html]", help="By default in DIR/referee.")
    ] = None,
) -> None:
    """Write the campaign's history as one HTML file. It shows everything, so keep it from the players."""

    campaign = opened(folder)
    with progress_bar("Reading", campaign.week) as advance:
        path = campaign.write_chronicle(file, advance)
    secret = "" if campaign.outcome else " It shows everything, so keep it from the players."
    print(f"The chronicle is in {path}.{secret}")
