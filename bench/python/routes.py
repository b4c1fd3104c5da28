"""Paths between random floor cells of game maps, where walking costs 1 and digging 5."""

import sys
from collections.abc import Callable, Iterator

import numpy as np
import pyastar2d
import tcod.path
from numpy.typing import ArrayLike, NDArray

import bfs01
from measure import Ratio, Seconds, Settings, Table, compare, timed
from workloads import Costs

PAIRS = 300
AGENTS = 50
WALK, DIG = 1, 5

Cell = tuple[int, int]
Finder = Callable[[Cell, Cell], ArrayLike]


def walk_or_dig(settings: Settings) -> None:
    table = Table("Routes that walk for 1 and dig for 5", "Map", "bfs01", "pyastar2d", "tcod")
    for map_name, walls in game_maps(settings):
        costs = np.where(walls, DIG, WALK).astype(np.uint8)
        pairs = floor_pairs(walls, PAIRS // settings.shrink, settings.seed)
        ours, totals = route_all(with_bfs01(costs), costs, pairs)
        ratios = []
        for name, rival in (("pyastar2d", with_pyastar2d), ("tcod", with_tcod)):
            theirs, their_totals = route_all(rival(costs), costs, pairs)
            compare(totals, their_totals, name)
            ratios.append(Ratio(theirs / ours))
        table.row(map_name, Seconds(ours / len(pairs)), *ratios)
    table.summarize()


def agents(settings: Settings) -> None:
    columns = ("Map", "bfs01", "walls solid", "walk 1, dig 5")
    table = Table(f"{AGENTS} agents to one goal: a tree against pyastar2d for each", *columns)
    for name, walls in game_maps(settings):
        if walls.shape == (512, 512):
            pairs = floor_pairs(walls, AGENTS, settings.seed)
            pairs = [(agent, pairs[0][1]) for agent, _ in pairs]
            solid, digging = (
                race_agents(np.where(walls, wall, WALK).astype(np.float32), pairs)
                for wall in (np.inf, DIG)
            )
            table.row(name, *solid, digging[1])
    table.summarize()


def race_agents(
    weights: NDArray[np.float32], pairs: list[tuple[Cell, Cell]]
) -> tuple[Seconds, Ratio]:
    blocked = np.isinf(weights)
    grid = bfs01.Grid(np.where(blocked, 0, weights).astype(np.uint8), blocked=blocked)

    def with_tree() -> list[ArrayLike | None]:
        tree = grid.tree(pairs[0][1], reverse=True)
        return [None if (path := tree.path(agent)) is None else path.nodes for agent, _ in pairs]

    ours, our_paths = timed(with_tree)
    theirs, their_paths = timed(lambda: [pyastar2d.astar_path(weights, *pair) for pair in pairs])
    totals = (
        [-1 if path is None else total(weights, path) for path in paths]
        for paths in (our_paths, their_paths)
    )
    compare(*totals, "pyastar2d")
    return ours, Ratio(theirs / ours)


def game_maps(settings: Settings) -> Iterator[tuple[str, Costs]]:
    """Yield the name and the walls of each."""
    if settings.data is None:
        print("no --data folder: the routes are left out", file=sys.stderr)
        return
    for file in sorted((settings.data / "movingai").glob("*.map")):
        yield file.name, bfs01.read_grid(file).to_numpy().data


def total(costs: NDArray[np.number], path: ArrayLike) -> int:
    return int(costs[tuple(np.transpose(path)[:, 1:])].sum())


def floor_pairs(walls: Costs, count: int, seed: int) -> list[tuple[Cell, Cell]]:
    ends = np.random.default_rng(seed).choice(np.argwhere(walls == 0), (count, 2))
    return [(tuple(source), tuple(target)) for source, target in ends.tolist()]


def route_all(
    find: Finder, costs: Costs, pairs: list[tuple[Cell, Cell]]
) -> tuple[Seconds, list[int]]:
    """Return the time for the cells of every path, and what each costs."""
    seconds, paths = timed(lambda: [find(source, target) for source, target in pairs])
    return seconds, [total(costs, path) for path in paths]


def with_bfs01(costs: Costs) -> Finder:
    grid = bfs01.Grid(costs)
    return lambda source, target: grid.path(source, target).nodes


def with_pyastar2d(costs: Costs) -> Finder:
    weights = costs.astype(np.float32)
    return lambda source, target: pyastar2d.astar_path(weights, source, target)


def with_tcod(costs: Costs) -> Finder:
    finder = tcod.path.Pathfinder(tcod.path.SimpleGraph(cost=costs, cardinal=1, diagonal=0))

    def find(source: Cell, target: Cell) -> ArrayLike:
        finder.clear()
        finder.add_root(source)
        return finder.path_to(target)

    return find
