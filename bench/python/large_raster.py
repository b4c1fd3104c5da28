"""Solves a 40,000 x 40,000 raster on two worker processes of 1 GB each, on loopback only."""

import argparse
import os
import resource
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import dask.array as da
import numpy as np
import zarr
from distributed import Client, LocalCluster

import bfs01
import bfs01.dask
from measure import Table, compare

VERBS = ("distances", "path", "nearest")
SCATTERED_SOURCES = 100


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--side", type=int, default=40_000)
    parser.add_argument("--chunk", type=int, default=4000)
    parser.add_argument("--walls", type=int, default=50, help="percent of the cells")
    parser.add_argument("--neighbors", type=int, default=4)
    parser.add_argument("--verbs", nargs="*", choices=VERBS, default=VERBS)
    parser.add_argument(
        "--folder", type=Path, help="keep the raster and the results here, for the next call"
    )
    parser.add_argument(
        "--check",
        action="store_true",
        help="afterwards compare each result with one search in memory, at up to 10 bytes a cell",
    )
    settings = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        settings.folder = settings.folder or Path(scratch)
        if not (settings.folder / "costs").exists():
            shape, random = (settings.side, settings.side), da.random.default_rng(1)
            draws = random.integers(0, 100, shape, np.uint8, chunks=settings.chunk)
            in_new_process((draws < settings.walls).to_zarr, settings.folder / "costs")
        table = Table(
            f"Dask, {settings.side:,} x {settings.side:,}, {settings.walls}% walls, "
            "two workers of 1 GB",
            "Function",
            "Time",
            "Peak of a worker",
            "Client and scheduler",
            "Solves per chunk",
        )
        for verb in settings.verbs:
            table.row(verb, *in_new_process(measure, verb, settings))
        if settings.check:
            check(settings)


def ends(verb: str, side: int) -> tuple[Any, ...]:
    """Distances are from a corner, and the path goes on to the far one."""
    if verb == "nearest":
        return (np.random.default_rng(1).integers(0, side, (SCATTERED_SOURCES, 2)),)
    return ((0, 0), (side - 1, side - 1)) if verb == "path" else ((0, 0),)


def measure(verb: str, settings: argparse.Namespace) -> tuple[str, str, str, float]:
    costs, store = da.from_zarr(settings.folder / "costs"), settings.folder / verb
    with two_workers() as client:
        workers = client.run(os.getpid)
        start = time.perf_counter()
        getattr(bfs01.dask, verb)(
            costs,
            *ends(verb, len(costs)),
            store=store,
            neighbors=settings.neighbors,
            overwrite=True,
        )
        seconds = time.perf_counter() - start
        if client.run(os.getpid) != workers:
            raise SystemExit("a worker was restarted, so its peak memory is unknown")
        worker = max(client.run(peak_megabytes).values())
    solves = zarr.open_array(store).attrs["bfs01"]["solves"] / costs.npartitions
    return f"{seconds:.1f} s", f"{worker} MB", f"{peak_megabytes()} MB", solves


def check(settings: argparse.Namespace) -> None:
    costs = zarr.open_array(settings.folder / "costs")[:]
    grid = bfs01.Grid(costs, neighbors=settings.neighbors)
    for verb in VERBS:
        if (settings.folder / verb).exists():
            found = zarr.open_array(settings.folder / verb)
            same = check_path if verb == "path" else check_cells
            same(getattr(grid, verb)(*ends(verb, len(costs))), found, costs)
            print(f"\n{verb} agrees with one search in memory.", flush=True)


def check_cells(expected: Any, found: zarr.Array, _: Any) -> None:
    for top in range(0, len(expected), found.chunks[0]):
        rows = slice(top, top + found.chunks[0])
        compare(expected[rows], found[rows], "bfs01.dask")


def check_path(expected: bfs01.GridPath, found: zarr.Array, costs: Any) -> None:
    cells = found[:, :2]
    moves = np.abs(np.diff(cells, axis=0))
    compare(moves.max(axis=1), np.ones(expected.steps), "bfs01.dask")
    compare(moves.sum(), np.abs(np.diff(expected.nodes, axis=0)).sum(), "bfs01.dask")
    compare(cells[[0, -1]], [expected.nodes[0], expected.nodes[-1]], "bfs01.dask")
    compare(costs[tuple(cells[1:].T)].sum(), expected.cost, "bfs01.dask")


@contextmanager
def two_workers() -> Iterator[Client]:
    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        memory_limit="1GB",
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    )
    with cluster, Client(cluster) as client:
        yield client


def in_new_process(function: Any, *arguments: Any) -> Any:
    """So that each peak of memory is that of one call."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def peak_megabytes() -> int:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit // 10**6


if __name__ == "__main__":
    main()
