"""`workbench lab`: the notebooks in JupyterLab."""

from pathlib import Path
from typing import Annotated

import typer

commands = typer.Typer()


@commands.command()
def lab(
    directory: Annotated[
        Path, typer.Argument(metavar="[DIR]", help="The work folder, or a campaign.")
    ] = Path("space-centurions"),
    port: Annotated[int, typer.Option(min=0, max=65535, help="The first port to try.")] = 8888,
    browser: Annotated[bool, typer.Option(help="Open a web browser.")] = True,
    sample: Annotated[bool, typer.Option(help="Make a sample campaign if there is none.")] = True,
) -> None:
    """Open JupyterLab on the referee's notebooks, which are copied into DIR and kept up to date."""
    from workbench.ui.framework.folder import WorkFolder
    from workbench.ui.lab.server import launch
    from workbench.ui.lab.shipped_files import copy_shipped_files

    folder = WorkFolder(directory)
    copy_shipped_files(folder)
    if sample and not folder.current:
        from workbench.referee.samples import make_sample

        print("Making a sample campaign…", flush=True)
        folder.choose(make_sample(folder.path / "sample").folder)
    launch(folder, port=port, browser=browser)
