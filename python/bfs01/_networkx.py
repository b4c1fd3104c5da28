"""Reads the edges of NetworkX's graphs, without importing it."""

import difflib
from collections.abc import Callable, Hashable
from typing import Any

import numpy as np

from bfs01._errors import warn
from bfs01._numbers import Numbers

Weight = Hashable | Callable[[Any, Any, dict[str, Any]], float | None]
Edge = tuple[Any, Any, Any]

_MULTIGRAPH_NOTE = (
    "bfs01 calls a weight function once for each parallel edge of a multigraph, with that edge's "
    "attributes. NetworkX passes a dict of all of them by key: write d['length'] here for its "
    "min(edge['length'] for edge in d.values())."
)


def weighted_edges(graph: Any, weight: Weight) -> tuple[list[Edge], Numbers | None, bool]:
    """Return the edges that `weight` doesn't hide, and whether each leads one way only.

    Between those comes the position of each in `graph.edges`, unless they are just the same.
    """
    edges, directed = graph.edges(data=True), graph.is_directed()
    if weight is None:
        weighted = [(u, v, 1) for u, v, _ in edges]
    elif callable(weight):
        weighted, directed = _ask(graph, weight)
    else:
        weighted = [(u, v, data.get(weight, 1)) for u, v, data in edges]
        # The default name is no claim that there are weights.
        if weighted and weight != "weight" and not any(weight in data for *_, data in edges):
            warn(f"no edge has the attribute {weight!r}, so each costs 1{_near(graph, weight)}")
    kept = [edge for edge in weighted if edge[2] is not None]
    if len(kept) == len(weighted) and directed == graph.is_directed():
        return kept, None, directed
    positions = np.flatnonzero([edge[2] is not None for edge in weighted])
    return kept, positions.astype(np.int64) % len(edges), directed


def values(graph: Any, attribute: Hashable, positions: Numbers | None) -> list[Any]:
    """Return an attribute of each edge, or of those at `positions`."""
    edges, found = list(graph.edges(data=True)), []
    for u, v, data in edges if positions is None else map(edges.__getitem__, positions):
        if attribute not in data:
            raise ValueError(
                f"the edge from {u!r} to {v!r} has no attribute {attribute!r}"
                f"{_near(graph, attribute)}"
            )
        found.append(data[attribute])
    return found


def _ask(graph: Any, weight: Callable[..., Any]) -> tuple[list[Edge], bool]:
    """Ask about each direction. An undirected graph stays so only if the two always agree."""
    edges = graph.edges(data=True)
    try:
        along = [(u, v, weight(u, v, data)) for u, v, data in edges]
        if graph.is_directed():
            return along, True
        back = [(v, u, weight(v, u, data)) for u, v, data in edges]
    except Exception as error:
        if graph.is_multigraph():
            # What add_note does from Python 3.11.
            vars(error).setdefault("__notes__", []).append(_MULTIGRAPH_NOTE)
        raise
    if all(there[2] == again[2] for there, again in zip(along, back, strict=True)):
        return along, False
    return along + back, True


def _near(graph: Any, attribute: Any) -> str:
    known = sorted({str(name) for *_, data in graph.edges(data=True) for name in data})
    if near := difflib.get_close_matches(str(attribute), known, n=1):
        return f"; did you mean {near[0]!r}?"
    return f"; the edges have {', '.join(map(repr, known[:10])) or 'no attributes'}"
