"""Any array of costs is read right, or refused with the position of what is wrong."""

import tracemalloc
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from PIL import Image

import bfs01

COSTS = np.random.default_rng(1).integers(0, 2, (9, 13))


def unaligned(array):
    return np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


def read_only(array):
    array.flags.writeable = False
    return array


LAYOUTS = {
    "fortran": np.asfortranarray,
    "strided": lambda array: np.repeat(array, 2, axis=1)[:, ::2],
    "reversed": lambda array: array[::-1, ::-1].copy()[::-1, ::-1],
    "swapped": lambda array: array.astype(array.dtype.newbyteorder()),
    "unaligned": unaligned,
    "read-only": read_only,
    "objects": lambda array: array.astype(object),
    "lists": np.ndarray.tolist,
    "pandas": pd.DataFrame,
}


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
@pytest.mark.parametrize("dtype", "?bBhHiIqQefdg")
def test_any_dtype_and_layout(dtype, layout):
    grid = bfs01.Grid(layout(COSTS.astype(dtype)))
    np.testing.assert_array_equal(grid.to_numpy(), COSTS)


@pytest.mark.parametrize("name", sorted(set(LAYOUTS) - {"objects"}))
def test_any_layout_of_blocked(name):
    grid = bfs01.Grid(np.zeros(COSTS.shape), blocked=LAYOUTS[name](COSTS == 1))
    np.testing.assert_array_equal(grid.to_numpy().mask, COSTS)


@pytest.mark.parametrize("dtype", [bool, np.uint8, float])
@pytest.mark.parametrize("shape", [(300, 530), (270, 3, 260)])
def test_fortran_order_past_one_tile(shape, dtype):
    costs = np.asfortranarray(np.random.default_rng(2).integers(0, 2, shape), dtype)
    np.testing.assert_array_equal(bfs01.Grid(costs).to_numpy(), costs)


def test_a_large_cost_late_in_the_array_widens_all_of_it():
    costs = np.ones((400, 400))
    costs[-1, -1] = 2**32 - 1
    np.testing.assert_array_equal(bfs01.Grid(costs).to_numpy(), costs)


def test_pillows_true_is_one():
    pixels = np.asarray(Image.fromarray(COSTS.astype(bool)))
    assert pixels.view(np.uint8).max() == 255
    np.testing.assert_array_equal(bfs01.Grid(pixels).to_numpy(), COSTS)
    np.testing.assert_array_equal(bfs01.Grid(COSTS, blocked=pixels).to_numpy().mask, COSTS)


@pytest.mark.parametrize("dtype", [bool, np.uint8])
def test_bytes_are_packed_without_a_copy(dtype):
    costs = np.zeros((2000, 2000), dtype)
    blocked = np.zeros(costs.shape, bool)
    tracemalloc.start()
    bfs01.Grid(costs, blocked=blocked)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < costs.nbytes / 20


@pytest.mark.parametrize("dtype", [float, object])
def test_what_lies_under_a_mask_is_ignored(dtype):
    costs = np.ma.masked_array([[0, np.nan, -9999, 0]], [[0, 1, 0, 0]], dtype)
    grid = bfs01.Grid(costs, blocked=[[False, False, True, False]])
    assert grid.to_numpy().tolist() == [[0, None, None, 0]]


@pytest.mark.parametrize(
    ("value", "dtype", "cause"),
    [
        (np.nan, float, "not a finite number.*blocked="),
        (np.inf, np.float16, "not a finite number"),
        (-1, np.int8, "negative"),
        (-256, np.int64, "negative"),
        (0.5, np.float32, "not a whole number"),
        (1e-9, float, "not a whole number"),
        (0.5, np.longdouble, "not a whole number"),
        (Fraction(1, 2), object, "not a whole number"),
        (2**32, np.uint64, "above the largest"),
        (2**32, np.float32, "above the largest"),
        (2**70, object, "above the largest"),
    ],
)
def test_a_bad_cost_is_located(value, dtype, cause):
    costs = np.zeros((300, 300), dtype, order="F")
    costs[280, 7] = value
    with pytest.raises(ValueError, match=rf"cell \(280, 7\) is .*{cause}"):
        bfs01.Grid(costs)


@pytest.mark.parametrize(
    ("costs", "options", "error", "message"),
    [
        ([0, 1], {}, ValueError, "2-D or 3-D"),
        (np.zeros((0, 3)), {}, ValueError, "."),
        ([["0", "1"]], {}, TypeError, "must be numbers"),
        ([[0j]], {}, TypeError, "must be numbers"),
        ([[0, None]], {}, TypeError, r"cell \(0, 1\) is None"),
        ([[0]], {"blocked": [[True, False]]}, ValueError, "blocked has shape"),
        ([[0]], {"blocked": [[0.5]]}, TypeError, "boolean"),
        ([[0]], {"neighbors": 6}, ValueError, "4 or 8"),
        ([[0]], {"pay_for": "walls"}, ValueError, "cells, borders or turns"),
        (np.broadcast_to(0.0, (10**6, 10**6)), {}, bfs01.TooLargeError, "bfs01.dask"),
    ],
)
def test_what_is_no_grid_is_refused(costs, options, error, message):
    with pytest.raises(error, match=message):
        bfs01.Grid(costs, **options)
