"""Keeps the distances on the windows' outlines, and says which chunks run next.

Every distance here is the cost of a real path, so none is too low. A chunk waits while a neighbour
offers it a lower distance on its outline than it found there itself. When none waits, none is too
high either: take a cheapest path to a cell, and the last outline cell of that cell's window on it.
That one lies in a neighbour and earlier on the path, so by induction the offer for it was exact;
and the window holds the rest of the path. A path that meets no outline cell starts in the window.
"""

import heapq

import numpy as np

from bfs01.dask._tasks import Gate, Solution, Survey, Window
from bfs01.dask._tiling import Chunk, Tiling


class Front:
    """The state of one search, all of it in the caller's process, where no worker can lose it."""

    def __init__(self, tiling: Tiling, surveys: dict[Chunk, Survey]) -> None:
        self._tiling = tiling
        self._surveys = surveys
        self._solutions: dict[Chunk, Solution] = {}
        self._times_solved = dict.fromkeys(surveys, 0)
        self._waiting: dict[Chunk, int] = {}  # The cheapest news for each.
        self.rounds = 0

        for chunk, survey in surveys.items():
            if survey.has_sources:
                self._wake(chunk, -1)  # Ahead of the neighbours that see only its rim.
            for other, rim in survey.rims.items():
                if rim.sources is not None:
                    self._wake(other, 0)
        if not self._waiting:
            raise ValueError("there is no source: give at least one")

    @property
    def solves(self) -> int:
        return sum(self._times_solved.values())

    def next_round(self, width: int) -> list[Chunk]:
        """Return up to `width` chunks to solve side by side; none once all distances are final."""
        return heapq.nsmallest(width, self._waiting, key=self._priority)

    def window(self, chunk: Chunk) -> Window:
        around = list(self._tiling.around(chunk))
        rims = [self._surveys[other].rims[chunk] for other in around]
        seeds = [self._solutions[n].offers[chunk] for n in around if n in self._solutions]
        return Window(self._tiling, chunk, rims, seeds)

    def record(self, solutions: dict[Chunk, Solution]) -> None:
        self.rounds += 1
        self._solutions.update(solutions)
        for chunk in solutions:
            self._times_solved[chunk] += 1
            del self._waiting[chunk]
        for chunk, solution in solutions.items():
            for other, offer in solution.offers.items():
                own = self._solutions[other].outline[chunk] if other in self._solutions else None
                news = _cheapest_news(offer, own)
                if news is not None:
                    self._wake(other, news)

    def reached(self) -> list[Chunk]:
        """Return the chunks that may hold a reached cell."""
        return sorted(self._solutions)

    def needs_int64(self) -> bool:
        return any(solution.needs_int64 for solution in self._solutions.values())

    def summary(self) -> str:
        return f"{len(self._solutions)}/{len(self._surveys)} reached, {len(self._waiting)} waiting"

    def _wake(self, chunk: Chunk, news: int) -> None:
        if not self._surveys[chunk].all_blocked:
            self._waiting[chunk] = min(news, self._waiting.get(chunk, news))

    def _priority(self, chunk: Chunk) -> tuple[int, int]:
        # Cheap fronts go first. A chunk that has run lets those that haven't go ahead, and so
        # takes in the corrections of all its neighbours with one more solve.
        return self._times_solved[chunk], self._waiting[chunk]


def _cheapest_news(offer: Gate, own: Gate | None) -> int | None:
    """Return the lowest offered distance that improves on the chunk's own, if any does."""
    news = []
    for part, offered in offer.items():
        better = offered >= 0
        if own is not None:
            better &= (own[part] < 0) | (offered < own[part])
        if better.any():
            news.append(int(np.min(offered[better])))
    return min(news, default=None)
