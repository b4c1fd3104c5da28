"""Grids: 2-D and 3-D arrays of costs."""

import itertools
import math
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bfs01 import _core
from bfs01._axes import Axes, aligned, axes_of
from bfs01._cells import Cell, Shape, cells_at, number_cell, number_cells
from bfs01._errors import warn
from bfs01._foreign import as_mask, as_numpy, is_labelled, no_data, warn_if_packed, without_no_data
from bfs01._numbers import Costs, Mask, Numbers, Position, Totals, cost_array, plain_mask, whole
from bfs01._path import Path
from bfs01._picture import Picture
from bfs01._scale import factor, scaled, warn_if_freed
from bfs01._space import DenseSpace, mask_over, refuse_numeric_mask

PayFor = Literal["cells", "borders", "turns"]

_NOTEBOOK_PIXELS = 640


class GridPath(Path[Cell]):
    """A path on a grid. In a notebook it shows as a picture."""

    _grid: "Grid | None" = None  # A pickle leaves the grid behind.

    def __init__(self, found: _core.Path, grid: "Grid") -> None:
        super().__init__(found, grid._nodes)
        self._grid = grid

    @cached_property
    def indices(self) -> tuple[NDArray[np.intp], ...]:
        """The cells as one array for each axis, so that `image[path.indices]` selects them."""
        return tuple(np.array(self.nodes, np.intp).T)

    def _repr_png_(self) -> bytes | None:
        if self._grid is None:
            return None
        return self._grid.picture(self, longest_side=_NOTEBOOK_PIXELS).png


class Grid(DenseSpace[Cell, GridPath]):
    """An array of costs, packed once and searched many times.

    A move pays for the cell that it enters; the start cell is not charged. A cell is a tuple
    (row, col), or (layer, row, col) in 3-D. Later changes to the arrays don't affect the grid.

    Args:
        costs: A 2-D or 3-D array of whole numbers from 0 to 2**32 - 1, in any dtype and layout.
            Masked cells are blocked, as are those that hold a labelled array's `_FillValue`.
            Labelled masks are lined up with its coordinates, here and in queries.
        blocked: A boolean array of the cells that can't be entered. Their costs are ignored.
        neighbors: 4 (the default) or 8 in 2-D; 6 (the default), 18 or 26 in 3-D.
        corner_cutting: Whether a diagonal move may pass a blocked cell.
        pay_for: "cells"; "borders", where a move costs 1 if the two cells hold different values,
            which may be anything; or "turns", where only cells of cost 0 can be walked and each
            change of heading costs 1.
        scale: Multiply the costs by this and round them, so that they may be fractional.
            A warning tells if that makes any free.

    >>> grid = Grid([[0, 1, 0], [0, 1, 0]])
    >>> grid.distances((0, 0)).tolist()
    [[0, 1, 1], [0, 1, 1]]
    """

    _inner: _core.Grid
    _axes: Axes

    def __init__(
        self,
        costs: ArrayLike,
        *,
        blocked: ArrayLike | None = None,
        neighbors: int | None = None,
        corner_cutting: bool = True,
        pay_for: PayFor = "cells",
        scale: float | None = None,
    ) -> None:
        if scale is not None and pay_for == "borders":
            raise ValueError('pay_for="borders" sets the costs itself: leave scale out')
        scale = factor(scale)
        # Before a lazy array is computed.
        _core.Grid.check_size(getattr(costs, "shape", ()))
        self._axes = axes_of(costs) or axes_of(blocked)
        if blocked is not None:
            blocked = aligned(without_no_data(blocked), self._axes, "blocked")
        given = as_numpy(costs)
        values, closed, freed = pack_ready(
            given, blocked, classes=pay_for == "borders", scale=scale
        )
        warn_if_freed(scale, freed)
        if is_labelled(costs) and pay_for != "borders":
            warn_if_packed(costs)
            _warn_if_a_cost_is_hidden(given, no_data(costs))
        self._adopt(_core.Grid(values, closed, neighbor_count(neighbors), corner_cutting, pay_for))

    @property
    def shape(self) -> Shape:
        """The length of each axis."""
        return self._shape

    @property
    def neighbors(self) -> int:
        """How many moves lead out of a cell."""
        return self._inner.neighbors

    @property
    def corner_cutting(self) -> bool:
        """Whether a diagonal move may pass a blocked cell."""
        return self._inner.corner_cutting

    @property
    def pay_for(self) -> PayFor:
        """The cost model."""
        return self._inner.pay_for

    def border(self) -> list[Cell]:
        """Return the unblocked cells on the outside of the grid."""
        return self._nodes(self._inner.border())

    def to_numpy(self) -> "np.ma.MaskedArray[Any, Any]":
        """Return a copy of the costs, with the blocked cells masked."""
        return np.ma.MaskedArray(*self._inner.unpack())

    def picture(
        self,
        path: GridPath | None = None,
        *,
        distances: Totals | None = None,
        longest_side: int = 2048,
    ) -> Picture:
        """Draw the map and a path with its paid cells, over a heat map of `distances`.

        `longest_side` is in pixels. A 3-D grid is drawn as a sheet of its layers.
        """
        if distances is not None:
            if np.shape(distances) != self.shape:
                raise ValueError(f"distances has shape {np.shape(distances)}, not {self.shape}")
            given = aligned(distances, self._axes, "distances").astype(np.int64, "C", "safe")
            distances = np.ma.filled(given, -1)
        pixels = whole(longest_side, "longest_side")
        return Picture(self._inner.picture(self._found(path), distances, pixels))

    def __repr__(self) -> str:
        cutting = "" if self.corner_cutting else ", corner_cutting=False"
        return (
            f"{type(self).__name__}(shape={self.shape}, neighbors={self.neighbors}{cutting}, "
            f"pay_for={self.pay_for!r}, kernel={self.kernel!r})"
        )

    def _adopt(self, core: _core.Grid) -> None:
        self._inner = core
        self._shape = tuple(core.shape)

    def _found(self, path: GridPath | None) -> _core.Path | None:
        """Return `path`, which may come from a pickle or another grid, as the binding takes it."""
        if path is None:
            return None
        paid = {(move.from_, move.to): move.cost for move in path.paid}
        step_costs = [paid.get(move, 0) for move in itertools.pairwise(path.nodes)]
        return _core.Path(
            path.cost - sum(step_costs), self._many(path.nodes), np.array(step_costs, np.uint32)
        )

    def _one(self, node: Any) -> int:
        return number_cell(node, self._shape)

    def _many(self, nodes: Any) -> Numbers:
        return number_cells(nodes, self._shape)

    def _mask(self, nodes: Any) -> Mask | None:
        values = aligned(nodes, self._axes, "the mask")
        mask = mask_over(values, self._shape)
        if mask is None and not isinstance(nodes, list):
            refuse_numeric_mask(values, self._shape)
        return mask

    def _nodes(self, numbers: Numbers) -> list[Cell]:
        return cells_at(numbers, self._shape)

    def _path(self, found: _core.Path) -> GridPath:
        return GridPath(found, self)

    def _save(self) -> dict[str, Any]:
        costs, blocked = self._inner.unpack()
        return {
            "shape": self.shape,
            "costs": costs if costs.max() > 1 else np.packbits(costs).tobytes(),
            "blocked": np.packbits(blocked).tobytes() if blocked.any() else None,
            "neighbors": self.neighbors,
            "corner_cutting": self.corner_cutting,
            "pay_for": self.pay_for,
            "axes": self._axes,
        }

    def _load(self, state: dict[str, Any]) -> None:
        def unpacked(stored: Any) -> Any:
            if not isinstance(stored, bytes):
                return stored
            bits = np.unpackbits(np.frombuffer(stored, np.uint8), count=math.prod(state["shape"]))
            return bits.view(np.bool_).reshape(state["shape"])

        Grid.__init__(
            self,
            unpacked(state["costs"]),
            blocked=unpacked(state["blocked"]),
            neighbors=state["neighbors"],
            corner_cutting=state["corner_cutting"],
            pay_for=state["pay_for"],
        )
        self._axes = state.get("axes", [])


def neighbor_count(neighbors: int | None) -> int | None:
    """Check that `neighbors` is a count; the library says which counts a grid allows."""
    return None if neighbors is None else whole(neighbors, "neighbors")


def pack_ready(
    costs: Any,
    blocked: Any,
    *,
    classes: bool = False,
    scale: float | None = None,
    origin: Position = (0, 0, 0),
) -> tuple[Costs, Mask | None, int]:
    """Return costs and blocked cells as the binding takes them, and how many `scale` made free.

    Errors count cells from `origin`, for an array that is a part of a larger one.
    """
    values = np.asarray(costs)
    if values.ndim not in (2, 3):
        raise ValueError(f"costs must be a 2-D or 3-D array, not one of shape {values.shape}")
    _core.Grid.check_size(values.shape)

    closed = None if blocked is None else _blocked_cells(blocked, values.shape)
    if isinstance(costs, np.ma.MaskedArray) and np.ma.is_masked(costs):
        masked = np.ma.getmaskarray(costs)
        closed = masked if closed is None else closed | masked

    def name(position: Position) -> str:
        return f"the cost of cell {tuple(map(sum, zip(position, origin, strict=False)))}"

    if classes:
        values = _class_numbers(values, closed)
    omit = "to keep paths off a cell, mask it or mark it in blocked="
    freed = 0
    if scale is not None:
        values, freed = scaled(values, scale, name, omit=omit, ignored=closed)
    checked = cost_array(values, name, omit=omit, ignored=closed)
    return checked, None if closed is None else plain_mask(closed), freed


def _warn_if_a_cost_is_hidden(values: NDArray[Any], hidden: list[Any]) -> None:
    # Arithmetic keeps the attributes, so (cover == 41) * 1 has the _FillValue of cover.
    if (0 in hidden or 1 in hidden) and np.ma.is_masked(values) and np.asarray(values).max() <= 1:
        warn(
            f"the costs are all 0 or 1, and the array says that {hidden[0]} means no data, so "
            "those cells are blocked: if it is a cost, pass .values or .drop_attrs()"
        )


def _blocked_cells(blocked: Any, shape: Shape) -> Mask:
    mask = np.asarray(blocked)
    if mask.shape != shape:
        raise ValueError(f"blocked has shape {mask.shape}, but costs has shape {shape}")
    if mask.dtype.kind == "O" and (truths := as_mask(mask)) is not None:
        return truths | np.ma.getmaskarray(blocked)
    if mask.dtype.kind not in "biu":
        raise TypeError(f"blocked must be a boolean array, not one of {mask.dtype}")
    if isinstance(blocked, np.ma.MaskedArray):
        mask = blocked.filled(True)
    return mask.astype(np.bool_, copy=False)


def _class_numbers(values: NDArray[Any], closed: Mask | None) -> NDArray[Any]:
    """Number the distinct values, unless they are small whole numbers already."""
    if values.dtype.kind in "biu" and values.min(initial=0) >= 0 and values.max(initial=0) < 2**32:
        return values
    is_open = np.ones(values.shape, np.bool_) if closed is None else ~closed
    # NaN equals no class, not even its own: leave it in place, to be reported as a bad cost.
    numbers = np.where(values != values, np.nan, 0.0)
    numbers[is_open] += np.unique(values[is_open], return_inverse=True)[1]
    return numbers
