"""A short war for the chronicle: a star is settled in week 1, a battle is fought, and week 9 is the last."""

from tests.campaign.scenario import PHROG, TODE, campaign_text, fleet, ship, star
from workbench import Campaign

MARKUP = "</script><img src=x> & Łódź"


def short_war(folder, weeks):
    fleets = (
        fleet(PHROG, "Hold", ship("Cargo Ship", gu=1), at=(30, 21)),
        fleet(PHROG, "Us", "Shark", "Shark", at=(49, 50)),
        fleet(TODE, "Them", "Czar", at=(50, 50)),
    )
    text = campaign_text(star((30, 20), "Rana"), *fleets, name=MARKUP, seed=5, house_rules={"last_week": 9})
    (folder / "war.toml").write_text(text, encoding="utf-8")
    campaign = Campaign.new(folder / "war", source=folder / "war.toml")
    campaign.file_orders("Hold: colonise Rana\nUs: move E1", side="Phrog")
    campaign.file_orders("Them: in battle close", side="Tode")
    if weeks:
        campaign.run(weeks, missing_ok=True)
    return campaign
