"""The arguments that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from workbench.referee.campaign import Campaign

Folder = Annotated[Path, typer.Argument(metavar="DIR", help="The campaign's folder.", readable=False)]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON alone.")]
AtWeek = Annotated[int | None, typer.Option(help="At the end of this week; 0 is the opening.")]


def opened(folder: Path) -> "Campaign":
    from workbench.referee.campaign import Campaign

    return Campaign.open(folder)
