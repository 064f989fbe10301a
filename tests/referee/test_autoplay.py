import pytest

from tests.campaign.scenario import campaign_text, star
from workbench import Campaign
from workbench.errors import Illegal
from workbench.referee.autoplay import autoplay


def small_campaign(folder, **keys):
    stars = (star((20 + 5 * n, 26)) for n in range(8))
    source = folder / "small.toml"
    source.write_text(campaign_text(star((64, 20), "Tode"), *stars, seed=3, **keys), encoding="utf-8")
    return Campaign.new(folder / "small", source=source)


@pytest.mark.slow
def test_it_plays_8_weeks_a_mailing_and_writes_only_the_last_packets(tmp_path):
    campaign, told = small_campaign(tmp_path), []
    assert autoplay(campaign, 20, told.append) == 20
    assert (campaign.week, campaign.mailing, told) == (21, 4, list(range(1, 21)))
    assert [path.name for path in (campaign.folder / "outbox").iterdir()] == ["003"]
    assert [week.week for week in campaign.view("Phrog").weeks] == [17, 18, 19, 20]
    assert {row["owner"] for row in campaign.rows("stars") if not row["name"]} == {"Phrog", "Tode"}
    assert "Weeks replayed and found the same: 20" in campaign.verify()


@pytest.mark.slow
def test_a_players_own_orders_are_kept_and_a_mailing_under_way_is_played_out(tmp_path):
    campaign = small_campaign(tmp_path)
    campaign.file_orders("build 1 Spy as Mine", side="Phrog")
    autoplay(campaign, 1)
    assert [row["type"] for row in campaign.rows("ships", "Phrog")] == ["Spy"]
    campaign.run(2, missing_ok=True)
    autoplay(campaign, 7)
    assert (campaign.week, [week.week for week in campaign.view("Tode").weeks]) == (11, [10])


@pytest.mark.slow
def test_it_stops_at_the_end_and_then_refuses(tmp_path):
    campaign = small_campaign(tmp_path, house_rules={"last_week": 10})
    with pytest.raises(Illegal, match="1 or more"):
        autoplay(campaign, 0)
    assert autoplay(campaign, 50) == 10
    with pytest.raises(Illegal, match="ended in week 10"):
        autoplay(campaign, 1)
