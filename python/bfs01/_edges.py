"""Reads edges from columns, and from SciPy's matrices without importing it."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bfs01 import _core
from bfs01._foreign import as_numpy, is_labelled, is_lazy
from bfs01._names import column
from bfs01._numbers import Position, borrowable, cost_array
from bfs01._scale import scaled, warn_if_freed


def edge_table(**given: Any) -> dict[str, Any]:
    """Return the columns that were given, of one length, without rows that are masked."""
    table: dict[str, Any] = {}
    masks = []
    for label, values in given.items():
        if is_labelled(values) or is_lazy(values):
            values = as_numpy(values)
        if isinstance(values, np.ma.MaskedArray):
            masks.append(np.ma.getmaskarray(values))
            values = values.data
        if values is not None:
            table[label] = np.asarray(values) if label == "costs" else column(values)
    if "costs" in table and table["costs"].ndim != 1:
        raise ValueError(f"costs must be one column, not of shape {table['costs'].shape}")
    if len(set(map(len, table.values()))) > 1:
        lengths = ", ".join(f"{label} has {len(values)}" for label, values in table.items())
        raise ValueError(f"the columns differ in length: {lengths}")
    if not masks:
        return table
    kept = np.flatnonzero(~np.logical_or.reduce(masks))
    return {
        label: [values[row] for row in kept] if isinstance(values, list) else values[kept]
        for label, values in table.items()
    }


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
    *,
    directed: bool,
    pay_for: str = "edges",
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
        return _core.Graph.from_csr(nodes, offsets, targets, costs, directed, pay_for)

    rows, cols, values = _entries(matrix)
    return numbered_graph(nodes, rows, cols, values if weighted else None, directed, pay_for, scale)


def numbered_graph(
    nodes: int,
    rows: NDArray[Any],
    cols: NDArray[Any],
    values: Any,
    directed: bool,
    pay_for: str,
    scale: float | None = None,
) -> _core.Graph:
    """Build a graph from a matrix's entries, whose values are still unchecked."""
    if values is not None:
        values = edge_costs(values, lambda edge: (int(rows[edge]), int(cols[edge])), scale)
    sources, targets = index_columns(rows, cols)
    return _core.Graph.from_columns(nodes, sources, targets, values, directed, pay_for)


def _entries(matrix: Any) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
    if matrix.format != "dia":
        entries = matrix.tocoo(copy=False)
        return entries.row, entries.col, entries.data
    # Converting diagonals drops their zeros, so convert the entries' positions instead.
    positions = np.arange(1, matrix.data.size + 1).reshape(matrix.data.shape)
    entries = type(matrix)((positions, matrix.offsets), shape=matrix.shape).tocoo()
    return entries.row, entries.col, matrix.data.ravel()[entries.data - 1]
