"""The words that the page writes and reads. Each is the engine's wording of a record with blanks in it."""

import re
from functools import cache

from workbench.orders import sheet as s
from workbench.orders import tasks as t
from workbench.orders.areas import Area, Between, Beyond, Within
from workbench.orders.combat import BeamUse, Guidelines, GunShare, Manoeuvre, Plot, Priority, Stance, Volley
from workbench.orders.conditions import Outnumbered
from workbench.orders.places import Place
from workbench.orders.standing import OnMeeting, Option, Standing
from workbench.orders.tasks.travel import Facility
from workbench.orders.usage import BLANKS, USAGES
from workbench.orders.wording import Sayable, say
from workbench.rules.ships import SHIP_TYPES, Cargo
from workbench.space.legs import Leg
from workbench.space.squares import Direction

_N, _FLEET = 7777, "Blank"
_PLACE, _PLACES = Place((1, 1), "{place}"), (Place((1, 1), "{places}"),)
_SHIPS = ((_N, "Moa"),)
_STAND_INS = {
    f"{_N} Moa": "{ships}",
    f"SW{_N}": "{legs}",
    f"#{_N}": "{numbers}",
    f"{_N}": "{n}",
    "SGU": "{cargo}",
    "SW": "{way}",
    _FLEET: "{fleet}",
    "(1,1)": "{place}",
    "(2,2)": "{corner}",
    "north": "{way}",
    "east of": "{way} of",
}
"""What stands in a record for each blank. The longer are replaced first."""

_TASKS: dict[str, t.Task] = {
    "go": t.GoTo(_PLACE),
    "via": t.GoTo(_PLACE, _PLACES),
    "home": t.GoHome(),
    "explore": t.Explore(_PLACES),
    "exploreNearest": t.ExploreNearest(_N),
    "colonise": t.Colonise(_PLACES),
    "coloniseNearest": t.ColoniseNearest(_N),
    "take": t.Take(_PLACES),
    "takeNearest": t.TakeNearest(_N),
    "garrison": t.Garrison(_PLACES, _N),
    "yard": t.GoToNearest(Facility.YARD),
    "patrol": t.Patrol(_PLACES),
    "load": t.Load(Cargo.SGU, _N),
    "loadFull": t.Load(Cargo.GU),
    "unload": t.Unload(),
    "land": t.Land(Cargo.SGU, _N),
    "landEnough": t.Land(Cargo.GU),
    "wait": t.Wait(_N),
    "waitUntil": t.WaitUntil(_N),
    "repair": t.Repair(),
    "stop": t.Stop(),
    "repeat": t.Repeat(),
    "join": t.Join(_FLEET),
    "follow": t.Follow(_FLEET),
    "escort": t.Escort(_FLEET),
    "waitFor": t.WaitFor(_FLEET),
    "ransom": t.PayRansom(_FLEET),
    "tow": t.Tow(_N),
}
_TO_SIDE: dict[str, Sayable] = {
    **{
        f"build{time}{'At' * bool(yard)}{'As' * bool(fleet)}": s.Build(_SHIPS, yard, fleet, *flags)
        for time, flags in {"": (False, False), "Later": (True, False), "First": (True, True)}.items()
        for yard in (None, _PLACE)
        for fleet in (None, _FLEET)
    },
    "buildEveryAtAs": s.Every(4, s.Build(_SHIPS, _PLACE, _FLEET)),
    "buy": s.Buy(Cargo.SGU, _N),
    "buyAt": s.Buy(Cargo.SGU, _N, _PLACE),
    "landAtYard": s.LandAtYard(Cargo.SGU, _N, _PLACE),
    "form": s.Form(_FLEET, (_N,)),
    "cancel": s.Cancel(_N),
}
_PLOTS = {
    "plot": Plot(legs=(Leg(Direction.SW, _N),)),
    "plotNone": Plot(legs=()),
    "plotAuto": Plot(),
    "takeOff": Plot(take_off=True),
    "leave": Plot(leave=Direction.SW),
    "guns": Plot(guns=_N),
    "fire": Plot(fire=(Volley(_N),)),
    "holdFire": Plot(fire=()),
    "hold": Plot(hold=(_N,)),
    "holdNone": Plot(hold=()),
}
_AREAS: dict[str, Area] = {
    "avoidWithin": Within(_N, _PLACE),
    "avoidBox": Between((1, 1), (2, 2)),
    "avoidSide": Beyond(Direction.N, place=_PLACE),
    "avoidRow": Beyond(Direction.N, _N),
    "avoidColumn": Beyond(Direction.E, _N),
}
_AVOIDING = {key: Standing(avoid=(area,)) for key, area in _AREAS.items()} | {
    "avoidNothing": Standing(avoid_afresh=True)
}


@cache
def phrases() -> dict[str, str]:
    records: dict[str, Sayable] = {**_TASKS, **_TO_SIDE, **_PLOTS, **_AVOIDING}
    # A part of a plot is said after `plot auto`, where it could otherwise be taken for a guideline.
    said = {key: say(record).split("; ")[-1] for key, record in records.items()}
    for stand_in, blank in _STAND_INS.items():
        said = {key: words.replace(stand_in, blank) for key, words in said.items()}
    afterwards = say(s.ToShips(s.Ships(), (t.Stop(),), afterwards=True)).split()[1]
    return said | {"afterwards": afterwards, "nothing": "no new orders"}


def task_traits() -> dict[str, list[str]]:
    """The tasks that are meant for where a journey ends, and those that nothing can follow."""
    return {
        "inPlace": [key for key, task in _TASKS.items() if task.in_place],
        "last": [key for key, task in _TASKS.items() if task.final or task.lasting],
    }


@cache
def menus() -> list[dict[str, object]]:
    """Standing orders, a matter to a menu. Each choice is a label and the whole clause."""
    wary = [OnMeeting(Option.RETREAT, Outnumbered(), option) for option in Option if "attack" in option]
    wary.append(OnMeeting(Option.RETREAT, refuge=t.GoToNearest(Facility.YARD)))
    stances = (Stance.CLOSE, Stance.FLEE, Stance.BREAK_OFF, Stance.HOLD_POSITION, Stance.GUARD_PLANET)
    ranges = sorted({design.gun_range for design in SHIP_TYPES.values() if design.armed})
    moves = [*map(Manoeuvre, stances), *(Manoeuvre(Stance.KEEP_RANGE, reach) for reach in ranges)]
    matters: dict[str, list[Sayable]] = {
        "On meeting": [*map(OnMeeting, Option), *wary],
        "In battle": [Guidelines(move) for move in moves],
        "Guns": [Guidelines(guns=GunShare(share, percent=True)) for share in range(0, 101, 10)],
        "Target": [Guidelines(target=priority) for priority in Priority],
        "Chase": [Guidelines(chase=turns) for turns in (0, 3, 6, 12)],
        "Prizes": [Guidelines(capture=choice) for choice in (True, False)],
        "Beams": [Guidelines(beams=use) for use in BeamUse],
        "Withdraw": [Guidelines(withdraw_at=share) for share in range(0, 91, 10)],
        "Land in battle": [Guidelines(land_gu=count) for count in range(9)],
        "Lay offal": [Guidelines(lay_offal=choice) for choice in (True, False)],
        "Clear offal": [Guidelines(clear_offal=choice) for choice in (True, False)],
        "Ransoms": [Standing(pay_ransoms=choice) for choice in (True, False)],
    }
    return [{"title": title, "choices": list(map(_choice, records))} for title, records in matters.items()]


def _choice(record: Sayable) -> tuple[str, str]:
    clause = say(record)
    return clause.removeprefix("on meeting ").removeprefix("in battle "), clause


@cache
def words() -> list[str]:
    """For completion: each stretch of the language's own words between two blanks, shortest first."""
    blanks = re.compile(rf"\b(?:{'|'.join(BLANKS)})\b%?|[,:]")
    stretches = {words.strip() for usage in USAGES for words in blanks.split(usage.pattern)}
    return sorted((words for words in stretches if len(words) > 2), key=lambda words: (len(words), words))
