"""Searches over states that a function makes up as the search goes."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from bfs01 import _core
from bfs01._foreign import is_several, listed, plain
from bfs01._numbers import MAX_COST, MAX_TOTAL, cost_limit, is_real, starting_costs, whole
from bfs01._path import Path

State = TypeVar("State", bound=Hashable)
Moves = Callable[[State], Iterable[tuple[State, int]]]


def search(
    start: State | list[State],
    moves: Moves[State],
    goal: Callable[[State], object],
    *,
    start_costs: ArrayLike | None = None,
    max_cost: float | None = None,
    max_states: int | None = None,
    any_path: bool = False,
    verify: bool = False,
    heuristic: Callable[[State], float] | None = None,
) -> Path[State] | None:
    """Return the cheapest path to a goal, with the fewest steps, or None if there is none.

    An exception in a callback comes out unchanged.

    Args:
        start: Any hashable state, or a list of several.
        moves: Given a state, yields (next state, cost) pairs.
        goal: Given a state, says whether it is a goal.
        start_costs: What it costs to begin at each start.
        max_cost: Nothing dearer than this counts as reached.
        max_states: Raise `StateLimitError` on meeting more states than this.
        any_path: Return any cheapest path, not only one with the fewest steps.
        verify: Check the answer by certificate, which calls `moves` and `goal` again, and raise
            `UnverifiedError` if it fails.
        heuristic: Given a state, at most the cost from there to a goal; `math.inf` at a dead end.
            The search is then A*: its path is the cheapest, but may not have the fewest steps.

    >>> search(3, lambda n: [(n + 1, 1), (n * 2 % 100, 0)], lambda n: n == 13)
    Path(cost=1, steps=3, nodes=[3, 6, 12, 13])
    """
    _check_goal(goal)
    space, query = _prepare(start, moves, start_costs, max_cost, max_states)
    estimate = None if heuristic is None else _whole_estimates(heuristic)
    found = space.path(query, goal, estimate, any_path, verify)
    return None if found is None else _path(found, space)


def tradeoffs(
    start: State | list[State],
    moves: Moves[State],
    goal: Callable[[State], object],
    *,
    start_costs: ArrayLike | None = None,
    max_cost: float | None = None,
    max_states: int | None = None,
) -> list[Path[State]]:
    """Return the paths to a goal that no other beats in both cost and steps, cheapest first.

    The last is the shortest way that pays at most `max_cost`. The arguments are `search`'s.
    """
    _check_goal(goal)
    space, query = _prepare(start, moves, start_costs, max_cost, max_states)
    return [_path(found, space) for found in space.tradeoffs(query, goal)]


def distances(
    start: State | list[State],
    moves: Moves[State],
    *,
    start_costs: ArrayLike | None = None,
    max_cost: float | None = None,
    max_states: int | None = None,
) -> dict[State, int]:
    """Return the cost of every state reached, cheapest first. The arguments are `search`'s."""
    return dict(
        reach(start, moves, start_costs=start_costs, max_cost=max_cost, max_states=max_states)
    )


def reach(
    start: State | list[State],
    moves: Moves[State],
    *,
    start_costs: ArrayLike | None = None,
    max_cost: float | None = None,
    max_states: int | None = None,
) -> Iterator[tuple[State, int]]:
    """Yield each state with its cost, cheapest first, searching only as far as it is asked to.

    So the states may be endless. The arguments are `search`'s.

    >>> numbers = reach(1, lambda n: [(n + 1, 1)])
    >>> next((n, cost) for n, cost in numbers if n % 7 == 0)
    (7, 6)
    """
    space, query = _prepare(start, moves, start_costs, max_cost, max_states)
    states = space.states
    return ((states[number], cost) for number, cost in space.reach(query))


def _check_goal(goal: Any) -> None:
    if not callable(goal):
        raise TypeError(f"goal must be a function, such as lambda state: state == {goal!r}")


def _path(found: _core.Path, space: _core.Implicit) -> Path[Any]:
    """Return a path that holds its own states, and not all that the search met."""
    nodes = list(map(space.states.__getitem__, found.nodes().tolist()))
    return Path(found, lambda _: nodes)


def _prepare(
    start: Any, moves: Any, start_costs: Any, max_cost: Any, max_states: Any
) -> "tuple[_core.Implicit, _core._Query]":
    starts = listed(start) if is_several(start) else [start]
    if start_costs is not None:
        start_costs = starting_costs(start_costs, len(starts))
    limit = None if max_states is None else whole(max_states, "max_states")
    space = _core.Implicit(moves, _unusual_move, limit)
    sources = np.fromiter(map(space.number, starts), np.int64)
    return space, (sources, None, start_costs, cost_limit(max_cost))


def _whole_estimates(heuristic: Callable[[Any], float]) -> Callable[[Any], int]:
    """Return `heuristic` rounded down and held to 64 bits, where the largest means a dead end."""
    if not callable(heuristic):
        raise TypeError(f"heuristic must be a function of a state, not {heuristic!r}")

    def estimate(state: Any) -> int:
        left = heuristic(state)
        if type(left) is int and 0 <= left <= MAX_TOTAL:
            return left
        left = plain(left)
        if not is_real(left) or left != left:
            error = ValueError if is_real(left) else TypeError
            raise error(f"heuristic({state!r}) gave {left!r}, which is not a number")
        return math.floor(min(max(left, 0), MAX_TOTAL))

    return estimate


def _unusual_move(state: Any, move: Any) -> tuple[Any, int]:
    """Check a move that is not simply a tuple of a state and an int in range."""
    if not isinstance(move, tuple | list) or len(move) != 2:
        raise TypeError(f"moves({state!r}) gave {move!r}, which is not a (state, cost) pair")
    what = f"the cost of the move from {state!r} to {move[0]!r}"
    return move[0], whole(move[1], what, MAX_COST, omit="where there is no move, leave it out")
