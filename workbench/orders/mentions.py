"""The fleets, ships and contacts that an order names, however deep in it."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct, structs

from workbench.orders.places import Place
from workbench.orders.tasks import ListTask

T = TypeVar("T")

_NAME_NOTHING = (Place, ListTask)


class Mentions(NamedTuple):
    fleets: list[str]
    ships: list[int]
    contacts: list[int]
    cancelled: list[int]


def mentions(records: Iterable[object]) -> Mentions:
    found = Mentions([], [], [], [])
    for name, value in (field for record in records for field in _fields(record)):
        if name == "fleet" and value:
            found.fleets.append(value)
        elif name in ("ship", "tow", "numbers") and value:
            found.ships.extend(value if name == "numbers" else [value])
        elif name == "number":
            found.cancelled.append(value)
        elif name == "hold" and value:
            found.contacts.extend(value)
        elif name in ("contact", "target") and isinstance(value, int):
            found.contacts.append(value)
    return found


def renamed(record: T, old: str, new: str) -> T:
    """The record, or list of them, with a fleet's new name in place of its old one."""
    whole: Any = record
    if isinstance(whole, list | tuple):
        whole = type(whole)(renamed(item, old, new) for item in whole)
    elif isinstance(whole, Struct) and not isinstance(whole, _NAME_NOTHING):
        fields = {name: renamed(value, old, new) for name, value in structs.asdict(whole).items()}
        if (fields.get("fleet") or "").casefold() == old.casefold():
            fields["fleet"] = new
        changes = {name: value for name, value in fields.items() if value != getattr(whole, name)}
        whole = structs.replace(whole, **changes) if changes else whole
    result: T = whole
    return result


def _fields(record: object) -> Iterator[tuple[str, Any]]:
    if isinstance(record, list | tuple):
        for item in record:
            yield from _fields(item)
    elif isinstance(record, Struct) and not isinstance(record, _NAME_NOTHING):
        for name, value in structs.asdict(record).items():
            yield name, value
            yield from _fields(value)
