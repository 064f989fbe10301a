import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from tests.galaxy.skies import generated
from workbench.space.routes import Terrain, route_cost

START, END = (1, 1), (170, 220)


def four_way_grid(closed):
    """Diagonals never shorten a route, so this is the least that a bare search must cover."""
    squares = [(x, y) for x in range(1, 171) for y in range(1, 221) if (x, y) not in closed]
    nodes = {square: node for node, square in enumerate(squares)}
    steps = [
        (node, nodes[beside])
        for (x, y), node in nodes.items()
        for beside in ((x - 1, y), (x, y - 1), (x, y + 1), (x + 1, y))
        if beside in nodes
    ]
    return nodes, csr_array((np.ones(len(steps)), tuple(np.array(steps, dtype=np.int32).T)))


def test_a_route_across_the_chart(timed, figure):
    """The worst case: two walls force the route to double back, so the whole chart is searched."""
    closed = generated(0).impassable | {(x, 80) for x in range(1, 131)} | {(x, 150) for x in range(40, 171)}
    terrain = Terrain(closed)
    nodes, grid = four_way_grid(closed)

    def route():
        terrain.distances.cache_clear()
        return terrain.route(START, END)

    def bare():
        return dijkstra(grid, indices=nodes[START])

    assert route_cost(START, route()) == bare()[nodes[END]]
    assert terrain.distances.cache_info().misses == 1, "a short cut was open, so nothing was searched"
    ours, theirs = timed(route, bare, rounds=41)
    detail = f"{ours * 1000:.1f} ms against {theirs * 1000:.1f} ms"
    figure("route across the chart / bare dijkstra", ours / theirs, at_most=1.5, detail=detail)
