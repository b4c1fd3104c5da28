"""Distances, paths and nearest sources on rasters larger than memory. Needs `bfs01[dask]`.

Each chunk is solved in a window that reaches a little way into its neighbours, seeded on the
window's outline with the distances that they found there. A chunk runs again only when one of
those improves on its own; when none does, every distance is final. `_front` has the proof, and
`_window` shows how the same search then breaks ties.
"""

from typing import Any

try:
    import dask.array  # noqa: F401
    import tqdm  # noqa: F401
    import zarr  # noqa: F401
except ImportError as error:
    raise ImportError(f"bfs01.dask needs {error.name}: pip install 'bfs01[dask]'") from error

from zarr.storage import MemoryStore

from bfs01._cell_space import GridPath
from bfs01.dask._raster import Raster
from bfs01.dask._route import as_path
from bfs01.dask._run import Run
from bfs01.dask._store import Destination

__all__ = ["distances", "nearest", "path"]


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
    resume: bool = False,
    variable: str | None = None,
) -> Any:
    """Write every cell's cost from its nearest source to `store`, and return it lazily.

    The result equals `Grid.distances` cell for cell: int32 with -1 where unreached, and int64 only
    if a distance does not fit. The work is done before this returns, on the active
    `dask.distributed` client or else on Dask's local scheduler.

    Args:
        costs: A chunked 2-D Dask array, or an xarray DataArray over one. Masked cells are blocked,
            as are those that hold its `_FillValue`.
        sources: A cell (row, col), a list or array of cells, a boolean mask, or `Regions`. The
            last two may be lazy.
        store: A path, URL or Zarr store that all the workers can write to.
        blocked: A boolean mask, which may be lazy, of the cells that can't be entered.
        neighbors: 4 or 8.
        max_cost: Nothing dearer than this counts as reached.
        overwrite: Replace the array in `store`. Without this, that is a FileExistsError.
        progress: Whether to show progress; by default long runs do, in a terminal or a notebook.
        scale: As for `Grid`.
        resume: Go on from an interrupted run to `store`, or return its result if it finished.
            A checkpoint of another input or query is a ValueError.
        variable: Make `store` a Zarr group, unless it is one, and write the result into it under
            this name with coordinates, CRS and NoData, for `xarray.open_zarr`.

    Returns:
        A Dask array, or a DataArray with the same coordinates if `costs` is one.
    """
    raster = Raster(costs, blocked, scale, sources, targets=[])
    destination = Destination(store, raster, variable, overwrite=overwrite, resume=resume)
    return Run("distances", raster, destination, neighbors, max_cost, progress).distances()


def nearest(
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
    resume: bool = False,
    variable: str | None = None,
) -> Any:
    """Write which source is nearest to every cell to `store`, and return it lazily.

    The result equals `Grid.nearest` cell for cell: int32 with -1 where unreached. It is a position
    in a list of cells, a rank among a mask's cells in row-major order, or a label of `Regions`, and
    the lowest wins a tie. The arguments are those of `distances`.
    """
    raster = Raster(costs, blocked, scale, sources, targets=[])
    destination = Destination(store, raster, variable, overwrite=overwrite, resume=resume)
    return Run("nearest", raster, destination, neighbors, max_cost, progress).nearest()


def path(
    costs: Any,
    sources: Any,
    targets: Any,
    *,
    store: Any = None,
    blocked: Any = None,
    neighbors: int = 4,
    max_cost: float | None = None,
    overwrite: bool = False,
    progress: bool | None = None,
    scale: float | None = None,
    resume: bool = False,
) -> GridPath | None:
    """Return the cheapest path with the fewest steps, as `Grid.path` does, or None.

    The search stops once no cheaper target can turn up. `targets` are given as `sources` are, and
    the other arguments are those of `distances`.

    Only `resume` needs a `store`, and only this process writes to it. It ends up as an int64 array
    with a row for each cell of the path: its row, its column, and what entering it cost.
    """
    if store is None and resume:
        raise ValueError("resume=True needs the store= that holds the checkpoint")
    raster = Raster(costs, blocked, scale, sources, targets)
    store = MemoryStore() if store is None else store
    destination = Destination(store, raster, None, overwrite=overwrite, resume=resume)
    route = Run("path", raster, destination, neighbors, max_cost, progress).route()
    return as_path(route, raster.tiling.shape)
