"""A galaxy that meets rules 2.1 to 2.6.

What every chart shows is laid out first, by chance of its own. The secrets are then fitted to it, so no gap,
cluster or count of suns can point to one. The homes come last, chosen among stars that are already there.
"""

from collections.abc import Iterable, Sequence
from itertools import count

import numpy as np

from workbench.errors import Illegal
from workbench.galaxy import fairness, pattern
from workbench.galaxy.catalogue import PLAIN, STAR_COUNT, printed_star
from workbench.galaxy.map import Galaxy, Star
from workbench.galaxy.sky import Mask, Sky, inland, mask, open_space
from workbench.rules.dice import Dice
from workbench.rules.sides import Side
from workbench.rules.stars import PRINTED_STARS, PrintedStar, StarKind
from workbench.space.squares import CHART_HEIGHT, CHART_WIDTH, Square, distance
from workbench.space.zones import Zone, ZoneKind, impassable_squares

_HOMES = [row for row in PRINTED_STARS if row.kind is StarKind.MAJOR_HOME]
_NAMED = [row for row in PRINTED_STARS if row.name and not row.group and row not in _HOMES]
_DOUBLE_SUNS = 0.15
_TRIES = 40
_FEWEST_PARTNERS = 20


class _NoRoom(Exception):
    """This attempt has painted itself into a corner."""


def generate(hidden: Dice) -> Galaxy:
    for attempt in count():
        try:
            sky = _sky(hidden, f"galaxy chart {attempt}")
            zones = _charted_zones(sky)
            closed = impassable_squares(zones)
            squares = sky.stars(STAR_COUNT, open_space(closed) & inland(2) & ~mask(closed, 1))
            return _with_secrets(_sky(hidden, f"galaxy secrets {attempt}"), squares, zones)
        except _NoRoom:
            continue
    raise AssertionError("count() has no end")


def reshuffle(galaxy: Galaxy, hidden: Dice) -> Galaxy:
    """The same star squares and impassable zones, with names, homes and secret zones drawn afresh."""
    if len(galaxy.stars) != STAR_COUNT:
        raise Illegal(f"Reshuffling needs all {STAR_COUNT} stars, and this galaxy has {len(galaxy.stars)}.")
    zones = [zone for zone in galaxy.zones if zone.kind.impassable]
    for attempt in range(5):
        try:
            return _with_secrets(_sky(hidden, f"reshuffle {attempt}"), list(galaxy.numbers), zones)
        except _NoRoom:
            continue
    raise Illegal("These stars leave no room for the domains and two fair homes (rules 2.5, 2.6).")


def _sky(hidden: Dice, label: str) -> Sky:
    return Sky(np.random.default_rng(hidden.pick(label, 2**256)))


def _zone(kind: ZoneKind, squares: Iterable[Square], name: str | None = None) -> Zone:
    return Zone(kind, tuple(sorted(squares)), name)


def _covered(zones: Iterable[Zone], margin: int) -> Mask:
    return mask((square for zone in zones for square in zone.squares), margin)


def _charted_zones(sky: Sky) -> list[Zone]:
    """Rule 2.3."""
    room = inland(3) & ~mask(pattern.CENTRAL_SQUARES, 6)
    zones = _symmetric_four(sky, ZoneKind.MAGNETIC, room)
    room &= ~_covered(zones, 6)
    for kind, sizes, stretch in (
        (ZoneKind.NEBULA, [pattern.SIZES[ZoneKind.NEBULA]] * pattern.COUNTS[ZoneKind.NEBULA], 1.5),
        (ZoneKind.GAS_CLOUD, _cloud_sizes(sky), 4.0),
    ):
        for name, size in zip(pattern.NAMES[kind], sizes, strict=True):
            start = sky.lane_square(room & inland(10))
            squares = sky.patch(start, size, room, stretch, sky.along_arm(start))
            if squares is None:
                raise _NoRoom
            zones.append(_zone(kind, squares, name))
            room &= ~mask(squares, 7)
    return sorted(zones, key=lambda zone: list(ZoneKind).index(zone.kind))


def _cloud_sizes(sky: Sky) -> list[int]:
    clouds, least = pattern.COUNTS[ZoneKind.GAS_CLOUD], 50
    shares = sky.chance.dirichlet([2.5] * clouds)
    return [least + int(n) for n in sky.chance.multinomial(pattern.CLOUD_SQUARES - least * clouds, shares)]


def _symmetric_four(sky: Sky, kind: ZoneKind, room: Mask) -> list[Zone]:
    """Two pairs, each a zone and its image under a half turn (rule 2.4)."""
    room = room & room[::-1, ::-1]
    zones: list[Zone] = []
    for _ in range(_TRIES):
        squares = _shape(sky, kind, room) if room.any() else None
        if squares:
            zones += [_zone(kind, squares), _zone(kind, pattern.half_turn(squares))]
            room &= ~_covered(zones[-2:], 20)
        if len(zones) == pattern.COUNTS[kind]:
            return zones
    raise _NoRoom


def _shape(sky: Sky, kind: ZoneKind, room: Mask) -> frozenset[Square] | None:
    x, y = sky.any_square(room)
    if not inland(12)[x, y]:
        return None
    if kind is ZoneKind.GRABBER:
        squares = pattern.rectangle((x - 1, y - 1), 3, 3)
        return squares if all(room[square] for square in squares) else None
    patch = sky.patch((x, y), pattern.SIZES[kind], room, 1.8, sky.chance.uniform(0, np.pi))
    # A ring of asteroids could shut a star in.
    return patch if patch and open_space(patch).sum() + len(patch) == CHART_WIDTH * CHART_HEIGHT else None


def _with_secrets(sky: Sky, squares: Sequence[Square], charted: Sequence[Zone]) -> Galaxy:
    zones, members = list(charted), list[Star]()
    for group in (Side.ANDROID, Side.PIRATE, Side.BUCCANEER):
        rows = [row for row in PRINTED_STARS if row.group is group for _ in range(row.count)]
        place = _central_domain if group is Side.ANDROID else _outer_domain
        domain = place(sky, len(rows), squares, inland(0) & ~_covered(zones, 0))
        zones.append(Zone(ZoneKind.DOMAIN, tuple(sorted(domain)), group.value, group))
        members += _christened(sky, rows, [at for at in squares if at in domain])
    for kind in (ZoneKind.ASTEROIDS, ZoneKind.GRABBER):
        room = inland(2) & ~(mask(squares, 1) | _covered(zones, 2) | mask(pattern.CENTRAL_SQUARES, 2))
        zones += _symmetric_four(sky, kind, room)
    outside = sorted(set(squares) - {star.at for star in members})
    for _ in range(_TRIES // 2):
        galaxy = _with_homes(sky, Galaxy.of([*members, *_christened(sky, _NAMED, outside)], zones))
        if galaxy:
            return galaxy
    raise _NoRoom


def _central_domain(sky: Sky, stars: int, squares: Sequence[Square], room: Mask) -> frozenset[Square]:
    """A connected half or more of the central inch-squares, with just so many stars (rule 2.5)."""
    central = [at for at in squares if at in pattern.CENTRAL_SQUARES]
    room = room & mask(pattern.CENTRAL_SQUARES)
    half = len(pattern.CENTRAL_SQUARES) // 2
    for _ in range(_TRIES if len(central) >= stars and room.any() else 0):
        heart = sky.any_square(room)
        ranked = sorted(central, key=lambda at: distance(at, heart))
        size = half + int(sky.chance.integers(30))
        if domain := sky.territory(ranked[:stars], [*ranked[stars:], (0, 0)], size, room):
            return domain
    raise _NoRoom


def _outer_domain(sky: Sky, stars: int, squares: Sequence[Square], room: Mask) -> frozenset[Square]:
    """Two inch-squares that happen to hold just so many stars (rule 2.5)."""
    starred, room = mask(squares), room & ~mask(pattern.CENTRAL_SQUARES)
    fitting = [
        ((x, y), width, height)
        for width, height in pattern.DOMAIN_SHAPES
        for x in range(1, CHART_WIDTH - width + 2, pattern.INCH)
        for y in range(1, CHART_HEIGHT - height + 2, pattern.INCH)
        if starred[x : x + width, y : y + height].sum() == stars and room[x : x + width, y : y + height].all()
    ]
    if not fitting:
        raise _NoRoom
    return pattern.rectangle(*fitting[sky.chance.integers(len(fitting))])


def _christened(sky: Sky, rows: Sequence[PrintedStar], squares: Sequence[Square]) -> list[Star]:
    """These printed stars in random squares, and numbered stars in the rest."""
    shuffled = [squares[n] for n in sky.chance.permutation(len(squares))]
    named = [
        printed_star(row, at, int(sky.chance.integers(row.fewest_suns, row.most_suns + 1)))
        for row, at in zip(rows, shuffled, strict=False)
    ]
    rest = shuffled[len(rows) :]
    return named + [printed_star(PLAIN, at, 2 if sky.chance.random() < _DOUBLE_SUNS else 1) for at in rest]


def _with_homes(sky: Sky, galaxy: Galaxy) -> Galaxy | None:
    """Any one of the fair pairs of single stars, each as likely as another (rule 2.6)."""
    survey = fairness.Survey(galaxy, _HOMES[0].production)
    places = survey.hiding_places()
    pairs = np.argwhere(_well_hidden(_fair_pairs(galaxy, survey, places)))
    if not len(pairs):
        return None
    for row, place in zip(_HOMES, places[pairs[sky.chance.integers(len(pairs))]], strict=True):
        galaxy = galaxy.with_star(printed_star(row, galaxy.stars[place].at))
    return galaxy


def _fair_pairs(galaxy: Galaxy, survey: fairness.Survey, places: fairness.Numbers) -> fairness.Flags:
    # No route is shorter than the way through empty space, so that is a safe measure of "far enough".
    squares = np.array([star.at for star in galaxy.stars])[places]
    far = np.abs(squares[:, None] - squares[None]).sum(axis=2) >= fairness.HOMES_APART
    fair: fairness.Flags = far & survey.share_allies(places, places)
    # Production takes a search from each star, so it is measured only for those still in the running.
    running, production = fair.any(axis=0), np.zeros(len(places), dtype=np.int64)
    production[running] = survey.production_near(places[running])
    return fair & fairness.evenly_matched(production[:, None], production[None])


def _well_hidden(pairs: fairness.Flags) -> fairness.Flags:
    """The pairs in which each star has 30 other fair partners (rule 2.6).

    A player who knows this method could strike out the partners that fail that test themselves. So stars that
    would be left with only a few are dropped as well.
    """
    exposed = pairs.sum(axis=0) <= fairness.DECOYS
    while pairs[exposed].any():
        pairs = pairs & ~exposed[:, None] & ~exposed[None]
        exposed = pairs.sum(axis=0) < _FEWEST_PARTNERS
    return pairs
