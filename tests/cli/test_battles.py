import json
import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs" / "battle-files.md").read_text(encoding="utf-8")
DUEL = '''
[[ships]]
side = "Phrog"
type = "Shark"
at = [10, 40]
heading = "E"

[[ships]]
side = "Tode"
type = "Czar"
at = [45, 50]

[orders]
Phrog = """
week 1:
#1: plot E5; guns 6; fire 6 at contact 1
"""
Tode = "#1: plot none; guns 6; hold fire"
'''


@pytest.fixture
def duel(tmp_path):
    path = tmp_path / "duel.toml"
    path.write_text(DUEL, encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("guns", "defence", "row", "hits"),
    [
        (6, 4, "3:2", [0, 1, 2, 3, 4, 4]),
        (1, 6, None, [0] * 6),
        (0, 0, None, [0] * 6),
        (4, 0, "8:1", [8, 11] + ["destroyed"] * 4),
    ],
)
def test_10_2_odds(run, guns, defence, row, hits):
    status, out, _ = run("odds", guns, defence, "--json")
    assert (status, json.loads(out)["odds"], json.loads(out)["hits"]) == (0, row, hits)


def test_odds_against_a_type_are_exact_fractions(run):
    answer = json.loads(run("odds", 2, 10, "--target", "Czar", "--json")[1])
    assert answer["chances"] == {"0": "5/6", "1": "1/6"}
    assert answer["factor_lost"] == {"0": "67/72", "1": "13/216", "2": "1/216", "3": "1/216"}


def test_battle_uses_typed_dice_and_prints_the_ships_and_the_log(run, duel):
    status, out, _ = run("battle", duel, "--turns", 1, "--dice", "4,2,6,1,5", "--json")
    result = json.loads(out)
    assert (status, result["winner"], result["turns"]) == (0, None, 1)
    assert result["ships"][1] == {
        "side": "Tode", "number": 1, "type": "Czar", "fleet": None, "x": 45, "y": 50,
        "factor": 9, "speed": 8, "beams": 9, "gu": 0, "sgu": 0, "status": "active",
    }  # fmt: skip
    assert [roll["value"] for line in result["log"] for roll in line["rolls"]] == [4, 2, 6, 1, 5]


@pytest.mark.slow
def test_the_seed_decides_the_battle(run, duel):
    first, again, other = (
        json.loads(run("battle", duel, "--seed", seed, "--json")[1])["log"] for seed in (4, 4, 5)
    )
    assert first == again != other


@pytest.mark.slow
def test_a_saved_battle_goes_on_where_it_stopped(run, duel, tmp_path):
    run("battle", duel, "--turns", 2, "--save", tmp_path / "half.json")
    assert run("battle", tmp_path / "half.json") == run("battle", duel)


def test_13_one_sides_account_names_nothing_of_the_other(run, duel):
    _, out, _ = run("battle", duel, "--turns", 1, "--side", "phrog")
    assert "contact 1" in out
    assert "Czar" not in out


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        (["--dice", "4,7"], 1, 'not "7"'),
        (["--side", "Newt"], 1, "no side"),
        (["--turns", "-1"], 2, "turns"),
    ],
)
def test_bad_options_are_refused(run, duel, words, status, cause):
    code, out, err = run("battle", duel, *words)
    assert (code, out, cause in err) == (status, "", True)


def test_a_missing_file_is_refused(run, tmp_path):
    status, _, err = run("battle", tmp_path / "none.toml")
    assert (status, "none.toml cannot be read" in err) == (1, True)


@pytest.mark.parametrize("line", re.search(r"```sh\n(.*?)```", MANUAL, re.S)[1].splitlines())
def test_the_manuals_commands_run(run, monkeypatch, line):
    monkeypatch.chdir(ROOT)
    status, out, err = run(*shlex.split(line)[1:])
    assert (status, bool(out), err) == (0, True, "")
