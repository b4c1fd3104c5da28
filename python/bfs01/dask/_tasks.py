"""What a worker does with one chunk. Every task is repeatable, so a lost one is just run again."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, cast

import numpy as np

from bfs01._numbers import Mask, Numbers, Totals
from bfs01.dask._patch import Patch
from bfs01.dask._store import Target
from bfs01.dask._tiling import Box, Cell, Chunk, Tiling
from bfs01.dask._window import Gate, Window, evaluate, last_search

_INT32_MAX = np.iinfo(np.int32).max


class Goal(NamedTuple):
    total: int
    cell: Cell


@dataclass(frozen=True)
class Solution:
    outline: dict[Chunk, Gate]
    """What the window found on its own outline."""
    offers: dict[Chunk, Gate]
    """What it found on its neighbours' outlines."""
    goal: Goal | None
    """The best that it reached."""
    needs_int64: bool


def solve(window: Window, chunk: Chunk, patch: Patch) -> Solution:
    layers, goals = evaluate(window, patch)

    def values_in(part: Box) -> Totals:
        return cast(Totals, np.stack([layer[part.within(window.box)] for layer in layers]))

    inside = layers[-1][patch.box.within(window.box)]
    return Solution(
        *_gates(window.tiling, chunk, values_in),
        goal=None if goals is None else _best_goal(layers[0], goals, window.box),
        needs_int64=inside.dtype == np.int64 and inside.max() > _INT32_MAX,
    )


def write(window: Window, target: Target, chunk: Chunk, patch: Patch) -> None:
    layers, _ = evaluate(window, patch)
    target.write(patch.box, layers[-1][patch.box.within(window.box)])


def trace(window: Window, cell: Cell, chunk: Chunk, patch: Patch) -> tuple[Numbers, bool]:
    """Follow a best path back from `cell`, and say whether it came to a start or to the outline.

    Each cell on the way gives a row: (row, col, cost).
    """
    search, corner = last_search(window, patch), window.box.corner
    nodes = search.path_to((cell[0] - corner[0], cell[1] - corner[1]))
    cells = np.array(nodes[::-1], np.int64)
    leg = np.column_stack([cells + corner, search.whole.costs[tuple(cells.T)]])
    return leg, search.starts is not None and bool(search.starts[nodes[0]])


def packed(solutions: dict[Chunk, Solution]) -> Numbers:
    """Return a round as a checkpoint records it."""
    numbers: list[Any] = []
    for chunk, solution in solutions.items():
        total, cell = solution.goal or (-1, (-1, -1))
        numbers.append([*chunk, solution.needs_int64, total, *cell])
        gates = [*solution.outline.values(), *solution.offers.values()]
        numbers += [known.ravel() for gate in gates for known in gate.values()]
    return np.concatenate(numbers, dtype=np.int64)


def unpacked(record: Numbers, tiling: Tiling, layers: int) -> dict[Chunk, Solution]:
    def take(count: int) -> Numbers:
        nonlocal record
        taken, record = record[:count], record[count:]
        return taken

    def values_in(part: Box) -> Totals:
        known = take(layers * math.prod(part.shape)).reshape(layers, *part.shape)
        return known.copy() if known.max() > _INT32_MAX else known.astype(np.int32)

    solutions = {}
    while len(record):
        down, across, needs_int64, total, row, col = take(6).tolist()
        gates = _gates(tiling, (down, across), values_in)
        goal = None if total < 0 else Goal(total, (row, col))
        solutions[down, across] = Solution(*gates, goal, bool(needs_int64))
    return solutions


def _gates(
    tiling: Tiling, chunk: Chunk, values_in: Callable[[Box], Totals]
) -> tuple[dict[Chunk, Gate], dict[Chunk, Gate]]:
    """Fill in a window's own outline, then the parts of its neighbours' that lie in its chunk."""
    own = tiling.gates(chunk)
    theirs = {other: tiling.gates(other)[chunk] for other in own}
    outline, offers = (
        {other: {part: values_in(part) for part in parts} for other, parts in gates.items()}
        for gates in (own, theirs)
    )
    return outline, offers


def _best_goal(totals: Totals, goals: Mask, box: Box) -> Goal | None:
    reached = goals & (totals >= 0)
    if not reached.any():
        return None
    least = totals[reached].min()
    row, col = divmod(int(np.argmax(reached & (totals == least))), box.shape[1])
    return Goal(int(least), (box.top + row, box.left + col))
