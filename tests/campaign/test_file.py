import contextlib
import random

import pytest

from tests.campaign.brawl import arena
from tests.campaign.scenario import campaign_text
from workbench import Campaign, Refusal
from workbench.campaign.file.export import galaxy_toml
from workbench.campaign.file.read import galaxy_in, read_galaxy, world_in
from workbench.campaign.file.schema import CampaignFile
from workbench.galaxy.generate import generate
from workbench.rules.dice import Dice
from workbench.tomlfile import TomlFile

HOMES = '[[stars]]\nname = "Phrog"\nat = [20, 20]\n[[stars]]\nname = "Tode"\nat = [150, 200]\n'


@pytest.mark.slow
def test_a_generated_galaxy_survives_being_written_and_read():
    galaxy = generate(Dice(b"any"))
    assert read_galaxy(galaxy_toml(galaxy), "galaxy.toml") == galaxy


def test_the_position_is_written_without_its_secret_and_reads_back(tmp_path):
    (tmp_path / "a.toml").write_text(campaign_text(*arena(1), seed=1234567, guards=False), encoding="utf-8")
    first = Campaign.new(tmp_path / "a", source=tmp_path / "a.toml")
    first.file_orders("Hold: go to Tadpole; land 3 GU", "Phrog")
    first.run(2, missing_ok=True)
    (tmp_path / "b.toml").write_text(first.as_toml(), encoding="utf-8")
    second = Campaign.new(tmp_path / "b", source=tmp_path / "b.toml")
    assert "1234567" not in first.as_toml()
    assert (second.week, second.as_toml()) == (3, first.as_toml())
    assert second.ledger.register.secret != first.ledger.register.secret


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_a_word_processor_reads_like_a_clean_one(tmp_path, encoding):
    text = "name\u00a0= “Étang”\n" + HOMES.replace("Phrog", "phrog")
    (tmp_path / "c.toml").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    campaign = Campaign.new(tmp_path / "c", source=tmp_path / "c.toml")
    assert (campaign.name, [star.name for star in campaign.galaxy.stars]) == ("Étang", ["Tode", "Phrog"])


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("[[stars]]\nat = [171, 1]", r"line 7: \(171,1\) is off the chart"),
        ("[[stars]]\nat = [20, 20]", "line 7: There is already a star at"),
        ('[[stars]]\nname = "Tode"\nat = [1, 1]', "line 7: There is already a star Tode"),
        ("[[stars]]\nat = [1, 1]\ngu = 2", "need an owner"),
        ("[[stars]]\nat = [1, 1]\nstock = 2", "Only a yard"),
        ("[[stars]]\nat = [1, 1]\nsons = 2", 'line 9 .*no such key as "sons"'),
        ('[[stars]]\nat = "here"', "line 8 .*a list"),
        ("[[stars]\n", "line 7: .*\nNot valid TOML"),
        ('[[zones]]\nkind = "asteroid"\nsquares = [[1, 1]]', "Did you mean asteroids"),
        ('[[zones]]\nkind = "domain"\nsquares = [[1, 1]]', "whose domain"),
        ('[[zones]]\nkind = "nebula"\nsquares = [[20, 20]]', "Phrog lies in an impassable zone"),
        ('[[fleets]]\nside = "Toad"\nat = [1, 1]\nships = ["Moa"]', 'no side "Toad"'),
        ('[[fleets]]\nside = "Tode"\nat = [1, 1]\nships = [{ type = "Moa", gu = 1 }]', "room for 0 to 0"),
        ('[[fleets]]\nside = "Tode"\nat = [1, 1]\nships = [{ type = "Moa", speed = 11 }]', "0 to 10, not 11"),
        ('[house_rules]\ncapture = "more"', "line 8 .*cannot be 'more'"),
        ('[house_rules]\nvictory_share = "3/2"', "at most 1"),
        ('[players.Tode]\nemail = "a@b.org, c@d.org"', "not one e-mail address"),
    ],
)
def test_a_bad_file_is_refused_with_its_line_and_makes_nothing(tmp_path, entry, cause):
    (tmp_path / "bad.toml").write_text(HOMES + entry, encoding="utf-8")
    with pytest.raises(Refusal, match=rf"(?s)bad\.toml.*{cause}"):
        Campaign.new(tmp_path / "bad", source=tmp_path / "bad.toml")
    assert not (tmp_path / "bad").exists()


def test_a_galaxy_needs_both_homes(tmp_path):
    (tmp_path / "bad.toml").write_text("[[stars]]\nat = [1, 1]", encoding="utf-8")
    with pytest.raises(Refusal, match="needs a star named Phrog"):
        Campaign.new(tmp_path / "bad", source=tmp_path / "bad.toml")


@pytest.mark.slow
def test_a_garbled_file_is_read_or_refused_but_never_crashes():
    lines, chance = campaign_text(*arena(1), guards=False).split("\n"), random.Random(1)
    values = [
        "-1",
        "0",
        "1e999",
        "nan",
        '""',
        '"²"',
        "[]",
        "[[1]]",
        "{}",
        "true",
        "9" * 30,
        "1979-05-27",
        '"Tode"',
    ]
    keys = ["kind", "group", "home_of", "value", "planets", "stock", "suns", "production", "landing", "week"]
    read = 0
    for _ in range(600):
        garbled = list(lines)
        index = chance.randrange(len(garbled))
        key = chance.choice([garbled[index].partition(" =")[0], chance.choice(keys)])
        garbled[index] = chance.choice(["", chance.choice(lines), f"{key} = {chance.choice(values)}"])
        with contextlib.suppress(Refusal):
            file = TomlFile("\n".join(garbled), CampaignFile, "fuzz")
            read += bool(world_in(file, "Pond", galaxy_in(file)))
    assert 0 < read < 600
