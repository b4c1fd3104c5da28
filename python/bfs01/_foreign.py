"""Reads other libraries' arrays as those libraries mean them, without importing any of them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from bfs01._errors import warn

# Where rioxarray looks for NoData, in its order.
_NO_DATA_ATTRIBUTES = ("_FillValue", "missing_value", "fill_value", "nodata", "nodatavals")


def is_labelled(array: Any) -> bool:
    """Whether `array` is one of xarray's."""
    return hasattr(array, "coords") and hasattr(array, "dims")


def is_lazy(array: Any) -> bool:
    """Whether `array` is one of Dask's."""
    return hasattr(array, "__dask_graph__") and hasattr(array, "compute")


def is_several(nodes: Any) -> bool:
    """Whether `nodes` is a list or any library's array, and so not one node."""
    if isinstance(nodes, tuple | int | str):
        return False
    return isinstance(nodes, list) or getattr(nodes, "ndim", 0) > 0 or _is_arrow(nodes)


def as_numpy(array: Any) -> NDArray[Any]:
    """Return the values of any array, as a masked array if it hides some."""
    if isinstance(array, np.ma.MaskedArray):
        return array
    if is_labelled(array):
        return hide(as_numpy(array.data), no_data(array))
    return as_numpy(array.compute()) if is_lazy(array) else np.asarray(array)


def as_mask(array: Any) -> NDArray[np.bool_] | None:
    """Return an array of truth values in any dtype as booleans, false where missing; else None."""
    values = as_numpy(array)
    if values.dtype == np.bool_:
        return np.asarray(np.ma.filled(values, False))
    if values.dtype.kind != "O":
        return None
    entries = np.ma.filled(values, False)
    if not all(_is_truth(entry) or is_missing(entry) for entry in entries.flat):
        return None
    if not any(map(_is_truth, entries.flat)):
        return None
    truths = (_is_truth(entry) and entry for entry in entries.flat)
    return np.fromiter(truths, np.bool_, entries.size).reshape(entries.shape)


def no_data(array: Any) -> list[Any]:
    """Return the values that stand for no data in a labelled array."""
    # A comparison keeps the attributes of what was compared, which say nothing of its result.
    if array.dtype.kind not in "iuf":
        return []
    stated = [array.attrs[name] for name in _NO_DATA_ATTRIBUTES if name in array.attrs]
    values = [value for entry in stated for value in np.ravel(entry).tolist()]
    if any(array.encoding.get(name) is not None for name in _NO_DATA_ATTRIBUTES):
        values.append(np.nan)  # Decoding has put NaN in their place.
    return [value for value in values if isinstance(value, int | float)]


def without_no_data(mask: Any) -> Any:
    """Return a mask of blocked cells to be read by value: GDAL burns one in over NoData of 0."""
    return mask.drop_attrs(deep=False) if is_labelled(mask) and 0 in no_data(mask) else mask


def hide(values: NDArray[Any], no_data: list[Any]) -> NDArray[Any]:
    """Mask the entries that hold one of `no_data`, compared in the array's own type."""
    for value in no_data:
        with np.errstate(over="ignore"):
            stored = values.dtype.type(value) if values.dtype.kind == "f" else value
        hidden = np.isnan(values) if value != value else values == stored
        if hidden.any():
            values = np.ma.MaskedArray(values, np.ma.filled(hidden, True))
    return values


def warn_if_packed(costs: Any) -> None:
    """Say so if a labelled array's values are not yet what they stand for."""
    attributes = costs.attrs if is_labelled(costs) and costs.dtype != np.bool_ else {}
    factor, offset = attributes.get("scale_factor", 1), attributes.get("add_offset", 0)
    if np.any(factor != 1) or np.any(offset != 0):
        warn(
            f"the stored values are taken as the costs, without their scale_factor {factor} and "
            f"add_offset {offset}: open the file with mask_and_scale=True to apply those"
        )


def listed(nodes: Any) -> list[Any]:
    """Return several nodes as a list of plain values, the rows of a 2-D array as tuples."""
    if isinstance(nodes, list):
        return nodes
    if len(getattr(nodes, "shape", ())) > 1:
        return list(map(tuple, np.asarray(nodes).tolist()))
    if isinstance(nodes, np.ndarray) and nodes.dtype.kind in "mM":
        return list(nodes)  # tolist() would turn nanosecond times into ints.
    for method in ("to_pylist", "tolist", "to_list"):
        if hasattr(nodes, method):
            return list(getattr(nodes, method)())
    return listed(as_numpy(nodes))


def is_wrapper(kind: type) -> bool:
    """Whether this is an array library's type for one value."""
    return hasattr(kind, "as_py") or (hasattr(kind, "item") and hasattr(kind, "ndim"))


def plain(name: Any) -> Any:
    """Return the Python value inside an array library's scalar, and anything else as it is."""
    if hasattr(name, "as_py"):
        return name.as_py()
    if is_wrapper(type(name)) and name.ndim == 0:
        value = np.asarray(name)
        return value[()] if value.dtype.kind in "mM" else value.item()
    return name


def is_missing(name: Any) -> bool:
    """Whether `name` is None, NaN, NaT or pandas' NA, whose comparisons are not even false."""
    try:
        return name is None or bool(name != name)
    except TypeError:
        return True


def _is_truth(value: Any) -> bool:
    return isinstance(value, bool | np.bool_)


def _is_arrow(array: Any) -> bool:
    return hasattr(array, "__arrow_c_array__") or hasattr(array, "__arrow_c_stream__")
