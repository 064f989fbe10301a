"""A small campaign in memory, so that a test of a rule is a few lines long."""

import tomli_w

from workbench.battle.state import Ruling
from workbench.campaign.file.read import galaxy_in, world_in
from workbench.campaign.file.schema import CampaignFile
from workbench.campaign.views import view_of
from workbench.campaign.week.orders.agenda import close_mailing
from workbench.campaign.week.play import play_week
from workbench.intel.events import EventKind
from workbench.orders.parser import parse
from workbench.referee.tables import rows
from workbench.rules.dice import Dice, new_secret
from workbench.rules.money import megatons
from workbench.rules.sides import Side
from workbench.tomlfile import TomlFile

PHROG, TODE, PIRATE = Side.PHROG, Side.TODE, Side.PIRATE


def star(at, name=None, **keys):
    return "stars", {"at": at, **({"name": name} if name else {}), **keys}


def fleet(side, name, *ships, at, **keys):
    return "fleets", {"side": side, "name": name, "at": at, "ships": ships, **keys}


def zone(kind, *rectangles, **keys):
    return "zones", {"kind": kind, "rectangles": rectangles, **keys}


def ship(type, **keys):
    return {"type": type, **keys}


def campaign_text(*entries, **keys):
    """Phrog lies at 20,20 and Tode at 150,200 unless the entries place them."""
    content = dict(keys)
    for table, entry in entries:
        content.setdefault(table, []).append(entry)
    named = [entry.get("name") for entry in content.setdefault("stars", [])]
    homes = {"Phrog": (20, 20), "Tode": (150, 200)}
    content["stars"] += [{"name": name, "at": at} for name, at in homes.items() if name not in named]
    return tomli_w.dumps(content)


class Game:
    def __init__(self, *entries, seed=1, **keys):
        file = TomlFile(campaign_text(*entries, **keys), CampaignFile, "scenario")
        self.world = world_in(file, "Pond", galaxy_in(file))
        self.dice, self.hidden = Dice(new_secret(seed)), Dice(new_secret(-seed))
        self.journals = []

    def play(self, phrog="", tode="", weeks=1, ruling=None):
        """One mailing."""
        sheets = {}
        for side, text in ((PHROG, phrog), (TODE, tode)):
            reading = parse(text, self.view(side).gazetteer())
            assert not reading.errors, "\n".join(map(str, reading.errors))
            sheets[side] = reading.sheet
        for _ in range(weeks):
            week = play_week(self.world, sheets, self.dice, self.hidden, ruling or Ruling())
            self.world = week.world
            self.journals.append(week.journal)
        self.world = close_mailing(self.world)
        return self

    def view(self, side=None):
        return view_of(self.world, side)

    def rows(self, table, side=None):
        return rows(table, self.view(side))

    def fleet(self, name, side=PHROG):
        return self.world.powers[side].fleet(name)

    def at(self, name, side=PHROG):
        return self.fleet(name, side).at

    def ship(self, number, side=PHROG):
        return self.world.powers[side].ship(number)

    def types(self, side=PHROG):
        return sorted(row["type"] for row in self.rows("ships", side))

    def holding(self, *square):
        held = self.world.holding(square)
        return held.owner, held.gu

    def known(self, *square, side=PHROG):
        return next(known for known in self.view(side).stars if known.at == square)

    def stocks(self, side=PHROG):
        return {row["place"]: row["mt"] for row in self.rows("stocks", side)}

    def debt(self, *square):
        return megatons(self.world.holding(square).debt)

    def events(self, side=PHROG, kind=None):
        told = (event for journal in self.journals for event in journal.events if event.side is side)
        return [event for event in told if kind in (None, event.kind)]

    def failures(self, side=PHROG):
        return [event.text for event in self.events(side, EventKind.ORDER_FAILED)]

    def board(self, side=None):
        """Where each ship of the one meeting stands."""
        (met,) = self.view(side).contacts
        return {(counter.side, counter.number): counter.at for counter in met.board.counters}

    @property
    def turns_fought(self):
        return sum(len(journal.record(None).battles) for journal in self.journals)
