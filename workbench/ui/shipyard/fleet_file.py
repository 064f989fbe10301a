"""A fleet as text: the types that were bought, to use again in any game and for either side."""

from collections.abc import Iterable
from itertools import groupby
from typing import Annotated

import tomli_w
from msgspec import Meta, Struct

from workbench.battle.entry import check_size
from workbench.battle.state import MOST_SHIPS
from workbench.errors import Unreadable
from workbench.files import decode
from workbench.rules.ships import ShipType, type_named
from workbench.tomlfile import TomlFile

VERSION = 1


class _Entry(Struct, forbid_unknown_fields=True):
    type: Annotated[str, Meta(max_length=200)]
    count: Annotated[int, Meta(ge=1, le=MOST_SHIPS)] = 1


class _Fleet(Struct, forbid_unknown_fields=True):
    ships: Annotated[list[_Entry], Meta(min_length=1)]
    version: int = VERSION


def fleet_toml(types: Iterable[str]) -> str:
    entries = ({"type": name, "count": len(list(run))} for name, run in groupby(types))
    return "\n".join([f"version = {VERSION}\n", *(f"[[ships]]\n{tomli_w.dumps(entry)}" for entry in entries)])


def read_fleet(data: bytes, source: str) -> list[ShipType]:
    file = TomlFile(decode(data), _Fleet, source)
    if file.content.version > VERSION:
        raise Unreadable(f"{source} is a fleet of format {file.content.version}. Install a newer workbench.")
    designs: list[ShipType] = []
    for number, entry in enumerate(file.content.ships):
        with file.blaming("ships", number, "type"):
            check_size(len(designs) + entry.count)
            designs += [type_named(entry.type)] * entry.count
    return designs
