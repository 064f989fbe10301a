"""A small campaign in which two pairs of ships can meet in week 1 and fight from week 2."""

from datetime import UTC, datetime
from email.message import EmailMessage

from workbench import Campaign
from workbench.referee import outtray

TOML = """
name = "Pond"
seed = 7
players = { Phrog.email = "phrog@example.org", Tode.email = "tode@example.org" }
stars = [
    { name = "Phrog", at = [20, 20] },
    { at = [26, 20], owner = "Phrog", gu = 2 },
    { name = "Rana", at = [60, 60] },
    { at = [140, 190], owner = "Tode", gu = 1 },
    { name = "Tode", at = [150, 200] },
]
fleets = [
    { side = "Phrog", name = "Hunter", at = [50, 50], ships = ["Shark"] },
    { side = "Phrog", name = "Picket", at = [90, 90], ships = ["Shark"] },
    { side = "Tode", name = "Raider", at = [54, 50], ships = ["Czar"] },
    { side = "Tode", name = "Rover", at = [94, 90], ships = ["Czar"] },
]
"""
ATTACK = "all: on meeting attack\nall: in battle close\n"
ONE_BATTLE = f"{ATTACK}Hunter: go to (54,50)"
TWO_BATTLES = f"{ONE_BATTLE}\nPicket: go to (94,90)"


def pond(folder, weeks=2):
    """Its opening packets announce this many weeks."""
    (folder / "pond.toml").write_text(TOML, encoding="utf-8")
    campaign = Campaign.new(folder / "pond", source=folder / "pond.toml")
    close_mailing(campaign, weeks)
    return campaign


def close_mailing(campaign, weeks=2):
    outtray.close(campaign.ledger, outtray.covering_for(campaign.ledger, weeks, None, None), {})


def at_war(campaign, orders=TWO_BATTLES):
    campaign.file_orders(orders, "Phrog")
    campaign.file_orders(ATTACK, "Tode")


def headed(campaign, side, orders, password=None):
    header = f"Campaign: {campaign.name}\nSide: {side}\nMailing: {campaign.mailing}\n"
    return f"{header}Password: {password or campaign.password(side)}\n{orders}\n"


def mail(side, text):
    message = EmailMessage()
    message["From"], message["Subject"] = f"{side.lower()}@example.org", "Re: my orders"
    message.set_content(f"Dear referee,\n\n{text}\nBest wishes\n")
    return message.as_bytes()


def pick_files(button, **files):
    """Works an upload button as the browser does."""
    blank = {"type": "", "last_modified": datetime(1971, 5, 1, tzinfo=UTC)}
    button.value = [
        blank | {"name": name, "size": len(data), "content": data} for name, data in files.items()
    ]


def filed(campaign):
    campaign.reload()
    return {side: orders.text for side, orders in campaign.ledger.orders(campaign.ledger.head.anchor).items()}
