import itertools
import os
import pickle
from functools import partial

import dask
import dask.array as da
import numpy as np
import pytest
import rioxarray
import xarray as xr
import zarr
from hypothesis import given, settings
from hypothesis import strategies as st
from zarr.storage import MemoryStore

import bfs01
import bfs01.dask
from bfs01.dask import _ends, _route, _tight, _tiling
from reference import largest_costs, random_cells, random_costs, randoms, spiral

COSTS = np.random.default_rng(3).random((40, 50)) < 0.6
LAZY = da.from_array(COSTS, chunks=(16, 20))
ONE_CELL = np.arange(COSTS.size).reshape(COSTS.shape) == 30 * 50 + 45
EXPECTED = bfs01.Grid(COSTS).distances((0, 0))


@pytest.fixture
def store(tmp_path):
    return tmp_path / "distances.zarr"


def check(found, expected):
    np.testing.assert_array_equal(np.asarray(found), expected, strict=True)


def check_path(found, grid, sources, targets, **options):
    """It is a real path, and as good as the grid's own in cost, steps and diagonals."""
    expected = grid.path(sources, targets, **options)
    if expected is None:
        assert found is None
        return

    def measures(path):
        moves = np.abs(np.diff(path.nodes, axis=0)).reshape(-1, 2)
        assert (moves.max(axis=1) == 1).all()
        return path.cost, path.steps, moves.min(axis=1).sum()

    assert measures(found) == measures(expected)
    costs = grid.to_numpy()
    assert not costs.mask[found.indices].any()
    moves = itertools.pairwise(found.nodes)
    assert found.paid == [(a, b, costs[b]) for a, b in moves if costs[b]]
    for cell, ends in ((found.nodes[0], sources), (found.nodes[-1], targets)):
        assert ends[cell] if isinstance(ends, np.ndarray) else cell in ends


class Case:
    """A random raster, as a grid in memory and cut into uneven chunks."""

    def __init__(self, random, largest, neighbors, max_cost, rims_per_side, workers):
        self.random, self.max_cost = random, max_cost
        self.shape = tuple(random.integers(1, 30, 2).tolist())
        self.costs = random_costs(random, self.shape, largest)
        self.blocked = random.random(self.shape) < random.choice([0, 0.2, 0.4])
        self.blocked.flat[random.integers(self.blocked.size)] = False
        self.grid = bfs01.Grid(self.costs, blocked=self.blocked, neighbors=neighbors)
        self.rims_per_side, self.workers = rims_per_side, workers

    def lazy(self, array):
        cuts = [[0, *self.random.integers(0, n, self.random.integers(9)), n] for n in self.shape]
        return da.from_array(array, [tuple(np.diff(np.unique(at)).tolist()) for at in cuts])

    def ends(self, among, densities):
        """Return cells or a mask: for the grid, and for Dask."""
        cells = random_cells(self.random, among, most=5)
        if self.random.random() < 0.6:
            return cells, cells
        mask = (self.random.random(self.shape) < self.random.choice(densities)) & among
        mask[cells[0]] = True
        return mask, self.lazy(mask)

    def run(self, verb, *ends):
        # Small chunks have rims of one cell, so the test widens them too, up to a whole chunk.
        with (
            pytest.MonkeyPatch.context() as patch,
            dask.config.set(scheduler="sync", num_workers=self.workers),
        ):
            patch.setattr(_tiling, "_RIMS_PER_SIDE", self.rims_per_side)
            patch.setattr(_tight, "_BAND_CELLS", self.random.choice([1, 50, 1000]))
            return verb(
                self.lazy(self.costs),
                *ends,
                store=MemoryStore(),
                blocked=self.lazy(self.blocked),
                neighbors=self.grid.neighbors,
                max_cost=self.max_cost,
            )


cases = st.builds(
    Case,
    randoms,
    largest_costs,
    st.sampled_from([4, 8]),
    st.none() | st.integers(0, 8),
    st.sampled_from([1, 3, 64]),
    st.sampled_from([1, 2, 100]),
)


@settings(max_examples=80)
@given(cases)
def test_distances_equal_one_search(case):
    sources, given_sources = case.ends(~case.blocked, [0.01, 0.9])
    found = case.run(bfs01.dask.distances, given_sources)
    check(found, case.grid.distances(sources, max_cost=case.max_cost))


@settings(max_examples=60)
@given(cases)
def test_nearest_equals_one_search(case):
    sources, given_sources = case.ends(~case.blocked, [0.02, 0.3, 0.9])
    found = case.run(bfs01.dask.nearest, given_sources)
    check(found, case.grid.nearest(sources, max_cost=case.max_cost))


@settings(max_examples=30)
@given(cases)
def test_the_nearest_region_is_the_lowest_of_the_nearest(case):
    cells, _ = case.ends(~case.blocked, [0.05, 0.6])
    cells = np.argwhere(cells) if isinstance(cells, np.ndarray) else np.array(cells)
    labels = np.zeros(case.shape, np.int64)
    labels[tuple(cells.T)] = case.random.choice([1, 7, 300, 2**31 - 1], len(cells))
    expected, least = np.full(case.shape, -1, np.int32), np.full(case.shape, 2**62)
    for label in np.unique(labels[labels > 0]):
        totals = case.grid.distances(labels == label, max_cost=case.max_cost)
        nearer = (totals >= 0) & (totals < least)
        expected[nearer], least[nearer] = label, totals[nearer]
    check(case.run(bfs01.dask.nearest, bfs01.Regions(case.lazy(labels))), expected)
    check(case.grid.nearest(bfs01.Regions(labels), max_cost=case.max_cost), expected)


@settings(max_examples=120)
@given(cases)
def test_a_path_is_as_good_as_that_of_one_search(case):
    sources, given_sources = case.ends(~case.blocked, [0.005, 0.1])
    targets, given_targets = case.ends(np.ones(case.shape, bool), [0.005, 0.1])
    if case.random.random() < 0.5:  # Few and far apart, so that the path is long.
        open_cells = [tuple(cell) for cell in np.argwhere(~case.blocked).tolist()]
        sources = given_sources = open_cells[:2]
        targets = given_targets = open_cells[-2:]
    found = case.run(bfs01.dask.path, given_sources, given_targets)
    check_path(found, case.grid, sources, targets, max_cost=case.max_cost)


@pytest.mark.parametrize("neighbors", [4, 8])
@pytest.mark.parametrize("walls_cost", [None, 1, 1000])
def test_a_spiral_that_enters_each_chunk_many_times(walls_cost, neighbors):
    walls = spiral(41)
    costs = np.ma.masked_array(np.ones(walls.shape), walls)
    if walls_cost:
        costs = np.where(walls, walls_cost, walls_cost > 1)
    lazy = da.from_array(costs, chunks=(15, 17))
    found = bfs01.dask.distances(lazy, (0, 0), store=MemoryStore(), neighbors=neighbors)
    grid = bfs01.Grid(costs, neighbors=neighbors)
    check(found, grid.distances((0, 0)))
    path = bfs01.dask.path(lazy, (0, 0), (20, 20), neighbors=neighbors)
    check_path(path, grid, [(0, 0)], [(20, 20)])


@pytest.mark.parametrize(("neighbors", "walls"), [(4, 0.25), (4, 0.5), (8, 0.5), (8, 0.7)])
def test_ties_that_are_settled_far_from_their_chunk(neighbors, walls):
    random = np.random.default_rng(5)
    costs = random.random((50, 50)) < walls
    sources = [tuple(cell) for cell in random.integers(0, 50, (8, 2)).tolist()]
    lazy, grid = da.from_array(costs, chunks=9), bfs01.Grid(costs, neighbors=neighbors)
    with dask.config.set(scheduler="sync"):
        found = bfs01.dask.nearest(lazy, sources, store=MemoryStore(), neighbors=neighbors)
        check(found, grid.nearest(sources))
        for limit in (None, grid.cost((0, 0), (49, 49))):
            path = bfs01.dask.path(lazy, (0, 0), (49, 49), neighbors=neighbors, max_cost=limit)
            check_path(path, grid, [(0, 0)], [(49, 49)])


def test_a_path_through_the_corners_of_chunks(store):
    blocked = ~np.eye(12, dtype=bool)
    costs = da.ones((12, 12), chunks=3)
    found = bfs01.dask.distances(costs, (0, 0), store=store, blocked=blocked, neighbors=8)
    assert np.diag(found.compute()).tolist() == list(range(12))


def test_the_dtype_follows_the_final_distances():
    # The first path into the right-hand chunks is past int32, but a detour then undercuts it.
    costs = np.zeros((8, 8), np.uint32)
    blocked = np.zeros(costs.shape, bool)
    blocked[1:7, 1] = True
    costs[0, 1] = 2**31 - 1
    costs[0, 2:] = 1
    lazy = da.from_array(costs, chunks=2)
    found = bfs01.dask.distances(lazy, (0, 0), store=MemoryStore(), blocked=blocked)
    assert found.dtype == np.int32
    check(found, bfs01.Grid(costs, blocked=blocked).distances((0, 0)))


def test_only_chunks_with_news_are_solved(store):
    bfs01.dask.distances(da.ones((100, 100), chunks=10), (5, 5), store=store, max_cost=2)
    written = zarr.open_array(store)
    assert (written.attrs["bfs01"]["solves"], written.nchunks_initialized) == (2, 1)


def test_a_chunk_that_is_all_blocked_is_never_solved(store):
    sea = np.arange(20) >= 10
    blocked = sea | sea[:, None]
    bfs01.dask.distances(da.ones((20, 20), chunks=10), (9, 9), store=store, blocked=blocked)
    assert zarr.open_array(store).attrs["bfs01"]["solves"] == 2


def test_a_path_stops_when_its_target_is_settled(store):
    path = bfs01.dask.path(da.ones((100, 100), chunks=10), (5, 5), (5, 7), store=store)
    assert path.nodes == [(5, 5), (5, 6), (5, 7)]
    assert zarr.open_array(store).attrs["bfs01"]["solves"] == 3  # Cost, steps and trace.


def test_a_blocked_target_takes_no_search(store):
    assert bfs01.dask.path(LAZY, (0, 0), (30, 45), blocked=ONE_CELL, store=store) is None
    written = zarr.open_array(store)
    assert (written.shape, written.attrs["bfs01"]["solves"]) == ((0, 3), 0)


def test_a_path_is_a_grid_path_and_is_stored(store):
    path = bfs01.dask.path(LAZY * 0.5, (0, 0), (39, 49), scale=6, store=store)
    grid = bfs01.Grid(COSTS * 3)
    assert isinstance(path, bfs01.GridPath)
    check_path(path, grid, [(0, 0)], [(39, 49)])
    assert pickle.loads(pickle.dumps(path)) == path
    assert grid.picture(path).png.startswith(b"\x89PNG")
    rows, cols, paid = zarr.open_array(store)[:].T
    assert (list(zip(rows, cols, strict=True)), paid.sum()) == (path.nodes, path.cost)


def test_a_path_on_more_cells_than_a_grid_holds():
    route = np.array([[99_999, 99_998, 0], [99_999, 99_999, 2**32 - 1]])
    path = _route.as_path(route, (100_000, 100_000))
    assert path.paid == [((99_999, 99_998), (99_999, 99_999), 2**32 - 1)]


def test_an_input_that_changes_under_a_path_is_reported():
    reads = itertools.count()
    costs = da.ones((1, 4)).map_blocks(lambda block: block * next(reads), meta=np.ones((0, 0)))
    with pytest.raises(RuntimeError, match="same values each time"):
        bfs01.dask.path(costs, (0, 0), (0, 3))


@pytest.mark.parametrize("kind", ["numpy", "zarr", "xarray", "flipped"])
def test_regions_of_any_array(kind):
    labels = np.zeros(COSTS.shape, np.int16)
    labels[:3, :30], labels[35:, 10:] = 9, 4
    coords = {"y": np.arange(40), "x": np.arange(50)}
    holes = xr.DataArray(np.where(labels, labels, -5), coords, attrs={"_FillValue": -5})
    arrays = {"numpy": labels, "zarr": zarr.array(labels), "xarray": holes.T.chunk(7)}
    regions = bfs01.Regions(arrays.get(kind, holes[::-1]))
    costs, grid = xr.DataArray(LAZY, coords), bfs01.Grid(COSTS)
    expected = np.where(grid.distances(labels == 4) <= grid.distances(labels == 9), 4, 9)
    check(bfs01.dask.nearest(costs, regions, store=MemoryStore()), expected.astype(np.int32))
    check(bfs01.dask.distances(costs, regions, store=MemoryStore()), grid.distances(labels > 0))


def test_a_mask_of_more_sources_than_labels_is_refused(monkeypatch):
    monkeypatch.setattr(_ends, "MAX_LABEL", 99)
    with pytest.raises(bfs01.TooLargeError, match="at most 100 sources"):
        bfs01.dask.nearest(LAZY, LAZY, store=MemoryStore())


def test_real_land_cover(data, store):
    cover = rioxarray.open_rasterio(data / "raster/nlcd.tif", chunks=400).squeeze("band")
    costs, water, blocked = cover == 4, cover == 1, cover == cover.rio.nodata
    grid = bfs01.Grid(costs, blocked=blocked)
    check(bfs01.dask.nearest(costs, water, blocked=blocked, store=store), grid.nearest(water))
    ends = [[tuple(cell)] for cell in np.argwhere(~blocked.values)[[0, -1]].tolist()]
    check_path(bfs01.dask.path(costs, *ends, blocked=blocked), grid, *ends)


def test_the_result_is_lazy_and_in_the_store(store):
    uneven = LAZY.rechunk(((7, 30, 3), (25, 25)))
    found = bfs01.dask.distances(uneven, (0, 0), store=str(store))
    assert found.chunks == uneven.chunks
    check(da.from_zarr(store), EXPECTED)
    assert os.listdir(store.parent) == [store.name]


def test_a_data_array_keeps_its_coordinates(store):
    coords = {"y": np.arange(40) * -30.0, "x": np.arange(50) * 30.0, "crs": 5070}
    costs = xr.DataArray(LAZY, coords, ("y", "x"))
    sources = (costs.x == 0) & (costs.y == 0)
    assert sources.dims == ("x", "y")
    found = bfs01.dask.distances(costs, sources, store=store)
    assert isinstance(found.data, da.Array)
    xr.testing.assert_equal(found, xr.DataArray(EXPECTED, coords, ("y", "x")))
    with pytest.raises(ValueError, match="y coordinates"):
        bfs01.dask.distances(costs, sources[:, ::-1], store=MemoryStore())


@pytest.mark.parametrize(
    ("changes", "error", "message"),
    [
        ({"costs": da.where(ONE_CELL, 0.5, LAZY)}, ValueError, r"cell \(30, 45\) is 0.5"),
        ({"costs": LAZY[0]}, ValueError, "2-D"),
        ({"sources": (40, 0)}, bfs01.OutOfBoundsError, "outside"),
        ({"sources": []}, ValueError, "no source"),
        ({"sources": da.zeros_like(LAZY)}, ValueError, "no source"),
        ({"sources": (30, 45), "blocked": ONE_CELL}, ValueError, r"\(30, 45\) is block"),
        ({"blocked": LAZY[1:]}, ValueError, "blocked has shape"),
        ({"neighbors": 6}, ValueError, "4 or 8"),
        ({"sources": LAZY * 2}, TypeError, "Regions"),
        ({"sources": bfs01.Regions(da.where(ONE_CELL, -1, LAZY))}, ValueError, r"\(30, 45\) is -1"),
        ({"sources": bfs01.Regions(LAZY[1:])}, ValueError, "sources has shape"),
    ],
)
def test_bad_input_is_explained_and_leaves_nothing(store, changes, error, message):
    path = partial(bfs01.dask.path, targets=(1, 1))
    for verb in (bfs01.dask.distances, bfs01.dask.nearest, path):
        with pytest.raises(error, match=message):
            verb(**({"costs": LAZY, "sources": (0, 0), "store": store} | changes))
    assert os.listdir(store.parent) == []


@pytest.mark.parametrize(
    ("targets", "message"),
    [
        ([], "no target"),
        ((0, 50), "outside"),
        (LAZY[1:], "targets has shape"),
        (None, "not a cell"),
    ],
)
def test_bad_targets_are_explained(targets, message):
    with pytest.raises((ValueError, TypeError), match=message):
        bfs01.dask.path(LAZY, (0, 0), targets)


def test_progress(capsys):
    bfs01.dask.distances(LAZY, (0, 0), store=MemoryStore(), progress=False)
    assert capsys.readouterr().err == ""
    bfs01.dask.distances(LAZY, (0, 0), store=MemoryStore(), progress=True)
    assert "9/9 reached, 0 waiting" in capsys.readouterr().err
