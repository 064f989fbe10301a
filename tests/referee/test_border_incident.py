import pytest

from workbench import Campaign
from workbench.files import shipped

SAMPLE = shipped("campaigns") / "border-incident"


@pytest.mark.slow
def test_the_sample_plays_through_three_mailings_of_text_orders(tmp_path):
    campaign = Campaign.new(tmp_path / "border", source=SAMPLE / "campaign.toml")
    for mailing in (1, 2, 3):
        for side in ("Phrog", "Tode"):
            campaign.file_orders(SAMPLE / f"{mailing}-{side}.txt", side)
        campaign.run()
        campaign.mail()
    story = "\n".join(f"{row['side']}: {row['text']}" for row in campaign.rows("events"))
    for part in (
        "Phrog: Eyes 2 sees",
        "Phrog: You colonise Vivipara",
        "Phrog: Pioneer is held by a Galactic Grabber",
        "Phrog: Pioneer is freed",
        "Phrog: Tadpole joins you with its navy",
        "Probe in contact with Pirate",
        "Phrog: Turn 1 of the battle at Rana",
        "Tode: Turn 1 of the battle at Rana",
    ):
        assert part in story
    assert campaign.rows("rolls", "Tode")
    assert "the same: 24" in campaign.verify()
