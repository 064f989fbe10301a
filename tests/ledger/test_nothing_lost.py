import random
import subprocess
import sys
import time
import zipfile

import pytest

from tests.campaign.scenario import PHROG, fleet
from tests.referee.pond import contents, found, sql, to_battle
from workbench import Campaign, Illegal, Refusal, Unreadable
from workbench.ledger import audit
from workbench.rules import version

RUN = """
import sys
from workbench import Campaign, Refusal
campaign = Campaign.open(sys.argv[1])
print("ready", flush=True)
sys.stdin.readline()
try:
    {}
    campaign.run({}, missing_ok=True, progress=lambda week: print(week, flush=True))
except Refusal as refusal:
    sys.exit(str(refusal))
"""


@pytest.fixture
def busy(tmp_path):
    fleets = [fleet(PHROG, f"Patrol {n}", "Moa", at=(30 + n, 30)) for n in range(30)]
    campaign = found(tmp_path / "busy", *fleets, house_rules={"last_week": 9000})
    campaign.file_orders("all: patrol (30,90), (90,30)", PHROG)
    return campaign


def runner(campaign, weeks, prelude="pass"):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-c", RUN.format(prelude, weeks), campaign.folder]
    process = subprocess.Popen(command, text=True, **pipes)
    assert process.stdout.readline() == "ready\n"
    return process


def whole_weeks(campaign):
    reopened = Campaign.open(campaign.folder)
    assert reopened.rows("stocks")[0]["mt"] == 700 + 5 * (reopened.week - 1)
    assert f"the same: {reopened.week - 1}." in reopened.verify()
    return reopened.week - 1


@pytest.mark.slow
def test_a_run_killed_at_any_moment_leaves_whole_weeks(busy):
    chance = random.Random(1)
    for _ in range(6):
        with runner(busy, 8000) as process:
            print(file=process.stdin, flush=True)
            reported = int(process.stdout.readline())
            time.sleep(chance.uniform(0, 0.05))
            process.kill()
        assert whole_weeks(busy) >= reported


@pytest.mark.slow
def test_a_full_disk_stops_the_run_at_a_whole_week(busy):
    pytest.importorskip("resource", reason="a limit on file size needs POSIX")
    room = busy.ledger.path.stat().st_size + 40_000
    process = runner(
        busy, 500, f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room}))"
    )
    played, message = process.communicate("\n")
    assert "full" in message
    assert "Traceback" not in message
    assert whole_weeks(busy) == len(played.split()) > 0
    assert Campaign.open(busy.folder).run(1) == 1


@pytest.mark.slow
def test_of_two_processes_that_write_at_once_one_is_told_to_reload(busy):
    processes = [runner(busy, 20), runner(busy, 20)]
    for process in processes:
        print(file=process.stdin, flush=True)
    messages = sorted(process.communicate()[1] for process in processes)
    assert (messages[0], "Reload" in messages[1], whole_weeks(busy)) == ("", True, 20)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:5000],
        lambda data: b"not a ledger" * 99,
        lambda data: data[:4096] + bytes(len(data) - 4096),
    ],
)
def test_a_damaged_ledger_is_refused_plainly_and_left_as_it_is(busy, damage):
    busy.ledger.path.write_bytes(damage(busy.ledger.path.read_bytes()))
    before = contents(busy.folder)
    with pytest.raises(Unreadable, match="is damaged"):
        Campaign.open(busy.folder)
    assert contents(busy.folder) == before


@pytest.mark.slow
def test_a_changed_byte_anywhere_gives_a_refusal_or_a_sound_campaign(tmp_path):
    campaign, chance = to_battle(found(tmp_path / "c")), random.Random(2)
    sound, ships = campaign.ledger.path.read_bytes(), campaign.rows("ships")
    used = [index for index, byte in enumerate(sound) if byte]
    for index in chance.sample(used, 120):
        campaign.ledger.path.write_bytes(sound[:index] + bytes([sound[index] ^ 0x55]) + sound[index + 1 :])
        try:
            reopened = Campaign.open(campaign.folder)
            assert reopened.rows("ships") == ships
            reopened.rows("events")
            reopened.view("Phrog")
        except Refusal:
            continue


def test_a_newer_format_is_refused_by_name(busy):
    sql(busy, "PRAGMA user_version = 2")
    with pytest.raises(Unreadable, match=r"format 2, and this workbench reads format 1"):
        Campaign.open(busy.folder)


def test_verify_notices_a_week_that_is_not_what_its_orders_give(tmp_path):
    honest, other = to_battle(found(tmp_path / "a")), found(tmp_path / "b")
    other.file_orders("build 1 Moa", PHROG)
    sql(honest, "UPDATE orders SET sheet = ? WHERE id = 1", sql(other, "SELECT sheet FROM orders")[0][0])
    with pytest.raises(Refusal, match="week 1 comes out otherwise"):
        honest.verify()


def test_weeks_of_earlier_rules_are_replayed_and_those_that_differ_are_explained(tmp_path, monkeypatch):
    campaign, other = to_battle(found(tmp_path / "a")), found(tmp_path / "b")
    later = version.RULES_VERSION + 1
    monkeypatch.setattr(audit, "RULES_VERSION", later)
    monkeypatch.setitem(version.CHANGES, later, ("Moas fly backwards.",))
    assert campaign.verify() == "The ledger is sound. Weeks replayed and found the same: 3."
    other.file_orders("build 1 Moa", PHROG)
    sql(campaign, "UPDATE orders SET sheet = ? WHERE id = 1", sql(other, "SELECT sheet FROM orders")[0][0])
    figures = campaign.audit().figures()
    assert (figures["sound"], figures["replayed"]) == (True, 3)
    assert f"otherwise: {figures['differ']}. The first difference is week 1" in campaign.verify()
    assert campaign.verify().endswith("\n- Moas fly backwards.")
    sql(campaign, "UPDATE snapshots SET world = (SELECT world FROM snapshots WHERE step = 1) WHERE step = 2")
    with pytest.raises(Unreadable, match="fails its checksum"):
        campaign.verify()


@pytest.mark.slow
def test_a_backup_restores_the_whole_campaign_elsewhere(tmp_path):
    campaign = to_battle(found(tmp_path / "a"))
    campaign.mail()
    file = campaign.backup(tmp_path / "kept é.zip")
    restored = Campaign.restore(file, tmp_path / "new referee" / "pond")
    assert contents(restored.folder / "outbox") == contents(campaign.folder / "outbox")
    assert (restored.run(2, missing_ok=True), campaign.run(2, missing_ok=True)) == (2, 2)
    assert restored.ledger.head.checksum == campaign.ledger.head.checksum
    with pytest.raises(Illegal, match="never overwrites"):
        Campaign.restore(file, campaign.folder)
    with pytest.raises(Illegal, match="not a backup"):
        campaign.backup(campaign.ledger.path)


def test_a_bad_backup_leaves_nothing_behind(tmp_path):
    with zipfile.ZipFile(tmp_path / "bad.zip", "w") as zipped:
        zipped.writestr("campaign.sqlite", "rubbish" * 99)
        zipped.writestr("../outside.txt", "x")
    (tmp_path / "short.zip").write_bytes((tmp_path / "bad.zip").read_bytes()[:50])
    for name in ("bad.zip", "short.zip", "absent.zip"):
        with pytest.raises(Unreadable, match=name):
            Campaign.restore(tmp_path / name, tmp_path / "restored")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["bad.zip", "short.zip"]
