"""The commands of a mailing: orders in, weeks played, packets out."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from workbench.cli.arguments import Folder, opened
from workbench.cli.progress import announce, progress_bar
from workbench.errors import Illegal, Refusal

commands = typer.Typer()


@commands.command()
def orders(
    folder: Folder,
    files: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[FILE]...", help="By default, those in inbox/.", readable=False),
    ] = None,
    side: Annotated[str | None, typer.Option(help="Whose they are; no header or password is needed.")] = None,
    check: Annotated[bool, typer.Option("--check", help="File nothing.")] = False,
    skip_bad: Annotated[bool, typer.Option("--skip-bad", help="File the lines that have no error.")] = False,
) -> None:
    """Check orders and file them. With an error it files none, unless --skip-bad."""
    from workbench.referee import intray
    from workbench.rules.sides import PLAYERS, side_named

    campaign, whose = opened(folder), side_named(side, PLAYERS) if side else None
    paths = files or campaign.post.inbox_files()
    if not paths:
        raise Illegal(f"No file is named, and {folder / 'inbox'} is empty.")
    if not files and not check:
        arrivals = campaign.read_inbox(whose, skip_bad)
        print("\n".join(arrival.summary for arrival in arrivals))
        print(f"The receipts are in {folder / 'receipts'}.")
        if refusals := [arrival.refusal for arrival in arrivals if arrival.refusal]:
            raise Refusal("\n\n".join(refusals))
        return
    if check:
        filings = campaign.post.examine_files(paths, whose)
        print("\n\n".join(filing.receipt for filing in filings))
        intray.check_fit(filings, skip_bad)
        return
    result = campaign.post.file_paths(paths, whose, skip_bad)
    print("\n\n".join(filing.receipt for filing in result.filings))
    for filing in (filing for filing in result.filings if filing.receipt_path):
        print(f"{filing.summary} The receipt to send back is {filing.receipt_path}.")
    if result.refusal:
        raise Illegal(result.refusal)


@commands.command()
def check(
    report: Annotated[Path, typer.Argument(metavar="REPORT.json", readable=False)],
    file: Annotated[Path, typer.Argument(metavar="FILE", readable=False)],
) -> None:
    """A player's own check of his orders, with no campaign at hand."""
    from workbench.advice.check import check as check_orders
    from workbench.advice.receipt import receipt_text
    from workbench.files import read_bytes
    from workbench.orders.limits import MESSAGE_BYTES
    from workbench.orders.parser import read_header
    from workbench.orders.sheet import Header
    from workbench.post.mail.incoming.read import read_mail
    from workbench.post.report.file import read_report

    view, errors = read_report(report), []
    for mail in read_mail(read_bytes(file, MESSAGE_BYTES), str(file)):
        if mail.refusal:
            errors.append(f"{file}: {mail.refusal}")
            continue
        is_draft = read_header(mail.text) == Header()
        checked = check_orders(view, mail.text, vouched=is_draft)
        print(receipt_text(view, checked))
        if is_draft:
            print(
                "These orders have no header. Copy it from orders.txt before you send them.", file=sys.stderr
            )
        errors += [f"{file}: {error}" for error in checked.errors]
    if errors:
        raise Illegal("\n\n".join(errors))


@commands.command()
def run(
    folder: Folder,
    weeks: Annotated[int | None, typer.Option(min=1, help="By default the rest of those announced.")] = None,
    missing_ok: Annotated[bool, typer.Option("--missing-ok", help="Run without a side's orders.")] = False,
    afresh: Annotated[
        bool, typer.Option("--afresh", help="Leave out your plots and dice of weeks that were undone.")
    ] = False,
) -> None:
    """Play weeks."""
    campaign = opened(folder)
    with progress_bar("Playing", weeks or campaign.weeks_left) as advance:
        played = campaign.run(weeks, missing_ok, advance, afresh)
    announce(campaign, played)


@commands.command()
def undo(folder: Folder, weeks: Annotated[int, typer.Option(min=1)] = 1) -> None:
    """Take back weeks. Their orders, and your plots, dice and corrections, are kept."""
    campaign = opened(folder)
    campaign.undo(weeks)
    print(f"The campaign stands before week {campaign.week}, in mailing {campaign.mailing}.")


@commands.command()
def mail(
    folder: Folder,
    next_weeks: Annotated[
        int | None, typer.Option(min=1, help="The weeks that the next mailing covers.")
    ] = None,
    due: Annotated[
        str | None,
        typer.Option(metavar="DATE", help="When the next orders are due. A day and an hour make a deadline."),
    ] = None,
    note: Annotated[str | None, typer.Option(help="A note to both players.")] = None,
) -> None:
    """Close the mailing and write the packets."""
    mailing = opened(folder).mail(next_weeks, due, note)
    for side, packet in mailing.folders.items():
        print(f"{side}'s packet for mailing {mailing.number}: {packet}")
    print(f"Your own chart, which is secret: {mailing.secret_chart}")
    for warning in mailing.warnings:
        print(warning, file=sys.stderr)


@commands.command()
def send(
    folder: Folder,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show who gets what.")] = False,
) -> None:
    """Send the latest packets. The password comes from WORKBENCH_SMTP_PASSWORD, the keyring or a prompt."""
    campaign = opened(folder)
    planned, server = campaign.dispatches(), campaign.post.server
    print("\n".join(map(str, planned)))
    if dry_run or (all(dispatch.sent for dispatch in planned) and not campaign.post.waiting):
        return
    password, can_ask = None, sys.stdin.isatty()
    if server and can_ask and not yes and not typer.confirm(f"Send through {server}?"):
        raise Refusal("Nothing was sent.")
    if server and server.user and can_ask and not campaign.post.has_password():
        password = typer.prompt(f"The password of {server.user}", hide_input=True)
    for dispatch in campaign.post.send(password, planned):
        print(f"Sent to {dispatch.address}.")
