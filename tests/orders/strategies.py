"""Hypothesis strategies for orders that a side with a given gazetteer may validly write.

`orders(gazetteer)` gives records and `sheets(gazetteer)` whole texts. Counts are small and new fleets'
names are few, so that orders meet one another when a campaign plays them.
"""

from hypothesis import strategies as st
from msgspec import structs

from workbench.orders import areas as a
from workbench.orders import combat as b
from workbench.orders import conditions as c
from workbench.orders import sheet as s
from workbench.orders import tasks as t
from workbench.orders.places import place_at
from workbench.orders.ships import Pick, Sort
from workbench.orders.standing import OnMeeting, Option, Standing
from workbench.orders.wording import say
from workbench.rules.ships import SHIP_TYPES, Cargo, Size
from workbench.rules.sides import Side
from workbench.space.layout import Game
from workbench.space.squares import CHART_HEIGHT, CHART_WIDTH, Direction

NEW_NAMES = ("Van", "Search and Destroy", "Ωμέγα", "<b>Rear</b>", "=1+1", 'The "Best"; no. 1', "Build Up")

counts = st.integers(1, 8)
cargoes = st.sampled_from(Cargo)


def built(record, *parts, **named):
    """Like `st.builds`, but plainly empty if the side has nothing that a part could name."""
    empty = any(part.is_empty for part in (*parts, *named.values()))
    return st.nothing() if empty else st.builds(record, *parts, **named)


def optional(strategy):
    return st.none() | strategy


def several(strategy, most=3, least=1, unique=False):
    if strategy.is_empty:
        return st.nothing() if least else st.just(())
    return st.lists(strategy, min_size=least, max_size=most, unique=unique).map(tuple)


def evenly(strategies):
    """Each as often as another, however many branches it has."""
    return st.integers(0, len(strategies) - 1).flatmap(lambda index: strategies[index])


def among(items):
    return st.sampled_from(items) if items else st.nothing()


def stars(gazetteer, yards_only=False):
    return among(
        [place_at(x.at, x.number, x.name) for x in gazetteer.stars if x.may_be_yard or not yards_only]
    )


def places(gazetteer):
    charted = {star.at: place_at(star.at, star.number, star.name) for star in gazetteer.stars}
    squares = st.tuples(st.integers(1, CHART_WIDTH), st.integers(1, CHART_HEIGHT))
    return stars(gazetteer) | squares.map(lambda square: charted.get(square) or place_at(square))


def areas(gazetteer):
    corners = st.tuples(places(gazetteer), places(gazetteer))
    return st.one_of(
        corners.map(lambda pair: a.rectangle(*pair)),
        built(a.Within, st.integers(0, 60), places(gazetteer)),
        built(a.Beyond, st.sampled_from(Direction), place=places(gazetteer)),
        built(a.Beyond, st.sampled_from(list(Direction)[::2]), st.integers(0, CHART_WIDTH)),
    )


def legs(game=Game.SQUARES):
    if game is Game.TABLE:
        return built(b.Bearing, st.integers(0, 359), st.integers(1, 500))
    ways = [way for way in Direction if game is Game.SQUARES or way not in "EW"]
    return built(b.Leg, st.sampled_from(ways), counts)


def conditions(gazetteer, on_meeting=False):
    fleets, star, place = among(gazetteer.fleets), stars(gazetteer), places(gazetteer)
    own_facts = st.one_of(
        st.just(c.Outnumbered()),
        built(c.EnemyLooks, st.sampled_from(c.Look)),
        built(c.FleetIs, st.just(""), st.sampled_from([c.Plight.DAMAGED, c.Plight.IN_BATTLE])),
        built(c.FleetCarries, st.just(""), counts),
        built(c.FleetAt, st.just(""), place),
    )
    facts = st.one_of(
        built(c.FleetCarries, fleets, st.integers(0, 9)),
        built(c.StarIs, star, st.sampled_from(c.Allegiance)),
        built(c.StarHasMore, star, st.integers(0, 9)),
        built(c.FleetAt, fleets, place),
        built(c.FleetIs, fleets, st.sampled_from(c.Plight)),
        st.just(c.EnemySeen()),
        built(c.EnemySeen, st.integers(0, 60), place),
        built(c.MoneyAt, st.integers(0, 8000), stars(gazetteer, yards_only=True)),
        built(c.EnemyHas, st.sampled_from(Size), counts, st.booleans()),
        built(c.WeekReached, st.integers(1, 40)),
        built(c.EnemyIs, st.sampled_from(Side)),
        built(
            c.ContactIs,
            among(gazetteer.contacts) | st.sampled_from(c.Contacts),
            st.sampled_from(c.ContactState),
        ),
        built(c.ContactWithin, among(gazetteer.contacts) | st.just(c.Contacts.ANY), st.integers(0, 70)),
        *([own_facts] if on_meeting else []),
    )

    def joined(inner):
        parts = several(inner, least=2)
        return built(c.Not, inner) | built(c.AllOf, parts) | built(c.AnyOf, parts)

    depths = [facts, facts, joined(facts), joined(facts | joined(facts))]
    return evenly(depths)


def tasks(gazetteer):
    plain = plain_tasks(gazetteer)
    held = plain.filter(lambda task: task != t.Repeat())
    hung = built(
        t.OnlyIf, conditions(gazetteer, on_meeting=True), several(held, 2), several(held, 1, least=0)
    )
    return evenly([plain] * 9 + [hung])


def plain_tasks(gazetteer):
    fleets, place = among(gazetteer.fleets), places(gazetteer)
    choice = counts, several(areas(gazetteer) | built(a.Outside, areas(gazetteer)), 2, least=0), st.booleans()
    return st.one_of(
        built(t.GoTo, place, several(place, 2, least=0)),
        st.sampled_from([t.GoHome(), t.Repair(), t.Stop(), t.Repeat(), t.Unload()]),
        built(t.Move, several(legs())),
        built(t.Explore, several(place)),
        built(t.ExploreNearest, *choice),
        built(t.TakeNearest, *choice),
        built(t.GarrisonNearest, *choice, counts),
        built(t.Take, several(stars(gazetteer))),
        built(t.Garrison, several(stars(gazetteer)), counts),
        built(t.GoToNearest, st.sampled_from(t.Facility)),
        built(t.WaitFor, fleets),
        built(t.WaitOn, conditions(gazetteer, on_meeting=True)),
        built(t.Escort, fleets),
        built(t.Colonise, several(stars(gazetteer))),
        built(t.ColoniseNearest, *choice),
        built(t.Load, cargoes, optional(counts)),
        built(t.Unload, cargoes, optional(counts)),
        built(t.Give, cargoes, counts, fleets),
        built(t.Land, cargoes, counts),
        built(t.Land, st.sampled_from([Cargo.GU, Cargo.SGU])),
        built(t.Wait, counts),
        built(t.WaitUntil, st.integers(1, gazetteer.week + 8)),
        built(t.Join, fleets),
        built(t.Follow, fleets),
        built(t.GoToFleet, fleets),
        built(t.Tow, among(gazetteer.ships)),
        built(t.PayRansom, fleets),
        built(t.Intercept, optional(among(gazetteer.contacts))),
        built(t.Patrol, several(place)),
    )


def plain_guidelines(gazetteer):
    simple = [
        b.Stance.CLOSE,
        b.Stance.FLEE,
        b.Stance.HOLD_POSITION,
        b.Stance.GUARD_PLANET,
        b.Stance.BREAK_OFF,
    ]
    manoeuvres = st.one_of(
        built(b.Manoeuvre, st.sampled_from(simple)),
        built(b.Manoeuvre, st.just(b.Stance.KEEP_RANGE), st.integers(0, 70)),
        built(b.Manoeuvre, st.just(b.Stance.KEEP_RANGE), st.integers(0, 30), up_to=st.integers(31, 70)),
        built(b.Manoeuvre, st.just(b.Stance.ESCORT), fleet=among(gazetteer.fleets)),
    )
    return (
        built(
            b.Guidelines,
            optional(manoeuvres),
            optional(built(b.GunShare, st.integers(0, 100), st.booleans())),
            optional(st.sampled_from(b.Priority) | among(gazetteer.contacts)),
            optional(st.booleans()),
            optional(st.sampled_from(b.BeamUse)),
            optional(st.integers(0, 100)),
            optional(st.booleans()),
            optional(st.booleans()),
            optional(st.integers(0, 8)),
            optional(st.integers(0, 8)),
            optional(st.integers(0, 8)),
        )
        .map(one_withdrawal)
        .filter(lambda given: given != b.Guidelines())
    )


def one_withdrawal(given):
    return given if given.withdraw_at is None else structs.replace(given, withdraw_factor=None)


def guidelines(gazetteer):
    plain, condition = plain_guidelines(gazetteer), conditions(gazetteer, on_meeting=True)
    simple = built(b.GuidelineCase, condition, plain, optional(plain))
    chained = built(b.GuidelineCase, condition, plain, built(b.Guidelines, cases=several(simple, 1)))
    return evenly([plain, plain, built(structs.replace, plain, cases=several(simple | chained, 2))])


def standings(gazetteer):
    options = st.sampled_from(Option)
    meetings = built(OnMeeting, options) | built(
        OnMeeting, options, conditions(gazetteer, on_meeting=True), optional(options)
    )
    refuges = built(t.GoTo, places(gazetteer)) | st.sampled_from([t.GoHome(), t.GoToNearest(t.Facility.YARD)])
    flights = built(OnMeeting, st.just(Option.RETREAT), refuge=refuges)
    meetings |= flights | built(OnMeeting, options, conditions(gazetteer, on_meeting=True), or_else=flights)
    return built(
        Standing,
        optional(meetings),
        optional(st.booleans()),
        optional(guidelines(gazetteer)),
        st.booleans(),
        several(areas(gazetteer), 2, least=0),
        st.booleans(),
        several(areas(gazetteer), 1, least=0),
        st.booleans(),
    ).filter(lambda given: given != Standing())


def plots(gazetteer):
    contacts = among(gazetteer.contacts)
    spots = st.tuples(st.integers(1, 80), st.integers(1, 80))
    return built(
        b.Plot,
        optional(several(legs(gazetteer.game), least=0)),
        optional(st.integers(0, 12)),
        optional(several(built(b.Volley, contacts, optional(counts)), least=0)),
        optional(several(contacts, least=0, unique=True)),
        optional(several(built(b.Swing, contacts, spots), least=0)),
        optional(st.booleans()),
        optional(st.just(0) | among(gazetteer.ships)),
        optional(st.booleans()),
        optional(st.integers(0, 8)),
        optional(st.booleans()),
        optional(st.sampled_from(Direction)),
    )


def ships(gazetteer):
    numbers = several(among(gazetteer.ships), most=4, unique=True)
    picks = built(Pick, st.sampled_from(list(SHIP_TYPES))) | built(Pick, sort=st.sampled_from(Sort))
    some = built(structs.replace, picks, count=optional(st.integers(1, 3)))
    part = built(s.Ships, among(gazetteer.fleets), pick=optional(some))
    whole = built(s.Ships, among(gazetteer.fleets))
    narrowed = built(structs.replace, picks, idle=st.booleans(), but=several(whole, 2, least=0, unique=True))
    return st.one_of(
        built(s.Ships, pick=narrowed),
        built(s.Ships, among(gazetteer.fleets), each=st.booleans()),
        built(s.Ships, numbers=numbers, each=st.booleans()),
        st.just(s.Ships()),
        built(s.Ships, pick=picks, each=st.booleans()),
        built(structs.replace, part, each=st.booleans()),
        several(part, least=2, unique=True).map(lambda parts: structs.replace(parts[0], others=parts[1:])),
    )


def to_ships(gazetteer):
    who, standing = ships(gazetteer), standings(gazetteer)
    steps = tasks(gazetteer).filter(lambda task: task != t.Repeat())
    return st.one_of(
        built(s.ToShips, who, several(tasks(gazetteer), most=4), afterwards=st.booleans()),
        built(s.ToShips, who, st.tuples(steps, st.just(t.Repeat())), loop=several(steps)),
        built(s.ToShips, who, several(tasks(gazetteer), least=0), standing),
        built(s.ToShips, who, skip=several(places(gazetteer)), carry_on=st.booleans()),
        built(s.ToShips, who, like=built(s.Ships, among(gazetteer.fleets))),
        built(s.ToShips, who, st.just(()), optional(standing), plots(gazetteer)),
    )


def to_side(gazetteer, may_concede=True):
    yard = optional(stars(gazetteer, yards_only=True))
    names = st.sampled_from(NEW_NAMES + gazetteer.fleets)
    types = st.sampled_from(["Spy", "Moa", "Cargo Ship", "Shark"]) | st.sampled_from(list(SHIP_TYPES))
    dear = st.sampled_from(["Shark", "Albatross", "Pharoah's Curse"])
    numbers = several(among(gazetteer.ships), unique=True)
    return st.one_of(
        built(s.Build, several(st.tuples(st.integers(1, 3), types), 2), yard, optional(names), st.booleans()),
        built(
            s.Build,
            st.tuples(st.tuples(st.just(1), types)),
            yard,
            optional(names),
            st.just(True),
            st.just(True),
        ),
        built(s.Build, st.tuples(st.tuples(st.just(1), dear)), yard, optional(names), as_many=st.just(True)),
        built(s.Form, names, st.just(()), ships(gazetteer).filter(lambda who: who.fleet and not who.each)),
        built(s.Buy, cargoes, counts, yard),
        built(s.LandAtYard, cargoes, counts, yard),
        built(s.Form, names, numbers),
        built(s.Rename, among(gazetteer.fleets), names),
        built(s.SplitFleet, among(gazetteer.fleets), st.integers(2, 3)),
        built(s.PayAndroidStars, st.booleans()),
        built(s.Scuttle, ships(gazetteer)),
        built(s.Cancel, among(gazetteer.recurring)),
        *([st.just(s.Concede())] if may_concede else []),
    )


def orders(gazetteer, may_concede=True):
    side, addressed = to_side(gazetteer, may_concede), to_ships(gazetteer)
    simple = evenly([side, addressed])
    conditional = built(s.If, conditions(gazetteer), simple, optional(simple))
    recurring = built(s.Every, st.integers(1, 4), simple | conditional)
    lasting = built(s.If, conditions(gazetteer), simple, lasts=st.just(True))
    kinds = [simple, simple, simple, simple, conditional | lasting, recurring]
    return evenly(kinds)


def sheets(gazetteer, most=8, weeks=4):
    """The text of orders with no header, spread over the mailing's first weeks. Nobody concedes."""
    dated = st.tuples(st.integers(0, weeks - 1), orders(gazetteer, may_concede=False))

    def text(lines):
        return "".join(f"week {gazetteer.week + n}:\n{say(order, gazetteer.game)}\n" for n, order in lines)

    return st.lists(dated, max_size=most).map(text)
