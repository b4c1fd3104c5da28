"""The number line."""

import operator
from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from bfs01 import _core
from bfs01._errors import OutOfBoundsError
from bfs01._foreign import listed, plain
from bfs01._numbers import MAX_COST, Numbers, whole
from bfs01._path import Path
from bfs01._space import Space
from bfs01._tree import Tree

_INT64 = np.iinfo(np.int64)


class LinePath(Path[int]):
    """A path along the number line."""

    _FIELDS = (*Path._FIELDS, "ops")

    def __init__(self, found: _core.Path, line: "Line") -> None:
        super().__init__(found, line._nodes)
        self._line = line

    @cached_property
    def ops(self) -> list[str]:
        """The move taken at each step, such as "*2"."""
        moves = self._line._inner.moves
        return [moves[index][0] for index in self._line._inner.ops(self._found).tolist()]


class Line(Space[int, LinePath]):
    """The integers in a range, joined by arithmetic moves. A search costs only what it visits.

    Args:
        moves: The cost of each move: "+k", "-k", "*k", or "/k" where k divides exactly.
            By default "-1" and "+1" cost 1, and "*2" is free.
        range: The lowest and the highest number, both included; (0, 100000) by default.
        max_states: A search that meets more numbers than this raises `StateLimitError`.

    >>> Line().cost(5, 17)
    2
    """

    _inner: _core.Line

    def __init__(
        self,
        moves: Mapping[str, int] | None = None,
        *,
        range: tuple[int, int] | None = None,
        max_states: int | None = None,
    ) -> None:
        checked = None
        if moves is not None:
            checked = [(op, whole(moves[op], f"the cost of {op!r}", MAX_COST)) for op in moves]
        if range is not None:
            if not isinstance(range, tuple | list) or len(range) != 2:
                raise TypeError(f"range must be a pair (lowest, highest), not {range!r}")
            lowest, highest = map(operator.index, range)
            if min(lowest, highest) < _INT64.min or max(lowest, highest) > _INT64.max:
                raise ValueError(f"range {range} does not fit 64-bit integers")
            range = lowest, highest
        self._max_states = None if max_states is None else whole(max_states, "max_states")
        self._inner = _core.Line(checked, range, self._max_states)
        self._range = self._inner.range

    @property
    def moves(self) -> dict[str, int]:
        """The cost of each move."""
        return dict(self._inner.moves)

    @property
    def range(self) -> tuple[int, int]:
        """The lowest and the highest number."""
        return self._range

    def distances(
        self,
        sources: int | ArrayLike,
        *,
        start_costs: ArrayLike | None = None,
        max_cost: float | None = None,
        verify: bool = False,
    ) -> dict[int, int]:
        """Return the cost of every number reached, cheapest first. The rest is as for `cost`."""
        query = self._query(sources, None, start_costs, max_cost)
        numbers, costs = self._inner.reached(query, verify)
        return dict(zip(numbers.tolist(), costs.tolist(), strict=True))

    def nearest(
        self,
        sources: int | ArrayLike,
        *,
        start_costs: ArrayLike | None = None,
        max_cost: float | None = None,
    ) -> dict[int, int]:
        """Return, for every number reached, the position among `sources` of its nearest one."""
        numbers, nearest = self._inner.nearest(self._query(sources, None, start_costs, max_cost))
        reached = nearest >= 0
        return dict(zip(numbers[reached].tolist(), nearest[reached].tolist(), strict=True))

    def tree(
        self,
        sources: int | ArrayLike,
        *,
        start_costs: ArrayLike | None = None,
        max_cost: float | None = None,
    ) -> Tree:
        """Return a `Tree` of dicts over the numbers reached. A source has no predecessor."""
        found = self._inner.tree(self._query(sources, None, start_costs, max_cost), False)
        (numbers, totals), (_, links), (_, nearest) = found.arrays()

        def by_number(values: Any, among: Any) -> Any:
            return dict(zip(numbers[among].tolist(), values[among].tolist(), strict=True))

        costs, before = by_number(totals, totals >= 0), by_number(numbers[links], links >= 0)

        def route(node: int) -> LinePath | None:
            nodes = [self._one(node)]
            if nodes[0] not in costs:
                return None
            while nodes[-1] in before:
                nodes.append(before[nodes[-1]])
            nodes.reverse()
            step_costs = np.diff([costs[number] for number in nodes]).astype(np.uint32)
            return self._path(_core.Path(costs[nodes[0]], np.array(nodes, np.int64), step_costs))

        tree = Tree(costs, before, by_number(nearest, totals >= 0))
        tree._route = route
        return tree

    def corridor(
        self,
        sources: int | ArrayLike,
        targets: int | ArrayLike,
        *,
        start_costs: ArrayLike | None = None,
        max_cost: float | None = None,
        slack: int = 0,
    ) -> list[int] | None:
        """Return all numbers on a walk within `slack` of the cheapest, ascending; None if none."""
        query = self._query(sources, targets, start_costs, max_cost)
        found = self._inner.corridor(query, whole(slack, "slack"))
        return None if found is None else sorted(found[0][found[1]].tolist())

    def __repr__(self) -> str:
        return f"Line({self.moves}, range={self.range})"

    def _one(self, node: Any) -> int:
        number = node if type(node) is int else operator.index(plain(node))
        if not self._range[0] <= number <= self._range[1]:
            raise OutOfBoundsError(f"{number} is outside the range {self._range}: widen range=")
        return number

    def _many(self, nodes: Any) -> Numbers:
        return np.fromiter(map(self._one, listed(nodes)), np.int64)

    def _mask(self, nodes: Any) -> None:
        if any(isinstance(plain(number), bool) for number in listed(nodes)):
            raise TypeError("the number line takes numbers, not a mask: use numpy.flatnonzero")

    def _nodes(self, numbers: Numbers) -> list[int]:
        return list(numbers.tolist())

    def _path(self, found: _core.Path) -> LinePath:
        return LinePath(found, self)

    def _save(self) -> dict[str, Any]:
        return {"moves": self.moves, "range": self.range, "max_states": self._max_states}

    def _load(self, state: dict[str, Any]) -> None:
        Line.__init__(self, **state)
