"""Searches one window, measure by measure.

A move is *tight* if it adds just the difference between the totals of its ends, so the best paths
by one measure are the paths of tight moves. The next measure breaks their ties by a search of its
own over those moves alone. It runs the other way, from the ends that came out best, and so meets
only cells on a best path:

```text
COST        from the sources, over the grid
STEPS       back from the cheapest targets, over the moves that are tight in cost
DIAGONALS   forward again, over those that are tight in steps too
LABEL       after COST: the sources' labels flow along the tight moves, and the least wins
```
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bfs01 import _core
from bfs01._board import Board, Step
from bfs01._cell_space import CellSpace
from bfs01._grid import Grid
from bfs01._moves import Offset
from bfs01._numbers import Costs, Mask, Totals
from bfs01.dask._patch import Labels, Patch, joined
from bfs01.dask._tiling import Box, Chunk, Tiling

Gate = dict[Box, Totals]
"""Totals along the parts of one window's outline that lie in one neighbour."""

Moves = dict[Offset, Mask | None]
"""For each offset, the cells that may be left by it; None for all."""

# In the order that `spread_labels` takes them.
_OFFSETS = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)]


class Measure(Enum):
    """Each has the title of its progress bar."""

    COST = "searching"
    STEPS = "counting steps"
    DIAGONALS = "straightening"
    LABEL = "labelling"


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
            for part, known in gate.items():
                reached = known >= 0
                cells.append(np.argwhere(reached) + np.subtract(part.corner, self.whole.box.corner))
                start_costs.append(known[reached])
        return np.concatenate(cells), np.concatenate(start_costs)


def last_search(window: Window, patch: Patch) -> Search:
    """Repeat the settled stages, as nobody has kept their totals, and prepare the next."""
    whole = joined(window.box, [patch, *window.rims])
    grid = Grid(whole.costs, blocked=whole.blocked, neighbors=window.neighbors)
    search = Search(whole, window.stages[0], grid, whole.sources, whole.targets)
    moves: Moves = dict.fromkeys(_OFFSETS[: window.neighbors])
    for stage in window.stages[1:]:
        totals, settled = search.totals(), search.stage
        prices = whole.costs if settled.measure is Measure.COST else np.ones((), np.uint8)
        moves = _tight_in_reverse(moves, totals, prices)
        best = None if search.goals is None else search.goals & (totals == settled.limit)
        search = Search(whole, stage, _board(moves, totals >= 0, stage), best, search.starts)
    return search


def evaluate(window: Window, patch: Patch) -> tuple[Totals, Mask | None]:
    """Return the last stage's value in every cell of the window, and its goals."""
    window.check_unchanged(patch)
    *settled, stage = window.stages
    if stage.measure is Measure.LABEL:
        search = last_search(replace(window, stages=settled), patch)
        tight = _tight_entries(search.totals(), search.whole.costs, _OFFSETS[: window.neighbors])
        entries = np.stack([np.packbits(mask, axis=1, bitorder="little") for _, mask in tight])
        labels = _known_labels(window.box, [patch, *window.rims], stage.seeds)
        _core.spread_labels(labels, entries)
        return labels, None
    search = last_search(window, patch)
    return search.totals(), search.goals


def _tight_entries(
    totals: Totals, prices: Costs, offsets: Iterable[Offset]
) -> Iterator[tuple[Offset, Mask]]:
    """Yield the cells that each move enters tightly, where entering a cell adds its price.

    Moves out of cells that were not reached may be among them.
    """
    fits = prices.max() <= np.iinfo(totals.dtype).max
    before = np.subtract(totals, prices, dtype=totals.dtype if fits else np.int64, casting="unsafe")
    for offset in offsets:
        tails, heads = _ends_of(offset, totals.shape)
        entered = np.zeros(totals.shape, np.bool_)
        np.equal(before[heads], totals[tails], out=entered[heads])
        yield offset, entered


def _tight_in_reverse(moves: Moves, totals: Totals, prices: Costs) -> Moves:
    """Turn round those of `moves` that are tight. It is emptied as that goes, to save memory."""
    reverse: Moves = {}
    for offset, entered in _tight_entries(totals, prices, list(moves)):
        if (allowed := moves.pop(offset)) is not None:
            tails, heads = _ends_of(offset, totals.shape)
            entered[heads] &= allowed[tails]
        reverse[-offset[0], -offset[1]] = entered
    return reverse


def _ends_of(offset: Offset, shape: tuple[int, ...]) -> tuple[Any, Any]:
    """Return the index of the cells that a move can leave, and of those that it then enters."""
    tails = tuple(slice(max(-by, 0), n - max(by, 0)) for by, n in zip(offset, shape, strict=True))
    heads = tuple(slice(max(by, 0), n - max(-by, 0)) for by, n in zip(offset, shape, strict=True))
    return tails, heads


def _board(moves: Moves, reached: Mask, stage: Stage) -> Board:
    steps = [
        Step(offset, int(stage.measure is Measure.STEPS or all(offset)), leave=mask, enter=reached)
        for offset, mask in moves.items()
    ]
    return Board((reached.shape[0], reached.shape[1]), steps)


def _known_labels(box: Box, patches: list[Patch], seeds: list[Gate]) -> Labels:
    labels = np.full(box.shape, -1, np.int32)
    for patch in patches:
        if patch.sources is not None and patch.labels is not None:
            labels[patch.box.within(box)][patch.sources] = patch.labels
    # What a neighbour offers for a source of its own is never above that source's label.
    for gate in seeds:
        for part, known in gate.items():
            np.copyto(labels[part.within(box)], known, where=known >= 0)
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
