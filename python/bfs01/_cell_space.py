"""What grids and boards share: their nodes are cells, and they can be drawn."""

import itertools
from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bfs01 import _core
from bfs01._axes import Axes, Coords, aligned, labelled
from bfs01._cells import Cell, Shape, cells_at, number_cell, number_cells
from bfs01._georeference import epsg_in
from bfs01._numbers import Mask, Numbers, Totals, whole
from bfs01._path import Path
from bfs01._picture import Picture
from bfs01._regions import Labels, Regions
from bfs01._space import DenseSpace, mask_over, refuse_numeric_mask

_NOTEBOOK_PIXELS = 640


class GridPath(Path[Cell]):
    """A path on a grid or a board. In a notebook it shows as a picture."""

    _space: "CellSpace | None" = None  # A pickle leaves it behind.

    def __init__(self, found: _core.Path, space: "CellSpace") -> None:
        super().__init__(found, space._nodes)
        self._space = space

    @cached_property
    def indices(self) -> tuple[NDArray[np.intp], ...]:
        """The cells as one array for each axis, so that `image[path.indices]` selects them."""
        return tuple(np.array(self.nodes, np.intp).T)

    def _repr_png_(self) -> bytes | None:
        if self._space is None:
            return None
        return self._space.picture(self, longest_side=_NOTEBOOK_PIXELS).png


class CellSpace(DenseSpace[Cell, GridPath]):
    """A space whose nodes are the cells of an array, numbered in row-major order."""

    _inner: _core.Grid | _core.Board
    _shape: Shape
    _axes: Axes

    @property
    def shape(self) -> Shape:
        """The length of each axis."""
        return self._shape

    def picture(
        self,
        path: GridPath | Iterable[GridPath | None] | None = None,
        *,
        distances: Totals | None = None,
        longest_side: int = 2048,
        sources: Any = (),
        targets: Any = (),
        layers_apart: bool = False,
    ) -> Picture:
        """Draw the map, and paths with their paid cells.

        Args:
            path: A path, or several, each in a colour of its own.
            distances: Drawn beneath as a heat map.
            longest_side: In pixels.
            sources: Cells to mark as starts, as where there is no path to show them.
            targets: Cells to mark as goals.
            layers_apart: Give each of a board's layers a panel, as a 3-D grid's always have.
        """
        if distances is not None:
            if np.shape(distances) != self.shape:
                raise ValueError(f"distances has shape {np.shape(distances)}, not {self.shape}")
            given = aligned(distances, self._axes, "distances").astype(np.int64, "C", "safe")
            distances = np.ma.filled(given, -1)
        paths = path if isinstance(path, Iterable) else [path]
        drawing: _core._Drawing = {
            "paths": [found for found in map(self._found, paths) if found is not None],
            "distances": distances,
            "longest_side": whole(longest_side, "longest_side"),
            "sources": self._marks(sources),
            "targets": self._marks(targets),
            "layers_apart": layers_apart,
        }
        return Picture(self._inner.picture(drawing))

    def to_xarray(self, values: ArrayLike) -> Any:
        """Return a result as an xarray array, with the coordinates that the input had.

        Its coordinate system comes along, and -1 is marked as NoData.
        """
        if np.shape(values) != self.shape:
            raise ValueError(f"values has shape {np.shape(values)}, not {self.shape}")
        return labelled(np.asarray(values), self._axes, self._coordinates())

    def _coordinates(self) -> Coords:
        return {}

    def _marks(self, cells: Any) -> Any:
        return self._ends([] if isinstance(cells, tuple) and not cells else cells, as_list=True)

    def _found(self, path: GridPath | None) -> _core.Path | None:
        """Return `path`, which may come from a pickle or another grid, as the binding takes it."""
        if path is None:
            return None
        paid = {(move.from_, move.to): move.cost for move in path.paid}
        step_costs = [paid.get(move, 0) for move in itertools.pairwise(path.nodes)]
        start_cost, nodes = path.cost - sum(step_costs), self._many(path.nodes)
        return _core.Path(start_cost, nodes, np.array(step_costs, np.uint32), path.length)

    def _one(self, node: Any) -> int:
        return number_cell(node, self._shape)

    def _many(self, nodes: Any) -> Numbers:
        return number_cells(nodes, self._shape)

    def _mask(self, nodes: Any) -> Mask | None:
        return self._mask_of_shape(nodes, self._shape)

    def _mask_of_shape(self, nodes: Any, shape: Shape) -> Mask | None:
        values = aligned(nodes, self._axes, "the mask")
        mask = mask_over(values, shape)
        if mask is None and not isinstance(nodes, list):
            refuse_numeric_mask(values, shape)
        return mask

    def _labels(self, regions: Regions) -> Labels:
        if regions._epsg and (own := epsg_in(self._coordinates())) not in (None, regions._epsg):
            raise ValueError(
                f"the regions are in EPSG:{regions._epsg}, but the grid is in EPSG:{own}: "
                "reproject them to match it"
            )
        return regions._over(self._shape, self._axes)

    def _nodes(self, numbers: Numbers) -> list[Cell]:
        return cells_at(numbers, self._shape)

    def _path(self, found: _core.Path) -> GridPath:
        return GridPath(found, self)
