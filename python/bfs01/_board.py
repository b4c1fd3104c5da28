"""Boards: grids whose moves the caller states."""

import itertools
import math
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from bfs01 import _core
from bfs01._axes import aligned, axes_of
from bfs01._cell_space import CellSpace
from bfs01._cells import Cell, cells_at, number_cell, number_cells
from bfs01._errors import TooLargeError
from bfs01._foreign import as_mask, as_numpy, is_several
from bfs01._moves import Offset, Wrap, offset_of, wrapped_axes
from bfs01._numbers import MAX_COST, Mask, Numbers, whole
from bfs01._regions import Labels, Regions
from bfs01._space import bits_of

Link = tuple[Cell, Cell, int]

# The library's limit, checked here before each step is converted.
_MOST_STEPS = 2**20


@dataclass(frozen=True, eq=False)
class Step:
    """One kind of move on a `Board`.

    Attributes:
        offset: How many rows down and columns to the right it leads.
        cost: A whole number from 0 to 2**32 - 1.
        leave: A mask of the cells that it may leave; all by default.
        enter: A mask of the cells that it may enter; all by default.
        layer: The layer that it leaves; by default it applies in each.
        to_layer: The layer that it enters; by default it stays in its own.
    """

    offset: Offset
    cost: int
    _: KW_ONLY
    leave: ArrayLike | None = None
    enter: ArrayLike | None = None
    layer: int | None = None
    to_layer: int | None = None


class Board(CellSpace):
    """A grid whose moves are stated as steps. Costs of 0 and 1 are searched 64 cells at a time.

    With one layer a state is (row, col). With more it is (layer, row, col) and arrays have that
    shape; as a source or target, a bare (row, col), or a mask of one layer, means every layer.
    Of steps that join the same two states the cheapest counts. A step with the offset (0, 0) adds
    nothing to a path's `steps`. Later changes to the masks don't affect the board.

    Args:
        shape: (rows, columns).
        steps: The moves.
        layers: How many values a little more state can take: a heading, or the keys held.
        wrap: Whether opposite edges join: a bool, or one for the rows and one for the columns.
        links: One-way portals, each (from, to, cost). A bare `from` is in every layer, and a bare
            `to` stays in the layer.

    >>> board = Board((1, 4), [Step((0, 1), 0), Step((0, -1), 1)])
    >>> board.distances((0, 2)).tolist()
    [[2, 1, 0, 0]]
    """

    _inner: _core.Board

    def __init__(
        self,
        shape: tuple[int, int],
        steps: Iterable[Step],
        *,
        layers: int = 1,
        wrap: Wrap = False,
        links: Iterable[Link] = (),
    ) -> None:
        if not isinstance(shape, tuple | list) or len(shape) != 2:
            raise ValueError(f"shape is (rows, columns), not {shape!r}: layers= adds an axis")
        self._plane = (
            whole(shape[0], "the number of rows"),
            whole(shape[1], "the number of columns"),
        )
        layers = whole(layers, "layers")
        self._shape = self._plane if layers == 1 else (layers, *self._plane)
        self._axes = []

        # Holding the masks keeps their ids apart. Steps that share one share its bits.
        steps = list(itertools.islice(steps, _MOST_STEPS + 1))
        if len(steps) > _MOST_STEPS:
            raise TooLargeError(f"too many steps: the most is {_MOST_STEPS}")
        places: dict[int, int] = {}
        masks: list[_core.Bits] = []

        def place(mask: Any, what: str) -> int | None:
            if mask is not None and id(mask) not in places:
                places[id(mask)] = len(masks)
                masks.append(self._packed(mask, what))
            return None if mask is None else places[id(mask)]

        stated: list[_core._Step] = []
        for index, step in enumerate(steps):
            name = f"steps[{index}]"
            if not isinstance(step, Step):
                raise TypeError(f"{name} is {step!r}, not a bfs01.Step")
            stated.append(
                (
                    offset_of(step.offset, name),
                    whole(step.cost, f"the cost of {name}", MAX_COST),
                    place(step.leave, f"{name}.leave"),
                    place(step.enter, f"{name}.enter"),
                    None if step.layer is None else whole(step.layer, f"{name}.layer"),
                    None if step.to_layer is None else whole(step.to_layer, f"{name}.to_layer"),
                )
            )
        portals = [self._link(link, f"links[{index}]") for index, link in enumerate(links)]
        self._inner = _core.Board(self._plane, layers, wrapped_axes(wrap), stated, masks, portals)

    @property
    def layers(self) -> int:
        """The number of layers."""
        return math.prod(self._shape[:-2])

    @property
    def wrap(self) -> tuple[bool, bool]:
        """Whether the top joins the bottom, and whether the sides join."""
        return self._inner.wrap

    @property
    def steps(self) -> list[Step]:
        """The steps, with copies of their masks."""
        return _steps(self._plane, *self._inner.steps())

    @property
    def links(self) -> list[Link]:
        """The portals."""
        return [(tuple(source), tuple(to), cost) for source, to, cost in self._inner.links()]

    def border(self) -> list[Cell]:
        """Return the cells on the outside of the board, each as a bare (row, col)."""
        outside = np.ones(self._plane, np.bool_)
        outside[1:-1, 1:-1] = False
        return cells_at(np.flatnonzero(outside), self._plane)

    def __repr__(self) -> str:
        return (
            f"{type(self).__name__}(shape={self._plane}, layers={self.layers}, wrap={self.wrap}, "
            f"kernel={self.kernel!r})"
        )

    def _packed(self, given: Any, what: str) -> _core.Bits:
        self._axes = self._axes or axes_of(given)
        values = aligned(given, self._axes, what)
        if values.shape != self._plane:
            raise ValueError(f"{what} has shape {values.shape}, but the board has {self._plane}")
        mask = as_mask(np.ma.filled(values, 0) != 0 if values.dtype.kind in "iu" else values)
        if mask is None:
            raise TypeError(f"{what} must be a boolean array, not one of {values.dtype}")
        return bits_of(mask)

    def _link(self, link: Any, name: str) -> "_core._Link":
        if not isinstance(link, tuple | list) or len(link) != 3:
            raise ValueError(f"{name} is {link!r}, not (from, to, cost)")
        source, to = (tuple(cell) if is_several(cell) else cell for cell in link[:2])
        self._one(source), self._one(to)
        return source, to, whole(link[2], f"the cost of {name}", MAX_COST)

    # A bare cell of a board with layers is numbered as if it lay in one layer more.

    def _one(self, node: Any) -> int:
        if self._is_bare(node):
            return math.prod(self._shape) + number_cell(node, self._plane)
        return number_cell(node, self._shape)

    def _many(self, nodes: Any) -> Numbers:
        if _is_ragged(nodes):
            return np.fromiter((self._one(tuple(node)) for node in nodes), np.int64)
        table = as_numpy(nodes)
        if self.layers > 1 and table.shape[1:] == (2,):
            return math.prod(self._shape) + number_cells(table, self._plane)
        return number_cells(table, self._shape)

    def _mask(self, nodes: Any) -> Mask | None:
        if _is_ragged(nodes):
            return None
        return self._mask_of_shape(nodes, self._plane if np.ndim(nodes) == 2 else self._shape)

    def _labels(self, regions: Regions) -> Labels:
        return regions._over(self._plane if len(regions.shape) == 2 else self._shape, self._axes)

    def _selected(self, mask: Mask) -> Numbers:
        return super()._selected(mask) + (mask.shape != self._shape) * math.prod(self._shape)

    def _is_bare(self, node: Any) -> bool:
        return self.layers > 1 and isinstance(node, tuple) and len(node) == 2

    def _save(self) -> dict[str, Any]:
        steps, masks = self._inner.steps()
        return {
            "shape": self._plane,
            "steps": steps,
            "masks": masks,
            "layers": self.layers,
            "wrap": self.wrap,
            "links": self.links,
            "axes": self._axes,
        }

    def _load(self, state: dict[str, Any]) -> None:
        steps = _steps(state["shape"], state["steps"], state["masks"])
        options = {name: state[name] for name in ("layers", "wrap", "links")}
        Board.__init__(self, state["shape"], steps, **options)
        self._axes = state["axes"]


def _steps(plane: tuple[int, int], stated: "list[_core._Step]", packed: list[Any]) -> list[Step]:
    """Return the steps that the binding states, with their masks as arrays."""
    masks: dict[int | None, Any] = {None: None}
    for place, bits in enumerate(packed):
        cells = np.unpackbits(bits, count=math.prod(plane), bitorder="little")
        masks[place] = cells.view(np.bool_).reshape(plane)
    return [
        Step(offset, cost, leave=masks[leave], enter=masks[enter], layer=layer, to_layer=to_layer)
        for offset, cost, leave, enter, layer, to_layer in stated
    ]


def _is_ragged(nodes: Any) -> bool:
    """Whether a list mixes bare cells with others."""
    if not isinstance(nodes, list):
        return False
    return len({len(node) for node in nodes if isinstance(node, tuple | list)}) > 1
