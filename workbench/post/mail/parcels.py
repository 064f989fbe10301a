"""Attachments that are too large for one mail: zipped, and shared among as many mails as it takes."""

import io
import zipfile
from collections.abc import Mapping

_SMALL = 100_000
_ALWAYS_LOOSE = "orders.txt"


def parcels(files: Mapping[str, bytes], room: int) -> list[dict[str, bytes]]:
    """What each mail carries, in at most `room` bytes. Nothing is dropped."""
    if sum(map(len, files.values())) <= room:
        return [dict(files)]
    loose = {name: data for name, data in files.items() if name == _ALWAYS_LOOSE and len(data) <= _SMALL}
    room -= sum(map(len, loose.values()))
    groups: list[dict[str, int]] = []
    pieces: list[dict[str, bytes]] = []
    for name in (name for name in files if name not in loose):
        alone = _zipped({name: files[name]})
        if len(alone) > room:
            starts = enumerate(range(0, len(alone), room), 1)
            pieces += [{f"{name}.zip.{n:03}": alone[start : start + room]} for n, start in starts]
        elif group := next((group for group in groups if sum(group.values()) + len(alone) <= room), None):
            group[name] = len(alone)
        else:
            groups.append({name: len(alone)})
    zips = [
        {f"packet-{n}.zip" if groups[1:] else "packet.zip": _zipped({name: files[name] for name in group})}
        for n, group in enumerate(groups, 1)
    ]
    first, *rest = zips + pieces
    return [loose | first, *rest]


def _zipped(files: Mapping[str, bytes]) -> bytes:
    """With no clock in it, so the same files give the same bytes."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        for name, data in files.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o644 << 16
            zipped.writestr(member, data, zipfile.ZIP_DEFLATED)
    return archive.getvalue()
