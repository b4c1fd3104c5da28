import itertools

import numpy as np
import pytest
from hypothesis import given

import bfs01
from reference import dijkstra, largest_costs, random_costs, randoms


def endless(n):
    yield n + 1, 1


@given(randoms, largest_costs)
def test_agrees_with_dijkstra(random, largest):
    following, costs = random.integers(0, 30, (30, 2)), random_costs(random, (30, 2), largest)

    def moves(state):
        return zip(following[state].tolist(), costs[state], strict=True)

    best = dijkstra(moves, [(0, 2), (1, 0)])
    distances = bfs01.distances([0, 1], moves, start_costs=[2, 0])
    assert distances == {state: cost for state, (cost, _) in best.items()}
    assert list(distances.values()) == sorted(distances.values())
    path = bfs01.search([0, 1], moves, lambda state: state > 25, start_costs=[2, 0])
    nearest = min((best[state] for state in best if state > 25), default=None)
    assert (path and (path.cost, path.steps)) == nearest


@pytest.mark.parametrize("order", list(itertools.permutations(range(3))))
def test_the_order_of_moves_does_not_matter(order):
    def moves(n):
        options = [(n - 1, 1), (n + 1, 1), (2 * n, 0)]
        return [options[index] for index in order if 0 <= options[index][0] < 50]

    assert bfs01.search(1, moves, lambda n: n == 2).cost == 0
    assert bfs01.search(4, moves, lambda n: n == 6).cost == 1


def test_a_tuple_is_one_start():
    path = bfs01.search((0, 0), lambda at: [[(at[0] + 1, 0), True]], lambda at: at[0] == 1)
    assert (path.nodes, path.paid) == ([(0, 0), (1, 0)], [((0, 0), (1, 0), 1)])
    assert bfs01.distances(np.array([[0, 1], [2, 3]]), lambda _: []) == {(0, 1): 0, (2, 3): 0}


def test_no_path_and_a_limit_are_different_outcomes():
    assert bfs01.search(0, endless, lambda n: n < 0, max_cost=50) is None
    with pytest.raises(bfs01.StateLimitError, match="50 states"):
        bfs01.search(0, endless, lambda n: n < 0, max_states=50)


@pytest.mark.parametrize("error", [KeyError("mine"), KeyboardInterrupt(), StopIteration()])
def test_an_exception_in_a_callback_comes_out_unchanged(error):
    def fail(*_):
        raise error

    class Unhashable:
        __hash__ = fail

    class Undecided:
        __bool__ = fail

    for moves, goal in [
        (fail, bool),
        (endless, fail),
        (endless, lambda _: Undecided()),
        (lambda _: [(Unhashable(), 1)], bool),
    ]:
        with pytest.raises(type(error)) as caught:
            bfs01.search(0, moves, goal)
        assert caught.value is error
        assert caught.traceback[-1].name == "fail"


@pytest.mark.parametrize(
    ("move", "error", "message"),
    [
        ((1, -1), ValueError, "from 0 to 1 is -1, which is negative"),
        ((1, 0.5), ValueError, "not a whole number"),
        ((1, float("nan")), ValueError, "not a finite number"),
        ((1, 2**32), ValueError, "above the largest"),
        (1, TypeError, r"not a \(state, cost\) pair"),
        (([1], 1), TypeError, "unhashable"),
    ],
)
def test_a_bad_move_is_explained(move, error, message):
    with pytest.raises(error, match=message):
        bfs01.search(0, lambda _: [move], bool)


def test_a_goal_must_be_a_function():
    with pytest.raises(TypeError, match="lambda state: state == 5"):
        bfs01.search(0, endless, 5)


def test_a_callback_may_search_too():
    def moves(n):
        return [(n + 1, bfs01.search(0, endless, lambda m: m == n).cost)]

    assert bfs01.search(0, moves, lambda n: n == 4).cost == 6


def test_the_number_line():
    line = bfs01.Line()
    assert (line.cost(5, 17, verify=True), line.path(5, 20).ops) == (2, ["*2", "*2"])
    assert line.costs([(5, 17), (1, 2), (4, 6)]).tolist() == [2, 0, 1]
    assert bfs01.Line({"*2": 1, "+1": 1, "-1": 1}).cost(5, 17) == 4
    short = bfs01.Line({"+2": 3}, range=(-2, 2))
    assert short.distances(-2, verify=True) == {-2: 0, 0: 3, 2: 6}
    assert repr(short) == "Line({'+2': 3}, range=(-2, 2))"


def test_the_number_lines_limits():
    with pytest.raises(bfs01.OutOfBoundsError, match="widen range="):
        bfs01.Line().cost(5, [17, 2**70])
    with pytest.raises(bfs01.StateLimitError):
        bfs01.Line({"+1": 1}, range=(0, 2**62), max_states=100).cost(0, 2**62)
    with pytest.raises(ValueError, match=r"\^2"):
        bfs01.Line({"^2": 1})
    with pytest.raises(TypeError, match="lowest, highest"):
        bfs01.Line(range=range(2))
