"""The whole campaign as one zip file: the ledger, and the mail that came and went."""

import io
import secrets
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from contextlib import closing
from pathlib import Path

from workbench.errors import Illegal, Refusal, Unreadable
from workbench.files import MEGABYTE, reading, write_file, writing
from workbench.ledger.database import connected
from workbench.ledger.folders import BACKED_UP, LEDGER, MADE_AT_THE_START
from workbench.ledger.ledger import Ledger, refuse_to_overwrite

LIMIT = 2048 * MEGABYTE


def back_up(ledger: Ledger, target: Path) -> None:
    """It replaces an earlier backup, but no other file."""
    archive = io.BytesIO()
    with writing(target), tempfile.TemporaryDirectory() as scratch:
        if target.exists() and not _is_backup(target):
            raise Illegal(f"{target} is already there and is not a backup. Choose another name.")
        copy = Path(scratch) / LEDGER
        with connected(ledger.path) as database, closing(sqlite3.connect(copy)) as duplicate:
            database.backup(duplicate)
        files = sorted(
            file for name in BACKED_UP for file in (ledger.folder / name).rglob("*") if file.is_file()
        )
        with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as zipped:
            zipped.write(copy, LEDGER)
            for file in files:
                if not _is_backup(file):
                    zipped.write(file, file.relative_to(ledger.folder).as_posix())
    write_file(target, archive.getvalue())


def restore(source: Path, folder: Path) -> Ledger:
    """Into a new or empty folder, which gets its files only once they are known to open."""
    refuse_to_overwrite(folder)
    draft = folder.absolute().with_name(f".{folder.absolute().name}.{secrets.token_hex(4)}.draft")
    try:
        with writing(folder):
            if folder.exists() and any(folder.iterdir()):
                raise Illegal(f"{folder} is not empty. Restore into a new folder.")
            draft.mkdir(parents=True)
            _unpack(source, draft)
            folder.mkdir(exist_ok=True)
            for path in sorted(draft.iterdir(), key=lambda path: path.name == LEDGER):
                path.rename(folder / path.name)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return Ledger(folder)


def _is_backup(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as zipped:
            return LEDGER in zipped.namelist()
    except (zipfile.BadZipFile, OSError):
        return False


def _unpack(source: Path, draft: Path) -> None:
    try:
        with reading(source):
            zipped = zipfile.ZipFile(source)
    except zipfile.BadZipFile as error:
        raise Unreadable(f"{source} is not a campaign's backup, or is cut short.") from error
    with zipped:
        members = [m for m in zipped.infolist() if m.filename.partition("/")[0] in (LEDGER, *BACKED_UP)]
        if LEDGER not in zipped.namelist():
            raise Unreadable(f"{source} is not a campaign's backup: it has no {LEDGER}.")
        if sum(member.file_size for member in members) > LIMIT:
            raise Unreadable(f"{source} unpacks to more than the limit of {LIMIT // MEGABYTE} MB.")
        try:
            zipped.extractall(draft, members)
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
            raise Unreadable(f"{source} is damaged: {error}.") from error
    try:
        Ledger(draft).all_steps()
    except Refusal as refusal:
        raise Unreadable(str(refusal).replace(str(draft / LEDGER), f"The ledger in {source}")) from None
    for name in MADE_AT_THE_START:
        (draft / name).mkdir(exist_ok=True)
