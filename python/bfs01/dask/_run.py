"""One call, from reading the input to the finished store. Each phase first replays its log."""

import hashlib
import uuid
from collections.abc import Callable
from typing import Any

import dask.array as da
import numpy as np

from bfs01._errors import warn
from bfs01._grid import Grid
from bfs01._numbers import Numbers, cost_limit
from bfs01._scale import warn_if_freed
from bfs01.dask._checkpoint import Checkpoint, Facts, fingerprint
from bfs01.dask._ends import MaskedCells, count_sources
from bfs01.dask._front import Front
from bfs01.dask._patch import Survey, survey
from bfs01.dask._raster import Raster
from bfs01.dask._route import from_legs
from bfs01.dask._scheduler import Scheduler
from bfs01.dask._store import Destination
from bfs01.dask._tasks import packed, solve, trace, unpacked, write
from bfs01.dask._tiling import Box, Cell, Chunk
from bfs01.dask._window import Measure, Window

_TITLES = {Measure.STEPS: "counting steps", Measure.DIAGONALS: "straightening"}
_ROUTE_CELLS_PER_CHUNK = 1 << 16


class Run:
    _checkpoint: Checkpoint

    def __init__(
        self,
        verb: str,
        raster: Raster,
        destination: Destination,
        neighbors: int,
        max_cost: float | None,
        progress: bool | None,
    ) -> None:
        self._verb = verb
        self._raster = raster
        self._tiling = raster.tiling
        self._destination = destination
        self._scheduler = Scheduler(raster, progress)
        # A grid of one cell checks `neighbors` now, rather than in a task.
        self._neighbors = Grid([[0]], neighbors=neighbors).neighbors
        self._max_cost = cost_limit(max_cost)
        self._surveys: dict[Chunk, Survey] = {}
        self._fronts: list[Front] = []
        self._fingerprint = ""

    def distances(self) -> Any:
        return self._field(Measure.COST)

    def nearest(self) -> Any:
        return self._field(Measure.NEAREST)

    def route(self) -> Numbers:
        """Return a row for each cell of the path: (row, col, what entering it cost)."""
        self._complete(self._search_and_write_route)
        return np.asarray(self._destination.open()[:])

    def _field(self, measure: Measure) -> Any:
        if self._destination.in_memory and not self._scheduler.in_process:
            raise ValueError("other processes can't write to a MemoryStore: give a path or a URL")
        self._complete(lambda: self._search_and_write_field(measure))
        result = da.from_zarr(self._destination.open(), name=f"bfs01-result-{uuid.uuid4().hex}")
        if (group := self._destination.group) is None:
            return self._raster.like_input(result, self._verb, {})
        return self._raster.like_input(
            result, group.variable, {"_FillValue": -1, **group.georeferencing()}
        )

    def _complete(self, work: Callable[[], None]) -> None:
        """Read the input, and do as much of `work` as no earlier run has."""
        destination, question = self._destination, self._question()
        earlier = destination.earlier if destination.resume else None
        if earlier is not None:
            earlier.check_question(question)
        elif destination.earlier is not None:
            warn("an interrupted run to this store is started over: resume=True would go on")
        digests = self._read()
        if earlier is not None:
            earlier.check_input(digests)
        self._fingerprint = fingerprint(question, digests)
        if not (destination.resume and destination.fingerprint() == self._fingerprint):
            destination.check_free()
            self._checkpoint = earlier or destination.start(question, digests)
            work()
        destination.finish()

    def _question(self) -> Facts:
        return {
            "function": self._verb,
            "shape": list(map(int, self._tiling.shape)),
            "chunk shape": list(map(int, self._tiling.chunk_shape)),
            "overlap": int(self._tiling.rim_width),
            "neighbors": self._neighbors,
            "max_cost": self._max_cost,
            "scale": self._raster.scale,
        }

    def _read(self) -> Facts:
        """Check every chunk, keep its rims, and return a digest of each layer."""
        tiling, sweep, sources = self._tiling, self._scheduler.sweep, self._raster.sources
        if self._verb == "nearest" and isinstance(sources, MaskedCells):
            counts = sweep("counting sources", count_sources, tiling.chunks(), lambda _: ())
            sources.rank(tiling, dict(counts))
        self._surveys = dict(sweep("reading", survey, tiling.chunks(), lambda _: (tiling,)))
        surveys = list(self._surveys.values())
        warn_if_freed(self._raster.scale, sum(found.freed for found in surveys))
        if not any(found.has_sources for found in surveys):
            raise ValueError("there is no source: give at least one")
        if self._verb == "path" and not any(found.has_targets for found in surveys):
            raise ValueError("there is no target: give at least one")
        return {
            layer: hashlib.sha256(b"".join(found.digests[layer] for found in surveys)).hexdigest()
            for layer in surveys[0].digests
        }

    def _search_and_write_field(self, measure: Measure) -> None:
        """After the search each chunk is solved once more, as nobody has kept its cells."""
        front = self._settle(Front.from_sources(measure, self._surveys, self._max_cost))
        chunks = front.reached()
        with self._checkpoint.log("written") as log:
            logged = [(int(row), int(col)) for row, col in log.replay()]
            with self._destination.writing(
                self._checkpoint,
                afresh=not logged,
                shape=self._tiling.shape,
                chunks=self._tiling.chunk_shape,
                dtype=np.int64 if front.needs_int64() else np.int32,
                dimension_names=self._raster.dimension_names,
                attributes=self._attributes(len(chunks)),
            ) as target:
                missing = sorted(set(chunks) - target.held(logged))
                for chunk, _ in self._scheduler.sweep(
                    "writing", write, missing, lambda at: (self._window(at), target)
                ):
                    log.append(np.array(chunk))
                log.save()

    def _search_and_write_route(self) -> None:
        legs = self._find_legs()
        # A trace goes against the last search, and the first and third go forwards.
        route = from_legs(legs, backwards=len(self._fronts) % 2 == 1)
        with self._destination.writing(
            self._checkpoint,
            afresh=True,
            shape=route.shape,
            chunks=(_ROUTE_CELLS_PER_CHUNK, 3),
            dtype=np.int64,
            attributes=self._attributes(len(legs)),
        ) as target:
            target.write(Box(0, 0, len(route), 3), route)

    def _find_legs(self) -> list[Numbers]:
        if not any(found.has_open_targets for found in self._surveys.values()):
            return []
        front = self._settle(Front.from_sources(Measure.COST, self._surveys, self._max_cost))
        if front.goal is None:
            return []
        front = self._settle(front.turned_round(Measure.STEPS))
        if self._neighbors == 8:
            front = self._settle(front.turned_round(Measure.DIAGONALS))
        assert front.goal is not None, "each search keeps a best path of the one before"
        return self._trace(front.goal.cell)

    def _settle(self, front: Front) -> Front:
        self._fronts.append(front)
        scheduler, measure = self._scheduler, front.measure
        with self._checkpoint.log(measure.name.lower()) as log:
            for record in log.replay():
                front.record(unpacked(record, self._tiling, measure.layers))
            with scheduler.bar(_TITLES.get(measure, "searching"), total=None) as bar:
                while chunks := front.next_round(scheduler.width()):
                    solutions = dict(scheduler.run(solve, chunks, lambda at: (self._window(at),)))
                    front.record(solutions)
                    log.append(packed(solutions))
                    bar.set_postfix_str(front.summary(), refresh=False)
                    bar.update(len(chunks))
        return front

    def _trace(self, goal: Cell) -> list[Numbers]:
        """Return the route a window at a time. Each leg begins where the one before ends."""
        legs, arrived = [], False
        with self._checkpoint.log("route") as log, self._scheduler.bar("tracing", None) as bar:
            for record in log.replay():
                legs.append(record[1:].reshape(-1, 3))
                arrived = bool(record[0])
            while not arrived:
                cell = (int(legs[-1][-1, 0]), int(legs[-1][-1, 1])) if legs else goal
                leg, arrived = self._leg_from(cell)
                legs.append(leg)
                log.append(np.append(arrived, leg))
                bar.update()
        return legs

    def _leg_from(self, cell: Cell) -> tuple[Numbers, bool]:
        chunk = self._tiling.chunk_of(cell)
        [(_, found)] = self._scheduler.run(trace, [chunk], lambda at: (self._window(at), cell))
        return found

    def _window(self, chunk: Chunk) -> Window:
        rims = [self._surveys[other].rims[chunk] for other in self._tiling.around(chunk)]
        stages = [front.stage(chunk) for front in self._fronts]
        digests = self._surveys[chunk].digests
        return Window(self._tiling, chunk, self._neighbors, rims, stages, digests)

    def _attributes(self, last_solves: int) -> Facts:
        solves = sum(front.solves for front in self._fronts) + last_solves
        rounds = sum(front.rounds for front in self._fronts)
        return {"bfs01": {"solves": solves, "rounds": rounds, "fingerprint": self._fingerprint}}
