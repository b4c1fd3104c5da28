"""A stand-in for `scipy.sparse.csgraph.dijkstra`, for whole, non-negative weights."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bfs01 import _core, _edges
from bfs01._numbers import MAX_TOTAL, Numbers, Totals

__all__ = ["dijkstra"]

_NO_NODE = -9999
# SciPy takes a dense entry this close to zero for no edge.
_DENSE_ZERO = 1e-8


def dijkstra(
    csgraph: Any,
    directed: bool = True,
    indices: ArrayLike | None = None,
    return_predecessors: bool = False,
    unweighted: bool = False,
    limit: float = np.inf,
    min_only: bool = False,
) -> Any:
    """Return shortest distances, with SciPy's arguments, shapes, dtypes and conventions.

    Unlike the rest of bfs01, this reads a matrix as SciPy does: in a dense one 0, inf and NaN are
    no edge, and the duplicate entries of a COO matrix add up. A stored zero in a sparse matrix
    and an unmasked zero in a masked array are free edges.

    Args:
        csgraph: The N x N weights: sparse, dense or masked.
        directed: If false, an edge leads both ways.
        indices: The source or sources; all nodes by default.
        return_predecessors: Also return each node's predecessor, -9999 where it has none. Where
            paths tie, the choice may differ from SciPy's.
        unweighted: Count edges, whatever their weights.
        limit: Distances above this are inf.
        min_only: Return one row, of the distances from the nearest source. With
            `return_predecessors`, that source is returned third, -9999 where there is none.

    Raises:
        ValueError: A weight is negative, fractional, not finite or above 2**32 - 1.
    """
    graph = _graph(csgraph, bool(directed), weighted=not unweighted)
    nodes = graph.node_count
    sources = _sources(indices, nodes)
    if not limit >= 0:
        raise ValueError("limit must be >= 0")
    max_cost = None if float(limit) >= MAX_TOTAL else math.floor(limit)

    if min_only:
        search = _nearest_tree if return_predecessors else _nearest_distances
        return search(graph, sources.ravel(), max_cost)

    distances = np.empty((*sources.shape, nodes))
    if not return_predecessors:
        graph.fill_rows(sources.ravel(), max_cost, distances.reshape(-1))
        return distances

    predecessors = np.empty(distances.shape, np.int32)
    for row, source in np.ndenumerate(sources):
        totals, before, _ = graph.tree((int(source), None, None, max_cost), False).arrays()
        distances[row], predecessors[row] = _with_inf(totals), _or_no_node(before, before)
    return distances, predecessors


def _nearest_distances(graph: _core.Graph, sources: Numbers, max_cost: int | None) -> Any:
    if sources.size == 0:
        return np.full(graph.node_count, np.inf)
    return _with_inf(graph.distances((sources, None, None, max_cost), False))


def _nearest_tree(graph: _core.Graph, sources: Numbers, max_cost: int | None) -> Any:
    if sources.size == 0:
        nobody = np.full(graph.node_count, _NO_NODE, np.int32)
        return np.full(graph.node_count, np.inf), nobody, nobody.copy()

    totals, before, nearest = graph.tree((sources, None, None, max_cost), False).arrays()
    origins = sources[nearest]
    if (before[sources] >= 0).any():
        # We give a source to an earlier one that reaches it for free. SciPy keeps each a root.
        before[sources] = -1
        origins = np.where(before < 0, np.arange(len(before)), before)
        while not np.array_equal(origins, further := origins[origins]):
            origins = further
    return _with_inf(totals), _or_no_node(before, before), _or_no_node(origins, totals)


def _with_inf(totals: Totals) -> NDArray[np.float64]:
    return np.where(totals < 0, np.inf, totals)


def _or_no_node(nodes: NDArray[Any], missing_if_negative: NDArray[Any]) -> NDArray[np.int32]:
    return np.where(missing_if_negative < 0, _NO_NODE, nodes).astype(np.int32, copy=False)


def _sources(indices: ArrayLike | None, nodes: int) -> Numbers:
    if indices is None:
        return np.arange(nodes, dtype=np.int64)
    if isinstance(indices, int | np.integer) and 0 <= indices < nodes:
        return np.array(indices, np.int64)
    sources = np.array(indices, np.int64, order="C")
    sources[sources < 0] += nodes
    if ((sources < 0) | (sources >= nodes)).any():
        raise ValueError("indices out of range 0...N")
    return sources


def _graph(matrix: Any, directed: bool, weighted: bool) -> _core.Graph:
    model = _edges.graph_model(directed, keep_order=False)
    if _edges.is_sparse(matrix):
        rows = matrix.tocsr()
        # SciPy converts to float64, which adds up any duplicates that are left.
        if rows.dtype != np.float64 and not rows.has_canonical_format:
            rows = rows.astype(np.float64)
        return _edges.sparse_graph(rows, model, weighted=weighted)

    weights = np.asarray(matrix)
    nodes = _edges.node_count(weights.shape)
    if weights.dtype.kind == "O":
        weights = weights.astype(np.float64)
    if isinstance(matrix, np.ma.MaskedArray):
        is_edge = ~np.ma.getmaskarray(matrix)
    else:
        # A tiny weight stays an edge, so that it is refused rather than lost.
        nonzero = weights != 0 if weighted else np.abs(weights.astype(np.float64)) > _DENSE_ZERO
        is_edge = nonzero & np.isfinite(weights)
    sources, targets = np.nonzero(is_edge)
    values = weights[is_edge] if weighted else None
    return _edges.numbered_graph(nodes, sources, targets, values, model)
