"""`workbench planets`: one star's planets, with no campaign."""

import json
from typing import Annotated

import typer

from workbench.galaxy.planets import deal, from_cards
from workbench.rules.dice import Dice, new_secret
from workbench.space.squares import square_text
from workbench.space.systems import System

commands = typer.Typer()


@commands.command()
def planets(
    cards: Annotated[str | None, typer.Option(help='Real cards as drawn, such as "3 K 5 Q 2 7 7".')] = None,
    value: Annotated[int | None, typer.Option(help="Which planet holds the value, from 1.")] = None,
    seed: Annotated[int | None, typer.Option(help="Deal the same cards every time.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON alone.")] = False,
) -> None:
    """Deal a star its planets, from the deck or from real cards."""
    hidden = Dice(new_secret(seed))
    system = deal(hidden, value) if cards is None else from_cards(cards, hidden, value)
    rows = [{"x": x, "y": y, "value": (x, y) == system.value} for x, y in system.planets]
    print(json.dumps(rows) if as_json else _described(system))


def _described(system: System) -> str:
    lines = [
        f"Planet {number} at {square_text(at)}{' holds the value' if at == system.value else ''}"
        for number, at in enumerate(system.planets, 1)
    ]
    return "\n".join(
        [f"Cards: {' '.join(system.cards)}", *(lines or ["No planets: the star holds the value"])]
    )
