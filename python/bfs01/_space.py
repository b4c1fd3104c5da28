"""The verbs that grids, boards, graphs and the number line share.

The binding knows a node only by a number. A subclass says how its nodes are numbered.
"""

from collections.abc import Iterable
from typing import Any, Generic, NamedTuple, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bfs01 import _core
from bfs01._foreign import as_mask, as_numpy, is_several
from bfs01._numbers import Mask, Numbers, Totals, cost_limit, starting_costs, whole
from bfs01._path import Node
from bfs01._pickling import Versioned
from bfs01._regions import Labels, Regions
from bfs01._tree import Tree

FoundPath = TypeVar("FoundPath")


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


def bits_of(mask: Mask) -> _core.Bits:
    """Return a mask as the binding takes it."""
    return _core.Bits(mask.size, np.packbits(mask, bitorder="little"))


class Space(Versioned, Generic[Node, FoundPath]):
    """Something to search. A list or array is several nodes, and anything else is one."""

    _inner: _core.Space

    def cost(
        self,
        sources: Node | ArrayLike | Regions,
        targets: Node | ArrayLike | Regions,
        *,
        start_costs: ArrayLike | None = None,
        max_cost: float | None = None,
        verify: bool = False,
    ) -> int | None:
        """Return the cost between the nearest source and target, or None if there is no path.

        Args:
            sources: One node, a list or array of nodes, a boolean mask, or `Regions`.
            targets: Likewise.
            start_costs: What it costs to start at each source, in the sources' order.
            max_cost: Nothing dearer than this counts as reached.
            verify: Check the answer by certificate, and raise `UnverifiedError` if it fails.
        """
        return self._inner.cost(self._query(sources, targets, start_costs, max_cost), verify)

    def path(
        self,
        sources: Node | ArrayLike | Regions,
        targets: Node | ArrayLike | Regions,
        *,
        start_costs: ArrayLike | None = None,
        max_cost: float | None = None,
        any_path: bool = False,
        or_closest: bool = False,
        verify: bool = False,
    ) -> FoundPath | None:
        """Return the cheapest path with the fewest steps, or None if there is no path.

        With `any_path` it is any cheapest path, which can be found sooner on a 0/1 grid with free
        cells. With `or_closest`, on a grid or a board where no target can be reached, it leads to
        the reached cell nearest to one in a straight line, and its `arrived` is false. The rest is
        as for `cost`.
        """
        query = self._query(sources, targets, start_costs, max_cost)
        found = self._inner.path(query, any_path, or_closest, verify)
        return None if found is None else self._path(found)

    def costs(
        self, pairs: Iterable[tuple[Node, Node]] | ArrayLike, *, max_cost: float | None = None
    ) -> Totals:
        """Return the cost of each (source, target) pair, -1 where there is no path.

        The pairs are spread over the threads, and those with a common end can share one search.
        """
        sources, targets = _split(pairs)
        return self._inner.costs(self._many(sources), self._many(targets), cost_limit(max_cost))

    def paths(
        self,
        pairs: Iterable[tuple[Node, Node]] | ArrayLike,
        *,
        max_cost: float | None = None,
        or_closest: bool = False,
    ) -> list[FoundPath | None]:
        """Return the `path` of each (source, target) pair, searched as for `costs`."""
        sources, targets = map(self._many, _split(pairs))
        paths = self._inner.paths(sources, targets, cost_limit(max_cost), or_closest)
        return [None if found is None else self._path(found) for found in paths]

    def tradeoffs(
        self,
        sources: Node | ArrayLike | Regions,
        targets: Node | ArrayLike | Regions,
        *,
        start_costs: ArrayLike | None = None,
        max_cost: float | None = None,
    ) -> list[FoundPath]:
        """Return the paths that no other beats in both cost and steps, cheapest first.

        Under `then=` their length takes the place of steps. The last is the shortest way that pays
        at most `max_cost`. With no path the list is empty.
        """
        found = self._inner.tradeoffs(self._query(sources, targets, start_costs, max_cost))
        return list(map(self._path, found))

    def explain(
        self,
        sources: Node | ArrayLike | Regions,
        targets: Node | ArrayLike | Regions | None = None,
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
        if start_costs is not None and isinstance(sources, Regions):
            return self._query_from_regions(sources, targets, start_costs, max_cost)
        # A mask has one starting cost. Sources that have one each must be listed.
        first = self._ends(sources, as_list=start_costs is not None and np.ndim(start_costs) > 0)
        last = None if targets is None else self._ends(targets, as_list=False)
        if start_costs is not None:
            start_costs = starting_costs(
                start_costs, len(first) if isinstance(first, np.ndarray) else 1
            )
        return first, last, start_costs, cost_limit(max_cost)

    def _query_from_regions(
        self, regions: Regions, targets: Any, start_costs: Any, max_cost: Any
    ) -> "_core._Query":
        """List the regions' nodes by label, each with its region's starting cost."""
        labels = self._labels(regions)
        nodes, own = self._selected(labels != 0), labels[labels != 0]
        order = np.argsort(own, kind="stable")
        costs = starting_costs(start_costs, len(regions))
        if isinstance(costs, np.ndarray):
            costs = costs[regions.labels.searchsorted(own[order])]
        last = None if targets is None else self._ends(targets, as_list=False)
        return nodes[order], last, costs, cost_limit(max_cost)

    def _ends(self, nodes: Any, as_list: bool) -> "_core._Ends":
        """Return the sources or the targets as the binding takes them."""
        if isinstance(nodes, Regions):
            labels = self._labels(nodes)
            return self._selected(labels != 0) if as_list else _core.Regions(labels.ravel())
        if not is_several(nodes):
            return self._one(nodes)
        mask = self._mask(nodes)
        if mask is None:
            return self._many(nodes)
        if as_list:
            return self._selected(mask)
        return bits_of(mask)

    def _selected(self, mask: Mask) -> Numbers:
        """Return the numbers of a mask's nodes."""
        return np.flatnonzero(mask).astype(np.int64, copy=False)

    def _node(self, number: int) -> Node:
        return self._nodes(np.array([number]))[0]

    def _one(self, node: Any) -> int:
        """Return the number of one node."""
        raise NotImplementedError

    def _many(self, nodes: Any) -> Numbers:
        """Return the numbers of a list or an array of nodes."""
        raise NotImplementedError

    def _mask(self, nodes: Any) -> Mask | None:
        """Return `nodes` as a mask over the space, if that is what they are."""
        raise NotImplementedError

    def _labels(self, regions: Regions) -> Labels:
        """Return the label of each node."""
        raise TypeError(f"a {type(self).__name__} has no regions")

    def _nodes(self, numbers: Numbers) -> list[Node]:
        """Return the nodes that have these numbers."""
        raise NotImplementedError

    def _path(self, found: _core.Path) -> FoundPath:
        raise NotImplementedError


class DenseSpace(Space[Node, FoundPath]):
    """A space whose nodes are all known, so that an answer can be an array over them."""

    _inner: _core.Grid | _core.Board | _core.Graph

    @property
    def kernel(self) -> str:
        """The name of the search kernel that serves this space on this CPU."""
        return self._inner.kernel

    def distances(
        self,
        sources: Node | ArrayLike | Regions,
        *,
        start_costs: ArrayLike | None = None,
        max_cost: float | None = None,
        verify: bool = False,
    ) -> Totals:
        """Return every node's cost from its nearest source, -1 where unreached.

        The array is int32, and int64 only if a distance does not fit. The rest is as for `cost`.
        """
        query = self._query(sources, None, start_costs, max_cost)
        return cast(Totals, self._inner.distances(query, verify))

    def nearest(
        self,
        sources: Node | ArrayLike | Regions,
        *,
        start_costs: ArrayLike | None = None,
        max_cost: float | None = None,
    ) -> NDArray[np.int32]:
        """Return the position among `sources` of each node's nearest one, -1 where unreached.

        The first source given wins a tie. A mask gives its sources in row-major order. From
        `Regions` it is the label, and the lowest wins a tie.
        """
        query = self._query(sources, None, start_costs, max_cost)
        return _named_sources(self._inner.nearest(query), sources, start_costs)

    def tree(
        self,
        sources: Node | ArrayLike | Regions,
        *,
        start_costs: ArrayLike | None = None,
        max_cost: float | None = None,
        reverse: bool = False,
    ) -> Tree:
        """Return every node's distance, predecessor, nearest source and path, from one search.

        With `reverse` the paths lead from every node to `sources`: a flow field.
        """
        found = self._inner.tree(self._query(sources, None, start_costs, max_cost), reverse)

        def route(node: Node) -> FoundPath | None:
            path = found.path(self._one(node))
            return None if path is None else self._path(path)

        distances, predecessors, nearest = found.arrays()
        tree = Tree(distances, predecessors, _named_sources(nearest, sources, start_costs))
        tree._route = route
        return tree

    def matrix(self, regions: Regions, *, max_cost: float | None = None) -> Totals:
        """Return the cost from each region to each other, -1 where there is no path.

        Rows and columns are in the order of `regions.labels`.
        """
        return self._inner.matrix(self._regions(regions), cost_limit(max_cost))

    def corridor(
        self,
        sources: Node | ArrayLike | Regions,
        targets: Node | ArrayLike | Regions,
        *,
        start_costs: ArrayLike | None = None,
        max_cost: float | None = None,
        slack: int = 0,
    ) -> Mask | None:
        """Return the mask of all nodes on some cheapest walk, or None if there is no path.

        With `slack`, a walk may cost that much more than the cheapest.
        """
        query = self._query(sources, targets, start_costs, max_cost)
        return self._inner.corridor(query, whole(slack, "slack"))

    def _regions(self, regions: Any) -> _core.Regions:
        if not isinstance(regions, Regions):
            raise TypeError(f"regions must be bfs01.Regions(labels), not {type(regions).__name__}")
        return _core.Regions(self._labels(regions).ravel())


def _named_sources(
    positions: NDArray[np.int32], sources: Any, start_costs: Any
) -> NDArray[np.int32]:
    """Return the labels for positions among regions, and other positions as they are."""
    if not isinstance(sources, Regions):
        return positions
    # With starting costs, each of their nodes was listed.
    labels = (
        sources.labels if start_costs is None else np.sort(sources._values[sources._values > 0])
    )
    return np.append(labels, -1).astype(np.int32)[positions]


def mask_over(values: NDArray[Any], shape: tuple[int, ...]) -> Mask | None:
    """Return an array of truth values as a mask of `shape`, and None for an array of nodes."""
    mask = as_mask(values)
    if mask is not None and mask.shape != shape:
        raise ValueError(f"a mask must have shape {shape}, not {mask.shape}")
    return mask


def refuse_numeric_mask(values: NDArray[Any], shape: tuple[int, ...]) -> None:
    """Refuse zeros and ones in the space's own shape which, as nodes, would repeat themselves."""
    if values.shape != shape or values.dtype.kind not in "iuf":
        return
    could_be_nodes = len(shape) == 1 or shape[1:] == (2,)
    if ((values == 0) | (values == 1)).all() and not (
        could_be_nodes and len(np.unique(values, axis=0)) == len(values)
    ):
        raise ValueError(
            f"an array of 0 and 1 with shape {shape} looks like a mask, but a mask has dtype bool: "
            "pass array != 0 for a mask, or a list for nodes"
        )


def _split(pairs: Any) -> tuple[Any, Any]:
    """Split pairs into their sources and their targets."""
    if len(getattr(pairs, "shape", ())) > 1:
        table = as_numpy(pairs)
        if table.shape[1] != 2:
            raise ValueError(f"pairs has shape {table.shape}: its second axis must be 2 long")
        return table[:, 0], table[:, 1]
    pairs = list(pairs)
    for index, pair in enumerate(pairs):
        if not isinstance(pair, tuple | list | np.ndarray) or len(pair) != 2:
            raise ValueError(f"pairs[{index}] is {pair!r}, not a (source, target) pair")
    return [pair[0] for pair in pairs], [pair[1] for pair in pairs]
