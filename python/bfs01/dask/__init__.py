"""Exact distances on rasters larger than memory. Needs the extra `bfs01[dask]`.

Each chunk is solved in a window that reaches a little way into its neighbours, seeded on the
window's outline with the distances that they found there. A chunk runs again only when one of
those improves on its own; when none does, every distance is final. `_front` has the proof.
"""

from typing import Any

try:
    import dask.array as da
    import tqdm  # noqa: F401
    import zarr  # noqa: F401
except ImportError as error:
    raise ImportError(f"bfs01.dask needs {error.name}: pip install 'bfs01[dask]'") from error

import numpy as np

from bfs01._grid import Grid
from bfs01._numbers import cost_limit
from bfs01._scale import factor, warn_if_freed
from bfs01.dask._front import Front
from bfs01.dask._raster import Raster
from bfs01.dask._scheduler import Scheduler
from bfs01.dask._store import Destination
from bfs01.dask._tasks import Rules, solve, survey, write

__all__ = ["distances"]


def distances(
    costs: Any,
    sources: Any,
    *,
    store: Any,
    blocked: Any = None,
    neighbors: int = 4,
    max_cost: float | None = None,
    overwrite: bool = False,
    progress: bool | None = None,
    scale: float | None = None,
) -> Any:
    """Write every cell's cost from its nearest source to `store`, and return it lazily.

    The result equals `Grid.distances` cell for cell: int32 with -1 where unreached, and int64 only
    if a distance does not fit. The work is done before this returns, on the active
    `dask.distributed` client or else on Dask's local scheduler.

    Args:
        costs: A chunked 2-D Dask array, or an xarray DataArray over one. Masked cells are blocked,
            as are those that hold its `_FillValue`.
        sources: A cell (row, col), a list or array of cells, or a boolean mask, which may be lazy.
        store: A path, URL or Zarr store that all the workers can write to.
        blocked: A boolean mask, which may be lazy, of the cells that can't be entered.
        neighbors: 4 or 8.
        max_cost: Nothing dearer than this counts as reached.
        overwrite: Replace what `store` holds. Without this, that is a FileExistsError.
        progress: Whether to show progress; by default long runs do, in a terminal or a notebook.
        scale: As for `Grid`.

    Returns:
        A Dask array, or a DataArray with the same coordinates if `costs` is one.
    """
    # A grid of one cell checks `neighbors` now, rather than in a task.
    rules = Rules(Grid([[0]], neighbors=neighbors).neighbors, cost_limit(max_cost))
    scale = factor(scale)
    raster = Raster(costs, blocked, sources, scale)
    scheduler = Scheduler(raster, progress)
    destination = Destination(store, overwrite=overwrite, shared=not scheduler.in_process)

    front = _read_rims(raster, scheduler, scale)
    _settle(front, scheduler, rules)
    _write(front, raster, scheduler, rules, destination)
    return raster.like_input(da.from_zarr(destination.open(), name=destination.name))


def _read_rims(raster: Raster, scheduler: Scheduler, scale: float | None) -> Front:
    chunks = raster.tiling.chunks()
    surveys = dict(scheduler.sweep("reading", survey, chunks, lambda _: (raster.tiling,)))
    warn_if_freed(scale, sum(found.freed for found in surveys.values()))
    return Front(raster.tiling, surveys)


def _settle(front: Front, scheduler: Scheduler, rules: Rules) -> None:
    with scheduler.bar("searching", total=None) as bar:
        while chunks := front.next_round(scheduler.width()):
            solutions = scheduler.run(solve, chunks, lambda chunk: (front.window(chunk), rules))
            front.record(dict(solutions))
            bar.set_postfix_str(front.summary(), refresh=False)
            bar.update(len(chunks))


def _write(
    front: Front, raster: Raster, scheduler: Scheduler, rules: Rules, destination: Destination
) -> None:
    """Solve each chunk once more from its final outline, as nobody has kept its distances."""
    chunks = front.reached()
    with destination.writing(
        shape=raster.tiling.shape,
        chunks=raster.tiling.chunk_shape,
        dtype=np.int64 if front.needs_int64() else np.int32,
        dimension_names=raster.dimension_names,
        attributes={"bfs01": {"solves": front.solves + len(chunks), "rounds": front.rounds}},
    ) as target:
        scheduler.sweep("writing", write, chunks, lambda at: (front.window(at), rules, target))
