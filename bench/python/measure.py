"""Timing, and Markdown tables printed a row at a time."""

import math
import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

# A call is repeated for this long, and three times unless that would take seconds.
LEAST_SECONDS = 0.1
ENOUGH_SECONDS = 0.7


@dataclass(frozen=True)
class Settings:
    shrink: int
    """Divides each side of the grids, and the graphs likewise."""
    seed: int
    data: Path | None


class Ratio(float):
    """A rival's time over ours. A column of these ends with its geometric mean and its worst."""


class Seconds(float):
    pass


def timed(call: Callable[[], Any]) -> tuple[Seconds, Any]:
    """Return the median time of `call`, and its answer."""
    times: list[float] = []
    total = 0.0
    while total < (LEAST_SECONDS if len(times) >= 3 else ENOUGH_SECONDS):
        answer = None  # Free the last one outside the timing.
        start = time.perf_counter()
        answer = call()
        times.append(time.perf_counter() - start)
        total += times[-1]
    return Seconds(statistics.median(times)), answer


def compare(ours: Any, theirs: Any, rival: str) -> None:
    if not np.array_equal(ours, theirs):
        raise SystemExit(f"the answers of bfs01 and {rival} differ")


class Table:
    def __init__(self, title: str, *columns: str) -> None:
        print(f"\n### {title}\n\n| {' | '.join(columns)} |\n|---|{'--:|' * (len(columns) - 1)}")
        self._ratios: list[list[float]] = [[] for _ in columns[1:]]

    def row(self, name: str, *figures: float | str | None) -> None:
        for figure, ratios in zip(figures, self._ratios, strict=True):
            if isinstance(figure, Ratio):
                ratios.append(figure)
        _print_row(name, [_shown(figure) for figure in figures])

    def summarize(self) -> None:
        for name, summary in (("geometric mean", statistics.geometric_mean), ("worst", min)):
            entries = [f"**{_rounded(summary(of))}x**" if of else "" for of in self._ratios]
            _print_row(f"**{name}**", entries)


def _print_row(name: str, entries: list[str]) -> None:
    print(f"| {name} | {' | '.join(entries)} |", flush=True)


def _shown(figure: float | str | None) -> str:
    if figure is None or isinstance(figure, str | int):
        return "" if figure is None else str(figure)
    if isinstance(figure, Seconds):
        return f"{_rounded(figure * 1e3)} ms" if figure > 1e-3 else f"{_rounded(figure * 1e6)} µs"
    return f"{_rounded(figure)}x" if isinstance(figure, Ratio) else f"{figure:.2f}"


def _rounded(number: float) -> str:
    """Two significant digits, which is all that the noise leaves, or more for a whole number."""
    return f"{number:.{max(0, 1 - math.floor(math.log10(number)))}f}"
