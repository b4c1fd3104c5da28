"""What a worker does with one chunk. Every task is repeatable, so a lost one is just run again."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bfs01._foreign import as_mask
from bfs01._grid import Grid, pack_ready
from bfs01._numbers import Costs, Mask, Totals
from bfs01.dask._store import Target
from bfs01.dask._tiling import Box, Chunk, Tiling

Gate = dict[Box, Totals]
"""Distances along the parts of one window's outline that lie in one neighbour."""


@dataclass(frozen=True)
class Rules:
    neighbors: int
    max_cost: int | None


@dataclass(frozen=True)
class Patch:
    """A checked part of the raster. A mask that would be all false is None."""

    box: Box
    costs: Costs
    blocked: Mask | None
    sources: Mask | None
    freed: int = 0
    """How many non-zero costs the scale made free."""

    def copy_of(self, box: Box) -> "Patch":
        part = box.within(self.box)
        blocked, sources = (
            mask[part].copy() if mask is not None and mask[part].any() else None
            for mask in (self.blocked, self.sources)
        )
        return Patch(box, self.costs[part].copy(), blocked, sources)


@dataclass(frozen=True)
class Survey:
    has_sources: bool
    all_blocked: bool
    freed: int
    rims: dict[Chunk, Patch]
    """The part of this chunk that each neighbour's window covers."""


@dataclass(frozen=True)
class Window:
    """What a chunk is told about its surroundings."""

    tiling: Tiling
    chunk: Chunk
    rims: list[Patch]
    seeds: list[Gate]


@dataclass(frozen=True)
class Solution:
    outline: dict[Chunk, Gate]
    """What the window found on its own outline."""
    offers: dict[Chunk, Gate]
    """What it found on its neighbours' outlines."""
    needs_int64: bool


def load(
    box: Box,
    cells: NDArray[np.int64] | None,
    scale: float | None,
    costs: Any,
    blocked: Any,
    mask: Any,
) -> Patch:
    """Check one chunk of the user's arrays. Its sources are either `cells` or `mask`."""
    if np.shape(costs) != box.shape:
        raise ValueError(f"a chunk has shape {np.shape(costs)}, but claims {box.shape}")
    values, closed, freed = pack_ready(costs, blocked, scale=scale, origin=(box.top, box.left))
    sources = None if mask is None else as_mask(mask)
    if cells is not None:
        sources = np.zeros(box.shape, np.bool_)
        sources[cells[:, 0] - box.top, cells[:, 1] - box.left] = True
    if sources is not None and not sources.any():
        sources = None
    return Patch(box, values, closed, sources, freed)


def survey(tiling: Tiling, chunk: Chunk, patch: Patch) -> Survey:
    if patch.sources is not None and patch.blocked is not None:
        for row, col in np.argwhere(patch.sources & patch.blocked)[:1].tolist():
            raise ValueError(f"the source {(patch.box.top + row, patch.box.left + col)} is blocked")
    rims = {other: patch.copy_of(box) for other, box in tiling.rims(chunk).items()}
    all_blocked = patch.blocked is not None and bool(patch.blocked.all())
    return Survey(patch.sources is not None, all_blocked, patch.freed, rims)


def solve(window: Window, rules: Rules, chunk: Chunk, patch: Patch) -> Solution:
    tiling, box = window.tiling, window.tiling.window(chunk)
    totals = _distances(window, rules, patch)

    def gate(parts: list[Box]) -> Gate:
        return {part: totals[part.within(box)].copy() for part in parts}

    inside = totals[patch.box.within(box)]
    return Solution(
        outline={other: gate(parts) for other, parts in tiling.gates(chunk).items()},
        offers={other: gate(tiling.gates(other)[chunk]) for other in tiling.around(chunk)},
        needs_int64=inside.dtype == np.int64 and inside.max() > np.iinfo(np.int32).max,
    )


def write(window: Window, rules: Rules, target: Target, chunk: Chunk, patch: Patch) -> None:
    totals = _distances(window, rules, patch)
    target.write(patch.box, totals[patch.box.within(window.tiling.window(chunk))])


def _distances(window: Window, rules: Rules, patch: Patch) -> Totals:
    """Search the window from its sources and from what is known on its outline."""
    box = window.tiling.window(window.chunk)
    whole = _joined(box, [patch, *window.rims])

    cells = [np.empty((0, 2), np.intp)]
    start_costs: list[NDArray[Any]] = [np.empty(0, np.int64)]
    if whole.sources is not None:
        cells.append(_shore(whole.sources))
        start_costs.append(np.zeros(len(cells[-1]), np.int64))
    for gate in window.seeds:
        for part, known in gate.items():
            reached = known >= 0
            corner = np.array([part.top - box.top, part.left - box.left])
            cells.append(np.argwhere(reached) + corner)
            start_costs.append(known[reached])

    grid = Grid(whole.costs, blocked=whole.blocked, neighbors=rules.neighbors)
    totals = grid.distances(
        np.concatenate(cells), start_costs=np.concatenate(start_costs), max_cost=rules.max_cost
    )
    if whole.sources is not None:
        np.copyto(totals, 0, where=whole.sources)
    return totals


def _joined(box: Box, patches: list[Patch]) -> Patch:
    def paste(layers: list[Any]) -> Any:
        given = [layer for layer in layers if layer is not None]
        if not given:
            return None
        joined = np.zeros(box.shape, np.result_type(*given))
        for patch, layer in zip(patches, layers, strict=True):
            if layer is not None:
                joined[patch.box.within(box)] = layer
        return joined

    return Patch(
        box,
        paste([patch.costs for patch in patches]),
        paste([patch.blocked for patch in patches]),
        paste([patch.sources for patch in patches]),
    )


def _shore(sources: Mask) -> NDArray[np.intp]:
    """Return the sources that are not surrounded by others: no path needs to start inland."""
    rows, width = np.flatnonzero(sources.any(axis=1)), sources.shape[1]
    shore = sources[rows[0] : rows[-1] + 1].copy()
    across = shore[:, :-2] & shore[:, 1:-1] & shore[:, 2:]
    shore[1:-1, 1:-1] &= ~(across[:-2] & across[1:-1] & across[2:])
    return np.column_stack(np.divmod(np.flatnonzero(shore) + rows[0] * width, width))
