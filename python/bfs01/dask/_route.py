"""A route as the store holds it: a row for each cell, with (row, col, what entering it cost)."""

from functools import partial

import numpy as np

from bfs01 import _core
from bfs01._cell_space import GridPath
from bfs01._cells import Shape, cells_at
from bfs01._numbers import Numbers
from bfs01._path import Path


def from_legs(legs: list[Numbers], *, backwards: bool) -> Numbers:
    """Join the parts of a route, each of which begins where the one before ends."""
    if not legs:
        return np.empty((0, 3), np.int64)
    route = np.concatenate([legs[0][:1], *(leg[1:] for leg in legs)])[:: -1 if backwards else 1]
    route[0, 2] = 0
    return route


def as_path(route: Numbers, shape: Shape) -> GridPath | None:
    if not len(route):
        return None
    rows, cols, costs = route.T
    found = _core.Path(0, rows * shape[1] + cols, costs[1:].astype(np.uint32))
    path = GridPath.__new__(GridPath)  # As from a pickle, it has no grid to be drawn on.
    Path.__init__(path, found, partial(cells_at, shape=shape))
    return path
