"""A plain heap Dijkstra that shares nothing with the package, and inputs to compare them on."""

import heapq
import itertools

import numpy as np
from hypothesis import strategies as st


def dijkstra(moves, starts, max_cost=None):
    """Map each state reached to (cost, steps), given pairs of a start and its cost."""
    heap = [(cost, 0, order, state) for order, (state, cost) in enumerate(starts)]
    heapq.heapify(heap)
    order = itertools.count(len(heap))
    best = {}
    while heap:
        cost, steps, _, state = heapq.heappop(heap)
        if state in best or (max_cost is not None and cost > max_cost):
            continue
        best[state] = cost, steps
        for following, price in moves(state):
            heapq.heappush(heap, (cost + price, steps + 1, next(order), following))
    return best


def grid_moves(costs, blocked=None, neighbors=4):
    axes_changed = {4: 1, 8: 2, 6: 1, 18: 2, 26: 3}[neighbors]
    offsets = [
        offset
        for offset in itertools.product((-1, 0, 1), repeat=costs.ndim)
        if 0 < np.count_nonzero(offset) <= axes_changed
    ]

    def moves(cell):
        for offset in offsets:
            to = tuple(a + b for a, b in zip(cell, offset, strict=True))
            inside = all(0 <= a < n for a, n in zip(to, costs.shape, strict=True))
            if inside and (blocked is None or not blocked[to]):
                yield to, int(costs[to])

    return moves


def as_array(best, shape):
    totals = np.full(shape, -1, np.int64)
    for state, (cost, _) in best.items():
        totals[state] = cost
    return totals


def spiral(side):
    """Walls that leave one corridor, from the top left corner to the middle."""
    walls = np.ones((side, side), bool)
    row = col = 0
    down, right = 0, 1
    lengths = [side - 1] + [n for n in range(side - 1, 0, -2) for _ in range(2)]
    for length in lengths:
        for _ in range(length):
            walls[row, col] = False
            row, col = row + down, col + right
        down, right = right, -down
    walls[row, col] = False
    return walls


randoms = st.integers(0, 2**32 - 1).map(np.random.default_rng)
largest_costs = st.sampled_from([0, 1, 1, 1, 9, 2**32 - 1])


def random_costs(random, shape, largest):
    paid = random.random(shape) < random.choice([0.1, 0.4, 0.7, 1.0])
    return paid * random.integers(min(largest, 1), largest, shape, endpoint=True)


def random_cells(random, among, most=3):
    cells = np.argwhere(among)
    return [tuple(cell) for cell in random.choice(cells, random.integers(1, most + 1)).tolist()]
