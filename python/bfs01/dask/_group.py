"""A Zarr group as xarray reads one: the result is a variable, beside its coordinates and CRS."""

import importlib
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal

import zarr
from zarr.errors import ZarrUserWarning
from zarr.storage import MemoryStore

from bfs01.dask._folder import MARKERS, Folder
from bfs01.dask._raster import Raster

_UNNAMED_DIMENSIONS = ["y", "x"]
# Where version 2 of the format, which has no field for them, keeps the dimensions' names.
_DIMENSIONS = "_ARRAY_DIMENSIONS"


class Group:
    """The group that will hold `variable`. It may exist, and may hold the input."""

    def __init__(self, folder: Folder, variable: str, raster: Raster) -> None:
        self.variable = variable
        self._folder = folder
        self._labelled = raster.labelled
        self._dimensions = raster.dimension_names or _UNNAMED_DIMENSIONS
        self._shape = raster.tiling.shape
        given = {} if self._labelled is None else self._labelled.coords
        # A coordinate with both axes is as large as the raster.
        self._coordinates = {str(name): it.variable for name, it in given.items() if it.ndim < 2}
        self._check_name({*map(str, given), *self._dimensions})
        self.zarr_format: Literal[2, 3] = 2 if ".zgroup" in folder.names() else 3
        self.check()
        self._encoded = self._encode_coordinates()

    def layout(self, attributes: dict[str, Any]) -> dict[str, Any]:
        """Return the arguments of `zarr.create_array` that label the variable."""
        attributes = attributes | self.georeferencing()
        if others := [name for name in self._coordinates if name not in self._dimensions]:
            attributes["coordinates"] = " ".join(others)
        if self.zarr_format == 2:  # There the fill value is NoData already.
            return {"attributes": attributes | {_DIMENSIONS: self._dimensions}}
        return {"attributes": attributes | {"_FillValue": -1}, "dimension_names": self._dimensions}

    def georeferencing(self) -> dict[str, str]:
        """Return the attributes of the costs that say where their CRS is."""
        stated = {} if self._labelled is None else self._labelled.attrs | self._labelled.encoding
        found = {name: str(stated[name]) for name in ("grid_mapping", "crs") if name in stated}
        if found.get("grid_mapping") not in {*self._coordinates, *self._folder.names()}:
            found.pop("grid_mapping", None)
            for name, coordinate in self._coordinates.items():
                if "crs_wkt" in coordinate.attrs:
                    found["grid_mapping"] = name
        return found

    def check(self) -> None:
        """Refuse a store that the variable would spoil, or in which it would be misplaced."""
        node = self._folder.node()
        if node == "array":
            raise FileExistsError(
                f"{self._folder} is a bare Zarr array, and variable= needs a group: give another "
                "store, or leave variable= out"
            )
        if node == "group":
            self._check_sizes()
            self._check_coordinates()
        elif any(not name.endswith(".partial") for name in self._folder.names() - {self.variable}):
            raise FileExistsError(f"{self._folder} holds files that are no Zarr store: move them")

    def prepare(self) -> None:
        """Make the group if there is none, and add the coordinates that it lacks."""
        if self._folder.node() is None:
            zarr.create_group(self._folder.store)
            self._consolidate()
        for name in self._coordinates:
            if (self._folder / name).node() is None:
                (self._encoded / name).copy_to(self._folder / name)

    def refresh(self) -> None:
        """Bring the group's summary up to date, if it has one: xarray looks nowhere else."""
        if zarr.open_group(self._folder.store, mode="r").metadata.consolidated_metadata is not None:
            self._consolidate()

    def _consolidate(self) -> None:
        if self._folder.store.supports_consolidated_metadata:
            with _quiet():
                zarr.consolidate_metadata(self._folder.store, zarr_format=self.zarr_format)

    def _encode_coordinates(self) -> Folder:
        encoded = Folder(MemoryStore())
        if self._coordinates:
            coordinates = _xarray().Dataset(coords=self._coordinates).compute().drop_encoding()
            coordinates.to_zarr(encoded.store, zarr_format=self.zarr_format, consolidated=False)
        return encoded

    def _check_name(self, taken: set[str]) -> None:
        name = self.variable
        if not isinstance(name, str):
            raise TypeError(f"variable must be a name, not {type(name).__name__}")
        if name in MARKERS or not re.fullmatch(r"(?!\.|__)[^/\\\x00]+", name):
            raise ValueError(
                f"variable={name!r} is no name for a Zarr array: it can't be empty or zarr.json, "
                "hold a slash, or start with . or __"
            )
        if name in taken:
            raise ValueError(f"variable={name!r} is a dimension or a coordinate: choose another")

    def _check_sizes(self) -> None:
        sizes = dict(zip(self._dimensions, self._shape, strict=True))
        with _quiet():
            group = zarr.open_group(self._folder.store, mode="r", use_consolidated=False)
            others = [(name, array) for name, array in group.arrays() if name != self.variable]
        for name, array in others:
            stated: Any = getattr(array.metadata, "dimension_names", array.attrs.get(_DIMENSIONS))
            for dimension, size in zip(stated or (), array.shape, strict=False):
                if sizes.get(dimension, size) != size:
                    raise ValueError(
                        f"{dimension} is {size} long in {self._folder / name}, but "
                        f"{sizes[dimension]} in costs: write to another group"
                    )

    def _check_coordinates(self) -> None:
        shared = [name for name in self._coordinates if (self._folder / name).node()]
        if not shared:
            return
        with _quiet():
            held = _xarray().open_zarr(self._folder.store, consolidated=False, chunks=None)
        for name in shared:
            ours, theirs = self._coordinates[name], held.variables.get(name)
            if not ours.equals(theirs) or ours.attrs.get("crs_wkt") != theirs.attrs.get("crs_wkt"):
                raise ValueError(
                    f"costs and {self._folder} differ in their coordinate {name}: align them, or "
                    "write to another group"
                )


def _xarray() -> Any:
    """Whoever passed coordinates has it."""
    return importlib.import_module("xarray")


@contextmanager
def _quiet() -> Iterator[None]:
    """Zarr warns of a run's own folder in the group, and of every summary in version 3."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ZarrUserWarning)
        yield
