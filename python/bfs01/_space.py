"""The verbs that grids, graphs and the number line share.

The binding knows a node only by a number. A subclass says how its nodes are numbered.
"""

from collections.abc import Iterable
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bfs01 import _core
from bfs01._numbers import Mask, cost_limit, starting_costs, whole
from bfs01._path import Node
from bfs01._pickling import Versioned

FoundPath = TypeVar("FoundPath")
Numbers = NDArray[np.int64]
Totals = NDArray[np.int32] | NDArray[np.int64]


class Event(NamedTuple):
    """One step of the deque search, as `explain` reports it. Fields that don't apply are None."""

    kind: str
    """source, pop, stale, relax, pass, over-limit, deque, found, or cut-short."""
    node: Any = None
    """The node seeded, popped or found, or the one that a move leads to."""
    total: int | None = None
    """The cost of reaching `node` this way."""
    step_cost: int | None = None
    """The cost of the move."""
    place: str | None = None
    """Where a relaxed node was queued: front, back or bucket."""
    deque: list[tuple[Any, int]] | None = None
    """The queued nodes with their totals, front first."""


def is_several(nodes: Any) -> bool:
    """Whether `nodes` is a list or an array (pandas' and xarray's too), and so not one node."""
    return isinstance(nodes, list) or getattr(nodes, "ndim", 0) > 0


def listed(nodes: Any) -> list[Any]:
    """Return several nodes as a list of plain values, the rows of a 2-D array as tuples."""
    if isinstance(nodes, list):
        return nodes
    if nodes.ndim > 1:
        return list(map(tuple, np.asarray(nodes).tolist()))
    if isinstance(nodes, np.ndarray) and nodes.dtype.kind in "mM":
        return list(nodes)  # tolist() would turn nanosecond times into ints.
    return list(nodes.tolist() if hasattr(nodes, "tolist") else np.asarray(nodes).tolist())


def selected(mask: Mask, shape: tuple[int, ...]) -> Numbers:
    """Return the row-major positions where `mask`, which must have `shape`, is true."""
    if mask.shape != shape:
        raise ValueError(f"a mask must have shape {shape}, not {mask.shape}")
    return np.flatnonzero(mask).astype(np.int64, copy=False)


class Space(Versioned, Generic[Node, FoundPath]):
    """Something to search. A list or array is several nodes, and anything else is one."""

    _inner: _core.Space

    def cost(
        self,
        sources: Node | ArrayLike,
        targets: Node | ArrayLike,
        *,
        start_costs: ArrayLike | None = None,
        max_cost: float | None = None,
        verify: bool = False,
    ) -> int | None:
        """Return the cost between the nearest source and target, or None if there is no path.

        Args:
            sources: One node, a list or array of nodes, or a boolean mask.
            targets: Likewise.
            start_costs: What it costs to start at each source, in the sources' order.
            max_cost: Nothing dearer than this counts as reached.
            verify: Check the answer by certificate, and raise `UnverifiedError` if it fails.
        """
        return self._inner.cost(self._query(sources, targets, start_costs, max_cost), verify)

    def path(
        self,
        sources: Node | ArrayLike,
        targets: Node | ArrayLike,
        *,
        start_costs: ArrayLike | None = None,
        max_cost: float | None = None,
        any_path: bool = False,
        verify: bool = False,
    ) -> FoundPath | None:
        """Return the cheapest path with the fewest steps, or None if there is no path.

        With `any_path` it is any cheapest path, which is faster. The rest is as for `cost`.
        """
        query = self._query(sources, targets, start_costs, max_cost)
        found = self._inner.path(query, any_path, verify)
        return None if found is None else self._path(found)

    def costs(
        self, pairs: Iterable[tuple[Node, Node]] | ArrayLike, *, max_cost: float | None = None
    ) -> Totals:
        """Return the cost of each (source, target) pair, -1 where there is no path.

        The pairs are spread over the threads, and share whatever can be prepared once.
        """
        sources, targets = _ends(pairs)
        return self._inner.costs(self._many(sources), self._many(targets), cost_limit(max_cost))

    def explain(
        self,
        sources: Node | ArrayLike,
        targets: Node | ArrayLike | None = None,
        *,
        start_costs: ArrayLike | None = None,
        max_cost: float | None = None,
        max_events: int = 1000,
    ) -> list[Event]:
        """Return the steps of the deque search, ending in "cut-short" after `max_events`."""
        query = self._query(sources, targets, start_costs, max_cost)
        events = []
        for kind, number, total, step_cost, place, queued in self._inner.explain(
            query, whole(max_events, "max_events")
        ):
            node = None if number is None else self._node(number)
            deque = None if queued is None else [(self._node(n), cost) for n, cost in queued]
            events.append(Event(kind, node, total, step_cost, place, deque))
        return events

    def _query(self, sources: Any, targets: Any, start_costs: Any, max_cost: Any) -> "_core._Query":
        first = self._many(sources) if is_several(sources) else self._one(sources)
        last = None
        if targets is not None:
            last = self._many(targets) if is_several(targets) else self._one(targets)
        if start_costs is not None:
            start_costs = starting_costs(start_costs, np.size(first))
        return first, last, start_costs, cost_limit(max_cost)

    def _node(self, number: int) -> Node:
        return self._nodes(np.array([number]))[0]

    def _one(self, node: Any) -> int:
        """Return the number of one node."""
        raise NotImplementedError

    def _many(self, nodes: Any) -> Numbers:
        """Return the numbers of a list, an array or a mask of nodes."""
        raise NotImplementedError

    def _nodes(self, numbers: Numbers) -> list[Node]:
        """Return the nodes that have these numbers."""
        raise NotImplementedError

    def _path(self, found: _core.Path) -> FoundPath:
        raise NotImplementedError


class DenseSpace(Space[Node, FoundPath]):
    """A space whose nodes are all known, so that an answer can be an array over them."""

    _inner: _core.DenseSpace

    @property
    def kernel(self) -> str:
        """The name of the search kernel that serves this space on this CPU."""
        return self._inner.kernel

    def distances(
        self,
        sources: Node | ArrayLike,
        *,
        start_costs: ArrayLike | None = None,
        max_cost: float | None = None,
        verify: bool = False,
    ) -> Totals:
        """Return every node's cost from its nearest source, -1 where unreached.

        The array is int32, and int64 only if a distance does not fit. The rest is as for `cost`.
        """
        return self._inner.distances(self._query(sources, None, start_costs, max_cost), verify)

    def nearest(
        self,
        sources: Node | ArrayLike,
        *,
        start_costs: ArrayLike | None = None,
        max_cost: float | None = None,
    ) -> NDArray[np.int32]:
        """Return the position among `sources` of each node's nearest one, -1 where unreached.

        The first source given wins a tie. A mask gives its sources in row-major order.
        """
        return self._inner.nearest(self._query(sources, None, start_costs, max_cost))

    def corridor(
        self,
        sources: Node | ArrayLike,
        targets: Node | ArrayLike,
        *,
        start_costs: ArrayLike | None = None,
        max_cost: float | None = None,
    ) -> Mask | None:
        """Return the mask of all nodes on some cheapest walk, or None if there is no path."""
        return self._inner.corridor(self._query(sources, targets, start_costs, max_cost))


def _ends(pairs: Any) -> tuple[Any, Any]:
    """Split pairs into their sources and their targets."""
    if getattr(pairs, "ndim", 0) > 1:
        table = np.asarray(pairs)
        if table.shape[1] != 2:
            raise ValueError(f"pairs has shape {table.shape}: its second axis must be 2 long")
        return table[:, 0], table[:, 1]
    pairs = list(pairs)
    for index, pair in enumerate(pairs):
        if not isinstance(pair, tuple | list | np.ndarray) or len(pair) != 2:
            raise ValueError(f"pairs[{index}] is {pair!r}, not a (source, target) pair")
    return [pair[0] for pair in pairs], [pair[1] for pair in pairs]
