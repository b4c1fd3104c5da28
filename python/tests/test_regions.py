"""Regions: their labels, and the verbs that take them."""

import itertools
import pickle

import dask.array as da
import numpy as np
import pandas as pd
import pytest
import rioxarray
import xarray as xr
from scipy import ndimage

import bfs01
from bfs01 import Regions
from reference import as_array, dijkstra, grid_moves, random_costs


def test_labels_rise_and_leave_out_what_is_masked():
    given = np.ma.masked_equal([[70_000, 0, -1], [3, 3, 70_000]], -1)
    regions = Regions(given)
    given[0, 1] = 5
    for same in regions, pickle.loads(pickle.dumps(regions)):
        assert (same.labels.tolist(), len(same), same.shape) == ([3, 70_000], 2, (2, 3))
        assert same.array.tolist() == [[70_000, 0, 0], [3, 3, 70_000]]


@pytest.mark.parametrize("label", [-1, 0.5, np.nan, 2**31, np.float32(2**31)])
def test_a_bad_label_is_located(label):
    labels = np.zeros((300, 300), np.asarray(label).dtype)
    labels[299, 4] = label
    with pytest.raises(ValueError, match=r"the label at \(299, 4\)"):
        Regions(labels)


def test_a_lazy_array_is_not_read_until_it_is_needed():
    vast = da.zeros((10**6, 10**6), dtype=int, chunks=10**5)
    assert Regions(vast).array is vast
    assert Regions(da.arange(3)).labels.tolist() == [1, 2]


def patches(random, shape, count):
    labels = np.zeros(shape, int)
    cells = random.choice(labels.size, 2 * count, replace=False)
    labels.flat[cells] = np.repeat(random.choice(np.arange(1, 70_000), count, replace=False), 2)
    return labels


@pytest.mark.parametrize("seed", range(12))
def test_nearest_and_matrix_against_a_search_from_each_region(seed):
    random = np.random.default_rng(seed)
    costs, labels = random_costs(random, (7, 9), 1 + seed % 2 * 8), patches(random, (7, 9), 4)
    grid, regions = bfs01.Grid(costs), Regions(labels)
    starts = [[(tuple(cell), 0) for cell in np.argwhere(labels == it)] for it in regions.labels]
    each = np.array([as_array(dijkstra(grid_moves(costs), own), costs.shape) for own in starts])
    matrix = [[row[labels == to].min() for to in regions.labels] for row in each]
    assert grid.matrix(regions).tolist() == matrix
    assert (
        grid.matrix(regions, max_cost=1).tolist()
        == np.where(np.less(matrix, 2), matrix, -1).tolist()
    )
    for start_costs in (None, 2, [3, 0, 1, 0]):
        totals = each + np.reshape(start_costs or 0, (-1, 1, 1))
        expected = regions.labels[totals.argmin(axis=0)]
        np.testing.assert_array_equal(grid.nearest(regions, start_costs=start_costs), expected)
        tree = grid.tree(regions, start_costs=start_costs)
        np.testing.assert_equal((tree.distances, tree.nearest), (totals.min(axis=0), expected))
    assert grid.cost((0, 0), regions) == grid.cost((0, 0), labels > 0)


@pytest.mark.parametrize("seed", range(12))
def test_connect_against_every_choice_of_cells(seed):
    random = np.random.default_rng(seed)
    costs, labels = random.integers(0, 4, (3, 4)), np.zeros((3, 4), int)
    labels.flat[random.choice(12, 3, replace=False)] = [5, 2, 9]
    paid = (costs > 0) & (labels == 0)

    def joins(opened):
        return len(set(ndimage.label(opened | ~paid)[0][labels > 0])) == 1

    choices = itertools.product(*([False, True] if it else [False] for it in paid.flat))
    masks = (np.reshape(choice, costs.shape) for choice in choices)
    found = bfs01.Grid(costs).connect(Regions(labels))
    assert found.exact
    assert joins(found.mask)
    assert found.cost == costs[found.mask].sum() == min(costs[m].sum() for m in masks if joins(m))


def test_connect_says_when_it_is_not_exact_or_not_possible():
    rooms = np.zeros((9, 9), int)
    rooms[::2, ::2] = np.arange(1, 26).reshape(5, 5)
    found = pickle.loads(pickle.dumps(bfs01.Grid(rooms == 0).connect(Regions(rooms))))
    assert (found.cost, found.exact) == (24, False)
    assert bfs01.Grid([[0, 0, 0]], blocked=[[0, 1, 0]]).connect(Regions([[1, 0, 2]])) is None
    with pytest.raises(TypeError, match=r"bfs01.Regions\(labels\)"):
        bfs01.Grid(rooms).connect(rooms)


def test_jailbreak(data):
    lines = iter((data / "judge/jailbreak/J.in").read_text().splitlines()[1:])
    for expected in (data / "judge/jailbreak/J.out").read_text().split():
        rows = [list(next(lines)) for _ in range(int(next(lines).split()[0]))]
        jail = np.pad(np.array(rows), 1, constant_values=".")
        people = np.zeros(jail.shape, int)
        people[0, 0], people[jail == "$"] = 1, [2, 3]
        found = bfs01.Grid(jail == "#", blocked=jail == "*").connect(Regions(people))
        assert (found.cost, found.exact) == (int(expected), True)


@pytest.mark.parametrize("slack", [0, 1, 3])
def test_slack_widens_a_corridor(slack):
    costs = random_costs(np.random.default_rng(slack), (7, 9), 3)
    there, back = (
        as_array(dijkstra(grid_moves(costs), [(end, 0)]), costs.shape) for end in [(0, 0), (6, 8)]
    )
    through = there + back - costs + costs[6, 8]
    found = bfs01.Grid(costs).corridor((0, 0), (6, 8), slack=slack)
    np.testing.assert_array_equal(found, through <= there[6, 8] + slack)


def test_graphs_and_boards_have_regions_too():
    graph = bfs01.Graph.from_edges(list("abc"), list("bcd"), [1, 2, 4])
    groups = Regions(pd.Series({"d": 3, "c": 0, "b": 8, "a": 8}))
    assert graph.nearest(groups).tolist() == [8, 8, 8, 3]
    assert graph.matrix(groups).tolist() == [[0, -1], [6, 0]]
    board = bfs01.Board((1, 3), [bfs01.Step((0, 1), 1, layer=1)], layers=2)
    flat = Regions([[4, 0, 6]])
    assert board.matrix(flat).tolist() == [[0, 2], [-1, 0]]
    for start_costs in (None, [0, 1]):
        nearest = board.nearest(flat, start_costs=start_costs)
        assert nearest.tolist() == [[[4, -1, 6]], [[4, 4, 6]]]


def raster(values, left=0, crs=32633):
    rows, cols = np.shape(values)
    coords = {"y": 75 - 30 * np.arange(rows), "x": left + 15 + 30 * np.arange(cols)}
    return xr.DataArray(np.uint8(values), coords).rio.write_crs(crs).rio.write_transform()


def test_files_must_line_up_and_results_get_their_place_back(tmp_path):
    def stored(array):
        array.rio.to_raster(tmp_path / "raster.tif")
        return tmp_path / "raster.tif"

    costs, labels = raster([[0, 1, 1], [0, 0, 1]]), [[7, 0, 0], [0, 0, 2]]
    from_file, from_array = bfs01.read_grid(stored(costs)), bfs01.Grid(costs)
    regions = bfs01.read_regions(stored(raster(labels).rio.write_nodata(0)))
    for grid in (from_file, from_array, pickle.loads(pickle.dumps(from_array))):
        for same in (regions, Regions(raster(labels).isel(y=[1, 0]))):
            assert grid.matrix(same).tolist() == [[0, 0], [1, 0]]
        with pytest.raises(ValueError, match=r"x coordinates|top left corner"):
            grid.matrix(bfs01.read_regions(stored(raster(labels, left=30))))
        with pytest.raises(ValueError, match="EPSG:32632"):
            grid.matrix(bfs01.read_regions(stored(raster(labels, crs=32632))))
        result = grid.to_xarray(grid.distances((0, 0), max_cost=0))
        with rioxarray.open_rasterio(stored(result), masked=True) as back:
            assert (back.rio.crs, back.rio.transform()) == (costs.rio.crs, costs.rio.transform())
            np.testing.assert_array_equal(back[0], [[0, np.nan, np.nan], [0, 0, np.nan]])
    assert bfs01.Grid(np.eye(2)).to_xarray(np.eye(2)).dims == ("row", "col")
