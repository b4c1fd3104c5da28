"""Solves a 40,000 x 40,000 raster on two worker processes of 1 GB each, on loopback only."""

import argparse
import os
import resource
import sys
import tempfile
import time

import dask.array as da
import numpy as np
import zarr
from distributed import Client, LocalCluster

import bfs01
import bfs01.dask
from measure import Table, compare

CHUNK = 4000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--side", type=int, default=40_000)
    parser.add_argument("--walls", type=int, default=50, help="percent of the cells")
    parser.add_argument(
        "--check",
        action="store_true",
        help="afterwards compare with one search in memory, which needs 6 bytes a cell",
    )
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        costs, distances = f"{folder}/costs.zarr", f"{folder}/distances.zarr"
        solve(arguments.side, arguments.walls, costs, distances)
        if arguments.check:
            check(zarr.open_array(costs), zarr.open_array(distances))


def solve(side: int, walls: int, costs: str, distances: str) -> None:
    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        memory_limit="1GB",
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    )
    with cluster, Client(cluster) as client:
        workers = client.run(os.getpid)
        draws = da.random.default_rng(1).integers(0, 100, (side, side), np.uint8, chunks=CHUNK)
        (draws < walls).to_zarr(costs)

        start = time.perf_counter()
        found = bfs01.dask.distances(da.from_zarr(costs), (0, 0), store=distances)
        seconds = time.perf_counter() - start

        if client.run(os.getpid) != workers:
            raise SystemExit("a worker was restarted, so its peak memory is unknown")
        counts = zarr.open_array(distances).attrs["bfs01"]
        table = Table(f"Dask, {side:,} x {side:,}, {walls}% walls, two workers of 1 GB", "", "")
        table.row("time", f"{seconds:.0f} s")
        table.row("peak memory of a worker", f"{max(client.run(peak_megabytes).values())} MB")
        table.row("peak memory of the client and scheduler", f"{peak_megabytes()} MB")
        table.row("size of the result", f"{found.nbytes // 10**6} MB")
        table.row("solves per chunk", counts["solves"] / found.npartitions)


def check(costs: zarr.Array, distances: zarr.Array) -> None:
    expected = bfs01.Grid(costs[:]).distances((0, 0))
    for top in range(0, len(expected), CHUNK):
        compare(expected[top : top + CHUNK], distances[top : top + CHUNK], "bfs01.dask")
    print("\nEvery cell equals one search in memory.")


def peak_megabytes() -> int:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit // 10**6


if __name__ == "__main__":
    main()
