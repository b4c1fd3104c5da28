"""Keeps one measure's totals on the windows' outlines, and says which chunks run next.

Every total here is that of a real path, so none is too low. A chunk waits while a neighbour
offers it a lower total on its outline than it found there itself. When none waits, none is too
high either: take a best path to a cell, and the last outline cell of that cell's window on it.
That one lies in a neighbour and earlier on the path, so by induction the offer for it was exact;
and the window holds the rest of the path. A path that meets no outline cell starts in the window.

Totals never fall along a path, so those up to a limit are exact once no chunk waits for one of
them. The best goal so far is such a limit. All this holds too for a total paired with a label.
"""

import heapq

import numpy as np

from bfs01.dask._patch import Survey
from bfs01.dask._tasks import Goal, Solution
from bfs01.dask._tiling import Chunk
from bfs01.dask._window import Gate, Measure, Stage


class Front:
    """The state of one search, all of it in the caller's process, where no worker can lose it."""

    def __init__(
        self, measure: Measure, surveys: dict[Chunk, Survey], limit: int | None = None
    ) -> None:
        self.measure = measure
        self.goal: Goal | None = None
        self.rounds = 0
        self._surveys = surveys
        self._limit = limit
        self._solutions: dict[Chunk, Solution] = {}
        self._times_solved = dict.fromkeys(surveys, 0)
        self._waiting: dict[Chunk, int] = {}  # The cheapest news for each.

    @classmethod
    def from_sources(
        cls, measure: Measure, surveys: dict[Chunk, Survey], limit: int | None
    ) -> "Front":
        front = cls(measure, surveys, limit)
        for chunk, survey in surveys.items():
            if survey.has_sources:
                front._wake(chunk, -1)  # Ahead of the neighbours that see only its rim.
            for other, rim in survey.rims.items():
                if rim.sources is not None:
                    front._wake(other, 0)
        return front

    def turned_round(self, measure: Measure) -> "Front":
        """Return the search that starts from the best goals of this one, which has settled."""
        front = Front(measure, self._surveys)
        for chunk, solution in self._solutions.items():
            if solution.goal is not None and solution.goal.total == self._limit:
                front._wake(chunk, 0)
        return front

    @property
    def solves(self) -> int:
        return sum(self._times_solved.values())

    def next_round(self, width: int) -> list[Chunk]:
        """Return up to `width` chunks to solve side by side; none once all totals are final."""
        return heapq.nsmallest(width, self._waiting, key=self._priority)

    def stage(self, chunk: Chunk) -> Stage:
        around = self._surveys[chunk].rims
        seeds = [self._solutions[n].offers[chunk] for n in around if n in self._solutions]
        return Stage(self.measure, seeds, self._limit)

    def record(self, solutions: dict[Chunk, Solution]) -> None:
        self.rounds += 1
        self._solutions.update(solutions)
        for chunk in solutions:
            self._times_solved[chunk] += 1
            self._waiting.pop(chunk, None)
        for chunk, solution in solutions.items():
            for other, offer in solution.offers.items():
                own = self._solutions[other].outline[chunk] if other in self._solutions else None
                news = _cheapest_news(offer, own)
                if news is not None:
                    self._wake(other, news)
            if solution.goal is not None and (self.goal is None or solution.goal < self.goal):
                self.goal, self._limit = solution.goal, solution.goal.total
                self._waiting = {at: n for at, n in self._waiting.items() if n <= self.goal.total}

    def reached(self) -> list[Chunk]:
        """Return the chunks that may hold a reached cell."""
        return sorted(self._solutions)

    def needs_int64(self) -> bool:
        return any(solution.needs_int64 for solution in self._solutions.values())

    def summary(self) -> str:
        return f"{len(self._solutions)}/{len(self._surveys)} reached, {len(self._waiting)} waiting"

    def _wake(self, chunk: Chunk, news: int) -> None:
        if not self._surveys[chunk].all_blocked and (self._limit is None or news <= self._limit):
            self._waiting[chunk] = min(news, self._waiting.get(chunk, news))

    def _priority(self, chunk: Chunk) -> tuple[int, int]:
        # Cheap fronts go first. A chunk that has run lets those that haven't go ahead, and so
        # takes in the corrections of all its neighbours with one more solve.
        return self._times_solved[chunk], self._waiting[chunk]


def _cheapest_news(offer: Gate, own: Gate | None) -> int | None:
    """Return the lowest offered total that improves on the chunk's own, if any does."""
    news = []
    for part, offered in offer.items():
        better = offered[0] >= 0
        if own is not None:
            # A lower total wins, and of equal ones a lower last layer.
            known = own[part]
            lower = np.where(offered[0] == known[0], offered[-1] < known[-1], offered[0] < known[0])
            better &= (known[0] < 0) | lower
        if better.any():
            news.append(int(np.min(offered[0][better])))
    return min(news, default=None)
