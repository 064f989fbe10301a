"""Files as other systems have them: held open by a viewer, left by a killed program, synced or remote."""

import os
import shutil
import sqlite3
from itertools import count
from pathlib import Path

import pytest

from tests.referee.pond import contents, found, to_battle
from workbench import Campaign, Refusal, Stale, Unreadable


@pytest.fixture
def pond(tmp_path):
    return to_battle(found(tmp_path / "pond"))


@pytest.fixture(autouse=True)
def small_packets(monkeypatch):
    def packet(view, enclosures=None):
        words = f"{view.letter.dice.key} {view.letter.note}".encode()
        return dict.fromkeys(("report.txt", "report.pdf", "message.eml"), words)

    monkeypatch.setattr("workbench.post.packet.packet", packet)
    monkeypatch.setattr("workbench.post.chart.chart_pdf", lambda view: b"chart")


def hold_open(monkeypatch, held):
    """As on Windows: the file cannot be moved or replaced, nor can a folder above it."""
    replace = os.replace

    def refusing(source, target):
        if held == Path(target) or held.is_relative_to(source):
            raise PermissionError(13, "It is being used by another process")
        replace(source, target)

    monkeypatch.setattr(os, "replace", refusing)


def tree(folder):
    return sorted(folder.rglob("*")), contents(folder)


def test_mail_changes_nothing_while_a_viewer_holds_a_file_of_the_packet(pond, monkeypatch):
    pond.mail()
    before = tree(pond.folder)
    hold_open(monkeypatch, pond.folder / "outbox/001/Tode/report.pdf")
    with pytest.raises(Refusal, match=r"report\.pdf cannot be written: it is being used"):
        pond.mail(note="Second thoughts")
    assert tree(pond.folder) == before


def test_a_mailing_stays_open_if_a_new_file_cannot_get_its_name(pond, monkeypatch):
    hold_open(monkeypatch, pond.folder / "outbox/001/Tode/report.pdf")
    with pytest.raises(Refusal, match="cannot be written"):
        pond.mail()
    reopened = Campaign.open(pond.folder)
    assert (reopened.mailing, reopened.ledger.register) == (1, pond.ledger.register)
    assert sorted(path.name for path in pond.folder.rglob("*")) == ["campaign.sqlite", "inbox", "outbox"]
    assert pond.run(1) == 1


def test_undo_changes_nothing_while_a_viewer_holds_the_secret_chart(pond, monkeypatch):
    chart = pond.mail().secret_chart
    before = tree(pond.folder)
    hold_open(monkeypatch, chart)
    with pytest.raises(Refusal, match="being used"):
        pond.undo()
    assert tree(pond.folder) == before


def test_a_folder_in_a_files_place_is_not_replaced(pond):
    (pond.folder / "outbox/001/Tode/report.pdf").mkdir(parents=True)
    with pytest.raises(Refusal, match="a folder has that name"):
        pond.mail()
    assert pond.mailing == 1


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs POSIX")
@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("again", [False, True])
@pytest.mark.slow
def test_mail_killed_at_any_move_leaves_whole_packets_whose_key_is_spent(pond, tmp_path, again):
    if again:
        pond.mail(note="old")
    for moves in count():
        folder = shutil.copytree(pond.folder, tmp_path / f"killed-{moves}")
        if not (child := os.fork()):
            mail_and_die(folder, moves)
        finished = os.waitpid(child, 0)[1] == 0
        printed = contents(folder / "outbox")
        reopened = Campaign.open(folder)
        assert reopened.mailing == 2 or not printed
        notes = {path.read_text(encoding="utf-8")[-3:] for path in folder.glob("outbox/*/*/*")}
        assert notes == {reopened.view("Tode").letter.note}
        assert len(contents(folder / "outbox")) == 6
        assert not list(folder.rglob(".*"))
        if finished:
            break
    assert moves == (14 if again else 7)


def mail_and_die(folder, moves):
    replace, calls = os.replace, count()
    os.replace = lambda *paths: os._exit(9) if next(calls) == moves else replace(*paths)
    try:
        Campaign.open(folder).mail(note="new")
        os._exit(0)
    finally:
        os._exit(1)


def test_mail_clears_the_drafts_that_an_earlier_release_left(pond):
    draft = pond.folder / "outbox/001/Tode/.report.pdf.0a1b2c3d.draft"
    draft.parent.mkdir(parents=True)
    draft.touch()
    pond.mail()
    assert not draft.exists()


@pytest.mark.parametrize("change", ["build 1 Spy", "build 1 Moa"])
def test_a_diverged_copy_from_a_synced_folder_is_noticed(tmp_path, change):
    here = found(tmp_path / "here")
    there = Campaign.open(shutil.copytree(here.folder, tmp_path / "there"))
    here.file_orders("build 1 Spy", "Phrog")
    there.file_orders(change, "Phrog")
    shutil.copy(there.ledger.path, here.ledger.path)
    with pytest.raises(Stale):
        here.run(1, missing_ok=True)
    here.reload()
    assert here.run(1, missing_ok=True) == 1


def test_a_ledger_on_a_network_drive_opens(pond, monkeypatch):
    """Windows gives such a path a host in its URI, which SQLite refuses."""
    monkeypatch.setattr(Path, "as_uri", lambda path: f"file://nas{path.as_posix()}")
    assert Campaign.open(pond.folder).run(1) == 1


def test_a_fault_of_sqlite_that_is_not_damage_is_not_called_so(pond, monkeypatch):
    def connect(*arguments, **options):
        raise sqlite3.OperationalError("locking protocol")

    monkeypatch.setattr(sqlite3, "connect", connect)
    with pytest.raises(Refusal, match="cannot be used: locking protocol") as refusal:
        Campaign.open(pond.folder)
    assert not isinstance(refusal.value, Unreadable)
