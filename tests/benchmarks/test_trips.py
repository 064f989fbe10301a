"""The trips of the handbook's opening, against an integer programme that chooses and shares the stars."""

import re
from itertools import pairwise
from pathlib import Path

import numpy as np
from scipy.optimize import LinearConstraint, milp
from scipy.sparse import coo_array

from workbench import Campaign
from workbench.space.routes import UNREACHABLE, terrain

HANDBOOK = (Path(__file__).parents[2] / "docs" / "handbook.md").read_text(encoding="utf-8")
OPENING = re.search(r"```orders\n(.*?)```", HANDBOOK, re.S)[1]
SEEDS = range(1, 21)
CANDIDATES, NEIGHBOURS = 120, 12
"""The solver chooses among so many stars nearest home, and goes from each to one of its nearest."""


def shortest(between, fleets, count, returns):
    """The least points for that many trips of `count` stars. Star 0 is home, and a leg is (n, from, to)."""
    size = len(between)
    near = np.argsort(between[:, 1:], axis=1)[:, 1 : NEIGHBOURS + 1] + 1
    legs = [(0, 0, b) for b in range(1, size)]
    legs += [(n, a, b) for n in range(1, count) for a in range(1, size) for b in near[a]]
    costs = [between[a, b] + (between[b, 0] if returns and n == count - 1 else 0) for n, a, b in legs]
    # Row 0 counts the trips, the next rows each star's visits, and the rest carry a trip from leg to leg.
    cells = [(b, column, 1) for column, (_, _, b) in enumerate(legs)]
    cells += [(n * size + a, column, -1 if n else 1) for column, (n, a, _) in enumerate(legs)]
    cells += [((n + 1) * size + b, column, 1) for column, (n, _, b) in enumerate(legs) if n < count - 1]
    rows, columns, values = zip(*cells, strict=True)
    low, high = np.zeros((2, count * size))
    low[0], high[0], high[1:size] = fleets, fleets, 1
    rules = LinearConstraint(coo_array((values, (rows, columns)), shape=(count * size, len(legs))), low, high)
    solved = milp(costs, constraints=rules, integrality=1, bounds=(0, 1))
    assert solved.success
    return solved.fun


def points(campaign, week, name, returns):
    """Of the first trips of that name's fleets, and of the solver's."""
    view, chart = campaign.view("Phrog"), terrain(campaign.galaxy.impassable)
    from_home, trips = chart.distances(view.home.at), []
    for fleet in week.world.powers["Phrog"].family(name):
        done = [
            event.at for event in week.journal.events if (event.fleet, event.kind) == (fleet.name, "arrival")
        ]
        trips.append(list(dict.fromkeys(done + [place.at for place in fleet.tasks[0].stops])))
    (count,) = {len(trip) for trip in trips}
    legs = [pair for trip in trips for pair in pairwise([view.home.at, *trip, *[view.home.at] * returns])]
    stars = sorted((s.at for s in view.stars if from_home[s.at] < UNREACHABLE), key=from_home.item)[
        :CANDIDATES
    ]
    between = np.array([chart.distances(at)[tuple(np.array(stars).T)] for at in stars], dtype=int)
    return sum(chart.distances(a).item(b) for a, b in legs), shortest(between, len(trips), count, returns)


def test_nearest_plans_trips_nearly_as_short_as_an_offline_solver(tmp_path, figure):
    found = {"Eyes": [], "Settlers": []}
    for seed in SEEDS:
        campaign = Campaign.new(tmp_path / str(seed), seed=seed)
        campaign.file_orders(OPENING, "Phrog")
        week = campaign.preview_week()
        for name, results in found.items():
            results.append(points(campaign, week, name, returns=name == "Settlers"))
    for name, results in found.items():
        ours, offline = map(sum, zip(*results, strict=True))
        worst = f"worst galaxy {max(a / b for a, b in results):.2f}"
        figure(f"the mean trip of the {name}, over the solver's", ours / offline, at_most=1.15, detail=worst)
