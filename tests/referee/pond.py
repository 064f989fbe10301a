"""A small campaign on disk, with two Sharks one step from meeting."""

import hashlib
import sqlite3
from contextlib import closing

from tests.campaign.scenario import PHROG, TODE, campaign_text, fleet, ship, star
from workbench import Campaign

ENTRIES = (
    star((24, 20), "Rana"),
    star((50, 50)),
    fleet(PHROG, "Hunter", "Shark", at=(50, 50)),
    fleet(TODE, "Hunter", "Shark", at=(51, 50)),
    fleet(PHROG, "Hold", ship("Super Cargo Ship", gu=2), at=(20, 20)),
)
PLAYERS = {"Phrog": {"email": "phrog@example.org"}, "Tode": {"email": "tode@example.org"}}


def found(folder, *entries, seed=7, **keys):
    source = folder.with_suffix(".toml")
    keys = {"name": "Green Pond", "players": PLAYERS, **keys}
    source.write_text(campaign_text(*(entries or ENTRIES), **keys), encoding="utf-8")
    return Campaign.new(folder, seed, source)


def to_battle(campaign, weeks=3):
    campaign.file_orders("Dice: croak\nHold: colonise Rana", "Phrog")
    campaign.file_orders("Dice: ribbit\nPress: Beware.\nHunter: move W1", "Tode")
    campaign.run(weeks)
    return campaign


def contents(folder):
    """Every file under a folder, by a digest of its bytes."""
    files = (file for file in sorted(folder.rglob("*")) if file.is_file())
    return {
        file.relative_to(folder).as_posix(): hashlib.sha256(file.read_bytes()).hexdigest() for file in files
    }


def sql(campaign, statement, *values):
    with closing(sqlite3.connect(campaign.ledger.path, isolation_level=None)) as database:
        return database.execute(statement, values).fetchall()
