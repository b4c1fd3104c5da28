"""The three ways to give sources or targets. Each tells a task its share, and their labels."""

from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bfs01._cells import number_cell, number_cells
from bfs01._errors import TooLargeError
from bfs01._foreign import as_mask, is_several
from bfs01._numbers import Mask, Numbers
from bfs01._regions import MAX_LABEL, label_array
from bfs01.dask._patch import Labels, Patch, Reader
from bfs01.dask._tiling import Box, Chunk, Tiling


class ListedCells:
    """A cell's label is its first position in the list."""

    layer = None

    def __init__(self, cells: Any, tiling: Tiling) -> None:
        shape = tiling.shape
        given = number_cells(cells, shape) if is_several(cells) else [number_cell(cells, shape)]
        numbers, positions = np.unique(given, return_index=True)
        table = np.column_stack(np.divmod(numbers, shape[1]))
        rows: dict[Chunk, list[int]] = {}
        for row, cell in enumerate(table.tolist()):
            rows.setdefault(tiling.chunk_of(cell), []).append(row)
        self._shares = {at: (table[own], positions[own]) for at, own in rows.items()}

    def reader(self, chunk: Chunk) -> Reader:
        return partial(_read_listed, self._shares.get(chunk))


class MaskedCells:
    """A cell's label is its rank in row-major order, once all have been counted."""

    def __init__(self, layer: Any) -> None:
        self.layer = layer
        self._first_ranks: dict[Chunk, Numbers] = {}

    def reader(self, chunk: Chunk) -> Reader:
        return partial(_read_masked, self._first_ranks.get(chunk))

    def rank(self, tiling: Tiling, counts: dict[Chunk, Numbers]) -> None:
        """Take what `count_sources` found in every chunk."""
        table = np.zeros((tiling.shape[0], tiling.counts[1]), np.int64)
        places = {at: (slice(tiling.box(at).top, tiling.box(at).bottom), at[1]) for at in counts}
        for chunk, place in places.items():
            table[place] = counts[chunk]
        if (total := table.sum()) > MAX_LABEL + 1:
            raise TooLargeError(
                f"nearest tells at most {MAX_LABEL + 1} sources apart, and the mask has {total}: "
                "group them as bfs01.Regions"
            )
        before = table.cumsum().reshape(table.shape) - table
        self._first_ranks = {chunk: before[place] for chunk, place in places.items()}


class RegionCells:
    """A cell's label is its region's."""

    def __init__(self, layer: Any) -> None:
        self.layer = layer

    def reader(self, chunk: Chunk) -> Reader:
        return _read_regions


Ends = ListedCells | MaskedCells | RegionCells


def count_sources(chunk: Chunk, patch: Patch) -> Numbers:
    """Return how many sources each row of a chunk has."""
    if patch.sources is None:
        return np.zeros(patch.box.shape[0], np.int64)
    return _row_counts(patch.sources)


def _read_listed(
    share: tuple[Numbers, Numbers] | None, box: Box, _: None
) -> tuple[Mask | None, Labels | None]:
    if share is None:
        return None, None
    cells, positions = share
    mask = np.zeros(box.shape, np.bool_)
    mask[tuple((cells - box.corner).T)] = True
    return mask, positions.astype(np.int32)


def _read_masked(
    first_ranks: Numbers | None, box: Box, block: Any
) -> tuple[Mask | None, Labels | None]:
    mask = as_mask(block)
    if mask is None or first_ranks is None:
        return mask, None
    counts = _row_counts(mask)
    # Between two rows of the chunk come the sources of the chunks beside it.
    skipped = first_ranks - (counts.cumsum() - counts)
    labels = np.repeat(skipped.astype(np.int32), counts)
    labels += np.arange(len(labels), dtype=np.int32)
    return mask, labels


def _read_regions(box: Box, block: NDArray[Any]) -> tuple[Mask, Labels]:
    labels = label_array(block, box.corner)
    mask = labels != 0
    return mask, labels[mask].astype(np.int32)


def _row_counts(mask: Mask) -> Numbers:
    # With an axis, count_nonzero takes several times as long.
    return np.array([np.count_nonzero(row) for row in mask], np.int64)
