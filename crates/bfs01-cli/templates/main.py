from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable


def bfs01(states: int, source: int, moves: Callable[[int], Iterable[tuple[int, int]]]) -> list[int]:
    """0-1 BFS: the least cost from `source` to each of `range(states)`, or -1 if there is no way.

    `moves(state)` gives `(next, cost)` pairs, where each cost is 0 or 1. O(states + moves).
    """
    distance = [-1] * states
    distance[source] = 0
    queue = deque([(source, 0)])
    while queue:
        state, total = queue.popleft()
        if distance[state] != total:
            continue  # A cheaper entry has overtaken this one.
        for to, cost in moves(state):
            assert cost in (0, 1), "a move costs 0 or 1"
            # A "visited" flag would be wrong: a free move may yet improve on a paid one.
            if distance[to] == -1 or total + cost < distance[to]:
                distance[to] = total + cost
                if cost == 0:
                    queue.appendleft((to, total))
                else:
                    queue.append((to, total + 1))
    return distance


def main() -> None:
    """Baekjoon 13549: from N to K, where a step of one costs 1 and doubling is free."""
    states = 100_001
    source, target = map(int, input().split())

    def moves(x: int) -> list[tuple[int, int]]:
        ways = [(x - 1, 1), (x + 1, 1), (x * 2, 0)]
        return [(to, cost) for to, cost in ways if 0 <= to < states]

    print(bfs01(states, source, moves)[target])


if __name__ == "__main__":
    main()
