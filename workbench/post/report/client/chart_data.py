"""What the page's script knows of the chart and the fleets. `script/model/data.js` gives the shapes."""

from collections import defaultdict
from itertools import pairwise

from workbench.intel.fleets import Fleet
from workbench.intel.takeovers import gu_to_take
from workbench.intel.view import KnownStar, Outlook, PlayerView, Sighting
from workbench.orders.standing import Standing
from workbench.orders.wording import fleet_words, say, tasks_words
from workbench.post.captions import Atlas, by_name, cargo_text, ships_text
from workbench.post.chart.svg import SQUARE_IN_SVG
from workbench.post.report.forces import roster, standing_text
from workbench.post.report.holdings import star_notes
from workbench.rules.counting import counted
from workbench.rules.money import mt_text
from workbench.rules.stars import StarKind
from workbench.space.squares import CHART_HEIGHT, CHART_WIDTH, Square, direction_to, square_text
from workbench.space.zones import Zone

Json = dict[str, object]

_RECENT = 16
"""For so many weeks, ships that were seen are a danger on a route."""


def chart_data(view: PlayerView) -> Json:
    notes, stars = _notes(view), Atlas(view).stars
    outlooks = {outlook.fleet: outlook for outlook in view.outlooks}
    fighting = set(view.fleets_in_battle)
    return {
        "scale": SQUARE_IN_SVG,
        "size": (CHART_WIDTH, CHART_HEIGHT),
        "home": view.home.at,
        "places": [
            *(_star(star, notes.get(at, []), view) for at, star in stars.items()),
            *({"at": at, "label": square_text(at), "facts": notes[at]} for at in notes if at not in stars),
        ],
        "sightings": [
            {"at": s.at, "text": _sighting(s)} for s in view.sightings if s.week >= view.week - _RECENT
        ],
        "zones": list(map(_zone, view.zones)),
        "fleets": [_fleet(f, outlooks.get(f.name), f.name in fighting) for f in by_name(view.fleets)],
    }


def avoid_clauses(standing: Standing) -> list[str]:
    """The page reads one square as `within 0 of` it."""
    afresh = [say(Standing(avoid_afresh=True))] * standing.avoid_afresh
    return [*afresh, *(f"avoid {area.words().removeprefix('in ')}" for area in standing.avoid)]


def _notes(view: PlayerView) -> dict[Square, list[str]]:
    notes = defaultdict(list)
    for seen in view.sightings:
        notes[seen.at].append(_sighting(seen))
    for pile in view.piles:
        if cargo := cargo_text(pile.gu, pile.sgu, pile.docks):
            notes[pile.at].append(f"Cargo here: {cargo}")
    for fleet in by_name(view.fleets):
        notes[fleet.at].append(f"Your fleet {fleet.name}: {counted(len(fleet.ships), 'ship')}")
    return notes


def _sighting(seen: Sighting) -> str:
    return f"{seen.side} seen in week {seen.week}: {ships_text(seen.sizes)}"


def _star(star: KnownStar, notes: list[str], view: PlayerView) -> Json:
    return {
        "at": star.at,
        "number": star.number,
        "label": star.place.label,
        "facts": [_star_facts(star, view), *notes],
        "owner": "ours" if star.owner is view.side else "enemy" if star.owner else "unowned",
        "major": star.kind is StarKind.MAJOR_HOME,
        "gu": (star.gu or 0) + star.landing - star.besiegers,
        "needs": _needs(star, view),
    }


def _needs(star: KnownStar, view: PlayerView) -> int:
    """The GU that `take` would land: none at a star that is won, is being won, or cannot be."""
    if star.owner is view.side or star.home_of or (star.landing and not star.owner):
        return 0
    return max(0, gu_to_take(star.kind, star, view.house) - star.landing)


def _star_facts(star: KnownStar, view: PlayerView) -> str:
    worth = f"{mt_text(star.production)} a week" if star.production is not None else "worth unknown"
    if star.owner is view.side:
        holding = f"yours, with {star.gu or 0} GU"
    elif star.seen is None:
        holding = "not yet visited"
    else:
        held = f"{star.owner} held it" if star.gu is None else f"{star.owner} had {star.gu} GU here"
        holding = f"{held if star.owner else 'unowned'} in week {star.seen}"
    return "; ".join([counted(star.suns, "sun"), worth, holding, *star_notes(star)])


def _zone(zone: Zone) -> Json:
    return {
        "name": ", ".join(filter(None, (zone.name, zone.kind))),
        "kind": zone.kind,
        "squares": zone.squares,
        "closed": zone.kind.impassable,
    }


def _fleet(fleet: Fleet, outlook: Outlook | None, in_battle: bool) -> Json:
    towed = {ship.towing for ship in fleet.ships}
    way = (fleet.at, *outlook.route) if outlook else ()
    detained = "It is held by a grabber." if fleet.grabbed else ""
    return {
        "name": fleet.name,
        "words": fleet_words(fleet.name),
        "at": fleet.at,
        "ships": [
            {
                "number": ship.number,
                "type": ship.type,
                "speed": None if ship.number in towed else ship.points,
                "gu": ship.goodies,
                "sgu": ship.sgu,
                "room": ship.room,
            }
            for ship in fleet.ships
        ],
        "roster": roster(fleet),
        "tasks": list(map(say, fleet.tasks)),
        "programme": tasks_words(fleet.tasks, fleet.programme),
        "standing": standing_text(fleet.standing),
        "avoid": avoid_clauses(fleet.standing),
        "grabbed": fleet.grabbed,
        "armed": fleet.guns > 0,
        "damaged": any(ship.is_damaged for ship in fleet.ships),
        "detained": "It is in battle, and does no tasks until that is over." if in_battle else detained,
        "course": "".join(str(direction_to(a, b).degrees // 45) for a, b in pairwise(way) if a != b),
        "arrivals": [(place.at, week) for place, week in outlook.arrivals] if outlook else [],
    }
