"""The entry point. Each module of COMMANDS has a `commands` Typer, and imports what is slow only when run."""

import sys
from importlib import import_module

import typer

from workbench.errors import Refusal

COMMANDS = ("lab", "campaigns", "mailings", "settings", "postmaster", "planets", "battles", "admiral")


def application() -> typer.Typer:
    app = typer.Typer(
        help="A referee's workbench for Space Centurions, Ivan Travnicek's 1971 wargame.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    for name in COMMANDS:
        app.add_typer(import_module(f"workbench.cli.{name}").commands)
    return app


def main(arguments: list[str] | None = None) -> None:
    """Exits with 0 when done, 1 when refused and 2 on wrong usage."""
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        application()(arguments, prog_name="workbench")
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        sys.exit(1)
