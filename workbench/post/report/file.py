"""`report.json`: a side's whole view, with a format version."""

from pathlib import Path

import msgspec

from workbench.errors import Unreadable
from workbench.files import MEGABYTE, decode, read_bytes
from workbench.intel.view import REPORT_FORMAT, PlayerView
from workbench.rules.ships import SHIP_TYPES
from workbench.space.squares import on_chart

LARGEST_REPORT = 200 * MEGABYTE


class _Stamp(msgspec.Struct):
    format: int


def report_json(view: PlayerView) -> bytes:
    return msgspec.json.encode(view, order="deterministic") + b"\n"


def read_report(path: Path) -> PlayerView:
    text = decode(read_bytes(path, LARGEST_REPORT))
    try:
        version = msgspec.json.decode(text, type=_Stamp).format
        if version > REPORT_FORMAT:
            raise Unreadable(
                f"{path} is a report of format {version}, and this workbench reads up to format "
                f"{REPORT_FORMAT}. Install a newer workbench."
            )
        view = msgspec.json.decode(text, type=PlayerView)
        _check(view)
    except (msgspec.DecodeError, RecursionError, ValueError) as error:
        raise Unreadable(f"{path} is damaged, or is not a packet's report.json: {error}.") from error
    return view


def _check(view: PlayerView) -> None:
    """Faults that the types let through, and that would break whatever reads the view."""
    if view.format < 1 or view.week < 1 or view.mailing < 0:
        raise ValueError("its format, week or mailing is impossible")
    if view.side and not any(star.home_of is view.side for star in view.stars):
        raise ValueError(f"it has no home star for {view.side}")
    squares = [
        *(star.at for star in view.stars),
        *(fleet.at for fleet in view.fleets),
        *(square for zone in view.zones for square in zone.squares),
    ]
    if not all(map(on_chart, squares)):
        raise ValueError("a star, fleet or zone lies off the chart")
    for ship in (ship for fleet in view.fleets for ship in fleet.ships):
        if ship.type not in SHIP_TYPES:
            raise ValueError(f'there is no ship type "{ship.type}"')
