"""Reads edges from columns, and from SciPy's matrices without importing it."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bfs01 import _core
from bfs01._foreign import as_numpy, is_labelled, is_lazy
from bfs01._names import column
from bfs01._numbers import Numbers, Position, borrowable, cost_array, is_real
from bfs01._scale import scaled, warn_if_freed

_NUMERIC = ("costs", "then")


def edge_table(**given: Any) -> tuple[dict[str, Any], Numbers | None]:
    """Return the columns that were given, of one length, without rows that are masked.

    If any are, it returns the positions of those that were kept too.
    """
    table: dict[str, Any] = {}
    masks = []
    for label, values in given.items():
        if is_labelled(values) or is_lazy(values):
            values = as_numpy(values)
        if isinstance(values, np.ma.MaskedArray):
            masks.append(np.ma.getmaskarray(values))
            values = values.data
        if values is not None:
            table[label] = np.asarray(values) if label in _NUMERIC else column(values)
        if label in _NUMERIC and label in table and table[label].ndim != 1:
            shown = f"of shape {table[label].shape}" if table[label].ndim else repr(values)
            raise ValueError(f"{label} must be one column, not {shown}")
    if len(set(map(len, table.values()))) > 1:
        lengths = ", ".join(f"{label} has {len(values)}" for label, values in table.items())
        raise ValueError(f"the columns differ in length: {lengths}")
    if not masks:
        return table, None
    kept = np.flatnonzero(~np.logical_or.reduce(masks))
    return {
        label: [values[row] for row in kept] if isinstance(values, list) else values[kept]
        for label, values in table.items()
    }, kept.astype(np.int64, copy=False)


def edge_costs(
    values: Any, ends: Callable[[int], tuple[Any, Any]], scale: float | None
) -> NDArray[np.uint32]:
    """Return checked costs; `ends` gives an edge's two nodes, to name it in an error."""

    def name(position: Position) -> str:
        source, target = ends(position[0])
        return f"the cost of edge {position[0]} ({source!r} to {target!r})"

    omit = "where there is no edge, leave it out"
    if scale is not None:
        values, freed = scaled(np.asarray(values), scale, name, omit=omit)
        warn_if_freed(scale, freed)
    costs = cost_array(np.asarray(values), name, omit=omit, widths=(np.uint32,))
    return costs.astype(np.uint32, copy=False)


def edge_lengths(values: NDArray[Any], name: Callable[[int], str]) -> NDArray[np.float64]:
    """Return a checked second measure; `name` gives the words for an edge in an error."""
    if values.dtype.kind not in "biufO":
        advice = ": divide durations by a unit of time" if values.dtype.kind == "m" else ""
        raise TypeError(f"then must be numbers, not {values.dtype}{advice}")
    numbers = values
    if values.dtype.kind == "O":
        numbers = np.array([value if is_real(value) else np.nan for value in values], np.float64)
    lengths = borrowable(numbers, np.float64)
    misfits = ~((lengths >= 0) & (lengths < np.inf))
    if misfits.any():
        edge = int(misfits.argmax())
        raise ValueError(
            f"the second measure of {name(edge)} is {values.item(edge)!r}: it must be a finite "
            "number, 0 or more"
        )
    return lengths


def graph_model(
    directed: bool, pay_for: str = "edges", walking: int | None = None, *, keep_order: bool
) -> "_core._GraphModel":
    """Return a graph's options as the binding takes them."""
    return {"directed": directed, "pay_for": pay_for, "walking": walking, "keep_order": keep_order}


def index_columns(*columns: NDArray[Any]) -> list[NDArray[Any]]:
    """Return columns of node numbers in one of the two widths that the binding takes."""
    narrow = all(numbers.dtype.itemsize <= 4 for numbers in columns)
    width = np.int32 if narrow else np.int64
    return [borrowable(numbers, width) for numbers in columns]


def is_sparse(matrix: Any) -> bool:
    """Whether `matrix` is one of SciPy's sparse arrays or matrices."""
    return hasattr(matrix, "tocsr") and hasattr(matrix, "format")


def node_count(shape: tuple[int, ...]) -> int:
    """Return the number of nodes of an adjacency matrix."""
    if len(shape) != 2 or shape[0] != shape[1]:
        raise ValueError(f"an adjacency matrix must be square, not of shape {shape}")
    return int(shape[0])


def sparse_graph(
    matrix: Any,
    model: "_core._GraphModel",
    *,
    weighted: bool = True,
    scale: float | None = None,
) -> _core.Graph:
    """Build a graph with an edge for every entry that a sparse matrix stores."""
    nodes = node_count(matrix.shape)
    if matrix.format == "csr":
        stored = slice(matrix.indptr[-1])
        offsets, targets = index_columns(matrix.indptr, matrix.indices[stored])

        def ends(edge: int) -> tuple[int, int]:
            return int(offsets.searchsorted(edge, "right")) - 1, int(targets[edge])

        costs = edge_costs(matrix.data[stored], ends, scale) if weighted else None
        return _core.Graph.from_csr(nodes, offsets, targets, costs, model)

    rows, cols, values = _entries(matrix)
    return numbered_graph(nodes, rows, cols, values if weighted else None, model, scale)


def numbered_graph(
    nodes: int,
    rows: NDArray[Any],
    cols: NDArray[Any],
    values: Any,
    model: "_core._GraphModel",
    scale: float | None = None,
) -> _core.Graph:
    """Build a graph from a matrix's entries, whose values are still unchecked."""
    if values is not None:
        values = edge_costs(values, lambda edge: (int(rows[edge]), int(cols[edge])), scale)
    sources, targets = index_columns(rows, cols)
    return _core.Graph.from_columns(nodes, sources, targets, values, None, model)


def _entries(matrix: Any) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
    if matrix.format != "dia":
        entries = matrix.tocoo(copy=False)
        return entries.row, entries.col, entries.data
    # Converting diagonals drops their zeros, so convert the entries' positions instead.
    positions = np.arange(1, matrix.data.size + 1).reshape(matrix.data.shape)
    entries = type(matrix)((positions, matrix.offsets), shape=matrix.shape).tocoo()
    return entries.row, entries.col, matrix.data.ravel()[entries.data - 1]
