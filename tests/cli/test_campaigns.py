import csv
import json
import os
import subprocess
import sys

import pytest

from tests.campaign.scenario import campaign_text, star
from tests.referee.pond import contents, found, sql, to_battle
from workbench.cli.main import main


@pytest.fixture
def workbench(capsys):
    def call(*arguments, status=0):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        printed = capsys.readouterr()
        assert stop.value.code == status, printed.err
        return printed.out if status == 0 else printed.err

    return call


@pytest.fixture
def pond(tmp_path):
    return found(tmp_path / "pond").folder


def test_new_makes_444_stars_warns_of_a_seed_and_never_overwrites(workbench, tmp_path, capsys):
    with pytest.raises(SystemExit):
        main(["new", str(tmp_path / "c"), "--seed", "1"])
    assert "guesses" in capsys.readouterr().err
    stars = json.loads(workbench("show", tmp_path / "c", "stars", "--json"))
    assert (len(stars), sum(star["production"] for star in stars)) == (444, 174.75)
    before = contents(tmp_path)
    assert "never overwrites" in workbench("new", tmp_path / "c", status=1)
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("table", "columns"),
    [
        ("stars", "number name kind group x y suns production owner gu"),
        ("zones", "kind name x y"),
        ("ships", "side number type fleet x y factor speed beams gu sgu status"),
        ("stocks", "side place mt"),
        ("planets", "star x y value"),
        ("events", "week kind text"),
        ("rolls", "week label value"),
    ],
)
def test_each_table_has_its_promised_columns(workbench, pond, table, columns):
    assert set(columns.split()) <= set(workbench("show", pond, table, "--csv").splitlines()[0].split(","))


@pytest.mark.slow
def test_a_mailing_from_the_command_line(workbench, pond, tmp_path):
    orders = tmp_path / "orders.txt"
    orders.write_text('build 1 Moa as "=Ωμέγα, <b>"\nHold: colonise Rana', encoding="utf-16")
    before = contents(pond)
    assert "Rana in week 1" in workbench("orders", pond, orders, "--side", "phrog", "--check")
    assert contents(pond) == before
    workbench("orders", pond, orders, "--side", "Phrog")
    assert "Tode" in workbench("run", pond, status=1)
    assert "Weeks 1 to 8" in workbench("run", pond, "--missing-ok")
    assert (
        json.loads(workbench("show", pond, "ships", "--side", "Phrog", "--json"))[2]["fleet"] == "=Ωμέγα, <b>"
    )
    rows = list(csv.DictReader(workbench("show", pond, "ships", "--csv").splitlines()))
    assert rows[2]["fleet"] == "'=Ωμέγα, <b>"
    workbench("mail", pond, "--next-weeks", 4, "--due", "1 May")
    packet = pond / "outbox" / "001" / "Phrog"
    assert "matches" in workbench("verify", packet / "report.json")
    assert "0 errors" in workbench("check", packet / "report.json", packet / "orders.txt")
    assert "before week 7" in workbench("undo", pond, "--weeks", 2)
    assert "the same: 6" in workbench("verify", pond)


@pytest.mark.slow
def test_a_player_gets_the_same_answer_from_his_report_as_from_the_referee(workbench, tmp_path):
    campaign = to_battle(found(tmp_path / "pond"))
    packet = campaign.mail().folders["Phrog"]
    header = "".join(
        line
        for line in (packet / "orders.txt").open(encoding="utf-8")
        if ": " in line[:12] and line[0] != "/"
    )
    (tmp_path / "o.txt").write_text(header + "build 9 Shark\nHold: go home\n", encoding="utf-8")
    answer = workbench("check", packet / "report.json", tmp_path / "o.txt")
    assert "1 warning" in answer
    assert answer == workbench("orders", campaign.folder, tmp_path / "o.txt", "--check")


def test_with_an_error_in_one_file_none_is_filed(workbench, pond, tmp_path):
    (tmp_path / "good.txt").write_text("build 1 Moa", encoding="utf-8")
    (tmp_path / "bad.txt").write_text("\nbuild 1 Moaa", encoding="utf-8")
    before = contents(pond)
    message = workbench(
        "orders", pond, tmp_path / "good.txt", tmp_path / "bad.txt", "--side", "Tode", status=1
    )
    assert "bad.txt: Line 2" in message
    assert contents(pond) == before


def test_backup_restore_export_and_settings(workbench, pond, tmp_path):
    assert "t@example.org" in workbench("settings", pond, "--side", "Tode", "--email", "t@example.org")
    workbench("backup", pond, tmp_path / "b.zip")
    workbench("restore", tmp_path / "b.zip", tmp_path / "again")
    assert "t@example.org" in workbench("export", tmp_path / "again")


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("show {nowhere} stars", 1, "is not a campaign"),
        ("show {pond} star", 1, "Did you mean stars"),
        ("show {pond} stars --side Frog", 1, "Did you mean Phrog"),
        ("show {pond} stars --week 3", 1, "has not been played"),
        ("show {pond} stars --json --csv", 2, "not both"),
        ("orders {pond} {nowhere}", 1, "cannot be read"),
        ("orders {pond}", 1, "is empty"),
        ("undo {pond}", 1, "cannot be taken back"),
        ("run {pond} --weeks 0", 2, "--weeks"),
        ("send {pond}", 1, "mail first"),
        ("verify {nowhere}", 1, "cannot be read"),
        ("new {pond}/campaign.sqlite/inside", 1, "cannot be written"),
        ("new {nowhere} --from {nowhere}.toml", 1, "cannot be read"),
    ],
)
def test_a_refusal_names_its_cause(workbench, pond, tmp_path, arguments, status, cause):
    words = [word.format(pond=pond, nowhere=tmp_path / "nowhere") for word in arguments.split()]
    assert cause in workbench(*words, status=status)


@pytest.mark.slow
def test_it_works_in_an_ascii_locale_with_accents_in_the_path_and_loads_no_notebook_library(tmp_path):
    campaign = found(tmp_path / "l'étang #1 vert", name="Łódź")
    script = (
        "import atexit, sys; from workbench.cli.main import main;"
        "heavy = {'bokeh', 'pandas', 'ipywidgets', 'jupyterlab'};"
        "atexit.register(lambda: print(sorted(heavy & set(sys.modules))));"
        "main()"
    )
    ascii_only = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    for words in (["run", "--missing-ok"], ["mail"], ["export"]):
        command = [sys.executable, "-c", script, *words, campaign.folder]
        printed = subprocess.run(command, env=ascii_only, capture_output=True, check=True).stdout.decode(
            errors="replace"
        )
        assert printed.endswith("[]\n")
    assert "Łódź" in printed


def test_export_replaces_a_campaign_file_but_nothing_else(workbench, pond):
    before = contents(pond)
    assert "Choose" in workbench("export", pond, pond / "campaign.sqlite", status=1)
    assert contents(pond) == before
    workbench("export", pond, pond.with_suffix(".toml"))


@pytest.mark.slow
def test_an_undo_that_cannot_set_the_packets_aside_changes_nothing(workbench, pond):
    workbench("run", pond, "--weeks", 1, "--missing-ok")
    workbench("mail", pond)
    (pond / "set-aside").write_text("in the way", encoding="utf-8")
    before = contents(pond)
    workbench("undo", pond, status=1)
    assert contents(pond) == before


def test_orders_whose_receipt_cannot_be_written_are_not_filed(workbench, pond):
    orders = pond.with_suffix(".txt")
    orders.write_text("build 1 Spy", encoding="utf-8")
    (pond / "receipts").write_text("in the way", encoding="utf-8")
    before = contents(pond)
    workbench("orders", pond, orders, "--side", "Phrog", status=1)
    assert contents(pond) == before


@pytest.mark.slow
def test_arguments_in_another_encoding_than_the_locales_are_read(workbench, tmp_path, pond):
    latin = "Étang".encode("cp1252").decode(errors="surrogateescape")
    assert "Étang" in workbench("new", tmp_path / "c", "--from", pond.with_suffix(".toml"), "--name", latin)
    workbench("mail", pond, "--due", latin, "--note", latin)
    letter = json.loads((pond / "outbox/000/Tode/report.json").read_bytes())["letter"]
    assert (letter["due"], letter["note"]) == ("Étang", "Étang")
    assert "cannot be read" in workbench("settings", pond, "--smtp-host", latin, status=1)


@pytest.mark.parametrize("command", ["verify", "undo"])
def test_a_path_that_cannot_be_looked_up_is_refused(workbench, command):
    assert "x" * 300 in workbench(command, "x" * 300, status=1)


def test_new_warns_of_a_star_that_just_misses_a_printed_name(tmp_path, capsys):
    source = tmp_path / "c.toml"
    source.write_text(campaign_text(star((9, 9), "Tadpol"), star((8, 8), "Outpost")), encoding="utf-8")
    with pytest.raises(SystemExit):
        main(["new", str(tmp_path / "c"), "--from", str(source)])
    (warning,) = capsys.readouterr().err.splitlines()
    assert warning.endswith("Did you mean Tadpole?")


@pytest.mark.parametrize("change", ["sheet = x'00'", "received = x'00'", "side = 'Frog'"])
def test_verify_finds_damage_in_orders_that_are_yet_to_be_played(workbench, tmp_path, change):
    campaign = found(tmp_path / "pond")
    campaign.file_orders("build 1 Spy", "Phrog")
    sql(campaign, f"UPDATE orders SET {change}")
    assert "damaged" in workbench("verify", campaign.folder, status=1)
