"""The commands that start, show, check and keep a campaign."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from workbench.cli.arguments import AsJson, AtWeek, Folder, opened
from workbench.errors import Illegal
from workbench.files import reading, write_file

commands = typer.Typer()


@commands.command()
def new(
    folder: Folder,
    seed: Annotated[int | None, typer.Option(help="For practice only: a player could guess it.")] = None,
    source: Annotated[
        Path | None, typer.Option("--from", metavar="FILE.toml", help="A campaign file.")
    ] = None,
    name: Annotated[str | None, typer.Option(help="The campaign's name; by default the folder's.")] = None,
) -> None:
    """Start a campaign. It never overwrites one."""
    from workbench.galaxy.checks import checklist
    from workbench.referee.campaign import Campaign
    from workbench.referee.founding import SEED_WARNING, misspelt_stars

    campaign = Campaign.new(folder, seed, source, name)
    print(f"{campaign.name} begins in {folder}, with {len(campaign.galaxy.stars)} stars.")
    if broken := [check for check in checklist(campaign.galaxy) if not check.ok]:
        print("The galaxy departs from the rules, and can be played all the same:")
        print("\n".join(f"  {check.rule}  {check.text}" for check in broken))
    for warning in misspelt_stars(campaign.galaxy):
        print(warning, file=sys.stderr)
    if campaign.stored.seeded:
        print(SEED_WARNING, file=sys.stderr)


@commands.command()
def show(
    folder: Folder,
    table: Annotated[
        str,
        typer.Argument(
            help="stars, zones, ships, fleets, contacts, stocks, cargo, planets, events, rolls or standings."
        ),
    ],
    side: Annotated[str | None, typer.Option(help="Only what this side knows.")] = None,
    week: AtWeek = None,
    as_json: AsJson = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV alone.")] = False,
) -> None:
    """Print one of the campaign's tables."""
    from workbench.referee import tables

    if as_json and as_csv:
        raise typer.BadParameter("choose --json or --csv, not both")
    rows = opened(folder).rows(table, side, week)
    if as_json:
        print(json.dumps(rows, ensure_ascii=False))
    elif as_csv:
        print(tables.as_csv(table, rows), end="")
    else:
        print(tables.as_text(table, rows))


@commands.command()
def export(
    folder: Folder,
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE.toml]", help="By default it is printed.")
    ] = None,
    week: AtWeek = None,
) -> None:
    """Write the position as a campaign file. It shows the whole galaxy."""
    text = opened(folder).as_toml(week)
    if file is None:
        print(text, end="")
        return
    with reading(file):
        if file.suffix.casefold() != ".toml" and file.exists():
            raise Illegal(f"{file} is already there and is not a campaign file. Choose another name.")
    write_file(file, text.encode())


@commands.command()
def verify(
    target: Annotated[Path, typer.Argument(metavar="DIR | REPORT.json", readable=False)],
    earlier: Annotated[Path | None, typer.Argument(metavar="[EARLIER.json]", readable=False)] = None,
    as_json: AsJson = False,
    orders: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The orders that you sent.", readable=False)
    ] = None,
) -> None:
    """Replay a ledger against its snapshots, or check a report's dice."""
    with reading(target):
        is_campaign = target.is_dir()
    if is_campaign:
        if earlier or orders:
            raise typer.BadParameter("an earlier report or --orders goes with a report, not with a campaign")
        _verify_ledger(target, as_json)
        return
    if as_json:
        raise typer.BadParameter("--json goes with a campaign, not with a report")
    from workbench.advice.dice_words import words_sent
    from workbench.post.proof import verify_report
    from workbench.post.report.file import read_report

    view = read_report(target)
    sent = words_sent(orders, view) if orders else None
    print(verify_report(view, read_report(earlier) if earlier else None, sent))


def _verify_ledger(folder: Path, as_json: bool) -> None:
    """The figures are printed even for a ledger that is then refused."""
    campaign = opened(folder)
    found = campaign.audit()
    if as_json:
        print(json.dumps(found.figures()))
    verdict = found.verdict()
    if not as_json:
        print(verdict)


@commands.command()
def backup(folder: Folder, file: Annotated[Path, typer.Argument(metavar="FILE.zip")]) -> None:
    """Write the whole campaign, its secret too, to one file."""
    print(f"The campaign is backed up in {opened(folder).backup(file)}. Keep it from the players.")


@commands.command()
def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE.zip", readable=False)], folder: Folder
) -> None:
    """Bring a backup back into a new folder."""
    from workbench.referee.campaign import Campaign

    campaign = Campaign.restore(file, folder)
    print(f"{campaign.name} is restored in {folder}, before week {campaign.week}.")


@commands.command()
def demo(folder: Folder) -> None:
    """Play a sample campaign, with a battle, and write both players' packets."""
    from workbench.referee.samples import make_sample

    campaign = make_sample(folder)
    mailing = campaign.mail()
    print(
        f"{campaign.name} is played up to week {campaign.week - 1}. The packets of mailing {mailing.number}:"
    )
    print("\n".join(f"  {packet}" for packet in mailing.folders.values()))
