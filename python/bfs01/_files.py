"""Reads the command's map and graph files, and writes its arrays."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from bfs01 import _core
from bfs01._axes import Coords, aligned, axes_of
from bfs01._cell_space import GridPath
from bfs01._cells import Cell
from bfs01._errors import warn
from bfs01._georeference import Georeference, georeference_of
from bfs01._graph import Graph
from bfs01._grid import Grid
from bfs01._moves import Hex, Offset, PayFor, Then, Wrap, grid_moves
from bfs01._names import FileNames
from bfs01._numbers import MAX_COST, borrowable, is_real, plain_mask, whole
from bfs01._regions import Labels, Regions
from bfs01._scale import factor

File = str | os.PathLike[str]


class Map(Grid):
    """A grid from `read_grid`, with what else its file said.

    Attributes:
        starts: The cells marked S.
        goals: The cells marked G or E.
        located: The cells that hold each key of `locate`.
        georeference: Where the map lies, if the file says.
        format: The name of the file's format.
        notes: How the file was read.
    """

    starts: list[Cell]
    goals: list[Cell]
    located: dict[Any, list[Cell]]
    georeference: Georeference | None
    format: str
    notes: list[str]

    _FIELDS = ("starts", "goals", "located", "georeference", "format", "notes")

    def write_geojson(self, file: File, path: GridPath | None) -> None:
        """Write a path in the map's coordinates, whole or not at all."""
        if loss := self._inner.write_geojson(
            file, self._found(path), _unwrapped(self.georeference)
        ):
            warn(loss)

    def _coordinates(self) -> Coords:
        return self.georeference._coords() if self.georeference else {}

    def _labels(self, regions: Regions) -> Labels:
        if self.georeference and regions.georeference:
            regions.georeference._inner.check_lines_up(self.georeference._inner)
        return super()._labels(regions)

    def _save(self) -> dict[str, Any]:
        return super()._save() | {field: getattr(self, field) for field in self._FIELDS}

    def _load(self, state: dict[str, Any]) -> None:
        super()._load(state)
        vars(self).update({field: state[field] for field in self._FIELDS})
        self._axes = self.georeference._axes() if self.georeference else []


class Network(Graph):
    """A graph from `read_graph`. Its names are text: "007" is not "7", and neither is 7.

    Attributes:
        notes: How the file was read.
    """

    notes: list[str]

    def _save(self) -> dict[str, Any]:
        return super()._save() | {"notes": self.notes}

    def _load(self, state: dict[str, Any]) -> None:
        super()._load(state)
        self._names, self.notes = FileNames(self._names.all), state["notes"]


def read_grid(
    file: File,
    *,
    costs: Mapping[Any, int | Literal["blocked"] | None] | None = None,
    neighbors: int | None = None,
    corner_cutting: bool = True,
    pay_for: PayFor = "cells",
    locate: Iterable[Any] = (),
    threshold: int | None = None,
    invert: bool = False,
    size_line: bool | None = None,
    max_cells: int | None = None,
    max_unzipped: int | None = None,
    scale: float | None = None,
    hex: Hex | None = None,
    wrap: Wrap = False,
    moves: Mapping[Offset, int] | None = None,
    turn_cost: int | None = None,
    radius: float | None = None,
    then: Then = None,
) -> Map:
    """Read any map, image, raster or volume that `bfs01 grid` reads, recognised by content.

    Args:
        file: The path of the file.
        costs: A cost, or "blocked" or None, for each key: a character, a value, a range such as
            "20..29", a colour such as "#ff0000", "nodata", "occupied", "unknown", or "other".
        neighbors: As for `Grid`.
        corner_cutting: As for `Grid`.
        pay_for: As for `Grid`.
        locate: Keys whose cells are wanted in `Map.located`.
        threshold: The grey level, from 0 to 255, that divides an image's dark from its light.
        invert: Let an image's light cost 1 and its dark be free.
        size_line: Whether the first line of rows of digits is a size. By default the rows decide.
        max_cells: Refuse a larger map with `TooLargeError`; 10**9 by default.
        max_unzipped: The most bytes that a gzipped file may expand to.
        scale: Multiply the costs by this and round them, so that they may be fractional.
        hex: As for `Grid`.
        wrap: As for `Grid`.
        moves: As for `Grid`.
        turn_cost: As for `Grid`.
        radius: As for `Grid`, but on a georeferenced map in its own units: metres, on a ROS map.
        then: As for `Grid`; the length is in cells.
    """
    if radius is not None and not is_real(radius):
        raise TypeError(f"radius is {radius!r}, which is not a number")
    keys = [locate] if isinstance(locate, str | int) else list(locate)
    rules = [
        (str(key), None if cost in ("blocked", None) else whole(cost, f"costs[{key!r}]", MAX_COST))
        for key, cost in (costs or {}).items()
    ]
    options: _core._MapOptions = {
        "costs": rules,
        "moves": grid_moves(neighbors, corner_cutting, pay_for, hex, wrap, moves, turn_cost, then),
        "locate": list(map(str, keys)),
        "threshold": _optional(threshold, "threshold", 255),
        "invert": invert,
        "size_line": size_line,
        "max_cells": _optional(max_cells, "max_cells"),
        "radius": None if radius is None else float(radius),
        "scale": factor(scale),
    }
    core, read = _core.read_grid(file, _optional(max_unzipped, "max_unzipped"), options)

    grid = Map.__new__(Map)
    grid._adopt(core)
    grid._coords, grid._radius = {}, radius
    grid.starts, grid.goals = grid._nodes(read["starts"]), grid._nodes(read["goals"])
    grid.located = dict(zip(keys, map(grid._nodes, read["located"]), strict=True))
    grid.georeference = read["georeference"] and Georeference(read["georeference"], grid.shape)
    grid._axes = grid.georeference._axes() if grid.georeference else []
    grid.format, grid.notes = read["format"], read["notes"] + _warn(read["warnings"])
    return grid


def read_regions(
    file: File, *, max_cells: int | None = None, max_unzipped: int | None = None
) -> Regions:
    """Read a label for each cell, from any format that `read_grid` reads.

    0 and NoData are no region, and a picture's labels are its grey levels. Used with a map that
    lies elsewhere, the regions are refused. The limits are those of `read_grid`.
    """
    labels, place, warnings = _core.read_regions(
        file, _optional(max_unzipped, "max_unzipped"), _optional(max_cells, "max_cells")
    )
    _warn(warnings)
    regions = Regions(labels)
    if place is not None:
        regions.georeference = Georeference(place, regions.shape)
        regions._axes, regions._epsg = regions.georeference._axes(), place.epsg
    return regions


def read_graph(
    file: File,
    *,
    columns: Sequence[str | int] | None = None,
    directed: bool = True,
    paid_if: str | None = None,
    pay_for: str = "edges",
    header: bool | None = None,
    separator: str | None = None,
    max_unzipped: int | None = None,
    scale: float | None = None,
    then: str | int | None = None,
    walking: str | None = None,
) -> Network:
    """Read any edge list, CSV, GraphML, DIMACS or Matrix Market file that `bfs01 graph` reads.

    Args:
        file: The path of the file, which may be gzipped.
        columns: (from, to) or (from, to, weight), each a name or a number from 1.
        directed: If false, each edge leads both ways.
        paid_if: A condition such as "weight>200": matching edges cost 1 and the rest are free.
        pay_for: "edges", "reversals", or "changes:COLUMN" with the column of an edge's line.
        header: Whether the first row is a header. By default the rows decide.
        separator: One of ",", ";", "|", a tab or a space. By default it is detected.
        max_unzipped: The most bytes that a gzipped file may expand to.
        scale: Multiply the costs by this and round them, so that they may be fractional.
        then: The column of a second measure, as in `Graph.from_edges`.
        walking: The line whose edges are walked, as in `Graph.from_edges`.
    """
    chosen = None
    if columns is not None:
        if isinstance(columns, str) or len(columns) not in (2, 3):
            raise ValueError(f"columns must be (from, to) or (from, to, weight), not {columns!r}")
        chosen = str(columns[0]), str(columns[1]), str(columns[2]) if len(columns) == 3 else None
    if separator is not None and len(separator) != 1:
        raise ValueError(f"separator must be one character, not {separator!r}")
    options: _core._GraphOptions = {
        "columns": chosen,
        "directed": directed,
        "paid_if": paid_if,
        "pay_for": pay_for,
        "header": header,
        "separator": separator,
        "then": None if then is None else str(then),
        "walking": None if walking is None else str(walking),
        "scale": factor(scale),
    }
    core, read = _core.read_graph(file, _optional(max_unzipped, "max_unzipped"), options)
    graph = Network._adopting(core, FileNames(tuple(read["names"])), read["lines"])
    if len(two_way := read["two_way"]):
        graph._rows = np.concatenate([np.arange(graph.edge_count - len(two_way)), two_way])
    graph.notes = read["notes"] + _warn(read["warnings"])
    return graph


def write_array(file: File, array: ArrayLike, *, georeference: Any = None) -> None:
    """Write distances, nearest sources or a corridor, whole or not at all.

    Args:
        file: Its extension chooses the format: .npy, .csv, .asc or .tif. The last two keep
            `georeference`, and mark -1 as NoData.
        array: Integers or booleans. Masked entries are written as -1 or false.
        georeference: A `Map.georeference`; or a rasterio dataset, profile or transform; or a
            rioxarray array. For a .tif, a rioxarray `array` gives its own.
    """
    is_tiff = os.fspath(file).lower().endswith((".tif", ".tiff"))
    if georeference is None and is_tiff and getattr(getattr(array, "rio", None), "crs", None):
        georeference = array
    axes = georeference._axes() if isinstance(georeference, Georeference) else axes_of(georeference)
    values = aligned(array, axes, "array")
    if georeference is not None:
        if values.ndim == 3 and len(values) == 1:
            values = values[0]  # One band, as rasterio and rioxarray read it.
        georeference = georeference_of(georeference, values.shape)
    if np.ma.is_masked(values) and values.dtype.kind in "iu":
        values = values.astype(np.promote_types(values.dtype, np.int32))
    if np.ma.is_masked(values):
        values = np.ma.filled(values, False if values.dtype == np.bool_ else -1)
    values = np.asarray(values)
    if values.dtype == np.bool_:
        values = plain_mask(values)
    elif np.can_cast(values.dtype, np.int64):
        values = borrowable(values, np.int32 if np.can_cast(values, np.int32) else np.int64)
    else:
        raise TypeError(f"array must hold integers or booleans, not {values.dtype}")
    if loss := _core.write_array(file, values, _unwrapped(georeference)):
        warn(loss)


def _unwrapped(georeference: Georeference | None) -> _core.Georeference | None:
    return None if georeference is None else georeference._inner


def _optional(value: Any, what: str, largest: int = 2**64 - 1) -> int | None:
    return None if value is None else whole(value, what, largest)


def _warn(guesses: list[str]) -> list[str]:
    for guess in guesses:
        warn(guess)
    return guesses
