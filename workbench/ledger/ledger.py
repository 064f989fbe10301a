"""The campaign on disk. Every change is one transaction, and nothing is ever deleted."""

import hashlib
import secrets
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec import msgpack

from workbench.campaign.corrections import Correction, SetHouseRules
from workbench.campaign.journal import Journal
from workbench.campaign.world import World
from workbench.errors import Illegal, Refusal, Stale, Unreadable
from workbench.files import draft_for, reading, writing
from workbench.ledger.database import SCHEMA, check_format, connected, damaged
from workbench.ledger.folders import LEDGER, MADE_AT_THE_START
from workbench.ledger.records import CampaignRecord, Closed, Corrected, Filed, Input, Opening, Step, StepKind
from workbench.ledger.staging import StagedFiles, left_unfinished
from workbench.orders.sheet import OrderSheet
from workbench.rules.sides import PLAYERS, Side
from workbench.rules.version import RULES_VERSION

_PATH = """
WITH RECURSIVE path AS (
    SELECT * FROM steps WHERE id = :head
    UNION SELECT steps.* FROM steps JOIN path ON steps.id = path.parent WHERE steps.mailing >= :mailing
) SELECT * FROM path ORDER BY id
"""
_SET_REGISTER = "UPDATE register SET revision = ?, checksum = ?, data = ?"


class Ledger:
    """The ledger as it stood when it was opened or last written through this object."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.path = folder, folder / LEDGER
        with reading(folder):
            if not self.path.is_file():
                raise Unreadable(f"{folder} is not a campaign: it has no {LEDGER}.")
        with connected(self.path) as database:
            check_format(self.path, database)
            if left_unfinished(folder):
                with suppress(Refusal), connected(self.path) as writer:
                    self._begin(writer)
            row = database.execute("SELECT revision, checksum, data FROM register").fetchone()
            if row is None or not isinstance(row[2], bytes) or _digest(row[2]) != row[1]:
                raise damaged(self.path, "its register fails its checksum")
            self.revision: int = row[0]
            self._checksum: str = row[1]
            self.register: CampaignRecord = self._decode(row[2], CampaignRecord)
        self.head = self.step(self.register.head)
        self.world = self.world_after(self.head)

    @classmethod
    def create(cls, folder: Path, register: CampaignRecord, world: World, source: str) -> "Ledger":
        """The file gets its name only once it is whole."""
        refuse_to_overwrite(folder)
        with writing(folder), draft_for(folder / LEDGER) as draft:
            folder.mkdir(parents=True, exist_ok=True)
            with connected(draft, create=True) as database:
                database.executescript(f"BEGIN; {SCHEMA} INSERT INTO register VALUES (0, '', '');")
                change = Transaction(database, folder, register, None, world)
                change.add(Opening(source), world, Journal(world.week))
                change.commit(1, "The campaign begins.")
            refuse_to_overwrite(folder)
            for name in MADE_AT_THE_START:
                (folder / name).mkdir(exist_ok=True)
            draft.rename(folder / LEDGER)
        return cls(folder)

    @contextmanager
    def writing(self, what: str) -> Iterator["Transaction"]:
        """One transaction, refused if another writer has come between. `what` goes in the log."""
        with connected(self.path) as database:
            self._begin(database)
            self._refuse_if_stale(database)
            change = Transaction(database, self.folder, self.spare_register(), self.head, self.world)
            change.what = what
            yield change
            checksum = change.commit(self.revision + 1, change.what)
        assert change.head
        self.revision, self._checksum, self.register = self.revision + 1, checksum, change.register
        self.head, self.world = change.head, change.world

    def refuse_if_stale(self) -> None:
        with connected(self.path) as database:
            self._refuse_if_stale(database)

    def _refuse_if_stale(self, database: sqlite3.Connection) -> None:
        stored = database.execute("SELECT revision, checksum FROM register").fetchone()
        if stored != (self.revision, self._checksum):
            raise Stale("Another notebook or command has changed this campaign. Reload it, and try again.")

    def _begin(self, database: sqlite3.Connection) -> None:
        """Takes the writer's lock. Any unfinished files are then those of a program that was killed."""
        database.execute("BEGIN IMMEDIATE")
        for stamp in left_unfinished(self.folder):
            stored = self._decode(database.execute("SELECT data FROM register").fetchone()[0], CampaignRecord)
            StagedFiles(self.folder, stamp).recover(committed=stamp == stored.stamp)

    def spare_register(self) -> CampaignRecord:
        """A copy to change."""
        register: CampaignRecord = self._decode(msgpack.encode(self.register), CampaignRecord)
        return register

    def step(self, number: int) -> Step:
        with connected(self.path) as database:
            return self._step(database.execute("SELECT * FROM steps WHERE id = ?", [number]).fetchone())

    def steps(self, since_mailing: int = 0) -> list[Step]:
        """The steps that lead to the head, oldest first."""
        with connected(self.path) as database:
            rows = database.execute(_PATH, {"head": self.head.id, "mailing": since_mailing}).fetchall()
        return [step for step in map(self._step, rows) if step.mailing >= since_mailing]

    def every_step(self, kind: StepKind, mailing: int) -> list[Step]:
        """Of that kind and mailing, undone or not, oldest first."""
        query = "SELECT * FROM steps WHERE kind = ? AND mailing = ? ORDER BY id"
        with connected(self.path) as database:
            return [self._step(row) for row in database.execute(query, [kind, mailing])]

    def all_steps(self) -> list[Step]:
        """Those that were undone too."""
        with connected(self.path) as database:
            if (verdict := database.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
                raise damaged(self.path, " ".join(verdict.split()))
            return [self._step(row) for row in database.execute("SELECT * FROM steps ORDER BY id")]

    def world_after(self, step: Step) -> World:
        """Checked against the step's checksum."""
        parts = [self._part(step, name) for name in ("input", "journal", "world")]
        if _digest(*parts) != step.checksum:
            raise damaged(self.path, f"the snapshot before week {step.week} fails its checksum")
        world: World = self._decode(parts[2], World)
        if step.rules_version == 1:
            world.house = world.house.as_in_version_1()
        return world

    def journal_of(self, step: Step) -> Journal:
        journal: Journal = self._decode(self._part(step, "journal"), Journal)
        return journal

    def input_of(self, step: Step) -> Input:
        given: Input = self._decode(self._part(step, "input"), Input)
        match given:
            case Corrected(Correction(SetHouseRules(house), reason, tell)) if step.rules_version == 1:
                return Corrected(Correction(SetHouseRules(house.as_in_version_1()), reason, tell))
        return given

    def orders(self, anchor: int) -> dict[Side, Filed]:
        """Each side's latest orders for the mailing that follows that step."""
        query = "SELECT max(id) FROM orders WHERE anchor = ? AND id <= ? GROUP BY side ORDER BY side"
        with connected(self.path) as database:
            ids = [row[0] for row in database.execute(query, [anchor, self.register.last_orders])]
        return {filed.side: filed for filed in map(self.filed, ids)}

    def filed(self, number: int) -> Filed:
        with connected(self.path) as database:
            row = database.execute(
                "SELECT side, source, text, sheet FROM orders WHERE id = ?", [number]
            ).fetchone()
        if row is None or row[0] not in PLAYERS:
            raise damaged(self.path, "some orders are missing")
        return Filed(number, Side(row[0]), row[1], row[2], self._decode(self._unpack(row[3]), OrderSheet))

    def check_orders(self) -> None:
        """Refuses unless all the orders ever filed can still be read, as understood and as received."""
        with connected(self.path) as database:
            for number, received in database.execute("SELECT id, received FROM orders"):
                self._unpack(received)
                self.filed(number)

    def log(self) -> list[tuple[int, str]]:
        with connected(self.path) as database:
            return database.execute("SELECT * FROM log WHERE revision <= ?", [self.revision]).fetchall()

    def _step(self, row: tuple[Any, ...] | None) -> Step:
        try:
            return msgspec.convert(dict(zip(Step.__struct_fields__, row or (), strict=True)), Step)
        except (ValueError, msgspec.ValidationError) as error:
            raise damaged(self.path, "a step of its history is missing or garbled") from error

    def _part(self, step: Step, column: str) -> bytes:
        with connected(self.path) as database:
            row = database.execute(f"SELECT {column} FROM snapshots WHERE step = ?", [step.id]).fetchone()
        return self._unpack(row[0] if row else b"")

    def _unpack(self, blob: bytes) -> bytes:
        try:
            return zlib.decompress(blob)
        except (zlib.error, TypeError) as error:
            raise damaged(self.path, "a record cannot be unpacked") from error

    def _decode(self, data: bytes, shape: Any) -> Any:
        try:
            return _decoder(shape).decode(data)
        except msgspec.DecodeError as error:
            raise damaged(self.path, f"a record cannot be read ({error})") from error


class Transaction:
    """A change in the making. `register` is a copy that is stored with it, and `files` change with it."""

    def __init__(
        self,
        database: sqlite3.Connection,
        folder: Path,
        register: CampaignRecord,
        head: Step | None,
        world: World,
    ) -> None:
        self._database, self._last_orders = database, register.last_orders
        self.register, self.head, self.world = register, head, world
        register.stamp = secrets.token_hex(8)
        self.files = StagedFiles(folder, register.stamp)
        self.what = ""
        """Its line in the log."""

    @property
    def anchor(self) -> int:
        return self.head.anchor if self.head else 0

    def filed_texts(self, side: Side) -> list[str]:
        """All that the side has filed for the open mailing, in this change too."""
        query = "SELECT text FROM orders WHERE anchor = ? AND side = ?"
        return [text for (text,) in self._database.execute(query, [self.anchor, side])]

    def add(self, given: Input, world: World, journal: Journal) -> Step:
        parts = snapshot(given, journal, world)
        number = self._database.execute("SELECT coalesce(max(id), 0) + 1 FROM steps").fetchone()[0]
        step = Step(
            id=number,
            parent=self.head.id if self.head else None,
            kind=StepKind(str(given.__struct_config__.tag)),
            week=world.week,
            mailing=self.world.mailing,
            anchor=number if isinstance(given, Closed) else self.anchor,
            engine=f"rules {RULES_VERSION}",
            checksum=_digest(*parts),
        )
        self._database.execute(
            "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?, ?)", msgspec.structs.astuple(step)
        )
        packed = [zlib.compress(part, 2) for part in parts]
        self._database.execute("INSERT INTO snapshots VALUES (?, ?, ?, ?)", [number, *packed])
        self.go_to(step, world)
        return step

    def go_to(self, step: Step, world: World) -> None:
        self.head, self.world, self.register.head = step, world, step.id

    def file(self, side: Side, source: str, received: bytes, text: str, sheet: OrderSheet) -> int:
        assert self.head
        row = [
            self.head.anchor,
            side,
            source,
            text,
            zlib.compress(msgpack.encode(sheet)),
            zlib.compress(received),
        ]
        cursor = self._database.execute("INSERT INTO orders VALUES (NULL, ?, ?, ?, ?, ?, ?)", row)
        self.register.last_orders = cursor.lastrowid or 0
        return self.register.last_orders

    def commit(self, revision: int, what: str) -> str:
        """Returns the register's new checksum."""
        database, data = self._database, msgpack.encode(self.register)
        before = database.execute("SELECT revision, checksum, data FROM register").fetchone()
        try:
            self.files.prepare()
            database.execute(_SET_REGISTER, [revision, _digest(data), data])
            database.execute("INSERT INTO log VALUES (?, ?)", [revision, what])
            # This keeps the lock past the commit, until the files have their names.
            database.execute("PRAGMA locking_mode = EXCLUSIVE")
            database.execute("COMMIT")
        except Exception:
            self.files.abandon()
            raise
        try:
            self.files.finish()
        except Refusal:
            self._take_back(before)
            raise
        return _digest(data)

    def _take_back(self, register_row: tuple[int, str, bytes]) -> None:
        """A new step stays in the tree, as one that was undone does."""
        self.files.withdraw()
        self._database.execute("BEGIN")
        self._database.execute(_SET_REGISTER, register_row)
        self._database.execute("DELETE FROM log WHERE revision > ?", register_row[:1])
        self._database.execute("DELETE FROM orders WHERE id > ?", [self._last_orders])
        self._database.execute("COMMIT")
        self.files.abandon()


def refuse_to_overwrite(folder: Path) -> None:
    with writing(folder):
        if (folder / LEDGER).exists():
            raise Illegal(f"{folder} already holds a campaign, and a new one never overwrites it.")


def snapshot(given: Input, journal: Journal, world: World) -> list[bytes]:
    return [msgpack.encode(part) for part in (given, journal, world)]


def _digest(*parts: bytes) -> str:
    return hashlib.sha256(b"".join(parts)).hexdigest()


@cache
def _decoder(shape: Any) -> "msgpack.Decoder[Any]":
    return msgpack.Decoder(shape)
