"""Trees, batches of paths, the closest cell, a radius and a heuristic."""

import itertools
import math
import pickle

import numpy as np
import pytest
from scipy import ndimage

import bfs01
from bfs01 import Board, Graph, Grid, Step
from reference import dijkstra, grid_moves, random_costs

SIDES = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def spaces():
    """Spaces of each kind, with a list of their nodes."""
    random = np.random.default_rng(3)
    walls, open_ = random.random((2, 6, 9)) < [[[0.4]], [[0.8]]]
    cells = list(np.ndindex(6, 9))
    steps = [Step(side, n % 2, enter=open_, to_layer=n % 2) for n, side in enumerate(SIDES)]
    ends = random.choice(list("abcdefghijkl"), (2, 30))
    graphs = {
        "graph": Graph.from_edges(*ends, random.integers(0, 4, 30)),
        "changes": Graph.from_edges(*ends, lines=random.integers(0, 3, 30), pay_for="changes"),
    }
    return {
        "grid": (Grid(walls), cells),
        "terrain": (Grid(random.integers(0, 9, (6, 9)), neighbors=8), cells),
        "turn cost": (Grid(walls, turn_cost=2), cells),
        "board": (Board((6, 9), steps, layers=2), list(np.ndindex(2, 6, 9))),
    } | {name: (graph, list(graph.nodes)) for name, graph in graphs.items()}


SPACES = spaces()
each_space = pytest.mark.parametrize(("space", "nodes"), SPACES.values(), ids=SPACES)


def measure(path):
    return path and (path.cost, path.steps, path.nodes[0], path.nodes[-1])


@each_space
@pytest.mark.parametrize("reverse", [False, True])
def test_a_tree_has_the_path_of_every_node(space, nodes, reverse):
    root = nodes[len(nodes) // 2]
    tree = space.tree(root, reverse=reverse)
    distances, predecessors, nearest = (array.ravel() for array in tree)
    assert tree.distances.shape == tree.predecessors.shape == space.distances(root).shape
    for index, node in enumerate(nodes):
        path = tree.path(node)
        assert measure(path) == measure(space.path(*(node, root)[:: 1 if reverse else -1]))
        assert (distances[index], nearest[index]) == ((path.cost, 0) if path else (-1, -1))
        assert (predecessors[index] >= 0) == bool(path and node != root)


def test_predecessors_are_a_flow_field():
    costs = random_costs(np.random.default_rng(1), (9, 17), 1)
    flow = Grid(costs).tree((4, 4), reverse=True).predecessors
    for start in np.ndindex(costs.shape):
        cell, cost, steps = start, 0, 0
        while flow[cell] >= 0:
            cell = np.unravel_index(flow[cell], costs.shape)
            cost, steps = cost + costs[cell], steps + 1
        assert (cost, steps) == dijkstra(grid_moves(costs), [(start, 0)])[4, 4]


def test_a_tree_is_a_tuple_of_three_arrays_and_pickles_as_one():
    tree = Graph.from_edges(["ab"], ["c"]).tree("ab")
    tree.predecessors[:] = 0
    assert tree.path("c").nodes == ["ab", "c"]
    loaded = pickle.loads(pickle.dumps(tree))
    assert isinstance(loaded, tuple)
    assert loaded._fields == ("distances", "predecessors", "nearest")
    np.testing.assert_equal(tuple(loaded), tuple(tree))
    with pytest.raises(ValueError, match="only its arrays"):
        loaded.path("c")


def test_the_line_has_a_tree_of_dicts():
    line = bfs01.Line(range=(-3, 40))
    tree = line.tree(5, start_costs=2, max_cost=4)
    assert tree.distances == line.distances(5, start_costs=2, max_cost=4)
    assert tree.predecessors.keys() == tree.distances.keys() - {5}
    for number in range(-3, 41):
        expected = line.path(5, number, start_costs=2, max_cost=4)
        assert measure(tree.path(number)) == measure(expected)
    assert tree.path(20).ops == ["*2", "*2"]


@pytest.mark.parametrize(
    ("space", "nodes"), [*SPACES.values(), (bfs01.Line(range=(0, 30)), list(range(31)))]
)
def test_a_batch_has_the_path_of_each_pair(space, nodes):
    pairs = [*itertools.product(nodes[:2], nodes), *itertools.product(nodes, nodes[-1:])]
    for max_cost in (None, 1):
        expected = [measure(space.path(*pair, max_cost=max_cost)) for pair in pairs]
        assert list(map(measure, space.paths(pairs, max_cost=max_cost))) == expected
    assert space.paths([]) == []


def test_the_closest_cell():
    grid = Grid([[0, 0, 0, 0]], blocked=[[0, 0, 1, 0]])
    assert grid.path((0, 0), (0, 3)) is None
    short = grid.path((0, 0), (0, 3), or_closest=True, verify=True)
    assert (short.nodes[-1], short.arrived) == ((0, 1), False)
    assert "arrived=False" in repr(short)
    assert pickle.loads(pickle.dumps(short)) == short != grid.path((0, 0), (0, 1))
    both = grid.paths([((0, 0), (0, 3)), ((0, 0), (0, 1))], or_closest=True)
    assert [path.arrived for path in both] == [False, True]
    with pytest.raises(ValueError, match="only a grid or a board"):
        SPACES["graph"][0].path("a", "b", or_closest=True)


@pytest.mark.parametrize(
    ("shape", "radius"), [((20, 31), 1), ((20, 31), 2.9), ((20, 31), (4, 1.5)), ((7, 8, 9), 2)]
)
def test_a_radius_is_euclidean_and_is_not_applied_twice(shape, radius):
    blocked = np.random.default_rng(2).random(shape) < 0.01
    sampling = 1 / np.broadcast_to(radius, len(shape))
    expected = ndimage.distance_transform_edt(~blocked, sampling) <= 1
    grid = Grid(np.zeros(shape), blocked=blocked, radius=radius)
    for each in (grid, pickle.loads(pickle.dumps(grid))):
        np.testing.assert_array_equal(each.to_numpy().mask, expected)
        assert each.radius == radius
    with pytest.raises(ValueError, match="within radius="):
        grid.distances(np.argwhere(expected & ~blocked)[:1])


def test_a_radius_that_can_do_nothing_is_said():
    with pytest.warns(UserWarning, match="no cell is blocked"):
        Grid(np.eye(3), radius=1)
    with pytest.raises(ValueError, match="radius is a finite number"):
        Grid(np.eye(3), radius=-1)
    with pytest.raises(TypeError, match="radius is a number"):
        Grid(np.eye(3), radius="1")


def test_a_radius_on_a_ros_map_is_in_metres(tmp_path):
    pixels = np.full((9, 9), 254, np.uint8)
    pixels[4, 4] = 0
    (tmp_path / "map.pgm").write_bytes(b"P5 9 9 255\n" + pixels.tobytes())
    (tmp_path / "map.yaml").write_text(
        "image: map.pgm\nresolution: 0.05\norigin: [0, 0, 0.5]\nnegate: 0\n"
        "occupied_thresh: 0.65\nfree_thresh: 0.196\n"
    )
    room = bfs01.read_grid(tmp_path / "map.yaml", costs={"occupied": None}, radius=0.15)
    np.testing.assert_array_equal(room.to_numpy().mask, ndimage.distance_transform_edt(pixels) <= 3)
    with pytest.warns(UserWarning, match="costs={'occupied': None"):
        bfs01.read_grid(tmp_path / "map.yaml", radius=0.15)


@pytest.mark.parametrize("seed", range(20))
def test_any_heuristic_that_never_overestimates_keeps_the_cost(seed):
    random = np.random.default_rng(seed)
    costs = random_costs(random, (8, 8), 1 + seed % 2 * 8)
    moves, goal = grid_moves(costs), (7, 7)
    left = Grid(costs).tree(goal, reverse=True).distances
    guesses = left * random.random(left.shape) - seed % 3
    path = bfs01.search((0, 0), moves, goal.__eq__, heuristic=guesses.__getitem__, verify=True)
    assert path.cost == dijkstra(moves, [((0, 0), 0)])[goal][0]


def test_a_heuristic_spares_states_and_its_faults_are_named():
    expanded = []

    def moves(cell):
        expanded.append(cell)
        return [((cell[0] + down, cell[1] + right), 1) for down, right in SIDES]

    def search(heuristic):
        return bfs01.search((0, 0), moves, (30, 30).__eq__, heuristic=heuristic, max_states=500)

    assert search(lambda cell: abs(30 - cell[0]) + abs(30 - cell[1])).cost == len(expanded) == 60
    assert search(lambda cell: math.inf) is None
    with pytest.raises(ZeroDivisionError):
        search(lambda cell: 1 / 0)
    with pytest.raises(ValueError, match=r"heuristic\(\(0, 0\)\) gave nan"):
        search(lambda cell: math.nan)
    with pytest.raises(TypeError, match="gave None"):
        search(lambda cell: None)
