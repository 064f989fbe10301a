"""What the page's script works out for itself must be what the engine does."""

import random
import re

import pytest
from msgspec.structs import replace

from tests.browser.order_page.page import MARKUP, opened, written
from tests.post.views import PHROG, TODE, galaxy, midgame, with_letter
from workbench.advice.check import check
from workbench.intel.battles import BattleView, Counter
from workbench.intel.fleets import Fleet
from workbench.intel.view import Contact, Pile, Recurring, Stock
from workbench.orders.sheet import Build, Every
from workbench.post.report.client.phrases import phrases
from workbench.rules.money import mt_text
from workbench.rules.odds import odds_row
from workbench.rules.ships import SHIP_TYPES, Ship, Size
from workbench.space.boards import board_for
from workbench.space.layout import Layout
from workbench.space.legs import Leg
from workbench.space.squares import Direction, distance, on_chart, square_text
from workbench.space.zones import Zone, ZoneKind

CARRIERS = [design for design in SHIP_TYPES.values() if design.hold >= 4 and design.speed >= 4]


def understood(view, text):
    checked = check(view, text, vouched=True)
    assert checked.errors == ()
    return checked


def hazardous(chance):
    """Mid-game, with patches of every kind of hazard known all over the chart."""
    view, zones = midgame(), []
    taken = {*galaxy().impassable, *galaxy().numbers}
    for kind, patches, side in (
        (ZoneKind.ASTEROIDS, 90, 6),
        (ZoneKind.GRABBER, 30, 2),
        (ZoneKind.DOMAIN, 30, 9),
    ):
        corners = [(chance.randint(1, 170), chance.randint(1, 220)) for _ in range(patches)]
        squares = {(x + dx, y + dy) for x, y in corners for dx in range(side) for dy in range(side // 2 + 1)}
        squares = {at for at in squares if on_chart(at) and (at not in taken or kind is ZoneKind.DOMAIN)}
        zones.append(Zone(kind, tuple(sorted(squares - galaxy().impassable))))
    walls = tuple(zone for zone in view.zones if zone.kind.impassable)
    return replace(view, zones=(*walls, *zones), fleets=(), outlooks=(), contacts=(), recurring=(), weeks=())


def voyage(chance, view, free):
    """A start, and tasks of every kind whose weeks the page foresees. No two fleets settle one star."""
    start = chance.choice(view.stars).at if chance.random() < 0.7 else view.home.at
    grabbers = {at for zone in view.zones if zone.kind is ZoneKind.GRABBER for at in zone.squares}
    closed, tasks, here = galaxy().impassable | grabbers, ["load full"] * (start == view.home.at), start
    for _ in range(3):
        near = sorted(view.stars, key=lambda star: distance(star.at, here))[1:25]
        star, square = (
            chance.choice(near),
            (here[0] + chance.randint(-20, 20), here[1] + chance.randint(-20, 20)),
        )
        verb = chance.choice(["go to", "explore", "colonise", "take", "garrison", "square", "wait", "land"])
        if verb == "square" and on_chart(square) and square not in closed:
            tasks.append(f"go to {square_text(here := square)}")
            continue
        if verb in ("colonise", "take", "garrison", "land") and star.at in free:
            free.remove(star.at)
            words = {"garrison": "garrison {} with 3 GU", "land": "go to {}; land 1 GU"}.get(
                verb, verb + " {}"
            )
        else:
            words = {"wait": f"wait {chance.randint(1, 2)}; go to {{}}", "explore": "explore {}"}.get(
                verb, "go to {}"
            )
        tasks.append(words.format(star.place.label))
        here = star.at
    tasks += ["go to nearest yard"] * (distance(here, view.home.at) < 50)
    if chance.random() < 0.3:
        x, y = min(160, (start[0] + here[0]) // 2), min(210, (start[1] + here[1]) // 2)
        tasks.append(
            chance.choice([f"avoid within 12 of ({x},{y})", f"avoid ({x},{y}) to ({x + 9},{y + 3})"])
        )
    return start, "; ".join(tasks)


def first_calls(arrivals):
    """Beyond the mailing, the forecast gives only the first arrival at each place."""
    places = [arrival.partition(" in week")[0] for arrival in arrivals]
    return [arrivals[places.index(place)] for place in dict.fromkeys(places)]


def test_7_2_arrival_weeks_and_routes_equal_the_forecasts_for_200_seeded_fleets(browser, tmp_path):
    chance = random.Random(16)
    view = hazardous(chance)
    free, fleets, lines = {star.at for star in view.stars}, [], ["all: avoid (60,60) to (100,64)"]
    for number in range(1, 201):
        start, tasks = voyage(chance, view, free)
        cargo = chance.choice([{"gu": 0}, {"gu": 2}, {"gu": 4}, {"gu": 4}, {"sgu": 1}])
        ship = replace(Ship.new(PHROG, number, chance.choice(CARRIERS)), **cargo)
        fleets.append(Fleet(PHROG, f"F{number}", start, [ship]))
        lines.append(f"F{number}: {tasks}")
    view = replace(view, fleets=tuple(fleets), next_ship=201, stocks=(Stock(PHROG, view.home.place, 9000),))
    forecast = {way.fleet: way for way in understood(view, "\n".join(lines)).forecast.outlooks}
    with opened(browser, written(view, tmp_path / "report.html")) as client:
        client.draft.fill("\n".join(lines))
        shown = client.page.evaluate(
            """(names) => names.map((name) => {
                document.body.style.display = "none"
                const menu = document.getElementById("fleet")
                menu.value = name
                menu.dispatchEvent(new Event("change"))
                const all = (what) => [...document.querySelectorAll(what)]
                const points = all("#overlay .route").flatMap((line) => [...line.points].slice(1))
                return [all("#arrivals li").map((item) => item.textContent), points.map(({x, y}) => [x, y])]
            })""",
            [fleet.name for fleet in fleets],
        )
    for fleet, line, (arrivals, points) in zip(fleets, lines[1:], shown, strict=True):
        way = forecast.get(fleet.name)
        expected = [f"{place.label} in week {week}" for place, week in way.arrivals] if way else []
        assert first_calls(arrivals) == first_calls(expected), line
        # The engine also enters the corner of a diagonal on which a week ends.
        entered = iter(way.route if way else ())
        assert all((round(x / 65 + 0.5), round(0.5 - y / 65)) in entered for x, y in points), line
    assert sum(len(arrivals) for arrivals, _ in shown) > 400


def test_5_2_the_money_left_at_each_yard_is_the_forecasts(browser, tmp_path):
    chance, view = random.Random(5), with_letter(midgame(), next_weeks=1)
    stars = tuple(replace(s, owner=PHROG) if s.name in ("Tadpole", "Android") else s for s in view.stars)
    yards = [star for star in stars if star.is_yard and star.owner is PHROG]
    view = replace(
        view,
        house=replace(view.house, prices={"Moa": 7.25, "Goodie Unit": 3}),
        stars=stars,
        stocks=(*(Stock(PHROG, yard.place, 161) for yard in yards), Stock(PHROG, None, 403)),
        piles=(Pile(view.home.at, gu=3),),
        recurring=(Recurring(1, Every(2, Build(((1, "Spy"),))), 3), Recurring(2, Build(((1, "Moa"),)), 9)),
    )
    usual = (
        *("build {n} Moa at {yard}", "build 1 Shark, {n} Spies at {yard} as S{i}", "build {n} Cargo Ship"),
        *("buy {n} SGU at {yard}", "land {n} GU at {yard}", "build 2 Czar at {yard} when affordable"),
        *("build 1 Transport at {yard} as T{i}\nT{i}: load full", "build 1 King Kong", "cancel 1"),
        "every 4 weeks build {n} Moa at {yard} as E{i}",
        "build {n} Czar first at {yard} when affordable",
    )
    drafts = [
        "\n".join(
            words.format(i=i, n=chance.randint(1, 5), yard=chance.choice(yards).name)
            for i, words in enumerate(chance.sample(usual, 6))
        )
        for _ in range(12)
    ]

    def stocks(text):
        return {s.yard and s.yard.label: s.amount for s in understood(view, text).forecast.stocks}

    # The forecast's stocks are those after the week's production.
    opening = {stock.yard and stock.yard.label: stock.amount for stock in view.stocks}
    made = {name: amount - opening[name] for name, amount in stocks("cancel 1").items()}
    with opened(browser, written(view, tmp_path / "report.html")) as client:
        client.tab("Build")
        for draft in drafts:
            client.draft.fill(draft)
            left = {name: amount - made[name] for name, amount in stocks(draft).items()}
            spendable = {yard.name: left[yard.name] + left[None] * yard.kind.is_home for yard in yards}
            shown = client.page.locator("#money button").all_inner_texts()
            assert shown == [f"{name}: {mt_text(amount)}" for name, amount in spendable.items()], draft


def cluttered(chance):
    """A battle among planets and offal, in the corner of a board that has walls beside it."""
    layout = Layout(
        stars=((70, 70),), planets=((74, 72), (73, 66), (66, 75), (75, 73)), walls=((1, 0), (0, 1))
    )
    spots = [(x, y) for x in range(62, 81) for y in range(62, 81) if board_for(layout).is_open((x, y))]
    chance.shuffle(spots)
    designs = [design for design in SHIP_TYPES.values() if design.armed and design.speed]
    ours = [
        Counter(PHROG, n, design.size, spots.pop(), heading, Ship.new(PHROG, n, design), "Convoy 1")
        for n, design in enumerate(chance.sample(designs, 18), 1)
        for heading in [[None, *range(0, 360, 45)][n % 9]]
    ]
    theirs = [Counter(TODE, n, size, spots.pop()) for n, size in enumerate([Size.ROYALTY, Size.SPY] * 4, 1)]
    return BattleView(PHROG, layout, 3, (*ours, *theirs), tuple(spots[:70]), (50, 50))


@pytest.mark.parametrize("zero_defence", ["half", "top"])
def test_9_2_plot_steps_range_and_odds_equal_the_boards(browser, tmp_path, zero_defence):
    battle, view = cluttered(random.Random(zero_defence)), midgame()
    view = replace(
        view, contacts=(Contact(battle, True),), house=replace(view.house, zero_defence=zero_defence)
    )
    board, ours = board_for(battle.layout, offal=battle.offal), [c for c in battle.counters if c.ship]
    with opened(browser, written(view, tmp_path / "report.html", "Board, oddsRow, orders")) as client:
        moves, ranges, odds = client.page.evaluate(
            """() => {
                const [battle] = orders.battles, board = new Board(battle), upTo = (n) => [...Array(n).keys()]
                return [
                    battle.ships.map((ship) => board.reachable(ship)),
                    battle.ships.map(({at}) => battle.contacts.map((foe) => board.range(at, foe.at, 24))),
                    upTo(60).map((guns) => upTo(25).map((defence) => oddsRow(guns, defence)?.name ?? null)),
                ]
            }"""
        )
    for counter, ways, found in zip(ours, moves, ranges, strict=True):
        start = counter.at, counter.heading, counter.ship.points
        assert {tuple(way["at"]) for way in ways} == set(board.reachable(*start))
        for way in ways:
            walk = board.walk(*start, tuple(Leg(list(Direction)[step], 1) for step in way["path"]))
            assert (walk.fault, walk.end, walk.points) == (None, tuple(way["at"]), way["spent"])
        true = [board.range(counter.at, foe.at, 24) for foe in battle.counters if not foe.ship]
        assert [min(gap, 25) for gap in found] == [min(gap, 25) for gap in true]
    rows = [[odds_row(guns, defence, zero_defence) for defence in range(25)] for guns in range(60)]
    assert odds == [[row and row.name for row in line] for line in rows]


_RANDOM_HAND = """(turns) => {
    let seed = 16
    const random = (n) => (seed = (seed * 48271) % 2147483647) % n
    const one = (things) => things[random(things.length)]
    const [uses, shapes, drafts] = [{}, new Set(), []]
    const alike = /^(Add|Sort|Strike|Pick|Step) .*|[0-9]/g
    const nameOf = (it) => (it.ariaLabel ?? it.textContent).replace(alike, "$1")
    const isKey = (it) => it.closest("#tabs, #fleet-bar") || /^(Add|When|Build for)/.test(nameOf(it))
    const worn = (it) => (uses[nameOf(it)] ?? 0) / (isKey(it) ? 10 : 1)
    document.body.style.display = "none"
    for (let turn = 1; turn <= turns; turn++) {
        const owner = one(["ours", "enemy", "unowned"])
        const places = random(4) ? data.places.filter((place) => place.owner === owner) : orders.yards
        if (!random(4)) session.show({place: placeAt(one(places).at)})
        const parts = ":is(#pane, #choice, #fleet-bar, #tabs) :is(button, select, summary, [type=checkbox])"
        const isOffered = (it) => !it.disabled && !(it.closest("#prices") && random(25))
        const controls = [...document.querySelectorAll(parts)].filter(isOffered)
        const least = Math.min(...controls.map(worn))
        const control = one(controls.filter((control) => worn(control) <= least + 1))
        uses[nameOf(control)] = (uses[nameOf(control)] ?? 0) + 1
        if (control.options) {
            control.selectedIndex = uses[nameOf(control)] % control.options.length
            control.dispatchEvent(new Event("change"))
        } else control.click()
        const known = shapes.size
        for (const {who, clauses} of session.plan.lines) {
            for (const {is, text} of clauses) shapes.add(is === "other" ? text : is).add(who)
        }
        if (shapes.size > known || turn % 100 == 0) drafts.push(session.draft)
        if (turn % 100 == 0) session.write("")
    }
    return [drafts, [...shapes]]
}"""


def test_every_line_that_the_page_can_compose_passes_the_check(browser, tmp_path):
    """A seeded hand presses controls at random, until it has used every phrase that one of them writes."""
    view = midgame(10)
    wreck = replace(Ship.new(PHROG, 15, SHIP_TYPES["Moa"]), speed=0)
    hold = replace(Ship.new(PHROG, 11, SHIP_TYPES["Super Transport"]), gu=3)
    awkward = [MARKUP, 'go to "Rana"; then 5', "all", "Hit and Run"]
    fleets = [
        Fleet(PHROG, name, view.home.at, [replace(hold, number=number)])
        for number, name in enumerate(awkward, 11)
    ]
    fleets += [
        Fleet(PHROG, "Wreck", (9, 9), [wreck]),
        Fleet(PHROG, "Held", (8, 8), [replace(hold, number=16)], grabbed=True),
    ]
    board = view.contacts[0].board
    carrier = Counter(PHROG, 11, Size.MERCHANTS, (40, 45), None, hold, landed=True)
    contacts = (Contact(replace(board, counters=(*board.counters, carrier)), True),)
    view = replace(view, fleets=(*view.fleets, *fleets), next_ship=17, contacts=contacts)
    view = replace(view, stocks=(Stock(PHROG, view.home.place, 9000),))
    report = written(view, tmp_path / "report.html", "session, data, orders, placeAt")
    with opened(browser, report) as client:
        drafts, used = client.page.evaluate(_RANDOM_HAND, 1200)
    for draft in drafts:
        assert check(view, draft, vouched=True, forecast=False).errors == (), draft
    only_read = r"via|load|landEnough|waitUntil|buy.*|build(Later|First)?(At|As)?|avoid(Box|Side|Row|Column)"
    assert {key for key in phrases() if not re.fullmatch(only_read, key)} - set(used) == {
        "afterwards",
        "nothing",
    }
