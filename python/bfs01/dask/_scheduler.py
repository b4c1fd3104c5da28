"""Hands rounds of chunk tasks to whichever Dask scheduler is active, and shows their progress."""

import os
import sys
import uuid
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from functools import partial
from typing import Any, TypeVar

import dask.config
import dask.local
import dask.threaded
from dask.base import get_scheduler
from dask.system import CPU_COUNT
from dask.utils import parse_bytes
from tqdm.auto import tqdm

from bfs01.dask._raster import Graph, Raster
from bfs01.dask._tiling import Chunk

Result = TypeVar("Result")
Arguments = Callable[[Chunk], tuple[Any, ...]]

# A sweep has no order to keep, so its rounds are wider and workers wait less for one another.
_SWEEP_CHUNKS_PER_THREAD = 8
_QUIET_SECONDS = 2
_LARGE_GRAPH = "distributed.admin.large-graph-warning-threshold"


class Scheduler:
    def __init__(self, raster: Raster, progress: bool | None) -> None:
        self._raster = raster
        self._progress = progress
        self._get = get_scheduler() or dask.threaded.get
        self._client = getattr(self._get, "__self__", None)

    @property
    def in_process(self) -> bool:
        """Whether the tasks share this process's memory."""
        return self._get in (dask.threaded.get, dask.local.get_sync)

    def width(self) -> int:
        """Return how many tasks can run at once. A cluster may grow or shrink between rounds."""
        if self._client is not None:
            return max(1, sum(self._client.nthreads().values()))
        cores = 1 if self._get is dask.local.get_sync else CPU_COUNT
        return int(dask.config.get("num_workers", None) or cores)

    def run(
        self, task: Callable[..., Result], chunks: list[Chunk], arguments: Arguments
    ) -> list[tuple[Chunk, Result]]:
        """Call `task(*arguments(chunk), chunk, patch)` for all the chunks side by side."""
        name = f"bfs01-{task.__name__}-{uuid.uuid4().hex}"
        graph: Graph = {}
        for chunk in chunks:
            patch, loading = self._raster.loading(chunk)
            graph.update(loading)
            graph[(name, *chunk)] = (partial(task, *arguments(chunk), chunk), patch)
        # Each task carries its window's rims, so Dask's warning of a large graph applies to each.
        allowed = parse_bytes(dask.config.get(_LARGE_GRAPH, "10MB")) * len(chunks)
        with dask.config.set({_LARGE_GRAPH: allowed}) if self._client else nullcontext():
            results = self._get(graph, [(name, *chunk) for chunk in chunks])
        return list(zip(chunks, results, strict=True))

    def sweep(
        self, title: str, task: Callable[..., Result], chunks: list[Chunk], arguments: Arguments
    ) -> Iterator[tuple[Chunk, Result]]:
        """Do as `run` does, a few chunks for each thread at a time."""
        done = 0
        with self.bar(title, total=len(chunks)) as bar:
            while batch := chunks[done : done + _SWEEP_CHUNKS_PER_THREAD * self.width()]:
                yield from self.run(task, batch, arguments)
                done += len(batch)
                bar.update(len(batch))

    def bar(self, title: str, total: int | None) -> Any:
        watched = "ipykernel" in sys.modules or os.isatty(2)
        shown = watched if self._progress is None else self._progress
        delay = 0 if self._progress else _QUIET_SECONDS
        return tqdm(desc=title, total=total, unit=" chunks", disable=not shown, delay=delay)
