"""Checks cells against a grid's shape and numbers them in row-major order."""

import operator
from typing import Any

import numpy as np

from bfs01._errors import OutOfBoundsError
from bfs01._foreign import as_numpy
from bfs01._numbers import Numbers

Cell = tuple[int, ...]
Shape = tuple[int, ...]


def number_cell(cell: Any, shape: Shape) -> int:
    """Return the row-major position of one cell."""
    # The usual case goes first, as the loop below takes longer than a short search.
    if type(cell) is tuple and len(cell) == len(shape) == 2:
        row, col = cell
        if type(row) is type(col) is int and 0 <= row < shape[0] and 0 <= col < shape[1]:
            return row * shape[1] + col
    if not isinstance(cell, tuple):
        raise TypeError(f"{cell!r} is not a cell: {_how_to_write(shape)}")
    if len(cell) != len(shape):
        raise ValueError(f"{cell!r} is no cell of a {len(shape)}-D grid: {_how_to_write(shape)}")
    number = 0
    for axis, length in enumerate(shape):
        try:
            coordinate = operator.index(cell[axis])
        except TypeError:
            raise TypeError(f"the coordinates of a cell are integers, unlike {cell!r}") from None
        if not 0 <= coordinate < length:
            raise _outside(cell, shape)
        number = number * length + coordinate
    return number


def number_cells(cells: Any, shape: Shape) -> Numbers:
    """Return the row-major positions of a list or array of cells."""
    table = as_numpy(cells)
    if np.ma.is_masked(table) and table.shape != shape:
        raise ValueError("some of the cells are masked: leave them out")
    if table.size == 0:
        return np.empty(0, np.int64)
    if table.shape[1:] != (len(shape),):
        raise ValueError(
            f"a list or array means several cells, so its shape must be (n, {len(shape)}), "
            f"not {table.shape}: {_how_to_write(shape)}"
        )
    if table.dtype.kind not in "iu":
        return np.array([number_cell(tuple(cell), shape) for cell in table.tolist()], np.int64)
    try:
        numbers = np.ravel_multi_index(tuple(table.T.astype(np.intp, copy=False)), shape)
    except ValueError:
        outside = ((table < 0) | (table >= shape)).any(axis=1)
        raise _outside(table[outside.argmax()], shape) from None
    return np.asarray(numbers, np.int64)


def cells_at(numbers: Numbers, shape: Shape) -> list[Cell]:
    """Return the cells at row-major positions."""
    return list(zip(*(axis.tolist() for axis in np.unravel_index(numbers, shape)), strict=True))


def _how_to_write(shape: Shape) -> str:
    one = "(row, col)" if len(shape) == 2 else "(layer, row, col)"
    return f"one cell is a tuple {one}, several are a list of those, and a mask has dtype bool"


def _outside(cell: Any, shape: Shape) -> OutOfBoundsError:
    return OutOfBoundsError(
        f"cell {tuple(map(int, cell))} is outside the grid of shape {shape}; cells count from 0"
    )
