"""Runs on a real cluster of two worker processes, on loopback."""

import os
import signal

import dask.array as da
import numpy as np
import pytest
import xarray as xr
from distributed import Client, LocalCluster
from zarr.storage import MemoryStore

import bfs01
import bfs01.dask
from bfs01.dask._scheduler import Scheduler

COSTS = np.random.default_rng(3).random((40, 50)) < 0.6
LAZY = da.from_array(COSTS, chunks=(20, 25))
GRID = bfs01.Grid(COSTS)
SOURCES, TARGET = [(0, 0), (3, 30)], (39, 49)


@pytest.fixture
def client():
    # Each test has its own: a worker that is killed just after a restart may not come back.
    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    )
    with cluster, Client(cluster) as connected:
        connected.wait_for_workers(2, timeout=120)
        yield connected


@pytest.mark.parametrize(
    ("verb", "phase"),
    [
        ("distances", "writing"),
        ("nearest", "searching"),
        ("path", "counting steps"),
    ],
)
def test_a_worker_that_dies_changes_nothing(client, tmp_path, monkeypatch, verb, phase):
    armed, killed, bar = tmp_path / "armed", tmp_path / "killed", Scheduler.bar

    def arming(scheduler, title, total):
        if title == phase:
            armed.touch()
        return bar(scheduler, title, total)

    def dying(block):
        """Kill the first worker that reads a chunk in the given phase."""
        try:
            armed.rename(killed)
        except FileNotFoundError:
            return block
        killed.write_text(str(os.getpid()))
        return os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))

    monkeypatch.setattr(Scheduler, "bar", arming)
    workers = set(client.run(os.getpid).values())
    ends = (SOURCES, TARGET) if verb == "path" else (SOURCES,)
    costs = LAZY.map_blocks(dying, meta=COSTS)
    found = getattr(bfs01.dask, verb)(costs, *ends, store=tmp_path / "out.zarr")
    expected = getattr(GRID, verb)(*ends)
    if verb == "path":
        assert (found.cost, found.steps) == (expected.cost, expected.steps)
    else:
        np.testing.assert_array_equal(found, expected, strict=True)
    assert int(killed.read_text()) in workers


def test_persisted_input_and_stores_that_workers_share_or_not(client, tmp_path):
    costs = xr.DataArray(LAZY + 0, {"y": np.arange(40), "x": np.arange(50)}).persist()
    regions = bfs01.Regions(da.eye(50, dtype=int, chunks=10)[:40].persist() * 7)
    bfs01.dask.nearest(costs, regions, store=tmp_path, variable="who")
    assert (xr.open_zarr(tmp_path).who == 7).all()

    assert bfs01.dask.path(LAZY, SOURCES, TARGET).cost == GRID.cost(SOURCES, TARGET)
    with pytest.raises(ValueError, match="MemoryStore"):
        bfs01.dask.distances(LAZY, (0, 0), store=MemoryStore())
