"""Grids: 2-D and 3-D arrays of costs."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bfs01 import _core
from bfs01._axes import Coords, aligned, axes_of, coords_of
from bfs01._cell_space import CellSpace
from bfs01._cells import Cell, Shape
from bfs01._errors import warn
from bfs01._foreign import as_mask, as_numpy, is_labelled, no_data, warn_if_packed, without_no_data
from bfs01._moves import ARROWS, Hex, Offset, PayFor, Then, Wrap, arrow_values, grid_moves
from bfs01._numbers import Costs, Mask, Position, cost_array, is_real, plain_mask
from bfs01._regions import Connection, Regions
from bfs01._scale import factor, scaled, warn_if_freed

Radius = float | tuple[float, ...]


class Grid(CellSpace):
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
            which may be anything; "turns", where only cells of cost 0 can be walked and each
            change of heading costs 1; or "arrows", where cells hold ^ > v < or ".", and leaving
            along the arrow is free while any other way costs 1.
        scale: Multiply the costs by this and round them, so that they may be fractional.
            A warning tells if that makes any free.
        hex: Six neighbours. "odd-r" and "even-r" shift those rows right, "odd-q" and "even-q"
            shift those columns down, and "axial" shifts each row right of the one above.
        wrap: Whether opposite edges join: a bool, or one for the rows and one for the columns.
        moves: The only moves, each (rows, columns) with what it costs beside the cell entered.
        turn_cost: What a change of heading costs, on top of the cells.
        radius: Also block each cell whose middle is within this many cells of a blocked cell's.
            Where cells are not square, give it in cells along each axis.
        then: With "length", a path is the shortest on the ground among the cheapest, in place of
            the one with the fewest steps. A diagonal is the root of 2 or 3 cells long.

    >>> grid = Grid([[0, 1, 0], [0, 1, 0]])
    >>> grid.distances((0, 0)).tolist()
    [[0, 1, 1], [0, 1, 1]]
    """

    _inner: _core.Grid
    _coords: Coords
    _radius: Radius | None

    def __init__(
        self,
        costs: ArrayLike,
        *,
        blocked: ArrayLike | None = None,
        neighbors: int | None = None,
        corner_cutting: bool = True,
        pay_for: PayFor = "cells",
        scale: float | None = None,
        hex: Hex | None = None,
        wrap: Wrap = False,
        moves: Mapping[Offset, int] | None = None,
        turn_cost: int | None = None,
        radius: Radius | None = None,
        then: Then = None,
    ) -> None:
        if scale is not None and pay_for in ("borders", "arrows"):
            raise ValueError(f"pay_for={pay_for!r} sets the costs itself: leave scale out")
        options = grid_moves(neighbors, corner_cutting, pay_for, hex, wrap, moves, turn_cost, then)
        scale = factor(scale)
        # Before a lazy array is computed.
        _core.Grid.check_size(getattr(costs, "shape", ()))
        self._axes = axes_of(costs) or axes_of(blocked)
        self._coords = coords_of(costs) or coords_of(blocked)
        if blocked is not None:
            blocked = aligned(without_no_data(blocked), self._axes, "blocked")
        given = as_numpy(costs)
        values, closed, freed = pack_ready(given, blocked, pay_for=pay_for, scale=scale)
        warn_if_freed(scale, freed)
        if is_labelled(costs) and pay_for in ("cells", "turns"):
            warn_if_packed(costs)
            _warn_if_a_cost_is_hidden(given, no_data(costs))
        self._adopt(_core.Grid(values, closed, options, _radii(radius, values.ndim)))
        self._radius = tuple(radius) if isinstance(radius, list) else radius
        if radius is not None and pay_for != "turns" and (closed is None or not closed.any()):
            warn("no cell is blocked, so radius= changes nothing: mark the obstacles in blocked=")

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

    @property
    def hex(self) -> Hex | None:
        """How the hexes are laid out, if the cells are hexes."""
        return self._inner.hex

    @property
    def wrap(self) -> tuple[bool, bool]:
        """Whether the top joins the bottom, and whether the sides join."""
        return self._inner.wrap

    @property
    def moves(self) -> dict[Offset, int] | None:
        """The moves and their costs, if they were stated."""
        return None if self._inner.moves is None else dict(self._inner.moves)

    @property
    def turn_cost(self) -> int:
        """What a change of heading costs on top of the cells."""
        return self._inner.turn_cost

    @property
    def radius(self) -> Radius | None:
        """How far around each obstacle the cells were blocked too."""
        return self._radius

    @property
    def then(self) -> Then:
        """The second measure: "length", or None for steps."""
        return "length" if self._inner.then_length else None

    def connect(self, regions: Regions) -> Connection | None:
        """Return the cheapest cells to open so that all regions join, or None if nothing does.

        Each cell is paid for once, and the regions' own are free. The answer is exact at least up
        to 8 regions, and otherwise good. The grid must pay for cells alone.
        """
        found = self._inner.connect(self._regions(regions))
        if found is None:
            return None
        cost, bits, exact = found
        mask = np.unpackbits(bits, count=math.prod(self.shape), bitorder="little")
        return Connection(cost, mask.view(np.bool_).reshape(self.shape), exact)

    def border(self) -> list[Cell]:
        """Return the unblocked cells on the outside of the grid."""
        return self._nodes(self._inner.border())

    def to_numpy(self) -> "np.ma.MaskedArray[Any, Any]":
        """Return a copy of the costs, or of the arrows, with the blocked cells masked."""
        values, blocked = self._inner.unpack()
        return np.ma.MaskedArray(ARROWS[values] if self.pay_for == "arrows" else values, blocked)

    def __repr__(self) -> str:
        cutting = "" if self.corner_cutting else ", corner_cutting=False"
        presets = "".join(f", {name}={value!r}" for name, value in self._presets().items())
        presets += "" if self.radius is None else f", radius={self.radius!r}"
        return (
            f"{type(self).__name__}(shape={self.shape}, neighbors={self.neighbors}{cutting}, "
            f"pay_for={self.pay_for!r}{presets}, kernel={self.kernel!r})"
        )

    def _adopt(self, core: _core.Grid) -> None:
        self._inner = core
        self._shape = tuple(core.shape)

    def _coordinates(self) -> Coords:
        return self._coords

    def _query(self, sources: Any, targets: Any, start_costs: Any, max_cost: Any) -> "_core._Query":
        query = super()._query(sources, targets, start_costs, max_cost)
        # The library would call such a source blocked, though the caller's own mask does not.
        if self._radius and isinstance(query[0], int | np.ndarray):
            blocked = self._inner.first_blocked(query[0])
            if blocked is not None:
                raise ValueError(
                    f"the source {self._node(blocked)} is blocked, or within radius={self._radius} "
                    "of a cell that is"
                )
        return query

    def _presets(self) -> dict[str, Any]:
        """Return the arguments among these that are not the default."""
        names = "hex", "wrap", "moves", "turn_cost", "then"
        presets = {name: getattr(self, name) for name in names}
        return {name: it for name, it in presets.items() if it not in (None, (False, False), 0)}

    def _save(self) -> dict[str, Any]:
        costs, blocked = self._inner.unpack()
        return {
            "shape": self.shape,
            "costs": costs if costs.max() > 1 else np.packbits(costs).tobytes(),
            "blocked": np.packbits(blocked).tobytes() if blocked.any() else None,
            "neighbors": self.neighbors if self.moves is None else None,
            "corner_cutting": self.corner_cutting,
            "pay_for": self.pay_for,
            "presets": self._presets(),
            "axes": self._axes,
            "coords": self._coords,
            "radius": self._radius,
        }

    def _load(self, state: dict[str, Any]) -> None:
        def unpacked(stored: Any) -> Any:
            if not isinstance(stored, bytes):
                return stored
            bits = np.unpackbits(np.frombuffer(stored, np.uint8), count=math.prod(state["shape"]))
            return bits.view(np.bool_).reshape(state["shape"])

        values = unpacked(state["costs"])
        Grid.__init__(
            self,
            ARROWS.take(values) if state["pay_for"] == "arrows" else values,
            blocked=unpacked(state["blocked"]),
            neighbors=state["neighbors"],
            corner_cutting=state["corner_cutting"],
            pay_for=state["pay_for"],
            **state.get("presets", {}),
        )
        self._axes, self._coords = state.get("axes", []), state.get("coords", {})
        self._radius = state.get("radius")  # The cells that it blocks were stored as blocked.


def pack_ready(
    costs: Any,
    blocked: Any,
    *,
    pay_for: PayFor = "cells",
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

    if pay_for == "borders":
        values = _class_numbers(values, closed)
    elif pay_for == "arrows":
        values = arrow_values(values, closed)
    omit = "to keep paths off a cell, mask it or mark it in blocked="
    freed = 0
    if scale is not None:
        values, freed = scaled(values, scale, name, omit=omit, ignored=closed)
    checked = cost_array(values, name, omit=omit, ignored=closed)
    return checked, None if closed is None else plain_mask(closed), freed


def _radii(radius: Any, axes: int) -> list[float] | None:
    if radius is None:
        return None
    radii = radius if isinstance(radius, tuple | list) else [radius] * axes
    if not all(map(is_real, radii)):
        raise TypeError(f"radius is a number, or one for each axis, not {radius!r}")
    return list(map(float, radii))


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
