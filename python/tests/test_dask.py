import itertools
import os
import signal

import dask
import dask.array as da
import numpy as np
import pytest
import xarray as xr
import zarr
from distributed import Client, LocalCluster
from hypothesis import given, settings
from hypothesis import strategies as st
from zarr.storage import MemoryStore

import bfs01
import bfs01.dask
from bfs01.dask import _store, _tiling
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


def uneven_chunks(random, length):
    cuts = np.unique([0, *random.integers(0, length, random.integers(0, 9)), length])
    return tuple(np.diff(cuts).tolist())


@settings(max_examples=100)
@given(
    randoms,
    largest_costs,
    st.sampled_from([4, 8]),
    st.none() | st.integers(0, 8),
    st.sampled_from([1, 3, 64]),
    st.sampled_from([1, 2, 100]),
)
def test_equals_one_search(random, largest, neighbors, max_cost, rims_per_side, workers):
    shape = tuple(random.integers(1, 36, 2).tolist())
    costs = random_costs(random, shape, largest)
    blocked = random.random(shape) < random.choice([0, 0.2, 0.4])
    blocked.flat[random.integers(blocked.size)] = False
    sources = random_cells(random, ~blocked)

    def lazy(array):
        return da.from_array(array, chunks=[uneven_chunks(random, n) for n in shape])

    given_sources = sources
    if random.random() < 0.4:
        sources = (random.random(shape) < random.choice([0.01, 0.9])) & ~blocked
        sources[given_sources[0]] = True
        given_sources = lazy(sources)
    grid = bfs01.Grid(costs, blocked=blocked, neighbors=neighbors)

    # Small chunks have rims of one cell, so the test widens them too, up to a whole chunk.
    with (
        pytest.MonkeyPatch.context() as patch,
        dask.config.set(scheduler="sync", num_workers=workers),
    ):
        patch.setattr(_tiling, "_RIMS_PER_SIDE", rims_per_side)
        found = bfs01.dask.distances(
            lazy(costs),
            given_sources,
            store=MemoryStore(),
            blocked=lazy(blocked),
            neighbors=neighbors,
            max_cost=max_cost,
        )
        check(found, grid.distances(sources, max_cost=max_cost))


@pytest.mark.parametrize("neighbors", [4, 8])
@pytest.mark.parametrize("walls_cost", [None, 1, 1000])
def test_a_spiral_that_enters_each_chunk_many_times(walls_cost, neighbors):
    walls = spiral(41)
    costs = np.ma.masked_array(np.ones(walls.shape), walls)
    if walls_cost:
        costs = np.where(walls, walls_cost, walls_cost > 1)
    lazy = da.from_array(costs, chunks=(15, 17))
    found = bfs01.dask.distances(lazy, (0, 0), store=MemoryStore(), neighbors=neighbors)
    check(found, bfs01.Grid(costs, neighbors=neighbors).distances((0, 0)))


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
    ],
)
def test_bad_input_is_explained_and_leaves_nothing(store, changes, error, message):
    with pytest.raises(error, match=message):
        bfs01.dask.distances(**({"costs": LAZY, "sources": (0, 0), "store": store} | changes))
    assert os.listdir(store.parent) == []


@pytest.mark.parametrize("local", [True, False])
def test_a_store_is_overwritten_only_when_asked(store, local):
    store = store if local else MemoryStore()
    first = bfs01.dask.distances(LAZY, (0, 0), store=store)
    with pytest.raises(FileExistsError, match="overwrite=True"):
        bfs01.dask.distances(LAZY, (9, 9), store=store)
    check(first, EXPECTED)
    second = bfs01.dask.distances(LAZY, (9, 9), store=store, max_cost=1, overwrite=True)
    check(second, bfs01.Grid(COSTS).distances((9, 9), max_cost=1))


def test_the_input_may_be_overwritten(store):
    LAZY.to_zarr(store)
    check(bfs01.dask.distances(da.from_zarr(store), (0, 0), store=store, overwrite=True), EXPECTED)


def test_a_folder_of_other_files_is_never_overwritten(tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    with pytest.raises(FileExistsError, match="no Zarr store"):
        bfs01.dask.distances(LAZY, (0, 0), store=tmp_path, overwrite=True)
    assert os.listdir(tmp_path) == ["thesis.txt"]


def interrupted_run(store):
    """Run until three chunks are written, check that they are no array yet, and press Ctrl-C."""
    write, calls = _store.Target.write, itertools.count()

    def interrupting(target, *arguments):
        if next(calls) == 3:
            with pytest.raises(FileNotFoundError):
                zarr.open(target.store, mode="r")
            raise KeyboardInterrupt
        write(target, *arguments)

    with pytest.MonkeyPatch.context() as patch, dask.config.set(scheduler="sync"):
        patch.setattr(_store.Target, "write", interrupting)
        with pytest.raises(KeyboardInterrupt):
            bfs01.dask.distances(LAZY, (9, 9), store=store, overwrite=True)


def test_an_interrupted_run_leaves_a_local_store_as_it_was(store):
    interrupted_run(store)
    assert os.listdir(store.parent) == []
    bfs01.dask.distances(LAZY, (0, 0), store=store)
    interrupted_run(store)
    check(da.from_zarr(store), EXPECTED)


def test_an_interrupted_run_leaves_no_array_in_another_store():
    store = MemoryStore()
    bfs01.dask.distances(LAZY, (0, 0), store=store)
    interrupted_run(store)
    with pytest.raises(FileNotFoundError):
        zarr.open(store, mode="r")
    check(bfs01.dask.distances(LAZY, (0, 0), store=store, overwrite=True), EXPECTED)


def test_a_url_as_the_store():
    check(bfs01.dask.distances(LAZY, (0, 0), store="memory://out.zarr", overwrite=True), EXPECTED)


def test_progress(capsys):
    bfs01.dask.distances(LAZY, (0, 0), store=MemoryStore(), progress=False)
    assert capsys.readouterr().err == ""
    bfs01.dask.distances(LAZY, (0, 0), store=MemoryStore(), progress=True)
    assert "9/9 reached, 0 waiting" in capsys.readouterr().err


@pytest.fixture(scope="module")
def cluster():
    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    ) as workers:
        yield workers


@pytest.mark.parametrize("phase", ["searching", "writing"])
def test_a_worker_that_dies_changes_nothing(cluster, store, tmp_path, phase):
    reads, killed = tmp_path / "reads", tmp_path / "killed"

    def dying(block, block_id=None):
        """Kill the worker that reads the middle chunk, once, in the given phase."""
        if block_id == (1, 1) and not killed.exists():
            writing = any(tmp_path.glob(".*.partial"))
            if writing if phase == "writing" else reads.exists():
                killed.write_text(str(os.getpid()))
                os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
            reads.touch()
        return block

    with Client(cluster) as client:
        client.wait_for_workers(2)
        workers = set(client.run(os.getpid).values())
        found = bfs01.dask.distances(LAZY.map_blocks(dying, meta=COSTS), (0, 0), store=store)
        check(found, EXPECTED)
    assert int(killed.read_text()) in workers


def test_a_cluster_takes_persisted_input_but_no_store_in_memory(cluster, store):
    with Client(cluster):
        persisted = (LAZY + 0).persist()
        check(bfs01.dask.distances(persisted, (0, 0), store=store), EXPECTED)
        with pytest.raises(ValueError, match="MemoryStore"):
            bfs01.dask.distances(LAZY, (0, 0), store=MemoryStore())
