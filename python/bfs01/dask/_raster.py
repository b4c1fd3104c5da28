"""The user's lazy arrays, cut alike, and the tasks that read one chunk of them."""

import uuid
from functools import partial
from typing import Any

import dask.array as da
import numpy as np
from dask.base import optimize
from dask.optimization import cull
from numpy.typing import NDArray

from bfs01._cells import number_cell, number_cells
from bfs01._foreign import (
    as_mask,
    hide,
    is_labelled,
    is_lazy,
    is_several,
    no_data,
    warn_if_packed,
    without_no_data,
)
from bfs01._space import refuse_numeric_mask
from bfs01.dask._tasks import load
from bfs01.dask._tiling import Chunk, Tiling

Graph = dict[Any, Any]


class Raster:
    def __init__(self, costs: Any, blocked: Any, sources: Any, scale: float | None) -> None:
        warn_if_packed(costs)
        self._scale = scale
        self._labelled = costs if is_labelled(costs) else None
        self._given = self._lazy(costs, "costs")
        shape = self._given.shape
        if len(shape) != 2 or not all(length > 0 for length in shape):
            raise ValueError(f"costs must be a 2-D array of known size, not one of shape {shape}")
        # Zarr's chunks are all of one size, and two tasks must never write to the same one.
        self.tiling = Tiling(shape, self._given.chunksize)

        is_mask = _is_mask(sources, shape)
        blocked = without_no_data(blocked)
        self._cells = {} if is_mask else self._by_chunk(sources)
        layers = {"costs": self._given, "blocked": blocked, "sources": sources if is_mask else None}
        self._layers = [self._cut(layer, name) for name, layer in layers.items()]
        self._graph: Graph = {}
        for layer in self._layers:
            if layer is not None:
                # Optimising drops the futures of a persisted array, so both graphs are needed.
                self._graph.update(layer.__dask_graph__())
                self._graph.update(optimize(layer)[0].__dask_graph__())
        self._name = f"bfs01-load-{uuid.uuid4().hex}"

    @property
    def dimension_names(self) -> list[str] | None:
        return None if self._labelled is None else list(map(str, self._labelled.dims))

    def loading(self, chunk: Chunk) -> tuple[Any, Graph]:
        """Return the key of a chunk's `Patch`, and just the tasks that it takes."""
        keys = [None if layer is None else (layer.name, *chunk) for layer in self._layers]
        graph, _ = cull(self._graph, [key for key in keys if key is not None])
        key = (self._name, *chunk)
        graph[key] = (
            partial(load, self.tiling.box(chunk), self._cells.get(chunk), self._scale),
            *keys,
        )
        return key, graph

    def like_input(self, result: da.Array) -> Any:
        """Give `result` the chunks of the costs, and their coordinates if they have any."""
        result = result.rechunk(self._given.chunks)
        if self._labelled is None:
            return result
        labels = self._labelled
        return type(labels)(result, coords=labels.coords, dims=labels.dims, name="distances")

    def _lazy(self, array: Any, name: str) -> Any:
        hidden = []
        if is_labelled(array):
            if self._labelled is not None and set(array.dims) == set(self._labelled.dims):
                array = array.transpose(*self._labelled.dims)
                _check_aligned(array, self._labelled, name)
            array, hidden = array.data, no_data(array)
        lazy = array if isinstance(array, da.Array) else da.from_array(np.asanyarray(array))
        return lazy.map_blocks(hide, hidden, dtype=lazy.dtype) if hidden else lazy

    def _cut(self, layer: Any, name: str) -> Any:
        if layer is None:
            return None
        lazy = self._lazy(layer, name)
        if lazy.shape != self.tiling.shape:
            raise ValueError(f"{name} has shape {lazy.shape}, but costs has {self.tiling.shape}")
        return lazy.rechunk(self.tiling.chunk_shape)

    def _by_chunk(self, sources: Any) -> dict[Chunk, NDArray[np.int64]]:
        shape = self.tiling.shape
        if is_several(sources):
            numbers = number_cells(sources, shape)
        else:
            numbers = np.array([number_cell(sources, shape)])
        cells = np.column_stack(np.divmod(numbers, shape[1]))
        rows: dict[Chunk, list[int]] = {}
        for row, (down, across) in enumerate((cells // self.tiling.chunk_shape).tolist()):
            rows.setdefault((down, across), []).append(row)
        return {chunk: cells[own] for chunk, own in rows.items()}


def _is_mask(sources: Any, shape: tuple[int, ...]) -> bool:
    if not is_several(sources):
        return False
    if is_lazy(getattr(sources, "data", sources) if is_labelled(sources) else sources):
        # A lazy array as large as the raster must not be computed here.
        if sources.dtype != np.bool_ and sources.size == shape[0] * shape[1] and 2 not in shape:
            raise TypeError(f"a mask of sources has dtype bool, not {sources.dtype}")
        return bool(sources.dtype == np.bool_)
    if not isinstance(sources, list):
        refuse_numeric_mask(np.asarray(sources), shape)
    return as_mask(sources) is not None


def _check_aligned(mask: Any, costs: Any, name: str) -> None:
    for dim in costs.dims:
        labelled = dim in mask.indexes and dim in costs.indexes
        if labelled and not mask.indexes[dim].equals(costs.indexes[dim]):
            raise ValueError(f"{name} and costs differ in their {dim} coordinates: align them")
