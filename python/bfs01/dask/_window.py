"""Searches one window, measure by measure.

A move is *tight* if it adds just the difference between the totals of its ends, so the best paths
by one measure are the paths of tight moves. The next measure breaks their ties by a search of its
own over those moves alone. It runs the other way, from the ends that came out best, and so meets
only cells on a best path:

```text
COST        from the sources, over the grid
STEPS       back from the cheapest targets, over the moves that are tight in cost
DIAGONALS   forward again, over those that are tight in steps too
```

NEAREST is COST with a second layer: the least label that tight moves bring to each cell.
"""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bfs01 import _core
from bfs01._board import Board, Step
from bfs01._cell_space import CellSpace
from bfs01._grid import Grid
from bfs01._numbers import Mask, Totals
from bfs01.dask._patch import Labels, Patch, joined
from bfs01.dask._tight import OFFSETS, Moves, tight_entries, tight_in_reverse
from bfs01.dask._tiling import Box, Chunk, Tiling

Gate = dict[Box, Totals]
"""The layers of values along the parts of one window's outline that lie in one neighbour."""


class Measure(Enum):
    COST = auto()
    STEPS = auto()
    DIAGONALS = auto()
    NEAREST = auto()

    @property
    def layers(self) -> int:
        """How many values a cell has. The first is its total, and the second breaks ties."""
        return 2 if self is Measure.NEAREST else 1


@dataclass(frozen=True)
class Stage:
    """What a window is told about the search by one measure."""

    measure: Measure
    seeds: list[Gate]
    limit: int | None
    """No greater total matters. Once a search for goals has settled, it is the best goal's."""


@dataclass(frozen=True)
class Window:
    """What a chunk is told about its surroundings. All stages but the last are settled."""

    tiling: Tiling
    chunk: Chunk
    neighbors: int
    rims: list[Patch]
    stages: list[Stage]
    digests: dict[str, bytes]
    """Of the chunk when it was first read."""

    @property
    def box(self) -> Box:
        return self.tiling.window(self.chunk)

    def check_unchanged(self, patch: Patch) -> None:
        """Settled totals fit no other input: over one, a route might be lost or go in circles."""
        if len(self.stages) > 1 and patch.digests() != self.digests:
            raise RuntimeError(
                f"the chunk at {patch.box.corner} has changed since it was first read: the input "
                "must give the same values each time, so write it to Zarr first"
            )


@dataclass(frozen=True)
class Search:
    """One stage in one window, ready to run. Cells count from the window's corner."""

    whole: Patch
    stage: Stage
    space: CellSpace
    starts: Mask | None
    goals: Mask | None

    def totals(self) -> Totals:
        cells, start_costs = self._roots()
        totals = self.space.distances(cells, start_costs=start_costs, max_cost=self.stage.limit)
        if self.starts is not None:
            np.copyto(totals, 0, where=self.starts)
        return totals

    def path_to(self, cell: tuple[int, ...]) -> list[tuple[int, ...]]:
        """Return the cells of a best path from a start, or else from the outline."""
        if self.starts is not None and self.starts[cell]:
            return [cell]
        cells, start_costs = self._roots()
        path = self.space.path(cells, cell, start_costs=start_costs, max_cost=self.stage.limit)
        assert path is not None, "the cell has a settled total"
        return path.nodes

    def _roots(self) -> tuple[NDArray[np.intp], NDArray[Any]]:
        cells = [np.empty((0, 2), np.intp) if self.starts is None else _shore(self.starts)]
        start_costs: list[NDArray[Any]] = [np.zeros(len(cells[0]), np.int64)]
        for gate in self.stage.seeds:
            for part, (known, *_) in gate.items():
                reached = known >= 0
                cells.append(np.argwhere(reached) + np.subtract(part.corner, self.whole.box.corner))
                start_costs.append(known[reached])
        return np.concatenate(cells), np.concatenate(start_costs)


def last_search(window: Window, patch: Patch) -> Search:
    """Repeat the settled stages, as nobody has kept their totals, and prepare the next."""
    window.check_unchanged(patch)
    whole = joined(window.box, [patch, *window.rims])
    grid = Grid(whole.costs, blocked=whole.blocked, neighbors=window.neighbors)
    search = Search(whole, window.stages[0], grid, whole.sources, whole.targets)
    moves: Moves = dict.fromkeys(OFFSETS[: window.neighbors])
    for stage in window.stages[1:]:
        totals, settled = search.totals(), search.stage
        prices = whole.costs if settled.measure is Measure.COST else np.ones((), np.uint8)
        moves = tight_in_reverse(moves, totals, prices)
        best = None if search.goals is None else search.goals & (totals == settled.limit)
        search = Search(whole, stage, _board(moves, totals >= 0, stage), best, search.starts)
    return search


def evaluate(window: Window, patch: Patch) -> tuple[list[Totals], Mask | None]:
    """Return the last stage's layers over the window, and its goals."""
    search = last_search(window, patch)
    totals = search.totals()
    if search.stage.measure is not Measure.NEAREST:
        return [totals], search.goals
    tight = tight_entries(totals, search.whole.costs, OFFSETS[: window.neighbors])
    entries = np.stack([np.packbits(mask, axis=1, bitorder="little") for mask in tight.values()])
    del tight
    labels = _known_labels(window.box, [patch, *window.rims], search.stage.seeds, totals)
    _core.spread_labels(labels, entries)
    return [totals, labels], None


def _board(moves: Moves, reached: Mask, stage: Stage) -> Board:
    steps = [
        Step(offset, int(stage.measure is Measure.STEPS or all(offset)), leave=mask, enter=reached)
        for offset, mask in moves.items()
    ]
    return Board((reached.shape[0], reached.shape[1]), steps)


def _known_labels(box: Box, patches: list[Patch], seeds: list[Gate], totals: Totals) -> Labels:
    labels = np.full(box.shape, -1, np.int32)
    for patch in patches:
        if patch.sources is not None and patch.labels is not None:
            labels[patch.box.within(box)][patch.sources] = patch.labels
    # What a neighbour offers for a source of its own is never above that source's label.
    for gate in seeds:
        for part, (total, label) in gate.items():
            where = part.within(box)
            np.copyto(labels[where], label, where=total == totals[where])
    return labels


def _shore(starts: Mask) -> NDArray[np.intp]:
    """Return the starts that are not surrounded by others: no path needs to begin inland."""
    rows, width = np.flatnonzero(starts.any(axis=1)), starts.shape[1]
    if not len(rows):
        return np.empty((0, 2), np.intp)
    shore = starts[rows[0] : rows[-1] + 1].copy()
    across = shore[:, :-2] & shore[:, 1:-1] & shore[:, 2:]
    shore[1:-1, 1:-1] &= ~(across[:-2] & across[1:-1] & across[2:])
    return np.column_stack(np.divmod(np.flatnonzero(shore) + rows[0] * width, width))
