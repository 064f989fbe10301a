"""The SQLite file: its tables, its format version, and its faults in plain words."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from workbench.errors import Refusal, Unreadable

FORMAT = 1
_APPLICATION = int.from_bytes(b"SpCe")
_PATIENCE_SECONDS = 30

SCHEMA = f"""
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {FORMAT};
CREATE TABLE register (revision INTEGER NOT NULL, checksum TEXT NOT NULL, data BLOB NOT NULL);
CREATE TABLE steps (
    id INTEGER PRIMARY KEY, parent INTEGER REFERENCES steps, kind TEXT NOT NULL, week INTEGER NOT NULL,
    mailing INTEGER NOT NULL, anchor INTEGER NOT NULL, engine TEXT NOT NULL, checksum TEXT NOT NULL
);
CREATE TABLE snapshots (
    step INTEGER PRIMARY KEY REFERENCES steps, input BLOB NOT NULL, journal BLOB NOT NULL, world BLOB NOT NULL
);
CREATE TABLE orders (
    id INTEGER PRIMARY KEY, anchor INTEGER NOT NULL, side TEXT NOT NULL, source TEXT NOT NULL,
    text TEXT NOT NULL, sheet BLOB NOT NULL, received BLOB NOT NULL
);
CREATE INDEX orders_by_anchor ON orders (anchor, side);
CREATE TABLE log (revision INTEGER PRIMARY KEY, text TEXT NOT NULL);
"""


@contextmanager
def connected(path: Path, *, create: bool = False) -> Iterator[sqlite3.Connection]:
    """A connection for one job. Closing it rolls back whatever was not committed."""
    if not (create or os.path.isfile(path)):  # noqa: PTH113
        raise _unusable(path, "it is gone, or out of reach")
    try:
        # By its plain path: SQLite refuses the URI of a network drive.
        with closing(
            sqlite3.connect(path.absolute(), timeout=_PATIENCE_SECONDS, isolation_level=None)
        ) as database:
            yield database
    except sqlite3.Error as error:
        raise _explained(path, error) from error
    except UnicodeDecodeError as error:
        raise damaged(path, "its tables are garbled") from error


def check_format(path: Path, database: sqlite3.Connection) -> None:
    if database.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION:
        raise damaged(path, "it is not a campaign's ledger")
    version = database.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT:
        raise Unreadable(
            f"{path} has ledger format {version}, and this workbench reads format {FORMAT}. "
            "Install a newer workbench to open it."
        )


def damaged(path: Path, how: str) -> Unreadable:
    return Unreadable(f"{path} is damaged: {how}. Restore the campaign from a backup.")


def _explained(path: Path, error: sqlite3.Error) -> Refusal:
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_FULL:
            why = "the disk is full"
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            why = "another notebook or command is still writing to it"
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_PERM | sqlite3.SQLITE_CANTOPEN:
            why = "it or its folder is read-only, or out of reach"
        case sqlite3.SQLITE_IOERR:
            why = "the disk failed or is full"
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
            return damaged(path, str(error))
        case _ if str(error).startswith(("no such table", "no such column", "Could not decode")):
            return damaged(path, str(error))
        case _:
            why = str(error)
    return _unusable(path, why)


def _unusable(path: Path, why: str) -> Refusal:
    return Refusal(f"{path} cannot be used: {why}. The campaign stands as it was before this step.")
