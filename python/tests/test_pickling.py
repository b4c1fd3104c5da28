import copy
import pickle

import numpy as np
import pytest

import bfs01
from bfs01 import Graph, Grid

RANDOM = np.random.default_rng(5)
BITS = RANDOM.random((9, 11)) < 0.3
BITS[0, 0] = BITS[-1, -1] = False
CORNERS = (0, 0), (8, 10)
ENDS = ["a", "b", "d"], ["b", "c", "c"]

SPACES = {
    "0/1 grid": (Grid(BITS), *CORNERS),
    "wide grid": (Grid(BITS * 70_000, blocked=np.eye(9, 11, 3, bool), neighbors=8), *CORNERS),
    "no cutting": (Grid(~BITS, blocked=BITS, neighbors=8, corner_cutting=False), *CORNERS),
    "borders": (Grid(RANDOM.integers(0, 3, (9, 11)), pay_for="borders"), *CORNERS),
    "turns": (Grid(np.eye(9, 11, 4), pay_for="turns"), *CORNERS),
    "volume": (Grid(RANDOM.integers(0, 2, (3, 4, 5)), neighbors=18), (0, 0, 0), (2, 3, 4)),
    "graph": (Graph.from_edges(*ENDS, [0, 7, 1], directed=False), "a", "d"),
    "sparse ids": (Graph.from_edges([5, 10**12], [10**12, -3], nodes=[-3, 0, 5, 10**12]), 5, -3),
    "reversals": (Graph.from_edges(*ENDS, pay_for="reversals"), "a", "d"),
    "changes": (Graph.from_edges(*ENDS, pay_for="changes", lines=["x", "y", "x"]), "a", "c"),
    "line": (bfs01.Line({"+3": 2, "/2": 0}, range=(-5, 99)), 1, 5),
}


@pytest.mark.parametrize("protocol", [2, pickle.HIGHEST_PROTOCOL])
@pytest.mark.parametrize(("space", "source", "target"), SPACES.values(), ids=SPACES)
def test_spaces_and_paths_come_back_the_same(space, source, target, protocol):
    path = space.path(source, target)
    assert path is not None
    loaded, loaded_path = pickle.loads(pickle.dumps((space, path), protocol))
    assert repr(loaded) == repr(space)
    np.testing.assert_equal(loaded.distances(source), space.distances(source))
    assert loaded_path == path == copy.deepcopy(path)
    assert loaded.cost(source, target) == path.cost


def test_an_implicit_path_pickles_without_its_callbacks():
    path = bfs01.search(0, lambda n: [(n + 1, 1)], lambda n: n == 2)
    assert pickle.loads(pickle.dumps(path)).paid == [(0, 1, 1), (1, 2, 1)]


def test_a_path_leaves_its_grid_behind_but_can_still_be_drawn():
    grid = Grid(RANDOM.random((500, 500)) < 0.5)
    path = grid.path((0, 0), (5, 5))
    assert len(pickle.dumps(path)) < 2000 < len(pickle.dumps(grid)) < 500 * 500 / 7
    assert grid.picture(pickle.loads(pickle.dumps(path))).png == grid.picture(path).png


def test_pickles_name_no_private_module():
    for space, source, target in SPACES.values():
        assert b"bfs01._" not in pickle.dumps((space, space.path(source, target)))


def test_another_format_version_is_refused(monkeypatch):
    with monkeypatch.context() as future:
        future.setattr("bfs01._pickling.FORMAT_VERSION", 99)
        stored = pickle.dumps(Grid(BITS))
    with pytest.raises(pickle.UnpicklingError, match="format 99"):
        pickle.loads(stored)
