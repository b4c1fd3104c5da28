"""Where a map lies: as our readers found it, or as rasterio or rioxarray state it."""

import importlib
import re
from collections.abc import Mapping
from typing import Any

import numpy as np

from bfs01 import _core
from bfs01._axes import Axes, Coords
from bfs01._cells import Cell, Shape, number_cell
from bfs01._errors import OutOfBoundsError
from bfs01._pickling import Versioned


class Georeference(Versioned):
    """Where a map lies in its own coordinates. `Map.georeference` gives one."""

    def __init__(self, core: _core.Georeference, shape: tuple[int, ...]) -> None:
        self._inner = core
        self._shape = shape

    @property
    def transform(self) -> tuple[float, ...]:
        """The six numbers of the affine transform, in GDAL's order."""
        return tuple(self._inner.transform)

    @property
    def epsg(self) -> int | None:
        """The EPSG code of the coordinate system, if the file gives one."""
        return self._inner.epsg

    def cell_at(self, x: float, y: float) -> Cell:
        """Return the cell that holds a point."""
        cell = self._inner.cell_at(x, y)
        if cell is None:
            raise OutOfBoundsError(f"the point ({x}, {y}) is outside the map")
        return cell

    def center(self, cell: Cell) -> tuple[float, float]:
        """Return the (x, y) of the middle of a cell."""
        return self._inner.center(*divmod(number_cell(cell, self._shape), self._shape[-1]))

    def __repr__(self) -> str:
        return f"Georeference(transform={self.transform}, epsg={self.epsg})"

    def _axes(self) -> Axes:
        """Return the coordinates that rioxarray gives the middles of the cells."""
        left, width, row_skew, top, column_skew, height = self.transform
        if row_skew or column_skew or len(self._shape) != 2:
            return []
        rows, cols = (np.arange(length) + 0.5 for length in self._shape)
        return [("y", top + rows * height), ("x", left + cols * width)]

    def _coords(self) -> Coords:
        """Return the coordinate in which rioxarray looks for the transform and the system."""
        attrs = {"GeoTransform": " ".join(map(str, self.transform))}
        system = self._inner.wkt or (self.epsg and f"EPSG:{self.epsg}")
        return {"spatial_ref": ((), 0, attrs | ({"spatial_ref": system} if system else {}))}

    def _save(self) -> dict[str, Any]:
        return {"json": self._inner.to_json(), "shape": self._shape}

    def _load(self, state: dict[str, Any]) -> None:
        self._inner, self._shape = _core.Georeference.from_json(state["json"]), state["shape"]


def epsg_in(coords: Coords) -> int | None:
    """Return the EPSG code that one of xarray's coordinates gives, if any does."""
    for *_, attrs in coords.values():
        if isinstance(system := attrs.get("crs_wkt") or attrs.get("spatial_ref"), str):
            if code := re.fullmatch(r"EPSG:(\d+)", system):
                return int(code[1])
            return _core.Georeference((0, 1, 0, 0, 0, 1), 1, 1, system).epsg
    return None


def georeference_of(place: Any, shape: Shape) -> Georeference:
    """Return the georeference that `place` states for an array, which must be of its size."""
    if isinstance(place, Georeference):
        if shape not in (place._shape, place._shape[1:] if place._shape[0] == 1 else None):
            raise ValueError(f"array has shape {shape}, but the map has {place._shape}")
        return place
    transform, crs, stated_shape = _stated(place)
    if len(shape) != 2 or stated_shape not in (None, shape):
        raise ValueError(f"array has shape {shape}, but the map has {stated_shape or 'two axes'}")
    if isinstance(crs, str | int):
        crs = importlib.import_module("rasterio.crs").CRS.from_user_input(crs)
    wkt = crs.to_wkt() if crs else None
    return Georeference(_core.Georeference(transform.to_gdal(), shape[0], shape[1], wkt), shape)


def _stated(place: Any) -> tuple[Any, Any, Shape | None]:
    """Return the transform, the coordinate system and the shape, the last two if there are any."""
    place = getattr(place, "rio", place)
    if hasattr(place, "to_gdal"):
        return place, None, None
    if isinstance(place, Mapping) and "transform" in place:
        shape = (place["height"], place["width"]) if {"height", "width"} <= place.keys() else None
        return place["transform"], place.get("crs"), shape
    if hasattr(place, "crs") and hasattr(place, "transform"):
        transform = place.transform
        if callable(transform):
            # rioxarray's stored transform is stale once the array has been flipped or thinned.
            transform = transform(recalc=not (transform().b or transform().d))
        return transform, place.crs, tuple(place.shape)
    raise TypeError(
        "georeference must be a Map's, a rasterio dataset, profile or transform, or an xarray "
        f"array after import rioxarray, not {type(place).__name__}"
    )
