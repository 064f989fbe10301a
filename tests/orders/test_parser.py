import pytest

from tests.orders.pond import PHROG, POND, RANA, SAMPLE, TADPOLE, meaning, order, orders, star
from workbench.orders import combat as b
from workbench.orders import conditions as c
from workbench.orders import sheet as s
from workbench.orders import tasks as t
from workbench.orders.parser import parse, read_header
from workbench.orders.places import Place
from workbench.orders.standing import OnMeeting, Option, Standing
from workbench.rules.ships import Cargo, Size
from workbench.rules.sides import Side
from workbench.space.layout import Game
from workbench.space.squares import Direction as D

GU, SGU, DOCK = Cargo
SQUARE = Place((88, 140), "(88,140)")
OURS = c.StarIs(RANA, c.Allegiance.OURS)
LOST = c.FleetIs("Guard", c.Plight.LOST)


def test_the_header_weeks_and_notes():
    sheet = parse(SAMPLE, POND).sheet
    header = s.Header("Green Pond", Side.PHROG, 3, "lily-pad-7", "any words you like")
    assert sheet.header == read_header(SAMPLE) == header
    assert [line.week for line in sheet.lines] == [None] * 9 + [14, 14]
    assert sheet.lines[0].number == 7
    assert sheet.press == ("Surrender, Tode.",)
    assert sheet.to_referee[0].startswith("I am away in May")


def test_a_header_with_comments_and_empty_notes_gives_no_orders():
    text = "Side: phrog\nDice:\n\n// Guard: go home\n# build 1 Moa\nPress:\nReferee:\nend\n"
    assert meaning(text) == (s.Header(side=Side.PHROG), [], (), ())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("build 2 Moa, 1 Spy", s.Build(((2, "Moa"), (1, "Spy")))),
        ("BUILD a shark & two Moas and 3 x Spies", s.Build(((1, "Shark"), (2, "Moa"), (3, "Spy")))),
        ("build Moa x3, 2×DR, an A", s.Build(((3, "Moa"), (2, "Dreadnought"), (1, "Alpha")))),
        ("build 1 SP", s.Build(((1, "Spartan"),))),
        ("build 2 400, 4 00, 1 type 2", s.Build(((2, "Super Cargo Ship"), (4, "Spy"), (1, "Moa")))),
        ("build 1 Sabre, 1 GG10", s.Build(((1, "Saber"), (1, "Garbage Gulper")))),
        ("build 1 Pharoah’s Curse", s.Build(((1, "Pharoah's Curse"),))),
        ("build 2 B as Van at Tadpole.", s.Build(((2, "Beta"),), TADPOLE, "Van")),
        ("build 1 Moa at 20,20 as Old Van when affordable", s.Build(((1, "Moa"),), PHROG, "Old Van", True)),
        ("buy 8 GU", s.Buy(GU, 8)),
        ("build a Repair Dock at Tadpole", s.Buy(DOCK, 1, TADPOLE)),
        ("land 1 Super Goodie Unit at Phrog", s.LandAtYard(SGU, 1, PHROG)),
        ("every 4 weeks buy 2 GU", s.Every(4, s.Buy(GU, 2))),
        ("form Van from #1, #4–6 and #9", s.Form("Van", (1, 4, 5, 6, 9))),
        ("rename guard 2 to “Rear: left”", s.Rename("Guard 2", "Rear: left")),
        ("pay Android stars to Android", s.PayAndroidStars(True)),
        ("pay android stars to the pool", s.PayAndroidStars(False)),
        ("scuttle #7-12", s.Scuttle(s.Ships(numbers=(7, 9, 12)))),
        ("concede // enough", s.Concede()),
        ("- cancel 3", s.Cancel(3)),
        ("if Rana is ours, then concede", s.If(OURS, s.Concede())),
        ("Guard: if Rana is ours then stop", s.If(OURS, s.ToShips(s.Ships("Guard"), (t.Stop(),)))),
    ],
)
def test_orders_to_the_side(text, expected):
    assert order(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("go to 88,140", [t.GoTo(SQUARE)]),
        ("go to (26, 20) via 88,140", [t.GoTo(RANA, (star(88), star(140)))]),
        ("go to star 217 then go home", [t.GoTo(star(217)), t.GoHome()]),
        ("goto 3, and then repair", [t.GoTo(RANA), t.Repair()]),
        ("move N3 NE2 E", [t.Move((b.Leg(D.N, 3), b.Leg(D.NE, 2), b.Leg(D.E, 1)))]),
        ("move 3 north, 2 south-west", [t.Move((b.Leg(D.N, 3), b.Leg(D.SW, 2)))]),
        ("explore 88, (88,140) and Rana and stop", [t.Explore((star(88), SQUARE, RANA)), t.Stop()]),
        ("explore nearest 6; colonize the two nearest stars", [t.ExploreNearest(6), t.ColoniseNearest(2)]),
        ("Colonize 217 & rana", [t.Colonise((star(217), RANA))]),
        ("load 4GU and an SGU; load full", [t.Load(GU, 4), t.Load(SGU, 1), t.Load(GU)]),
        ("unload; unload all SGU; unload 2 GU", [t.Unload(), t.Unload(SGU), t.Unload(GU, 2)]),
        ("give 2 GU to Guard 2", [t.Give(GU, 2, "Guard 2")]),
        ("land enough GU; land Repair Dock", [t.Land(GU), t.Land(DOCK, 1)]),
        ("land 3 GU at Rana", [t.GoTo(RANA), t.Land(GU, 3)]),
        ("wait 2 weeks; wait until week 20;", [t.Wait(2), t.WaitUntil(20)]),
        ("join guard; follow the Convoy; tow #9", [t.Join("Guard"), t.Follow("Convoy"), t.Tow(9)]),
        ("pay ransom for Guard", [t.PayRansom("Guard")]),
        ("intercept; intercept contact 2", [t.Intercept(), t.Intercept(2)]),
        ("patrol home, 140; repeat", [t.Patrol((PHROG, star(140))), t.Repeat()]),
    ],
)
def test_tasks(text, expected):
    assert order(f"Convoy: {text}") == s.ToShips(s.Ships("Convoy"), tuple(expected))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Tadpole is enemy", c.StarIs(TADPOLE, c.Allegiance.ENEMY)),
        ("Tadpole is in battle", c.FleetIs("Tadpole", c.Plight.IN_BATTLE)),
        ("(26,20) is not ours", c.Not(OURS)),
        ("217 has more than 3 GU", c.StarHasMore(star(217), 3)),
        ("Guard is at 88,140", c.FleetAt("Guard", SQUARE)),
        ("enemy seen", c.EnemySeen()),
        ("enemy seen within 10 of Rana", c.EnemySeen(10, RANA)),
        ("1,200.25 MT at Phrog", c.MoneyAt(4801, PHROG)),
        ("Rana is ours or not Guard is lost and Rana is ours", c.AnyOf((OURS, c.AllOf((c.Not(LOST), OURS))))),
        (
            "(Rana is ours or Guard is lost) and 2 MT at 1",
            c.AllOf((c.AnyOf((OURS, LOST)), c.MoneyAt(8, PHROG))),
        ),
    ],
)
def test_conditions(text, expected):
    assert order(f"if {text} then concede").condition == expected


@pytest.mark.parametrize("option", Option)
def test_8_3_each_option_has_its_words(option):
    assert order(f"all: on meeting {option}") == s.ToShips(s.Ships(), standing=Standing(OnMeeting(option)))


def test_8_3_an_option_may_depend_on_the_enemy():
    said = order("Guard: on meeting retreat if enemy has Light Cruiser or larger or outnumbered, else attack")
    condition = c.AnyOf((c.EnemyHas(Size.LIGHT_CRUISER), c.Outnumbered()))
    assert said.standing.on_meeting == OnMeeting(Option.RETREAT, condition, Option.ATTACK)


def test_9_7_guidelines_share_a_line_with_tasks():
    said = order(
        "Guard: in battle keep range 40, guns 60% and capture, land 2 GU; target contact 2; land 1 GU"
    )
    keep = b.Manoeuvre(b.Stance.KEEP_RANGE, 40)
    assert said.standing.guidelines == b.Guidelines(keep, b.GunShare(60, True), 2, True, land_gu=2)
    assert said.tasks == (t.Land(GU, 1),)


def test_standing_orders_can_be_taken_back():
    assert order("Guard: never pay ransoms; in battle defaults").standing == Standing(None, False, None, True)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("plot E5 NE2; guns 6", b.Plot((b.Leg(D.E, 5), b.Leg(D.NE, 2)), 6)),
        ("fire 4 at contact 1; fire at contact 2", b.Plot(fire=(b.Volley(1, 4), b.Volley(2)))),
        (
            "plot none; hold contact 1; swing contact 1 to (40,40)",
            b.Plot((), hold=(1,), swings=(b.Swing(1, (40, 40)),)),
        ),
        ("tow #3; hold fire; land 2 GU", b.Plot(fire=(), tow=3, land_gu=2)),
        ("take off; lay offal; capture", b.Plot(capture=True, lay_offal=True, take_off=True)),
        ("guns 0", b.Plot(guns=0)),
        ("leave W", b.Plot(leave=D.W)),
    ],
)
def test_9_1_plots(text, expected):
    assert order(f"#4: {text}") == s.ToShips(s.Ships(numbers=(4,)), plot=expected)


def test_14_on_the_table_a_leg_is_degrees_and_inches():
    plot = order("#4: plot 45° 2.5” 90 deg 1½ in; swing contact 1 to (10.5,3)", game=Game.TABLE).plot
    assert plot == b.Plot((b.Bearing(45, 250), b.Bearing(90, 150)), swings=(b.Swing(1, (1050, 300)),))


@pytest.mark.parametrize(
    "name",
    ["Old Guard", "Στόλος", "Флот 1", "Łódź", "<b>x</b>", "</script>", "=SUM(1,2)", "Tom & Jerry", "A&amp;B",
     "Bob's", "If Only", "Week Enders", "All Stars", '<a href="http://x">', "Hit and Run", "Ready to Go"],
)  # fmt: skip
def test_4_3_a_name_comes_out_as_typed_and_matches_in_any_case(name):
    text = f"{name.upper()}: go home\nGuard: follow {name.lower()}; stop\nbuild 1 Moa as {name}"
    first, second, build = orders(text)
    assert (first.ships.fleet, second.tasks[0].fleet, build.fleet) == (name, name, name)


def test_4_3_orders_may_name_what_they_will_make():
    text = """Eyes 3: stop\n#16: stop\nFleet 16: stop\nC: stop\nrename B to C\nrename A to B
              each eyes: stop\nbuild 4 Spy as Eyes\nform A from #13\neach Scouts: stop\nTadpole: stop"""
    addressed = [said.ships for said in orders(text) if isinstance(said, s.ToShips)]
    assert addressed == [
        s.Ships("Eyes 3"), s.Ships(numbers=(16,)), s.Ships("Fleet 16"), s.Ships("C"),
        s.Ships("Eyes", each=True), s.Ships("Scouts", each=True), s.Ships("Tadpole"),
    ]  # fmt: skip


def test_a_week_line_may_carry_its_first_order():
    assert meaning("Week 10: concede\ncancel 1")[1] == [(10, s.Concede()), (10, s.Cancel(1))]


def test_a_note_keeps_its_signs_and_loses_its_comment():
    sheet = parse("Press: “We’re #1” — see http://example.org/#top </script> // secret", POND).sheet
    assert sheet.press == ("“We’re #1” — see http://example.org/#top </script>",)
