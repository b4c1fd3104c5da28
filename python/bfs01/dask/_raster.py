"""The user's lazy arrays, cut alike, and the tasks that read one chunk of them."""

import uuid
from functools import partial
from typing import Any

import dask.array as da
import numpy as np
from dask.base import optimize
from dask.optimization import cull

from bfs01._axes import axes_of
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
from bfs01._regions import Regions
from bfs01._scale import factor
from bfs01._space import refuse_numeric_mask
from bfs01.dask._ends import Ends, ListedCells, MaskedCells, RegionCells
from bfs01.dask._patch import load
from bfs01.dask._tiling import Chunk, Tiling

Graph = dict[Any, Any]


class Raster:
    def __init__(
        self, costs: Any, blocked: Any, scale: float | None, sources: Any, targets: Any
    ) -> None:
        warn_if_packed(costs)
        self.scale = factor(scale)
        self.labelled = costs if is_labelled(costs) else None
        self._given = self._lazy(costs, "costs")
        shape = self._given.shape
        if len(shape) != 2 or not all(length > 0 for length in shape):
            raise ValueError(f"costs must be a 2-D array of known size, not one of shape {shape}")
        # Zarr's chunks are all of one size, and two tasks must never write to the same one.
        self.tiling = Tiling(shape, self._given.chunksize)

        self.sources = self._ends(sources, "sources")
        self._targets = self._ends(targets, "targets")
        self._layers = [
            self._cut(self._given, "costs"),
            None if blocked is None else self._cut(without_no_data(blocked), "blocked"),
            self.sources.layer,
            self._targets.layer,
        ]
        self._graph: Graph = {}
        for layer in self._layers:
            if layer is not None:
                # Optimising drops the futures of a persisted array, so both graphs are needed.
                self._graph.update(layer.__dask_graph__())
                self._graph.update(optimize(layer)[0].__dask_graph__())
        self._name = f"bfs01-load-{uuid.uuid4().hex}"

    @property
    def dimension_names(self) -> list[str] | None:
        return None if self.labelled is None else list(map(str, self.labelled.dims))

    def loading(self, chunk: Chunk) -> tuple[Any, Graph]:
        """Return the key of a chunk's `Patch`, and just the tasks that it takes."""
        keys = [None if layer is None else (layer.name, *chunk) for layer in self._layers]
        graph, _ = cull(self._graph, [key for key in keys if key is not None])
        key = (self._name, *chunk)
        readers = self.sources.reader(chunk), self._targets.reader(chunk)
        graph[key] = (partial(load, self.tiling.box(chunk), self.scale, *readers), *keys)
        return key, graph

    def like_input(self, result: da.Array, name: str, attributes: dict[str, Any]) -> Any:
        """Give `result` the chunks of the costs, and their coordinates if they have any."""
        result = result.rechunk(self._given.chunks)
        if (costs := self.labelled) is None:
            return result
        return type(costs)(result, costs.coords, costs.dims, name=name, attrs=attributes)

    def _ends(self, ends: Any, name: str) -> Ends:
        shape = self.tiling.shape
        if isinstance(ends, Regions):
            labels = ends.array
            if isinstance(labels, np.ndarray):
                labels = ends._over(shape, axes_of(self.labelled))
            return RegionCells(self._cut(labels, name))
        ends = da.from_array(ends) if _is_zarr(ends) else ends
        if _is_mask(ends, shape, name):
            return MaskedCells(self._cut(ends, name))
        return ListedCells(ends, self.tiling)

    def _lazy(self, array: Any, name: str) -> Any:
        hidden = []
        if is_labelled(array):
            if self.labelled is not None and set(array.dims) == set(self.labelled.dims):
                array = array.transpose(*self.labelled.dims)
                _check_aligned(array, self.labelled, name)
            array, hidden = array.data, no_data(array)
        if not isinstance(array, da.Array):
            array = da.from_array(array if _is_zarr(array) else np.asanyarray(array))
        return array.map_blocks(hide, hidden, dtype=array.dtype) if hidden else array

    def _cut(self, layer: Any, name: str) -> Any:
        lazy = self._lazy(layer, name)
        if lazy.shape != self.tiling.shape:
            raise ValueError(f"{name} has shape {lazy.shape}, but costs has {self.tiling.shape}")
        return lazy.rechunk(self.tiling.chunk_shape)


def _is_zarr(array: Any) -> bool:
    return hasattr(array, "nchunks") and not is_labelled(array)


def _is_mask(ends: Any, shape: tuple[int, ...], name: str) -> bool:
    if not is_several(ends):
        return False
    if is_lazy(ends.data if is_labelled(ends) else ends):
        # A lazy array as large as the raster must not be computed here.
        if ends.dtype != np.bool_ and ends.size == shape[0] * shape[1] and 2 not in shape:
            raise TypeError(
                f"a mask of {name} has dtype bool, not {ends.dtype}: pass array != 0, or "
                "bfs01.Regions(array) for labels"
            )
        return bool(ends.dtype == np.bool_)
    if not isinstance(ends, list):
        refuse_numeric_mask(np.asarray(ends), shape)
    return as_mask(ends) is not None


def _check_aligned(mask: Any, costs: Any, name: str) -> None:
    for dim in costs.dims:
        labelled = dim in mask.indexes and dim in costs.indexes
        if labelled and not mask.indexes[dim].equals(costs.indexes[dim]):
            raise ValueError(f"{name} and costs differ in their {dim} coordinates: align them")
