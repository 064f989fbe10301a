"""How a galaxy stands against rules 2.2 to 2.6. A hand-made one may break them; the referee is told how."""

from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np
from msgspec import Struct

from workbench.galaxy import fairness, pattern
from workbench.galaxy.catalogue import STAR_COUNT, row_of
from workbench.galaxy.map import Galaxy, Star
from workbench.rules.money import mt_text
from workbench.rules.sides import GROUPS, PLAYERS, Side
from workbench.rules.stars import PRINTED_STARS
from workbench.space.routes import UNREACHABLE
from workbench.space.zones import Zone, ZoneKind

_PLURALS = {
    ZoneKind.GAS_CLOUD: "gas clouds",
    ZoneKind.NEBULA: "nebulae",
    ZoneKind.MAGNETIC: "magnetic zones",
    ZoneKind.ASTEROIDS: "asteroid zones",
    ZoneKind.GRABBER: "grabbers",
}


class Check(Struct, frozen=True):
    rule: str
    ok: bool
    text: str


def checklist(galaxy: Galaxy) -> list[Check]:
    return [
        Check("2.2", len(galaxy.stars) == STAR_COUNT, f"{len(galaxy.stars)} of {STAR_COUNT} stars"),
        _printed_stars(galaxy),
        _stars_in_the_clear(galaxy),
        *(_zones(galaxy, kind) for kind in pattern.COUNTS),
        *(_domain(galaxy, group) for group in GROUPS),
        *_fairness(galaxy),
    ]


def _some(names: Iterable[str]) -> str:
    listed = list(names)
    return ", ".join(listed[:3]) + (f" and {len(listed) - 3} more" if listed[3:] else "")


def _labels(galaxy: Galaxy, stars: Iterable[Star]) -> str:
    return _some(galaxy.place(star.at).label for star in stars)


def _printed_stars(galaxy: Galaxy) -> Check:
    """A star may be renamed, so long as each printed kind is there in its printed number."""
    wanted = Counter((row.kind, row.group) for row in PRINTED_STARS for _ in range(row.count))
    found = Counter((star.kind, star.group) for star in galaxy.stars)
    faults = [
        f"{found[kind, group]} of {wanted[kind, group]} {f'{group} ' if group else ''}{kind}"
        for kind, group in wanted | found
        if found[kind, group] != wanted[kind, group]
    ]
    if faults:
        return Check("2.2", False, f"Kinds of star: {_some(faults)}")
    if odd := [star for star in galaxy.stars if not _as_printed(star)]:
        return Check("2.2", False, f"Suns or production not as printed: {_labels(galaxy, odd)}")
    return Check("2.2", True, "Every kind of star as printed")


def _as_printed(star: Star) -> bool:
    row = row_of(star)
    return row is not None and row.fewest_suns <= star.suns <= row.most_suns


def _stars_in_the_clear(galaxy: Galaxy) -> Check:
    covered = {at for zone in galaxy.zones if zone.kind is not ZoneKind.DOMAIN for at in zone.squares}
    if inside := [star for star in galaxy.stars if star.at in covered]:
        return Check("2.2", False, f"Inside a zone: {_labels(galaxy, inside)}")
    return Check("2.2", True, "No star inside a zone")


def _zones(galaxy: Galaxy, kind: ZoneKind) -> Check:
    zones = [zone for zone in galaxy.zones if zone.kind is kind]
    ok, text = len(zones) == pattern.COUNTS[kind], f"{len(zones)} of {pattern.COUNTS[kind]} {_PLURALS[kind]}"
    if kind is ZoneKind.GAS_CLOUD:
        area = len({at for zone in zones for at in zone.squares})
        ok, text = ok and area == pattern.CLOUD_SQUARES, f"{text}, {area} of {pattern.CLOUD_SQUARES} squares"
    if kind in pattern.SYMMETRIC and zones:
        shapes = {frozenset(zone.squares) for zone in zones}
        symmetric = shapes == {pattern.half_turn(shape) for shape in shapes}
        ok, text = ok and symmetric, f"{text}, {'symmetric' if symmetric else 'not symmetric'}"
    return Check("2.4" if kind in pattern.SYMMETRIC else "2.3", ok, text)


def _domain(galaxy: Galaxy, group: Side) -> Check:
    zones = [zone for zone in galaxy.zones if zone.kind is ZoneKind.DOMAIN and zone.group is group]
    if not zones:
        return Check("2.5", False, f"{group} has no domain")
    squares = {at for zone in zones for at in zone.squares}
    faults = [_central_fault(zones) if group is Side.ANDROID else _outer_fault(zones)]
    if strays := [star for star in galaxy.stars if star.group is group and star.at not in squares]:
        faults.append(f"leaves out {_labels(galaxy, strays)}")
    if strangers := [star for star in galaxy.stars if star.group is not group and star.at in squares]:
        faults.append(f"takes in {_labels(galaxy, strangers)}")
    told = "; ".join(filter(None, faults))
    return Check("2.5", not told, f"{group} domain {told or 'holds its stars and no others'}")


def _central_fault(zones: Iterable[Zone]) -> str | None:
    squares, half = {at for zone in zones for at in zone.squares}, len(pattern.CENTRAL_SQUARES) // 2
    if not squares <= pattern.CENTRAL_SQUARES:
        return "strays from x 71–100, y 101–120"
    if len(squares) < half:
        return f"has {len(squares)} of at least {half} squares"
    return None if pattern.is_connected(squares) else "is in pieces"


def _outer_fault(zones: Iterable[Zone]) -> str | None:
    squares = {at for zone in zones for at in zone.squares}
    shapes = [pattern.rectangle(min(squares, default=(0, 0)), *shape) for shape in pattern.DOMAIN_SHAPES]
    return None if frozenset(squares) in shapes else "is not 20 × 10 or 10 × 20"


def _fairness(galaxy: Galaxy) -> Iterator[Check]:
    homes = [home for side in PLAYERS if (home := galaxy.home(side))]
    if len(homes) < len(PLAYERS):
        missing = " and ".join(side for side in PLAYERS if not galaxy.home(side))
        yield Check("2.6", False, f"No home for {missing}")
        return
    survey = fairness.Survey(galaxy, homes[0].production)
    places = [galaxy.numbers[home.at] - 1 for home in homes]
    steps = [survey.steps_from(home.at) for home in homes]
    cut_off = [star for star, cost in zip(galaxy.stars, steps[0], strict=True) if cost == UNREACHABLE]
    text = f"Phrog cannot reach {_labels(galaxy, cut_off)}" if cut_off else "Every star can be reached"
    yield Check("2.6", not cut_off, text)
    yield _at_least("Steps between the homes", [steps[0][places[1]]], fairness.HOMES_APART)
    if any(zone.kind is ZoneKind.DOMAIN for zone in galaxy.zones):
        yield _at_least("Steps from a domain", survey.to_domains[places], fairness.CLEAR_OF_DOMAINS)
    yield _production(survey, places)
    allies = survey.allies_nearer(places, places)
    text = f"Allied homes nearer: {allies[0, 1]} and {allies[1, 0]} ({fairness.ALLIES_EACH} each)"
    yield Check("2.6", bool(survey.share_allies(places, places)[0, 1]), text)
    decoys = [_decoys(survey, places[rival], steps[rival]) for rival in (1, 0)]
    yield _at_least("Other possible homes", decoys, fairness.DECOYS)


def _at_least(what: str, figures: Iterable[int], least: int) -> Check:
    listed = [int(figure) for figure in figures]
    told = " and ".join("no way" if figure == UNREACHABLE else str(figure) for figure in listed)
    return Check("2.6", min(listed) >= least, f"{what}: {told} (at least {least})")


def _production(survey: fairness.Survey, places: list[int]) -> Check:
    near = survey.production_near(places)
    figures = " and ".join(mt_text(int(amount)) for amount in near)
    text = f"Yield in {fairness.NEIGHBOURHOOD} steps: {figures} (±{fairness.TOLERANCE * 100}%)"
    return Check("2.6", bool(fairness.evenly_matched(near[:1], near[1:])[0]), text)


def _decoys(survey: fairness.Survey, rival: int, steps_from_rival: fairness.Numbers) -> int:
    """The other single stars that would make a fair pair with the rival's home."""
    places = survey.hiding_places()
    far = steps_from_rival[places] >= fairness.HOMES_APART
    places = places[far & survey.share_allies(places, [rival])[:, 0]]
    even = fairness.evenly_matched(survey.production_near(places), survey.production_near([rival]))
    return int(np.count_nonzero(even))
