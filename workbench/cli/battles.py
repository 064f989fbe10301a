"""`workbench battle` and `workbench odds`: a battle by itself, and one row of the hits table."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
import typer

from workbench.cli.arguments import AsJson
from workbench.rules.dice import read_faces
from workbench.rules.house import DEFAULT_RULES
from workbench.rules.odds import ZeroDefence, odds_row
from workbench.rules.ships import Ship, type_named
from workbench.rules.sides import Side, side_named

if TYPE_CHECKING:
    from workbench.battle.standalone.fight import Fight

commands = typer.Typer()

ALWAYS_SHOWN = ("factor", "speed", "beams")


@commands.command()
def battle(
    file: Annotated[Path, typer.Argument(help="A battle file, or a saved fight (.json) to go on with.")],
    turns: Annotated[int | None, typer.Option(min=0, help="Stop after so many turns.")] = None,
    dice: Annotated[str, typer.Option(help="Real dice to use first, such as 4,2,6.")] = "",
    seed: Annotated[int | None, typer.Option(help="In place of the battle file's seed.")] = None,
    side: Annotated[str | None, typer.Option(help="Print only this side's log and ships.")] = None,
    save: Annotated[Path | None, typer.Option(help="Save the fight here, as a .json file.")] = None,
    as_json: AsJson = False,
) -> None:
    """Fight a battle by itself, from each side's guidelines and plots."""
    from workbench.battle.standalone.fight import Fight

    viewer = side_named(side) if side else None
    fight = Fight.open(file, seed)
    fight.play(turns, read_faces(dice))
    if save:
        fight.save(save)
    if as_json:
        print(json.dumps(_result(fight, viewer)))
    else:
        _print_fight(fight, viewer)


@commands.command()
def odds(
    guns: Annotated[int, typer.Argument(min=0, help="All the guns of the attack.")],
    defence: Annotated[int, typer.Argument(min=0, help="The target's defence.")],
    target: Annotated[str | None, typer.Option(help="A ship type: add the exact chances of damage.")] = None,
    zero_defence: Annotated[
        ZeroDefence, typer.Option(help="The house rule for no defence.")
    ] = DEFAULT_RULES.zero_defence,
    as_json: AsJson = False,
) -> None:
    """The row of the hits table for an attack (rule 10.2), and its exact chances."""
    from workbench.tactics.chances import chances, hit_odds

    row = odds_row(guns, defence, zero_defence)
    tables = {"chances": {str(hits): p for hits, p in hit_odds(guns, defence, zero_defence).items()}}
    if target:
        found = chances(guns, defence, Ship.new(Side.TODE, 1, type_named(target)), zero_defence)
        tables["factor_lost"] = {str(lost): p for lost, p in found.factor_lost.items()}
        tables["speed_lost"] = {str(lost): p for lost, p in found.speed_lost.items()}
        tables["fate"] = {"hulk": found.hulk, "destroyed": found.destroyed}
    hits = list(row.hits) if row else [0] * 6
    if as_json:
        answer = {"guns": guns, "defence": defence, "odds": row and row.name, "hits": hits}
        print(json.dumps(answer | tables, default=str))
        return
    print(f"{guns} to {defence}: {f'row {row.name}' if row else 'below 1:5, so no effect'} (rule 10.2)")
    print("Hits on a die of 1 to 6:", ", ".join(map(str, hits)))
    for name, table in tables.items():
        title = "Chances of each number of hits" if name == "chances" else name.replace("_", " ").capitalize()
        print(f"{title}:", ", ".join(f"{result} ({float(p):.1%})" for result, p in table.items()))


def _result(fight: "Fight", viewer: Side | None) -> dict[str, object]:
    from workbench.battle.roster import planet_rows, ship_rows

    return {
        "ships": ship_rows(fight.battle, viewer),
        "log": [
            {"turn": record.after.turn, "rolls": [], **msgspec.to_builtins(entry)}
            for record in fight.records(viewer)
            for entry in record.log
        ],
        "winner": fight.winner,
        "ended": fight.outcome and fight.outcome.reason,
        "turns": len(fight.turns),
        "seed": fight.scenario.seed,
        "planets": planet_rows(fight.battle.layout),
    }


def _print_fight(fight: "Fight", viewer: Side | None) -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    from workbench.battle.roster import ship_rows

    print(f"{fight.scenario.name}: Game {fight.battle.layout.game}, seed {fight.scenario.seed}")
    for record in fight.records(viewer):
        print(f"\nTurn {record.after.turn}")
        for entry in record.log:
            print(f"  {entry.rule:<5} {entry.text}")
    if rows := ship_rows(fight.battle, viewer):
        columns = [column for column in rows[0] if any(row[column] for row in rows) or column in ALWAYS_SHOWN]
        table = Table(*columns, box=None, pad_edge=False)
        for row in rows:
            table.add_row(*(Text("" if row[column] is None else str(row[column])) for column in columns))
        print()
        Console(width=200).print(table)
    print(f"\n{fight.outcome or 'The battle goes on.'}")
