"""A small side's names, and short ways to read orders against them."""

from msgspec import structs

from workbench.orders.gazetteer import ChartedStar, Gazetteer
from workbench.orders.parser import parse
from workbench.orders.places import Place
from workbench.rules.ships import Size

POND = Gazetteer(
    stars=(
        ChartedStar(1, (20, 20), "Phrog", may_be_yard=True),
        ChartedStar(2, (40, 30), "Tadpole", may_be_yard=True),
        ChartedStar(3, (26, 20), "Rana"),
        ChartedStar(4, (60, 60), "Hyla Cinerea"),
        *(
            ChartedStar(number, (number // 4, 100 + (number == 142)))
            for number in (60, 88, 140, 142, 145, 217, 231, 305)
        ),
    ),
    fleets=("Guard", "Guard 2", "Convoy", "Tadpole", "Scouts 1", "Scouts 2"),
    ships=(1, 2, 3, 4, 5, 6, 7, 9, 12),
    next_ship=13,
    contacts=(1, 2),
    recurring=(1, 3),
    week=9,
    home=(20, 20),
    sizes=(("Convoy", 3), ("Tadpole", 18)),
)
PHROG, TADPOLE, RANA = Place((20, 20), "Phrog"), Place((40, 30), "Tadpole"), Place((26, 20), "Rana")
WAR = structs.replace(
    POND,
    stars=POND.stars
    + tuple(
        ChartedStar(400 + n, (70 + n, 70), name, may_be_yard=True)
        for n, name in enumerate(
            ["Polliwog", "Salamander", "Caecilian", "Android", "Pirate", "Skull", "Tode"]
        )
    ),
    fleets=(*POND.fleets, "Hammer", "Invaders", "Polliwog", "Home Guard", "Wolves", "Eyes 1", "Eyes 2"),
    engaged=("Wolves", 9),
    fighting=("Wolves",),
    slowest=(("Convoy", 4),),
    contact_sizes=((1, Size.FORTRESSES), (2, Size.BIRDS)),
    squares=(("Hammer", (40, 30)),),
)
"""The same side later on: Hammer is at Tadpole, Wolves fight a Fortress and a Bird, and #9 has met them."""

SAMPLE = """\
Campaign: Green Pond
Side: Phrog
Mailing: 3
Password: lily-pad-7
Dice: any words you like

build 4 Spy at Phrog as Eyes
build 1 Super Cargo Ship, 2 Moa at Phrog as Traders

Traders: load 4 GU; colonise 217, 231, Rana; go to Hyla Cinerea via 88, (120,40); land enough GU; go home
Traders: on meeting retreat
each Eyes: explore nearest 6
#9: explore 88, 305, (120,40)
Guard: go to Tadpole; wait 2; patrol Tadpole, 140
Guard: on meeting attack and pursue if not outnumbered and Rana is ours, else retreat
Guard: in battle keep range 40, guns 60%, target weakest, withdraw at 50%

week 14:
build 1 Shark at Phrog as Hunter
if Rana is enemy or enemy seen within 10 of Hyla Cinerea or Guard is damaged then Traders: go home

Referee: I am away in May, so please do not wait for me if the next orders are a few days late.
Press: Surrender, Tode.
"""


def star(number):
    return Place((number // 4, 100), f"star {number}")


def orders(text, **changes):
    reading = parse(text, structs.replace(POND, **changes))
    assert not reading.errors, "\n".join(map(str, reading.errors))
    return [line.order for line in reading.sheet.lines]


def order(text, **changes):
    (only,) = orders(text, **changes)
    return only


def error(text, **changes):
    (only,) = parse(text, structs.replace(POND, **changes)).errors
    return only


def warnings(text, **changes):
    reading = parse(text, structs.replace(POND, **changes))
    assert not reading.errors, "\n".join(map(str, reading.errors))
    return [problem.message for problem in reading.warnings]


def meaning(text):
    """All that orders say, without where each line stood."""
    reading = parse(text, POND)
    assert not reading.errors, "\n".join(map(str, reading.errors))
    sheet = reading.sheet
    return sheet.header, [(line.week, line.order) for line in sheet.lines], sheet.to_referee, sheet.press
