"""Views made by hand or played in memory, so that the post can be tested with no campaign on disk."""

import html
import random
import re
from functools import cache
from io import BytesIO

import pdfplumber
from msgspec.structs import replace

from tests.campaign.scenario import Game
from workbench.galaxy.generate import generate
from workbench.intel.battles import BattleView, Counter, LogEntry, Phase, Shot, Track, TurnRecord
from workbench.intel.events import Event, EventKind, Voyage, WeekRecord
from workbench.intel.fleets import Fleet
from workbench.intel.view import (
    Contact,
    DiceProof,
    KnownStar,
    Letter,
    Outlook,
    Pile,
    PlayerView,
    Recurring,
    Sighting,
    Stock,
)
from workbench.orders.sheet import Build
from workbench.orders.standing import OnMeeting, Option, Standing
from workbench.orders.tasks import GoHome, GoTo
from workbench.post.proof import sealed
from workbench.post.report.contents import report_outline
from workbench.post.report.text import outline_text
from workbench.rules.dice import Dice, derive, key_hash
from workbench.rules.ships import SHIP_TYPES, Ship, Size
from workbench.rules.sides import Side
from workbench.rules.stars import StarKind
from workbench.space.layout import Layout
from workbench.space.routes import terrain
from workbench.space.squares import distance
from workbench.space.systems import System
from workbench.space.zones import Zone, ZoneKind

PHROG, TODE = Side.PHROG, Side.TODE
KEY = derive(b"secret", "mailing 1")
WORDS = ((PHROG, "lily pad"), (TODE, "Łódź warts"))


@cache
def galaxy(seed=1):
    return generate(Dice(bytes([seed])))


def known(number, star, **facts):
    return KnownStar(number, star.at, star.suns, star.name, star.kind, star.group, star.production, **facts)


def charted(number, star):
    if star.home_of is PHROG:
        return known(number, star, home_of=PHROG, seen=0, owner=PHROG, gu=0)
    return known(number, star) if star.name and not star.home_of else KnownStar(number, star.at, star.suns)


def opening(seed=1):
    stars = tuple(charted(number, star) for number, star in enumerate(galaxy(seed).stars, 1))
    home = next(star for star in stars if star.home_of)
    return PlayerView(
        campaign="Green Pond",
        side=PHROG,
        stars=stars,
        zones=tuple(zone for zone in galaxy(seed).zones if zone.kind.impassable),
        stocks=(Stock(PHROG, home.place, 700 * 4), Stock(PHROG, None, 0)),
        letter=Letter("lily-pad-7", DiceProof(key_hash(KEY)), 8, "1 May", email="phrog@example.org"),
    )


def referees(seed=1):
    stars = [
        known(n, star, home_of=star.home_of, owner=star.home_of)
        for n, star in enumerate(galaxy(seed).stars, 1)
    ]
    return PlayerView(campaign="Green Pond", side=None, stars=tuple(stars), zones=galaxy(seed).zones)


def battle_turn(week, square, turn):
    dice = Dice(KEY, [words for _, words in WORDS], typed={"week 2 damage": 4}).within(f"week {week}")
    shark = Ship.new(PHROG, 1, SHIP_TYPES["Shark"])

    def board(turns):
        counters = (
            Counter(PHROG, 1, Size.POISONS, (10 + 5 * turns, 30), 90, shark),
            Counter(TODE, 1, Size.ROYALTY, (55, 36), most_guns=4),
        )
        return BattleView(
            PHROG, Layout(stars=((40, 40),), planets=((40, 46),)), turns, counters, square=square
        )

    start, end = (board(turns).counters[0].at for turns in (turn, turn + 1))
    log = (
        LogEntry(Phase.FIRE, "10.2", "#1 (Shark) fires 6 guns at contact 1.", (dice.roll("hits"),)),
        LogEntry(Phase.FIRE, "10.3", "Contact 1 is hit.", (dice.roll("damage"),)),
    )
    tracks, shots = (Track(PHROG, (start, end)),), (Shot(PHROG, end, (55, 36), 6),)
    return TurnRecord(board(turn), board(turn + 1), tracks, shots, log, replotted=week == 2)


@cache
def midgame(ships=40, per_fleet=5):
    """Mailing 1, of weeks 1 and 2, with some of everything that a report can hold."""
    view, chance = opening(), random.Random(5)
    near = sorted(view.stars, key=lambda star: distance(star.at, view.home.at))
    stars = {star.number: star for star in view.stars}
    for rank, star in enumerate(near[1:60]):
        owner = PHROG if rank < 30 else TODE if rank % 5 == 0 else None
        facts = {"kind": star.kind or StarKind.NUMBERED, "production": star.production or 1}
        stars[star.number] = replace(
            star, seen=1 + rank % 2, owner=owner, gu=rank % 3 if owner else 0, **facts
        )
    site = near[36]
    cards = System(((40, 46),), (40, 46), ("A", "K", "A"), by_hand=True)
    stars[site.number] = replace(stars[site.number], system=cards)
    fleets, voyages, outlooks, arrivals = [], [], [], []
    space = terrain(galaxy().impassable)
    for index in range(ships // per_fleet):
        start, goal = chance.sample(near[: 40 + ships // 15], 2)
        way, name = space.route(start.at, goal.at), f"Convoy {index + 1}"
        numbers = range(index * per_fleet + 1, (index + 1) * per_fleet + 1)
        crew = [
            Ship.new(PHROG, n, SHIP_TYPES[chance.choice(["Moa", "Shark", "Cargo Ship"])]) for n in numbers
        ]
        half = len(way) // 2
        standing = Standing(OnMeeting(Option.RETREAT)) if index % 2 else Standing()
        fleets.append(Fleet(PHROG, name, way[half], crew, [GoTo(goal.place), GoHome()], standing=standing))
        voyages.append(Voyage(PHROG, name, (start.at, *way[: half + 1])))
        outlooks.append(Outlook(name, tuple(way[half + 1 :]), ((goal.place, 4), (view.home.place, 9))))
        arrivals.append(Event(1, EventKind.ARRIVAL, "7.2", f"{name} reached {start.place.label}.", PHROG))
    gains = [
        Event(2, EventKind.STAR_GAINED, "6.2", f"{s.place.label} is yours.", PHROG, s.at) for s in near[1:31]
    ]
    failures = [
        Event(1, EventKind.ORDER_FAILED, "5.2", f"Too little money for {n} Sharks.", PHROG, line=n)
        for n in range(7, 14)
    ]
    tie = Dice(KEY, [words for _, words in WORDS]).roll("week 1 tie")
    others = (
        Event(1, EventKind.BUILD, "5.2", "Built 2 Moa for 24 MT.", PHROG, mt=-96, ships=2),
        Event(1, EventKind.MEETING, "8.1", "Convoy 1 met the enemy.", PHROG, site.at, rolls=(tie,)),
        Event(1, EventKind.PRODUCTION, "5.1", "Your stars produced 5¼ MT.", PHROG, mt=21),
    )
    turns = [battle_turn(week, site.at, week - 1) for week in (1, 2)]
    x, y = view.home.at
    proof = DiceProof(key_hash(derive(b"secret", "mailing 2")), KEY.hex(), key_hash(KEY), WORDS)
    return replace(
        view,
        mailing=1,
        week=3,
        stars=tuple(stars.values()),
        zones=(
            *view.zones,
            Zone(ZoneKind.ASTEROIDS, ((x + 2, y + 3),)),
            Zone(ZoneKind.GRABBER, ((x - 3, y),)),
        ),
        fleets=tuple(fleets),
        next_ship=ships + 1,
        piles=(Pile((x + 4, y - 2), gu=3, drifting=True),),
        recurring=(Recurring(1, Build(((1, "Shark"),), when_affordable=True), 3),),
        contacts=(Contact(turns[-1].after, fighting=True),),
        sightings=(Sighting(2, site.at, TODE, (Size.ROYALTY,)),),
        weeks=(
            WeekRecord(1, (*failures, *arrivals, *others), tuple(voyages), (turns[0],)),
            WeekRecord(2, tuple(gains), (), (turns[1],)),
        ),
        outlooks=tuple(outlooks),
        letter=replace(
            view.letter, dice=sealed(proof), press=("Surrender, Phrog.",), note="I am away in May."
        ),
    )


def mailed(*entries, side=PHROG, phrog="", tode="", weeks=1, **keys):
    """A side's view of one mailing that the engine has played."""
    game = Game(*entries, **keys).play(phrog, tode, weeks)
    records = tuple(journal.record(side) for journal in game.journals)
    return replace(game.view(side), weeks=records, letter=opening().letter)


def with_letter(view, **changes):
    return replace(view, letter=replace(view.letter, **changes))


def pages(data):
    return pdfplumber.open(BytesIO(data)).pages


def flowed(text):
    return " ".join(text.split())


def printed(data):
    """All the words of a PDF, as one line."""
    return flowed(" ".join(page.extract_text() for page in pages(data)))


def text_of(view):
    return outline_text(report_outline(view, view.letter))


def page_words(data):
    page = re.sub(r"<(script|style).*?</\1>", "", data.decode(), flags=re.DOTALL)
    return flowed(html.unescape(re.sub("<[^>]*>", " ", page)))


def renderings(packed):
    """The report's words as each of its three forms shows them."""
    text = re.sub(r"(?m)^(\*\*|  \|) ", "", packed["report.txt"].decode())
    return [flowed(text), printed(packed["report.pdf"]), page_words(packed["report.html"])]
