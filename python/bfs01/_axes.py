"""Lines a labelled mask up with the array that a grid was built from."""

import importlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bfs01._foreign import as_numpy, is_labelled

Axes = list[tuple[Any, NDArray[Any] | None]]
"""The name and the coordinates of each axis, either of which may be None. Empty if unlabelled."""

Coords = dict[Any, tuple[tuple[Any, ...], Any, dict[Any, Any]]]
"""The axes, values and attributes of each of xarray's coordinates."""

# Coordinates that differ by less than this part of a cell are the same, as float32's are.
_TOLERANCE = 0.05


def axes_of(array: Any) -> Axes:
    """Return the labels of one of xarray's or pandas' arrays."""
    if is_labelled(array):
        return [(dim, array[dim].values if dim in array.coords else None) for dim in array.dims]
    if hasattr(array, "iloc"):
        counts = [np.array_equal(axis, range(len(axis))) for axis in array.axes]
        return [
            (None, None if count else np.asarray(axis))
            for axis, count in zip(array.axes, counts, strict=True)
        ]
    return []


def coords_of(array: Any) -> Coords:
    """Return all the coordinates of one of xarray's arrays, its coordinate system included."""
    coords = array.coords if is_labelled(array) else {}
    return {name: (coord.dims, coord.data, dict(coord.attrs)) for name, coord in coords.items()}


def labelled(values: NDArray[Any], axes: Axes, coords: Coords) -> Any:
    """Return `values` as an xarray array whose last axes are `axes`, and in which -1 is NoData."""
    all_axes = [(None, None)] * (values.ndim - len(axes)) + axes
    usual = ("layer", "row", "col")[-values.ndim :]
    dims = [
        default if name is None else name
        for (name, _), default in zip(all_axes, usual, strict=True)
    ]
    along = {dim: at for dim, (_, at) in zip(dims, all_axes, strict=True) if at is not None}
    attrs = {"_FillValue": values.dtype.type(-1)} if values.dtype.kind == "i" else {}
    array = importlib.import_module("xarray").DataArray(values, along | coords, dims, attrs=attrs)
    for name, (*_, own) in coords.items():
        if own.keys() & {"crs_wkt", "spatial_ref", "grid_mapping_name"}:
            array.encoding["grid_mapping"] = name
    return array


def aligned(array: Any, axes: Axes, what: str) -> NDArray[Any]:
    """Return `array` with its axes, and the entries along each, in the order of `axes`.

    Axes of the same name must have the same coordinates. Unlabelled arrays go by position.
    """
    return reordered(as_numpy(array), axes_of(array), axes, what)


def reordered(values: NDArray[Any], own: Axes, axes: Axes, what: str) -> NDArray[Any]:
    """As `aligned`, for values that have been parted from their `own` axes."""
    if len(own) != len(axes):
        return values
    names, own_names = ([name for name, _ in each] for each in (axes, own))
    if own and None not in own_names and set(own_names) == set(names):
        places = [own_names.index(name) for name in names]
        values, own = values.transpose(places), [own[place] for place in places]
    for axis, ((name, wanted), (own_name, given)) in enumerate(zip(axes, own, strict=True)):
        if wanted is None or given is None or len(wanted) != len(given):
            continue
        order = _order(given, wanted)
        if order is not None:
            values = values[(slice(None),) * axis + (order,)]
        elif name is not None and name == own_name and len(wanted) > 1:
            raise ValueError(
                f"{what} and the grid differ in their {name} coordinates ({given[0]} to "
                f"{given[-1]} against {wanted[0]} to {wanted[-1]}): align them, or pass .values "
                "to go by position"
            )
    return values


def _order(given: NDArray[Any], wanted: NDArray[Any]) -> slice | list[int] | None:
    """Return the index that turns `given` into `wanted`, if there is one."""
    for view in (slice(None), slice(None, None, -1)):
        if _same(given[view], wanted):
            return view
    position = {label: index for index, label in enumerate(given.tolist())}
    if len(position) == len(given) and position.keys() == set(wanted.tolist()):
        return [position[label] for label in wanted.tolist()]
    return None


def _same(given: NDArray[Any], wanted: NDArray[Any]) -> bool:
    if len(wanted) > 1 and given.dtype.kind in "iuf" and wanted.dtype.kind in "iuf":
        exact = wanted.astype(np.float64)
        return bool(np.abs(given - exact).max() <= _TOLERANCE * np.abs(np.diff(exact)).min())
    return bool(given.tolist() == wanted.tolist())
