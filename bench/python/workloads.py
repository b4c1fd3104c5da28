"""The grids and graphs that are measured, each made when its turn comes."""

import itertools
import sys
from collections.abc import Iterator

import numpy as np
import scipy.sparse
from numpy.typing import NDArray

import bfs01
from measure import Settings

Costs = NDArray[np.uint8]

REAL_MAPS = [
    "movingai/Berlin_0_1024.map",
    "movingai/random512-40-0.map",
    "images/perfect2k.png",
    "images/combo6k.png",
]


def random_walls(shape: tuple[int, ...], percent: int, seed: object) -> Costs:
    return (np.random.default_rng(seed).integers(0, 100, shape, np.uint8) < percent).view(np.uint8)


def rooms(shape: tuple[int, ...]) -> Costs:
    walls = np.zeros(shape, np.uint8)
    for axis in range(len(shape)):
        np.moveaxis(walls, axis, 0)[31::32] = 1
    return walls


def blocks(side: int, seed: int) -> Costs:
    """Rectangles of up to 128 cells a side, dropped until they could cover the map once."""
    random, walls, dropped = np.random.default_rng(seed), np.zeros((side, side), np.uint8), 0
    while dropped < walls.size:
        (top, left), (height, width) = random.integers(0, side, 2), random.integers(8, 129, 2)
        block = walls[top : top + height, left : left + width]
        block[:] = 1
        dropped += block.size
    return walls


def spiral(side: int, thickness: int) -> NDArray[np.bool_]:
    """Walls that leave one corridor, `thickness` cells wide, from a corner to the middle."""
    count = side // thickness
    row, col = np.ogrid[:count, :count]
    ring = np.minimum(np.minimum(row, col), count - 1 - np.maximum(row, col))
    # Each ring is cut just below its top left corner, which joins it to the next.
    walls = (ring % 2 == 1) != ((col == ring) & (row == ring + 1))
    return walls.repeat(thickness, 0).repeat(thickness, 1)


def maps(settings: Settings) -> Iterator[tuple[str, Costs]]:
    side = 4096 // settings.shrink
    for percent in (10, 30, 41, 50, 70, 90):
        yield f"random, {percent}% walls", random_walls((side, side), percent, settings.seed)
    yield "closed rooms", rooms((side, side))
    yield "solid blocks", blocks(side, settings.seed)
    if settings.data is None:
        print("no --data folder: the real maps are left out", file=sys.stderr)
        return
    for name in REAL_MAPS:
        yield name.split("/")[1], bfs01.read_grid(settings.data / name).to_numpy().data


def weighted_maps(settings: Settings) -> Iterator[tuple[str, Costs]]:
    side, random = 4096 // settings.shrink, np.random.default_rng(settings.seed)
    yield "random cells", random.integers(0, 10, (side, side), np.uint8)
    patches = random.integers(0, 10, (side // 16, side // 16), np.uint8)
    yield "patches of 16x16", patches.repeat(16, 0).repeat(16, 1)


def volumes(settings: Settings) -> Iterator[tuple[str, Costs]]:
    shape = (256 // settings.shrink,) * 3
    # Free cells stop percolating at 69% walls.
    for percent in (30, 69, 90):
        yield f"random, {percent}% walls", random_walls(shape, percent, settings.seed)
    yield "closed rooms", rooms(shape)


def graphs(settings: Settings) -> Iterator[tuple[str, scipy.sparse.csr_array]]:
    """Adjacency matrices as SciPy is fastest with them: CSR, float64 and int32, no duplicates."""
    side, random = 1024 // settings.shrink, np.random.default_rng(settings.seed)
    nodes = side * side
    for name, make in (("uniform", _uniform), ("Kronecker", _kronecker), ("lattice", _lattice)):
        ends = make(side, random).astype(np.int32)
        pattern = scipy.sparse.csr_array((np.ones(ends.shape[1]), tuple(ends)), (nodes, nodes))
        for percent in (10, 50):
            matrix = pattern.copy()
            matrix.data[:] = random.integers(0, 100, matrix.nnz) >= percent
            yield f"{name}, {percent}% free", matrix


def _uniform(side: int, random: np.random.Generator) -> NDArray[np.int64]:
    return random.integers(0, side * side, (2, 8 * side * side))


def _kronecker(side: int, random: np.random.Generator) -> NDArray[np.int64]:
    bits = (side * side).bit_length() - 1
    quadrants = np.repeat(np.arange(4, dtype=np.uint8), [57, 19, 19, 5])
    ends = np.zeros((2, 8 * side * side), np.int32)
    for _ in range(bits):
        quadrant = quadrants[random.integers(0, 100, ends.shape[1], np.uint8)]
        ends <<= 1
        ends[0] |= quadrant >> 1
        ends[1] |= quadrant & 1
    return random.permutation(1 << bits)[ends]


def _lattice(side: int, random: np.random.Generator) -> NDArray[np.int64]:
    """Each arc between adjacent nodes is kept with a chance of 70%."""
    node = np.arange(side * side).reshape(side, side)
    pairs = [(node[:, :-1], node[:, 1:]), (node[:-1], node[1:])]
    arcs = itertools.chain.from_iterable(map(itertools.permutations, pairs))
    ends = np.hstack([np.reshape(arc, (2, -1)) for arc in arcs])
    return ends[:, random.random(ends.shape[1]) < 0.7]
