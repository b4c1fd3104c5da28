"""Turns what users hand over as costs into exact whole numbers, or says what is wrong and where."""

import math
import numbers
from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bfs01 import _core

MAX_COST = 2**32 - 1
MAX_TOTAL = 2**64 - 1

Position = tuple[int, ...]
Mask = NDArray[np.bool_]
Numbers = NDArray[np.int64]
Totals = NDArray[np.int32] | NDArray[np.int64]
Costs = NDArray[np.uint8] | NDArray[np.uint32]

# Few enough values that a block is converted and checked while it is in the cache.
_BLOCK = 1 << 16
_TILE_SIDE = 1 << 8


def whole(
    value: Any, what: str, largest: int = MAX_TOTAL, *, omit: str = "", scalable: bool = False
) -> int:
    """Return `value` as an int from 0 to `largest`.

    `what` names it in an error, and `omit` says there how to leave out a cell or an edge.
    `scalable` tells that the caller takes `scale=`.
    """
    if type(value) is int and 0 <= value <= largest:
        return value
    if isinstance(value, np.generic):
        value = value.item()
    if not is_real(value):
        raise TypeError(f"{what} is {value!r}, which is not a number")
    if value != value or abs(value) == math.inf:
        cause = f"which is not a finite number{omit and ': ' + omit}"
    elif value < 0:
        cause = f"which is negative: it must be 0 or more{omit and '; ' + omit}"
    elif value != int(value):
        cause = "which is not a whole number: choose a finer unit, and round"
        cause += ", as scale=100 does" if scalable else ""
    elif int(value) > largest:
        cause = f"which is above the largest allowed, {largest}"
    else:
        return int(value)
    raise ValueError(f"{what} is {value}, {cause}")


def cost_limit(max_cost: Any) -> int | None:
    """Return `max_cost` as an int, or None where it sets no limit."""
    return None if max_cost is None or max_cost == math.inf else whole(max_cost, "max_cost")


def starting_costs(start_costs: Any, sources: int) -> int | NDArray[np.uint64]:
    """Return a starting cost for each source, or one number that stands for them all."""
    if np.ndim(start_costs) == 0:
        return whole(np.asarray(start_costs).item(), "start_costs")
    if np.shape(start_costs) != (sources,):
        raise ValueError(
            f"start_costs has shape {np.shape(start_costs)}: give one for each source, "
            f"{sources} in all"
        )
    integers = type(start_costs) is np.ndarray and start_costs.dtype.kind in "iu"
    if integers and start_costs.min(initial=0) >= 0:
        return borrowable(start_costs, np.uint64)
    # One at a time, as NumPy would round a list of large ints and floats to floats.
    exact = [whole(cost, f"start_costs[{index}]") for index, cost in enumerate(start_costs)]
    return np.array(exact, np.uint64)


def cost_array(
    values: NDArray[Any],
    name: Callable[[Position], str],
    *,
    omit: str,
    ignored: Mask | None = None,
    widths: tuple[type, ...] = (np.uint8, np.uint32),
) -> Costs:
    """Return `values` in C order, in the first of `widths` that holds them all exactly.

    An array that is already so is not copied. Values under `ignored` may be anything.
    `name` gives the words for a position in an error.
    """
    if values.dtype == np.bool_ and np.uint8 in widths:
        return plain_mask(values).view(np.uint8)
    if values.dtype.type in widths:
        return borrowable(values, values.dtype.type)
    if values.dtype.kind == "O":
        return _from_objects(values, name, omit, ignored)
    if values.dtype.kind not in "biuf":
        raise TypeError(f"costs must be numbers, not {values.dtype}")

    for width in widths:
        costs: Costs = np.empty(values.shape, width)
        misfit = _copy_exactly(values, costs, ignored)
        if misfit is None:
            return costs
        whole(values[misfit], name(misfit), MAX_COST, omit=omit, scalable=True)
    raise AssertionError("the last width holds every valid cost")


def borrowable(array: NDArray[Any], dtype: type) -> NDArray[Any]:
    """Return `array` as the binding can borrow it, copying only if its dtype or layout differs."""
    flags = array.flags
    if array.dtype == dtype and flags.c_contiguous and flags.aligned:
        return array
    copy: NDArray[Any] = np.empty(array.shape, dtype)
    for where, block in blocks(array):
        np.copyto(copy[where], block, casting="unsafe")
    return copy


def plain_mask(mask: Mask) -> Mask:
    """Return `mask` stored as bytes of 0 and 1 in C order, without a copy where it is so."""
    stored = borrowable(mask.view(np.uint8), np.uint8)
    # Pillow, for one, stores True as 255.
    return stored.view(np.bool_) if _core.is_binary(stored) else stored != 0


def first_position(shape: tuple[int, ...], where: Any, chosen: Mask) -> Position:
    """Return the position in a whole array of the first entry `chosen` in its block `where`."""
    axes = np.broadcast_arrays(*np.indices(shape, np.uint32, sparse=True))
    return tuple(int(axis[where][chosen][0]) for axis in axes)


def is_real(value: Any) -> bool:
    """Whether `value` is a number of any type but complex."""
    return isinstance(value, numbers.Real | Decimal)


def blocks(array: NDArray[Any]) -> Iterator[tuple[Any, NDArray[Any]]]:
    """Yield the index and the values of each part of `array`, in parts that fit the cache."""
    if array.size <= _BLOCK:
        yield ..., array
    elif abs(array.strides[0]) >= abs(array.strides[-1]):
        rows = max(1, _BLOCK * len(array) // array.size)
        for top in range(0, len(array), rows):
            yield slice(top, top + rows), array[top : top + rows]
    else:
        # Fortran order. Reading it row by row would miss the cache at every value.
        for top in range(0, len(array), _TILE_SIDE):
            for left in range(0, array.shape[-1], _TILE_SIDE):
                for middle in np.ndindex(array.shape[1:-1]):
                    where = (slice(top, top + _TILE_SIDE), *middle, slice(left, left + _TILE_SIDE))
                    yield where, array[where].copy("K")


def _copy_exactly(values: NDArray[Any], costs: Costs, ignored: Mask | None) -> Position | None:
    """Copy `values` into `costs`, stopping at a position where that changes a value."""
    with np.errstate(invalid="ignore"):
        for where, given in blocks(values):
            copy = costs[where]
            np.copyto(copy, given, casting="unsafe")
            changed = copy != given
            if ignored is not None:
                changed &= ~ignored[where]
                np.copyto(copy, 0, where=ignored[where])
            if np.count_nonzero(changed):
                return first_position(values.shape, where, changed)
    return None


def _from_objects(
    values: NDArray[Any], name: Callable[[Position], str], omit: str, ignored: Mask | None
) -> Costs:
    costs = np.zeros(values.shape, np.uint32)
    for position, value in np.ndenumerate(values):
        if ignored is None or not ignored[position]:
            costs[position] = whole(value, name(position), MAX_COST, omit=omit, scalable=True)
    return costs
