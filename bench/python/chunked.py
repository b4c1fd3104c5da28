"""`bfs01.dask` on rasters that fit in memory, on the local scheduler with all cores."""

import tempfile
from collections.abc import Iterator
from functools import partial
from typing import Any

import dask
import dask.array as da
import numpy as np
import xarray as xr
import xrspatial
import zarr

import bfs01
import bfs01.dask
import workloads
from measure import Ratio, Settings, Table, compare, timed
from workloads import Costs


def beside_memory(settings: Settings) -> None:
    side = 8192 // settings.shrink
    table = Table(
        f"Dask, {side}x{side} in 16 chunks, writing the store included",
        "Raster",
        "In memory",
        "Dask",
        "Times as long",
        "Solves per chunk",
    )
    with tempfile.TemporaryDirectory() as folder:
        on_dask(np.ones((4, 4), np.uint8), None, 2, folder)  # Dask and Zarr finish importing here.
    for name, costs, blocked in rasters(side, settings.seed):
        whole, expected = timed(partial(in_memory, costs, blocked))
        with tempfile.TemporaryDirectory() as folder:
            chunked, found = timed(partial(on_dask, costs, blocked, side // 4, folder))
            compare(expected, found.compute(), "bfs01.dask")
            table.row(name, whole, chunked, chunked / whole, counts(folder)["solves"] / 16)


def beside_xarray_spatial(settings: Settings) -> None:
    side, random = 4096 // settings.shrink, np.random.default_rng(settings.seed)
    table = Table(f"Dask, {side}x{side} in 4 chunks", "Raster", "bfs01", "xarray-spatial")
    cost_distance(np.ones((4, 4), np.uint8), None, 2)()  # Numba compiles it here.
    for name, costs, blocked in (
        ("costs 1 to 9", random.integers(1, 10, (side, side), np.uint8), None),
        ("cost 1, solid blocks", np.ones((side, side), np.uint8), obstacles(side, settings.seed)),
    ):
        theirs, field = timed(cost_distance(costs, blocked, side // 2))
        with tempfile.TemporaryDirectory() as folder:
            ours, found = timed(partial(on_dask, costs, blocked, side // 2, folder))
            # It charges half of each of a move's cells, which differs from us only at the ends.
            expected = np.nan_to_num(field + (costs - np.float32(costs[0, 0])) / 2, nan=-1)
            compare(found.compute(), expected, "xarray-spatial")
        table.row(name, ours, Ratio(theirs / ours))
    table.summarize()


def rounds(settings: Settings) -> None:
    """Count the rounds that a wider cluster would need. These are counts, not times."""
    side = 2048 // settings.shrink
    table = Table(
        f"Dask, {side}x{side} in 256 chunks: rounds of the search",
        "Raster",
        "2 workers",
        "100 workers",
    )
    walls = workloads.random_walls((side, side), 50, settings.seed)
    for name, blocked, sources in (
        ("50% walls, from a corner", None, (0, 0)),
        (
            "50% walls, scattered sources",
            None,
            np.random.default_rng(1).integers(0, side, (256, 2)),
        ),
        ("spiral", workloads.spiral(side, side // 16), (0, 0)),
    ):
        needed = []
        for workers in (2, 100):
            config = dask.config.set(scheduler="sync", num_workers=workers)
            with config, tempfile.TemporaryDirectory() as folder:
                on_dask(walls, blocked, side // 16, folder, sources)
                needed.append(counts(folder)["rounds"])
        table.row(name, *needed)


def rasters(side: int, seed: int) -> Iterator[tuple[str, Costs, Any]]:
    for percent in (30, 41, 50, 70):
        yield f"random, {percent}% walls", workloads.random_walls((side, side), percent, seed), None
    yield "solid blocks", workloads.blocks(side, seed), None
    yield "spiral", np.ones((side, side), np.uint8), workloads.spiral(side, side // 16)


def obstacles(side: int, seed: int) -> Any:
    blocked = (workloads.blocks(side, seed) & workloads.blocks(side, seed + 1)).view(np.bool_)
    blocked[0] = False
    return blocked


def in_memory(costs: Costs, blocked: Any) -> Any:
    return bfs01.Grid(costs, blocked=blocked).distances((0, 0))


def lazy(array: Any, chunk: int) -> Any:
    return None if array is None else da.from_array(array, chunk, name=False)


def on_dask(costs: Costs, blocked: Any, chunk: int, folder: str, sources: Any = (0, 0)) -> Any:
    return bfs01.dask.distances(
        lazy(costs, chunk),
        sources,
        blocked=lazy(blocked, chunk),
        store=f"{folder}/out.zarr",
        overwrite=True,
        progress=False,
    )


def counts(folder: str) -> Any:
    return zarr.open_array(f"{folder}/out.zarr").attrs["bfs01"]


def cost_distance(costs: Costs, blocked: Any, chunk: int) -> Any:
    """Return the rival's call, ready to time. Its result stays in memory, unwritten."""
    friction = np.where(False if blocked is None else blocked, np.nan, costs)
    sources = np.zeros(costs.shape)
    sources[0, 0] = 1
    coords = {"y": np.arange(costs.shape[0]), "x": np.arange(costs.shape[1])}
    layers = [xr.DataArray(lazy(array, chunk), coords) for array in (sources, friction)]
    return lambda: xrspatial.cost_distance(*layers, connectivity=4).values
