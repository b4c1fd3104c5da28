"""A cheapest path, and the moves that it paid for."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from bfs01 import _core
from bfs01._pickling import Versioned

Node = TypeVar("Node")


class Move(NamedTuple):
    """A move that cost something."""

    from_: Any
    to: Any
    cost: int


class Path(Versioned, Generic[Node]):
    """A cheapest path. Searches make these; its lists are built when first asked for.

    Attributes:
        cost: The total, with the source's starting cost.
        steps: The number of moves, one less than the number of nodes.
        arrived: Whether it ends at a target, and not just as close as `or_closest` could get.
        length: The second measure, if the space was given one with `then=`; otherwise None.
    """

    _FIELDS: ClassVar[tuple[str, ...]] = ("cost", "steps", "nodes", "paid", "arrived", "length")

    # A pickle of format 1 has neither.
    arrived = True
    length: float | None = None

    def __init__(self, found: _core.Path, name: Callable[[NDArray[np.int64]], list[Node]]) -> None:
        self._found = found
        self._name = name
        self.cost: int = found.cost
        self.steps: int = found.steps
        self.arrived, self.length = found.arrived, found.length

    @cached_property
    def nodes(self) -> list[Node]:
        """Every node from the source to the target, both included."""
        return self._name(self._found.nodes())

    @cached_property
    def paid(self) -> list[Move]:
        """The moves that cost something, in order."""
        nodes, paid = self.nodes, zip(*(part.tolist() for part in self._found.paid()), strict=True)
        return [Move(nodes[step], nodes[step + 1], cost) for step, cost in paid]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Path):
            return NotImplemented
        fields = self._FIELDS
        return fields == other._FIELDS and all(
            getattr(self, it) == getattr(other, it) for it in fields
        )

    def __repr__(self) -> str:
        nodes = self.nodes
        shown = map(repr, nodes) if len(nodes) <= 6 else (repr(nodes[0]), "...", repr(nodes[-1]))
        length = "" if self.length is None else f"length={self.length:.12g}, "
        short = "" if self.arrived else ", arrived=False"
        return (
            f"{type(self).__name__}(cost={self.cost}, steps={self.steps}, {length}"
            f"nodes=[{', '.join(shown)}]{short})"
        )

    def _save(self) -> dict[str, Any]:
        return {field: getattr(self, field) for field in self._FIELDS}

    def _load(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
