"""The cheapest paths between some sources and everywhere else, from one search."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bfs01._numbers import Totals


class _Arrays(NamedTuple):
    distances: Totals
    predecessors: NDArray[np.int32]
    nearest: NDArray[np.int32]


class Tree(_Arrays):
    """A tuple of three arrays over the nodes, each -1 where unreached, that also gives paths.

    Attributes:
        distances: The cost of each node.
        predecessors: The node before each, or in a reversed tree the node after it; -1 at a source.
            It is a flat index on a grid or a board, and a position in `Graph.nodes`.
        nearest: The position among the sources of each node's nearest one, or its region's label.
    """

    _route: Callable[[Any], Any] | None = None

    def path(self, node: Any) -> Any:
        """Return the cheapest path to `node`, or in a reversed tree from it; None if there is none.

        Of the cheapest it has the fewest steps.
        """
        if self._route is None:
            raise ValueError(
                "this tree has only its arrays, as after pickling: ask the space for it again, or "
                "follow predecessors"
            )
        return self._route(node)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), tuple(self)
