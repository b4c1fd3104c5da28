import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import bfs01
from reference import (
    as_array,
    dijkstra,
    grid_moves,
    largest_costs,
    random_cells,
    random_costs,
    randoms,
)

WALL = [[0, 1, 0], [0, 1, 0], [0, 1, 0]]


@given(randoms, largest_costs, st.sampled_from([4, 8, 6, 18, 26]), st.none() | st.integers(0, 6))
def test_every_verb_agrees_with_dijkstra(random, largest, neighbors, max_cost):
    flat = neighbors in (4, 8)
    shape = tuple(random.integers(1, 19, 2) if flat else random.integers(1, 6, 3))
    costs = random_costs(random, shape, largest)
    blocked = random.random(shape) < random.choice([0, 0.25])
    blocked.flat[0] = False
    sources = random_cells(random, ~blocked)
    targets = random_cells(random, np.ones(shape, bool))
    start_costs = random.integers(0, 3, len(sources)).tolist()
    moves = grid_moves(costs, blocked, neighbors)
    best = dijkstra(moves, zip(sources, start_costs, strict=True), max_cost)
    grid = bfs01.Grid(costs, blocked=blocked, neighbors=neighbors)
    options = {"start_costs": start_costs, "max_cost": max_cost, "verify": True}

    expected = as_array(best, shape)
    distances = grid.distances(sources, **options)
    np.testing.assert_array_equal(distances, expected)
    assert distances.dtype == (np.int32 if expected.max() < 2**31 else np.int64)

    nearest = min((best[target] for target in targets if target in best), default=None)
    path = grid.path(sources, targets, **options)
    assert grid.cost(sources, targets, **options) == (nearest and nearest[0])
    assert (path and (path.cost, path.steps)) == nearest
    if path:
        assert path.nodes[0] in sources
        assert path.nodes[-1] in targets
        entered = [cell for cell in path.nodes[1:] if costs[cell]]
        assert [(move.to, move.cost) for move in path.paid] == [(c, costs[c]) for c in entered]
        assert grid.path(sources, targets, any_path=True, **options).cost == path.cost


def test_the_cheapest_path_does_not_wander():
    path = bfs01.Grid(np.zeros((20, 20), bool)).path((10, 2), (10, 17))
    assert (path.cost, path.steps, path.paid) == (0, 15, [])


def test_the_start_is_not_charged():
    assert bfs01.Grid([[1, 0, 0]]).cost((0, 0), (0, 2)) == 0


def test_totals_keep_their_precision():
    distances = bfs01.Grid(np.array([[0, 2**24, 1, 1]], np.float32)).distances((0, 0))
    assert distances.tolist() == [[0, 2**24, 2**24 + 1, 2**24 + 2]]


def test_starting_costs_have_64_bits():
    grid = bfs01.Grid(WALL)
    assert grid.cost((0, 0), (0, 2), start_costs=2**64 - 2) == 2**64 - 1
    assert grid.cost([(0, 0), (1, 0)], (0, 0), start_costs=[2**53 + 1, 2.0**60]) == 2**53 + 1
    with pytest.raises(OverflowError):
        grid.cost((0, 0), (0, 2), start_costs=2**64 - 1)


def test_results_and_inputs_are_independent():
    costs = np.array(WALL, np.uint8)
    grid = bfs01.Grid(costs)
    first = grid.distances((0, 0))
    costs[:] = 0
    assert grid.distances((0, 2))[0].tolist() == [1, 1, 0]
    assert first[0].tolist() == [0, 1, 1]


def test_a_list_an_array_and_a_mask_all_mean_several():
    grid = bfs01.Grid([[0, 1, 1, 1, 0]])
    for sources in (
        [(0, 0), (0, 4)],
        [[0, 0], [0, 4]],
        np.array([[0, 0], [0, 4]], np.uint64),
        np.array([[True, False, False, False, True]]),
        np.ma.masked_equal([[4, 0, 9, 0, 4]], 9) >= 4,
    ):
        assert grid.distances(sources).tolist() == [[0, 1, 2, 1, 0]]
        assert grid.nearest(sources).tolist() == [[0, 0, 0, 1, 1]]


@pytest.mark.parametrize(
    ("sources", "error", "message"),
    [
        ([0, 0], ValueError, "one cell is a tuple"),
        ((0, 0, 0), ValueError, "no cell of a 2-D grid"),
        ((0, 3), bfs01.OutOfBoundsError, r"cell \(0, 3\) is outside"),
        ((-1, 0), bfs01.OutOfBoundsError, "count from 0"),
        ([(0, 0), (0, -1)], bfs01.OutOfBoundsError, r"cell \(0, -1\)"),
        ([(0, 2**70)], bfs01.OutOfBoundsError, "outside"),
        ((0.5, 0), TypeError, "integers"),
        ([(0.5, 0)], TypeError, "integers"),
        (None, TypeError, "not a cell"),
        (np.ones((2, 2), bool), ValueError, r"shape \(3, 3\)"),
        ([], ValueError, "no source"),
        ((1, 1), ValueError, "blocked"),
    ],
)
def test_bad_sources_are_explained(sources, error, message):
    grid = bfs01.Grid(np.ma.masked_equal(WALL, 1))
    with pytest.raises(error, match=message):
        grid.distances(sources)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"max_cost": -1}, "max_cost is -1, which is negative"),
        ({"max_cost": 1.5}, "not a whole number"),
        ({"start_costs": [1, 2]}, "one for each source"),
        ({"start_costs": np.array([-1])}, r"start_costs\[0\] is -1"),
    ],
)
def test_bad_options_are_explained(options, message):
    with pytest.raises(ValueError, match=message):
        bfs01.Grid(WALL).cost((0, 0), (0, 2), **options)


def test_options_are_keyword_only():
    with pytest.raises(TypeError):
        bfs01.Grid(WALL).distances((0, 0), 3)


def test_a_blocked_target_is_unreachable():
    grid = bfs01.Grid(WALL, blocked=np.eye(3, k=2, dtype=bool))
    assert grid.cost((0, 0), (0, 2)) is None
    assert grid.path((0, 0), (0, 2)) is None
    assert grid.corridor((0, 0), (0, 2)) is None


def test_corner_cutting():
    costs = np.ma.masked_equal([[0, 9], [9, 0]], 9)
    assert bfs01.Grid(costs, neighbors=8).cost((0, 0), (1, 1)) == 0
    assert bfs01.Grid(costs, neighbors=8, corner_cutting=False).cost((0, 0), (1, 1)) is None


def test_turns():
    path = bfs01.Grid(np.zeros((3, 3)), pay_for="turns").path((0, 0), (2, 2))
    assert (path.cost, path.steps) == (1, 4)


@pytest.mark.parametrize("classes", [(7, 300), (-5, 2**40), (0.5, 0.25), ("land", "sea")])
def test_borders_take_any_classes(classes):
    a, b = classes
    grid = bfs01.Grid(np.array([[a, b, b, b, a]]), pay_for="borders")
    assert grid.distances((0, 0)).tolist() == [[0, 1, 1, 1, 2]]


def test_nan_is_no_class():
    with pytest.raises(ValueError, match=r"cell \(0, 1\) is nan"):
        bfs01.Grid([[0.5, np.nan]], pay_for="borders")


def test_corridor():
    corridor = bfs01.Grid([[0, 1, 0], [5, 5, 5]]).corridor((0, 0), (0, 2))
    assert corridor.dtype == bool
    assert corridor.tolist() == [[True] * 3, [False] * 3]


def test_border():
    grid = bfs01.Grid(np.ones((5, 5), int), blocked=np.eye(5, k=4, dtype=bool))
    assert len(grid.border()) == 15
    assert grid.cost((2, 2), grid.border()) == 2


def test_many_pairs():
    grid = bfs01.Grid([[0, 1, 1, 1]])
    pairs = [((0, 0), (0, col)) for col in range(4)]
    for form in (pairs, iter(pairs), np.array(pairs)):
        costs = grid.costs(form, max_cost=2)
        assert (costs.tolist(), costs.dtype) == ([0, 1, 2, -1], np.int32)
    assert grid.costs([]).tolist() == []
    assert bfs01.Grid([[0, 2**31]]).costs([((0, 0), (0, 1))]).dtype == np.int64


def test_explain():
    events = bfs01.Grid([[0, 0, 1]]).explain((0, 0), (0, 2))
    relaxed = [(event.node, event.place) for event in events if event.kind == "relax"]
    assert relaxed == [((0, 1), "front"), ((0, 2), "back")]
    assert [((0, 2), 1)] in [event.deque for event in events]
    assert events[-1][:3] == ("found", (0, 2), 1)
    assert bfs01.Grid(WALL).explain((0, 0), max_events=2)[2:] == [bfs01.Event("cut-short")]


def test_a_path_indexes_an_array():
    path = bfs01.Grid(WALL).path((1, 0), (1, 2))
    assert np.array(WALL)[path.indices].tolist() == [0, 1, 0]


def test_reprs():
    grid = bfs01.Grid(WALL)
    assert repr(grid).startswith("Grid(shape=(3, 3), neighbors=4, pay_for='cells', kernel=")
    expected = "GridPath(cost=1, steps=2, nodes=[(1, 0), (1, 1), (1, 2)])"
    assert repr(grid.path((1, 0), (1, 2))) == expected
    assert "[(0, 0), ..., (0, 9)]" in repr(bfs01.Grid([[0] * 10]).path((0, 0), (0, 9)))


def test_pictures(tmp_path):
    grid = bfs01.Grid(WALL)
    path = grid.path((0, 0), (2, 2))
    assert max(Image.open(io.BytesIO(path._repr_png_())).size) <= 640
    pictures = [grid.picture(), grid.picture(path), grid.picture(distances=grid.distances((0, 0)))]
    assert len({picture.png for picture in pictures}) == 3
    pictures[1].save(tmp_path / "path.png")
    assert (tmp_path / "path.png").read_bytes() == pictures[1].png
    with pytest.raises(bfs01.OutOfBoundsError):
        bfs01.Grid([[0]]).picture(path)
