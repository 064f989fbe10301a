"""The commands of the postmaster: its rounds, where the campaigns stand, and the players' questions."""

import json
import sys
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from workbench.cli.arguments import AsJson, Folder, opened
from workbench.errors import Refusal

if TYPE_CHECKING:
    from workbench.referee.post.status import CampaignStatus
    from workbench.referee.postmaster.rounds import RoundEntry

commands = typer.Typer()

Folders = Annotated[
    list[Path], typer.Argument(metavar="DIR...", help="The campaigns' folders.", readable=False)
]


@commands.command()
def postmaster(
    folders: Folders,
    once: Annotated[bool, typer.Option("--once", help="Make one round, and stop.")] = False,
    pause: Annotated[str, typer.Option(metavar="SPAN", help="The time between rounds.")] = "5 minutes",
    test: Annotated[bool, typer.Option("--test", help="Only sign in to both servers.")] = False,
) -> None:
    """Fetch, answer, chase and play the mail. The password is in the keyring or WORKBENCH_SMTP_PASSWORD."""
    from workbench.referee.post.deadlines import minutes_in
    from workbench.referee.postmaster.rounds import Postmaster

    if test:
        for campaign in map(opened, folders):
            print("\n".join(f"{campaign.name}: {line}" for line in campaign.test_servers()))
        return
    worker, seconds = Postmaster(*folders), 60 * max(1, minutes_in(pause))
    if once:
        entries = worker.round()
        print("\n".join(str(entry) for entry in entries if not entry.failed) or "Nothing was done.")
        if failures := [str(entry) for entry in entries if entry.failed]:
            raise Refusal("\n".join(failures))
        return
    worker.check()
    print("The postmaster is at work. Press Ctrl+C to stop it.", flush=True)
    with suppress(KeyboardInterrupt):
        worker.run(_tell, seconds)


def _tell(entry: "RoundEntry") -> None:
    print(f"{datetime.now():%Y-%m-%d %H:%M} {entry}", file=sys.stderr if entry.failed else None, flush=True)


@commands.command()
def status(folders: Folders, as_json: AsJson = False) -> None:
    """Show where each campaign stands, and the next thing to do."""
    from msgspec import to_builtins

    rows, refusals = [], []
    for folder in folders:
        try:
            rows.append(opened(folder).status())
        except Refusal as refusal:
            refusals.append(str(refusal))
    if as_json:
        print(json.dumps(to_builtins(rows), ensure_ascii=False))
    elif rows:
        print(_table(rows))
    if refusals:
        raise Refusal("\n".join(refusals))


def _table(rows: "list[CampaignStatus]") -> str:
    cells = [("campaign", "mailing", "due", "missing", "next")]
    cells += [(r.campaign, str(r.mailing), r.due_text or "", ", ".join(r.missing), r.next) for r in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]
    notices = [f"{row.campaign}, note {n}: {text}" for row in rows for n, text in row.notices.items()]
    return "\n".join([*lines, *[""] * bool(notices), *notices])


@commands.command()
def answer(
    folder: Folder,
    number: Annotated[int, typer.Argument(help="The note's, as status gives it.")],
    text: Annotated[str | None, typer.Argument(help="It goes to that player alone.")] = None,
    put_away: Annotated[bool, typer.Option("--put-away", help="Close the note with no answer.")] = False,
) -> None:
    """Answer a player's question, or put a note away."""
    if put_away == (text is not None):
        raise typer.BadParameter("give the answer's text, or --put-away")
    campaign = opened(folder)
    if text is None:
        campaign.put_away(number)
        print(f"Note {number} is put away.")
    else:
        print(campaign.answer(number, text))
