import pytest

from tests.replay.wars import FOLDER, NAMES, RAISE_THE_VERSION, checksums, recorded
from workbench import Fight
from workbench.rules.version import CHANGES, RULES_VERSION
from workbench.space.layout import Game


def test_the_wars_are_recorded_for_this_version_of_the_rules():
    assert (recorded()["rules"], list(recorded()["wars"])) == (RULES_VERSION, NAMES)


def test_each_version_says_what_it_changed():
    assert [version for version, changes in CHANGES.items() if changes] == list(range(2, RULES_VERSION + 1))


def test_every_board_has_a_recorded_battle():
    assert {Fight.open(file).battle.layout.game for file in FOLDER.glob("*.toml")} == set(Game)


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_a_recorded_war_replays_to_the_same_checksums(name, tmp_path):
    assert checksums(name, tmp_path) == recorded()["wars"][name], RAISE_THE_VERSION
