"""The version of the rules engine, which each step records so that `verify` knows what it can replay."""

import hashlib
from functools import cache
from pathlib import Path

_PARTS = ("rules", "space", "orders", "intel", "tactics", "galaxy", "battle", "campaign")


@cache
def engine_version() -> str:
    """A digest of the code and tables that decide a week, so no corrected rule can go unmarked."""
    package, digest = Path(__file__).parent.parent, hashlib.sha256()
    files = (
        file for part in _PARTS for file in (package / part).rglob("*") if file.suffix in (".py", ".csv")
    )
    for file in sorted(files, key=Path.as_posix):
        digest.update(file.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:12]
