"""The shape of what is stored: tags, field names, enum values, and the order of fields stored as arrays.

`python -m tests.ledger.stored_names NAME` writes today's shapes to `tests/fixtures/shapes-NAME.json`.
"""

import json
import sys
from pathlib import Path

from msgspec import inspect

from workbench.battle.standalone.fight import Fought
from workbench.battle.standalone.file import Scenario
from workbench.campaign.journal import Journal
from workbench.campaign.world import World
from workbench.galaxy.map import Galaxy
from workbench.intel.view import PlayerView
from workbench.ledger.records import CampaignRecord, Input, Step
from workbench.orders.sheet import OrderSheet

FIXTURES = Path(__file__).parent.parent / "fixtures"
ROOTS = {
    "world": World,
    "journal": Journal,
    "input": Input,
    "step": Step,
    "register": CampaignRecord,
    "orders": OrderSheet,
    "report": PlayerView,
    "galaxy": Galaxy,
    "scenario": Scenario,
    "fought": Fought,
}


def shapes(roots=ROOTS):
    """The records stand in a list and are named by their place in it, so no class name counts."""
    places, records = {}, []

    def members(kind):
        """A type as its alternatives, each under the key by which a decoder tells it from the others."""
        match kind:
            case inspect.Metadata():
                return members(kind.type)
            case inspect.UnionType():
                return {key: value for member in kind.types for key, value in members(member).items()}
            case inspect.EnumType():
                return {f"value {member.value!r}": [] for member in kind.cls}
            case inspect.LiteralType():
                return {f"value {value!r}": [] for value in kind.values}
            case inspect.StructType() | inspect.NamedTupleType():
                return {
                    f"record {getattr(kind, 'tag_field', None)}={getattr(kind, 'tag', None)}": place(kind)
                }
            case inspect.CollectionType():
                return {"list": [members(kind.item_type)]}
            case inspect.TupleType():
                return {"tuple": [members(item) for item in kind.item_types]}
            case inspect.DictType():
                return {"dict": [members(kind.key_type), members(kind.value_type)]}
        return {type(kind).__name__: []}

    def place(kind):
        if kind.cls not in places:
            places[kind.cls], fields = len(records), {}
            records.append(fields)
            for number, field in enumerate(kind.fields):
                key = (
                    f"{number} {field.encode_name}"
                    if getattr(kind, "array_like", True)
                    else field.encode_name
                )
                fields[key] = {"required": field.required, "type": members(field.type)}
        return places[kind.cls]

    kinds = inspect.multi_type_info(roots.values())
    return {"roots": dict(zip(roots, map(members, kinds), strict=True)), "records": records}


def breaks(old, new):
    """The places where data of the old shapes would not read as the new."""
    seen = set()

    def of_type(was, now, path):
        for key, inside in was.items():
            if key not in now:
                yield f"{path}: {key} is gone"
            elif isinstance(inside, int):
                yield from of_record(inside, now[key], path)
            else:
                for pair in zip(inside, now[key], strict=True):
                    yield from of_type(*pair, path)

    def of_record(was, now, path):
        if (was, now) in seen:
            return
        seen.add((was, now))
        was, now = old["records"][was], new["records"][now]
        for name in was | now:
            if name not in now:
                yield f"{path}.{name} is gone"
            elif now[name]["required"] and not (name in was and was[name]["required"]):
                yield f"{path}.{name} needs a default"
            elif name in was:
                yield from of_type(was[name]["type"], now[name]["type"], f"{path}.{name}")

    return [fault for root, was in old["roots"].items() for fault in of_type(was, new["roots"][root], root)]


if __name__ == "__main__":
    (FIXTURES / f"shapes-{sys.argv[1]}.json").write_text(json.dumps(shapes()) + "\n")
