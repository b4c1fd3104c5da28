"""Regions: patches of cells, each of which counts as one source."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bfs01._axes import Axes, axes_of, coords_of, reordered
from bfs01._cells import Shape
from bfs01._foreign import as_numpy, is_lazy
from bfs01._georeference import Georeference, epsg_in
from bfs01._numbers import Mask, Position, blocks, first_position
from bfs01._pickling import Versioned

MAX_LABEL = 2**31 - 1

Labels = NDArray[np.uint8] | NDArray[np.uint16] | NDArray[np.uint32]


class Regions(Versioned):
    """Patches of cells or groups of nodes. Each label is one source, in rising order.

    A region need not be connected. Later changes to the array don't affect the regions, unless it
    is one of Dask's or Zarr's, which is read only when it is needed.

    Args:
        labels: An array of whole numbers up to 2**31 - 1, in the shape of the space. 0 is no
            region, and so are masked entries and NoData. A labelled array is lined up as a mask is.

    Attributes:
        array: A read-only copy of `labels`; or, if it is read later, that array itself.
        georeference: Where the regions lie, if they are from a file that says.

    >>> Regions([[7, 7, 0], [0, 0, 2]]).labels.tolist()
    [2, 7]
    """

    def __init__(self, labels: ArrayLike) -> None:
        self._axes, self._epsg = axes_of(labels), epsg_in(coords_of(labels))
        self.array: Any = labels if _is_stored(labels) else label_array(as_numpy(labels))
        self.georeference: Georeference | None = None

    @property
    def shape(self) -> Shape:
        """The length of each axis."""
        return tuple(self.array.shape)

    @cached_property
    def labels(self) -> NDArray[np.int32]:
        """The labels that occur, in rising order: that of the rows and columns of `matrix`."""
        found = [np.unique(block[block != 0]) for _, block in blocks(self._values)]
        labels = np.unique(np.concatenate(found)).astype(np.int32)
        labels.flags.writeable = False
        return labels

    def __len__(self) -> int:
        return len(self.labels)

    def __repr__(self) -> str:
        count = "" if _is_stored(self.array) else f", count={len(self)}"
        return f"Regions(shape={self.shape}{count})"

    @cached_property
    def _values(self) -> Labels:
        return label_array(as_numpy(self.array)) if _is_stored(self.array) else self.array

    def _over(self, shape: Shape, axes: Axes) -> Labels:
        """Return the label of each node of a space, in its order."""
        values = reordered(self._values, self._axes, axes, "the regions")
        if values.shape != shape:
            raise ValueError(f"the regions have shape {values.shape}, but must have {shape}")
        return np.ascontiguousarray(values)

    def _save(self) -> dict[str, Any]:
        return {
            "array": self.array,
            "axes": self._axes,
            "epsg": self._epsg,
            "georeference": self.georeference,
        }

    def _load(self, state: dict[str, Any]) -> None:
        Regions.__init__(self, state["array"])
        self._axes, self._epsg = state["axes"], state["epsg"]
        self.georeference = state["georeference"]


@dataclass(frozen=True, eq=False)
class Connection:
    """What `Grid.connect` finds.

    Attributes:
        cost: The sum of the costs of the cells to open.
        mask: The cells to open. None of them is free, or in a region.
        exact: Whether nothing cheaper joins the regions, as is so at least up to 8 of them.
    """

    cost: int
    mask: Mask
    exact: bool


def label_array(given: NDArray[Any], origin: Position = (0, 0, 0)) -> Labels:
    """Return a checked, read-only copy in the narrowest type that holds it, with 0 where masked.

    Errors count cells from `origin`, for an array that is a part of a larger one.
    """
    if given.ndim == 0 or given.dtype.kind not in "biuf":
        raise TypeError(
            f"labels must be an array of whole numbers, not of {given.dtype} with shape "
            f"{given.shape}: numpy.unique(..., return_inverse=True) numbers other values"
        )
    values = np.ma.filled(given, 0)
    largest = 0
    for where, block in blocks(values):
        lowest, highest = block.min(initial=0).item(), block.max(initial=0).item()
        is_whole = block.dtype.kind != "f" or (block == np.rint(block)).all()
        if not (is_whole and lowest >= 0 and highest <= MAX_LABEL):
            exact = block.astype(np.float64)
            fits = (exact >= 0) & (exact <= MAX_LABEL) & (exact == np.rint(exact))
            position = first_position(values.shape, where, ~fits)
            cell = tuple(map(sum, zip(position, origin, strict=False)))
            raise ValueError(
                f"the label at {cell} is {values[position]}, but a label is a whole number from 1 "
                f"to {MAX_LABEL}: where there is no region, put 0 or mask it"
            )
        largest = max(largest, int(highest))
    labels: Labels = values.astype(np.min_scalar_type(largest), "C")
    labels.flags.writeable = False
    return labels


def _is_stored(array: Any) -> bool:
    """Whether `array` may be larger than memory."""
    if hasattr(array, "nchunks"):
        return True
    return is_lazy(array) and array.__dask_graph__() is not None
