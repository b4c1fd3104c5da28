"""All distances on grids, from a NumPy array to a NumPy array, packing included."""

import sys
from collections.abc import Iterable
from functools import partial

import numpy as np
from numpy.typing import NDArray
from skimage.graph import MCP

import bfs01
import workloads
from measure import Ratio, Settings, Table, compare, timed
from workloads import Costs

try:
    import dijkstra3d
except ImportError:
    dijkstra3d = None


def binary(settings: Settings) -> None:
    table = Table(
        "Python grid, all distances", "Map", "bfs01", "dijkstra3d", "scikit-image", "The faster"
    )
    for name, costs in workloads.maps(settings):
        ours, distances = timed(partial(with_bfs01, costs))
        ratios = [
            Ratio(dijkstra3d_seconds(costs, distances) / ours) if dijkstra3d else None,
            Ratio(scikit_image_seconds(costs, distances) / ours),
        ]
        table.row(name, ours, *ratios, min(filter(None, ratios)))
    table.summarize()


def weighted(settings: Settings) -> None:
    beside_dijkstra3d("Grid with costs 0 to 9, all distances", workloads.weighted_maps(settings))


def volumes(settings: Settings) -> None:
    beside_dijkstra3d("3-D 0/1 volume, all distances", workloads.volumes(settings))


def small(settings: Settings) -> None:
    table = Table("Small grids, all distances", "Map", "bfs01", "dijkstra3d", "scikit-image")
    for side in (10, 100):
        costs = workloads.random_walls((side, side), 50, settings.seed)
        ours, distances = timed(partial(with_bfs01, costs))
        table.row(
            f"{side}x{side}, 50% walls",
            ours,
            Ratio(dijkstra3d_seconds(costs, distances) / ours) if dijkstra3d else None,
            Ratio(scikit_image_seconds(costs, distances) / ours),
        )


def beside_dijkstra3d(title: str, grids: Iterable[tuple[str, Costs]]) -> None:
    if dijkstra3d is None:
        print(f"dijkstra3d is not installed: {title!r} is left out", file=sys.stderr)
        return
    table = Table(title, "Grid", "bfs01", "dijkstra3d")
    for name, costs in grids:
        ours, distances = timed(partial(with_bfs01, costs))
        table.row(name, ours, Ratio(dijkstra3d_seconds(costs, distances) / ours))
    table.summarize()


def with_bfs01(costs: Costs) -> NDArray[np.int32]:
    return bfs01.Grid(costs).distances((0,) * costs.ndim)


def dijkstra3d_seconds(costs: Costs, expected: NDArray[np.int32]) -> float:
    # It works in Fortran order, so the transpose spares it a copy.
    corner, neighbors = (0,) * costs.ndim, 2 * costs.ndim
    seconds, field = timed(lambda: dijkstra3d.distance_field(costs.T, corner, neighbors))
    compare(expected, field.T, "dijkstra3d")
    return seconds


def scikit_image_seconds(costs: Costs, expected: NDArray[np.int32]) -> float:
    # It works on float64 in Fortran order, and charges for the start cell.
    ready = costs.astype(np.float64).T
    seconds, found = timed(lambda: MCP(ready, fully_connected=False).find_costs([(0, 0)]))
    compare(expected, found[0].T - costs[0, 0], "scikit-image")
    return seconds
