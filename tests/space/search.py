"""Rule 7.1 spelled out as a plain search, to hold the fast routes against."""

from collections import defaultdict


def legal(start, end, closed):
    def is_open(x, y):
        return 1 <= x <= 170 and 1 <= y <= 220 and (x, y) not in closed

    (x0, y0), (x1, y1) = start, end
    if max(abs(x1 - x0), abs(y1 - y0)) != 1 or not is_open(x1, y1):
        return False
    return x0 == x1 or y0 == y1 or is_open(x0, y1) or is_open(x1, y0)


def costs_from(starts, closed, limit=10_000):
    """Breadth first by points spent: 1 for a straight step, 2 for a diagonal."""
    costs, waiting = {}, defaultdict(set, {0: set(starts)})
    while waiting and (cost := min(waiting)) <= limit:
        for x, y in waiting.pop(cost) - costs.keys():
            costs[x, y] = cost
            for dx, dy in ((0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)):
                if (x + dx, y + dy) not in costs and legal((x, y), (x + dx, y + dy), closed):
                    waiting[cost + abs(dx) + abs(dy)].add((x + dx, y + dy))
    return costs
