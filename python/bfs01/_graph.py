"""Graphs: nodes of any name, joined by edges."""

import itertools
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from bfs01 import _core, _edges, _networkx
from bfs01._axes import Axes, aligned, axes_of
from bfs01._foreign import as_numpy, is_several, plain
from bfs01._names import IntegerNames, Names, column, names_of, number_names
from bfs01._numbers import Mask, Numbers, Totals, borrowable, cost_limit
from bfs01._path import Path
from bfs01._regions import Labels, Regions
from bfs01._scale import factor
from bfs01._space import DenseSpace, mask_over, refuse_numeric_mask

PayFor = Literal["edges", "reversals", "changes"]
AnyGraph = TypeVar("AnyGraph", bound="Graph")


class Leg(NamedTuple):
    """A ride on one line, from boarding to leaving."""

    line: Any
    stations: list[Any]


class GraphPath(Path[Any]):
    """A path in a graph."""

    _FIELDS = (*Path._FIELDS, "flips", "legs")

    def __init__(self, found: _core.Path, graph: "Graph") -> None:
        super().__init__(found, graph._nodes)
        self._graph = graph

    @property
    def edges(self) -> list[int]:
        """The position in the input of each edge taken, from 0: `frame.iloc[path.edges]` has them.

        For NetworkX it is the position in `list(g.edges)`, and for SciPy among the stored entries.
        """
        if self._edges is None:
            raise ValueError(
                "a pickle of format 1 lost the order of the edges: build the graph anew"
            )
        return self._edges

    @cached_property
    def _edges(self) -> list[int] | None:
        graph = self._graph
        if not graph._inner.keeps_order:
            return None
        edges = graph._inner.edges_of(self._found)
        return list((edges if graph._rows is None else graph._rows[edges]).tolist())

    @cached_property
    def flips(self) -> list[tuple[Any, Any]]:
        """The edges to reverse, each as it was given; empty unless reversals are paid for."""
        against = self.paid if self._graph.pay_for == "reversals" else []
        return [(move.to, move.from_) for move in against]

    @cached_property
    def legs(self) -> list[Leg]:
        """The itinerary; empty unless changes are paid for."""
        lines, steps = self._graph._inner.legs(self._found)
        stops = itertools.pairwise([0, *steps.cumsum().tolist()])
        return [
            Leg(self._graph._lines[line], self.nodes[first : last + 1])
            for line, (first, last) in zip(lines.tolist(), stops, strict=True)
        ]

    def _save(self) -> dict[str, Any]:
        return super()._save() | {"edges": self._edges}

    def _load(self, state: dict[str, Any]) -> None:
        self._edges = state.pop("edges", None)
        super()._load(state)


class Graph(DenseSpace[Any, GraphPath]):
    """A graph, built once by a `from_` method and searched many times.

    A cost of 0 is a free edge, never a missing one. Of parallel edges the cheapest counts.
    Arrays over the nodes are in the order of `nodes`.

    >>> graph = Graph.from_edges(["a", "b", "a"], ["b", "c", "c"], [0, 0, 1])
    >>> graph.path("a", "c")
    GraphPath(cost=0, steps=2, nodes=['a', 'b', 'c'])
    """

    _inner: _core.Graph
    _names: Names
    _lines: Sequence[Any]
    # The position in the input of each edge, where some were left out or doubled.
    _rows: Numbers | None = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        raise TypeError("build a Graph with from_edges, from_scipy, from_networkx or read_graph")

    @staticmethod
    def from_edges(
        sources: Iterable[Hashable],
        targets: Iterable[Hashable],
        costs: ArrayLike | None = None,
        *,
        directed: bool = True,
        nodes: Iterable[Hashable] | None = None,
        pay_for: PayFor = "edges",
        lines: Iterable[Hashable] | None = None,
        scale: float | None = None,
        then: ArrayLike | None = None,
        walking: Hashable | None = None,
    ) -> "Graph":
        """Build a graph from columns: arrays, lists or pandas columns, a row for each edge.

        Args:
            sources: The node that each edge leaves. Names may be anything hashable.
            targets: The node that it enters.
            costs: Whole numbers from 0 to 2**32 - 1, or booleans; 1 each by default.
            directed: If false, each edge leads both ways.
            nodes: All the nodes, in the order wanted, those without edges too. By default they
                are the edges' ends: integers ascending, other names as they first appear.
            pay_for: "edges"; "reversals", where going along an edge is free and going against it
                costs 1; or "changes", where each change of line costs 1.
            lines: The line that each edge belongs to, for `pay_for="changes"`.
            scale: Multiply the costs by this and round them, so that they may be fractional.
                A warning tells if that makes any free.
            then: A second measure for each edge, such as minutes: 0 or more, fractions allowed.
                Among the cheapest paths, `path` is then the shortest by it, which is its `length`.
            walking: The line whose edges are walked and not boarded. The cost is then the number
                of boardings after the first.
        """
        if walking is not None and pay_for != "changes":
            raise ValueError('walking= names a line, so it needs pay_for="changes"')
        if (pay_for == "changes") != (lines is not None):
            raise ValueError('lines= and pay_for="changes" go together')
        if costs is not None and pay_for in ("reversals", "changes"):
            raise ValueError(f"pay_for={pay_for!r} sets the costs itself: leave costs out")
        scale = _scale_of(scale, costs is not None)
        table, rows = _edges.edge_table(
            sources=sources, targets=targets, costs=costs, lines=lines, then=then
        )

        if nodes is None:
            names, ends = number_names(sources=table["sources"], targets=table["targets"])
        else:
            names = names_of(nodes)
            ends = [names.numbers(table["sources"]), names.numbers(table["targets"])]
        first, last = _edges.index_columns(*ends)

        def ends_of(edge: int) -> tuple[Any, Any]:
            return tuple(names.named(np.array([first[edge], last[edge]])))

        def name(edge: int) -> str:
            source, target = ends_of(edge)
            return f"edge {edge if rows is None else rows[edge]} ({source!r} to {target!r})"

        values = None if costs is None else _edges.edge_costs(table["costs"], ends_of, scale)
        lengths = None if then is None else _edges.edge_lengths(table["then"], name)
        line_names: Sequence[Any] = ()
        if lines is not None:
            numbering, (numbers,) = number_names(lines=table["lines"])
            values = borrowable(numbers, np.uint32)
            line_names = numbering.named(np.arange(len(numbering.all)))
        model = _edges.graph_model(directed, pay_for, _walked(walking, line_names), keep_order=True)
        core = _core.Graph.from_columns(len(names.all), first, last, values, lengths, model)
        graph = Graph._adopting(core, names, line_names)
        graph._rows = rows
        return graph

    @staticmethod
    def from_scipy(
        matrix: Any,
        *,
        directed: bool = True,
        pay_for: Literal["edges", "reversals"] = "edges",
        scale: float | None = None,
    ) -> "Graph":
        """Build a graph on the nodes 0 to n - 1 from a SciPy sparse array or matrix.

        Every stored entry is an edge: a stored zero is a free one, and of duplicates the cheapest
        counts. `csgraph.dijkstra` follows SciPy's conventions instead. The rest is as for
        `from_edges`.
        """
        if not _edges.is_sparse(matrix):
            raise TypeError(
                "from_scipy takes a sparse matrix, as a dense one can't tell a free edge from a "
                "missing one: use from_edges, or csgraph.dijkstra if 0 means no edge"
            )
        weighted = pay_for == "edges"
        model = _edges.graph_model(directed, pay_for, keep_order=True)
        core = _edges.sparse_graph(
            matrix, model, weighted=weighted, scale=_scale_of(scale, weighted)
        )
        return Graph._adopting(core, IntegerNames(range(core.node_count)))

    @staticmethod
    def from_networkx(
        graph: Any,
        *,
        weight: _networkx.Weight = "weight",
        pay_for: str = "edges",
        scale: float | None = None,
        then: Hashable | None = None,
        walking: Hashable | None = None,
    ) -> "Graph":
        """Build a graph from any NetworkX graph or multigraph, keeping its nodes and their order.

        Args:
            graph: The NetworkX graph.
            weight: The attribute that holds an edge's cost, which is 1 where it is missing; None
                for 1 everywhere; or a function of (u, v, attributes) that returns one edge's cost,
                or None to leave it out. It is asked about both directions of an undirected edge,
                and if they ever differ the result is directed. On a multigraph it gets each
                parallel edge's own attributes, where NetworkX passes a dict of them all.
            pay_for: "edges", "reversals", or "changes:ATTRIBUTE" with the attribute that holds
                an edge's line.
            scale: As for `from_edges`.
            then: The attribute that holds a second measure, as for `from_edges`.
            walking: As for `from_edges`.
        """
        model, _, attribute = pay_for.partition(":")
        if (model == "changes") != bool(attribute):
            raise ValueError(f"pay_for is edges, reversals or changes:ATTRIBUTE, not {pay_for!r}")
        if model != "edges" and weight not in ("weight", None):
            raise ValueError(f"pay_for={pay_for!r} sets the costs itself: leave weight out")
        edges, rows, directed = _networkx.weighted_edges(
            graph, weight if model == "edges" else None
        )
        built = Graph.from_edges(
            [edge[0] for edge in edges],
            [edge[1] for edge in edges],
            [edge[2] for edge in edges] if model == "edges" else None,
            directed=directed,
            nodes=list(graph),
            pay_for=model,  # type: ignore[arg-type]
            lines=_networkx.values(graph, attribute, rows) if attribute else None,
            scale=scale,
            then=None if then is None else _networkx.values(graph, then, rows),
            walking=walking,
        )
        built._rows = rows
        return built

    @property
    def nodes(self) -> Sequence[Any]:
        """The names of the nodes, in the order that arrays over them have."""
        return self._names.all  # type: ignore[no-any-return]

    @property
    def edge_count(self) -> int:
        """The number of edges as given, parallel ones and loops included."""
        return self._inner.edge_count

    @property
    def directed(self) -> bool:
        """Whether an edge leads one way only."""
        return self._inner.directed

    @property
    def pay_for(self) -> PayFor:
        """The cost model."""
        return self._inner.pay_for

    def index(self, node: Any) -> int:
        """Return a node's position in `nodes`, and so in every array over them."""
        return self._names.number(node)

    def rows(self, sources: Any, *, max_cost: float | None = None) -> Totals:
        """Return a row of distances for each source, -1 where unreached.

        Many sources are searched at once, so this is faster than calling `distances` for each.
        """
        sources = sources if is_several(sources) else [sources]
        mask = self._truth_values(sources)
        numbers = self._many(sources) if mask is None else np.flatnonzero(mask).astype(np.int64)
        return self._inner.rows(numbers, cost_limit(max_cost))

    def __len__(self) -> int:
        return self._inner.node_count

    def __repr__(self) -> str:
        return (
            f"{type(self).__name__}(nodes={len(self)}, edges={self.edge_count}, "
            f"directed={self.directed}, pay_for={self.pay_for!r}, kernel={self.kernel!r})"
        )

    @classmethod
    def _adopting(
        cls: type[AnyGraph], core: _core.Graph, names: Names, lines: Sequence[Any] = ()
    ) -> AnyGraph:
        graph = cls.__new__(cls)
        graph._inner, graph._names, graph._lines = core, names, lines
        return graph

    def _one(self, node: Any) -> int:
        return self._names.number(node)

    def _many(self, nodes: Any) -> Numbers:
        return self._names.numbers(column(nodes))

    def _mask(self, nodes: Any) -> Mask | None:
        mask = self._truth_values(nodes)
        if mask is None and not isinstance(nodes, list):
            refuse_numeric_mask(as_numpy(nodes), (len(self),))
        return mask

    def _truth_values(self, nodes: Any) -> Mask | None:
        if isinstance(nodes, list):
            if not nodes or not all(isinstance(plain(node), bool) for node in nodes):
                return None
            nodes = list(map(plain, nodes))
        mask = mask_over(as_numpy(nodes), (len(self),))
        if mask is None or not any(labels is not None for _, labels in axes_of(nodes)):
            return mask
        return mask_over(aligned(nodes, self._index(), "the mask"), (len(self),))

    def _labels(self, regions: Regions) -> Labels:
        is_indexed = any(labels is not None for _, labels in regions._axes)
        return regions._over((len(self),), self._index() if is_indexed else [])

    def _index(self) -> Axes:
        """Return the axis of a table's column whose index holds the names."""
        return [(None, np.fromiter(self.nodes, object, len(self)))]

    def _nodes(self, numbers: Numbers) -> list[Any]:
        return self._names.named(numbers)

    def _path(self, found: _core.Path) -> GraphPath:
        return GraphPath(found, self)

    def _save(self) -> dict[str, Any]:
        return {
            "nodes": self.nodes,
            "lines": self._lines,
            "edges": self._inner.edges(),
            "directed": self.directed,
            "pay_for": self.pay_for,
            "lengths": self._inner.lengths(),
            "walking": self._inner.walking,
            "in_order": self._inner.keeps_order,
            "rows": self._rows,
        }

    def _load(self, state: dict[str, Any]) -> None:
        self._names, self._lines = names_of(state["nodes"]), state["lines"]
        sources, targets = _edges.index_columns(*state["edges"][:2])
        values = borrowable(state["edges"][2], np.uint32)
        # Format 1 has none of the rest, and its edges are in no order.
        self._rows, lengths = state.get("rows"), state.get("lengths")
        lengths = None if lengths is None else borrowable(lengths, np.float64)
        model = _edges.graph_model(
            state["directed"],
            state["pay_for"],
            state.get("walking"),
            keep_order=state.get("in_order", False),
        )
        self._inner = _core.Graph.from_columns(
            len(self.nodes), sources, targets, values, lengths, model
        )


def _walked(walking: Any, lines: Sequence[Any]) -> int | None:
    """Return the number of the line that is walked."""
    if walking is not None and plain(walking) not in lines:
        known = ", ".join(map(repr, lines[:20])) + (" and more" if len(lines) > 20 else "")
        raise ValueError(f"no edge is on the line {walking!r}; the lines are {known}")
    return None if walking is None else lines.index(plain(walking))


def _scale_of(scale: Any, has_costs: bool) -> float | None:
    if scale is not None and not has_costs:
        raise ValueError("scale= multiplies the edges' own costs, and none are used here")
    return factor(scale)
